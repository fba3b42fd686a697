#include "core/metrics/cluster_table.h"

#include "core/metrics/score_scale.h"
#include "core/metrics/uncertainty.h"

#include <algorithm>
#include <unordered_map>

namespace cutpoint {
namespace {

constexpr std::size_t stepsPerCheckpoint = 64;

/// Calls one more row of a class negative.
std::array<std::uint32_t, 4> passed(std::array<std::uint32_t, 4> counts, bool positive) {
    --counts[static_cast<std::size_t>(outcomeOf(positive, true))];
    ++counts[static_cast<std::size_t>(outcomeOf(positive, false))];
    return counts;
}

Confusion confusionOf(const std::array<std::uint32_t, 4>& counts) {
    return {counts[0], counts[1], counts[2], counts[3]};
}

} // namespace

ClusterTable::ClusterTable(std::span<const double> raw, BinaryLabelSpan labels, const Clusters& clusters)
    : aucError_(placementError(placements(raw, labels), labels, clusters)) {
    struct Scored {
        double raw;
        Row cluster;
        bool positive;
    };
    std::vector<Scored> rows;
    rows.reserve(raw.size());
    std::vector<std::array<std::uint32_t, 4>> counts(clusters.size());
    ClusteredCounts all;
    for (Row cluster = 0; cluster < clusters.size(); ++cluster) {
        for (const Row row : clusters[cluster]) {
            rows.push_back({sortableScore(raw[row]), cluster, labels[row] == 1});
            ++counts[cluster][static_cast<std::size_t>(outcomeOf(labels[row], true))];
        }
        all.add(confusionOf(counts[cluster]));
    }
    std::ranges::sort(rows, {}, &Scored::raw);

    steps_.reserve(rows.size());
    checkpoints_.push_back(all);
    for (const auto& [score, cluster, positive] : rows) {
        steps_.push_back({cluster, positive, counts[cluster]});
        counts[cluster] = passed(counts[cluster], positive);
        take(steps_.back(), all);
        if (steps_.size() % stepsPerCheckpoint == 0)
            checkpoints_.push_back(all);
    }
}

void ClusterTable::take(const Step& step, ClusteredCounts& counts) {
    counts.add(confusionOf(step.before), -1);
    counts.add(confusionOf(passed(step.before, step.positive)));
}

ClusteredCounts ClusterTable::at(std::size_t below) const {
    ClusteredCounts counts = checkpoints_[below / stepsPerCheckpoint];
    for (std::size_t index = below - below % stepsPerCheckpoint; index < below; ++index)
        take(steps_[index], counts);
    return counts;
}

ClusteredCounts ClusterTable::between(std::size_t begin, std::size_t end) const {
    std::unordered_map<Row, Confusion> byCluster;
    for (const Step& step : std::span(steps_).subspan(begin, end - begin))
        ++(step.positive ? byCluster[step.cluster].tp : byCluster[step.cluster].fp);
    ClusteredCounts counts;
    for (const auto& [cluster, own] : byCluster)
        counts.add(own);
    return counts;
}

} // namespace cutpoint
