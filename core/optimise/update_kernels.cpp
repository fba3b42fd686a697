#include "core/optimise/update.h"

#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/optimise/update_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/optimise/update_rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

template <UpdateRule Rule>
void applyRule(const Update& update, UpdateState<float>& state, std::size_t first, std::size_t count,
               const float* gradient) {
    using Tag = hn::CappedTag<float, widestFloatLanes>;
    Updater<Rule, Tag, false> updater(update, state);
    for (std::size_t i = 0; i < count; i += hn::Lanes(Tag()))
        updater.move(first + i, hn::LoadU(Tag(), gradient + i));
}

void applyUpdate(const Update& update, UpdateState<float>& state, std::size_t first, std::size_t count,
                 const float* gradient) {
    if (update.rule == UpdateRule::Adaptive)
        applyRule<UpdateRule::Adaptive>(update, state, first, count, gradient);
    else
        applyRule<UpdateRule::Plain>(update, state, first, count, gradient);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(applyUpdate);

void applyUpdate(const Update& update, UpdateState<float>& state, std::size_t first, std::size_t count,
                 const float* gradient) {
    HWY_DYNAMIC_DISPATCH(applyUpdate)(update, state, first, count, gradient);
}

} // namespace cutpoint
#endif
