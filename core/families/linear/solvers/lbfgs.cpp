#include "core/families/linear/solvers/line_search.h"
#include "core/families/linear/solvers/secant_memory.h"
#include "core/families/linear/solvers/solver.h"
#include "core/numeric/row_pass.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// As many pairs as cost less than a pass over the rows.
std::size_t affordablePairs(const DesignMatrix& x) {
    return std::clamp<std::size_t>(storedCells(x) / (2 * x.columns + 1), 10, 40);
}

/// With L1, a step keeps to one orthant: a weight that would change sign stops at zero (Andrew and Gao, 2007).
class Lbfgs : public Solver {
public:
    explicit Lbfgs(const Objective& f) : f_(f), search_(f), memory_(affordablePairs(f.x)) {}

    bool advance(Iterate& at) override {
        if (!step(at)) {
            if (memory_.empty())
                return false;
            memory_.clear();
            return advance(at);
        }
        memory_.remember(search_.previous(), at);
        if (!memory_.empty())
            rate_ = memory_.last().rate();
        return true;
    }

private:
    bool step(Iterate& at) {
        const Vector slopes = f_.leastSlopes(at);
        const Vector direction = memory_.solve(slopes, [this](const Vector& values) { return rate_ * values; });
        // Stopping at zeros can turn a step uphill. A shorter one meets fewer of them.
        for (int halvings = 0; halvings < 10; ++halvings)
            if (search_.move(at, targetOf(at, slopes, std::ldexp(1, -halvings) * direction)) > 0)
                return true;
        return false;
    }

    Vector targetOf(const Iterate& at, const Vector& slopes, const Vector& step) const {
        Vector target = at.position - step;
        if (!f_.hasL1)
            return target;
        const Vector sides = (at.position.array() != 0).select(at.position, -slopes);
        return (f_.l1.array() > 0 && target.array() * sides.array() <= 0).select(0, target);
    }

    const Objective& f_;
    LineSearch search_;
    SecantMemory memory_;
    double rate_ = 1;
};

} // namespace

std::unique_ptr<Solver> makeLbfgs(const Objective& f) {
    return std::make_unique<Lbfgs>(f);
}

} // namespace cutpoint
