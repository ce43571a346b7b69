"""What does dropout do to a network's training and validation error?"""

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib import network
from lecture_lib.experiments.overfitting import STEPS, dropout_run
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import steps
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.marks import ERROR_CURVES, LINE, mark, training_and_validation

RATES = (0, 0.1, 0.3, 0.5, 0.7, 0.9)
MOST_ROWS = {"training": 1_000, "validation": 10_000}  # six networks are trained
MOST_COLUMNS = 1_000


class DropoutExplorer(Explorer):
    """One network for each dropout rate, all from the same start. X should be scaled.

    Of over 1,000 training or 10,000 validation rows it takes a random sample, and says so.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, X_val: ArrayLike, y_val: ArrayLike) -> None:
        parts = [network.labelled_table(X, y), network.labelled_table(X_val, y_val)]
        if parts[0][0].shape[1] != parts[1][0].shape[1]:
            raise ValueError("X and X_val must have the same columns.")
        if (columns := parts[0][0].shape[1]) > MOST_COLUMNS:
            raise ValueError(f"X has {columns:,} columns, and at most {MOST_COLUMNS:,} are taken.")
        self.sampled = ""
        for part, (name, most) in enumerate(MOST_ROWS.items()):
            table, labels = parts[part]
            if len(table) > most:
                rows = np.random.default_rng(0).choice(len(table), most, replace=False)
                parts[part] = table[rows], labels[rows]
                self.sampled += f" It uses {most:,} of the {len(table):,} {name} rows."
        runs = [dropout_run(rate, parts, seed=0) for rate in RATES]
        # Indexed by rate, then training or validation, then step.
        self.losses, self.error_rates = map(np.array, zip(*runs, strict=True))
        super().__init__(
            "Three panels, each for training and validation rows: the log loss as training goes "
            "on, the final log loss against the dropout rate, and the final error rate against it.",
            {"rate": steps("Dropout rate q", RATES, 0)},
            panels=3,
        )

    def draw_background(self) -> None:
        history, losses, errors = self.axes
        top = 1.15 * self.losses.max()
        history.set(xlim=(0, STEPS[-1]), ylim=(0, top), xlabel="step", ylabel="log loss")
        training_and_validation(losses, RATES, *self.losses[:, :, -1].T)
        losses.set(ylim=(0, top), ylabel="final log loss")
        training_and_validation(errors, RATES, *self.error_rates.T)
        errors.set(ylim=(0, 1.15 * self.error_rates.max() or 1), ylabel="final error rate")
        key_above(history, ERROR_CURVES)
        for ax in losses, errors:
            ax.set_xticks(RATES, [f"{rate:g}" for rate in RATES])
            ax.set_xlabel("dropout rate")
            key_above(ax)
        errors.locator_params(axis="y", steps=[1, 2, 5, 10])
        errors.yaxis.set_major_formatter("{x:.0%}")

    def draw(self, rate: float) -> str:
        history, losses, errors = self.axes
        i = RATES.index(rate)
        loss, error = self.losses[i, :, -1], self.error_rates[i]
        training_and_validation(history, STEPS, *self.losses[i])
        for ax, heights in (losses, loss), (errors, error):
            ax.axvline(rate, linewidth=1, **LINE)
            mark(ax, [rate, rate], heights, clip_on=False)
            self.draggable(ax, x="rate")
        return (
            f"With dropout rate {rate:g} the network gets {error[0]:.0%} of the training rows "
            f"wrong and {error[1]:.0%} of the validation rows. Its log loss is {loss[0]:.2f} on "
            f"the training rows and {loss[1]:.2f} on the validation rows.{self.sampled}"
        )
