#include "core/base/text.h"
#include "core/figures/clouds.h"
#include "core/figures/diagram.h"
#include "core/figures/kinds.h"
#include "core/figures/mouse_hint.h"
#include "core/figures/parts.h"
#include "core/figures/shared_contest.h"

// Every family that suits the data, ranked as they finish, and their boundaries side by side.

namespace cutpoint {
namespace {

using DrawContest = Figure (*)(const View&, const Contest&, SharedContest&, const Job&);

/// The figure once `done` families are ranked. Its `next` ranks one more.
Figure stageOf(const View& view, const std::shared_ptr<SharedContest>& shared, std::size_t done, DrawContest draw,
               const Job& job) {
    const Contest contest = shared->reaching(done, *view.run->data, job);
    Figure figure = draw(view, contest, *shared, job);
    if (!contest.finished())
        figure.next = [=, more = contest.standings().size() + 1](const Job& later) {
            return stageOf(view, shared, more, draw, later);
        };
    return figure;
}

Action adoption(const Standing& standing) {
    if (standing.losses.empty())
        return {};
    return SetModel{standing.recipe.model, standing.recipe.solver, Text::tr("Use %1").arg(standing.family->label)};
}

bool isInUse(const Standing& standing, const Run& run) {
    return run.fit->contest
               ? standing.family == run.fit->family
               : standing.family == run.fit->family && standing.recipe.model.options == run.recipe.model.options;
}

QString tunedSettings(const Recipe& recipe) {
    QStringList parts;
    for (const auto& [key, value] : recipe.model.options)
        parts << field(key).label + ' ' + field(key).describe({recipe});
    return parts.join(", ");
}

std::vector<Sheet::Cell> rankingRow(const Standing& standing, bool first, const Run& run) {
    const Sheet::Cell name{
        standing.family->label, {}, isInUse(standing, run) ? std::optional(Ink::Accent) : std::nullopt};
    if (standing.losses.empty())
        return {name, {}, {Text::tr("failed")}, {}, {}, {standing.failure}};
    const QString interval = formatInterval(standing.interval(), [](double end) { return formatFixed(end, 2); });
    return {name,
            {.text = Text::tr("%1 (%2)").arg(formatScore(standing.logLoss), interval),
             .number = standing.logLoss,
             .interval = standing.interval()},
            {first                   ? Text::tr("best")
             : standing.withinChance ? Text::tr("within chance")
                                     : Text::tr("worse")},
            shareCell(standing.accuracy),
            {formatFixed(standing.seconds, 2), standing.seconds},
            {tunedSettings(standing.recipe)}};
}

Figure drawRanking(const View& view, const Contest& contest, SharedContest&, const Job&) {
    Sheet whole{{Text::tr("Model"), Text::tr("Log loss"), Text::tr("Verdict"), Text::tr("Accuracy"),
                 Text::tr("Seconds"), Text::tr("Settings")}};
    QStringList failures;
    for (const Standing& standing : contest.standings()) {
        whole.rows.append(rankingRow(standing, whole.rows.isEmpty(), *view.run));
        if (standing.losses.empty())
            failures << Text::tr("%1: %2").arg(standing.family->label, standing.failure);
    }
    const auto addUnranked = [&](const std::vector<const ModelFamily*>& unranked, const QString& why) {
        for (const ModelFamily* family : unranked)
            whole.rows.append({{family->label}, {}, {why}, {}, {}, {}});
    };
    addUnranked(contest.waiting(), Text::tr("waiting"));
    addUnranked(contest.unsuited(), Text::tr("not suited"));
    // The settings would not fit the panel. The form shows them once a row is clicked.
    Sheet sheet = whole;
    sheet.headers.removeLast();
    for (std::vector<Sheet::Cell>& row : sheet.rows)
        row.pop_back();
    sheet.dispensable = {{Text::tr("Seconds")}, {Text::tr("Accuracy")}};

    const bool reported = !view.run->data->test && !view.run->fit->contest;
    Figure figure = tableFigure(
        std::move(sheet),
        joined({Text::tr("On inner folds of the training rows, with 95% intervals; lower is better"),
                mouseHint(Text::tr("Click a row to use it")),
                reported ? Text::tr("No rows are held out, so a model picked here is a little flattered") : QString(),
                joined(failures)}));
    figure.numbers = [whole](const Cursor&) { return whole; };
    figure.respond = [standings = contest.standings()](const Gesture& gesture, const Cursor&) {
        const auto* row = std::get_if<SheetRow>(&gesture);
        return row && row->index < std::ssize(standings) ? adoption(standings[row->index]) : Action();
    };
    return figure;
}

/// One boundary among several.
struct Tile {
    Box heading;
    Shading shading;
    std::function<QList<QLineF>(const Threshold&)> borders;
    Action adoption;
};

/// With many classes, a tile shows the likeliest class at each point.
Tile tileOf(const Standing& standing, const Fit& fitted, const Plane& plane, const Run& run) {
    Tile tile{.heading = {.text = standing.family->label + '\n' + formatScore(standing.logLoss),
                          .lit = isInUse(standing, run),
                          .number = standing.logLoss},
              .adoption = adoption(standing)};
    if (run.data->label.hasManyClasses()) {
        const ClassRegions regions(plane.classScores(fitted), {});
        tile.shading = regions.shading(0);
        tile.borders = [borders = regions.borders(0)](const Threshold&) { return borders; };
    } else {
        const Surface surface = plane.scores(fitted);
        const ScoreScale scale = fitted.scale;
        tile.shading = surface.shading([scale](double raw) { return 2 * shownScore(scale, raw) - 1; });
        // Every tile gives probabilities, so a threshold on margins means nothing to them.
        tile.borders = [surface, scale, follows = showsProbability(run.scale())](const Threshold& threshold) {
            return surface.contour(rawCut(scale, follows ? threshold : Threshold(0.5)));
        };
    }
    // Faint enough for the rows to show.
    for (float& value : tile.shading.values)
        value *= 0.4F;
    tile.shading.framed = true;
    return tile;
}

/// What the figure of boundaries shows, whatever its size.
struct TileSet {
    std::vector<Tile> tiles;
    int places = 1; ///< with those of the families that are waiting
    std::vector<Dots> rows;
    Axis x;
    Axis y;
};

Figure drawTilesIn(const std::shared_ptr<const TileSet>& set, QSizeF room) {
    constexpr double headingHeight = 2.7;
    Figure figure = diagramIn(room);
    const std::vector<QRectF> cells = tiledCells(set->places, room, 1.1);
    std::vector<Inset> insets;
    Boxes headings{Text::tr("Log loss")};
    for (const Tile& tile : set->tiles) {
        const QRectF cell = cells[insets.size()].adjusted(0.3, 0.3, -0.3, -0.2);
        const Inset& place = insets.emplace_back(Inset{cell.adjusted(0, 0, 0, -headingHeight), set->x, set->y});
        std::get<Shading>(figure.layers.emplace_back(tile.shading)).extent = place.box;
        for (Dots dots : set->rows) {
            std::ranges::transform(dots.points, dots.points.begin(), place);
            figure.layers.emplace_back(std::move(dots));
        }
        headings.boxes.emplace_back(tile.heading).rect = {place.box.bottomLeft(), cell.bottomRight()};
    }
    figure.layers.emplace_back(std::move(headings));
    figure.overlay = [set, insets](const Cursor& cursor) {
        Segments contours;
        for (std::size_t index = 0; index < insets.size(); ++index)
            for (const QLineF& line : set->tiles[index].borders(cursor.threshold))
                contours.segments.append({insets[index](line.p1()), insets[index](line.p2())});
        return Overlay{Layers{contours}};
    };
    figure.pointer = Figure::Pointer::Click;
    figure.respond = [set, cells](const Gesture& gesture, const Cursor&) {
        const auto* click = std::get_if<Drag>(&gesture);
        for (std::size_t index = 0; click && index < set->tiles.size(); ++index)
            if (cells[index].contains(click->at))
                return set->tiles[index].adoption;
        return Action();
    };
    return figure;
}

Figure drawBoundaries(const View& view, const Contest& contest, SharedContest& shared, const Job& job) {
    const Dataset& data = *view.run->data;
    const Table& table = *data.train.table;
    const Plane plane = slice(table, table.column(data.features[0]), &table.column(data.features[1]), nullptr, job);
    const auto set = std::make_shared<TileSet>(
        TileSet{.places = std::max(1, static_cast<int>(contest.standings().size() + contest.waiting().size())),
                .rows = sampleSpecks(*view.run, plane, 150),
                .x = plane.x,
                .y = plane.y});
    for (const Standing& standing : contest.standings())
        if (!standing.losses.empty())
            set->tiles.push_back(tileOf(standing, *shared.fitOf(standing, data, job), plane, *view.run));
    Figure figure = fittingDiagram({42, 27}, [set](QSizeF room) { return drawTilesIn(set, room); });
    figure.note = joined({Text::tr("%1 across, %2 up").arg(isolated(plane.x.title), isolated(plane.y.title)),
                          Text::tr("Best first, with log loss"), mouseHint(Text::tr("Click one to use it"))});
    return figure;
}

bool learnsFromFeatures(const View& view) {
    return view.run && view.run->fit->family->input(view.run->fit->recipe).usesFeatures();
}

} // namespace

FigureKind modelsKind() {
    return {.id = "models",
            .title = Text::tr("Models compared"),
            .slow = true,
            .applies = learnsFromFeatures,
            .needs = Text::tr("Choose a model that learns from the features, to compare it with the others."),
            .build = [](const View& view, const Options&, const Job& job) {
                return stageOf(view, SharedContest::of(*view.run), 0, drawRanking, job);
            }};
}

FigureKind boundariesKind() {
    return {
        .id = "boundaries",
        .title = Text::tr("Boundaries compared"),
        .slow = true,
        .applies = [](const View& view) { return learnsFromFeatures(view) && view.run->data->features.size() == 2; },
        .needs = Text::tr("Boundaries can be compared when a model learns from two features."),
        .build = [](const View& view, const Options&,
                    const Job& job) { return stageOf(view, SharedContest::of(*view.run), 0, drawBoundaries, job); }};
}

} // namespace cutpoint
