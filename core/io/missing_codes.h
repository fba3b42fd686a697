#pragma once

#include "core/data/table.h"

#include <string_view>

// Values that stand for a missing cell though nothing declares it. docs/first-answer.md states the rules.

namespace cutpoint {

/// NA, N/A, NaN and null, as programs write them. Na and Nan are words.
bool isMissingWord(std::string_view value);
/// EU or APAC, beside which NA is a value too.
bool isShortCode(std::string_view value);

/// Makes 999, -99 and their kind missing, where they lie far from all other values.
void blankMissingCodes(Column& column);

} // namespace cutpoint
