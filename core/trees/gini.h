#pragma once

// The criteria of SplitSearch. Each counts one node's classes by bin, and sweeps the bins from left to right.

#include "core/trees/bin_kernels.h"

#include <array>
#include <utility>

namespace cutpoint {

/// The fall in Gini impurity times half the node's weight squared, as a fraction, since comparing needs no division.
struct GiniGain {
    double numerator;
    double denominator;
};

class TwoClassGini {
public:
    /// Draws of rows in the low half and draws of positive rows in the high half, so that one addition counts both.
    using Tally = std::uint64_t;

    struct Histogram {
        std::array<Tally, maxBins> tallies{};

        void add(std::size_t bin, Tally tally) { tallies[bin] += tally; }
        void remove(std::size_t bin, Tally tally) { tallies[bin] -= tally; }
        const Tally* marks() const { return tallies.data(); }
    };

    struct Sweep {
        TwoClassWeights weights;
        Tally left = 0;

        /// Empties a bin into the left side.
        GiniGain take(Histogram& histogram, std::size_t bin) {
            left += std::exchange(histogram.tallies[bin], 0);
            return gainWith(left);
        }

        /// Empties all the bins, and calls `visit(index, gain)` only for the cuts that could be the best.
        template <class Visit>
        void takeAll(Histogram& histogram, std::span<const std::uint32_t> bins, double toBeat, Visit visit) {
            std::array<Tally, maxBins> lefts;
            Tally sum = 0;
            for (std::size_t index = 0; index < bins.size(); ++index)
                lefts[index] = sum += std::exchange(histogram.tallies[bins[index]], 0);
            BinList list;
            for (const std::uint32_t index : nearBestCuts(lefts.data(), bins.size(), weights, toBeat, list))
                visit(index, gainWith(lefts[index]));
        }

        GiniGain gainWith(Tally onLeft) const {
            const double leftPositives = weights.positive * positiveDraws(onLeft);
            const double weight = leftPositives + weights.negative * negativeDraws(onLeft);
            const double excess = leftPositives * weights.all - weights.positives * weight;
            return {excess * excess, weight * (weights.all - weight)};
        }
    };

    explicit TwoClassGini(std::span<const double> drawWeights) : drawWeights_{drawWeights[0], drawWeights[1]} {}

    void start(NodeRows node) {
        Tally total = 0;
        for (const DrawnRow& drawn : node)
            total += tallyOf(drawn);
        total_ = total;
        weights_ = {drawWeights_[0] * negativeDraws(total), drawWeights_[1] * positiveDraws(total)};
    }
    std::span<const double> classWeights() const { return weights_; }
    double weight() const { return weights_[0] + weights_[1]; }
    bool isPure() const { return weights_[0] == 0 || weights_[1] == 0; }

    static Histogram emptyHistogram() { return {}; }
    static Tally tallyOf(DrawnRow drawn) { return drawn.draws * (1 | Tally{drawn.classId} << 32); }
    void addNode(Histogram& histogram, std::size_t bin) const { histogram.add(bin, total_); }
    static void clear(Histogram& histogram, std::size_t bin) { histogram.tallies[bin] = 0; }
    Sweep sweep() const { return {{drawWeights_[0], drawWeights_[1], weight(), weights_[1]}}; }

private:
    static std::uint32_t positiveDraws(Tally tally) { return static_cast<std::uint32_t>(tally >> 32); }
    static std::uint32_t negativeDraws(Tally tally) { return static_cast<std::uint32_t>(tally - (tally >> 32)); }

    std::array<double, 2> drawWeights_;
    std::array<double, 2> weights_{};
    Tally total_ = 0;
};

/// Most nodes hold only a few of the classes, so each node numbers its own from 0 and pays only for those.
class ManyClassGini {
public:
    struct Tally {
        std::uint32_t offset; ///< of the class's counts in a histogram
        std::uint32_t draws;
    };

    struct Histogram {
        std::vector<std::uint32_t> byClass; ///< `maxBins` counts for each class
        std::array<std::uint32_t, maxBins> held{};

        void add(std::size_t bin, Tally tally) {
            byClass[tally.offset + bin] += tally.draws;
            held[bin] = 1;
        }
        void remove(std::size_t bin, Tally tally) { add(bin, {tally.offset, 0 - tally.draws}); }
        const std::uint32_t* marks() const { return held.data(); }
    };

    struct PresentClass {
        std::uint32_t draws;
        std::uint32_t leftDraws;
        double drawWeight;
        double weight;
    };

    struct Sweep {
        std::span<PresentClass> classes;
        double all;     ///< W, the node's weight
        double squares; ///< the sum of T², where T is a class's weight in the node

        /// Empties a bin into the left side. With L for a class's weight there and w for their sum, the numerator is
        /// half the sum of (L·W − T·w)².
        GiniGain take(Histogram& histogram, std::size_t bin) const {
            histogram.held[bin] = 0;
            double weight = 0;
            double leftSquares = 0;
            double products = 0;
            std::uint32_t* count = &histogram.byClass[bin];
            for (std::size_t index = 0; index < classes.size(); ++index) {
                PresentClass& each = classes[index];
                each.leftDraws += std::exchange(count[index * stride], 0);
                const double left = each.drawWeight * each.leftDraws;
                weight += left;
                leftSquares += left * left;
                products += left * each.weight;
            }
            const double excess = all * (all * leftSquares - 2 * weight * products) + weight * weight * squares;
            return {std::max(excess, 0.0) / 2, weight * (all - weight)};
        }
    };

    explicit ManyClassGini(std::span<const double> drawWeights)
        : drawWeights_(drawWeights), weights_(drawWeights.size()) {}

    void start(NodeRows node) {
        std::array<std::uint32_t, ClassIds::maxClasses> draws;
        std::fill_n(draws.begin(), weights_.size(), 0);
        for (const DrawnRow& drawn : node)
            draws[drawn.classId] += drawn.draws;
        present_.clear();
        weight_ = squares_ = 0;
        for (std::size_t id = 0; id < weights_.size(); ++id) {
            weights_[id] = drawWeights_[id] * draws[id];
            weight_ += weights_[id];
            squares_ += weights_[id] * weights_[id];
            offsets_[id] = static_cast<std::uint32_t>(present_.size() * stride);
            if (draws[id] > 0)
                present_.push_back({draws[id], 0, drawWeights_[id], weights_[id]});
        }
    }
    std::span<const double> classWeights() const { return weights_; }
    double weight() const { return weight_; }
    bool isPure() const { return present_.size() == 1; }

    Histogram emptyHistogram() const { return {std::vector<std::uint32_t>(weights_.size() * stride)}; }
    Tally tallyOf(DrawnRow drawn) const { return {offsets_[drawn.classId], drawn.draws}; }
    void addNode(Histogram& histogram, std::size_t bin) const {
        histogram.held[bin] = 0;
        for (std::size_t index = 0; index < present_.size(); ++index)
            histogram.held[bin] |= (histogram.byClass[index * stride + bin] += present_[index].draws) != 0;
    }
    void clear(Histogram& histogram, std::size_t bin) const {
        histogram.held[bin] = 0;
        for (std::size_t index = 0; index < present_.size(); ++index)
            histogram.byClass[index * stride + bin] = 0;
    }
    Sweep sweep() {
        for (PresentClass& each : present_)
            each.leftDraws = 0;
        return {present_, weight_, squares_};
    }

private:
    /// A cache line more than needed, so that the counts of one bin do not compete for one set of the cache.
    static constexpr std::uint32_t stride = maxBins + 16;

    std::span<const double> drawWeights_;
    std::vector<double> weights_;
    double weight_ = 0;
    double squares_ = 0;
    std::vector<PresentClass> present_;
    std::array<std::uint32_t, ClassIds::maxClasses> offsets_{};
};

} // namespace cutpoint
