#include "core/families/forest/forest.h"
#include "core/families/forest/forest_tree.h"
#include "core/numeric/parallel.h"

#include <algorithm>

namespace cutpoint {
namespace {

constexpr std::size_t rowsPerTask = 4096;
constexpr std::size_t cellsPerBlock = 1 << 17;

/// The cells of a few consecutive rows, column by column, small enough to stay in the cache.
class FeatureBlock {
public:
    explicit FeatureBlock(const DesignMatrix& x)
        : x_(x), capacity_(std::clamp<std::size_t>(cellsPerBlock / (x.columns + 1), 16, rowsPerTask)),
          cells_(capacity_ * std::max<std::size_t>(x.columns, 1)) {}

    std::size_t capacity() const { return capacity_; }
    const float* cells() const { return cells_.data(); }

    void load(std::size_t begin, std::size_t end) {
        std::visit([&](const auto& stored) { copy(stored, begin, end); }, x_.storage);
        begin_ = begin;
        end_ = end;
    }

private:
    template <class T>
    void copy(const DenseRows<T>& stored, std::size_t begin, std::size_t end) {
        for (std::size_t column = 0; column < x_.columns; ++column)
            for (std::size_t row = begin; row < end; ++row)
                cells_[column * capacity_ + row - begin] = stored.row(row)[column];
    }

    /// Touches only the cells that the last rows set and those that these rows set.
    void copy(const SparseRows& stored, std::size_t begin, std::size_t end) {
        const auto set = [&](std::size_t from, std::size_t to, bool toZero) {
            for (std::size_t row = from; row < to; ++row)
                for (std::size_t entry = stored.starts[row]; entry < stored.starts[row + 1]; ++entry)
                    cells_[stored.columns[entry] * capacity_ + row - from] = toZero ? 0 : stored.values[entry];
        };
        set(begin_, end_, true);
        set(begin, end, false);
    }

    const DesignMatrix& x_;
    std::size_t capacity_;
    std::vector<float> cells_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
};

/// The votes so far on one block of rows.
class Ballot {
public:
    /// `trainingRows` is empty, or has one for each row.
    Ballot(const FeatureBlock& block, std::size_t rows, RowSpan trainingRows)
        : block_(block), trainingRows_(trainingRows), walkers_(rows), reached_(rows), sums_(rows), voters_(rows) {}

    void add(const Tree& tree) {
        std::size_t walking = 0;
        for (Row row = 0; row < sums_.size(); ++row) {
            const bool votes = trainingRows_.empty() || !tree.saw[trainingRows_[row]];
            walkers_[walking] = {row, 0};
            walking += votes;
            voters_[row] += votes;
            reached_[row] = 0;
        }
        while (walking > 0)
            walking = descend(tree.nodes.data(), walking);
        for (Row row = 0; row < sums_.size(); ++row)
            sums_[row] += reached_[row];
    }

    void writeMeans(double prior, double* scores) const {
        for (Row row = 0; row < sums_.size(); ++row)
            scores[row] = voters_[row] > 0 ? sums_[row] / voters_[row] : prior;
    }

private:
    struct Walker {
        Row row;
        std::uint32_t node;
    };

    /// Takes every row down one level, without a branch, and drops those that were at a leaf. The last value that a
    /// row notes is therefore its leaf's.
    std::size_t descend(const Tree::Node* nodes, std::size_t walking) {
        const float* cells = block_.cells();
        const std::size_t stride = block_.capacity();
        std::size_t kept = 0;
        for (std::size_t index = 0; index < walking; ++index) {
            const Walker walker = walkers_[index];
            const Tree::Node node = nodes[walker.node];
            reached_[walker.row] = node.value;
            walkers_[kept] = {walker.row, node.left + (cells[node.column * stride + walker.row] > node.value)};
            kept += node.left != 0;
        }
        return kept;
    }

    const FeatureBlock& block_;
    RowSpan trainingRows_;
    std::vector<Walker> walkers_;
    std::vector<float> reached_;
    std::vector<double> sums_;
    std::vector<int> voters_;
};

} // namespace

std::vector<Scores> stagedVotes(const Forest& forest, const DesignMatrix& x, std::span<const int> treeCounts,
                                RowSpan trainingRows, const Job& job) {
    std::vector<Scores> stages(treeCounts.size());
    for (Scores& scores : stages)
        scores.resize(x.rows);
    parallelBlocks(x.rows, rowsPerTask, [&](std::size_t taskBegin, std::size_t taskEnd) {
        FeatureBlock block(x);
        for (std::size_t begin = taskBegin; begin < taskEnd; begin += block.capacity()) {
            const std::size_t rows = std::min(block.capacity(), taskEnd - begin);
            block.load(begin, begin + rows);
            Ballot ballot(block, rows, trainingRows.empty() ? trainingRows : trainingRows.subspan(begin, rows));
            int tree = 0;
            for (std::size_t stage = 0; stage < stages.size(); ++stage) {
                for (; tree < treeCounts[stage]; ++tree) {
                    job.checkpoint();
                    ballot.add(*forest.trees[tree]);
                }
                ballot.writeMeans(forest.prior, &stages[stage][begin]);
            }
        }
    });
    return stages;
}

Scores votes(const Forest& forest, const DesignMatrix& x, const Job& job) {
    const int all[] = {static_cast<int>(forest.trees.size())};
    return std::move(stagedVotes(forest, x, all, {}, job).front());
}

} // namespace cutpoint
