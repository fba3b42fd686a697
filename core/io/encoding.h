#pragma once

#include "core/io/contents.h"

namespace cutpoint {

/// Makes the contents UTF-8 without a byte-order mark, and refuses bytes that are not valid in another encoding.
/// Text that should be UTF-8 already has yet to be checked, by the functions below.
void decodeText(Contents& contents, Reading& reading);

bool isUtf8(std::string_view text, const Job& job);
[[noreturn]] void refuseInvalidUtf8(Contents& text, Reading& reading);
/// All of the text, once it has been found valid.
std::string_view checkedText(Contents& text, Reading& reading);

} // namespace cutpoint
