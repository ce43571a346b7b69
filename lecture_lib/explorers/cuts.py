"""Where should a continuous attribute be cut?"""

import math
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from lecture_lib.explorers.base import Explorer
from lecture_lib.plots.canvas import Look, key_above, literal
from lecture_lib.plots.drawn_rows import drawn_rows
from lecture_lib.plots.marks import mark
from lecture_lib.plots.palette import CHOSEN, CLASSES, FAINT, GUIDE, MARKERS
from lecture_lib.rounding import cut_text
from lecture_lib.trees.criteria import entropy_of, gain_of
from lecture_lib.trees.cuts import Tally, candidate_cuts, find_cuts
from lecture_lib.wording import counted

NAMES = ("a", "b", "c")
STARTS = (0.1, 0.4, 0.7)  # as shares of the attribute's range
HANDLE_HEIGHTS = (0.95, 0.86, 0.77)  # as shares of the panel; apart, as cuts may meet
FEWEST_STOPS, MOST_STOPS, MOST_CLASSES = 20, 100, 10
BLOCK: Look = {"facecolor": FAINT, "edgecolor": GUIDE}
HANDLE: Look = {"marker": "o", "markersize": 13, "markevery": [1], "markerfacecolor": "white"}
STOP: Look = {"marker": "|", "color": CHOSEN, "markersize": 6, "linestyle": ""}


class CutSlider(widgets.SelectionSlider):
    """Uneven stops. Like any slider, it gains one where Python sets it between two."""

    options: Any

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "value" and value is not None and value not in dict(self.options).values():
            self.options = sorted([*self.options, (str(value), float(value))], key=lambda o: o[1])
        super().__setattr__(name, value)


class CutsExplorer(Explorer):
    """Three cuts on a column of numbers, and the entropy that each interval leaves.

    A cut stops at the class boundaries (at about 100 of them, if there are more), and to the left
    of all rows, where it is out of use. There may be up to 10 classes.
    """

    def __init__(self, values: pd.Series, y: ArrayLike) -> None:
        self.column, self.y, self.tally = values, y, Tally.of(values, y)
        if (classes := self.tally.counts.shape[1]) > MOST_CLASSES:
            raise ValueError(f"y has {classes:,} classes, and at most {MOST_CLASSES} fit.")
        found = find_cuts(self.tally, len(NAMES) + 1)
        if not found or classes < 2:
            raise ValueError("values and y must each hold at least two different values.")
        self.search = (
            f"The library's search gains {gain_of(self._counts(found)):.3f}, by cutting at "
            f"{', '.join(cut_text(cut, self.tally.values) for cut in found)}."
        )
        self.places = places = _places(self.tally, found)
        options = [(cut_text(place, self.tally.values), place) for place in places]
        starts = np.interp(STARTS, [0, 1], self.tally.values[[0, -1]])
        nearest = np.abs(np.subtract.outer(starts, places)).argmin(axis=1)
        super().__init__(
            "Two panels: the rows of each class along the attribute, with three cuts, and a block "
            "for each interval, as wide as its share of the rows and as high as its entropy.",
            {
                name: CutSlider(options=options, value=places[stop], description=f"Cut {name}")
                for name, stop in zip(NAMES, nearest, strict=True)
            },
            size=(7.3, 3.6),
            width_ratios=(4, 3),
        )

    def _counts(self, cuts: list[float]) -> np.ndarray:
        """The class counts of each interval that holds any rows."""
        intervals = np.searchsorted(cuts, self.tally.values)
        _, starts = np.unique(intervals, return_index=True)
        return np.add.reduceat(self.tally.counts, starts)

    def draw_background(self) -> None:
        rows, blocks = self.axes
        _rows_by_class(rows, self.column, self.y)
        low, high = self.tally.values[[0, -1]]
        rows.set_xlim(low - 0.05 * (high - low), high + 0.05 * (high - low))
        mark(
            rows,
            self.places,
            [0.02] * len(self.places),
            transform=rows.get_xaxis_transform(),
            **STOP,
        )
        key_above(rows, {"where a cut can stop": STOP})
        before = float(entropy_of(self.tally.counts.sum(axis=0)))
        blocks.axhline(before, color=CHOSEN, linestyle="--", label="H(S)", zorder=3)
        blocks.set(xlim=(0, 1), ylim=(0, 1.05 * math.log2(self.tally.counts.shape[1])))
        blocks.set(xlabel="share of the rows", ylabel="entropy, in bits")
        key_above(blocks, {"entropy left": BLOCK})

    def draw(self, **places: float) -> str:
        rows, blocks = self.axes
        for name, share in zip(NAMES, HANDLE_HEIGHTS, strict=True):
            bottom, top = rows.get_ylim()
            cut, height = places[name], bottom + share * (top - bottom)
            # The shorter lines come later, so that no line crosses a letter.
            rows.add_artist(Line2D([cut, cut], [bottom, height], color=CHOSEN, lw=1.2, **HANDLE))
            rows.text(cut, height, name, ha="center", va="center")
            self.draggable(rows, x=name, y=height)
        counts = self._counts(sorted(places.values()))
        edges = np.cumsum([0, *counts.sum(axis=1)]) / counts.sum()  # so area is the entropy left
        corners = [
            corner
            for left, right, entropy in zip(edges[:-1], edges[1:], entropy_of(counts), strict=True)
            for corner in [(left, 0), (left, entropy), (right, entropy), (right, 0)]
        ]
        blocks.add_artist(Polygon(corners, **BLOCK))
        return (
            f"Your cuts divide the rows into {counted(len(counts), 'interval')}, with "
            f"a gain of {gain_of(counts):z.3f} bits. {self.search}"
        )


def _places(tally: Tally, found: list[float]) -> list[float]:
    """Where a cut can stop. Few class boundaries are eked out with other gaps."""
    boundaries = candidate_cuts(tally)
    kept = [boundaries[i] for i in _spread(len(boundaries), MOST_STOPS)]
    others = [tally.cut_after(i) for i in _spread(len(tally.values) - 1, FEWEST_STOPS - len(kept))]
    low, high = tally.values[[0, -1]].tolist()
    return sorted({low - (high - low) / 100, *kept, *others, *found})


def _spread(count: int, most: int) -> list[int]:
    """Up to `most` of the positions below `count`, evenly spread."""
    return np.linspace(0, count - 1, max(0, min(count, most))).round().astype(int).tolist()


def _rows_by_class(ax: Axes, values: pd.Series, y: ArrayLike) -> None:
    """A line for each class and a marker for each row. Rows of about equal value are stacked."""
    classes, codes = np.unique(np.asarray(y), return_inverse=True)
    drawn = drawn_rows(ax, values)
    codes, values = codes[drawn], values.iloc[drawn]
    columns = np.round(100 * (values - values.min()) / (values.max() - values.min()))
    lines = pd.Series(codes).groupby([codes, columns.to_numpy()])
    offsets = (lines.cumcount() - (lines.transform("size") - 1) / 2).to_numpy()
    heights = codes + offsets * min(0.12, 0.4 / max(offsets.max(), 1))
    for code in range(len(classes)):
        look = {"color": CLASSES[code % len(CLASSES)], "marker": MARKERS[code % len(MARKERS)]}
        rows = codes == code
        mark(ax, values[rows], heights[rows], markersize=4, mec=CHOSEN, mew=0.4, **look)
    ax.set_yticks(range(len(classes)), [literal(name) for name in classes])
    top = len(classes) / 0.7 - 0.6  # the cuts' handles lie above the rows
    ax.set(ylim=(-0.6, top), xlabel=literal(values.name))
