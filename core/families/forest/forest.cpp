#include "core/families/forest/forest.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/forest/forest_tree.h"
#include "core/numeric/parallel.h"

#include <limits>
#include <numeric>
#include <thread>

namespace cutpoint {
namespace {

constexpr double mostForestBytes = 4e9;

TreeTraining treeTraining(const DesignMatrix& x, BinaryLabelSpan y, const ForestSettings& model, const Job& job) {
    TreeTraining training{binColumns(x, job), std::get_if<SparseRows>(&x.storage), y};
    const double positives = std::ranges::count(y, 1);
    if (model.classWeight == ClassWeight::Balanced)
        training.weights = {y.size() / (2 * (y.size() - positives)), y.size() / (2 * positives)};
    training.maxDepth = model.maxDepth.value_or(std::numeric_limits<int>::max());
    training.minLeaf = model.minLeaf;
    training.maxFeatures = std::min<std::size_t>(model.maxFeatures.value_or(std::sqrt(x.columns)), x.columns);
    return training;
}

void refuseIfTooLarge(const Tree& typical, const ForestSettings& model) {
    const double bytes = (typical.nodes.size() * sizeof(Tree::Node) + typical.saw.size() / 8.0) * model.trees;
    if (bytes > mostForestBytes)
        throw InputError(Text::tr("This forest would need %1 GB of memory, and the limit is %2 GB. Grow fewer trees, "
                                  "or put more rows in each leaf.")
                             .arg(formatNumber(bytes / 1e9, 2), formatNumber(mostForestBytes / 1e9)),
                         Remedy{Text::tr("Set the smallest leaf"), keys::modelMinLeaf});
}

/// Adds each value's share of their sum, if they have one.
void addShares(const std::vector<double>& values, std::vector<double>& shares) {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    for (std::size_t index = 0; sum > 0 && index < values.size(); ++index)
        shares[index] += values[index] / sum;
}

Scores outOfBagVotes(const Forest& forest, const DesignMatrix& x, const Job& job) {
    Rows rows(x.rows);
    std::iota(rows.begin(), rows.end(), 0);
    const int all[] = {static_cast<int>(forest.trees.size())};
    return std::move(stagedVotes(forest, x, all, rows, job).front());
}

} // namespace

ForestFit fitForest(const DesignMatrix& x, BinaryLabelSpan y, const ForestSettings& model, Random random,
                    const Job& job, const std::function<void(const Forest&)>& onGrowth) {
    const TreeTraining training = treeTraining(x, y, model, job);
    const Tally everyRow = y.size() | static_cast<Tally>(std::ranges::count(y, 1)) << 32;
    ForestFit fit;
    fit.forest.prior = training.weights.ofPositives(everyRow) / training.weights.ofAll(everyRow);
    std::vector<double> gains(x.columns);

    // Each tree has its own random stream, so the size of a batch changes only how soon a watcher sees it.
    const std::size_t batchSize = 5 * std::max(1U, std::thread::hardware_concurrency());
    const std::size_t wanted = model.trees;
    for (std::size_t first = 0; first < wanted && !job.stopped(); first += batchSize) {
        job.report(static_cast<double>(first) / wanted);
        std::vector<std::optional<GrownTree>> batch(std::min(batchSize, wanted - first));
        parallelFor(batch.size(), [&](std::size_t index) {
            batch[index] = growTree(training, random.stream(first + index), job);
            if (batch[index] && first + index == 0)
                refuseIfTooLarge(batch[index]->tree, model);
        });
        for (std::size_t index = 0; index < batch.size() && batch[index]; ++index) {
            addShares(batch[index]->gains, gains);
            fit.forest.trees.push_back(std::make_shared<const Tree>(std::move(batch[index]->tree)));
            const bool running = !job.stopped();
            if (onGrowth && running)
                onGrowth(fit.forest);
            // Whoever stops while watching keeps the forest that they saw.
            if (running && job.stopped())
                break;
        }
    }
    fit.stopped = fit.forest.trees.size() < wanted;
    fit.importances.resize(x.columns);
    addShares(gains, fit.importances);
    fit.outOfBag = outOfBagVotes(fit.forest, x, job);
    return fit;
}

} // namespace cutpoint
