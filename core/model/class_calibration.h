#pragma once

#include "core/base/classes.h"
#include "core/metrics/calibration.h"

namespace cutpoint {

/// One for each column of scores: its class against the rest. `Fit::calibrated` applies them.
inline std::vector<Calibration> fitCalibrations(CalibrationKind kind, const ScoreMatrix& raw, const ClassIds& classes) {
    std::vector<Calibration> calibrations;
    calibrations.reserve(raw.columns.size());
    for (int id = classes.classCount() == 2 ? 1 : 0; const Scores& column : raw.columns)
        calibrations.push_back(fitCalibration(kind, column, classes.againstRest(id++)));
    return calibrations;
}

} // namespace cutpoint
