#include "core/output/report_content.h"

#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/output/report_methods.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"

#include <QFileInfo>

namespace cutpoint {
namespace {

constexpr qsizetype mostReportRows = 200;
/// Nobody reads a longer table, so its start is enough to show what it holds.
constexpr qsizetype sampleReportRows = 20;

/// The table of a figure that is one. Empty if it does not apply.
std::optional<ReportTable> reportTable(const QString& id, const View& view, const Cursor& cursor, const Job& job,
                                       const Options& options = {}) {
    const FigurePtr figure = buildFigure({id, options}, view, job);
    if (!figure->message.isEmpty())
        return std::nullopt;
    const Overlay overlay = figure->overlay(cursor);
    ReportTable table{figure->title, std::get<Sheet>(overlay.content), joined({figure->note, overlay.caption})};
    if (const qsizetype rows = table.sheet.rows.size(); rows > mostReportRows) {
        table.sheet.rows.resize(sampleReportRows);
        table.note =
            joined({Text::tr("The first %1 of %2").arg(formatCount(sampleReportRows), formatCount(rows)), table.note});
    }
    return table;
}

/// The held-out metrics, with those of the training rows beside them.
ReportTable metricsTable(View view, const Cursor& cursor, const Job& job) {
    ReportTable table = reportTable("metrics", view, cursor, job).value();
    table.sheet.headers[1] = subsetName(*view.run, view.subset);
    if (!view.run->test)
        return table;
    view.subset = Subset::Train;
    const Sheet training = reportTable("metrics", view, cursor, job).value().sheet;
    table.sheet.headers << subsetName(*view.run, Subset::Train);
    for (qsizetype row = 0; row < table.sheet.rows.size(); ++row)
        table.sheet.rows[row].push_back(training.rows[row][1]);
    return table;
}

/// Small pictures have no place in a table of text.
ReportTable withoutHistograms(ReportTable table) {
    const qsizetype place = table.sheet.headers.indexOf(Text::tr("Histogram"));
    table.sheet.headers.removeAt(place);
    for (auto& row : table.sheet.rows)
        row.erase(row.begin() + place);
    return table;
}

ReportTable settingsTable(Experiment experiment) {
    for (DataSource* source : {&experiment.recipe.data, &experiment.recipe.validation.data}) {
        source->embedded = source->embeddedLabels = {};
        // A report is handed on, and should not show where its author keeps files.
        source->file = QFileInfo(source->file).fileName();
        source->labels = QFileInfo(source->labels).fileName();
    }
    ReportTable table{Text::tr("Settings"), {{Text::tr("Setting"), Text::tr("Value"), Text::tr("Key")}}};
    for (const Field& setting : fields()) {
        const QJsonValue value = setting.value(experiment);
        const bool isDefault = value == setting.value({});
        const bool saysNothing =
            value.isNull() || setting.type >= Field::Type::Text || setting.key.endsWith(".example");
        const bool unusedTestFile =
            setting.key.startsWith("validation.data.") && experiment.recipe.validation.kind != ValidationKind::TestFile;
        if (setting.applies(experiment) && !(isDefault && saysNothing) && !unusedTestFile)
            table.sheet.rows.append(
                std::vector<Sheet::Cell>{{setting.label}, {setting.describe(experiment)}, {setting.key}});
    }
    table.note = Text::tr("Settings that are not listed have no effect here, or were left to be worked out.");
    return table;
}

QString summaryOfClasses(const Run& run, const Verdict& verdict) {
    const ScoredRows& rows = *run.rows(Subset::Test);
    const ClassConfusion counts = rows.matrixAt(verdict.threshold);
    const auto share = [&](Metric metric) { return formatPercent(rows.metricAt(metric, verdict.threshold)); };
    QStringList sentences{
        Text::tr("%1 for the %2 classes of %3. On %4 %5 rows, accuracy is %6 (always the commonest class: %7), and the "
                 "mean recall of the classes is %8.")
            .arg(run.fit->family->label, formatCount(counts.classCount()), isolated(run.data->label.column),
                 formatCount(counts.decided()), subsetName(run, Subset::Test).toLower(), share(Metric::Accuracy),
                 share(Metric::BaselineAccuracy), formatPercent(macroAverage(Metric::Recall, counts)))};
    if (rows.confidences)
        sentences << Text::tr("A further %1 rows were left undecided.").arg(formatCount(counts.undecided()));
    sentences << verdict.explanation
              << Text::tr("The mean area under the classes' ROC curves is %1.").arg(formatScore(rows.rocAuc()));
    sentences.removeAll(QString());
    return sentences.join(' ');
}

QString summaryOf(const Run& run, const Verdict& verdict) {
    if (run.train->many)
        return summaryOfClasses(run, verdict);
    const Threshold& threshold = verdict.threshold;
    const ScoredRows& rows = *run.rows(Subset::Test);
    const Confusion counts = verdict.expected.value_or(rows.thresholds.at(threshold));
    const auto share = [&](Metric metric) { return formatMetric(metric, valueOf(metric, counts)); };
    return Text::tr("%1 for %2. On %3 %4 rows, at threshold %5, accuracy is %6 (always the commoner class: %7), "
                    "precision %8 and recall %9.")
               .arg(run.fit->family->label, isolated(run.data->label.positive), formatCount(counts.total()),
                    subsetName(run, Subset::Test).toLower(), formatNumber(threshold), share(Metric::Accuracy),
                    share(Metric::BaselineAccuracy), share(Metric::Precision), share(Metric::Recall)) +
           (verdict.expected ? ' ' + Text::tr("Those shares are what new rows can expect: each fold was judged at the "
                                              "threshold that the other folds chose.")
                             : QString()) +
           ' ' + Text::tr("The area under the ROC curve is %1.").arg(formatScore(rows.ranking.rocAuc));
}

std::vector<FigurePtr> reportFigures(const View& view, const Decision& decision, const Job& job) {
    QStringList ids{"confusion", "confidence", "scores", "roc", "pr", "thresholds", "calibration", "boundary", "loss"};
    // Impurity favours columns with many values, so the weights figure is left out where it would show that.
    if (view.run->fit->model->importances().empty())
        ids << "weights";
    ids << "odds" << "importance";
    if (decision.rule == Rule::Cost)
        ids << "cost";
    std::vector<FigurePtr> figures;
    for (const QString& id : ids)
        if (FigurePtr figure = buildFigure({id}, view, job); figure->message.isEmpty())
            figures.push_back(std::move(figure));
    return figures;
}

/// The odds ratios, if there are any, are a result, and the trained model's weights then go in the appendix.
void addCoefficientTables(ReportContent& content, const View& view, const Job& job) {
    std::optional<ReportTable> first = reportTable("coefficients", view, content.cursor, job, {{"show", "odds"}});
    if (!first)
        return;
    if (first->sheet.headers.contains(Text::tr("Odds ratio"))) {
        first->title = Text::tr("Odds ratios");
        content.appendix.push_back(reportTable("coefficients", view, content.cursor, job, {{"show", "model"}}).value());
    }
    content.results.push_back(*first);
}

} // namespace

ReportContent reportContent(View view, const Decision& decision, const Job& job) {
    view.subset = Subset::Test;
    view.run = withRuleOf(view.run, decision);
    if (decision.rule != Rule::None && !view.run->tuning)
        view.run = withTuningScores(view.run, job);
    const Run& run = *view.run;
    const Verdict verdict = decide(run, decision);
    ReportContent content{.title = Text::tr("Classifier report: %1").arg(view.table->name),
                          .summary = summaryOf(run, verdict),
                          .figures = reportFigures(view, decision, job),
                          .cursor = {verdict.threshold, decision},
                          .methods = methodsParagraph(run, decision)};
    for (const Warning& warning : run.warnings)
        content.warnings << warning.message;
    if (verdict.warning)
        content.warnings << verdict.warning->message;

    content.results.push_back(metricsTable(view, content.cursor, job));
    for (const char* id : {"classes", "folds", "runs"})
        if (const auto table = reportTable(id, view, content.cursor, job))
            content.results.push_back(*table);
    addCoefficientTables(content, view, job);
    if (const auto columns = reportTable("columns", view, content.cursor, job))
        content.appendix.push_back(withoutHistograms(*columns));
    content.appendix.push_back(settingsTable({run.recipe, decision}));
    return content;
}

} // namespace cutpoint
