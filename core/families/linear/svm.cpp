#include "core/base/text.h"
#include "core/families/linear/linear_classifier.h"
#include "core/model/solver_summary.h"

namespace cutpoint {
namespace {

ModelPtr trainSvm(const TrainingSet& set, const Job& job) {
    const Penalty penalty = Penalty::of(set.recipe);
    return trainLinear(set, {Loss::Hinge, penalty.l1, penalty.l2, set.recipe.model.classWeight}, job);
}

QStringList svmMethods(const Fit& fit, const Dataset& data) {
    return QStringList{penaltySentence(
               Text::tr("The model was a linear support vector machine, minimising mean hinge loss + %1 with the "
                        "intercept unpenalised (C = %2 in scikit-learn)."),
               fit, data)} +
           solverSentences(fit);
}

PythonEstimator svmEstimator(PythonCode& code, const Fit& fit, const Dataset& data) {
    const auto [l1, l2] = Penalty::of(fit.recipe);
    if (l1 > 0) {
        code.caveats << "For hinge loss with an L1 penalty scikit-learn has only SGD, which ends near the optimum.";
        return {.name = code.use("linear_model", "SGDClassifier"),
                .arguments = {"penalty=\"elasticnet\"", "alpha=" + formatExact(l1 + l2),
                              "l1_ratio=" + formatExact(l1 / (l1 + l2)), "learning_rate=\"adaptive\"", "eta0=0.01",
                              "tol=1e-7", "n_iter_no_change=20", "max_iter=10_000", "random_state=0"},
                .needsCentring = true,
                .hasMargins = true};
    }
    // The exact solver takes time in the square of the rows.
    if (data.train.rows.size() <= 20000)
        return {.name = code.use("svm", "SVC"),
                .arguments = {"kernel=\"linear\"", "tol=1e-6"},
                .penalty = l2,
                .hasMargins = true};
    code.caveats << "LinearSVC penalises the intercept a little, which Cutpoint does not. SVC is exact, but slow.";
    return {.name = code.use("svm", "LinearSVC"),
            .arguments = {"loss=\"hinge\"", "dual=True", "intercept_scaling=10", "max_iter=100_000"},
            .penalty = l2,
            .hasMargins = true};
}

/// Hinge loss needs a penalty to have one optimum.
void checkSvm(const Recipe& recipe) {
    if (l2Option().in(recipe) == 0.0 && !Penalty::of(recipe).any())
        throw InputError(Text::tr("A linear SVM needs a penalty: set model.l2 above 0."),
                         Remedy{Text::tr("Use the usual L2"), l2Option().key, QJsonValue()});
}

void settleSvm(Recipe& now, const Recipe& before) {
    if (now.model.kind != before.model.kind && l2Option().in(now) == 0.0)
        l2Option().put(now, {});
}

} // namespace

ModelFamily svmFamily() {
    return {.id = "svm",
            .label = Text::tr("Linear SVM"),
            .train = trainSvm,
            .load = loadLinear,
            .methods = svmMethods,
            .python = svmEstimator,
            .report = linearReport,
            .settings = {{l1Option(), 0}, {l2Option(), 1e-4}},
            .check = checkSvm,
            .settle = settleSvm,
            .sweeps = {penaltySweep(), learningRateSweep()},
            .canSolve = [](SolverKind solver, const Recipe&) { return solver != SolverKind::Saga; },
            .takesClassWeights = true,
            .steps = epochSteps(),
            .loss = LossKind::Hinge,
            .givesProbabilities = false,
            .convex = true};
}

} // namespace cutpoint
