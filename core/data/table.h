#pragma once

#include "core/base/buffer.h"
#include "core/base/problem.h"

#include <QHash>
#include <QSize>
#include <QStringList>

#include <memory>
#include <variant>

namespace cutpoint {

/// Dates and free text are kept as they are, and are features only when asked for.
enum class ColumnType { Number, Category, Date, Text };

/// Missing is NaN.
struct DenseCells {
    Buffer<double> values;
};
/// One column of a row-major block of bytes that all pixel columns share.
struct PixelCells {
    std::shared_ptr<const Buffer<std::uint8_t>> block;
    std::size_t offset = 0;
    std::size_t stride = 0;
};
/// The cells that are not zero, by rising row.
struct SparseCells {
    Rows rows;
    std::vector<double> values;
};
/// Indices into the sorted levels (by value, if all are numbers or their labels); missing is -1.
struct CodedCells {
    Buffer<std::int32_t> codes;
    QStringList levels;
};
using Cells = std::variant<DenseCells, PixelCells, SparseCells, CodedCells>;

/// A word in a column of numbers. Its cell reads as missing, and the column cannot be used until the user decides.
struct StrayWord {
    Row row = 0;
    std::size_t line = 0; ///< in the file, from 1
    QString text;
};

/// Cheap to copy: the cells are shared and never change.
struct Column {
    QString name;
    ColumnType type = ColumnType::Number;
    std::shared_ptr<const Cells> cells;
    bool identifier = false; ///< names its row rather than describing it
    bool ignored = false;    ///< by the user's choice
    std::vector<StrayWord> strays;
    /// The cells as written, where their numbers would lose leading zeros or the last of many digits.
    std::shared_ptr<const CodedCells> written;
    bool likelyIdentifier = false; ///< `identifier` rests on its name, or on its having few rows to a level
    bool labelledCodes = false;    ///< the levels are the value labels of numbers, and in the order of those
    QStringList missingCodes;      ///< NA among words, or 999 among numbers, that were read as missing unasked
    QString description;           ///< the variable label of SPSS or Stata
    QString formerName;            ///< as the file has it, if the user has renamed the column
    QStringList computedFrom;      ///< the columns behind its formula, and those behind them

    static Column ofNumbers(QString name, Buffer<double> values);
    static Column ofCategories(QString name, Buffer<std::int32_t> codes, QStringList levels);

    /// Its key in `DataSource::columns`.
    const QString& sourceName() const { return formerName.isEmpty() ? name : formerName; }
    bool isComputed() const { return !computedFrom.isEmpty(); }
    bool isNumeric() const { return type == ColumnType::Number; }
    /// Null for a column of numbers.
    const CodedCells* coded() const { return std::get_if<CodedCells>(cells.get()); }

    /// A number, or the code of a level; NaN if missing.
    double value(Row row) const;
    Buffer<double> values(RowSpan rows) const;
    /// Empty if missing.
    QString text(Row row) const;
};

/// Finds a name without regard to letter case or outer spaces, where that is unambiguous.
class NameIndex {
public:
    /// Names are numbered from 0 as they are added.
    void add(const QString& name);
    std::optional<std::size_t> find(const QString& name) const;

private:
    QStringList names_;
    QMultiHash<QString, std::size_t> byFoldedName_;
};

class Table {
public:
    Table() = default;
    Table(std::vector<Column> columns, std::size_t rows);

    std::size_t rowCount() const { return rows_; }
    const std::vector<Column>& columns() const { return columns_; }
    QStringList names() const;
    Rows allRows() const;
    /// Other cells, with this table's name and all else that is known of it.
    Table withColumns(std::vector<Column> columns, std::size_t rows) const;

    /// Matches as NameIndex does. Null if there is no such column.
    const Column* find(const QString& name) const;
    /// Throws an InputError that suggests the nearest name.
    const Column& column(const QString& name) const;
    /// The same with another error, whose `message` has %1 for the table and %2 for the name.
    const Column& column(const QString& name, const QString& message, const std::optional<Remedy>& remedy) const;

    QString name;     ///< of the file or example, for titles and messages
    QString ownLabel; ///< the column that the format itself marks as the label
    QSize imageSize;  ///< valid when the first columns are the pixels of a picture, row by row
    Warnings warnings;
    std::shared_ptr<const Table> unpainted; ///< the table before painting, if rows have been painted on this one
    std::shared_ptr<const Table> asRead;    ///< the table before it was changed in any other way, if it was
    QString ownCounts;                      ///< the column that the format itself marks as the rows' weights
    QString repeatedBy;                     ///< the column of counts by which the rows have been repeated

private:
    std::vector<Column> columns_;
    std::size_t rows_ = 0;
    NameIndex index_;
};

using TablePtr = std::shared_ptr<const Table>;

} // namespace cutpoint
