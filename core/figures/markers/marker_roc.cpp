#include "core/base/text.h"
#include "core/figures/markers/kinds.h"
#include "core/figures/markers/marker_study.h"
#include "core/figures/parts.h"
#include "core/figures/roc_points.h"

#include <algorithm>

// The ROC curves of several markers, each with a dot at its cut-off.

namespace cutpoint {
namespace {

struct MarkerCurve {
    std::vector<OperatingPoint> points;
    std::vector<SetOption> choices; ///< one for each point

    std::size_t nearest(QPointF to) const {
        return std::ranges::min_element(
                   points, {},
                   [&](const OperatingPoint& point) { return QLineF(rocPoint(point.counts), to).length(); }) -
               points.begin();
    }
    double distanceTo(QPointF to) const { return QLineF(rocPoint(points[nearest(to)].counts), to).length(); }
};

QString aucLegend(const Marker& marker) {
    const QString auc = Text::tr("%1: AUC %2").arg(isolated(marker.name), formatScore(marker.ranking.rocAuc));
    const std::optional<Interval>& interval = marker.ranking.rocAucInterval;
    // A narrow legend breaks before the interval, not inside it.
    return interval ? Text::tr("%1 (%2)").arg(auc, formatInterval(*interval, formatScore).replace(' ', QChar::Nbsp))
                    : auc;
}

Figure buildMarkerRoc(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t colours = 8;
    const MarkerStudy study = markerStudy(view, options, job);
    Figure figure{.note = joined({study.note(), Text::tr("95% intervals; dots: cut-offs")}),
                  .x = shareAxis(Text::tr("1 − specificity")),
                  .y = shareAxis(Text::tr("Sensitivity")),
                  .square = true,
                  .layers = {Line{{}, Ink::Muted, {{0, 0}, {1, 1}}, Stroke::Dashed}}};
    Sheet numbers = rocSheet(figure, Text::tr("Cut-off"));
    Layers dots;
    std::vector<MarkerCurve> curves;
    for (const Marker& marker : study.markers) {
        MarkerCurve& curve = curves.emplace_back(MarkerCurve{marker.table.curve()});
        Line line{aucLegend(marker), marker.ink, {{0, 0}}, curves.size() > colours ? Stroke::Dashed : Stroke::Solid};
        for (const OperatingPoint& point : curve.points) {
            line.points.append(rocPoint(point.counts));
            curve.choices.push_back(marker.choose(point.raw));
            numbers.rows.append(rocRow(marker.name, point.counts, marker.cutoffCell(point.raw)));
        }
        figure.layers.emplace_back(std::move(line));
        dots.emplace_back(Dots{{}, marker.ink, {rocPoint(marker.counts)}, Dots::Shape::Handle});
    }
    figure.overlay = [dots](const Cursor&) { return Overlay{dots}; };
    figure.numbers = [numbers](const Cursor&) { return numbers; };

    // The drag belongs to the curve on which it began. A click alone changes nothing.
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [curves](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag || drag->at == drag->from)
            return {};
        const auto held = std::ranges::min_element(
            curves, {}, [&](const MarkerCurve& curve) { return curve.distanceTo(drag->from); });
        return held->choices[held->nearest(drag->at)];
    };
    return figure;
}

std::vector<OptionSpec> markerRocOptions(const View& view, const Options& chosen) {
    return markerOptions(view, chosen, {"markers", "class"});
}

} // namespace

FigureKind markerRocKind() {
    return markerKind("marker-roc", Text::tr("ROC of markers"), markerRocOptions, buildMarkerRoc);
}

} // namespace cutpoint
