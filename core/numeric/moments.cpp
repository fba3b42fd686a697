#include "core/numeric/moments.h"

#include "core/base/index_range.h"
#include "core/numeric/parallel.h"
#include "core/numeric/row_kernels.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cutpoint {
namespace {

/// Sums of products of the chosen columns, less their origins, and of a last column of ones.
struct ProductSums {
    const DesignMatrix& x;
    const ColumnList& columns;
    const Vector& origins;
    const Poll& poll;

    /// Each row of the panel is the chosen cells less their origins, times the root of the row's weight.
    template <class T>
    void add(const DenseRows<T>& matrix, std::span<const WeightedRow> rows, SquareMatrix& sums) const {
        constexpr std::size_t panelRows = 96;
        const std::size_t size = columns.size();
        Buffer<double> cells(panelRows * sums.stride(), 0.0);
        const Strided<double> panel{cells.data(), sums.stride()};
        Vector paddedOrigins = paddedZeros(size);
        paddedOrigins.head(size) = origins;
        std::array<Row, panelRows> some;
        std::array<double, panelRows> roots;
        for (std::size_t first = 0; first < rows.size(); first += panelRows) {
            poll();
            const std::size_t count = std::min(panelRows, rows.size() - first);
            for (std::size_t i = 0; i < count; ++i) {
                some[i] = rows[first + i].row;
                roots[i] = std::sqrt(rows[first + i].weight);
            }
            if (some[count - 1] - some[0] > 2 * count)
                prefetchRows(x, {some.data(), count});
            if (size == x.columns)
                scaleRows(x, {some.data(), count}, paddedOrigins.data(), roots.data(), panel);
            else
                for (std::size_t i = 0; i < count; ++i)
                    for (std::size_t k = 0; k < size; ++k)
                        panel[i][k] = (matrix.row(some[i])[columns[k]] - origins[k]) * roots[i];
            for (std::size_t i = 0; i < count; ++i)
                panel[i][size] = roots[i];
            sums.addProducts({cells.data(), count, sums.stride()}, 1);
        }
    }

    void add(const SparseRows& matrix, std::span<const WeightedRow> rows, SquareMatrix& sums) const {
        std::vector<std::size_t> places(x.columns, x.columns);
        for (std::size_t k = 0; k < columns.size(); ++k)
            places[columns[k]] = k;
        std::vector<std::pair<std::size_t, double>> cells;
        for (const auto& [row, weight] : rows) {
            poll();
            cells.clear();
            for (std::size_t k = matrix.starts[row]; k < matrix.starts[row + 1]; ++k)
                if (const std::size_t place = places[matrix.columns[k]]; place < x.columns)
                    cells.emplace_back(place, matrix.values[k]);
            cells.emplace_back(columns.size(), 1);
            for (auto left = cells.begin(); left != cells.end(); ++left) {
                double* line = &sums.cells()(left->first, 0);
                const double factor = weight * left->second;
                for (auto right = left; right != cells.end(); ++right)
                    line[right->first] += factor * right->second;
            }
        }
    }

    SquareMatrix over(const WeightedRows& rows) const {
        // Parts have a matrix each. A large matrix has few, and is shared among the threads by strips instead.
        const std::size_t size = columns.size() + 1;
        const std::size_t maxParts = std::clamp<std::size_t>(2'000'000 / (size * size), 1, 16);
        const std::size_t partRows = std::max<std::size_t>(rows.size() / maxParts + 1, 2048);
        std::vector<SquareMatrix> parts(rows.size() / partRows + 1);
        parallelFor(parts.size(), [&](std::size_t part) {
            const auto rest = std::span(rows).subspan(part * partRows);
            parts[part] = SquareMatrix(size, poll);
            std::visit(
                [&](const auto& matrix) { add(matrix, rest.first(std::min(partRows, rest.size())), parts[part]); },
                x.storage);
        });
        for (std::size_t part = 1; part < parts.size(); ++part)
            parts[0].cells().triangularView<Eigen::Upper>() += parts[part].cells();
        return std::move(parts[0]);
    }
};

} // namespace

ColumnList allColumns(const DesignMatrix& x) {
    return indexRange<std::size_t>(x.columns);
}

WeightedRows equallyWeighted(RowSpan rows) {
    WeightedRows weighted(rows.size());
    std::ranges::transform(rows, weighted.begin(), [](Row row) { return WeightedRow{row, 1}; });
    return weighted;
}

Moments momentsOf(const DesignMatrix& x, const WeightedRows& rows, const ColumnList& columns, const Vector& centres,
                  const Vector& scales, const Poll& poll) {
    const std::size_t size = columns.size();
    const bool sparse = std::holds_alternative<SparseRows>(x.storage);
    const Vector origins = sparse ? Vector(Vector::Zero(size)) : centres(columns);
    const Vector factors = scales(columns);
    const SquareMatrix products = ProductSums{x, columns, origins, poll}.over(rows);
    const auto sums = products.cells();

    const double total = sums(size, size);
    const Vector shifts = sums.col(size).head(size) / (total > 0 ? total : 1);
    Moments moments{total, (origins - centres(columns) + shifts).cwiseProduct(factors), SquareMatrix(size, poll)};
    for (std::size_t row = 0; row < size; ++row) {
        poll();
        const auto centred = sums.row(row).head(size).transpose() - sums(row, size) * shifts;
        moments.matrix.cells().row(row).tail(size - row) =
            (centred * factors[row]).cwiseProduct(factors).tail(size - row);
    }
    return moments;
}

Vector cellNoise(const Moments& moments, const Vector& centres, const Vector& scales) {
    constexpr double shareOfSquare = 1e-14;
    const Vector storedMeans = moments.means + centres.cwiseProduct(scales).head(moments.means.size());
    const Vector squares = storedMeans.cwiseAbs2().cwiseMax(moments.means.cwiseAbs2());
    return shareOfSquare * (moments.matrix.cells().diagonal() + moments.total * squares);
}

} // namespace cutpoint
