#pragma once

#include "core/pipeline/run.h"

// Training curves are worked out from what a fit has kept, never on the solver's path.

namespace cutpoint {

/// The rows on which a model's progress is measured: all of a subset, or a fixed sample of a large one.
struct Probe {
    LabelledRows rows;
    MatrixPtr x;
    Rows trainingPositions; ///< for training rows, where each is in the training matrix
    bool sampled = false;
    std::shared_ptr<RunningSums> sums; ///< if the rows follow one model as it grows

    /// A model's own scores at each of the rising steps.
    std::vector<ScoreMatrix> stagedScores(const Model& model, std::span<const int> steps, const Job& job) const {
        return sums ? model.resumedScores(*x, steps, trainingPositions, *sums, job)
                    : model.stagedScores(*x, steps, trainingPositions, job);
    }
};

/// How many rows of a subset are probed.
std::size_t probeSize(const Encoder& encoder);

/// `whole`, if given, is the matrix of all the rows.
Probe makeProbe(const Encoder& encoder, const LabelledRows& rows, Subset subset, std::size_t maxRows, const Job& job,
                const MatrixPtr& whole = {});

/// A model with rows to measure it on. Under k-fold the held-out rows are one of these for each fold.
struct Probed {
    const Fit* fit = nullptr;
    Probe probe;
};

/// The steps that a model's history keeps: as many of its milestones as the scores of so many rows have room for.
std::vector<int> historyEpochs(const Fit& fit, std::size_t probedRows);

/// The family's loss of a model's own scores, with the class weights that it was trained with.
double trainingLoss(const Fit& fit, const ScoreMatrix& own, const ClassIds& classes);

/// One entry for each of the rising epochs. `heldOut` may be empty.
std::vector<std::shared_ptr<const Epoch>> measureEpochs(const Probed& train, std::span<const Probed> heldOut,
                                                        std::span<const int> epochs, const Job& job);

} // namespace cutpoint
