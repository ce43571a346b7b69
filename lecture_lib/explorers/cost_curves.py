"""Which model is the cheaper one at these costs and this share of positives?"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib import costs, curves
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.inputs import Label, positives_and_scores, require_both_classes
from lecture_lib.plots.canvas import Look, key, key_above
from lecture_lib.plots.costs import cost_space
from lecture_lib.plots.marks import DOT, LINE, mark, series_look
from lecture_lib.plots.roc import roc_curves

TOPS = (0.05, 0.1, 0.25, 0.5)  # of the cost axis; no cost curve is higher than 0.5
DIAMOND = DOT | {"marker": "D"}
ITS_LINE: Look = LINE | {"linewidth": 1}
EQUAL_COST: Look = LINE | {"linewidth": 0.8, "linestyle": "--"}


class CostCurveExplorer(Explorer):
    """Models in ROC space and in cost space, with the cheapest classifier marked in both.

    `scores` maps each model's name to its scores for the rows of `y_true`.
    """

    def __init__(
        self, y_true: ArrayLike, scores: Mapping[str, ArrayLike], *, pos_label: Label | None = None
    ) -> None:
        if not isinstance(scores, Mapping) or not scores:
            raise ValueError("scores must be a dictionary from each model's name to its scores.")
        self.rocs, self.envelopes = {}, {}
        for name, values in scores.items():
            is_positive, numbers = positives_and_scores(y_true, values, pos_label)
            require_both_classes(is_positive)
            self.rocs[name] = curves.roc_curve(is_positive, numbers)
            self.envelopes[name] = costs.cost_curve(is_positive, numbers)
        share = round(is_positive.mean(), 2)
        super().__init__(
            "Two panels: the models' ROC curves and their cost curves. The cheapest classifier is "
            "a dot in the first, and a straight line through a diamond in the second.",
            {
                "false_negative_cost": slider("Cost of a false negative", 1, 10, 1, 5),
                "false_positive_cost": slider("Cost of a false positive", 1, 10, 1, 1),
                "positive_share": slider("Share of positives, p", 0.01, 0.99, 0.01, share),
            },
            size=(7.6, 3.3),
            width_ratios=(3, 4),
        )

    def inputs(self) -> Any:
        return self.rocs

    def draw_background(self) -> None:
        roc, space = self.axes
        roc_curves(roc, self.rocs)
        key(roc, {"cheapest": DOT, "equal cost": EQUAL_COST}, loc="lower right")
        highest = max(envelope.y.max() for envelope in self.envelopes.values())
        cost_space(space, top=next((top for top in TOPS if highest < top), TOPS[-1]))
        for position, (name, envelope) in enumerate(self.envelopes.items()):
            space.plot(envelope.x, envelope.y, **series_look(position, name))
        key_above(space, {"cheapest": ITS_LINE, "your x": DIAMOND})

    def draw(
        self, false_negative_cost: int, false_positive_cost: int, positive_share: float
    ) -> str:
        roc, space = self.axes
        prices = false_negative_cost, false_positive_cost
        x = _probability_cost(*prices, positive_share)
        model = min(self.envelopes, key=lambda name: self.envelopes[name].height(x))
        envelope = self.envelopes[model]
        fpr, fnr = envelope.fpr[envelope.piece(x)], envelope.fnr[envelope.piece(x)]
        drawn_x = round(x, 3)  # finer than a pixel, and near-equal frames are recorded once
        equal_cost_line(roc, fpr, 1 - fnr, drawn_x)
        mark(roc, fpr, 1 - fnr)
        space.plot([0, 1], [fpr, fnr], **ITS_LINE)
        height = fnr * drawn_x + fpr * (1 - drawn_x)
        mark(space, drawn_x, height, **DIAMOND)
        xs = [_probability_cost(*prices, share) for share in self.stops("positive_share")]
        self.draggable(space, x=("positive_share", xs), y=height)
        listed = ", ".join(f"{name} {e.height(x):.3f}" for name, e in self.envelopes.items())
        trivial: dict[Any, str] = {(0, 1): "never flagging", (1, 0): "always flagging"}
        return (
            f"At x = {x:.3f} the normalized costs are: {listed}, the better trivial classifier "
            f"{min(x, 1 - x):.3f}. The cheapest is {trivial.get((fpr, fnr), model)}, "
            f"with FPR {fpr:.2f} and FNR {fnr:.2f}."
        )


@lru_cache(maxsize=256)  # each frame needs it for every share
def _probability_cost(c_fn: int, c_fp: int, share: float) -> float:
    return costs.probability_cost(share, false_negative_cost=c_fn, false_positive_cost=c_fp)


def equal_cost_line(ax: Axes, fpr: float, tpr: float, x: float) -> None:
    """The ROC points that cost as much as (fpr, tpr) at probability cost x."""
    # FNR · x + FPR · (1 − x) stays the same in the direction (x, 1 − x).
    reach = np.array([-2, 2])
    ax.plot(fpr + reach * x, tpr + reach * (1 - x), **EQUAL_COST)
