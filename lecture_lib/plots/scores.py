"""Pictures of a classifier that several lessons share: its scores, its counts and its curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from lecture_lib.curves import PrecisionRecallCurve
from lecture_lib.plots.canvas import Look, literal
from lecture_lib.plots.marks import unit_square
from lecture_lib.plots.palette import NEGATIVE, POSITIVE

CELLS = ((0, 0), (1, 0), (0, 1), (1, 1))  # column and row
# An opaque tint, so draw it first. In SVG, a hatch vanishes on its own colour made translucent.
POSITIVE_BARS: Look = {"facecolor": "#F2CFB3", "edgecolor": POSITIVE, "hatch": "////"}
NEGATIVE_BARS: Look = {"facecolor": (NEGATIVE, 0.3), "edgecolor": NEGATIVE}


def score_histograms(
    ax: Axes, is_positive: np.ndarray, scores: np.ndarray, edges: np.ndarray
) -> None:
    """The scores of each class: positives hatched, negatives plain."""
    for rows, look in [(is_positive, POSITIVE_BARS), (~is_positive, NEGATIVE_BARS)]:
        ax.stairs(np.histogram(scores[rows], edges)[0], edges, fill=True, linewidth=1, **look)


def histogram_looks(names: tuple[str, str]) -> dict[str, Look]:
    """The key to `score_histograms`, from the names of the positive and the negative class."""
    return {literal(names[0]): POSITIVE_BARS, literal(names[1]): NEGATIVE_BARS}


def two_by_two(
    ax: Axes, cells: Sequence[tuple[str, Any]], columns: Sequence[str], rows: Sequence[str]
) -> None:
    """An empty table. `cells` are four names with their colours, in reading order."""
    for (column, row), (name, colour) in zip(CELLS, cells, strict=True):
        ax.add_patch(Rectangle((column - 0.48, row - 0.48), 0.96, 0.96, facecolor=colour))
        ax.text(column, row - 0.25, name, ha="center", va="center")
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
    ax.set_xticks([0, 1], columns)
    ax.set_yticks([0, 1], rows, rotation=90, va="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def four_counts(ax: Axes, *counts: int) -> None:
    """The numbers of a `two_by_two` table, in reading order."""
    for (column, row), count in zip(CELLS, counts, strict=True):
        ax.text(column, row + 0.15, f"{count:,}", size=17, ha="center")


def precision_recall(ax: Axes, curve: PrecisionRecallCurve, **line: Any) -> None:
    """A precision-recall curve, in steps: a straight line between its points would flatter it."""
    ax.plot(curve.recall, curve.precision, drawstyle="steps-pre", **line)
    unit_square(ax, "recall", "precision")
