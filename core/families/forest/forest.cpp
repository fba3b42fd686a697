#include "core/families/forest/forest.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/forest/forest_votes.h"
#include "core/numeric/parallel.h"
#include "core/trees/random_growth.h"

#include <cmath>
#include <numeric>
#include <thread>

namespace cutpoint {
namespace {

constexpr double maxForestBytes = 4e9;

/// A tree with all that the forest takes from it.
struct NewTree {
    BaggedTree bagged;
    std::vector<double> gains;
    std::vector<RowAtNode> outOfBag; ///< the leaves of the rows that it did not see
};

std::vector<std::uint16_t> bootstrap(std::size_t rows, Random& random) {
    std::vector<std::uint16_t> draws(rows);
    for (std::size_t draw = 0; draw < rows; ++draw)
        ++draws[random.below(static_cast<Row>(rows))];
    return draws;
}

std::optional<NewTree> growBagged(const RandomGrowth& growth, Random random, const Job& job) {
    if (mustStop(job))
        return {};
    const std::vector<std::uint16_t> draws = bootstrap(growth.classes->size(), random);
    std::optional<RandomTree> grown = growRandomTree(growth, draws, random, job);
    if (!grown)
        return {};
    std::vector<std::uint8_t> bag((draws.size() + 7) / 8);
    for (std::size_t row = 0; row < draws.size(); ++row)
        bag[row / 8] |= (draws[row] > 0) << row % 8;
    return NewTree{
        {std::move(grown->tree), std::move(bag)}, sharesOf(std::move(grown->gains)), std::move(grown->undrawn)};
}

void refuseIfTooLarge(const BaggedTree& typical, int trees) {
    const double bytes = (typical.tree.bytes() + typical.bag.size()) * static_cast<double>(trees);
    if (bytes > maxForestBytes)
        throw InputError(Text::tr("This forest would need %1 GB of memory, and the limit is %2 GB. Grow fewer trees, "
                                  "or put more rows in each leaf.")
                             .arg(formatNumber(bytes / 1e9, 2), formatNumber(maxForestBytes / 1e9)),
                         Remedy{Text::tr("Set the smallest leaf"), keys::modelMinLeaf});
}

std::vector<double> priorOf(const ClassIds& classes, const std::vector<double>& classWeights) {
    std::vector<double> weights(classWeights.size());
    std::ranges::transform(classes.counts(), classWeights, weights.begin(), std::multiplies());
    const std::vector<double> shares = sharesOf(std::move(weights));
    return {shares.end() - outputsFor(classes.classCount()), shares.end()};
}

/// Counting these tree by tree leaves nothing to score after Stop.
void addVotes(const NewTree& grown, Ballot& ballot) {
    parallelBlocks(grown.outOfBag.size(), 8192, [&](std::size_t begin, std::size_t end) {
        for (const auto [row, leaf] : std::span(grown.outOfBag).subspan(begin, end - begin))
            ballot.add(row, grown.bagged.tree, leaf);
    });
}

} // namespace

ForestFit fitForest(const DesignMatrix& x, const ClassIds& classes, const ForestSettings& settings, Random random,
                    const Job& job, const std::function<void(const ForestFit&)>& onGrowth) {
    const Stopwatch binning;
    const RandomGrowth growth{
        binColumns(x, job), std::get_if<SparseRows>(&x.storage),
        &classes,           settings.classWeights,
        settings.limits,    std::min<std::size_t>(settings.maxFeatures.value_or(std::sqrt(x.columns)), x.columns)};
    ForestFit fit{{{}, priorOf(classes, settings.classWeights)}};
    RunningSums counted;
    Ballot outOfBag(x.rows, fit.forest.prior, counted);
    std::vector<double> gains(x.columns);
    double seconds = binning.seconds();

    // Each tree has its own random stream, so the size of a batch changes only how soon a watcher sees it.
    const std::size_t batchSize = 5 * std::max(1U, std::thread::hardware_concurrency());
    const std::size_t wanted = settings.trees;
    for (std::size_t first = 0; first < wanted && !job.stopped(); first += batchSize) {
        job.report(static_cast<double>(first) / wanted);
        std::vector<std::optional<NewTree>> batch(std::min(batchSize, wanted - first));
        std::vector<double> finished(batch.size());
        const Stopwatch growing;
        parallelFor(batch.size(), [&](std::size_t index) {
            batch[index] = growBagged(growth, random.stream(first + index), job);
            finished[index] = seconds + growing.seconds();
            if (batch[index] && first + index == 0)
                refuseIfTooLarge(batch[index]->bagged, settings.trees);
        });
        std::ranges::sort(finished);
        seconds = finished.back();
        for (std::size_t index = 0; index < batch.size() && batch[index]; ++index) {
            // Whoever stops while watching keeps the forest that they saw.
            if (onGrowth && job.stopped() && !fit.forest.trees.empty())
                break;
            addVotes(*batch[index], outOfBag);
            std::ranges::transform(gains, batch[index]->gains, gains.begin(), std::plus());
            fit.forest.trees.push_back(std::make_shared<const BaggedTree>(std::move(batch[index]->bagged)));
            fit.seconds.push_back(finished[index]);
            if (onGrowth && !job.stopped())
                onGrowth(fit);
        }
    }
    fit.stopped = fit.forest.trees.size() < wanted;
    fit.importances = sharesOf(std::move(gains));
    fit.outOfBag = ScoreMatrix(x.rows, classes.classCount());
    outOfBag.writeMeans(fit.outOfBag, 0, x.rows);
    return fit;
}

} // namespace cutpoint
