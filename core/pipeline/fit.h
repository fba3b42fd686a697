#pragma once

#include "core/data/dataset.h"
#include "core/families/forest/forest.h"
#include "core/families/linear/solvers/fit_linear.h"
#include "core/features/encoder.h"
#include "core/metrics/calibration.h"

namespace cutpoint {

struct BaselineFit {
    double score = 0;
};

struct ScoreColumnFit {
    QString column;
};

/// Everything learned from one set of training rows.
struct Fit {
    Encoder encoder; ///< empty for the baseline and a column of scores
    std::variant<LinearFit, ForestFit, BaselineFit, ScoreColumnFit> model;
    ScoreScale scale = ScoreScale::LogOdds; ///< of what `score` returns, calibration included
    Calibration calibration;
    Warnings warnings;

    const LinearFit* linear() const { return std::get_if<LinearFit>(&model); }
    const ForestFit* forest() const { return std::get_if<ForestFit>(&model); }
};
using FitPtr = std::shared_ptr<const Fit>;

/// Encoder, model and calibration from these rows and no others, so that nothing can leak.
Fit fit(const LabelledRows& rows, const QStringList& features, const Recipe& recipe, const Job& job);

/// Raw scores for distinct rows of any table that has the feature columns, matched by name.
Scores score(const Fit& fit, const Table& table, RowSpan rows, const Job& job);
/// The same for rows that a linear model's or a forest's encoder has already encoded.
Scores score(const Fit& fit, const DesignMatrix& x, const Job& job);
Scores uncalibratedScores(const Fit& fit, const DesignMatrix& x, const Job& job);

} // namespace cutpoint
