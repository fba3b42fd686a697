#include "core/pipeline/history.h"

#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The indices that a history of `count` entries keeps: the first few, where curves are steep, then every so many,
/// and the last. The step doubles as a run goes on, so most of what a watcher has seen stays.
std::vector<int> keptEntries(std::size_t count, std::size_t probedRows) {
    constexpr std::size_t mostScores = 2'500'000;
    constexpr std::size_t steep = 16;
    const std::size_t most = std::clamp<std::size_t>(mostScores / (probedRows + 1), 101, 2001);
    std::size_t step = 1;
    while (count / step + (step > 1 ? steep : 0) > most)
        step *= 2;
    std::vector<int> kept;
    for (std::size_t index = 0; index < count; ++index)
        if (index < steep || index % step == 0 || index + 1 == count)
            kept.push_back(static_cast<int>(index));
    return kept;
}

/// The scores of several probes, one after another, for each epoch.
std::vector<Scores> joinedScores(std::span<const Probed> parts, std::span<const int> epochs, const Job& job) {
    std::vector<Scores> joined = stagedScores(*parts.front().fit, parts.front().probe, epochs, job);
    for (const Probed& part : parts.subspan(1)) {
        const std::vector<Scores> staged = stagedScores(*part.fit, part.probe, epochs, job);
        for (std::size_t entry = 0; entry < epochs.size(); ++entry)
            joined[entry].insert(joined[entry].end(), staged[entry].begin(), staged[entry].end());
    }
    return joined;
}

double pooledLoss(std::span<const Probed> parts, int epoch, const ModelSettings& model) {
    double sum = 0;
    std::size_t rows = 0;
    for (const auto& [fit, probe] : parts) {
        sum += probe.x->rows * meanLoss(checkpointAt(*fit->linear(), epoch).model, probe, model);
        rows += probe.x->rows;
    }
    return sum / rows;
}

std::vector<EpochScores> measureSubset(std::span<const Probed> parts, std::span<const int> epochs,
                                       const ModelSettings& model, const Job& job) {
    BinaryLabels labels;
    bool sampled = false;
    for (const Probed& part : parts) {
        labels.insert(labels.end(), part.probe.rows.labels.begin(), part.probe.rows.labels.end());
        sampled = sampled || part.probe.sampled;
    }
    std::vector<Scores> staged = joinedScores(parts, epochs, job);
    std::vector<EpochScores> measured(epochs.size());
    parallelFor(epochs.size(), [&](std::size_t entry) {
        job.checkpoint();
        Scores raw = std::move(staged[entry]);
        EpochScores& scores = measured[entry];
        scores.thresholds = ThresholdTable(raw, labels, parts.front().fit->scale);
        scores.sampled = sampled;
        const Ranking ranking = model.isLinear() ? rankOrder(scores.thresholds) : rank(scores.thresholds);
        scores.rocAuc = ranking.rocAuc;
        scores.loss = model.isLinear() ? pooledLoss(parts, epochs[entry], model) : ranking.brier;
        if (!model.isLinear() && !sampled)
            scores.votes = std::move(raw);
    });
    return measured;
}

} // namespace

std::size_t probeSize(const Encoder& encoder) {
    constexpr std::size_t mostRows = 25'000;
    constexpr std::size_t mostCells = 8'000'000;
    return encoder.sparse ? mostRows : std::clamp<std::size_t>(mostCells / (encoder.terms.size() + 1), 2000, mostRows);
}

Probe makeProbe(const Encoder& encoder, const LabelledRows& rows, Subset subset, std::size_t most, const Job& job,
                const MatrixPtr& whole) {
    Rows positions = samplePositions(rows.labels, most);
    Probe probe{.rows = rows.at(positions), .x = whole, .sampled = positions.size() < rows.rows.size()};
    if (probe.sampled || !whole)
        probe.x = std::make_shared<DesignMatrix>(encoder.encode(*rows.table, probe.rows.rows, job));
    if (subset == Subset::Train)
        probe.trainingPositions = std::move(positions);
    return probe;
}

void thinCheckpoints(Fit& fit, std::size_t probedRows) {
    auto* linear = std::get_if<LinearFit>(&fit.model);
    if (!linear)
        return;
    std::vector<Checkpoint> kept;
    for (const int index : keptEntries(linear->history.size(), probedRows))
        kept.push_back(std::move(linear->history[index]));
    linear->history = std::move(kept);
}

std::vector<int> historyEpochs(const Fit& fit, std::size_t probedRows) {
    if (fit.forest())
        return keptEntries(fit.forest()->forest.trees.size() + 1, probedRows);
    std::vector<int> epochs;
    for (const Checkpoint& checkpoint : fit.linear()->history)
        epochs.push_back(checkpoint.epoch);
    return epochs;
}

const Checkpoint& checkpointAt(const LinearFit& fit, int epoch) {
    return *std::prev(std::ranges::upper_bound(fit.history, epoch, {}, &Checkpoint::epoch));
}

std::vector<Scores> stagedScores(const Fit& fit, const Probe& probe, std::span<const int> epochs, const Job& job) {
    std::vector<Scores> staged = fit.forest()
                                     ? stagedVotes(fit.forest()->forest, *probe.x, epochs, probe.trainingPositions, job)
                                     : std::vector<Scores>(epochs.size());
    parallelFor(epochs.size(), [&](std::size_t entry) {
        job.checkpoint();
        if (fit.linear())
            staged[entry] = margins(checkpointAt(*fit.linear(), epochs[entry]).model, *probe.x);
        fit.calibration.apply(staged[entry]);
    });
    return staged;
}

double meanLoss(const LinearModel& weights, const Probe& probe, ModelSettings model) {
    model.l1 = 0;
    model.l2 = 0;
    model.firth = false;
    if (model.classWeight == ClassWeight::Balanced && probe.rows.rarer() == 0)
        model.classWeight = ClassWeight::None;
    return objectiveAt(weights, *probe.x, probe.rows.labels, linearSettings(model));
}

std::vector<std::shared_ptr<const Epoch>> measureEpochs(const Probed& train, std::span<const Probed> heldOut,
                                                        std::span<const int> epochs, const ModelSettings& model,
                                                        const Job& job) {
    std::vector<EpochScores> onTrain = measureSubset({&train, 1}, epochs, model, job);
    std::vector<EpochScores> onTest;
    if (!heldOut.empty())
        onTest = measureSubset(heldOut, epochs, model, job);

    std::vector<std::shared_ptr<const Epoch>> history;
    for (std::size_t entry = 0; entry < epochs.size(); ++entry) {
        Epoch epoch{.epoch = epochs[entry], .train = std::move(onTrain[entry])};
        if (!onTest.empty())
            epoch.test = std::move(onTest[entry]);
        if (const LinearFit* linear = train.fit->linear()) {
            const Checkpoint& checkpoint = checkpointAt(*linear, epoch.epoch);
            epoch.seconds = checkpoint.seconds;
            epoch.objective = checkpoint.objective;
        }
        history.push_back(std::make_shared<Epoch>(std::move(epoch)));
    }
    return history;
}

} // namespace cutpoint
