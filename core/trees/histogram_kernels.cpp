#include "core/trees/histogram_kernels.h"

#include "core/numeric/targets.h"

#include <array>
#include <utility>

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
constexpr std::size_t ahead = 16;

HWY_INLINE void addTo(GradientSums* slot, const GradientSums& sums) {
    auto* to = reinterpret_cast<std::int64_t*>(slot);
    const auto* from = reinterpret_cast<const std::int64_t*>(&sums);
    for (std::size_t word = 0; word < 2; word += hn::Lanes(words))
        hn::Store(hn::Add(hn::Load(words, to + word), hn::Load(words, from + word)), words, to + word);
}

/// Takes a few dense features at a time, so that their histograms stay in the first cache.
template <std::size_t... Each>
HWY_INLINE void addDense(const BinnedRows& binned, std::size_t first, RowSpan rows, const GradientSums* ofRows,
                         GradientSums* histograms, std::index_sequence<Each...>) {
    const std::size_t stride = binned.denseFirstSlots.size();
    const std::uint8_t* cells = &binned.dense[first];
    GradientSums* const starts[] = {histograms + binned.denseFirstSlots[first + Each]...};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const std::uint8_t* slots = cells + rows[index] * stride;
        const GradientSums sums = ofRows[index];
        const std::size_t ofRow[] = {slots[Each]...};
        (addTo(starts[Each] + ofRow[Each], sums), ...);
    }
}

template <std::size_t Count>
HWY_INLINE void addDenseFrom(const BinnedRows& binned, std::size_t first, RowSpan rows, const GradientSums* ofRows,
                             GradientSums* histograms) {
    for (; first + Count <= binned.denseFirstSlots.size(); first += Count)
        addDense(binned, first, rows, ofRows, histograms, std::make_index_sequence<Count>());
    if constexpr (Count > 1)
        addDenseFrom<Count / 2>(binned, first, rows, ofRows, histograms);
}

HWY_INLINE void addSparse(const BinnedRows& binned, RowSpan rows, const GradientSums* ofRows,
                          GradientSums* histograms) {
    const std::size_t* starts = binned.starts.data();
    const std::uint32_t* slots = binned.sparse.data();
    for (std::size_t index = 0; index < rows.size(); ++index) {
        hwy::Prefetch(starts + rows[std::min(index + ahead, rows.size() - 1)]);
        const Row soon = rows[std::min(index + 2, rows.size() - 1)];
        for (std::size_t entry = starts[soon]; entry < starts[soon + 1]; entry += 64 / sizeof(*slots))
            hwy::Prefetch(slots + entry);
        const GradientSums sums = ofRows[index];
        const std::uint32_t* slot = slots + starts[rows[index]];
        const std::uint32_t* end = slots + starts[rows[index] + 1];
        for (; end - slot >= 4; slot += 4) {
            const std::size_t four[] = {slot[0], slot[1], slot[2], slot[3]};
            addTo(histograms + four[0], sums);
            addTo(histograms + four[1], sums);
            addTo(histograms + four[2], sums);
            addTo(histograms + four[3], sums);
        }
        for (; slot != end; ++slot)
            addTo(histograms + *slot, sums);
    }
}

} // namespace

GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms) {
    std::array<GradientSums, 2048> ofRows;
    const std::size_t stride = binned.denseFirstSlots.size();
    const std::int64_t oneRow = scale.ofRows(1);
    GradientSums total{};
    for (std::size_t begin = 0; begin < rows.size(); begin += ofRows.size()) {
        const RowSpan block = rows.subspan(begin, std::min(ofRows.size(), rows.size() - begin));
        for (std::size_t index = 0; index < block.size(); ++index) {
            hwy::Prefetch(binned.dense.data() + block[index] * stride);
            const RowGradient row = gradients[block[index]];
            ofRows[index] = {row.gradient, row.hessian + oneRow};
            total = total + ofRows[index];
        }
        addDenseFrom<8>(binned, 0, block, ofRows.data(), histograms);
        if (!binned.starts.empty())
            addSparse(binned, block, ofRows.data(), histograms);
    }
    return total;
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(addToHistograms);

GradientSums addToHistograms(const BinnedRows& binned, RowSpan rows, const RowGradient* gradients,
                             const GradientScale& scale, GradientSums* histograms) {
    return HWY_DYNAMIC_DISPATCH(addToHistograms)(binned, rows, gradients, scale, histograms);
}

} // namespace cutpoint
#endif
