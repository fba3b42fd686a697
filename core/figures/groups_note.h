#pragma once

#include "core/base/text.h"
#include "core/pipeline/scored_rows.h"

namespace cutpoint {

/// For the line under intervals or tests that allow for the groups of a column. Empty if there is no column.
inline QString groupsNote(const QString& column) {
    return column.isEmpty() ? QString() : Text::tr("Allowing for rows with the same %1").arg(quoted(column));
}

inline QString groupsNote(const ScoredRows& rows) {
    return groupsNote(rows.thresholds.clusters() ? rows.groups->column : QString());
}

} // namespace cutpoint
