#include "core/output/report_content.h"

#include "core/base/text.h"
#include "core/figures/explore/kinds.h"
#include "core/figures/markers/kinds.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/panel_options.h"
#include "core/figures/parts.h"
#include "core/figures/run_names.h"
#include "core/output/report_markers.h"
#include "core/output/report_methods.h"
#include "core/output/report_summary.h"
#include "core/pipeline/class_rule.h"
#include "core/pipeline/pipeline.h"

#include <QFileInfo>

#include <algorithm>

namespace cutpoint {
namespace {

/// Nobody reads a longer table, so its start is enough to show what it holds.
constexpr qsizetype maxRowsByDefault = 200;
constexpr qsizetype maxShownRows = 2000;
constexpr qsizetype sampleReportRows = 20;

TitledSheet settingsTable(const Recipe& recipe, const Decision& decision) {
    Experiment experiment = withoutFiles(recipe);
    experiment.decision = decision;
    for (DataSource* source : {&experiment.recipe.data, &experiment.recipe.validation.data}) {
        // A report is handed on, and should not show where its author keeps files.
        source->file = QFileInfo(source->file).fileName();
        source->labels = QFileInfo(source->labels).fileName();
    }
    TitledSheet table{Text::tr("Settings"), {{Text::tr("Setting"), Text::tr("Value")}}};
    for (const Field& setting : fields()) {
        const QJsonValue value = setting.value(experiment);
        const bool isDefault = value == setting.value({});
        const bool saysNothing =
            value.isNull() || setting.type >= Field::Type::Text || setting.key.endsWith(".example");
        const bool unusedTestFile =
            setting.key.startsWith("validation.data.") && experiment.recipe.validation.kind != ValidationKind::TestFile;
        if (setting.applies(experiment) && !(isDefault && saysNothing) && !unusedTestFile)
            table.sheet.rows.append(std::vector<Sheet::Cell>{{setting.label},
                                                             {value.isDouble() && setting.type != Field::Type::Integer
                                                                  ? formatNumber(value.toDouble())
                                                                  : setting.describe(experiment)}});
    }
    table.note = Text::tr("Settings that are not listed have no effect here, or were left to be worked out.");
    return table;
}

/// Rows at even steps, for a table of cut-offs that would otherwise fill dozens of pages.
TitledSheet thinned(TitledSheet table) {
    constexpr qsizetype maxRows = 40;
    const auto all = table.sheet.rows;
    if (all.size() <= maxRows)
        return table;
    table.sheet.rows.clear();
    for (qsizetype row = 0; row < maxRows; ++row)
        table.sheet.rows.append(all[row * (all.size() - 1) / (maxRows - 1)]);
    table.note = Text::tr("%1 of the cut-offs, at even steps").arg(formatCount(maxRows));
    return table;
}

/// Gathers the tables and figures of a report, each once.
class ReportBuilder {
public:
    ReportBuilder(ReportContent& content, const View& view, const Job& job)
        : content_(content), view_(view), job_(job) {}

    /// As a table among the results, or as a figure. Nothing if it has only a message, or its kind is there already.
    void add(const PanelState& panel, qsizetype maxRows = maxRowsByDefault) {
        const bool repeats = std::ranges::any_of(added_, [&](const PanelState& earlier) {
            return earlier == panel || (earlier.figure == panel.figure && panel.options.isEmpty());
        });
        if (repeats)
            return;
        const FigurePtr figure = buildFigure(panel, view_, job_);
        if (!figure->message.isEmpty())
            return;
        added_.push_back(panel);
        if (panel.figure == "marker-cutoffs")
            content_.appendix.push_back(thinned(tableOf(*figure, maxShownRows).value()));
        else if (std::optional<TitledSheet> table = tableOf(*figure, maxRows))
            content_.results.push_back(panel.figure == "metrics" ? withTraining(*table) : *table);
        else
            content_.figures.push_back(figure);
    }

    void addAll(const QStringList& ids) {
        for (const QString& id : ids)
            add({id});
    }

    /// The odds ratios, if there are any, are a result, and the trained model's weights then go in the appendix.
    void addCoefficients() {
        add({"odds-table"});
        if (const auto weights = has("coefficients") ? std::nullopt : tableOf({"coefficients", {{"show", "model"}}}))
            (has("odds-table") ? content_.appendix : content_.results).push_back(*weights);
    }

    void addColumns() {
        if (const auto columns = has("columns") ? std::nullopt : tableOf({"columns"}))
            content_.appendix.push_back(*columns);
    }

    bool has(const QString& id) const { return std::ranges::count(added_, id, &PanelState::figure) > 0; }
    const std::vector<PanelState>& added() const { return added_; }

private:
    std::optional<TitledSheet> tableOf(const PanelState& panel) const {
        return tableOf(*buildFigure(panel, view_, job_), maxRowsByDefault);
    }

    std::optional<TitledSheet> tableOf(const Figure& figure, qsizetype maxRows) const {
        const Overlay overlay =
            figure.overlay && figure.message.isEmpty() ? figure.overlay(content_.cursor) : Overlay();
        const auto* sheet = std::get_if<Sheet>(&overlay.content);
        if (!sheet)
            return std::nullopt;
        TitledSheet table{figure.title, withoutHistograms(*sheet),
                          withoutMouseHints(joined({figure.note, overlay.caption}))};
        if (const qsizetype rows = table.sheet.rows.size(); rows > maxRows) {
            table.sheet.rows.resize(sampleReportRows);
            table.note = joined(
                {Text::tr("The first %1 of %2").arg(formatCount(sampleReportRows), formatCount(rows)), table.note});
        }
        return table;
    }

    /// The held-out metrics, with those of the training rows beside them.
    TitledSheet withTraining(TitledSheet table) const {
        table.sheet.headers[1] = subsetName(*view_.run, view_.subset);
        if (!view_.run->test)
            return table;
        View view = view_;
        view.subset = Subset::Train;
        const Sheet training = tableOf(*buildFigure({"metrics"}, view, job_), maxShownRows).value().sheet;
        table.sheet.headers << subsetName(*view.run, Subset::Train);
        for (qsizetype row = 0; row < table.sheet.rows.size(); ++row) {
            table.sheet.rows[row].resize(table.sheet.headers.size());
            table.sheet.rows[row].back() = cellOf(training.rows.value(row), 1);
        }
        return table;
    }

    ReportContent& content_;
    const View& view_;
    const Job& job_;
    std::vector<PanelState> added_;
};

QStringList usualFigures(const Run& run, const Decision& decision) {
    QStringList ids{"confusion", "confidence", "scores", "roc", "pr", "thresholds", "calibration", "boundary", "loss"};
    // Impurity favours columns with many values, so the weights figure is left out where it would show that.
    if (run.fit->model->importances().empty())
        ids << "weights";
    ids << "odds" << "importance";
    if (weighsCosts(decision))
        ids << "cost";
    return ids;
}

QStringList standingMessages(Warnings warnings, const Verdict& verdict, WarningCode::Weight weight,
                             const ReportOptions& options) {
    if (verdict.warning)
        warnings.insert(warnings.begin(), *verdict.warning);
    QStringList messages;
    for (const Warning& warning : warnings)
        if (warning.code.weight == weight && !options.dismissed.contains(warning.message))
            messages << warning.message;
    return messages;
}

bool isMarkerStudy(const std::vector<PanelState>& panels) {
    return showsNoModel(panels) && std::ranges::any_of(panels, showsMarkers);
}

MarkerStudy studyOf(const PanelState& panel, const View& view, const Job& job) {
    const FigureKind& kind = *findFigureKind(panel.figure);
    if (!kind.applies(view))
        throw InputError(kind.needs);
    return markerStudy(view, settledOptions(kind, view, panel.options), job);
}

/// The model's warnings and settings say nothing of markers, so they are left out.
void fillMarkerReport(ReportContent& content, const View& view, const ReportOptions& options, const Job& job) {
    using enum ReportSection;
    const PanelState& first = *std::ranges::find_if(options.panels, showsMarkers);
    const MarkerStudy study = studyOf(first, view, job);
    ReportBuilder builder(content, view, job);
    const auto addOnce = [&](const QString& id) {
        if (!builder.has(id))
            builder.add({id, first.options});
    };
    if (options.onePage || options.has(Summary))
        content.summary = markerSummary(study, job);
    if (options.onePage || options.has(Warnings))
        content.warnings = standingMessages(view.table->warnings, {}, WarningCode::Banner, options);
    if (options.onePage) {
        addOnce("marker-roc");
        content.footer = view.table->name;
        return;
    }
    if (options.has(Methods))
        content.methods = methodsWithoutModel(*view.run, markerSentences(study));
    if (options.has(Panels))
        for (const PanelState& panel : options.panels)
            builder.add(panel, maxShownRows);
    if (options.has(Results))
        addOnce("marker-accuracy");
    if (options.has(Results) && study.markers.size() > 1)
        addOnce("marker-pairs");
    if (options.has(Figures))
        addOnce("marker-roc");
    if (options.has(Notes))
        content.notes = standingMessages(view.table->warnings, {}, WarningCode::Note, options);
    if (options.has(Columns))
        builder.addColumns();
}

void fillWholeReport(ReportContent& content, const View& view, const Verdict& verdict, const ReportOptions& options,
                     const Job& job) {
    using enum ReportSection;
    const Run& run = *view.run;
    const Decision& decision = content.cursor.decision;
    ReportBuilder builder(content, view, job);
    if (options.has(Summary))
        content.summary << summaryOf(run, verdict);
    if (!options.has(Warnings))
        content.warnings.clear();
    if (options.has(Methods))
        content.methods = methodsParagraph(run, decision);
    if (options.has(Panels))
        for (const PanelState& panel : options.panels)
            builder.add(panel, maxShownRows);
    if (const auto markers = std::ranges::find_if(builder.added(), showsMarkers);
        options.has(Methods) && markers != builder.added().end())
        content.methods += ' ' + markerSentences(studyOf(*markers, view, job)).join(' ');
    if (options.has(Results)) {
        builder.addAll({"metrics", "classes", "folds", "runs"});
        if (!view.subgroups.isEmpty())
            builder.add({"subgroups"});
        builder.addCoefficients();
    }
    if (options.has(Figures))
        builder.addAll(usualFigures(run, decision));
    if (options.has(Notes))
        content.notes = standingMessages(run.warnings, verdict, WarningCode::Note, options);
    if (options.has(Columns))
        builder.addColumns();
    if (options.has(Settings))
        content.appendix.push_back(settingsTable(run.recipe, decision));
}

void fillOnePage(ReportContent& content, const View& view, const Verdict& verdict, const Job& job) {
    constexpr qsizetype maxWarnings = 4;
    const Run& run = *view.run;
    const Decision& decision = content.cursor.decision;
    content.summary = plainSummaryOf(run, decision, verdict);
    content.footer = provenance(run, verdict.threshold);
    if (const qsizetype more = content.warnings.size() - maxWarnings; more > 1) {
        content.warnings.resize(maxWarnings);
        content.warnings << Text::tr("The full report has %1 more.").arg(formatCount(more));
    }
    ReportBuilder builder(content, view, job);
    if (run.train->many) {
        builder.addAll({"classes", "confusion"});
        return;
    }
    content.results.push_back(plainMetricsOf(run, decision, verdict));
    builder.addAll({"confusion", !view.subgroups.isEmpty() ? "subgroup-rates"
                                 : weighsCosts(decision)   ? "cost"
                                                           : "scores"});
}

} // namespace

std::vector<Choice> reportSectionChoices() {
    return {{"summary", Text::tr("Summary")},          {"warnings", Text::tr("Warnings")},
            {"methods", Text::tr("Methods")},          {"panels", Text::tr("The panels on show")},
            {"results", Text::tr("The usual tables")}, {"figures", Text::tr("The usual figures")},
            {"notes", Text::tr("Notes on the data")},  {"columns", Text::tr("Columns")},
            {"settings", Text::tr("Settings")}};
}

QString usualReportTitle(const QString& dataName, const std::vector<PanelState>& panels) {
    return (isMarkerStudy(panels) ? Text::tr("Marker report: %1") : Text::tr("Classifier report: %1")).arg(dataName);
}

ReportContent reportContent(View view, const Decision& decision, const ReportOptions& options, const Job& job) {
    ReportContent content{.title = options.title.isEmpty() ? usualReportTitle(view.table->name, options.panels)
                                                           : options.title,
                          .date = options.date,
                          .onePage = options.onePage};
    if (isMarkerStudy(options.panels)) {
        fillMarkerReport(content, view, options, job);
        return content;
    }
    view.subset = Subset::Test;
    view.run = withRuleOf(view.run, decision);
    if (decision.rule != Rule::None && !view.run->tuning)
        view.run = withTuningScores(view.run, job);
    const Verdict verdict = decide(*view.run, decision);
    content.warnings = standingMessages(view.run->warnings, verdict, WarningCode::Banner, options);
    content.cursor = {verdict.threshold, decision};
    if (options.onePage)
        fillOnePage(content, view, verdict, job);
    else
        fillWholeReport(content, view, verdict, options, job);
    return content;
}

} // namespace cutpoint
