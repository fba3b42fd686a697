#pragma once

// What the three ways of growing a tree have in common.

#include "core/base/job.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

namespace cutpoint {

struct TreeLimits {
    std::size_t maxDepth = std::numeric_limits<int>::max();
    std::size_t minLeaf = 1; ///< in distinct rows

    bool allowSplit(std::size_t depth, std::size_t rows) const { return depth < maxDepth && rows >= 2 * minLeaf; }
    bool operator==(const TreeLimits&) const = default;
};

/// A checkpoint that also says whether training is to end early.
inline bool mustStop(const Job& job) {
    job.checkpoint();
    return job.stopped();
}

/// Halfway, unless no number lies between the two.
inline float cutBetween(float lower, float upper) {
    const float middle = std::midpoint(lower, upper);
    return middle < upper ? middle : lower;
}

/// A stable partition, which returns the size of the left side. `goesRight` is called once for each item, in order.
/// Writing each item to both sides saves a branch that could not be predicted.
template <class Item, class GoesRight>
std::size_t partitionStably(std::span<Item> items, Item* spare, GoesRight goesRight) {
    std::size_t right = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
        const Item item = items[index];
        const bool isRight = goesRight(item);
        items[index - right] = item;
        spare[right] = item;
        right += isRight;
    }
    std::copy_n(spare, right, items.end() - right);
    return items.size() - right;
}

/// Refuses a tree that peels rows off a few at a time, since its cost grows with the square of the rows.
class DepthGuard {
public:
    DepthGuard(std::size_t rows, const TreeLimits& limits)
        : allowed_(limits.maxDepth > maxMeanDepth ? maxMeanDepth * rows : std::numeric_limits<std::size_t>::max()) {}

    void countNode(std::size_t rows) {
        visited_ += rows;
        if (visited_ > allowed_)
            refuse();
    }

private:
    static constexpr std::size_t maxMeanDepth = 2000;

    [[noreturn]] static void refuse();

    std::size_t allowed_;
    std::size_t visited_ = 0;
};

} // namespace cutpoint
