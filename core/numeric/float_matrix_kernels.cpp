#include "core/numeric/float_matrix.h"

#include "core/numeric/row_kernels.h"
#include "core/numeric/targets.h"

#include <algorithm>
#include <ranges>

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

constexpr std::size_t tileRows = 6;
// Processors with the widest vectors have twice as many registers.
constexpr std::size_t tileVectors = lanes == widestFloatLanes ? 4 : 2;

struct Product {
    MatrixView<const float> a;
    MatrixView<const float> b;
    MatrixView<float> out;

    /// A tile of sums stays in the registers while it runs through the `terms`: columns of `a` and rows of `b`.
    template <std::size_t Rows, std::size_t Vectors, class Terms>
    HWY_NOINLINE void tile(std::size_t row, std::size_t column, const Terms terms) const {
        Floats sums[Rows * Vectors];
        HWY_UNROLL(24)
        for (Floats& sum : sums)
            sum = hn::Zero(tag);
        for (const std::size_t k : terms) {
            const float* left = &a(row, k);
            const float* right = b.row(k) + column;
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

    /// Covers a block with tiles of this size, and what is left of it with smaller ones.
    template <std::size_t Rows = tileRows, std::size_t Vectors = tileVectors, class Terms>
    void cover(std::size_t row, std::size_t endRow, std::size_t column, std::size_t endColumn,
               const Terms& terms) const {
        for (; column + Vectors * lanes <= endColumn; column += Vectors * lanes) {
            std::size_t next = row;
            for (; next + Rows <= endRow; next += Rows)
                tile<Rows, Vectors>(next, column, terms);
            if constexpr (Rows > 1)
                cover<Rows == tileRows ? 2 : 1, Vectors>(next, endRow, column, column + Vectors * lanes, terms);
        }
        if constexpr (Rows == tileRows && Vectors > 1)
            cover<Rows, Vectors / 2>(row, endRow, column, endColumn, terms);
    }
};

void multiply(const MatrixView<const float>& a, const MatrixView<const float>& b, const MatrixView<float>& product) {
    Product{a, b, product}.cover(0, a.rows, 0, paddedWidth(b.columns), std::views::iota(std::size_t{0}, b.rows));
}

/// Lists the columns in which some row is not zero, and returns how many there are.
std::size_t listNonZeros(const MatrixView<const float> a, std::uint32_t* columns) {
    std::size_t count = 0;
    if (a.columnStride == 1) {
        constexpr hn::RebindToUnsigned<Tag> indexTag;
        for (std::uint32_t k = 0; k < a.columns; k += lanes) {
            Floats any = hn::Zero(tag);
            for (std::size_t row = 0; row < a.rows; ++row)
                any = hn::Or(any, hn::LoadU(tag, &a(row, k)));
            const auto used =
                hn::And(hn::Ne(hn::BitCast(indexTag, any), hn::Zero(indexTag)), hn::FirstN(indexTag, a.columns - k));
            count += hn::CompressStore(hn::Iota(indexTag, 0) + hn::Set(indexTag, k), used, indexTag, columns + count);
        }
        return count;
    }
    for (std::uint32_t k = 0; k < a.columns; ++k) {
        bool used = false;
        for (std::size_t row = 0; row < tileRows; row += lanes)
            used |= !hn::AllFalse(tag, hn::And(hn::Ne(hn::LoadU(tag, &a(row, k)), hn::Zero(tag)),
                                               hn::FirstN(tag, a.rows - std::min(row, a.rows))));
        columns[count] = k;
        count += used;
    }
    return count;
}

void multiplySparse(const MatrixView<const float>& a, const MatrixView<const float>& b,
                    const MatrixView<float>& product) {
    Buffer<std::uint32_t> terms(a.columns + lanes);
    for (std::size_t row = 0; row < a.rows; row += tileRows) {
        const std::size_t rows = std::min(tileRows, a.rows - row);
        const std::span<const std::uint32_t> used(terms.data(), listNonZeros(a.someRows(row, rows), terms.data()));
        Product{a, b, product}.cover(row, row + rows, 0, paddedWidth(b.columns), used);
    }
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
HWY_EXPORT(multiplySparse);
HWY_EXPORT(readRow);

void multiplySparse(MatrixView<const float> a, MatrixView<const float> b, MatrixView<float> product) {
    HWY_DYNAMIC_DISPATCH(multiplySparse)(a, b, product);
}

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
