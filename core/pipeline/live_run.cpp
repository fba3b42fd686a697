#include "core/pipeline/live_run.h"

#include "core/families/list.h"

#include <algorithm>

namespace cutpoint {

LiveRun::LiveRun(const Prepared& prepared, const Recipe& recipe, const ChosenRecipe& choices, const Observer& observer,
                 const Job& job)
    : prepared_(prepared), recipe_(recipe), choices_(choices), observer_(observer), job_(job),
      train_(prepared.trainProbe), test_(prepared.testProbe) {}

StepCallback LiveRun::onStep() {
    if (!observer_.onEpoch)
        return {};
    return [this](int step, const std::function<ModelPtr()>& model) {
        const Stopwatch watch;
        observer_.onEpoch(step, [&] { return snapshot(model()); });
        keepUp(step, model);
        secondsWatched_ += watch.seconds();
    };
}

/// Adds an ensemble's latest members to the scores of all rows. Each pass has a fixed cost, so it takes several steps.
void LiveRun::keepUp(int step, const std::function<ModelPtr()>& model) {
    constexpr double passSeconds = 0.02;
    const ModelFamily& family = familyOf(choices_.recipe);
    if (!family.steps.ensemble || step < nextKeptStep_ || job_.stopped())
        return;
    const Stopwatch watch;
    const ModelPtr soFar = model();
    if (!family.outOfBag)
        soFar->resumedScores(*prepared_.trainMatrix, {}, {}, kept_.train, job_);
    if (prepared_.testMatrix)
        soFar->resumedScores(*prepared_.testMatrix, {}, {}, kept_.test, job_);
    const double seconds = std::max(watch.seconds(), 1e-4);
    leastKeepingSeconds_ = std::min(leastKeepingSeconds_, seconds);
    const double steps =
        (step - std::exchange(keptStep_, step)) * std::max(passSeconds, 2 * leastKeepingSeconds_) / seconds;
    nextKeptStep_ = step + static_cast<int>(std::clamp(steps, 1.0, 1000.0));
}

LiveRun::HeadStart LiveRun::finish(const Fit& fit) {
    // An ensemble was watched on fewer rows. Folds and a calibration come later, and change the history.
    const bool holds = fit.family->steps.ensemble ? fit.progress().termination == Termination::Stopped
                                                  : fit.recipe.validation.kind != ValidationKind::KFold &&
                                                        fit.recipe.model.calibration == CalibrationKind::None;
    if (holds && !history_.empty()) {
        extendHistory(fit, historyEpochs(fit, prepared_.probedRows()));
        kept_.history = std::move(history_);
    }
    return std::move(kept_);
}

/// An ensemble is slow to score, so its snapshots look at fewer rows, and each goes on from the one before.
void LiveRun::takeSmallerProbes() {
    constexpr std::size_t maxRows = 4000;
    const Encoder& encoder = prepared_.train->encoder;
    train_ = makeProbe(encoder, prepared_.data->train, Subset::Train, maxRows, job_, prepared_.trainMatrix);
    if (test_)
        test_ = makeProbe(encoder, *prepared_.data->test, Subset::Test, maxRows / 2, job_, prepared_.testMatrix);
    train_.sums = std::make_shared<RunningSums>();
    if (test_)
        test_->sums = std::make_shared<RunningSums>();
}

void LiveRun::extendHistory(const Fit& fit, std::span<const int> epochs) {
    std::erase_if(history_, [&](const auto& entry) { return !std::ranges::binary_search(epochs, entry->epoch); });
    std::vector<int> unmeasured;
    std::ranges::copy_if(epochs, std::back_inserter(unmeasured),
                         [&](int epoch) { return !std::ranges::binary_search(history_, epoch, {}, &Epoch::epoch); });
    std::vector<Probed> heldOut;
    if (test_)
        heldOut.push_back({&fit, *test_});
    std::ranges::move(measureEpochs({&fit, train_}, heldOut, unmeasured, job_), std::back_inserter(history_));
    std::ranges::sort(history_, {}, &Epoch::epoch);
}

RunPtr LiveRun::snapshot(ModelPtr model) {
    const FitPtr fit = std::make_shared<Fit>(makeFit(choices_, std::move(model)));
    if (fit->family->steps.ensemble && history_.empty())
        takeSmallerProbes();
    const std::vector<int> epochs = historyEpochs(*fit, prepared_.probedRows());
    extendHistory(*fit, epochs);

    const auto scoredNow = [&](const Probe& probe, const EpochScores& latest) {
        return scoredRows(probe.rows,
                          latest.kept.empty() ? probe.stagedScores(*fit->model, std::span(epochs).last(1), job_).front()
                                              : latest.kept,
                          fit->scale);
    };
    const Epoch& now = *history_.back();
    return std::make_shared<Run>(Run{.recipe = recipe_,
                                     .state = Run::State::Training,
                                     .data = prepared_.data,
                                     .fit = fit,
                                     .train = scoredNow(train_, now.train),
                                     .test = test_ ? scoredNow(*test_, *now.test) : nullptr,
                                     .history = history_,
                                     .warnings = prepared_.warnings});
}

} // namespace cutpoint
