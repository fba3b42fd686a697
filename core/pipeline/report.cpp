#include "core/pipeline/report.h"

#include "core/pipeline/coefficients.h"
#include "core/settings/fields.h"

#include <QJsonArray>

namespace cutpoint {
namespace {

/// Sorted first, as an object with many keys is slow to fill in any other order.
using Members = std::map<QString, QJsonValue>;

QJsonObject objectOf(const Members& members) {
    QJsonObject object;
    for (const auto& [key, value] : members)
        object.insert(key, value);
    return object;
}

QJsonValue numberJson(std::optional<double> value) {
    return value && std::isfinite(*value) ? QJsonValue(*value) : QJsonValue();
}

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

QJsonObject linearJson(const Run& run) {
    const LinearFit& fit = *run.fit->linear();
    const Coefficients table = coefficients(run, Job());
    Members values;
    Members ratios;
    for (const auto& [term, value, error, odds] : table.terms) {
        values[term] = numberJson(value);
        if (odds)
            ratios[term] = QJsonObject{{"value", numberJson(odds->value)},
                                       {"low", numberJson(odds->interval.low)},
                                       {"high", numberJson(odds->interval.high)},
                                       {"p", numberJson(odds->p)},
                                       {"standard_error", numberJson(error)}};
    }
    QJsonObject json{{"solver", choiceOf(fit.solver).name},
                     {"converged", fit.termination == Termination::Converged},
                     {"epochs", fit.epochs},
                     {"objective", numberJson(fit.objective)},
                     {"intercept", numberJson(table.intercept.value)},
                     {"coefficients", objectOf(values)}};
    if (fit.learningRate)
        json["learning_rate"] = numberJson(fit.learningRate);
    if (table.whyNoErrors.isEmpty())
        json["odds_ratios"] = objectOf(ratios);
    return json;
}

QJsonObject forestJson(const ForestFit& fit, const Encoder& encoder) {
    Members importances;
    for (std::size_t term = 0; term < fit.importances.size(); ++term)
        importances[encoder.terms[term].name] = fit.importances[term];
    return {{"trees", countJson(fit.forest.trees.size())}, {"importances", objectOf(importances)}};
}

QJsonObject fitJson(const Run& run) {
    QJsonObject json;
    if (run.fit->linear())
        json = linearJson(run);
    else if (const ForestFit* forest = run.fit->forest())
        json = forestJson(*forest, run.fit->encoder);
    json["model"] = choiceOf(run.recipe.model.kind).name;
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
        if (fold.fit->linear()) {
            json["converged"] = fold.converged;
            json["epochs"] = fold.epochs;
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
        json << QJsonObject{{"code", warning.code}, {"message", warning.message}};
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
