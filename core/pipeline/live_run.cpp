#include "core/pipeline/live_run.h"

#include <algorithm>

namespace cutpoint {

LiveRun::LiveRun(const Prepared& prepared, const Recipe& recipe, const Observer& observer, const Job& job)
    : prepared_(prepared), recipe_(recipe), observer_(observer), job_(job), train_(prepared.trainProbe),
      test_(prepared.testProbe) {}

TrainingHooks LiveRun::hooks() {
    if (!observer_.onEpoch)
        return {};
    return {{[this](const LinearFit& fit) { show(fit.epochs, [&] { return fit; }); }}, [this](const Forest& forest) {
                show(static_cast<int>(forest.trees.size()), [&] { return ForestFit{forest}; });
            }};
}

void LiveRun::show(int epoch, const std::function<decltype(Fit::model)()>& model) {
    const Stopwatch watch;
    observer_.onEpoch(epoch, [&] { return snapshot(model()); });
    secondsWatched_ += watch.seconds();
}

/// Each snapshot of a forest walks all of its trees again, so it looks at fewer rows.
void LiveRun::takeSmallerProbes() {
    constexpr std::size_t mostRows = 4000;
    const Encoder& encoder = prepared_.train->encoder;
    train_ = makeProbe(encoder, prepared_.data->train, Subset::Train, mostRows, job_, prepared_.trainMatrix);
    if (test_)
        test_ = makeProbe(encoder, *prepared_.data->test, Subset::Test, mostRows / 2, job_, prepared_.testMatrix);
}

void LiveRun::extendHistory(const Fit& fit, std::span<const int> epochs) {
    std::erase_if(history_, [&](const auto& entry) { return !std::ranges::binary_search(epochs, entry->epoch); });
    std::vector<int> unmeasured;
    std::ranges::copy_if(epochs, std::back_inserter(unmeasured),
                         [&](int epoch) { return !std::ranges::binary_search(history_, epoch, {}, &Epoch::epoch); });
    std::vector<Probed> heldOut;
    if (test_)
        heldOut.push_back({&fit, *test_});
    std::ranges::move(measureEpochs({&fit, train_}, heldOut, unmeasured, recipe_.model, job_),
                      std::back_inserter(history_));
    std::ranges::sort(history_, {}, &Epoch::epoch);
}

RunPtr LiveRun::snapshot(decltype(Fit::model) model) {
    const auto fit = std::make_shared<Fit>(Fit{prepared_.train->encoder, std::move(model), ownScale(recipe_.model)});
    if (fit->forest() && history_.empty())
        takeSmallerProbes();
    thinCheckpoints(*fit, prepared_.probedRows());
    const std::vector<int> epochs = historyEpochs(*fit, prepared_.probedRows());
    extendHistory(*fit, epochs);

    const auto scoredNow = [&](const Probe& probe, const EpochScores& latest) {
        return scoredRows(probe.rows,
                          latest.votes.empty() ? stagedScores(*fit, probe, std::span(epochs).last(1), job_).front()
                                               : latest.votes,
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
