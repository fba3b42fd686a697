#include "core/pipeline/report.h"

#include "core/families/list.h"
#include "core/metrics/usefulness.h"
#include "core/model/json.h"
#include "core/pipeline/subgroups.h"

#include <QJsonArray>

namespace cutpoint {
namespace {

QJsonValue countJson(std::size_t count) {
    return static_cast<qint64>(count);
}

QJsonValue intervalJson(const std::optional<Interval>& interval) {
    return interval ? QJsonArray{interval->low, interval->high} : QJsonValue();
}

/// `intervals` holds any that are known besides those of the counts.
QJsonObject countsJson(const Confusion& counts, const ClusteredCounts& clustered, QJsonObject intervals = {}) {
    QJsonObject json{{"tp", countJson(counts.tp)},
                     {"fp", countJson(counts.fp)},
                     {"fn", countJson(counts.fn)},
                     {"tn", countJson(counts.tn)}};
    for (const MetricInfo& metric : metricInfos()) {
        json[metric.key] = numberJson(valueOf(metric.metric, counts));
        if (metric.hasInterval())
            intervals[metric.key] = intervalJson(intervalOf(metric.metric, counts, clustered));
    }
    json["intervals"] = intervals;
    return json;
}

QJsonObject twoClassJson(const Confusion& counts, const ClusteredCounts& clustered, const Ranking& ranking) {
    QJsonObject json = countsJson(counts, clustered, {{"roc_auc", intervalJson(ranking.rocAucInterval)}});
    json["roc_auc"] = numberJson(ranking.rocAuc);
    json["average_precision"] = numberJson(ranking.averagePrecision);
    json["log_loss"] = numberJson(ranking.logLoss);
    json["brier"] = numberJson(ranking.brier);
    return json;
}

/// The scores of the rows that are not left undecided.
std::shared_ptr<const ClassScores> decidedScores(const ScoredRows& rows, const Threshold& threshold) {
    if (!rows.confidences)
        return rows.many;
    const ScoreScale scale = rows.thresholds.scale();
    const double cut = rawCut(scale, threshold);
    Rows positions;
    for (Row position = 0; position < rows.rows.size(); ++position)
        if (rows.calls->calls()[position].score >= cut)
            positions.push_back(position);
    return scoredRows(rows.labelled().at(positions), rows.many->scores.at(positions), scale)->many;
}

QJsonObject metricsJson(const ScoredRows& rows, const Label& label, const Threshold& threshold) {
    if (!rows.many)
        return twoClassJson(rows.countsAt(threshold), rows.clusteredAt(threshold), rows.ranking);

    const ClassConfusion counts = rows.matrixAt(threshold);
    const ClusteredClasses clustered = rows.clusteredMatrixAt(threshold);
    const auto scores = decidedScores(rows, threshold);
    const QStringList names = label.classNames();
    QJsonArray matrix;
    QJsonObject byClass;
    for (int truth = 0; truth < counts.classCount(); ++truth) {
        QJsonArray row;
        for (int called = 0; called < counts.classCount(); ++called)
            row << countJson(counts.count(truth, called));
        matrix << row;
        byClass[names[truth]] =
            twoClassJson(counts.againstRest(truth), clustered.againstRest(truth), scores->rankings[truth]);
    }
    QJsonObject json{{"matrix", matrix},
                     {"by_class", byClass},
                     {"undecided", countJson(counts.undecided())},
                     {"log_loss", numberJson(scores->logLoss)},
                     {"roc_auc", numberJson(scores->rocAuc())}};
    QJsonObject intervals;
    for (const ClassMetric& metric : classMetrics()) {
        json[metric.key] = numberJson(metric.value(counts));
        if (metric.bounds)
            intervals[metric.key] = intervalJson(metric.interval(counts, clustered));
    }
    json["intervals"] = intervals;
    return json;
}

/// Of many classes, only the threshold rule has a positive class and a threshold.
void describeClasses(QJsonObject& json, const Run& run) {
    json["classes"] = QJsonArray::fromStringList(run.data->label.classNames());
    if (run.rule().kind == ClassRule::Kind::Confidence)
        json["confidence"] = QJsonValue(json["threshold"]);
    if (run.rule().kind != ClassRule::Kind::Threshold)
        json["positive"] = json["threshold"] = QJsonValue();
}

QJsonObject fitJson(const Run& run) {
    const ModelFamily& family = *run.fit->family;
    QJsonObject json = family.report ? family.report(*run.fit, *run.data) : QJsonObject();
    if (run.fit->contest)
        json["candidates"] = familyOf(run.recipe).report(*run.fit, *run.data)["candidates"];
    json["model"] = family.id;
    return json;
}

QJsonObject epochJson(const EpochScores& scores, const Threshold& threshold) {
    QJsonObject json{{"loss", numberJson(scores.loss)}, {"roc_auc", numberJson(scores.rocAuc)}};
    const Confusion counts = scores.thresholds.at(threshold);
    for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall})
        json[info(metric).key] = numberJson(scores.many ? scores.many->of(metric) : valueOf(metric, counts));
    if (scores.sampled)
        json["sample"] = countJson(scores.rows);
    return json;
}

QJsonArray historyJson(const Run& run, const Threshold& threshold) {
    QJsonArray history;
    for (const auto& epoch : run.history) {
        QJsonObject json{{"epoch", epoch->epoch}, {"train", epochJson(epoch->train, threshold)}};
        if (epoch->test)
            json["test"] = epochJson(*epoch->test, threshold);
        history << json;
    }
    return history;
}

QJsonArray foldsJson(const Run& run, const Threshold& threshold) {
    QJsonArray folds;
    for (const Fold& fold : run.folds) {
        QJsonObject json = metricsJson(*fold.test, run.data->label, threshold);
        if (const Progress& progress = fold.fit->progress(); progress.solver) {
            json["converged"] = progress.converged();
            json["epochs"] = progress.steps;
        }
        folds << json;
    }
    return folds;
}

QJsonObject subgroupsJson(const Run& run, const QString& column, const Threshold& threshold) {
    QJsonObject json;
    for (const Subgroup& subgroup : subgroupsOf(*run.rows(Subset::Test), column))
        json[subgroup.name] = metricsJson(*subgroup.rows, run.data->label, threshold);
    return json;
}

QJsonObject costsJson(const TotalCosts& costs) {
    return {{"total", costs.model}, {"flagging_all", costs.flaggingAll}, {"flagging_none", costs.flaggingNone}};
}

QJsonArray warningsJson(Warnings warnings, const Verdict& verdict) {
    if (verdict.warning)
        warnings.push_back(*verdict.warning);
    QJsonArray json;
    for (const Warning& warning : warnings)
        json << QJsonObject{{"code", warning.code.name}, {"message", warning.message}};
    return json;
}

} // namespace

QJsonObject report(const Run& run, const Verdict& verdict, const Decision& decision) {
    const Threshold& threshold = verdict.threshold;
    const auto& [read, prepare, fit, evaluate] = run.seconds;
    QJsonObject json{
        {"rows", QJsonObject{{"train", countJson(run.train->rows.size())},
                             {"test", countJson(run.test ? run.test->rows.size() : 0)},
                             {"left_out", countJson(run.data->leftOut)}}},
        {"features", QJsonArray::fromStringList(run.fit->columns())},
        {"positive", run.label().positive},
        {"fit", fitJson(run)},
        {"history", historyJson(run, threshold)},
        {"threshold", threshold.shown},
        {"train", metricsJson(*run.train, run.data->label, threshold)},
        {"warnings", warningsJson(run.warnings, verdict)},
        {"seconds", QJsonObject{{"read", read}, {"prepare", prepare}, {"fit", fit}, {"evaluate", evaluate}}}};
    if (run.train->many)
        describeClasses(json, run);
    if (!verdict.explanation.isEmpty())
        json["threshold_note"] = verdict.explanation;
    if (threshold.logOdds)
        json["threshold_log_odds"] = *threshold.logOdds;
    if (verdict.expected)
        json["expected"] = countsJson(*verdict.expected, run.rows(Subset::Test)->clusteredAt(threshold));
    if (run.test)
        json["test"] = metricsJson(*run.test, run.data->label, threshold);
    if (!run.folds.empty())
        json["folds"] = foldsJson(run, threshold);
    if (!decision.subgroups.isEmpty())
        json["subgroups"] = subgroupsJson(run, decision.subgroups, threshold);
    const auto costs = totalCosts(verdict.expected.value_or(run.rows(Subset::Test)->countsAt(threshold)), decision);
    if (costs && decision.rule == Rule::Cost)
        json["cost"] = costsJson(*costs);
    return json;
}

} // namespace cutpoint
