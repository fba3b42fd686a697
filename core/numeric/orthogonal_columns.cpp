#include "core/numeric/orthogonal_columns.h"

#include <cmath>

namespace cutpoint {

OrthogonalColumns::OrthogonalColumns(const DesignMatrix& x, const Job& job)
    : matrix_{.rows = x.rows,
              .columns = x.columns,
              .offsets = std::vector<double>(x.columns),
              .scales = std::vector<double>(x.columns, 1)},
      toOriginal_(Eigen::MatrixXd::Zero(x.columns + 1, x.columns + 1)) {
    constexpr double tolerance = 1e-11;
    const auto rows = static_cast<double>(x.rows);
    // Throughout, q = (cells - means) · mixture.
    Eigen::MatrixXd q = Eigen::MatrixXd::Map(x.exact.data(), x.columns, x.rows).transpose();
    const Vector means = q.colwise().mean();
    q.rowwise() -= means.transpose();
    Eigen::MatrixXd mixture = Eigen::MatrixXd::Identity(x.columns, x.columns);
    for (std::size_t j = 0; j < x.columns; ++j) {
        job.checkpoint();
        const double length = q.col(j).norm();
        // The second round removes the rounding error of the first.
        for (int round = 0; round < 2; ++round) {
            const Vector shares = q.leftCols(j).transpose() * q.col(j) / rows;
            q.col(j) -= q.leftCols(j) * shares;
            mixture.col(j) -= mixture.leftCols(j) * shares;
        }
        const double rest = q.col(j).norm();
        const double factor = rest > tolerance * length ? std::sqrt(rows) / rest : 0;
        if (factor == 0)
            redundant_.push_back(j);
        q.col(j) *= factor;
        mixture.col(j) *= factor;
    }

    DenseRows<float> cells(x.rows, x.columns);
    Eigen::MatrixXf::Map(cells.row(0), x.columns, x.rows) = q.transpose().cast<float>();
    matrix_.storage = std::move(cells);
    toOriginal_.topLeftCorner(x.columns, x.columns) = asVector(x.scales).cwiseInverse().asDiagonal() * mixture;
    toOriginal_.row(x.columns).head(x.columns) = (asVector(x.offsets) - means).transpose() * mixture;
    toOriginal_(x.columns, x.columns) = 1;
}

LinearModel OrthogonalColumns::original(const LinearModel& model) const {
    const Vector parameters = toOriginal_ * parametersOf(model);
    return {{parameters.begin(), parameters.end() - 1}, parameters[parameters.size() - 1]};
}

LinearModel OrthogonalColumns::fitting(std::span<const double> margins) const {
    LinearModel model{weightedRowSum(matrix_, margins), asVector(margins).mean()};
    for (double& weight : model.weights)
        weight /= static_cast<double>(matrix_.rows);
    return model;
}

Vector parametersOf(const LinearModel& model) {
    Vector parameters(model.weights.size() + 1);
    parameters << asVector(model.weights), model.intercept;
    return parameters;
}

} // namespace cutpoint
