#include "core/project/live_text.h"

#include "core/base/text.h"
#include "core/figures/pins.h"

#include <QRegularExpression>

namespace cutpoint {
namespace {

struct Reading {
    const Run& run;
    const ScoredRows& rows;
    Confusion counts;
    Threshold threshold;
};
using LiveFigures = std::map<QString, std::function<QString(const Reading&)>>;

QString zeroWeights(const Reading& r) {
    const LinearModel* linear = r.run.fit->model->linear();
    const std::span<const LinearModel> models = linear ? std::span(linear, 1) : r.run.fit->model->linearByClass();
    std::size_t zeros = 0;
    for (const LinearModel& model : models)
        zeros += std::ranges::count(model.weights, 0.0);
    return models.empty() ? formatNumber({}) : formatCount(zeros);
}

LiveFigures makeLiveFigures() {
    LiveFigures figures{
        {"threshold", [](const Reading& r) { return formatNumber(r.threshold, 3); }},
        {"positive", [](const Reading& r) { return isolated(r.run.label().positive); }},
        {"rows", [](const Reading& r) { return formatCount(r.counts.total()); }},
        {"tp", [](const Reading& r) { return formatCount(r.counts.tp); }},
        {"fp", [](const Reading& r) { return formatCount(r.counts.fp); }},
        {"fn", [](const Reading& r) { return formatCount(r.counts.fn); }},
        {"tn", [](const Reading& r) { return formatCount(r.counts.tn); }},
        {"errors",
         [](const Reading& r) {
             const std::optional<double> right = r.rows.metricAt(Metric::Accuracy, r.threshold);
             return formatPercent(right ? std::optional(1 - *right) : std::nullopt);
         }},
        {"roc_auc", [](const Reading& r) { return formatFixed(r.rows.rocAuc(), 3); }},
        {"average_precision", [](const Reading& r) { return formatFixed(r.rows.ranking.averagePrecision, 3); }},
        {"log_loss",
         [](const Reading& r) { return formatFixed(r.rows.many ? r.rows.many->logLoss : r.rows.ranking.logLoss, 3); }},
        {"epochs",
         [](const Reading& r) {
             return r.run.history.empty() ? formatNumber({}) : formatCount(r.run.fit->progress().steps);
         }},
        {"objective", [](const Reading& r) { return formatFixed(r.run.fit->progress().objective, 4); }},
        {"undecided", [](const Reading& r) { return formatCount(r.rows.rows.size() - r.counts.total()); }},
        {"zero_weights", zeroWeights}};
    for (const MetricInfo& metric : metricInfos())
        figures[metric.key] = [&metric](const Reading& r) {
            const auto value = r.rows.metricAt(metric.metric, r.threshold);
            return metric.isShare ? formatPercent(value) : formatFixed(value, 2);
        };
    for (const ClassMetric& metric : classMetrics())
        figures.try_emplace(metric.key, [&metric](const Reading& r) {
            const auto value = r.rows.many ? metric.value(r.rows.matrixAt(r.threshold)) : std::nullopt;
            return metric.isShare ? formatPercent(value) : formatFixed(value, 2);
        });
    return figures;
}

QString liveFigure(const QRegularExpressionMatch& placeholder, const View& view, Threshold threshold) {
    static const LiveFigures figures = makeLiveFigures();
    const QString name = placeholder.captured("name");
    if (!figures.contains(name)) {
        QStringList known;
        for (const auto& figure : figures)
            known << figure.first;
        throw InputError(Text::tr("There is no live figure %1.").arg(quoted(name)) + suggestion(name, known));
    }
    const std::size_t pin = placeholder.captured("pin").toUInt();
    const RunPtr run = pin == 0 ? view.run : pin <= view.pins.size() ? view.pins[pin - 1].run : nullptr;
    if (!run || !view.run)
        return "…";
    if (pin > 0)
        threshold = thresholdOf(view.pins[pin - 1], *view.run)({threshold});
    const ScoredRows& rows = *run->rows(placeholder.hasCaptured("train") ? Subset::Train : Subset::Test);
    return figures.at(name)({*run, rows, rows.countsAt(threshold), threshold});
}

} // namespace

QString liveText(const QString& text, const View& view, const Threshold& threshold) {
    static const QRegularExpression placeholder(R"(\{\{|\{(?:pin(?<pin>[1-9])\.)?(?<train>train\.)?(?<name>[\w.]+)\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        filled += text.mid(done, match.capturedStart() - done);
        filled += match.hasCaptured("name") ? liveFigure(match, view, threshold) : "{";
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

void checkLiveText(const QString& text) {
    liveText(text, {}, 0);
}

} // namespace cutpoint
