#include "core/base/text.h"
#include "core/figures/parts.h"
#include "core/figures/plane.h"
#include "core/numeric/float_matrix.h"
#include "core/numeric/linear_model.h"
#include "core/numeric/parallel.h"
#include "core/numeric/vector.h"

#include <Eigen/Eigenvalues>
#include <array>
#include <mutex>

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

/// Gaussian kernel smoothing of the scores of some rows over a grid. Log-odds are averaged as probabilities.
ClassSurface smoothed(const Surface& grid, const Scores& xs, const Scores& ys, const ScoreMatrix& raw,
                      ScoreScale scale) {
    constexpr float bandwidth = 0.035F;   // as a share of each axis
    constexpr float negligible = 1.5e-8F; // the factor six bandwidths away
    constexpr double minWeight = 0.01;    // that of one row three bandwidths away
    constexpr double minProbability = 1e-12;
    constexpr double maxProbability = 1 - 1e-7; // a float cannot come closer to 1
    const std::size_t rows = xs.size();
    const auto side = static_cast<std::size_t>(grid.side);
    // The kernel is a product of one factor for each axis: a matrix of rows × side.
    const auto factors = [&](const Range& range, const Scores& places) {
        FloatMatrix kernel(rows, side);
        const Eigen::ArrayXf centres = (Eigen::ArrayXf::LinSpaced(grid.side, 0, grid.side - 1) + 0.5F) / grid.side;
        for (std::size_t row = 0; row < rows; ++row) {
            auto cells = Eigen::ArrayXf::Map(kernel.view().row(row), grid.side);
            const auto place = static_cast<float>((places[row] - range.min) / range.length());
            cells = (-0.5F * ((centres - place) / bandwidth).square().min(50)).exp();
            cells = (cells > negligible).select(cells, 0);
        }
        return kernel;
    };
    const FloatMatrix across = factors(grid.x, xs);
    const FloatMatrix up = factors(grid.y, ys);
    const auto sumsOf = [&](const FloatMatrix& weighted) {
        FloatMatrix sums(side, side);
        multiply(up.view().transposed(), weighted.view(), sums.view());
        return sums;
    };
    const FloatMatrix weights = sumsOf(across);

    ClassSurface surface{grid, ScoreMatrix(grid.size(), raw.classCount())};
    parallelFor(raw.columns.size(), [&](std::size_t id) {
        FloatMatrix weighted = across;
        for (std::size_t row = 0; row < rows; ++row) {
            // Products of numbers that are too small for a float are slow.
            const double shown = shownScore(scale, raw.columns[id][row]);
            Eigen::VectorXf::Map(weighted.view().row(row), grid.side) *=
                std::abs(shown) < minProbability ? 0 : static_cast<float>(shown);
        }
        const FloatMatrix sums = sumsOf(weighted);
        for (std::size_t cell = 0; cell < grid.size(); ++cell) {
            const double weight = weights.view()(cell / side, cell % side);
            const double mean = sums.view()(cell / side, cell % side) / weight;
            const double share = std::clamp(mean, minProbability, maxProbability);
            surface.scores.columns[id][cell] = weight < minWeight             ? std::nan("")
                                               : scale == ScoreScale::LogOdds ? std::log(share / (1 - share))
                                                                              : mean;
        }
    });
    return surface;
}

/// The discriminants of a sample of the training rows, and where those rows lie along them.
struct Projection {
    std::weak_ptr<const Dataset> data;
    Rows rows;
    Encoder encoder;
    std::array<LinearModel, 2> axes;
    std::array<Scores, 2> places;
};

/// The last one is kept, since every epoch and penalty of a model has the same.
std::shared_ptr<const Projection> projectionOf(const Run& run, const LabelledRows& rows, const Job& job) {
    static std::mutex mutex;
    static std::shared_ptr<const Projection> latest;
    const Encoder& encoder = run.fit->encoder;
    std::unique_lock lock(mutex);
    if (latest && latest->data.lock() == run.data && latest->rows == rows.rows && latest->encoder == encoder)
        return latest;
    lock.unlock();
    const DesignMatrix sample = encoder.encode(*rows.table, rows.rows, job);
    const std::array<LinearModel, 2> axes = discriminants(sample, rows.classes);
    Projection made{run.data, rows.rows, encoder, axes, {margins(axes[0], sample), margins(axes[1], sample)}};
    lock.lock();
    return latest = std::make_shared<const Projection>(std::move(made));
}

} // namespace

Plane classProjection(const Run& run, bool withModel, const Job& job) {
    constexpr std::size_t sampled = 1500;
    const Encoder& encoder = run.fit->encoder;
    const LabelledRows train = run.train->labelled();
    const Rows positions = samplePositions(train.classes, sampled);
    const std::shared_ptr<const Projection> projected = projectionOf(run, train.at(positions), job);
    const std::array<Scores, 2>& places = projected->places;
    const auto axis = [&](int index) {
        return axisOver(Text::tr("Discriminant %1").arg(index + 1), bulkRange(places[index]).padded(0.08),
                        Axis::Format::Hidden);
    };

    Plane plane{axis(0), axis(1),
                joined({Text::tr("Projection of %1 features").arg(formatCount(encoder.inputs.size())),
                        withModel ? Text::tr("Regions: the usual call nearby") : QString()})};
    plane.place = [axes = projected->axes, &encoder, &job](const ScoredRowsPtr& placed) {
        const DesignMatrix x = encoder.encode(*placed->table, placed->rows, job);
        auto points = std::make_shared<std::vector<QPointF>>(x.rows);
        std::ranges::transform(margins(axes[0], x), margins(axes[1], x), points->begin(),
                               [](double across, double up) { return QPointF(across, up); });
        return points;
    };
    // The run has scored its training rows already, which spares a slow model the work.
    plane.classScores = [grid = surfaceOver(plane.x, plane.y, 40), places, positions,
                         scored = run.train](const Fit& fit) {
        return smoothed(grid, places[0], places[1], scored->many->scores.at(positions), fit.scale);
    };
    return plane;
}

} // namespace cutpoint
