"""Where do the costs put the cheapest threshold, and what does 0.5 lose?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import costs
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.inputs import Label, positives_and_probabilities, require_both_classes
from lecture_lib.plots.canvas import key_above, literal
from lecture_lib.plots.costs import cost_by_threshold
from lecture_lib.plots.marks import DOT, LINE, STAR, mark, unit_square
from lecture_lib.plots.palette import GUIDE
from lecture_lib.plots.scores import histogram_looks, score_histograms
from lecture_lib.rounding import threshold_text

SQUARE = DOT | {"marker": "s", "color": GUIDE}
WIDE_STAR = STAR | {"markersize": 27}  # it often lies under the dot and the ring that drags it


class CostExplorer(Explorer):
    """Probabilities, and the cost of every threshold at two prices for the errors.

    `names` are the positive and the negative class, and `rows` is what the rows are, in the plural.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        probabilities: ArrayLike,
        *,
        pos_label: Label | None = None,
        names: tuple[str, str] = ("positive", "negative"),
        rows: str = "rows",
    ) -> None:
        self.is_positive, self.q = positives_and_probabilities(y_true, probabilities, pos_label)
        require_both_classes(self.is_positive)
        self.names, self.rows = names, rows
        super().__init__(
            "Two panels: the probabilities of both classes with the cheapest threshold, and cost "
            "against threshold, marked at 0.5, at the threshold from theory and at the cheapest.",
            {
                "false_negative_cost": slider("Cost of a false negative", 1, 10, 1, 5),
                "false_positive_cost": slider("Cost of a false positive", 1, 10, 1, 1),
            },
            panels=2,
            size=(8, 3),
        )

    def inputs(self) -> Any:
        return self.is_positive, self.q, self.names, self.rows

    def draw_background(self) -> None:
        histograms, curve = self.axes
        score_histograms(histograms, self.is_positive, self.q, np.arange(21) / 20)
        histograms.set(xlim=(-0.02, 1.02), xlabel="probability", ylabel=literal(self.rows))
        key_above(histograms, histogram_looks(self.names) | {"cheapest threshold": LINE})
        unit_square(curve, "threshold", "share of the worst cost")
        key_above(curve, {"cheapest": STAR, "from theory": DOT, "at 0.5": SQUARE})

    def draw(self, false_negative_cost: int, false_positive_cost: int) -> str:
        histograms, curve = self.axes
        y, c_fn, c_fp = self.is_positive, false_negative_cost, false_positive_cost
        thresholds, cost = costs.cost_at_thresholds(
            y, self.q, false_negative_cost=c_fn, false_positive_cost=c_fp
        )
        best = cost.argmin()  # whole costs tie exactly, so the highest threshold wins
        theory = costs.theoretical_threshold(false_negative_cost=c_fn, false_positive_cost=c_fp)
        at_theory, at_half = (cost[thresholds >= t][-1] for t in (theory, 0.5))
        # Dividing by the worst possible cost keeps the axis still at any prices.
        always_wrong = np.where(y, c_fn, c_fp).mean()
        best_shown = min(thresholds[best], 1)
        histograms.axvline(best_shown, **LINE)
        cost_by_threshold(curve, thresholds, cost / always_wrong)
        mark(curve, 0.5, at_half / always_wrong, markersize=8, **SQUARE)
        mark(curve, theory, at_theory / always_wrong)
        mark(curve, best_shown, cost[best] / always_wrong, **WIDE_STAR)
        self._drag_theory(at_theory / always_wrong, c_fp)
        rule = f"threshold {threshold_text(thresholds[best], self.q)}" if best else "flagging none"
        return (
            f"On these {self.rows} {rule} is cheapest, at {cost[best]:.3f} each. Theory says "
            f"{threshold_text(theory, self.q)}, which costs {at_theory:.3f}. Threshold 0.5 costs "
            f"{at_half:.3f}, which is {at_half - cost[best]:.3f} more than the cheapest."
        )

    def _drag_theory(self, height: float, false_positive_cost: int) -> None:
        """Dragged sideways, the dot sets the cost of a false negative that would put it there."""
        control = "false_negative_cost"
        thresholds = [
            costs.theoretical_threshold(
                false_negative_cost=cost, false_positive_cost=false_positive_cost
            )
            for cost in self.stops(control)
        ]
        self.draggable(self.axes[1], x=(control, thresholds), y=height)
