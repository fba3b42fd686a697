#include "core/base/text.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/surface.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <numbers>

namespace cutpoint {
namespace {



/// Two coordinates of a linear model: each the index of a term, or -1 for the intercept.
struct WeightPair {
    std::array<qsizetype, 2> terms;

    QPointF of(const LinearModel& model) const {
        const auto weight = [&](qsizetype term) { return term < 0 ? model.intercept : model.weights[term]; };
        return {weight(terms[0]), weight(terms[1])};
    }
    bool hasIntercept() const { return terms[0] < 0 || terms[1] < 0; }
};

/// Rewinding moves a dot over the landscape of the whole run.
const LinearFit& wholeFit(const Run& run) {
    return *(run.whole ? *run.whole : run).fit->linear();
}

QList<QPointF> pathOf(const Run& run, const WeightPair& pair) {
    QList<QPointF> points;
    for (const Checkpoint& checkpoint : wholeFit(run).history)
        if (const QPointF point = pair.of(checkpoint.model); std::isfinite(point.x() + point.y()))
            points.append(point);
    return points;
}

/// Three columns, whatever the width of the data: the two terms, and the part of the margin that is held.
DesignMatrix reducedMatrix(const DesignMatrix& x, const LinearModel& model, const WeightPair& pair) {
    DenseRows<float> cells(x.rows, 3);
    const auto fill = [&](std::size_t column, const LinearModel& weights) {
        const Scores values = margins(weights, x);
        for (std::size_t row = 0; row < x.rows; ++row)
            cells.row(row)[column] = static_cast<float>(values[row]);
    };
    LinearModel held = model;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        LinearModel unit{std::vector<double>(x.columns)};
        if (const qsizetype term = pair.terms[axis]; term >= 0) {
            unit.weights[term] = 1;
            held.weights[term] = 0;
        } else {
            held.intercept = 0;
        }
        fill(axis, unit);
    }
    fill(2, held);
    return {x.rows, 3, std::move(cells), {0, 0, 0}, {1, 1, 1}};
}

/// The objective, up to a constant.
Surface objectiveSurface(const Run& run, const LabelledRows& rows, const WeightPair& pair, const Figure& figure,
                         const Job& job) {
    constexpr int side = 40;
    const DesignMatrix x = reducedMatrix(run.fit->encoder.encode(*rows.table, rows.rows, job), wholeFit(run).model, pair);
    Surface surface = surfaceOver(figure.x, figure.y, side);
    surface.values.resize(surface.size());
    parallelFor(surface.size(), [&](std::size_t cell) {
        job.checkpoint();
        LinearModel model{{surface.centre(cell).x(), surface.centre(cell).y(), 1}};
        for (std::size_t axis = 0; axis < 2; ++axis)
            if (pair.terms[axis] < 0)
                std::swap(model.intercept, model.weights[axis]);
        surface.values[cell] = objectiveAt(model, x, rows.labels, run.recipe.model);
    });
    return surface;
}

/// Contours that enclose evenly growing widths, so that the floor of the valley has as many as its sides.
void addContours(Figure& figure, const Surface& surface) {
    constexpr int rings = 9;
    std::vector<double> sorted = surface.values;
    std::erase_if(sorted, [](double value) { return !std::isfinite(value); });
    if (sorted.empty())
        return;
    std::ranges::sort(sorted);
    const auto count = static_cast<double>(sorted.size());
    Shading depth = surface.shading([&](double value) {
        return 1 - std::sqrt(static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin()) / count);
    });
    depth.ink = Ink::Muted;
    Segments contours{.ink = Ink::Muted, .stroke = Stroke::Faint};
    for (int ring = 1; ring <= rings; ++ring)
        contours.segments += surface.contour(sorted[static_cast<std::size_t>(count * std::pow(ring / (rings + 1.0), 2))]);
    figure.layers = {depth, contours};
}

/// The weights that are penalised as much as `through`: a diamond for L1, a circle for L2, or something between.
QList<QPointF> penaltyOutline(const ModelSettings& model, QPointF through) {
    const double l2 = model.l2OrDefault();
    const double level = model.l1 * through.manhattanLength() + l2 / 2 * QPointF::dotProduct(through, through);
    QList<QPointF> outline;
    if (!(level > 0))
        return outline;
    for (const double angle : Range{0, 2 * std::numbers::pi}.steps(97)) {
        const QPointF direction(std::cos(angle), std::sin(angle));
        const double slope = model.l1 * direction.manhattanLength();
        outline.append(direction * 2 * level / (slope + std::sqrt(slope * slope + 2 * l2 * level)));
    }
    return outline;
}

/// Axes that hold the lines, with room to see the far side of the valley. A path that explodes runs off the plot.
void frame(Figure& figure, const std::vector<Line>& lines, const Options& options) {
    constexpr double farthest = 1e6;
    Range x{0, 0};
    Range y{0, 0};
    for (const Line& line : lines) {
        for (const QPointF& point : line.points) {
            if (point.manhattanLength() > farthest)
                break;
            x.include(point.x());
            y.include(point.y());
        }
    }
    const double least = std::max(x.length(), y.length()) / 2;
    const auto framed = [&](const QString& title, Range range) {
        range.include(Range{range.at(0.5) - least / 2, range.at(0.5) + least / 2});
        return axisOver(title, range.padded(0.35));
    };
    figure.x = framed(options["x"], x);
    figure.y = framed(options["y"], y);
}

Figure buildLandscape(const View& view, const Options& options, const Job& job) {
    constexpr std::size_t sampled = 2000;
    const Run& run = *view.run;
    const QStringList terms = run.fit->encoder.termNames();
    const WeightPair pair{{terms.indexOf(options["x"]), terms.indexOf(options["y"])}};
    const auto sameWeights = [&](const Run& pinned) { return pinned.fit->linear() && pinned.fit->encoder == run.fit->encoder; };
    const ShownPins shown = comparablePins(view, sameWeights);

    std::vector<Line> lines;
    if (run.recipe.model.isPenalised() && !pair.hasIntercept())
        lines.push_back({Text::tr("Equal penalty"), Ink::Text, penaltyOutline(run.recipe.model, pair.of(wholeFit(run).model)), Stroke::Dashed});
    for (const ShownPin& pin : shown.pins)
        lines.push_back({pin.name, pin.ink, pathOf(*pin.run, pair)});
    lines.push_back({shown.currentName(), Ink::Accent, pathOf(run, pair)});

    Figure figure;
    frame(figure, lines, options);
    const LabelledRows sample = run.data->train.at(samplePositions(run.data->train.labels, sampled));
    addContours(figure, objectiveSurface(run, sample, pair, figure, job));
    figure.layers.insert(figure.layers.end(), lines.begin(), lines.end());
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Dots{{}, pin.ink, {pair.of(pin.run->fit->linear()->model)}});
    figure.layers.emplace_back(Dots{{}, Ink::Text, {{0, 0}}, Dots::Shape::Ring, Text::tr("start")});
    figure.layers.emplace_back(Dots{.points = {pair.of(run.fit->linear()->model)}, .shape = Dots::Shape::Handle});
    figure.note = joined({terms.size() > 1 ? Text::tr("Other weights as they ended") : QString(),
                          sample.rows.size() < run.data->train.rows.size() ? Text::tr("%1 sampled rows").arg(formatCount(sample.rows.size())) : QString(),
                          shown.note});

    figure.pointer = Figure::Pointer::Drag;
    figure.respond = [path = lines.back().points, size = QSizeF(figure.x.max - figure.x.min, figure.y.max - figure.y.min)](const Gesture& gesture, const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag || path.isEmpty())
            return {};
        const auto nearest = std::ranges::min_element(path, {}, [&](QPointF point) {
            return std::hypot((point - drag->at).x() / size.width(), (point - drag->at).y() / size.height());
        });
        return Rewind{static_cast<std::size_t>(nearest - path.begin())};
    };
    return figure;
}

std::vector<OptionSpec> landscapeOptions(const View& view, const Options& chosen) {
    std::vector<Choice> weights;
    for (const Term& term : view.run->fit->encoder.terms)
        weights.push_back({term.name, term.name});
    weights.push_back({"(intercept)", Text::tr("(intercept)")});
    const OptionSpec x = option(chosen, {"x", Text::tr("x"), weights});
    std::erase_if(weights, [&](const Choice& weight) { return weight.name == x.current; });
    return {x, option(chosen, {"y", Text::tr("y"), weights})};
}

} // namespace

FigureKind landscapeKind() {
    return {.id = "landscape",
            .title = Text::tr("Loss landscape"),
            .applies = [](const View& view) { return hasLinearModel(view) && !view.run->fit->encoder.terms.empty(); },
            .needs = Text::tr("Only a linear model has weights to map."),
            .options = landscapeOptions,
            .build = buildLandscape};
}

} // namespace cutpoint
