#include "core/families/linear/solvers/line_search.h"

#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The slope of the L1 penalty along a step, just before it arrives at `length`.
double l1Slope(const Objective& f, const Vector& from, const Vector& step, double length) {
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
    const bool lostInRounding = std::abs(fall) <= 1e-10 * at.value;
    const bool shortEnough =
        endSlope <= 0 || (lostInRounding ? endSlope <= -0.8 * startSlope : fall >= -0.1 * startSlope);
    // A step that ends on zeros of the L1 penalty has reason to end there.
    const bool tooShort = !f_.hasL1 && endSlope < 0.8 * startSlope;
    const double length = shortEnough && !tooShort ? 1 : bestLength(at, step, startSlope, endSlope);
    if (length == 0)
        return 0;
    if (length != 1) {
        other_.position = at.position + length * step;
        f_.evaluate(other_);
    }
    std::swap(at, other_);
    return length;
}

double LineSearch::slopeAt(const Iterate& from, const Vector& step, double length) const {
    const RowPass pass(f_.x, f_.poll);
    Vector parts = Vector::Zero(pass.parts());
    pass.run([&](std::size_t part, RowSpan chunk) {
        const auto start = asVector(from.margins).segment(chunk[0], chunk.size());
        const auto changes = asVector(other_.margins).segment(chunk[0], chunk.size()) - start;
        Eigen::Matrix<double, Eigen::Dynamic, 1, 0, RowPass::mostChunkRows> values = start + length * changes;
        lossSlopes(f_.loss, f_.y.subspan(chunk[0], chunk.size()), values.data(), values.data());
        parts[part] += values.dot(changes);
    });
    return parts.sum() / static_cast<double>(f_.x.rows) + f_.l2.cwiseProduct(from.position + length * step).dot(step) +
           l1Slope(f_, from.position, step, length);
}

/// The objective is convex, so its slope only rises. This looks for a length where it is nearly zero but still
/// negative.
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
