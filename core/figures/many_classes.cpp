#include "core/figures/many_classes.h"

#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/figures/kinds.h"
#include "core/figures/selection.h"
#include "core/metrics/usefulness.h"

#include <algorithm>

namespace cutpoint {
namespace {

Sheet::Cell shareCell(std::optional<double> value) {
    return {formatPercent(value), value};
}

Sheet::Cell fixedCell(std::optional<double> value) {
    return {formatScore(value), value};
}

Action focusOn(const QStringList& names, qsizetype id) {
    return id >= 0 && id < names.size() ? Action(SetField{keys::thresholdClass, names[id]}) : Action();
}

/// Each class counts by its decided rows.
template <class Value>
std::optional<double> weightedAverage(const ClassConfusion& counts, const Value& valueOfClass) {
    double sum = 0;
    double rows = 0;
    for (int id = 0; id < counts.classCount(); ++id)
        if (const std::optional<double> value = valueOfClass(id)) {
            sum += *value * counts.actual(id);
            rows += counts.actual(id);
        }
    return ratio(sum, rows);
}

Sheet byClassSheet(const ScoredRows& rows, const QStringList& names, const Threshold& threshold) {
    const ClassConfusion counts = rows.matrixAt(threshold);
    const auto interval = [](Metric metric, const Confusion& own) {
        const std::optional<Interval> range = intervalOf(metric, own);
        return Sheet::Cell{range ? formatInterval(*range, [](double end) { return formatPercent(end, 0); })
                                 : QString()};
    };
    Sheet sheet{{Text::tr("Class"), info(Metric::Precision).label, info(Metric::Recall).label, info(Metric::F1).label,
                 Text::tr("AUC"), Text::tr("Rows"), Text::tr("Precision, 95%"), Text::tr("Recall, 95%")}};
    for (int id = 0; id < counts.classCount(); ++id) {
        const Confusion own = counts.againstRest(id);
        sheet.rows.append({{names[id], {}, classInk(id, counts.classCount())},
                           shareCell(valueOf(Metric::Precision, own)),
                           shareCell(valueOf(Metric::Recall, own)),
                           fixedCell(valueOf(Metric::F1, own)),
                           fixedCell(rows.many->rankings[id].rocAuc),
                           countCell(counts.actual(id)),
                           interval(Metric::Precision, own),
                           interval(Metric::Recall, own)});
    }

    const auto addAverage = [&](const QString& name, const auto& average, std::optional<double> auc) {
        sheet.rows.append({{name},
                           shareCell(average(Metric::Precision)),
                           shareCell(average(Metric::Recall)),
                           fixedCell(average(Metric::F1)),
                           fixedCell(auc),
                           countCell(counts.decided()),
                           {},
                           {}});
    };
    addAverage(Text::tr("Mean"), [&](Metric metric) { return macroAverage(metric, counts); }, rows.rocAuc());
    addAverage(
        Text::tr("Weighted"), [&](Metric metric) { return macroAverage(metric, counts, true); },
        weightedAverage(counts, [&](int id) { return rows.many->rankings[id].rocAuc; }));
    return sheet;
}

Figure buildByClass(const View& view, const Options&, const Job&) {
    const ScoredRowsPtr rows = shownRows(view);
    const QStringList names = view.run->data->label.classNames();
    Figure figure{.note = joined({Text::tr("%1 rows").arg(subsetName(*view.run, view.subset)),
                                  rows->confidences ? Text::tr("Only the AUC counts undecided rows") : QString()})};
    figure.overlay = [=](const Cursor& cursor) { return Overlay{byClassSheet(*rows, names, cursor.threshold)}; };
    figure.respond = [names](const Gesture& gesture, const Cursor&) {
        const auto* row = std::get_if<SheetRow>(&gesture);
        return focusOn(names, row ? row->index : -1);
    };
    return figure;
}

/// The share of rows decided across, and the accuracy among those up.
std::optional<QPointF> coverageOf(const Confusion& rightOrWrong) {
    const std::optional<double> accuracy = valueOf(Metric::Precision, rightOrWrong);
    return accuracy ? std::optional(QPointF(*shareCalled(rightOrWrong), *accuracy)) : std::nullopt;
}

Figure buildCoverage(const View& view, const Options&, const Job&) {
    const ScoreScale scale = view.run->scale();
    if (!showsProbability(scale))
        return {.message = Text::tr("This model gives margins, not probabilities."), .remedy = calibrationRemedy()};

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
            (inForce ? Text::tr("%1 right, of the %2 decided") : Text::tr("Likeliest class: %1 right, of %2"))
                .arg(formatPercent(point->y()), formatPercent(point->x()))};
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

QString focusNote(const Run& run) {
    return run.train->many ? Text::tr("%1 against the rest").arg(isolated(positiveLegend(run.label()))) : QString();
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
                                       : mistakesCaption(matrix.counts);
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

Sheet classMetricsSheet(const ScoredRows& rows, const Threshold& threshold) {
    const ClassConfusion counts = rows.matrixAt(threshold);
    Sheet sheet{{Text::tr("Metric"), Text::tr("Value"), Text::tr("2.5%"), Text::tr("97.5%")}};
    const auto add = [&](const QString& name, const Sheet::Cell& value, const std::optional<Interval>& interval = {}) {
        sheet.rows.append({{name},
                           value,
                           interval ? shareCell(interval->low) : Sheet::Cell(),
                           interval ? shareCell(interval->high) : Sheet::Cell()});
    };
    for (const ClassMetric& metric : classMetrics())
        add(metric.label, (metric.isShare ? shareCell : fixedCell)(metric.value(counts)), metric.interval(counts));

    const QString ofAll = rows.confidences ? Text::tr("%1, all rows") : "%1";
    if (rows.confidences)
        add(Text::tr("Undecided"), countCell(counts.undecided()));
    add(ofAll.arg(Text::tr("Mean AUC")), fixedCell(rows.rocAuc()));
    if (showsProbability(rows.thresholds.scale()))
        add(ofAll.arg(Text::tr("Log loss")), fixedCell(rows.many->logLoss));
    return sheet;
}

FigureKind byClassKind() {
    return manyClassKind("classes", Text::tr("By class"), buildByClass);
}

FigureKind coverageKind() {
    return manyClassKind("confidence", Text::tr("Accuracy by confidence"), buildCoverage);
}

} // namespace cutpoint
