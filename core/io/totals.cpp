#include "core/io/totals.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

bool isTotalsWord(const QString& text) {
    static const QRegularExpression pattern(
        R"(^(?:(?:.*\ )?(?:sub-?)?total(?:s|e|es|t)?(?:[\ :(].*)?
            | (?:sum|summe|somme|suma|soma|gesamt|insgesamt|gesamtergebnis|zwischensumme|totaal|razem|итого|всего
               | 合计|合計|总计|총계|합계|all|overall|average|avg|mean|median|mittelwert|moyenne|count|min|max
               | minimum|maximum|sd|std|stdev)\.?\ ?:?)$)",
        QRegularExpression::ExtendedPatternSyntaxOption | QRegularExpression::CaseInsensitiveOption);
    return text.size() < 40 && pattern.match(text).hasMatch();
}

/// The rows whose cell in this column is such a word.
Rows rowsCalledTotal(const Column& column, const Job& job) {
    Rows rows;
    for (const StrayWord& stray : column.strays) {
        job.checkpoint();
        if (isTotalsWord(stray.text))
            rows.push_back(stray.row);
    }
    if (const CodedCells* coded = column.coded()) {
        std::vector<bool> called;
        for (const QString& level : coded->levels) {
            job.checkpoint();
            called.push_back(isTotalsWord(level));
        }
        for (Row row = 0; row < coded->codes.size(); ++row)
            if (coded->codes[row] >= 0 && called[coded->codes[row]])
                rows.push_back(row);
    }
    return rows;
}

/// Whether a row holds the sums of a range of rows, less those in `others`, in most of its columns. Sums of zeros
/// and ones match by chance, so only a sum that is larger than each of its terms counts.
bool addsUp(const Table& table, Row row, Row begin, Row end, const Rows& others, const Job& job) {
    std::size_t matches = 0;
    std::size_t misses = 0;
    for (const Column& column : table.columns()) {
        const auto* dense = std::get_if<DenseCells>(column.cells.get());
        if (!dense || std::isnan(dense->values[row]))
            continue;
        job.checkpoint();
        // Spares adding up a long column for a row that is plainly no larger than the others.
        const std::span first(dense->values.data() + begin, std::min<Row>(end - begin, 1000));
        const auto isLarger = [&](double value) { return std::abs(value) > std::abs(dense->values[row]); };
        if (end - begin > first.size() && others.empty() && std::ranges::any_of(first, isLarger))
            continue;
        double sum = 0;
        double largest = 0;
        auto other = std::ranges::lower_bound(others, begin);
        for (Row term = begin; term < end; ++term) {
            if (other != others.end() && *other == term)
                ++other;
            else if (!std::isnan(dense->values[term])) {
                sum += dense->values[term];
                largest = std::max(largest, std::abs(dense->values[term]));
            }
        }
        if (std::abs(dense->values[row] - sum) > 1e-3 * std::abs(sum))
            ++misses;
        else if (std::abs(sum) > largest)
            ++matches;
        if (misses > matches + 2)
            return false;
    }
    return matches > misses;
}

bool hasOnlyNumbersAfter(const Table& table, Row row, std::size_t column) {
    return std::ranges::all_of(std::span(table.columns()).subspan(column + 1),
                               [&](const Column& other) { return other.isNumeric() || std::isnan(other.value(row)); });
}

/// Max and Min are first names too. As a summary, the last row holds the extremes of those above it.
bool endsWithNamesake(const Table& table, const Column& names) {
    const auto last = static_cast<Row>(table.rowCount() - 1);
    const QString name = names.text(last).toLower();
    if (name != "max" && name != "min")
        return false;
    const double sign = name == "max" ? 1 : -1;
    return std::ranges::any_of(table.columns(), [&](const Column& column) {
        if (!column.isNumeric() || std::isnan(column.value(last)))
            return false;
        double extreme = -HUGE_VAL;
        for (Row row = 0; row < last; ++row)
            extreme = std::fmax(extreme, sign * column.value(row));
        return std::abs(sign * column.value(last) - extreme) > 0.01 * std::abs(extreme); // it may be shown rounded
    });
}

Rows confirmedTotals(const Table& table, std::size_t column, const Job& job) {
    const Rows called = rowsCalledTotal(table.columns()[column], job);
    if (called.size() == 1 && endsWithNamesake(table, table.columns()[column]))
        return {};
    const auto rows = static_cast<Row>(table.rowCount());
    const bool allAtEnd = !called.empty() && called.front() + called.size() == rows;
    Rows totals;
    for (std::size_t index = 0; index < called.size() && called.size() < rows; ++index) {
        const Row row = called[index];
        const Row groupStart = index == 0 ? 0 : called[index - 1] + 1;
        const bool isOuter = row == 0 || row + 1 == rows;
        if ((allAtEnd && called.size() <= 8 && hasOnlyNumbersAfter(table, row, column)) ||
            addsUp(table, row, groupStart, row, called, job) || (isOuter && addsUp(table, row, 0, rows, called, job)))
            totals.push_back(row);
    }
    // If only a few add up, the word is a category and they do so by chance.
    return 2 * totals.size() >= called.size() ? totals : Rows();
}

} // namespace

Rows findTotals(const Table& table, const Job& job) {
    constexpr std::size_t captionColumns = 3;
    for (std::size_t column = 0; column < std::min(captionColumns, table.columns().size()); ++column)
        if (Rows totals = confirmedTotals(table, column, job); !totals.empty())
            return totals;
    const auto last = static_cast<Row>(table.rowCount() - 1);
    return last >= 4 && addsUp(table, last, 0, last, {}, job) ? Rows{last} : Rows();
}

} // namespace cutpoint
