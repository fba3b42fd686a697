#pragma once

#include "core/numeric/moments.h"
#include "core/solvers/objective.h"

namespace cutpoint {

/// Forms Hessians of the loss and L2. Where that would cost many passes it reads only a sample of the rows. The
/// gradient stays exact, so this changes the path but not the optimum.
class HessianSampler {
public:
    explicit HessianSampler(const Objective& f) : f_(f) {}

    Moments at(const Iterate& point, const ColumnList& columns);

    /// Whether the last Hessian read every row.
    bool exact() const { return exact_; }
    /// What the last Hessian cost, in passes over the rows.
    double cost() const { return cost_; }
    /// The last sample has proved too small.
    void enlarge(double factor) { enlargement_ = std::min(enlargement_ * factor, 1e9); }

private:
    WeightedRows sample(const Iterate& point, double size);

    const Objective& f_;
    Vector norms_;
    double enlargement_ = 1;
    double cost_ = 0;
    bool exact_ = true;
    std::uint64_t samples_ = 0;
};

/// Curvature to add where a model may lack some that matters. It fades as the optimum nears.
inline double damping(const Objective& f, const Iterate& at) {
    return 1e-3 * f.residual(at) + 1e-30;
}

/// Every row with its share of the mean, less those whose weight is zero.
WeightedRows meanWeights(const Vector& weights);

} // namespace cutpoint
