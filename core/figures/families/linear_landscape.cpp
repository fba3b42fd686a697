#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/linear/linear_classifier.h"
#include "core/figures/axis_options.h"
#include "core/figures/kinds.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/plane.h"
#include "core/figures/shared_terms.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t sampledRows = 1500;

/// Two coordinates of a linear model: each the index of a term, or -1 for the intercept.
struct WeightPair {
    std::array<qsizetype, 2> terms;
    std::optional<SharedTerms> shared; ///< for the model of a pin, whose own terms may differ

    QPointF of(const LinearModel& own) const {
        const LinearModel model = shared ? shared->converted(own) : own;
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
auto objectiveOver(const Run& run, const LabelledRows& rows, const WeightPair& pair, const LinearSettings& settings,
                   const Job& job) {
    DesignMatrix x =
        reducedMatrix(run.fit->encoder.encode(*rows.table, rows.rows, job), *wholeModel(run).linear(), pair);
    return [&, x = std::move(x)](QPointF weights) {
        job.checkpoint();
        LinearModel model{{weights.x(), weights.y(), 1}};
        for (std::size_t axis = 0; axis < 2; ++axis)
            if (pair.terms[axis] < 0)
                std::swap(model.intercept, model.weights[axis]);
        return objectiveAt(model, x, rows.classes.binary(), settings);
    };
}

/// The shape comes from a sample of the rows. It is then tilted to have the slope of all rows where the run ended, so
/// that a path that reached the optimum ends at the bottom.
Surface objectiveSurface(const Run& run, const WeightPair& pair, const LinearSettings& settings, const Figure& figure,
                         const Job& job) {
    constexpr int side = 28;
    const LabelledRows& rows = run.data->train;
    const LabelledRows sample = rows.at(samplePositions(rows.classes, sampledRows));
    const auto ofAll = objectiveOver(run, rows, pair, settings, job);
    const auto ofSample = objectiveOver(run, sample, pair, settings, job);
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
    for (const QPointF direction : unitCircle()) {
        const double slope = model.l1 * direction.manhattanLength();
        outline.append(direction * 2 * level / (slope + std::sqrt(slope * slope + 2 * l2 * level)));
    }
    return outline;
}

/// A run on the landscape.
struct Track {
    Line path;
    QPointF reached;        ///< where it ended, or stands if it is rewound
    QList<QPointF> outline; ///< of its penalty, if that can be drawn
};

Track trackOf(const Run& run, const WeightPair& pair, const QString& name, Ink ink) {
    Track track{{name, ink, pathOf(run, pair)}, pair.of(*run.fit->model->linear())};
    // The intercept is not penalised, and under another scaling the outline would be stretched.
    if (!pair.hasIntercept() && !(pair.shared && pair.shared->rescales()))
        track.outline = penaltyOutline(wholeModel(run).settings(), pair.of(*wholeModel(run).linear()));
    return track;
}

/// Axes with room to see the far side of the valley and to choose a start. They hold still while a start is moved
/// within them, unless its path leaves them.
void frame(Figure& figure, const std::vector<Track>& tracks, const Options& options) {
    std::array<Range, 2> ends{{{0, 0}, {0, 0}}};
    std::array<Range, 2> paths;
    const auto include = [](std::array<Range, 2>& ranges, const QList<QPointF>& points) {
        for (const QPointF& point : points) {
            ranges[0].include(point.x());
            ranges[1].include(point.y());
        }
    };
    for (const Track& track : tracks) {
        include(ends, track.outline + track.path.points.mid(track.path.points.size() - 1));
        include(paths, track.path.points);
    }
    const double least = std::max(ends[0].length(), ends[1].length()) * (figure.square ? 1 : 0.5);
    const auto framed = [&](const QString& term, std::size_t axis) {
        Range range = ends[axis];
        range.include(Range{range.at(0.5) - least / 2, range.at(0.5) + least / 2});
        range = range.padded(figure.square ? 0.3 : 0.6);
        range.include(paths[axis].length() > 0 ? paths[axis].padded(0.05) : paths[axis]);
        return axisOver(term == interceptTerm ? Text::tr("Intercept") : Text::tr("Weight of %1").arg(isolated(term)),
                        range);
    };
    figure.x = framed(options["x"], 0);
    figure.y = framed(options["y"], 1);
}

/// The last track is that of the current run.
void addTracks(Figure& figure, const std::vector<Track>& tracks) {
    constexpr qsizetype maxMarkedSteps = 41;
    const auto outlined = std::ranges::count_if(tracks, [](const Track& track) { return !track.outline.isEmpty(); });
    const bool alone = outlined == 1 && !tracks.back().outline.isEmpty();
    if (outlined > 0)
        figure.layers.emplace_back(Line{Text::tr("Equal penalty"), Ink::Text,
                                        alone ? tracks.back().outline : QList<QPointF>(), Stroke::Dashed});
    for (const Track& track : tracks) {
        if (!alone && !track.outline.isEmpty())
            figure.layers.emplace_back(Line{{}, track.path.ink, track.outline, Stroke::Dashed});
        figure.layers.emplace_back(track.path);
        if (track.path.points.size() <= maxMarkedSteps)
            figure.layers.emplace_back(Dots{{}, track.path.ink, track.path.points});
    }
    for (const Track& pin : std::span(tracks).first(tracks.size() - 1))
        figure.layers.emplace_back(Dots{{}, pin.path.ink, {pin.reached}});
    figure.layers.emplace_back(
        Dots{Text::tr("Start"), Ink::Text, tracks.back().path.points.mid(0, 1), Dots::Shape::Halo});
    figure.layers.emplace_back(Dots{.points = {tracks.back().reached}, .shape = Dots::Shape::Handle});
}

/// A drag from the start moves it, and snaps to zero. Any other rewinds to the nearest point of the path.
auto dragsOn(const QList<QPointF>& path, const Figure& figure, const Run& run, const Options& options) {
    const QJsonObject given = field(keys::solverStart).get({run.recipe}).toObject();
    return [=, x = figure.x, y = figure.y](const Gesture& gesture, const Cursor&) -> Action {
        constexpr double reach = 0.04;
        const auto* drag = std::get_if<Drag>(&gesture);
        if (!drag || path.isEmpty())
            return {};
        const auto between = [&](QPointF one, QPointF other) {
            return std::hypot((one - other).x() / (x.max - x.min), (one - other).y() / (y.max - y.min));
        };
        if (between(drag->from, path.front()) > reach) {
            const auto nearest =
                std::ranges::min_element(path, {}, [&](QPointF point) { return between(point, drag->at); });
            return Rewind{static_cast<std::size_t>(nearest - path.begin())};
        }
        if (drag->at == drag->from)
            return {};
        QJsonObject start = given;
        const bool atZero = between(drag->at, {0, 0}) < reach / 2;
        for (const auto& [key, weight] : {std::pair("x", drag->at.x()), std::pair("y", drag->at.y())})
            start.insert(options[key],
                         atZero ? QJsonValue(QJsonValue::Undefined) : QString::number(weight, 'g', 3).toDouble());
        return SetField{keys::solverStart, start};
    };
}

Figure buildLandscape(const View& view, const Options& options, const Job& job) {
    const Run& run = *view.run;
    const QStringList terms = run.fit->encoder.termNames();
    const WeightPair pair{{terms.indexOf(options["x"]), terms.indexOf(options["y"])}};
    const auto pairOf = [&](const Run& pinned) {
        return WeightPair{pair.terms, SharedTerms::between(*pinned.fit, *run.fit)};
    };
    const ShownPins shown = pinnedModels(view, [&](const Run& pinned) {
        if (!LinearClassifier::of(*pinned.fit) || pinned.history.empty())
            return false;
        const WeightPair own = pairOf(pinned);
        return own.shared && std::isfinite(own.of(*pinned.fit->model->linear()).manhattanLength());
    });

    std::vector<Track> tracks;
    tracks.reserve(shown.pins.size() + 1);
    bool rescaled = false;
    for (const ShownPin& pin : shown.pins) {
        tracks.push_back(trackOf(*pin.run, pairOf(*pin.run), pin.name, pin.ink));
        rescaled = rescaled || pairOf(*pin.run).shared->rescales();
    }
    tracks.push_back(trackOf(run, pair, shown.currentName(), Ink::Accent));

    // A penalty's outline is a diamond or a circle only on equal scales.
    Figure figure{.square = std::ranges::any_of(tracks, [](const Track& track) { return !track.outline.isEmpty(); })};
    frame(figure, tracks, options);
    LinearSettings contoured = wholeModel(run).settings();
    if (options["contours"] == "loss")
        contoured.l1 = contoured.l2 = 0;
    addContours(figure, objectiveSurface(run, pair, contoured, figure, job));
    addTracks(figure, tracks);
    const bool sampled = run.data->train.rows.size() > sampledRows;
    figure.note = joined({options["contours"] == "loss" ? Text::tr("Contours without the penalty") : QString(),
                          terms.size() > 1 ? Text::tr("Other weights as they ended") : QString(),
                          sampled ? Text::tr("From a sample of rows") : QString(),
                          rescaled ? Text::tr("Pins in this run's units") : QString(), shown.note,
                          mouseHint(Text::tr("Drag the start"))});
    figure.pointer = Figure::Pointer::Drag;
    figure.steadyDrag = true;
    figure.respond = dragsOn(tracks.back().path.points, figure, run, options);
    return figure;
}

std::vector<OptionSpec> landscapeOptions(const View& view, const Options& chosen) {
    std::vector<Choice> weights = namedChoices(view.run->fit->encoder.termNames());
    weights.push_back({interceptTerm, Text::tr("(intercept)")});
    const Dataset& data = *view.run->data;
    const QStringList best = strongestFeatures(data.train.table, data.label, data.features);
    std::vector<OptionSpec> offers;
    for (const auto& [key, label] : {Choice{"x", Text::tr("x")}, Choice{"y", Text::tr("y")}}) {
        const auto strongest = std::ranges::find_first_of(best, weights, {}, {}, &Choice::name);
        offers.push_back(option(chosen, {key, label, weights, strongest == best.end() ? QString() : *strongest}));
        std::erase_if(weights, [&](const Choice& weight) { return weight.name == offers.back().current; });
    }
    if (wholeModel(*view.run).settings().isPenalised())
        offers.push_back(
            option(chosen, {"contours",
                            Text::tr("Contours"),
                            {{"loss", Text::tr("Loss alone")}, {"objective", Text::tr("With the penalty")}},
                            "objective"}));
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
