"""As χ² pruning gets stricter, what happens to the two kinds of bits?"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import choice, steps
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import STAR, mark
from lecture_lib.plots.palette import CHOSEN, SERIES
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees import DecisionTree, pruning
from lecture_lib.trees.description_length import description_length
from lecture_lib.wording import counted

ALPHAS = (1e-15, 1e-9, 1e-6, 0.0001, 0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
CURVES: dict[str, Look] = {
    "tree bits": {"color": SERIES[1], "linestyle": "--", "marker": "."},
    "exception bits": {"color": SERIES[2], "linestyle": ":", "marker": "."},
    "total": {"color": CHOSEN, "marker": "."},
}


class Pruned(NamedTuple):
    """A pruned tree, its number of leaves, and its tree bits and exception bits."""

    model: DecisionTree
    leaves: int
    bits: tuple[float, float]


class BitsExplorer(Explorer):
    """One grown tree, pruned by χ² at each α and by MDL, on training or on validation rows."""

    def __init__(
        self, X_train: pd.DataFrame, y_train: pd.Series, X_val: pd.DataFrame, y_val: pd.Series
    ) -> None:
        self.grown = DecisionTree().fit(X_train, y_train)
        tree = self.grown.tree_
        judges = {
            "training": pruning.training_counts(tree),
            "validation": pruning.validation_counts(tree, self.grown.table_of(X_val, y_val)),
        }
        self.by_alpha = {rows: self._by_alpha(counts) for rows, counts in judges.items()}
        self.shortest = {
            rows: self._pruned(pruning.minimum_description_length(tree, counts), counts)
            for rows, counts in judges.items()
        }
        super().__init__(
            "A tree pruned by the χ² test, beside a chart of bits against leaves: tree bits "
            "rise, exception bits fall at first, and their total is least for a small tree.",
            {
                "alpha": steps("α of the χ² test", {f"{a:g}": a for a in ALPHAS}, 0.05),
                "rows": choice("Rows that judge", list(judges), "training"),
            },
            size=(9, 4.3),
            width_ratios=(2.2, 1),
        )

    def _by_alpha(self, counts: np.ndarray) -> dict[float, Pruned]:
        """A stricter test prunes all that a laxer one does, so each goes on from the last."""
        tree, nodes, trees = self.grown.tree_, list[int](), {}
        for alpha in reversed(ALPHAS):
            nodes += pruning.chi_squared(tree, counts, alpha)
            trees[alpha] = self._pruned(nodes, counts)
            tree = trees[alpha].model.tree_
        return {alpha: trees[alpha] for alpha in ALPHAS}

    def _pruned(self, nodes: Iterable[int], counts: np.ndarray) -> Pruned:
        model = self.grown.with_leaves_at(nodes)
        return Pruned(model, model.get_n_leaves(), description_length(model.tree_, counts))

    def draw_background(self) -> None:
        tree, chart = self.axes
        tree.set_axis_off()
        most = max(sum(p.bits) for trees in self.by_alpha.values() for p in trees.values())
        leaves = self.grown.get_n_leaves()
        chart.set(xlim=(-0.04 * leaves, 1.05 * leaves), ylim=(0, 1.14 * most))
        chart.set(xlabel="leaves", ylabel="bits")
        key_above(chart, CURVES | {"MDL's tree": STAR}, ncols=2)

    def draw(self, alpha: float, rows: str) -> str:
        tree, chart = self.axes
        trees = self.by_alpha[rows].values()
        leaves = [p.leaves for p in trees]
        chosen, best = self.by_alpha[rows][alpha], self.shortest[rows]
        bits = np.array([(*p.bits, sum(p.bits)) for p in trees])
        for curve, look in zip(bits.T, CURVES.values(), strict=True):
            chart.plot(leaves, curve, **look)
        chart.axvline(chosen.leaves, color=CHOSEN, linewidth=0.8)
        self.draggable(chart, x=("alpha", leaves))
        mark(chart, best.leaves, sum(best.bits), **STAR)
        draw_tree(tree, chosen.model)
        tree_bits, exception_bits = chosen.bits
        return (
            f"At α = {alpha:g} on the {rows} rows, χ² keeps {counted(chosen.leaves, 'leaf')}: "
            f"{tree_bits:.0f} tree bits and {exception_bits:.0f} exception bits, about "
            f"{sum(chosen.bits):.0f} in all. MDL keeps {counted(best.leaves, 'leaf')}, "
            f"for {sum(best.bits):.0f} bits."
        )
