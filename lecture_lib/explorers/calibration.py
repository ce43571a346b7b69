"""Which measures notice that a model is over- or under-confident?"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from lecture_lib import curves, metrics
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.inputs import Label, positives_and_probabilities, require_both_classes
from lecture_lib.plots.calibration import reliability, reliability_space
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.palette import SERIES
from lecture_lib.plots.roc import roc_space
from lecture_lib.plots.scores import histogram_looks, score_histograms

EDGES = np.arange(11) / 10
MARGIN = 1e-7  # any nearer to 1, and a stretched probability would round to 1


class CalibrationExplorer(Explorer):
    """Probabilities whose log-odds are stretched and shifted, judged in three ways.

    `names` are the positive and the negative class.
    """

    def __init__(
        self,
        y_true: ArrayLike,
        probabilities: ArrayLike,
        *,
        pos_label: Label | None = None,
        names: tuple[str, str] = ("positive", "negative"),
    ) -> None:
        self.is_positive, self.q = positives_and_probabilities(y_true, probabilities, pos_label)
        require_both_classes(self.is_positive)
        self.log_odds = logit(self.q.clip(MARGIN, 1 - MARGIN))
        self.names = names
        super().__init__(
            "Three panels: the probabilities given to both classes, the reliability diagram, and "
            "the ROC curve, which stays the same whatever the controls do.",
            {
                "stretch": slider("Confidence, a", 0.1, 2, 0.05, 1),
                "shift": slider("Lean towards positive, b", -2, 2, 0.1, 0),
            },
            panels=3,
        )

    def inputs(self) -> Any:
        return self.is_positive, self.q, self.names

    def draw_background(self) -> None:
        histograms, diagram, roc = self.axes
        larger_class = np.bincount(self.is_positive).max()
        histograms.set(xlim=(-0.02, 1.02), ylim=(0, 1.02 * larger_class))
        histograms.set(xlabel="predicted probability", ylabel="rows")
        key_above(histograms, histogram_looks(self.names))
        reliability_space(diagram)
        diagram.set_title("reliability diagram")
        roc_space(roc)
        roc.set_title("ROC curve")

    def draw(self, stretch: float, shift: float) -> str:
        histograms, diagram, roc = self.axes
        y, q = self.is_positive, expit(stretch * self.log_odds + shift)
        score_histograms(histograms, y, q, EDGES)
        reliability(diagram, curves.reliability_curve(y, q, bins=5), color=SERIES[0])
        curve = curves.roc_curve(y, q)
        roc.plot(curve.fpr, curve.tpr, color=SERIES[0])
        return (
            f"Where the model said 0.9, it now says {expit(stretch * logit(0.9) + shift):.3f}. "
            f"Brier score {metrics.brier_score(y, q):.3f}, log loss {metrics.log_loss(y, q):.3f}, "
            f"AUC {curves.roc_auc(y, q):.3f}. "
            f"At threshold 0.5 the accuracy is {metrics.accuracy(y, q >= 0.5):.3f}."
        )
