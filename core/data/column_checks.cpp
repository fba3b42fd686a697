#include "core/data/column_checks.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/column_names.h"
#include "core/data/column_remedies.h"
#include "core/data/giveaways.h"
#include "core/data/number_summary.h"
#include "core/data/recent_values.h"
#include "core/data/remedies.h"
#include "core/data/table_changes.h"
#include "core/numeric/column_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <map>
#include <utility>

namespace cutpoint {
namespace {

constexpr std::size_t keptExtremes = 9;

/// The few lowest and highest distinct values of a column, each list from the outside inwards.
struct Extremes {
    std::vector<double> lowest;
    std::vector<double> highest;
};

template <class Outside>
void keepIfExtreme(std::vector<double>& kept, double value, Outside outside) {
    if (kept.size() == keptExtremes && !outside(value, kept.back()))
        return;
    const auto place = std::ranges::lower_bound(kept, value, outside);
    if (place != kept.end() && *place == value)
        return;
    kept.insert(place, value);
    kept.resize(std::min(kept.size(), keptExtremes));
}

/// Whether values in this range would change neither list.
bool liesWithin(const ValueRange& range, const Extremes& extremes) {
    return extremes.lowest.size() == keptExtremes && range.low >= extremes.lowest.back() &&
           range.high <= extremes.highest.back();
}

Extremes extremesOf(std::span<const double> values) {
    constexpr std::size_t blockSize = 256;
    Extremes extremes;
    RecentValues<double> recent{}; // spares a column of few values nearly all searches
    recent.fill(std::numeric_limits<double>::quiet_NaN());
    for (std::size_t first = 0; first < values.size(); first += blockSize) {
        const std::span block = values.subspan(first, std::min(blockSize, values.size() - first));
        if (liesWithin(rangeOf(block), extremes))
            continue;
        for (const double value : block) {
            double& slot = slotOf(recent, value);
            if (std::exchange(slot, value) == value || std::isnan(value))
                continue;
            keepIfExtreme(extremes.lowest, value, std::less());
            keepIfExtreme(extremes.highest, value, std::greater());
        }
    }
    return extremes;
}

/// The outermost one, two or three values at one end, if they lie far from the rest. `otherEnd` is where the rest end.
std::vector<double> farValues(const std::vector<double>& end, double otherEnd) {
    // The rest must have a few values, or their range says nothing.
    for (std::size_t count = 1; count <= 3 && count + 3 <= end.size(); ++count)
        if (const auto [low, high] = std::minmax(end[count], otherEnd); isFarFrom(end[count - 1], low, high))
            return {end.begin(), end.begin() + static_cast<std::ptrdiff_t>(count)};
    return {};
}

/// Three to eight whole numbers that count up from about 0.
bool mayBeCodes(const Extremes& extremes) {
    const std::vector<double>& values = extremes.lowest;
    return values.size() >= 3 && values.size() < keptExtremes && values.front() >= 0 && values.back() <= 9 &&
           std::ranges::all_of(values, [](double value) { return value == std::floor(value); });
}

bool isNamedAsCount(const Column& column) {
    static const QStringList words{"n", "num", "number", "count", "times", "years", "days"};
    return std::ranges::any_of(wordsOf(column.name), [](const QString& word) { return words.contains(word); });
}

struct ColumnFindings {
    std::vector<double> outliers;
    bool mayBeCodes = false;
    Giveaway giveaway = Giveaway::None;
};

ColumnFindings checkNumbers(const Column& column) {
    const auto* dense = std::get_if<DenseCells>(column.cells.get());
    const Extremes extremes = dense ? extremesOf(dense->values) : Extremes();
    if (extremes.lowest.empty())
        return {};
    ColumnFindings found{farValues(extremes.highest, extremes.lowest.front()),
                         mayBeCodes(extremes) && !isNamedAsCount(column)};
    if (found.outliers.empty())
        found.outliers = farValues(extremes.lowest, extremes.highest.front());
    // Where nearly all cells are 0, as for a rare word or a pixel at the edge, the rest have no usual range.
    if (!found.outliers.empty() && 10 * std::ranges::count(dense->values, 0.0) > 9 * std::ssize(dense->values))
        found.outliers.clear();
    return found;
}

/// `found` has an entry for each of the `features`.
void noteFarCells(Warnings& warnings, const QStringList& features, std::span<const ColumnFindings> found,
                  const Table& table, const DataSource& source) {
    QStringList columns;
    QStringList values;
    for (std::size_t index = 0; index < found.size(); ++index) {
        if (columns.isEmpty())
            std::ranges::transform(found[index].outliers, std::back_inserter(values), formatExact);
        if (!found[index].outliers.empty())
            columns << features[static_cast<qsizetype>(index)];
    }
    if (columns.isEmpty())
        return;
    QString message = Text::tr("In %1, far from all other values of %2: %3. A slip can sway the results.")
                          .arg(table.name, quoted(columns.front()), values.join(", "));
    if (columns.size() > 1)
        message += ' ' + Text::tr("Also in %1.").arg(quotedList(columns.mid(1), 3));
    warnings.push_back(
        {warning_codes::farCell, message, treatAsMissing(values, table, table.column(columns.front()), source)});
}

} // namespace

Warnings checkFeatures(const Dataset& data, const Recipe& recipe) {
    const Table& table = *data.train.table;
    const GiveawayCheck giveaways(data.train);
    std::vector<ColumnFindings> found(data.features.size());
    parallelFor(found.size(), [&](std::size_t index) {
        const Column& column = table.column(data.features[static_cast<qsizetype>(index)]);
        found[index] = checkNumbers(column);
        found[index].mayBeCodes = found[index].mayBeCodes && !column.isComputed() &&
                                  readingOf(recipe.data, table, column).type == ColumnRole::Auto;
        found[index].giveaway = giveaways.of(column);
    });
    const auto named = [&](auto test) {
        QStringList names;
        for (std::size_t index = 0; index < found.size(); ++index)
            if (test(found[index]))
                names << data.features[static_cast<qsizetype>(index)];
        return names;
    };

    Warnings warnings;
    if (const auto names = named([](auto& f) { return f.giveaway == Giveaway::MissingForClass; }); !names.isEmpty())
        warnings.push_back({warning_codes::missingForClass,
                            Text::tr("Missing for one whole class: %1. If it is recorded only once the outcome is "
                                     "known, leave it out.")
                                .arg(quotedList(names)),
                            remedies::chooseFeatures()});
    if (const auto names = named([](auto& f) { return f.giveaway == Giveaway::NearlySeparates; }); !names.isEmpty())
        warnings.push_back({warning_codes::nearLeakage,
                            Text::tr("One column alone nearly gives the label away: %1. If it is known only "
                                     "afterwards, leave it out.")
                                .arg(quotedList(names)),
                            remedies::chooseFeatures()});
    noteFarCells(warnings, data.features, found, table, recipe.data);
    if (data.test && data.test->table != data.train.table) {
        std::vector<ColumnFindings> tested;
        for (const QString& name : data.features)
            tested.push_back(checkNumbers(data.test->table->column(name)));
        noteFarCells(warnings, data.features, tested, *data.test->table, recipe.data);
    }
    constexpr int maxChoices = 6;
    if (const auto names = named([](auto& f) { return f.mayBeCodes; }); !names.isEmpty())
        warnings.push_back({warning_codes::possibleCodes,
                            Text::tr("Small whole numbers were read as amounts: %1. If they are codes, make the "
                                     "column a category (data.columns).")
                                .arg(quotedList(names, maxChoices)),
                            readAsCategory(names.mid(0, maxChoices), table, recipe.data)});
    return warnings;
}

Warnings missingCodeNotes(const Table& table, const DataSource& source) {
    std::map<QStringList, QStringList> columnsByCodes;
    for (const Column& column : table.columns())
        if (!column.missingCodes.isEmpty() && !column.ignored)
            columnsByCodes[column.missingCodes] << column.name;
    Warnings notes;
    for (const auto& [codes, columns] : columnsByCodes)
        notes.push_back({warning_codes::missingCode,
                         Text::tr("Read as missing in %1: %2.").arg(quotedList(columns), quotedList(codes)),
                         keepAsValues(columns, table, source)});
    return notes;
}

} // namespace cutpoint
