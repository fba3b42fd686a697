#pragma once

#include "core/experiment/experiment.h"
#include "core/metrics/threshold_table.h"

namespace cutpoint {

/// A map from a model's raw scores to scores that can be read as probabilities. The default changes nothing.
struct Calibration {
    CalibrationKind kind = CalibrationKind::None;
    double slope = 1; ///< Platt: the log-odds are `slope * raw + intercept`
    double intercept = 0;
    std::vector<double> knots; ///< isotonic: rising raw scores, joined by straight lines and level beyond the ends
    std::vector<double> probabilities; ///< isotonic: one for each knot

    /// The scale of calibrated scores, given that of the model's own.
    ScoreScale scale(ScoreScale before) const;
    void apply(std::span<double> raw) const;
    bool operator==(const Calibration&) const = default;
};

/// As scikit-learn's CalibratedClassifierCV with `ensemble=False`. The scores must be out of fold.
Calibration fitCalibration(CalibrationKind kind, std::span<const double> raw, BinaryLabelSpan labels);

} // namespace cutpoint
