"""How far can one hold-out split be off?"""

import numpy as np
from matplotlib.axes import Axes

from lecture_lib.experiments.hold_out import simulate
from lecture_lib.experiments.known_error import draw_clouds
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import choice, steps
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.marks import mark, series_look
from lecture_lib.plots.palette import CHOSEN, TEST

ROWS, POSITIVES, DATA_SETS = 100, 40, 3000
SHARES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
CURVES = {name: series_look(i, name) for i, name in enumerate(["typical miss", "noise", "bias"])}
EDGES = np.arange(-26, 39, 4)  # the last bin takes in all larger misses
TALLEST = 37  # per cent. Only a stratified split's one bar is taller, and it is cut short.


class HoldOutExplorer(Explorer):
    """One split of each of many simulated data sets, against their known true errors."""

    def __init__(self) -> None:
        y = np.arange(ROWS) < POSITIVES
        X = draw_clouds(y, DATA_SETS, np.random.default_rng(0))
        # One seed for all the settings, so that luck does not pass for a difference between them.
        self.outcomes = {
            stratify: {share: simulate(share, stratify, X, y, seed=1) for share in SHARES}
            for stratify in (False, True)
        }
        super().__init__(
            "Three panels: the share of positives among the test rows, how far the measured error "
            "is from the true one, and bias, noise and typical miss against the test share.",
            {
                "share": steps("Share of rows for testing", {f"{s:.0%}": s for s in SHARES}, 0.3),
                "stratify": choice("Split", {"purely at random": False, "stratified": True}, False),
            },
            panels=3,
        )

    def draw_background(self) -> None:
        positives, misses, curves = self.axes
        positives.set(xlim=(-3, 103), xlabel="positives among the test rows (%)")
        positives.set(ylim=(0, TALLEST), yticks=range(0, TALLEST, 10), ylabel="% of the data sets")
        misses.set(xlim=(EDGES[0], EDGES[-1] + 2), xlabel="measured − true error (points)")
        misses.set(ylim=(0, 31), yticks=range(0, 31, 10), ylabel="% of the data sets")
        misses.set_xticks([-20, 0, 20, EDGES[-2:].mean()], ["−20", "0", "20", f"≥ {EDGES[-2]}"])
        curves.set(xlim=(0, 84), xlabel="rows for testing (%)")
        curves.set(ylim=(0, 18), yticks=range(0, 18, 5), ylabel="points of error")
        key_above(curves, CURVES)

    def draw(self, share: float, stratify: bool) -> str:
        positives, misses, curves = self.axes
        now = self.outcomes[stratify][share]
        _draw_mixes(positives, now.positives)
        counts, _ = np.histogram(now.misses.clip(EDGES[0], EDGES[-1]), EDGES)
        misses.stairs(100 * counts / len(now.misses), EDGES, fill=True, color=TEST)
        misses.axvline(0, color=CHOSEN, linestyle="--", linewidth=1)
        lines = [(o.typical_miss, o.noise, o.bias) for o in self.outcomes[stratify].values()]
        for line, look in zip(np.transpose(lines), CURVES.values(), strict=True):
            curves.plot(100 * np.array(SHARES), line, **look)
        curves.axvline(100 * share, color=CHOSEN, linewidth=1)
        self.draggable(curves, x=("share", 100 * np.array(SHARES)))
        low, high = now.positives.min(), now.positives.max()
        mix = f"always {low:.0f}%" if low == high else f"from {low:.0f}% to {high:.0f}%"
        return (
            f"The {round(share * ROWS)} test rows are {mix} positive. One split typically misses "
            f"the true error by {now.typical_miss:.1f} percentage points, and one in ten misses it "
            f"by {np.quantile(np.abs(now.misses), 0.9):.0f} or more. Training on only "
            f"{ROWS - round(share * ROWS)} rows adds a bias of {now.bias:.1f} points."
        )


def _draw_mixes(ax: Axes, positives: np.ndarray) -> None:
    """A bar for each share of positives that occurs. There are too few for even bins."""
    places, counts = np.unique(positives, return_counts=True)
    heights, tip = 100 * counts / len(positives), TALLEST - 1.5
    width = float(np.clip(45 / len(places), 1, 7))
    ax.vlines(places, 0, heights.clip(max=tip), color=TEST, linewidth=width)
    for place, height in zip(places[heights > tip], heights[heights > tip], strict=True):
        mark(ax, place, tip, marker="^", markersize=13, color=TEST)
        ax.text(place + 7, tip, f"reaches {height:.0f}%", va="center")
