"""Where does an incomplete row go, and what do the gaps cost?"""

import math

import numpy as np
import pandas as pd

from lecture_lib import metrics
from lecture_lib.experiments.luck import with_gaps
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import choice, slider, steps
from lecture_lib.inputs import Seed, require_same_length
from lecture_lib.plots.canvas import key
from lecture_lib.plots.marks import mark, series_look
from lecture_lib.plots.trees import draw_tree
from lecture_lib.trees import DecisionTree
from lecture_lib.trees.missing import STRATEGIES

SHARES = tuple(tenths / 10 for tenths in range(11))
COPIES = 20  # of each test row, with other cells hidden, so that the curves are steady
ENOUGH_ROWS = 5_000  # to be steady with fewer copies
FOLLOWED = 20  # rows on the slider; each adds 44 trees to the recording
DEPTH = 3


class GapExplorer(Explorer):
    """A tree grown on complete rows, and test rows that lose cells at random.

    `row` is the test row to follow at first, counted from 1. The slider stops at up to 20 evenly
    spaced rows, that one among them. The curves count every test row.
    """

    def __init__(
        self,
        X_train: pd.DataFrame,
        y_train: pd.Series,
        X_test: pd.DataFrame,
        y_test: pd.Series,
        *,
        row: int = 1,
        random_state: Seed = 0,
    ) -> None:
        require_same_length(X_test=X_test, y_test=y_test)
        if row not in range(1, len(X_test) + 1):
            raise ValueError(f"row must be a whole number from 1 to {len(X_test):,}, not {row!r}.")
        if X_train.isna().any(axis=None):
            raise ValueError("X_train must have no gaps, so that all strategies share one tree.")
        self.models = {
            name: DecisionTree(max_depth=DEPTH, missing=name).fit(X_train, y_train)
            for name in STRATEGIES
        }
        copies = min(COPIES, math.ceil(ENOUGH_ROWS / len(X_test)))
        copied = pd.concat([X_test] * copies, ignore_index=True)
        self.tables = with_gaps(copied, SHARES, random_state)
        self.y = np.tile(y_test, copies)
        self.error_rates = {
            name: [metrics.error_rate(self.y, model.predict(X)) for X in self.tables.values()]
            for name, model in self.models.items()
        }
        stride = math.ceil(len(X_test) / FOLLOWED)  # all through: a table may be sorted by class
        rows = range((row - 1) % stride + 1, len(X_test) + 1, stride)
        super().__init__(
            "A tree with the path of one incomplete row in bold, beside each strategy's test "
            "error, which rises with the share of missing cells.",
            {
                "strategy": choice("Strategy", STRATEGIES, "fractional"),
                "share": steps("Share of missing cells", {f"{s:.0%}": s for s in SHARES}, 0.3),
                "row": slider("Test row to follow", rows[0], rows[-1], stride, row),
            },
            size=(8.6, 3.9),
            width_ratios=(1.2, 1),
        )

    def draw_background(self) -> None:
        tree, curves = self.axes
        tree.set_axis_off()
        distinct = [name for name in STRATEGIES if name != "node_class_mode"]
        for position, name in enumerate(distinct):
            label = "both node modes" if name == "node_mode" else name
            curves.plot(SHARES, self.error_rates[name], **series_look(position, label))
        curves.set(xlabel="share of missing cells", ylabel="test error", ylim=(0, None))
        curves.xaxis.set_major_formatter("{x:.0%}")
        key(curves, loc="upper left")

    def draw(self, strategy: str, share: float, row: int) -> str:
        tree, curves = self.axes
        model, errors = self.models[strategy], self.error_rates[strategy]
        cells, error = self.tables[share].iloc[[row - 1]], errors[SHARES.index(share)]
        mark(curves, share, error)
        self.draggable(curves, x="share", y=error)
        draw_tree(tree, model, row=cells)
        path = model.path(cells)
        nodes = [model.tree_.nodes[number] for number in path.fractions]
        asked = dict.fromkeys(node.question.attribute for node in nodes if node.question)
        lacking = [str(model.tree_.attributes[a].name) for a in asked if np.isnan(path.row[a, 0])]
        chances = model.tree_.probabilities(path.row)[0]
        same = " No class is known, so this is node_mode." if strategy == "node_class_mode" else ""
        return (
            f"Row {row} lacks {', '.join(lacking) or 'nothing that it is asked for'}. "
            f"The tree says {model.classes_[chances.argmax()]}, with probability "
            f"{chances.max():.2f}; the truth is {self.y[row - 1]}. With {share:.0%} of the cells "
            f"missing, test error is {error:.2f}.{same}"
        )
