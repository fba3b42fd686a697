#include "core/data/giveaways.h"

#include "core/base/index_range.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {
namespace {

struct ClassedCell {
    double value = 0;
    std::size_t id = 0;
};

/// The cells that are not missing, by rising value.
std::vector<ClassedCell> sortedCells(const Column& column, std::span<const Rows> classes) {
    std::vector<ClassedCell> cells;
    for (std::size_t id = 0; id < classes.size(); ++id)
        for (const double value : column.values(classes[id]))
            if (!std::isnan(value))
                cells.push_back({value, id});
    std::ranges::sort(cells, {}, &ClassedCell::value);
    return cells;
}

std::vector<std::size_t> classesByMeanRank(std::span<const ClassedCell> cells, std::span<const Rows> classes) {
    std::vector<double> ranks(classes.size());
    for (std::size_t rank = 0; rank < cells.size(); ++rank)
        ranks[cells[rank].id] += 1.0 * rank / classes[cells[rank].id].size();
    std::vector<std::size_t> order = indexRange<std::size_t>(classes.size());
    std::ranges::sort(order, {}, [&](std::size_t id) { return ranks[id]; });
    return order;
}

/// Of the best rule that gives each level, or each of K intervals, one class. A missing cell counts as an error.
double bestBalancedAccuracy(const Column& column, std::span<const Rows> classes) {
    const std::vector<ClassedCell> cells = sortedCells(column, classes);
    const std::vector<std::size_t> order = classesByMeanRank(cells, classes);
    // best[k] is the most that the values so far can earn, if the last of them goes to class order[k].
    std::vector<double> best(classes.size());
    std::vector<double> recalls(classes.size());
    for (auto cell = cells.begin(); cell != cells.end();) {
        std::ranges::fill(recalls, 0);
        for (const double value = cell->value; cell != cells.end() && cell->value == value; ++cell)
            recalls[cell->id] += 1.0 / classes[cell->id].size();
        double before = column.isNumeric() ? 0 : std::ranges::max(best);
        for (std::size_t place = 0; place < best.size(); ++place) {
            before = std::max(before, best[place]);
            best[place] = before + recalls[order[place]];
        }
    }
    return std::ranges::max(best) / classes.size();
}

bool isMissingForOneClass(const Column& column, std::span<const Rows> classes) {
    const auto isMissing = [&](Row row) { return std::isnan(column.value(row)); };
    const auto isEmpty = [&](const Rows& rows) { return std::ranges::all_of(rows, isMissing); };
    const auto isMostlyFilled = [&](const Rows& rows) {
        return 2 * std::ranges::count_if(rows, isMissing) < std::ssize(rows);
    };
    return std::ranges::any_of(classes, isEmpty) && std::ranges::any_of(classes, isMostlyFilled);
}

} // namespace

GiveawayCheck::GiveawayCheck(const LabelledRows& rows) : all_(rows.classes.classCount()) {
    constexpr std::size_t minRows = 10;
    constexpr std::size_t sampledRows = 50;
    for (std::size_t position = 0; position < rows.rows.size(); ++position)
        all_[rows.classes[position]].push_back(rows.rows[position]);
    std::erase_if(all_, [](const Rows& each) { return each.size() < minRows; });
    for (const Rows& each : all_) {
        Rows& sample = sample_.emplace_back(std::min(each.size(), sampledRows));
        for (std::size_t index = 0; index < sample.size(); ++index)
            sample[index] = each[index * each.size() / sample.size()];
    }
}

Giveaway GiveawayCheck::of(const Column& column) const {
    if (all_.size() < 2 || std::holds_alternative<SparseCells>(*column.cells))
        return Giveaway::None;
    if (isMissingForOneClass(column, all_))
        return Giveaway::MissingForClass;
    // Levels with few rows each would fit any label.
    if (column.coded() && 10 * column.coded()->levels.size() > std::ssize(column.coded()->codes))
        return Giveaway::None;
    if (bestBalancedAccuracy(column, sample_) < 0.9)
        return Giveaway::None;
    const double accuracy = bestBalancedAccuracy(column, all_);
    const bool separatesTwo = all_.size() == 2 && accuracy > 1 - 1e-9;
    return accuracy >= 0.98 && !separatesTwo ? Giveaway::NearlySeparates : Giveaway::None;
}

} // namespace cutpoint
