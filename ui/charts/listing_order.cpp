#include "ui/charts/listing_order.h"

#include "core/io/cell_text.h"

#include <QCollator>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// The numbers that begin with what was typed: 0.53 finds 0.53 to 0.5399. A million cells need not be put into words.
class NumberPrefix {
public:
    explicit NumberPrefix(const QString& typed) : value_(parseBareNumber(typed.toStdString()).value_or(NAN)) {
        const double decimals = static_cast<double>(typed.section('.', 1).size());
        reach_ = typed.contains('e', Qt::CaseInsensitive) ? 0 : std::pow(10, -decimals) * (1 - 1e-6);
    }

    bool isNumber() const { return !std::isnan(value_); }
    bool operator()(double number) const {
        const double beyond = std::signbit(value_) ? value_ - number : number - value_;
        return beyond >= 0 && beyond <= reach_;
    }

private:
    double value_;
    double reach_ = 0;
};

/// Rows leave `unfound` at their first match, so each column searches fewer.
void searchDataColumn(const Listing& listing, const Column& column, const QString& search, std::vector<int>& unfound) {
    const auto holdsIt = [&](const QString& text) { return text.contains(search, Qt::CaseInsensitive); };
    if (const CodedCells* coded = column.written ? column.written.get() : column.coded()) {
        std::vector<char> levels(coded->levels.size());
        std::ranges::transform(coded->levels, levels.begin(), holdsIt);
        std::erase_if(unfound, [&](int row) {
            const std::int32_t code = coded->codes[listing.tableRow(row)];
            return code >= 0 && levels[code];
        });
        return;
    }
    const NumberPrefix prefix(search);
    const auto* sparse = std::get_if<SparseCells>(column.cells.get());
    const bool mayHoldNumber = !sparse || prefix(0) || std::ranges::any_of(sparse->values, prefix);
    if (prefix.isNumber() && mayHoldNumber)
        std::erase_if(unfound, [&](int row) { return prefix(column.value(listing.tableRow(row))); });
    if (std::ranges::any_of(column.strays, holdsIt, &StrayWord::text))
        std::erase_if(unfound, [&](int row) {
            return std::isnan(column.value(listing.tableRow(row))) && holdsIt(column.text(listing.tableRow(row)));
        });
}

void searchDataRows(const Listing& listing, const QString& search, std::vector<int>& unfound, const Job& job) {
    const NumberPrefix prefix(search);
    if (prefix.isNumber())
        std::erase_if(unfound, [&](int row) { return prefix(listing.sortKey(row, Listing::numberColumn)); });
    if (listing.hasScores() && prefix.isNumber())
        std::erase_if(unfound, [&](int row) {
            return prefix(std::round(1000 * listing.sortKey(row, Listing::scoreColumn)) / 1000);
        });
    if (listing.hasScores()) {
        QHash<double, bool> outcomes;
        std::erase_if(unfound, [&](int row) {
            const double key = listing.sortKey(row, Listing::outcomeColumn);
            if (std::isnan(key))
                return false;
            if (!outcomes.contains(key))
                outcomes[key] = listing.cell(row, Listing::outcomeColumn).text.contains(search, Qt::CaseInsensitive);
            return outcomes[key];
        });
    }
    for (const Column& column : listing.table()->columns()) {
        job.checkpoint();
        searchDataColumn(listing, column, search, unfound);
    }
}

std::vector<int> foundRows(const Listing& listing, const QString& search, const Job& job) {
    std::vector<int> all(listing.rowCount());
    std::iota(all.begin(), all.end(), 0);
    if (search.isEmpty())
        return all;
    std::vector<int> unfound = all;
    if (listing.table())
        searchDataRows(listing, search, unfound, job);
    for (int column = 0; !listing.table() && column < listing.columnCount(); ++column) {
        job.checkpoint();
        std::erase_if(unfound,
                      [&](int row) { return listing.cell(row, column).text.contains(search, Qt::CaseInsensitive); });
    }
    std::vector<int> found;
    std::ranges::set_difference(all, unfound, std::back_inserter(found));
    return found;
}

/// Words in the order of a dictionary, with "level 2" before "level 10".
void sortByText(const Listing& listing, const ListingQuery& query, std::span<int> rows, const Job& job) {
    std::vector<std::pair<QString, int>> keyed;
    for (const int row : rows)
        keyed.emplace_back(listing.cell(row, *query.sortColumn).text.trimmed(), row);
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    const int sign = query.direction == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        job.checkpoint();
        return a.first.isEmpty() || b.first.isEmpty() ? !a.first.isEmpty()
                                                      : sign * collator.compare(a.first, b.first) < 0;
    });
    std::ranges::transform(keyed, rows.begin(), &std::pair<QString, int>::second);
}

/// `keyOf` gives a row's number, already turned to the direction of the sort; NaN if it has none.
template <class KeyOf>
void sortRows(const Listing& listing, const ListingQuery& query, std::vector<int>& rows, const KeyOf& keyOf,
              const Job& job) {
    std::vector<std::pair<double, int>> keyed;
    keyed.reserve(rows.size());
    std::vector<int> others;
    for (const int row : rows)
        if (const double key = keyOf(row); std::isnan(key))
            others.push_back(row);
        else
            keyed.emplace_back(key, row);
    job.checkpoint();
    std::sort(keyed.begin(), keyed.end());
    if (!listing.table())
        sortByText(listing, query, others, job);
    std::ranges::copy(others, std::ranges::transform(keyed, rows.begin(), &std::pair<double, int>::second).out);
}

/// The row after the last level of this heading.
int endOfLevels(const Listing& listing, int heading) {
    int end = heading + 1;
    while (end < listing.rowCount() && listing.isLevel(end))
        ++end;
    return end;
}

/// The heading of each of these rows of a Sheet, once. A row that is no level is its own heading.
std::vector<int> headingsOf(const Listing& listing, const std::vector<int>& rows) {
    std::vector<int> headings;
    int end = 0;
    for (int row : rows) {
        if (row < end)
            continue;
        while (row > 0 && listing.isLevel(row))
            --row;
        headings.push_back(row);
        end = endOfLevels(listing, row);
    }
    return headings;
}

} // namespace

std::vector<int> arrangedRows(const Listing& listing, const ListingQuery& query, const Job& job) {
    const double sign = query.direction == Qt::AscendingOrder ? 1 : -1;
    const auto ownKey = [&](int row) { return sign * listing.sortKey(row, *query.sortColumn); };
    std::vector<int> rows = foundRows(listing, query.search, job);
    if (listing.table()) {
        if (query.sortColumn)
            sortRows(listing, query, rows, ownKey, job);
        return rows;
    }

    // A heading with no number of its own goes where the first of its levels would.
    const auto headingKey = [&](int heading) {
        double key = ownKey(heading);
        if (std::isnan(key))
            for (int row = heading + 1, end = endOfLevels(listing, heading); row < end; ++row)
                key = std::fmin(key, ownKey(row));
        return key;
    };
    std::vector<int> headings = headingsOf(listing, rows);
    if (query.sortColumn)
        sortRows(listing, query, headings, headingKey, job);
    rows.clear();
    for (const int heading : headings)
        for (int row = heading, end = endOfLevels(listing, heading); row < end; ++row)
            rows.push_back(row);
    return rows;
}

} // namespace cutpoint
