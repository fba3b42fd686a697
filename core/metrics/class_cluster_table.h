#pragma once

#include "core/metrics/class_table.h"

#include <mutex>

namespace cutpoint {

/// What a ClusterTable is to two classes: the ClusteredClasses at any threshold, in a time that does not grow with the
/// rows or with the size of a cluster.
class ClassClusterTable {
public:
    ClassClusterTable(std::span<const Call> calls, const ClassIds& classes, const Clusters& clusters);

    /// The latest result is kept, since each metric on the screen asks for it.
    ClusteredClasses atRaw(double cut) const;

private:
    /// Of one cluster: the true positives, false positives and false negatives of each class; then the right and
    /// the wrong calls, and a 0, as if of one more class; last, the decided rows.
    using Counts = std::vector<std::int32_t>;

    /// A row's call changes. Every row starts undecided.
    struct Move {
        std::uint8_t truth = 0;
        std::uint8_t from = 0;
        std::uint8_t to = 0;
    };
    /// The rising threshold passes a row.
    struct Step {
        double score = 0;
        std::uint32_t first = 0; ///< the first move of its cluster
        std::uint32_t move = 0;
    };
    /// The sums over the clusters of their counts, and of the products of those.
    class Sums {
    public:
        explicit Sums(std::size_t width) : totals_(width), halves_(width * width) {}

        void replace(const Counts& before, const Counts& after);
        double total(std::size_t place) const { return totals_[place]; }
        double product(std::size_t first, std::size_t second) const;

    private:
        std::vector<double> totals_;
        std::vector<double> halves_; ///< a matrix whose symmetric part holds the products
    };

    void apply(const Move& move, Counts& counts) const;
    /// Turns the sums after `from` steps into those after `to`, which may be fewer.
    void walk(std::size_t from, std::size_t to, Sums& sums) const;
    ClusteredCounts countsOf(int id, const Sums& sums) const;
    double inflationOfMeans(const Sums& sums) const;

    int classCount_;
    std::size_t width_; ///< of a Counts
    std::size_t stepsPerCheckpoint_;
    std::vector<Move> moves_;       ///< one cluster after another, each in the order in which they happen
    std::vector<Counts> snapshots_; ///< before every `width_`th move, the counts of its cluster
    std::vector<Step> steps_;       ///< by rising score
    std::vector<Sums> checkpoints_; ///< at even distances among the steps

    mutable std::mutex mutex_;
    mutable std::optional<std::pair<std::size_t, ClusteredClasses>> latest_; ///< with the number of steps taken
};

} // namespace cutpoint
