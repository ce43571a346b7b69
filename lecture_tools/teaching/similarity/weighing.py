"""How much it says that two answers to one task share some traits.

A trait counts for less the more often it was written independently. Near-identical answers are one
family, and count as one writer: otherwise a ring would make its own code look common.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lecture_tools.teaching.similarity.findings import RING

AT_A_TIME = 128  # answers that are compared with all others, so that memory stays flat


@dataclass(frozen=True)
class Scale:
    """For one kind of trait."""

    near: float  # the share of their traits that near-identical answers have in common
    worth: float  # of a trait that nobody else has
    free: int = 0  # how many of them any two answers may share

    def worth_of(self, traits: NDArray) -> float:
        """If nobody else has them."""
        return self.worth * max(0, len(traits) - self.free)


def blocks(count: int) -> Iterator[NDArray]:
    return (np.arange(start, min(start + AT_A_TIME, count)) for start in range(0, count, AT_A_TIME))


class Holdings:
    """Who has which trait. Each answer is an array of different hashes."""

    def __init__(self, answers: Sequence[NDArray], near: float) -> None:
        self._near, self._sizes = near, np.array([len(answer) for answer in answers])
        hashes, counts = np.unique(traits := np.concatenate(answers), return_counts=True)
        hashes = hashes[counts > 1]
        shared = np.isin(traits, hashes)
        rows = np.repeat(np.arange(len(answers)), self._sizes)[shared]
        places = rows, hashes.searchsorted(traits[shared])
        self.held = sparse.csr_array((np.ones(len(rows)), places), (len(answers), len(hashes)))
        self.holders = self.held.T.tocsr()

    def likeness(self, rows: NDArray) -> NDArray:
        """The share of their traits that two answers have in common, or 0 if they are not near."""
        shared = (self.held[rows] @ self.holders).toarray()
        share = shared / np.sqrt(np.outer(self._sizes[rows], self._sizes).clip(1))
        return share * (share >= self._near)

    def families(self) -> NDArray:
        """For each answer, the first founder that it is near. The first of a kind is a founder."""
        family = np.full(len(self._sizes), -1)
        for block in blocks(len(family)):
            rows = block[family[block] < 0]
            for row, near in zip(rows, self.likeness(rows) > 0, strict=True):
                if family[row] < 0:
                    family[near & (family < 0)] = family[row] = row
        return family

    def writers(self, family: NDArray) -> NDArray:
        """For each trait, how many of these families have it."""
        count = len(family)
        members = sparse.csr_array((np.ones(count), (np.arange(count), family)), (count, count))
        return np.diff((self.holders @ members).indptr)


class Overlap:
    """One kind of trait in one task. `files` has the families of the submissions as a whole."""

    def __init__(self, answers: Sequence[NDArray], scale: Scale, files: NDArray) -> None:
        self._all = holdings = Holdings(answers, scale.near)
        # A few who agree on this task alone may be a ring. Many have found the obvious answer.
        others = holdings.writers(files) - RING
        writers = np.maximum(holdings.writers(holdings.families()), 2 + others.clip(0))
        self._rare = holdings.held.copy()
        self._rare.data *= np.sqrt(2 / writers)[holdings.held.indices]
        self._worth = np.array([scale.worth_of(own) / max(1, len(own)) for own in answers])

    def evidence(self, rows: NDArray) -> NDArray:
        """For each of these answers, and each of all."""
        rare = (self._rare[rows] @ self._all.holders).toarray()
        return rare * np.minimum.outer(self._worth[rows], self._worth) * self._all.likeness(rows)
