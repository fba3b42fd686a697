#pragma once

#include "core/data/label.h"

// The groups that intervals and tests allow for. Copies of a row are not among them: they may be separate cases.

namespace cutpoint {

/// The groups of the column `group` or, if the table lacks it, of an identifier that repeats. Null if there are none.
std::shared_ptr<const Groups> columnGroups(const Table& table, const QString& label, const QString& group);

/// The positions of each group's rows. Empty unless the groups are those of a column.
Clusters positionsByGroup(const LabelledRows& rows);
/// The same, but empty too if no two of the rows share a group.
Clusters clustersOf(const LabelledRows& rows);

} // namespace cutpoint
