#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {

/// Forms Hessians of the loss and L2. Where that would cost many passes it reads only a sample of the rows. The
/// gradient stays exact, so this changes the path but not the optimum.
class HessianSampler {
public:
    explicit HessianSampler(const LinearObjective& f) : f_(f) {}

    /// The block of one output. `damping` is added to the diagonal.
    Moments at(const Iterate& point, const ColumnList& columns, double damping, std::size_t output = 0);

    /// For how many steps the last Hessian must be kept to be worth its cost.
    int lifetime() const { return lifetime_; }
    bool wasSampled() const { return sampled_; }
    /// Makes later samples larger.
    void enlarge(double factor) { enlargement_ = std::min(enlargement_ * factor, 1e9); }

private:
    void boundJumps(Moments& hessian, const Vector& gradient, const ColumnList& columns) const;
    WeightedRows evenSample(const Iterate& point, double size, std::size_t output);
    WeightedRows sample(const Iterate& point, double size, std::size_t output);

    const LinearObjective& f_;
    RowValues norms_;
    double normSum_ = 0;
    RowValues curvatures_;
    double enlargement_ = 1;
    int lifetime_ = 1;
    bool sampled_ = false;
    std::uint64_t samples_ = 0;
};

/// Every row with its share of the mean, less those whose weight is zero.
WeightedRows meanWeights(const RowValues& weights);

} // namespace cutpoint
