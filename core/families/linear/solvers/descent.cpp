#include "core/families/linear/solvers/descent.h"

#include "core/families/linear/solvers/plan.h"
#include "core/families/linear/solvers/separation.h"
#include "core/families/linear/solvers/step_size.h"

#include <numbers>

namespace cutpoint {
namespace {

/// With zero weights every margin is zero, and class weights average 1.
double objectiveAtZero(const Objective& f) {
    return f.hinge ? 1 : std::numbers::ln2;
}

} // namespace

Descent::Descent(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& settings,
                 Random random, const Poll& poll)
    : model_(model), settings_(settings), spreads_(columnSpreads(x, y, poll)),
      f_(x, y, model, basisFor(settings, x, spreads_, model), poll), solver_(makeSolver(f_, model, settings, random)),
      aColumnSeparates_(aColumnSeparates(x, spreads_)) {}

Termination Descent::run(std::span<const double> weights, double intercept, const std::function<void(int)>& onEpoch) {
    const std::unique_ptr<StoppingRule> rule = stoppingRule();
    at_.position = weights.empty() ? paddedZeros(f_.x.columns) : f_.basis.coordinatesOf(weights, intercept);
    if (isStochastic(settings_.kind))
        f_.measure(at_);
    else
        f_.evaluate(at_);
    onEpoch(0);

    const double worst = std::max(at_.objective, objectiveAtZero(f_));
    const Termination ending = runEpochs(*rule, onEpoch);
    // Where zero is itself the optimum, a noisy solver ends a hair above it.
    if (!(at_.objective <= worst * (1 + 1e-3)))
        return Termination::Diverged;
    return mayBeSeparated() && (isProvedSeparated() || newtonFindsSeparation()) ? Termination::Separated : ending;
}

std::unique_ptr<StoppingRule> Descent::stoppingRule() {
    const double tolerance = *settings_.tolerance;
    const bool fixedSteps = settings_.kind == SolverKind::Gd && !hasFreeRate(settings_);
    if (isStochastic(settings_.kind) || (f_.hinge && fixedSteps))
        return noImprovement(*solver_, objectiveAtZero(f_), tolerance);
    if (!f_.hinge)
        return smallGradient(f_, *solver_, tolerance);
    return sharpCorner(f_, *solver_, patience(), tolerance);
}

/// How many epochs show what the solver can still do.
std::size_t Descent::patience() const {
    return settings_.kind == SolverKind::Newton || settings_.kind == SolverKind::Cd ? 2 : 20;
}

Termination Descent::runEpochs(StoppingRule& rule, const std::function<void(int)>& onEpoch) {
    constexpr int slowRun = 200;
    const bool everyEpoch = *settings_.tolerance == 0;
    bool stalled = false;
    for (int epoch = 0; epoch < *settings_.epochs;) {
        const bool moved = solver_->advance(at_);
        if (!std::isfinite(at_.value))
            return Termination::Diverged;
        if (moved || everyEpoch)
            onEpoch(++epoch);
        if (mayBeSeparated() && hasFinishedSeparating() && !everyEpoch)
            return Termination::Separated;
        const std::optional<Termination> ending = rule.judge(at_, moved);
        stalled |= ending == Termination::Converged;
        if (stalled || (epoch == slowRun && !everyEpoch))
            locateOptimum();
        if (ending && isNearOptimum())
            return *ending;
    }
    return stalled && isNearOptimum() ? Termination::Converged : Termination::EpochLimit;
}

/// Noisy steps stall in the same way at the optimum and far from it. A rough run of an exact solver tells which.
void Descent::locateOptimum() {
    if (optimum_ || !isStochastic(settings_.kind) || settings_.learningRate)
        return;
    const SolverSettings rough{.epochs = 100, .tolerance = f_.hinge ? 1e-2 : 1e-5};
    Descent exact(f_.x, f_.y, model_, withDefaults(rough, f_.x, f_.y, model_), Random(0), f_.poll);
    exact.run(weights(), intercept(), [](int) {});
    optimum_ = exact.objective();
    if (!isNearOptimum() && hasFreeRate(settings_))
        solver_->aimAt(*optimum_);
}

bool Descent::isNearOptimum() const {
    return !optimum_ || at_.objective <= *optimum_ * (1 + std::max(0.01, *settings_.tolerance));
}

/// With separated classes, more epochs only inflate the weights: once no row is on the wrong side, but for a few that
/// centre the boundary, or once the rows that overlap have been fitted.
bool Descent::hasFinishedSeparating() {
    constexpr int mostFaultlessEpochs = 5;
    constexpr double slightFall = 1e-5;
    faultlessEpochs_ += at_.faultless;
    lows_.add(at_.objective);
    if (at_.faultless)
        return faultlessEpochs_ >= mostFaultlessEpochs;
    return isProvedSeparated() && lows_.fallOver(patience()) < slightFall * at_.objective;
}

bool Descent::isProvedSeparated() const {
    return aColumnSeparates_ || faultlessEpochs_ > 0 || solver_->foundSeparation();
}

/// The other solvers only grow slow, as they do for many reasons. Newton's method can tell why.
bool Descent::newtonFindsSeparation() const {
    const SolverSettings newton = withDefaults({.epochs = 60}, f_.x, f_.y, model_);
    if (settings_.kind == SolverKind::Newton || newton.kind != SolverKind::Newton)
        return false;
    return Descent(f_.x, f_.y, model_, newton, Random(0), f_.poll).run({}, 0, [](int) {}) == Termination::Separated;
}

} // namespace cutpoint
