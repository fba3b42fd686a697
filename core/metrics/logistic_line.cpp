#include "core/metrics/logistic_line.h"

#include "core/numeric/loss_kernels.h"
#include "core/numeric/vector.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace cutpoint {
namespace {

/// Beyond this many rows, a sample gives the start and saves most passes.
constexpr std::size_t manyLineRows = 100'000;

/// The loss for a target t is the loss for the label y plus (y − t) × log-odds. These are Σ(y − t) and Σ(y − t)x.
struct LabelExcess {
    double total = 0;
    double moment = 0;
};

LineSums lineSums(const LogisticLine& line, std::span<const double> x, BinaryLabelSpan y, const LabelExcess& excess,
                  const Poll& poll) {
    const double centred = excess.moment - line.centre * excess.total;
    LineSums sums{.loss = line.level * excess.total + line.slope * centred, .residuals = {excess.total, centred}};
    for (std::size_t first = 0; first < x.size(); first += maxLossRows) {
        poll();
        addLineSums({line.level, line.slope, line.centre}, &x[first],
                    y.subspan(first, std::min(maxLossRows, x.size() - first)), sums);
    }
    return sums;
}

double logOddsAt(const LogisticLine& line, double x) {
    return line.level + line.slope * (x - line.centre);
}

/// What the sums would be after a small step in the level and the slope, by Taylor's series.
LineSums extrapolated(const LineSums& sums, double levelStep, double slopeStep) {
    LineSums moved = sums;
    for (std::size_t power = 0; power < moved.weights.size(); ++power)
        moved.weights[power] += levelStep * sums.skews[power] + slopeStep * sums.skews[power + 1];
    const auto meanWeight = [&](std::size_t power) { return std::midpoint(sums.weights[power], moved.weights[power]); };
    for (std::size_t power = 0; power < moved.residuals.size(); ++power)
        moved.residuals[power] += levelStep * meanWeight(power) + slopeStep * meanWeight(power + 1);
    return moved;
}

/// One step of Newton's method from the line that gave the sums. The result is centred on the weighted mean.
LogisticLine newtonStep(const LogisticLine& line, const LineSums& sums, bool holdSlope) {
    const double shift = sums.weights[1] / sums.weights[0];
    const double centre = line.centre + shift;
    const double spread = sums.weights[2] - shift * sums.weights[1];
    const double slopeStep = holdSlope ? 0 : (shift * sums.residuals[0] - sums.residuals[1]) / spread;
    return {logOddsAt(line, centre) - sums.residuals[0] / sums.weights[0], line.slope + slopeStep, centre,
            sums.weights[0], spread};
}

/// Newton's method, with any step that raises the loss halved.
std::optional<LogisticLine> descendLine(LogisticLine line, bool holdSlope, std::span<const double> x, BinaryLabelSpan y,
                                        const Poll& poll, const LabelExcess& excess = {}) {
    // The last step is corrected without a pass, which leaves about the cube of this in the estimate, and its square in
    // the information.
    const double tolerance = x.size() > manyLineRows ? 0.025 : 1e-5;
    LogisticLine before = line;
    double minLoss = HUGE_VAL;
    for (int round = 0; round < 100; ++round) {
        const LineSums sums = lineSums(line, x, y, excess, poll);
        if (!(sums.loss <= minLoss * (1 + 1e-12))) {
            line.level = std::midpoint(line.level, logOddsAt(before, line.centre));
            line.slope = std::midpoint(line.slope, before.slope);
            continue;
        }
        minLoss = sums.loss;
        before = std::exchange(line, newtonStep(line, sums, holdSlope));
        const double levelStep = logOddsAt(line, before.centre) - before.level;
        const double slopeStep = line.slope - before.slope;
        if (!std::isfinite(levelStep + slopeStep + line.spread + sums.skews.back()))
            break;
        const double size = std::hypot(line.level - logOddsAt(before, line.centre),
                                       slopeStep * std::sqrt(line.spread / line.information));
        // An outlier can dominate the information until its probability nears 0 or 1, so its log-odds must settle too.
        if (size < tolerance && std::abs(slopeStep) * sums.farthest < 0.1)
            return newtonStep({before.level + levelStep, line.slope, before.centre},
                              extrapolated(sums, levelStep, slopeStep), holdSlope);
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
    return ((positive ? 1 : 0) - 1 / (1 + std::exp(-logOddsAt(*this, x)))) * (x - centre) / spread;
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

std::optional<LogisticLine> fitLogisticTargets(std::span<const double> x, BinaryLabelSpan y,
                                               const std::array<double, 2>& targets, const LogisticLine& start) {
    LabelExcess excess;
    for (std::size_t row = 0; row < x.size(); ++row) {
        const double own = y[row] - targets[y[row]];
        excess.total += own;
        excess.moment += own * x[row];
    }
    return descendLine(start, false, x, y, [] {}, excess);
}

} // namespace cutpoint
