"""How many data sets does it take to tell learners apart?"""

import math
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib import significance
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import DOT, DOTTED, LINE
from lecture_lib.plots.palette import SERIES
from lecture_lib.plots.ranks import rank_axes, rank_label, ranks_and_groups
from lecture_lib.significance.nemenyi import critical_difference_in

FEWEST = 3
MOST_DATA_SETS, MOST_LEARNERS = 1000, 30  # each step shuffles the table 19,999 times
LONGEST_NAME = 20
CRITICAL: Look = LINE | {"linewidth": 1.2}
GAP: Look = DOT | {"color": SERIES[0], "fillstyle": "none"}


class RankExplorer(Explorer):
    """The critical-difference diagram of a table's first rows: data sets, by a few learners.

    It takes up to 1,000 data sets and 30 learners, and leaves out the middle of a long name.
    """

    def __init__(self, table: Any, *, higher_is_better: bool) -> None:
        most, learners = pd.DataFrame(table).shape
        if most > MOST_DATA_SETS or learners > MOST_LEARNERS:
            raise ValueError(
                f"The explorer takes at most {MOST_DATA_SETS:,} data sets (rows) and "
                f"{MOST_LEARNERS} learners (columns), but table has shape {(most, learners)}. "
                "Use nemenyi_test and critical_difference_diagram."
            )
        self.ranks = significance.rank_table(table, higher_is_better=higher_is_better)
        if most <= FEWEST:
            raise ValueError(
                f"table must have more than {FEWEST} data sets for the slider to move."
            )
        self.names = {name: _shortened(str(name)) for name in self.ranks}
        longest = max(map(len, self.names.values()))
        super().__init__(
            "Two panels: the critical-difference diagram of the learners; and the critical "
            "difference falling with the number of data sets, with a mark for each pair's gap.",
            {
                "data_sets": slider("Data sets, N", FEWEST, most, 1, min(10, most)),
                "alpha": steps("Significance level, α", (0.01, 0.05, 0.1), 0.05),
            },
            width_ratios=(3.65, 3),
            size=(7.7 + 1.3 * longest / LONGEST_NAME, max(3, 1 + 0.15 * learners)),
        )

    def draw_background(self) -> None:
        diagram, gaps = self.axes
        most, learners = self.ranks.shape
        rank_axes(diagram, learners)
        # The names change places, so `draw` writes them. Unseen ones keep their room free.
        widest = [rank_label(name, learners) for name in self.names.values()]
        diagram.set_yticks(range(learners), widest, alpha=0)
        gaps.set(xlim=(0, 1.04 * most), ylim=(0, 1.05 * (learners - 1)))
        gaps.set(xlabel="data sets", ylabel="gap between mean ranks")
        key_above(gaps, {"critical difference": CRITICAL, "a pair's gap": GAP})

    def draw(self, data_sets: int, alpha: float) -> str:
        diagram, gaps = self.axes
        most, learners = self.ranks.shape
        first_rows = self.ranks.iloc[:data_sets]
        result = significance.nemenyi_test(first_rows, higher_is_better=False, alpha=alpha)
        ranks_and_groups(diagram, result)
        beside = diagram.get_yaxis_transform()
        for row, (name, rank) in enumerate(result.mean_ranks.items()):
            label = rank_label(self.names[name], rank)
            diagram.text(-0.01, row, label, ha="right", va="center", transform=beside)
        counts, ranks = range(FEWEST, most + 1), self.ranks.to_numpy()
        critical = [critical_difference_in(ranks[:count], alpha) for count in counts]
        gaps.plot(counts, critical, **CRITICAL)
        seen = result.statistic.to_numpy()[np.tril_indices(learners, -1)]
        gaps.axvline(data_sets, **DOTTED)
        gaps.plot([data_sets] * len(seen), seen, **GAP)
        self.draggable(gaps, x="data_sets")
        verdict = result.friedman.conclusion("of a difference among the learners")
        opening = f"Friedman's test on {data_sets} data sets. {verdict}"
        if not result.friedman.rejects:
            return f"{opening} So no pair is compared."
        return (
            f"{opening} The critical difference is {result.critical_difference:.2f}, which tells "
            f"apart {len(result.different_pairs)} of {math.comb(learners, 2)} pairs."
        )


def _shortened(name: str) -> str:
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"
