#pragma once

#include "core/io/bytes.h"

namespace cutpoint {

/// The text of a file as UTF-8 without a byte-order mark. `bytes` holds it, and is replaced if it was in another
/// encoding. Refuses bytes that are not valid in the encoding.
std::string_view decodeText(Bytes& bytes, Reading& reading);

} // namespace cutpoint
