#pragma once

#include "core/data/label.h"
#include "core/metrics/class_table.h"

namespace cutpoint {

/// What no decision changes about the scores of more than two classes.
struct ClassScores {
    ClassIds classes;
    ScoreMatrix scores; ///< raw
    Clusters clusters;
    std::vector<ThresholdTable> tables; ///< of each class against the rest
    std::vector<Ranking> rankings;      ///< likewise
    std::optional<double> logLoss;

    std::optional<double> rocAuc() const { return macroAverage(rankings, &Ranking::rocAuc); }
};

/// Each row's best score, with the rows whose likeliest class is right as the positives.
ThresholdTable confidenceTable(const ClassScores& many, ScoreScale scale);

/// Rows of one table with their true classes and a model's scores, all in the same order, seen as two classes. Of
/// more than two, those are the class in focus and the rest.
struct ScoredRows {
    TablePtr table;
    Rows rows;
    BinaryLabels labels;
    Scores scores; ///< raw
    ThresholdTable thresholds;
    Ranking ranking;

    // Null for two classes.
    std::shared_ptr<const ClassScores> many;
    std::shared_ptr<const ClassTable> calls;
    std::shared_ptr<const ThresholdTable> confidences; ///< only under the confidence rule

    std::shared_ptr<const Groups> groups; ///< of the table's rows

    LabelledRows labelled() const { return {table, rows, many ? many->classes : ClassIds(labels, 2), groups}; }
    int classAt(std::size_t position) const { return many ? many->classes[position] : labels[position]; }
    std::optional<double> rocAuc() const { return many ? many->rocAuc() : ranking.rocAuc; }
    /// Whether the threshold is one on `scores`, as it always is for two classes.
    bool followsThreshold() const {
        return !calls || (calls->rule().kind == ClassRule::Kind::Threshold && !calls->rule().kept);
    }

    /// For more than two classes.
    ClassConfusion matrixAt(const Threshold& threshold) const {
        return calls->atRaw(rawCut(thresholds.scale(), threshold));
    }
    ClusteredClasses clusteredMatrixAt(const Threshold& threshold) const {
        return calls->clusteredAtRaw(rawCut(thresholds.scale(), threshold));
    }
    /// The calls that are made, whatever the rule. Of many classes, those of the class in focus.
    Confusion countsAt(const Threshold& threshold) const;
    /// How those counts are shared among the groups.
    ClusteredCounts clusteredAt(const Threshold& threshold) const;
    /// Of many classes, accuracy and its like are of them all, and recall and its like of the class in focus.
    std::optional<double> metricAt(Metric metric, const Threshold& threshold) const;
    std::optional<Interval> intervalAt(Metric metric, const Threshold& threshold) const;
};
using ScoredRowsPtr = std::shared_ptr<const ScoredRows>;

/// Sorts and ranks the scores of some rows. Of many classes, each row is given its likeliest.
ScoredRowsPtr scoredRows(const LabelledRows& rows, ScoreMatrix scores, ScoreScale scale);
/// Those at some positions, called in the same way.
ScoredRowsPtr rowsAt(const ScoredRows& rows, RowSpan positions);
/// Rows of many classes, called by another rule.
ScoredRowsPtr calledRows(const ScoredRows& rows, const ClassRule& rule);

} // namespace cutpoint
