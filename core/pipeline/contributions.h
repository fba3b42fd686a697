#pragma once

#include "core/model/fit.h"

namespace cutpoint {

struct Contribution {
    QString feature;
    QString cell;      ///< the row's own value
    double effect = 0; ///< what the score loses when this feature alone is made typical
};

/// How one row's features move its raw score, before any calibration, away from that of a typical row: one with every
/// median and commonest level.
struct Contributions {
    double typical = 0;
    double score = 0;
    std::vector<Contribution> features; ///< largest effect first, less those of no effect
    /// Whether the effects add up to `score - typical`. They do only in a linear model without products of columns.
    bool additive = true;
};

/// Whether the raw score is a sum with one part for each input.
bool isAdditive(const Fit& fit);
/// The inputs that can change a score, rising.
std::vector<std::size_t> usedInputs(const Fit& fit);

/// For a model that uses features. Of many classes, the score is that of `classId`.
Contributions contributions(const Fit& fit, const Table& table, Row row, const Job& job, int classId = 0);

} // namespace cutpoint
