#include "core/trees/histogram_kernels.h"

#include "core/numeric/lanes.h"
#include "core/numeric/prefetch.h"
#include "core/numeric/targets.h"

#include <QtEndian>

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
constexpr std::size_t ahead = 64;
constexpr std::size_t sparseAhead = 6; ///< the same for its sparse slots, which take longer to add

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

/// Adds `Count` rows at a time to the histograms, so that each feature's is looked up once for all of them.
struct HistogramFiller {
    const BinnedRows& binned;
    RowSpan rows;
    const RowGradient* gradients;
    GradientSums oneRow;
    GradientSums* histograms;
    std::span<const std::uint32_t> firstSlots = binned.denseFirstSlots;

    template <std::size_t Count>
    HWY_INLINE void add(std::size_t first, GradientSums& total) const {
        const std::uint8_t* dense = binned.dense.data();
        const std::uint8_t* cells[Count];
        GradientSums sums[Count];
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i) {
            const Row later = rowAt(first + i + ahead);
            hwy::Prefetch(gradients + later);
            prefetch(dense + later * firstSlots.size(), firstSlots.size());
            cells[i] = dense + rows[first + i] * firstSlots.size();
            sums[i] = sumsOf(gradients[rows[first + i]], oneRow);
            addTo(&total, sums[i]);
        }
        std::size_t feature = 0;
        for (; feature + sizeof(std::uint32_t) <= firstSlots.size(); feature += sizeof(std::uint32_t))
            addDense<std::uint32_t>(feature, cells, sums);
        for (; feature < firstSlots.size(); ++feature)
            addDense<std::uint8_t>(feature, cells, sums);
        if (binned.starts.empty())
            return;
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i)
            addSparse(first + i, sums[i]);
    }

    /// Takes as many features as a `Word` has bytes. Shifting a word is quicker than loading each of its bytes.
    template <typename Word, std::size_t Count>
    HWY_INLINE void addDense(std::size_t first, const std::uint8_t* (&cells)[Count],
                             const GradientSums (&sums)[Count]) const {
        Word packed[Count];
        HWY_UNROLL(4)
        for (std::size_t i = 0; i < Count; ++i)
            packed[i] = qFromLittleEndian<Word>(cells[i] + first);
        HWY_UNROLL(4)
        for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
            GradientSums* histogram = histograms + firstSlots[first + byte];
            HWY_UNROLL(4)
            for (std::size_t i = 0; i < Count; ++i)
                addTo(histogram + (packed[i] >> 8 * byte & 255), sums[i]);
        }
    }

    HWY_INLINE void addSparse(std::size_t index, const GradientSums sums) const {
        const std::size_t* starts = binned.starts.data();
        const std::uint32_t* sparse = binned.sparse.data();
        hwy::Prefetch(starts + rowAt(index + ahead));
        const Row soon = rowAt(index + sparseAhead);
        prefetch(sparse + starts[soon], starts[soon + 1] - starts[soon]);
        const std::uint32_t* slot = sparse + starts[rows[index]];
        const std::uint32_t* const end = sparse + starts[rows[index] + 1];
        for (; end - slot >= 4; slot += 4)
            for (const std::uint32_t each : {slot[0], slot[1], slot[2], slot[3]})
                addTo(histograms + each, sums);
        for (; slot < end; ++slot)
            addTo(histograms + *slot, sums);
    }

    HWY_INLINE Row rowAt(std::size_t index) const { return rows[std::min(index, rows.size() - 1)]; }
};

} // namespace

GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms) {
    constexpr std::size_t together = 4;
    const HistogramFiller filler{binned, rows, gradients, {0, scale.ofRows(1)}, histograms};
    GradientSums total{};
    std::size_t index = 0;
    for (; index + together <= rows.size(); index += together)
        filler.add<together>(index, total);
    for (; index < rows.size(); ++index)
        filler.add<1>(index, total);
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
