#pragma once

#include "core/data/splitter.h"
#include "core/model/fit.h"

namespace cutpoint {

/// Scores for some of a list of rows.
struct PartialScores {
    Rows positions; ///< rising
    ScoreMatrix scores;
};

/// Calls `work(index, job)` for each split, with progress. They run side by side unless one fit of this family keeps
/// all cores busy, or so many terms would take much memory.
void forEachSplit(const Splits& splits, const ModelFamily& family, std::size_t terms, const Job& job,
                  const std::function<void(std::size_t, const Job&)>& work);

/// The scores of each split's test rows, put in the order of the rows.
PartialScores pooled(const Splits& splits, std::span<const ScoreMatrix> parts);

/// Where the scores come from on which a threshold or a calibration is chosen.
enum class TuningSource {
    InnerFolds,
    OutOfBag,
    TrainingRows, ///< nothing was learned from features that could flatter them
};
TuningSource tuningSource(const Fit& fit, const LabelledRows& rows);

/// Training rows' scores, before calibration, each from a model like this one that did not learn from the row.
PartialScores outOfFoldScores(const Fit& fit, const LabelledRows& rows, const QStringList& features, const Job& job);

} // namespace cutpoint
