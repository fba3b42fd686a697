#include "core/pipeline/model_warnings.h"

#include "core/base/text.h"
#include "core/pipeline/prepared.h"

namespace cutpoint {
namespace {

Warnings endingWarnings(const LinearFit& fit, const SolverSettings& solver) {
    switch (fit.termination) {
    case Termination::EpochLimit:
        return {{"not-converged",
                 Text::tr("The solver had not converged when it stopped at epoch %1.").arg(formatCount(fit.epochs)),
                 convergenceRemedy(solver, fit)}};
    case Termination::Separated:
        return {{"separation",
                 Text::tr("The features separate some or all of the training rows perfectly, so the weights would grow "
                          "without end. Use Firth's estimate, or add a penalty."),
                 firthRemedy()}};
    case Termination::Diverged:
        return {{"diverged",
                 Text::tr("Training diverged: the objective rose instead of falling. Lower the learning rate."),
                 Remedy{Text::tr("Choose the rate for me"), "solver.learning_rate", QJsonValue()}}};
    default:
        return {};
    }
}

/// One warning for each way in which folds ended badly.
void addFoldWarnings(const Run& run, Warnings& warnings) {
    std::map<Termination, std::vector<std::size_t>> foldsByEnding;
    for (std::size_t fold = 0; fold < run.folds.size(); ++fold)
        foldsByEnding[run.folds[fold].fit->linear()->termination].push_back(fold);
    for (const auto& [ending, folds] : foldsByEnding) {
        QStringList numbers;
        for (const std::size_t fold : folds)
            numbers << QString::number(fold + 1);
        addWarningsAbout((folds.size() == 1 ? Text::tr("Fold %1") : Text::tr("Folds %1")).arg(numbers.join(", ")),
                         endingWarnings(*run.folds[folds.front()].fit->linear(), run.recipe.solver), warnings);
    }
}

} // namespace

Remedy firthRemedy() {
    return {Text::tr("Use Firth's estimate"), "model.firth", true};
}

Remedy convergenceRemedy(const SolverSettings& solver, const LinearFit& fit) {
    if (solver.tolerance == 0.0)
        return {Text::tr("Stop when it converges"), "solver.tolerance", QJsonValue()};
    if (solver.epochs)
        return {Text::tr("Train until it converges"), "solver.epochs", QJsonValue()};
    if (solver.kind != SolverKind::Auto)
        return {Text::tr("Use the automatic solver"), "solver.kind", "auto"};
    return {Text::tr("Train for longer"), "solver.epochs", 10 * fit.epochLimit};
}

Warnings modelWarnings(const Run& run) {
    Warnings warnings;
    if (const LinearFit* linear = run.fit->linear()) {
        warnings = endingWarnings(*linear, run.recipe.solver);
        addFoldWarnings(run, warnings);
    }
    if (usesFeatures(run.recipe.model) && run.recipe.model.classWeight == ClassWeight::Balanced &&
        showsProbability(run.fit->scale) && run.fit->calibration.kind == CalibrationKind::None)
        warnings.push_back({"weighted-probabilities",
                            Text::tr("With balanced class weights, the probabilities are those of equally common "
                                     "classes: they overstate the rarer one."),
                            Remedy{Text::tr("Calibrate them"), "model.calibration", "platt"}});
    return warnings;
}

} // namespace cutpoint
