#pragma once

#include "core/families/linear/solvers/linear_objective.h"
#include "core/numeric/loss_kernels.h"

namespace cutpoint {

/// The objective of softmax regression, with an output for each class. An iterate's margins are those of each class in
/// turn, and then each row's log Σ exp(margin).
class SoftmaxObjective final : public LinearObjective {
public:
    SoftmaxObjective(const DesignMatrix& matrix, const ClassIds& y, const LinearSettings& model, Basis coordinates,
                     Poll check);

    void evaluate(Iterate& at) const override { pass(at, true); }
    void measure(Iterate& at) const override { pass(at, false); }
    double lossSlope(const Iterate& from, const Iterate& to, double length) const override;
    void toSlopes(RowSpan rows, double* margins, std::size_t stride) const override;
    double rowWeight(Row row) const override { return loss_.classWeights[loss_.y[row]]; }
    void chunkCurvatures(const Iterate& at, std::size_t output, RowSpan chunk, double* values) const override;

private:
    void pass(Iterate& at, bool withGradient) const;

    SoftmaxLoss loss_;
};

} // namespace cutpoint
