#include "core/io/text_kernels.h"

#include <QtEndian>

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/text_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using ByteTag = hn::CappedTag<std::uint8_t, 64>;

/// One bit for each of 64 bytes: set where it is one of the `wanted`.
template <class... Chars>
HWY_INLINE std::uint64_t matchBytes(const char* bytes, Chars... wanted) {
    const ByteTag tag;
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < 64; lane += hn::Lanes(tag)) {
        const auto loaded = hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(bytes) + lane);
        auto matches = hn::FirstN(tag, 0);
        ((matches = hn::Or(matches, hn::Eq(loaded, hn::Set(tag, static_cast<std::uint8_t>(wanted))))), ...);
        std::array<std::uint8_t, 8> stored{};
        hn::StoreMaskBits(tag, matches, stored.data());
        bits |= qFromLittleEndian<quint64>(stored.data()) << lane;
    }
    return bits;
}

std::size_t breaksKernel(std::string_view text, char separator, char other, std::uint32_t* positions) {
    std::uint32_t* next = positions;
    std::uint32_t at = 0;
    for (; at + 64 <= text.size(); at += 64) {
        std::uint64_t bits = matchBytes(text.data() + at, separator, other, '\r', '\n');
        std::uint32_t* const end = next + hwy::PopCount(bits);
        // Writing some positions too many is cheaper than a branch that the processor cannot predict.
        do {
            HWY_UNROLL(10)
            for (int step = 0; step < 10; ++step, bits &= bits - 1)
                *next++ = at + static_cast<std::uint32_t>(hwy::Num0BitsBelowLS1Bit_Nonzero64(bits | 1ULL << 63));
        } while (bits != 0);
        next = end;
    }
    for (; at < text.size(); ++at)
        if (const char byte = text[at]; byte == separator || byte == other || byte == '\r' || byte == '\n')
            *next++ = at;
    return next - positions;
}

std::size_t lineEndsKernel(std::string_view text) {
    std::size_t count = 0;
    std::size_t at = 0;
    std::uint64_t afterReturn = 0;
    for (; at + 64 <= text.size(); at += 64) {
        const std::uint64_t returns = matchBytes(text.data() + at, '\r');
        count += hwy::PopCount(returns | (matchBytes(text.data() + at, '\n') & ~(returns << 1 | afterReturn)));
        afterReturn = returns >> 63;
    }
    for (; at < text.size(); ++at)
        count += text[at] == '\r' || (text[at] == '\n' && (at == 0 || text[at - 1] != '\r')) ? 1 : 0;
    return count;
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(breaksKernel);
HWY_EXPORT(lineEndsKernel);

std::size_t findBreaks(std::string_view text, char separator, char other, std::uint32_t* positions) {
    return HWY_DYNAMIC_DISPATCH(breaksKernel)(text, separator, other, positions);
}

std::size_t countLineEnds(std::string_view text) {
    return HWY_DYNAMIC_DISPATCH(lineEndsKernel)(text);
}

} // namespace cutpoint
#endif
