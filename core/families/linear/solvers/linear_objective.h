#pragma once

#include "core/families/linear/solvers/linear_settings.h"
#include "core/numeric/basis.h"
#include "core/optimise/differentiable.h"

namespace cutpoint {

/// mean loss + l1·|w| + ½·l2·|w|², where a row's loss depends on its margins: one for two classes, and one for each
/// class of a softmax. A position holds the coordinates in `basis` of each output in turn.
class LinearObjective : public Differentiable {
public:
    /// Turns the margins of some rows into the derivatives of their losses. Output k of row i is at `k·stride + i`.
    virtual void toSlopes(RowSpan rows, double* margins, std::size_t stride) const = 0;
    virtual double rowWeight(Row row) const = 0;
    /// The second derivatives of the losses of consecutive rows, with respect to the margin of one output.
    virtual void chunkCurvatures(const Iterate& at, std::size_t output, RowSpan chunk, double* values) const = 0;

    bool isConvex() const override { return true; }
    double scaledResidual(const Iterate& at) const override;

    /// The coordinates of one output.
    template <class Values>
    auto block(Values& values, std::size_t output) const {
        return values.segment(output * basis.scales.size(), basis.scales.size());
    }
    /// `chunkCurvatures` for all rows.
    RowValues curvatures(const Iterate& at, std::size_t output = 0) const;
    /// Each row's squared length in this basis, the intercept's 1 included.
    RowValues rowNorms() const;
    /// The most that a row of weight 1 can curve the loss. Hinge loss has no such bound, and borrows the logistic one.
    double curvatureBound() const { return outputs == 1 ? 0.25 : 0.5; }
    /// An estimate of the largest curvature of the mean loss, in any direction and at any weights.
    double lipschitzConstant() const;

    const DesignMatrix& x;
    Basis basis;
    std::size_t outputs;

protected:
    LinearObjective(const DesignMatrix& matrix, const LinearSettings& model, Basis coordinates, std::size_t outputCount,
                    Poll check);

private:
    Vector secondMomentTimes(const Vector& direction) const;
};

} // namespace cutpoint
