#include "core/figures/axis_options.h"

#include "core/base/index_range.h"
#include "core/base/text.h"
#include "core/data/edits.h"
#include "core/figures/parts.h"

#include <algorithm>
#include <map>

namespace cutpoint {
namespace {

/// The share of a column's variance that lies between the classes, up to a factor that all columns share.
double betweenClassVariance(const Column& column, const LabelledRows& rows) {
    Buffer<double> values = column.values(rows.rows);
    Buffer<double> copy = values;
    const NumberSummary summary = summariseNumbers(copy);
    std::vector<double> sums(rows.classes.classCount());
    for (std::size_t i = 0; i < values.size(); ++i)
        if (!std::isnan(values[i]))
            sums[rows.classes[i]] += (values[i] - summary.mean) / summary.deviation;
    double between = 0;
    for (std::size_t id = 0; id < sums.size(); ++id)
        between += ratio(sums[id] * sums[id], rows.classes.counts()[id]).value_or(0);
    return std::isfinite(between) ? between : 0;
}

/// The share of a class's rows that sit in other levels than chance would put them in.
double misplacedShare(const CodedCells& cells, const LabelledRows& rows, int id) {
    const double share = static_cast<double>(rows.classes.counts()[id]) / static_cast<double>(rows.rows.size());
    std::map<std::int32_t, double> excess;
    for (std::size_t i = 0; i < rows.rows.size(); ++i)
        excess[cells.codes[rows.rows[i]]] += (rows.classes[i] == id) - share;
    double sum = 0;
    for (const auto& [code, surplus] : excess)
        sum += std::abs(surplus) / 2;
    return sum / static_cast<double>(rows.classes.counts()[id] + 1);
}

/// Of the positive class, or the mean over many.
double misplacedShare(const CodedCells& cells, const LabelledRows& rows) {
    const int count = rows.classes.classCount();
    if (count == 2)
        return misplacedShare(cells, rows, 1);
    double sum = 0;
    for (int id = 0; id < count; ++id)
        sum += misplacedShare(cells, rows, id);
    return sum / count;
}

} // namespace

QStringList strongestFeatures(const TablePtr& table, const Label& label, const QStringList& features) {
    constexpr qsizetype maxCompared = 800;
    constexpr std::size_t maxCells = 10'000;
    if (features.size() <= 2)
        return features;
    const QStringList compared = features.mid(0, maxCompared);
    const LabelledRows all = labelRows(label, beforePainting(table));

    const LabelledRows sample =
        all.at(evenSample(indexRange(all.rows.size()), std::max<std::size_t>(maxCells / compared.size(), 100)));

    std::vector<std::pair<double, QString>> ranked;
    for (const QString& name : compared) {
        const Column& column = sample.table->column(name);
        // Numbers make the better picture, so categories come after them all.
        const CodedCells* coded = column.coded();
        ranked.emplace_back(coded ? 1 - misplacedShare(*coded, sample) : -betweenClassVariance(column, sample), name);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<double, QString>::first);
    return {ranked[0].second, ranked[1].second};
}

std::vector<OptionSpec> axisOptions(const TablePtr& table, const Label& label, const QStringList& features,
                                    const Options& chosen) {
    std::vector<OptionSpec> offers;
    std::vector<Choice> columns = namedChoices(features);
    QStringList best = strongestFeatures(table, label, features);
    const QString x = offers.emplace_back(option(chosen, {"x", Text::tr("x"), columns, best.front()})).current;
    best.removeAll(x);
    std::erase_if(columns, [&](const Choice& column) { return column.name == x; });
    offers.push_back(option(chosen, {"y", Text::tr("y"), columns, best.front()}));
    return offers;
}

} // namespace cutpoint
