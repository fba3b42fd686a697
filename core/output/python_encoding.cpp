#include "core/base/text.h"
#include "core/model/file_units.h"
#include "core/output/csv.h"
#include "core/output/python_parts.h"

#include <algorithm>
#include <iterator>
#include <set>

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

constexpr const char* factorsClass = R"(def natural_spline(x: np.ndarray, knots: np.ndarray) -> np.ndarray:
    """The columns of R's ns: cubic between the knots, and straight beyond them."""
    b = BSpline(np.r_[[knots[0]] * 3, knots, [knots[-1]] * 3], np.eye(len(knots) + 2)[:, 1:], 3)
    q, _ = np.linalg.qr(b(knots[[0, -1]], 2).T, mode="complete")
    inside = np.clip(x, knots[0], knots[-1])
    return (b(inside) + (x - inside)[:, None] * b(inside, 1)) @ q[:, 2:]


class Factors(TransformerMixin, BaseEstimator):
    """What terms are made of: the prepared numbers, the columns of each spline, and a 0/1 mark for each level."""

    def __init__(self, numbers, splines, marks, unseen_is_commonest):
        self.numbers = numbers
        self.splines = splines
        self.marks = marks
        self.unseen_is_commonest = unseen_is_commonest

    def fit(self, X, y=None):
        self.numbers_ = clone(self.numbers).fit(X[NUMBERS]) if NUMBERS else None
        self.knots_ = {}
        for name, degrees in self.splines.items():
            known = self.numbers_.transform(X[NUMBERS])[name][X[name].notna()]
            self.knots_[name] = np.unique(np.quantile(known, np.linspace(0, 1, degrees + 1)))
        self.counts_ = {name: X[name].value_counts().sort_index() for name in self.marks}
        return self

    def transform(self, X):
        factors = dict(self.numbers_.transform(X[NUMBERS])) if NUMBERS else {}
        for name, knots in self.knots_.items():
            # Knots that coincide leave fewer columns.
            columns = [*natural_spline(factors[name].to_numpy(), knots).T] + [0] * self.splines[name]
            factors |= {f"ns({name}){k + 1}": columns[k] for k in range(self.splines[name])}
        for name, counts in self.counts_.items():
            x = X[name].where(X[name].isin(counts.index), counts.idxmax()) if self.unseen_is_commonest else X[name]
            factors |= {f"{name}={level}": (x == level).astype(float) for level in self.marks[name]}
        return pd.DataFrame(factors, X.index))";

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

/// As the script's `Factors` names it.
QString scriptFactor(const Input& input, int part) {
    const QString column = defused(input.column);
    if (input.isCategory())
        return pythonText(column + '=' + defused(input.levels[part]));
    return pythonText(part == 0 ? column : "ns(" + column + ')' + QString::number(part));
}

/// For each term that is no 0/1 mark, its factors.
QStringList factorLists(const Encoder& encoder) {
    QStringList lists;
    for (const Term& term : encoder.terms) {
        QStringList factors;
        for (std::size_t factor = 0; factor < term.inputs.size(); ++factor)
            factors << scriptFactor(encoder.inputs[term.inputs[factor]], term.part(factor));
        if (!encoder.isIndicator(term))
            lists << pythonText(term.name) + ": [" + factors.join(", ") + ']';
    }
    return lists;
}

/// For each of these categories, some of its levels.
QStringList levelLists(const Encoder& encoder, const std::map<int, std::set<int>>& levels) {
    QStringList lists;
    for (const auto& [index, some] : levels) {
        const Input& input = encoder.inputs[index];
        QStringList names;
        for (const int level : some)
            names << pythonCell(input.levels[level]);
        lists << pythonItems(pythonCell(input.column) + ": [", names, "]");
    }
    return lists;
}

bool needsFactors(const Encoder& encoder) {
    return std::ranges::any_of(encoder.terms, [](const Term& term) { return !term.parts.empty(); });
}

/// One step that takes the numbers through `steps`, and adds the splines and the levels that products need.
QString factorsStep(PythonCode& code, const Run& run, const QStringList& steps, QStringList& lines) {
    const Encoder& encoder = run.fit->encoder;
    for (const char* name : {"BaseEstimator", "TransformerMixin", "clone"})
        code.use("base", name);
    code.imports["scipy.interpolate"] << "BSpline";
    code.definitions << factorsClass;

    QStringList splines;
    for (const auto& [name, degreesOfFreedom] : run.fit->recipe.features.splines)
        for (const Input& input : encoder.inputs)
            if (!input.knots.empty() && input.column == run.data->train.table->column(name).name)
                splines << pythonCell(input.column) + ": " + QString::number(degreesOfFreedom);
    std::map<int, std::set<int>> marks;
    for (const Term& term : encoder.terms)
        for (std::size_t factor = 0; factor < term.parts.size(); ++factor)
            if (encoder.inputs[term.inputs[factor]].isCategory())
                marks[term.inputs[factor]].insert(term.parts[factor]);
    lines << pythonItems("SPLINES = {", splines, "}") << pythonItems("MARKS = {", levelLists(encoder, marks), "}")
          << pythonItems("prepare = make_pipeline(", steps, ").set_output(transform=\"pandas\")");
    return QString("Factors(prepare, SPLINES, MARKS, %1)")
        .arg(encoder.unseen == UnseenPolicy::Commonest ? "True" : "False");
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
    if (needsFactors(encoder))
        steps = {factorsStep(code, run, steps, lines)};
    if (hasProducts(encoder)) {
        code.definitions << productsFunction;
        lines << pythonItems("TERMS = {", factorLists(encoder), "}");
        steps << code.use("preprocessing", "FunctionTransformer") + "(products)" << scaler;
    }
    if (onlyCentres(run, estimator))
        steps << code.use("preprocessing", "StandardScaler") + "(with_std=False)";
    return steps;
}

} // namespace

void addLevels(PythonCode& code, const Encoder& encoder) {
    std::map<int, std::set<int>> levels;
    for (int input = 0; input < std::ssize(encoder.inputs); ++input)
        if (encoder.inputs[input].isCategory())
            levels[input] = {};
    for (const Term& term : encoder.terms)
        if (encoder.marksLevel(term))
            levels[term.inputs.front()].insert(term.level);
    code.steps << "# Each of these levels is a 0/1 term. The reference level has none, and \"\" means missing.\n" +
                      pythonItems("LEVELS = {", levelLists(encoder, levels), "}");
}

void addEncoding(PythonCode& code, const Run& run, const PythonEstimator& estimator) {
    if (staysSparse(run))
        return addSparseEncoding(code, run);
    const Encoder& encoder = run.fit->encoder;
    const auto categories = std::ranges::count_if(encoder.inputs, &Input::isCategory);
    const bool hasNumbers = categories < std::ssize(encoder.inputs);

    QStringList lines = {"# Medians and scales are learned from the training rows alone."};
    QStringList parts;
    if (needsFactors(encoder)) {
        const QStringList steps = numberSteps(code, run, estimator, lines);
        lines << pythonItems("terms = make_pipeline(", steps, ")");
        parts << "(terms, list(X))";
    } else if (hasNumbers) {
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
        // A category may be left with products alone.
        lines << "CODED = [name for name in LEVELS if LEVELS[name]]"
              << "levels = " + coder + "(categories=[LEVELS[name] for name in CODED], handle_unknown=\"ignore\")";
        parts << "(levels, CODED)";
    }
    if (!encoder.sparse && categories > 0)
        parts << "sparse_threshold=0";
    lines << pythonItems("encode = " + code.use("compose", "make_column_transformer") + '(', parts, ")");
    code.steps << lines.join('\n');
}

} // namespace cutpoint
