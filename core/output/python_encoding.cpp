#include "core/base/text.h"
#include "core/model/file_units.h"
#include "core/output/python_parts.h"

#include <algorithm>
#include <iterator>

namespace cutpoint {
namespace {

constexpr const char* logarithmsFunction = R"(def logarithms(x: pd.DataFrame) -> pd.DataFrame:
    """A value that has no logarithm counts as the lowest one in training."""
    x = x.copy()
    for name, (shift, lowest) in LOGARITHMS.items():
        x[name] = np.log(shift + x[name].where(shift + x[name] > 0, lowest))
    return x)";

constexpr const char* productsFunction = R"(def products(x: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({name: x[factors].prod(axis=1) for name, factors in TERMS.items()}))";

constexpr const char* rangeScalerClass = R"(class RangeScaler(MaxAbsScaler):
    """Min-max scaling without the shift, which would fill the matrix and moves only the intercept."""

    def fit(self, X, y=None):
        spread = (X.max(axis=0) - X.min(axis=0)).toarray().ravel()
        self.scale_ = np.where(spread > 0, spread, 1)
        return self)";

constexpr const char* levelEncoderClass = R"(class LevelEncoder(OneHotEncoder):
    """A level that training never saw counts as the commonest one."""

    def fit(self, X, y=None):
        self.seen_ = {name: set(X[name]) for name in X}
        self.commonest_ = X.mode().iloc[0].to_dict()
        return super().fit(X)

    def transform(self, X):
        return super().transform(X.apply(lambda x: x.where(x.isin(self.seen_[x.name]), self.commonest_[x.name]))))";

void addSparseEncoding(PythonCode& code, const Run& run) {
    const Scaling scaling = run.fit->recipe.features.scaling;
    QString scaler = "\"passthrough\"";
    if (scaling == Scaling::ZScore) {
        scaler = code.use("preprocessing", "StandardScaler") + "(with_mean=False)";
    } else if (scaling == Scaling::MinMax) {
        code.use("preprocessing", "MaxAbsScaler");
        code.definitions << rangeScalerClass;
        scaler = "RangeScaler()";
    }
    code.steps << "encode = " + scaler;
}

/// For each term that is made of numbers, its factors.
QStringList factorLists(const Encoder& encoder) {
    QStringList lists;
    for (const Term& term : encoder.terms) {
        QStringList factors;
        for (const int input : term.inputs)
            factors << pythonCell(encoder.inputs[input].column);
        if (!encoder.isIndicator(term))
            lists << pythonText(term.name) + ": [" + factors.join(", ") + ']';
    }
    return lists;
}

/// The steps that every column of numbers goes through. Adds the lines that they need.
QStringList numberSteps(PythonCode& code, const Run& run, const PythonEstimator& estimator, QStringList& lines) {
    const Encoder& encoder = run.fit->encoder;
    const Scaling scaling = run.fit->recipe.features.scaling;
    QStringList scaler;
    if (scaling != Scaling::None)
        scaler << code.use("preprocessing", scaling == Scaling::ZScore ? "StandardScaler" : "MinMaxScaler") + "()";

    QStringList steps = {code.use("impute", "SimpleImputer") + "(strategy=\"median\", keep_empty_features=True)"};
    QStringList logarithms;
    for (const Input& input : encoder.inputs)
        if (input.logShift)
            logarithms << QString("%1: (%2, %3)")
                              .arg(pythonCell(input.column), formatExact(*input.logShift), formatExact(input.low));
    if (!logarithms.isEmpty()) {
        code.definitions << logarithmsFunction;
        lines << pythonItems("LOGARITHMS = {", logarithms, "}");
        steps << code.use("preprocessing", "FunctionTransformer") + "(logarithms)";
    }
    steps << scaler;
    if (hasProducts(encoder)) {
        code.definitions << productsFunction;
        lines << pythonItems("TERMS = {", factorLists(encoder), "}");
        steps << code.use("preprocessing", "FunctionTransformer") + "(products)" << scaler;
    }
    if (onlyCentres(run, estimator))
        steps << code.use("preprocessing", "StandardScaler") + "(with_std=False)";
    return steps;
}

/// For each category, the levels that have a term.
QStringList levelLists(const Encoder& encoder) {
    std::map<int, QStringList> levels;
    for (const Term& term : encoder.terms)
        if (encoder.inputs[term.inputs.front()].isCategory())
            levels[term.inputs.front()] << pythonCell(encoder.inputs[term.inputs.front()].levels[term.level]);
    QStringList lists;
    for (const auto& [input, names] : levels)
        lists << pythonItems(pythonCell(encoder.inputs[input].column) + ": [", names, "]");
    return lists;
}

} // namespace

void addLevels(PythonCode& code, const Encoder& encoder) {
    code.steps << "# Each of these levels is a 0/1 term. The reference level has none, and \"\" means missing.\n" +
                      pythonItems("LEVELS = {", levelLists(encoder), "}");
}

void addEncoding(PythonCode& code, const Run& run, const PythonEstimator& estimator) {
    if (staysSparse(run))
        return addSparseEncoding(code, run);
    const Encoder& encoder = run.fit->encoder;
    const auto categories = std::ranges::count_if(encoder.inputs, &Input::isCategory);
    const bool hasNumbers = categories < std::ssize(encoder.inputs);

    QStringList lines = {"# Medians and scales are learned from the training rows alone."};
    QStringList parts;
    if (hasNumbers) {
        const QStringList steps = numberSteps(code, run, estimator, lines);
        lines << pythonItems("numbers = make_pipeline(", steps, ").set_output(transform=\"pandas\")");
        parts << "(numbers, NUMBERS)";
    }
    if (const QStringList marked = columnsMarkedMissing(encoder); !marked.isEmpty()) {
        QStringList names;
        std::ranges::transform(marked, std::back_inserter(names), pythonCell);
        lines << "# In these columns, a 0/1 term marks the missing cells." << pythonItems("GAPS = [", names, "]");
        parts << '(' + code.use("impute", "MissingIndicator") + "(features=\"all\"), GAPS)";
    }
    const auto marksOthers = [&](const Fold& fold) {
        return columnsMarkedMissing(fold.fit->encoder) != columnsMarkedMissing(encoder);
    };
    if (std::ranges::any_of(run.folds, marksOthers))
        code.caveats << "Cutpoint chooses in each fold which gaps get a 0/1 term, so the scores may differ a little.";
    if (categories > 0) {
        QString coder = code.use("preprocessing", "OneHotEncoder");
        if (encoder.unseen == UnseenPolicy::Commonest) {
            code.definitions << levelEncoderClass;
            coder = "LevelEncoder";
        }
        lines << "levels = " + coder + "(categories=list(LEVELS.values()), handle_unknown=\"ignore\")";
        parts << "(levels, list(LEVELS))";
    }
    if (!encoder.sparse && categories > 0)
        parts << "sparse_threshold=0";
    lines << pythonItems("encode = " + code.use("compose", "make_column_transformer") + '(', parts, ")");
    code.steps << lines.join('\n');
}

} // namespace cutpoint
