#include "core/trees/bin_kernels.h"

#include "core/numeric/targets.h"
#include "core/trees/growth.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trees/bin_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <array>
#include <cstring>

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

/// An item of two words takes two lanes, which both hold its bin.
template <class Item, class BinOf>
HWY_INLINE std::size_t partitionItems(std::span<Item> items, Item* spare, BinOf binOf, std::uint8_t lastBin) {
    constexpr hn::Rebind<std::uint8_t, decltype(binLanes)> bytes;
    constexpr std::size_t wordBytes = 4;
    constexpr std::size_t words = sizeof(Item) / wordBytes;
    constexpr std::size_t blockItems = 256 / words;
    const auto wordsAt = [](Item* item) { return reinterpret_cast<std::uint32_t*>(item); };
    std::array<std::uint8_t, blockItems * words> ofBlock;
    std::size_t first = 0;
    std::size_t right = 0;
    for (; hn::Lanes(binLanes) >= words && first + blockItems <= items.size(); first += blockItems) {
        Item* block = &items[first];
        HWY_UNROLL(8)
        for (std::size_t index = 0; index < blockItems; ++index)
            std::memset(&ofBlock[index * words], binOf(block[index]), words);
        for (std::size_t index = 0; index < blockItems; index += hn::Lanes(binLanes) / words) {
            const auto some = hn::LoadU(binLanes, wordsAt(block + index));
            const auto theirBins = hn::PromoteTo(binLanes, hn::LoadU(bytes, &ofBlock[index * words]));
            const auto isRight = hn::Gt(theirBins, hn::Set(binLanes, lastBin));
            hn::StoreU(compress(some, hn::Not(isRight)), binLanes, wordsAt(block + index - right));
            hn::StoreU(compress(some, isRight), binLanes, wordsAt(spare + right));
            right += hn::CountTrue(binLanes, isRight) / words;
        }
    }
    // The last items are parted on their own, and the right ones from before go between their two sides.
    const std::span<Item> last = items.subspan(first);
    const std::size_t lastLeft = partitionStably(last, spare + right, [=](Item item) { return binOf(item) > lastBin; });
    Item* const middle = std::shift_left(last.data() - right, last.data() + lastLeft, right);
    std::copy_n(spare, right, middle);
    return middle - items.data();
}

} // namespace

std::size_t listMarked32(const std::uint32_t* marks, std::size_t binCount, std::uint32_t* list) {
    return listMarked(marks, binCount, list);
}

std::size_t listMarked64(const std::uint64_t* marks, std::size_t binCount, std::uint32_t* list) {
    return listMarked(marks, binCount, list);
}

std::size_t listNearBest(const std::uint64_t* lefts, std::size_t count, const TwoClassWeights& weights, double toBeat,
                         std::uint32_t* list) {
    constexpr hn::CappedTag<double, 8> doubles;
    constexpr hn::Rebind<std::int32_t, decltype(doubles)> counts;
    constexpr hn::Rebind<float, decltype(doubles)> floats;
    const auto all = hn::Set(doubles, weights.all);
    auto highest = hn::Set(doubles, toBeat);
    std::array<float, maxBins> gains;
    for (std::size_t first = 0; first < count; first += hn::Lanes(doubles)) {
        hn::Vec<decltype(counts)> draws;
        hn::Vec<decltype(counts)> positiveDraws;
        hn::LoadInterleaved2(counts, reinterpret_cast<const std::int32_t*>(lefts + first), draws, positiveDraws);
        const auto positives = hn::Mul(hn::Set(doubles, weights.positive), hn::PromoteTo(doubles, positiveDraws));
        const auto weight = hn::MulAdd(hn::Set(doubles, weights.negative),
                                       hn::PromoteTo(doubles, hn::Sub(draws, positiveDraws)), positives);
        const auto excess = hn::MulSub(positives, all, hn::Mul(hn::Set(doubles, weights.positives), weight));
        const auto denominator = hn::Mul(weight, hn::Sub(all, weight));
        const auto isCut = hn::And(hn::FirstN(doubles, count - first), hn::Gt(denominator, hn::Zero(doubles)));
        const auto gain = hn::IfThenElseZero(isCut, hn::Div(hn::Mul(excess, excess), denominator));
        highest = hn::Max(highest, gain);
        hn::StoreU(hn::DemoteTo(floats, gain), floats, &gains[first]);
    }
    // The factor allows for floats and fused products, and the last term for a gain that should be 0.
    const double least = hn::GetLane(hn::MaxOfLanes(doubles, highest)) * (1 - 1e-5) - 1e-18 * weights.all * weights.all;
    constexpr hn::RebindToFloat<decltype(binLanes)> manyFloats;
    std::size_t listed = 0;
    for (std::size_t first = 0; first < count; first += hn::Lanes(binLanes)) {
        const auto isNear =
            hn::And(hn::FirstN(manyFloats, count - first),
                    hn::Ge(hn::LoadU(manyFloats, &gains[first]), hn::Set(manyFloats, static_cast<float>(least))));
        const auto cuts = hn::Iota(binLanes, static_cast<std::uint32_t>(first));
        hn::StoreU(compress(cuts, hn::RebindMask(binLanes, isNear)), binLanes, list + listed);
        listed += hn::CountTrue(manyFloats, isNear);
    }
    return listed;
}

std::size_t partitionRows(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    return partitionItems(rows, spare, [bins](Row row) { return bins[row]; }, lastBin);
}

std::size_t partitionDrawn(NodeRows rows, DrawnRow* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    return partitionItems(rows, spare, [bins](DrawnRow drawn) { return bins[drawn.row]; }, lastBin);
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(listMarked32);
HWY_EXPORT(listMarked64);
HWY_EXPORT(listNearBest);
HWY_EXPORT(partitionRows);
HWY_EXPORT(partitionDrawn);

std::span<const std::uint32_t> occupiedBins(const std::uint32_t* marks, std::size_t binCount, BinList& list) {
    return {list.data(), HWY_DYNAMIC_DISPATCH(listMarked32)(marks, binCount, list.data())};
}

std::span<const std::uint32_t> occupiedBins(const std::uint64_t* marks, std::size_t binCount, BinList& list) {
    return {list.data(), HWY_DYNAMIC_DISPATCH(listMarked64)(marks, binCount, list.data())};
}

std::span<const std::uint32_t> nearBestCuts(const std::uint64_t* lefts, std::size_t count,
                                            const TwoClassWeights& weights, double toBeat, BinList& list) {
    return {list.data(), HWY_DYNAMIC_DISPATCH(listNearBest)(lefts, count, weights, toBeat, list.data())};
}

std::size_t partitionByBin(std::span<Row> rows, Row* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    return HWY_DYNAMIC_DISPATCH(partitionRows)(rows, spare, bins, lastBin);
}

std::size_t partitionByBin(NodeRows rows, DrawnRow* spare, const std::uint8_t* bins, std::uint8_t lastBin) {
    return HWY_DYNAMIC_DISPATCH(partitionDrawn)(rows, spare, bins, lastBin);
}

} // namespace cutpoint
#endif
