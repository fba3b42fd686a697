#include "core/families/network/activation.h"

#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/families/network/activation_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, widestFloatLanes> tag;
using Floats = hn::Vec<decltype(tag)>;

HWY_INLINE Floats activated(Activation activation, Floats value) {
    if (activation == Activation::Relu)
        return hn::Max(value, hn::Zero(tag));
    if (activation == Activation::Tanh)
        return hn::Tanh(tag, value);
    const Floats half = hn::Set(tag, 0.5F);
    return hn::MulAdd(hn::Tanh(tag, value * half), half, half);
}

HWY_INLINE Floats derivative(Activation activation, Floats output) {
    const Floats one = hn::Set(tag, 1);
    if (activation == Activation::Relu)
        return hn::IfThenElseZero(hn::Gt(output, hn::Zero(tag)), one);
    return activation == Activation::Tanh ? hn::NegMulAdd(output, output, one) : output * (one - output);
}

void activate(Activation activation, const MatrixView<float> values) {
    for (std::size_t i = 0; i < values.rows; ++i)
        for (std::size_t j = 0; j < values.columns; j += hn::Lanes(tag))
            hn::StoreU(activated(activation, hn::LoadU(tag, values.row(i) + j)), tag, values.row(i) + j);
}

void chainSlopes(Activation activation, const MatrixView<const float> outputs, const MatrixView<float> slopes) {
    for (std::size_t i = 0; i < slopes.rows; ++i)
        for (std::size_t j = 0; j < slopes.columns; j += hn::Lanes(tag))
            hn::StoreU(hn::LoadU(tag, slopes.row(i) + j) * derivative(activation, hn::LoadU(tag, outputs.row(i) + j)),
                       tag, slopes.row(i) + j);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(activate);
HWY_EXPORT(chainSlopes);

void activate(Activation activation, MatrixView<float> values) {
    if (activation != Activation::Linear)
        HWY_DYNAMIC_DISPATCH(activate)(activation, values);
}

void chainSlopes(Activation activation, MatrixView<const float> outputs, MatrixView<float> slopes) {
    if (activation != Activation::Linear)
        HWY_DYNAMIC_DISPATCH(chainSlopes)(activation, outputs, slopes);
}

} // namespace cutpoint
#endif
