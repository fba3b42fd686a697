#include "core/base/text.h"
#include "core/output/python_code.h"

#include <algorithm>
#include <utility>

namespace cutpoint {
namespace {

constexpr const char* firthClass = R"(class Firth(LogisticRegression):
    """Firth's bias reduction: each row also counts for both classes, by half its leverage."""

    def fit(self, X, y):
        weights = compute_sample_weight(self.class_weight, y)
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
        design, p, extra = np.c_[X, np.ones(len(X))], np.full(len(X), 0.5), 0
        for _ in range(500):
            q = np.linalg.qr(design * np.sqrt(weights * p * (1 - p))[:, None])[0]
            before, extra = extra, (q**2).sum(axis=1) / 2
            if np.abs(extra - before).max() < 1e-10:
                break
            both = np.r_[weights + extra, extra]
            inner = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
            p = inner.fit(np.r_[X, X], np.r_[y, 1 - y], both).predict_proba(X)[:, 1]
        self.classes_, self.coef_, self.intercept_ = inner.classes_, inner.coef_, inner.intercept_
        return self)";

constexpr const char* meanLossClass = R"(class MeanLoss(%1):
    """Cutpoint adds the penalty to the mean loss, so C depends on the rows of each fit."""

    def fit(self, X, y):
        self.C = 1 / (len(y) * PENALTY)
        return super().fit(X, y))";

/// A class of scikit-learn with its arguments, less C and the class weights.
struct Estimator {
    QString name;
    QStringList arguments;
    bool takesC = false;
};

Estimator forestEstimator(PythonCode& code, const Run& run) {
    const ModelSettings& model = run.recipe.model;
    QStringList arguments = {
        QString("n_estimators=%1").arg(std::max<std::size_t>(run.fit->forest()->forest.trees.size(), 1))};
    if (model.maxDepth)
        arguments << QString("max_depth=%1").arg(*model.maxDepth);
    if (model.minLeaf > 1)
        arguments << QString("min_samples_leaf=%1").arg(model.minLeaf);
    if (model.maxFeatures)
        arguments
            << QString("max_features=%1").arg(std::min<std::size_t>(*model.maxFeatures, run.fit->encoder.terms.size()));
    if (run.recipe.validation.kind == ValidationKind::None)
        arguments << "oob_score=True";
    arguments << "n_jobs=-1" << QString("random_state=%1").arg(static_cast<std::uint32_t>(run.recipe.seed));
    code.caveats << "The two programs draw different random numbers, so their forests are alike but not the same.";
    return {code.use("ensemble", "RandomForestClassifier"), arguments};
}

Estimator svmEstimator(PythonCode& code, const Run& run) {
    const ModelSettings& model = run.recipe.model;
    if (model.l1 > 0) {
        code.caveats << "For hinge loss with an L1 penalty scikit-learn has only SGD, which ends near the optimum.";
        const double penalty = model.l1 + model.l2OrDefault();
        return {code.use("linear_model", "SGDClassifier"),
                {"penalty=\"elasticnet\"", "alpha=" + formatExact(penalty),
                 "l1_ratio=" + formatExact(model.l1 / penalty), "learning_rate=\"adaptive\"", "eta0=0.01", "tol=1e-7",
                 "n_iter_no_change=20", "max_iter=10_000", "random_state=0"}};
    }
    // The exact solver takes time in the square of the rows.
    if (run.data->train.rows.size() <= 20000)
        return {code.use("svm", "SVC"), {"kernel=\"linear\"", "tol=1e-6"}, true};
    code.caveats << "LinearSVC penalises the intercept a little, which Cutpoint does not. SVC is exact, but slow.";
    return {code.use("svm", "LinearSVC"), {"loss=\"hinge\"", "intercept_scaling=10", "max_iter=100_000"}, true};
}

Estimator logisticEstimator(PythonCode& code, const Run& run) {
    const ModelSettings& model = run.recipe.model;
    const QString name = code.use("linear_model", "LogisticRegression");
    if (model.firth) {
        code.use("utils.class_weight", "compute_sample_weight");
        code.definitions << firthClass;
        return {"Firth"};
    }
    if (model.l1 > 0) {
        const QString ratio = "l1_ratio=" + formatExact(model.l1 / (model.l1 + model.l2OrDefault()));
        return {name, {ratio, "solver=\"saga\"", "tol=1e-7", "max_iter=100_000", "random_state=0"}, true};
    }
    const bool narrow = run.fit->encoder.terms.size() <= 1000;
    QStringList arguments = {narrow ? "solver=\"newton-cholesky\"" : "solver=\"newton-cg\"", "tol=1e-10"};
    if (!model.isPenalised())
        arguments.prepend("C=np.inf");
    return {name, arguments, model.isPenalised()};
}

} // namespace

void addClassifier(PythonCode& code, const Run& run) {
    const ModelSettings& model = run.recipe.model;
    Estimator estimator = model.kind == ModelKind::Forest ? forestEstimator(code, run)
                          : model.kind == ModelKind::Svm  ? svmEstimator(code, run)
                                                          : logisticEstimator(code, run);
    if (const LinearFit* linear = run.fit->linear();
        linear && (linear->termination != Termination::Converged || run.rewoundTo))
        code.caveats << "Cutpoint's solver had not converged. This script seeks the optimum, so its numbers differ.";
    if (model.classWeight == ClassWeight::Balanced)
        estimator.arguments << "class_weight=\"balanced\"";

    QStringList lines;
    if (estimator.takesC) {
        lines << "PENALTY = " + formatExact(model.l1 + model.l2OrDefault()) + "  # L1 + L2";
        if (run.folding.count > 0 || run.fit->calibration.kind != CalibrationKind::None)
            code.definitions << QString(meanLossClass).arg(std::exchange(estimator.name, "MeanLoss"));
        else
            estimator.arguments.prepend("C=1 / (train.sum() * PENALTY)");
    }
    lines << pythonItems("classifier = " + estimator.name + '(', estimator.arguments, ")");
    code.steps << lines.join('\n');
}

} // namespace cutpoint
