#pragma once

#include <QtEndian>

#include <array>
#include <cstdint>
#include <string_view>

namespace cutpoint {

/// Writes the position of each `separator`, `other`, CR and LF, and returns how many there are. `positions` needs
/// room for `text.size() + 64`.
std::size_t findBreaks(std::string_view text, char separator, char other, std::uint32_t* positions);

/// LF, CR LF and CR each end one line.
std::size_t countLineEnds(std::string_view text);

/// Cells made ready for `parseShortNumbers`.
struct ShortCells {
    static constexpr std::size_t capacity = 32;

    /// Loads eight bytes however short the cell is, so it must lie in `Bytes`.
    void set(std::size_t index, std::string_view cell) {
        const std::uint64_t negative = *cell.data() == '-' ? 1 : 0;
        bytes[index] = qFromLittleEndian<quint64>(cell.data() + negative);
        sizes[index] = (cell.size() - negative) << 1 | negative;
    }

    std::array<std::uint64_t, capacity> bytes{}; ///< those after any minus sign
    std::array<std::uint64_t, capacity> sizes{}; ///< twice their number, and one more for the sign
};

/// Reads all the cells that are a minus sign and up to eight digits and decimal mark, as most are. Any other cell,
/// or one with a leading zero, becomes NaN. Returns whether there was none among the first `count`.
bool parseShortNumbers(const ShortCells& cells, std::size_t count, char mark, double* values);

} // namespace cutpoint
