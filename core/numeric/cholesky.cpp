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
    for (std::size_t first = 0; first < size_; first += widestLanes) {
        poll();
        for (std::size_t row = first + 1; row < size_; ++row)
            for (std::size_t column = first; column < std::min(first + widestLanes, row); ++column)
                (*this)[row][column] = (*this)[column][row];
    }
}

Cholesky::Cholesky(SquareMatrix matrix, const Poll& poll, Vector noise)
    : upper_(std::move(matrix)), reciprocals_(upper_.size(), 0.0) {
    constexpr double doubleNoise = 1e-15;
    const std::size_t size = upper_.size();
    Vector diagonal(size);
    noise.resize(size, 0.0);
    for (std::size_t row = 0; row < size; ++row) {
        diagonal[row] = upper_[row][row];
        noise[row] = std::max(noise[row], doubleNoise * diagonal[row]);
    }
    for (std::size_t first = 0; first < size; first += stripWidth) {
        const std::size_t end = std::min(size, first + stripWidth);
        for (std::size_t row = first; row < end; ++row) {
            poll();
            for (std::size_t above = first; above < row; ++above)
                addScaled({upper_[row] + row, size - row}, -upper_[above][row], upper_[above] + row);
            factorRow(row, diagonal[row], noise);
        }
        if (end < size)
            upper_.addProducts({upper_[first], stripWidth, upper_.stride()}, -1, end);
    }
}

void Cholesky::factorRow(std::size_t row, double diagonal, const Vector& noise) {
    constexpr double suspectShare = 1e-6;
    const double pivot = upper_[row][row];
    const bool explained =
        !(pivot > noise[row]) || (pivot < suspectShare * diagonal && pivot <= noise[row] + inheritedNoise(row, noise));
    if (explained)
        dropped_.push_back(row);
    const double reciprocal = reciprocals_[row] = explained ? 0 : 1 / std::sqrt(pivot);
    for (double& cell : std::span(upper_[row] + row, upper_.size() - row))
        cell *= reciprocal;
}

/// A small difference of large columns carries their noise, not only its own.
double Cholesky::inheritedNoise(std::size_t column, const Vector& noise) const {
    Vector shares(column);
    for (std::size_t row = 0; row < column; ++row)
        shares[row] = upper_[row][column];
    substituteBack(shares);
    double sum = 0;
    for (std::size_t row = 0; row < column; ++row)
        sum += shares[row] * shares[row] * noise[row];
    return sum;
}

double Cholesky::logDeterminant() const {
    double sum = 0;
    for (const double reciprocal : reciprocals_)
        sum -= reciprocal > 0 ? 2 * std::log(reciprocal) : 0;
    return sum;
}

void Cholesky::whiten(std::span<double> b) const {
    for (std::size_t row = 0; row < b.size(); ++row) {
        b[row] *= reciprocals_[row];
        if (b[row] != 0)
            addScaled(b.subspan(row + 1), -b[row], upper_[row] + row + 1);
    }
}

void Cholesky::substituteBack(std::span<double> b) const {
    for (std::size_t row = b.size(); row-- > 0;)
        b[row] = (b[row] - dot(b.subspan(row + 1), upper_[row] + row + 1)) * reciprocals_[row];
}

void Cholesky::solve(std::span<double> b) const {
    whiten(b);
    substituteBack(b);
}

} // namespace cutpoint
