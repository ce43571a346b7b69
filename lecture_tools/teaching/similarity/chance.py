"""Pairs of students who agree exactly on more tasks than chance allows in their class."""

import math
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from lecture_tools.teaching.similarity.findings import RING, Match, Work

UNLIKELY = 1e-3  # that any two of an honest class agree so much, if the tasks are independent


def coincidences(
    works: Sequence[Work], values: Mapping[str, Sequence[Hashable]], reason: str
) -> Iterator[Match]:
    """`values` has, for each task, what each work has there. An empty one agrees with nothing."""
    tasks = [task for task, column in values.items() if any(column)]
    if not tasks:
        return
    kinds, surprises = np.transpose([_kinds(values[task]) for task in tasks], (1, 2, 0))
    # Any pair could have agreed, and on any so many tasks.
    ways = [math.comb(len(tasks), size) for size in range(len(tasks) + 1)]
    tries = np.log(np.array(ways, float) * max(1, math.comb(len(works), 2)))
    for row, work in enumerate(works):
        same = kinds[:row] == kinds[row]
        strengths = (tries[same.sum(axis=1)] - same @ surprises[row]) / math.log(UNLIKELY)
        if row and strengths[other := int(strengths.argmax())] >= 1:
            shared = [tasks[column] for column in np.flatnonzero(same[other])]
            said = f"{reason}, in {len(shared)} of {len(tasks)} tasks"
            yield Match(work, works[other], float(strengths[other]), said, shared)


def _kinds(column: Sequence[Hashable]) -> NDArray:
    """A number for each value, and the log of how rarely two students agree on one like it.

    The class itself shows how often that is, but a ring's own agreement is left out.
    """
    counts = Counter(filter(None, column))
    pairs = math.comb(counts.total(), 2)
    agreeing = sum(math.comb(count, 2) for count in counts.values())
    found = {}
    for number, (value, count) in enumerate(counts.items()):
        if count <= RING:
            chance = (agreeing - math.comb(count, 2) + 2) / (pairs + 2)
        else:
            chance = max(agreeing / pairs, count / counts.total())
        found[value] = number, -math.log(chance)
    return np.transpose([found.get(value, (np.nan, 0)) for value in column])
