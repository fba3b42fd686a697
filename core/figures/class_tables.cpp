#include "core/base/text.h"
#include "core/figures/groups_note.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/metrics/class_intervals.h"

#include <algorithm>

// The metrics of more than two classes: of each class, and of them all.

namespace cutpoint {
namespace {

constexpr std::array byClassMetrics{Metric::Precision, Metric::Recall, Metric::F1};

struct MetricEstimate {
    std::optional<double> value;
    std::optional<Interval> interval;
};

MetricEstimate meanAucOf(const ClassScores& many, bool byRows) {
    const std::optional<MeanAuc> mean =
        meanAuc(many.scores, many.classes, many.tables, many.rankings, many.clusters, byRows);
    return mean ? MetricEstimate{mean->value, mean->interval} : MetricEstimate();
}

/// The values first and the intervals after them, so that a narrow panel shows all the values.
std::vector<Sheet::Cell> byClassRow(Sheet::Cell name, std::size_t rows,
                                    const std::function<MetricEstimate(Metric)>& estimate, const MetricEstimate& auc) {
    std::vector cells{std::move(name)};
    std::vector<Sheet::Cell> intervals;
    const auto add = [&](const MetricEstimate& each, bool isShare, int decimals) {
        const auto format = [=](double end) {
            return isShare ? formatPercent(end, decimals) : formatFixed(end, decimals);
        };
        cells.push_back((isShare ? shareCell : scoreCell)(each.value));
        intervals.push_back(each.interval ? Sheet::Cell{.text = formatInterval(*each.interval, format),
                                                        .number = each.value,
                                                        .interval = each.interval}
                                          : Sheet::Cell());
    };
    for (const Metric metric : byClassMetrics)
        add(estimate(metric), info(metric).isShare, info(metric).isShare ? 0 : 2);
    add(auc, false, 3);
    cells.push_back(countCell(rows));
    std::ranges::move(intervals, std::back_inserter(cells));
    return cells;
}

/// `aucs` are the plain and the weighted mean.
Sheet byClassSheet(const ScoredRows& rows, const QStringList& names, const std::array<MetricEstimate, 2>& aucs,
                   const ClassConfusion& counts, const ClusteredClasses& clustered) {
    QStringList metrics;
    for (const Metric metric : byClassMetrics)
        metrics << info(metric).label;
    metrics << Text::tr("AUC");
    Sheet sheet{QStringList{Text::tr("Class")} + metrics << Text::tr("Rows")};
    for (const QString& metric : metrics)
        sheet.headers << Text::tr("%1, 95%").arg(metric);
    sheet.dispensable = {sheet.headers.last(metrics.size()), {Text::tr("Rows")}};

    for (int id = 0; id < counts.classCount(); ++id) {
        const auto estimate = [&, own = counts.againstRest(id)](Metric metric) {
            return MetricEstimate{valueOf(metric, own), classInterval(metric, own, clustered.againstRest(id))};
        };
        const Ranking& ranking = rows.many->rankings[id];
        sheet.rows.append(byClassRow({names[id], {}, classInk(id, counts.classCount())}, counts.actual(id), estimate,
                                     {ranking.rocAuc, ranking.rocAucInterval}));
    }
    for (const bool byRows : {false, true}) {
        const auto estimate = [&](Metric metric) {
            return MetricEstimate{macroAverage(metric, counts, byRows),
                                  averageInterval(metric, counts, clustered, byRows)};
        };
        sheet.rows.append(
            byClassRow({byRows ? Text::tr("Weighted") : Text::tr("Mean")}, counts.decided(), estimate, aucs[byRows]));
    }
    return sheet;
}

Figure buildByClass(const View& view, const Options&, const Job&) {
    constexpr qsizetype maxVisibleClasses = 7;
    const ScoredRowsPtr rows = shownRows(view);
    const QStringList names = view.run->data->label.classNames();
    const QString note = joined({rowsName(*view.run, view.subset),
                                 rows->confidences ? Text::tr("Only the AUC counts undecided rows") : QString()});
    const std::array aucs{meanAucOf(*rows->many, false), meanAucOf(*rows->many, true)};
    Figure figure;
    figure.overlay = [=](const Cursor& cursor) {
        const ClassConfusion counts = rows->matrixAt(cursor.threshold);
        // The means are at the foot of the table, which may be out of sight.
        const QString mean = Text::tr("Mean F1 %1").arg(formatScore(macroAverage(Metric::F1, counts)));
        return Overlay{byClassSheet(*rows, names, aucs, counts, rows->clusteredMatrixAt(cursor.threshold)),
                       joined({note, names.size() > maxVisibleClasses ? mean : QString()})};
    };
    figure.respond = [names](const Gesture& gesture, const Cursor&) {
        const auto* row = std::get_if<SheetRow>(&gesture);
        return focusOn(names, row ? row->index : -1);
    };
    return figure;
}

Sheet classMetricsSheet(const ScoredRows& rows, const MetricEstimate& auc, const Threshold& threshold) {
    const ClassConfusion counts = rows.matrixAt(threshold);
    Sheet sheet = sheetOfMetrics();
    const auto add = [&](const QString& name, const MetricEstimate& estimate, bool isShare) {
        sheet.rows.append(rowWithInterval(name, estimate.value, estimate.interval, isShare ? shareCell : scoreCell));
    };
    for (const ClassMetric& metric : classMetrics())
        add(metric.label, {metric.value(counts), metric.interval(counts, rows.clusteredMatrixAt(threshold))},
            metric.isShare);

    const QString ofAll = rows.confidences ? Text::tr("%1, all rows") : "%1";
    if (rows.confidences)
        sheet.rows.append({{Text::tr("Undecided")}, countCell(counts.undecided()), {}, {}});
    add(ofAll.arg(Text::tr("Mean AUC")), auc, false);
    if (showsProbability(rows.thresholds.scale()))
        add(ofAll.arg(Text::tr("Log loss")), {rows.many->logLoss}, false);
    return sheet;
}

} // namespace

Figure classMetricsFigure(const View& view) {
    const ScoredRowsPtr rows = shownRows(view);
    return {.note = joined({shownRowsCount(view), groupsNote(*rows)}),
            .overlay = [rows, auc = meanAucOf(*rows->many, false)](const Cursor& cursor) {
                return Overlay{classMetricsSheet(*rows, auc, cursor.threshold)};
            }};
}

FigureKind byClassKind() {
    return manyClassKind("classes", Text::tr("By class"), buildByClass);
}

} // namespace cutpoint
