#include "core/families/neighbours/nearest_neighbours.h"

#include "core/base/index_range.h"
#include "core/model/held_rows.h"
#include "core/model/json.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <numeric>

namespace cutpoint {

NearestNeighbours::NearestNeighbours(std::shared_ptr<const NeighbourIndex> index, ClassIds classes, int count,
                                     Vote vote, bool balanced, Progress progress)
    : Model(std::move(progress)), index_(std::move(index)), classes_(std::move(classes)), count_(count), vote_(vote),
      classWeights_(balanced ? classes_.balancedWeights() : std::vector<double>()) {}

NeighbourVote NearestNeighbours::tallyOf(Neighbours neighbours) const {
    const float last = neighbours[count_ - 1].squaredDistance;
    const auto isNearer = [&](const Neighbour& each) { return each.squaredDistance * (1 + tieTolerance) < last; };
    const auto nearer = std::ranges::count_if(neighbours, isNearer);
    const bool coincides = neighbours.front().squaredDistance == 0;

    NeighbourVote tally{.shares = std::vector<double>(classes_.classCount())};
    for (const Neighbour& each : neighbours) {
        // The tied rows share the places that are left. Whole numbers keep an even vote exactly even.
        auto weight = static_cast<double>(isNearer(each) ? std::ssize(neighbours) - nearer : count_ - nearer);
        if (vote_ == Vote::Distance)
            weight *= coincides ? each.squaredDistance == 0 : 1 / std::sqrt(double{each.squaredDistance});
        const int id = classes_[each.position];
        tally.weights.push_back(classWeights_.empty() ? weight : weight * classWeights_[id]);
        tally.shares[id] += weight;
    }
    // Weighted only now, so that equal votes give equal bits in whatever order they came.
    for (std::size_t id = 0; id < classWeights_.size(); ++id)
        tally.shares[id] *= classWeights_[id];
    const double total = std::accumulate(tally.shares.begin(), tally.shares.end(), 0.0);
    for (double& share : tally.shares)
        share /= total;
    tally.neighbours = std::move(neighbours);
    return tally;
}

std::vector<NeighbourVote> NearestNeighbours::tallies(const DesignMatrix& x, std::size_t first, std::size_t rows,
                                                      const Job& job) const {
    std::vector<NeighbourVote> tallies;
    tallies.reserve(rows);
    for (Neighbours& neighbours : index_->nearest(floatRows(x, first, rows).view(), count_, job))
        tallies.push_back(tallyOf(std::move(neighbours)));
    return tallies;
}

ScoreMatrix NearestNeighbours::score(const DesignMatrix& x, const Job& job) const {
    ScoreMatrix scores(x.rows, classes_.classCount());
    const std::size_t firstClass = classes_.classCount() - scores.columns.size();
    std::atomic<std::size_t> done = 0;
    parallelBlocks(x.rows, 96, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; const NeighbourVote& tally : tallies(x, begin, end - begin, job)) {
            for (std::size_t column = 0; column < scores.columns.size(); ++column)
                scores.columns[column][row] = tally.shares[firstClass + column];
            ++row;
        }
        job.report(1.0 * (done += end - begin) / x.rows);
    });
    return scores;
}

double NearestNeighbours::costPerRow() const {
    return static_cast<double>(classes_.size() * index_->boundCost()) / productSpeedup + 20.0 * count_;
}

Rows NearestNeighbours::heldRows() const {
    return indexRange(classes_.size());
}

QJsonObject NearestNeighbours::save() const {
    return {{"neighbours",
             QJsonObject{{"count", count_},
                         {"vote", stored(vote_)},
                         {"balanced", !classWeights_.empty()},
                         {"class_count", classes_.classCount()},
                         {"classes", stored(std::vector<int>(classes_.data(), classes_.data() + classes_.size()))},
                         {"rows", storedRows(index_->rows())}}}};
}

ModelPtr NearestNeighbours::load(const QJsonObject& json, const Encoder& encoder) {
    if (!json.contains("neighbours"))
        return nullptr;
    const QJsonValue saved = json["neighbours"];
    const auto count = restored<int>(saved["count"], "count");
    const auto classCount = restored<int>(saved["class_count"], "class_count");
    const auto ids = restored<std::vector<int>>(saved["classes"], "classes");
    requireIntact(count >= 1 && count <= std::ssize(ids), "count");
    requireIntact(classCount >= 2 && classCount <= ClassIds::maxClasses, "class_count");
    requireIntact(std::ranges::all_of(ids, [&](int id) { return id >= 0 && id < classCount; }), "classes");
    return std::make_shared<NearestNeighbours>(
        std::make_shared<NeighbourIndex>(restoredRows(saved["rows"], ids.size(), encoder.terms.size(), "rows"), Job()),
        ClassIds({ids.begin(), ids.end()}, classCount), count, restored<Vote>(saved["vote"], "vote"),
        saved["balanced"].toBool());
}

} // namespace cutpoint
