#include "core/numeric/algebra_kernels.h"
#include "core/numeric/row_pass.h"
#include "core/solvers/line_search.h"
#include "core/solvers/secant_memory.h"
#include "core/solvers/solver.h"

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
            rate_ = memory_.lastRate();
        return true;
    }

private:
    bool step(Iterate& at) {
        Vector slopes = paddedZeros(f_.x.columns);
        for (std::size_t j = 0; j <= f_.x.columns; ++j)
            slopes[j] = f_.leastSlope(at, j);
        Vector direction = slopes;
        memory_.solve(direction, [this](Vector& values) {
            for (double& value : values)
                value *= rate_;
        });
        // Stopping at zeros can turn a step uphill. A shorter one meets fewer of them.
        for (int halvings = 0; halvings < 10; ++halvings)
            if (search_.move(at, targetOf(at, slopes, direction, std::ldexp(1, -halvings))) > 0)
                return true;
        return false;
    }

    Vector targetOf(const Iterate& at, const Vector& slopes, const Vector& direction, double length) const {
        Vector target = at.position;
        addScaled(target, -length, direction);
        for (std::size_t j = 0; f_.hasL1 && j < f_.x.columns; ++j) {
            const double side = at.position[j] != 0 ? at.position[j] : -slopes[j];
            if (target[j] * side <= 0)
                target[j] = 0;
        }
        return target;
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
