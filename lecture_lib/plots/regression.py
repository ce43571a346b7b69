"""Pictures of a curve fitted to one attribute."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.datasets.waves import evenly_spaced, wave
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.drawn_rows import drawn_rows
from lecture_lib.plots.marks import series_look
from lecture_lib.plots.palette import GUIDE, TRAINING

GRID = evenly_spaced(201)
BEHIND_TEXT: Look = {"facecolor": "white", "edgecolor": "none", "pad": 1}


def true_wave(ax: Axes) -> None:
    """Axes for the wave, and the wave as a broad grey band."""
    ax.plot(GRID, wave(GRID), color=GUIDE, alpha=0.7, linewidth=4, label="truth")
    ax.set(xlim=(-1.05, 1.05), ylim=(-2.5, 2.5), xlabel="x", ylabel="y", xticks=[-1, 0, 1])


def wave_fits(ax: Axes, X: ArrayLike, y: ArrayLike, models: dict[str, Any]) -> None:
    """The wave, its readings, and up to five fitted models by name."""
    true_wave(ax)
    drawn = drawn_rows(ax, X)
    readings = np.ravel(X)[drawn], np.ravel(y)[drawn]
    ax.plot(*readings, "o", color=TRAINING, markersize=4, zorder=3, label="training rows")
    for position, (name, model) in enumerate(models.items()):
        ax.plot(GRID, model.predict(GRID), **series_look(position, name))
    key_above(ax, ncols=4)


def admit_cut_off(ax: Axes, fits: ArrayLike) -> None:
    """Say so if any of these curves, each a row of heights, goes beyond the panel."""
    heights, (low, high) = np.atleast_2d(fits), ax.get_ylim()
    if count := np.count_nonzero((heights.min(axis=1) < low) | (heights.max(axis=1) > high)):
        note = "1 fit leaves the panel" if count == 1 else f"{count} fits leave the panel"
        ax.text(0.5, 0.02, note, transform=ax.transAxes, ha="center", size=8, bbox=BEHIND_TEXT)
