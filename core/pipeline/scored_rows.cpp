#include "core/pipeline/scored_rows.h"

#include "core/data/clusters.h"
#include "core/model/loss.h"
#include "core/numeric/parallel.h"

namespace cutpoint {
namespace {

std::shared_ptr<const ClassScores> classScores(const LabelledRows& rows, ScoreMatrix scores, ScoreScale scale) {
    const ClassIds& classes = rows.classes;
    const auto many = std::make_shared<ClassScores>(ClassScores{classes, std::move(scores), clustersOf(rows)});
    many->tables.resize(classes.classCount());
    many->rankings.resize(classes.classCount());
    parallelFor(classes.classCount(), [&](std::size_t id) {
        many->tables[id] =
            ThresholdTable(many->scores.columns[id], classes.againstRest(static_cast<int>(id)), scale, many->clusters);
        many->rankings[id] = rank(many->tables[id]);
    });
    if (showsProbability(scale) && classes.size() > 0)
        many->logLoss = meanLoss(LossKind::Log, many->scores, scale, classes);
    return many;
}

ScoredRowsPtr calledRows(const LabelledRows& rows, const std::shared_ptr<const ClassScores>& many,
                         const ClassRule& rule) {
    const int focus = rule.focus;
    auto scored = std::make_shared<ScoredRows>(ScoredRows{
        rows.table, rows.rows, many->classes.againstRest(focus), many->scores.columns[focus], many->tables[focus],
        many->rankings[focus], many, std::make_shared<ClassTable>(many->scores, many->classes, rule, many->clusters)});
    if (rule.kind == ClassRule::Kind::Confidence)
        scored->confidences = std::make_shared<ThresholdTable>(confidenceTable(*many, scored->thresholds.scale()));
    scored->groups = rows.groups;
    return scored;
}

} // namespace

ThresholdTable confidenceTable(const ClassScores& many, ScoreScale scale) {
    const std::vector<Call> calls = callsOf(many.scores, {});
    Scores best(calls.size());
    BinaryLabels right(calls.size());
    for (std::size_t row = 0; row < calls.size(); ++row) {
        best[row] = calls[row].score;
        right[row] = calls[row].reached == many.classes[row];
    }
    return {best, right, scale};
}

Confusion ScoredRows::countsAt(const Threshold& threshold) const {
    return followsThreshold() ? thresholds.at(threshold) : matrixAt(threshold).againstRest(calls->rule().focus);
}

ClusteredCounts ScoredRows::clusteredAt(const Threshold& threshold) const {
    return followsThreshold() ? thresholds.clustered(thresholds.at(threshold))
                              : clusteredMatrixAt(threshold).againstRest(calls->rule().focus);
}

std::optional<double> ScoredRows::metricAt(Metric metric, const Threshold& threshold) const {
    const ClassMetric* overall = many ? classMetric(metric) : nullptr;
    return overall ? overall->value(matrixAt(threshold)) : valueOf(metric, countsAt(threshold));
}

std::optional<Interval> ScoredRows::intervalAt(Metric metric, const Threshold& threshold) const {
    const ClassMetric* overall = many ? classMetric(metric) : nullptr;
    return overall ? overall->interval(matrixAt(threshold), clusteredMatrixAt(threshold))
                   : intervalOf(metric, countsAt(threshold), clusteredAt(threshold));
}

ScoredRowsPtr scoredRows(const LabelledRows& rows, ScoreMatrix scores, ScoreScale scale) {
    if (rows.classes.classCount() > 2)
        return calledRows(rows, classScores(rows, std::move(scores), scale), {});

    auto scored = std::make_shared<ScoredRows>(
        ScoredRows{.table = rows.table, .scores = std::move(scores).binary(), .groups = rows.groups});
    parallelFor(2, [&](std::size_t task) {
        if (task == 0) {
            scored->thresholds = ThresholdTable(scored->scores, rows.classes.binary(), scale, clustersOf(rows));
            scored->ranking = rank(scored->thresholds);
        } else {
            scored->rows = rows.rows;
            scored->labels = rows.classes.againstRest(1);
        }
    });
    return scored;
}

ScoredRowsPtr rowsAt(const ScoredRows& rows, RowSpan positions) {
    LabelledRows part{.table = rows.table, .groups = rows.groups};
    std::vector<std::uint8_t> ids;
    for (const Row position : positions) {
        part.rows.push_back(rows.rows[position]);
        ids.push_back(static_cast<std::uint8_t>(rows.classAt(position)));
    }
    part.classes = ClassIds(std::move(ids), rows.many ? rows.many->classes.classCount() : 2);
    const ScoreScale scale = rows.thresholds.scale();
    if (rows.many)
        return calledRows(part, classScores(part, rows.many->scores.at(positions), scale), rows.calls->rule());
    Scores scores(positions.size());
    std::ranges::transform(positions, scores.begin(), [&](Row position) { return rows.scores[position]; });
    return scoredRows(part, ScoreMatrix(std::move(scores)), scale);
}

ScoredRowsPtr calledRows(const ScoredRows& rows, const ClassRule& rule) {
    return calledRows(rows.labelled(), rows.many, rule);
}

} // namespace cutpoint
