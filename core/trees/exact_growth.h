#pragma once

#include "core/base/classes.h"
#include "core/numeric/design_matrix.h"
#include "core/trees/counted_tree.h"
#include "core/trees/growth.h"

#include <functional>

namespace cutpoint {

struct ExactGrowth {
    Impurity impurity = Impurity::Gini;
    std::vector<double> classWeights; ///< what a row of each class counts for
    TreeLimits limits;
};

/// CART (Breiman, Friedman, Olshen and Stone, 1984): tries every cut of every column. Of
/// equally good cuts it takes the first column's lowest. It grows level by level and calls `onLevel` after each, on the
/// calling thread. `job.stop()` keeps the levels that are complete.
CountedTree growExactTree(const DesignMatrix& x, const ClassIds& classes, const ExactGrowth& growth, const Job& job,
                          const std::function<void(const CountedTree&)>& onLevel = {});

} // namespace cutpoint
