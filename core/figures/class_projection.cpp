#include "core/base/text.h"
#include "core/figures/plane.h"
#include "core/numeric/linear_model.h"
#include "core/numeric/vector.h"

#include <Eigen/Eigenvalues>
#include <array>

namespace cutpoint {
namespace {

/// For each class, the direction from the mean of all rows to that of its own.
std::vector<LinearModel> classDirections(const DesignMatrix& x, const ClassIds& classes) {
    std::vector<LinearModel> directions;
    std::vector<double> weights(x.rows);
    for (int id = 0; id < classes.classCount(); ++id) {
        for (std::size_t row = 0; row < x.rows; ++row)
            weights[row] = (classes[row] == id ? 1.0 / classes.counts()[id] : 0) - 1.0 / x.rows;
        directions.push_back({weightedRowSum(x, weights)});
    }
    return directions;
}

/// Fisher's two best discriminants among the combinations of the class directions. Keeping to those takes a time
/// linear in the features, and guards against overfitting when they are many.
std::array<LinearModel, 2> discriminants(const DesignMatrix& x, const ClassIds& classes) {
    const std::vector<LinearModel> directions = classDirections(x, classes);
    const int count = classes.classCount();
    Eigen::MatrixXd places(x.rows, count);
    for (int id = 0; id < count; ++id)
        places.col(id) = asVector(margins(directions[id], x));
    places.rowwise() -= places.colwise().mean().eval();

    Eigen::MatrixXd means = Eigen::MatrixXd::Zero(count, count);
    for (std::size_t row = 0; row < x.rows; ++row)
        means.row(classes[row]) += places.row(row) / std::sqrt(classes.counts()[classes[row]]);
    // The directions are not independent, so the total scatter needs a ridge.
    Eigen::MatrixXd total = places.transpose() * places;
    total.diagonal().array() += 1e-6 * total.trace() + std::numeric_limits<double>::min();
    const Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd> solver(means.transpose() * means, total);

    std::array<LinearModel, 2> best;
    for (int rank = 0; rank < 2; ++rank) {
        Vector mix = solver.eigenvectors().col(count - 1 - rank);
        mix *= mix[0] > 0 ? -1 : 1;
        best[rank].weights.resize(x.columns);
        for (int id = 0; id < count; ++id)
            Vector::Map(best[rank].weights.data(), x.columns) += mix[id] * asVector(directions[id].weights);
    }
    return best;
}

} // namespace

Plane classProjection(const Run& run, const Job& job) {
    constexpr std::size_t sampled = 1500;
    const Encoder& encoder = run.fit->encoder;
    const LabelledRows rows = run.data->train.at(samplePositions(run.data->train.classes, sampled));
    const DesignMatrix sample = encoder.encode(*rows.table, rows.rows, job);
    const std::array<LinearModel, 2> axes = discriminants(sample, rows.classes);
    const auto axis = [&](int index) {
        return axisOver(Text::tr("Discriminant %1").arg(index + 1),
                        bulkRange(margins(axes[index], sample)).padded(0.08), Axis::Format::Hidden);
    };

    Plane plane{axis(0), axis(1), Text::tr("Projection of %1 features").arg(formatCount(encoder.inputs.size()))};
    plane.place = [axes, &encoder, &job](const ScoredRowsPtr& placed) {
        const DesignMatrix x = encoder.encode(*placed->table, placed->rows, job);
        auto points = std::make_shared<std::vector<QPointF>>(x.rows);
        std::ranges::transform(margins(axes[0], x), margins(axes[1], x), points->begin(),
                               [](double across, double up) { return QPointF(across, up); });
        return points;
    };
    return plane;
}

} // namespace cutpoint
