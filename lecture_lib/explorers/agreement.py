"""Can the same two accuracies be significantly different once, and not the next time?"""

import numpy as np
from scipy import stats

from lecture_lib import significance
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.plots.canvas import key_above
from lecture_lib.plots.hypotheses import TAIL, chance_axes, chances
from lecture_lib.plots.marks import LINE
from lecture_lib.plots.palette import GUIDE, SERIES
from lecture_lib.plots.scores import four_counts, two_by_two

ERRORS_OF_A = 40


class AgreementExplorer(Explorer):
    """The agreement table of two models, beside the leads that a fair coin would give."""

    def __init__(self) -> None:
        super().__init__(
            "Two panels: the agreement table of two models; and the distribution of A's lead if a "
            "fair coin decided each disagreement, with both tails from the observed lead shaded.",
            {
                "only_b": slider("Rows that only B gets right", 0, ERRORS_OF_A, 1, 2),
                "lead": slider("A's lead: only A − only B", 0, 20, 1, 10),
                "m": steps("Test rows, m", (200, 500, 1000, 10000), 500),
            },
            width_ratios=(2.7, 3.65),
            size=(7.2, 3),
        )

    def draw_background(self) -> None:
        table, luck = self.axes
        grey, blue = (GUIDE, 0.12), (SERIES[1], 0.45)  # the test looks only at the blue cells
        cells = [("both", grey), ("only A", blue), ("only B", blue), ("neither", grey)]
        two_by_two(table, cells, ["B right", "B wrong"], ["A right", "A wrong"])
        chance_axes(luck, "A's lead in rows, if a fair coin decides", (-32, 32))
        key_above(luck, {"p-value": TAIL, "the lead seen": LINE})

    def draw(self, only_b: int, lead: int, m: int) -> str:
        grid, luck = self.axes
        only_a = only_b + lead
        table = significance.Agreement(
            m - ERRORS_OF_A - only_a, only_a, only_b, ERRORS_OF_A - only_b
        )
        four_counts(grid, table.both, only_a, only_b, table.neither)
        tosses = only_a + only_b
        wins = np.arange(tosses + 1)
        leads = 2 * wins - tosses
        edges = np.append(leads - 1, tosses + 1)
        chances(luck, edges, stats.binom.pmf(wins, tosses, 0.5), np.abs(leads) >= lead)
        luck.axvline(lead, **LINE)
        self.draggable(luck, x="lead")
        return (
            f"A's accuracy is {(table.both + only_a) / m:.2%} and B's is "
            f"{(table.both + only_b) / m:.2%}. Where just one is right, the score is {only_a} to "
            f"{only_b}. {significance.mcnemar_from_table(table).conclusion()}"
        )
