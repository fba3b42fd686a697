#include "core/optimise/stopping.h"

#include <algorithm>

namespace cutpoint {
namespace {

class SmallGradient : public StoppingRule {
public:
    SmallGradient(const Differentiable& f, const Solver& solver, double tolerance)
        : f_(f), solver_(solver), tolerance_(tolerance) {}

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        const double residual = f_.residual(at);
        idleEpochs_ = at.value < bestValue_ || residual < bestResidual_ ? 0 : idleEpochs_ + 1;
        bestValue_ = std::min(bestValue_, at.value);
        bestResidual_ = std::min(bestResidual_, residual);
        const bool met = residual < tolerance_;

        // Features of a tiny size meet any tolerance at once, and those of a huge size never can. So the gradient
        // must be small in the solver's own basis too, which is enough once progress is below floating-point
        // precision.
        const bool stalled = !moved || (idleEpochs_ >= 10 && residual < 1e-10);
        if (met && (stalled || (solver_.settled() && f_.scaledResidual(at) < tolerance_)))
            return Termination::Converged;
        return stalled && tolerance_ > 0 ? std::optional(Termination::EpochLimit) : std::nullopt;
    }

private:
    const Differentiable& f_;
    const Solver& solver_;
    double tolerance_;
    double bestValue_ = HUGE_VAL;
    double bestResidual_ = HUGE_VAL;
    int idleEpochs_ = 0;
};

class Plateau : public StoppingRule {
public:
    Plateau(const Differentiable& f, const Solver& solver, double startValue, double tolerance, std::size_t patience)
        : f_(f), solver_(solver), startValue_(startValue), tolerance_(tolerance), patience_(patience) {}

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        best_.add(at.objective);
        const double fall = best_.fallOver(std::max(patience_, best_.size() / 10));
        // A rate that is far too small gains little from the start. That is no plateau, so the recent fall must also
        // be small beside the whole fall.
        const bool slowed = fall <= 0.005 * std::abs(startValue_ - best_.lowest());
        const bool level = slowed && solver_.settled() && fall < tolerance_ * best_.lowest();
        if (!level && (moved || tolerance_ == 0))
            return {};
        Iterate last{.position = at.position};
        f_.evaluate(last);
        return f_.residual(last) < 1e-4 * last.objective ? Termination::Converged : Termination::LevelledOff;
    }

private:
    const Differentiable& f_;
    const Solver& solver_;
    double startValue_;
    double tolerance_;
    std::size_t patience_;
    RunningMinimum best_;
};

} // namespace

std::unique_ptr<StoppingRule> smallGradient(const Differentiable& f, const Solver& solver, double tolerance) {
    return std::make_unique<SmallGradient>(f, solver, tolerance);
}

std::unique_ptr<StoppingRule> plateau(const Differentiable& f, const Solver& solver, double startValue,
                                      double tolerance, std::size_t patience) {
    return std::make_unique<Plateau>(f, solver, startValue, tolerance, patience);
}

Termination minimise(Solver& solver, StoppingRule& rule, const SolverSettings& settings, double worstValue, Iterate& at,
                     const std::function<void(int)>& onEpoch) {
    onEpoch(0);
    std::optional<Termination> termination;
    for (int epoch = 0; epoch < *settings.epochs && !termination;) {
        const bool moved = solver.advance(at);
        if (!std::isfinite(at.value))
            return Termination::Diverged;
        if (moved || *settings.tolerance == 0)
            onEpoch(++epoch);
        termination = rule.judge(at, moved);
    }
    // Where the start is itself the optimum, a noisy solver ends slightly above it.
    return at.objective <= worstValue * (1 + 1e-3) ? termination.value_or(Termination::EpochLimit)
                                                   : Termination::Diverged;
}

} // namespace cutpoint
