#include "core/base/text.h"
#include "core/families/neighbours/nearest_neighbours.h"
#include "core/figures/boundary_marks.h"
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

Tally tallyOn(const Fit& fit, const Table& table, Row row) {
    return neighboursIn(fit)->tallies(fit.encoder.encode(table, Rows{row}, Job()), 0, 1, Job()).front();
}

/// The vote that gave a shown row its score. Its positions are among all of the run's training rows, even where the
/// model of a fold took it.
Tally tallyOnShown(const Run& run, Subset subset, Row row) {
    // Where the kind of model is chosen, a fold may have chosen another.
    const Fit& own = run.fitThatScored(subset, row);
    const Fit& fit = neighboursIn(own) ? own : *run.fit;
    Tally tally = tallyOn(fit, *run.rows(subset)->table, row);
    for (std::size_t fold = 0; fold < run.folds.size(); ++fold)
        if (run.folds[fold].fit.get() == &fit)
            for (Neighbour& neighbour : tally.neighbours)
                neighbour.position = (*run.splits)[fold].train[neighbour.position];
    return tally;
}

/// "1: 60%" and the like, for the classes that have the most votes.
QStringList voteShares(const Tally& tally, const Label& label) {
    constexpr std::size_t mostClasses = 3;
    std::vector<int> ids(tally.shares.size());
    std::iota(ids.begin(), ids.end(), 0);
    std::ranges::stable_sort(ids, std::greater(), [&](int id) { return tally.shares[id]; });
    QStringList parts;
    for (const int id : ids | std::views::take(mostClasses))
        if (tally.shares[id] > 0)
            parts << Text::tr("%1 for %2").arg(formatPercent(tally.shares[id], 0), quoted(label.classNames()[id]));
    return parts;
}

Layers spokes(QPointF from, const Tally& tally, const std::vector<QPointF>& places, const Dataset& data) {
    constexpr std::size_t mostJoined = 300;
    const ClassIds& classes = data.train.classes;
    const double heaviest = std::ranges::max(tally.weights);
    Links links;
    std::map<int, QList<QPointF>> ends;
    for (std::size_t index = 0; index < std::min(tally.neighbours.size(), mostJoined); ++index) {
        const Row position = tally.neighbours[index].position;
        const QPointF to = places[position];
        if (std::isnan(to.x() + to.y()))
            continue;
        links.links.push_back({{from, to},
                               classInk(classes[position], classes.classCount()),
                               0.5 + 1.5 * tally.weights[index] / heaviest});
        ends[classes[position]] << to;
    }
    Layers layers{links};
    for (const auto& [id, points] : ends) {
        layers.emplace_back(Dots{{}, classInk(id, classes.classCount()), points});
        layers.emplace_back(Dots{{}, classInk(id, classes.classCount()), points, Dots::Shape::Halo});
    }
    layers.emplace_back(Dots{{}, Ink::Text, {from}, Dots::Shape::Dot, voteShares(tally, data.label).join(", ")});
    return layers;
}

std::size_t nearestPlace(const std::vector<QPointF>& places, QPointF point, QSizeF plot) {
    const auto distance = [&](QPointF place) {
        const QPointF step = place - point;
        return std::pow(step.x() / plot.width(), 2) + std::pow(step.y() / plot.height(), 2);
    };
    return std::ranges::min_element(places, {}, distance) - places.begin();
}

/// A row's picture, upright in a square of this size.
Shading pictureOf(const Table& table, Row row, QPointF topLeft, double side, Ink ink) {
    const QSize size = table.imageSize;
    const QSizeF extent = QSizeF(size).scaled(side, side, Qt::KeepAspectRatio);
    Shading picture{.extent = {topLeft - QPointF(0, extent.height()), extent},
                    .size = size,
                    .smooth = false,
                    .ink = ink,
                    .framed = true};
    for (int line = size.height() - 1; line >= 0; --line)
        for (int pixel = 0; pixel < size.width(); ++pixel)
            picture.values.push_back(std::fmax(table.columns()[line * size.width() + pixel].value(row), 0));
    const float darkest = std::ranges::max(picture.values);
    for (float& value : picture.values)
        value = darkest > 0 ? value / darkest : 0;
    return picture;
}

/// The row at the left, and its neighbours beside it, each over its label.
Figure neighbourPictures(const Table& table, Row row, const Tally& tally, const Dataset& data) {
    constexpr double left = 1.9;
    constexpr double across = 1.1;
    constexpr double down = 1.45;
    const int count = std::min(static_cast<int>(tally.neighbours.size()), 15);
    const int columns = count <= 6 ? 3 : count <= 12 ? 4 : 5;
    const int lines = std::max(2, (count + columns - 1) / columns);
    const LabelledRows& train = data.train;
    Figure figure{.note = count < std::ssize(tally.neighbours) ? Text::tr("The nearest %1").arg(count) : QString(),
                  .x = Axis::hidden(-0.05, left + columns * across),
                  .y = Axis::hidden(-lines * down, 0.05),
                  .square = true};
    Texts labels;
    const auto add = [&](const Table& source, Row shown, QPointF topLeft, double side, Ink ink) {
        figure.layers.emplace_back(pictureOf(source, shown, topLeft, side, ink));
        labels.items.push_back({topLeft + QPointF(side / 2, -side), source.column(data.label.column).text(shown),
                                Qt::AlignHCenter | Qt::AlignTop, side});
    };
    add(table, row, {0, 0}, 1.6, Ink::Text);
    for (int index = 0; index < count; ++index) {
        const Row position = tally.neighbours[index].position;
        const int line = index / columns;
        add(*train.table, train.rows[position], {left + index % columns * across, -line * down}, 1,
            classInk(train.classes[position], train.classes.classCount()));
    }
    figure.layers.emplace_back(labels);
    return figure;
}

/// The row, then its neighbours.
Figure neighbourTable(const Table& table, Row row, const Tally& tally, const Dataset& data) {
    constexpr std::size_t mostRows = 1000;
    const QStringList features = data.features.mid(0, 30);
    Sheet sheet{QStringList{Text::tr("Row"), data.label.column, Text::tr("Distance"), Text::tr("Vote")} + features};
    const auto add = [&](const Table& source, Row shown, std::optional<Ink> ink, const Sheet::Cell& distance,
                         const Sheet::Cell& vote) {
        std::vector<Sheet::Cell> cells{
            countCell(shown + 1), {source.column(data.label.column).text(shown), {}, ink}, distance, vote};
        for (const QString& name : features) {
            const Column& column = source.column(name);
            const double value = column.value(shown);
            cells.push_back(column.isNumeric() && !std::isnan(value) ? Sheet::Cell{formatNumber(value), value}
                                                                     : Sheet::Cell{column.text(shown)});
        }
        sheet.rows << cells;
    };
    add(table, row, {}, {}, {});
    const LabelledRows& train = data.train;
    const double total = std::accumulate(tally.weights.begin(), tally.weights.end(), 0.0);
    for (std::size_t index = 0; index < std::min(tally.neighbours.size(), mostRows); ++index) {
        const auto [position, squared] = tally.neighbours[index];
        const double distance = std::sqrt(squared);
        const double share = tally.weights[index] / total;
        add(*train.table, train.rows[position], classInk(train.classes[position], train.classes.classCount()),
            {formatNumber(distance, 3), distance}, {formatPercent(share, 0), share});
    }
    return tableFigure(std::move(sheet));
}

Figure buildNeighbours(const View& view, const Options&, const Job&) {
    const Run& run = *view.run;
    const ScoredRows& shown = *shownRows(view);
    const Row row = explainedRow(view);
    const Tally tally = tallyOnShown(run, view.subset, row);
    const bool pictures = shown.table->imageSize.isValid() && run.data->train.table->imageSize.isValid();
    Figure figure = (pictures ? neighbourPictures : neighbourTable)(*shown.table, row, tally, *run.data);
    figure.note = joined({rowName(view, row), voteShares(tally, run.data->label).join(", "), figure.note});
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
        if (rowAt)
            return spokes(*cursor.pointer, tallyOn(*run->fit, rowAt(*cursor.pointer), 0), *places, *run->data);
        const std::size_t nearest = nearestPlace(*shown, *cursor.pointer, plot);
        return spokes((*shown)[nearest], tallyOnShown(*run, subset, run->rows(subset)->rows[nearest]), *places,
                      *run->data);
    };
    return {.moving = moving};
}

FigureKind neighboursKind() {
    return {.id = "neighbours",
            .title = Text::tr("Neighbours"),
            .applies = [](const View& view) { return view.run && neighboursIn(*view.run->fit); },
            .needs = Text::tr("Only nearest neighbours votes by rows."),
            .build = buildNeighbours,
            .followsRow = true};
}

} // namespace cutpoint
