#include "core/metrics/calibration.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace cutpoint {
namespace {

/// The loss of a line through standardised scores, with its first and second derivatives.
struct PlattState {
    double slope = 0;
    double intercept = 0;
    double loss = 0;
    double bySlope = 0, byIntercept = 0;
    double bySlopeSlope = 0, bySlopeIntercept = 0, byInterceptIntercept = 0;
};

/// Platt (1999): logistic regression on one score, with targets drawn in from 0 and 1 so that it has an optimum.
class PlattProblem {
public:
    PlattProblem(std::span<const double> raw, BinaryLabelSpan labels) : raw_(raw), labels_(labels) {
        const double positives = std::ranges::count(labels, 1);
        negativeTarget_ = 1 / (labels.size() - positives + 2);
        positiveTarget_ = (positives + 1) / (positives + 2);
        const auto [lowest, highest] = std::ranges::minmax(raw);
        centre_ = lowest / 2 + highest / 2;
        spread_ = highest > lowest ? highest / 2 - lowest / 2 : 1;
    }

    Calibration solve() const {
        PlattState state = at(0, 0);
        for (int steps = 0; steps < 200; ++steps) {
            const std::optional<PlattState> next = newtonStep(state);
            if (!next)
                break;
            state = *next;
        }
        if (state.slope <= 0) {
            // The scores are useless, or reversed by chance. A slope just above 0 still keeps their order.
            const double positives = std::ranges::count(labels_, 1);
            const double share =
                (positives * positiveTarget_ + (labels_.size() - positives) * negativeTarget_) / labels_.size();
            state = {1e-6, std::log(share / (1 - share))};
        }
        const double slope = state.slope / spread_;
        return {CalibrationKind::Platt, slope, state.intercept - slope * centre_};
    }

private:
    PlattState at(double slope, double intercept) const {
        PlattState state{slope, intercept};
        for (std::size_t row = 0; row < raw_.size(); ++row) {
            const double x = (raw_[row] - centre_) / spread_;
            const double target = labels_[row] ? positiveTarget_ : negativeTarget_;
            const double margin = slope * x + intercept;
            const double odds = std::exp(-std::abs(margin));
            const double error = (margin > 0 ? 1 : odds) / (1 + odds) - target;
            const double curvature = odds / ((1 + odds) * (1 + odds));
            state.loss += std::max(margin, 0.0) + std::log1p(odds) - target * margin;
            state.bySlope += error * x;
            state.byIntercept += error;
            state.bySlopeSlope += curvature * x * x;
            state.bySlopeIntercept += curvature * x;
            state.byInterceptIntercept += curvature;
        }
        return state;
    }

    /// Empty at the optimum.
    std::optional<PlattState> newtonStep(const PlattState& from) const {
        const double pivot = from.bySlopeIntercept / from.byInterceptIntercept;
        const double curvature = from.bySlopeSlope - pivot * from.bySlopeIntercept;
        const double slopeStep = curvature > 0 ? (from.bySlope - pivot * from.byIntercept) / curvature : 0;
        const double interceptStep = from.byIntercept / from.byInterceptIntercept - pivot * slopeStep;
        if (slopeStep * from.bySlope + interceptStep * from.byIntercept < 1e-13 * from.loss)
            return {};
        for (int halvings = 0; halvings < 30; ++halvings) {
            const PlattState next = at(from.slope - std::ldexp(slopeStep, -halvings),
                                       from.intercept - std::ldexp(interceptStep, -halvings));
            if (next.loss < from.loss)
                return next;
        }
        return {};
    }

    std::span<const double> raw_;
    BinaryLabelSpan labels_;
    double negativeTarget_ = 0, positiveTarget_ = 1;
    double centre_ = 0, spread_ = 1;
};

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
        return PlattProblem(raw, labels).solve();
    return fitIsotonic(ThresholdTable(raw, labels, ScoreScale::Margin));
}

} // namespace cutpoint
