"""Times Cutpoint beside the fastest other tools, on the same data and cores. Start it with ./dev race.

docs/performance.md gives the method. All tasks together take about ten minutes, so name the ones that you need.
"""
import argparse
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import binary_tasks as binary
import model_tasks as models
from track import Results, Track

# Each task's goal, in times the fastest peer.
TASKS: dict[str, tuple[float, Callable[[Track], Results]]] = {
    "read-csv": (2, binary.read_csv),
    "logistic-tall": (6, lambda track: binary.logistic(track, track.table(1_000_000), 0, 1e-6)),
    "logistic-images": (10, lambda track: binary.logistic(track, track.images(), 0, 1e-4)),
    "lasso-images": (15, lambda track: binary.logistic(track, track.images(), 3e-4, 0)),
    "sgd-images": (4.5, binary.sgd),
    "forest-images": (8, lambda track: binary.forest(track, track.images())),
    "forest-tall": (6, lambda track: binary.forest(track, track.table(200_000))),
    "curves": (50, binary.curves),
    "whole-job": (6, models.whole_job),
    "softmax-images": (5, models.softmax),
    "forest-ten": (4, models.forest_of_ten),
    "tree-tall": (20, models.one_tree),
    "boosting-tall": (2.5, lambda track: models.boosting(track, track.table(1_000_000), 0.003)),
    "boosting-images": (3, lambda track: models.boosting(track, track.images(), 0.1)),
    "network-images": (3, models.network),
    "neighbours-images": (4, models.neighbours),
    "kernel-images": (2, models.kernel_svm),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tasks", nargs="*", help=", ".join(TASKS))
    parser.add_argument("--program", type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=0, help="draws other synthetic tables")
    parser.add_argument("--digits", type=Path, help="a folder with MNIST's training files, in place of Fashion-MNIST")
    parser.add_argument("--all-peers", action="store_true", help="also those that are known to be far behind")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    ratios = {}
    for task in options.tasks or TASKS:
        seconds = []
        with tempfile.TemporaryDirectory() as folder:
            for name, outcome in TASKS[task][1](Track(options, Path(folder))):
                shown = f"{outcome[0]:8.3f} s   quality {outcome[1]:.7g}" if outcome else "did not reach the quality"
                print(f"{task:18} {name:30} {shown}", flush=True)
                seconds.append(outcome[0] if outcome else float("inf"))
        if options.program:
            ours = seconds.pop()  # Cutpoint runs last
            ratios[task] = min(seconds) / ours
    if ratios:
        print("speed-up/goal:", ", ".join(f"{task} {ratio:.1f}/{TASKS[task][0]}" for task, ratio in ratios.items()))
    return int(any(ratio < TASKS[task][0] for task, ratio in ratios.items()))


if __name__ == "__main__":
    sys.exit(main())
