#include "core/numeric/bracket_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/targets.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/bracket_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t blockRows = 512;

/// The block is filled up to a whole vector with NaN, which fails every comparison.
void tallyBlock(const Bracket& bracket, const double* block, std::size_t size, BracketTally& tally) {
    constexpr hn::CappedTag<double, widestLanes> tag;
    const auto low = hn::Set(tag, bracket.low);
    const auto high = hn::Set(tag, bracket.high);
    const auto centre = hn::Set(tag, bracket.centre);
    auto min = hn::Set(tag, tally.min);
    auto max = hn::Set(tag, tally.max);
    auto sum = hn::Zero(tag);
    auto squares = hn::Zero(tag);
    for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
        const auto values = hn::LoadU(tag, block + i);
        const auto present = hn::Eq(values, values);
        min = hn::IfThenElse(hn::Lt(values, min), values, min);
        max = hn::IfThenElse(hn::Gt(values, max), values, max);
        const auto distance = hn::IfThenElseZero(present, hn::Sub(values, centre));
        sum = hn::Add(sum, distance);
        squares = hn::MulAdd(distance, distance, squares);
        tally.count += hn::CountTrue(tag, present);
        tally.belowLow += hn::CountTrue(tag, hn::Lt(values, low));
        tally.upToLow += hn::CountTrue(tag, hn::Le(values, low));
        tally.upToHigh += hn::CountTrue(tag, hn::Le(values, high));
    }
    tally.min = hn::GetLane(hn::MinOfLanes(tag, min));
    tally.max = hn::GetLane(hn::MaxOfLanes(tag, max));
    tally.sum += hn::GetLane(hn::SumOfLanes(tag, sum));
    tally.squares += hn::GetLane(hn::SumOfLanes(tag, squares));
}

BracketTally tallyAround(const Bracket& bracket, const double* values, RowSpan rows) {
    BracketTally tally;
    const auto [low, centre, high] = bracket;
    std::array<double, blockRows> block;
    std::array<double, blockRows> inside;
    for (std::size_t first = 0; first < rows.size(); first += blockRows) {
        const std::size_t size = std::min(blockRows, rows.size() - first);
        std::size_t insideCount = 0;
        for (std::size_t i = 0; i < size; ++i) {
            hwy::Prefetch(values + rows[std::min(first + i + blockRows, rows.size() - 1)]);
            const double value = values[rows[first + i]];
            block[i] = inside[insideCount] = value;
            insideCount += static_cast<int>(value > low) & static_cast<int>(value < high); // with no branch to guess
        }
        tally.inside.insert(tally.inside.end(), inside.data(), inside.data() + insideCount);
        std::fill(block.data() + size, block.data() + roundedUp(size, widestLanes), NAN);
        tallyBlock(bracket, block.data(), size, tally);
    }
    return tally;
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(tallyAround);

BracketTally tallyAround(const Bracket& bracket, const double* values, RowSpan rows) {
    return HWY_DYNAMIC_DISPATCH(tallyAround)(bracket, values, rows);
}

} // namespace cutpoint
#endif
