#include "core/families/linear/solvers/line_search.h"
#include "core/families/linear/solvers/secant_memory.h"
#include "core/families/linear/solvers/solver.h"
#include "core/families/linear/solvers/step_size.h"

#include <algorithm>
#include <vector>

namespace cutpoint {
namespace {

/// A step down the loss, after which the penalties shrink the weights.
Vector proximalStep(const Objective& f, const Iterate& at, double rate) {
    const Vector lossGradient = at.gradient - f.l2.cwiseProduct(at.position);
    return f.shrunk(at.position - rate * lossGradient, rate).array() / (1 + rate * f.l2.array());
}

/// Takes each step as the rate and the schedule say, wherever it leads.
class ScheduledDescent : public Solver {
public:
    ScheduledDescent(const Objective& f, double rate, Schedule schedule) : f_(f), rate_(rate), schedule_(schedule) {}

    bool advance(Iterate& at) override {
        at.position = proximalStep(f_, at, rate_ * scheduled(schedule_, epochs_++));
        f_.evaluate(at);
        return true;
    }
    std::optional<double> firstRate() const override { return rate_; }

private:
    const Objective& f_;
    double rate_;
    Schedule schedule_;
    int epochs_ = 0;
};

/// Takes each rate from the curvature met in the last step (Barzilai and Borwein, 1988; the choice between their two
/// rates is that of Frassoldati, Zanni and Zanghirati, 2008), and never goes uphill.
class AdaptiveDescent : public Solver {
public:
    explicit AdaptiveDescent(const Objective& f)
        : f_(f), search_(f), firstRate_(1 / largestCurvature(f)), rate_(firstRate_) {}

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
        const double bold = last.step.squaredNorm() / last.product;
        const double careful = last.rate();
        std::shift_right(carefulRates_.begin(), carefulRates_.end(), 1);
        carefulRates_[0] = careful;
        rate_ = careful < 0.8 * bold ? std::ranges::min(carefulRates_) : bold;
    }

    const Objective& f_;
    LineSearch search_;
    double firstRate_;
    double rate_;
    std::vector<double> carefulRates_ = std::vector(5, HUGE_VAL);
};

} // namespace

std::unique_ptr<Solver> makeGradientDescent(const Objective& f, const SolverSettings& settings) {
    if (hasFreeRate(settings))
        return std::make_unique<AdaptiveDescent>(f);
    const double rate = settings.learningRate ? *settings.learningRate : 1 / largestCurvature(f);
    return std::make_unique<ScheduledDescent>(f, rate, settings.schedule);
}

} // namespace cutpoint
