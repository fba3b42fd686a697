#include "core/families/linear/solvers/descent.h"

#include "core/families/linear/solvers/hinge_smoothing.h"
#include "core/families/linear/solvers/plan.h"
#include "core/families/linear/solvers/separation.h"
#include "core/optimise/learning_rate.h"

#include <numbers>

namespace cutpoint {
namespace {

/// With zero weights every margin is zero, and class weights average 1.
double objectiveAtZero(const Objective& f) {
    return f.hinge ? 1 : std::numbers::ln2;
}

bool formsHessians(SolverKind kind) {
    return kind == SolverKind::Newton || kind == SolverKind::Cd;
}

} // namespace

Descent::Descent(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const SolverSettings& settings,
                 Random random, const Poll& poll)
    : model_(model), settings_(settings), spreads_(columnSpreads(x, y, poll)),
      bulks_(model.loss == Loss::Logistic && !model.isPenalised() ? dwarfedBulks(x, spreads_) : std::vector<Bulk>()),
      f_(x, y, model,
         centredOn(formsHessians(settings.kind) ? bulks_ : std::vector<Bulk>(), basisFor(settings, x, spreads_, model),
                   x),
         poll),
      solver_(makeSolver(f_, model, settings, random)), rule_(stoppingRule()) {}

void Descent::startAt(const LinearModel& model) {
    at_.position = f_.basis.coordinatesOf(model.weights, model.intercept);
    if (isStochastic(settings_.kind))
        f_.measure(at_);
    else
        f_.evaluate(at_);
}

Termination Descent::run(int firstEpoch, const std::function<void(int)>& onEpoch) {
    SolverSettings remaining = settings_;
    *remaining.epochs -= firstEpoch;
    const auto onStep = [&](int steps) { onEpoch(firstEpoch + steps); };
    const double worst = std::max(at_.objective, objectiveAtZero(f_));
    if (f_.hinge || f_.penalised || model_.firth)
        return minimise(*solver_, *rule_, remaining, worst, at_, onStep);

    SeparationRule separation(bulkRule(std::move(rule_), f_, bulks_, *settings_.tolerance), *solver_,
                              !columnsThatSeparate(f_.x, spreads_).empty(), patienceOf(settings_.kind),
                              *settings_.tolerance);
    const Termination termination = minimise(*solver_, separation, remaining, worst, at_, onStep);
    if (termination == Termination::Diverged)
        return termination;
    const bool separated = separation.isProved() ||
                           (settings_.kind != SolverKind::Newton && newtonFindsSeparation(f_.x, f_.y, model_, f_.poll));
    return separated ? Termination::Separated : termination;
}

std::unique_ptr<StoppingRule> Descent::stoppingRule() {
    const double tolerance = *settings_.tolerance;
    const bool fixedSteps = settings_.kind == SolverKind::Gd && !hasAdaptiveRate(settings_);
    if (isStochastic(settings_.kind) || (f_.hinge && fixedSteps))
        return plateau(f_, *solver_, objectiveAtZero(f_), tolerance);
    if (!f_.hinge)
        return smallGradient(f_, *solver_, tolerance);
    return hingeSmoothing(f_, *solver_, patienceOf(settings_.kind), tolerance);
}

bool newtonFindsSeparation(const DesignMatrix& x, BinaryLabelSpan y, const LinearSettings& model, const Poll& poll) {
    const SolverSettings newton = withDefaults({.epochs = 60}, x, y, model);
    if (newton.kind != SolverKind::Newton)
        return false;
    Descent descent(x, y, model, newton, Random(0), poll);
    descent.startAt({std::vector<double>(x.columns)});
    return descent.run(0, [](int) {}) == Termination::Separated;
}

} // namespace cutpoint
