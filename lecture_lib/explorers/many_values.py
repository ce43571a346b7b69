"""When does a useless attribute beat a useful one?"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lecture_lib.experiments.luck import DEALS, dealt_scores
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import steps
from lecture_lib.inputs import as_labels
from lecture_lib.plots.canvas import Look, key_above, literal
from lecture_lib.plots.marks import log_x_axis, mark
from lecture_lib.plots.palette import GUIDE, SERIES
from lecture_lib.trees.criteria import ROUNDING, gain_ratio, information_gain

COPIES = (1, 2, 4, 5, 10, 20)
FEW_VALUES = (2, 3, 4, 5, 7, 10)
MORE_VALUES = (30, 100, 300, 1_000, 3_000)  # for a table with more rows than that
MOST_COPIED, MOST_ROWS, MOST_CLASSES = 2_000, 10_000, 20
MEASURES = ("gain, in bits", "gain ratio")
USELESS: Look = {"color": SERIES[0]}
RIVAL: Look = {"color": GUIDE, "linestyle": "--"}


class ManyValuesExplorer(Explorer):
    """A random attribute against the column `rival`, on more and more copies of a small table.

    The copies stop at 2,000 rows. The table may have up to 10,000 rows and 20 classes.
    """

    def __init__(self, rival: pd.Series, y: ArrayLike) -> None:
        _, self.labels = np.unique(as_labels(y, "y"), return_inverse=True)
        if rival.nunique() < 2 or not self.labels.any():
            raise ValueError("rival and y must each hold at least two different values.")
        given, classes = len(self.labels), self.labels.max() + 1
        if given > MOST_ROWS or classes > MOST_CLASSES:
            raise ValueError(
                f"The rows are dealt {DEALS} times over, so y may have at most {MOST_ROWS:,} rows "
                f"and {MOST_CLASSES} classes, but it has {given:,} and {classes:,}. Take a sample."
            )
        self.name = str(rival.name)
        self.rival = information_gain(rival, y), gain_ratio(rival, y)
        sizes = [given * copies for copies in COPIES if given * copies <= max(given, MOST_COPIED)]
        self.options = np.unique([*FEW_VALUES, *(v for v in MORE_VALUES if v < given), *sizes])
        rng = np.random.default_rng(0)
        self.scores = {  # by number of rows: [gain or ratio, number of values, deal]
            m: np.stack(
                [dealt_scores(np.resize(self.labels, m), v, rng) for v in self._up_to(m)], axis=1
            )
            for m in sizes
        }
        super().__init__(
            "Two panels: the gain and the gain ratio of a useless attribute against its number of "
            f"values, each with a level line for {self.name}.",
            {
                "values": steps("Number of values", self.options.tolist(), 3),
                "rows": steps("Rows", sizes, sizes[0]),
            },
            panels=2,
            size=(8.2, 3.3),
        )

    def _up_to(self, rows: int) -> np.ndarray:
        return np.unique(np.minimum(self.options, rows))

    def draw_background(self) -> None:
        options = self._up_to(rows := max(self.scores))
        highest = [np.quantile(s, 0.95, axis=2).max(axis=1) for s in self.scores.values()]
        tops = 1.08 * np.max([*highest, self.rival], axis=0)
        span = max(rows / 2, 2)
        ticks = [rows]
        for option in options[::-1].tolist():
            if ticks[-1] / option > span**0.1:  # a tenth of the axis apart
                ticks.append(option)
        for ax, rival, top, title in zip(self.axes, self.rival, tops, MEASURES, strict=True):
            ax.axhline(rival, **RIVAL)
            log_x_axis(ax, ticks)
            ax.set(xlim=(2 / span**0.04, rows * span**0.06), ylim=(-0.04 * top, top))
            ax.set(xlabel="values of the useless attribute", ylabel=title)
            key_above(ax, {"useless: mean, and middle 90%": USELESS, literal(self.name): RIVAL})

    def draw(self, values: int, rows: int) -> str:
        options, used = self._up_to(rows), min(values, rows)
        here = self.scores[rows][:, np.searchsorted(options, used)]
        places = np.minimum(self.stops("values"), rows)
        for ax, scores, mine in zip(self.axes, self.scores[rows], here, strict=True):
            low, high = np.quantile(scores, [0.05, 0.95], axis=1)
            ax.fill_between(options, low, high, alpha=0.2, linewidth=0, **USELESS)
            ax.plot(options, scores.mean(axis=1), **USELESS)
            mark(ax, used, mine.mean())
            self.draggable(ax, x=("values", places), y=mine.mean())
        wins = (here > np.array(self.rival)[:, None] + ROUNDING).sum(axis=1)
        spread = "a value for each row" if used == rows else f"{used} values"
        return (
            f"With {rows} rows and {spread}, the useless attribute has a mean gain of "
            f"{here[0].mean():.3f} and a mean gain ratio of {here[1].mean():.3f}. Of {DEALS} "
            f"random deals, it beats {self.name} in {wins[0]} by gain and in {wins[1]} by "
            "gain ratio."
        )
