// Finds the row that each painted edit belongs to, in a file that may have changed since it was painted.

#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/data/spelling.h"
#include "core/data/table_changes.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace cutpoint {
namespace {

bool hidesValues(const DataSource& source, const Table& table, const Column& column) {
    const ColumnReading reading = readingOf(source, table, column);
    return !reading.missing.isEmpty() || std::ranges::any_of(reading.levels | std::views::values, &QString::isEmpty);
}

/// The cells by which a row is recognised. Of a wide table, such as images, an even sample of those that are not zero.
CellTexts identifyingCells(const Table& table, const DataSource& source, Row row) {
    constexpr std::size_t maxCells = 32;
    const bool wide = table.columns().size() > maxCells;
    std::vector<const Column*> columns;
    for (const Column& column : table.columns()) {
        const double value = column.value(row);
        // What a cell held before the user declared it missing is not known.
        const bool unknown = std::isnan(value) && hidesValues(source, table, column);
        const bool blank = wide && value == 0 && !column.coded();
        if (!unknown && !blank && !column.isComputed())
            columns.push_back(&column);
    }
    CellTexts cells;
    const std::size_t count = std::min(columns.size(), maxCells);
    for (std::size_t index = 0; index < count; ++index) {
        const Column& column = *columns[index * columns.size() / count];
        cells[column.name] = column.text(row);
    }
    return cells;
}

/// Recognises a row by its cells, even after the user has changed a column's type or its missing values.
class RowPattern {
public:
    RowPattern(const Table& table, const DataSource& source, const CellTexts& cells) {
        for (const auto& [name, text] : cells.asKeyValueRange())
            if (const Column* column = table.find(name))
                cells_.push_back({column, text, finiteNumber(text), hidesValues(source, table, *column)});
    }

    bool matches(Row row) const {
        return !cells_.empty() && std::ranges::all_of(cells_, [row](const Cell& cell) { return cell.matches(row); });
    }

private:
    struct Cell {
        const Column* column;
        QString text;
        std::optional<double> number;
        bool mayBeHidden; ///< the user has named values that read as missing

        bool matches(Row row) const {
            const double value = column->value(row);
            if (std::isnan(value))
                return mayBeHidden || column->text(row) == text;
            if (!column->coded())
                return value == number;
            const QString level = column->text(row);
            return level == text || (number && finiteNumber(level) == number);
        }
    };

    std::vector<Cell> cells_;
};

/// The row nearest to `start` that matches and has no edit yet.
std::optional<Row> nearestMatch(const RowPattern& pattern, qint64 start, qint64 rows, const RowEdits& taken) {
    start = std::min(std::max<qint64>(start, 0), rows);
    for (qint64 distance = 0; distance <= std::max(start, rows - start); ++distance)
        for (const qint64 row : {start + distance, start - distance})
            if (row >= 0 && row < rows && pattern.matches(static_cast<Row>(row)) &&
                !taken.contains(static_cast<Row>(row)))
                return static_cast<Row>(row);
    return {};
}

} // namespace

InputError unpaintable(const QString& cause) {
    return InputError(cause + " " + Text::tr("Remove the painted changes (data.edits)."),
                      Remedy{Text::tr("Remove the painted changes"), keys::dataEdits, QJsonValue()});
}

DataSource withPlacedEdits(DataSource source, const Table& shown) {
    const Table& table = beforePainting(shown);
    const auto rows = static_cast<Row>(table.rowCount());
    RowEdits placed;
    RowEdits moved;
    Row nextAdded = rows;
    for (const auto& [row, given] : std::as_const(source.edits).asKeyValueRange()) {
        RowEdit edit = given;
        const bool isNew = !edit.added && edit.original.empty();
        if (isNew && row >= rows && row != nextAdded)
            throw unpaintable(Text::tr("The painted changes were made on more rows than %1 has.").arg(table.name));
        if (isNew && row >= rows)
            edit.added = true;
        else if (isNew)
            edit.original = identifyingCells(table, source, row);

        if (edit.added)
            placed[nextAdded++] = edit;
        else if (isNew || (row < rows && RowPattern(table, source, edit.original).matches(row)))
            placed[row] = edit;
        else
            moved[row] = edit;
    }
    // Inserting or deleting rows shifts all later ones alike, so the last shift says where to look first.
    qint64 shift = 0;
    Row nextHidden = firstHiddenRow;
    for (const auto& [row, edit] : moved.asKeyValueRange())
        if (const auto found = nearestMatch(RowPattern(table, source, edit.original), row + shift, rows, placed)) {
            placed[*found] = edit;
            shift = qint64{*found} - row;
        } else if (!source.filter.empty()) {
            placed[nextHidden++] = edit;
        }
    source.edits = std::move(placed);
    return source;
}

} // namespace cutpoint
