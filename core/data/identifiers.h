#pragma once

#include "core/data/table.h"

namespace cutpoint {

/// Whether a column names its rows or their subjects, though its values have gaps or repeats: whole numbers under a
/// name such as id, or categories with few rows to a level. docs/first-answer.md states the rules.
bool isLikelyIdentifier(const Column& column);

/// Whether an identifier's rows with one value are likely of one subject: it is named as an id, or holds codes such as
/// P017. People who share a surname or a town are not.
bool mayNameSubjects(const Column& column);

} // namespace cutpoint
