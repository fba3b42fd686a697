#pragma once

#include "core/metrics/calibration.h"
#include "core/model/model.h"

namespace cutpoint {

class Contest;
struct ModelFamily;

/// Everything learned from one set of training rows.
struct Fit {
    const ModelFamily* family = nullptr;
    /// As it was in force, with the values that were chosen for it. A model from a file has none.
    Recipe recipe;
    Encoder encoder; ///< empty for a model that uses no features
    ModelPtr model;
    ScoreScale scale = ScoreScale::LogOdds; ///< of what `score` returns, calibration included
    std::vector<Calibration> calibrations;  ///< none, or one for each column of scores
    Warnings notes;                         ///< on what was chosen for it, and why
    std::shared_ptr<const Contest> contest; ///< null unless the family was chosen among others
    /// The training rows as `encoder` encodes them, while the pipeline still holds them.
    std::weak_ptr<const DesignMatrix> matrix;

    const Progress& progress() const { return model->progress(); }
    /// The columns that it reads.
    QStringList columns() const { return model->columns(encoder); }
    CalibrationKind calibrationKind() const {
        return calibrations.empty() ? CalibrationKind::None : calibrations.front().kind;
    }
    double defaultThreshold() const {
        const double usual = cutpoint::defaultThreshold(scale);
        return calibrations.empty() ? model->defaultThreshold().value_or(usual) : usual;
    }
    /// From the model's own scores to the fit's.
    ScoreMatrix calibrated(ScoreMatrix own) const;
};
using FitPtr = std::shared_ptr<const Fit>;

/// Raw scores for distinct rows of any table that has the columns, matched by name.
ScoreMatrix score(const Fit& fit, const Table& table, RowSpan rows, const Job& job);
/// The same for rows that the fit's encoder has already encoded.
ScoreMatrix score(const Fit& fit, const DesignMatrix& x, const Job& job);

} // namespace cutpoint
