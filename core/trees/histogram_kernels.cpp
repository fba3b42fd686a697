#include "core/trees/histogram_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/prefetch.h"
#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trees/histogram_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::int64_t, 2> words;

/// How many rows before its turn a row is asked for from memory.
constexpr std::size_t ahead = 24;

HWY_INLINE void addTo(GradientSums* slot, const GradientSums& sums) {
    auto* to = reinterpret_cast<std::int64_t*>(slot);
    const auto* from = reinterpret_cast<const std::int64_t*>(&sums);
    for (std::size_t word = 0; word < 2; word += hn::Lanes(words))
        hn::Store(hn::Add(hn::Load(words, to + word), hn::Load(words, from + word)), words, to + word);
}

/// Written as a vector, because reading two separate words as one would wait for every store before them.
HWY_INLINE GradientSums sumsOf(const RowGradient& row, const GradientSums& oneRow) {
    constexpr hn::Rebind<std::int32_t, decltype(words)> halves;
    GradientSums sums;
    const auto* from = reinterpret_cast<const std::int32_t*>(&row);
    auto* to = reinterpret_cast<std::int64_t*>(&sums);
    for (std::size_t word = 0; word < 2; word += hn::Lanes(words))
        hn::Store(hn::PromoteTo(words, hn::LoadU(halves, from + word)), words, to + word);
    addTo(&sums, oneRow);
    return sums;
}

/// Adds to the slot that `slotAt` gives for each index below `count`.
template <class SlotAt>
HWY_INLINE void addToEach(std::size_t count, const GradientSums& sums, const SlotAt& slotAt) {
    std::size_t index = 0;
    for (; index + 4 <= count; index += 4) {
        GradientSums* const slots[] = {slotAt(index), slotAt(index + 1), slotAt(index + 2), slotAt(index + 3)};
        addTo(slots[0], sums);
        addTo(slots[1], sums);
        addTo(slots[2], sums);
        addTo(slots[3], sums);
    }
    for (; index < count; ++index)
        addTo(slotAt(index), sums);
}

} // namespace

GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms) {
    const std::size_t stride = binned.denseFirstSlots.size();
    std::vector<GradientSums*> denseHistograms(stride);
    std::ranges::transform(binned.denseFirstSlots, denseHistograms.begin(),
                           [=](std::uint32_t slot) { return histograms + slot; });
    GradientSums* const* ofFeature = denseHistograms.data();
    const std::uint8_t* dense = binned.dense.data();
    const std::size_t* starts = binned.starts.empty() ? nullptr : binned.starts.data();
    const std::uint32_t* sparse = binned.sparse.data();
    const GradientSums oneRow{0, scale.ofRows(1)};
    GradientSums total{};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const Row later = rows[std::min(index + ahead, rows.size() - 1)];
        hwy::Prefetch(gradients + later);
        prefetch(dense + later * stride, stride);

        const Row row = rows[index];
        const GradientSums sums = sumsOf(gradients[row], oneRow);
        addTo(&total, sums);
        addToEach(stride, sums, [=, cells = dense + row * stride](std::size_t feature) {
            return ofFeature[feature] + cells[feature];
        });
        if (starts) {
            hwy::Prefetch(starts + later);
            const Row soon = rows[std::min(index + ahead / 4, rows.size() - 1)];
            prefetch(sparse + starts[soon], starts[soon + 1] - starts[soon]);
            addToEach(starts[row + 1] - starts[row], sums,
                      [=, slots = sparse + starts[row]](std::size_t entry) { return histograms + slots[entry]; });
        }
    }
    return total;
}

std::optional<Cut> bestCut(std::span<const GradientSums> slots, const CutRules& rules, double toBeat) {
    constexpr hn::CappedTag<double, widestLanes> doubles;
    constexpr hn::RebindToSigned<decltype(doubles)> ints;
    // The sums on the left of each cut. Past the last cut they are the whole, which leaves no row on the right.
    GradientSums lefts[maxBins + widestLanes];
    GradientSums running{};
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        addTo(&running, slots[slot]);
        lefts[slot] = running;
    }
    std::fill_n(lefts + slots.size(), widestLanes, rules.whole);

    const auto wholeGradient = static_cast<double>(rules.whole.gradient);
    const double wholeHessian = static_cast<double>(rules.scale.hessianIn(rules.whole)) + rules.l2;
    // The margin keeps rounding from splitting rows that all want the same step.
    const auto whole = hn::Set(doubles, wholeGradient * wholeGradient / wholeHessian * (1 + 1e-12));
    const std::int64_t fewest = rules.scale.ofRows(rules.minLeaf);
    const auto tooFew = hn::Set(ints, fewest - 1);
    const auto tooMany = hn::Set(ints, rules.whole.hessianAndRows - fewest + 1);
    const auto hessianBits = hn::Set(ints, rules.scale.ofRows(1) - 1);
    const auto lightest = hn::Set(doubles, rules.minHessian + rules.l2);
    double gains[maxBins + widestLanes];
    auto best = hn::Zero(doubles);
    for (std::size_t slot = 0; slot < slots.size(); slot += hn::Lanes(doubles)) {
        hn::Vec<decltype(ints)> gradients, hessiansAndRows;
        hn::LoadInterleaved2(ints, reinterpret_cast<const std::int64_t*>(lefts + slot), gradients, hessiansAndRows);
        const auto leftGradient = hn::ConvertTo(doubles, gradients);
        const auto rightGradient = hn::Set(doubles, wholeGradient) - leftGradient;
        const auto leftHessian = hn::ConvertTo(doubles, hessiansAndRows & hessianBits) + hn::Set(doubles, rules.l2);
        const auto rightHessian = hn::Set(doubles, wholeHessian + rules.l2) - leftHessian;
        const auto sides = leftGradient * leftGradient * rightHessian + rightGradient * rightGradient * leftHessian;
        const auto allowed =
            hn::And(hn::RebindMask(doubles, hn::And(hessiansAndRows > tooFew, hessiansAndRows < tooMany)),
                    hn::Min(leftHessian, rightHessian) >= lightest);
        const auto gain = hn::IfThenElseZero(allowed, sides / (leftHessian * rightHessian) - whole);
        hn::StoreU(gain, doubles, gains + slot);
        best = hn::Max(best, gain);
    }
    const double gain = hn::GetLane(hn::MaxOfLanes(doubles, best));
    if (!(gain > toBeat))
        return std::nullopt;
    const auto slot = static_cast<std::uint32_t>(std::find(gains, gains + slots.size(), gain) - gains);
    return Cut{gain, slot, lefts[slot]};
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(addToHistograms);
HWY_EXPORT(bestCut);

std::optional<Cut> bestCut(std::span<const GradientSums> slots, const CutRules& rules, double toBeat) {
    return HWY_DYNAMIC_DISPATCH(bestCut)(slots, rules, toBeat);
}

GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms) {
    return HWY_DYNAMIC_DISPATCH(addToHistograms)(binned, rows, gradients, scale, histograms);
}

} // namespace cutpoint
#endif
