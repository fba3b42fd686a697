#include "core/pipeline/live_run.h"

#include <algorithm>

namespace cutpoint {

LiveRun::LiveRun(const Prepared& prepared, const Recipe& recipe, const ChosenRecipe& choices, const Observer& observer,
                 const Job& job)
    : prepared_(prepared), recipe_(recipe), choices_(choices), observer_(observer), job_(job),
      train_(prepared.trainProbe), test_(prepared.testProbe) {}

decltype(TrainingSet::onStep) LiveRun::onStep() {
    if (!observer_.onEpoch)
        return {};
    return [this](int step, const std::function<ModelPtr()>& model) {
        const Stopwatch watch;
        observer_.onEpoch(step, [&] { return snapshot(model()); });
        secondsWatched_ += watch.seconds();
    };
}

/// Each snapshot of an ensemble scores all of its members again, so it looks at fewer rows.
void LiveRun::takeSmallerProbes() {
    constexpr std::size_t maxRows = 4000;
    const Encoder& encoder = prepared_.train->encoder;
    train_ = makeProbe(encoder, prepared_.data->train, Subset::Train, maxRows, job_, prepared_.trainMatrix);
    if (test_)
        test_ = makeProbe(encoder, *prepared_.data->test, Subset::Test, maxRows / 2, job_, prepared_.testMatrix);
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
        return scoredRows(
            probe.rows,
            latest.kept.empty()
                ? fit->model->stagedScores(*probe.x, std::span(epochs).last(1), probe.trainingPositions, job_).front()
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
