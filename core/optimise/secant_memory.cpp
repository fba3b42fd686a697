#include "core/optimise/secant_memory.h"

namespace cutpoint {

void SecantMemory::remember(const Iterate& before, const Iterate& after) {
    Secant secant(before, after);
    if (!(secant.product > 1e-12 * secant.step.norm() * secant.change.norm()))
        return;
    if (secants_.size() == capacity_)
        secants_.pop_back();
    secants_.push_front(std::move(secant));
}

Vector SecantMemory::solve(Vector gradient, const std::function<Vector(const Vector&)>& guess) const {
    Vector shares(secants_.size());
    for (std::size_t k = 0; k < secants_.size(); ++k) {
        const auto& [step, change, product] = secants_[k];
        shares[k] = step.dot(gradient) / product;
        gradient -= shares[k] * change;
    }
    Vector direction = guess(gradient);
    for (std::size_t k = secants_.size(); k-- > 0;) {
        const auto& [step, change, product] = secants_[k];
        direction += (shares[k] - change.dot(direction) / product) * step;
    }
    return direction;
}

} // namespace cutpoint
