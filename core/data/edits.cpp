#include "core/data/edits.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/gathered.h"
#include "core/data/spelling.h"
#include "core/data/table_changes.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace cutpoint {
namespace {

constexpr double missingCell = std::numeric_limits<double>::quiet_NaN();

/// Cell texts by row of the painted table.
using PaintedCells = std::map<Row, QString>;

/// The table less the erased rows, and with a blank row for each added one.
Table reshaped(const Table& table, const DataSource& source) {
    const Rows erased = erasedRows(source);
    const std::size_t total = table.rowCount() + std::ranges::count_if(source.edits, &RowEdit::added) - erased.size();
    if (erased.empty() && total == table.rowCount())
        return table;
    Rows kept;
    std::ranges::set_difference(table.allRows(), erased, std::back_inserter(kept));
    return gatherRows(table, kept, total - kept.size());
}

/// The code of a level, which goes last if it is new.
std::int32_t codeFor(CodedCells& cells, const QString& text) {
    auto found = std::ranges::find(cells.levels, text);
    if (found == cells.levels.end())
        found = std::ranges::find(cells.levels, spellingKey(text), spellingKey);
    const std::int32_t code = found - cells.levels.begin();
    if (code == cells.levels.size())
        cells.levels << text;
    return code;
}

void paintLevels(Column& column, const PaintedCells& painted) {
    CodedCells cells = *column.coded();
    for (const auto& [row, text] : painted)
        cells.codes[row] = text.isEmpty() ? -1 : codeFor(cells, text);
    column.cells = std::make_shared<Cells>(std::move(cells));
}

void paintNumbers(Column& column, RowSpan allRows, const PaintedCells& painted) {
    DenseCells cells{column.values(allRows)};
    for (const auto& [row, text] : painted) {
        bool isNumber = true;
        cells.values[row] = text.isEmpty() ? missingCell : text.toDouble(&isNumber);
        if (!isNumber || std::isinf(cells.values[row]))
            throw unpaintable(
                Text::tr("A painted cell of %1 reads %2, which is no number.").arg(quoted(column.name), quoted(text)));
    }
    column.cells = std::make_shared<Cells>(std::move(cells));
    column.written.reset();
    std::erase_if(column.strays, [&](const StrayWord& stray) { return painted.contains(stray.row); });
}

std::map<std::size_t, PaintedCells> paintedColumns(const Table& table, const DataSource& source) {
    std::map<std::size_t, PaintedCells> painted;
    Row erasedBefore = 0;
    for (const auto& [row, edit] : source.edits.asKeyValueRange()) {
        if (edit.erased) {
            ++erasedBefore;
            continue;
        }
        for (const auto& [name, text] : edit.cells.asKeyValueRange()) {
            const Column* column = table.find(name);
            if (!column)
                throw unpaintable(Text::tr("%1 has no column %2 to paint in.").arg(table.name, quoted(name)));
            painted[column - table.columns().data()][row - erasedBefore] = text;
        }
    }
    return painted;
}

} // namespace

TablePtr beforePainting(const TablePtr& table) {
    return table->unpainted ? table->unpainted : table;
}

const Table& beforePainting(const Table& table) {
    return table.unpainted ? *table.unpainted : table;
}

TablePtr withEdits(const TablePtr& unpainted, const DataSource& source) {
    if (source.edits.empty())
        return unpainted;
    const Table& table = *unpainted;
    DataSource placed = withPlacedEdits(source, table);
    placed.edits.erase(placed.edits.lowerBound(firstHiddenRow), placed.edits.end());
    const Table blank = reshaped(table, placed);
    std::vector<Column> columns = blank.columns();
    const Rows allRows = blank.allRows();
    const std::map<std::size_t, PaintedCells> paintedCells = paintedColumns(table, placed);
    QStringList changed;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        Column& column = columns[index];
        // A formula follows the cells that it reads, except where its own cell was painted.
        const auto formula = std::ranges::find(source.computed, column.name, &ComputedColumn::name);
        if (formula != source.computed.end() &&
            std::ranges::find_first_of(column.computedFrom, changed) != column.computedFrom.end()) {
            const Table before = table.withColumns({columns.data(), &column}, blank.rowCount());
            column.cells = computedColumn(before, *formula, source).cells;
        }
        const auto cells = paintedCells.find(index);
        if (cells == paintedCells.end())
            continue;
        changed << column.name;
        if (column.coded())
            paintLevels(column, cells->second);
        else
            paintNumbers(column, allRows, cells->second);
    }
    Table painted = table.withColumns(std::move(columns), blank.rowCount());
    if (const std::size_t lost = source.edits.size() - placed.edits.size(); lost > 0)
        painted.warnings.push_back(
            {warning_codes::paintingLeftOut,
             Text::tr("Painted changes are left out where their rows are no longer in %1: %2 of %3.")
                 .arg(quoted(table.name), formatCount(lost), formatCount(source.edits.size()))});
    painted.unpainted = unpainted;
    return std::make_shared<Table>(std::move(painted));
}

Rows erasedRows(const DataSource& source) {
    Rows erased;
    for (const auto& [row, edit] : source.edits.asKeyValueRange())
        if (edit.erased)
            erased.push_back(row);
    return erased;
}

Row sourceRow(const DataSource& source, Row row) {
    return sourceRow(erasedRows(source), row);
}

Row sourceRow(RowSpan erased, Row row) {
    // The erased row at an index has `erased[index] - index` kept rows before it.
    const auto beyond = std::ranges::partition_point(
        erased, [&](const Row& gone) { return gone - static_cast<Row>(&gone - erased.data()) <= row; });
    return row + static_cast<Row>(beyond - erased.begin());
}

} // namespace cutpoint
