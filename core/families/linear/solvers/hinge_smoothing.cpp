#include "core/families/linear/solvers/hinge_smoothing.h"

#include <algorithm>

namespace cutpoint {
namespace {

class HingeSmoothing : public StoppingRule {
public:
    HingeSmoothing(Objective& f, Solver& solver, std::size_t patience, double tolerance)
        : f_(f), solver_(solver), patience_(patience), tolerance_(tolerance) {
        f.loss.sharpness = 2;
    }

    std::optional<Termination> judge(Iterate& at, bool moved) override {
        constexpr double sharpest = 1e12;
        best_.add(at.value);
        const double smoothing = at.value - at.objective;
        const double allowed = tolerance_ * at.objective;
        if (moved && best_.fallOver(patience_) > 0.02 * std::max(smoothing, allowed))
            return {};
        if (smoothing < allowed)
            return Termination::Converged;
        if (f_.loss.sharpness >= sharpest)
            return tolerance_ > 0 ? std::optional(Termination::EpochLimit) : std::nullopt;
        f_.loss.sharpness *= 3;
        f_.evaluate(at);
        solver_.forget();
        best_.clear();
        best_.add(at.value);
        return {};
    }

private:
    Objective& f_;
    Solver& solver_;
    std::size_t patience_;
    double tolerance_;
    RunningMinimum best_;
};

} // namespace

std::unique_ptr<StoppingRule> hingeSmoothing(Objective& f, Solver& solver, std::size_t patience, double tolerance) {
    return std::make_unique<HingeSmoothing>(f, solver, patience, tolerance);
}

} // namespace cutpoint
