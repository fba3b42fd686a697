#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/figures/boundary_marks.h"
#include "core/figures/kinds.h"
#include "core/figures/many_classes.h"
#include "core/figures/painting.h"
#include "core/figures/parts.h"
#include "core/figures/pins.h"
#include "core/figures/plane.h"
#include "core/figures/selection.h"

#include <algorithm>
#include <ranges>

namespace cutpoint {
namespace {

/// With more features than this, two of them say little, and nobody can paint a row.
constexpr qsizetype mostSliced = 60;

/// The label and the features, which are known even while there are too few rows to train on.
struct Subject {
    TablePtr table;
    DataSource source;
    Label label;
    QStringList features;
};

Subject subjectOf(const View& view) {
    if (const RunPtr& run = view.run)
        return {run->data->train.table, withPlacedEdits(run->recipe.data, *run->data->train.table), run->data->label,
                run->data->features};
    const Table& table = *view.table;
    const Label label = settleLabel(table, table.allRows(), view.recipe.label);
    QStringList features;
    for (const QString& name : view.recipe.features.columns.value_or(defaultFeatures(table, label.column)))
        features << table.column(name).name;
    features.removeAll(label.column);
    return {view.table, withPlacedEdits(view.recipe.data, table), label, features};
}

std::vector<Choice> rowColourings() {
    return {{"outcome", Text::tr("Right and wrong")},
            {"class", Text::tr("True class")},
            {"predicted", Text::tr("Predicted class")},
            {"known", Text::tr("Known and unknown")}};
}

/// Whether a slice would hold so much fixed that many rows lay on the wrong side of its line. This goes by the
/// features, not by the model, so that the view does not flip as training goes on.
bool sliceMisleads(const Run& run, const Subject& subject) {
    if (subject.features.size() > mostSliced)
        return true;
    // Only a slice can be painted on, and only a slice shows the regions of many classes.
    if (!subject.source.edits.empty() || subject.label.classCount() > 2)
        return false;
    const std::vector<Input>& inputs = run.fit->encoder.inputs;
    return inputs.size() > (std::ranges::any_of(inputs, &Input::isCategory) ? 4 : 12);
}

std::vector<OptionSpec> boundaryOptions(const View& view, const Options& chosen) {
    Subject subject;
    try {
        subject = subjectOf(view);
    } catch (const InputError&) {
        return {}; // the figure itself says why
    }
    std::vector<OptionSpec> offers;
    if (view.run && view.run->fit->encoder.inputs.size() > 2)
        offers.push_back(option(chosen, {"view",
                                         Text::tr("View"),
                                         {{"slice", Text::tr("Slice")}, {"projection", Text::tr("Projection")}},
                                         sliceMisleads(*view.run, subject) ? "projection" : "slice"}));
    if (subject.features.size() > 1 && (offers.empty() || offers.front().current == "slice"))
        std::ranges::move(axisOptions(subject.table, subject.label, subject.features, chosen),
                          std::back_inserter(offers));
    if (view.run)
        offers.push_back(option(chosen, {"rows", Text::tr("Rows"), rowColourings()}));
    return offers;
}

ScoredRowsPtr unscored(LabelledRows rows) {
    auto bare = std::make_shared<ScoredRows>(ScoredRows{rows.table, std::move(rows.rows), rows.classes.againstRest(1)});
    if (rows.classes.classCount() > 2)
        bare->many = std::make_shared<ClassScores>(ClassScores{std::move(rows.classes)});
    return bare;
}

/// The cloud less its rows that were never painted.
Cloud paintedPart(Cloud cloud, const DataSource& source) {
    const Rows erased = erasedRows(source);
    auto points = std::make_shared<std::vector<QPointF>>(*cloud.points);
    for (std::size_t i = 0; i < points->size(); ++i)
        if (!source.edits.contains(sourceRow(erased, cloud.rows->rows[i])))
            (*points)[i] = {std::nan(""), std::nan("")};
    cloud.points = points;
    return cloud;
}

/// The last cloud is the one that a lasso selects from.
std::vector<Cloud> cloudsOf(const View& view, const Subject& subject, const Plane& plane, const QString& rows) {
    using Colouring = Cloud::Colouring;
    const QStringList names = subject.label.hasManyClasses() ? subject.label.classNames() : QStringList();
    const auto cloud = [&](const ScoredRowsPtr& scored, Colouring colouring) {
        const Label& label = subject.label;
        const QString positive = colouring == Colouring::ByPrediction
                                     ? Text::tr("Predicted %1").arg(isolated(label.positiveName))
                                     : positiveLegend(label);
        return Cloud{scored, plane.place(scored), colouring, positive, label.negativeName, names};
    };
    if (!view.run)
        return {cloud(unscored(labelRows(subject.label, subject.table)), Colouring::ByClass)};

    const Run& run = *view.run;
    if (rows == "known") {
        std::vector<Cloud> clouds{cloud(run.train, Colouring::ByClass)};
        if (run.test && run.data->test)
            clouds.push_back({run.test, plane.place(run.test), Colouring::Unknown, Text::tr("To classify")});
        // Many grey rows on top would bury the classes.
        constexpr std::size_t mostOnTop = 500;
        if (clouds.back().rows->rows.size() > mostOnTop)
            std::ranges::reverse(clouds);
        return clouds;
    }
    const Colouring colouring = rows == "class"       ? Colouring::ByClass
                                : rows == "predicted" ? Colouring::ByPrediction
                                                      : Colouring::ByOutcome;
    std::vector<Cloud> clouds;
    // A painted row stays in sight, whichever side of the split it falls on.
    const ScoredRowsPtr& other = shownRows(view) == run.train ? run.test : run.train;
    if (!subject.source.edits.empty() && run.data->test && other && other->table == subject.table)
        clouds.push_back(paintedPart({other, plane.place(other), colouring, {}, {}, names}, subject.source));
    clouds.push_back(cloud(shownRows(view), colouring));
    return clouds;
}

QString unseenNote(const Cloud& cloud, const Plane& plane) {
    std::size_t unplaced = 0;
    std::size_t outside = 0;
    for (const QPointF& point : *cloud.points) {
        if (std::isnan(point.x()) || std::isnan(point.y()))
            ++unplaced;
        else if (!Range{plane.x.min, plane.x.max}.contains(point.x()) ||
                 !Range{plane.y.min, plane.y.max}.contains(point.y()))
            ++outside;
    }
    return joined({outside > 0 ? Text::tr("%1 off the plot").arg(formatCount(outside)) : QString(),
                   unplaced > 0 ? Text::tr("%1 with no known value").arg(formatCount(unplaced)) : QString()});
}

Shading shadeScores(const Surface& surface, const Fit& fit) {
    const ScoreScale scale = fit.scale;
    if (showsProbability(scale))
        return surface.shading([=](double raw) { return std::clamp(2 * shownScore(scale, raw) - 1, -1.0, 1.0); });
    const double middle = rawCut(scale, fit.defaultThreshold());
    Range range{0, 0};
    for (const double margin : surface.values)
        range.include(std::abs(margin - middle));
    return surface.shading(
        [&](double margin) { return range.max > 0 ? std::tanh(3 * (margin - middle) / range.max) : 0; });
}

/// Adds the shading, the model's own marks, and the contours that follow the threshold.
void addModels(Figure& figure, const BoundaryScene& scene, const ShownPins& shown, bool countMistakes) {
    const View& view = scene.view;
    const ScoreScale scale = view.run->scale();
    figure.layers.emplace_back(shadeScores(scene.scores, *view.run->fit));
    BoundaryMarks marks = boundaryMarks(scene);
    std::ranges::move(marks.still, std::back_inserter(figure.layers));
    figure.note = joined({figure.note, marks.note});
    figure.followsPointer = true;
    std::vector<std::pair<ShownPin, Surface>> pinned;
    pinned.reserve(shown.pins.size());
    for (const ShownPin& pin : shown.pins)
        pinned.emplace_back(pin, scene.plane.scores(*pin.run->fit));

    figure.overlay = [=, current = scene.scores, moving = std::move(marks.moving), pinned = std::move(pinned),
                      name = shown.currentName(), rows = shownRows(view)](const Cursor& cursor) {
        Layers layers;
        for (const auto& [pin, surface] : pinned) {
            const double cut = rawCut(pin.run->scale(), pin.threshold(cursor));
            layers.emplace_back(Segments{pin.name, pin.ink, surface.contour(cut)});
        }
        layers.emplace_back(Segments{name, Ink::Text, current.contour(rawCut(scale, cursor.threshold))});
        std::ranges::move(moving(cursor), std::back_inserter(layers));
        return Overlay{layers, countMistakes ? mistakesCaption(rows->thresholds.at(cursor.threshold)) : QString()};
    };
}

/// The same for many classes, whose regions follow the threshold too.
void addClassModels(Figure& figure, const View& view, const Plane& plane, std::array<const Column*, 2> axes,
                    const ShownPins& shown, const Job& job) {
    const Run& run = *view.run;
    const ClassSurface scores = plane.classScores(*run.fit);
    figure.layers.emplace_back(Shading()); // the regions move, but the axes must fit them as they do a still backdrop
    BoundaryMarks marks = boundaryMarks({view, plane, scores.of(run.rule().focus), axes[0], axes[1], job});
    std::ranges::move(marks.still, std::back_inserter(figure.layers));
    figure.note = joined({figure.note, marks.note});
    figure.followsPointer = true;
    std::vector<std::pair<ShownPin, ClassRegions>> pinned;
    pinned.reserve(shown.pins.size());
    for (const ShownPin& pin : shown.pins)
        pinned.emplace_back(pin, ClassRegions(plane.classScores(*pin.run->fit), pin.run->rule()));

    figure.overlay = [scale = run.scale(), current = ClassRegions(scores, run.rule()), moving = std::move(marks.moving),
                      pinned = std::move(pinned), name = shown.currentName()](const Cursor& cursor) {
        const double cut = rawCut(scale, cursor.threshold);
        Layers layers{current.shading(cut)};
        for (const auto& [pin, regions] : pinned)
            layers.emplace_back(
                Segments{pin.name, pin.ink, regions.borders(rawCut(pin.run->scale(), pin.threshold(cursor)))});
        layers.emplace_back(Segments{name, Ink::Text, current.borders(cut)});
        std::ranges::move(moving(cursor), std::back_inserter(layers));
        return Overlay{layers};
    };
}

/// Each class's name amid its rows, for more classes than a legend holds.
Texts classNamesOn(const Cloud& cloud) {
    std::vector<Buffer<double>> xs(cloud.classNames.size());
    std::vector<Buffer<double>> ys(cloud.classNames.size());
    for (std::size_t i = 0; i < cloud.points->size(); ++i) {
        xs[cloud.rows->classAt(i)].push_back((*cloud.points)[i].x());
        ys[cloud.rows->classAt(i)].push_back((*cloud.points)[i].y());
    }
    Texts names;
    for (qsizetype id = 0; id < cloud.classNames.size(); ++id)
        if (!xs[id].empty())
            names.items.push_back({{quantile(xs[id], 0.5), quantile(ys[id], 0.5)}, cloud.classNames[id]});
    return names;
}

Painter painterFor(const View& view, const Subject& subject, const Plane& plane, const std::vector<Cloud>& clouds) {
    Painter painter{subject.table, erasedRows(subject.source), subject.label, plane.x, plane.y, {}, clouds};
    if (view.run)
        for (const Column& column : typicalColumns(view.run->fit->encoder, 1))
            painter.typical.cells[column.name] = column.text(0);
    return painter;
}

Figure buildBoundary(const View& view, const Options& options, const Job& job) {
    const Subject subject = subjectOf(view);
    if (subject.features.isEmpty())
        return {.message = Text::tr("There is no feature to draw.")};
    const bool withModel = view.run && options["rows"] != "known";
    const bool projected = options["view"] == "projection";
    const bool many = subject.label.hasManyClasses();
    const Table& table = *subject.table;
    const Column* x = projected ? nullptr : &table.column(options.value("x", subject.features.front()));
    const Column* y = !projected && options.contains("y") ? &table.column(options["y"]) : nullptr;
    const Plane plane = !projected ? slice(table, *x, y, withModel ? view.run->fit.get() : nullptr, job)
                        : many     ? classProjection(*view.run, job)
                                   : projection(*view.run, withModel ? shownRows(view) : nullptr, job);
    const std::vector<Cloud> clouds = cloudsOf(view, subject, plane, options["rows"]);
    // A column that is read as it is has no typical value to be held at, so it must be on an axis.
    const auto drawable = [&](const Run& pinned) {
        const QString column = pinned.fit->family->input(pinned.fit->recipe).column;
        return column.isEmpty() || column == plane.x.title || column == plane.y.title;
    };
    const ShownPins shown = withModel && !projected ? comparablePins(view, drawable) : ShownPins();

    Figure figure{
        .note = joined({plane.note, unseenNote(clouds.back(), plane), shown.note}), .x = plane.x, .y = plane.y};
    for (const Choice& colouring : rowColourings() | std::views::drop(1))
        if (colouring.name == options["rows"])
            figure.title = colouring.label;
    if (withModel && many && !projected)
        addClassModels(figure, view, plane, {x, y}, shown, job);
    if (withModel && !many)
        addModels(figure, {view, plane, plane.scores(*view.run->fit), x, y, job}, shown,
                  options["rows"] == "predicted");
    figure.layers.insert(figure.layers.end(), clouds.begin(), clouds.end());
    if (const auto named =
            std::ranges::find_if(clouds.rbegin(), clouds.rend(),
                                 [](const Cloud& cloud) { return cloud.classNames.size() > Cloud::mostInLegend; });
        named != clouds.rend())
        figure.layers.emplace_back(classNamesOn(*named));
    figure.pointer = withModel ? Figure::Pointer::Lasso : Figure::Pointer::None;
    figure.paintable = !projected && subject.features.size() <= mostSliced;
    std::optional<Painter> painter;
    if (figure.paintable) {
        painter = painterFor(view, subject, plane, clouds);
        figure.brushes =
            painter->brushes(view.run && view.run->recipe.label == LabelSettings{view.run->recipe.label.column});
    }
    figure.respond = [=, cloud = clouds.back()](const Gesture& gesture, const Cursor& cursor) -> Action {
        if (const auto* brush = std::get_if<Brush>(&gesture); brush && painter)
            return painter->stroke(*brush);
        if (const auto* lasso = std::get_if<Lasso>(&gesture); lasso && withModel)
            return selectInside(cloud, *lasso, cursor.threshold);
        return {};
    };
    return figure;
}

} // namespace

FigureKind boundaryKind() {
    return {.id = "boundary",
            .title = Text::tr("Decision boundary"),
            .applies = [](const View& view) { return view.run || view.table; },
            .options = boundaryOptions,
            .build = buildBoundary,
            .whileHidden = {{"view", "slice"}, {"rows", "known"}}};
}

} // namespace cutpoint
