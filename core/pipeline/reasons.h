#pragma once

#include "core/features/profile.h"
#include "core/model/fit.h"

namespace cutpoint {

/// The columns "reason_1" to "reason_3": for each row of a table, the cells that do most for the class that it is
/// given, such as "high glucose" or "smoker = yes". A cell's effect is what the score loses when ordinary values of the
/// `training` rows take its place; with no profile, that is the effect of `contributions`.
/// `calls` holds each row's class, or -1. There are no columns if the model uses no features, or if it would have to
/// score the rows again for each of more than 100.
std::vector<Column> mainReasons(const Fit& fit, const Profile& training, const Table& table,
                                std::span<const std::int32_t> calls, const Job& job);

} // namespace cutpoint
