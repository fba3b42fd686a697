#include "core/features/profile.h"

#include "core/base/text.h"
#include "core/data/number_summary.h"
#include "core/features/bound_input.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

constexpr qsizetype maxProfiledColumns = 300;
constexpr double minDrift = 0.1;

std::vector<double> decilesOf(const Buffer<double>& values) {
    constexpr std::size_t sampleSize = 10'000;
    std::vector<double> sample(std::min(sampleSize, values.size()));
    for (std::size_t i = 0; i < sample.size(); ++i)
        sample[i] = values[i * values.size() / sample.size()];
    std::ranges::sort(sample);
    std::vector<double> deciles{std::ranges::min(values)};
    for (std::size_t tenth = 1; tenth < 10; ++tenth)
        deciles.push_back(sample[tenth * sample.size() / 10]);
    deciles.push_back(std::ranges::max(values));
    return deciles;
}

std::vector<double> sharesAbove(const Buffer<double>& values, const std::vector<double>& bounds) {
    std::vector<double> shares;
    shares.reserve(bounds.size());
    for (const double bound : bounds)
        shares.push_back(static_cast<double>(std::ranges::count_if(values, [=](double x) { return x > bound; })) /
                         static_cast<double>(values.size()));
    return shares;
}

std::vector<double> sharesByCode(const Buffer<double>& codes, std::size_t levels) {
    std::vector<double> shares(levels);
    for (const double code : codes)
        ++shares[static_cast<std::size_t>(code)];
    for (double& share : shares)
        share /= static_cast<double>(codes.size());
    return shares;
}

ColumnProfile columnProfile(const Column& column, RowSpan rows) {
    const Buffer<double> values = withoutMissing(column.values(rows));
    ColumnProfile profile{.column = column.name,
                          .rows = static_cast<int>(rows.size()),
                          .missing = static_cast<int>(rows.size() - values.size())};
    if (values.empty())
        return profile;
    if (!column.coded()) {
        profile.deciles = decilesOf(values);
        profile.shares = sharesAbove(values, profile.deciles);
        return profile;
    }
    const std::vector<double> shares = sharesByCode(values, column.coded()->levels.size());
    for (qsizetype level = 0; level < std::ssize(shares); ++level)
        if (shares[level] > 0) {
            profile.levels << column.coded()->levels[level];
            profile.shares.push_back(shares[level]);
        }
    return profile;
}

/// The share of rows that meet one condition, now and in training.
struct Gap {
    QString condition;
    double now = 0;
    double before = 0;

    double size() const { return std::abs(now - before); }
};

/// The Dvoretzky-Kiefer-Wolfowitz bound on the gap between two samples of one population, with a chance of 1% that any
/// of the columns passes it.
double chanceGap(double first, double second, std::size_t columns) {
    return std::sqrt(std::log(2 * static_cast<double>(columns) / 0.01) / 2 * (1 / first + 1 / second));
}

struct ColumnDrift {
    Gap widest;
    Rows unusual;
};

std::vector<Gap> numberGaps(const Buffer<double>& values, const ColumnProfile& training) {
    const std::vector<double> shares = sharesAbove(values, training.deciles);
    std::vector<Gap> gaps;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const QString bound = formatNumber(training.deciles[i]);
        gaps.push_back(shares[i] >= training.shares[i]
                           ? Gap{Text::tr("above %1").arg(bound), shares[i], training.shares[i]}
                           : Gap{Text::tr("%1 or less").arg(bound), 1 - shares[i], 1 - training.shares[i]});
    }
    return gaps;
}

/// One for each of the column's own levels, then one for each level that only training had. Spellings of one level
/// count together.
std::vector<Gap> levelGaps(const Buffer<double>& codes, const QStringList& levels, const ColumnProfile& training) {
    const auto byKey = [](const QStringList& names, const std::vector<double>& shares) {
        QHash<QString, double> pooled;
        for (qsizetype level = 0; level < names.size(); ++level)
            pooled[levelKey(names[level])] += shares[level];
        return pooled;
    };
    const QHash<QString, double> now = byKey(levels, sharesByCode(codes, levels.size()));
    const QHash<QString, double> before = byKey(training.levels, training.shares);
    std::vector<Gap> gaps;
    for (const QString& level : levels)
        gaps.push_back({quoted(level), now[levelKey(level)], before[levelKey(level)]});
    for (const QString& level : training.levels)
        if (!now.contains(levelKey(level)))
            gaps.push_back({quoted(level), 0, before[levelKey(level)]});
    return gaps;
}

ColumnDrift columnDrift(const Column& column, RowSpan rows, const ColumnProfile& training, std::size_t columns) {
    ColumnDrift drift;
    const auto consider = [&](const Gap& gap, std::size_t now, int before) {
        if (gap.size() >
            std::max({minDrift, chanceGap(static_cast<double>(now), before, columns), drift.widest.size()}))
            drift.widest = gap;
    };
    const Buffer<double> values = withoutMissing(column.values(rows));
    consider({Text::tr("missing"), 1 - static_cast<double>(values.size()) / static_cast<double>(rows.size()),
              static_cast<double>(training.missing) / training.rows},
             rows.size(), training.rows);
    if (values.empty() || training.shares.empty() || (column.coded() != nullptr) == training.levels.isEmpty())
        return drift;

    const std::vector<Gap> gaps =
        column.coded() ? levelGaps(values, column.coded()->levels, training) : numberGaps(values, training);
    for (const Gap& gap : gaps)
        consider(gap, values.size(), training.rows - training.missing);
    const auto isUnusual = [&](double value) {
        if (column.coded())
            return gaps[static_cast<std::size_t>(value)].before == 0;
        const double margin = (training.deciles.back() - training.deciles.front()) / 10;
        return value < training.deciles.front() - margin || value > training.deciles.back() + margin;
    };
    for (const Row row : rows)
        if (const double value = column.value(row); !std::isnan(value) && isUnusual(value))
            drift.unusual.push_back(row);
    return drift;
}

/// Each row's level is the list of the columns that are unusual in it.
Column unusualColumn(const std::vector<ColumnDrift>& drifts, const Profile& training, std::size_t rows) {
    Buffer<std::int32_t> codes(rows);
    std::ranges::fill(codes, -1);
    QStringList lists;
    for (std::size_t index = 0; index < drifts.size(); ++index) {
        std::map<std::int32_t, std::int32_t> lengthened;
        for (const Row row : drifts[index].unusual) {
            const auto [longer, isNew] = lengthened.try_emplace(codes[row], static_cast<std::int32_t>(lists.size()));
            if (isNew)
                lists << (codes[row] < 0 ? QString() : lists[codes[row]] + ", ") + training[index].column;
            codes[row] = longer->second;
        }
    }
    return Column::ofCategories("unusual", std::move(codes), lists);
}

} // namespace

Profile profileOf(const Table& table, RowSpan rows, const QStringList& columns) {
    Profile profile(columns.size() > maxProfiledColumns ? 0 : columns.size());
    parallelFor(profile.size(), [&](std::size_t index) {
        profile[index] = columnProfile(table.column(columns[static_cast<qsizetype>(index)]), rows);
    });
    return profile;
}

DataDrift dataDriftOf(const Table& table, const Profile& training) {
    const Rows rows = table.allRows();
    std::vector<ColumnDrift> drifts(training.size());
    parallelFor(training.size(), [&](std::size_t index) {
        drifts[index] = columnDrift(table.column(training[index].column), rows, training[index], training.size());
    });

    DataDrift drift{.unusual = unusualColumn(drifts, training, rows.size())};
    drift.unusualRows =
        std::ranges::count_if(drift.unusual.coded()->codes, [](std::int32_t code) { return code >= 0; });
    std::multimap<double, QString, std::greater<>> bySize;
    for (std::size_t index = 0; index < drifts.size(); ++index) {
        const auto& [gap, unusual] = drifts[index];
        if (!unusual.empty())
            drift.unusualColumns << training[index].column;
        if (gap.size() > 0)
            bySize.emplace(gap.size(), Text::tr("%1 is %2 in %3 of the new rows, against %4 in training.")
                                           .arg(quoted(training[index].column), gap.condition,
                                                formatPercent(gap.now, 0), formatPercent(gap.before, 0)));
    }
    for (const auto& [size, sentence] : bySize)
        drift.differences << sentence;
    return drift;
}

} // namespace cutpoint
