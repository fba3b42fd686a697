#include "core/families/discriminant/discriminant.h"

#include "core/model/held_rows.h"
#include "core/model/json.h"
#include "core/model/log_odds.h"
#include "core/numeric/cholesky.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <limits>

namespace cutpoint {

constexpr auto membersOf(const ClassNormals&) {
    return std::make_tuple(std::pair("priors", &ClassNormals::priors), std::pair("means", &ClassNormals::means),
                           std::pair("covariances", &ClassNormals::covariances),
                           std::pair("shrinkage", &ClassNormals::shrinkage));
}

namespace {

const char* savedKey(bool shared) {
    return shared ? "lda" : "qda";
}

Cholesky factorOf(const ClassNormals& normals, std::size_t id, const Job& job) {
    const Poll poll = [&] { job.checkpoint(); };
    SquareMatrix matrix(normals.means[id].size(), poll);
    for (std::size_t row = 0; row < matrix.size(); ++row)
        for (std::size_t column = row; column < matrix.size(); ++column)
            matrix.cells()(row, column) = normals.covariance(id, row, column);
    Cholesky factor(std::move(matrix), poll);
    requireIntact(factor.dropped().empty(), "covariances");
    return factor;
}

double logPrior(const ClassNormals& normals, std::size_t id) {
    return std::log(std::max(normals.priors[id], std::numeric_limits<double>::min()));
}

/// Each class against the first. The part that is quadratic in the row is the same for all, and cancels.
std::vector<LinearModel> linearDiscriminants(const ClassNormals& normals, const Job& job) {
    const Cholesky factor = factorOf(normals, 0, job);
    const Vector first = asVector(normals.means.front());
    std::vector<LinearModel> models;
    for (std::size_t id = 0; id < normals.means.size(); ++id) {
        const Vector mean = asVector(normals.means[id]);
        const Vector weights = factor.solve(mean - first);
        models.push_back({{weights.begin(), weights.end()}, logPrior(normals, id) - weights.dot(mean + first) / 2});
    }
    return models;
}

FloatMatrix asFloats(const Eigen::MatrixXd& matrix) {
    FloatMatrix floats(matrix.rows(), matrix.cols());
    for (Eigen::Index row = 0; row < matrix.rows(); ++row)
        for (Eigen::Index column = 0; column < matrix.cols(); ++column)
            floats.view()(row, column) = static_cast<float>(matrix(row, column));
    return floats;
}

} // namespace

Discriminant::Discriminant(ClassNormals normals, const Job& job) : normals_(std::move(normals)) {
    if (normals_.shareCovariance()) {
        linear_ = linearDiscriminants(normals_, job);
        return;
    }
    quadratic_.resize(normals_.means.size());
    parallelFor(quadratic_.size(), [&](std::size_t id) {
        const Cholesky factor = factorOf(normals_, id, job);
        const Eigen::MatrixXd whitening = factor.inverseFactor();
        const Vector centre = whitening.transpose() * asVector(normals_.means[id]);
        quadratic_[id] = {asFloats(whitening), asFloats(centre.transpose()),
                          logPrior(normals_, id) - factor.logDeterminant() / 2};
    });
}

std::vector<Scores> Discriminant::quadraticScores(const DesignMatrix& x, const Job& job) const {
    constexpr std::size_t stripColumns = 64;
    std::vector<Scores> scores(quadratic_.size(), Scores(x.rows, 0.0));
    parallelBlocks(x.rows, 192, [&](std::size_t begin, std::size_t end) {
        const FloatMatrix rows = floatRows(x, begin, end - begin);
        FloatMatrix whitened(end - begin, x.columns);
        for (std::size_t id = 0; id < quadratic_.size(); ++id) {
            job.checkpoint();
            const auto& [whitening, centre, constant] = quadratic_[id];
            // A strip at a time, to skip the zeros below the diagonal.
            for (std::size_t first = 0; first < x.columns; first += stripColumns) {
                const std::size_t width = std::min(stripColumns, x.columns - first);
                multiply(rows.view().someColumns(0, first + width),
                         whitening.view().someRows(0, first + width).someColumns(first, width),
                         whitened.view().someColumns(first, width));
            }
            for (std::size_t row = begin; row < end; ++row) {
                const float distance =
                    squaredDistance(whitened.view().row(row - begin), centre.view().cells, x.columns);
                scores[id][row] = constant - std::fmin(distance, std::numeric_limits<float>::max()) / 2;
            }
        }
    });
    return scores;
}

ScoreMatrix Discriminant::score(const DesignMatrix& x, const Job& job) const {
    if (!normals_.shareCovariance())
        return logOddsAgainstRest(quadraticScores(x, job));
    std::vector<Scores> scores;
    for (const LinearModel& model : linear_) {
        job.checkpoint();
        scores.push_back(margins(model, x));
    }
    return logOddsAgainstRest(std::move(scores));
}

double Discriminant::costPerRow() const {
    const auto terms = static_cast<double>(normals_.means.front().size());
    return static_cast<double>(normals_.means.size()) * terms *
           (normals_.shareCovariance() ? 1 : 1 + terms / 2 / productSpeedup);
}

QJsonObject Discriminant::save() const {
    return {{savedKey(normals_.shareCovariance()), stored(normals_)}};
}

ModelPtr Discriminant::load(const QJsonObject& json, const Encoder& encoder, bool shared) {
    const char* key = savedKey(shared);
    if (!json.contains(key))
        return nullptr;
    auto normals = restored<ClassNormals>(json[key], key);
    const std::size_t classCount = normals.priors.size();
    const std::size_t terms = encoder.terms.size();
    const auto hasShape = [](const std::vector<std::vector<double>>& lists, std::size_t count, std::size_t length) {
        return lists.size() == count &&
               std::ranges::all_of(lists, [&](const auto& list) { return list.size() == length; });
    };
    requireIntact(classCount >= 2 && classCount <= ClassIds::maxClasses && std::ranges::min(normals.priors) >= 0,
                  "priors");
    requireIntact(hasShape(normals.means, classCount, terms), "means");
    requireIntact(hasShape(normals.covariances, shared ? 1 : classCount, terms * (terms + 1) / 2), "covariances");
    return std::make_shared<Discriminant>(std::move(normals), Job());
}

} // namespace cutpoint
