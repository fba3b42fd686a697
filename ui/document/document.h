#pragma once

#include "core/figures/figure.h"
#include "core/pipeline/decide.h"
#include "ui/document/work.h"

#include <QObject>

class QUndoStack;

namespace cutpoint {

class Results;
class Trainer;

/// The experiment being worked on and its latest results. Widgets edit it and follow its signals; they never talk to
/// each other. Every edit can be undone, and trains again by itself while training is quick.
class Document : public QObject {
    Q_OBJECT

public:
    enum class Activity { Idle, Reading, Training, Paused };

    explicit Document(QObject* parent = nullptr);
    ~Document() override;

    const Experiment& experiment() const { return work_.experiment; }
    /// Without panels or fingerprint.
    Project project() const;

    /// Opens other data, or the same data anew. If it cannot be read, everything stays and `problem` says why.
    void open(const Project& project);
    void open(const Experiment& experiment) { open(Project{experiment}); }
    /// What is being opened or could not be, until the next edit.
    const std::optional<Project>& unopened() const { return unopened_; }

    /// One step of undo. Edits with the same `mergeKey` merge until `endGesture`.
    void edit(const Experiment& experiment, const QString& description, const QString& mergeKey = {});
    /// Takes on an experiment and its pins in one step, and trains them however long that takes.
    void adopt(const Project& project, const QString& description);
    /// Edits one field; with `dragging`, merged until `endGesture`. A value that is refused becomes the `problem`.
    void set(const QString& key, const QJsonValue& value, bool dragging = false);
    /// Carries out what a gesture on a figure asked for, merged until `endGesture`.
    void apply(const Action& action);
    void endGesture() { ++gesture_; }
    /// Sets the remedy's value or, if it has none, emits `fieldRequested`.
    void applyRemedy(const Remedy& remedy);
    QUndoStack* undoStack() const { return undoStack_; }

    void train();
    void stop();
    Activity activity() const;
    /// The results on screen belong to other settings, and new ones are not about to replace them.
    bool outOfDate() const;
    /// Training was slow, so an edit does not start it again.
    bool waitsForTrain() const;
    const std::optional<InputError>& problem() const { return refusal_ ? refusal_ : failure_; }
    /// The problem is with something that the user tried, not with the experiment as it stands.
    bool problemIsRefusal() const { return refusal_.has_value(); }
    void dismissRefusal();
    Trainer& trainer() const { return *trainer_; }

    const View& view() const;
    const Cursor& cursor() const;
    const Verdict& verdict() const;
    /// The run of `view`, not rewound.
    const RunPtr& wholeRun() const;
    /// The entry of its history that is shown, or is about to be.
    std::size_t entry() const;
    void showSubset(Subset subset);
    void explain(std::optional<Metric> metric);

    bool canPin() const;
    void pin();
    void renamePin(std::size_t index, const QString& name);
    void removePin(std::size_t index);

Q_SIGNALS:
    void opened(const cutpoint::Project& project);
    void openingFailed();
    void experimentChanged();
    /// `view().table` is another table. `viewChanged` follows.
    void tableChanged();
    void viewChanged();
    void cursorChanged();
    /// The activity, its progress, the problem, or whether the results are out of date.
    void statusChanged();
    void fieldRequested(const QString& key);

private:
    void push(Work work, const QString& description, const QString& mergeKey = {});
    void setWork(const Work& work);
    Work workFor(const Project& project) const;
    std::size_t keptIndex(std::size_t shownIndex) const;
    void refuse(const InputError& error);

    bool hasCurrentRun() const;
    bool lacksTuning() const;
    void proceed();
    void catchUp();
    void trainNextPin();
    void startTraining(const Experiment& experiment, bool reread);
    void onTableRead(const TablePtr& table, const Recipe& recipe);
    void onFailure(const InputError& error, const Recipe& recipe);

    Work work_;
    QUndoStack* undoStack_;
    int gesture_ = 0;

    std::optional<Project> unopened_;
    bool opening_ = false;
    bool halted_ = true; ///< nothing more is started until the next edit
    double lastSeconds_ = 0;
    TablePtr tableRead_;                ///< by the training in hand
    std::optional<InputError> failure_; ///< of the experiment as it stands
    std::optional<InputError> refusal_; ///< of the last thing that the user tried

    std::unique_ptr<Results> results_;
    std::unique_ptr<Trainer> trainer_;
};

} // namespace cutpoint
