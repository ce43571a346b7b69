"""Which question should a tree ask next?"""

from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import choice, slider
from lecture_lib.inputs import as_labels, listed, require_same_length
from lecture_lib.plots.canvas import Look, key_above, literal
from lecture_lib.plots.marks import DASHED, STAR, mark
from lecture_lib.plots.palette import CHOSEN, FAINT, GUIDE, SERIES
from lecture_lib.plots.tree_words import shortened
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees.criteria import entropy_of
from lecture_lib.trees.growing import Batch, Decision, grow
from lecture_lib.trees.nodes import Tree
from lecture_lib.trees.splits import Chooser
from lecture_lib.trees.table import Table
from lecture_lib.wording import counted

ID3 = -1  # in place of an attribute's number: whichever gains most
MOST_ATTRIBUTES, MOST_ROWS = 30, 10_000  # a bar for each, and a stop for each different row
FEW_ATTRIBUTES, FEW_ROWS = 5, 300  # so few that every tree can be grown at once
YOURS: Look = {"color": SERIES[0]}


class Growth(NamedTuple):
    """A finished tree, its inner nodes in order, and the entropy left after 0, 1, 2 … splits."""

    tree: Tree
    order: list[int]
    entropies: np.ndarray

    @classmethod
    def of(cls, table: Table, classes: np.ndarray, first: int, then: int) -> "Growth":
        """Ask `first` at the root and `then` below it. ID3 stands in where they can't split."""
        chooser = Chooser(table)

        def choose_split(batch: Batch) -> dict[int, Decision]:
            offers = chooser.offers(batch)
            asked = offers.winners()
            for leaf in asked:
                wish = then if batch.leaves[leaf].depth else first
                if wish != ID3 and offers.allowed[leaf, wish]:
                    asked[leaf] = wish
            return chooser.decisions(batch, offers, asked)

        nodes = grow(table, choose_split)
        inner = (number for number, node in enumerate(nodes) if node.children)
        order = sorted(inner, key=lambda number: nodes[number].children)
        weights = np.array([node.weights for node in nodes])
        bits = entropy_of(weights) * weights.sum(axis=1) / nodes[0].size
        drops = [bits[number] - bits[list(nodes[number].children)].sum() for number in order]
        return cls(Tree(nodes, table.attributes, classes), order, bits[0] - np.cumsum([0, *drops]))


class GrowthExplorer(Explorer):
    """A tree on nominal attributes, grown one split at a time from the learner's questions.

    The control `pick` is the root's question, and `then` is asked wherever it can split the rows
    below. X may have 30 attributes and 10,000 different rows.
    """

    def __init__(self, X: pd.DataFrame, y: ArrayLike) -> None:
        classes, labels = np.unique(as_labels(y, "y"), return_inverse=True)
        require_same_length(X=X, y=labels)
        table = Table.learn(X, labels, np.ones(len(labels)))
        attributes = table.attributes
        if unfit := [a.name for a in attributes if a.values is None or X[a.name].isna().any()]:
            raise ValueError(f"X must be nominal with no missing value, unlike {listed(unfit)}.")
        rows = len(X.drop_duplicates())
        if len(attributes) > MOST_ATTRIBUTES or rows > MOST_ROWS:
            raise ValueError(
                f"At most {MOST_ATTRIBUTES} attributes and {MOST_ROWS:,} different rows can be "
                f"shown, and X has {len(attributes):,} and {rows:,}. Pass a part of it."
            )
        self.names = [shortened(attribute.name) for attribute in attributes]
        self.growth = lru_cache(maxsize=64)(partial(Growth.of, table, classes))
        if not self.growth(ID3, ID3).order:
            raise ValueError("There is nothing to split: y has one class, or X's rows are alike.")
        options = {"whatever gains most (ID3)": ID3} | {
            str(attribute.name): number for number, attribute in enumerate(attributes)
        }
        self.most_splits = rows - 1  # each split parts some rows that differ
        if len(attributes) <= FEW_ATTRIBUTES and rows <= FEW_ROWS:
            pairs = product(options.values(), repeat=2)
            self.most_splits = max(len(self.growth(*pair).order) for pair in pairs)
        super().__init__(
            "Three panels: the tree so far, with the way to the newest split in bold; the gain of "
            "each attribute at that split; and the entropy that is left after each split.",
            {
                "step": slider("Split number", 1, self.most_splits, 1, 1),
                "pick": choice("First ask about", options, ID3),
                "then": choice("Then ask about", options, ID3),
            },
            panels=3,
            size=(9, max(4.1, 2.4 + 0.17 * len(attributes))),
        )

    def draw_background(self) -> None:
        tree, bars, left = self.axes
        heights = max(1.2, 0.17 * len(self.names)), 1.2
        grid = self.figure.add_gridspec(2, 2, width_ratios=(2.6, 1), height_ratios=heights)
        for ax, place in zip(self.axes, (grid[:, 0], grid[0, 1], grid[1, 1]), strict=True):
            ax.set_subplotspec(place)
        tree.set_axis_off()
        id3 = self.growth(ID3, ID3)
        most = np.log2(len(id3.tree.classes))
        bars.set_yticks(range(len(self.names)), [literal(name) for name in self.names])
        bars.set(xlim=(0, 1.5 * most), ylim=(len(self.names) - 0.4, -0.6))  # room for the labels
        bars.set(xticks=np.linspace(0, most, 3).round(2), xlabel="gain at this split, in bits")
        bars.tick_params(axis="y", length=0)
        left.plot(id3.entropies, label="ID3's tree", **DASHED)
        left.set(xlim=(0, 1.05 * self.most_splits), ylim=(-0.08 * most, 1.08 * most))
        left.set(xlabel="split number", ylabel="entropy left, in bits")
        left.locator_params(axis="x", integer=True, nbins=8 if self.most_splits < 100 else 3)
        key_above(left, {"yours": YOURS})

    def draw(self, step: int, pick: int, then: int = ID3) -> str:
        drawing, bars, left = self.axes
        tree, order, entropies = self.growth(pick, then)
        left.plot(entropies, **YOURS)
        mark(left, len(order), entropies[-1], marker="s", markersize=4, **YOURS)
        left.axvline(step, color=CHOSEN, linewidth=1)
        self.draggable(left, x="step")
        if step > len(order):
            draw_tree(drawing, tree)
            middle: Look = {"ha": "center", "va": "center", "transform": bars.transAxes}
            bars.text(0.5, 0.5, "nothing left to split", color=GUIDE, **middle)
            return (
                f"There is no split {step:,}: this tree needs only {counted(len(order), 'split')}. "
                f"The finished tree {_size_and_errors(tree)}."
            )

        node, stage = tree.nodes[order[step - 1]], tree.pruned(order[step:])
        assert node.question
        usable = {offer.question.attribute: offer.gain for offer in node.candidates()}
        gains = np.round([usable.get(attribute, 0) for attribute in range(len(self.names))], 10)
        wish, asked, best = pick if step == 1 else then, node.question.attribute, next(iter(usable))
        draw_tree(drawing, stage, node=order[step - 1])
        _gain_bars(bars, gains, asked, best)

        rows = f"these {node.size:.0f} rows"
        opening = f"On {rows},"
        if wish not in (ID3, asked):
            opening = f"All {rows} have the same {self.names[wish]}, so ID3 chooses:"
        rival = f"; {self.names[best]} would gain {gains[best]:.3f}"
        verdict = rival if gains[asked] < gains[best] else ", and nothing gains more"
        return (
            f"{opening} {self.names[asked]} gains {gains[asked]:.3f} bits{verdict}. The "
            f"{'finished tree' if step == len(order) else 'tree so far'} {_size_and_errors(stage)}."
        )


def _size_and_errors(tree: Tree) -> str:
    leaves = [tree.nodes[number] for number in tree.leaves()]
    empty = sum(not leaf.size for leaf in leaves)
    wrong = sum(leaf.size - leaf.weights[leaf.label] for leaf in leaves)
    return (
        f"has {counted(len(leaves), 'leaf')}{f' ({empty:,} empty)' if empty else ''} and gets "
        f"{wrong:.0f} of {tree.nodes[0].size:.0f} training rows wrong"
    )


def _gain_bars(ax: Axes, gains: np.ndarray, asked: int, best: int) -> None:
    """Each attribute's gain: the one that is asked in bold, and the best one starred."""
    lines, gap = np.arange(len(gains)), ax.get_xlim()[1] / 50
    colours = [YOURS["color"] if line == asked else FAINT for line in lines]
    ax.barh(lines, gains, height=0.5, color=colours, snap=False)
    for line, gain in enumerate(gains):
        weight = "bold" if line == asked else "normal"
        ax.text(gain + gap, line, f"{gain:.3f}", va="center", weight=weight)
    mark(ax, gains[best] + 13 * gap, best, **STAR | {"markersize": 12})
