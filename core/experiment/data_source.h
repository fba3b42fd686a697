#pragma once

#include "core/experiment/embedded_file.h"

#include <QMap>
#include <QStringList>

#include <map>
#include <optional>
#include <vector>

namespace cutpoint {

enum class ColumnRole { Auto, Number, Category, Ignore };

/// How to read one column.
struct ColumnReading {
    ColumnRole type = ColumnRole::Auto;
    QStringList missing;  ///< further cell values that mean "missing"
    bool literal = false; ///< NA among words and codes such as 999 are values, and value labels sort as text
    QString name;         ///< in place of the file's; all other settings use it
    std::map<QString, QString> levels; ///< new names for values; those with the same name merge, and "" is missing
    bool operator==(const ColumnReading&) const = default;
};

struct ComputedColumn {
    QString name;
    QString formula;
    bool operator==(const ComputedColumn&) const = default;
};

enum class RowTest { Equal, Unequal, Less, AtMost, Greater, AtLeast, OneOf, Missing, Present };

inline bool takesValues(RowTest test) {
    return test != RowTest::Missing && test != RowTest::Present;
}

inline bool comparesOrder(RowTest test) {
    return test >= RowTest::Less && test <= RowTest::AtLeast;
}

/// What a row must meet to be kept. A missing cell meets only `Missing`.
struct RowCondition {
    QString column;
    RowTest test = RowTest::Equal;
    QStringList values;
    bool operator==(const RowCondition&) const = default;
};

/// How to read a date such as 01/02/2024.
enum class DateOrder { Auto, DayFirst, MonthFirst };

inline constexpr QLatin1String noCounts("none");

/// Column name to cell text. Like `RowEdits`, it is implicitly shared, so steps of undo and pins cost little.
using CellTexts = QMap<QString, QString>;

/// A painted change to a row of the source, or a row that the user added. With neither `added` nor `original` it goes
/// by its row number alone, and past the end of the source it adds a row.
struct RowEdit {
    bool erased = false;
    CellTexts cells;
    bool added = false; ///< it follows the source's rows, however many those become
    CellTexts original; ///< cells of the row as it was read, to find it again if the source changes
    bool operator==(const RowEdit&) const = default;
};
/// By the row's number when it was painted, from 0.
using RowEdits = QMap<std::uint32_t, RowEdit>;

enum class Example {
    None,
    Housing,
    Diabetes,
    Digits,
    Students,
    Clouds,
    Moons,
    Circles,
    Xor,
    Clinic,
    Spirals,
    Canvas,
    Iris,
    Penguins,
    Credit
};

struct DataSource {
    QString file;
    EmbeddedFile embedded; ///< the file's bytes, when pasted, downloaded or packed into a project; `file` then names it
    QString labels;        ///< the label file of IDX images
    EmbeddedFile embeddedLabels;

    Example example = Example::None;
    int rows = 1000; ///< this and the next four shape a generated example
    std::optional<double> noise;
    std::optional<double> balance; ///< the share of positive rows
    int seed = 1;
    int classes = 2;

    std::optional<bool> header;
    std::optional<int> skip; ///< lines above the table
    QString separator;       ///< one character; " " means aligned spaces
    QString decimal;
    QString sheet; ///< a sheet of a workbook, or a file in a zip
    QString encoding;
    std::map<QString, ColumnReading> columns; ///< by their names in the file
    DateOrder dates = DateOrder::Auto;

    // These change the table that was read, in this order.
    std::vector<ComputedColumn> computed;
    std::vector<RowCondition> filter;
    QString counts; ///< a column that says how many rows each one stands for; if empty, the file's own; or `noCounts`
    RowEdits edits;

    bool operator==(const DataSource&) const = default;
};

} // namespace cutpoint
