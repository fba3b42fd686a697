#include "core/optimise/line_search.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The slope of the L1 penalty along a step, just before it arrives at `length`.
double l1Slope(const Differentiable& f, const Vector& from, const Vector& step, double length) {
    if (!f.hasL1)
        return 0;
    const Vector position = from + length * step;
    const Vector sides = (position.array() != 0).select(position, length == 0 ? step : Vector(-step));
    return f.l1.cwiseProduct(sides.cwiseSign()).dot(step);
}

} // namespace

double LineSearch::move(Iterate& at, Vector target) {
    const Vector step = target - at.position;
    const double startSlope = at.gradient.dot(step) + l1Slope(f_, at.position, step, 0);
    if (!(startSlope < 0))
        return 0;
    other_.position = std::move(target);
    f_.evaluate(other_);
    const double endSlope = other_.gradient.dot(step) + l1Slope(f_, at.position, step, 1);

    // Near the optimum the values differ only by rounding, and the slopes must decide (Hager and Zhang, 2005).
    const double fall = at.value - other_.value;
    const bool belowPrecision = std::abs(fall) <= 1e-10 * at.value;
    const bool shortEnough =
        endSlope <= 0 || (belowPrecision ? endSlope <= -0.8 * startSlope : fall >= -0.1 * startSlope);
    // A step that ends on zeros of the L1 penalty has reason to end there.
    const bool tooShort = !f_.hasL1 && endSlope < 0.8 * startSlope;
    double length = shortEnough && !tooShort ? 1 : bestLength(at, step, startSlope, endSlope);
    if (length == 0)
        return 0;
    if (length != 1) {
        other_.position = at.position + length * step;
        f_.evaluate(other_);
    }
    // Without convexity, a step that ends on a downward slope may have crossed a hill.
    for (int halvings = 0; !f_.isConvex() && !(other_.value < at.value); ++halvings) {
        if (halvings == 10)
            return 0;
        length /= 2;
        other_.position = at.position + length * step;
        f_.evaluate(other_);
    }
    std::swap(at, other_);
    return length;
}

double LineSearch::slopeAt(const Iterate& from, const Vector& step, double length) const {
    return f_.lossSlope(from, other_, length) + f_.l2.cwiseProduct(from.position + length * step).dot(step) +
           l1Slope(f_, from.position, step, length);
}

/// Brackets a length where the slope is nearly zero but still negative, and closes in on it by the secant method.
double LineSearch::bestLength(const Iterate& from, const Vector& step, double startSlope, double endSlope) const {
    constexpr double longest = 1000;
    struct Probe {
        double length;
        double slope;
    };
    Probe low{0, startSlope};
    Probe high{1, endSlope};
    while (high.slope < 0) {
        if (high.length > longest || high.slope > 0.2 * startSlope)
            return high.length;
        low = high;
        high = {4 * low.length, slopeAt(from, step, 4 * low.length)};
    }
    for (int probes = 0; probes < 40 && low.slope < 0.2 * startSlope && low.length < 0.95 * high.length; ++probes) {
        const double secant = (0.1 * startSlope - low.slope) / (high.slope - low.slope);
        const double furthest = low.length == 0 && probes > 1 ? 0.1 : 0.9;
        const double length = std::lerp(low.length, high.length, std::clamp(secant, 0.1, furthest));
        const double slope = slopeAt(from, step, length);
        (slope <= 0 ? low : high) = {length, slope};
    }
    return low.length;
}

} // namespace cutpoint
