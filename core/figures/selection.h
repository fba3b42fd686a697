#pragma once

#include "core/figures/figure.h"

// Each of these lists the worst mistake first: the row that lies farthest on the wrong side of the threshold or, of
// many classes, the one whose true class has the lowest score.

namespace cutpoint {

Selection selectOutcome(const ScoredRows& rows, Outcome outcome, const Threshold& threshold);
/// Of many classes. `name` says what the cell is.
Selection selectCell(const ScoredRows& rows, ClassCell cell, const QString& name, const Threshold& threshold);
/// The span is of shown scores. One of no length selects nothing.
Selection selectBetween(const ScoredRows& rows, const Span& span, const Threshold& threshold);
Selection selectInside(const Cloud& cloud, const Lasso& lasso, const Threshold& threshold);
/// The rows at the positions that are `wanted`. Their number is added to the name.
Selection selectIf(const ScoredRows& rows, const std::function<bool(std::size_t)>& wanted, const QString& name,
                   const Threshold& threshold);

} // namespace cutpoint
