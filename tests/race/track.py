"""What every task of the race shares: timing, the data, and running Cutpoint."""
import argparse
import gzip
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

LAST_FIFTH = {"validation": {"kind": "holdout", "shuffle": False}}
GAP = 1e-4
TOLERANCES = (1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 1e-6, 1e-7, 1e-8, 1e-10)
Outcome = tuple[float, float]  # seconds, quality
Results = Iterator[tuple[str, Outcome | None]]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def best_of(run: Callable[[], Outcome], first: Outcome | None = None) -> Outcome:
    first = first or run()
    return first if first[0] > 5 else min(first, run(), run())


def to_optimum(run: Callable[[float], Outcome], optimum: float) -> Outcome | None:
    for tolerance in TOLERANCES:
        outcome = run(tolerance)
        if outcome[1] <= optimum * (1 + GAP):
            return best_of(lambda: run(tolerance), outcome)  # noqa: B023
    return None


class Data:
    """A scaled matrix with labels, and the part of an experiment that gives Cutpoint the same."""

    def __init__(self, x: np.ndarray, y: np.ndarray, experiment: dict[str, Any]) -> None:
        self.x, self.x32, self.y, self.experiment = x, x.astype(np.float32), y, experiment

    def split(self) -> tuple["Data", "Data"]:
        """As Cutpoint's unshuffled holdout does."""
        cut = int(len(self.y) * 0.8)
        return Data(self.x[:cut], self.y[:cut], {}), Data(self.x[cut:], self.y[cut:], {})

    def objective(self, w: np.ndarray, b: float, l1: float, l2: float, hinge: bool = False) -> float:
        w = np.ravel(w).astype(float)
        signed = np.where(self.y, 1, -1) * (self.x @ w + b)
        loss = np.maximum(0, 1 - signed) if hinge else np.logaddexp(0, -signed)
        return float(loss.mean() + l1 * abs(w).sum() + l2 / 2 * w @ w)


class Track:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.random = np.random.default_rng(options.seed)

    def images(self, rows: int = 60_000, every_class: bool = False) -> Data:
        """The first `rows` pictures: one class against the rest, or all ten."""
        root = self.options.digits or Path("/usr/share/datasets/fashion-mnist")
        images, labels = root / "train-images-idx3-ubyte.gz", root / "train-labels-idx1-ubyte.gz"
        x = np.frombuffer(gzip.decompress(images.read_bytes())[16:], np.uint8).reshape(-1, 784)[:rows]
        y = np.frombuffer(gzip.decompress(labels.read_bytes())[8:], np.uint8)[:rows]
        file = self.folder / "images-idx3-ubyte"
        file.write_bytes(np.array([2051, rows, 28, 28], ">u4").tobytes() + x.tobytes())
        (self.folder / "labels-idx1-ubyte").write_bytes(np.array([2049, rows], ">u4").tobytes() + y.tobytes())
        positive = 5 if self.options.digits else 6  # the fives, or the shirts
        experiment = {"data": {"file": str(file), "labels": str(self.folder / "labels-idx1-ubyte")},
                      "features": {"scaling": "min-max"},
                      "label": {"column": "label"} | ({} if every_class else {"positive": positive})}
        return Data(x / np.maximum(x.max(0), 1), y.astype(np.int64) if every_class else y == positive, experiment)

    def table(self, rows: int, columns: int = 20) -> Data:
        mixing = np.eye(columns) + 0.3 * self.random.normal(size=(columns, columns))
        x = (self.random.normal(size=(rows, columns)) @ mixing).round(5)
        margin = x @ self.random.normal(size=columns) / 3 + x[:, 0] * x[:, 1] / 2 - 1
        y = self.random.logistic(size=rows) < margin
        file = self.folder / "table.csv"
        pl.DataFrame(x).with_columns(y=y.astype(np.int8)).write_csv(file)
        return Data((x - x.mean(0)) / x.std(0), y, {"data": {"file": str(file)}, "label": {"column": "y", "positive": 1}})

    def cutpoint(self, experiment: dict[str, Any], stages: str, quality: str) -> Outcome:
        """The seconds of the named stages, added up. A run that is refused takes for ever."""
        file = self.folder / "experiment.json"
        file.write_text(json.dumps({"format": 1, "validation": {"kind": "none"}} | experiment))
        run = subprocess.run([self.options.program, "run", file], stdout=subprocess.PIPE, check=False)
        if run.returncode:
            return float("inf"), float("nan")
        report = json.loads(run.stdout)
        section, key = quality.split("/")
        return sum(report["seconds"][stage] for stage in stages.split()), report[section][key]

    def in_r(self, data: Data, code: str) -> np.ndarray:
        data.x.T.tofile(self.folder / "x")
        data.y.astype(float).tofile(self.folder / "y")
        rows, columns = data.x.shape
        load = f'x<-matrix(readBin("x","double",{rows * columns}),{rows});y<-readBin("y","double",{rows});'
        run = subprocess.run(["Rscript", "-e", load + code], cwd=self.folder, capture_output=True, text=True, check=True)
        return np.array(run.stdout.split(), float)
