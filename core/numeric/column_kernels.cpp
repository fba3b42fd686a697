#include "core/numeric/column_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/targets.h"

#include <algorithm>
#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/column_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, widestLanes> tag;
using Doubles = hn::Vec<decltype(tag)>;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// The least and greatest values in each lane.
struct LaneRange {
    Doubles low, high;

    HWY_INLINE LaneRange() : low(hn::Set(tag, HUGE_VAL)), high(hn::Neg(low)) {}
    HWY_INLINE void add(Doubles values) {
        low = hn::IfThenElse(hn::Lt(values, low), values, low);
        high = hn::IfThenElse(hn::Gt(values, high), values, high);
    }
    HWY_INLINE double lowest() const { return hn::GetLane(hn::MinOfLanes(tag, low)); }
    HWY_INLINE double highest() const { return hn::GetLane(hn::MaxOfLanes(tag, high)); }
};

ValueRange rangeOf(std::span<const double> values) {
    LaneRange range;
    std::size_t present = 0;
    std::size_t i = 0;
    for (; i + lanes <= values.size(); i += lanes) {
        const Doubles some = hn::LoadU(tag, &values[i]);
        range.add(some);
        present += hn::CountTrue(tag, hn::Eq(some, some));
    }
    for (; i < values.size(); ++i) {
        range.add(hn::Set(tag, values[i]));
        present += std::isnan(values[i]) ? 0 : 1;
    }
    return {range.lowest(), range.highest(), present < values.size()};
}

template <class Tag>
HWY_INLINE void standardiseVector(Tag some, const Standardisation& rule, const double* values, float* out) {
    const auto raw = hn::LoadU(some, values);
    const auto filled = hn::IfThenElse(hn::Eq(raw, raw), raw, hn::Set(some, rule.imputed));
    const auto scaled = hn::Div(hn::Sub(filled, hn::Set(some, rule.centre)), hn::Set(some, rule.spread));
    const auto held = hn::Min(hn::Max(scaled, hn::Set(some, -rule.limit)), hn::Set(some, rule.limit));
    constexpr hn::Rebind<float, Tag> floats;
    hn::StoreU(hn::DemoteTo(floats, held), floats, out);
}

void standardise(const Standardisation rule, std::span<const double> values, float* out) {
    std::size_t i = 0;
    for (; i + lanes <= values.size(); i += lanes) {
        hwy::Prefetch(&values[i] + values.size());
        standardiseVector(tag, rule, &values[i], out + i);
    }
    for (; i < values.size(); ++i)
        standardiseVector(hn::CappedTag<double, 1>(), rule, &values[i], out + i);
}

BracketTally tallyAround(const Bracket& bracket, std::span<const double> values, const RowSet& rows) {
    constexpr std::size_t wordRows = RowSet::wordRows;
    const Doubles low = hn::Set(tag, bracket.low);
    const Doubles high = hn::Set(tag, bracket.high);
    const Doubles centre = hn::Set(tag, bracket.centre);
    Doubles sum = hn::Zero(tag);
    Doubles squares = hn::Zero(tag);
    LaneRange range;
    std::size_t count = 0, belowLow = 0, upToLow = 0, upToHigh = 0;
    std::vector<double> inside;
    std::array<double, wordRows> last{};
    for (std::size_t first = 0; const std::uint64_t word : rows.words()) {
        const double* block = &values[first];
        if (first + wordRows > values.size()) {
            std::ranges::copy(values.subspan(first), last.begin());
            block = last.data();
        }
        first += wordRows;
        std::uint64_t between = 0;
        HWY_UNROLL(8)
        for (std::size_t i = 0; i < wordRows; i += lanes) {
            hwy::Prefetch(block + i + 8 * wordRows);
            // A row that is not in the set becomes NaN, which fails every comparison.
            std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(word >> i)};
            const Doubles cells =
                hn::IfThenElse(hn::LoadMaskBits(tag, bits.data()), hn::LoadU(tag, block + i), hn::Set(tag, NAN));
            const auto present = hn::Eq(cells, cells);
            range.add(cells);
            const Doubles distance = hn::IfThenElseZero(present, hn::Sub(cells, centre));
            sum = hn::Add(sum, distance);
            squares = hn::MulAdd(distance, distance, squares);
            count += hn::CountTrue(tag, present);
            belowLow += hn::CountTrue(tag, hn::Lt(cells, low));
            upToLow += hn::CountTrue(tag, hn::Le(cells, low));
            upToHigh += hn::CountTrue(tag, hn::Le(cells, high));
            hn::StoreMaskBits(tag, hn::And(hn::Gt(cells, low), hn::Lt(cells, high)), bits.data());
            between |= std::uint64_t{bits[0]} << i;
        }
        for (; between != 0; between &= between - 1)
            inside.push_back(block[std::countr_zero(between)]);
    }
    return {count,
            range.lowest(),
            range.highest(),
            hn::GetLane(hn::SumOfLanes(tag, sum)),
            hn::GetLane(hn::SumOfLanes(tag, squares)),
            belowLow,
            upToLow,
            upToHigh,
            std::move(inside)};
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(rangeOf);
HWY_EXPORT(standardise);
HWY_EXPORT(tallyAround);

ValueRange rangeOf(std::span<const double> values) {
    return HWY_DYNAMIC_DISPATCH(rangeOf)(values);
}

void standardise(const Standardisation& rule, std::span<const double> values, float* out) {
    HWY_DYNAMIC_DISPATCH(standardise)(rule, values, out);
}

BracketTally tallyAround(const Bracket& bracket, std::span<const double> values, const RowSet& rows) {
    return HWY_DYNAMIC_DISPATCH(tallyAround)(bracket, values, rows);
}

} // namespace cutpoint
#endif
