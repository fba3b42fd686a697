#include "core/numeric/float_matrix.h"

#include "core/numeric/row_kernels.h"
#include "core/numeric/targets.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/float_matrix_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, widestFloatLanes>;
using Floats = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

struct Product {
    MatrixView<const float> a;
    MatrixView<const float> b;
    MatrixView<float> out;

    /// A tile of sums stays in the registers while it runs down the whole of `b`.
    template <std::size_t Rows, std::size_t Vectors>
    HWY_INLINE void tile(std::size_t row, std::size_t column) const {
        Floats sums[Rows * Vectors];
        HWY_UNROLL(24)
        for (Floats& sum : sums)
            sum = hn::Zero(tag);
        const float* left = a.row(row);
        const float* right = b.cells + column;
        for (std::size_t k = 0; k < b.rows; ++k, left += a.columnStride, right += b.rowStride) {
            HWY_UNROLL(24)
            for (std::size_t t = 0; t < Rows * Vectors; ++t)
                sums[t] = hn::MulAdd(hn::Set(tag, left[t / Vectors * a.rowStride]),
                                     hn::LoadU(tag, right + t % Vectors * lanes), sums[t]);
        }
        float* first = out.row(row) + column;
        const std::size_t stride = out.rowStride;
        HWY_UNROLL(24)
        for (std::size_t t = 0; t < Rows * Vectors; ++t)
            hn::StoreU(sums[t], tag, first + t / Vectors * stride + t % Vectors * lanes);
    }

    /// Covers the columns from `column` with strips of this width, then with narrower ones.
    template <std::size_t Vectors>
    HWY_NOINLINE void strips(std::size_t column) const {
        for (; column + Vectors * lanes <= roundedUp(b.columns, lanes); column += Vectors * lanes) {
            std::size_t row = 0;
            for (; row + 6 <= a.rows; row += 6)
                tile<6, Vectors>(row, column);
            for (; row + 2 <= a.rows; row += 2)
                tile<2, Vectors>(row, column);
            if (row < a.rows)
                tile<1, Vectors>(row, column);
        }
        if constexpr (Vectors > 1)
            strips<Vectors / 2>(column);
    }
};

void multiply(const MatrixView<const float>& a, const MatrixView<const float>& b, const MatrixView<float>& product) {
    // Processors with the widest vectors have twice as many registers.
    Product{a, b, product}.strips<(lanes == widestFloatLanes ? 4 : 2)>(0);
}

HWY_INLINE Floats toFloats(const float* cells) {
    return hn::LoadU(tag, cells);
}

HWY_INLINE Floats toFloats(const std::uint8_t* cells) {
    const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), cells);
    return hn::ConvertTo(tag, hn::PromoteTo(hn::Rebind<std::int32_t, Tag>(), bytes));
}

template <class T>
HWY_INLINE void scaleRow(const T* cells, std::size_t columns, const float* offsets, const float* scales, float* out) {
    for (std::size_t j = 0; j < columns; j += lanes)
        hn::StoreU((toFloats(cells + j) - hn::LoadU(tag, offsets + j)) * hn::LoadU(tag, scales + j), tag, out + j);
}

void readRow(const DesignMatrix& x, Row row, const float* offsets, const float* scales, float* out) {
    if (const auto* floats = std::get_if<DenseRows<float>>(&x.storage))
        return scaleRow(floats->row(row), x.columns, offsets, scales, out);
    if (const auto* bytes = std::get_if<DenseRows<std::uint8_t>>(&x.storage))
        return scaleRow(bytes->row(row), x.columns, offsets, scales, out);
    const auto& sparse = std::get<SparseRows>(x.storage);
    std::fill_n(out, paddedWidth(x.columns), 0.0F);
    for (std::size_t k = sparse.starts[row]; k < sparse.starts[row + 1]; ++k)
        out[sparse.columns[k]] = sparse.values[k];
    scaleRow(out, x.columns, offsets, scales, out);
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(multiply);
HWY_EXPORT(readRow);

void multiply(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> product) {
    HWY_DYNAMIC_DISPATCH(multiply)(a, b, product);
}

FeatureReader::FeatureReader(const DesignMatrix& x)
    : x_(x), offsets_(x.offsets.begin(), x.offsets.end()), scales_(x.scales.begin(), x.scales.end()) {
    offsets_.resize(paddedWidth(x.columns));
    scales_.resize(paddedWidth(x.columns));
}

void FeatureReader::read(RowSpan rows, MatrixView<float> features) const {
    constexpr std::size_t lookAhead = 4;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i + lookAhead < rows.size())
            prefetchRows(x_, rows.subspan(i + lookAhead, 1));
        HWY_DYNAMIC_DISPATCH(readRow)(x_, rows[i], offsets_.data(), scales_.data(), features.row(i));
    }
}

} // namespace cutpoint
#endif
