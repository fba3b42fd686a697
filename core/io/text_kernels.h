#pragma once

#include <cstdint>
#include <string_view>

namespace cutpoint {

/// Writes the position of each `separator`, `other`, CR and LF, and returns how many there are. `positions` needs
/// room for `text.size() + 64`.
std::size_t findBreaks(std::string_view text, char separator, char other, std::uint32_t* positions);

/// LF, CR LF and CR each end one line.
std::size_t countLineEnds(std::string_view text);

} // namespace cutpoint
