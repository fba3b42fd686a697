#pragma once

#include "core/base/random.h"
#include "core/optimise/solver.h"
#include "core/optimise/update.h"

namespace cutpoint {

/// A model's side of stochastic descent: it finds the gradient of a batch and applies the update to its weights.
class BatchSteps {
public:
    virtual ~BatchSteps() = default;

    virtual void startEpoch(const Vector& position) = 0;
    /// The batch is the first `size` of the rows that are left in this epoch.
    virtual void step(RowSpan left, std::size_t size, const Update& update) = 0;
    /// Returns the position reached, with its value. The update has no steps: lazy coordinates catch up with it.
    virtual Iterate endEpoch(const Update& update) = 0;
};

bool isStochastic(SolverKind kind);
UpdateRule updateRuleOf(SolverKind kind);
/// The rows in a full batch.
std::size_t batchSizeOf(const SolverSettings& settings, std::size_t rows);

/// SGD, mini-batch SGD, RMSprop, Adam or SAGA, starting at `rate`. Each epoch shuffles `rows`, and takes one step for
/// each batch of them.
std::unique_ptr<Solver> makeStochastic(std::unique_ptr<BatchSteps> steps, Rows rows, const SolverSettings& settings,
                                       double rate, Random random);

} // namespace cutpoint
