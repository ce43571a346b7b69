"""How many errors does it take to reject a promise?"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy import stats

from lecture_lib import significance
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.details import Details
from lecture_lib.plots.hypotheses import TAIL, chance_axes, chances
from lecture_lib.plots.marks import LINE
from lecture_lib.plots.palette import GUIDE, SERIES
from lecture_lib.significance.verdicts import pvalue_text
from lecture_lib.wording import counted

LIMITS = (-0.03, 0.75)  # the largest critical number is 14 of 20
TRUE_ERRORS = np.linspace(0, 0.75, 301)
BETWEEN_READINGS = 20  # of the true errors, so that the curves can be read at every 0.05
CRITICAL: Look = {"color": SERIES[2], "linestyle": "--"}
POWER: dict[str, Look] = {
    "greater": {"color": SERIES[2]},
    "less": {"color": SERIES[4], "linestyle": "-."},
}


class BinomialExplorer(Explorer):
    """The errors that luck gives a model whose true error is ε0, and the power of both tests."""

    def __init__(self) -> None:
        super().__init__(
            "Two panels: the binomial distribution of the error rate if the true error is ε₀, with "
            "the tail from the observed rate on shaded; and the chance that each of the two "
            "one-sided tests rejects, against the true error.",
            {
                "m": steps("Test rows, m", (20, 50, 100, 200, 500, 1000), 100),
                "rate": slider("Errors seen ÷ m, about", 0, 0.6, 0.01, 0.38),
                "epsilon_0": slider("Promised error, ε₀", 0.1, 0.4, 0.1, 0.3),
                "alpha": steps("Significance level, α", (0.01, 0.05, 0.1), 0.05),
            },
            width_ratios=(1, 1),
            size=(8.6, 3),
        )

    def draw_background(self) -> None:
        luck, power = self.axes
        chance_axes(luck, "measured error rate E, if ε = ε₀", LIMITS)
        key_above(luck, {"p-value": TAIL, "errors seen": LINE, "critical number": CRITICAL})
        power.set(xlim=LIMITS, ylim=(-0.04, 1.04))
        power.set(xlabel="true error ε (dotted: ε₀)", ylabel="chance")
        key_above(power, {"rejects ε ≤ ε₀": POWER["greater"], "rejects ε ≥ ε₀": POWER["less"]})

    def draw(self, m: int, rate: float, epsilon_0: float, alpha: float) -> str:
        luck, power = self.axes
        errors, counts = round(rate * m), np.arange(m + 1)
        critical, curves, readings = _both_tests(m, epsilon_0, alpha)
        edges = (np.arange(m + 2) - 0.5) / m
        chances(luck, edges, stats.binom.pmf(counts, m, epsilon_0), counts >= errors)
        luck.axvline(errors / m, **LINE)
        luck.axvline(critical["greater"] / m, **CRITICAL)
        power.axvline(epsilon_0, color=GUIDE, linestyle=":")
        for side, look in POWER.items():
            power.plot(TRUE_ERRORS, curves[side], **look)
        power.add_artist(Details(readings, power.transData))
        self.draggable(luck, x=("rate", [round(stop * m) / m for stop in self.stops("rate")]))
        self.draggable(power, x="epsilon_0")

        def verdict(side: str, claim: str, needed: str) -> str:
            test = significance.binomial_test(errors, m, epsilon_0, alternative=side, alpha=alpha)
            return (
                f"{'' if test.rejects else 'no '}evidence that {claim} "
                f"(p-value {pvalue_text(test.pvalue, alpha)}; {needed})"
            )

        many, few = critical["greater"], critical["less"]
        above = verdict("greater", f"ε is above {epsilon_0:g}", f"it takes {many} errors or more")
        needed = {-1: "no count is low enough", 0: "it takes 0"}.get(
            few, f"it takes {few} or fewer"
        )
        return (
            f"{counted(errors, 'error')} in {m:,} rows. At α = {alpha:g} that is {above}, "
            f"and {verdict('less', 'it is below', needed)}."
        )


@lru_cache(maxsize=128)
def _both_tests(
    m: int, epsilon_0: float, alpha: float
) -> tuple[dict[str, int], dict[str, np.ndarray], list[tuple[Sequence[float], str]]]:
    """Each side's critical number and power curve, and the curves' readings for `Details`."""
    critical, curves = {}, {}
    for side in POWER:
        count = significance.critical_errors(m, epsilon_0, alternative=side, alpha=alpha)
        # Where no count is low enough to reject, −1 gives the power that this has: 0.
        critical[side] = -1 if count is None else count
        curves[side] = significance.binomial_tail(critical[side], m, TRUE_ERRORS, side)
    rows = np.column_stack([TRUE_ERRORS, curves["greater"], curves["less"]])
    width = TRUE_ERRORS[BETWEEN_READINGS]
    readings: list[tuple[Sequence[float], str]] = [
        (
            (error - width / 2, 0, width, 1),
            f"At a true error of {error:.2f}, the chance to\n"
            f"reject ε ≤ ε₀ is {greater:.3f}\nreject ε ≥ ε₀ is {less:.3f}",
        )
        for error, greater, less in rows[:-1:BETWEEN_READINGS]
    ]
    return critical, curves, readings
