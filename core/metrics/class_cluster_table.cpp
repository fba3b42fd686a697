#include "core/metrics/class_cluster_table.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// The place of a class's count of true positives, false positives or false negatives.
std::size_t placeOfCount(int id, Outcome outcome) {
    return 3 * static_cast<std::size_t>(id) + static_cast<std::size_t>(outcome);
}

} // namespace

void ClassClusterTable::Sums::replace(const Counts& before, const Counts& after) {
    // aaᵀ − bbᵀ is the symmetric part of (a − b)(a + b)ᵀ, and few counts change.
    const std::size_t width = totals_.size();
    for (std::size_t first = 0; first < width; ++first)
        if (const double change = after[first] - before[first]; change != 0) {
            totals_[first] += change;
            for (std::size_t second = 0; second < width; ++second)
                halves_[first * width + second] += change * (before[second] + after[second]);
        }
}

double ClassClusterTable::Sums::product(std::size_t first, std::size_t second) const {
    return (halves_[first * totals_.size() + second] + halves_[second * totals_.size() + first]) / 2;
}

ClassClusterTable::ClassClusterTable(std::span<const Call> calls, const ClassIds& classes, const Clusters& clusters)
    : classCount_(classes.classCount()), width_(3 * (static_cast<std::size_t>(classCount_) + 1) + 1),
      // A checkpoint holds width² doubles, so this keeps them to 32 bytes a step, however many the classes.
      stepsPerCheckpoint_(width_ * width_ / 4) {
    const Counts none(width_);
    Sums sums(width_);
    Counts counts;
    const auto record = [&](const Move& move) {
        if (moves_.size() % width_ == 0)
            snapshots_.push_back(counts);
        moves_.push_back(move);
        apply(move, counts);
    };
    Rows rising;
    for (const Rows& cluster : clusters) {
        const auto first = static_cast<std::uint32_t>(moves_.size());
        counts = none;
        rising.clear();
        for (const Row row : cluster) {
            record(
                {static_cast<std::uint8_t>(classes[row]), static_cast<std::uint8_t>(classCount_), calls[row].reached});
            if (calls[row].missed != calls[row].reached)
                rising.push_back(row);
        }
        sums.replace(none, counts);
        std::ranges::sort(rising, {}, [&](Row row) { return calls[row].score; });
        for (const Row row : rising) {
            steps_.push_back({calls[row].score, first, static_cast<std::uint32_t>(moves_.size())});
            record({static_cast<std::uint8_t>(classes[row]), calls[row].reached, calls[row].missed});
        }
    }
    std::ranges::stable_sort(steps_, {}, &Step::score);

    checkpoints_.push_back(sums);
    for (std::size_t end = stepsPerCheckpoint_; end <= steps_.size(); end += stepsPerCheckpoint_) {
        walk(end - stepsPerCheckpoint_, end, sums);
        checkpoints_.push_back(sums);
    }
}

ClusteredClasses ClassClusterTable::atRaw(double cut) const {
    const std::size_t passed = std::ranges::lower_bound(steps_, cut, {}, &Step::score) - steps_.begin();
    const std::scoped_lock lock(mutex_);
    if (!latest_ || latest_->first != passed) {
        const std::size_t nearest =
            std::min((passed + stepsPerCheckpoint_ / 2) / stepsPerCheckpoint_, checkpoints_.size() - 1);
        Sums sums = checkpoints_[nearest];
        walk(nearest * stepsPerCheckpoint_, passed, sums);
        std::vector<ClusteredCounts> byClass(classCount_);
        for (int id = 0; id < classCount_; ++id)
            byClass[id] = countsOf(id, sums);
        latest_.emplace(passed,
                        ClusteredClasses(std::move(byClass), countsOf(classCount_, sums), inflationOfMeans(sums)));
    }
    return latest_->second;
}

void ClassClusterTable::apply(const Move& move, Counts& counts) const {
    using enum Outcome;
    const auto add = [&](int called, int rows) {
        if (called == classCount_)
            return;
        const Outcome outcome = called == move.truth ? TruePositive : FalsePositive;
        counts[placeOfCount(called, outcome)] += rows;
        counts[placeOfCount(classCount_, outcome)] += rows;
        if (called != move.truth)
            counts[placeOfCount(move.truth, FalseNegative)] += rows;
        counts.back() += rows;
    };
    add(move.from, -1);
    add(move.to, 1);
}

void ClassClusterTable::walk(std::size_t from, std::size_t to, Sums& sums) const {
    Counts before;
    Counts after;
    for (const Step& step : std::span(steps_).first(std::max(from, to)).subspan(std::min(from, to))) {
        const std::size_t snapshot = step.move / width_;
        if (snapshot * width_ < step.first)
            before.assign(width_, 0);
        else
            before = snapshots_[snapshot];
        for (std::size_t move = std::max<std::size_t>(step.first, snapshot * width_); move < step.move; ++move)
            apply(moves_[move], before);
        after = before;
        apply(moves_[step.move], after);
        if (to < from)
            std::swap(before, after);
        sums.replace(before, after);
    }
}

ClusteredCounts ClassClusterTable::countsOf(int id, const Sums& sums) const {
    using enum Outcome;
    // Of any value that is linear in the counts. The true negatives are the decided rows less the other three.
    const auto byOutcome = [&](auto valueAt) {
        ClusteredCounts::Weights values{valueAt(placeOfCount(id, TruePositive)),
                                        valueAt(placeOfCount(id, FalsePositive)),
                                        valueAt(placeOfCount(id, FalseNegative)), valueAt(width_ - 1)};
        values[3] -= values[0] + values[1] + values[2];
        return values;
    };
    std::array<ClusteredCounts::Weights, 4> products;
    for (std::size_t outcome = 0; outcome < products.size(); ++outcome)
        products[outcome] = byOutcome([&](std::size_t first) {
            return byOutcome([&](std::size_t second) { return sums.product(first, second); })[outcome];
        });
    return {byOutcome([&](std::size_t place) { return sums.total(place); }), products};
}

double ClassClusterTable::inflationOfMeans(const Sums& sums) const {
    /// How far one row of a count moves its class's recall.
    struct Influence {
        int id;
        std::size_t place;
        double value;
    };
    std::vector<Influence> influences;
    for (int id = 0; id < classCount_; ++id) {
        const std::size_t found = placeOfCount(id, Outcome::TruePositive);
        const std::size_t missed = placeOfCount(id, Outcome::FalseNegative);
        const double rows = std::max(1.0, sums.total(found) + sums.total(missed));
        influences.push_back({id, found, sums.total(missed) / (rows * rows)});
        influences.push_back({id, missed, -sums.total(found) / (rows * rows)});
    }
    double together = 0;
    double apart = 0;
    double gross = 0;
    for (const Influence& first : influences)
        for (const Influence& second : influences) {
            const double term = first.value * second.value * sums.product(first.place, second.place);
            together += term;
            apart += first.id == second.id ? term : 0;
            gross += std::max(term, 0.0);
        }
    // Where all clusters have the same recalls, only rounding is left of both.
    return apart > 1e-12 * gross ? std::max(1.0, together / apart) : 1;
}

} // namespace cutpoint
