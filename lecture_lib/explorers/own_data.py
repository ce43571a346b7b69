"""Which threshold should go to the test set?"""

from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import costs, curves
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import steps
from lecture_lib.plots.canvas import key_above, literal
from lecture_lib.plots.costs import cost_by_threshold
from lecture_lib.plots.marks import DOT, mark, unit_square
from lecture_lib.plots.palette import CHOSEN, GUIDE, NEGATIVE, POSITIVE
from lecture_lib.rounding import threshold_text
from lecture_lib.study import Study
from lecture_lib.study.verdict import cost_text, paragraphs

LONGEST_NAME = 18
ROUND_DIGITS = (1, 1.5, 2, 3, 5, 7)
DECADES = (1e-4, 1e-3, 1e-2)  # of the stops between 0 and the hundredths
LOPSIDED = 0.05  # a threshold from theory below this gets a logarithmic axis
MOST_STEPS = 1_000  # a curve with more is thinned for drawing


class StudyExplorer(Explorer):
    """The chosen learner on the folds' validation rows. The slider only looks, and sets nothing."""

    def __init__(self, study: Study) -> None:
        if study.threshold is None or study.target.threshold is None:
            raise ValueError("There is no threshold without a positive class.")
        self.learner, self.classes = study.chosen, list(study.target.classes)
        self.theory = study.target.threshold
        y, probabilities = study.validation_predictions()
        if np.ptp(y) == 0:
            raise ValueError("The folds' validation rows are all of one class: no threshold shows.")
        self.thresholds, self.cost = costs.cost_at_thresholds(
            y, probabilities[:, 1], **study.target.costs
        )
        _, tp, fp = curves.counts_at_thresholds(y, probabilities[:, 1])
        self.recall, self.false_alarm_rate = tp / tp[-1], fp / fp[-1]
        self.baseline = min(self.cost[0], self.cost[-1])  # flagging no row, or every row
        super().__init__(
            "Two panels against the threshold, on validation rows: the share of each class that "
            "is flagged, and the cost a row beside that of the cheapest constant prediction.",
            {"threshold": steps("Threshold τ", self._stops(study.threshold), study.threshold)},
            panels=2,
            size=(8.6, 3),
        )

    def inputs(self) -> Any:
        lines = self.thresholds, self.cost, self.recall, self.false_alarm_rate
        return self.learner, self.classes, self.theory, self.controls["threshold"].value, lines

    def _stops(self, start: float) -> dict[str, float]:
        """Hundredths, and finer steps where lopsided costs put the threshold near 0."""
        fine = np.outer(DECADES, ROUND_DIGITS).ravel().round(6)
        grid = [*(np.arange(101) / 100), *fine[(fine >= self.theory / 10) & (fine < 0.02)]]
        stops = {f"{t:.6g}": float(t) for t in grid}
        for exact in (self.theory, start):
            label = threshold_text(exact, self.thresholds)
            stops[label if stops.get(label, exact) == exact else f"{exact:.12g}"] = exact
        return dict(sorted(stops.items(), key=lambda stop: stop[1]))

    def _at(self, threshold: ArrayLike) -> Any:
        """The place in the curves of one threshold, or of each of several."""
        return len(self.thresholds) - 1 - np.searchsorted(self.thresholds[::-1], threshold)

    def _drawn(self) -> np.ndarray:
        """The places in the curves that the eye needs. Those of the slider's stops are all kept."""
        if len(self.thresholds) <= MOST_STEPS:
            return np.arange(len(self.thresholds))
        even, small = np.linspace(0, 1, MOST_STEPS // 2), np.geomspace(1e-5, 1, MOST_STEPS // 2)
        return np.unique(self._at(np.r_[np.inf, even, small, self.stops("threshold")]))

    def _threshold_axis(self, ax: Axes, is_thinned: bool) -> None:
        ticks, label = [0, 0.25, 0.5, 0.75, 1], "threshold τ"
        ax.set_xlim(-0.04, 1.04)
        if self.theory < LOPSIDED:
            least = max((d for d in DECADES if d <= self.theory / 2), default=DECADES[0])
            ticks, label = [0, *(d for d in DECADES if d >= least), 0.1, 1], f"{label} (log scale)"
            ax.set_xscale("symlog", linthresh=least, linscale=0.6)
            ax.set_xlim(-least / 4, 1.4)
        ax.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.set_xlabel(f"{label}; curves thinned" if is_thinned else label)

    def draw_background(self) -> None:
        flagged, cost = self.axes
        negative, positive = (_short(name) for name in self.classes)
        drawn = self._drawn()
        x = np.r_[self.thresholds[drawn].clip(max=1), 0]
        for shares, colour, style, name in [
            (self.recall, POSITIVE, "-", positive),
            (self.false_alarm_rate, NEGATIVE, "--", negative),
        ]:
            label = f"class {literal(name)}"
            flagged.step(x, np.r_[shares[drawn], 1], style, where="pre", color=colour, label=label)
        unit_square(flagged, "threshold τ", "share flagged")
        key_above(flagged)
        cost_by_threshold(cost, self.thresholds[drawn], self.cost[drawn])
        cost.axhline(self.baseline, color=GUIDE, linestyle=":", label="best constant")
        at_theory = self.cost[self._at(self.theory)]
        hollow = {"marker": "D", "markersize": 10, "markerfacecolor": "none"}
        mark(cost, self.theory, at_theory, label="from theory", **hollow)
        # With a rare class, flagging every row can cost a hundred times what matters here.
        top = self.top = min(self.cost.max(), 3 * max(self.baseline, at_theory))
        cost.set(ylabel="cost a row", ylim=(-0.04 * top, 1.06 * top))
        key_above(cost, {"your τ": DOT})
        for ax in self.axes:
            self._threshold_axis(ax, is_thinned=len(drawn) < len(self.thresholds))

    def draw(self, threshold: float) -> str:
        flagged, cost = self.axes
        at = self._at(threshold)
        flagged.axvline(threshold, color=CHOSEN)
        height = min(self.cost[at], self.top)
        mark(cost, threshold, height, marker="^" if self.cost[at] > height else "o")
        self.draggable(flagged, x="threshold")
        self.draggable(cost, x="threshold", y=height)
        return (
            f"At τ = {threshold_text(threshold, self.thresholds)}, {self.learner} flags "
            f"{self.recall[at]:.1%} of the validation "
            f"rows that are {self.classes[1]!r} and {self.false_alarm_rate[at]:.1%} of the "
            f"others. That costs {cost_text(self.cost[at])} a row; the best constant costs "
            f"{cost_text(self.baseline)}. The slider only looks: study.threshold sets the test's τ."
        )


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def explore(study: Study) -> None:
    """Show the explorer, or where there is no threshold to pick, each class's recall."""
    if study.threshold is not None:
        display(StudyExplorer(study))
        return
    y, probabilities = study.validation_predictions()
    recalls = pd.Series(study.target.decide(probabilities, None) == y).groupby(y).mean()
    found = ", ".join(f"{study.target.classes[c]!r} {share:.0%}" for c, share in recalls.items())
    print(
        paragraphs(
            "With no positive class there is no threshold: each row gets its likeliest class.",
            f"Of each class's validation rows, {study.chosen} finds: {found}.",
        )
    )
