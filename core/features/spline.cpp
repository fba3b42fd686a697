#include "core/features/spline.h"

#include "core/data/number_summary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// A Householder reflection.
class Reflection {
public:
    /// The one that clears `column` below `pivot`, and leaves the entries above it alone.
    Reflection(std::vector<double> column, std::size_t pivot) : normal_(std::move(column)) {
        std::fill_n(normal_.begin(), pivot, 0.0);
        const double length = std::sqrt(dot(normal_));
        normal_[pivot] += normal_[pivot] < 0 ? -length : length;
    }

    std::vector<double> operator()(std::vector<double> values) const {
        const double factor = 2 * dot(values) / dot(normal_);
        for (std::size_t index = 0; index < values.size(); ++index)
            values[index] -= factor * normal_[index];
        return values;
    }

private:
    double dot(const std::vector<double>& values) const {
        return std::inner_product(values.begin(), values.end(), normal_.begin(), 0.0);
    }

    std::vector<double> normal_;
};

} // namespace

std::vector<double> splineKnots(const Buffer<double>& values, int degreesOfFreedom) {
    std::vector<double> knots;
    for (int knot = 0; knot <= degreesOfFreedom; ++knot)
        if (const double place = quantile(values, 1.0 * knot / degreesOfFreedom); knots.empty() || place > knots.back())
            knots.push_back(place);
    return knots;
}

// Without the first B-spline, every function is 0 at the first knot. The second derivative at each end is a linear form
// in the coefficients of the others, and a QR factorisation of those two forms gives the combinations that make both 0.
SplineBasisFunction::SplineBasisFunction(std::span<const double> knots, int number)
    : knots_(knots.begin(), knots.end()) {
    knots_.insert(knots_.begin(), 3, knots.front());
    knots_.insert(knots_.end(), 3, knots.back());

    const std::size_t last = knots.size() - 1;
    const std::size_t count = knots.size() + 1;
    const double leftRatio = (knots[1] - knots[0]) / (knots[2] - knots[0]);
    const double rightRatio = (knots[last] - knots[last - 1]) / (knots[last] - knots[last - 2]);
    std::vector<double> left{-1 - leftRatio, leftRatio};
    left.resize(count);
    std::vector<double> right{rightRatio, -1 - rightRatio, 1};
    right.insert(right.begin(), count - 3, 0.0);

    const Reflection first(left, 0);
    const Reflection second(first(right), 1);
    std::vector<double> unit(count);
    unit[number + 1] = 1;
    coefficients_ = first(second(unit));
    coefficients_.insert(coefficients_.begin(), 0.0);
}

double SplineBasisFunction::operator()(double x) const {
    const std::size_t count = coefficients_.size();
    const auto line = [&](double end, double nextKnot, double value, double nextCoefficient) {
        return value + 3 * (nextCoefficient - value) * ((x - end) / (nextKnot - end));
    };
    if (x <= knots_.front())
        return line(knots_.front(), knots_[4], coefficients_[0], coefficients_[1]);
    if (x >= knots_.back())
        return line(knots_.back(), knots_[count - 1], coefficients_[count - 1], coefficients_[count - 2]);

    // De Boor's algorithm, on the four B-splines that are not 0 at x.
    const std::size_t first = std::ranges::upper_bound(knots_, x) - knots_.begin() - 4;
    std::array<double, 4> points{};
    std::copy_n(&coefficients_[first], 4, points.begin());
    for (std::size_t round = 1; round <= 3; ++round)
        for (std::size_t j = 3; j >= round; --j) {
            const double from = knots_[first + j];
            points[j] =
                points[j - 1] + (points[j] - points[j - 1]) * ((x - from) / (knots_[first + j + 4 - round] - from));
        }
    return points[3];
}

} // namespace cutpoint
