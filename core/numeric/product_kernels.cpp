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

HWY_INLINE void addTile(const RowPanel& panel, double sign, std::size_t row, std::size_t column, double* sums) {
    Doubles tile[tileRows * tileVectors];
    HWY_UNROLL(24)
    for (Doubles& sum : tile)
        sum = hn::Zero(tag);
    for (std::size_t k = 0; k < panel.rows; ++k) {
        const double* cells = panel.cells + k * panel.stride;
        HWY_UNROLL(24)
        for (std::size_t t = 0; t < tileRows * tileVectors; ++t)
            tile[t] = hn::MulAdd(hn::Set(tag, cells[row + t / tileVectors]),
                                 hn::LoadU(tag, cells + column + t % tileVectors * lanes), tile[t]);
    }
    const std::size_t stride = panel.stride;
    HWY_UNROLL(24)
    for (std::size_t t = 0; t < tileRows * tileVectors; ++t) {
        double* place = sums + (row + t / tileVectors) * stride + column + t % tileVectors * lanes;
        hn::StoreU(hn::MulAdd(hn::Set(tag, sign), tile[t], hn::LoadU(tag, place)), tag, place);
    }
}

void addProducts(const RowPanel& panel, double sign, std::size_t firstRow, std::size_t strip, double* sums) {
    for (std::size_t row = firstRow; row < strip + stripWidth; row += tileRows)
        for (std::size_t column = strip; column < strip + stripWidth; column += tileVectors * lanes)
            addTile(panel, sign, row, column, sums);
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
