#include "core/data/column_remedies.h"

#include "core/base/text.h"
#include "core/experiment/field_codec.h"
#include "core/experiment/keys.h"

#include <QJsonArray>

#include <algorithm>

namespace cutpoint {
namespace {

using codec::ColumnReadings;

/// The user may have spelt the name in another way.
ColumnReading& readingOf(ColumnReadings& readings, const Table& table, const QString& name) {
    const auto found =
        std::ranges::find_if(readings, [&](const auto& entry) { return table.find(entry.first) == table.find(name); });
    return found == readings.end() ? readings[name] : found->second;
}

} // namespace

Remedy treatAsMissing(const QStringList& values, const Table& table, const Column& column, const DataSource& source) {
    ColumnReadings readings = source.columns;
    QStringList& missing = readingOf(readings, table, column.name).missing;
    missing << values;
    missing.removeDuplicates();
    return {Text::tr("Treat as missing"), keys::dataColumns, codec::encode({}, readings)};
}

Remedy keepAsValues(const QStringList& columns, const Table& table, const DataSource& source) {
    ColumnReadings readings = source.columns;
    for (const QString& name : columns)
        readingOf(readings, table, name).literal = true;
    return {Text::tr("Keep as values"), keys::dataColumns, codec::encode({}, readings)};
}

Remedy readAsCategory(const QStringList& columns, const Table& table, const DataSource& source) {
    QJsonArray values;
    for (const QString& name : columns) {
        ColumnReadings readings = source.columns;
        readingOf(readings, table, name).type = ColumnRole::Category;
        values << codec::encode({}, readings);
    }
    return {Text::tr("Columns…"), keys::dataColumns, values, columns};
}

} // namespace cutpoint
