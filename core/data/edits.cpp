#include "core/data/edits.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/label.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace cutpoint {
namespace {

constexpr double missingCell = std::numeric_limits<double>::quiet_NaN();

/// Cell texts by row of the painted table.
using PaintedCells = std::map<Row, QString>;

/// Copies cells less the erased rows, and with blank rows added.
struct Reshaper {
    using PixelBlock = std::shared_ptr<const Buffer<std::uint8_t>>;

    Rows erased;
    Rows kept; ///< of the source
    std::size_t rows = 0;
    std::map<PixelBlock, PixelBlock> blocks;

    /// Where a row of the source goes.
    std::optional<Row> placeOf(Row row) const {
        const auto next = std::ranges::lower_bound(erased, row);
        if (next != erased.end() && *next == row)
            return {};
        return row - static_cast<Row>(next - erased.begin());
    }

    template <class T>
    Buffer<T> reshaped(const Buffer<T>& cells, T blank, std::size_t stride = 1) const {
        Buffer<T> copy(rows * stride);
        auto next = copy.begin();
        for (const Row row : kept)
            next = std::copy_n(cells.begin() + row * stride, stride, next);
        std::fill(next, copy.end(), blank);
        return copy;
    }

    Cells operator()(const DenseCells& cells) const { return DenseCells{reshaped(cells.values, missingCell)}; }
    Cells operator()(const CodedCells& cells) const { return CodedCells{reshaped(cells.codes, -1), cells.levels}; }

    Cells operator()(const PixelCells& cells) {
        PixelBlock& block = blocks[cells.block];
        if (!block)
            block = std::make_shared<Buffer<std::uint8_t>>(reshaped<std::uint8_t>(*cells.block, 0, cells.stride));
        return PixelCells{block, cells.offset, cells.stride};
    }

    Cells operator()(const SparseCells& cells) const {
        SparseCells copy;
        for (std::size_t index = 0; index < cells.rows.size(); ++index)
            if (const std::optional<Row> place = placeOf(cells.rows[index])) {
                copy.rows.push_back(*place);
                copy.values.push_back(cells.values[index]);
            }
        return copy;
    }

    void apply(Column& column) {
        column.cells = std::make_shared<Cells>(std::visit(*this, *column.cells));
        if (const auto& written = column.written)
            column.written = std::make_shared<CodedCells>(CodedCells{reshaped(written->codes, -1), written->levels});
        std::erase_if(column.strays, [&](const StrayWord& stray) { return !placeOf(stray.row); });
        for (StrayWord& stray : column.strays)
            stray.row = *placeOf(stray.row);
    }
};

Reshaper reshaperFor(const Table& table, const DataSource& source) {
    const std::size_t total =
        table.rowCount() + std::ranges::count_if(source.edits | std::views::values, &RowEdit::added);
    Reshaper reshaper{.erased = erasedRows(source), .kept = table.allRows()};
    std::erase_if(reshaper.kept, [&](Row row) { return !reshaper.placeOf(row); });
    reshaper.rows = total - reshaper.erased.size();
    return reshaper;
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

std::map<std::size_t, PaintedCells> paintedColumns(const Table& table, const DataSource& source,
                                                   const Reshaper& reshaper) {
    std::map<std::size_t, PaintedCells> painted;
    for (const auto& [row, edit] : source.edits) {
        if (edit.erased)
            continue;
        for (const auto& [name, text] : edit.cells) {
            const Column* column = table.find(name);
            if (!column)
                throw unpaintable(Text::tr("%1 has no column %2 to paint in.").arg(table.name, quoted(name)));
            painted[column - table.columns().data()][*reshaper.placeOf(row)] = text;
        }
    }
    return painted;
}

} // namespace

TablePtr withEdits(const TablePtr& unpainted, const DataSource& source) {
    if (source.edits.empty())
        return unpainted;
    const Table& table = *unpainted;
    const DataSource placed = withPlacedEdits(source, table);
    Reshaper reshaper = reshaperFor(table, placed);
    std::vector<Column> columns = table.columns();
    if (!reshaper.erased.empty() || reshaper.rows != table.rowCount())
        for (Column& column : columns)
            reshaper.apply(column);

    const Rows allRows = Table({}, reshaper.rows).allRows();
    for (const auto& [index, cells] : paintedColumns(table, placed, reshaper)) {
        if (columns[index].coded())
            paintLevels(columns[index], cells);
        else
            paintNumbers(columns[index], allRows, cells);
    }
    Table painted(std::move(columns), reshaper.rows);
    painted.name = table.name;
    painted.ownLabel = table.ownLabel;
    painted.imageSize = table.imageSize;
    painted.warnings = table.warnings;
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
    for (const auto& [row, edit] : source.edits)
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
