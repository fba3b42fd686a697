#include "core/base/text.h"
#include "core/base/warning_codes.h"
#include "core/data/generators.h"
#include "core/experiment/keys.h"
#include "core/families/linear/automatic_penalty.h"
#include "core/families/linear/inference.h"
#include "core/families/linear/linear_classifier.h"
#include "core/families/linear/separating_terms.h"
#include "core/families/linear/softmax_classifier.h"
#include "core/model/solver_summary.h"

namespace cutpoint {
namespace {

constexpr const char* firthClass = R"(class Firth(LogisticRegression):
    """Firth's bias reduction: each row also counts for both classes, by half its leverage."""

    def fit(self, X, y):
        weights = compute_sample_weight(self.class_weight, y)
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
        # There can be several optima, so it starts from zero and from three ridge fits, and keeps the best.
        z = (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
        ridges = [LogisticRegression(C=C, solver="newton-cholesky").fit(z, y, weights) for C in (0.1, 1, 10)]
        starts = [np.full(len(X), 0.5)] + [ridge.predict_proba(z)[:, 1] for ridge in ridges]
        _, best = max((self.climb(X, y, weights, p) for p in starts), key=lambda found: found[0])
        self.classes_, self.coef_, self.intercept_ = best.classes_, best.coef_, best.intercept_
        return self

    def climb(self, X, y, weights, p):
        """The penalised log-likelihood at the nearest optimum, and the model there."""
        design, extra = np.c_[X, np.ones(len(X))], 0
        for _ in range(500):
            q, r = np.linalg.qr(design * np.sqrt(weights * p * (1 - p))[:, None])
            before, extra = extra, (q**2).sum(axis=1) / 2
            if np.abs(extra - before).max() < 1e-10:
                break
            both = np.r_[weights + extra, extra]
            inner = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
            p = inner.fit(np.r_[X, X], np.r_[y, 1 - y], both).predict_proba(X)[:, 1]
        losses = np.logaddexp(0, (1 - 2 * y) * inner.decision_function(X))
        return np.log(np.abs(np.diag(r))).sum() - weights @ losses, inner)";

constexpr const char* elasticNetArgument =
    R"(# Before scikit-learn 1.8, l1_ratio is ignored unless this argument stands beside it.
ELASTIC_NET = {"penalty": "elasticnet"} if LogisticRegression().get_params().get("penalty") == "l2" else {})";

const Option<bool>& firthOption() {
    static const Option<bool> option{
        {.key = keys::modelFirth,
         .label = Text::tr("Firth's estimate"),
         .help = Text::tr("Reduces the bias of small samples, and gives finite weights when the classes separate."),
         .type = Field::Type::Flag}};
    return option;
}

bool usesFirth(const Recipe& recipe) {
    return firthOption().in(recipe).value_or(false);
}

bool isUnpenalised(const Recipe& recipe) {
    return !Penalty::of(recipe).any();
}

bool choosesPenalty(const Recipe& recipe) {
    return !l1Option().in(recipe) && !l2Option().in(recipe) && !usesFirth(recipe) &&
           recipe.solver.kind == SolverKind::Auto;
}

ModelPtr trainLogistic(const TrainingSet& set, const Job& job) {
    const Penalty penalty = Penalty::of(set.recipe);
    const LinearSettings settings{Loss::Logistic, penalty.l1, penalty.l2, set.recipe.model.classWeight,
                                  usesFirth(set.recipe)};
    return set.rows.classes.classCount() > 2 ? trainSoftmax(set, settings, job) : trainLinear(set, settings, job);
}

ModelPtr loadLogistic(const QJsonObject& json, const Encoder& encoder) {
    return json.contains("softmax") ? loadSoftmax(json, encoder) : loadLinear(json, encoder);
}

std::optional<Recipe> choosePenaltyIfOpen(const TrainingSet& set, const Tuner& tuner, const Job& job) {
    if (!choosesPenalty(set.recipe))
        return std::nullopt;
    Recipe chosen = set.recipe;
    l2Option().put(chosen, automaticRidge(set, trainLogistic, tuner, job));
    return chosen;
}

Warning diagnoseLogistic(const Fit& fit, const LabelledRows& rows, const Job& job) {
    Warning warning = *fit.progress().warning;
    if (fit.progress().termination != Termination::Separated)
        return warning;
    const DesignMatrix x = fit.encoder.encode(*rows.table, rows.rows, job);
    // Firth's estimate is for those who read the weights. Powers that separate the classes are just overfitting.
    const bool overfits = fit.recipe.features.degree > 1 || isPlanar(fit.recipe.data.example);
    if (overfits)
        warning.remedy = ridgeRemedy();
    const QString message =
        overfits || SoftmaxClassifier::of(fit)
            ? Text::tr("%1, so some weights would grow without end. Add a penalty.")
            : Text::tr("%1, so some weights would grow without end. Use Firth's estimate, or add a penalty.");
    warning.message = message.arg(separationCause({rows, fit.encoder, x, fit.recipe}, job));
    return warning;
}

QJsonObject logisticReport(const Fit& fit, const Dataset& data) {
    QJsonObject json = SoftmaxClassifier::of(fit) ? softmaxReport(fit, data) : linearReport(fit, data);
    json["l2"] = Penalty::of(fit.recipe).l2;
    if (LinearClassifier::of(fit) && !hasTypedPenalty(fit) && fit.encoder.terms.size() <= maxTermsForInference)
        addInference(json, fit, data);
    return json;
}

QStringList logisticMethods(const Fit& fit, const Dataset& data) {
    QString model = Text::tr("The model was logistic regression without a penalty.");
    if (usesFirth(fit.recipe))
        model = Text::tr("The model was logistic regression with Firth's bias reduction.");
    else if (!isUnpenalised(fit.recipe))
        model = penaltySentence(
            Text::tr("The model was logistic regression, minimising mean log loss + %1 with the intercept "
                     "unpenalised (C = %2 in scikit-learn)."),
            fit, data);
    if (SoftmaxClassifier::of(fit))
        model += ' ' + Text::tr("It was multinomial (softmax), with a set of weights for each class.");
    if (hasAutomaticRidge(fit))
        model += ' ' + std::ranges::find(fit.notes, warning_codes::automaticPenalty, &Warning::code)->message + ' ' +
                 Text::tr("No held-out row had a part in that choice.");
    return QStringList{model} + solverSentences(fit) + inferenceSentences(fit, data);
}

PythonEstimator logisticEstimator(PythonCode& code, const Fit& fit, const Dataset&) {
    const auto [l1, l2] = Penalty::of(fit.recipe);
    PythonEstimator estimator{.name = code.use("linear_model", "LogisticRegression"), .hasMargins = true};
    if (fit.encoder.doubles)
        code.caveats << "Some columns differ only in their last digits. scikit-learn may lose that difference.";
    if (l1 + l2 > 0)
        estimator.penalty = l1 + l2;
    if (usesFirth(fit.recipe)) {
        code.use("utils.class_weight", "compute_sample_weight");
        code.definitions << firthClass;
        estimator.name = "Firth";
    } else if (l1 > 0) {
        code.definitions << elasticNetArgument;
        estimator.arguments = {"l1_ratio=" + formatExact(l1 / (l1 + l2)),
                               "solver=\"saga\"",
                               "tol=1e-7",
                               "max_iter=100_000",
                               "random_state=0",
                               "**ELASTIC_NET"};
        estimator.needsCentring = true;
    } else {
        // Before scikit-learn 1.6, newton-cholesky fits each class against the rest.
        const bool narrow = fit.encoder.terms.size() <= 1000 && !SoftmaxClassifier::of(fit);
        estimator.arguments = {narrow ? "solver=\"newton-cholesky\"" : "solver=\"newton-cg\"", "tol=1e-10"};
        if (l2 == 0)
            estimator.arguments.prepend("C=np.inf");
    }
    return estimator;
}

void checkLogistic(const Recipe& recipe) {
    if (usesFirth(recipe) && !isUnpenalised(recipe))
        throw InputError(Text::tr("Firth's estimate (model.firth) is for logistic regression without a penalty."));
}

/// Of Firth's estimate and a penalty, the one that was chosen last stays.
void settleLogistic(Recipe& now, const Recipe& before) {
    if (usesFirth(now) && !usesFirth(before)) {
        l1Option().put(now, {});
        l2Option().put(now, {});
    }
    if (!isUnpenalised(now))
        firthOption().put(now, {});
}

} // namespace

ModelFamily logisticFamily() {
    return {.id = "logistic",
            .label = Text::tr("Logistic regression"),
            .input = [](const Recipe& recipe) { return InputKind{.fullRank = isUnpenalised(recipe)}; },
            .train = trainLogistic,
            .load = loadLogistic,
            .methods = logisticMethods,
            .python = logisticEstimator,
            .report = logisticReport,
            .settings = {{.field = l1Option(), .applies = choosesPenalty},
                         {.field = l2Option(), .applies = choosesPenalty},
                         {l1Option(), 0},
                         {l2Option(), 0},
                         {.field = firthOption(), .fallback = false, .seldom = true, .applies = isUnpenalised}},
            .check = checkLogistic,
            .settle = settleLogistic,
            .choose = choosePenaltyIfOpen,
            .diagnose = diagnoseLogistic,
            .sweeps = {penaltySweep(), learningRateSweep()},
            .canSolve =
                [](SolverKind solver, const Recipe& recipe) {
                    return !usesFirth(recipe) || solver == SolverKind::Auto || solver == SolverKind::Newton;
                },
            .takesClassWeights = true,
            .steps = epochSteps(),
            .convex = true,
            .takesManyClasses = true};
}

} // namespace cutpoint
