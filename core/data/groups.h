#pragma once

#include "core/data/label.h"

namespace cutpoint {

/// The groups of the chosen column. With none chosen, those of an identifier that repeats; else, if splits are
/// shuffled, the copies of each row, where there are more than chance explains. Null if there are none.
/// They depend on neither the features nor the model, so that runs on one table share their splits.
std::shared_ptr<const Groups> findGroups(const Table& table, const QString& label, const ValidationSettings& settings);

/// How many groups these rows belong to.
std::size_t groupCount(const LabelledRows& rows);

} // namespace cutpoint
