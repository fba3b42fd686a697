#pragma once

#include "core/figures/figure.h"
#include "core/pipeline/decide.h"
#include "ui/document/work.h"

#include <QObject>

class QUndoStack;

namespace cutpoint {

class Results;
class Trainer;
struct Situation;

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

    /// Undoing an opening goes back to the earlier file. Whoever saves the work records that here.
    const DocumentFilePtr& file() const { return work_.file; }
    /// The experiment or the pins are not those that the file holds.
    bool isModified() const;
    /// That file and every data file behind the work or the results on screen. No export may replace them.
    QStringList inputFiles() const;

    /// Opens other work, as one step of undo. If its data cannot be read, everything stays and `problem` says why.
    void open(const Project& project, const DocumentFile& file);
    void open(const Project& project) { open(project, {.saved = project}); }
    void open(const Experiment& experiment) { open(Project{experiment}); }
    /// Reads the data from disk again, and trains everything on it.
    void reread();
    /// What is being opened or could not be, until the next edit.
    std::optional<Project> unopened() const;
    /// Opens that with other settings.
    void retryOpening(const Experiment& experiment);

    /// One step of undo. Edits with the same `mergeKey` merge until `endGesture`.
    void edit(const Experiment& experiment, const QString& description, const QString& mergeKey = {});
    /// Takes on an experiment and its pins in one step, and trains them however long that takes. With a `file`,
    /// the work leaves the one that it had.
    void adopt(const Project& project, const QString& description, const std::optional<DocumentFile>& file = {});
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
    /// The results on screen are not the ones asked for, and those are not about to replace them. They belong to other
    /// settings, or are of the training rows while the held-out scores are still to come.
    bool outOfDate() const;
    /// Training was slow, so an edit does not start it again.
    bool waitsForTrain() const;
    void setLongestUnaskedSeconds(double seconds) { longestUnaskedSeconds_ = seconds; }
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
    /// Rebuilds the text of the results, after a change of wording.
    void reword();

    bool canPin() const;
    void pin();
    // These take a place in `view().pins`.
    void renamePin(std::size_t index, const QString& name);
    void removePin(std::size_t index);
    /// Brings back a pin's settings and, unless a goal is in force, its threshold.
    void restorePin(std::size_t index);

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
    struct Opening {
        Project project;
        DocumentFilePtr file;
        bool underWay = true; ///< false once it has failed
        bool rereads = false; ///< it is the present work, with its files read again
    };

    // Edits and pins, in document.cpp.
    void push(Work work, const QString& description, const QString& mergeKey = {});
    void setWork(const Work& work);
    void paint(const Paint& stroke);
    void refuse(const InputError& error);
    void showTrainedPins();
    std::size_t keptIndex(std::size_t shownIndex) const;

    // Opening and training, in document_training.cpp.
    bool isOpening() const { return opening_ && opening_->underWay; }
    bool hasCurrentRun() const;
    bool lacksTuning() const;
    const KeptRun* unfinishedPin() const;
    Situation situation() const;
    void schedule();
    void resume();
    void trainNextEditAtOnce() { trainingSeconds_ = 0; }
    void startOpening(Opening opening);
    void startTraining(const Experiment& experiment, bool reread);
    void startTuning();
    void startPin(const KeptRun& kept);
    void onTableRead(const TablePtr& table, const Recipe& recipe);
    void onSnapshot(const RunPtr& run);
    void onFailure(const InputError& error, const Recipe& recipe);

    Work work_;
    QUndoStack* undoStack_;
    int gesture_ = 0; ///< counts gestures, so that the edits of two never merge

    std::optional<Opening> opening_;
    bool halted_ = true;         ///< nothing more is started until the next edit
    double trainingSeconds_ = 0; ///< how long training last took
    double longestUnaskedSeconds_ = 1;
    std::optional<FeatureSettings> allowedLargeFeatures_; ///< the user has agreed to the memory that these take
    std::optional<InputError> failure_;                   ///< of the experiment as it stands
    std::optional<InputError> refusal_;                   ///< of the last thing that the user tried

    std::unique_ptr<Results> results_;
    std::unique_ptr<Trainer> trainer_;
};

} // namespace cutpoint
