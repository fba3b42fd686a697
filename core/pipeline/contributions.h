#pragma once

#include "core/pipeline/fit.h"

namespace cutpoint {

struct Contribution {
    QString feature; ///< a column, with its powers; or "a × b" for the products of columns
    QString cell;    ///< the row's own value, for a single column
    double effect = 0;
};

/// How one row's features move its raw score, before any calibration, away from that of a typical row: one with every
/// median and commonest level.
struct Contributions {
    double typical = 0;
    double score = 0;
    std::vector<Contribution> features; ///< largest effect first, less those of no effect
    /// A linear model's effects add up to `score - typical`. A forest's do not: each is what the score loses when
    /// that feature alone is made typical.
    bool additive = true;
};

/// For a linear model or a forest.
Contributions contributions(const Fit& fit, const Table& table, Row row, const Job& job);

} // namespace cutpoint
