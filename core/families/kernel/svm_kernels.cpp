#include "core/families/kernel/svm_kernels.h"

#include "core/numeric/targets.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/families/kernel/svm_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, widestFloatLanes>;
using Floats = hn::Vec<Tag>;
using WideTag = hn::CappedTag<double, widestLanes>;
constexpr Tag tag;
constexpr WideTag wideTag;
constexpr std::size_t lanes = hn::MaxLanes(tag);
constexpr std::size_t wideLanes = hn::MaxLanes(wideTag);

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(tag, values);
}

HWY_INLINE hn::Vec<WideTag> widened(const float* values) {
    return hn::PromoteTo(wideTag, hn::LoadU(hn::Rebind<float, WideTag>(), values));
}

void productsToDistances(std::span<float> values, float norm, const float* norms) {
    for (std::size_t j = 0; j < values.size(); j += lanes) {
        const Floats distance = hn::NegMulAdd(hn::Set(tag, 2), load(&values[j]), hn::Set(tag, norm) + load(norms + j));
        hn::StoreU(hn::ZeroIfNegative(distance), tag, &values[j]);
    }
}

void distancesToGaussians(std::span<float> values, float gamma) {
    // Lower powers would be subnormal numbers, which are slow.
    const Floats lowest = hn::Set(tag, -80);
    for (std::size_t j = 0; j < values.size(); j += lanes)
        hn::StoreU(hn::Exp(tag, hn::Max(load(&values[j]) * hn::Set(tag, -gamma), lowest)), tag, &values[j]);
}

void productsToPowers(std::span<float> values, float gamma, int degree) {
    const Floats most = hn::Set(tag, 1e30F);
    for (std::size_t j = 0; j < values.size(); j += lanes) {
        const Floats base = hn::MulAdd(load(&values[j]), hn::Set(tag, gamma), hn::Set(tag, 1));
        Floats power = base;
        for (int factors = 1; factors < degree; ++factors)
            power = power * base;
        hn::StoreU(hn::Clamp(power, hn::Neg(most), most), tag, &values[j]);
    }
}

void addMultiple(std::span<const float> values, double factor, double* sums) {
    for (std::size_t j = 0; j < values.size(); j += wideLanes)
        hn::StoreU(hn::MulAdd(widened(&values[j]), hn::Set(wideTag, factor), hn::LoadU(wideTag, sums + j)), wideTag,
                   sums + j);
}

double weightedSum(std::span<const float> values, const double* weights) {
    auto sum = hn::Zero(wideTag);
    for (std::size_t j = 0; j < values.size(); j += wideLanes)
        sum = hn::MulAdd(widened(&values[j]), hn::LoadU(wideTag, weights + j), sum);
    return hn::GetLane(hn::SumOfLanes(wideTag, sum));
}

HWY_INLINE float largestLane(Floats values) {
    return hn::GetLane(hn::MaxOfLanes(tag, values));
}

/// The largest of the values that it is shown, and its first index.
struct ArgMax {
    Floats values;
    Floats indices;

    HWY_INLINE static ArgMax none() { return {hn::Set(tag, -HUGE_VALF), hn::Zero(tag)}; }
    HWY_INLINE void show(Floats next, std::size_t first) {
        indices = hn::IfThenElse(next > values, hn::Set(tag, static_cast<float>(first)), indices);
        values = hn::Max(values, next);
    }
    HWY_INLINE std::size_t index() const {
        const auto best = values == hn::MaxOfLanes(tag, values);
        const Floats candidates = hn::IfThenElse(best, indices + hn::Iota(tag, 0), hn::Set(tag, HUGE_VALF));
        return static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(tag, candidates)));
    }
};

std::size_t optimisePairs(const FloatRows& gram, std::span<DualWeight> weights, float* residuals, float tolerance,
                          std::size_t limit) {
    constexpr float leastCurvature = 1e-12F;
    const std::size_t size = weights.size();
    // Infinity where a weight cannot move that way, and otherwise 0.
    std::vector<float> noRise(paddedWidth(size), HUGE_VALF);
    std::vector<float> noFall(paddedWidth(size), HUGE_VALF);
    std::vector<float> diagonal(paddedWidth(size));
    const auto setWeight = [&](std::size_t row, double value) {
        weights[row].value = value;
        noRise[row] = weights[row].canRise() ? 0 : HUGE_VALF;
        noFall[row] = weights[row].canFall() ? 0 : HUGE_VALF;
    };
    for (std::size_t row = 0; row < size; ++row) {
        setWeight(row, weights[row].value);
        diagonal[row] = gram(row, row);
    }

    for (std::size_t pairs = 0; pairs < limit; ++pairs) {
        ArgMax highest = ArgMax::none();
        for (std::size_t j = 0; j < size; j += lanes)
            highest.show(load(residuals + j) - load(&noRise[j]), j);
        const std::size_t up = highest.index();
        const Floats top = hn::MaxOfLanes(tag, highest.values);

        ArgMax gains = ArgMax::none();
        Floats widest = hn::Zero(tag);
        for (std::size_t j = 0; j < size; j += lanes) {
            const Floats gap = hn::Max(top - load(residuals + j) - load(&noFall[j]), hn::Zero(tag));
            const Floats curvature =
                hn::NegMulAdd(hn::Set(tag, 2), load(gram.row(up) + j), hn::Set(tag, diagonal[up]) + load(&diagonal[j]));
            widest = hn::Max(widest, gap);
            gains.show(gap * gap / hn::Max(curvature, hn::Set(tag, leastCurvature)), j);
        }
        if (largestLane(widest) <= tolerance)
            return pairs;
        const std::size_t down = gains.index();

        const double riseRoom = weights[up].highest - weights[up].value;
        const double fallRoom = weights[down].value - weights[down].lowest;
        const double curvature = std::max(diagonal[up] + diagonal[down] - 2 * gram(up, down), leastCurvature);
        const double step = std::min({(residuals[up] - residuals[down]) / curvature, riseRoom, fallRoom});
        setWeight(up, step == riseRoom ? weights[up].highest : weights[up].value + step);
        setWeight(down, step == fallRoom ? weights[down].lowest : weights[down].value - step);
        const Floats length = hn::Set(tag, static_cast<float>(step));
        for (std::size_t j = 0; j < size; j += lanes)
            hn::StoreU(hn::NegMulAdd(length, load(gram.row(up) + j) - load(gram.row(down) + j), load(residuals + j)),
                       tag, residuals + j);
    }
    return limit;
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(productsToDistances);
HWY_EXPORT(distancesToGaussians);
HWY_EXPORT(productsToPowers);
HWY_EXPORT(addMultiple);
HWY_EXPORT(weightedSum);
HWY_EXPORT(optimisePairs);

void productsToDistances(std::span<float> values, float norm, const float* norms) {
    HWY_DYNAMIC_DISPATCH(productsToDistances)(values, norm, norms);
}

void distancesToGaussians(std::span<float> values, float gamma) {
    HWY_DYNAMIC_DISPATCH(distancesToGaussians)(values, gamma);
}

void productsToPowers(std::span<float> values, float gamma, int degree) {
    HWY_DYNAMIC_DISPATCH(productsToPowers)(values, gamma, degree);
}

void addMultiple(std::span<const float> values, double factor, double* sums) {
    HWY_DYNAMIC_DISPATCH(addMultiple)(values, factor, sums);
}

double weightedSum(std::span<const float> values, const double* weights) {
    return HWY_DYNAMIC_DISPATCH(weightedSum)(values, weights);
}

std::size_t optimisePairs(const FloatRows& gram, std::span<DualWeight> weights, float* residuals, float tolerance,
                          std::size_t limit) {
    return HWY_DYNAMIC_DISPATCH(optimisePairs)(gram, weights, residuals, tolerance, limit);
}

} // namespace cutpoint
#endif
