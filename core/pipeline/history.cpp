#include "core/pipeline/history.h"

#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t maxKeptScores = 50'000;

/// The indices that a history of `count` entries keeps: the first few, where curves are steep, then every so many,
/// and the last. The step doubles as a run goes on, so most of what a watcher has seen stays.
std::vector<int> keptEntries(std::size_t count, std::size_t probedRows) {
    constexpr std::size_t maxScores = 2'500'000;
    constexpr std::size_t steep = 16;
    const std::size_t maxEntries = std::clamp<std::size_t>(maxScores / (probedRows + 1), 101, 2001);
    std::size_t step = 1;
    while (count / step + (step > 1 ? steep : 0) > maxEntries)
        step *= 2;
    std::vector<int> kept;
    for (std::size_t index = 0; index < count; ++index)
        if (index < steep || index % step == 0 || index + 1 == count)
            kept.push_back(static_cast<int>(index));
    return kept;
}

/// Each part's model on its own rows, pooled, at each of the epochs.
std::vector<EpochScores> measureSubset(std::span<const Probed> parts, std::span<const int> epochs, const Job& job) {
    ClassIds classes;
    bool sampled = false;
    std::vector<std::vector<ScoreMatrix>> staged;
    for (const auto& [fit, probe] : parts) {
        classes.append(probe.rows.classes);
        sampled = sampled || probe.sampled;
        staged.push_back(probe.stagedScores(*fit->model, epochs, job));
    }
    const Fit& first = *parts.front().fit;
    // Calibration takes the class weights out of the probabilities again.
    const ModelSettings& model = first.recipe.model;
    const ClassWeight shownWeight = model.calibration == CalibrationKind::None ? model.classWeight : ClassWeight::None;
    std::vector<EpochScores> measured(epochs.size());
    parallelFor(epochs.size(), [&](std::size_t entry) {
        job.checkpoint();
        // The Brier score is of the probabilities that are shown. The other losses are those that training minimises.
        const bool ofShown = first.family->loss == LossKind::Brier;
        ScoreMatrix raw;
        double loss = 0;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const auto& [fit, probe] = parts[part];
            if (!ofShown)
                loss += probe.x->rows * trainingLoss(*fit, staged[part][entry], probe.rows.classes) / classes.size();
            raw.append(fit->calibrated(std::move(staged[part][entry])));
        }
        EpochScores& scores = measured[entry];
        scores.loss = ofShown ? meanLoss(LossKind::Brier, raw, first.scale, classes, shownWeight) : loss;
        if (classes.classCount() > 2)
            scores.many = summariseClasses(raw, classes);
        else
            scores.thresholds = ThresholdTable(raw.binary(), classes.binary(), first.scale);
        scores.rocAuc = scores.many ? scores.many->rocAuc : rankOrder(scores.thresholds).rocAuc;
        scores.rows = classes.size();
        scores.sampled = sampled;
        if (first.family->steps.ensemble && !sampled && raw.rows() * raw.columns.size() <= maxKeptScores)
            scores.kept = std::move(raw);
    });
    return measured;
}

} // namespace

std::size_t probeSize(const Encoder& encoder) {
    constexpr std::size_t maxRows = 25'000;
    constexpr std::size_t maxCells = 8'000'000;
    return encoder.sparse ? maxRows : std::clamp<std::size_t>(maxCells / (encoder.terms.size() + 1), 2000, maxRows);
}

Probe makeProbe(const Encoder& encoder, const LabelledRows& rows, Subset subset, std::size_t maxRows, const Job& job,
                const MatrixPtr& whole) {
    Rows positions = samplePositions(rows.classes, maxRows);
    Probe probe{.rows = rows.at(positions), .x = whole, .sampled = positions.size() < rows.rows.size()};
    if (probe.sampled || !whole)
        probe.x = std::make_shared<DesignMatrix>(encoder.encode(*rows.table, probe.rows.rows, job));
    if (subset == Subset::Train)
        probe.trainingPositions = std::move(positions);
    return probe;
}

std::vector<int> historyEpochs(const Fit& fit, std::size_t probedRows) {
    const std::vector<Milestone>& milestones = fit.progress().milestones;
    std::vector<int> epochs = keptEntries(milestones.size(), probedRows);
    for (int& entry : epochs)
        entry = milestones[entry].step;
    return epochs;
}

double trainingLoss(const Fit& fit, const ScoreMatrix& own, const ClassIds& classes) {
    return meanLoss(fit.family->loss, own, fit.model->scale(), classes, fit.recipe.model.classWeight);
}

std::vector<std::shared_ptr<const Epoch>> measureEpochs(const Probed& train, std::span<const Probed> heldOut,
                                                        std::span<const int> epochs, const Job& job) {
    std::vector<EpochScores> onTrain = measureSubset({&train, 1}, epochs, job);
    std::vector<EpochScores> onTest;
    if (!heldOut.empty())
        onTest = measureSubset(heldOut, epochs, job);

    std::vector<std::shared_ptr<const Epoch>> history;
    for (std::size_t entry = 0; entry < epochs.size(); ++entry) {
        const Milestone& milestone = train.fit->progress().milestoneAt(epochs[entry]);
        Epoch epoch{epochs[entry], milestone.seconds, milestone.objective, std::move(onTrain[entry])};
        if (!onTest.empty())
            epoch.test = std::move(onTest[entry]);
        history.push_back(std::make_shared<Epoch>(std::move(epoch)));
    }
    return history;
}

} // namespace cutpoint
