#pragma once

#include "core/pipeline/pipeline.h"
#include "ui/document/pacer.h"
#include "ui/document/worker.h"

namespace cutpoint {

/// Runs the pipeline in the worker thread, one task at a time, and reports on the UI thread.
class Trainer : public QObject {
    Q_OBJECT

public:
    enum class Task { None, Training, Tuning, Pin };
    struct Request {
        Recipe recipe;
        Decision decision;           ///< so that its class rule and tuning scores are made off the UI thread
        bool reread = false;         ///< the files may have changed
        bool askAboutMemory = false; ///< fail with a question, rather than build a large matrix
        bool slow = false;           ///< training is likely to take a while, so its first step is shown at once
    };
    using Done = std::function<void(const RunPtr&)>;

    void train(const Request& request, Done done, Worker::Failure failed);
    void tune(const RunPtr& run, Done done, Worker::Failure failed);
    void trainPin(const Recipe& recipe, Done done, Worker::Failure failed);
    void tunePin(const RunPtr& run, Done done, Worker::Failure failed);
    void cancel() { worker_.cancel(); }
    /// Ends training with the model so far. False if there is none yet, or it would be slow to score.
    bool stop();

    Task task() const { return worker_.busy() ? task_ : Task::None; }
    bool isStopping() const { return worker_.busy() && worker_.job()->stopped(); }
    bool isTraining(const Recipe& recipe) const { return task() == Task::Training && recipe_ == recipe; }
    /// Training, with the table read, and neither paused nor slowed for watching.
    bool isAtFullSpeed() const;
    /// The table that the latest training read, if it came that far.
    const TablePtr& table() const { return table_; }
    Observer::Stage stage() const { return stage_; }
    double progress() const { return worker_.busy() ? worker_.job()->progress() : 0; }
    /// Since the table was read.
    double seconds() const { return stage_ == Observer::Stage::Reading ? 0 : clock_.seconds(); }
    /// The seconds that the training may take, if its model is one whose time grows faster than the rows; else 0.
    double estimate() const { return task() == Task::Training ? estimate_ : 0; }
    Pacer& pacer() { return pacer_; }
    const Pacer& pacer() const { return pacer_; }

Q_SIGNALS:
    void tableRead(const cutpoint::TablePtr& table, const cutpoint::Recipe& recipe);
    void advanced(const cutpoint::RunPtr& snapshot);

private:
    RunPtr runWatched(const Request& request, const std::shared_ptr<Pipeline>& pipeline, const Job& job);

    Task task_ = Task::None;
    Recipe recipe_;
    TablePtr table_;
    Observer::Stage stage_ = Observer::Stage::Reading;
    Stopwatch clock_;
    double estimate_ = 0;
    bool hasSteps_ = false; ///< the training has taken at least one
    std::shared_ptr<Pipeline> pipeline_ = std::make_shared<Pipeline>();
    Pacer pacer_;
    Worker worker_;
};

} // namespace cutpoint
