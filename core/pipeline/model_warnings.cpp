#include "core/pipeline/model_warnings.h"

#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/experiment/keys.h"
#include "core/pipeline/prepared.h"

namespace cutpoint {
namespace {

Warning warningOf(const Fit& fit, const LabelledRows& rows, const Job& job) {
    return fit.family->diagnose ? fit.family->diagnose(fit, rows, job) : *fit.progress().warning;
}

/// One warning for each way in which folds ended badly.
void addFoldWarnings(const Run& run, Warnings& warnings, const Job& job) {
    std::map<Termination, std::vector<std::size_t>> foldsByTermination;
    for (std::size_t fold = 0; fold < run.folds.size(); ++fold)
        if (const Progress& progress = run.folds[fold].fit->progress(); progress.warning)
            foldsByTermination[progress.termination].push_back(fold);
    for (const auto& [termination, folds] : foldsByTermination) {
        QStringList numbers;
        for (const std::size_t fold : folds)
            numbers << QString::number(fold + 1);
        addWarningsAbout(
            (folds.size() == 1 ? Text::tr("Fold %1") : Text::tr("Folds %1")).arg(numbers.join(", ")),
            {warningOf(*run.folds[folds.front()].fit, run.data->train.at((*run.splits)[folds.front()].train), job)},
            warnings);
    }
}

} // namespace

Warnings modelWarnings(const Run& run, const Job& job) {
    const Fit& fit = *run.fit;
    Warnings warnings = fit.notes;
    if (fit.progress().warning)
        warnings.push_back(warningOf(fit, run.data->train, job));
    addFoldWarnings(run, warnings, job);
    if (fit.recipe.model.classWeight == ClassWeight::Balanced && showsProbability(fit.scale) &&
        fit.calibrations.empty())
        warnings.push_back({warning_codes::weightedProbabilities,
                            Text::tr("With balanced class weights, the probabilities are those of equally common "
                                     "classes: they overstate the rarer one."),
                            Remedy{Text::tr("Calibrate them"), keys::modelCalibration, "platt"}});
    return warnings;
}

} // namespace cutpoint
