#include "core/optimise/line_search.h"
#include "core/optimise/secant_memory.h"
#include "core/optimise/solver.h"

#include <utility>

namespace cutpoint {
namespace {

/// With L1 this is OWL-QN (Andrew and Gao, 2007): a weight that would change sign stops at zero.
class Lbfgs : public Solver {
public:
    Lbfgs(const Differentiable& f, std::size_t pairs, std::unique_ptr<Preconditioner> preconditioner)
        : f_(f), search_(f), memory_(pairs), preconditioner_(std::move(preconditioner)) {}

    bool advance(Iterate& at) override {
        preconditioned_ = preconditioner_ && preconditioner_->update(at);
        while (!step(at)) {
            if (memory_.empty())
                return false;
            memory_.clear();
        }
        memory_.remember(search_.previous(), at);
        if (!memory_.empty())
            rate_ = memory_.last().rate();
        return true;
    }

private:
    bool step(Iterate& at) {
        const Vector slopes = f_.subgradient(at);
        const Vector direction = memory_.solve(slopes, [this](const Vector& values) {
            return preconditioned_ ? preconditioner_->solve(values) : Vector(rate_ * values);
        });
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

    const Differentiable& f_;
    LineSearch search_;
    SecantMemory memory_;
    std::unique_ptr<Preconditioner> preconditioner_;
    bool preconditioned_ = false;
    double rate_ = 1;
};

} // namespace

std::unique_ptr<Solver> makeLbfgs(const Differentiable& f, std::size_t pairs,
                                  std::unique_ptr<Preconditioner> preconditioner) {
    return std::make_unique<Lbfgs>(f, pairs, std::move(preconditioner));
}

} // namespace cutpoint
