#include "core/metrics/clustered_error.h"

#include "core/metrics/distributions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutpoint {

double effectiveCount(const Clusters& clusters) {
    double rows = 0;
    double squares = 0;
    for (const Rows& cluster : clusters) {
        const auto size = static_cast<double>(cluster.size());
        rows += size;
        squares += size * size;
    }
    return rows * rows / squares;
}

double clusterDegrees(double effective) {
    return std::floor(effective - 1 + 1e-9);
}

std::optional<ClusteredError> ClusteredError::of(double squares, double clusters) {
    const double degrees = clusterDegrees(clusters);
    if (degrees < 1)
        return {};
    return ClusteredError{std::sqrt(std::max(0.0, squares) * clusters / (clusters - 1)), degrees};
}

std::optional<ClusteredError> ClusteredError::of(std::span<const double> influences, const ClassIds& classes,
                                                 const Clusters& clusters) {
    double ofRows = 0;
    double ofClusters = 0;
    std::vector<double> sizes(classes.classCount());
    std::vector<double> squaredSizes(sizes.size());
    for (const Rows& cluster : clusters) {
        double sum = 0;
        for (const Row row : cluster) {
            sum += influences[row];
            ofRows += influences[row] * influences[row];
            ++sizes[classes[row]];
        }
        ofClusters += sum * sum;
        for (const Row row : cluster) {
            const double size = std::exchange(sizes[classes[row]], 0);
            squaredSizes[classes[row]] += size * size;
        }
    }
    double fewest = static_cast<double>(clusters.size());
    for (std::size_t id = 0; id < sizes.size(); ++id)
        if (const auto rows = static_cast<double>(classes.counts()[id]); rows > 0)
            fewest = std::min(fewest, rows * rows / squaredSizes[id]);
    return of(std::max(ofRows, ofClusters), fewest);
}

double ClusteredError::reach() const {
    return t95(degrees) * value;
}

double ClusteredError::p(double estimate) const {
    return estimate == 0 ? 1 : fTestP(std::pow(estimate / value, 2), 1, degrees);
}

void centreWithinClasses(std::span<double> values, const ClassIds& classes) {
    std::vector<double> sums(classes.classCount());
    for (std::size_t row = 0; row < values.size(); ++row)
        sums[classes[row]] += values[row];
    for (std::size_t row = 0; row < values.size(); ++row)
        values[row] -= sums[classes[row]] / static_cast<double>(classes.counts()[classes[row]]);
}

} // namespace cutpoint
