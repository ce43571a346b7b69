"""What does k change in k-fold cross-validation, and what does it cost?"""

import math
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.inputs import as_labels
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import DOT, LINE, mark
from lecture_lib.plots.palette import GUIDE, TEST, TRAINING
from lecture_lib.resampling import evaluate, k_fold, leave_one_out

FOLDS = (2, 3, 5, 10, 20)
SHUFFLES = range(1, 5)
MOST_ROWS = 20_000
FEW_ROWS = 300  # with more, leave-one-out takes too long, and a row is too thin to see
TESTED: Look = {"facecolor": TEST, "edgecolor": TEST}


class FoldExplorer(Explorer):
    """The folds, their error rates and the mean, for a table of at most 20,000 rows.

    Every fit is made up front: 160 of them, and up to 300 rows one more a row for leave-one-out.
    """

    def __init__(self, model: Any, X: Any, y: ArrayLike) -> None:
        y = as_labels(y, "y")
        self.m = len(y)
        if self.m > MOST_ROWS:
            raise ValueError(
                f"This explorer fits the model {sum(FOLDS) * len(SHUFFLES)} times, so it takes at "
                f"most {MOST_ROWS:,} rows, not {self.m:,}. Give it a sample of them."
            )
        self.ks = [k for k in FOLDS if k < self.m]
        self.stride = math.ceil(self.m / FEW_ROWS)  # the diagram draws one row in so many

        def run(splits: Any) -> tuple[list[np.ndarray], np.ndarray]:
            errors = evaluate(model, X, y, splits, metrics.error_rate).scores
            return [test for _, test in splits], errors

        self.runs = {
            (k, shuffle): run(k_fold(y, k, random_state=shuffle))
            for k in self.ks
            for shuffle in SHUFFLES
        }
        if self.m <= FEW_ROWS:
            self.ks.append(self.m)
            self.runs |= dict.fromkeys([(self.m, s) for s in SHUFFLES], run(leave_one_out(y)))
        super().__init__(
            "Three panels: which rows each split tests, each fold's error rate with their mean, "
            "and that mean for every k and every shuffle.",
            {
                "k": steps("k, the number of folds", self.ks, self.ks[(len(self.ks) - 1) // 2]),
                "shuffle": slider("Shuffle number", SHUFFLES[0], SHUFFLES[-1], 1, SHUFFLES[0]),
            },
            width_ratios=(5, 2.6, 3),
        )

    def inputs(self) -> Any:
        return self.runs

    def draw_background(self) -> None:
        diagram, folds, means = self.axes
        diagram.axvspan(0, self.m, color=(TRAINING, 0.15), linewidth=0, label="training")
        thinned = f" (one in {self.stride} is drawn)" if self.stride > 1 else ""
        diagram.set(xlim=(0, self.m), xlabel=f"row{thinned}")
        diagram.set(ylim=(1, 0), ylabel="splits, from the top down", yticks=[])
        key_above(diagram, {"test": TESTED})
        folds.set(xlim=(-0.05, 1.05), xticks=[0, 0.5, 1], xlabel="error rate of the fold")
        folds.set(ylim=(1, 0), ylabel="splits, from the top down", yticks=[])
        key_above(folds, {"mean": LINE})
        places = [self.ks.index(k) for k, _ in self.runs]
        errors = [errors.mean() for _, errors in self.runs.values()]
        mark(means, places, errors, marker="_", markersize=14, color=GUIDE, label="each shuffle")
        means.set_xticks(range(len(self.ks)), [str(k) for k in self.ks])
        about_k = ", also the number of fits" if self.m in self.ks else " (k = m is too slow)"
        means.set(xlim=(-0.5, len(self.ks) - 0.5), xlabel=f"k{about_k}", ylabel="mean error rate")
        margin = max(0.03, np.ptp(errors) / 2)
        means.set_ylim(max(min(errors) - margin, -margin / 6), max(errors) + margin)
        key_above(means, {"this one": DOT})

    def draw(self, k: int, shuffle: int) -> str:
        diagram, folds, means = self.axes
        tests, errors = self.runs[k, shuffle]
        drawn = (rows[rows % self.stride == 0] for rows in tests)
        corners = np.array([(row, band) for band, rows in enumerate(drawn) for row in rows])
        cells = (corners[:, None] + [(0, 0), (self.stride, 0), (self.stride, 1), (0, 1)]) / (1, k)
        diagram.add_collection(PolyCollection(list(cells), linewidth=0.5, **TESTED), autolim=False)
        if k <= 20:  # more lines would hide the cells
            diagram.hlines(np.arange(1, k) / k, 0, self.m, color="white")
        mark(folds, errors, (np.arange(k) + 0.5) / k, color=TEST, markersize=6 if k <= 20 else 2)
        folds.axvline(errors.mean(), **LINE)
        mark(means, self.ks.index(k), errors.mean())
        by_shuffle = [self.runs[k, other][1].mean() for other in SHUFFLES]
        self.draggable(means, x=("k", range(len(self.ks))), y=("shuffle", by_shuffle))
        fewest, most = min(map(len, tests)), max(map(len, tests))
        sizes = f"{most:,}" if fewest == most else f"{fewest:,} or {most:,}"
        return (
            f"{k} fits, each tested on {sizes} of the {self.m:,} rows and trained on the rest. The "
            f"folds' error rates run from {errors.min():.2f} to {errors.max():.2f}, and their mean "
            f"is {errors.mean():.2f}."
        ) + (" This is leave-one-out, which no shuffle can change." if k == self.m else "")
