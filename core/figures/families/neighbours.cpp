#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/families/neighbours/nearest_neighbours.h"
#include "core/figures/boundary_marks.h"
#include "core/figures/diagram.h"
#include "core/figures/row_values.h"

#include <algorithm>
#include <numeric>
#include <ranges>

// The training rows that vote on a row, or on a point of the boundary.

namespace cutpoint {
namespace {

const NearestNeighbours* neighboursIn(const Fit& fit) {
    return dynamic_cast<const NearestNeighbours*>(fit.model.get());
}

NeighbourVote voteOn(const Fit& fit, const Table& table, Row row) {
    return neighboursIn(fit)->tallies(fit.encoder.encode(table, Rows{row}, Job()), 0, 1, Job()).front();
}

/// Where the kind of model is chosen, a fold may have chosen another.
const Fit& fitThatVoted(const Run& run, Subset subset, Row row) {
    const Fit& own = run.fitThatScored(subset, row);
    return neighboursIn(own) ? own : *run.fit;
}

/// From a position among the rows of a fit, which may be a fold's, to that among all of the run's training rows.
Row trainingPosition(const Run& run, const Fit& fit, Row position) {
    for (std::size_t fold = 0; fold < run.folds.size(); ++fold)
        if (run.folds[fold].fit.get() == &fit)
            return (*run.splits)[fold].train[position];
    return position;
}

/// The vote that gave a shown row its score. Its positions are among all of the run's training rows.
NeighbourVote voteOnShown(const Run& run, Subset subset, Row row) {
    const Fit& fit = fitThatVoted(run, subset, row);
    NeighbourVote vote = voteOn(fit, *run.rows(subset)->table, row);
    for (Neighbour& neighbour : vote.neighbours)
        neighbour.position = trainingPosition(run, fit, neighbour.position);
    return vote;
}

/// "60% for “1”" and the like, for the classes that have the most votes.
QStringList voteShares(const NeighbourVote& vote, const Label& label) {
    constexpr std::size_t maxClasses = 3;
    std::vector<int> ids = indexRange<int>(vote.shares.size());
    std::ranges::stable_sort(ids, std::greater(), [&](int id) { return vote.shares[id]; });
    QStringList parts;
    for (const int id : ids | std::views::take(maxClasses))
        if (vote.shares[id] > 0)
            parts << Text::tr("%1 for %2").arg(formatPercent(vote.shares[id], 0), quoted(label.classNames()[id]));
    return parts;
}

/// Lines from a spot to the rows that vote on it. `placeOf` takes a position among the training rows.
Layers spokes(QPointF from, const NeighbourVote& vote, const std::function<QPointF(Row)>& placeOf,
              const Dataset& data) {
    constexpr std::size_t maxSpokes = 300;
    const ClassIds& classes = data.train.classes;
    const double heaviest = std::ranges::max(vote.weights);
    Links links;
    std::map<int, QList<QPointF>> ends;
    for (std::size_t index = 0; index < std::min(vote.neighbours.size(), maxSpokes); ++index) {
        const Row position = vote.neighbours[index].position;
        const QPointF to = placeOf(position);
        if (std::isnan(to.x() + to.y()))
            continue;
        links.links.push_back({{from, to},
                               classInk(classes[position], classes.classCount()),
                               0.5 + 1.5 * vote.weights[index] / heaviest});
        ends[classes[position]] << to;
    }
    Layers layers{links};
    for (const auto& [id, points] : ends) {
        layers.emplace_back(Dots{{}, classInk(id, classes.classCount()), points});
        layers.emplace_back(Dots{{}, Ink::Text, points, Dots::Shape::Ring});
    }
    layers.emplace_back(Dots{{}, Ink::Text, {from}, Dots::Shape::Dot, voteShares(vote, data.label).join(", ")});
    return layers;
}

std::size_t nearestPlace(const std::vector<QPointF>& places, QPointF point, QSizeF plot) {
    const auto distance = [&](QPointF place) {
        const QPointF step = place - point;
        return std::pow(step.x() / plot.width(), 2) + std::pow(step.y() / plot.height(), 2);
    };
    return std::ranges::min_element(places, {}, distance) - places.begin();
}

/// A row's picture, upright.
Shading pictureOf(const Table& table, Row row, Ink ink) {
    const QSize size = table.imageSize;
    Shading picture{.extent = {{0, 0}, QSizeF(size)}, .size = size, .smooth = false, .ink = ink};
    for (int line = size.height() - 1; line >= 0; --line)
        for (int pixel = 0; pixel < size.width(); ++pixel)
            picture.values.push_back(std::fmax(table.columns()[line * size.width() + pixel].value(row), 0));
    const float darkest = std::ranges::max(picture.values);
    for (float& value : picture.values)
        value = darkest > 0 ? value / darkest : 0;
    return picture;
}

/// The row at the left, and its neighbours beside it, each over its label.
Figure neighbourPictures(const Table& table, Row row, const NeighbourVote& vote, const Dataset& data) {
    const int count = std::min(static_cast<int>(vote.neighbours.size()), 15);
    const LabelledRows& train = data.train;
    std::vector<Shading> pictures{pictureOf(table, row, Ink::Text)};
    QStringList labels{table.column(data.label.column).text(row)};
    for (const Neighbour& each : std::span(vote.neighbours).first(count)) {
        const Row other = train.rows[each.position];
        pictures.push_back(
            pictureOf(*train.table, other, classInk(train.classes[each.position], train.classes.classCount())));
        labels << train.table->column(data.label.column).text(other);
    }
    Figure figure = fittingDiagram({16, 8}, [=](QSizeF room) {
        const double side = std::min(0.3 * room.width(), room.height());
        Figure drawn = diagramIn(room);
        addPicture(drawn, pictures.front(), labels.front(), {0, 0, side, room.height()});
        for (int index = 1; const QRectF& cell : tiledCells(count, {room.width() - side - 1, room.height()}, 0.8)) {
            addPicture(drawn, pictures[index], labels[index], cell.translated(side + 1, 0));
            ++index;
        }
        return drawn;
    });
    figure.note = count < std::ssize(vote.neighbours) ? Text::tr("The nearest %1").arg(count) : QString();
    return figure;
}

/// The row, then its neighbours.
Figure neighbourTable(const Table& table, Row row, const NeighbourVote& vote, const Dataset& data) {
    constexpr std::size_t maxRows = 1000;
    const QStringList features = data.features.mid(0, 30);
    Sheet sheet{QStringList{Text::tr("Row"), data.label.column, Text::tr("Distance"), Text::tr("Vote")} + features};
    const auto add = [&](const Table& source, Row shown, std::optional<Ink> ink, const Sheet::Cell& distance,
                         const Sheet::Cell& weight) {
        std::vector<Sheet::Cell> cells{
            countCell(shown + 1), {source.column(data.label.column).text(shown), {}, ink}, distance, weight};
        for (const QString& name : features) {
            const Column& column = source.column(name);
            const double value = column.value(shown);
            cells.push_back(column.isNumeric() && !std::isnan(value) ? numberCell(value)
                                                                     : Sheet::Cell{column.text(shown)});
        }
        sheet.rows << cells;
    };
    add(table, row, {}, {}, {});
    const LabelledRows& train = data.train;
    const double total = std::accumulate(vote.weights.begin(), vote.weights.end(), 0.0);
    for (std::size_t index = 0; index < std::min(vote.neighbours.size(), maxRows); ++index) {
        const auto [position, squared] = vote.neighbours[index];
        const double distance = std::sqrt(squared);
        const double share = vote.weights[index] / total;
        add(*train.table, train.rows[position], classInk(train.classes[position], train.classes.classCount()),
            {formatNumber(distance, 3), distance}, {formatPercent(share, 0), share});
    }
    return tableFigure(std::move(sheet));
}

/// The row among its neighbours and some further rows, over the model's two terms. Those are scaled, so the neighbours
/// lie within a true circle.
Figure neighbourCloseUp(const View& view, Row row, const NeighbourVote& vote, const Job& job) {
    constexpr std::size_t maxRowsAround = 600;
    const Run& run = *view.run;
    const Fit& fit = fitThatVoted(run, view.subset, row);
    const NeighbourIndex& index = *neighboursIn(fit)->index();
    const FloatMatrix own = floatRows(fit.encoder.encode(*shownRows(view)->table, Rows{row}, job));
    const std::size_t wanted = std::min(index.rows().rows, vote.neighbours.size() + maxRowsAround);
    const Neighbours around = index.nearest(own.view(), wanted, job).front();
    // Rows that lie on top of each other leave no radius, so the next row sets the scale.
    const auto apart = std::ranges::find_if(around | std::views::drop(vote.neighbours.size() - 1),
                                            [](const Neighbour& each) { return each.squaredDistance > 0; });
    const double unit = apart == around.end() ? 1 : std::sqrt(apart->squaredDistance);

    const ClassIds& classes = run.data->train.classes;
    std::map<Row, QPointF> places;
    std::map<int, QList<QPointF>> byClass;
    for (const Neighbour& each : around) {
        const float* cells = index.rows().row(each.position);
        const QPointF place = QPointF(cells[0] - own.view()(0, 0), cells[1] - own.view()(0, 1)) / unit;
        const Row position = trainingPosition(run, fit, each.position);
        places[position] = place;
        if (std::abs(place.x()) < 2.2 && std::abs(place.y()) < 1.5)
            byClass[classes[position]] << place;
    }
    const double radius = std::sqrt(vote.neighbours.back().squaredDistance) / unit;
    Area circle{.ink = Ink::Muted};
    for (const QPointF direction : unitCircle())
        circle.outline.append(radius * direction);
    Figure figure{.x = Axis::hidden(-2.2, 2.2), .y = Axis::hidden(-1.5, 1.5), .square = true, .layers = {circle}};
    for (const auto& [id, points] : byClass)
        figure.layers.emplace_back(Dots{{}, classInk(id, classes.classCount()), points});
    std::ranges::move(spokes(
                          {}, vote, [&](Row position) { return places.at(position); }, *run.data),
                      std::back_inserter(figure.layers));
    std::get<Dots>(figure.layers.back()).label.clear(); // the note gives the vote
    return figure;
}

bool hasPictures(const View& view) {
    return shownRows(view)->table->imageSize.isValid() && view.run->data->train.table->imageSize.isValid();
}

std::vector<OptionSpec> neighbourOptions(const View& view, const Options& chosen) {
    const auto hasTwoTerms = [](const Fit& fit) { return fit.encoder.terms.size() == 2; };
    if (!hasPictures(view) &&
        !(hasTwoTerms(*view.run->fit) &&
          std::ranges::all_of(view.run->folds, [&](const Fold& fold) { return hasTwoTerms(*fold.fit); })))
        return {};
    return {
        option(chosen, {"show", Text::tr("Show"), {{"picture", Text::tr("Picture")}, {"table", Text::tr("Table")}}})};
}

Figure buildNeighbours(const View& view, const Options& options, const Job& job) {
    const Run& run = *view.run;
    const ScoredRows& shown = *shownRows(view);
    const Row row = explainedRow(view);
    const NeighbourVote vote = voteOnShown(run, view.subset, row);
    const Figure table = neighbourTable(*shown.table, row, vote, *run.data);
    Figure figure = options["show"] != "picture" ? table
                    : hasPictures(view)          ? neighbourPictures(*shown.table, row, vote, *run.data)
                                                 : neighbourCloseUp(view, row, vote, job);
    figure.numbers = [table](const Cursor& cursor) { return numbersOf(table, cursor); };
    figure.note = joined({rowName(view, row), voteShares(vote, run.data->label).join(", "), figure.note});
    return figure;
}

} // namespace

BoundaryMarks neighbourMarks(const BoundaryScene& scene) {
    const RunPtr& run = scene.view.run;
    if (!neighboursIn(*run->fit))
        return {};
    const Plane& plane = scene.plane;
    const auto rowAt = scene.rowAt();
    // A point of a projection is no one row, so the nearest row that is shown stands in for it.
    const Points shown = rowAt ? nullptr : plane.place(shownRows(scene.view));
    const QSizeF plot(plane.x.max - plane.x.min, plane.y.max - plane.y.min);
    const auto moving = [=, places = plane.place(run->train), subset = scene.view.subset](const Cursor& cursor) {
        if (!cursor.pointer)
            return Layers();
        const auto placeOf = [&](Row position) { return (*places)[position]; };
        if (rowAt)
            return spokes(*cursor.pointer, voteOn(*run->fit, rowAt(*cursor.pointer), 0), placeOf, *run->data);
        const std::size_t nearest = nearestPlace(*shown, *cursor.pointer, plot);
        return spokes((*shown)[nearest], voteOnShown(*run, subset, run->rows(subset)->rows[nearest]), placeOf,
                      *run->data);
    };
    return {.moving = moving};
}

FigureKind neighboursKind() {
    return {.id = "neighbours",
            .title = Text::tr("Neighbours"),
            .applies = [](const View& view) { return view.run && neighboursIn(*view.run->fit); },
            .needs = Text::tr("Only nearest neighbours votes by rows."),
            .options = neighbourOptions,
            .build = buildNeighbours,
            .followsRow = true};
}

} // namespace cutpoint
