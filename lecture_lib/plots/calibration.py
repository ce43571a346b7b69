"""Reliability diagrams: predicted probabilities against what happened."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.curves import ReliabilityCurve
from lecture_lib.plots.canvas import key
from lecture_lib.plots.marks import DOTTED, mark, series_look, unit_square


def reliability_space(ax: Axes) -> None:
    """Empty axes, with the diagonal on which calibrated probabilities lie."""
    ax.plot([0, 1], [0, 1], **DOTTED)
    unit_square(ax, "predicted probability", "observed share of positives")


def reliability(ax: Axes, curve: ReliabilityCurve, *, color: str, **line: Any) -> None:
    """One curve. A dot grows with its bin's rows, so that thin evidence looks thin."""
    ax.plot(curve.predicted, curve.observed, color=color, **line)
    # Markers of a few sizes take far less room in a recording than a scatter's outlines do.
    diameters = np.sqrt(4 + 250 * curve.rows / curve.rows.sum()).round()
    for x, y, diameter in zip(curve.predicted, curve.observed, diameters, strict=True):
        mark(ax, x, y, color=color, markersize=diameter)


def reliability_diagram(ax: Axes, curves: Mapping[str, ReliabilityCurve]) -> None:
    """Several curves, by name."""
    reliability_space(ax)
    for position, (name, curve) in enumerate(curves.items()):
        reliability(ax, curve, **series_look(position, name))
    key(ax, loc="upper left")
