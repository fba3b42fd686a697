#include "ui/document/trainer.h"

#include "core/features/matrix_limits.h"
#include "core/pipeline/class_rule.h"
#include "core/settings/fields.h"

namespace cutpoint {
namespace {

/// Spaces snapshots so that they come somewhat over 30 times a second at most, and cost training little.
class SnapshotClock {
public:
    bool due() const { return since_.seconds() >= interval_; }

    RunPtr take(const std::function<RunPtr()>& snapshot) {
        const Stopwatch cost;
        RunPtr run = snapshot();
        interval_ = std::max(frame, 4 * cost.seconds());
        since_ = {};
        return run;
    }

private:
    static constexpr double frame = 1.0 / 40;

    Stopwatch since_;
    double interval_ = frame;
};

} // namespace

void Trainer::train(const Request& request, Done done, Worker::Failure failed) {
    task_ = Task::Training;
    recipe_ = request.recipe;
    table_.reset();
    estimate_ = 0;
    hasSteps_ = false;
    stage_ = Observer::Stage::Reading;
    worker_.start([this, request, pipeline = request.reread ? std::make_shared<Pipeline>() : pipeline_](
                      const Job& job) { return runWatched(request, pipeline, job); },
                  std::move(done), std::move(failed));
}

RunPtr Trainer::runWatched(const Request& request, const std::shared_ptr<Pipeline>& pipeline, const Job& job) {
    validate({request.recipe}); // before any reading, so that contradictory settings do not open
    const AskAboutLargeMatrices asking(request.askAboutMemory);
    SnapshotClock snapshots;
    Observer observer;
    observer.onStage = [&](Observer::Stage stage) {
        worker_.post(job, [this, stage] {
            if (std::exchange(stage_, stage) == Observer::Stage::Reading)
                clock_ = {};
        });
    };
    observer.onTable = [&](const TablePtr& table) {
        worker_.post(job, [this, table, pipeline] {
            pipeline_ = pipeline; // only now, so that a failed reading loses nothing
            table_ = table;
            Q_EMIT tableRead(table, Recipe(recipe_));
        });
    };
    observer.onEstimate = [&](double seconds) { worker_.post(job, [this, seconds] { estimate_ = seconds; }); };
    bool stepped = false;
    observer.onEpoch = [&](int epoch, const std::function<RunPtr()>& snapshot) {
        if (!std::exchange(stepped, true))
            worker_.post(job, [this] { hasSteps_ = true; });
        // Read once: a pause that began between two reads would wait at an epoch that was never shown.
        const bool watched = pacer_.holdsBack();
        if (watched || snapshots.due() || (request.slow && epoch == 1))
            worker_.post(
                job, [this, run = withRuleOf(snapshots.take(snapshot), request.decision)] { Q_EMIT advanced(run); });
        if (watched)
            pacer_.wait(job);
    };
    const bool hasGoal = request.decision.rule != Rule::None;
    RunPtr run = withRuleOf(pipeline->run(request.recipe, job, observer, hasGoal), request.decision);
    if (!hasGoal || run->state != Run::State::Finished)
        return run;
    try {
        return withTuningScores(run, job);
    } catch (const InputError&) {
        return run; // the model stands; asking for the scores again will say what is wrong
    }
}

void Trainer::tune(const RunPtr& run, Done done, Worker::Failure failed) {
    task_ = Task::Tuning;
    worker_.start([run](const Job& job) { return withTuningScores(run, job); }, std::move(done), std::move(failed));
}

void Trainer::trainPin(const Recipe& recipe, Done done, Worker::Failure failed) {
    task_ = Task::Pin;
    const bool sameData = recipe.data == recipe_.data;
    worker_.start([recipe, pipeline = sameData ? pipeline_ : std::make_shared<Pipeline>()](
                      const Job& job) { return pipeline->run(recipe, job); },
                  std::move(done), std::move(failed));
}

void Trainer::tunePin(const RunPtr& run, Done done, Worker::Failure failed) {
    tune(run, std::move(done), std::move(failed));
    task_ = Task::Pin;
}

bool Trainer::isAtFullSpeed() const {
    return task() == Task::Training && stage_ != Observer::Stage::Reading && !pacer_.holdsBack();
}

bool Trainer::stop() {
    const bool hasModel = stage_ > Observer::Stage::Training || (stage_ == Observer::Stage::Training && hasSteps_);
    const bool quickToScore = estimate_ < 0.1;
    if (task() != Task::Training || !hasModel || !quickToScore)
        return false;
    worker_.job()->stop();
    return true;
}

} // namespace cutpoint
