#include "core/families/boosting/gradient_kernels.h"

#include "core/base/classes.h"
#include "core/numeric/targets.h"
#include "core/trees/tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/families/boosting/gradient_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void logLossGradients(std::span<const std::uint8_t> classes, std::span<const float> classWeights, const float* margins,
                      std::size_t stride, const GradientScale& scale, RowGradient* gradients) {
    constexpr hn::CappedTag<float, gradientLanes> floats;
    constexpr hn::RebindToSigned<decltype(floats)> ints;
    constexpr hn::Rebind<std::uint8_t, decltype(floats)> bytes;
    const auto classCount = static_cast<int>(classWeights.size());
    const int firstOutput = classCount - static_cast<int>(outputsFor(classCount));
    const auto perGradient = hn::Set(floats, static_cast<float>(1 / scale.gradientUnit));
    const auto perHessian = hn::Set(floats, static_cast<float>(1 / scale.hessianUnit));
    const auto one = hn::Set(floats, 1);
    hn::Vec<decltype(floats)> terms[ClassIds::maxClasses];

    for (std::size_t row = 0; row < classes.size(); row += hn::Lanes(floats)) {
        auto highest = hn::Set(floats, hwy::LowestValue<float>());
        for (int id = 0; id < classCount; ++id) {
            terms[id] =
                id < firstOutput ? hn::Zero(floats) : hn::LoadU(floats, margins + (id - firstOutput) * stride + row);
            highest = hn::Max(highest, terms[id]);
        }
        const auto ids = hn::PromoteTo(ints, hn::LoadU(bytes, &classes[row]));
        const auto isOf = [&](int id) HWY_ATTR { return hn::RebindMask(floats, hn::Eq(ids, hn::Set(ints, id))); };
        auto sum = hn::Zero(floats);
        auto weight = one;
        for (int id = 0; id < classCount; ++id) {
            // The floor keeps the products clear of subnormal numbers, which are slow.
            terms[id] = hn::Exp(floats, hn::Max(hn::Sub(terms[id], highest), hn::Set(floats, -40)));
            sum = hn::Add(sum, terms[id]);
            weight = hn::IfThenElse(isOf(id), hn::Set(floats, classWeights[id]), weight);
        }
        for (int id = firstOutput; id < classCount; ++id) {
            const auto probability = hn::Div(terms[id], sum);
            const auto truth = hn::IfThenElseZero(isOf(id), one);
            const auto gradient = hn::Mul(weight, hn::Sub(probability, truth));
            const auto hessian = hn::Mul(hn::Mul(weight, probability), hn::Sub(one, probability));
            hn::StoreInterleaved2(hn::NearestInt(hn::Mul(gradient, perGradient)),
                                  hn::NearestInt(hn::Mul(hessian, perHessian)), ints,
                                  reinterpret_cast<std::int32_t*>(gradients + (id - firstOutput) * stride + row));
        }
    }
}

} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(logLossGradients);

void logLossGradients(std::span<const std::uint8_t> classes, std::span<const float> classWeights, const float* margins,
                      std::size_t stride, const GradientScale& scale, RowGradient* gradients) {
    HWY_DYNAMIC_DISPATCH(logLossGradients)(classes, classWeights, margins, stride, scale, gradients);
}

} // namespace cutpoint
#endif
