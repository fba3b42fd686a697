#include "core/solvers/secant_memory.h"

#include "core/numeric/algebra_kernels.h"

namespace cutpoint {

void SecantMemory::remember(const Iterate& before, const Iterate& after) {
    Pair pair{after.position, after.gradient, 0};
    for (std::size_t j = 0; j < pair.step.size(); ++j) {
        pair.step[j] -= before.position[j];
        pair.change[j] = pair.step[j] == 0 ? 0 : pair.change[j] - before.gradient[j];
    }
    pair.product = dot(pair.step, pair.change);
    if (!(pair.product > 1e-12 * std::sqrt(dot(pair.step, pair.step) * dot(pair.change, pair.change))))
        return;
    if (pairs_.size() == capacity_)
        pairs_.pop_back();
    pairs_.push_front(std::move(pair));
}

double SecantMemory::lastRate() const {
    const Pair& last = pairs_.front();
    return last.product / dot(last.change, last.change);
}

void SecantMemory::solve(Vector& gradient, const std::function<void(Vector&)>& guess) const {
    std::vector<double> shares(pairs_.size());
    for (std::size_t k = 0; k < pairs_.size(); ++k) {
        shares[k] = dot(pairs_[k].step, gradient) / pairs_[k].product;
        addScaled(gradient, -shares[k], pairs_[k].change);
    }
    guess(gradient);
    for (std::size_t k = pairs_.size(); k-- > 0;)
        addScaled(gradient, shares[k] - dot(pairs_[k].change, gradient) / pairs_[k].product, pairs_[k].step);
}

} // namespace cutpoint
