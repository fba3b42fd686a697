#include "core/base/text.h"
#include "core/families/kernel/kernel_settings.h"
#include "core/families/kernel/kernel_svm.h"
#include "core/families/linear/linear_classifier.h"
#include "core/families/linear/softmax_classifier.h"
#include "core/model/held_rows.h"
#include "core/model/one_vs_rest.h"
#include "core/model/solver_summary.h"

namespace cutpoint {
namespace {

bool hasLinearKernel(const Recipe& recipe) {
    return !hasKernel(recipe);
}

bool givesC(const Recipe& recipe) {
    return takesC(recipe) && cOption().in(recipe);
}

/// L2 then has no fallback.
bool followsC(const Recipe& recipe) {
    return hasKernel(recipe) || givesC(recipe);
}

ModelPtr trainLinearSvm(const TrainingSet& set, const Job& job) {
    const Penalty penalty = Penalty::of(withSvmDefaults(set.recipe, set.x));
    return trainLinear(set, {Loss::Hinge, penalty.l1, penalty.l2, set.recipe.model.classWeight}, job);
}

ModelPtr trainSvm(const TrainingSet& set, const Job& job) {
    if (hasLinearKernel(set.recipe))
        return OneVsRest::train(set, job, trainLinearSvm);
    refuseHeldRows(set.x, kernelEffort(set)->instead);
    return OneVsRest::train(set, job, KernelSvm::train);
}

ModelPtr loadSvm(const QJsonObject& json, const Encoder& encoder) {
    return OneVsRest::load(json, encoder, [](const QJsonObject& saved, const Encoder& terms) {
        const ModelPtr model = KernelSvm::load(saved, terms);
        return model ? model : loadLinear(saved, terms);
    });
}

std::optional<Recipe> chooseSvm(const TrainingSet& set, const Tuner&, const Job&) {
    return followsC(set.recipe) ? std::optional(withSvmDefaults(set.recipe, set.x)) : std::nullopt;
}

QStringList svmMethods(const Fit& fit, const Dataset& data) {
    QStringList sentences;
    if (hasKernel(fit.recipe))
        sentences << kernelSentence(fit, data);
    else
        sentences << penaltySentence(Text::tr("The model was a linear support vector machine, minimising mean hinge "
                                              "loss + %1 with the intercept unpenalised (C = %2 in scikit-learn)."),
                                     fit, data)
                  << solverSentences(fit);
    if (data.train.classes.classCount() > 2)
        sentences << Text::tr("One was fitted for each class against the rest.");
    return sentences;
}

QJsonObject svmReport(const Fit& fit, const Dataset& data) {
    if (hasLinearKernel(fit.recipe))
        return fit.model->linear() ? linearReport(fit, data) : softmaxReport(fit, data);
    return {{"support_vectors", static_cast<qint64>(fit.model->heldRows().size())},
            {"gamma", gammaOption().of(fit.recipe)},
            {"l2", l2Option().of(fit.recipe)},
            {"converged", fit.progress().converged()}};
}

PythonEstimator linearSvmEstimator(PythonCode& code, const Fit& fit, const Dataset& data) {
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

PythonEstimator svmEstimator(PythonCode& code, const Fit& fit, const Dataset& data) {
    PythonEstimator estimator = (hasKernel(fit.recipe) ? kernelEstimator : linearSvmEstimator)(code, fit, data);
    // A given C holds for every fold, but the folds of a calibration keep the fit's L2.
    if (givesC(fit.recipe) && fit.calibrations.empty()) {
        estimator.penalty.reset();
        estimator.arguments.prepend("C=" + formatExact(cOption().of(fit.recipe)));
    }
    estimator.oneVsRest = data.label.hasManyClasses();
    return estimator;
}

/// Hinge loss needs a penalty to have one optimum.
void checkSvm(const Recipe& recipe) {
    if (givesC(recipe) && l2Option().in(recipe))
        throw InputError(Text::tr("Give model.c or model.l2, not both."),
                         Remedy{Text::tr("Keep C"), l2Option().key, QJsonValue()});
    if (l2Option().in(recipe) == 0.0 && (hasKernel(recipe) || !Penalty::of(recipe).any()))
        throw InputError(Text::tr("An SVM needs a penalty: set model.l2 above 0."),
                         Remedy{Text::tr("Use the usual L2"), l2Option().key, QJsonValue()});
}

void settleSvm(Recipe& now, const Recipe& before) {
    if (givesC(now) && l2Option().in(now))
        (l2Option().in(now) != l2Option().in(before) ? cOption() : l2Option()).put(now, {});
    if ((now.model.kind != before.model.kind || hasKernel(now) != hasKernel(before)) && l2Option().in(now) == 0.0)
        l2Option().put(now, {});
}

std::vector<Recipe> svmContenders(const Recipe& plain, const DataShape& shape) {
    constexpr std::size_t maxKernelRows = 5000;
    std::vector recipes{plain};
    if (shape.rows > maxKernelRows)
        return recipes;
    for (const double sharpness : {1.0, 8.0}) {
        Recipe& recipe = recipes.emplace_back(plain);
        kernelOption().put(recipe, "rbf");
        gammaOption().put(recipe, sharpness / static_cast<double>(shape.terms));
    }
    return recipes;
}

} // namespace

ModelFamily svmFamily() {
    return {.id = "svm",
            .label = Text::tr("SVM"),
            .input = [](const Recipe& recipe) { return InputKind{.everyLevel = hasKernel(recipe)}; },
            .train = trainSvm,
            .load = loadSvm,
            .methods = svmMethods,
            .python = svmEstimator,
            .report = svmReport,
            .settings = {{kernelOption(), "linear"},
                         {.field = cOption(), .applies = takesC},
                         {.field = l1Option(), .fallback = 0, .applies = hasLinearKernel},
                         {.field = l2Option(), .applies = followsC},
                         {.field = l2Option(), .fallback = 1e-4},
                         {.field = gammaOption(), .applies = hasKernel},
                         {.field = kernelDegreeOption(), .fallback = 3, .applies = hasPolynomialKernel}},
            .check = checkSvm,
            .settle = settleSvm,
            .choose = chooseSvm,
            .sweeps = {penaltySweep(), cSweep(), gammaSweep(), kernelDegreeSweep(), learningRateSweep()},
            .canSolve = [](SolverKind solver,
                           const Recipe& recipe) { return hasLinearKernel(recipe) && solver != SolverKind::Saga; },
            .takesClassWeights = true,
            .steps = epochSteps(),
            .loss = LossKind::Hinge,
            .givesProbabilities = false,
            .convex = true,
            .panels = {"margins"},
            .contenders = svmContenders,
            .takesManyClasses = true,
            .effort = kernelEffort};
}

} // namespace cutpoint
