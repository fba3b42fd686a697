#include "core/base/text.h"
#include "core/experiment/keys.h"
#include "core/families/discriminant/discriminant.h"
#include "core/numeric/moments.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// Sums of products about the class means, for one class or pooled over all.
struct Scatter {
    SquareMatrix sums; ///< in the upper triangle
    Vector noise;      ///< how much of each diagonal entry may be only rounding
    double freedom = 0;

    /// The covariance, moved a share of the way to a sphere.
    Scatter shrunk(double share, double sphereVariance) const {
        const double divisor = std::max(freedom, 1.0);
        Scatter covariance{sums, noise * ((1 - share) / divisor), 1};
        covariance.sums.cells() *= (1 - share) / divisor;
        covariance.sums.cells().diagonal().array() += share * sphereVariance;
        return covariance;
    }
};

/// The mean variance within classes. All classes shrink towards the one sphere: with a sphere each, the class that
/// varies most would claim every row that is unusual in any way.
double pooledVariance(const std::vector<Scatter>& scatters) {
    double trace = 0;
    double noise = 0;
    double freedom = 0;
    for (const Scatter& scatter : scatters) {
        trace += scatter.sums.cells().trace();
        noise += scatter.noise.sum();
        freedom += scatter.freedom;
    }
    return trace > noise ? trace / std::max(freedom, 1.0) / static_cast<double>(scatters.front().sums.size()) : 1;
}

void refuseManyTerms(std::size_t terms, std::size_t covariances) {
    if (terms > maxPairedColumns || covariances * terms * terms > 2 * maxPairedColumns * maxPairedColumns)
        throw InputError(Text::tr("Discriminant analysis needs the covariance of every pair of terms, and %1 terms are "
                                  "too many. Use naive Bayes, which treats each term by itself.")
                             .arg(formatCount(terms)),
                         Remedy{Text::tr("Use naive Bayes"), keys::modelKind, "bayes"});
}

/// Empty if any is singular.
std::vector<std::vector<double>> covariancesOf(const std::vector<Scatter>& scatters, double shrinkage,
                                               const Poll& poll) {
    const double sphereVariance = pooledVariance(scatters);
    std::vector<std::vector<double>> triangles;
    for (const Scatter& scatter : scatters) {
        Scatter covariance = scatter.shrunk(shrinkage, sphereVariance);
        std::vector<double>& triangle = triangles.emplace_back();
        for (std::size_t column = 0; column < covariance.sums.size(); ++column)
            for (std::size_t row = 0; row <= column; ++row)
                triangle.push_back(covariance.sums.cells()(row, column));
        if (!Cholesky(std::move(covariance.sums), poll, covariance.noise).dropped().empty())
            return {};
    }
    return triangles;
}

} // namespace

ClassNormals fitNormals(const DesignMatrix& x, const ClassIds& classes, bool shared, std::optional<double> shrinkage,
                        const Job& job) {
    refuseManyTerms(x.columns, shared ? 1 : classes.classCount());
    const Poll poll = [&] { job.checkpoint(); };
    std::vector<WeightedRows> members(classes.classCount());
    for (Row row = 0; row < x.rows; ++row)
        members[classes[row]].push_back({row, 1});

    const Vector origin = Vector::Zero(x.columns);
    const Vector scales = asVector(x.scales);
    ClassNormals normals{.shrinkage = shrinkage.value_or(0)};
    std::vector<Scatter> scatters;
    double freedom = 0;
    for (const WeightedRows& own : members) {
        job.report(1.0 * normals.priors.size() / members.size());
        // A class without rows takes the shape of another, so that its prior of 0 rules it out everywhere.
        Moments moments = momentsOf(x, own.empty() ? members[classes[0]] : own, allColumns(x), origin, scales, poll);
        const Vector mean = moments.means - asVector(x.offsets).cwiseProduct(scales);
        const Vector noise = cellNoise(moments, origin, scales);
        normals.priors.push_back(1.0 * own.size() / x.rows);
        normals.means.emplace_back(mean.begin(), mean.end());
        if (shared && own.empty())
            continue;
        freedom += moments.total - 1;
        if (shared && !scatters.empty()) {
            scatters.front().sums.cells() += moments.matrix.cells();
            scatters.front().noise += noise;
            scatters.front().freedom = freedom;
        } else {
            scatters.push_back({std::move(moments.matrix), noise, moments.total - 1});
        }
    }

    normals.covariances = covariancesOf(scatters, normals.shrinkage, poll);
    if (normals.covariances.empty() && !shrinkage) {
        // As if each covariance had one more row for each term, drawn from the sphere.
        const auto terms = static_cast<double>(x.columns);
        normals.shrinkage = terms / (terms + freedom / static_cast<double>(scatters.size()));
        normals.covariances = covariancesOf(scatters, normals.shrinkage, poll);
    }
    if (normals.covariances.empty())
        throw InputError(Text::tr("A covariance is singular: within a class, some term is constant or follows from the "
                                  "others. Raise model.shrinkage above %1.")
                             .arg(formatNumber(normals.shrinkage)),
                         shrinkage ? Remedy{Text::tr("Choose it for me"), shrinkageOption().key, QJsonValue()}
                                   : Remedy{Text::tr("Raise the shrinkage"), shrinkageOption().key});
    return normals;
}

} // namespace cutpoint
