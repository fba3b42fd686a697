#include "core/pipeline/report.h"

#include "core/families/list.h"
#include "core/model/json.h"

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
QJsonObject countsJson(const Confusion& counts, QJsonObject intervals = {}) {
    QJsonObject json{{"tp", countJson(counts.tp)},
                     {"fp", countJson(counts.fp)},
                     {"fn", countJson(counts.fn)},
                     {"tn", countJson(counts.tn)}};
    for (const MetricInfo& metric : metricInfos()) {
        json[metric.key] = numberJson(valueOf(metric.metric, counts));
        if (metric.isShare)
            intervals[metric.key] = intervalJson(intervalOf(metric.metric, counts));
    }
    json["intervals"] = intervals;
    return json;
}

QJsonObject metricsJson(const ScoredRows& rows, const Threshold& threshold) {
    const Ranking& ranking = rows.ranking;
    QJsonObject json = countsJson(rows.thresholds.at(threshold), {{"roc_auc", intervalJson(ranking.rocAucInterval)}});
    json["roc_auc"] = numberJson(ranking.rocAuc);
    json["average_precision"] = numberJson(ranking.averagePrecision);
    json["log_loss"] = numberJson(ranking.logLoss);
    json["brier"] = numberJson(ranking.brier);
    return json;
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
        json[info(metric).key] = numberJson(valueOf(metric, counts));
    if (scores.sampled)
        json["sample"] = countJson(counts.total());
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
        QJsonObject json = metricsJson(*fold.test, threshold);
        if (const Progress& progress = fold.fit->progress(); progress.solver) {
            json["converged"] = progress.converged();
            json["epochs"] = progress.steps;
        }
        folds << json;
    }
    return folds;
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

QJsonObject report(const Run& run, const Verdict& verdict) {
    const Threshold& threshold = verdict.threshold;
    const auto& [read, prepare, fit, evaluate] = run.seconds;
    QJsonObject json{
        {"rows", QJsonObject{{"train", countJson(run.train->rows.size())},
                             {"test", countJson(run.test ? run.test->rows.size() : 0)},
                             {"left_out", countJson(run.data->leftOut)}}},
        {"positive", run.data->label.positive},
        {"features", QJsonArray::fromStringList(run.fit->columns())},
        {"fit", fitJson(run)},
        {"history", historyJson(run, threshold)},
        {"threshold", threshold.shown},
        {"train", metricsJson(*run.train, threshold)},
        {"warnings", warningsJson(run.warnings, verdict)},
        {"seconds", QJsonObject{{"read", read}, {"prepare", prepare}, {"fit", fit}, {"evaluate", evaluate}}}};
    if (!verdict.explanation.isEmpty())
        json["threshold_note"] = verdict.explanation;
    if (threshold.logOdds)
        json["threshold_log_odds"] = *threshold.logOdds;
    if (verdict.expected)
        json["expected"] = countsJson(*verdict.expected);
    if (run.test)
        json["test"] = metricsJson(*run.test, threshold);
    if (!run.folds.empty())
        json["folds"] = foldsJson(run, threshold);
    return json;
}

} // namespace cutpoint
