#include "core/base/text.h"
#include "core/families/list.h"
#include "core/figures/kinds.h"
#include "core/figures/parts.h"
#include "core/figures/plane.h"
#include "core/model/contest.h"
#include "core/pipeline/training.h"

#include <condition_variable>
#include <mutex>

// Every family that suits the data, ranked as they finish, and their boundaries side by side.

namespace cutpoint {
namespace {

/// A contest on one table. Both figures share it, and it outlives adopting one of its models.
class SharedContest {
public:
    /// The one for the run's data and features. Only the latest is kept.
    static std::shared_ptr<SharedContest> of(const Run& run) {
        static std::mutex mutex;
        static std::shared_ptr<SharedContest> latest;
        Recipe recipe = run.recipe;
        recipe.model = {};
        recipe.solver = {};
        const std::scoped_lock lock(mutex);
        if (!latest || latest->table_.lock() != run.data->train.table || latest->recipe_ != recipe)
            latest = std::make_shared<SharedContest>(run, recipe);
        return latest;
    }

    SharedContest(const Run& run, Recipe recipe)
        : table_(run.data->train.table), recipe_(std::move(recipe)),
          contest_(run.fit->contest && run.fit->contest->finished()
                       ? *run.fit->contest
                       : Contest(families(), recipe_, run.data->train, run.fit->encoder)) {}

    /// Once it has at least so many standings, or has finished. One caller trains while the others wait.
    Contest reaching(std::size_t standings, const Dataset& data, const Job& job) {
        for (;;) {
            const std::unique_lock turn(training_, std::try_to_lock);
            std::unique_lock lock(mutex_);
            job.report(contest_.progress());
            if (contest_.standings().size() >= standings || contest_.finished())
                return contest_;
            if (!turn) {
                advanced_.wait_for(lock, std::chrono::milliseconds(20));
                continue;
            }
            Contest contest = contest_;
            lock.unlock();
            contest.advance(tunerOn(data.train, data.features, recipe_, job));
            lock.lock();
            contest_ = std::move(contest);
            advanced_.notify_all();
        }
    }

    /// The standing's recipe, fitted on all training rows.
    FitPtr fitOf(const Standing& standing, const Dataset& data, const Job& job) {
        if (const std::scoped_lock lock(mutex_); fits_.contains(standing.family))
            return fits_[standing.family];
        const auto fitted = std::make_shared<Fit>(fit(data.train, data.features, inForce(standing.recipe), Job(&job)));
        const std::scoped_lock lock(mutex_);
        return fits_[standing.family] = fitted;
    }

private:
    std::weak_ptr<const Table> table_;
    Recipe recipe_;
    std::mutex training_;
    std::mutex mutex_; ///< guards the members below
    std::condition_variable advanced_;
    Contest contest_;
    std::map<const ModelFamily*, FitPtr> fits_;
};

using DrawContest = Figure (*)(const View&, const Contest&, SharedContest&, const Job&);

/// The figure with so many families done, and the way to the next.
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
        return {name, {}, {}, {Text::tr("failed")}, {}, {}, {standing.failure}};
    return {name,
            {formatScore(standing.logLoss), standing.logLoss},
            {formatInterval(standing.interval(), [](double end) { return formatFixed(end, 2); })},
            {first                   ? Text::tr("best")
             : standing.withinChance ? Text::tr("within chance")
                                     : Text::tr("worse")},
            {formatFixed(standing.seconds, 2), standing.seconds},
            {formatPercent(standing.accuracy), standing.accuracy},
            {tunedSettings(standing.recipe)}};
}

Figure drawRanking(const View& view, const Contest& contest, SharedContest&, const Job&) {
    Sheet sheet{{Text::tr("Model"), Text::tr("Log loss"), Text::tr("95% interval"), Text::tr("Verdict"),
                 Text::tr("Seconds"), Text::tr("Accuracy"), Text::tr("Settings")}};
    for (const Standing& standing : contest.standings())
        sheet.rows.append(rankingRow(standing, sheet.rows.isEmpty(), *view.run));
    const auto addUnranked = [&](const std::vector<const ModelFamily*>& unranked, const QString& why) {
        for (const ModelFamily* family : unranked)
            sheet.rows.append({{family->label}, {}, {}, {why}, {}, {}, {}});
    };
    addUnranked(contest.waiting(), Text::tr("waiting"));
    addUnranked(contest.unsuited(), Text::tr("not suited"));

    const bool reported = !view.run->data->test && !view.run->fit->contest;
    Figure figure = tableFigure(
        std::move(sheet),
        joined(
            {Text::tr("On inner folds of the training rows; lower is better"), Text::tr("Click a row to use it"),
             reported ? Text::tr("No rows are held out, so a model picked here is a little flattered") : QString()}));
    figure.respond = [standings = contest.standings()](const Gesture& gesture, const Cursor&) {
        const auto* row = std::get_if<SheetRow>(&gesture);
        return row && row->index < std::ssize(standings) ? adoption(standings[row->index]) : Action();
    };
    return figure;
}

/// One boundary among several: a cell of a grid, with its name above the picture.
struct Tile {
    QRectF cell;
    Range x;
    Range y;

    QRectF picture() const { return cell.adjusted(0.03, 0.03, -0.03, -0.25); }
    QRectF heading() const { return cell.adjusted(0.03, 0.75, -0.03, -0.02); }
    QPointF placed(QPointF point) const {
        const QRectF box = picture();
        return {box.left() + box.width() * (point.x() - x.min) / x.length(),
                box.top() + box.height() * (point.y() - y.min) / y.length()};
    }
};

/// A backdrop as a picture in its tile, faint enough for the rows to show.
Shading inTile(const Tile& tile, Shading shading) {
    for (float& value : shading.values)
        value *= 0.4F;
    shading.extent = tile.picture();
    shading.framed = true;
    return shading;
}

/// Adds a fit's shading, and returns its borders at any threshold. Of many classes, each place has its likeliest.
std::function<QList<QLineF>(const Threshold&)> addTile(Figure& figure, const Tile& tile, const Plane& plane,
                                                       const Fit& fitted, bool manyClasses) {
    if (manyClasses) {
        const ClassRegions regions(plane.classScores(fitted), {});
        figure.layers.emplace_back(inTile(tile, regions.shading(0)));
        return [borders = regions.borders(0)](const Threshold&) { return borders; };
    }
    const Surface surface = plane.scores(fitted);
    const ScoreScale scale = fitted.scale;
    figure.layers.emplace_back(
        inTile(tile, surface.shading([scale](double raw) { return 2 * shownScore(scale, raw) - 1; })));
    return [surface, scale](const Threshold& threshold) { return surface.contour(rawCut(scale, threshold)); };
}

/// A sample of the training rows, by class.
std::vector<Dots> sampleDots(const Run& run, const Plane& plane) {
    const Points points = plane.place(run.train);
    const ClassIds& classes = run.data->train.classes;
    std::vector<Dots> dots;
    dots.reserve(classes.classCount());
    for (int id = 0; id < classes.classCount(); ++id)
        dots.push_back({.ink = classInk(id, classes.classCount()), .shape = Dots::Shape::Speck});
    for (const Row position : samplePositions(classes, 150))
        if (const QPointF point = (*points)[position];
            Range{plane.x.min, plane.x.max}.contains(point.x()) && Range{plane.y.min, plane.y.max}.contains(point.y()))
            dots[classes[position]].points.append(point);
    return dots;
}

Figure drawBoundaries(const View& view, const Contest& contest, SharedContest& shared, const Job& job) {
    const Dataset& data = *view.run->data;
    const Table& table = *data.train.table;
    const Plane plane = slice(table, table.column(data.features[0]), &table.column(data.features[1]), nullptr, job);
    const std::vector<Dots> rows = sampleDots(*view.run, plane);
    const std::size_t count = std::max<std::size_t>(1, contest.standings().size() + contest.waiting().size());
    const auto across = static_cast<int>(std::lround(std::sqrt(count)));
    const double down = std::ceil(static_cast<double>(count) / across);

    Figure figure{.note = joined({Text::tr("%1 across, %2 up").arg(isolated(plane.x.title), isolated(plane.y.title)),
                                  Text::tr("Best first, with log loss"), Text::tr("Click one to use it")}),
                  .x = Axis::hidden(0, across),
                  .y = Axis::hidden(0, down),
                  .pointer = Figure::Pointer::Click};
    Boxes headings;
    std::vector<std::pair<Tile, std::function<QList<QLineF>(const Threshold&)>>> drawn;
    std::vector<std::pair<QRectF, Action>> targets;
    for (int place = 0; const Standing& standing : contest.standings()) {
        if (standing.losses.empty())
            break;
        const auto [row, column] = std::div(place++, across);
        const Tile tile{QRectF(column, down - 1 - row, 1, 1), {plane.x.min, plane.x.max}, {plane.y.min, plane.y.max}};
        drawn.emplace_back(
            tile, addTile(figure, tile, plane, *shared.fitOf(standing, data, job), data.label.hasManyClasses()));
        for (Dots dots : rows) {
            std::ranges::transform(dots.points, dots.points.begin(), [&](QPointF point) { return tile.placed(point); });
            figure.layers.emplace_back(std::move(dots));
        }
        headings.boxes.push_back({.rect = tile.heading(),
                                  .text = standing.family->label + '\n' + formatScore(standing.logLoss),
                                  .lit = isInUse(standing, *view.run),
                                  .number = standing.logLoss});
        targets.emplace_back(tile.cell, adoption(standing));
    }
    figure.layers.emplace_back(std::move(headings));
    // Every tile gives probabilities, so a threshold on margins means nothing to them.
    figure.overlay = [drawn = std::move(drawn), follows = showsProbability(view.run->scale())](const Cursor& cursor) {
        Segments contours;
        for (const auto& [tile, borders] : drawn)
            for (const QLineF& line : borders(follows ? cursor.threshold : Threshold(0.5)))
                contours.segments.append({tile.placed(line.p1()), tile.placed(line.p2())});
        return Overlay{Layers{contours}};
    };
    figure.respond = [targets](const Gesture& gesture, const Cursor&) {
        const auto* click = std::get_if<Drag>(&gesture);
        for (const auto& [cell, action] : targets)
            if (click && cell.contains(click->at))
                return action;
        return Action();
    };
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
