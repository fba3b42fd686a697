#pragma once

#include "core/data/dataset.h"
#include "core/features/encoder.h"
#include "core/metrics/score_scale.h"
#include "core/models/forest.h"
#include "core/models/linear.h"

namespace cutpoint {

struct BaselineFit {
    double score = 0;
};

struct ScoreColumnFit {
    QString column;
};

/// Everything learned from one set of training rows.
struct Fit {
    Encoder encoder;
    std::variant<LinearFit, ForestFit, BaselineFit, ScoreColumnFit> model;
    ScoreScale scale = ScoreScale::LogOdds;
    Warnings warnings;

    const LinearFit* linear() const { return std::get_if<LinearFit>(&model); }
    const ForestFit* forest() const { return std::get_if<ForestFit>(&model); }
};

/// Raw scores for rows of any table that has the feature columns, matched by name.
Scores score(const Fit& fit, const Table& table, RowSpan rows, const Job& job);

} // namespace cutpoint
