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
# # Exercise 07. Hold-out
#
# *25 minutes, and 10 more for the side puzzle · goes with
# [lesson 07](../notebooks/07_hold_out.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("07_hold_out")

# %% [markdown]
# ## Task 1. How large a test set? (1 point)
#
# You expect a true error of about 0.1. How many test rows does it take for the standard deviation
# of the measured error to be 0.015? Give a whole number.

# %%
# Task: rows_for_low_noise
### BEGIN SOLUTION
# 0.015² = 0.1 · 0.9 / |T|
rows_for_low_noise = round(0.1 * 0.9 / 0.015**2)
### END SOLUTION

# %%
check("rows_for_low_noise")

# %%
# Definition: rows_for_low_noise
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


def rows_needed(error, noise):
    variance = error * (1 - error)
    rows = round(variance / noise**2)
    return ValueTask(
        points=1,
        question=f"You expect a true error of about {error}. How many test rows does it take for "
        f"the standard deviation of the measured error to be {noise}? Give a whole number.",
        answer=rows,
        worked=f"Squaring both sides of the lesson's formula gives {noise}² = ε(1 − ε) / n, for n "
        f"test rows. Here ε(1 − ε) = {error} · {1 - error:g} = {variance:g}, so "
        f"n = {variance:g} / {noise}² = {rows}.",
        tolerance=1,  # rounding 400.00000000000006 up is fine
        mistakes=[
            Mistake(
                "does not square",
                variance / noise,
                f"That makes the variance {noise}. Mind the square root.",
            ),
            Mistake("leaves out 1 − ε", error / noise**2, "One row's variance is not ε alone."),
            Mistake(
                "assumes a fair coin",
                0.25 / noise**2,
                "That is the worst case, ε = 0.5. A better model needs fewer rows.",
            ),
            Mistake("gives the root", rows**0.5, "That is the square root of the number of rows."),
            Mistake(
                "squares too much",
                (variance / noise) ** 2,
                "That squares ε(1 − ε) as well, which is a variance already.",
            ),
        ],
        also_right=[variance / noise**2, rows + 1],
        hints=[f"Set the lesson's formula for the noise equal to {noise}, and square both sides."],
    )


def draw_noise(rng):
    while True:
        error = float(rng.choice([0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4]))
        noise = float(rng.choice([0.005, 0.01, 0.02, 0.025, 0.03, 0.04]))
        if round(error * (1 - error) / noise**2, 6).is_integer():
            return {"error": error, "noise": noise}


task = with_variants(rows_needed, {"error": 0.1, "noise": 0.015}, draw_noise)

# %% [markdown]
# ## Task 2. Audit a split (2 points)
#
# Write `audit_split(train, test, m)`. `train` and `test` are lists of row positions, and the data
# set has the rows 0 to m − 1. Return two counts, in this order: how many different rows are in both
# lists, and how many rows are in neither. A sound hold-out split gives `(0, 0)`. A careless list
# may name a row twice.


# %%
# Task: audit_split
def audit_split(train, test, m):
    ### BEGIN SOLUTION
    return len(set(train) & set(test)), m - len(set(train) | set(test))
    ### END SOLUTION


# %%
check("audit_split")
### BEGIN HIDDEN TESTS
assert list(audit_split([0, 1, 2, 2, 11], [2, 11, 11, 5], 12)) == [2, 7]
assert list(audit_split([10, 3], [4], 20)) == [0, 17]
### END HIDDEN TESTS


# %%
# Definition: audit_split
def draw_lists(rng):
    m = int(rng.integers(7, 11))
    rows, repeats = rng.permutation(m), rng.random() < 0.5
    pools = (rows, rows) if rng.random() < 0.55 else (rows[:4], rows[4:])
    train, test = rng.choice(pools[0], 4, repeats), rng.choice(pools[1], 3, repeats)
    return {"train": train.tolist(), "test": test.tolist(), "m": m}


task = FunctionTask(
    points=2,
    cases=[
        {"train": [0, 1], "test": [2], "m": 3},
        {"train": [0, 1], "test": [1, 2], "m": 5},
        {"train": [0, 1, 1], "test": [1, 1, 2], "m": 3},
    ],
    random_case=draw_lists,
    mistakes=[
        Mistake(
            "misses the last row",
            lambda s, t, m: audit_split(set(s) - {m - 1}, set(t) - {m - 1}, m - 1),
            "That never looks at the last row. The rows run from 0 to m − 1.",
        ),
        Mistake(
            "subtracts the lengths",
            lambda s, t, m: (len(set(s) & set(t)), m - len(s) - len(t)),
            "Subtracting both lengths from m takes a row away twice if it is named twice.",
        ),
        Mistake(
            "counts a repeated row again",
            lambda s, t, m: (sum(row in s for row in t), m - len(set(s) | set(t))),
            "A row that is in both lists counts once, however often they name it.",
        ),
        Mistake(
            "swaps the counts",
            lambda s, t, m: audit_split(s, t, m)[::-1],
            "The rows in both lists come first, then the rows in neither.",
        ),
        Mistake(
            "counts a repeated training row again",
            altered(
                audit_split, "len(set(train) & set(test))", "sum(row in test for row in train)"
            ),
            "A row that `train` names twice is still one row in both lists.",
        ),
        Mistake(
            "counts matching pairs",
            altered(
                audit_split, "len(set(train) & set(test))", "sum(train.count(row) for row in test)"
            ),
            "That counts every pair of matching entries. A row that is in both lists counts once.",
        ),
        Mistake(
            "takes repeats for overlap",
            altered(
                audit_split,
                "len(set(train) & set(test))",
                "len(train + test) - len(set(train + test))",
            ),
            "The first number also counts a row that one list names twice. Only rows in both "
            "lists count.",
        ),
        Mistake(
            "takes repeated rows for overlap",
            altered(
                audit_split,
                "len(set(train) & set(test))",
                "sum((train + test).count(row) > 1 for row in range(m))",
            ),
            "The first number counts every row that is named more than once, even by the same "
            "list.",
        ),
        Mistake(
            "compares place by place",
            altered(
                audit_split,
                "len(set(train) & set(test))",
                "sum(a == b for a, b in zip(train, test))",
            ),
            "That compares the lists place by place. A shared row may stand anywhere in each.",
        ),
        Mistake(
            "uses and on sets",
            altered(audit_split, " & ", " and "),
            "The first number counts the different test rows. Between two sets, `and` just gives "
            "the second.",
        ),
        Mistake(
            "uses or on sets",
            altered(audit_split, " | ", " or "),
            "The second number counts the rows that are not in `train`. A row in neither list is "
            "not in `test` either.",
        ),
        Mistake(
            "uses and and or on sets",
            altered(audit_split, " & ", " and ", " | ", " or "),
            "The first number looks only at `test`, and the second only at `train`. `and` and "
            "`or` don't combine sets.",
        ),
        Mistake(
            "looks only at the test rows",
            altered(audit_split, "m - len(set(train) | set(test))", "m - len(set(test))"),
            "The second number counts the rows that are not in `test`. A row in neither list is "
            "not in `train` either.",
        ),
        Mistake(
            "counts the union",
            altered(audit_split, " & ", " | "),
            "The first number counts the rows in either list, not those in both.",
        ),
        Mistake(
            "counts the rows in one list only",
            altered(audit_split, " & ", " ^ "),
            "The first number counts the rows in just one of the lists, not those in both.",
        ),
        Mistake(
            "counts the rows not in both",
            altered(audit_split, " | ", " & "),
            "The second number counts the rows that are missing from at least one list, not from "
            "both.",
        ),
        Mistake(
            "calls shared rows unused",
            altered(audit_split, " | ", " ^ "),
            "The second number also counts the rows that are in both lists.",
        ),
        Mistake(
            "counts the rows in use",
            altered(audit_split, "m - len", "len"),
            "The second number counts the rows that are in a list. How many are left?",
        ),
        Mistake(
            "takes shared rows away twice",
            altered(
                audit_split,
                "m - len(set(train) | set(test))",
                "m - len(set(train)) - len(set(test))",
            ),
            "A row that is in both lists is taken away from m twice.",
        ),
        Mistake(
            "takes repeats away twice",
            altered(
                audit_split,
                "m - len(set(train) | set(test))",
                "m - len(train) - len(test) + len(set(train) & set(test))",
            ),
            "That allows for the shared rows, but not for a row that one list names twice.",
        ),
        Mistake(
            "hides a negative count",
            altered(
                audit_split, "m - len(set(train) | set(test))", "max(m - len(train) - len(test), 0)"
            ),
            "The lists' lengths don't say how many different rows they name.",
        ),
        Mistake(
            "misses the last row",
            altered(
                audit_split,
                "m - len(set(train) | set(test))",
                "len(set(range(m - 1)) - set(train + test))",
            ),
            "That never looks at row m − 1. `range(m)` already stops there.",
        ),
        Mistake(
            "misses row 0",
            altered(
                audit_split,
                "m - len(set(train) | set(test))",
                "len(set(range(1, m)) - set(train + test))",
            ),
            "That never looks at row 0.",
        ),
        Mistake(
            "counts rows from 1",
            altered(
                audit_split,
                "m - len(set(train) | set(test))",
                "len(set(range(1, m + 1)) - set(train + test))",
            ),
            "That looks at the rows 1 to m. They run from 0 to m − 1.",
        ),
        Mistake(
            "counts row m",
            altered(audit_split, "m - len", "m + 1 - len"),
            "The second number is 1 too high. There is no row m: they run from 0 to m − 1.",
        ),
        Mistake(
            "has one row too few",
            altered(audit_split, "m - len", "m - 1 - len"),
            "The second number is 1 too low. From 0 to m − 1 there are m rows.",
        ),
        Mistake(
            "ignores m",
            altered(audit_split, "m - len", "max(train + test) + 1 - len"),
            "That stops at the highest row that is named. The data set goes on to m − 1.",
        ),
        Mistake(
            "returns the rows",
            lambda s, t, m: (set(s) & set(t), set(range(m)) - set(s + t)),
            "Those are the rows themselves. Return how many there are of each.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles repeats",
            lambda s, t, m: len(set(s)) + len(set(t)) < len(s + t),
            "a list names a row twice",
            "Count different rows, not entries.",
        ),
        Pitfall(
            "mishandles shared rows",
            lambda s, t, m: bool(set(s) & set(t)),
            "a row is in both lists",
            "Such a row counts once in the first number, and is one row in use for the second.",
        ),
    ],
    also_right=[lambda s, t, m: [np.intersect1d(s, t).size, m - np.union1d(s, t).size]],
    hints=["The two counts test S ∩ T = ∅ and S ∪ T = D. Python's sets have `&` and `|`."],
)

# %% [markdown]
# ## Task 3. The class that is never tested (3 points, optional)
#
# A data set has `m` rows, of which `positives` are positive. You draw `test_rows` different rows at
# random, without stratifying. Write `chance_of_no_positive(m, positives, test_rows)`, which returns
# the exact probability that none of them is positive. All three are whole numbers, and `test_rows`
# is less than `m`. Afterwards, try it on 200 patients, 5 of them ill, and 40 test rows.


# %%
# Task: chance_of_no_positive
def chance_of_no_positive(m, positives, test_rows):
    ### BEGIN SOLUTION
    # After i negative rows have been drawn, both the negatives and all rows are fewer by i.
    chance = 1.0
    for i in range(test_rows):
        chance *= max(m - positives - i, 0) / (m - i)
    return chance
    ### END SOLUTION


# %%
check("chance_of_no_positive")
### BEGIN HIDDEN TESTS
assert np.isclose(chance_of_no_positive(100, 1, 30), 0.7)
assert np.isclose(chance_of_no_positive(50, 2, 10), 40 / 50 * 39 / 49)
### END HIDDEN TESTS

# %%
# Definition: chance_of_no_positive
import math

from scipy.stats import hypergeom

task = FunctionTask(
    points=3,
    optional=True,
    cases=[
        {"m": 4, "positives": 1, "test_rows": 1},
        {"m": 5, "positives": 2, "test_rows": 2},
        {"m": 5, "positives": 3, "test_rows": 4},
        {"m": 5, "positives": 2, "test_rows": 3},
        {"m": 6, "positives": 0, "test_rows": 2},
        {"m": 200, "positives": 5, "test_rows": 40},
    ],
    random_case=lambda rng: {
        "m": int(rng.integers(15, 40)),
        "positives": int(rng.integers(1, 6)),
        "test_rows": int(rng.integers(2, 9)),
    },
    mistakes=[
        Mistake(
            "puts rows back",
            lambda m, p, n: (1 - p / m) ** n,
            "That lets the same row be drawn again. Each draw leaves one row fewer.",
        ),
        Mistake(
            "gives the opposite",
            lambda m, p, n: 1 - chance_of_no_positive(m, p, n),
            "That is the chance of at least one positive row.",
        ),
        Mistake(
            "shrinks only the negatives",
            lambda m, p, n: math.perm(m - p, n) / m**n,
            "Each draw leaves fewer negative rows, but also fewer rows in all.",
        ),
        Mistake(
            "shrinks only the total",
            altered(chance_of_no_positive, "positives - i, 0", "positives, 0"),
            "Each draw leaves fewer rows in all, but also fewer negative rows.",
        ),
        Mistake(
            "starts at the second draw",
            altered(chance_of_no_positive, "range(test_rows)", "range(1, test_rows + 1)"),
            "That takes a row away before the first draw. At first all m rows are there.",
        ),
        Mistake(
            "skips the first draw",
            altered(chance_of_no_positive, "range(test_rows)", "range(1, test_rows)"),
            "That leaves out the first draw, which is from all m rows.",
        ),
        Mistake(
            "draws one row too few",
            altered(chance_of_no_positive, "range(test_rows)", "range(test_rows - 1)"),
            "That draws one row too few.",
        ),
        Mistake(
            "draws one row too many",
            altered(chance_of_no_positive, "range(test_rows)", "range(test_rows + 1)"),
            "That draws one row too many.",
        ),
        Mistake(
            "draws the training rows",
            altered(chance_of_no_positive, "range(test_rows)", "range(m - test_rows)"),
            "That is the chance that no training row is positive.",
        ),
        Mistake(
            "draws once for each positive",
            altered(chance_of_no_positive, "range(test_rows)", "range(positives)"),
            "That draws as many rows as there are positives. How many rows does the test set have?",
        ),
        Mistake(
            "draws only positives",
            altered(chance_of_no_positive, "m - positives - i", "positives - i"),
            "That is the chance that every test row is positive.",
        ),
        Mistake(
            "takes the opposite of all positive",
            lambda m, p, n: 1 - math.comb(p, n) / math.comb(m, n),
            "That is the chance that not all the test rows are positive. The task asks that none "
            "is.",
        ),
        Mistake(
            "adds the fractions",
            altered(chance_of_no_positive, "chance = 1.0", "chance = 0.0", "*=", "+="),
            "That adds the draws' chances. All of them have to happen, so they multiply.",
        ),
        Mistake(
            "keeps only the last draw",
            altered(chance_of_no_positive, "*=", "="),
            "That is the last draw's chance alone. The draws before it have to be negative too.",
        ),
        Mistake(
            "makes one draw",
            lambda m, p, n: 1 - p / m,
            "That is the chance for the first test row alone. All of them have to be negative.",
        ),
        Mistake(
            "places the positives independently",
            lambda m, p, n: (1 - n / m) ** p,
            "That lets each positive miss the test set independently. But once one is outside it, "
            "there is one place fewer for the next.",
        ),
        Mistake(
            "subtracts the expected number",
            lambda m, p, n: 1 - n * p / m,
            "That is 1 minus the expected number of positives. Their chances can't be added, "
            "because several may be drawn.",
        ),
        Mistake(
            "puts rows back, and gives the opposite",
            lambda m, p, n: 1 - (1 - p / m) ** n,
            "That is the chance of at least one positive, and it lets the same row be drawn again.",
        ),
        Mistake(
            "puts rows back, and draws positives",
            lambda m, p, n: (p / m) ** n,
            "That is the chance of drawing only positives, and it lets the same row be drawn "
            "again.",
        ),
        Mistake(
            "counts the test sets",
            lambda m, p, n: math.comb(m - p, n),
            "That is the number of test sets with no positive. Out of how many?",
        ),
        Mistake(
            "orders only the negatives",
            lambda m, p, n: math.perm(m - p, n) / math.comb(m, n),
            "The numerator counts each order of the rows, and the denominator does not.",
        ),
        Mistake(
            "orders only the total",
            lambda m, p, n: math.comb(m - p, n) / math.perm(m, n),
            "The denominator counts each order of the rows, and the numerator does not.",
        ),
        Mistake(
            "divides by the wrong sets",
            lambda m, p, n: math.comb(m - p, n) / math.comb(m, p),
            "That divides by the ways to choose the positives. The numerator counts test sets, so "
            "the denominator must too.",
        ),
        Mistake(
            "gives exactly one positive",
            lambda m, p, n: p * math.comb(m - p, n - 1) / math.comb(m, n),
            "That is the chance of exactly one positive row.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "runs out of negatives",
            lambda m, p, n: n > m - p,
            "there are fewer negative rows than test rows",
            "Can the test set then be all negative?",
        ),
        Pitfall(
            "mishandles using every negative",
            lambda m, p, n: n == m - p,
            "there are just as many negative rows as test rows",
            "One test set then has no positive.",
        ),
        Pitfall(
            "mishandles no positives",
            lambda m, p, n: p == 0,
            "no row is positive",
            "Can a test row then be positive?",
        ),
        Pitfall(
            "overflows",
            lambda m, p, n: m > 170,
            "the data set is large",
            "Does a factorial or a product overflow? Multiply fractions, or keep to Python's "
            "whole numbers.",
        ),
    ],
    also_right=[
        lambda m, p, n: math.comb(m - p, n) / math.comb(m, n),
        lambda m, p, n: hypergeom.pmf(0, m, p, n),
    ],
    hints=[
        "What is the chance that the first row is negative? And then the second, given the first?",
        "Multiply one fraction for each test row, as in the lesson's case of nine rows.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report on 150 patients says: "We repeated a stratified hold-out, with a third of the rows for
# testing, 10,000 times. The errors had mean 0.20 and standard deviation 0.05. Dividing by the root
# of 10,000, we know the true error to within about 0.0005." What is wrong? Answer with a letter,
# such as `"a"`.
#
# - **(a)** Nothing: that is how the standard deviation of a mean works.
# - **(b)** They should have reported the lowest of the errors.
# - **(c)** Stratifying lets test rows into the training set.
# - **(d)** All the repeats use the same 150 patients.

# %%
# Task: many_repeats_flaw
### BEGIN SOLUTION
many_repeats_flaw = "d"
### END SOLUTION

# %%
check("many_repeats_flaw")

# %%
# Definition: many_repeats_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "That is how far other seeds would move the mean. Is that all that could vary?",
        "b": "The lowest error belongs to the luckiest split, and says little about new patients.",
        "c": "A stratified split is still disjoint. It only fixes the share of each class.",
        "d": "Repeats remove the luck of the split. Another 150 patients could still move the mean "
        "by a few hundredths, and the bias from training on only 100 remains too.",
    },
    hints=["Would a million repeats on ten patients tell you the true error exactly?"],
)

# %% [markdown]
# ## Task 5. Too good to be true (3 points)
#
# A colleague has tried the single nearest neighbour on the lesson's sonar echoes. The plan was
# sound: a stratified hold-out with a quarter of the rows for testing, repeated, and the mean of the
# test errors. Run the next cell to see the result, and then find the flaw in the code.
#
# Write `mended_hold_out(model, X, y, repeats)`, which carries the plan out properly. `model` is a
# scikit-learn classifier, and `X` and `y` are NumPy arrays that may be sorted by class. Make
# `repeats` different random splits, fit and test `model` on each, and return the mean error rate.
# You may mend a copy of the code, or start afresh with any tools. Any seed will do: the check looks
# at which rows your model learns from, and which it is tested on.

# %%
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import datasets


def draw_from_each_class(y, share, rng):
    """The positions of a random share of each class's rows."""
    classes = [np.flatnonzero(y == label) for label in np.unique(y)]
    return np.concatenate([rng.permutation(rows)[: round(share * len(rows))] for rows in classes])


def colleagues_hold_out(model, X, y, repeats):
    rng, errors = np.random.default_rng(0), []
    for _ in range(repeats):
        train = draw_from_each_class(y, 0.75, rng)
        test = draw_from_each_class(y, 0.25, rng)
        model.fit(X[train], y[train])
        errors.append(np.mean(model.predict(X[test]) != y[test]))
    return np.mean(errors)


sonar = datasets.load("sonar")
echoes, objects = sonar.X.to_numpy(), sonar.y.to_numpy()
nearest = KNeighborsClassifier(n_neighbors=1)
print(f"mean test error {colleagues_hold_out(nearest, echoes, objects, 30):.2f}")
# Try your function in a new cell: mended_hold_out(nearest, echoes, objects, 30)


# %%
# Task: mended_hold_out
def mended_hold_out(model, X, y, repeats):
    ### BEGIN SOLUTION
    # The colleague drew the two sets independently, so most test rows were training rows too.
    errors = []
    for seed in range(repeats):
        parts = train_test_split(X, y, test_size=0.25, stratify=y, random_state=seed)
        X_train, X_test, y_train, y_test = parts
        errors.append(1 - model.fit(X_train, y_train).score(X_test, y_test))
    return np.mean(errors)
    ### END SOLUTION


# %%
check("mended_hold_out")
### BEGIN HIDDEN TESTS
# The classes take turns along a line, so a test row's nearest training row is mostly of the other.
places = np.arange(200.0)[:, None]
turns = np.array(["even", "odd"] * 100)
assert 0.75 < mended_hold_out(KNeighborsClassifier(n_neighbors=1), places, turns, 12) <= 1
# Among 140 neighbours the common class always wins, so a stratified test errs on the rare fifth.
skewed = np.repeat(["common", "rare"], [160, 40])
assert abs(mended_hold_out(KNeighborsClassifier(n_neighbors=140), places, skewed, 4) - 0.2) < 0.021
### END HIDDEN TESTS

# %%
# Probe: mended_hold_out
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching
from lecture_lib.wording import counted


def splits_seen(watch, m):
    """Each different pair of training and test rows. A training error on the side does no harm."""
    splits = {}
    for seen in watch.predictions:
        shared = len(seen.rows) - len(seen.held_out)
        if shared and seen.held_out and len(seen.rows) < m:  # one may predict all, and then pick
            raise Fault(
                "has rows on both sides",
                f"{shared} of the {len(seen.rows)} test rows of one split were training rows too. "
                "No row may be in both sets.",
            )
        if seen.held_out:
            splits.setdefault(seen.model.rows, set()).update(seen.held_out)
    if not splits:
        raise Fault("tests no model", "no model was fitted on some rows of `X` and then tested.")
    return [(sorted(train), sorted(test)) for train, test in splits.items()]


def require_fair(train, test, y):
    if unused := len(y) - len(train) - len(test):
        raise Fault(
            "leaves rows out",
            f"one split has {counted(unused, 'row')} in neither set. Each row goes to one.",
        )
    if abs(len(test) - len(y) / 4) > 3:
        raise Fault(
            "tests on another share",
            f"one split tests on {len(test)} of the {len(y)} rows. The plan was a quarter.",
        )
    for label in np.unique(y):
        tested, rows = np.sum(y[test] == label), np.sum(y == label)
        if abs(tested - rows * len(test) / len(y)) > 1.5:
            raise Fault(
                "does not stratify",
                f"one split tests on {tested} of the {rows} rows of the class '{label}'. A "
                "stratified split takes a quarter of each class.",
            )


def require_repeats(watch, tested, repeats, m):
    fitted = [fit.rows for fit in watch.fits if 0 < len(fit.rows) < m]
    if tested == repeats:
        return
    if tested < len(set(fitted)):
        raise Fault(
            "does not test every split",
            f"your code fitted a model on {len(set(fitted))} different splits, but tested only "
            f"{tested}. Is the test outside your loop?",
        )
    if tested < len(fitted) and tested < repeats:
        why = "Each repeat needs a new shuffle, and the same seed gives the same one."
    elif tested == 1:
        why = "Is there a loop, and is the `return` after it?"
    else:
        why = "Each repeat is one split."
    raise Fault(
        "makes another number of splits",
        f"your code made {counted(tested, 'different split')}, and `repeats` is {repeats}. {why}",
    )


def require_mean(result, errors, on_all_rows, tested, m):
    if result is None:
        raise Fault("returns nothing", "your splits are sound, but is a `return` missing?")
    if np.ndim(result):
        raise Fault("does not average", "that is several numbers. Return the mean error rate.")
    if abs(result - np.mean(errors)) <= 0.005:
        return
    slips = [
        ("gives the accuracy", 1 - np.mean(errors), "the mean accuracy, not the error rate"),
        ("gives a percentage", 100 * np.mean(errors), "a percentage, not a share"),
        ("adds the errors up", sum(errors), "the sum of the splits' errors, not their mean"),
        ("scores all the rows", on_all_rows, "the error on all rows, training rows included"),
        ("counts the errors", np.mean(errors) * tested, "a number of wrong rows, not a rate"),
        (
            "divides by all rows",
            np.mean(errors) * tested / m,
            "a share of all rows, not of those tested",
        ),
        *(("reports one split", e, "the error of one split, not the mean of all") for e in errors),
        ("takes the median", np.median(errors), "the median of the splits' errors, not the mean"),
        ("keeps the last split", errors[-1] / len(errors), "the last split's part of the mean"),
    ]
    for name, value, what in slips:
        if np.isclose(result, value):
            raise Fault(name, f"your splits are sound, but {result:.3g} is {what}.")
    raise Fault(
        "reports another number",
        f"your splits are sound, but {result:.3g} is not the mean of their test error rates. Did "
        "you use `model` as it was given, and compare its predictions with the test rows' classes?",
    )


def probe(answer, table, repeats, neighbours):
    data = datasets.load(table)
    X, y = data.X.to_numpy(), data.y.to_numpy()
    with watching(X) as watch:
        result = answer(KNeighborsClassifier(neighbours), X.copy(), y.copy(), repeats)
    watch.require_honest_test()
    splits = splits_seen(watch, len(y))
    for train, test in splits:
        require_fair(train, test, y)
    require_repeats(watch, len(splits), repeats, len(y))
    model = KNeighborsClassifier(neighbours)
    wrong = [model.fit(X[train], y[train]).predict(X) != y for train, _ in splits]
    errors = [each[test].mean() for each, (_, test) in zip(wrong, splits, strict=True)]
    require_mean(result, errors, np.mean(wrong), len(splits[0][1]), len(y))
    return "a sound hold-out"  # the number itself depends on the seed


# %%
# Definition: mended_hold_out
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score

from lecture_lib import metrics, resampling


def with_the_library(model, X, y, repeats):
    splits = resampling.hold_out(y, test_size=0.25, repeats=repeats, random_state=3)
    return resampling.evaluate(model, X, y, splits, metrics.error_rate).mean


def with_a_splitter(model, X, y, repeats):
    splits = StratifiedShuffleSplit(repeats, test_size=0.25, random_state=1)
    return 1 - cross_val_score(model, X, y, cv=splits).mean()


def with_the_rest(model, X, y, repeats):
    rng, errors = np.random.default_rng(0), []
    for _ in range(repeats):
        test = np.zeros(len(y), dtype=bool)
        for label in np.unique(y):
            test[rng.choice(np.flatnonzero(y == label), np.sum(y == label) // 4, False)] = True
        errors.append(np.mean((model.fit(X[~test], y[~test]).predict(X) != y)[test]))
    return sum(errors) / repeats


task = TableTask(
    points=3,
    cases={
        "sonar with six repeats": {"table": "sonar", "repeats": 6, "neighbours": 1},
        "wine with five neighbours": {"table": "wine", "repeats": 4, "neighbours": 5},
    },
    caught=[
        ("has rows on both sides", colleagues_hold_out),
        (
            "leaves rows out",
            altered(
                colleagues_hold_out, "model.fit", "test = np.setdiff1d(test, train); model.fit"
            ),
        ),
        ("does not stratify", altered(mended_hold_out, "stratify=y, ", "")),
        ("does not stratify", altered(mended_hold_out, "stratify=y", "shuffle=False")),
        (
            "makes another number of splits",
            altered(mended_hold_out, "random_state=seed", "random_state=0"),
        ),
        ("tests on another share", altered(mended_hold_out, "test_size", "train_size")),
        ("tests on training rows", altered(mended_hold_out, "fit(X_train, y_train)", "fit(X, y)")),
        (
            "tests on training rows",
            altered(mended_hold_out, "score(X_test, y_test)", "score(X_train, y_train)"),
        ),
        ("scores all the rows", altered(mended_hold_out, "score(X_test, y_test)", "score(X, y)")),
        ("gives the accuracy", altered(mended_hold_out, "1 - model", "model")),
        ("reports one split", altered(mended_hold_out, "np.mean", "min")),
        ("does not average", altered(mended_hold_out, "np.mean", "list")),
        (
            "does not test every split",
            altered(
                mended_hold_out,
                "errors.append(1 - model.fit(X_train, y_train)",
                "model.fit(X_train, y_train)\n    errors.append(1 - model",
            ),
        ),
        ("makes another number of splits", altered(mended_hold_out, "range(repeats)", "range(1)")),
        (
            "makes another number of splits",
            altered(mended_hold_out, "range(repeats)", "range(1, repeats)"),
        ),
        (
            "counts the errors",
            altered(mended_hold_out, "np.mean(errors)", "np.mean(errors) * len(y_test)"),
        ),
        ("reports another number", lambda model, *rest: mended_hold_out(nearest, *rest)),
    ],
    also_right=[with_the_library, with_a_splitter, with_the_rest],
    afterwards="The colleague drew the two sets independently, so about three test rows in four "
    "were training rows too, and each of those was its own nearest neighbour. On sonar an honest "
    "hold-out gives about 0.18, some four times what was reported.",
    hints=[
        "The lesson sets two conditions on S and T. Try `np.intersect1d(train, test)` on one of "
        "the colleague's splits.",
        "Draw one set, and let the other be all the rest: `np.setdiff1d` finds them. Or call "
        "`train_test_split` with `stratify`, and a new `random_state` for each repeat.",
    ],
)
