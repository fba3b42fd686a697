#include "core/base/text.h"
#include "core/families/bayes/naive_bayes.h"

namespace cutpoint {
namespace {

constexpr const char* naiveBayesClass = R"(class NaiveBayes(ClassifierMixin, BaseEstimator):
    """GaussianNB for the numbers, which come first, times CategoricalNB for categories with so many levels each."""

    def __init__(self, levels, class_weight=None):
        self.levels = levels
        self.class_weight = class_weight

    def parts(self, X):
        X = X.toarray() if hasattr(X, "toarray") else np.asarray(X)
        numbers, *marks = np.split(X, X.shape[1] - np.cumsum(self.levels[::-1], dtype=int)[::-1], axis=1)
        return [numbers, np.array([each.argmax(axis=1) for each in marks]).T]

    def fit(self, X, y):
        models = [GaussianNB(), CategoricalNB(min_categories=self.levels)]
        self.models_ = [model.fit(part, y) if part.size else None for model, part in zip(models, self.parts(X))]
        self.classes_, self.counts_ = np.unique(y, return_counts=True)
        return self

    def decision_function(self, X):
        prior = np.log(self.counts_ / self.counts_.sum())
        pairs = zip(self.models_, self.parts(X))
        joint = sum(model.predict_joint_log_proba(part) - prior for model, part in pairs if model)
        joint += 0 if self.class_weight else prior
        return joint[:, 1] - joint[:, 0] if len(prior) == 2 else joint

    def predict(self, X):
        scores = self.decision_function(X)
        return self.classes_[(scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)])";

QStringList methods(const Fit&, const Dataset&) {
    return {Text::tr(
        "The model was naive Bayes: within each class, each number was taken as normally distributed, and each "
        "category by the counts of its levels, with one added to each.")};
}

PythonEstimator python(PythonCode& code, const Fit& fit, const Dataset&) {
    code.use("naive_bayes", "CategoricalNB");
    code.use("naive_bayes", "GaussianNB");
    code.defineClassifier(naiveBayesClass);
    QStringList levels;
    for (const Input& input : fit.encoder.inputs)
        if (input.isCategory())
            levels << QString::number(input.levels.size());
    return {.name = "NaiveBayes", .arguments = {"levels=[" + levels.join(", ") + ']'}, .hasMargins = true};
}

} // namespace

ModelFamily bayesFamily() {
    return {.id = "bayes",
            .label = Text::tr("Naive Bayes"),
            .input = [](const Recipe&) { return InputKind{.everyLevel = true, .marksMissing = false}; },
            .train = NaiveBayes::train,
            .load = NaiveBayes::load,
            .methods = methods,
            .python = python,
            .takesClassWeights = true,
            .panels = {"densities"},
            .takesManyClasses = true};
}

} // namespace cutpoint
