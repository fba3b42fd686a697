#pragma once

#include "core/io/archive.h"

// One reader for each format. Text is UTF-8 and lies in `Bytes`.

namespace cutpoint {

Table readDelimited(std::string_view text, Reading& reading);

bool isIdx(std::string_view bytes);
/// `labels` may be empty.
Table readIdx(std::string_view images, std::string_view labels, Reading& reading);

} // namespace cutpoint
