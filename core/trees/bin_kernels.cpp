#include "core/trees/bin_kernels.h"

#include "core/numeric/targets.h"
#include "core/trees/growth.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trees/bin_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::uint32_t, 16> binLanes;

/// Moves the chosen lanes to the front. Without AVX-512, Highway 1.0 built by GCC copies its table on every call, which
/// is many times slower than this.
HWY_INLINE auto compress(hn::Vec<decltype(binLanes)> values, hn::Mask<decltype(binLanes)> chosen) {
#if HWY_TARGET <= HWY_AVX3
    return hn::Compress(values, chosen);
#else
    static_assert(hn::MaxLanes(binLanes) <= 8);
    static constexpr auto lanesOfMask = [] {
        std::array<std::array<std::uint32_t, 8>, 256> table{};
        for (std::uint32_t mask = 0; mask < table.size(); ++mask)
            for (std::uint32_t lane = 0, count = 0; lane < 8; ++lane)
                if (mask >> lane & 1)
                    table[mask][count++] = lane;
        return table;
    }();
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(binLanes, chosen, mask.data());
    return hn::TableLookupLanes(values, hn::SetTableIndices(binLanes, lanesOfMask[mask[0]].data()));
#endif
}

HWY_INLINE auto loadMarks(const std::uint32_t* marks) {
    return hn::LoadU(binLanes, marks);
}

HWY_INLINE auto loadMarks(const std::uint64_t* marks) {
    hn::Vec<decltype(binLanes)> low;
    hn::Vec<decltype(binLanes)> high;
    hn::LoadInterleaved2(binLanes, reinterpret_cast<const std::uint32_t*>(marks), low, high);
    return hn::Or(low, high);
}

template <class Mark>
HWY_INLINE std::size_t listMarked(const Mark* marks, std::size_t binCount, std::uint32_t* list) {
    const auto step = hn::Set(binLanes, static_cast<std::uint32_t>(hn::Lanes(binLanes)));
    auto bins = hn::Iota(binLanes, 0);
    std::size_t count = 0;
    for (std::size_t first = 0; first < binCount; first += hn::Lanes(binLanes)) {
        const auto marked = hn::Ne(loadMarks(marks + first), hn::Zero(binLanes));
        hn::StoreU(compress(bins, marked), binLanes, list + count);
        count += hn::CountTrue(binLanes, marked);
        bins = hn::Add(bins, step);
    }
    return count;
}

} // namespace

std::size_t listMarked32(const std::uint32_t* marks, std::size_t binCount, std::uint32_t* list) {
    return listMarked(marks, binCount, list);
}

std::size_t listMarked64(const std::uint64_t* marks, std::size_t binCount, std::uint32_t* list) {
    return listMarked(marks, binCount, list);
}

std::size_t partitionByBin(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    constexpr hn::Rebind<std::uint8_t, decltype(binLanes)> bytes;
    constexpr std::size_t blockRows = 256;
    std::array<std::uint8_t, blockRows> ofBlock;
    std::size_t first = 0;
    std::size_t right = 0;
    for (; first + blockRows <= rows.size(); first += blockRows) {
        Row* block = &rows[first];
        HWY_UNROLL(8)
        for (std::size_t index = 0; index < blockRows; ++index)
            ofBlock[index] = bins[block[index]];
        for (std::size_t index = 0; index < blockRows; index += hn::Lanes(binLanes)) {
            const auto some = hn::LoadU(binLanes, block + index);
            const auto theirBins = hn::PromoteTo(binLanes, hn::LoadU(bytes, &ofBlock[index]));
            const auto isRight = hn::Gt(theirBins, hn::Set(binLanes, lastBin));
            hn::StoreU(compress(some, hn::Not(isRight)), binLanes, block + index - right);
            hn::StoreU(compress(some, isRight), binLanes, spare + right);
            right += hn::CountTrue(binLanes, isRight);
        }
    }
    // The last rows are parted on their own, and the right ones from before go between their two sides.
    const std::span<Row> last = rows.subspan(first);
    const std::size_t lastLeft = partitionStably(last, spare + right, [=](Row row) { return bins[row] > lastBin; });
    Row* const middle = std::shift_left(last.data() - right, last.data() + lastLeft, right);
    std::copy_n(spare, right, middle);
    return middle - rows.data();
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(listMarked32);
HWY_EXPORT(listMarked64);
HWY_EXPORT(partitionByBin);

std::span<const std::uint32_t> occupiedBins(const std::uint32_t* marks, std::size_t binCount, BinList& list) {
    return {list.data(), HWY_DYNAMIC_DISPATCH(listMarked32)(marks, binCount, list.data())};
}

std::span<const std::uint32_t> occupiedBins(const std::uint64_t* marks, std::size_t binCount, BinList& list) {
    return {list.data(), HWY_DYNAMIC_DISPATCH(listMarked64)(marks, binCount, list.data())};
}

std::size_t partitionByBin(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    return HWY_DYNAMIC_DISPATCH(partitionByBin)(rows, spare, bins, lastBin);
}

} // namespace cutpoint
#endif
