#pragma once

#include <QtEndian>

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace cutpoint {

/// Reads a minus sign and up to eight digits and decimal mark, all at once in one word. Most cells are of this kind,
/// and no branch depends on their sign or length. The digits and the power of ten are exact, so their quotient is
/// correctly rounded (Clinger, 1990). Returns false for anything else, and for leading zeros.
///
/// Loads eight bytes however short the cell is, so the cell must lie in `Bytes`.
inline bool parseShortNumber(std::string_view cell, char mark, double& value) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    static constexpr std::array<double, 16> divisors = {1e7,  1e6,  1e5,  1e4,  1e3,  1e2,  1e1,  1,
                                                        -1e7, -1e6, -1e5, -1e4, -1e3, -1e2, -1e1, -1};
    if (cell.empty())
        return false;
    const std::size_t negative = cell[0] == '-' ? 1 : 0;
    const std::size_t length = cell.size() - negative;
    if (length - 1 >= 8)
        return false;

    // Each digit becomes its value, and the last one moves to the top byte.
    const std::uint64_t loaded = qFromLittleEndian<quint64>(cell.data() + negative) ^ (ones * '0');
    const std::uint64_t word = loaded << (64 - 8 * length);
    const std::uint64_t others = (((word + ones * 0x76) | word) >> 7) & ones;
    const std::uint64_t markByte = others * 0xff;
    const std::uint64_t firstBytes = loaded & 0xf0ff; // zero for a 0 that a digit follows
    const std::uint64_t wrong = (others & (others - 1)) | ((word ^ (ones * (mark ^ '0'))) & markByte);
    if ((wrong != 0) | (length == 1 ? others != 0 : firstBytes == 0))
        return false;

    const std::uint64_t beforeMark = others - (others != 0 ? 1 : 0);
    std::uint64_t digits = (word & ~(beforeMark | markByte)) | (word & beforeMark) << 8;
    digits = (digits * (10 * 0x100 + 1) >> 8) & 0x00ff00ff00ff00ff;
    digits = (digits * (100 * 0x10000 + 1) >> 16) & 0x0000ffff0000ffff;
    digits = digits * (10000 * 0x100000000 + 1) >> 32;
    const std::size_t markPlace = std::countr_zero(others | 1ULL << 63) / 8;
    value = static_cast<double>(static_cast<std::int64_t>(digits)) / divisors[markPlace + 8 * negative];
    return true;
}

} // namespace cutpoint
