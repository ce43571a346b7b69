"""What does an L2 penalty do to a polynomial, and to its two errors?"""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import steps
from lecture_lib.inputs import require_between, require_count
from lecture_lib.least_squares import Polynomial
from lecture_lib.metrics import mean_squared_error
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.marks import LINE, mark, training_and_validation
from lecture_lib.plots.regression import GRID, admit_cut_off, wave_fits

PENALTIES = ("0", "0.000001", "0.00001", "0.0001", "0.001", "0.01", "0.1", "1", "10", "100")
SMALLEST_WEIGHT = 1e-4
HIGHEST_DEGREE = 50
FURTHEST_Y = 5  # any further, and the wave would be squashed flat


class PenaltyExplorer(Explorer):
    """A polynomial fitted to readings from `datasets.waves`, its weights and its errors."""

    def __init__(
        self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike, *, degree: int = 12
    ) -> None:
        require_count(degree, "degree")
        require_between(degree, "degree", 1, HIGHEST_DEGREE)
        self.X, self.y, self.degree = X, y, degree
        self.models = [Polynomial(degree, float(penalty)).fit(X, y) for penalty in PENALTIES]
        self.training = [mean_squared_error(y, h.predict(X)) for h in self.models]
        self.validation = [mean_squared_error(y_val, h.predict(X_val)) for h in self.models]
        super().__init__(
            "Three panels: the fitted polynomial among the training rows, the sizes of its "
            "weights, and training and validation error against the penalty.",
            {"penalty": steps("Penalty strength λ", PENALTIES, "0")},
            width_ratios=(4, 2.6, 3.6),
        )

    def draw_background(self) -> None:
        curve, weights, errors = self.axes
        wave_fits(curve, self.X, self.y, {})
        self.fits = [model.predict(GRID) for model in self.models]
        heights = np.concatenate([np.clip(self.fits, -FURTHEST_Y, FURTHEST_Y), self.y], axis=None)
        curve.set_ylim(min(-1, heights.min()) - 0.3, max(1, heights.max()) + 0.3)
        key_above(curve, {"fit": LINE})
        largest = max(1, np.abs(self.models[0].coef_).max())
        weights.set(yscale="log", ylim=(SMALLEST_WEIGHT, 3 * largest))
        weights.set(xlim=(0.3, self.degree + 0.7), xlabel="power of x", ylabel="size of its weight")
        weights.set_xticks(np.unique(np.linspace(1, self.degree, 4).round()))
        weights.minorticks_off()
        positions = np.arange(len(PENALTIES))
        training_and_validation(errors, positions, self.training, self.validation)
        errors.set_xticks([0, 3, 5, 7, 9], [PENALTIES[i] for i in (0, 3, 5, 7, 9)])
        errors.set(xlabel="λ", ylabel="mean squared error", ylim=(0, 1.15 * errors.dataLim.ymax))
        key_above(errors)

    def draw(self, penalty: str) -> str:
        curve, weights, errors = self.axes
        i, best = PENALTIES.index(penalty), int(np.argmin(self.validation))
        curve.plot(GRID, self.fits[i], **LINE)
        admit_cut_off(curve, self.fits[i])
        sizes = np.abs(self.models[i].coef_).clip(min=SMALLEST_WEIGHT)
        weights.vlines(range(1, self.degree + 1), SMALLEST_WEIGHT, sizes, linewidth=4, **LINE)
        errors.axvline(i, linewidth=1, **LINE)
        self.draggable(errors, x=("penalty", range(len(PENALTIES))))
        mark(errors, [i, i], [self.training[i], self.validation[i]], clip_on=False)
        return (
            f"With λ = {penalty} the training error is {self.training[i]:.3f} and the validation "
            f"error {self.validation[i]:.3f}. The lowest validation error is "
            f"{self.validation[best]:.3f}, at λ = {PENALTIES[best]}."
        )
