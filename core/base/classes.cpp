#include "core/base/classes.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace cutpoint {
namespace {

void requireTwoClasses(int classCount) {
    if (classCount != 2)
        throw std::logic_error("two-class code was given more classes");
}

} // namespace

ClassIds::ClassIds(std::vector<std::uint8_t> ids, int classCount) : ids_(std::move(ids)), counts_(classCount) {
    if (!ids_.empty() && std::ranges::max(ids_) >= classCount)
        throw std::invalid_argument("a class id is out of range");
    // Two counts in memory would each wait for their last change.
    if (classCount == 2) {
        const std::size_t ones = std::reduce(ids_.begin(), ids_.end(), std::size_t{0});
        counts_ = {ids_.size() - ones, ones};
        return;
    }
    for (const std::uint8_t id : ids_)
        ++counts_[id];
}

std::vector<double> ClassIds::balancedWeights() const {
    const double present = classCount() - std::ranges::count(counts_, 0U);
    std::vector<double> weights(counts_.size());
    std::ranges::transform(counts_, weights.begin(),
                           [&](std::size_t count) { return count == 0 ? 0 : size() / (present * count); });
    return weights;
}

ClassIds ClassIds::at(RowSpan positions) const {
    std::vector<std::uint8_t> ids(positions.size());
    std::ranges::transform(positions, ids.begin(), [&](Row position) { return ids_[position]; });
    return {std::move(ids), classCount()};
}

void ClassIds::append(const ClassIds& other) {
    ids_.insert(ids_.end(), other.ids_.begin(), other.ids_.end());
    counts_.resize(std::max(counts_.size(), other.counts_.size()));
    std::transform(other.counts_.begin(), other.counts_.end(), counts_.begin(), counts_.begin(), std::plus());
}

BinaryLabels ClassIds::againstRest(int positive) const {
    BinaryLabels labels(size());
    std::ranges::transform(ids_, labels.begin(), [positive](std::uint8_t id) { return id == positive; });
    return labels;
}

BinaryLabelSpan ClassIds::binary() const {
    requireTwoClasses(classCount());
    return ids_;
}

const Scores& ScoreMatrix::binary() const& {
    requireTwoClasses(classCount());
    return columns.at(0);
}

Scores ScoreMatrix::binary() && {
    requireTwoClasses(classCount());
    return std::move(columns.at(0));
}

ScoreMatrix ScoreMatrix::at(RowSpan positions) const {
    ScoreMatrix part(positions.size(), classCount());
    for (std::size_t column = 0; column < columns.size(); ++column)
        for (std::size_t row = 0; row < positions.size(); ++row)
            part.columns[column][row] = columns[column][positions[row]];
    return part;
}

void ScoreMatrix::append(const ScoreMatrix& other) {
    columns.resize(other.columns.size());
    for (std::size_t column = 0; column < columns.size(); ++column)
        columns[column].insert(columns[column].end(), other.columns[column].begin(), other.columns[column].end());
}

void ScoreMatrix::place(RowSpan positions, const ScoreMatrix& part) {
    for (std::size_t column = 0; column < columns.size(); ++column)
        for (std::size_t row = 0; row < positions.size(); ++row)
            columns[column][positions[row]] = part.columns[column][row];
}

} // namespace cutpoint
