#include "core/metrics/score_test.h"

#include "core/metrics/distributions.h"
#include "core/metrics/tally.h"
#include "core/numeric/vector.h"

#include <Eigen/QR>

#include <algorithm>
#include <cmath>
#include <functional>

namespace cutpoint {
namespace {

ValueTally tallyOfFinite(std::span<const double> values) {
    Buffer<double> finite;
    std::ranges::copy_if(values, std::back_inserter(finite), [](double value) { return std::isfinite(value); });
    return ValueTally::of(finite);
}

Eigen::Index placeIn(const ValueTally& tally, double value) {
    return std::ranges::lower_bound(tally.values, value) - tally.values.begin();
}

/// The rows of each level or class, and the effective number of clusters that they come from.
struct Margin {
    Vector rows;
    Vector squares;

    explicit Margin(Eigen::Index size) : rows(Vector::Zero(size)), squares(Vector::Zero(size)) {}

    void add(const Vector& ofCluster) {
        rows += ofCluster;
        squares += ofCluster.cwiseAbs2();
    }
    Eigen::Index occupied() const { return (rows.array() > 0).count(); }
    double fewestClusters() const {
        return (rows.array() > 0).select(rows.array().square() / squares.array(), HUGE_VAL).minCoeff();
    }
};

/// A row's value as a term of a regression: a number at one of several levels, and 0 at the others.
struct RowTerm {
    Eigen::Index level = 0;
    double value = 1;
};

/// The score is the covariance of the terms with the classes' indicators, and its variance is found between clusters.
std::optional<double> scoreTestP(std::span<const double> values, const ClassIds& classes, const Clusters& clusters,
                                 Eigen::Index levels, const std::function<RowTerm(double)>& termOf) {
    constexpr double leastExpected = 5;
    const Eigen::Index count = classes.classCount();
    Vector inLevel(levels);
    Vector inClass(count);
    Eigen::MatrixXd sums(levels, count);
    const auto tally = [&](const Rows& cluster) {
        inLevel.setZero();
        inClass.setZero();
        sums.setZero();
        for (const Row row : cluster)
            if (std::isfinite(values[row])) {
                const RowTerm term = termOf(values[row]);
                ++inLevel[term.level];
                ++inClass[classes[row]];
                sums(term.level, classes[row]) += term.value;
            }
    };

    Margin ofLevels(levels);
    Margin ofClasses(count);
    double squaredSizes = 0;
    Vector means = Vector::Zero(levels);
    for (const Rows& cluster : clusters) {
        tally(cluster);
        ofLevels.add(inLevel);
        ofClasses.add(inClass);
        squaredSizes += inClass.sum() * inClass.sum();
        means += sums.rowwise().sum();
    }
    const double rows = ofClasses.rows.sum();
    if (ofClasses.occupied() < 2 ||
        ofLevels.fewestClusters() * ofClasses.fewestClusters() * squaredSizes < (leastExpected - 1e-9) * rows * rows)
        return {};
    means /= rows;
    const Vector shares = ofClasses.rows / rows;

    Vector score = Vector::Zero(sums.size());
    Eigen::MatrixXd variance = Eigen::MatrixXd::Zero(sums.size(), sums.size());
    for (const Rows& cluster : clusters) {
        tally(cluster);
        sums.noalias() -= means * inClass.transpose();
        inLevel = sums.rowwise().sum();
        sums.noalias() -= inLevel * shares.transpose();
        const Eigen::Map<const Vector> own(sums.data(), sums.size());
        score += own;
        variance.noalias() += own * own.transpose();
    }
    // The last class and level follow from the others, so the variance is singular.
    Eigen::ColPivHouseholderQR<Eigen::MatrixXd> factors(variance.rows(), variance.cols());
    factors.setThreshold(1e-9).compute(variance);
    const Eigen::Index rank = factors.rank();
    if (rank == 0)
        return {};
    const auto kept = factors.colsPermutation().indices().head(rank);
    const Vector keptScore = score(kept);
    const Vector solved = factors.compute(Eigen::MatrixXd(variance(kept, kept))).solve(keptScore);
    return chiSquaredP(keptScore.dot(solved), static_cast<double>(rank));
}

} // namespace

std::optional<double> clusteredMeansP(std::span<const double> values, const ClassIds& classes,
                                      const Clusters& clusters) {
    const SampleMoments moments = tallyOfFinite(values).moments();
    if (moments.deviation == 0)
        return {};
    return scoreTestP(values, classes, clusters, 1,
                      [&](double value) { return RowTerm{0, (value - moments.mean) / moments.deviation}; });
}

std::optional<double> clusteredRanksP(std::span<const double> values, const ClassIds& classes,
                                      const Clusters& clusters) {
    const ValueTally tally = tallyOfFinite(values);
    const std::vector<double> midranks = tally.midranks();
    Buffer<double> ranks(values.size());
    std::ranges::transform(values, ranks.begin(), [&](double value) {
        return std::isfinite(value) ? midranks[placeIn(tally, value)] : value;
    });
    return clusteredMeansP(ranks, classes, clusters);
}

std::optional<double> clusteredLevelsP(std::span<const double> values, const ClassIds& classes,
                                       const Clusters& clusters) {
    constexpr Eigen::Index mostDegrees = 100;
    const ValueTally tally = tallyOfFinite(values);
    const Eigen::Index levels = std::ssize(tally.values);
    if (levels < 2 || (levels - 1) * (classes.classCount() - 1) > mostDegrees)
        return {};
    return scoreTestP(values, classes, clusters, levels, [&](double value) { return RowTerm{placeIn(tally, value)}; });
}

} // namespace cutpoint
