#include "core/families/kernel/dual.h"

#include "core/base/index_range.h"
#include "core/base/random.h"
#include "core/families/kernel/kernel_cache.h"
#include "core/families/kernel/svm_kernels.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cutpoint {
namespace {

/// As in LIBSVM: how far, in margins, the conditions of the optimum may be broken.
constexpr double dualTolerance = 1e-3;

/// At the optimum, no row whose weight can rise has a greater residual than one whose weight can fall.
struct Extremes {
    double rising = -HUGE_VAL;
    double falling = HUGE_VAL;

    double gap() const { return rising - falling; }
};

class DualSolver {
public:
    DualSolver(const KernelMatrix& matrix, BinaryLabelSpan labels, const std::array<double, 2>& costs, const Job& job)
        : matrix_(matrix), job_(job), setSize_(labels.size() <= 1024 ? labels.size() : 512), cache_(matrix, setSize_),
          residuals_(paddedWidth(labels.size())), shuffled_(indexRange(labels.size())) {
        for (std::size_t row = 0; row < labels.size(); ++row) {
            weights_.push_back(labels[row] ? DualWeight{.highest = costs[1]} : DualWeight{.lowest = -costs[0]});
            residuals_[row] = labels[row] ? 1 : -1;
        }
        Random(0).shuffle(shuffled_);
    }

    DualSolution solve() {
        const std::size_t pairLimit = std::max<std::size_t>(10'000'000, 100 * weights_.size());
        DualSolution solution;
        double leastGap = 2;
        for (std::size_t pairs = 0;;) {
            const Extremes now = extremes();
            solution.intercept = intercept(now);
            if (now.gap() < dualTolerance)
                break;
            leastGap = std::min(leastGap, now.gap());
            job_.report(std::log(leastGap / 2) / std::log(dualTolerance / 2));
            if (pairs >= pairLimit) {
                solution.termination = Termination::EpochLimit;
                break;
            }
            chooseWorkingSet(now);
            pairs += std::max(improve(now.gap()), setSize_);
            if (interrupted_) {
                solution.termination = Termination::Stopped;
                break;
            }
        }
        for (const DualWeight& weight : weights_)
            solution.weights.push_back(weight.value);
        return solution;
    }

private:
    bool isFree(Row row) const { return weights_[row].canRise() && weights_[row].canFall(); }

    Extremes extremes() const {
        Extremes found;
        for (Row row = 0; row < weights_.size(); ++row) {
            if (weights_[row].canRise())
                found.rising = std::max(found.rising, residuals_[row]);
            if (weights_[row].canFall())
                found.falling = std::min(found.falling, residuals_[row]);
        }
        return found;
    }

    /// It puts the rows whose weights are free on the margin lines.
    double intercept(const Extremes& now) const {
        double sum = 0;
        int count = 0;
        for (Row row = 0; row < weights_.size(); ++row) {
            if (isFree(row)) {
                sum += residuals_[row];
                ++count;
            }
        }
        if (count > 0)
            return sum / count;
        if (std::isinf(now.gap())) // there is only one class
            return std::isinf(now.rising) ? now.falling : now.rising;
        return std::midpoint(now.rising, now.falling);
    }

    /// The rows that most need to rise (`sign` 1) or to fall (−1), of those that have a partner.
    Rows worstRows(int sign, double partner, std::size_t maxRows) const {
        // Ties go by the shuffled order, so that a sorted table does not fill a set with rows that are alike.
        std::vector<std::pair<double, Row>> ranked;
        for (Row place = 0; place < shuffled_.size(); ++place) {
            const Row row = shuffled_[place];
            const double excess = sign * (residuals_[row] - partner);
            if (excess > 0 && (sign > 0 ? weights_[row].canRise() : weights_[row].canFall()))
                ranked.emplace_back(-excess, place);
        }
        Rows worst(std::min(maxRows, ranked.size()));
        std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(worst));
        for (std::size_t index = 0; index < worst.size(); ++index)
            worst[index] = shuffled_[ranked[index].second];
        return worst;
    }

    /// Half are the worst rows. The rest stay from the last set, free weights first, which prevents zigzagging.
    void chooseWorkingSet(const Extremes& now) {
        if (setSize_ == weights_.size()) {
            working_ = shuffled_;
            return;
        }
        std::ranges::stable_partition(working_, [&](Row row) { return isFree(row); });
        Rows next;
        std::vector<bool> taken(weights_.size());
        for (const Rows& rows :
             {worstRows(1, now.falling, setSize_ / 4), worstRows(-1, now.rising, setSize_ / 4), working_}) {
            for (const Row row : rows) {
                if (!taken[row] && next.size() < setSize_)
                    next.push_back(row);
                taken[row] = true;
            }
        }
        working_ = std::move(next);
    }

    FloatMatrix workingGram() const {
        const KernelMatrix among(matrix_.kernel(), gatherRows(matrix_.rows(), working_));
        FloatMatrix gram(working_.size(), working_.size());
        parallelBlocks(working_.size(), 96, [&](std::size_t begin, std::size_t end) {
            const FloatRows rows = among.rows().someRows(begin, end - begin);
            among.fill(rows, squaredNorms(rows), 0, gram.view().someRows(begin, rows.rows));
        });
        return gram;
    }

    /// Optimises the working set by itself, then tells all rows of the weights that moved. Returns the pairs moved.
    std::size_t improve(double gap) {
        std::vector<DualWeight> weights;
        std::vector<float> residuals;
        for (const Row row : working_) {
            weights.push_back(weights_[row]);
            residuals.push_back(static_cast<float>(residuals_[row]));
        }
        residuals.resize(paddedWidth(residuals.size()));
        // The other rows will move the optimum again, so there is no gain in coming very close to it.
        const auto tolerance = static_cast<float>(std::max(gap / 10, dualTolerance / 2));
        const std::size_t pairs = optimisePairs(workingGram().view(), weights, residuals.data(), tolerance, 50'000);

        Rows moved;
        std::vector<double> falls;
        for (std::size_t index = 0; index < working_.size(); ++index) {
            if (const double fall = weights_[working_[index]].value - weights[index].value; fall != 0) {
                moved.push_back(working_[index]);
                falls.push_back(fall);
            }
        }
        cache_.addRows(moved, falls, residuals_.data(), job_);
        interrupted_ = job_.stopped();
        for (std::size_t index = 0; index < working_.size() && !interrupted_; ++index)
            weights_[working_[index]] = weights[index];
        return pairs;
    }

    const KernelMatrix& matrix_;
    const Job& job_;
    std::size_t setSize_;
    KernelCache cache_;
    std::vector<DualWeight> weights_;
    std::vector<double> residuals_; ///< each row's class, ±1, less its margin without the intercept
    Rows shuffled_;
    Rows working_;
    bool interrupted_ = false; ///< the residuals no longer go with the weights
};

} // namespace

DualSolution solveDual(const KernelMatrix& matrix, BinaryLabelSpan labels, const std::array<double, 2>& costs,
                       const Job& job) {
    return DualSolver(matrix, labels, costs, job).solve();
}

} // namespace cutpoint
