#include "core/data/column_remedies.h"

#include "core/base/text.h"
#include "core/data/table_changes.h"
#include "core/experiment/field_codec.h"
#include "core/experiment/keys.h"

#include <QJsonArray>

namespace cutpoint {

using codec::ColumnReadings;

Remedy treatAsMissing(const QStringList& values, const Table& table, const Column& column, const DataSource& source) {
    ColumnReadings readings = source.columns;
    QStringList& missing = readings[readingKey(source, table, column)].missing;
    missing << values;
    missing.removeDuplicates();
    return {Text::tr("Treat as missing"), keys::dataColumns, codec::encode({}, readings)};
}

Remedy keepAsValues(const QStringList& columns, const Table& table, const DataSource& source) {
    ColumnReadings readings = source.columns;
    for (const QString& name : columns)
        readings[readingKey(source, table, table.column(name))].literal = true;
    return {Text::tr("Keep as values"), keys::dataColumns, codec::encode({}, readings)};
}

Remedy readAsCategory(const QStringList& columns, const Table& table, const DataSource& source) {
    QJsonArray values;
    for (const QString& name : columns) {
        ColumnReadings readings = source.columns;
        readings[readingKey(source, table, table.column(name))].type = ColumnRole::Category;
        values << codec::encode({}, readings);
    }
    return {Text::tr("Columns…"), keys::dataColumns, values, columns};
}

} // namespace cutpoint
