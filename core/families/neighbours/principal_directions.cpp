#include "core/families/neighbours/principal_directions.h"

#include "core/numeric/vector.h"

#include <Eigen/QR>

namespace cutpoint {
namespace {

constexpr std::size_t directionCount = 128;
constexpr std::size_t sampledRows = 2048;

auto asEigen(MatrixView<float> matrix) {
    using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return RowMajor::Map(matrix.cells, matrix.rows, matrix.columns, Eigen::OuterStride<>(matrix.rowStride));
}

void orthonormalise(MatrixView<float> columns) {
    const Eigen::HouseholderQR<Eigen::MatrixXd> qr(asEigen(columns).cast<double>());
    const Eigen::MatrixXd basis = qr.householderQ() * Eigen::MatrixXd::Identity(columns.rows, columns.columns);
    asEigen(columns) = basis.cast<float>();
}

} // namespace

// By subspace iteration on a sample.
FloatMatrix principalDirections(FloatRows rows, const Job& job) {
    constexpr int iterations = 3;
    constexpr float leastShare = 0.85F;
    if (rows.columns < 2 * directionCount || rows.rows < 2 * sampledRows)
        return {};
    Rows sampled(sampledRows);
    for (std::size_t index = 0; index < sampledRows; ++index)
        sampled[index] = static_cast<Row>(index * rows.rows / sampledRows);
    FloatMatrix sample = gatherRows(rows, sampled);
    auto cells = asEigen(sample.view());
    cells.rowwise() -= cells.colwise().mean().eval();
    cells.stableNormalize();

    FloatMatrix directions(rows.columns, directionCount);
    FloatMatrix places(sampledRows, directionCount);
    for (std::size_t index = 0; index < sampledRows; ++index)
        places.view()(index, index % directionCount) = 1;
    for (int iteration = 0; iteration < iterations; ++iteration) {
        job.checkpoint();
        multiply(sample.view().transposed(), places.view(), directions.view());
        orthonormalise(directions.view());
        multiply(sample.view(), directions.view(), places.view());
    }
    return asEigen(places.view()).squaredNorm() >= leastShare ? std::move(directions) : FloatMatrix();
}

} // namespace cutpoint
