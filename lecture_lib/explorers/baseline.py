"""When does "always say no" look excellent?"""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import metrics
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.inputs import Label, require_both_classes
from lecture_lib.plots.canvas import key_above, literal
from lecture_lib.plots.marks import DOT, mark
from lecture_lib.plots.palette import CHOSEN, GUIDE, NEGATIVE, POSITIVE, SERIES

POSITIVE_ROW = DOT | {"marker": "D", "color": POSITIVE, "markersize": 8}
NEGATIVE_ROW = DOT | {"fillstyle": "none", "color": NEGATIVE, "markersize": 8}


class BaselineExplorer(Explorer):
    """A model and the constant answers, as the share of positives changes.

    The model stays as often right on each class as it is on the given rows. `names` are the
    positive and the negative class, and `rows` is what the rows are, in the plural.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        *,
        pos_label: Label | None = None,
        names: tuple[str, str] = ("positive", "negative"),
        rows: str = "rows",
    ) -> None:
        counts = metrics.confusion(y_true, y_pred, pos_label=pos_label)
        positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
        require_both_classes(np.repeat([True, False], [positives, negatives]))
        self.on_positives, self.on_negatives = counts.tp / positives, counts.tn / negatives
        self.names, self.rows = names, rows
        start = round(100 * positives / (positives + negatives))
        super().__init__(
            "Two panels: a hundred rows marked by class, and accuracy against the share of "
            "positives for the model and for the two constant answers.",
            {"percent": slider("Positives, of every 100", 1, 99, 1, start)},
            size=(6.6, 3),
            width_ratios=(2, 3),
        )

    def draw_background(self) -> None:
        crowd, lines = self.axes
        positive, negative = map(literal, self.names)
        crowd.set(xlim=(-0.6, 9.6), ylim=(9.6, -0.6), aspect="equal")
        crowd.set_axis_off()
        key_above(crowd, {positive: POSITIVE_ROW, negative: NEGATIVE_ROW})
        model = [self.on_negatives, self.on_positives]
        lines.plot([0, 100], model, color=SERIES[0], linewidth=2, label="the model")
        lines.plot([0, 100], [1, 0], color=NEGATIVE, linestyle="--", label=f'always "{negative}"')
        lines.plot([0, 100], [0, 1], color=GUIDE, linestyle=":", label=f'always "{positive}"')
        lines.set(xlim=(-2, 102), xlabel=f"{positive}, of every 100")
        lines.set(ylim=(-0.04, 1.14), ylabel="accuracy")
        key_above(lines, ncols=2)

    def draw(self, percent: int) -> str:
        crowd, lines = self.axes
        p = percent / 100
        accuracy = p * self.on_positives + (1 - p) * self.on_negatives
        row, column = np.divmod(np.arange(100), 10)
        mark(crowd, column[:percent], row[:percent], **POSITIVE_ROW)
        mark(crowd, column[percent:], row[percent:], **NEGATIVE_ROW)
        lines.axvline(percent, color=CHOSEN, linewidth=1)
        self.draggable(lines, x="percent")
        mark(lines, percent, 1 - p, color=NEGATIVE, marker="s")
        mark(lines, percent, p, color=GUIDE, marker="D", markersize=5)
        mark(lines, percent, accuracy, color=SERIES[0])
        positive, negative = self.names
        majority = f' Always saying "{positive}" has accuracy {p:.3f}.' if p > 0.5 else ""
        return (
            f'With {percent} in 100 {positive}, always saying "{negative}" has accuracy '
            f"{1 - p:.3f} and finds none of the {positive} {self.rows}. The model has accuracy "
            f"{accuracy:.3f} and finds {self.on_positives:.0%} of them.{majority}"
        )
