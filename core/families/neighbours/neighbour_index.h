#pragma once

#include "core/base/job.h"
#include "core/numeric/pairwise.h"

namespace cutpoint {

struct Neighbour {
    Row position = 0; ///< among the rows of the index
    float squaredDistance = 0;
};
using Neighbours = std::vector<Neighbour>;

/// Distances whose squares differ by less than this share differ only by rounding, and are tied.
constexpr float tieTolerance = 1e-5F;

/// Finds nearest rows exactly. One matrix product gives a lower bound on every distance, and only the rows that their
/// bounds cannot rule out are measured. Where a few directions hold most of the variance, the product is over those.
class NeighbourIndex {
public:
    NeighbourIndex(FloatMatrix rows, const Job& job);

    FloatRows rows() const { return rows_.view(); }
    /// The multiplications in one bound.
    std::size_t boundCost() const { return sketchWidth() + 1; }

    /// For each query, its `count` nearest rows and any that tie with the last, nearest first. On the calling thread.
    std::vector<Neighbours> nearest(FloatRows queries, std::size_t count, const Job& job) const;

private:
    std::size_t sketchWidth() const {
        return directions_.view().rows > 0 ? directions_.view().columns : rows().columns;
    }
    /// Each row along the directions, then its squared length there, less an allowance for rounding.
    FloatMatrix sketch(FloatRows rows) const;

    FloatMatrix rows_;
    FloatMatrix directions_; ///< orthonormal columns, or none if the rows are their own sketches
    PackedRows sketches_;
};

} // namespace cutpoint
