#include "core/data/table.h"

#include "core/base/index_range.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cutpoint {
namespace {

double valueAt(const DenseCells& cells, Row row) {
    return cells.values[row];
}

double valueAt(const PixelCells& cells, Row row) {
    return (*cells.block)[row * cells.stride + cells.offset];
}

double valueAt(const SparseCells& cells, Row row) {
    const auto found = std::ranges::lower_bound(cells.rows, row);
    return found != cells.rows.end() && *found == row ? cells.values[found - cells.rows.begin()] : 0;
}

double valueAt(const CodedCells& cells, Row row) {
    return cells.codes[row] < 0 ? std::numeric_limits<double>::quiet_NaN() : cells.codes[row];
}

QString foldedName(const QString& name) {
    return name.simplified().normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace

Column Column::ofNumbers(QString name, Buffer<double> values) {
    return {std::move(name), ColumnType::Number, std::make_shared<Cells>(DenseCells{std::move(values)})};
}

Column Column::ofCategories(QString name, Buffer<std::int32_t> codes, QStringList levels) {
    return {std::move(name), ColumnType::Category,
            std::make_shared<Cells>(CodedCells{std::move(codes), std::move(levels)})};
}

double Column::value(Row row) const {
    return std::visit([row](const auto& stored) { return valueAt(stored, row); }, *cells);
}

Buffer<double> Column::values(RowSpan rows) const {
    Buffer<double> gathered(rows.size());
    std::visit(
        [&](const auto& stored) {
            std::ranges::transform(rows, gathered.begin(), [&](Row row) { return valueAt(stored, row); });
        },
        *cells);
    return gathered;
}

QString Column::text(Row row) const {
    const double number = value(row);
    if (std::isnan(number)) {
        const auto stray = std::ranges::lower_bound(strays, row, {}, &StrayWord::row);
        return stray != strays.end() && stray->row == row ? stray->text : QString();
    }
    if (written)
        return written->levels[written->codes[row]];
    return coded() ? coded()->levels[static_cast<qsizetype>(number)] : formatExact(number);
}

void NameIndex::add(const QString& name) {
    byFoldedName_.insert(foldedName(name), names_.size());
    names_ << name;
}

std::optional<std::size_t> NameIndex::find(const QString& name) const {
    const QList<std::size_t> matches = byFoldedName_.values(foldedName(name));
    for (const std::size_t index : matches)
        if (matches.size() == 1 || names_[static_cast<qsizetype>(index)] == name)
            return index;
    return {};
}

Table::Table(std::vector<Column> columns, std::size_t rows) : columns_(std::move(columns)), rows_(rows) {
    for (const Column& each : columns_)
        index_.add(each.name);
}

QStringList Table::names() const {
    QStringList all;
    for (const Column& each : columns_)
        all << each.name;
    return all;
}

Rows Table::allRows() const {
    return indexRange(rows_);
}

Table Table::withColumns(std::vector<Column> columns, std::size_t rows) const {
    Table changed = *this;
    changed.columns_ = std::move(columns);
    changed.rows_ = rows;
    changed.index_ = {};
    for (const Column& each : changed.columns_)
        changed.index_.add(each.name);
    return changed;
}

const Column* Table::find(const QString& wanted) const {
    const std::optional<std::size_t> index = index_.find(wanted);
    return index ? &columns_[*index] : nullptr;
}

const Column& Table::column(const QString& wanted) const {
    // Translating the message takes longer than finding the column.
    const Column* found = find(wanted);
    return found ? *found : column(wanted, Text::tr("%1 has no column %2."), {});
}

const Column& Table::column(const QString& wanted, const QString& message, const std::optional<Remedy>& remedy) const {
    if (const Column* found = find(wanted))
        return *found;
    throw InputError(message.arg(name, quoted(wanted)) + suggestion(wanted, names()), remedy);
}

} // namespace cutpoint
