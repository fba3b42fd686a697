#include "core/optimise/learning_rate.h"
#include "core/optimise/line_search.h"
#include "core/optimise/secant_memory.h"
#include "core/optimise/solver.h"

#include <algorithm>
#include <vector>

namespace cutpoint {
namespace {

/// A step down the loss, after which the penalties shrink the weights.
Vector proximalStep(const Differentiable& f, const Iterate& at, double rate) {
    const Vector lossGradient = at.gradient - f.l2.cwiseProduct(at.position);
    return f.shrunk(at.position - rate * lossGradient, rate).array() / (1 + rate * f.l2.array());
}

/// Takes each step as the rate and the schedule say, wherever it leads.
class ScheduledDescent : public Solver {
public:
    ScheduledDescent(const Differentiable& f, const LearningRate& rate) : f_(f), rate_(rate) {}

    bool advance(Iterate& at) override {
        at.position = proximalStep(f_, at, rate_.current());
        f_.evaluate(at);
        rate_.endEpoch(at.value);
        return true;
    }
    std::optional<double> firstRate() const override { return rate_.first(); }

private:
    const Differentiable& f_;
    LearningRate rate_;
};

/// Takes each rate from the curvature met in the last step (Barzilai and Borwein, 1988; the choice between their two
/// rates is that of Frassoldati, Zanni and Zanghirati, 2008), and never goes uphill.
class AdaptiveDescent : public Solver {
public:
    AdaptiveDescent(const Differentiable& f, double rate) : f_(f), search_(f), firstRate_(rate), rate_(firstRate_) {}

    bool advance(Iterate& at) override {
        if (search_.move(at, f_.shrunk(at.position - rate_ * at.gradient, rate_)) == 0)
            return false;
        chooseRate(Secant(search_.previous(), at));
        return true;
    }
    std::optional<double> firstRate() const override { return firstRate_; }

private:
    void chooseRate(const Secant& last) {
        if (!(last.product > 0)) {
            rate_ *= 2;
            return;
        }
        const double longRate = last.step.squaredNorm() / last.product;
        const double shortRate = last.rate();
        std::shift_right(shortRates_.begin(), shortRates_.end(), 1);
        shortRates_[0] = shortRate;
        rate_ = shortRate < 0.8 * longRate ? std::ranges::min(shortRates_) : longRate;
    }

    const Differentiable& f_;
    LineSearch search_;
    double firstRate_;
    double rate_;
    std::vector<double> shortRates_ = std::vector(5, HUGE_VAL);
};

} // namespace

std::unique_ptr<Solver> makeGradientDescent(const Differentiable& f, const SolverSettings& settings, double rate) {
    if (hasAdaptiveRate(settings))
        return std::make_unique<AdaptiveDescent>(f, rate);
    return std::make_unique<ScheduledDescent>(f, LearningRate(settings, rate));
}

} // namespace cutpoint
