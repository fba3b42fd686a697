#include "core/io/text_kernels.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/text_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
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
                *next++ = at + std::countr_zero(bits);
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

using WordTag = hn::CappedTag<std::uint64_t, 8>;
using WordVector = hn::Vec<WordTag>;
using NumberTag = hn::Rebind<double, WordTag>;

HWY_INLINE WordVector each(std::uint64_t word) {
    return hn::Set(WordTag(), word);
}

/// Each `Part` of a word holds two numbers, and becomes the first times `base` plus the second.
template <class Part>
HWY_INLINE WordVector joinHalves(WordVector words, Part base) {
    constexpr int half = 4 * sizeof(Part);
    const auto factor = static_cast<Part>(base << half | 1);
#if HWY_TARGET == HWY_SCALAR
    return each(hn::GetLane(words) * factor >> half & ~0ULL / ((1 << half) + 1));
#else
    const hn::Repartition<Part, WordTag> parts;
    return hn::BitCast(WordTag(), hn::ShiftRight<half>(hn::BitCast(parts, words) * hn::Set(parts, factor)));
#endif
}

/// The number whose eight digits are the bytes of a word, the first in the lowest.
HWY_INLINE auto joinDigits(WordVector digits) {
    const NumberTag tag;
    const auto toDouble = [&](WordVector whole) HWY_ATTR {
        return hn::BitCast(tag, whole | hn::BitCast(WordTag(), hn::Set(tag, 0x1p52))) - hn::Set(tag, 0x1p52);
    };
    const WordVector fours = joinHalves<std::uint32_t>(joinHalves<std::uint16_t>(digits, 10), 100);
    return toDouble(fours & each(0xffff)) * hn::Set(tag, 1e4) + toDouble(hn::ShiftRight<32>(fours));
}

/// The digits and the power of ten are exact, so their quotient is correctly rounded (Clinger, 1990).
HWY_INLINE auto parseShortLanes(WordVector bytes, WordVector sizes, char mark) {
    constexpr std::uint64_t ones = 0x0101010101010101;
    const NumberTag tag;
    const WordVector zero = each(0);
    const WordVector length = hn::ShiftRight<1>(sizes);

    // Each digit becomes its value, and the last one moves to the top byte.
    const WordVector values = bytes ^ each(ones * '0');
    const WordVector word = values << (hn::ShiftLeft<3>(zero - length) & each(63));
    const WordVector marks = hn::ShiftRight<7>((word + each(ones * 0x76)) | word) & each(ones);
    const WordVector markByte = hn::ShiftLeft<8>(marks) - marks;
    const WordVector beforeMark = hn::IfThenZeroElse(marks == zero, marks - each(1));
    const WordVector digits = hn::AndNot(beforeMark | markByte, word) | hn::ShiftLeft<8>(word & beforeMark);

    const WordVector leadingZero = hn::IfThenElseZero((values & each(0xf0ff)) == zero, each(1));
    const WordVector faults = hn::ShiftRight<3>(length - each(1)) | (marks & beforeMark) |
                              ((word ^ each(ones * (mark ^ '0'))) & markByte) |
                              hn::IfThenElse(length == each(1), marks, leadingZero);
    const auto size = joinDigits(digits) / hn::Max(joinDigits(marks), hn::Set(tag, 1));
    const WordVector notANumber = hn::IfThenZeroElse(faults == zero, each(0x7ff8ULL << 48));
    return size | hn::BitCast(tag, hn::ShiftLeft<63>(sizes) | notANumber);
}

bool shortNumbersKernel(const ShortCells& cells, std::size_t count, char mark, double* values) {
    const WordTag words;
    const NumberTag tag;
    auto failed = hn::FirstN(tag, 0);
    for (std::size_t at = 0; at < count; at += hn::Lanes(tag)) {
        hwy::Prefetch(values + at + count); // where the next tile's numbers go
        const auto numbers =
            parseShortLanes(hn::LoadU(words, &cells.bytes[at]), hn::LoadU(words, &cells.sizes[at]), mark);
        failed = hn::Or(failed, hn::And(hn::IsNaN(numbers), hn::FirstN(tag, count - at)));
        if (at + hn::Lanes(tag) <= count) {
            hn::StoreU(numbers, tag, values + at);
        } else {
            std::array<double, 8> last{};
            hn::StoreU(numbers, tag, last.data());
            std::copy_n(last.data(), count - at, values + at);
        }
    }
    return hn::AllFalse(tag, failed);
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(breaksKernel);
HWY_EXPORT(lineEndsKernel);
HWY_EXPORT(shortNumbersKernel);

bool parseShortNumbers(const ShortCells& cells, std::size_t count, char mark, double* values) {
    return HWY_DYNAMIC_DISPATCH(shortNumbersKernel)(cells, count, mark, values);
}

std::size_t findBreaks(std::string_view text, char separator, char other, std::uint32_t* positions) {
    return HWY_DYNAMIC_DISPATCH(breaksKernel)(text, separator, other, positions);
}

std::size_t countLineEnds(std::string_view text) {
    return HWY_DYNAMIC_DISPATCH(lineEndsKernel)(text);
}

} // namespace cutpoint
#endif
