#include "core/metrics/class_table.h"

#include "core/metrics/class_cluster_table.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <cmath>
#include <limits>

namespace cutpoint {

std::vector<Call> callsOf(const ScoreMatrix& raw, const ClassRule& rule) {
    constexpr double lowest = std::numeric_limits<double>::lowest();
    const auto count = static_cast<std::uint8_t>(raw.classCount());
    const bool byThreshold = rule.kind == ClassRule::Kind::Threshold;
    const auto own = static_cast<std::uint8_t>(rule.thresholdClass());
    // A score that is not a number ranks last, as it does among two classes.
    const auto scoreOf = [&](int id, std::size_t row) { return std::max(lowest, raw.columns[id][row]) + 0.0; };

    std::vector<Call> calls(raw.rows());
    if (count == 2) {
        std::ranges::transform(raw.binary(), calls.begin(), [](double score) { return Call{score, 1, 0}; });
        return calls;
    }
    parallelBlocks(calls.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            double top = -HUGE_VAL;
            std::uint8_t best = 0;
            for (std::uint8_t id = 0; id < count; ++id)
                if (const double score = scoreOf(id, row); score > top && (!byThreshold || id != own)) {
                    top = score;
                    best = id;
                }
            calls[row] = byThreshold ? Call{scoreOf(own, row), own, best}
                                     : Call{top, best, rule.kind == ClassRule::Kind::Confidence ? count : best};
        }
    });
    return calls;
}

ClassTable::ClassTable(const ScoreMatrix& raw, const ClassIds& classes, const ClassRule& rule, const Clusters& clusters)
    : classCount_(classes.classCount()), rule_(rule), calls_(callsOf(raw, rule)),
      buckets_(static_cast<std::size_t>(classCount_) * classCount_) {
    for (std::size_t row = 0; row < calls_.size(); ++row) {
        // Under each rule, one of a row's two calls tells the other.
        const Call& call = calls_[row];
        Bucket& bucket = buckets_[classes[row] * classCount_ +
                                  (rule.kind == ClassRule::Kind::Threshold ? call.missed : call.reached)];
        bucket.truth = classes[row];
        bucket.call = call;
        bucket.scores.push_back(call.score);
    }
    std::erase_if(buckets_, [](const Bucket& bucket) { return bucket.scores.empty(); });
    if (rule.kind != ClassRule::Kind::Likeliest)
        parallelFor(buckets_.size(), [&](std::size_t index) { sortNumbers(buckets_[index].scores); });
    if (!clusters.empty())
        clusters_ = std::make_shared<ClassClusterTable>(calls_, classes, clusters);
}

ClassConfusion ClassTable::atRaw(double cut) const {
    ClassConfusion counts(classCount_);
    for (const auto& [truth, call, scores] : buckets_) {
        const std::size_t below =
            call.missed == call.reached ? 0 : std::ranges::lower_bound(scores, cut) - scores.begin();
        counts.add(truth, call.missed, below);
        counts.add(truth, call.reached, scores.size() - below);
    }
    return counts;
}

ClusteredClasses ClassTable::clusteredAtRaw(double cut) const {
    return clusters_ ? clusters_->atRaw(cut) : ClusteredClasses();
}

std::optional<double> macroAverage(std::span<const Ranking> rankings, std::optional<double> Ranking::* member) {
    double sum = 0;
    int defined = 0;
    for (const Ranking& ranking : rankings) {
        sum += (ranking.*member).value_or(0);
        defined += (ranking.*member).has_value();
    }
    return ratio(sum, defined);
}

ClassSummary summariseClasses(const ScoreMatrix& raw, const ClassIds& classes) {
    std::vector<Ranking> rankings(classes.classCount());
    for (int id = 0; id < classes.classCount(); ++id)
        rankings[id] = rankOrder(ThresholdTable(raw.columns[id], classes.againstRest(id), ScoreScale::Margin));
    const ClassConfusion counts = ClassTable(raw, classes, {}).atRaw(0);
    return {ratio(counts.right(), counts.decided()), macroAverage(Metric::Precision, counts),
            macroAverage(Metric::Recall, counts), macroAverage(rankings, &Ranking::rocAuc),
            macroAverage(rankings, &Ranking::averagePrecision)};
}

} // namespace cutpoint
