#include "core/numeric/product_kernels.h"

#include "core/numeric/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/numeric/product_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cutpoint::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, widestLanes> tag;
using Doubles = hn::Vec<decltype(tag)>;
constexpr std::size_t lanes = hn::MaxLanes(tag);

// A tile of sums fills the registers: processors with the widest vectors have twice as many.
constexpr std::size_t tileRows = lanes == widestLanes ? 8 : 4;
constexpr std::size_t tileVectors = 3;

template <std::size_t Vectors>
HWY_INLINE void addTile(const RowPanel& panel, double sign, std::size_t row, std::size_t column, double* sums) {
    Doubles tile[tileRows * Vectors];
    HWY_UNROLL(24)
    for (Doubles& sum : tile)
        sum = hn::Zero(tag);
    for (std::size_t k = 0; k < panel.rows; ++k) {
        const double* cells = panel.cells + k * panel.stride;
        HWY_UNROLL(24)
        for (std::size_t t = 0; t < tileRows * Vectors; ++t)
            tile[t] = hn::MulAdd(hn::Set(tag, cells[row + t / Vectors]),
                                 hn::LoadU(tag, cells + column + t % Vectors * lanes), tile[t]);
    }
    const std::size_t stride = panel.stride;
    HWY_UNROLL(24)
    for (std::size_t t = 0; t < tileRows * Vectors; ++t) {
        double* place = sums + (row + t / Vectors) * stride + column + t % Vectors * lanes;
        hn::StoreU(hn::MulAdd(hn::Set(tag, sign), tile[t], hn::LoadU(tag, place)), tag, place);
    }
}

void addProducts(const RowPanel& panel, double sign, std::size_t firstRow, std::size_t strip, double* sums) {
    for (std::size_t row = firstRow; row < strip + stripWidth; row += tileRows)
        for (std::size_t column = strip; column < strip + stripWidth; column += tileVectors * lanes) {
            // Vectors that lie wholly below the diagonal are left out.
            const std::size_t below = row > column ? (row - column) / lanes : 0;
            if (below == 0)
                addTile<tileVectors>(panel, sign, row, column, sums);
            else if (below == 1)
                addTile<tileVectors - 1>(panel, sign, row, column + lanes, sums);
            else if (below == 2)
                addTile<tileVectors - 2>(panel, sign, row, column + 2 * lanes, sums);
        }
}

} // namespace
} // namespace cutpoint::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cutpoint {

HWY_EXPORT(addProducts);

void addProducts(const RowPanel& panel, double sign, std::size_t firstRow, std::size_t strip, double* sums) {
    HWY_DYNAMIC_DISPATCH(addProducts)(panel, sign, firstRow, strip, sums);
}

} // namespace cutpoint
#endif
