#pragma once

#include "core/figures/figure.h"
#include "core/pipeline/decide.h"

#include <QObject>

class QUndoStack;

namespace cutpoint {

/// The experiment being worked on and its latest results. Widgets edit it and follow its signals; they never talk to
/// each other. Every edit can be undone, and trains again by itself while training is quick.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Activity { Idle, Reading, Training, Paused };

    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    const Experiment& experiment() const;
    /// Opens other data. If it cannot be read, everything stays as it was and `problem` says why.
    void open(const Experiment& experiment);
    /// One step of undo. Edits with the same `mergeKey` merge until `endGesture`.
    void edit(const Experiment& experiment, const QString& description, const QString& mergeKey = {});
    /// Edits one field; with `dragging`, merged until `endGesture`. A value that is refused becomes the `problem`.
    void set(const QString& key, const QJsonValue& value, bool dragging = false);
    /// Carries out what a gesture on a figure asked for, merged until `endGesture`.
    void apply(const Action& action);
    void endGesture();
    /// Sets the remedy's value or, if it has none, emits `fieldRequested`.
    void applyRemedy(const Remedy& remedy);
    QUndoStack* undoStack() const;

    void train();
    void stop();
    Activity activity() const;
    /// The results on screen belong to other settings.
    bool outOfDate() const;
    const std::optional<InputError>& problem() const;

    const View& view() const;
    const Cursor& cursor() const;
    const Verdict& verdict() const;
    void showSubset(Subset subset);
    void explain(std::optional<Metric> metric);

    void pin();
    void renamePin(std::size_t index, const QString& name);
    void removePin(std::size_t index);

Q_SIGNALS:
    void experimentChanged();
    /// `view().table` is another table. `viewChanged` follows.
    void tableChanged();
    void viewChanged();
    void cursorChanged();
    /// The activity, its progress, the problem, or whether the results are out of date.
    void statusChanged();
    void fieldRequested(const QString& key);
};

} // namespace cutpoint
