#include "core/numeric/cholesky.h"

#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>

namespace cutpoint {

SquareMatrix::SquareMatrix(std::size_t size, const Poll& poll)
    : size_(size), stride_(roundedUp(size, stripWidth)), cells_(stride_ * stride_) {
    parallelBlocks(cells_.size(), 1 << 20, [&](std::size_t begin, std::size_t end) {
        poll();
        std::fill(cells_.data() + begin, cells_.data() + end, 0);
    });
}

void SquareMatrix::addProducts(const RowPanel& panel, double sign, std::size_t first) {
    constexpr std::size_t stripsWorthThreads = 8;
    const std::size_t strips = (stride_ - first) / stripWidth;
    // Strips grow longer to the right, so they are dealt from both ends to even out the threads' shares.
    parallelBlocks(strips, strips < stripsWorthThreads ? stripsWorthThreads : 2,
                   [&](std::size_t begin, std::size_t end) {
                       for (std::size_t turn = begin; turn < end; ++turn) {
                           const std::size_t strip = turn % 2 == 0 ? turn / 2 : strips - 1 - turn / 2;
                           cutpoint::addProducts(panel, sign, first, first + strip * stripWidth, cells_.data());
                       }
                   });
}

void SquareMatrix::mirror(const Poll& poll) {
    for (std::size_t row = 0; row < size_; ++row) {
        poll();
        cells().row(row).head(row) = cells().col(row).head(row);
    }
}

Cholesky::Cholesky(SquareMatrix matrix, const Poll& poll, const Vector& noise) : upper_(std::move(matrix)) {
    constexpr double doubleNoise = 1e-15;
    const std::size_t size = upper_.size();
    auto u = upper_.cells();
    const Vector diagonal = u.diagonal();
    Vector allNoise = doubleNoise * diagonal;
    allNoise.head(noise.size()) = noise.cwiseMax(allNoise.head(noise.size()));
    for (std::size_t first = 0; first < size; first += stripWidth) {
        const std::size_t end = std::min(size, first + stripWidth);
        for (std::size_t row = first; row < end; ++row) {
            poll();
            const auto above = u.block(first, row, row - first, size - row);
            u.row(row).tail(size - row) -= above.col(0).transpose() * above;
            factorRow(row, diagonal[row], allNoise);
        }
        if (end < size)
            upper_.addProducts({&u(first, 0), stripWidth, upper_.stride()}, -1, end);
    }
}

void Cholesky::factorRow(std::size_t row, double diagonal, const Vector& noise) {
    constexpr double suspectShare = 1e-6;
    auto u = upper_.cells();
    const double pivot = u(row, row);
    const bool explained =
        !(pivot > noise[row]) || (pivot < suspectShare * diagonal && pivot <= noise[row] + inheritedNoise(row, noise));
    if (explained) {
        dropped_.push_back(row);
        u.row(row).setZero();
        u(row, row) = 1;
    } else {
        u.row(row).tail(upper_.size() - row) *= 1 / std::sqrt(pivot);
    }
}

/// A small difference of large columns carries their noise, not only its own.
double Cholesky::inheritedNoise(std::size_t column, const Vector& noise) const {
    const auto u = upper_.cells();
    const Vector above = u.col(column).head(column);
    const Vector shares = u.topLeftCorner(column, column).triangularView<Eigen::Upper>().solve(above);
    return shares.cwiseAbs2().dot(noise.head(column));
}

Vector Cholesky::solve(Vector b) const {
    const auto u = upper_.cells();
    u.transpose().triangularView<Eigen::Lower>().solveInPlace(b);
    b(dropped_).setZero();
    u.triangularView<Eigen::Upper>().solveInPlace(b);
    return b;
}

Vector Cholesky::squaredLengths(Eigen::MatrixXd b) const {
    const auto u = upper_.cells();
    u.transpose().triangularView<Eigen::Lower>().solveInPlace(b);
    b(dropped_, Eigen::all).setZero();
    return b.colwise().squaredNorm();
}

Eigen::MatrixXd Cholesky::inverseFactor() const {
    Eigen::MatrixXd inverse = Eigen::MatrixXd::Identity(upper_.size(), upper_.size());
    upper_.cells().transpose().triangularView<Eigen::Lower>().solveInPlace(inverse);
    return inverse.transpose();
}

} // namespace cutpoint
