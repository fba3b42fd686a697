"""Many classes, the other model families, and the whole job from file to result."""
import os
from collections.abc import Callable
from typing import Any

import daal4py
import lightgbm
import numpy as np
import polars as pl
import sklearnex.neighbors
import sklearnex.svm
import torch
import xgboost
from scipy.special import log_softmax
from sklearn import ensemble, linear_model, metrics, model_selection, neighbors, neural_network, pipeline, preprocessing, svm, tree

from binary_tasks import OneDalForest
from track import LAST_FIFTH, Data, Outcome, Results, Track, best_of, timed, to_optimum

CORES = len(os.sched_getaffinity(0))
Makers = dict[str, Callable[[], Any]]


def accuracy(model: Any, data: Data) -> float:
    return float((model.predict(data.x32) == data.y).mean())


def held_out(track: Track, whole: Data, makers: Makers, measure: Callable[[Any, Data], float], settings: dict[str, Any],
             quality: str, good_enough: Callable[[float, float], bool]) -> Results:
    """Times each fit on the first 80% of the rows. Cutpoint's quality on the rest is held against the first peer's."""
    train, test = whole.split()
    qualities = []
    for name, make in makers.items():
        def run() -> Outcome:
            seconds, model = timed(lambda: make().fit(train.x32, train.y))  # noqa: B023
            return seconds, measure(model, test)
        outcome = best_of(run)
        qualities.append(outcome[1])
        yield name, outcome
    if track.options.program:
        ours = best_of(lambda: track.cutpoint(whole.experiment | LAST_FIFTH | settings, "fit", quality))
        yield "cutpoint", ours if good_enough(ours[1], qualities[0]) else None


class OneDalBoosting:
    def fit(self, x: np.ndarray, y: np.ndarray) -> "OneDalBoosting":
        training = daal4py.gbt_classification_training(
            nClasses=2, fptype="float", maxIterations=100, maxTreeDepth=6, shrinkage=0.1, minObservationsInLeafNode=20)
        self.model = training.compute(x, y.astype(np.float32).reshape(-1, 1)).model
        return self

    def predict_proba(self, x: np.ndarray) -> np.ndarray:
        prediction = daal4py.gbt_classification_prediction(nClasses=2, fptype="float", resultsToEvaluate="computeClassProbabilities")
        return np.asarray(prediction.compute(x, self.model).probabilities)


def boosting(track: Track, whole: Data, slack: float) -> Results:
    """100 rounds of 31 leaves at rate 0.1, binning included; the held-out log loss must be near LightGBM's."""
    makers: Makers = {
        "LightGBM": lambda: lightgbm.LGBMClassifier(n_jobs=CORES, verbose=-1),
        "XGBoost": lambda: xgboost.XGBClassifier(n_estimators=100, learning_rate=0.1, max_leaves=31, max_depth=0, grow_policy="lossguide"),
        "scikit-learn": lambda: ensemble.HistGradientBoostingClassifier(early_stopping=False)}
    if track.options.all_peers:
        makers["oneDAL, depth 6"] = OneDalBoosting
    settings = {"model": {"kind": "boosting", "trees": 100, "max_leaves": 31, "min_leaf": 20}, "solver": {"learning_rate": 0.1}}
    return held_out(track, whole, makers, lambda model, test: metrics.log_loss(test.y, model.predict_proba(test.x32)[:, 1]),
                    settings, "test/log_loss", lambda ours, theirs: ours <= theirs * (1 + slack))


def forest_of_ten(track: Track) -> Results:
    makers: Makers = {"scikit-learn": lambda: ensemble.RandomForestClassifier(100, n_jobs=-1, random_state=0),
                      "oneDAL": OneDalForest}
    return held_out(track, track.images(every_class=True), makers, accuracy, {"model": {"kind": "forest"}}, "test/accuracy",
                    lambda ours, theirs: ours >= theirs - 0.004)


def one_tree(track: Track) -> Results:
    """Exact cuts, to depth 12."""
    makers: Makers = {"scikit-learn": lambda: tree.DecisionTreeClassifier(max_depth=12, random_state=0)}
    return held_out(track, track.table(500_000), makers, accuracy, {"model": {"kind": "tree", "max_depth": 12}}, "test/accuracy",
                    lambda ours, theirs: abs(ours - theirs) < 0.001)


def kernel_svm(track: Track) -> Results:
    """An RBF kernel with C = 10 on 16,000 pictures."""
    whole = track.images(20_000)
    chosen = {"C": 10, "gamma": 0.02, "cache_size": 1000}
    makers: Makers = {"LIBSVM": lambda: svm.SVC(**chosen), "oneDAL": lambda: sklearnex.svm.SVC(**chosen)}
    settings = {"model": {"kind": "svm", "kernel": "rbf", "gamma": 0.02, "l2": 1 / (16_000 * 10)}}
    return held_out(track, whole, makers, lambda model, test: metrics.roc_auc_score(test.y, model.decision_function(test.x32)),
                    settings, "test/roc_auc", lambda ours, theirs: abs(ours - theirs) < 3e-4)


class TorchNetwork:
    def fit(self, x: np.ndarray, y: np.ndarray) -> "TorchNetwork":
        torch.manual_seed(0)
        rows, labels = torch.from_numpy(x), torch.from_numpy(y)
        self.network = torch.nn.Sequential(torch.nn.Linear(784, 128), torch.nn.ReLU(), torch.nn.Linear(128, 10))
        adam = torch.optim.Adam(self.network.parameters(), lr=1e-3, fused=True)
        for _ in range(5):
            for batch in torch.randperm(len(y)).split(128):
                adam.zero_grad()
                torch.nn.functional.cross_entropy(self.network(rows[batch]), labels[batch]).backward()
                adam.step()
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        return np.asarray(self.network(torch.from_numpy(x)).argmax(1))


def network(track: Track) -> Results:
    """784-128-10 with ReLU; five epochs of Adam at 0.001, in batches of 128."""
    makers: Makers = {"PyTorch": TorchNetwork, "scikit-learn": lambda: neural_network.MLPClassifier(
        (128,), alpha=0, batch_size=128, max_iter=5, random_state=0)}
    settings = {"model": {"kind": "network", "layers": [128], "activation": "relu", "l2": 0},
                "solver": {"kind": "adam", "learning_rate": 0.001, "batch_size": 128, "epochs": 5, "tolerance": 0}}
    return held_out(track, track.images(every_class=True), makers, accuracy, settings, "test/accuracy",
                    lambda ours, theirs: ours >= theirs - 0.012)


def neighbours(track: Track) -> Results:
    """Each of 30,000 pictures is classified by its five nearest among them all, exactly. Scoring is timed too."""
    data = track.images(30_000, every_class=True)
    loss = []
    for name, make in {"scikit-learn": neighbors.KNeighborsClassifier, "oneDAL": sklearnex.neighbors.KNeighborsClassifier}.items():
        def run() -> Outcome:
            seconds, shares = timed(lambda: make(5, algorithm="brute", n_jobs=-1).fit(data.x32, data.y).predict_proba(data.x32))  # noqa: B023
            return seconds, metrics.log_loss(data.y, shares)
        outcome = best_of(run)
        loss.append(outcome[1])
        yield name, outcome
    if track.options.program:
        ours = best_of(lambda: track.cutpoint(data.experiment | {"model": {"kind": "knn", "neighbours": 5}}, "fit evaluate", "train/log_loss"))
        yield "cutpoint", ours if abs(ours[1] - loss[0]) < 2e-4 else None


def softmax(track: Track) -> Results:
    data, l2 = track.images(every_class=True), 1e-4

    def scikit(solver: str, x: np.ndarray) -> Callable[[float], Outcome]:
        def run(tolerance: float) -> Outcome:
            model = linear_model.LogisticRegression(C=1 / (len(data.y) * l2), solver=solver, tol=tolerance, max_iter=3000)
            seconds, _ = timed(lambda: model.fit(x, data.y))
            w = model.coef_.astype(float)
            loss = -log_softmax(data.x @ w.T + model.intercept_, axis=1)[np.arange(len(data.y)), data.y].mean()
            return seconds, float(loss + l2 / 2 * (w * w).sum())
        return run

    optimum = scikit("newton-cg", data.x)(1e-7)[1]
    peers = {f"scikit-learn {solver}": scikit(solver, data.x32) for solver in ("lbfgs", "newton-cg")}
    if track.options.program:
        peers["cutpoint"] = lambda tolerance: track.cutpoint(
            data.experiment | {"model": {"l2": l2}, "solver": {"tolerance": tolerance}}, "fit", "fit/objective")
    for name, run in peers.items():
        yield name, to_optimum(run, optimum)


def whole_job(track: Track) -> Results:
    """From a file of a million rows to the AUC of five-fold logistic regression, with nothing chosen but the folds."""
    data = track.table(1_000_000)

    def script() -> float:
        table = pl.read_csv(data.experiment["data"]["file"])
        x, y = table.drop("y").to_numpy().astype(np.float32), table["y"].to_numpy()
        model = pipeline.make_pipeline(preprocessing.StandardScaler(), linear_model.LogisticRegression(C=np.inf, solver="newton-cholesky"))
        scores = model_selection.cross_val_predict(model, x, y, method="decision_function")
        model.fit(x, y)
        metrics.average_precision_score(y, scores)
        return float(metrics.roc_auc_score(y, scores))

    theirs = best_of(lambda: timed(script))
    yield "polars and scikit-learn", theirs
    if track.options.program:
        def run() -> Outcome:
            seconds, outcome = timed(lambda: track.cutpoint(data.experiment | {"validation": {"kind": "kfold"}}, "fit", "test/roc_auc"))
            return seconds, outcome[1]
        ours = best_of(run)
        yield "cutpoint, the whole process", ours if abs(ours[1] - theirs[1]) < 1e-4 else None
