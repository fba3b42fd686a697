#pragma once

#include "core/families/linear/solvers/objective.h"
#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {

/// Forms Hessians of the loss and L2. Where that would cost many passes it reads only a sample of the rows. The
/// gradient stays exact, so this changes the path but not the optimum.
class HessianSampler {
public:
    explicit HessianSampler(const Objective& f) : f_(f) {}

    /// `damping` is added to the diagonal.
    Moments at(const Iterate& point, const ColumnList& columns, double damping);

    /// How many steps the last Hessian must serve to be worth its cost.
    int stepsToServe() const { return stepsToServe_; }
    /// The last sample has proved too small.
    void enlarge(double factor) { enlargement_ = std::min(enlargement_ * factor, 1e9); }

private:
    WeightedRows sample(const Iterate& point, double size);

    const Objective& f_;
    RowValues norms_;
    double normSum_ = 0;
    RowValues curvatures_;
    double enlargement_ = 1;
    int stepsToServe_ = 1;
    std::uint64_t samples_ = 0;
};

/// Every row with its share of the mean, less those whose weight is zero.
WeightedRows meanWeights(const RowValues& weights);

} // namespace cutpoint
