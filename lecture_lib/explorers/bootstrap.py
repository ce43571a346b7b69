"""Which rows does a bootstrap sample draw twice, and which never?"""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from lecture_lib.experiments.luck import times_drawn
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.marks import DASHED, DOT, log_x_axis, mark
from lecture_lib.plots.palette import CHOSEN, SERIES, TEST, TRAINING

SIZES = (2, 3, 5, 10, 14, 25, 49, 100, 225, 400)
SAMPLES = 30
A_SAMPLE = DOT | {"color": TEST, "marker": "_", "markersize": 12}


class BootstrapExplorer(Explorer):
    """One sample of m rows, beside the share of rows that the formula expects to be left out."""

    def __init__(self) -> None:
        rng = np.random.default_rng(0)
        self.counts = {m: times_drawn(m, SAMPLES, rng) for m in SIZES}
        super().__init__(
            "Two panels: a square for each row with the number of times it was drawn, and the "
            "share of rows never drawn against m, with its expected value and its limit.",
            {
                "m": steps("m, the number of rows", SIZES, 25),
                "sample": slider("Sample number", 1, SAMPLES, 1, 1),
            },
            size=(7.3, 3.4),
            width_ratios=(3, 3.8),
        )

    def draw_background(self) -> None:
        rows, shares = self.axes
        rows.set(xlim=(0, 1), ylim=(1, 0), aspect="equal", title="times drawn (×: out-of-bag)")
        rows.set_axis_off()
        m = np.geomspace(SIZES[0], SIZES[-1])
        shares.plot(m, (1 - 1 / m) ** m, color=SERIES[0], label="expected")
        shares.axhline(1 / np.e, label="1/e", **DASHED)
        log_x_axis(shares, SIZES)
        shares.set(xlim=(1.7, 480), xlabel="m (log scale)")
        shares.set(ylim=(-0.02, 0.7), ylabel="share of rows never drawn")
        key_above(shares, {f"{SAMPLES} samples": A_SAMPLE, "this sample": DOT}, ncols=4)

    def draw(self, m: int, sample: int) -> str:
        rows, shares = self.axes
        counts, left_out = self.counts[m][sample - 1], np.mean(self.counts[m] == 0, axis=1)
        _draw_squares(rows, counts)
        mark(shares, [m] * SAMPLES, left_out, **A_SAMPLE)
        mark(shares, m, left_out[sample - 1])
        self.draggable(shares, x="m", y=left_out[sample - 1])
        return (
            f"Of {m} rows, this sample draws {np.sum(counts == 1)} once, {np.sum(counts > 1)} more "
            f"than once and {np.sum(counts == 0)} never: a share of {left_out[sample - 1]:.3f} is "
            f"out-of-bag. The expected share is {(1 - 1 / m) ** m:.3f}."
        ) + (" With nothing to test on, we would draw again." if counts.all() else "")


def _draw_squares(ax: Axes, counts: np.ndarray) -> None:
    """A square for each row, in a unit square: a cross if never drawn, else how often it was."""
    side = int(np.ceil(np.sqrt(len(counts))))
    line, column = np.divmod(np.arange(len(counts)), side)
    corners = np.column_stack([column, line]) / side
    cells = corners[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) / side
    for count in np.unique(counts):
        # One path for all the squares of a count keeps the recording small.
        squares = Path.make_compound_path_from_polys(cells[counts == count])
        colour = (TRAINING, min(0.12 * count, 0.48)) if count else (TEST, 0.45)
        ax.add_artist(PathPatch(squares, facecolor=colour, edgecolor="white", linewidth=0.7))
        x, y = (corners[counts == count] + 0.5 / side).T
        marker, size = (f"${count}$", 100 / side) if count else ("x", 55 / side)
        outline = 0 if count else min(1.5, 14 / side)
        ax.plot(x, y, ls="", marker=marker, ms=min(size, 18), mew=outline, color=CHOSEN)
