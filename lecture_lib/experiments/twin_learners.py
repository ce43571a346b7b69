"""A simulation in which the truth is known: two learners that are equally good by construction.

Learners A and B each see their own attributes, drawn from the same bell curves. Only the first of
them says anything about the class. Many data sets are cross-validated at once: folds have the shape
(data sets, repeats, rows), and attributes the shape (attributes, data sets, 1, rows).
"""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from lecture_lib import significance
from lecture_lib.inputs import Seed, as_count, require_between, require_option

ROWS, FOLDS, REPEATS = 200, 10, 10
AT_ONCE = 50  # data sets; all of them together would take over 100 MB
Y = np.arange(ROWS) >= ROWS // 2


def nearest_mean(X: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Give each row the class whose mean, over the other folds, is nearer."""
    distances = np.zeros((2, *folds.shape))
    for distance, in_class in zip(distances, (~Y, Y), strict=True):
        counts = in_class.sum() - _fold_totals(in_class, folds)
        for x in X:
            sums = _fold_totals(x * in_class, folds)
            means = (sums.sum(-1, keepdims=True) - sums) / counts
            distance += (x - np.take_along_axis(means, folds, -1)) ** 2
    return distances[1] < distances[0]


def five_neighbours(X: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Give each row the class of most of its five nearest rows in the other folds."""
    predicted = []
    for rows, its_folds in zip(X[:, :, 0].transpose(1, 2, 0), folds.astype(np.int8), strict=True):
        nearest_first = np.argsort(cdist(rows, rows))
        in_training = its_folds[:, nearest_first] != its_folds[..., None]
        voters = in_training & (in_training.cumsum(-1, dtype=np.uint8) <= 5)
        predicted.append(np.count_nonzero(voters & Y[nearest_first], -1) >= 3)
    return np.array(predicted)


def full_tree(X: np.ndarray, folds: np.ndarray) -> np.ndarray:
    """Give each row the class that an unpruned tree, grown on the other folds, would.

    On one attribute such a tree cuts halfway between all neighbours of different classes, so it
    answers with the class of the nearest training row, and need not be grown.
    """
    if len(X) > 1:
        raise ValueError("attributes must be 1 for trees.")
    order = np.argsort(x := X[0], -1)
    x, folds = np.take_along_axis(x, order, -1), np.take_along_axis(folds, order, -1)
    # In sorted order, the nearest training rows are just outside a run of rows from one fold.
    rows, new_run = np.arange(ROWS), np.diff(folds, prepend=-1, append=-1) != 0
    left = np.maximum.accumulate(np.where(new_run[..., :-1], rows - 1, -1), -1)
    right = np.minimum.accumulate(np.where(new_run[..., 1:], rows + 1, ROWS)[..., ::-1], -1)
    right = right[..., ::-1]
    ends = np.pad(x, [(0, 0), (0, 0), (1, 1)], constant_values=(-np.inf, np.inf))
    halfway = (np.take_along_axis(ends, left + 1, -1) + np.take_along_axis(ends, right + 1, -1)) / 2
    predicted = np.take_along_axis(Y[order], np.where(x <= halfway, left, right), -1)
    return np.take_along_axis(predicted, np.argsort(order, -1), -1)


LEARNERS = {"nearest mean": nearest_mean, "5 neighbours": five_neighbours, "tree": full_tree}


def _fold_totals(values: np.ndarray, folds: np.ndarray) -> np.ndarray:
    data_sets, repeats, _ = folds.shape
    bins = folds + (folds.max() + 1) * np.arange(data_sets * repeats).reshape(data_sets, repeats, 1)
    totals = np.bincount(bins.ravel(), np.broadcast_to(values, folds.shape).ravel())
    return totals.reshape(data_sets, repeats, -1)


@dataclass(frozen=True, eq=False)
class Simulation:
    """A's error minus B's: a row for each data set, and a column for each fold of each repeat."""

    ten_fold: np.ndarray
    five_by_two: np.ndarray

    def differences(self, repeats: int) -> np.ndarray:
        """Those of the first few repeats of 10-fold cross-validation."""
        require_option(repeats, "repeats", range(1, REPEATS + 1))
        return self.ten_fold[:, : FOLDS * repeats]

    def alarms(self, repeats: int, alpha: float = 0.05) -> dict[str, float]:
        """The share of the data sets on which each test finds a significant difference."""
        require_between(alpha, "alpha", 0, 1, strict=True)
        differences = self.differences(repeats)
        df = differences.shape[1] - 1
        with np.errstate(divide="ignore", invalid="ignore"):
            five_by_two = significance.five_by_two_statistic(self.five_by_two)
        five_by_two[np.isinf(five_by_two)] = np.nan  # with no spread there is no verdict
        tests = {
            "plain": (significance.t_statistic(differences), df),
            "corrected": (significance.t_statistic(differences, 1 / (FOLDS - 1)), df),
            "5×2cv": (five_by_two, 5),
        }
        return {
            name: float(np.mean(significance.two_sided_pvalue(*test) <= alpha))
            for name, test in tests.items()
        }


def simulate(
    learner: str,
    data_sets: int = 1000,
    *,
    attributes: int = 1,
    handicap: float = 0,
    random_state: Seed = None,
) -> Simulation:
    """Cross-validate A and B on fresh data sets. The class means are one standard deviation apart.

    `handicap` moves them that much closer for A, so that B really is the better one. Each learner
    gets that many `attributes`, all but one of them noise.
    """
    require_option(learner, "learner", LEARNERS)
    data_sets, attributes = as_count(data_sets, "data_sets"), as_count(attributes, "attributes")
    require_between(handicap, "handicap", 0, 1)
    rng = np.random.default_rng(random_state)
    seen_by = rng.normal(size=(2, attributes, data_sets, 1, ROWS))
    seen_by[0, 0] += (1 - handicap) * Y
    seen_by[1, 0] += Y

    def differences(k: int, repeats: int) -> np.ndarray:
        batches = np.split(seen_by, range(AT_ONCE, data_sets, AT_ONCE), axis=2)
        return np.vstack([_cross_validate(learner, batch, k, repeats, rng) for batch in batches])

    return Simulation(differences(FOLDS, REPEATS), differences(2, 5))


def _cross_validate(
    learner: str, seen_by: np.ndarray, k: int, repeats: int, rng: np.random.Generator
) -> np.ndarray:
    data_sets = seen_by.shape[2]
    dealt = np.tile(np.arange(ROWS // 2) % k, (data_sets, repeats, 2, 1))  # class by class
    folds = rng.permuted(dealt, axis=-1).reshape(data_sets, repeats, ROWS)
    wrong_a, wrong_b = (LEARNERS[learner](X, folds) != Y for X in seen_by)
    extra_errors = _fold_totals(wrong_a.astype(int) - wrong_b, folds)
    return extra_errors.reshape(data_sets, -1) * k / ROWS
