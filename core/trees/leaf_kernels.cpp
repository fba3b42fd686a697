#include "core/trees/leaf_kernels.h"

#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/trees/leaf_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void askEveryRow(std::span<const ColumnQuestion> questions, std::span<std::uint32_t> leaves) {
    constexpr std::size_t vectors = 4;
    constexpr hn::CappedTag<float, askedTogether / vectors> floats;
    constexpr hn::RebindToSigned<decltype(floats)> ints;
    const std::size_t lanes = hn::Lanes(floats);
    for (std::size_t row = 0; row < leaves.size(); row += vectors * lanes) {
        hn::Vec<decltype(ints)> at[vectors] = {hn::Zero(ints), hn::Zero(ints), hn::Zero(ints), hn::Zero(ints)};
        for (const ColumnQuestion& question : questions) {
            const auto cut = hn::Set(floats, question.cut);
            const auto node = hn::Set(ints, question.node);
            const auto left = hn::Set(ints, question.left);
            const auto right = hn::Set(ints, question.left + 1);
            HWY_UNROLL(4)
            for (std::size_t each = 0; each < vectors; ++each) {
                const auto above =
                    hn::RebindMask(ints, hn::Gt(hn::LoadU(floats, question.cells + row + each * lanes), cut));
                at[each] = hn::IfThenElse(hn::Eq(at[each], node), hn::IfThenElse(above, right, left), at[each]);
            }
        }
        HWY_UNROLL(4)
        for (std::size_t each = 0; each < vectors; ++each)
            hn::StoreU(at[each], ints, reinterpret_cast<std::int32_t*>(&leaves[row + each * lanes]));
    }
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(askEveryRow);

void askEveryRow(std::span<const ColumnQuestion> questions, std::span<std::uint32_t> leaves) {
    HWY_DYNAMIC_DISPATCH(askEveryRow)(questions, leaves);
}

} // namespace cutpoint
#endif
