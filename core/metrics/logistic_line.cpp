#include "core/metrics/logistic_line.h"

#include "core/numeric/loss_kernels.h"
#include "core/numeric/vector.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// Beyond this many rows, a sample gives the start and saves most passes.
constexpr std::size_t manyLineRows = 100'000;

LineSums lineSums(const LogisticLine& line, std::span<const double> x, BinaryLabelSpan y, const Poll& poll) {
    LineSums sums;
    for (std::size_t first = 0; first < x.size(); first += maxLossRows) {
        poll();
        addLineSums({line.level, line.slope, line.centre}, &x[first],
                    y.subspan(first, std::min(maxLossRows, x.size() - first)), sums);
    }
    return sums;
}

/// Newton's method, with any step that raises the loss halved.
std::optional<LogisticLine> descendLine(LogisticLine line, bool holdSlope, std::span<const double> x, BinaryLabelSpan y,
                                        const Poll& poll) {
    // The last step is taken too, which leaves about the square of this in the estimate, and this in the information.
    const double tolerance = x.size() > manyLineRows ? 1e-3 : 1e-8;
    LogisticLine before = line;
    double minLoss = HUGE_VAL;
    for (int round = 0; round < 100; ++round) {
        const LineSums sums = lineSums(line, x, y, poll);
        if (!(sums.loss <= minLoss * (1 + 1e-12))) {
            line.level = std::midpoint(line.level, before.level);
            line.slope = std::midpoint(line.slope, before.slope);
            continue;
        }
        minLoss = sums.loss;
        const double shift = sums.weightsByX / sums.weights;
        const double centre = line.centre + shift;
        before = line = {line.level + line.slope * (centre - line.centre), line.slope, centre, sums.weights,
                         sums.weightsBySquare - shift * sums.weightsByX};
        const double levelStep = -sums.residuals / sums.weights;
        const double slopeStep = holdSlope ? 0 : (shift * sums.residuals - sums.residualsByX) / line.spread;
        if (!std::isfinite(levelStep + slopeStep + line.spread))
            break;
        line.level += levelStep;
        line.slope += slopeStep;
        // An outlier can dominate the information until its probability nears 0 or 1, so its log-odds must settle too.
        if (std::hypot(levelStep, slopeStep * std::sqrt(line.spread / sums.weights)) < tolerance &&
            std::abs(slopeStep) * sums.farthest < 0.1)
            return line;
    }
    return std::nullopt;
}

bool classesOverlap(std::span<const double> x, BinaryLabelSpan y) {
    std::array lowest{HUGE_VAL, HUGE_VAL};
    std::array highest{-HUGE_VAL, -HUGE_VAL};
    for (std::size_t row = 0; row < x.size(); ++row) {
        lowest[y[row]] = std::min(lowest[y[row]], x[row]);
        highest[y[row]] = std::max(highest[y[row]], x[row]);
        if (lowest[0] < highest[1] && lowest[1] < highest[0])
            return true;
    }
    return false;
}

/// The best line of slope 0.
LogisticLine levelLine(std::span<const double> x, BinaryLabelSpan y) {
    const auto events = static_cast<double>(std::ranges::count(y, 1));
    return {.level = std::log(events / (static_cast<double>(y.size()) - events)), .centre = asVector(x).mean()};
}

std::optional<LogisticLine> lineOfSample(std::span<const double> x, BinaryLabelSpan y, const Poll& poll) {
    constexpr std::size_t stride = 31;
    Buffer<double> someX;
    BinaryLabels someY;
    for (std::size_t row = 0; row < x.size(); row += stride) {
        someX.push_back(x[row]);
        someY.push_back(y[row]);
    }
    return fitLogisticLine(someX, someY, poll);
}

} // namespace

double LogisticLine::influence(double x, bool positive) const {
    return ((positive ? 1 : 0) - 1 / (1 + std::exp(-level - slope * (x - centre)))) * (x - centre) / spread;
}

std::optional<LogisticLine> fitLogisticLine(std::span<const double> x, BinaryLabelSpan y, const Poll& poll) {
    if (!classesOverlap(x, y))
        return std::nullopt;
    const std::optional<LogisticLine> start = x.size() > manyLineRows ? lineOfSample(x, y, poll) : std::nullopt;
    return descendLine(start ? *start : levelLine(x, y), false, x, y, poll);
}

std::optional<LogisticLine> fitLogisticOffset(std::span<const double> x, BinaryLabelSpan y, const Poll& poll) {
    return descendLine({.slope = 1}, true, x, y, poll);
}

} // namespace cutpoint
