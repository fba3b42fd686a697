#include "core/numeric/algebra_kernels.h"
#include "core/solvers/line_search.h"
#include "core/solvers/solver.h"
#include "core/solvers/step_size.h"

#include <algorithm>

namespace cutpoint {
namespace {

/// A step down the loss, after which the penalties shrink the weights.
Vector proximalStep(const Objective& f, const Iterate& at, double rate) {
    Vector target = paddedZeros(f.x.columns);
    for (std::size_t j = 0; j <= f.x.columns; ++j) {
        const double lossSlope = at.gradient[j] - f.l2[j] * at.position[j];
        target[j] = softThreshold(at.position[j] - rate * lossSlope, rate * f.l1[j]) / (1 + rate * f.l2[j]);
    }
    return target;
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
        Vector target = at.position;
        for (std::size_t j = 0; j <= f_.x.columns; ++j)
            target[j] = softThreshold(target[j] - rate_ * at.gradient[j], rate_ * f_.l1[j]);
        if (search_.move(at, std::move(target)) == 0)
            return false;
        chooseRate(at, search_.previous());
        return true;
    }
    std::optional<double> firstRate() const override { return firstRate_; }

private:
    void chooseRate(const Iterate& at, const Iterate& before) {
        double stepSquared = 0, changeSquared = 0, product = 0;
        for (std::size_t j = 0; j <= f_.x.columns; ++j) {
            const double step = at.position[j] - before.position[j];
            const double change = step == 0 ? 0 : at.gradient[j] - before.gradient[j];
            stepSquared += step * step;
            changeSquared += change * change;
            product += step * change;
        }
        if (!(product > 0)) {
            rate_ *= 2;
            return;
        }
        const double bold = stepSquared / product;
        const double careful = product / changeSquared;
        std::shift_right(carefulRates_.begin(), carefulRates_.end(), 1);
        carefulRates_[0] = careful;
        rate_ = careful < 0.8 * bold ? std::ranges::min(carefulRates_) : bold;
    }

    const Objective& f_;
    LineSearch search_;
    double firstRate_;
    double rate_;
    Vector carefulRates_ = Vector(5, HUGE_VAL);
};

} // namespace

std::unique_ptr<Solver> makeGradientDescent(const Objective& f, const SolverSettings& settings) {
    if (!settings.learningRate && settings.schedule == Schedule::Auto)
        return std::make_unique<AdaptiveDescent>(f);
    const double rate = settings.learningRate ? *settings.learningRate : 1 / largestCurvature(f);
    return std::make_unique<ScheduledDescent>(f, rate, settings.schedule);
}

} // namespace cutpoint
