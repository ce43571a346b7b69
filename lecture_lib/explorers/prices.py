"""How much accuracy does a cheaper tree give up?"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecture_lib import significance
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.inputs import require_option, require_same_length
from lecture_lib.plots.canvas import Look, key
from lecture_lib.plots.marks import DOT, mark
from lecture_lib.plots.palette import CHOSEN, GUIDE
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees import DecisionTree
from lecture_lib.trees.nodes import Tree

PRICES = (0, 1, 2, 5, 10, 20, 50, 200)
LIMITS: dict[str, Any] = {"max_depth": 3, "min_rows": 15}
LISTED: Look = DOT | {"color": GUIDE, "markerfacecolor": "none", "markersize": 9}


class PricedTree(NamedTuple):
    """A tree, its mean cost on the validation rows, and how many of them it gets right."""

    model: DecisionTree
    cost: float
    right: int


class PriceExplorer(Explorer):
    """Trees grown by (2^Gain − 1)/(Cost + 1)^w, while the price of the column `test` varies."""

    def __init__(
        self,
        X_train: pd.DataFrame,
        y_train: pd.Series,
        X_val: pd.DataFrame,
        y_val: pd.Series,
        prices: dict[str, float],
        test: str,
    ) -> None:
        require_option(test, "test", prices)
        require_same_length(X_val=X_val, y_val=y_val)
        self.test, self.list_price, self.m = test, prices[test], len(y_val)
        self.prices = dict(prices)

        @cache
        def outcome(w: float, price: float) -> PricedTree:
            costs = self.prices | {test: price}
            model = DecisionTree("cost_weighted_gain", costs=costs, cost_weight=w, **LIMITS)
            right = np.sum(model.fit(X_train, y_train).predict(X_val) == np.asarray(y_val))
            return PricedTree(model, float(model.expected_cost(X_val).mean()), int(right))

        self.outcome = outcome
        options = {f"{price:.2f}": price for price in sorted({*PRICES, self.list_price})}
        super().__init__(
            f"A tree grown with prices in mind, with the way to {test} in bold, beside its "
            "validation accuracy against the mean cost of a patient.",
            {
                "w": slider("w, the weight of cost", 0, 1, 0.1, 0),
                "price": steps(f"Price of {test}, in dollars", options, self.list_price),
            },
            size=(9, 3.5),
            width_ratios=(2.75, 1),
        )

    def draw_background(self) -> None:
        tree, chart = self.axes
        tree.set_axis_off()
        listed = [self.outcome(tenths / 10, self.list_price) for tenths in range(11)]
        costs, accuracies = [o.cost for o in listed], [o.right / self.m for o in listed]
        chart.plot(costs, accuracies, **LISTED)
        most = max(*costs, self.outcome(0, max(PRICES)).cost) or 1
        least = 1 - significance.error_interval(self.m - min(o.right for o in listed), self.m)[1]
        chart.set(xlim=(-0.08 * most, 1.12 * most), ylim=(min(0.5, least - 0.05), 1.02))
        chart.set(xlabel="dollars a patient", ylabel="validation accuracy")
        looks = {"each w, at list prices": LISTED, "this tree, 95% interval": DOT}
        key(chart, looks, loc="upper left", handletextpad=0.2, borderpad=0)

    def draw(self, w: float, price: float) -> str:
        tree, chart = self.axes
        model, cost, right = self.outcome(w, price)
        low, high = significance.error_interval(self.m - right, self.m)
        chart.plot([cost, cost], [1 - high, 1 - low], color=CHOSEN, linewidth=1)
        self._mark_tree(cost, right / self.m)
        along = [self.outcome(stop, price) for stop in self.stops("w")]
        costs, accuracies = [o.cost for o in along], [o.right / self.m for o in along]
        self.draggable(chart, x=("w", costs), y=("w", accuracies))

        asked = _first_askers(model.tree_)
        draw_tree(tree, model, node=asked.get(self.test))
        questions = "asks nothing"
        if asked:
            prices = self.prices | {self.test: price}
            dearest = max(asked, key=prices.__getitem__)
            questions = (
                f"asks first for {next(iter(asked))}, and no test in it is dearer than {dearest} "
                f"(${prices[dearest]:.2f})"
            )
        return (
            f"With w = {w:g} and {self.test} at ${price:.2f}, the tree {questions}. "
            f"A patient costs ${cost:.2f} on average, and {right} of {self.m} are diagnosed "
            "correctly."
        )

    def _mark_tree(self, cost: float, accuracy: float) -> None:
        """The axes fit the trees at list prices, and another price can lead far from those."""
        chart = self.axes[1]
        mark(chart, cost, accuracy)
        if not chart.viewLim.contains(cost, accuracy):
            chart.text(
                0.5, 0.04, "this tree is off the chart", ha="center", transform=chart.transAxes
            )


def _first_askers(tree: Tree) -> dict[Any, int]:
    """Each attribute that the tree asks about, from the root down, and its highest node."""
    askers: dict[Any, int] = {}
    for number, _ in sorted(tree.walk(), key=lambda visit: visit[1]):
        if question := tree.nodes[number].question:
            askers.setdefault(tree.attributes[question.attribute].name, number)
    return askers
