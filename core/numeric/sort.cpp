#include "core/numeric/sort.h"

#include <hwy/contrib/sort/vqsort.h>

#include <cstdint>
#include <cstring>
#include <limits>

namespace cutpoint {
namespace {

/// Makes the bits of each number order as an integer does. Doing it twice restores them.
template <class Key, class Number>
void flipNegatives(std::span<Number> values) {
    for (Number& value : values) {
        Key bits = 0;
        std::memcpy(&bits, &value, sizeof bits);
        bits ^= (bits >> std::numeric_limits<Key>::digits) & std::numeric_limits<Key>::max();
        std::memcpy(&value, &bits, sizeof bits);
    }
}

/// Highway 1.0 takes a float's neighbour to be one epsilon away, and so can leave close values out of order beside a
/// run of ties. Its integer sort is exact.
template <class Key, class Number>
void sortByBits(std::span<Number> values) {
    flipNegatives<Key>(values);
    hwy::Sorter()(reinterpret_cast<Key*>(values.data()), values.size(), hwy::SortAscending());
    flipNegatives<Key>(values);
}

} // namespace

void sortNumbers(std::span<double> values) {
    sortByBits<std::int64_t>(values);
}

void sortNumbers(std::span<float> values) {
    sortByBits<std::int32_t>(values);
}

void sortNumbers(std::span<std::uint64_t> values) {
    hwy::Sorter()(values.data(), values.size(), hwy::SortAscending());
}

} // namespace cutpoint
