#include "core/model/solver_summary.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/experiment/solver_choices.h"
#include "core/model/json.h"
#include "core/model/penalty.h"

namespace cutpoint {
namespace {

QString terminationSentence(const Progress& progress) {
    const QString epoch = formatCount(progress.steps);
    switch (progress.termination) {
    case Termination::Converged:
        return Text::tr("It converged at epoch %1 (tolerance %2).")
            .arg(epoch, formatNumber(progress.solver->tolerance));
    case Termination::LevelledOff:
        return Text::tr("Its objective levelled off at epoch %1.").arg(epoch);
    case Termination::Stopped:
        return Text::tr("Training was stopped by hand at epoch %1, before it converged.").arg(epoch);
    case Termination::Diverged:
        return Text::tr("It diverged, and ended at epoch %1.").arg(epoch);
    case Termination::Separated:
        return Text::tr("The classes are separable, so there is no finite optimum; training ended at epoch %1.")
            .arg(epoch);
    case Termination::EpochLimit:
        break;
    }
    return Text::tr("It ended at epoch %1 without meeting a test of convergence.").arg(epoch);
}

/// The setting most likely to bring a fit that ran out of epochs to its optimum.
Remedy convergenceRemedy(const SolverSettings& typed, const Progress& progress) {
    if (typed.tolerance == 0.0)
        return {Text::tr("Stop when it converges"), keys::solverTolerance, QJsonValue()};
    if (typed.epochs)
        return {Text::tr("Train until it converges"), keys::solverEpochs, QJsonValue()};
    if (typed.kind != SolverKind::Auto)
        return {Text::tr("Use the automatic solver"), keys::solverKind, "auto"};
    return {Text::tr("Train for longer"), keys::solverEpochs, 10 * progress.stepLimit};
}

SweepPlan planLearningRate(const Recipe& recipe, const Fit& fit) {
    const std::optional<double> rate = fit.progress().solver->learningRate;
    const double centre = std::clamp(rate.value_or(0.1), 1e-27, 1e27);
    SweepPlan plan{recipe, keys::solverLearningRate, roundValues(centre / 1000, centre * 1000, {1, 3}), rate};
    // Every rate gets the epochs that the run took; given unlimited epochs, all small rates end alike.
    plan.recipe.solver.epochs = recipe.solver.epochs.value_or(std::max(fit.progress().steps, 1));
    return plan;
}

SweepPlan planPenalty(const Recipe& recipe, const Fit& fit) {
    const Penalty penalty = Penalty::of(fit.recipe);
    const bool lasso = penalty.l1 > 0;
    SweepPlan plan{recipe, (lasso ? l1Option() : l2Option()).key, roundValues(1e-5, lasso ? 0.5 : 10)};
    if (penalty.any())
        plan.current = lasso ? penalty.l1 : penalty.l2;
    // Where there is one optimum, the path is that of the optimum, whichever solver the run is showing.
    plan.warmStart = fit.family->convex;
    if (fit.family->convex)
        plan.recipe.solver = {};
    return plan;
}

} // namespace

Steps epochSteps() {
    return {Text::tr("epoch"), Text::tr("epochs"), keys::solverEpochs};
}

std::optional<Warning> solverWarning(const SolverSettings& typed, const Progress& progress) {
    if (progress.termination == Termination::EpochLimit)
        return Warning{
            warning_codes::notConverged,
            Text::tr("The solver had not converged when it stopped at epoch %1.").arg(formatCount(progress.steps)),
            convergenceRemedy(typed, progress)};
    if (progress.termination == Termination::Diverged)
        return Warning{warning_codes::diverged,
                       Text::tr("Training diverged: the objective rose instead of falling. Lower the learning rate."),
                       Remedy{Text::tr("Choose the rate for me"), keys::solverLearningRate, QJsonValue()}};
    return std::nullopt;
}

void requireSavable(bool finite) {
    if (!finite)
        throw InputError(
            Text::tr("This model's weights have overflowed, so it cannot be saved. Lower the learning rate."));
}

QString solverOutcome(const Progress& progress) {
    const QString solver = choiceOf(progress.solver->kind).label;
    const QString epoch = formatCount(progress.steps);
    switch (progress.termination) {
    case Termination::Converged:
        return Text::tr("%1 converged at epoch %2").arg(solver, epoch);
    case Termination::LevelledOff:
        return Text::tr("%1 levelled off at epoch %2").arg(solver, epoch);
    case Termination::Diverged:
        return Text::tr("%1 diverged").arg(solver);
    case Termination::Separated:
        return Text::tr("some or all rows separate, so there is no optimum");
    default:
        // With no tolerance the solver never looks for convergence.
        return (progress.solver->tolerance == 0 ? Text::tr("%1 ended at epoch %2")
                                                : Text::tr("%1 had not converged by epoch %2"))
            .arg(solver, epoch);
    }
}

QStringList solverSentences(const Fit& fit) {
    const SolverSettings& typed = fit.recipe.solver;
    const SolverSettings& used = *fit.progress().solver;
    QStringList details{choiceOf(used.kind).label};
    if (used.learningRate && takesLearningRate(used.kind))
        details << (typed.learningRate
                        ? Text::tr("learning rate %1").arg(formatNumber(typed.learningRate, 6))
                        : Text::tr("first step %1 (chosen from the data)").arg(formatNumber(used.learningRate)));
    if (typed.schedule != Schedule::Auto && takesSchedule(used.kind))
        details << (typed.schedule == Schedule::Constant ? Text::tr("constant steps") : Text::tr("decaying steps"));
    if (takesBatchSize(used.kind))
        details << Text::tr("batch size %1").arg(used.batchSize);
    return {Text::tr("The solver was %1.").arg(details.join(", ")), terminationSentence(fit.progress())};
}

QJsonObject solverReport(const Progress& progress) {
    QJsonObject json{{"solver", choiceOf(progress.solver->kind).name},
                     {"converged", progress.converged()},
                     {"epochs", progress.steps},
                     {"objective", numberJson(progress.objective)}};
    if (progress.solver->learningRate)
        json["learning_rate"] = numberJson(progress.solver->learningRate);
    return json;
}

SweepKind learningRateSweep() {
    return {"rate", Text::tr("Learning rate"),
            [](const Recipe& recipe) { return takesLearningRate(recipe.solver.kind); }, planLearningRate};
}

SweepKind penaltySweep() {
    return {"penalty", Text::tr("Penalty"), nullptr, planPenalty};
}

} // namespace cutpoint
