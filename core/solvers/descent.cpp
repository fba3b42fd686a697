#include "core/solvers/descent.h"

#include "core/numeric/moments.h"
#include "core/solvers/plan.h"
#include "core/solvers/separation.h"

#include <numbers>

namespace cutpoint {
namespace {

/// With zero weights every margin is zero, and class weights average 1.
double objectiveAtZero(const Objective& f) {
    return f.hinge ? 1 : std::numbers::ln2;
}

} // namespace

Descent::Descent(const DesignMatrix& x, LabelSpan y, const ModelSettings& model, const SolverSettings& settings,
                 Random random, const Poll& poll)
    : model_(model), settings_(settings), spreads_(columnSpreads(x, y, poll)),
      f_(x, y, model, basisFor(settings, x, spreads_, model), poll), solver_(makeSolver(f_, model, settings, random)) {}

Ending Descent::run(std::span<const double> weights, double intercept, const std::function<void(int)>& onEpoch) {
    const std::unique_ptr<StoppingRule> rule = stoppingRule();
    at_.position = weights.empty() ? paddedZeros(f_.x.columns) : f_.basis.coordinatesOf(weights, intercept);
    if (isStochastic(settings_.kind))
        f_.measure(at_);
    else
        f_.evaluate(at_);
    onEpoch(0);

    const double worst = std::max(at_.objective, objectiveAtZero(f_));
    const Ending ending = runEpochs(*rule, onEpoch);
    // Where zero is itself the optimum, a noisy solver ends a hair above it.
    if (!(at_.objective <= worst * (1 + 1e-3)))
        return Ending::Diverged;
    return mayBeSeparated() && isSeparated() ? Ending::Separated : ending;
}

std::unique_ptr<StoppingRule> Descent::stoppingRule() {
    const double tolerance = *settings_.tolerance;
    const bool fixedSteps =
        settings_.kind == SolverKind::Gd && (settings_.learningRate || settings_.schedule != Schedule::Auto);
    if (isStochastic(settings_.kind) || (f_.hinge && fixedSteps))
        return noImprovement(objectiveAtZero(f_), tolerance);
    if (!f_.hinge)
        return smallGradient(f_, *solver_, tolerance);
    const bool secondOrder = settings_.kind == SolverKind::Newton || settings_.kind == SolverKind::Cd;
    return sharpCorner(f_, *solver_, secondOrder ? 2 : 20, tolerance);
}

Ending Descent::runEpochs(StoppingRule& rule, const std::function<void(int)>& onEpoch) {
    // Once no row is on the wrong side, more epochs only inflate the weights. A few still centre the boundary.
    constexpr int mostFaultlessEpochs = 5;
    const bool everyEpoch = *settings_.tolerance == 0;
    for (int epoch = 0; epoch < *settings_.epochs;) {
        const bool moved = solver_->advance(at_);
        if (!std::isfinite(at_.value))
            return Ending::Diverged;
        if (moved || everyEpoch)
            onEpoch(++epoch);
        faultlessEpochs_ += at_.faultless;
        if (mayBeSeparated() && !everyEpoch && at_.faultless && faultlessEpochs_ >= mostFaultlessEpochs)
            return Ending::Separated;
        if (const std::optional<Ending> ending = rule.judge(at_, moved))
            return *ending;
    }
    return Ending::EpochLimit;
}

bool Descent::isSeparated() const {
    if (faultlessEpochs_ > 0 || solver_->foundSeparation() || aColumnSeparates(f_.x, spreads_))
        return true;
    if (settings_.kind == SolverKind::Newton || f_.x.columns > mostPairedColumns)
        return false;
    // The other solvers only grow slow, as they do for many reasons. Newton's method can tell why.
    const SolverSettings newton = withDefaults({.kind = SolverKind::Newton, .epochs = 60}, f_.x, f_.y, model_);
    return Descent(f_.x, f_.y, model_, newton, Random(0), f_.poll).run({}, 0, [](int) {}) == Ending::Separated;
}

} // namespace cutpoint
