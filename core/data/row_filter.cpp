#include "core/data/row_filter.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/spelling.h"
#include "core/data/times.h"
#include "core/experiment/keys.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace cutpoint {
namespace {

using RowPredicate = std::function<bool(Row)>;

Remedy changeFilter() {
    return {Text::tr("Filter rows…"), keys::dataFilter};
}

bool holds(RowTest test, double cell, const std::vector<double>& values) {
    switch (test) {
    case RowTest::Less:
        return cell < values.front();
    case RowTest::AtMost:
        return cell <= values.front();
    case RowTest::Greater:
        return cell > values.front();
    case RowTest::AtLeast:
        return cell >= values.front();
    default:
        return !std::isnan(cell) && (std::ranges::count(values, cell) > 0) != (test == RowTest::Unequal);
    }
}

/// Of words, whatever their letter case.
RowPredicate levelPredicate(const Table& table, const Column& column, const RowCondition& condition,
                            Warnings& warnings) {
    const QStringList& levels = column.coded()->levels;
    QMultiHash<QString, qsizetype> codes;
    for (const QString& level : levels)
        codes.insert(spellingKey(level), codes.size());
    std::vector<bool> listed(levels.size());
    for (const QString& value : condition.values) {
        for (const qsizetype code : codes.values(spellingKey(value)))
            listed[code] = true;
        if (!codes.contains(spellingKey(value)))
            warnings.push_back({warning_codes::unmatchedName,
                                Text::tr("The filter names %1, which the column %2 of %3 never has.")
                                        .arg(quoted(value), quoted(column.name), table.name) +
                                    suggestion(value, levels),
                                changeFilter()});
    }
    return [&cells = column.coded()->codes, listed, wanted = condition.test != RowTest::Unequal](Row row) {
        return cells[row] >= 0 && listed[cells[row]] == wanted;
    };
}

RowPredicate orderPredicate(const Table& table, const Column& column, const RowCondition& condition,
                            const DataSource& source) {
    OrderedCells cells = orderedCells(table, column, source);
    std::vector<double> values;
    for (const QString& text : condition.values) {
        const std::optional<double> value = cells.dates ? parseDate(text, cells.order) : finiteNumber(text);
        if (!value)
            throw InputError(
                (cells.dates ? Text::tr("The filter compares %1 with %2, which is no date. Write it as 2024-03-31.")
                             : Text::tr("The filter compares %1 with %2, which is no number. Write it as 1234.5."))
                    .arg(quoted(column.name), quoted(text)),
                changeFilter());
        values.push_back(*value);
    }
    // A date without a time stands for its whole day.
    if (cells.dates && !condition.values.join(QString()).contains(':'))
        for (double& time : cells.values)
            time = std::floor(time);
    return [cells = std::move(cells.values), values, test = condition.test](Row row) {
        return holds(test, cells[row], values);
    };
}

RowPredicate predicateOf(const Table& table, const RowCondition& condition, const DataSource& source,
                         Warnings& warnings) {
    const Column& column =
        table.column(condition.column, Text::tr("%1 has no column %2 to filter by (data.filter)."), changeFilter());
    if (!takesValues(condition.test))
        return [&column, wanted = condition.test == RowTest::Missing](Row row) {
            return (std::isnan(column.value(row)) && column.text(row).isEmpty()) == wanted;
        };
    if (condition.values.isEmpty())
        throw InputError(Text::tr("The filter on %1 needs a value.").arg(quoted(column.name)), changeFilter());
    if (comparesOrder(condition.test) || column.isNumeric() || column.type == ColumnType::Date)
        return orderPredicate(table, column, condition, source);
    return levelPredicate(table, column, condition, warnings);
}

} // namespace

Rows filteredRows(const Table& table, const DataSource& source, Warnings& warnings) {
    Rows rows = table.allRows();
    for (const RowCondition& condition : source.filter) {
        Warnings found;
        std::erase_if(rows, std::not_fn(predicateOf(table, condition, source, found)));
        if (rows.empty())
            throw InputError(!found.empty() ? found.front().message
                                            : Text::tr("The filter leaves no row of %1: in none is it true that %2.")
                                                  .arg(table.name, describe(source.filter)),
                             changeFilter());
        warnings.insert(warnings.end(), found.begin(), found.end());
    }
    if (!source.filter.empty())
        warnings.push_back(
            {warning_codes::filteredRows,
             Text::tr("Of the %1 rows of %2, the filter keeps the %3 where %4.")
                 .arg(formatCount(table.rowCount()), table.name, formatCount(rows.size()), describe(source.filter)),
             changeFilter()});
    return rows;
}

QString nameOf(RowTest test) {
    const QStringList names{Text::tr("is"),         Text::tr("is not"),     Text::tr("is under"),
                            Text::tr("is at most"), Text::tr("is over"),    Text::tr("is at least"),
                            Text::tr("is one of"),  Text::tr("is missing"), Text::tr("is not missing")};
    return names[static_cast<int>(test)];
}

QString describe(const std::vector<RowCondition>& filter) {
    QStringList parts;
    for (const auto& [column, test, values] : filter) {
        parts << quoted(column) + ' ' + nameOf(test == RowTest::OneOf && values.size() == 1 ? RowTest::Equal : test);
        if (takesValues(test))
            parts.back() += ' ' + (values.size() == 1 && finiteNumber(values[0]) ? values[0] : quotedList(values, 12));
    }
    return parts.join(Text::tr(" and "));
}

} // namespace cutpoint
