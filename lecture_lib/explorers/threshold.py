"""What does a threshold do to precision and recall?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import curves, metrics
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.inputs import Label, positives_and_probabilities, require_both_classes
from lecture_lib.plots.canvas import key_above, literal
from lecture_lib.plots.marks import DOT, STAR, mark
from lecture_lib.plots.palette import CHOSEN, GUIDE, NEGATIVE, POSITIVE
from lecture_lib.plots.scores import (
    four_counts,
    histogram_looks,
    precision_recall,
    score_histograms,
    two_by_two,
)
from lecture_lib.rounding import threshold_text
from lecture_lib.wording import counted

BETAS = (0.25, 0.33, 0.5, 0.67, 1, 1.5, 2, 3, 4)
COLOURS = (POSITIVE, 0.35), (POSITIVE, 0.1), (NEGATIVE, 0.1), (NEGATIVE, 0.35)  # errors are paler
CELLS = list(zip(("TP", "FN", "FP", "TN"), COLOURS, strict=True))


class ThresholdExplorer(Explorer):
    """Scores from 0 to 1, the confusion matrix and the precision-recall curve at one threshold.

    `names` are the positive and the negative class, and `rows` is what the rows are, in the
    plural. `with_beta` adds β and the point with the best Fβ.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        probabilities: ArrayLike,
        *,
        pos_label: Label | None = None,
        names: tuple[str, str] = ("positive", "negative"),
        rows: str = "rows",
        with_beta: bool = True,
    ) -> None:
        self.is_positive, self.q = positives_and_probabilities(y_true, probabilities, pos_label)
        require_both_classes(self.is_positive)
        self.curve = curves.precision_recall_curve(self.is_positive, self.q)
        self.names, self.rows = names, rows
        controls = {"threshold": slider("Threshold", 0, 1, 0.01, 0.5)}
        if with_beta:
            controls["beta"] = steps("β (higher favours recall)", BETAS, 1)
        super().__init__(
            "Three panels: the scores of both classes with the threshold, the confusion matrix, "
            "and the precision-recall curve with the threshold's point on it.",
            controls,
            width_ratios=(4, 3, 3.4),
        )

    def inputs(self) -> Any:
        return self.is_positive, self.q, self.names, self.rows

    def draw_background(self) -> None:
        histograms, matrix, curve = self.axes
        score_histograms(histograms, self.is_positive, self.q, np.linspace(0, 1, 21))
        histograms.set(xlim=(-0.02, 1.02), xlabel="score", ylabel=literal(self.rows))
        key_above(histograms, histogram_looks(self.names))
        names = [literal(name) for name in self.names]
        two_by_two(matrix, CELLS, names, names)
        matrix.set(xlabel="predicted", ylabel="actual")
        precision_recall(curve, self.curve, color=GUIDE)
        best = {"best Fβ": STAR} if "beta" in self.controls else {}
        key_above(curve, {"your threshold": DOT} | best)
        flagged = [self.is_positive[self.q >= threshold] for threshold in self.stops("threshold")]
        self.recalls = [rows.sum() / self.is_positive.sum() for rows in flagged]
        self.precisions = [rows.mean() if rows.size else np.nan for rows in flagged]

    def draw(self, threshold: float, beta: float | None = None) -> str:
        histograms, matrix, curve = self.axes
        predicted = self.q >= threshold
        counts = metrics.confusion(self.is_positive, predicted)
        precision = metrics.precision(self.is_positive, predicted) if predicted.any() else np.nan
        recall = metrics.recall(self.is_positive, predicted)
        histograms.axvline(threshold, color=CHOSEN)
        four_counts(matrix, counts.tp, counts.fn, counts.fp, counts.tn)
        mark(curve, recall, precision)
        self.draggable(histograms, x="threshold")
        self.draggable(curve, x=("threshold", self.recalls), y=("threshold", self.precisions))
        said = "undefined, as nothing is flagged" if np.isnan(precision) else f"{precision:.3f}"
        sentence = (
            f"At threshold {threshold:.2f} the model finds {counts.tp} of "
            f"{counts.tp + counts.fn} {self.names[0]} {self.rows} and raises "
            f"{counted(counts.fp, 'false alarm')}: recall {recall:.3f}, precision {said}."
        )
        if beta is None:
            return sentence
        f_betas = self.curve.f_beta(beta)
        best = f_betas.argmax()
        mark(curve, self.curve.recall[best], self.curve.precision[best], **STAR)
        # Two digits where they will do, so that the slider can be set to it.
        at = threshold_text(self.curve.thresholds[best], self.q, digits=2)
        return (
            f"{sentence} F{beta:g} is {metrics.f_beta(self.is_positive, predicted, beta):.3f}; "
            f"the best on these {self.rows} is {f_betas[best]:.3f}, at threshold {at}."
        )
