#include "core/metrics/threshold_table.h"

#include "core/metrics/cluster_table.h"
#include "core/numeric/parallel.h"
#include "core/numeric/sort.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cutpoint {
namespace {

/// Each class is cut into ranges of scores, which are sorted side by side and need no merging.
constexpr std::size_t rangesPerClass = 4;
constexpr std::size_t partCount = 2 * rangesPerClass;
constexpr std::size_t scatterBlock = 1 << 16;

/// Says which part a row belongs to: first the ranges of the negative class, then those of the positive.
class Parts {
public:
    explicit Parts(std::span<const double> raw) {
        std::array<double, 16 * rangesPerClass> sample{};
        for (std::size_t i = 0; i < sample.size(); ++i)
            sample[i] = sortableScore(raw[i * raw.size() / sample.size()]);
        std::ranges::sort(sample);
        for (std::size_t i = 0; i < pivots_.size(); ++i)
            pivots_[i] = sample[(i + 1) * sample.size() / rangesPerClass];
    }

    std::size_t of(double raw, std::uint8_t label) const {
        return label * rangesPerClass + (raw > pivots_[0]) + (raw > pivots_[1]) + (raw > pivots_[2]);
    }

private:
    std::array<double, rangesPerClass - 1> pivots_{};
};

/// Adds `count` of the rising `scores` at even steps, and as many again that crowd towards the top, where precision
/// changes fastest.
void addLandmarks(std::span<const double> scores, std::size_t count, std::vector<double>& landmarks) {
    if (scores.empty())
        return;
    const double last = scores.size() - 1;
    for (std::size_t step = 0; step < count; ++step) {
        const double along = static_cast<double>(step) / (count - 1);
        landmarks.push_back(scores[std::llround(last * along)]);
        landmarks.push_back(scores[std::llround(last + 1 - std::pow(last + 1, along))]);
    }
}

} // namespace

ThresholdTable::ThresholdTable(std::span<const double> raw, BinaryLabelSpan labels, ScoreScale scale,
                               const Clusters& clusters)
    : scale_(scale), clusters_(clusters.empty() ? nullptr : std::make_shared<ClusterTable>(raw, labels, clusters)) {
    if (raw.empty())
        return;
    const Parts parts(raw);
    std::vector<std::array<std::size_t, partCount>> places((raw.size() + scatterBlock - 1) / scatterBlock);
    parallelBlocks(raw.size(), scatterBlock, [&](std::size_t begin, std::size_t end) {
        std::array<std::size_t, partCount> counts{};
        for (std::size_t row = begin; row < end; ++row)
            ++counts[parts.of(raw[row], labels[row])];
        places[begin / scatterBlock] = counts;
    });

    std::array<std::size_t, partCount + 1> starts{};
    for (std::size_t part = 0, next = 0; part < partCount; starts[++part] = next)
        for (auto& block : places)
            next += std::exchange(block[part], next);
    negativeCount_ = starts[rangesPerClass];

    scores_.resize(raw.size());
    parallelBlocks(raw.size(), scatterBlock, [&](std::size_t begin, std::size_t end) {
        std::array<std::size_t, partCount> next = places[begin / scatterBlock];
        for (std::size_t row = begin; row < end; ++row)
            scores_[next[parts.of(raw[row], labels[row])]++] = sortableScore(raw[row]);
    });
    parallelFor(partCount, [&](std::size_t part) {
        sortNumbers(std::span(scores_).subspan(starts[part], starts[part + 1] - starts[part]));
    });
}

Confusion ThresholdTable::at(const Threshold& threshold) const {
    return atRaw(rawCut(scale_, threshold));
}

Confusion ThresholdTable::atRaw(double cut) const {
    const std::size_t fn = std::ranges::lower_bound(positives(), cut) - positives().begin();
    const std::size_t tn = std::ranges::lower_bound(negatives(), cut) - negatives().begin();
    return {positives().size() - fn, negatives().size() - tn, fn, tn};
}

ClusteredCounts ThresholdTable::clustered(const Confusion& counts) const {
    return clusters_ ? clusters_->at(counts.fn + counts.tn) : ClusteredCounts();
}

std::vector<OperatingPoint> ThresholdTable::curve(std::size_t most) const {
    std::vector<OperatingPoint> points;
    Confusion counts = nothingCalled();
    while (counts.fn + counts.tn > 0 && points.size() < most) {
        const double raw = highestUncalled(counts);
        counts = atRaw(raw);
        points.push_back({raw, counts});
    }
    if (counts.fn + counts.tn == 0)
        return points;

    std::vector<double> landmarks;
    for (const std::span<const double> scores : {positives(), negatives()})
        addLandmarks(scores, std::max<std::size_t>(most / 4, 2), landmarks);
    std::ranges::sort(landmarks, std::greater());
    landmarks.erase(std::unique(landmarks.begin(), landmarks.end()), landmarks.end());
    points.clear();
    for (const double raw : landmarks)
        points.push_back({raw, atRaw(raw)});
    return points;
}

} // namespace cutpoint
