# ---
# jupyter:
#   jupytext:
#     cell_metadata_filter: -all
#     formats: ipynb,py:percent
#   kernelspec:
#     display_name: Python 3 (ipykernel)
#     language: python
#     name: python3
# ---

# %% [markdown]
# # Exercise 21. Continuous attributes
#
# *45 minutes, and 10 more for the side puzzle · goes with
# [lesson 21](../notebooks/21_continuous_attributes.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("21_continuous_attributes")

# %% [markdown]
# ## Task 1. Candidate cuts, by hand (2 points)
#
# Eight loaves were baked for these numbers of minutes.
#
# | minutes | 30 | 20 | 50 | 36 | 24 | 44 | 40 | 44 |
# | --- | --- | --- | --- | --- | --- | --- | --- | --- |
# | good? | yes | no | no | yes | no | yes | yes | no |
#
# List the candidate cuts, those at class boundaries, from low to high. Put each in the middle of
# its gap, as in `[12, 17.5]`.

# %%
# Task: loaf_candidate_cuts
### BEGIN SOLUTION
# In order: 20 no, 24 no, 30 yes, 36 yes, 40 yes, 44 yes and no, 50 no.
# Both classes occur at 44, so the gaps on both sides of it are boundaries.
loaf_candidate_cuts = [27, 42, 47]
### END SOLUTION

# %%
check("loaf_candidate_cuts")

# %%
# Definition: loaf_candidate_cuts
from itertools import accumulate, pairwise

from lecture_lib.course.tasks import (
    ChoiceTask,
    FunctionTask,
    Mistake,
    Pitfall,
    TableTask,
    ValueTask,
    altered,
    with_variants,
)


def changes_in(rows):
    """The middles between neighbouring (minutes, class) pairs of different classes."""
    return [(a + b) / 2 for (a, first), (b, second) in pairwise(rows) if first != second]


def loaves(minutes, good):
    """Two loaves of different classes share a value, and its neighbours differ in class too."""
    rows = list(zip(minutes, good, strict=True))
    at = {value: [c for v, c in rows if v == value] for value in sorted(set(minutes))}
    gaps = [(a, b) for a, b in pairwise(at) if len({*at[a], *at[b]}) > 1]
    cuts = [(a + b) / 2 for a, b in gaps]
    [tie] = [value for value in at if len(at[value]) > 1]
    below, above = (cut for cut, gap in zip(cuts, gaps, strict=True) if tie in gap)
    elsewhere = [cut for cut in cuts if cut not in (below, above)]
    in_order = ", ".join(f"{value} {' and '.join(classes)}" for value, classes in at.items())
    listed = ", ".join(f"{cut:g}" for cut in cuts[:-1])
    return ValueTask(
        points=2,
        question="Eight loaves were baked for these numbers of minutes.\n\n"
        f"| minutes | {' | '.join(map(str, minutes))} |\n|{' --- |' * 9}\n"
        f"| good? | {' | '.join(good)} |\n\n"
        "List the candidate cuts, those at class boundaries, from low to high. Put each in the "
        "middle of its gap, as in `[12, 17.5]`.",
        answer=cuts,
        worked=f"In order: {in_order}. A gap is a boundary unless the loaves at both its ends are "
        f"all of one class. Both classes occur at {tie}, so the gaps on both sides of it count. "
        f"The boundaries' middles are {listed} and {cuts[-1]:g}.",
        mistakes=[
            Mistake(
                "lists every gap",
                [(a + b) / 2 for a, b in pairwise(at)],
                "That is every gap. Leave out those with one and the same class on both sides.",
            ),
            Mistake(
                "cuts between equal values",
                sorted([*elsewhere, tie]),
                f"No threshold can part the two loaves at {tie}. Look at the gaps beside them.",
            ),
            Mistake(
                "also cuts between equal values",
                sorted([*cuts, tie]),
                f"No threshold can part the two loaves at {tie}: there is no gap between them.",
            ),
            Mistake(
                "misses the gap above a tie",
                sorted([*elsewhere, below]),
                "Two loaves share a value. Look at both gaps beside it.",
            ),
            Mistake(
                "misses the gap below a tie",
                sorted([*elsewhere, above]),
                "Two loaves share a value, and both of them count for each gap beside it.",
            ),
            Mistake(
                "misses both gaps at a tie",
                elsewhere,
                f"Both classes occur at {tie}. Are the loaves around each gap beside it all of one "
                "class?",
            ),
            Mistake(
                "gives the lower ends",
                [a for a, _ in gaps],
                "Those are the lower ends of the right gaps. Give their middles.",
            ),
            Mistake(
                "gives the upper ends",
                [b for _, b in gaps],
                "Those are the upper ends of the right gaps. Give their middles.",
            ),
            Mistake(
                "does not sort",
                sorted(changes_in(rows)),
                "Those lie between neighbours in the table. Sort the loaves by minutes first.",
            ),
        ],
        hints=["Sort the loaves by minutes, and keep those of equal value together."],
    )


def draw_loaves(rng):
    """Too short, good, too long, with the shared value at one end of the good stretch."""
    minutes = np.sort(rng.choice(np.arange(16, 60, 2), 7, replace=False)).tolist()
    good = str(rng.choice(["nnyyy?n", "n?yyynn", "nn?yynn", "nnyy?nn", "n?yynyn", "nynyy?n"]))
    rows = [
        (value, word)
        for value, letter in zip(minutes, good, strict=True)
        for word in {"y": ["yes"], "n": ["no"], "?": ["yes", "no"]}[letter]
    ]
    minutes, good = zip(*(rows[i] for i in rng.permutation(8)), strict=True)
    return {"minutes": minutes, "good": good}


first_loaves = {
    "minutes": [30, 20, 50, 36, 24, 44, 40, 44],
    "good": ["yes", "no", "no", "yes", "no", "yes", "yes", "no"],
}
task = with_variants(loaves, first_loaves, draw_loaves)

# %% [markdown]
# ## Task 2. Count the intervals (2 points)
#
# Write `rows_per_interval(values, cuts)`. Both are NumPy arrays of numbers, and `cuts` is sorted,
# with no repeats. Return a list or array with the number of values in each interval, from low to
# high, empty intervals included. A value that equals a cut belongs to the interval below it.


# %%
# Task: rows_per_interval
def rows_per_interval(values, cuts):
    ### BEGIN SOLUTION
    at_most = [np.sum(values <= cut) for cut in cuts]
    return np.diff([0, *at_most, len(values)])
    ### END SOLUTION


# %%
check("rows_per_interval")
### BEGIN HIDDEN TESTS
assert list(rows_per_interval(np.array([-3.0, 0, 0, 7]), np.array([-5.0, 0, 9]))) == [0, 3, 1, 0]
assert list(rows_per_interval(np.array([0.5, 0.25]), np.array([0.3]))) == [1, 1]
### END HIDDEN TESTS


# %%
# Definition: rows_per_interval
def between(inside, low=-np.inf, high=np.inf):
    return lambda v, cuts: [np.sum(inside(v, a, b)) for a, b in pairwise([low, *cuts, high])]


def rightly(v, a, b):
    return (a < v) & (v <= b)


def then(change):
    return lambda v, cuts: change(rows_per_interval(v, cuts))


def draw_intervals(rng):
    pool = np.arange(40, 52) if rng.random() < 0.75 else np.arange(-4, 8) / 2
    cuts = np.sort(rng.choice(pool, rng.integers(2, 4), replace=False))
    values = rng.choice(pool if rng.random() < 0.6 else np.setdiff1d(pool, cuts), 9)
    return {"values": np.sort(values) if rng.random() < 0.4 else values, "cuts": cuts}


task = FunctionTask(
    points=2,
    cases=[
        {"values": np.array([40, 60, 48]), "cuts": np.array([54])},
        {"values": np.array([40, 54, 60, 90]), "cuts": np.array([54, 85])},
        {"values": np.array([40, 60]), "cuts": np.array([54, 85])},
        {"values": np.array([60, 60, 90]), "cuts": np.array([54, 85])},
        {"values": np.array([40, 90]), "cuts": np.array([54, 85])},
        {"values": np.array([-5, 0, 20]), "cuts": np.array([10])},
        {"values": np.array([0.25, 0.75, 1.5]), "cuts": np.array([0.5, 1.25])},
        {"values": np.array([900, 2500, 40000]), "cuts": np.array([1500])},
    ],
    random_case=draw_intervals,
    mistakes=[
        Mistake(
            "sends a value at a cut upwards",
            between(lambda v, a, b: (a <= v) & (v < b)),
            "A value that equals a cut belongs to the interval below it.",
        ),
        Mistake(
            "sends a value upwards and drops the top",
            lambda v, cuts: np.bincount(np.digitize(v, cuts)),
            "A value that equals a cut belongs to the interval below it. And the last interval "
            "counts even if it is empty.",
        ),
        Mistake(
            "counts a value at a cut twice",
            between(lambda v, a, b: (a <= v) & (v <= b)),
            "A value that equals a cut is counted on both sides. It belongs only below.",
        ),
        Mistake(
            "counts a value at the last cut twice",
            lambda v, cuts: [*rows_per_interval(v, cuts)[:-1], np.sum(v >= cuts[-1])],
            "A value that equals the last cut is counted on both sides. It belongs only below.",
        ),
        Mistake(
            "sends a value at the first cut nowhere",
            lambda v, cuts: [np.sum(v < cuts[0]), *rows_per_interval(v, cuts)[1:]],
            "A value that equals the first cut is not counted. It belongs to the first interval.",
        ),
        Mistake(
            "loses a value at a cut",
            between(lambda v, a, b: (a < v) & (v < b)),
            "A value that equals a cut is not counted at all. It belongs to the interval below.",
        ),
        Mistake(
            "drops empty intervals at the top",
            lambda v, cuts: np.bincount(np.searchsorted(cuts, v)),
            "There is always one more interval than there are cuts, even if the last is empty.",
        ),
        Mistake(
            "drops every empty interval",
            then(lambda counts: counts[counts > 0]),
            "The empty intervals are missing. Each needs its 0, to keep the others in place.",
        ),
        Mistake(
            "forgets the last interval",
            then(lambda counts: counts[:-1]),
            "The interval above the last cut is missing.",
        ),
        Mistake(
            "leaves the last interval empty",
            then(lambda counts: [*counts[:-1], 0]),
            "The values above the last cut are never counted.",
        ),
        Mistake(
            "forgets the first interval",
            then(lambda counts: counts[1:]),
            "The interval below the first cut is missing.",
        ),
        Mistake(
            "forgets both outer intervals",
            then(lambda counts: counts[1:-1]),
            "That counts only between cuts. There is an interval below them all, and one above.",
        ),
        Mistake(
            "takes the cuts for a histogram's edges",
            lambda v, cuts: np.histogram(v, cuts)[0],
            "That counts only between cuts, as `np.histogram` does. There is an interval below "
            "them all, and one above. Mind the values that equal a cut, too.",
        ),
        Mistake(
            "starts at 0",
            between(rightly, low=0),
            "That starts the first interval at 0. It has no lower end.",
        ),
        Mistake(
            "starts at the smallest value",
            lambda v, cuts: between(rightly, low=v.min())(v, cuts),
            "The smallest value is left out. The first interval has no lower end.",
        ),
        Mistake(
            "counts everything below each cut",
            then(np.cumsum),
            "Those are running totals. Each interval has a lower end too.",
        ),
        Mistake(
            "counts everything below each cut, then the rest",
            then(lambda counts: [*np.cumsum(counts[:-1]), counts[-1]]),
            "Up to the last cut, those are running totals. Each value belongs to one interval.",
        ),
        Mistake(
            "counts only below each cut",
            then(lambda counts: np.cumsum(counts[:-1])),
            "Those count all values up to each cut. An interval has a lower end too, and there is "
            "one more above the last cut.",
        ),
        Mistake(
            "counts everything above each cut",
            between(lambda v, a, b: a < v),
            "Those count all values above each cut. Each interval has an upper end too.",
        ),
        Mistake(
            "counts equal values once",
            lambda v, cuts: rows_per_interval(np.unique(v), cuts),
            "That counts distinct values. One that occurs twice counts twice.",
        ),
        Mistake(
            "only marks the intervals",
            then(lambda counts: np.minimum(counts, 1)),
            "No count gets past 1. Note that `counts[positions] += 1` adds only once for a "
            "position that is repeated.",
        ),
        Mistake(
            "gives each value's interval",
            lambda v, cuts: np.searchsorted(cuts, v),
            "Those are the values' interval numbers. Now count how often each occurs.",
        ),
        Mistake(
            "gives shares",
            then(lambda counts: counts / counts.sum()),
            "Those are shares. Return the numbers of values.",
        ),
        Mistake(
            "takes the values to be sorted",
            lambda v, cuts: rows_per_interval(np.maximum.accumulate(v), cuts),
            "That works only if `values` is sorted, and it need not be.",
        ),
        Mistake(
            "sorts the counts",
            then(lambda counts: np.sort(counts)[::-1]),
            "Those are sorted by size, as `value_counts` does. Keep the intervals' own order.",
        ),
        Mistake(
            "joins the two ends with or",
            between(lambda v, a, b: (a < v) | (v <= b)),
            "That counts every value in every interval. A value must be above the lower end and "
            "also at most the upper.",
        ),
        Mistake(
            "adds the values up",
            between(lambda v, a, b: v[rightly(v, a, b)]),
            "That adds up each interval's values. Count them.",
        ),
        Mistake(
            "is one interval out",
            then(lambda counts: np.roll(counts, -1)),
            "Each count is one place too early, and the first has gone round to the end. A value "
            "below all the cuts belongs to interval 0.",
        ),
        Mistake(
            "puts the top values in the interval below",
            then(lambda counts: [*counts[:-2], counts[-2:].sum(), 0]),
            "The values above the last cut are counted below it. They have an interval of their "
            "own.",
        ),
        Mistake(
            "puts the top values in the first interval",
            then(lambda counts: [counts[0] + counts[-1], *counts[1:-1], 0]),
            "The values above the last cut land in the first interval. What does your search give "
            "when no cut is high enough?",
        ),
        Mistake(
            "leaves the first interval empty",
            then(lambda counts: [0, *counts[1:]]),
            "The values up to the first cut are never counted.",
        ),
        Mistake(
            "forgets the inner intervals",
            then(lambda counts: counts[[0, -1]]),
            "Those are the two outer intervals. There is one between each pair of cuts too.",
        ),
        Mistake(
            "subtracts only the count before",
            then(lambda counts: [*accumulate(np.cumsum(counts), lambda last, total: total - last)]),
            "That takes only the last interval's count off each running total. All the earlier "
            "intervals have to come off.",
        ),
        Mistake(
            "ends below the largest value",
            lambda v, cuts: [
                *rows_per_interval(v, cuts)[:-1],
                np.sum((v > cuts[-1]) & (v < v.max())),
            ],
            "The largest value is left out. The last interval has no upper end.",
        ),
        Mistake(
            "counts everything in the last interval",
            then(lambda counts: [*counts[:-1], counts.sum()]),
            "The last count is that of all the values. Only those above the last cut belong there.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "misplaces a value at a cut",
            lambda v, cuts: np.isin(v, cuts).any(),
            "a value equals a cut",
            "It counts once, in the interval below.",
        ),
        Pitfall(
            "trips over an empty interval",
            lambda v, cuts: rows_per_interval(v, cuts).min() == 0,
            "an interval is empty",
            "It gets a count of 0, and keeps its place.",
        ),
        Pitfall(
            "trips over an empty outer interval",
            lambda v, cuts: rows_per_interval(v, cuts)[[0, -1]].min() == 0,
            "the first or the last interval is empty",
            "A cut may lie beyond all the values, so these can't mark the outer ends.",
        ),
        Pitfall(
            "expects positive values",
            lambda v, cuts: v.min() <= 0,
            "a value is 0 or negative",
            "The first interval has no lower end.",
        ),
        Pitfall(
            "expects small values",
            lambda v, cuts: v.max() > 100,
            "the values are large",
            "The last interval has no upper end.",
        ),
        Pitfall(
            "expects whole numbers",
            lambda v, cuts: np.any(np.append(v, cuts) % 1),
            "values or cuts have fractions",
            "Is something turned into whole numbers?",
        ),
        Pitfall(
            "expects sorted values",
            lambda v, cuts: np.any(np.diff(v) < 0),
            "the values are not in order",
            "Only the cuts are sure to be sorted.",
        ),
        Pitfall(
            "expects several cuts",
            lambda v, cuts: len(cuts) == 1,
            "there is just one cut",
            "That makes two intervals, and none between cuts.",
        ),
    ],
    also_right=[lambda v, cuts: np.bincount(np.searchsorted(cuts, v), minlength=len(cuts) + 1)],
    hints=["A value's interval, numbered from 0, is the number of cuts that lie below it."],
)

# %% [markdown]
# ## Task 3. The cut with the fewest mistakes (3 points, optional)
#
# If one question is all that a model may ask, mistakes matter more than entropy. Write
# `cut_with_fewest_mistakes(values, y)`. `values` is a NumPy array of numbers in any order, at least
# two of them different, and `y` is an array of 0s and 1s. Try the middle of every gap between
# neighbouring distinct values, and let each side predict its own commonest class. Return the cut
# that makes the fewest mistakes on these rows; in a tie, the lowest.


# %%
# Task: cut_with_fewest_mistakes
def cut_with_fewest_mistakes(values, y):
    ### BEGIN SOLUTION
    def mistakes(cut):
        sides = y[values <= cut], y[values > cut]
        return sum(min(side.sum(), len(side) - side.sum()) for side in sides)

    distinct = np.unique(values)
    return min((distinct[:-1] + distinct[1:]) / 2, key=mistakes)
    ### END SOLUTION


# %%
check("cut_with_fewest_mistakes")
### BEGIN HIDDEN TESTS
assert cut_with_fewest_mistakes(np.array([90, 40, 72, 48, 80]), np.array([0, 1, 1, 1, 0])) == 76
assert cut_with_fewest_mistakes(np.array([-2, -2, 5, 5, 8]), np.array([0, 1, 0, 1, 1])) == 1.5
### END HIDDEN TESTS

# %%
# Definition: cut_with_fewest_mistakes
from lecture_lib.trees.cuts import Tally, candidate_cuts, find_cuts


def middles(values):
    return np.convolve(np.unique(values), [0.5, 0.5], "valid")


def wrong_at(cut, values, y):
    return sum(np.bincount(y[side], minlength=2).min() for side in (values <= cut, values > cut))


def best_of(cuts):
    """The best of other cuts than the right ones."""
    return lambda v, y: min(cuts(v, y), key=lambda cut: wrong_at(cut, v, y))


def by_position(values, y):
    order = np.argsort(values, kind="stable")
    v, y, places = values[order], y[order], np.arange(len(y))
    i = min(places[:-1], key=lambda i: wrong_at(i, places, y))
    return (v[i] + v[i + 1]) / 2


def cutting(*edits):
    return altered(cut_with_fewest_mistakes, *edits)


def tried_cuts(v, y):
    return np.array([wrong_at(cut, v, y) for cut in middles(v)])


def draw_rows(rng):
    values = rng.integers(1, 12, 8) if rng.random() < 0.5 else rng.permutation(19)[:8] + 1
    return {"values": values, "y": rng.permutation(np.arange(8) < rng.integers(2, 7)).astype(int)}


def by_predictions(values, y):
    def mistakes(cut):
        below, above = y[values <= cut].mean() > 0.5, y[values > cut].mean() > 0.5
        return np.sum(np.where(values <= cut, below, above) != y)

    return min(middles(values), key=mistakes)


def first_dip(values, y):
    wrong = [*tried_cuts(values, y), np.inf]
    return middles(values)[np.argmax(np.diff(wrong) >= 0)]


def last_dip(values, y):
    falls = np.diff([np.inf, *tried_cuts(values, y)]) < 0
    return middles(values)[falls][-1]


RARER = "min(side.sum(), len(side) - side.sum())"
task = FunctionTask(
    points=3,
    optional=True,
    cases=[
        {"values": np.array([4, 5, 9]), "y": np.array([0, 1, 1])},
        {"values": np.array([6, 2, 4]), "y": np.array([0, 1, 1])},
        {"values": np.array([1, 2, 3, 4]), "y": np.array([0, 1, 0, 1])},
        {"values": np.array([1, 2, 3, 4, 5]), "y": np.array([0, 0, 1, 0, 0])},
        {"values": np.array([1, 1, 3]), "y": np.array([0, 1, 1])},
        {"values": np.array([1, 2, 3, 4]), "y": np.array([0, 0, 0, 1])},
        {"values": np.array([1, 2, 3, 4, 5, 6]), "y": np.array([1, 1, 0, 1, 1, 0])},
        {"values": np.array([1, 3, 3, 3, 5]), "y": np.array([1, 1, 0, 0, 0])},
        {"values": np.array([1, 2, 3, 4, 5, 6]), "y": np.array([0, 0, 0, 1, 0, 0])},
        {"values": np.array([1, 1, 2, 3]), "y": np.array([0, 1, 0, 1])},
        {"values": np.array([32, 9, 20, 2]), "y": np.array([1, 0, 1, 0])},
        {"values": np.array([-1.5, 0.25, -0.5, 2]), "y": np.array([1, 0, 1, 0])},
    ],
    random_case=draw_rows,
    mistakes=[
        Mistake(
            "always predicts 1 above the cut",
            lambda v, y: min(middles(v), key=lambda cut: np.sum((v > cut) != y)),
            "That always predicts 0 below the cut and 1 above. Each side takes its own majority.",
        ),
        Mistake(
            "always predicts 1 below the cut",
            lambda v, y: min(middles(v), key=lambda cut: np.sum((v <= cut) != y)),
            "That always predicts 1 below the cut and 0 above. Each side takes its own majority.",
        ),
        Mistake(
            "makes the sides differ",
            lambda v, y: min(
                middles(v), key=lambda cut: min(np.sum((v > cut) != y), np.sum((v > cut) == y))
            ),
            "That makes the two sides predict different classes. They may have the same majority.",
        ),
        Mistake(
            "takes the highest in a tie",
            best_of(lambda v, y: middles(v)[::-1]),
            "A lower cut makes just as few mistakes.",
        ),
        Mistake(
            "returns a data value",
            best_of(lambda v, y: np.unique(v)[:-1]),
            "That is the lower end of the gap. Return its middle.",
        ),
        Mistake(
            "returns the upper end",
            lambda v, y: v[v > cut_with_fewest_mistakes(v, y)].min(),
            "That is the upper end of the gap. Return its middle.",
        ),
        Mistake(
            "adds a half",
            best_of(lambda v, y: np.unique(v)[:-1] + 0.5),
            "That lies in the right gap, but a gap may be wider than 1. Return its middle.",
        ),
        Mistake(
            "goes by gain",
            lambda v, y: find_cuts(Tally.of(v, y))[0],
            "That cut gains most. Here we count mistakes, and take the lowest cut in a tie.",
        ),
        Mistake(
            "tries only class boundaries",
            best_of(lambda v, y: candidate_cuts(Tally.of(v, y))),
            "That tries only class boundaries. A lower gap ties with it, so try every gap.",
        ),
        Mistake(
            "keeps repeated values",
            cutting("np.unique", "np.sort"),
            'That is the "middle" between two equal values. Only distinct values have a gap.',
        ),
        Mistake(
            "parts equal values",
            by_position,
            "That splits the sorted rows by position, even between equal values. No cut can.",
        ),
        Mistake(
            "does not sort",
            cutting("np.unique(values)", "values"),
            "That tries the middles between neighbours in the array. Sort the values first.",
        ),
        Mistake(
            "does not sort the distinct values",
            cutting("np.unique(values)", "np.array(list(dict.fromkeys(values)))"),
            "That tries the middles between neighbours in the array. Sort the values first.",
        ),
        Mistake(
            "halves the gaps",
            cutting("distinct[:-1] + distinct[1:]", "np.diff(distinct)"),
            "That is half the width of a gap. Its middle is the mean of its two ends.",
        ),
        Mistake(
            "cuts between the classes' means",
            lambda v, y: (v[y == 0].mean() + v[y == 1].mean()) / 2,
            "That lies halfway between the classes' means. Try every gap, and count mistakes.",
        ),
        Mistake(
            "loses the rows at a cut",
            cutting("np.unique", "np.sort", "<=", "<"),
            "That cuts at a repeated value. Only distinct values have a gap between them.",
        ),
        Mistake(
            "sorts the values without their classes",
            lambda v, y: cut_with_fewest_mistakes(np.sort(v), y),
            "That sorts the values and leaves `y` as it was, so rows get the wrong classes.",
        ),
        Mistake(
            "adds the error rates",
            cutting(RARER, f"{RARER} / len(side)"),
            "That adds the two sides' error rates, so a small side weighs as much as a large one. "
            "Count the mistakes.",
        ),
        Mistake(
            "takes the most mistakes",
            cutting("return min((", "return max(("),
            "That cut makes the most mistakes. Do you count the right rows, or seek the highest?",
        ),
        Mistake(
            "counts only the lower side",
            cutting("in sides)", "in sides[:1])"),
            "That is always the lowest cut. Are both sides' mistakes counted, for every cut?",
        ),
        Mistake(
            "counts only the upper side",
            cutting("in sides)", "in sides[1:])"),
            "That counts only the mistakes above the cut. Add those below it.",
        ),
        Mistake(
            "counts only the worse side",
            cutting("return sum(", "return max("),
            "That counts only the side with more mistakes. Add the two sides up.",
        ),
        Mistake(
            "takes the last cut",
            lambda v, y: middles(v)[-1],
            "That is always the highest cut. Is the best count so far kept up to date?",
        ),
        Mistake(
            "misses the last gap",
            best_of(lambda v, y: middles(v)[:-1]),
            "The highest gap is never tried.",
        ),
        Mistake(
            "misses the first gap",
            best_of(lambda v, y: middles(v)[1:]),
            "The lowest gap is never tried.",
        ),
        Mistake(
            "rounds the middle down",
            cutting("/ 2", "// 2"),
            "That middle has lost its fraction. Look for `//` or an integer array.",
        ),
        Mistake(
            "returns the mistakes",
            lambda v, y: tried_cuts(v, y).min(),
            "That is the best cut's number of mistakes. Return the cut itself.",
        ),
        Mistake(
            "returns the position",
            lambda v, y: tried_cuts(v, y).argmin(),
            "That is the best cut's position among the gaps. Return the cut itself.",
        ),
        Mistake(
            "counts only the better side",
            cutting("return sum(", "return min("),
            "That counts only the side with fewer mistakes. Add the two sides up.",
        ),
        Mistake(
            "loses the middle's brackets",
            cutting("(distinct[:-1] + distinct[1:]) / 2", "distinct[:-1] + distinct[1:] / 2"),
            "That halves only the upper end of each gap. Are brackets missing?",
        ),
        Mistake(
            "does not halve",
            cutting(" / 2", ""),
            "That is the sum of a gap's two ends. Its middle is half of that.",
        ),
        Mistake(
            "trusts the order of a set",
            cutting("np.unique(values)", "np.array(list(set(values)))"),
            "A set removes repeats, but does not put the values in order. Sort them too.",
        ),
        Mistake(
            "sorts the classes by themselves",
            lambda v, y: cut_with_fewest_mistakes(np.sort(v), np.sort(y)),
            "That sorts `y` by itself, so rows get the wrong classes. Keep each with its value.",
        ),
        Mistake(
            "sorts the classes without their values",
            lambda v, y: cut_with_fewest_mistakes(v, y[np.argsort(v, kind="stable")]),
            "That puts `y` in the values' order, but goes on with the unsorted values. Sort both, "
            "or neither.",
        ),
        Mistake(
            "keeps one row of each value",
            lambda v, y: cut_with_fewest_mistakes(
                np.unique(v), y[np.unique(v, return_index=True)[1]]
            ),
            "That counts only one row of each value. The cuts come from the distinct values, but "
            "the mistakes from all the rows.",
        ),
        Mistake(
            "gives the upper side the other class",
            altered(
                by_predictions, "y[values > cut].mean() > 0.5", "y[values <= cut].mean() <= 0.5"
            ),
            "That gives the upper side whichever class the lower side does not predict. It takes "
            "its own majority, which may be the same.",
        ),
        Mistake(
            "gives both sides the lower side's class",
            altered(by_predictions, "y[values > cut]", "y[values <= cut]"),
            "That predicts the lower side's majority on both sides. Each side takes its own.",
        ),
        Mistake(
            "rounds the majority down",
            altered(by_predictions, "> 0.5", "== 1"),
            "That predicts 1 only on a side that has no 0 at all. More than half is enough.",
        ),
        Mistake(
            "stops at the first dip",
            first_dip,
            "That stops as soon as a cut is no better than the one before. A later cut may still "
            "win.",
        ),
        Mistake(
            "compares with the cut before",
            last_dip,
            "That compares each cut with the one before it. Compare it with the best so far.",
        ),
        Mistake(
            "looks the best gap up among all the values",
            lambda v, y: np.sort(v)[tried_cuts(v, y).argmin() :][:2].mean(),
            "That finds the best gap's position among the distinct values, and looks it up among "
            "all the values, repeats included.",
        ),
        Mistake(
            "cuts at the median",
            lambda v, y: np.median(v),
            "That is the median, whatever the classes are. Try every gap, and count mistakes.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "trips over equal values",
            lambda v, y: len(set(v)) < len(v),
            "a value is repeated",
            "Rows of equal value stay on one side, and each of them counts.",
        ),
        Pitfall(
            "breaks ties another way",
            lambda v, y: np.sum(tried_cuts(v, y) == tried_cuts(v, y).min()) > 1,
            "several cuts make equally few mistakes",
            "Try every gap, and take the lowest of the best.",
        ),
        Pitfall(
            "needs a cut that helps",
            lambda v, y: tried_cuts(v, y).min() == np.bincount(y).min(),
            "no cut beats predicting one class for all rows",
            "Both sides may predict the same class. Then all cuts tie, and the lowest wins.",
        ),
    ],
    also_right=[lambda v, y: middles(v)[np.argmin(tried_cuts(v, y))]],
    hints=[
        "`np.unique(values)` gives the distinct values in order.",
        "A side's mistakes are the rows of its rarer class.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "We cut blood pressure into the 12 intervals with the highest gain on all 100
# patients, and stored the interval as a nominal column. Ten-fold cross-validation of a tree on that
# column gave an error of 0.20, which is what we expect on new patients." What is wrong? Answer with
# a letter, such as `"a"`.
#
# - **(a)** Nothing: each tree was tested on rows that it was not grown on.
# - **(b)** The cuts were placed with the test folds' classes, so 0.20 is probably too low.
# - **(c)** Intervals throw information away, so 0.20 is probably too high.
# - **(d)** Twelve intervals overfit, but cross-validation has already charged for that.

# %%
# Task: blood_pressure_cuts_flaw
### BEGIN SOLUTION
blood_pressure_cuts_flaw = "b"
### END SOLUTION

# %%
check("blood_pressure_cuts_flaw")

# %%
# Definition: blood_pressure_cuts_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "The tree was not grown on them. Was anything else learned from them?",
        "b": "Choosing cuts is training. It belongs inside each fold, as `intervals=` does it.",
        "c": "New patients would go through the same intervals. Which rows placed the cuts?",
        "d": "Cross-validation charges only for what is fitted again in each fold. Were the cuts?",
    },
    hints=["List every step that looked at the classes, and the rows that it saw."],
)

# %% [markdown]
# ## Task 5. Bands for a wine lab (3 points)
#
# A lab wants to tell three varieties of wine apart by one measurement, their flavanoids. It would
# like a card with a few intervals and a variety for each, and an honest error rate to print on it.
#
# Write `cuts_and_errors(X, y, train, test, intervals)`. `X` is a DataFrame with one column of
# numbers, and `y` is a Series of classes. `train` and `test` are arrays of positions, for `.iloc`.
# Let scikit-learn's tree, with `criterion="entropy"`, cut the column into that many intervals.
# Placing cuts is training, so the test rows must have no say in it. Return three things:
#
# 1. the cuts, from low to high;
# 2. the error rate on the training rows, when each interval predicts its commonest training class;
# 3. the error rate of those same predictions on the test rows.
#
# A fitted tree's `tree_.threshold` and `tree_.feature` have an entry for each node. At a leaf,
# which asks nothing, both are −2.

# %%
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets

wines = datasets.load("wine")
flavanoids = wines.X[["flavanoids"]]
test_wines, training_wines = np.split(np.random.default_rng(0).permutation(len(wines.y)), [59])
# Try your function in a new cell:
# cuts_and_errors(flavanoids, wines.y, training_wines, test_wines, 3)
wines


# %%
# Task: cuts_and_errors
def cuts_and_errors(X, y, train, test, intervals):
    ### BEGIN SOLUTION
    model = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=intervals)
    tree = model.fit(X.iloc[train], y.iloc[train]).tree_
    cuts = np.sort(tree.threshold[tree.feature >= 0])
    errors = [1 - model.score(X.iloc[rows], y.iloc[rows]) for rows in (train, test)]
    return cuts, errors[0], errors[1]
    ### END SOLUTION


# %%
check("cuts_and_errors")
### BEGIN HIDDEN TESTS
import pandas as pd

# Eight training rows in three runs, and four test rows of which the one at 4.75 is misnamed.
column = pd.DataFrame({"x": [-9, -7, -5, -3, 1, 3, 7, 9, -8, -2, 4.75, 8]})
classes = pd.Series(list("aaabbbcc" + "abcc"))
cuts, *errors = cuts_and_errors(column, classes, np.arange(8), np.arange(8, 12), 3)
assert np.allclose(list(cuts), [-4, 5]) and np.allclose(errors, [0, 1 / 4])
### END HIDDEN TESTS

# %%
# Probe: cuts_and_errors
import numpy as np

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, column, seed, intervals):
    data = datasets.load(table)
    X, m = data.X[[column]], len(data.y)
    test, train = np.split(np.random.default_rng(seed).permutation(m), [m // 3])
    with watching(X) as watch:
        result = answer(X.copy(), data.y.copy(), train.copy(), test.copy(), intervals)
    if result is None or result is ...:
        return result
    parts = [] if isinstance(result, dict) or not np.iterable(result) else list(result)
    if len(parts) != 3 or not np.iterable(parts[0]):
        raise Fault(
            "returns something else",
            "your function did not return three things in the task's order: a list or array of "
            "cuts, the training error and the test error.",
        )
    cuts, training_error, test_error = parts
    trees = [fit.estimator for fit in watch.fits if hasattr(fit.estimator, "max_leaf_nodes")]
    if trees and len(cuts) != intervals - 1 and not any(tree.max_leaf_nodes for tree in trees):
        raise Fault(
            "does not limit the leaves",
            f"your tree has no limit on its leaves, and you did not get {intervals} intervals. "
            "Each leaf is one. A limit on the depth won't do, as each level can double them.",
        )
    if any(not prediction.rows.keys().isdisjoint(test) for prediction in watch.predictions):
        watch.require_honest_test(test)
    relabelled = data.y.copy()
    relabelled.iloc[test] = data.y.iloc[0]
    other_cuts, _, other_error = answer(X.copy(), relabelled, train, test, intervals)
    if list(other_cuts) != list(cuts):
        raise Fault(
            "cuts with test rows",
            "your cuts moved when only the test rows' classes changed. Place them with the "
            "training rows alone.",
        )
    if other_error == 0 < test_error:
        raise Fault(
            "names the intervals by the test rows",
            "your test error fell to 0 when all test rows were given one class. Each interval's "
            "prediction must come from the training rows, like its cuts.",
        )
    return list(cuts), training_error, test_error


# %%
# Definition: cuts_and_errors
from lecture_lib.trees.plain import greedy_cuts


def by_hand(X, y, train, test, intervals):
    values, y = X.to_numpy().ravel(), y.to_numpy(str)
    cuts = greedy_cuts(values[train], y[train], intervals)
    band, wrong = np.searchsorted(cuts, values), np.zeros(len(y), bool)
    for number in range(intervals):
        classes, counts = np.unique(y[train][band[train] == number], return_counts=True)
        wrong[band == number] = y[band == number] != classes[counts.argmax()]
    return [cuts, wrong[train].mean(), wrong[test].mean()]


def named_by_test_rows(X, y, train, test, intervals):
    cuts, training_error, _ = cuts_and_errors(X, y, train, test, intervals)
    bands = y.iloc[test].groupby(np.searchsorted(cuts, X.iloc[test, 0]))
    return cuts, training_error, 1 - sum(b.value_counts().max() for _, b in bands) / len(test)


def banding(*edits):
    return altered(cuts_and_errors, *edits)


def errors_as(first, second):
    """The right cuts, with two other numbers. `train` and `test` are as in the solution."""
    return banding("errors[0], errors[1]", f"{first}, {second}")


ASKING = "tree.threshold[tree.feature >= 0]"
task = TableTask(
    points=3,
    cases={
        "the wines' flavanoids in three intervals": {
            "table": "wine",
            "column": "flavanoids",
            "seed": 0,
            "intervals": 3,
        },
        "the radar echoes' a14 in four intervals": {
            "table": "ionosphere",
            "column": "a14",
            "seed": 2,
            "intervals": 4,
        },
    },
    mistakes=[
        Mistake(
            "keeps the leaves' thresholds",
            banding(ASKING, "tree.threshold"),
            "Each −2 stands for a leaf, and is no cut. Keep the nodes that ask something.",
        ),
        Mistake(
            "keeps one leaf's threshold",
            banding(f"np.sort({ASKING})", "np.unique(tree.threshold)"),
            "The −2 stands for the leaves, and is no cut. Keep the nodes that ask something.",
        ),
        Mistake(
            "drops negative cuts",
            banding("tree.feature >= 0", "tree.threshold > 0"),
            "A cut below 0 is missing. Tell the leaves by `tree_.feature`.",
        ),
        Mistake(
            "drops every cut",
            banding("tree.feature >= 0", "tree.feature > 0"),
            "No cut is left. The only column is number 0, so a `feature` of 0 is a question.",
        ),
        Mistake(
            "does not sort the cuts",
            banding(f"np.sort({ASKING})", ASKING),
            "Those cuts are in the order of the tree's nodes. Sort them.",
        ),
        Mistake(
            "makes a cut too many",
            banding("=intervals", "=intervals + 1"),
            "That is one cut too many. Each leaf is an interval.",
        ),
        Mistake(
            "makes a cut too few",
            banding("=intervals", "=intervals - 1"),
            "That is one cut too few. Each leaf is an interval.",
        ),
        Mistake(
            "uses another criterion",
            banding('criterion="entropy", ', ""),
            'Those cuts go by the default criterion, Gini impurity. Pass `criterion="entropy"`.',
        ),
        Mistake(
            "gives accuracies",
            banding("1 - model", "model"),
            "Those are accuracies, which is what a tree's `score` gives. Return error rates.",
        ),
        Mistake(
            "swaps the errors",
            banding("in (train, test)", "in (test, train)"),
            "The training error comes before the test error.",
        ),
        Mistake(
            "always makes three intervals",
            banding("=intervals", "=3"),
            "That is three intervals, whatever is asked for. Use `intervals`.",
        ),
        Mistake(
            "limits the depth too",
            banding("=intervals", "=intervals, max_depth=1"),
            "That is a single cut. scikit-learn's tree needs a question for each cut, so don't "
            "limit its depth.",
        ),
        Mistake(
            "gives the leaves' thresholds",
            banding("tree.feature >= 0", "tree.feature < 0"),
            "Those are the leaves' entries. Keep the other nodes, which ask something.",
        ),
        Mistake(
            "takes the first nodes",
            banding(ASKING, "tree.threshold[: intervals - 1]"),
            "That takes the first few nodes, and a leaf is among them. Tell the leaves by "
            "`tree_.feature`.",
        ),
        Mistake(
            "sorts the cuts downwards",
            banding("return cuts", "return cuts[::-1]"),
            "Those cuts go from high to low. Turn them round.",
        ),
        Mistake(
            "adds outer ends",
            banding("return cuts", "return [-np.inf, *cuts, np.inf]"),
            "Those are the intervals' ends. Return only the cuts between them.",
        ),
        Mistake(
            "counts the errors",
            errors_as("errors[0] * len(train)", "errors[1] * len(test)"),
            "The cuts are right, but those are numbers of errors. Return rates.",
        ),
        Mistake(
            "gives percentages",
            errors_as("100 * errors[0]", "100 * errors[1]"),
            "The cuts are right, but those are percentages. Return rates, from 0 to 1.",
        ),
        Mistake(
            "divides by all the rows",
            errors_as("errors[0] * len(train) / len(y)", "errors[1] * len(test) / len(y)"),
            "That divides the errors by the number of all the rows. Each rate is a share of its "
            "own set.",
        ),
        Mistake(
            "divides both by the training rows",
            errors_as("errors[0]", "errors[1] * len(test) / len(train)"),
            "That divides the test errors by the number of training rows.",
        ),
        Mistake(
            "gives the training error twice",
            errors_as("errors[0]", "errors[0]"),
            "That is the training error twice. The last number is measured on the test rows.",
        ),
        Mistake(
            "gives the test error twice",
            errors_as("errors[1]", "errors[1]"),
            "That is the test error twice. The first rate is measured on the training rows.",
        ),
        Mistake(
            "gives the test accuracy",
            errors_as("errors[0]", "1 - errors[1]"),
            "The last number is an accuracy, which is what `score` gives. Return the error rate.",
        ),
        Mistake(
            "gives the training accuracy",
            errors_as("1 - errors[0]", "errors[1]"),
            "The first rate is an accuracy, which is what `score` gives. Return the error rate.",
        ),
        Mistake(
            "takes all the rows for the training error",
            errors_as("1 - model.score(X, y)", "errors[1]"),
            "The first rate is measured on all the rows. Use the training rows alone.",
        ),
        Mistake(
            "takes all the rows for the test error",
            errors_as("errors[0]", "1 - model.score(X, y)"),
            "The last rate is measured on all the rows, most of which placed the cuts. Use the "
            "test rows alone.",
        ),
    ],
    caught=[
        ("returns something else", banding("return cuts", "return *cuts")),
        ("does not limit the leaves", banding("max_leaf_nodes", "max_depth")),
        (
            "does not limit the leaves",
            banding("max_leaf_nodes=intervals", "max_depth=intervals - 1"),
        ),
        ("does not limit the leaves", banding("max_leaf_nodes", "min_samples_leaf")),
        ("fits on test rows", banding("fit(X.iloc[train], y.iloc[train])", "fit(X, y)")),
        ("fits on test rows", banding(".score(", ".fit(X.iloc[rows], y.iloc[rows]).score(")),
        ("names the intervals by the test rows", named_by_test_rows),
        ("cuts with test rows", altered(by_hand, "values[train], y[train]", "values, y")),
    ],
    also_right=[by_hand],
    afterwards="Two cuts name about three test wines in four. Now ask for 30 intervals: the "
    "training error falls far, and the test error does not follow. Only held-out rows show that "
    "the extra cuts are of no use.",
    hints=[
        "Each leaf is an interval, and predicts its commonest training class. The lesson limits "
        "the leaves under *Several intervals at once*.",
        "Fit once, on `X.iloc[train]` and `y.iloc[train]`. Then predict both sets of rows.",
    ],
)

# %% [markdown]
# ## Task 6. Build your own tree, step 5: cuts (3 points)
#
# The next cell holds your learner, made ready for numbers. A row is a dictionary with its class
# under `"y"`. A **question** is now either a name, such as `"sky"`, or a tuple of a name and a cut,
# such as `("heat", 54.0)`, whose branches are `"low"` and `"high"`. Every cut competes by gain like
# any other question, so all that is missing is the list of questions.
#
# Write `my_questions(rows)`, which returns that list. Go through the attributes in the order in
# which a row has them.
#
# - An attribute whose values are text gives one question: its name.
# - An attribute whose values are numbers, whole or not, gives a question for **every** gap between
#   neighbouring distinct values, from low to high, with the cut in the middle. (Trying only the
#   class boundaries would be quicker, but keep it simple.)
# - An attribute with the same value in all the rows gives none.
#
# The order matters, because a tie in gain goes to the first question: the earlier attribute, and
# then the lower cut.

# %%
from collections import Counter
from math import log2

from lecture_lib import datasets


def rows_of(X, y):
    """A table as a list of rows. Each is a dictionary, with its class under "y"."""
    return X.assign(y=y).to_dict("records")


def class_tally(rows):
    """How many of the rows each class has."""
    return Counter(row["y"] for row in rows)


def best_key(scores):
    """The key with the highest score: the first in a tie, and None if there are no scores."""
    return max(scores, key=lambda key: round(scores[key], 10), default=None)


def commonest_class(rows):
    """In a tie, the first in the alphabet."""
    return best_key(dict(sorted(class_tally(rows).items())))


def answer_to(question, row):
    """The branch that a row takes."""
    if isinstance(question, str):
        return row[question]
    name, cut = question
    return "low" if row[name] <= cut else "high"


def divide_rows(rows, question):
    """A dictionary from each answer to the list of the rows that give it."""
    parts = {}
    for row in rows:
        parts.setdefault(answer_to(question, row), []).append(row)
    return parts


def class_entropy(rows):
    """H(S), in bits."""
    return sum(n / len(rows) * log2(len(rows) / n) for n in class_tally(rows).values())


def gain_from(rows, question):
    """Gain(S, A), in bits."""
    parts = divide_rows(rows, question).values()
    return class_entropy(rows) - sum(len(part) / len(rows) * class_entropy(part) for part in parts)


def grow_tree(rows, scores_of, depth=np.inf):
    """Steps 1 and 2. `scores_of(rows)` gives a score to each question that may be asked."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (scores := scores_of(rows)):
        return guess
    parts = divide_rows(rows, best_key(scores))
    branches = {value: grow_tree(part, scores_of, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(scores), "guess": guess, "branches": branches}


numeric_tennis = datasets.load("play_tennis_numeric")
measured_rows = rows_of(numeric_tennis.X, numeric_tennis.y)
# See your tree in a new cell:
# grow_tree(measured_rows, lambda rows: {q: gain_from(rows, q) for q in my_questions(rows)})


# %%
# Task: my_questions
def my_questions(rows):
    ### BEGIN SOLUTION
    questions = []
    for name in [name for name in rows[0] if name != "y"]:
        values = sorted({row[name] for row in rows})
        if not isinstance(values[0], str):
            questions += [(name, (values[i] + values[i + 1]) / 2) for i in range(len(values) - 1)]
        elif len(values) > 1:
            questions.append(name)
    return questions
    ### END SOLUTION


# %%
check("my_questions")
### BEGIN HIDDEN TESTS
baked_rows = [
    {"minutes": minutes, "tin": "round", "flour": flour, "salt": 0.5, "y": "good"}
    for minutes, flour in [(100, "rye"), (-3, "rye"), (20, "oat"), (100, "oat")]
]
*cuts_asked, last_asked = my_questions(baked_rows)
assert [tuple(cut) for cut in cuts_asked] == [("minutes", 8.5), ("minutes", 60)]
assert last_asked == "flour"
### END HIDDEN TESTS

# %%
# Definition: my_questions
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered


def days_with(**columns):
    columns.setdefault("y", ["yes", "no", "no", "yes", "no"][: len(next(iter(columns.values())))])
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def drawn_days(rng):
    m = rng.integers(3, 6)
    columns = {
        "sky": rng.choice(["sun", "rain", "fog"], m).tolist(),
        "heat": rng.choice(rng.choice(30, rng.choice([3, 30]), replace=False) - 5, m).tolist(),
        "rain": (rng.choice(12, m, replace=False) / 2).tolist(),
    }
    names = rng.permutation(list(columns))[: rng.integers(1, 3)].tolist()
    return {"rows": days_with(**{name: columns[name] for name in names})}


def questions_by_numpy(rows):
    for name in rows[0]:
        values = np.unique([row[name] for row in rows])
        if name != "y" and len(values) > 1:
            is_text = values.dtype.kind == "U"
            yield from [name] if is_text else [(name, c) for c in values[1:] - np.diff(values) / 2]


def questions_from(values):
    edits = "sorted({row[name] for row in rows})", values, "len(values) > 1", "len(set(values)) > 1"
    return altered(my_questions, *edits)


def questions_cut_at(cut):
    return altered(my_questions, "(values[i] + values[i + 1]) / 2", cut)


def at_boundaries(rows):
    def is_boundary(name, cut):
        low = max(row[name] for row in rows if row[name] < cut)
        high = min(row[name] for row in rows if row[name] > cut)
        return len({row["y"] for row in rows if row[name] in (low, high)}) > 1

    return [q for q in my_questions(rows) if isinstance(q, str) or is_boundary(*q)]


def columns_where(holds):
    return lambda rows: any(holds([row[name] for row in rows]) for name in rows[0] if name != "y")


task = FunctionTask(
    points=3,
    cases=[
        {"rows": days_with(heat=[10, 20])},
        {"rows": days_with(sky=["sun", "rain"])},
        {"rows": days_with(heat=[20, 5, 10])},
        {"rows": days_with(heat=[10, 10, 15])},
        {"rows": days_with(rain=[0.5, 2.0, 2.5])},
        {"rows": days_with(sky=["sun", "sun"], heat=[10, 20])},
        {"rows": days_with(heat=[10, 10], sky=["sun", "rain"])},
        {"rows": days_with(sky=["sun", "rain"], heat=[10, 20], air=["dry", "wet"])},
        {"rows": days_with(y=["yes", "no"], heat=[10, 20])},
        {"rows": days_with(heat=[10, 10, 15, 5, 30], sky=["sun", "sun", "fog", "rain", "sun"])},
    ],
    random_case=drawn_days,
    mistakes=[
        Mistake(
            "asks for the class",
            altered(my_questions, ' if name != "y"', ""),
            '"y" is the class. A tree can\'t ask for it.',
        ),
        Mistake(
            "does not sort",
            questions_from("list(dict.fromkeys(row[name] for row in rows))"),
            "That takes the values in the rows' order. Neighbours are next to each other in "
            "size, so sort them first.",
        ),
        Mistake(
            "trusts the order of a set",
            questions_from("list({row[name] for row in rows})"),
            "A set removes repeats, but does not put the values in order. Sort them too.",
        ),
        Mistake(
            "keeps repeated values",
            questions_from("sorted(row[name] for row in rows)"),
            "That also cuts between two equal values, where there is no gap. Use each value once.",
        ),
        Mistake(
            "neither sorts nor drops repeats",
            questions_from("[row[name] for row in rows]"),
            "That cuts between one row and the next. First take the distinct values, and sort "
            "them.",
        ),
        Mistake(
            "goes from high to low",
            questions_from("sorted({row[name] for row in rows})[::-1]"),
            "List each attribute's cuts from low to high.",
        ),
        Mistake(
            "cuts at the lower value",
            questions_cut_at("values[i]"),
            "Those cuts lie on the lower value. Put each in the middle of its gap.",
        ),
        Mistake(
            "cuts at the upper value",
            questions_cut_at("values[i + 1]"),
            "Those cuts lie on the upper value. Put each in the middle of its gap.",
        ),
        Mistake(
            "rounds the cut down",
            questions_cut_at("(values[i] + values[i + 1]) // 2"),
            "Those cuts are rounded down. The middle of a gap need not be a whole number.",
        ),
        Mistake(
            "halves only one value",
            questions_cut_at("values[i] + values[i + 1] / 2"),
            "That halves only the upper value. Are brackets missing?",
        ),
        Mistake(
            "gives half the gap",
            questions_cut_at("(values[i + 1] - values[i]) / 2"),
            "That is half the width of each gap, and not its middle.",
        ),
        Mistake(
            "misses the last gap",
            altered(my_questions, "len(values) - 1", "len(values) - 2"),
            "The highest gap is missing. Between n values there are n − 1 gaps.",
        ),
        Mistake(
            "misses the first gap",
            altered(my_questions, "range(len", "range(1, len"),
            "The lowest gap is missing. Between n values there are n − 1 gaps.",
        ),
        Mistake(
            "runs past the last value",
            altered(my_questions, "len(values) - 1", "len(values)"),
            "Does your loop run past the end? The last value has no neighbour above it.",
        ),
        Mistake(
            "tries only class boundaries",
            at_boundaries,
            "Those are the class boundaries, as in the lesson. This step asks for every gap.",
        ),
        Mistake(
            "keeps text with one value",
            altered(my_questions, "elif len(values) > 1", "else"),
            "An attribute with the same text in every row divides nothing, and the tree would "
            "ask it for ever. Leave it out.",
        ),
        Mistake(
            "forgets text",
            altered(my_questions, "questions.append(name)", "pass"),
            "The attributes of text are missing. Each gives one question: its name.",
        ),
        Mistake(
            "takes whole numbers for names",
            altered(my_questions, "not isinstance(values[0], str)", "isinstance(values[0], float)"),
            "That treats whole numbers as names. An `int` is not a `float`, so test for text "
            "instead.",
        ),
        Mistake(
            "takes decimals for names",
            altered(my_questions, "not isinstance(values[0], str)", "isinstance(values[0], int)"),
            "That treats decimals as names. A `float` is not an `int`, so test for text instead.",
        ),
        Mistake(
            "spells out the name",
            altered(my_questions, "append(name)", "extend(name)"),
            "That adds a name letter by letter. Use `append` for a single question.",
        ),
        Mistake(
            "gives cuts without names",
            altered(my_questions, "[(name, (", "[(("),
            "A cut alone does not say what is cut. Each such question is a tuple: the name, "
            "then the cut.",
        ),
        Mistake(
            "nests the cuts",
            altered(my_questions, "+= [", "+= [[", "- 1)]", "- 1)]] * (len(values) > 1)"),
            "That puts an attribute's questions in a list of their own. Return one flat list.",
        ),
        Mistake(
            "sorts the attributes",
            altered(my_questions, "in rows[0]", "in sorted(rows[0])"),
            "That takes the attributes in the order of the alphabet. Keep the order in which a "
            "row has them.",
        ),
        Mistake(
            "does not halve",
            questions_cut_at("values[i] + values[i + 1]"),
            "Those are the sums of neighbouring values. The middle is half of that.",
        ),
        Mistake(
            "adds a half",
            questions_cut_at("values[i] + 0.5"),
            "That adds a half to the lower value, but a gap can have any width. Take its middle.",
        ),
        Mistake(
            "rounds the cut",
            questions_cut_at("round((values[i] + values[i + 1]) / 2)"),
            "Those cuts are rounded. The middle of a gap need not be a whole number.",
        ),
        Mistake(
            "pairs each value with the first",
            questions_cut_at("(values[0] + values[i + 1]) / 2"),
            "That pairs each value with the lowest one. Pair it with its neighbour.",
        ),
        Mistake(
            "gives both ends",
            questions_cut_at("values[i], values[i + 1]"),
            "That gives both ends of each gap. A question has one cut, in the middle.",
        ),
        Mistake(
            "goes round the end",
            altered(my_questions, "i + 1", "i - 1", "len(values) - 1", "len(values)"),
            "That also pairs the lowest value with the highest, because position −1 is the last. "
            "Between n values there are n − 1 gaps.",
        ),
        Mistake(
            "pairs backwards from the start",
            altered(my_questions, "i + 1", "i - 1"),
            "That pairs the lowest value with the highest, because position −1 is the last, and "
            "it never reaches the highest gap.",
        ),
        Mistake(
            "skips every other gap",
            altered(my_questions, "range(len(values) - 1)", "range(0, len(values) - 1, 2)"),
            "Every other gap is missing. A value ends one gap and starts the next.",
        ),
        Mistake(
            "keeps the first gap only",
            altered(my_questions, "- 1)]", "- 1)][:1]"),
            "That gives only the lowest cut of each attribute. Every gap is a question.",
        ),
        Mistake(
            "keeps the last gap only",
            altered(my_questions, "- 1)]", "- 1)][-1:]"),
            "That gives only the highest cut of each attribute. Is each cut added inside your "
            "loop?",
        ),
        Mistake(
            "cuts at every value",
            altered(my_questions, "(values[i] + values[i + 1]) / 2", "values[i]", ") - 1)", "))"),
            "Those are the values themselves. The cuts lie in the middles of the gaps between "
            "them.",
        ),
        Mistake(
            "puts the cut first",
            lambda rows: [q if isinstance(q, str) else q[::-1] for q in my_questions(rows)],
            "In each tuple the name comes first, and then the cut.",
        ),
        Mistake(
            "sorts by gain",
            lambda rows: sorted(my_questions(rows), key=lambda q: -round(gain_from(rows, q), 10)),
            "That sorts the questions by gain. Leave the judging to the tree, and keep the order "
            "that the task gives.",
        ),
        Mistake(
            "asks about each word",
            altered(my_questions, "append(name)", "extend((name, v) for v in values)"),
            "That makes a question of each value of the text. Such an attribute gives just its "
            "name.",
        ),
        Mistake(
            "repeats the name",
            altered(my_questions, "append(name)", "extend([name] * len(values))"),
            "That lists an attribute of text once for each of its values. Once is enough.",
        ),
        Mistake(
            "puts the name in a tuple",
            altered(my_questions, "append(name)", "append((name,))"),
            "A question about text is the bare name, with no tuple around it.",
        ),
        Mistake(
            "needs three values",
            altered(my_questions, "len(values) > 1", "len(values) > 2"),
            "An attribute of text with two values is missing. Only one with a single value gives "
            "no question.",
        ),
        Mistake(
            "takes every attribute for text",
            altered(my_questions, "not isinstance(values[0], str)", "False"),
            "That treats numbers as names. Do you test the type of a value, or that of the "
            "attribute's name, which is always text?",
        ),
        Mistake(
            "lists the text first",
            lambda rows: sorted(my_questions(rows), key=lambda q: not isinstance(q, str)),
            "That lists all the names before all the cuts. Keep the order in which a row has the "
            "attributes.",
        ),
        Mistake(
            "lists the cuts first",
            lambda rows: sorted(my_questions(rows), key=lambda q: isinstance(q, str)),
            "That lists all the cuts before all the names. Keep the order in which a row has the "
            "attributes.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a single value",
            columns_where(lambda v: len(set(v)) == 1),
            "an attribute has the same value in all the rows",
            "It divides nothing, so it gives no question.",
        ),
        Pitfall(
            "mishandles repeats",
            columns_where(lambda v: not isinstance(v[0], str) and len(set(v)) < len(v)),
            "a number is repeated",
            "Use each value once, so that every cut lies in a real gap.",
        ),
        Pitfall(
            "mishandles unsorted values",
            columns_where(lambda v: not isinstance(v[0], str) and v != sorted(v)),
            "the numbers are not in order",
            "Sort each attribute's values before you pair neighbours.",
        ),
        Pitfall(
            "mishandles text",
            columns_where(lambda v: isinstance(v[0], str)),
            "an attribute holds text",
            "If it has two values or more, it gives one question, which is just its name.",
        ),
        Pitfall(
            "mishandles decimals",
            columns_where(lambda v: isinstance(v[0], float)),
            "an attribute holds decimals",
            "They are numbers too, and are cut in the same way as whole ones.",
        ),
        Pitfall(
            "mishandles several attributes",
            lambda rows: len(rows[0]) > 2,
            "there are several attributes",
            "Gather the questions of them all in one list, in the order in which a row has them.",
        ),
        Pitfall(
            "assumes where the class is",
            lambda rows: next(iter(rows[0])) == "y",
            "the class is not the last entry of a row",
            "Leave it out by its name.",
        ),
    ],
    also_right=[questions_by_numpy],
    afterwards="On `measured_rows` your learner cuts the sunny days' humidity at 77.5, as "
    "`DecisionTree` did in lesson 02.",
    hints=[
        "For each attribute, start from its distinct values, sorted. `isinstance(value, str)` "
        "tells text from numbers.",
        "With n distinct values there are n − 1 gaps: between positions 0 and 1, 1 and 2, and "
        "so on.",
    ],
)
