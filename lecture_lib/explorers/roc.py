"""What moves the point along a ROC curve, and what moves the curve?"""

import numpy as np
from matplotlib.patches import Polygon, Rectangle
from numpy.typing import ArrayLike
from scipy.special import ndtr
from scipy.stats import norm

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import DOT, LINE, mark
from lecture_lib.plots.palette import GUIDE, NEGATIVE, POSITIVE, SERIES
from lecture_lib.plots.roc import roc_space
from lecture_lib.plots.scores import NEGATIVE_BARS, POSITIVE_BARS

DEVIATIONS = np.linspace(-3.6, 3.6, 73)  # any further out, a bell is thinner than its line
DENSITIES = norm.pdf(DEVIATIONS)
ROC_THRESHOLDS = np.linspace(-5.5, 5.5, 89)
BELLS: dict[str, Look] = {
    "positives": {"color": POSITIVE},
    "negatives": {"color": NEGATIVE, "linestyle": "--"},
}
FILLS = POSITIVE_BARS, NEGATIVE_BARS


class RocExplorer(Explorer):
    """Two classes with normal scores of standard deviation 1, and their exact ROC curve."""

    def __init__(self) -> None:
        super().__init__(
            "Two panels: the bell-shaped scores of both classes, filled beyond the threshold, and "
            "the ROC curve over its area, with the threshold's point on it.",
            {
                "threshold": slider("Threshold", -5, 5, 0.1, 0),
                "separation": slider("Separation of the classes", -1, 4, 0.1, 1.5),
            },
            size=(7.5, 3.2),
            width_ratios=(3, 2),
        )

    def draw_background(self) -> None:
        bells, roc = self.axes
        bells.set(xlim=(-5.7, 5.7), ylim=(-0.015, 0.47), yticks=[])
        bells.set(xlabel="score", ylabel="density")
        key_above(bells, BELLS | {"threshold": LINE})
        roc_space(roc)
        key_above(roc, {"your threshold": DOT})

    def draw(self, threshold: float, separation: float) -> str:
        self._draw_bells(threshold, separation)
        self._draw_roc(threshold, separation)
        fpr, tpr = flagged_shares(threshold, separation)
        # A positive's score less a negative's is normal, with mean `separation` and variance 2.
        auc = ndtr(separation / np.sqrt(2))
        return (
            f"At threshold {threshold:z.1f} the model flags {tpr:.1%} of the positives (TPR) and "
            f"{fpr:.1%} of the negatives (FPR). A random positive outscores a random negative "
            f"{auc:.1%} of the time: AUC {auc:.3f}."
        )

    def _draw_bells(self, threshold: float, separation: float) -> None:
        ax, centres = self.axes[0], (separation / 2, -separation / 2)
        for centre, line, fill in zip(centres, BELLS.values(), FILLS, strict=True):
            ax.add_artist(Polygon(np.c_[centre + DEVIATIONS, DENSITIES], linewidth=0, **fill))
            ax.plot(centre + DEVIATIONS, DENSITIES, **line)
        # Filled whole and covered up to the threshold, a bell is recorded once for all thresholds.
        ax.add_artist(Rectangle((-5.6, -0.005), threshold + 5.6, 0.42, facecolor="white"))
        ax.plot([threshold, threshold], ax.get_ylim(), **LINE)
        self.draggable(ax, x="threshold")
        peaks = np.divide(self.stops("separation"), 2)
        self.draggable(ax, x=("separation", peaks), y=DENSITIES.max())

    def _draw_roc(self, threshold: float, separation: float) -> None:
        ax, curve = self.axes[1], flagged_shares(ROC_THRESHOLDS, separation)
        ax.add_artist(Polygon([*np.transpose(curve), (1, 0)], facecolor=(GUIDE, 0.15)))
        ax.plot(*curve, color=SERIES[0])
        mark(ax, *flagged_shares(threshold, separation))
        fprs, tprs = flagged_shares(self.stops("threshold"), separation)
        self.draggable(ax, x=("threshold", fprs), y=("threshold", tprs))


def flagged_shares(threshold: ArrayLike, separation: float) -> tuple[np.ndarray, np.ndarray]:
    """FPR and TPR. `ndtr` is the normal distribution function, Φ."""
    negative, positive = -separation / 2, separation / 2
    return ndtr(np.subtract(negative, threshold)), ndtr(np.subtract(positive, threshold))
