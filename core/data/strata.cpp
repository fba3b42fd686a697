#include "core/data/strata.h"

#include "core/base/text.h"
#include "core/data/number_summary.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr std::size_t maxValues = 10;

/// The highest value of each stratum, from sorted values.
std::vector<double> upperBounds(const Buffer<double>& sorted) {
    std::vector<double> bounds;
    for (auto next = sorted.begin(); next != sorted.end() && bounds.size() <= maxValues;
         next = std::upper_bound(next, sorted.end(), *next))
        bounds.push_back(*next);
    if (bounds.size() <= maxValues)
        return bounds;
    bounds.clear();
    for (std::size_t quarter = 1; quarter <= 4; ++quarter)
        bounds.push_back(sorted[(quarter * sorted.size() - 1) / 4]);
    bounds.erase(std::unique(bounds.begin(), bounds.end()), bounds.end());
    return bounds;
}

/// "17 to 28", with as many digits as it takes to tell the bands apart.
QStringList bandNames(const Buffer<double>& sorted, const std::vector<double>& bounds) {
    for (int digits = 4;; ++digits) {
        QStringList names;
        auto first = sorted.begin();
        for (const double bound : bounds) {
            names << (*first == bound
                          ? formatExact(bound + 0.0)
                          : Text::tr("%1 to %2").arg(formatNumber(*first, digits), formatNumber(bound, digits)));
            first = std::upper_bound(first, sorted.end(), bound);
        }
        if (names.removeDuplicates() == 0)
            return names;
    }
}

} // namespace

Strata strataOf(const Column& column, RowSpan rows) {
    const Buffer<double> values = column.values(rows);
    QStringList names;
    std::vector<double> bounds;
    if (column.coded()) {
        names = column.coded()->levels;
    } else {
        Buffer<double> sorted = withoutMissing(values);
        std::ranges::sort(sorted);
        bounds = upperBounds(sorted);
        names = bandNames(sorted, bounds);
    }
    QString missing = Text::tr("(missing)");
    while (names.contains(missing))
        missing = '(' + missing + ')';
    names << missing;

    Strata strata;
    strata.reserve(names.size());
    for (const QString& name : names)
        strata.push_back({name});
    for (Row position = 0; position < values.size(); ++position) {
        const double value = values[position];
        const auto index = std::isnan(value) ? names.size() - 1
                           : column.coded()  ? static_cast<qsizetype>(value)
                                             : std::ranges::lower_bound(bounds, value) - bounds.begin();
        strata[index].positions.push_back(position);
    }
    std::erase_if(strata, [](const Stratum& stratum) { return stratum.positions.empty(); });
    return strata;
}

} // namespace cutpoint
