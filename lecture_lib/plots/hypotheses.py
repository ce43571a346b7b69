"""Pictures of hypothesis tests: what luck alone does, and where an observation falls."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from lecture_lib.plots.canvas import Look
from lecture_lib.plots.palette import CHOSEN, FAINT, GUIDE, SERIES

TAIL: Look = {"facecolor": SERIES[1], "edgecolor": CHOSEN, "hatch": "////"}
BODY: Look = {"facecolor": FAINT, "edgecolor": GUIDE}
MOST_OUTLINED = 40  # the sides of more bars than these would swamp their colour


def chance_axes(ax: Axes, xlabel: str, xlim: tuple[float, float]) -> None:
    """Empty axes for `chances`."""
    ax.set(xlim=xlim, ylim=(0, 1.08), xlabel=xlabel, ylabel="chance, as a share of the largest")


def chances(ax: Axes, edges: np.ndarray, heights: np.ndarray, in_tail: np.ndarray) -> None:
    """A distribution as bars, scaled to the tallest, with those that make the p-value hatched."""
    tops = heights / heights.max()
    shown = tops > 1e-3
    # The tail lies on top of the whole, so that a recording needs the whole only once.
    for chosen, look in [(shown, BODY), (shown & in_tail, TAIL)]:
        corners: list[tuple[float, float]] = []
        for bar in np.flatnonzero(chosen):
            left, right, top = edges[bar], edges[bar + 1], tops[bar]
            if corners and chosen[bar - 1] and shown.sum() > MOST_OUTLINED:
                corners[-1:] = [(left, top), (right, top), (right, 0)]
            else:
                corners += [(left, 0), (left, top), (right, top), (right, 0)]
        if corners:
            ax.add_artist(Polygon(corners, linewidth=0.6, **look))
