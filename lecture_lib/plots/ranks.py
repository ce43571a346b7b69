"""Pictures of learners' ranks over many data sets."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from lecture_lib.plots.canvas import literal
from lecture_lib.plots.palette import CHOSEN, GUIDE, SERIES
from lecture_lib.significance import NemenyiTest


def critical_difference_diagram(ax: Axes, result: NemenyiTest) -> None:
    """Each learner hangs from its mean rank, and a bar joins those that are not told apart.

    Each has a row of its own, so give the Axes a fifth of an inch for each, and an inch to spare.
    """
    if not isinstance(result, NemenyiTest):
        raise ValueError(f"result must come from nemenyi_test, but is a {type(result).__name__}.")
    rank_axes(ax, len(result.mean_ranks))
    # As tick labels, names of any length get their room from the figure's layout.
    labels = [rank_label(name, rank) for name, rank in result.mean_ranks.items()]
    ax.set_yticks(range(len(labels)), labels)
    ranks_and_groups(ax, result)


def rank_label(name: object, mean_rank: float) -> str:
    """What stands beside a learner's row."""
    return f"{literal(name)}  {mean_rank:.2f}"


def rank_axes(ax: Axes, learners: int) -> None:
    """Mean ranks along the top, a row for each learner, and room below for the ruler."""
    margin = 0.04 * (learners - 1)
    ax.set(xlim=(1 - margin, learners + margin), ylim=(learners + 1.4, -1), yticks=[])
    ax.set_xlabel("mean rank (1 is best)")
    ticks = np.asarray(MaxNLocator(integer=True).tick_values(1, learners))
    ax.set_xticks([1, *ticks[(ticks > 1) & (ticks <= learners)]])
    ax.xaxis.tick_top()
    ax.xaxis.set_label_position("top")
    ax.spines[:].set_visible(False)
    ax.spines["top"].set_visible(True)
    ax.tick_params(axis="y", length=0)


def ranks_and_groups(ax: Axes, result: NemenyiTest) -> None:
    """The lines, bars and ruler of the diagram, on `rank_axes`."""
    ranks, left = result.mean_ranks.to_numpy(), ax.get_xlim()[0]
    learners, row_of = len(ranks), {name: row for row, name in enumerate(result.mean_ranks.index)}
    elbows = [[(rank, -1), (rank, row), (left, row)] for row, rank in enumerate(ranks)]
    ax.add_collection(LineCollection(elbows, colors=GUIDE, linewidths=1))
    # Just above its best learner's row, a bar crosses the lines of all the others in its group.
    spans = [(row_of[group[0]], row_of[group[-1]]) for group in result.groups if len(group) > 1]
    for first, last in spans:
        ends = ranks[[first, last]]  # the markers keep a bar between tied learners in sight
        ax.plot(ends, [first - 0.5] * 2, "o-", color=SERIES[0], lw=4, markersize=4, gid="group")
    if result.friedman.rejects:
        length = result.critical_difference
        ax.plot([1, 1 + length], [learners] * 2, color=CHOSEN, marker="|", linewidth=1.2)
        note = f"critical difference {length:.2f} at α = {result.friedman.alpha:g}"
        note += ", longer than the axis" if length > learners - 1 else ""
    else:
        note = "Friedman's test does not reject: no pair is compared"
    ax.text(1, learners + 0.35, note, va="top")
