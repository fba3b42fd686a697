#pragma once

#include "core/base/buffer.h"

#include <algorithm>

namespace cutpoint {

/// The class of each of some rows, numbered from 0. Of two classes, 0 is the negative and 1 the positive.
class ClassIds {
public:
    static constexpr int maxClasses = 100;

    ClassIds() = default;
    /// Throws std::invalid_argument for an id that is not below `classCount`.
    ClassIds(std::vector<std::uint8_t> ids, int classCount);

    int classCount() const { return static_cast<int>(counts_.size()); }
    std::size_t size() const { return ids_.size(); }
    int operator[](std::size_t position) const { return ids_[position]; }
    const std::uint8_t* data() const { return ids_.data(); }
    /// The number of rows in each class.
    const std::vector<std::size_t>& counts() const { return counts_; }
    /// The number of rows in the rarest class.
    std::size_t rarest() const { return std::ranges::min(counts_); }
    /// For each class, the weight of a row that makes all classes count equally. It is 0 for a class with no rows.
    std::vector<double> balancedWeights() const;

    ClassIds at(RowSpan positions) const;
    void append(const ClassIds& other);

    /// One class as the positive, against all others.
    BinaryLabels againstRest(int positive) const;
    /// The same view of two classes, without a copy. Throws std::logic_error if there are more.
    BinaryLabelSpan binary() const;

    bool operator==(const ClassIds&) const = default;

private:
    std::vector<std::uint8_t> ids_;
    std::vector<std::size_t> counts_ = {0, 0};
};

/// A model's raw scores, as a column for each class: that class against the rest, so a row's likeliest class has its
/// highest score. Two classes need only one column, that of the positive class.
struct ScoreMatrix {
    ScoreMatrix() = default;
    /// The cells are left for the caller to fill.
    ScoreMatrix(std::size_t rows, int classCount) : columns(classCount == 2 ? 1 : classCount) {
        for (Scores& column : columns)
            column.resize(rows);
    }
    explicit ScoreMatrix(Scores positiveClass) { columns.push_back(std::move(positiveClass)); }

    bool empty() const { return columns.empty(); }
    std::size_t rows() const { return empty() ? 0 : columns.front().size(); }
    int classCount() const { return std::max(2, static_cast<int>(columns.size())); }

    /// The one column of two classes. Throws std::logic_error if there are more.
    const Scores& binary() const&;
    Scores binary() &&;

    /// The column of a class. Of two classes it is always that of the positive.
    const Scores& of(int id) const { return columns.at(columns.size() == 1 ? 0 : id); }

    ScoreMatrix at(RowSpan positions) const;
    void append(const ScoreMatrix& other);
    /// Copies the rows of `part` to these positions.
    void place(RowSpan positions, const ScoreMatrix& part);

    bool operator==(const ScoreMatrix&) const = default;

    std::vector<Scores> columns;
};

} // namespace cutpoint
