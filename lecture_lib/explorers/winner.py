"""How good does the best of many useless candidates look?"""

from itertools import pairwise

import numpy as np

from lecture_lib.experiments.luck import expected_best_error, guessers_errors
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import steps
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import DASHED, DOT, STAR, log_x_axis, mark
from lecture_lib.plots.palette import CHOSEN, TEST, VALIDATION

CANDIDATES = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
VALIDATION_ROWS = (20, 40, 100, 400, 1000)
TEST_ROWS = 400
CANDIDATE = DOT | {"color": VALIDATION, "markersize": 4}
EXPECTED: Look = {"color": VALIDATION}
ON_VALIDATION = DOT | {"color": VALIDATION, "markeredgecolor": CHOSEN}
ON_TEST = DOT | {"color": TEST, "markeredgecolor": CHOSEN, "marker": "s"}


class WinnerExplorer(Explorer):
    """Candidates that guess at random. The one with the lowest validation error wins."""

    def __init__(self) -> None:
        rng = np.random.default_rng(1)
        self.test = guessers_errors(CANDIDATES[-1], TEST_ROWS, rng)
        self.validation = {m: guessers_errors(CANDIDATES[-1], m, rng) for m in VALIDATION_ROWS}
        self.expected = {
            m: [expected_best_error(n, m) for n in CANDIDATES] for m in VALIDATION_ROWS
        }
        super().__init__(
            "Two panels: each candidate's validation and test error with the winner starred, and "
            "the winner's expected validation error against the number of candidates.",
            {
                "candidates": steps("Candidates tried", CANDIDATES, 20),
                "rows": steps("Validation rows", VALIDATION_ROWS, 40),
            },
            panels=2,
            size=(8.6, 3.2),
        )

    def draw_background(self) -> None:
        cloud, trend = self.axes
        cloud.set(xlim=(0.11, 0.89), xlabel="validation error")
        cloud.set(ylim=(0.39, 0.61), yticks=[0.4, 0.45, 0.5, 0.55, 0.6], ylabel="test error")
        cloud.axhline(0.5, label="true error", **DASHED)
        key_above(cloud, {"candidate": CANDIDATE, "winner": STAR})
        log_x_axis(trend, [1, 10, 100, 1000])
        trend.set(xlim=(0.8, 1250), xlabel="candidates tried (log scale)")
        trend.set(ylim=(0.12, 0.61), ylabel="the winner's error")
        trend.axhline(0.5, **DASHED)
        looks = {"expected validation": EXPECTED, "validation": ON_VALIDATION, "test": ON_TEST}
        key_above(trend, looks)

    def draw(self, candidates: int, rows: int) -> str:
        cloud, trend = self.axes
        validation, test = self.validation[rows][:candidates], self.test[:candidates]
        best = validation.argmin()
        for start, end in pairwise([0, *(n for n in CANDIDATES if n <= candidates)]):
            # An artist for each stop, so that a step adds only its own candidates.
            mark(cloud, validation[start:end], test[start:end], alpha=0.6, **CANDIDATE)
        mark(cloud, validation[best], test[best], **STAR)
        trend.plot(CANDIDATES, self.expected[rows], **EXPECTED)
        mark(trend, candidates, test[best], **ON_TEST)
        mark(trend, candidates, validation[best], **ON_VALIDATION)
        self.draggable(trend, x="candidates", y=validation[best])
        winner = "A lone guesser" if candidates == 1 else f"The best of {candidates} guessers"
        return (
            f"{winner} has error {validation[best]:.2f} on {rows} validation rows, where "
            f"{self.expected[rows][CANDIDATES.index(candidates)]:.2f} is to be expected. On "
            f"{TEST_ROWS} test rows it has {test[best]:.2f}. Its true error is 0.50."
        )
