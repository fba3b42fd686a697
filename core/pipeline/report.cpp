#include "core/pipeline/report.h"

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

QJsonObject metricsJson(const ScoredRows& rows, double threshold) {
    const Confusion counts = rows.thresholds.at(threshold);
    const Ranking& ranking = rows.ranking;
    QJsonObject json{{"tp", countJson(counts.tp)},
                     {"fp", countJson(counts.fp)},
                     {"fn", countJson(counts.fn)},
                     {"tn", countJson(counts.tn)},
                     {"roc_auc", numberJson(ranking.rocAuc)},
                     {"average_precision", numberJson(ranking.averagePrecision)},
                     {"log_loss", numberJson(ranking.logLoss)},
                     {"brier", numberJson(ranking.brier)}};
    QJsonObject intervals{{"roc_auc", intervalJson(ranking.rocAucInterval)}};
    for (const MetricInfo& metric : metricInfos()) {
        json[metric.key] = numberJson(valueOf(metric.metric, counts));
        if (metric.isShare)
            intervals[metric.key] = intervalJson(intervalOf(metric.metric, counts));
    }
    json["intervals"] = intervals;
    return json;
}

QJsonObject fitJson(const Run& run) {
    const ModelFamily& family = *run.fit->family;
    QJsonObject json = family.report ? family.report(*run.fit, *run.data) : QJsonObject();
    json["model"] = family.id;
    return json;
}

QJsonObject epochJson(const EpochScores& scores, double threshold) {
    QJsonObject json{{"loss", numberJson(scores.loss)}, {"roc_auc", numberJson(scores.rocAuc)}};
    const Confusion counts = scores.thresholds.at(threshold);
    for (const Metric metric : {Metric::Accuracy, Metric::Precision, Metric::Recall})
        json[info(metric).key] = numberJson(valueOf(metric, counts));
    if (scores.sampled)
        json["sample"] = countJson(counts.total());
    return json;
}

QJsonArray historyJson(const Run& run, double threshold) {
    QJsonArray history;
    for (const auto& epoch : run.history) {
        QJsonObject json{{"epoch", epoch->epoch}, {"train", epochJson(epoch->train, threshold)}};
        if (epoch->test)
            json["test"] = epochJson(*epoch->test, threshold);
        history << json;
    }
    return history;
}

QJsonArray foldsJson(const Run& run, double threshold) {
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
    const double threshold = verdict.threshold;
    const auto& [read, prepare, fit, evaluate] = run.seconds;
    QJsonObject json{
        {"rows", QJsonObject{{"train", countJson(run.train->rows.size())},
                             {"test", countJson(run.test ? run.test->rows.size() : 0)},
                             {"left_out", countJson(run.data->leftOut)}}},
        {"positive", run.data->label.positive},
        {"fit", fitJson(run)},
        {"history", historyJson(run, threshold)},
        {"threshold", threshold},
        {"train", metricsJson(*run.train, threshold)},
        {"warnings", warningsJson(run.warnings, verdict)},
        {"seconds", QJsonObject{{"read", read}, {"prepare", prepare}, {"fit", fit}, {"evaluate", evaluate}}}};
    if (!verdict.explanation.isEmpty())
        json["threshold_note"] = verdict.explanation;
    if (run.test)
        json["test"] = metricsJson(*run.test, threshold);
    if (!run.folds.empty())
        json["folds"] = foldsJson(run, threshold);
    return json;
}

} // namespace cutpoint
