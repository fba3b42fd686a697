#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/generators.h"
#include "core/figures/parts.h"
#include "core/figures/plane.h"

#include <algorithm>

namespace cutpoint {
namespace {

Axis columnAxis(const Table& table, const Column& column) {
    constexpr qsizetype maxLabels = 12;
    if (const CodedCells* coded = column.coded()) {
        const bool labelled = coded->levels.size() <= maxLabels;
        return {column.name, -0.5, std::max<qsizetype>(coded->levels.size(), 1) - 0.5,
                labelled ? Axis::Format::Number : Axis::Format::Hidden, labelled ? coded->levels : QStringList()};
    }
    // Painting leaves the axis where it is.
    const Table& beneath = beforePainting(table);
    const Range range = bulkRange(beneath.column(column.name).values(beneath.allRows()));
    constexpr Range canvas{-5, 5};
    return axisOver(column.name, range.empty() ? canvas : range.padded(0.05));
}

/// A tall plot with equal units shows more of the plane, rather than leave much of a panel empty.
void widenToPanel(Axis& x, const Axis& y) {
    constexpr double minAspectRatio = 1.2;
    const double factor = minAspectRatio * (y.max - y.min) / (x.max - x.min);
    if (factor > 1)
        x = axisOver(x.title, Range{x.min, x.max}.padded((factor - 1) / 2));
}

int levelAt(const CodedCells& coded, double place) {
    return static_cast<int>(std::max(0.0, std::min(std::round(place), coded.levels.size() - 1.0)));
}

/// Where rows lie along a column's axis. Their table may be a test file, whose levels have other codes.
Buffer<double> placesAlong(const Column& axis, const ScoredRows& rows, std::uint64_t stream) {
    const Column& own = rows.table->column(axis.name);
    Buffer<double> places = own.values(rows.rows);
    if (!axis.coded() || !own.coded())
        return places;
    QHash<QString, double> codes;
    for (qsizetype code = 0; code < axis.coded()->levels.size(); ++code)
        codes.insert(axis.coded()->levels[code], static_cast<double>(code));
    std::vector<double> placeOfCode;
    for (const QString& level : own.coded()->levels)
        placeOfCode.push_back(codes.value(level, std::nan("")));
    for (std::size_t i = 0; i < places.size(); ++i)
        if (!std::isnan(places[i]))
            places[i] = placeOfCode[static_cast<std::size_t>(places[i])] + 0.35 * jitter(rows.rows[i], stream);
    return places;
}

Points placeInSlice(const Column& x, const Column* y, const ScoredRows& rows) {
    const Buffer<double> across = placesAlong(x, rows, 0);
    const Buffer<double> up = y ? placesAlong(*y, rows, 1) : Buffer<double>();
    auto points = std::make_shared<std::vector<QPointF>>(across.size());
    for (std::size_t i = 0; i < across.size(); ++i)
        (*points)[i] = {across[i], y ? up[i] : 0.85 * jitter(rows.rows[i])};
    return points;
}

Column columnOfPoints(const Column& like, std::span<const QPointF> points, qreal (QPointF::*coordinate)() const) {
    Buffer<double> places(points.size());
    std::ranges::transform(points, places.begin(), coordinate);
    const CodedCells* coded = like.coded();
    if (!coded)
        return Column::ofNumbers(like.name, std::move(places));
    Buffer<std::int32_t> codes(places.size());
    std::ranges::transform(places, codes.begin(),
                           [&](double place) { return coded->levels.isEmpty() ? -1 : levelAt(*coded, place); });
    return Column::ofCategories(like.name, std::move(codes), coded->levels);
}

ClassSurface scoreSlice(const Column& x, const Column* y, const Axis& across, const Axis& up, const Fit& fit,
                        Resolution resolution, const Job& job) {
    Surface surface = surfaceOver(across, up, gridSide(fit, resolution));
    const Table cells = sliceTable(x, y, surface.centres(), fit.encoder);
    return {surface, score(fit, cells, cells.allRows(), job)};
}

QString heldNote(const Encoder& encoder, const Column& x, const Column* y) {
    std::vector<const Input*> held;
    for (const Input& input : encoder.inputs)
        if (input.column != x.name && (!y || input.column != y->name))
            held.push_back(&input);
    if (held.size() > 2) {
        const bool categories = std::ranges::any_of(held, &Input::isCategory);
        return (categories ? Text::tr("Slice: %1 other features at their medians or commonest levels")
                           : Text::tr("Slice: %1 other features at their medians"))
            .arg(formatCount(held.size()));
    }
    QStringList values;
    for (const Input* input : held)
        values << isolated(input->column) + " = " +
                      (input->isCategory() ? quoted(input->levels[input->commonest]) : formatNumber(input->median));
    return held.empty() ? QString() : Text::tr("Slice at %1").arg(values.join(", "));
}

} // namespace

int gridSide(const Fit& fit, Resolution resolution) {
    constexpr int coarse = 12;
    if (resolution == Resolution::Coarse)
        return coarse;
    constexpr double budget = 2e6;
    const double beyondTerms = fit.model->costPerRow();
    const double cost = 1 + static_cast<double>(fit.encoder.terms.size()) + beyondTerms;
    // A coarse grid shows a straight boundary well enough, but not one that bends.
    return std::clamp(static_cast<int>(std::sqrt(budget / cost)), beyondTerms > 0 ? 32 : coarse, 72);
}

bool hasEqualUnits(const DataSource& source) {
    return isPlanar(source.example) && source.example != Example::Students;
}

Table sliceTable(const Column& x, const Column* y, std::span<const QPointF> points, const Encoder& encoder) {
    std::vector<Column> columns = typicalColumns(encoder, points.size());
    std::erase_if(columns, [&](const Column& held) { return held.name == x.name || (y && held.name == y->name); });
    columns.push_back(columnOfPoints(x, points, &QPointF::x));
    if (y)
        columns.push_back(columnOfPoints(*y, points, &QPointF::y));
    return {std::move(columns), points.size()};
}

Plane slice(const Table& table, const Column& x, const Column* y, const Fit* fit, const Job& job, bool square,
            Resolution resolution) {
    Plane plane{columnAxis(table, x), y ? columnAxis(table, *y) : Axis::hidden(-1, 1)};
    plane.square = square && y && x.isNumeric() && y->isNumeric();
    // The blank canvas, which has no rows but painted ones, stays square.
    if (plane.square && beforePainting(table).rowCount() > 0)
        widenToPanel(plane.x, plane.y);
    if (fit)
        plane.note = heldNote(fit->encoder, x, y);
    plane.place = [&x, y](const ScoredRowsPtr& rows) { return placeInSlice(x, y, *rows); };
    plane.classScores = [&x, y, across = plane.x, up = plane.y, resolution, &job](const Fit& model) {
        return scoreSlice(x, y, across, up, model, resolution, job);
    };
    return plane;
}

QString formatPlace(double place, const Range& axis) {
    const double size = std::max(std::abs(place), axis.length());
    return QString::number(place, 'g', 4 + static_cast<int>(std::log10(size / axis.length())));
}

QString cellAt(const Column& column, const Axis& axis, double place) {
    const CodedCells* coded = column.coded();
    return coded ? coded->levels.value(levelAt(*coded, place)) : formatPlace(place, {axis.min, axis.max});
}

} // namespace cutpoint
