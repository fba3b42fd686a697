"""Runs exported scripts and compares their numbers with Cutpoint's. Start it with ./dev check-python.

usage: check_scripts.py PROGRAM [CASE...]
"""

import contextlib
import csv
import io
import json
import math
import random
import runpy
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest import mock

INPUTS = Path(__file__).resolve().parents[1] / "inputs"
DIABETES = {"data": {"example": "diabetes"}}
HOUSING = {"data": {"example": "housing"}}
REGIONS = {"data": {"file": str(INPUTS / "regions.csv")}}
SPARSE = {"data": {"file": "wide.libsvm"}}
FOLDS = {"validation": {"kind": "kfold"}}
PENGUINS = {"data": {"example": "penguins"}, "model": {"l2": 0.05}}
VISITS = {"data": {"file": str(INPUTS / "risk.csv")}}
CURVED = {"features": {"splines": {"age": 3}, "products": [["sex", "age"], ["dose", "ward"]]}}
IN_SAMPLE = {"validation": {"kind": "none"}}
DATED = {"data": {"file": str(INPUTS / "dated.csv")}, "model": {"l2": 0.01}}
YEARS = {"data": {"file": "years.csv"}, "model": {"l2": 0.01}}
CHANGES: dict[str, Any] = {
    "columns": {
        "dose": {"name": "dose (µg)"},
        "ward": {"name": "unit", "levels": {"A": "east", "b": "east"}},
        "band": {"levels": {"0": "low", "1": "=mid"}},
    },
    "computed": [
        {"name": "band", "formula": "([dose (µg)] > 1) + ([dose (µg)] > 2 and not([dose (µg)] > 9))"},
        {"name": "root", "formula": "-[dose (µg)]^0.5 + round(log([dose (µg)] - 0.2), 1)"},
        {"name": "mix", "formula": "root < -1 ? mod(root, 2) : max(root, mean(root, 1), 0) * 2^-root"},
    ],
    "filter": [{"column": "unit", "is": "in", "value": ["east", "C"]}],
}
GENES = {"AA": "two", "Aa": "one", "aa": "none"}

CASES: dict[str, dict[str, Any]] = {
    "plain": DIABETES,
    "ridge-folds": DIABETES | FOLDS | {"model": {"l2": 0.1}},
    "lasso": DIABETES | {"model": {"l1": 0.03}, "features": {"scaling": "min-max"}},
    "lasso-unscaled": DIABETES | {"model": {"l1": 0.03}, "features": {"scaling": "none"}},
    "elastic-weighted": REGIONS | {"model": {"l1": 0.01, "l2": 0.02, "class_weight": "balanced"}},
    "unscaled": DIABETES | IN_SAMPLE | {"features": {"scaling": "none"}},
    "firth": REGIONS | {"model": {"firth": True}},
    "firth-far-row": {"data": {"file": str(INPUTS / "two_optima.csv")}, "model": {"firth": True}} | IN_SAMPLE,
    "automatic-ridge": {"data": {"file": str(INPUTS / "zerocell.csv")}, "label": {"column": "sick"}},
    "svm": DIABETES | {"model": {"kind": "svm", "l2": 0.01}},
    "svm-default": DIABETES | {"model": {"kind": "svm"}},
    "svm-platt": DIABETES | {"model": {"kind": "svm", "l2": 0.01, "calibration": "platt"}},
    "svm-rbf": DIABETES | FOLDS | {"model": {"kind": "svm", "kernel": "rbf"}},
    "svm-polynomial": REGIONS | {"model": {"kind": "svm", "kernel": "polynomial", "l2": 0.01, "class_weight": "balanced"}},
    "svm-rbf-platt": DIABETES | {"model": {"kind": "svm", "kernel": "rbf", "gamma": 0.05, "calibration": "platt"}},
    "neighbours": DIABETES | {"model": {"kind": "knn", "neighbours": 9, "vote": "distance"}},
    "neighbours-balanced": DIABETES | {"model": {"kind": "knn", "class_weight": "balanced"}},
    "svm-c": DIABETES | FOLDS | {"model": {"kind": "svm", "c": 0.1}},
    "lda": REGIONS | FOLDS | {"model": {"kind": "lda"}},
    "qda": DIABETES | {"model": {"kind": "qda", "shrinkage": 0.2}},
    "isotonic": DIABETES | {"model": {"class_weight": "balanced", "calibration": "isotonic"}},
    "products": REGIONS | {"features": {"degree": 3, "interactions": True}, "model": {"l2": 0.01}},
    "splines": VISITS | CURVED,
    "splines-folds": VISITS | CURVED | FOLDS | {"model": {"l2": 0.05}},
    "splines-tree": VISITS | CURVED | {"model": {"kind": "tree", "max_depth": 2}},
    "splines-bayes": VISITS | CURVED | {"model": {"kind": "bayes"}},
    "splines-svm": VISITS | CURVED | {"model": {"kind": "svm", "kernel": "rbf"}},
    "splines-gaps": {"data": {"file": "gaps.csv"}, "model": {"l2": 0.01}}
    | {"features": {"log": ["dose"], "splines": {"dose": 5}, "products": [["dose", "ward"]]}},
    "crossed-levels": VISITS | {"model": {"l2": 0.01}}
    | {"features": {"columns": ["sex", "ward"], "products": [["ward", "sex"]]}},
    "crossed-awkward": {"data": {"file": "awkward.csv"}, "model": {"kind": "bayes"}}
    | {"features": {"products": [['@"a")\\', "split"]], "splines": {"positive": 2}}},
    "logarithms": DIABETES | {"features": {"log": ["insulin", "age"]}},
    "reference": REGIONS | FOLDS | {"features": {"reference": {"region": "EU"}}, "model": {"l2": 0.05}},
    "only-levels": REGIONS | {"features": {"columns": ["region"]}, "threshold": {"value": 0.45}},
    "imputed": {"data": {"file": str(INPUTS / "holes.csv")}} | FOLDS,
    "gaps": {"data": {"file": "gaps.csv"}, "features": {"log": ["dose"]}, "model": {"l2": 0.01}},
    "gaps-products": {"data": {"file": "gaps.csv"}, "features": {"degree": 2}, "model": {"l2": 0.01}} | FOLDS,
    "dropped": {"data": {"file": str(INPUTS / "holes.csv")}, "features": {"missing": "drop"}},
    "redundant": {"data": {"file": str(INPUTS / "redundant.csv")}},
    "test-file": REGIONS | {"validation": {"kind": "test-file", "data": {"file": str(INPUTS / "new_region.csv")}}},
    "later-folds": DATED | {"validation": {"kind": "kfold", "time": "day"}},
    "later-groups": YEARS | {"validation": {"kind": "kfold", "time": "year", "group": "patient"}},
    "later-scores": DATED | {"model": {"kind": "scores", "column": "a"}, "validation": {"kind": "kfold", "time": "day"}},
    "one-out": YEARS | {"validation": {"kind": "kfold", "leave_one_out": True}},
    "changed": {"data": {"file": "gaps.csv"} | CHANGES, "label": {"column": "ill"}, "model": {"l2": 0.01}},
    "changed-levels": {"data": {"file": "swabs.csv", "columns": {"gene": {"levels": GENES}}}, "model": {"l2": 0.01}},
    "genotypes": {"data": {"file": "swabs.csv", "columns": {"swab": {"name": "test"}}}, "model": {"l2": 0.01}},
    "sections": {"data": {"file": "sections.csv", "columns": {"section": {"name": "part", "type": "category"}}}},
    "workbook": {"data": {"file": str(INPUTS / "clean.xlsx")}},
    "generated": {"data": {"example": "moons"}, "features": {"degree": 3}},
    "cut": HOUSING | {"label": {"column": "median_house_value", "above_quantile": 0.75}, "model": {"l2": 1e-4}},
    "pixels": {"data": {"example": "digits"}, "label": {"positive": 5}, "model": {"l2": 0.1}},
    "sparse": SPARSE | {"model": {"l2": 0.1}},
    "sparse-folds": SPARSE | FOLDS | {"model": {"l2": 0.01}, "features": {"scaling": "min-max"}},
    "sparse-svm": SPARSE | {"model": {"kind": "svm", "l2": 0.1, "calibration": "platt"}},
    "awkward-text": {"data": {"file": "awkward.csv"}, "model": {"l2": 0.01}},
    "forest": DIABETES | {"model": {"kind": "forest", "trees": 400, "min_leaf": 5, "max_depth": 6}},
    "forest-out-of-bag": DIABETES | IN_SAMPLE | {"model": {"kind": "forest", "trees": 400}},
    "classes": PENGUINS,
    "classes-threshold": PENGUINS | FOLDS | {"threshold": {"class": "Chinstrap", "value": 0.2}},
    "classes-confidence": PENGUINS | {"threshold": {"confidence": 0.8}},
    "classes-svm": {"data": {"example": "iris"}, "model": {"kind": "svm", "l2": 0.01}},
    "classes-rbf": {"data": {"example": "penguins"}, "model": {"kind": "svm", "kernel": "rbf"}} | FOLDS,
    "classes-qda": {"data": {"example": "iris"}, "model": {"kind": "qda"}, "threshold": {"confidence": 0.98}} | FOLDS,
    "classes-bayes": {"data": {"example": "iris"}, "model": {"kind": "bayes"}},
    "bayes": DIABETES | FOLDS | {"model": {"kind": "bayes"}},
    "bayes-mixed": REGIONS | {"model": {"kind": "bayes"}},
    "bayes-balanced": REGIONS | {"model": {"kind": "bayes", "class_weight": "balanced"}},
    "lda-balanced": DIABETES | {"model": {"kind": "lda", "class_weight": "balanced"}},
    "bayes-levels": REGIONS | {"model": {"kind": "bayes"}, "features": {"columns": ["region"]}},
    "scores-low": DIABETES | {"model": {"kind": "scores", "column": "glucose", "direction": "low"}},
    "baseline": DIABETES | FOLDS | {"model": {"kind": "baseline"}},
    "scores": DIABETES | {"model": {"kind": "scores", "column": "glucose"}},
    "scores-platt": DIABETES | {"model": {"kind": "scores", "column": "glucose", "calibration": "platt"}},
}


def write_inputs(folder: Path) -> None:
    draw = random.Random(1)
    with (folder / "wide.libsvm").open("w") as file:
        for _ in range(600):
            cells = {column: draw.gauss(1, 1) for column in sorted(draw.sample(range(1, 300), 10))}
            margin = sum(value * math.sin(column) for column, value in cells.items())
            print(1 if margin > draw.gauss(0, 1) else -1, *(f"{c}:{v:.3f}" for c, v in cells.items()), file=file)
    with (folder / "gaps.csv").open("w") as file:
        print("dose,ward,ill", file=file)
        for row in range(400):
            dose, ill = draw.lognormvariate(0, 1), draw.random() < 0.4
            ward = f"rare{row}" if row % 40 == 0 else draw.choice("ABBBC" if ill else "AABBC")
            print("" if draw.random() < 0.1 + 0.2 * ill else dose + ill, ward, int(ill), sep=",", file=file)
    with (folder / "years.csv").open("w") as file:
        print("patient,year,x,ill", file=file)
        for row in range(150):
            x = draw.gauss(0, 1)
            print(100 + row // 3, 2015 + row // 25, x, int(x > draw.gauss(0, 1)), sep=",", file=file)
    with (folder / "swabs.csv").open("w") as file:
        print("swab,gene,ill", file=file)
        for _ in range(300):
            swab, gene = draw.choice(["+ve", "-ve", "no idea", "no idea", "No idea."]), draw.choice(list(GENES))
            print(swab, gene, int(2 * (swab == "+ve") + gene.count("A") > draw.gauss(1.5, 1)), sep=",", file=file)
    with (folder / "new-swabs.csv").open("w", encoding="utf-8") as file:
        print("swab,gene", file=file)
        for swab in ["+ve.", "＋ｖｅ", "＋ＶＥ．", "+ve..", "NO\u00a0 IDEA", "-ve"]:
            for gene in ["AA", "ａａ", "aa.", "None.", "ｔｗｏ"]:
                print(swab, gene, sep=",", file=file)
    with (folder / "sections.csv").open("w", encoding="utf-8") as file:
        print("section,ill", file=file)
        for row in range(270):
            section = ["0.5.", "1.1.", "2.5", "11", "1234567890123456789", "café", "Straße", "07", "7"][row % 9]
            print(section, int(row % 9 >= row // 9 % 10), sep=",", file=file)
    sections = ["1.10.", "1.1", "2.50", "2.5.", "2.50.", "1_1", "１１.０", "1234567890123456780"]
    sections += ["cafe\u0301", "STRASSE", "7.0"]
    (folder / "new-sections.csv").write_text("\n".join(["section", *sections]), encoding="utf-8")
    levels = ["=1+1", "'=1+1", '"""', "back\\", "two\nlines", "NA", "", "007", "日本", "{x}", "%1"]
    with (folder / "awkward.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(['@"a")\\', "positive", "split", 'y"""'])
        for _ in range(600):
            level, x = draw.randrange(len(levels)), draw.gauss(0, 1)
            rows.writerow([levels[level], x, draw.random(), "yes" if x + level % 2 > draw.gauss(0, 1) else '"no"'])


def differences(case: dict[str, Any], report: dict[str, Any], script: dict[str, Any]) -> Iterator[str]:
    model = case.get("model", {})
    metrics = report.get("test") or report["train"]
    if "classes" in report:
        if script["matrix"].tolist() != metrics["matrix"]:
            yield f"the matrix {script['matrix'].tolist()}, not {metrics['matrix']}"
        return
    forest = model.get("kind") == "forest"
    # Hinge loss has a flat floor, so its weights are less sharply defined than its objective.
    hinge = model.get("kind") == "svm"

    auc = script["roc_auc_score"](script["truth"], script["scores"])
    if abs(auc - metrics["roc_auc"]) > (0.015 if forest else 1e-3 if hinge else 2e-4):
        yield f"AUC {auc}, not {metrics['roc_auc']}"
    if len(script["truth"]) != sum(metrics[cell] for cell in ("tp", "fp", "fn", "tn")):
        yield "other rows"
    if not forest and abs(script["called"].sum() - metrics["tp"] - metrics["fp"]) > hinge:
        yield f"{script['called'].sum()} called positive, not {metrics['tp'] + metrics['fp']}"
    if "coefficients" not in report.get("fit", {}):
        return
    ours = report["fit"]["coefficients"] | {"intercept": report["fit"]["intercept"]}
    theirs = dict(script["coefficients"]) | {"intercept": script["intercept"]}
    if len(ours) != len(theirs):
        yield f"{len(theirs)} coefficients, not {len(ours)}"
    # The data file puts apostrophes before text that looks like a formula.
    theirs = {name.removeprefix("'").replace("='", "=", 1): value for name, value in theirs.items()}
    typical = sum(abs(value) for value in report["fit"]["coefficients"].values()) / len(ours)
    for name, value in ours.items():
        if not abs(theirs.get(name, math.nan) - value) <= (1e-2 if hinge else 1e-3) * (abs(value) + typical / 10):
            yield f"{name} {theirs.get(name)}, not {value}"


def new_row_differences(program: Path, model: Path, file: Path, script: dict[str, Any]) -> Iterator[str]:
    """The script and the saved model must give a file with the original columns the same scores."""
    text = subprocess.check_output([program, "predict", model, file], text=True, stderr=subprocess.DEVNULL)
    ours = [float(row["score"]) for row in csv.DictReader(io.StringIO(text))]
    theirs = script["model"].predict_proba(script["read_rows"](str(file)))[:, 1]
    if not max(abs(theirs - ours)) < 1e-3:
        yield "other scores for new rows"


def check(program: Path, folder: Path, case: dict[str, Any]) -> list[str]:
    experiment, script = folder / "experiment.json", folder / "script.py"
    model = folder / "saved.cutmodel"
    experiment.write_text(json.dumps(case))
    report = json.loads(subprocess.check_output([program, "run", experiment, "--python", script, "--model", model]))
    with contextlib.redirect_stdout(io.StringIO()), mock.patch("sys.argv", [str(script)]):
        names = runpy.run_path(str(script))
    found = list(differences(case, report, names))
    if "read_rows" in names:
        file = case["data"]["file"]
        for rows in folder.glob(f"*{file}"):
            found += new_row_differences(program, model, rows, names)
    return found


def main() -> int:
    program, chosen = Path(sys.argv[1]).resolve(), sys.argv[2:]
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        for name in chosen or CASES:
            found = check(program, Path(folder), CASES[name])
            print(f"{name:20}", "; ".join(found[:4]) or "agrees", flush=True)
            failed += bool(found)
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
