#pragma once

#include "core/data/table.h"

namespace cutpoint {

/// Whether a column names its rows or their subjects, though its values have gaps or repeats: whole numbers under a
/// name such as id, or categories with few rows to a level. docs/first-answer.md states the rules.
bool isLikelyIdentifier(const Column& column);

} // namespace cutpoint
