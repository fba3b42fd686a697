#include "core/numeric/pairwise.h"

#include "core/numeric/targets.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/pairwise_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, widestFloatLanes> tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

float squaredDistance(const float* a, const float* b, std::size_t columns) {
    auto sum = hn::Zero(tag);
    for (std::size_t j = 0; j < columns; j += lanes) {
        const auto difference = hn::LoadU(tag, a + j) - hn::LoadU(tag, b + j);
        sum = hn::MulAdd(difference, difference, sum);
    }
    return hn::GetLane(hn::SumOfLanes(tag, sum));
}

std::size_t nextAtMost(const float* values, std::size_t from, std::size_t end, float limit) {
    std::size_t start = from / lanes * lanes;
    auto wanted = hn::Not(hn::FirstN(tag, from - start));
    for (; start < end; start += lanes, wanted = hn::FirstN(tag, lanes)) {
        const auto found = hn::And(wanted, hn::LoadU(tag, values + start) <= hn::Set(tag, limit));
        if (!hn::AllFalse(tag, found))
            return std::min(end, start + static_cast<std::size_t>(hn::FindFirstTrue(tag, found)));
    }
    return end;
}

void clampValues(float* values, std::size_t count, float limit) {
    for (std::size_t j = 0; j < count; j += lanes)
        hn::StoreU(hn::Clamp(hn::LoadU(tag, values + j), hn::Set(tag, -limit), hn::Set(tag, limit)), tag, values + j);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(squaredDistance);
HWY_EXPORT(nextAtMost);
HWY_EXPORT(clampValues);

float squaredDistance(const float* a, const float* b, std::size_t columns) {
    return HWY_DYNAMIC_DISPATCH(squaredDistance)(a, b, columns);
}

std::size_t nextAtMost(const float* values, std::size_t from, std::size_t end, float limit) {
    return HWY_DYNAMIC_DISPATCH(nextAtMost)(values, from, end, limit);
}

void clampValues(float* values, std::size_t count, float limit) {
    HWY_DYNAMIC_DISPATCH(clampValues)(values, count, limit);
}

} // namespace cutpoint
#endif
