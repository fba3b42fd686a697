#include "core/families/neighbours/neighbour_index.h"

#include "core/families/neighbours/principal_directions.h"
#include "core/numeric/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace cutpoint {
namespace {

/// The smallest few of the values that it is given.
template <class T>
class Smallest {
public:
    explicit Smallest(std::size_t count) : count_(count) { values_.reserve(count + 1); }

    bool full() const { return values_.size() == count_; }
    const T& largest() const { return values_.front(); }
    const std::vector<T>& values() const { return values_; }

    void add(const T& value) {
        values_.push_back(value);
        std::ranges::push_heap(values_);
        if (values_.size() > count_) {
            std::ranges::pop_heap(values_);
            values_.pop_back();
        }
    }

private:
    std::size_t count_;
    std::vector<T> values_;
};

/// The search for one query's neighbours. A row's squared distance is at least its bound plus `offset`.
class Search {
public:
    Search(FloatRows rows, const float* query, float offset, std::size_t count)
        : rows_(rows), query_(query), offset_(offset), count_(count), nearest_(count) {}

    /// `bounds` are those of the rows from `first`.
    void scan(std::span<const float> bounds, std::size_t first) {
        if (first == 0 && bounds.size() >= count_)
            guessReach(bounds);
        for (std::size_t at = 0; (at = nextAtMost(bounds.data(), at, bounds.size(), reach_ - offset_)) < bounds.size();
             ++at) {
            const float distance = distanceTo(first + at);
            if (distance > reach_)
                continue;
            found_.push_back({static_cast<Row>(first + at), distance});
            nearest_.add(distance);
            if (nearest_.full())
                reach_ = std::min(reach_, withTies(nearest_.largest()));
        }
    }

    Neighbours result() && {
        std::erase_if(found_, [&](const Neighbour& each) { return each.squaredDistance > reach_; });
        std::ranges::stable_sort(found_, {}, &Neighbour::squaredDistance);
        return std::move(found_);
    }

private:
    static float withTies(float distance) { return distance * (1 + tieTolerance); }
    float distanceTo(std::size_t row) const { return squaredDistance(query_, rows_.row(row), rows_.columns); }

    /// The rows with the least bounds are likely to be near, and no neighbour lies beyond the farthest of them.
    void guessReach(std::span<const float> bounds) {
        Smallest<std::pair<float, Row>> likely(count_);
        float limit = HUGE_VALF;
        for (std::size_t at = 0; (at = nextAtMost(bounds.data(), at, bounds.size(), limit)) < bounds.size(); ++at) {
            likely.add({bounds[at], static_cast<Row>(at)});
            if (likely.full())
                limit = likely.largest().first;
        }
        reach_ = 0;
        for (const auto& [bound, row] : likely.values())
            reach_ = std::max(reach_, withTies(distanceTo(row)));
    }

    FloatRows rows_;
    const float* query_;
    float offset_;
    std::size_t count_;
    float reach_ = HUGE_VALF; ///< no neighbour has a greater squared distance
    Smallest<float> nearest_;
    Neighbours found_;
};

} // namespace

NeighbourIndex::NeighbourIndex(FloatMatrix rows, const Job& job)
    : rows_(std::move(rows)), directions_(principalDirections(rows_.view(), job)),
      sketches_(sketch(rows_.view()).view()) {}

FloatMatrix NeighbourIndex::sketch(FloatRows rows) const {
    const std::size_t width = sketchWidth();
    const float rounding = static_cast<float>(rows.columns + 16) * 0x1p-22F;
    FloatMatrix sketches(rows.rows, width + 1);
    parallelBlocks(rows.rows, 192, [&](std::size_t begin, std::size_t end) {
        const FloatRows whole = rows.someRows(begin, end - begin);
        const MatrixView<float> part = sketches.view().someRows(begin, whole.rows).someColumns(0, width);
        if (width < rows.columns)
            multiply(whole, directions_.view(), part);
        else
            for (std::size_t row = 0; row < whole.rows; ++row)
                std::copy_n(whole.row(row), width, part.row(row));
        const std::vector<float> wholeNorms = squaredNorms(whole);
        const std::vector<float> partNorms = squaredNorms(part);
        for (std::size_t row = 0; row < whole.rows; ++row)
            part(row, width) = partNorms[row] - rounding * wholeNorms[row];
    });
    return sketches;
}

std::vector<Neighbours> NeighbourIndex::nearest(FloatRows queries, std::size_t count, const Job& job) const {
    // ‖a − b‖² = ‖a‖² + (−2a, 1)·(b, ‖b‖²)
    FloatMatrix factors = sketch(queries);
    std::vector<Search> searches;
    searches.reserve(queries.rows);
    for (std::size_t query = 0; query < queries.rows; ++query) {
        float* cells = factors.view().row(query);
        std::transform(cells, cells + sketchWidth(), cells, [](float cell) { return -2 * cell; });
        searches.emplace_back(rows(), queries.row(query), std::exchange(cells[sketchWidth()], 1.0F), count);
    }

    // Not a power of two, at which the rows of bounds would compete for the same lines of the cache.
    constexpr std::size_t spanRows = 63 * PackedRows::panelRows;
    const std::size_t stride = paddedWidth(std::min(spanRows, rows().rows));
    Buffer<float> cells(queries.rows * stride, 0.0F);
    for (std::size_t first = 0; first < rows().rows; first += spanRows) {
        job.checkpoint();
        const MatrixView<float> bounds{cells.data(), queries.rows, std::min(spanRows, rows().rows - first), stride};
        sketches_.dot(factors.view(), first, bounds);
        for (std::size_t query = 0; query < queries.rows; ++query)
            searches[query].scan({bounds.row(query), bounds.columns}, first);
    }

    std::vector<Neighbours> found;
    found.reserve(searches.size());
    for (Search& search : searches)
        found.push_back(std::move(search).result());
    return found;
}

} // namespace cutpoint
