#include "core/base/text.h"
#include "core/families/discriminant/discriminant.h"
#include "core/model/priors.h"

namespace cutpoint {
namespace {

constexpr const char* discriminantClass = R"(class Discriminant(ClassifierMixin, BaseEstimator):
    """A normal distribution for each class. Covariances are divided by their degrees of freedom, as in R's MASS."""

    def __init__(self, shared, shrinkage, class_weight=None):
        self.shared = shared
        self.shrinkage = shrinkage
        self.class_weight = class_weight

    def fit(self, X, y):
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
        self.classes_, ids, counts = np.unique(y, return_inverse=True, return_counts=True)
        self.priors_ = np.full(len(counts), 1 / len(counts)) if self.class_weight else counts / len(ids)
        self.means_ = np.array([X[ids == k].mean(axis=0) for k in range(len(counts))])
        deviations = X - self.means_[ids]
        scatters = [deviations[ids == k].T @ deviations[ids == k] for k in range(len(counts))]
        pooled = sum(scatters) / max(len(ids) - len(counts), 1)
        sphere = np.eye(len(pooled)) * (pooled.diagonal().mean() or 1)
        plain = [pooled if self.shared else scatter / max(count - 1, 1) for scatter, count in zip(scatters, counts)]
        self.covariances_ = [(1 - self.shrinkage) * each + self.shrinkage * sphere for each in plain]
        return self

    def decision_function(self, X):
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
        joint = np.empty((len(X), len(self.classes_)))
        for k, (prior, mean, covariance) in enumerate(zip(self.priors_, self.means_, self.covariances_)):
            distances = ((X - mean) * np.linalg.solve(covariance, (X - mean).T).T).sum(axis=1)
            joint[:, k] = np.log(prior) - (np.linalg.slogdet(covariance)[1] + distances) / 2
        return joint[:, 1] - joint[:, 0] if len(self.classes_) == 2 else joint

    def predict(self, X):
        scores = self.decision_function(X)
        return self.classes_[(scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)])";

const ClassNormals& normalsIn(const Fit& fit) {
    return static_cast<const Discriminant&>(*fit.model).normals();
}

QStringList methods(const Fit& fit, const Dataset&) {
    const ClassNormals& normals = normalsIn(fit);
    QStringList sentences{
        normals.shareCovariance()
            ? Text::tr("The model was linear discriminant analysis: a normal distribution for each "
                       "class, with one pooled covariance.")
            : Text::tr("The model was quadratic discriminant analysis: a normal distribution for each "
                       "class, with its own covariance.")};
    if (fit.recipe.model.classWeight == ClassWeight::None)
        sentences << Text::tr("The priors were the classes' shares of the training rows.");
    if (normals.shrinkage > 0)
        sentences << Text::tr("Covariance was shrunk by %1 towards a multiple of the identity.")
                         .arg(formatNumber(normals.shrinkage));
    return sentences;
}

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    const ClassNormals& normals = normalsIn(fit);
    code.defineClassifier(discriminantClass);
    if (normals.shrinkage > 0 && !shrinkageOption().in(fit.recipe))
        code.caveats << "Cutpoint works the shrinkage out again in each fold. This script keeps that of the whole fit.";
    return {.name = "Discriminant",
            .arguments = {normals.shareCovariance() ? "shared=True" : "shared=False",
                          "shrinkage=" + formatExact(normals.shrinkage)},
            .hasMargins = true};
}

SweepPlan planShrinkage(const Recipe& recipe, const Fit& fit) {
    const double used = normalsIn(fit).shrinkage;
    return {recipe, shrinkageOption().key, roundValues(1e-3, 1), used > 0 ? std::optional(used) : std::nullopt};
}

template <bool Shared>
std::vector<Recipe> contenders(const Recipe& plain, const DataShape& shape) {
    if (shape.terms > (Shared ? 1000 : 200))
        return {};
    std::vector recipes{plain, plain};
    shrinkageOption().put(recipes.back(), 0.3);
    return recipes;
}

template <bool Shared>
ModelFamily discriminantFamily(const QString& id, const QString& label) {
    return {
        .id = id,
        .label = label,
        // A term that marks missing cells is often constant within a class.
        .input = [](const Recipe&) { return InputKind{.marksMissing = Shared}; },
        .train = [](const TrainingSet& set, const Job& job) -> ModelPtr {
            ClassNormals normals = fitNormals(set.x, set.rows.classes, Shared, shrinkageOption().in(set.recipe), job);
            normals.priors = classPriors(set);
            return std::make_shared<Discriminant>(std::move(normals), job);
        },
        .load = [](const QJsonObject& json,
                   const Encoder& encoder) { return Discriminant::load(json, encoder, Shared); },
        .methods = methods,
        .python = python,
        .report = [](const Fit& fit, const Dataset&) { return QJsonObject{{"shrinkage", normalsIn(fit).shrinkage}}; },
        .settings = {{.field = shrinkageOption(), .hint = Text::tr("only if needed")}},
        .sweeps = {{"shrinkage", Text::tr("Shrinkage"), nullptr, planShrinkage}},
        .takesClassWeights = true,
        .panels = {"densities"},
        .contenders = contenders<Shared>,
        .takesManyClasses = true};
}

} // namespace

const Option<double>& shrinkageOption() {
    static const Option<double> option{
        {.key = "model.shrinkage",
         .label = Text::tr("Shrinkage"),
         .help = Text::tr("From 0 to 1: makes the classes' ellipses rounder, against overfitting. If left out it is 0, "
                          "unless a covariance is singular."),
         .type = Field::Type::Number,
         .maximum = 1}};
    return option;
}

ModelFamily ldaFamily() {
    return discriminantFamily<true>("lda", Text::tr("Discriminant (LDA)"));
}

ModelFamily qdaFamily() {
    return discriminantFamily<false>("qda", Text::tr("Discriminant (QDA)"));
}

} // namespace cutpoint
