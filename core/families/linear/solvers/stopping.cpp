#include "core/families/linear/solvers/stopping.h"

#include <algorithm>

namespace cutpoint {
namespace {

class SmallGradient : public StoppingRule {
public:
    SmallGradient(const Objective& f, const Solver& solver, double tolerance)
        : f_(f), solver_(solver), tolerance_(tolerance) {}

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        const double residual = f_.residual(at);
        idleEpochs_ = at.value < bestValue_ || residual < bestResidual_ ? 0 : idleEpochs_ + 1;
        bestValue_ = std::min(bestValue_, at.value);
        bestResidual_ = std::min(bestResidual_, residual);
        const bool met = residual < tolerance_;

        // Features of a tiny size meet any tolerance at once, and those of a huge size never can. So the gradient
        // must be small in the solver's own basis too, and that is enough once rounding has the last word.
        const bool stalled = !moved || (idleEpochs_ >= 10 && residual < 1e-10);
        if (met && (stalled || (solver_.settled() && f_.scaledResidual(at) < tolerance_)))
            return Termination::Converged;
        return stalled && tolerance_ > 0 ? std::optional(Termination::EpochLimit) : std::nullopt;
    }

private:
    const Objective& f_;
    const Solver& solver_;
    double tolerance_;
    double bestValue_ = HUGE_VAL;
    double bestResidual_ = HUGE_VAL;
    int idleEpochs_ = 0;
};

class NoImprovement : public StoppingRule {
public:
    NoImprovement(const Solver& solver, double startValue, double tolerance)
        : solver_(solver), startValue_(startValue), tolerance_(tolerance) {}

    std::optional<Termination> judge(Iterate& at, bool) override {
        lows_.add(at.objective);
        const double fall = lows_.fallOver(std::max<std::size_t>(10, lows_.size() / 10));
        // A rate that is far too small also improves little, but no less than it ever did.
        const bool slowed = fall <= 0.005 * std::abs(startValue_ - lows_.lowest());
        const bool done = slowed && solver_.settled() && fall < tolerance_ * lows_.lowest();
        return done ? std::optional(Termination::Converged) : std::nullopt;
    }

private:
    const Solver& solver_;
    double startValue_;
    double tolerance_;
    Lows lows_;
};

class SharpCorner : public StoppingRule {
public:
    SharpCorner(Objective& f, Solver& solver, std::size_t patience, double tolerance)
        : f_(f), solver_(solver), patience_(patience), tolerance_(tolerance) {
        f.loss.sharpness = 2;
    }

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        constexpr double sharpest = 1e12;
        lows_.add(at.value);
        const double rounding = at.value - at.objective;
        const double allowed = tolerance_ * at.objective;
        if (moved && lows_.fallOver(patience_) > 0.02 * std::max(rounding, allowed))
            return {};
        if (rounding < allowed)
            return Termination::Converged;
        if (f_.loss.sharpness >= sharpest)
            return tolerance_ > 0 ? std::optional(Termination::EpochLimit) : std::nullopt;
        f_.loss.sharpness *= 3;
        f_.evaluate(at);
        solver_.forget();
        lows_.clear();
        lows_.add(at.value);
        return {};
    }

private:
    Objective& f_;
    Solver& solver_;
    std::size_t patience_;
    double tolerance_;
    Lows lows_;
};

} // namespace

std::unique_ptr<StoppingRule> smallGradient(const Objective& f, const Solver& solver, double tolerance) {
    return std::make_unique<SmallGradient>(f, solver, tolerance);
}

std::unique_ptr<StoppingRule> noImprovement(const Solver& solver, double startValue, double tolerance) {
    return std::make_unique<NoImprovement>(solver, startValue, tolerance);
}

std::unique_ptr<StoppingRule> sharpCorner(Objective& f, Solver& solver, std::size_t patience, double tolerance) {
    return std::make_unique<SharpCorner>(f, solver, patience, tolerance);
}

} // namespace cutpoint
