#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/roc_points.h"
#include "core/metrics/uncertainty.h"
#include "core/metrics/usefulness.h"

#include <algorithm>

// The curves that a confusion matrix traces as the threshold falls: ROC, precision-recall, gain and lift.

namespace cutpoint {
namespace {

using Measure = std::function<std::optional<double>(const Confusion&)>;

template <Metric metric>
std::optional<double> measure(const Confusion& counts) {
    return valueOf(metric, counts);
}

struct TradeOff {
    Measure x;
    Measure y;
    bool stepped = false; ///< each y holds back to the x before it, as in the sum that gives average precision

    std::optional<QPointF> at(const Confusion& counts) const {
        const auto across = x(counts);
        const auto up = y(counts);
        return across && up ? std::optional(QPointF(*across, *up)) : std::nullopt;
    }

    QList<QPointF> trace(const std::vector<OperatingPoint>& curve) const {
        QList<QPointF> points;
        if (!stepped)
            points.append({0, 0});
        for (const OperatingPoint& operating : curve) {
            const auto point = at(operating.counts);
            if (point && stepped)
                points.append({points.isEmpty() ? 0 : points.last().x(), point->y()});
            if (point)
                points.append(*point);
        }
        return points;
    }
};

/// Dragging moves the threshold to the nearest point of the curve.
auto dragAlong(const TradeOff& tradeOff, std::vector<OperatingPoint> curve, ScoreScale scale, double height) {
    return [=, curve = std::move(curve)](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag)
            return {};
        const auto nearest = std::ranges::min_element(curve, {}, [&](const OperatingPoint& operating) {
            const QPointF gap = tradeOff.at(operating.counts).value_or(QPointF()) - drag->at;
            return std::hypot(gap.x(), gap.y() / height);
        });
        return SetThreshold{shownScore(scale, nearest->raw)};
    };
}

/// A thin curve behind the run's.
struct CurveBehind {
    QString name;
    const ThresholdTable* scores = nullptr;
    Ink ink = Ink::Accent;
};

/// Those of the other classes, or of the folds.
std::vector<CurveBehind> curvesBehind(const View& view) {
    constexpr std::size_t maxFolds = 20;
    const ScoredRows& rows = *shownRows(view);
    std::vector<CurveBehind> curves;
    if (rows.many) {
        const QStringList names = view.run->data->label.classNames();
        for (int id = 0; id < names.size(); ++id)
            if (id != rows.calls->rule().focus && rows.many->rankings[id].rocAuc)
                curves.push_back({names[id], &rows.many->tables[id], classInk(id, static_cast<int>(names.size()))});
    } else if (&rows == view.run->test.get() && view.run->folds.size() <= maxFolds) {
        for (const Fold& fold : view.run->folds)
            curves.push_back({Text::tr("Fold %1").arg(curves.size() + 1), &fold.test->thresholds});
    }
    return curves;
}

/// Adds the curves of the folds, the pins and the run, and the dot at the threshold, to a figure that has its axes.
void addTradeOff(Figure& figure, const View& view, const TradeOff& tradeOff,
                 const std::function<QString(const Confusion&)>& caption) {
    constexpr std::size_t pointsBehind = 2000;
    const ScoredRowsPtr rows = shownRows(view);
    const std::vector<CurveBehind> behind = curvesBehind(view);
    for (const CurveBehind& each : behind)
        figure.layers.emplace_back(
            Line{{}, each.ink, tradeOff.trace(each.scores->curve(pointsBehind / behind.size())), Stroke::Faint});

    std::vector<OperatingPoint> curve = rows->thresholds.curve();
    const ShownPins shown = comparablePins(view);
    // A class's colour could be taken for that of a pin.
    const Ink ink = rows->many && shown.pins.empty()
                        ? classInk(view.run->rule().focus, rows->many->classes.classCount())
                        : Ink::Accent;
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Line{pin.name, pin.ink, tradeOff.trace(pin.rows->thresholds.curve())});
    figure.layers.emplace_back(Line{shown.currentName(), ink, tradeOff.trace(curve)});
    figure.note = joined({focusNote(*view.run), figure.note, shown.note});

    figure.overlay = [=](const Cursor& cursor) {
        const Confusion counts = rows->countsAt(cursor.threshold);
        Layers layers;
        if (const auto point = tradeOff.at(counts))
            layers.emplace_back(Dots{.points = {*point}, .shape = Dots::Shape::Handle});
        return Overlay{layers, caption(counts)};
    };
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = dragAlong(tradeOff, std::move(curve), rows->thresholds.scale(), figure.y.max);
}

Line chanceLine(QPointF from, QPointF to) {
    return {{}, Ink::Muted, {from, to}, Stroke::Dashed};
}

Area rocBandArea(const ThresholdTable& scores) {
    Area area;
    for (const RocBandPoint& point : rocBand(scores)) {
        area.outline.append({point.fpr, point.recall.high});
        area.outline.prepend({point.fpr, point.recall.low});
    }
    return area;
}

double positiveShare(const ThresholdTable& scores) {
    return static_cast<double>(scores.positives().size()) / static_cast<double>(scores.size());
}

/// The points of each curve with their thresholds, then the band's outline and the dot.
Sheet rocNumbers(Sheet sheet, const View& view, const Threshold& threshold) {
    const auto addRow = [&](const QString& series, const Confusion& counts, double at) {
        if (counts.positives() > 0 && counts.negatives() > 0)
            sheet.rows.append(rocRow(series, counts, exactCell(at)));
    };
    const auto addCurve = [&](const QString& series, const ThresholdTable& scores) {
        for (const OperatingPoint& point : scores.curve())
            addRow(series, point.counts, shownScore(scores.scale(), point.raw));
    };
    const ScoredRows& rows = *shownRows(view);
    const ShownPins shown = comparablePins(view);
    addCurve(shown.pins.empty() ? Text::tr("Curve") : shown.currentName(), rows.thresholds);
    for (const ShownPin& pin : shown.pins)
        addCurve(pin.name, pin.rows->thresholds);
    for (const CurveBehind& each : curvesBehind(view))
        addCurve(each.name, *each.scores);
    for (const QPointF& point : rocBandArea(rows.thresholds).outline)
        sheet.rows
            .emplace_back(std::vector<Sheet::Cell>{{Text::tr("Band")}, exactCell(point.x()), exactCell(point.y())})
            .resize(sheet.headers.size());
    addRow(Text::tr("Marker"), rows.countsAt(threshold), threshold);
    return sheet;
}

Figure buildRoc(const View& view, const Options&, const Job&) {
    const ScoredRows& rows = *shownRows(view);
    Figure figure{.x = shareAxis(Text::tr("False positive rate")), .y = shareAxis(Text::tr("True positive rate"))};
    figure.note = Text::tr("AUC %1").arg(formatScore(rows.ranking.rocAuc));
    if (const auto& interval = rows.ranking.rocAucInterval)
        figure.note += ' ' + Text::tr("(95%: %1)").arg(formatInterval(*interval, formatScore));
    figure.layers = {rocBandArea(rows.thresholds), chanceLine({0, 0}, {1, 1})};
    addTradeOff(figure, view, {measure<Metric::Fpr>, measure<Metric::Recall>}, [](const Confusion& counts) {
        return Text::tr("Recall %1 at a false positive rate of %2")
            .arg(formatPercent(valueOf(Metric::Recall, counts)), formatPercent(valueOf(Metric::Fpr, counts)));
    });
    figure.numbers = [view, sheet = rocSheet(figure, Text::tr("Threshold"))](const Cursor& cursor) {
        return rocNumbers(sheet, view, cursor.threshold);
    };
    return figure;
}

/// Adds to an overlay what precision becomes at the cursor's prevalence.
auto withPrevalence(std::function<Overlay(const Cursor&)> plain, const ScoredRowsPtr& rows) {
    constexpr std::size_t points = 400;
    return [=, plain = std::move(plain), curve = rows->thresholds.curve(points)](const Cursor& cursor) {
        Overlay overlay = plain(cursor);
        if (!cursor.decision.prevalence)
            return overlay;
        const double prevalence = *cursor.decision.prevalence;
        const TradeOff there{measure<Metric::Recall>,
                             [=](const Confusion& counts) { return precisionAt(counts, prevalence); }, true};
        const Confusion counts = rows->countsAt(cursor.threshold);
        const QString name = prevalenceName(cursor.decision);
        auto& layers = std::get<Layers>(overlay.content);
        layers.insert(layers.begin(), Line{name, Ink::Text, there.trace(curve)});
        if (const auto point = there.at(counts))
            layers.emplace_back(Dots{{}, Ink::Text, {*point}, Dots::Shape::Ring});
        overlay.caption = joined({overlay.caption, QString("%1: %2").arg(name, formatPercent(there.y(counts)))});
        return overlay;
    };
}

Figure buildPrecisionRecall(const View& view, const Options&, const Job&) {
    const ScoredRowsPtr& rows = shownRows(view);
    const double chance = positiveShare(rows->thresholds);
    Figure figure{.note = Text::tr("Average precision %1 (chance: %2)")
                              .arg(formatScore(rows->ranking.averagePrecision), formatScore(chance)),
                  .x = shareAxis(Text::tr("Recall")),
                  .y = shareAxis(Text::tr("Precision")),
                  .layers = {chanceLine({0, chance}, {1, chance})}};
    addTradeOff(figure, view, {measure<Metric::Recall>, measure<Metric::Precision>, true}, [](const Confusion& counts) {
        return Text::tr("Precision %1 at a recall of %2")
            .arg(formatPercent(valueOf(Metric::Precision, counts)), formatPercent(valueOf(Metric::Recall, counts)));
    });
    figure.overlay = withPrevalence(figure.overlay, rows);
    return figure;
}

Figure buildGain(const View& view, const Options&, const Job&) {
    const double best = positiveShare(shownRows(view)->thresholds);
    Figure figure{.x = shareAxis(Text::tr("Rows called positive")),
                  .y = shareAxis(Text::tr("Positives found")),
                  .layers = {Line{Text::tr("Perfect"), Ink::Muted, {{0, 0}, {best, 1}, {1, 1}}, Stroke::Dotted},
                             Line{Text::tr("Chance"), Ink::Muted, {{0, 0}, {1, 1}}, Stroke::Dashed}}};
    addTradeOff(figure, view, {shareCalled, measure<Metric::Recall>}, [](const Confusion& counts) {
        return Text::tr("The top %1 of rows hold %2 of positives")
            .arg(formatPercent(shareCalled(counts)), formatPercent(valueOf(Metric::Recall, counts)));
    });
    return figure;
}

Figure buildLift(const View& view, const Options&, const Job&) {
    Figure figure{.x = shareAxis(Text::tr("Rows called positive")),
                  .y = axisOver(Text::tr("Lift"), {0, 1 / positiveShare(shownRows(view)->thresholds)}),
                  .layers = {chanceLine({0, 1}, {1, 1})}};
    addTradeOff(figure, view, {shareCalled, lift, true}, [](const Confusion& counts) {
        return Text::tr("Lift %1 in the top %2 of rows")
            .arg(formatNumber(lift(counts), 3), formatPercent(shareCalled(counts)));
    });
    return figure;
}

bool showsBothClasses(const View& view) {
    return view.run && !shownRows(view)->thresholds.positives().empty() &&
           !shownRows(view)->thresholds.negatives().empty();
}

FigureKind tradeOffKind(const QString& id, const QString& title, decltype(FigureKind::build) build) {
    return {.id = id,
            .title = title,
            .applies = showsBothClasses,
            .needs = Text::tr(
                "This curve is undefined: the rows shown are all of one class, or none is of the class in focus."),
            .build = build};
}

} // namespace

FigureKind rocKind() {
    return tradeOffKind("roc", Text::tr("ROC curve"), buildRoc);
}

FigureKind precisionRecallKind() {
    return tradeOffKind("pr", Text::tr("Precision-recall"), buildPrecisionRecall);
}

FigureKind gainKind() {
    return tradeOffKind("gain", Text::tr("Cumulative gain"), buildGain);
}

FigureKind liftKind() {
    return tradeOffKind("lift", Text::tr("Lift"), buildLift);
}

} // namespace cutpoint
