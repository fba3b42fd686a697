#include "core/metrics/calibration.h"

#include "core/metrics/logistic_line.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace cutpoint {
namespace {

/// Platt (1999): logistic regression on one score, with targets drawn in from 0 and 1 so that it has an optimum.
Calibration fitPlatt(std::span<const double> raw, BinaryLabelSpan labels) {
    const auto rows = static_cast<double>(labels.size());
    const auto positives = static_cast<double>(std::ranges::count(labels, 1));
    const std::array targets{1 / (rows - positives + 2), (positives + 1) / (positives + 2)};
    const double share = std::lerp(targets[0], targets[1], positives / rows);

    // Scores of any size are brought between −1 and 1, so that their powers neither overflow nor vanish.
    const auto [lowest, highest] = std::ranges::minmax(raw);
    const double middle = lowest / 2 + highest / 2;
    const double unit = highest > lowest ? highest / 2 - lowest / 2 : 1;
    Buffer<double> x(raw.size());
    std::ranges::transform(raw, x.begin(), [&](double score) { return (score - middle) / unit; });

    const LogisticLine level{.level = std::log(share / (1 - share)), .centre = std::reduce(x.begin(), x.end()) / rows};
    LogisticLine line = fitLogisticTargets(x, labels, targets, level).value_or(level);
    if (line.slope <= 0) {
        // The scores are useless, or reversed by chance. A slope just above 0 still keeps their order.
        line = level;
        line.slope = 1e-6;
    }
    const double slope = line.slope / unit;
    return {CalibrationKind::Platt, slope, line.intercept() - slope * middle};
}

/// Pools adjacent violators, from the highest score down.
Calibration fitIsotonic(const ThresholdTable& table) {
    struct Pool {
        double highest, lowest, positives, rows;
    };
    std::vector<Pool> pools;
    Confusion before;
    table.forEachPoint([&](const OperatingPoint& point) {
        Pool pool{point.raw, point.raw, static_cast<double>(point.counts.tp - before.tp),
                  static_cast<double>(point.counts.called() - before.called())};
        before = point.counts;
        for (; !pools.empty() && pool.positives * pools.back().rows >= pools.back().positives * pool.rows;
             pools.pop_back())
            pool = {pools.back().highest, pool.lowest, pool.positives + pools.back().positives,
                    pool.rows + pools.back().rows};
        pools.push_back(pool);
    });

    Calibration calibration{CalibrationKind::Isotonic};
    for (const Pool& pool : pools | std::views::reverse) {
        calibration.knots.push_back(pool.lowest);
        if (pool.highest > pool.lowest)
            calibration.knots.push_back(pool.highest);
        calibration.probabilities.resize(calibration.knots.size(), pool.positives / pool.rows);
    }
    return calibration;
}

double interpolate(const std::vector<double>& xs, const std::vector<double>& ys, double x) {
    if (!(x > xs.front()))
        return ys.front();
    if (x >= xs.back())
        return ys.back();
    const std::size_t right = std::ranges::upper_bound(xs, x) - xs.begin();
    return std::lerp(ys[right - 1], ys[right], (x - xs[right - 1]) / (xs[right] - xs[right - 1]));
}

} // namespace

ScoreScale Calibration::scale(ScoreScale before) const {
    if (kind == CalibrationKind::None)
        return before;
    return kind == CalibrationKind::Platt ? ScoreScale::LogOdds : ScoreScale::Probability;
}

void Calibration::apply(std::span<double> raw) const {
    if (kind == CalibrationKind::None)
        return;
    for (double& score : raw)
        score = kind == CalibrationKind::Platt ? slope * score + intercept : interpolate(knots, probabilities, score);
}

Calibration fitCalibration(CalibrationKind kind, std::span<const double> raw, BinaryLabelSpan labels) {
    if (kind == CalibrationKind::None || raw.empty())
        return {};
    if (kind == CalibrationKind::Platt)
        return fitPlatt(raw, labels);
    return fitIsotonic(ThresholdTable(raw, labels, ScoreScale::Margin));
}

} // namespace cutpoint
