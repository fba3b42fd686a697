#include "core/families/boosting/boosting.h"

#include "core/base/index_range.h"
#include "core/families/boosting/booster.h"
#include "core/numeric/parallel.h"
#include "core/trees/leaf_finder.h"

#include <array>

namespace cutpoint {
namespace {

/// The search ends after so many rounds without a fall in the loss by `minFall`.
constexpr std::size_t patience = 10;
constexpr double minFall = 1e-4;

/// Further folds are used until so many rows are held out, so large data pays for only one. Where a row is costly, as a
/// picture in ten classes is, fewer must do.
std::size_t enoughHeldOut(const BinnedRows& binned, int classCount) {
    return binned.slotsPerRow() * outputsFor(classCount) > 200 ? 600 : 3000;
}

/// Boosts the training rows of one fold, and follows the loss of its held-out rows.
class FoldBooster {
public:
    FoldBooster(const DesignMatrix& x, const BinnedRows& binned, const ClassIds& classes,
                const BoostingSettings& settings, const Split& fold)
        : x_(x), classes_(classes), classWeights_(settings.classWeights), heldOut_(fold.test), isHeldOut_(x.rows),
          booster_(binned, classes, settings.classWeights, fold.train, settings.growth) {
        for (const Row row : heldOut_)
            isHeldOut_[row] = 1;
        const std::vector<double> start = startingMargins(classes.at(fold.train), classWeights_);
        for (std::size_t row = 0; row < x.rows; ++row)
            margins_.insert(margins_.end(), start.begin(), start.end());
    }

    void advance(const Job& job) {
        const auto round = booster_.nextRound(job);
        if (!round)
            return;
        forEachBlock(x_, [&](LeafFinder& block) {
            const auto isHeldOut = [marks = &isHeldOut_[block.first()]](Row row) { return marks[row]; };
            for (std::size_t output = 0; output < round->size(); ++output) {
                const Tree& tree = (*round)[output].tree;
                for (const auto [row, leaf] : block.find(tree, isHeldOut))
                    margins_[(block.first() + row) * round->size() + output] += tree.nodes[leaf].value;
            }
        });
    }

    std::size_t heldOutRows() const { return heldOut_.size(); }

    double summedLoss() const {
        constexpr std::size_t rowsPerTask = 4096;
        std::vector<double> sums(heldOut_.size() / rowsPerTask + 1);
        parallelBlocks(heldOut_.size(), rowsPerTask, [&](std::size_t begin, std::size_t end) {
            for (const Row row : heldOut_.subspan(begin, end - begin))
                sums[begin / rowsPerTask] += classWeights_[classes_[row]] * lossOf(row);
        });
        return std::accumulate(sums.begin(), sums.end(), 0.0);
    }

private:
    double lossOf(Row row) const {
        const std::size_t outputs = outputsFor(classes_.classCount());
        const std::span<const double> own = std::span(margins_).subspan(row * outputs, outputs);
        const std::array ofTwo = {0.0, own[0]};
        const std::span<const double> margins = outputs > 1 ? own : ofTwo;
        const double highest = std::ranges::max(margins);
        double sum = 0;
        for (const double margin : margins)
            sum += std::exp(margin - highest);
        return highest + std::log(sum) - margins[classes_[row]];
    }

    const DesignMatrix& x_;
    const ClassIds& classes_;
    const std::vector<double>& classWeights_;
    RowSpan heldOut_;
    std::vector<std::uint8_t> isHeldOut_;
    Booster booster_;
    std::vector<double> margins_; ///< by row of the matrix, then output
};

class EarlyStopping {
public:
    EarlyStopping(const DesignMatrix& x, const BinnedRows& binned, const ClassIds& classes,
                  const BoostingSettings& settings, const Splits& folds) {
        const std::size_t enough = enoughHeldOut(binned, classes.classCount());
        // From the last, which under a split by time has the most training rows.
        for (auto fold = folds.rbegin(); fold != folds.rend() && heldOut_ < enough; ++fold)
            heldOut_ += folds_.emplace_back(x, binned, classes, settings, *fold).heldOutRows();
        noteLoss();
    }

    /// Boosts the folds until more than this many rounds are known to be worth keeping, or the search ends. The first
    /// round is always kept.
    bool wantsMoreThan(std::size_t rounds, const Job& job) {
        while (best_ <= rounds && losses_.size() <= std::min<std::size_t>(best_ + patience, maxChosenRounds)) {
            parallelFor(folds_.size(), [&](std::size_t fold) { folds_[fold].advance(job); });
            if (job.stopped())
                break;
            noteLoss();
            if (best_ == 0 || losses_.back() < losses_[best_] - minFall * std::min(1.0, 10 * losses_.front()))
                best_ = losses_.size() - 1;
        }
        return best_ > rounds;
    }

    StoppingSearch seen() const { return {folds_.size(), losses_}; }

private:
    void noteLoss() {
        double sum = 0;
        for (const FoldBooster& fold : folds_)
            sum += fold.summedLoss();
        losses_.push_back(sum / heldOut_);
    }

    std::vector<FoldBooster> folds_;
    std::size_t heldOut_ = 0;
    std::vector<double> losses_;
    std::size_t best_ = 0;
};

} // namespace

BoostingFit fitBoosting(const DesignMatrix& x, const ClassIds& classes, const BoostingSettings& settings,
                        const Splits& folds, const Job& job, const std::function<void(const BoostingFit&)>& onRound) {
    Stopwatch working;
    BoostingFit fit{.trees = {startingMargins(classes, settings.classWeights)}};
    const std::optional<BinnedRows> binned = binRows(x, settings.growth.limits.minLeaf, job);
    if (!binned)
        return {.trees = fit.trees, .stopped = true};
    const Rows rows = indexRange(x.rows);
    Booster booster(*binned, classes, settings.classWeights, rows, settings.growth);
    std::optional<EarlyStopping> search;
    if (!settings.rounds)
        search.emplace(x, *binned, classes, settings, folds);

    auto& rounds = fit.trees.rounds;
    while (search ? search->wantsMoreThan(rounds.size(), job) : std::ssize(rounds) < *settings.rounds) {
        // A search has no known end, but is often over within a hundred rounds.
        job.report(static_cast<double>(rounds.size()) / settings.rounds.value_or(rounds.size() + 50));
        auto round = booster.nextRound(job);
        if (!round)
            break;
        rounds.push_back(std::move(round));
        fit.seconds.push_back((fit.seconds.empty() ? 0 : fit.seconds.back()) + working.seconds());
        if (search)
            fit.search = search->seen();
        if (onRound)
            onRound(fit);
        working = {};
    }
    fit.stopped = job.stopped() && std::ssize(rounds) != settings.rounds;
    if (search)
        fit.search = search->seen();
    return fit;
}

} // namespace cutpoint
