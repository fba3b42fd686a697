#include "core/base/text.h"
#include "core/data/clusters.h"
#include "core/data/time_splits.h"
#include "core/figures/groups_note.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/run_names.h"
#include "core/metrics/diagnostic.h"
#include "core/metrics/uncertainty.h"

#include <QFileInfo>

#include <algorithm>

// Tables of metrics: for the run, for each fold, and for each pin.

namespace cutpoint {
namespace {

using CellRow = std::vector<Sheet::Cell>;

Sheet::Cell metricCell(Metric metric, std::optional<double> value) {
    return {formatMetric(metric, value), value};
}

Sheet metricsSheet(const ScoredRows& rows, const Cursor& cursor) {
    const Confusion counts = rows.thresholds.at(cursor.threshold);
    const ClusteredCounts clustered = rows.thresholds.clustered(counts);
    Sheet sheet = sheetOfMetrics();
    for (const MetricInfo& each : metricInfos()) {
        const auto cell = [&](std::optional<double> value) { return metricCell(each.metric, value); };
        sheet.rows.append(rowWithInterval(each.label, valueOf(each.metric, counts),
                                          intervalOf(each.metric, counts, clustered), cell));
        if (const auto& prevalence = cursor.decision.prevalence;
            prevalence && (each.metric == Metric::Precision || each.metric == Metric::Npv)) {
            const QString name = Text::tr("%1 at %2% prevalence").arg(each.label, formatNumber(100 * *prevalence, 3));
            const std::optional<DiagnosticEstimate> there =
                predictiveValueAt(each.metric, counts, clustered, *prevalence);
            sheet.rows.append(there ? rowWithInterval(name, there->value, there->interval, cell)
                                    : rowWithInterval(name, {}, {}, cell));
        }
    }
    const Ranking& ranking = rows.ranking;
    sheet.rows.append(rowWithInterval(Text::tr("AUC"), ranking.rocAuc, ranking.rocAucInterval, scoreCell));
    sheet.rows.append(rowWithInterval(Text::tr("Average precision"), ranking.averagePrecision, {}, scoreCell));
    if (showsProbability(rows.thresholds.scale())) {
        sheet.rows.append(rowWithInterval(Text::tr("Log loss"), ranking.logLoss, {}, scoreCell));
        sheet.rows.append(rowWithInterval(Text::tr("Brier score"), ranking.brier, {}, scoreCell));
    }
    return sheet;
}

Figure buildMetrics(const View& view, const Options&, const Job&) {
    if (hasManyClasses(view))
        return classMetricsFigure(view);
    const ScoredRowsPtr rows = shownRows(view);
    return {.note = joined({shownRowsCount(view), Text::tr("Intervals: Wilson; log scale for LR; DeLong for AUC"),
                            groupsNote(*rows)}),
            .overlay = [rows](const Cursor& cursor) { return Overlay{metricsSheet(*rows, cursor)}; }};
}

/// The metrics by which folds and pins are compared; AUC follows them.
constexpr std::array comparedMetrics{Metric::Accuracy, Metric::Precision, Metric::Recall};

QStringList comparedHeaders(QStringList headers) {
    for (const Metric metric : comparedMetrics)
        headers << info(metric).label;
    return headers << Text::tr("AUC");
}

QString meansNote(const View& view) {
    return hasManyClasses(view) ? Text::tr("Precision, recall and AUC are means over the classes") : QString();
}

CellRow comparedRow(CellRow row, const ScoredRows& rows, const Threshold& threshold) {
    for (const Metric metric : comparedMetrics)
        row.push_back(metricCell(metric, rows.many && !classMetric(metric)
                                             ? macroAverage(metric, rows.matrixAt(threshold))
                                             : rows.metricAt(metric, threshold)));
    row.push_back(scoreCell(rows.rocAuc()));
    return row;
}

/// A statistic of each compared column; undefined where any fold's value is.
CellRow summaryRow(const QString& name, const QList<CellRow>& folds, double NumberSummary::* statistic) {
    CellRow row{{name}};
    for (std::size_t column = 0; column <= comparedMetrics.size(); ++column) {
        std::vector<double> values;
        for (const CellRow& fold : folds)
            values.push_back(fold[column + 1].number.value_or(std::nan("")));
        const NumberSummary summary = summariseNumbers(values);
        const auto value = summary.count == values.size() ? std::optional(summary.*statistic) : std::nullopt;
        row.push_back(column < comparedMetrics.size() ? metricCell(comparedMetrics[column], value) : scoreCell(value));
    }
    row.resize(folds.front().size());
    return row;
}

QString convergenceWord(const Progress& progress) {
    if (progress.termination == Termination::LevelledOff)
        return Text::tr("levelled off");
    return progress.converged() ? Text::tr("yes") : Text::tr("no");
}

/// The times that each fold is tested on; none unless the folds go by time.
QStringList foldPeriods(const Run& run) {
    QStringList periods;
    for (std::size_t fold = 0; run.data->train.times && fold < run.folds.size(); ++fold) {
        const auto [first, last] = timeSpan(run.data->train.at((*run.splits)[fold].test));
        periods << (first == last ? first : Text::tr("%1 to %2").arg(first, last));
    }
    return periods;
}

Sheet foldsSheet(const Run& run, const QStringList& periods, const Threshold& threshold) {
    Sheet sheet{comparedHeaders({Text::tr("Fold")})};
    if (run.fit->progress().solver)
        sheet.headers << Text::tr("Converged");
    if (!periods.isEmpty())
        sheet.headers << Text::tr("Period");
    for (const Fold& fold : run.folds) {
        CellRow row = comparedRow({{QString::number(sheet.rows.size() + 1)}}, *fold.test, threshold);
        if (run.fit->progress().solver)
            row.push_back({convergenceWord(fold.fit->progress())});
        if (!periods.isEmpty())
            row.push_back({periods[sheet.rows.size()]});
        sheet.rows.append(row);
    }
    sheet.rows += QList{summaryRow(Text::tr("Mean"), sheet.rows, &NumberSummary::mean),
                        summaryRow(Text::tr("SD"), sheet.rows, &NumberSummary::deviation)};
    return sheet;
}

Figure buildFolds(const View& view, const Options&, const Job&) {
    return {.note = meansNote(view),
            .overlay = [run = view.run, periods = foldPeriods(*view.run)](const Cursor& cursor) {
                return Overlay{foldsSheet(*run, periods, cursor.threshold)};
            }};
}

Sheet::Cell differenceCell(double difference) {
    return {(difference > 0 ? "+" : "") + formatScore(difference), difference};
}

/// DeLong's paired test against the current run: the difference in AUC, and its p-value.
CellRow againstCurrent(const Run& pinned, const View& view) {
    if (const QString why = whyNotComparable(pinned, *view.run, view.subset); !why.isEmpty())
        return {{why}, {}};
    const ScoredRows& first = *pinned.rows(view.subset);
    const ScoredRows& second = *shownRows(view);
    if (first.many) {
        const double difference = first.rocAuc().value_or(NAN) - second.rocAuc().value_or(NAN);
        return {std::isnan(difference) ? scoreCell({}) : differenceCell(difference), {}};
    }
    // A run that is still training may have scored only a sample.
    const auto test = first.rows == second.rows
                          ? compareAucs(first.scores, second.scores, first.labels, clustersOf(second.labelled()))
                          : std::nullopt;
    if (!test)
        return {scoreCell({}), scoreCell({})};
    return {differenceCell(test->first - test->second), pValueCell(test->p)};
}

/// The runs' names, and a column for each setting in which they differ, unless the pins are named after it.
Sheet differences(const std::vector<Pin>& runs) {
    Sheet sheet{{Text::tr("Run")}};
    std::vector<Experiment> experiments;
    for (const Pin& pin : runs) {
        const bool current = &pin == &runs.back();
        sheet.rows.append({{pin.name, {}, current ? Ink::Accent : seriesInk(experiments.size())}});
        experiments.push_back(withoutFiles(pin.run->recipe));
    }
    for (const Field& setting : fields()) {
        const QJsonValue first = setting.value(experiments.front());
        if (std::ranges::none_of(experiments, setting.applies) ||
            std::ranges::all_of(experiments, [&](const Experiment& each) { return setting.value(each) == first; }))
            continue;
        const auto named = [&](const Pin& pin, const Experiment& each) { return pin.name == setting.describe(each); };
        if (std::equal(runs.begin(), runs.end() - 1, experiments.begin(), named))
            continue;
        sheet.headers << setting.label;
        for (qsizetype row = 0; row < sheet.rows.size(); ++row) {
            const QString text = setting.applies(experiments[row]) ? setting.describe(experiments[row]) : "–";
            sheet.rows[row].push_back({setting.type == Field::Type::Path ? QFileInfo(text).fileName() : text});
        }
    }
    return sheet;
}

Figure buildRuns(const View& view, const Options&, const Job& job) {
    std::vector<Pin> runs = view.pins;
    runs.push_back({nameOfRun(view), view.run});
    Sheet tests{{Text::tr("AUC − current"), Text::tr("p")}};
    for (const Pin& pin : view.pins) {
        job.checkpoint();
        tests.rows.append(againstCurrent(*pin.run, view));
    }
    tests.rows.append(CellRow(2));

    std::vector<ThresholdOf> thresholds;
    thresholds.reserve(runs.size());
    for (const Pin& pin : view.pins)
        thresholds.push_back(thresholdOf(pin, *view.run));
    thresholds.emplace_back(&Cursor::threshold);

    Figure figure{.note = joined({rowsName(*view.run, view.subset),
                                  hasManyClasses(view) ? meansNote(view) : Text::tr("p: DeLong's paired test"),
                                  hasManyClasses(view) ? QString() : groupsNote(*shownRows(view))})};
    figure.overlay = [runs, tests, thresholds, settings = differences(runs),
                      subset = view.subset](const Cursor& cursor) {
        const bool shared =
            std::ranges::all_of(thresholds, [&](const ThresholdOf& of) { return of(cursor) == cursor.threshold; });
        Sheet sheet{comparedHeaders(shared ? settings.headers : settings.headers + QStringList{Text::tr("Threshold")}) +
                    tests.headers};
        // The names say how the runs differ, so the settings go first.
        for (const QString& setting : settings.headers)
            sheet.dispensable.prepend({setting});
        sheet.dispensable +=
            {{info(Metric::Precision).label, info(Metric::Recall).label}, tests.headers, {Text::tr("Threshold")}};
        for (qsizetype index = 0; index < std::ssize(runs); ++index) {
            const Threshold threshold = thresholds[index](cursor);
            CellRow row = settings.rows[index];
            if (!shared)
                row.push_back(numberCell(threshold.shown));
            row = comparedRow(row, *runs[index].run->rows(subset), threshold);
            row.insert(row.end(), tests.rows[index].begin(), tests.rows[index].end());
            sheet.rows.append(row);
        }
        return Overlay{sheet};
    };
    return figure;
}

} // namespace

FigureKind metricsKind() {
    return {.id = "metrics", .title = Text::tr("Metrics"), .applies = hasRun, .build = buildMetrics};
}

FigureKind foldsKind() {
    return {.id = "folds",
            .title = Text::tr("Folds"),
            .applies =
                [](const View& view) {
                    return view.run && !view.run->folds.empty() &&
                           view.run->folds.size() < view.run->data->train.rows.size();
                },
            .needs = Text::tr("Folds appear once cross-validation has run, unless each is a single row."),
            .build = buildFolds};
}

FigureKind runsKind() {
    return {.id = "runs",
            .title = Text::tr("Pinned runs"),
            .applies = [](const View& view) { return view.run && !view.pins.empty(); },
            .needs = Text::tr("Pin a run, then change a setting to compare the two."),
            .build = buildRuns};
}

} // namespace cutpoint
