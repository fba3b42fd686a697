#include "core/base/text.h"
#include "core/families/linear/linear_classifier.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/plane.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <numbers>

namespace cutpoint {
namespace {

constexpr const char* interceptName = "(intercept)";
constexpr std::size_t shapingRows = 1500;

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
const LinearClassifier& wholeModel(const Run& run) {
    return *LinearClassifier::of(*run.unwound().fit);
}

/// One point for each entry of the history. A path that explodes is cut short, or it would hide the valley.
QList<QPointF> pathOf(const Run& run, const WeightPair& pair) {
    constexpr double maxSteps = 30;
    const LinearClassifier& model = wholeModel(run);
    QList<QPointF> points;
    for (const auto& epoch : run.history) {
        const QPointF point = pair.of(model.checkpointAt(epoch->epoch).model);
        const bool exploded = model.progress().termination == Termination::Diverged && points.size() > 1 &&
                              point.manhattanLength() > maxSteps * points[1].manhattanLength();
        if (exploded || !std::isfinite(point.manhattanLength()))
            break;
        points.append(point);
    }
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

/// The objective on some rows as a function of the two weights, up to a constant.
auto objectiveOver(const Run& run, const LabelledRows& rows, const WeightPair& pair, const Job& job) {
    DesignMatrix x =
        reducedMatrix(run.fit->encoder.encode(*rows.table, rows.rows, job), *wholeModel(run).linear(), pair);
    return [&, x = std::move(x)](QPointF weights) {
        job.checkpoint();
        LinearModel model{{weights.x(), weights.y(), 1}};
        for (std::size_t axis = 0; axis < 2; ++axis)
            if (pair.terms[axis] < 0)
                std::swap(model.intercept, model.weights[axis]);
        return objectiveAt(model, x, rows.classes.binary(), wholeModel(run).settings());
    };
}

/// The shape comes from a sample of the rows. It is then tilted to have the slope of all rows where the run ended, so
/// that a path that reached the optimum ends at the bottom.
Surface objectiveSurface(const Run& run, const WeightPair& pair, const Figure& figure, const Job& job) {
    constexpr int side = 28;
    const LabelledRows& rows = run.data->train;
    const LabelledRows sample = rows.at(samplePositions(rows.classes, shapingRows));
    const auto ofAll = objectiveOver(run, rows, pair, job);
    const auto ofSample = objectiveOver(run, sample, pair, job);
    Surface surface = surfaceOver(figure.x, figure.y, side);

    const QPointF end = pathOf(run, pair).back();
    const auto slopeAlong = [&](QPointF step) {
        const double rise = ofAll(end + step) - ofSample(end + step) - (ofAll(end - step) - ofSample(end - step));
        return rise / (2 * step.manhattanLength());
    };
    const QPointF tilt(slopeAlong({surface.x.length() / 100, 0}), slopeAlong({0, surface.y.length() / 100}));
    surface.values.resize(surface.size());
    parallelFor(surface.size(), [&](std::size_t cell) {
        surface.values[cell] = ofSample(surface.centre(cell)) + QPointF::dotProduct(tilt, surface.centre(cell));
    });
    return surface.refined(4);
}

/// Contours that enclose evenly growing widths, so that the floor of the valley has as many as its sides.
void addContours(Figure& figure, const Surface& surface) {
    constexpr int rings = 9;
    std::vector<double> sorted = surface.values;
    std::erase_if(sorted, [](double value) { return !std::isfinite(value); });
    if (sorted.empty())
        return;
    sortNumbers(sorted);
    const auto count = static_cast<double>(sorted.size());
    Shading depth = surface.shading([&](double value) {
        return 1 - std::sqrt(static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin()) / count);
    });
    depth.ink = Ink::Muted;
    Segments contours{.ink = Ink::Muted, .stroke = Stroke::Faint};
    for (int ring = 1; ring <= rings; ++ring)
        contours.segments +=
            surface.contour(sorted[static_cast<std::size_t>(count * std::pow(ring / (rings + 1.0), 2))]);
    figure.layers = {depth, contours};
}

/// The weights that are penalised as much as `through`: a diamond for L1, a circle for L2, or something between.
QList<QPointF> penaltyOutline(const LinearSettings& model, QPointF through) {
    const double l2 = model.l2;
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

/// Axes that hold the lines, with room to see the far side of the valley.
void frame(Figure& figure, const std::vector<Line>& lines, const Options& options) {
    Range x{0, 0};
    Range y{0, 0};
    for (const Line& line : lines) {
        for (const QPointF& point : line.points) {
            x.include(point.x());
            y.include(point.y());
        }
    }
    const double least = std::max(x.length(), y.length()) * (figure.square ? 1 : 0.5);
    const auto framed = [&](const QString& term, Range range) {
        range.include(Range{range.at(0.5) - least / 2, range.at(0.5) + least / 2});
        return axisOver(term == interceptName ? Text::tr("Intercept") : Text::tr("Weight of %1").arg(isolated(term)),
                        range.padded(figure.square ? 0.15 : 0.35));
    };
    figure.x = framed(options["x"], x);
    figure.y = framed(options["y"], y);
}

/// Dragging rewinds to the nearest point of the path.
auto rewindAlong(const QList<QPointF>& path, const Figure& figure) {
    return [path, width = figure.x.max - figure.x.min, height = figure.y.max - figure.y.min](const Gesture& gesture,
                                                                                             const Cursor&) -> Action {
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag)
            return {};
        const auto nearest = std::ranges::min_element(path, {}, [&](QPointF point) {
            return std::hypot((point - drag->at).x() / width, (point - drag->at).y() / height);
        });
        return Rewind{static_cast<std::size_t>(nearest - path.begin())};
    };
}

Figure buildLandscape(const View& view, const Options& options, const Job& job) {
    const Run& run = *view.run;
    const QStringList terms = run.fit->encoder.termNames();
    const WeightPair pair{{terms.indexOf(options["x"]), terms.indexOf(options["y"])}};
    const auto sameWeights = [&](const Run& pinned) {
        return LinearClassifier::of(*pinned.fit) && pinned.fit->encoder == run.fit->encoder && !pinned.history.empty();
    };
    const ShownPins shown = comparablePins(view, sameWeights);

    // The penalty's outline is a diamond or a circle only on equal scales.
    Figure figure{.square = wholeModel(run).settings().isPenalised() && !pair.hasIntercept()};
    std::vector<Line> lines;
    if (figure.square)
        lines.push_back({Text::tr("Equal penalty"), Ink::Text,
                         penaltyOutline(wholeModel(run).settings(), pair.of(*wholeModel(run).linear())),
                         Stroke::Dashed});
    for (const ShownPin& pin : shown.pins)
        lines.push_back({pin.name, pin.ink, pathOf(*pin.run, pair)});
    lines.push_back({shown.currentName(), Ink::Accent, pathOf(run, pair)});

    frame(figure, lines, options);
    addContours(figure, objectiveSurface(run, pair, figure, job));
    figure.layers.insert(figure.layers.end(), lines.begin(), lines.end());
    for (const ShownPin& pin : shown.pins)
        figure.layers.emplace_back(Dots{{}, pin.ink, {pair.of(*pin.run->fit->model->linear())}});
    figure.layers.emplace_back(Dots{Text::tr("Start"), Ink::Text, {{0, 0}}, Dots::Shape::Ring});
    figure.layers.emplace_back(Dots{.points = {pair.of(*run.fit->model->linear())}, .shape = Dots::Shape::Handle});
    const bool sampled = run.data->train.rows.size() > shapingRows;
    figure.note = joined({terms.size() > 1 ? Text::tr("Other weights as they ended") : QString(),
                          sampled ? Text::tr("From a sample of rows") : QString(), shown.note});
    figure.pointer = Figure::Pointer::Drag;
    figure.respond = rewindAlong(lines.back().points, figure);
    return figure;
}

std::vector<OptionSpec> landscapeOptions(const View& view, const Options& chosen) {
    std::vector<Choice> weights;
    for (const Term& term : view.run->fit->encoder.terms)
        weights.push_back({term.name, term.name});
    weights.push_back({interceptName, Text::tr("(intercept)")});
    const Dataset& data = *view.run->data;
    const QStringList best = mostTelling(data.train.table, data.label, data.features);
    std::vector<OptionSpec> offers;
    for (const auto& [key, label] : {Choice{"x", Text::tr("x")}, Choice{"y", Text::tr("y")}}) {
        const auto telling = std::ranges::find_first_of(best, weights, {}, {}, &Choice::name);
        offers.push_back(option(chosen, {key, label, weights, telling == best.end() ? QString() : *telling}));
        std::erase_if(weights, [&](const Choice& weight) { return weight.name == offers.back().current; });
    }
    return offers;
}

} // namespace

FigureKind landscapeKind() {
    return {.id = "landscape",
            .title = Text::tr("Loss landscape"),
            .applies =
                [](const View& view) {
                    return view.run && LinearClassifier::of(*view.run->fit) && !view.run->fit->encoder.terms.empty() &&
                           !view.run->history.empty();
                },
            .needs = Text::tr("This needs a linear model of two classes, with training to watch."),
            .options = landscapeOptions,
            .build = buildLandscape};
}

} // namespace cutpoint
