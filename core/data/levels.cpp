#include "core/data/levels.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/data/identifiers.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace cutpoint {
namespace {

/// Gives each level another name, or none. The new levels are in the order of `order`, which may have repeats.
void relevel(Column& column, const QStringList& names, QStringList order) {
    order.removeAll(QString());
    order.removeDuplicates();
    QHash<QString, std::int32_t> places;
    for (const QString& level : order)
        places.insert(level, static_cast<std::int32_t>(places.size()));
    std::vector<std::int32_t> newCodes(names.size());
    std::ranges::transform(names, newCodes.begin(), [&](const QString& name) { return places.value(name, -1); });
    CodedCells cells{column.coded()->codes, std::move(order)};
    for (std::int32_t& code : cells.codes)
        code = code < 0 ? -1 : newCodes[code];
    column.cells = std::make_shared<Cells>(std::move(cells));
}

QStringList sortedLevels(QStringList levels) {
    levels.sort();
    if (std::ranges::all_of(levels, isNumberOrBlank))
        std::ranges::stable_sort(levels, {}, finiteNumber);
    return levels;
}

Column withNumbersReplaced(Column column, std::size_t rows, const LevelNames& names) {
    const auto numberOf = [](const QString& name) {
        return finiteNumber(name).value_or(std::numeric_limits<double>::quiet_NaN());
    };
    std::map<double, double> replacements;
    for (const auto& [value, name] : names)
        if (const std::optional<double> number = finiteNumber(value))
            replacements[*number] = numberOf(name);
    DenseCells cells{column.values(indexRange(rows))};
    for (double& value : cells.values)
        if (const auto found = replacements.find(value); !std::isnan(value) && found != replacements.end())
            value = found->second;
    for (const StrayWord& stray : std::exchange(column.strays, {}))
        if (const auto* entry = entryFor(names, stray.text))
            cells.values[stray.row] = numberOf(entry->second);
        else
            column.strays.push_back(stray);
    column.cells = std::make_shared<Cells>(std::move(cells));
    column.written.reset();
    return column;
}

} // namespace

const LevelNames::value_type* entryFor(const LevelNames& names, const QString& value) {
    auto found = names.find(value);
    if (found == names.end())
        found =
            std::ranges::find(names, spellingKey(value), [](const auto& entry) { return spellingKey(entry.first); });
    return found == names.end() ? nullptr : &*found;
}

Column asCategory(Column column, std::size_t rows) {
    if (column.coded())
        return column;
    CodedCells cells{Buffer<std::int32_t>(rows, -1)};
    std::map<double, std::int32_t> codes;
    for (Row row = 0; row < rows; ++row)
        if (const double value = column.value(row); !std::isnan(value))
            codes.emplace(value + 0.0, 0);
    for (auto& [value, code] : codes) {
        code = static_cast<std::int32_t>(cells.levels.size());
        cells.levels << formatExact(value);
    }
    for (Row row = 0; row < rows; ++row)
        if (const double value = column.value(row); !std::isnan(value))
            cells.codes[row] = codes.at(value);
    for (const StrayWord& stray : std::exchange(column.strays, {})) {
        if (!cells.levels.contains(stray.text))
            cells.levels << stray.text;
        cells.codes[stray.row] = static_cast<std::int32_t>(cells.levels.lastIndexOf(stray.text));
    }
    column.cells = std::make_shared<Cells>(std::move(cells));
    column.type = ColumnType::Category;
    column.written.reset();
    return column;
}

Column withLevelsNamed(Column column, std::size_t rows, const LevelNames& names) {
    if (names.empty())
        return column;
    if (column.isNumeric() && std::ranges::all_of(names | std::views::values, isNumberOrBlank))
        return withNumbersReplaced(std::move(column), rows, names);
    column.labelledCodes = column.labelledCodes || column.isNumeric();
    column = asCategory(std::move(column), rows);

    // As `entryFor` finds them, in time linear in the levels.
    QHash<QString, QString> bySpelling;
    for (const auto& [value, name] : names | std::views::reverse)
        bySpelling[spellingKey(value)] = name;
    QStringList renamed = column.coded()->levels;
    for (QString& level : renamed)
        level = names.contains(level) ? names.at(level) : bySpelling.value(spellingKey(level), level);
    relevel(column, renamed, column.labelledCodes ? renamed : sortedLevels(renamed));

    // Merging can make a usable category of surnames or free text.
    constexpr qsizetype fewLevels = 20;
    if (const qsizetype levels = column.coded()->levels.size(); levels < renamed.size()) {
        if (column.type == ColumnType::Text && levels <= fewLevels)
            column.type = ColumnType::Category;
        if (column.identifier && column.type == ColumnType::Category)
            column.identifier = column.likelyIdentifier = isLikelyIdentifier(column);
    }
    return column;
}

Column withoutUnusedLevels(Column column) {
    if (!column.coded())
        return column;
    QStringList used(column.coded()->levels.size());
    for (const std::int32_t code : column.coded()->codes)
        if (code >= 0 && used[code].isEmpty())
            used[code] = column.coded()->levels[code];
    if (used.contains(QString()))
        relevel(column, used, used);
    return column;
}

} // namespace cutpoint
