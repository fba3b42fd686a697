"""Reading, linear models, the forest and curves."""
from collections.abc import Callable
from typing import Any

import daal4py
import lightgbm
import numpy as np
import pandas as pd
import polars as pl
import pyarrow.csv
from daal4py.sklearn.linear_model.logistic_path import logistic_regression_path_d4p
from sklearn import ensemble, linear_model, metrics

from track import Data, Outcome, Results, Track, best_of, timed, to_optimum


class OneDalForest:
    """oneDAL's histogram forest, the one behind scikit-learn-intelex, with scikit-learn's defaults."""

    def fit(self, x: np.ndarray, y: np.ndarray) -> "OneDalForest":
        self.classes = int(y.max()) + 1
        training = daal4py.decision_forest_classification_training(
            nClasses=self.classes, fptype="float", method="hist", nTrees=100, minObservationsInLeafNode=1, maxBins=256, minBinSize=1)
        self.model = training.compute(x, y.astype(np.float32).reshape(-1, 1)).model
        return self

    def predict_proba(self, x: np.ndarray) -> np.ndarray:
        prediction = daal4py.decision_forest_classification_prediction(
            nClasses=self.classes, fptype="float", resultsToEvaluate="computeClassProbabilities")
        return np.asarray(prediction.compute(x, self.model).probabilities)

    def predict(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self.predict_proba(x).argmax(1))


def read_csv(track: Track) -> Results:
    data = track.table(1_000_000)
    file = data.experiment["data"]["file"]
    for name, read in {"polars": pl.read_csv, "pyarrow": pyarrow.csv.read_csv, "pandas": pd.read_csv}.items():
        yield name, best_of(lambda: (timed(lambda: read(file))[0], len(data.y)))  # noqa: B023
    if track.options.program:
        ours = best_of(lambda: track.cutpoint(data.experiment | {"model": {"kind": "baseline"}}, "read", "rows/train"))
        yield "cutpoint", ours if ours[1] == len(data.y) else None


def logistic(track: Track, data: Data, l1: float, l2: float) -> Results:
    strength = {"C": 1 / (len(data.y) * (l1 + l2)), "l1_ratio": l1 / (l1 + l2), "max_iter": 3000}

    def scikit(x: np.ndarray, **settings: Any) -> Callable[[float], Outcome]:
        def run(tolerance: float) -> Outcome:
            seconds, model = timed(lambda: linear_model.LogisticRegression(tol=tolerance, **strength, **settings).fit(x, data.y))
            return seconds, data.objective(model.coef_, model.intercept_[0], l1, l2)
        return run

    def glmnet(tolerance: float) -> Outcome:
        out = track.in_r(data, f'suppressMessages(library(glmnet));t<-system.time(f<-glmnet(x,y,family="binomial",standardize=FALSE,'
                              f'thresh={tolerance / 100},lambda={l1 + l2},alpha={l1 / (l1 + l2)}))[[3]];cat(t,format(as.vector(coef(f)),digits=17))')
        return out[0], data.objective(out[2:], out[1], l1, l2)

    def onedal(tolerance: float) -> Outcome:
        seconds, path = timed(lambda: logistic_regression_path_d4p(
            data.x32, data.y * 1, classes=np.array([0, 1]), pos_class=1, Cs=[strength["C"]], tol=tolerance, max_iter=3000))
        weights = np.ravel(path[0])
        return seconds, data.objective(weights[:-1], weights[-1], l1, l2)

    if l1:
        optimum = glmnet(1e-8)[1]
        peers = {"glmnet": glmnet, "liblinear": scikit(data.x, solver="liblinear", intercept_scaling=30)}
    else:
        optimum = scikit(data.x, solver="newton-cholesky")(1e-10)[1]
        peers = {f"scikit-learn {solver}": scikit(data.x32, solver=solver) for solver in ("lbfgs", "newton-cholesky", "newton-cg")}
        peers["oneDAL lbfgs"] = onedal
        if track.options.all_peers:
            peers |= {"glmnet": glmnet, "liblinear": scikit(data.x, solver="liblinear", intercept_scaling=30)}
    if track.options.program:
        peers["cutpoint"] = lambda tolerance: track.cutpoint(
            data.experiment | {"model": {"l1": l1, "l2": l2}, "solver": {"tolerance": tolerance}}, "fit", "fit/objective")
    for name, run in peers.items():
        yield name, to_optimum(run, optimum)


def sgd(track: Track) -> Results:
    """Ten epochs of hinge SGD, one row at a time; Cutpoint must end on an objective at least as low."""
    data = track.images()

    def scikit() -> Outcome:
        seconds, model = timed(lambda: linear_model.SGDClassifier(max_iter=10, tol=None, random_state=0).fit(data.x32, data.y))
        return seconds, data.objective(model.coef_, model.intercept_[0], 0, 1e-4, hinge=True)

    theirs = best_of(scikit)
    yield "scikit-learn", theirs
    if track.options.program:
        settings = {"model": {"kind": "svm"}, "solver": {"kind": "sgd", "epochs": 10, "tolerance": 0}}
        ours = best_of(lambda: track.cutpoint(data.experiment | settings, "fit", "fit/objective"))
        yield "cutpoint", ours if ours[1] <= theirs[1] else None


def forest(track: Track, whole: Data) -> Results:
    """100 full trees on the first 80% of the rows; Cutpoint's AUC on the rest must match scikit-learn's."""
    cut = int(len(whole.y) * 0.8)
    train, x, y = Data(whole.x[:cut], whole.y[:cut], {}), whole.x32[cut:], whole.y[cut:]
    makers: dict[str, Callable[[], Any]] = {
        "oneDAL": OneDalForest, "scikit-learn": lambda: ensemble.RandomForestClassifier(100, n_jobs=-1, random_state=0)}
    if track.options.all_peers:
        makers["LightGBM"] = lambda: lightgbm.LGBMClassifier(
            boosting_type="rf", num_leaves=4096, min_child_samples=1, subsample=0.632, subsample_freq=1,
            feature_fraction_bynode=x.shape[1] ** -0.5, verbose=-1)
        out = track.in_r(train, 'colnames(x)<-1:ncol(x);cat(system.time(ranger::ranger(x=x,y=factor(y),num.trees=100,oob.error=FALSE,verbose=FALSE))[[3]])')
        yield "ranger", (out[0], float("nan"))
    auc = {}
    for name, make in makers.items():
        def run() -> Outcome:
            seconds, model = timed(lambda: make().fit(train.x32, train.y))  # noqa: B023
            return seconds, metrics.roc_auc_score(y, model.predict_proba(x)[:, 1])
        outcome = best_of(run)
        auc[name] = outcome[1]
        yield name, outcome
    if track.options.program:
        settings = {"model": {"kind": "forest"}, "validation": {"kind": "holdout", "shuffle": False}}
        ours = best_of(lambda: track.cutpoint(whole.experiment | settings, "fit", "test/roc_auc"))
        yield "cutpoint", ours if ours[1] >= auc["scikit-learn"] - min(0.002, 0.3 * (1 - auc["scikit-learn"])) else None


def curves(track: Track) -> Results:
    y = track.random.random(5_000_000) < 0.2
    score = (track.random.normal(size=len(y)) + y).round(9)
    file = track.folder / "scores.csv"
    pl.DataFrame({"score": score, "y": y.astype(np.int8)}).write_csv(file)
    theirs = best_of(lambda: timed(lambda: (metrics.average_precision_score(y, score), metrics.roc_auc_score(y, score))[1]))
    yield "scikit-learn", theirs
    if track.options.program:
        experiment = {"data": {"file": str(file)}, "label": {"column": "y", "positive": 1}, "model": {"kind": "scores", "column": "score"}}
        ours = best_of(lambda: track.cutpoint(experiment, "evaluate", "train/roc_auc"))
        yield "cutpoint", ours if abs(ours[1] - theirs[1]) < 1e-9 else None
