#include "core/figures/many_classes.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/groups_note.h"
#include "core/figures/kinds.h"
#include "core/figures/selection.h"
#include "core/metrics/class_intervals.h"
#include "core/metrics/usefulness.h"

#include <algorithm>

namespace cutpoint {
namespace {

Action focusOn(const QStringList& names, qsizetype id) {
    return id >= 0 && id < names.size() ? Action(SetField{keys::thresholdClass, names[id]}) : Action();
}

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
    constexpr qsizetype mostInSight = 7;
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
                       joined({note, names.size() > mostInSight ? mean : QString()})};
    };
    figure.respond = [names](const Gesture& gesture, const Cursor&) {
        const auto* row = std::get_if<SheetRow>(&gesture);
        return focusOn(names, row ? row->index : -1);
    };
    return figure;
}

Sheet classMetricsSheet(const ScoredRows& rows, const MetricEstimate& auc, const Threshold& threshold) {
    const ClassConfusion counts = rows.matrixAt(threshold);
    Sheet sheet{{Text::tr("Metric"), Text::tr("Value"), Text::tr("2.5%"), Text::tr("97.5%")}};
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

/// "Most often: 8 taken for 5 (8)", for a matrix too large to be read at a glance.
QString commonestMistake(const ClassMatrix& matrix) {
    constexpr int mostAtAGlance = 12;
    ClassCell worst;
    std::size_t most = 0;
    for (int truth = 0; truth < matrix.rows() && matrix.rows() > mostAtAGlance; ++truth)
        for (int called = 0; called < matrix.rows(); ++called)
            if (const std::size_t count = matrix.counts.count(truth, called); truth != called && count > most) {
                most = count;
                worst = {truth, called};
            }
    return most > 0 ? Text::tr("Most often: %1 (%2)").arg(matrix.describe(worst), formatCount(most)) : QString();
}

/// The share of rows decided across, and the accuracy among those up.
std::optional<QPointF> coverageOf(const Confusion& rightOrWrong) {
    const std::optional<double> accuracy = valueOf(Metric::Precision, rightOrWrong);
    return accuracy ? std::optional(QPointF(*shareCalled(rightOrWrong), *accuracy)) : std::nullopt;
}

Figure buildCoverage(const View& view, const Options&, const Job&) {
    const ScoreScale scale = view.run->scale();
    if (!showsProbability(scale))
        return marginsRefused();

    const ScoredRowsPtr rows = shownRows(view);
    const auto table = std::make_shared<const ThresholdTable>(confidenceTable(*rows->many, scale));
    const std::vector<OperatingPoint> curve = table->curve();
    Line line;
    Range heights{1, 1};
    for (const OperatingPoint& point : curve)
        heights.include(line.points.emplace_back(*coverageOf(point.counts)).y());
    heights.include(0.95);

    Figure figure{.x = shareAxis(Text::tr("Rows decided")),
                  .y = axisOver(Text::tr("Accuracy"), heights, Axis::Format::Percent),
                  .layers = {line}};
    figure.overlay = [table, inForce = rows->confidences != nullptr](const Cursor& cursor) {
        const std::optional<QPointF> point = coverageOf(table->at(inForce ? cursor.threshold : Threshold(0)));
        if (!point)
            return Overlay{Layers(), Text::tr("No row is decided")};
        return Overlay{
            Layers{Dots{.points = {*point}, .shape = Dots::Shape::Handle}},
            inForce ? Text::tr("%1 right, of the %2 decided").arg(formatPercent(point->y()), formatPercent(point->x()))
                    : Text::tr("%1 right with every row decided").arg(formatPercent(point->y()))};
    };
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [curve, scale](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag)
            return {};
        const auto gap = [&](const OperatingPoint& point) {
            return std::abs(*shareCalled(point.counts) - drag->at.x());
        };
        return SetField{keys::thresholdConfidence, shownScore(scale, std::ranges::min(curve, {}, gap).raw)};
    };
    return figure;
}

FigureKind manyClassKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = hasManyClasses,
            .needs = Text::tr("This is for a label of more than two classes."),
            .build = build};
}

} // namespace

QString focusNote(const Label& label) {
    return label.hasManyClasses() ? Text::tr("%1 against the rest").arg(isolated(positiveLegend(label))) : QString();
}

Figure withFocusNoted(Figure figure, const Run& run) {
    if (!figure.message.isEmpty())
        return figure;
    figure.note = joined({focusNote(run), figure.note});
    if (!run.train->followsThreshold())
        figure.overlay = [plain = figure.overlay](const Cursor& cursor) {
            Overlay overlay = plain(cursor);
            overlay.caption = joined(
                {Text::tr("If its threshold were %1").arg(formatNumber(cursor.threshold.shown)), overlay.caption});
            return overlay;
        };
    return figure;
}

QString mistakesCaption(const ClassConfusion& counts) {
    return joined({mistakesCaption(Confusion{.tp = counts.right(), .fp = counts.decided() - counts.right()}),
                   counts.undecided() > 0 ? Text::tr("%1 undecided").arg(formatCount(counts.undecided())) : QString()});
}

QString mistakesCaption(const ScoredRows& rows, const Threshold& threshold) {
    return rows.many ? mistakesCaption(rows.matrixAt(threshold)) : mistakesCaption(rows.countsAt(threshold));
}

QString arithmeticOf(Metric metric, const ScoredRows& rows, const Threshold& threshold) {
    if (!rows.many || (metric != Metric::Accuracy && metric != Metric::BaselineAccuracy))
        return arithmeticOf(metric, rows.countsAt(threshold));
    const ClassConfusion counts = rows.matrixAt(threshold);
    return formatCount(metric == Metric::Accuracy ? counts.right() : counts.actual(counts.commonest())) + " / " +
           formatCount(counts.decided());
}

Figure classMatrixFigure(const View& view, const Options& options) {
    using Show = ClassMatrix::Show;
    const ScoredRowsPtr rows = shownRows(view);
    const QStringList names = view.run->data->label.classNames();
    const Show show = options["show"] == "class" ? Show::OfClass
                      : options["show"] == "all" ? Show::OfAll
                                                 : Show::Counts;
    const ClassMatrix empty{names, ClassConfusion(static_cast<int>(names.size())), view.run->rule(), show,
                            options["cells"] == "mistakes"};

    Figure figure;
    figure.overlay = [rows, empty](const Cursor& cursor) {
        ClassMatrix matrix = empty;
        matrix.counts = rows->matrixAt(cursor.threshold);
        matrix.explained = cursor.explained;
        const std::optional<Metric>& metric = cursor.explained;
        const QString caption = metric ? QString("%1 = %2 = %3")
                                             .arg(info(*metric).label, arithmeticOf(*metric, *rows, cursor.threshold),
                                                  formatMetric(*metric, rows->metricAt(*metric, cursor.threshold)))
                                       : joined({mistakesCaption(matrix.counts), commonestMistake(matrix)});
        return Overlay{std::move(matrix), caption};
    };
    figure.respond = [rows, empty](const Gesture& gesture, const Cursor& cursor) -> Action {
        const auto* cell = std::get_if<ClassCell>(&gesture);
        if (!cell)
            return {};
        if (cell->isHeading())
            return focusOn(empty.names, std::max(cell->truth, cell->called));
        return selectCell(*rows, *cell, empty.describe(*cell), cursor.threshold);
    };
    return figure;
}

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

FigureKind coverageKind() {
    return manyClassKind("confidence", Text::tr("Accuracy by confidence"), buildCoverage);
}

} // namespace cutpoint
