#include "core/base/text.h"
#include "core/model/penalty.h"
#include "core/output/python_parts.h"

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

constexpr const char* meanLossClass = R"(class MeanLoss(%1):
    """Cutpoint adds the penalty to the mean loss, so C depends on the rows of each fit."""

    def fit(self, X, y):
        self.C = 1 / (len(y) * PENALTY)
        return super().fit(X, y))";

} // namespace

void addClassifier(PythonCode& code, const Run& run, PythonEstimator estimator) {
    const ModelSettings& model = run.fit->recipe.model;
    if (const Progress& progress = run.fit->progress();
        progress.solver && run.fit->family->convex && !progress.converged())
        code.caveats << "Cutpoint's solver had not converged. This script seeks the optimum, so its numbers differ.";
    // A C that is the same for every fold is a different L2 for each.
    if (!cOption().in(run.fit->recipe) && std::ranges::any_of(run.folds, [&](const Fold& fold) {
            return Penalty::of(fold.fit->recipe) != Penalty::of(run.fit->recipe);
        }))
        code.caveats << "Cutpoint chose a penalty for each fold. This script gives every fold the final model's, so "
                        "its scores differ a little.";
    if (model.classWeight == ClassWeight::Balanced && !estimator.weighsClasses)
        estimator.arguments << "class_weight=\"balanced\"";

    QStringList lines;
    if (estimator.penalty) {
        lines << "PENALTY = " + formatExact(*estimator.penalty) + "  # L1 + L2";
        if (!run.folds.empty() || !run.fit->calibrations.empty())
            code.definitions << QString(meanLossClass).arg(std::exchange(estimator.name, "MeanLoss"));
        else
            estimator.arguments.prepend("C=1 / (train.sum() * PENALTY)");
    }
    lines << pythonItems("classifier = " + estimator.name + '(', estimator.arguments, ")");
    if (estimator.oneVsRest)
        lines << "classifier = " + code.use("multiclass", "OneVsRestClassifier") + "(classifier)";
    code.steps << lines.join('\n');
}

} // namespace cutpoint
