"""What does each step of pruning do to the three errors?"""

from dataclasses import astuple, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from lecture_lib import metrics
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.marks import mark
from lecture_lib.plots.palette import CHOSEN, TEST, TRAINING, VALIDATION
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees import DecisionTree
from lecture_lib.trees.pruning import PruningTrial
from lecture_lib.wording import counted

Sample = tuple[pd.DataFrame, pd.Series]
CURVES = {"training": (TRAINING, "-"), "validation": (VALIDATION, "--"), "test": (TEST, "-.")}
MOST_DOTS = 30  # on a curve


def _error_rates(model: DecisionTree, X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    """Before pruning and after each step. A step predicts again only for the rows at its node."""
    tree, pruned = model.grown_tree_, set(model.pruning_steps_)
    known = np.isin(y, model.classes_)  # a row of any other class is wrong at every step
    table = model.table_of(X, np.where(known, y, model.classes_[0]))
    trial = PruningTrial(tree, replace(table, weights=known.astype(float)))
    changes = [round(len(y) * metrics.error_rate(y, model.after_pruning(0).predict(X)), 0)]
    for number, node in tree.bottom_up():  # the order of every pruner
        if node.children:
            with_subtree, with_leaf = trial.errors(number)
            if number in pruned:
                trial.make_leaf(number)
                changes.append(with_leaf - with_subtree)
    return np.cumsum(changes) / len(y)


class PruningExplorer(Explorer):
    """Replays the pruning of a fitted tree. Each set of rows is a pair (X, y)."""

    def __init__(
        self, model: DecisionTree, training: Sample, validation: Sample, test: Sample
    ) -> None:
        self.steps = getattr(model, "pruning_steps_", [])
        if not self.steps:
            raise ValueError("model has no pruning to replay: fit it with pruning that cuts.")
        self.model = model.after_pruning(0)
        sets = {"training": training, "validation": validation, "test": test}
        self.error_rates = pd.DataFrame({name: _error_rates(model, *sets[name]) for name in sets})
        super().__init__(
            "A tree whose pruned branches are faded, beside its training, validation and test "
            "error after each pruning step.",
            {"step": slider("Pruning steps", 0, len(self.steps), 1, 0)},
            size=(9, 4.3),
            width_ratios=(3.4, 1),
        )

    def inputs(self) -> Any:
        tree = self.model.tree_
        nodes = [
            (n.weights, n.probabilities, n.label, n.question and astuple(n.question), n.children)
            for n in tree.nodes
        ]
        return nodes, tree.attributes, tree.classes, self.steps, self.error_rates

    def draw_background(self) -> None:
        tree, curves = self.axes
        tree.set_axis_off()
        dots = "." if len(self.steps) < MOST_DOTS else ""
        for name, (colour, style) in CURVES.items():
            curves.plot(self.error_rates[name], color=colour, ls=style, marker=dots, label=name)
        highest = self.error_rates.to_numpy().max() or 1
        curves.set(xlabel="pruning steps", ylabel="error", ylim=(-0.03 * highest, 1.15 * highest))
        curves.xaxis.set_major_locator(MaxNLocator(8 if dots else 3, integer=True))
        key_above(curves, ncols=2)

    def draw(self, step: int) -> str:
        tree, curves = self.axes
        curves.axvline(step, color=CHOSEN, linewidth=0.8)
        mark(curves, [step] * 3, self.error_rates.iloc[step])
        self.draggable(curves, x="step")
        latest = self.steps[step - 1] if step else None
        draw_tree(tree, self.model, node=latest, pruned=self.steps[:step])
        leaves = counted(self.model.after_pruning(step).get_n_leaves(), "leaf")
        errors = ", ".join(f"{name} {e:.2f}" for name, e in self.error_rates.iloc[step].items())
        return f"{self._what_happened(step)} The tree has {leaves}. Errors: {errors}."

    def _what_happened(self, step: int) -> str:
        if step == 0:
            return "Nothing is pruned yet."
        tree = self.model.tree_
        node = tree.nodes[self.steps[step - 1]]
        assert node.question  # only questions are ever pruned
        return (
            f"Step {step} turns a question about {tree.attributes[node.question.attribute].name} "
            f"into the leaf “{tree.classes[node.label]}”."
        )
