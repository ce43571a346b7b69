"""Which rows get a marker, when there are more than the eye can tell apart."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

MOST_MARKERS = 400


def drawn_rows(ax: Axes, x: ArrayLike) -> np.ndarray:
    """The positions of all rows, or else of a fixed random sample, which the panel then admits.

    The sample keeps the least and the greatest x, so that the axis spans all the rows.
    """
    numbers = np.ravel(x)
    if len(numbers) <= MOST_MARKERS:
        return np.arange(len(numbers))
    priority = np.random.default_rng(0).random(len(numbers))
    priority[[numbers.argmin(), numbers.argmax()]] = -1
    note = f"{MOST_MARKERS} of the {len(numbers):,} rows are drawn"
    ax.annotate(
        note, (0.5, 0), (0, -32), "axes fraction", "offset points", ha="center", va="top", size=8
    )
    return np.argsort(priority)[:MOST_MARKERS]
