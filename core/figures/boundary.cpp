#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/figures/axis_options.h"
#include "core/figures/boundary_marks.h"
#include "core/figures/clouds.h"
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
    if (subject.features.size() > maxSliceFeatures)
        return true;
    // Only a slice can be painted on.
    if (!subject.source.edits.empty())
        return false;
    const std::vector<Input>& inputs = run.fit->encoder.inputs;
    if (subject.label.hasManyClasses())
        return inputs.size() > 6;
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
        offers.push_back(
            option(chosen, {"view",
                            Text::tr("View"),
                            {{"slice", Text::tr("Slice")}, {"projection", Text::tr("Projection")}},
                            sliceMisleads(*view.run, subject) && !chosen.contains("x") ? "projection" : "slice"}));
    if (subject.features.size() > 1 && (offers.empty() || offers.front().current == "slice"))
        std::ranges::move(axisOptions(subject.table, subject.label, subject.features, chosen),
                          std::back_inserter(offers));
    if (view.run)
        offers.push_back(option(chosen, {"rows", Text::tr("Rows"), rowColourings()}));
    if (view.run && view.run->test)
        offers.push_back(option(chosen, {"of",
                                         Text::tr("Of"),
                                         {{"shown", Text::tr("The rows shown")},
                                          {"train", rowsName(*view.run, Subset::Train)},
                                          {"test", rowsName(*view.run, Subset::Test)}}}));
    return offers;
}

ScoredRowsPtr unscored(LabelledRows rows) {
    auto bare = std::make_shared<ScoredRows>(ScoredRows{rows.table, std::move(rows.rows), rows.classes.againstRest(1)});
    if (rows.classes.classCount() > 2)
        bare->many = std::make_shared<ClassScores>(ClassScores{std::move(rows.classes)});
    return bare;
}

/// The cloud with only its painted rows placed.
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
    const auto cloud = [&](const ScoredRowsPtr& scored, Colouring colouring) {
        return cloudOf(scored, plane, subject.label, colouring);
    };
    if (!view.run)
        return {cloud(unscored(labelRows(subject.label, subject.table)), Colouring::ByClass)};

    const Run& run = *view.run;
    if (rows == "known") {
        std::vector<Cloud> clouds{cloud(run.train, Colouring::ByClass)};
        if (run.test && run.data->test)
            clouds.push_back({run.test, plane.place(run.test), Colouring::Unknown, Text::tr("To classify")});
        // Many grey rows on top would bury the classes.
        constexpr std::size_t maxRowsOnTop = 500;
        if (clouds.back().rows->rows.size() > maxRowsOnTop)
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
        clouds.push_back(paintedPart(cloud(other, colouring), subject.source));
    clouds.push_back(cloud(shownRows(view), colouring));
    return clouds;
}

QString unseenNote(const Cloud& cloud, const Plane& plane) {
    std::size_t unplaced = 0;
    std::size_t outside = 0;
    for (const QPointF& point : *cloud.points) {
        if (std::isnan(point.x()) || std::isnan(point.y()))
            ++unplaced;
        else if (!plane.contains(point))
            ++outside;
    }
    return joined({outside > 0 ? Text::tr("%1 off the plot").arg(formatCount(outside)) : QString(),
                   unplaced > 0 ? Text::tr("%1 with no known value").arg(formatCount(unplaced)) : QString()});
}

/// The shading of the plane at any raw threshold.
using MovingShading = std::function<Shading(double cut)>;

/// Each side of the threshold has its class's colour, which deepens as the score moves away from it.
MovingShading shadeScores(Surface surface, const Fit& fit) {
    const ScoreScale scale = fit.scale;
    if (showsProbability(scale)) {
        for (double& score : surface.values)
            score = shownScore(scale, score);
        return [surface = std::move(surface), scale](double cut) {
            const double threshold = std::clamp(shownScore(scale, cut), 1e-9, 1 - 1e-9);
            return surface.shading([=](double probability) {
                return std::clamp((probability - threshold) / (probability < threshold ? threshold : 1 - threshold),
                                  -1.0, 1.0);
            });
        };
    }
    const double middle = rawCut(scale, fit.defaultThreshold());
    Range range{0, 0};
    for (const double margin : surface.values)
        range.include(std::abs(margin - middle));
    return [surface = std::move(surface), reach = range.max > 0 ? range.max / 3 : 1](double cut) {
        return surface.shading([=](double margin) { return std::tanh((margin - cut) / reach); });
    };
}

MovingShading shadeClasses(const ClassSurface& surface, const ClassRule& rule) {
    return [regions = ClassRegions(surface, rule)](double cut) { return regions.shading(cut); };
}

/// A pin's boundary, which follows the pin's own threshold.
using MovingLine = std::function<Segments(const Cursor&)>;

std::vector<MovingLine> pinnedBoundaries(const ShownPins& shown, const Plane& plane) {
    std::vector<MovingLine> lines;
    lines.reserve(shown.pins.size());
    for (const ShownPin& pin : shown.pins)
        lines.emplace_back(
            [pin, borders = bordersOf(plane.classScores(*pin.run->fit), pin.run->rule())](const Cursor& cursor) {
                return Segments{pin.name, pin.ink, borders(rawCut(pin.run->scale(), pin.threshold(cursor)))};
            });
    return lines;
}

/// The boundary from which the solver set out, if the user chose one.
void addStartingLine(Figure& figure, const Fit& whole, const Plane& plane) {
    if (whole.recipe.solver.start.empty() || !whole.model->linear())
        return;
    const Fit first{.family = whole.family, .encoder = whole.encoder, .model = whole.model->atStep(0)};
    figure.layers.emplace_back(Segments{Text::tr("Start"), Ink::Text, plane.scores(first).contour(0), Stroke::Dotted});
}

/// Adds the shading, the model's own marks, and the boundaries, which follow the threshold. If `counting` is not
/// empty, it is the name of the rows, and a caption counts their mistakes.
void addModels(Figure& figure, const View& view, const Plane& plane, std::array<const Column*, 2> axes,
               const ShownPins& shown, const QString& counting, const Job& job) {
    const Run& run = *view.run;
    const bool many = run.train->many != nullptr;
    const ClassSurface all = plane.classScores(*run.fit);
    const Surface inFocus = all.of(run.rule().focus);
    figure.layers.emplace_back(blankBackdrop()); // the shading follows the threshold, so the overlay draws it
    if (axes[0])
        addStartingLine(figure, *run.unwound().fit, plane);
    BoundaryMarks marks = boundaryMarks({view, plane, inFocus, axes[0], axes[1], job});
    std::ranges::move(marks.still, std::back_inserter(figure.layers));
    figure.note = joined({figure.note, marks.note});
    figure.followsPointer = true;

    figure.overlay = [scale = run.scale(), borders = bordersOf(all, run.rule()),
                      shading = many ? shadeClasses(all, run.rule()) : shadeScores(inFocus, *run.fit),
                      moving = std::move(marks.moving), pinned = pinnedBoundaries(shown, plane),
                      name = shown.currentName(), counting, rows = shownRows(view)](const Cursor& cursor) {
        const double cut = rawCut(scale, cursor.threshold);
        Layers layers{shading(cut)};
        for (const MovingLine& line : pinned)
            layers.emplace_back(line(cursor));
        layers.emplace_back(Segments{name, Ink::Text, borders(cut)});
        std::ranges::move(moving(cursor), std::back_inserter(layers));
        return Overlay{layers,
                       counting.isEmpty() ? QString() : counting + ": " + mistakesCaption(*rows, cursor.threshold)};
    };
}

/// Whether a pinned model can score the cells of a slice.
bool fitsSlice(const Fit& pinned, const Column& x, const Column* y) {
    // A column that is read as it is has no typical value to be held at, so it must be on an axis.
    const QString own = pinned.family->input(pinned.recipe).column;
    if (!own.isEmpty())
        return own == x.name || (y && own == y->name);
    return std::ranges::none_of(pinned.encoder.inputs, [&](const Input& input) {
        const Column* axis = input.column == x.name ? &x : y && input.column == y->name ? y : nullptr;
        return axis && input.isCategory() == axis->isNumeric();
    });
}

Painter painterFor(const View& view, const Subject& subject, const Plane& plane, const std::vector<Cloud>& clouds) {
    Painter painter{subject.table, erasedRows(subject.source), subject.label, plane.x, plane.y, {}, clouds};
    if (view.run)
        for (const Column& column : typicalColumns(view.run->fit->encoder, 1))
            painter.typical.cells[column.name] = column.text(0);
    return painter;
}

Figure boundaryOn(Resolution resolution, const View& given, const Options& options, const Job& job) {
    const bool ownRows = options["of"] == "train" || options["of"] == "test";
    View view = given;
    if (ownRows)
        view.subset = options["of"] == "train" ? Subset::Train : Subset::Test;
    const Subject subject = subjectOf(view);
    if (subject.features.isEmpty())
        return {.message = Text::tr("There is no feature to draw.")};
    const bool withModel = view.run && options["rows"] != "known";
    const bool projected = options["view"] == "projection";
    const bool many = subject.label.hasManyClasses();
    const Table& table = *subject.table;
    const Column* x = projected ? nullptr : &table.column(options.value("x", subject.features.front()));
    const Column* y = !projected && options.contains("y") ? &table.column(options["y"]) : nullptr;
    const Plane plane = !projected ? slice(table, *x, y, withModel ? view.run->fit.get() : nullptr, job,
                                           hasEqualUnits(subject.source), resolution)
                        : many     ? classProjection(*view.run, withModel, job)
                                   : projection(*view.run, withModel ? shownRows(view) : nullptr, job);
    const std::vector<Cloud> clouds = cloudsOf(view, subject, plane, options["rows"]);
    const auto drawable = [&](const Run& pinned) { return fitsSlice(*pinned.fit, *x, y); };
    const ShownPins shown = withModel && !projected ? pinnedModels(view, drawable) : ShownPins();

    Figure figure{.note = joined({plane.note, unseenNote(clouds.back(), plane), shown.note}),
                  .x = plane.x,
                  .y = plane.y,
                  .square = plane.square};
    if (ownRows)
        figure.title = rowsName(*view.run, view.subset);
    for (const Choice& colouring : rowColourings() | std::views::drop(1))
        if (colouring.name == options["rows"])
            figure.title = colouring.label;
    if (withModel)
        addModels(figure, view, plane, {x, y}, shown,
                  ownRows || options["rows"] == "predicted" ? rowsName(*view.run, view.subset) : QString(), job);
    addClouds(figure, clouds, view.run ? view.run->rule().focus : 0);
    figure.pointer = withModel ? Figure::Pointer::Lasso : Figure::Pointer::None;
    figure.paintable = !projected && subject.features.size() <= maxSliceFeatures;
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

Figure buildBoundary(const View& view, const Options& options, const Job& job) {
    const bool scoresGrid = view.run && options["rows"] != "known" && options["view"] != "projection";
    const std::size_t side = scoresGrid ? gridSide(*view.run->fit, Resolution::Fine) : 0;
    if (!scoresGrid || !takesAWhile(*view.run->fit, side * side))
        return boundaryOn(Resolution::Fine, view, options, job);
    Figure first = boundaryOn(Resolution::Coarse, view, options, job);
    first.note = joined({Text::tr("A rough first look"), first.note});
    first.next = [=](const Job& later) { return boundaryOn(Resolution::Fine, view, options, later); };
    return first;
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
