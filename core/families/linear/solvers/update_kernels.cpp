#include "core/families/linear/solvers/update_kernels.h"

#include "core/numeric/targets.h"

#include <ranges>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/families/linear/solvers/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/optimise/update_rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

/// Updates the vectors with these indices.
template <UpdateRule Rule, class Tag, class Indices>
void updateBy(const Basis& basis, const Update& update, FoldedState& output, const Indices& indices) {
    constexpr Tag tag;
    Updater<Rule, Tag, true> updater(update, output.state);
    const auto slopeSum = hn::Set(tag, output.slopeSum);
    const double* centres = basis.centres.data();
    const double* scales = basis.scales.data();
    double* sums = output.sums.data();
    double* folded = output.folded.data();
    auto bias = hn::Zero(tag);
    for (const std::size_t index : indices) {
        const std::size_t at = index * hn::Lanes(tag);
        const auto centre = hn::LoadU(tag, centres + at);
        const auto scale = hn::LoadU(tag, scales + at);
        const auto gradient = hn::NegMulAdd(centre, slopeSum, hn::LoadU(tag, sums + at)) * scale;
        const auto weight = updater.move(at, gradient) * scale;
        hn::StoreU(hn::Zero(tag), tag, sums + at);
        hn::StoreU(weight, tag, folded + at);
        bias = hn::NegMulAdd(weight, centre, bias);
    }
    output.slopeSum = 0;
    output.bias = hn::GetLane(hn::SumOfLanes(tag, bias));
}

template <class Tag, class Indices>
void updateVectors(const Basis& basis, const Update& update, FoldedState& output, const Indices& indices) {
    switch (update.rule) {
    case UpdateRule::Plain:
        return updateBy<UpdateRule::Plain, Tag>(basis, update, output, indices);
    case UpdateRule::Adaptive:
        return updateBy<UpdateRule::Adaptive, Tag>(basis, update, output, indices);
    case UpdateRule::Saga:
        return updateBy<UpdateRule::Saga, Tag>(basis, update, output, indices);
    }
}

void updateAll(const Basis& basis, const Update& update, FoldedState& output) {
    using Tag = hn::CappedTag<double, widestLanes>;
    updateVectors<Tag>(basis, update, output, std::views::iota(std::size_t{0}, output.sums.size() / hn::Lanes(Tag())));
}

void updateSome(const Basis& basis, const Update& update, FoldedState& output,
                std::span<const std::uint32_t> coordinates) {
    updateVectors<hn::CappedTag<double, 1>>(basis, update, output, coordinates);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(updateAll);
HWY_EXPORT(updateSome);

void updateAll(const Basis& basis, const Update& update, FoldedState& output) {
    HWY_DYNAMIC_DISPATCH(updateAll)(basis, update, output);
}

void updateSome(const Basis& basis, const Update& update, FoldedState& output,
                std::span<const std::uint32_t> coordinates) {
    HWY_DYNAMIC_DISPATCH(updateSome)(basis, update, output, coordinates);
}

} // namespace cutpoint
#endif
