#include "core/data/identifiers.h"

#include "core/data/column_names.h"
#include "core/data/number_summary.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

/// Of the cells that are not missing.
struct Variety {
    std::size_t cells = 0;
    std::size_t distinct = 0;
};

/// Empty unless all are whole.
std::optional<Variety> varietyOfWholeNumbers(const DenseCells& cells) {
    Buffer<double> values = withoutMissing(cells.values);
    if (std::ranges::any_of(values, [](double value) { return value != std::floor(value); }))
        return {};
    sortNumbers(values);
    return Variety{values.size(), values.size() - std::ranges::unique(values).size()};
}

bool namesRows(IdentifierHint hint, Variety variety) {
    if (hint == IdentifierHint::None)
        return false;
    if (variety.distinct >= 6 && 10 * variety.distinct >= 9 * variety.cells)
        return true;
    // With few values, an id is a code for a kind, such as admission_type_id.
    return hint != IdentifierHint::Number && variety.distinct >= (hint == IdentifierHint::Subject ? 6U : 20U);
}

/// Row numbers from which a few rows have since been removed.
bool countsRows(const Buffer<double>& values) {
    constexpr std::size_t minRows = 20;
    const auto isNoStepUp = [](double a, double b) { return !(b > a) || b != std::floor(b); };
    return values.size() >= minRows && std::ranges::adjacent_find(values, isNoStepUp) == values.end() &&
           values.front() >= 0 && values.front() <= 2 && values.back() <= 1.1 * static_cast<double>(values.size());
}

bool hasDigit(const QString& text) {
    return std::ranges::any_of(text, [](QChar letter) { return letter.isDigit(); });
}

} // namespace

bool mayNameSubjects(const Column& column) {
    const IdentifierHint hint = identifierHint(column.name);
    return hint == IdentifierHint::Subject || hint == IdentifierHint::Id ||
           (hint != IdentifierHint::Person && column.coded() && std::ranges::all_of(column.coded()->levels, hasDigit));
}

bool isLikelyIdentifier(const Column& column) {
    IdentifierHint hint = identifierHint(column.name);
    if (const auto* dense = std::get_if<DenseCells>(column.cells.get())) {
        const auto variety = hint == IdentifierHint::None ? std::nullopt : varietyOfWholeNumbers(*dense);
        return countsRows(dense->values) || (variety && namesRows(hint, *variety));
    }
    if (column.type != ColumnType::Category)
        return false;
    const CodedCells& cells = *column.coded();
    const Variety variety{cells.codes.size() - std::ranges::count(cells.codes, -1),
                          static_cast<std::size_t>(cells.levels.size())};
    if (wordsOf(column.name) == QStringList{"subject"} && !std::ranges::all_of(cells.levels, hasDigit))
        hint = IdentifierHint::None; // a school subject
    return namesRows(hint, variety) || (variety.distinct > 20 && variety.cells < 6 * variety.distinct);
}

} // namespace cutpoint
