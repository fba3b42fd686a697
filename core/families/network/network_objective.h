#pragma once

#include "core/families/network/backpropagation.h"
#include "core/model/penalty.h"
#include "core/optimise/stochastic.h"

namespace cutpoint {

/// mean log loss + l1·|w| + ½·l2·|w|² over some rows of a matrix. Biases are not penalised. A position is a network's
/// array of weights.
class NetworkObjective final : public Differentiable {
public:
    NetworkObjective(const Architecture& architecture, const FeatureReader& features, const SoftmaxLoss& rowLoss,
                     Rows positions, Penalty strength, Poll check);

    void evaluate(Iterate& at) const override { fillIn(at, true); }
    void measure(Iterate& at) const override { fillIn(at, false); }

    /// The summed loss of some rows. `gradient`, unless it is null, gets that of `share` times the sum.
    double sumOver(RowSpan some, const float* weights, double share, Vector* gradient) const;

    const Architecture& shape;
    const FeatureReader& reader;
    const SoftmaxLoss& loss;
    Rows rows;

private:
    void fillIn(Iterate& at, bool withGradient) const;
};

/// Stochastic steps that update each block of weights while its gradient is still in the cache.
std::unique_ptr<BatchSteps> makeNetworkSteps(const NetworkObjective& f, std::size_t batchSize);

} // namespace cutpoint
