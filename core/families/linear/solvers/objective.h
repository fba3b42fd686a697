#pragma once

#include "core/families/linear/solvers/linear_objective.h"
#include "core/numeric/loss_kernels.h"

namespace cutpoint {

/// The loss of a model, with its class weights. Hinge loss comes with a corner as sharp as doubles allow.
MarginLoss lossOf(const LinearSettings& model, BinaryLabelSpan y);

/// The objective for two classes, with logistic or hinge loss.
class Objective final : public LinearObjective {
public:
    Objective(const DesignMatrix& matrix, BinaryLabelSpan labels, const LinearSettings& model, Basis coordinates,
              Poll check);

    void evaluate(Iterate& at) const override;
    void measure(Iterate& at) const override;
    double lossSlope(const Iterate& from, const Iterate& to, double length) const override;
    void toSlopes(RowSpan rows, double* margins, std::size_t stride) const override;
    double rowWeight(Row row) const override { return loss.classWeights[y[row]]; }
    void chunkCurvatures(const Iterate& at, std::size_t output, RowSpan chunk, double* values) const override;

    BinaryLabelSpan y;
    MarginLoss loss;
    bool hinge;
};

} // namespace cutpoint
