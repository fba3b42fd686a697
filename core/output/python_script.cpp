#include "core/output/python_script.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/model/file_units.h"
#include "core/output/python_data.h"
#include "core/output/python_new_rows.h"
#include "core/output/python_parts.h"
#include "core/output/run_rows.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace cutpoint {
namespace {

bool isCalibrated(const Run& run) {
    return run.fit->calibrationKind() != CalibrationKind::None;
}

bool hasCategories(const Run& run) {
    return std::ranges::any_of(run.fit->encoder.inputs, &Input::isCategory);
}

/// Each way of loading defines `X` and `y`, then either `fold`, or `train` and perhaps `calibration_fold`.
void addSparseLoading(PythonCode& code, const Run& run) {
    code.imports["json"] << "loads";
    QStringList lines = {
        "with FILE.open(encoding=\"utf-8\") as file:", "    NUMBERS = loads(file.readline().removeprefix(\"#\"))",
        "X, y, fold = " + code.use("datasets", "load_svmlight_file") +
            "(FILE, n_features=len(NUMBERS), zero_based=False, query_id=True)",
        "X.indices, X.indptr = X.indices.astype(np.int32), X.indptr.astype(np.int32)"};
    if (run.folds.empty())
        lines << (isCalibrated(run) ? "train, calibration_fold = fold > 0, fold" : "train = fold > 0");
    code.steps << lines.join('\n');
}

void addCsvLoading(PythonCode& code, const Run& run) {
    const ScriptColumns names(run);
    const auto column = [](const QString& name) { return "data[" + pythonCell(name) + "]"; };
    if (hasCategories(run))
        addLevels(code, run.fit->encoder);
    QStringList lines = {QString("data = pd.read_csv(FILE, float_precision=\"round_trip\"%1)")
                             .arg(hasCategories(run) ? ", converters=dict.fromkeys(LEVELS, str)" : "")};
    lines << QString("X = data.iloc[:, :%1]").arg(run.fit->columns().size())
          << "y = " + column(names.positive) + ".to_numpy()";
    if (!run.folds.empty())
        lines << "fold = " + column(names.part) + ".to_numpy()";
    else
        lines << "train = " + column(names.part) + ".to_numpy() == \"train\"";
    if (!names.calibrationFold.isEmpty())
        lines << "calibration_fold = " + column(names.calibrationFold) + ".to_numpy()";
    if (!run.fit->encoder.inputs.empty())
        lines << (hasCategories(run) ? "NUMBERS = [name for name in X if name not in LEVELS]" : "NUMBERS = list(X)");
    code.steps << lines.join('\n');
}

/// Defines `model`, not yet fitted.
void addModel(PythonCode& code, const Run& run, const PythonEstimator& estimator) {
    if (run.fit->encoder.terms.empty()) {
        code.steps << pythonItems("model = " + estimator.name + '(', estimator.arguments, ")");
    } else {
        addEncoding(code, run, estimator);
        addClassifier(code, run, estimator);
        QStringList stages = {"encode", "classifier"};
        if (estimator.needsDense && run.fit->encoder.sparse) {
            code.imports["scipy.sparse"] << "csr_array";
            stages.insert(1, code.use("preprocessing", "FunctionTransformer") + "(lambda x: csr_array(x).toarray())");
        }
        code.steps.back() += "\nmodel = " + code.use("pipeline", "make_pipeline") + '(' + stages.join(", ") + ')';
    }
    if (!isCalibrated(run))
        return;
    if (!run.folds.empty())
        code.caveats
            << "Within each fold scikit-learn chooses the calibration folds, so the scores may differ a little.";
    else if (run.data->train.times)
        code.caveats
            << "scikit-learn's calibration folds also learn from later rows, so the scores may differ a little.";
    const QString method = run.fit->calibrationKind() == CalibrationKind::Platt ? "sigmoid" : "isotonic";
    const QString folds =
        !run.folds.empty() ? "5" : code.use("model_selection", "PredefinedSplit") + "(calibration_fold[train])";
    code.steps.back() += QString("\nmodel = %1(model, method=\"%2\", cv=%3, ensemble=False)")
                             .arg(code.use("calibration", "CalibratedClassifierCV"), method, folds);
}

/// Fits `model`, and defines the `truth` and `scores` of the rows that the window reports.
void addScoring(PythonCode& code, const Run& run, const PythonEstimator& estimator, bool onMargins) {
    const QString method = onMargins ? "decision_function" : "predict_proba";
    const QString positive = onMargins || run.train->many ? "" : "[:, 1]";
    if (!run.folds.empty() && run.data->train.times) {
        code.steps << QString("# Each fold is scored by a model of all earlier rows. Rows whose fold is 0 or less are "
                              "not tested.\n"
                              "tested = [(np.abs(fold) < k, fold == k) for k in range(1, fold.max() + 1)]\n"
                              "truth = np.concatenate([y[later] for _, later in tested])\n"
                              "scores = np.concatenate([model.fit(X[earlier], y[earlier]).%1(X[later]) for earlier, "
                              "later in tested])%2\nmodel.fit(X, y)")
                          .arg(method, positive);
        return;
    }
    if (!run.folds.empty()) {
        code.steps << QString("truth = y\nscores = %1(model, X, y, cv=%2(fold), method=\"%3\")%4\nmodel.fit(X, y)")
                          .arg(code.use("model_selection", "cross_val_predict"),
                               code.use("model_selection", "PredefinedSplit"), method, positive);
        return;
    }
    const QString rows = run.data->test ? "~train" : "train";
    const bool outOfBag = !estimator.outOfBagScores.isEmpty() && !run.data->test && !isCalibrated(run);
    const QString scores = outOfBag ? "model[-1]." + estimator.outOfBagScores : "model." + method + "(X[" + rows + "])";
    code.steps << "model.fit(X[train], y[train])\ntruth = y[" + rows + "]\nscores = " + scores + positive;
}

QString reportedRows(const Run& run) {
    return !run.folds.empty() ? "Out-of-fold rows." : run.data->test ? "Held-out rows." : "Training rows.";
}

void addClassMetrics(PythonCode& code, const Run& run, const Threshold& threshold, bool onMargins) {
    QStringList names = run.data->label.classNames();
    std::ranges::transform(names, names.begin(), pythonText);
    QStringList lines{pythonItems("CLASSES = [", names, "]")};
    if (run.data->train.classes.rarest() == 0)
        lines << "# A class with no training row has no column of scores yet."
              << QString("scores, known = np.full((len(truth), len(CLASSES)), %1), scores")
                     .arg(onMargins ? "-1e300" : "0.0")
              << "scores[:, model.classes_.astype(int)] = known if known.ndim > 1 else np.c_[0 * known, known]";
    if (onMargins && run.fit->scale == ScoreScale::LogOdds) {
        code.imports["scipy.special"] << "softmax";
        lines << "scores = softmax(scores, axis=1)";
    }
    if (isCalibrated(run) && run.fit->model->scale() == ScoreScale::LogOdds)
        code.caveats << "Cutpoint calibrates each class's log-odds against the rest, and scikit-learn other scores, so "
                        "the probabilities differ.";
    const ClassRule rule = run.rule();
    if (rule.kind == ClassRule::Kind::Threshold)
        lines << QString("FOCUS, THRESHOLD = %1, %2").arg(rule.focus).arg(formatExact(threshold.shown))
              << "others = np.where(np.arange(len(CLASSES)) == FOCUS, -np.inf, scores)"
              << "called = np.where(scores[:, FOCUS] >= THRESHOLD, FOCUS, others.argmax(axis=1))";
    if (rule.kind == ClassRule::Kind::Confidence)
        lines << "decided = scores.max(axis=1) >= " + formatExact(threshold.shown)
              << "print(\"Undecided:\", (~decided).sum())" << "truth, scores = truth[decided], scores[decided]";
    if (rule.kind != ClassRule::Kind::Threshold)
        lines << "called = scores.argmax(axis=1)";
    lines << "print(" + pythonText(reportedRows(run)) + ')'
          << "print(\"Accuracy:\", " + code.use("metrics", "accuracy_score") + "(truth, called))"
          << "print(\"ROC AUC:\", np.mean([" + code.use("metrics", "roc_auc_score") +
                 "(truth == k, scores[:, k]) for k in np.unique(truth)]))"
          << "matrix = " + code.use("metrics", "confusion_matrix") + "(truth, called, labels=range(len(CLASSES)))"
          << "print(pd.DataFrame(matrix, CLASSES, CLASSES))";
    code.steps << lines.join('\n');
}

void addMetrics(PythonCode& code, const Run& run, const Threshold& threshold, bool onMargins) {
    const bool logOdds = onMargins && run.fit->scale == ScoreScale::LogOdds;
    const bool rawThreshold = logOdds && threshold.logOdds;
    const QString comparison = run.fit->scale == ScoreScale::Falling ? "-scores <="
                               : logOdds && !rawThreshold            ? "expit(scores) >="
                                                                     : "scores >=";
    if (logOdds && !rawThreshold)
        code.imports["scipy.special"] << "expit";
    code.steps << QStringList{"THRESHOLD = " + formatExact(rawThreshold ? *threshold.logOdds : threshold.shown),
                              "called = " + comparison + " THRESHOLD",
                              "print(" + pythonText(reportedRows(run) + " Positive: " + run.data->label.positive) + ')',
                              "print(\"ROC AUC:\", " + code.use("metrics", "roc_auc_score") + "(truth, scores))",
                              "print(\"Average precision:\", " + code.use("metrics", "average_precision_score") +
                                  "(truth, scores))",
                              "print(\"TN, FP, FN, TP:\", " + code.use("metrics", "confusion_matrix") +
                                  "(truth, called, labels=[0, 1]).ravel())"}
                      .join('\n');
}

/// The lines that take `weights` and `intercept` from the scaled terms to the file's units.
QStringList unscalingLines(const Run& run, const PythonEstimator& estimator) {
    const Encoder& encoder = run.fit->encoder;
    const Scaling scaling = run.fit->recipe.features.scaling;
    const bool unscales = scaling != Scaling::None && !hasProducts(encoder);
    if (!(unscales || onlyCentres(run, estimator)) || std::ranges::all_of(encoder.inputs, &Input::isCategory))
        return {};
    QStringList lines = {"# From the scaled terms back to the file's own units."};
    if (staysSparse(run))
        return lines << "weights /= fitted[0].scale_";
    lines << "scaler = fitted[0].named_transformers_[\"pipeline\"][-1]" << "n = scaler.n_features_in_";
    if (scaling == Scaling::MinMax)
        return lines << "weights[:n] *= scaler.scale_" << "intercept -= weights[:n] @ scaler.data_min_";
    if (scaling == Scaling::ZScore)
        lines << "weights[:n] /= scaler.scale_";
    return lines << "intercept -= weights[:n] @ scaler.mean_";
}

/// The lines that define `names`, one for each weight.
QStringList namingLines(const Encoder& encoder, bool categories) {
    QStringList logarithms;
    for (const Term& term : encoder.terms)
        if (const Input& input = encoder.inputs[term.inputs.front()]; input.logShift && term.level == 0)
            logarithms << pythonCell(input.column) + ": " + pythonText(term.name);
    QStringList lines;
    if (hasProducts(encoder) || logarithms.isEmpty())
        lines << (hasProducts(encoder) ? "names = list(TERMS)" : "names = list(NUMBERS)");
    else
        lines << pythonItems("renamed = {", logarithms, "}") << "names = [renamed.get(name, name) for name in NUMBERS]";
    if (!columnsMarkedMissing(encoder).isEmpty())
        lines << "names += [f\"{name}=(missing)\" for name in GAPS]";
    if (categories)
        lines << "names += [f\"{name}={level or '(missing)'}\" for name in LEVELS for level in LEVELS[name]]";
    return lines;
}

void addCoefficients(PythonCode& code, const Run& run, const PythonEstimator& estimator) {
    // On sparse terms, some estimators give their weights as a sparse matrix.
    const QString weights = run.fit->encoder.sparse ? "np.ravel(fitted[-1].coef_ + np.zeros(fitted[-1].coef_.shape))"
                                                    : "fitted[-1].coef_[0].copy()";
    QStringList lines = {isCalibrated(run) ? "fitted = model.calibrated_classifiers_[0].estimator" : "fitted = model",
                         "weights, intercept = " + weights + ", fitted[-1].intercept_[0]"};
    lines << unscalingLines(run, estimator) << namingLines(run.fit->encoder, hasCategories(run))
          << "coefficients = pd.Series(weights, names)" << "print(\"Intercept:\", intercept)" << "print(coefficients)";
    code.steps << lines.join('\n');
}

QString scriptOf(const Run& run, const Threshold& threshold, const QString& dataName) {
    PythonCode code;
    code.steps << "FILE = Path(__file__).with_name(" + pythonText(dataName) + ')';
    (staysSparse(run) ? addSparseLoading : addCsvLoading)(code, run);
    const Fit& fit = *run.fit;
    if (fit.family->input(fit.recipe).source == InputKind::Source::Column && !isCalibrated(run)) {
        const QString rows = run.data->test ? "[~train]" : !run.folds.empty() ? "[fold > 0]" : "";
        code.steps << "truth, scores = y" + rows + (fit.scale == ScoreScale::Falling ? ", -X" : ", X") +
                          ".iloc[:, 0].to_numpy()" + rows;
        addMetrics(code, run, threshold, false);
        addNewRows(code, run, "new");
        return code.script();
    }
    const PythonEstimator estimator = fit.family->python(code, fit, *run.data);
    // Margins keep the order of probabilities that round to 1.
    const bool onMargins = estimator.hasMargins && !isCalibrated(run);
    addModel(code, run, estimator);
    addScoring(code, run, estimator, onMargins);
    if (run.train->many)
        addClassMetrics(code, run, threshold, onMargins);
    else
        addMetrics(code, run, threshold, onMargins);
    if (fit.model->linear())
        addCoefficients(code, run, estimator);
    addNewRows(code, run,
               onMargins && fit.scale != ScoreScale::LogOdds ? "model.decision_function(new)"
               : run.train->many                             ? "model.predict_proba(new)"
                                                             : "model.predict_proba(new)[:, 1]");
    return code.script();
}

} // namespace

QString writePythonScript(const Run& run, const Threshold& threshold, const QString& path, const Job& job) {
    // Nobody is asked about replacing this file, so its name is one that only an export would have.
    const QFileInfo script(path);
    const QString dataName = script.completeBaseName() + (staysSparse(run) ? ".cutpoint.libsvm" : ".cutpoint.csv");
    QString dataPath = script.dir().filePath(dataName);
    writeFile(path, [&](QIODevice& device) {
        device.write(scriptOf(run, threshold, dataName).toUtf8());
        (staysSparse(run) ? writeScriptLibsvm : writeScriptCsv)(run, dataPath, job);
    });
    return dataPath;
}

} // namespace cutpoint
