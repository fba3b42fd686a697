#pragma once

#include <QByteArray>
#include <QStringList>

#include <map>
#include <optional>

namespace cutpoint {

enum class ColumnRole { Auto, Number, Category, Ignore };

/// How to read one column.
struct ColumnReading {
    ColumnRole type = ColumnRole::Auto;
    QStringList missing; ///< further cell values that mean "missing"
    bool operator==(const ColumnReading&) const = default;
};

/// A painted change. Rows past the end of the source are added, in order.
struct RowEdit {
    bool erased = false;
    std::map<QString, QString> cells; ///< column name to cell text
    bool operator==(const RowEdit&) const = default;
};

enum class Example { None, Housing, Diabetes, Digits, Students, Clouds, Moons, Circles, Xor, Spirals, Canvas };

struct DataSource {
    QString file;
    QByteArray embedded; ///< the file's bytes, when pasted, downloaded or packed into a project; `file` then names it
    QString labels;      ///< the label file of IDX images
    QByteArray embeddedLabels;

    Example example = Example::None;
    int rows = 1000; ///< this and the next three shape a generated example
    std::optional<double> noise;
    std::optional<double> balance; ///< the share of positive rows
    int seed = 1;

    std::optional<bool> header;
    std::optional<int> skip; ///< lines above the table
    QString separator;       ///< one character; " " means aligned spaces
    QString decimal;
    QString sheet; ///< a sheet of a workbook, or a file in a zip
    QString encoding;
    std::map<QString, ColumnReading> columns;

    std::map<std::uint32_t, RowEdit> edits; ///< by row of the source, from 0
    bool operator==(const DataSource&) const = default;
};

} // namespace cutpoint
