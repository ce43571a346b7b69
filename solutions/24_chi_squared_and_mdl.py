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
# # Exercise 24. χ² and description length
#
# *55 minutes · goes with [lesson 24](../notebooks/24_chi_squared_and_mdl.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("24_chi_squared_and_mdl")

# %% [markdown]
# ## Task 1. χ², by hand (1 point)
#
# A split sends 10 "yes" and 10 "no" to the left, and 5 "yes" and 25 "no" to the right. What is its
# χ², with no continuity correction? Give two decimals, or write the arithmetic.

# %%
# Task: uneven_split_chi_squared
### BEGIN SOLUTION
# 30% of all rows are "yes", so we expect 6 and 14 on the left, and 9 and 21 on the right.
uneven_split_chi_squared = 4**2 / 6 + 4**2 / 14 + 4**2 / 9 + 4**2 / 21
### END SOLUTION

# %%
check("uneven_split_chi_squared")

# %%
# Definition: uneven_split_chi_squared
from scipy.stats import chi2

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


def uneven_split(left, right):
    observed = np.array([left, right])
    sizes, m, yes = observed.sum(axis=1), observed.sum(), observed[:, 0].sum()
    expected = np.outer(sizes, observed.sum(axis=0)) / m
    off, halves = abs(observed - expected), sizes[:, None] / 2
    terms = off**2 / expected
    total, (e1, e2, e3, e4) = terms.sum(), (f"{e:g}" for e in expected.flat)
    return ValueTask(
        points=1,
        question=f'A split sends {left[0]} "yes" and {left[1]} "no" to the left, and {right[0]} '
        f'"yes" and {right[1]} "no" to the right. What is its χ², with no continuity correction? '
        "Give two decimals, or write the arithmetic.",
        answer=total,
        worked=f'Of all {m} rows, {yes} are "yes", which is {yes / m:.0%}. So we expect {e1} "yes" '
        f'and {e2} "no" on the left, and {e3} and {e4} on the right. Every cell is off by '
        f"{off[0, 0]:g}, so χ² = "
        + " + ".join(f"{off[0, 0]:g}²/{e}" for e in (e1, e2, e3, e4))
        + f" = {total:.3f}.",
        mistakes=[
            Mistake(
                "divides by the observed",
                np.sum(off**2 / observed),
                "Divide by the expected counts, not the observed.",
            ),
            Mistake(
                "expects equal classes",
                np.sum((observed - halves) ** 2 / halves),
                f"That expects half of each branch to be 'yes'. What share of all {m} rows is?",
            ),
            Mistake(
                "expects equal cells",
                np.sum((observed - m / 4) ** 2 / (m / 4)),
                "That expects the same count in every cell. Branches and classes differ in size.",
            ),
            Mistake(
                "adds one class", terms[:, 0].sum(), "That is the 'yes' cells alone. Add all four."
            ),
            Mistake(
                "adds the other class",
                terms[:, 1].sum(),
                "That is the 'no' cells alone. Add all four.",
            ),
            Mistake(
                "adds one branch", terms[0].sum(), "That is the left branch. Add all four cells."
            ),
            Mistake(
                "adds the other branch",
                terms[1].sum(),
                "That is the right branch. Add all four cells.",
            ),
            Mistake(
                "corrects for continuity",
                np.sum((off - 0.5) ** 2 / expected),
                "That has the continuity correction, which SciPy makes unless it is told not to.",
            ),
            Mistake(
                "does not square", np.sum(off / expected), "Square each difference, then divide."
            ),
            Mistake(
                "squares the expected too",
                np.sum((off / expected) ** 2),
                "Only the difference is squared, not the expected count below it.",
            ),
            Mistake("does not divide", np.sum(off**2), "Divide each square by its expected count."),
            Mistake("gives the p-value", chi2.sf(total, 1), "That is the p-value. Give χ² itself."),
        ],
        also_right=[round(total, 2)],
        hints=[
            "A cell's expected count is its branch's size times its class's share of all the rows.",
            f"On the left, we expect {sizes[0]} × {yes}/{m} = {e1} 'yes'.",
        ],
    )


def draw_split(rng):
    """The expected counts are whole, and at least 5."""
    while True:
        sizes = rng.choice([20, 30, 40, 50, 60], 2, replace=False)
        tenths, off = rng.choice([2, 3, 4, 6, 7, 8]), rng.choice([-5, -4, -3, -2, 2, 3, 4, 5])
        expected = np.outer(sizes, [tenths, 10 - tenths]) // 10
        observed = expected + off * np.array([[1, -1], [-1, 1]])
        if expected.min() >= 5 and observed.min() > 0:
            return {"left": observed[0].tolist(), "right": observed[1].tolist()}


task = with_variants(uneven_split, {"left": [10, 10], "right": [5, 25]}, draw_split)

# %% [markdown]
# ## Task 2. Can χ² be trusted here? (2 points)
#
# Write `thin_cells(counts)`. `counts` is a 2-D array with a row for each branch and a column for
# each class. No row or column is all 0. Return the number of cells whose **expected** count is
# below 5.


# %%
# Task: thin_cells
def thin_cells(counts):
    ### BEGIN SOLUTION
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0) / counts.sum()
    return np.sum(expected < 5)
    ### END SOLUTION


# %%
check("thin_cells")
### BEGIN HIDDEN TESTS
assert thin_cells(np.array([[100, 0, 0], [0, 100, 0], [0, 0, 100]])) == 0
assert thin_cells(np.array([[500, 6], [500, 0], [20, 0]])) == 3
### END HIDDEN TESTS


# %%
# Definition: thin_cells
def margins(counts):
    return np.outer(counts.sum(axis=1), counts.sum(axis=0))


def expected_in(counts):
    return margins(counts) / counts.sum()


def expecting(guess):
    """`guess` gets a column of the branches' totals, a row of the classes', and their sum."""

    def answer(counts):
        totals = counts.sum(axis=1, keepdims=True), counts.sum(axis=0, keepdims=True), counts.sum()
        return np.sum(np.broadcast_to(guess(*totals), counts.shape) < 5)

    return answer


def counting(result):
    return altered(thin_cells, "np.sum(expected < 5)", result)


def random_counts(rng):
    """No expected count is exactly 5, which rounding could put on either side."""
    shape = [(2, 2), (2, 2), (3, 3), (3, 2), (2, 3)][rng.integers(5)]
    while True:
        counts = rng.integers(1, 12, shape)
        if np.all(margins(counts) != 5 * counts.sum()):
            return {"counts": counts}


task = FunctionTask(
    points=2,
    cases=[
        {"counts": np.array([[12, 0], [0, 12]])},
        {"counts": np.array([[3, 4], [6, 1]])},
        {"counts": np.array([[8, 2], [2, 8]])},
        {"counts": np.array([[30, 10], [1, 5]])},
        {"counts": np.array([[1, 0], [2, 9]])},
        {"counts": np.array([[20, 1], [20, 3], [9, 0]])},
        {"counts": np.array([[2, 0], [1, 6]])},
    ],
    random_case=random_counts,
    mistakes=[
        Mistake(
            "looks at the observed counts",
            counting("np.sum(counts < 5)"),
            "That counts small observed cells. The rule is about what independence would expect.",
        ),
        Mistake(
            "looks at both counts",
            counting("np.sum((counts < 5) | (expected < 5))"),
            "That counts small observed cells too. Only the expected counts matter.",
        ),
        Mistake(
            "counts 5 as too small",
            counting("np.sum(expected <= 5)"),
            "An expected count of exactly 5 is enough.",
        ),
        Mistake(
            "rounds the expected counts",
            counting("np.sum(expected.round() < 5)"),
            "That rounds the expected counts. They need not be whole, and 4.6 is below 5.",
        ),
        Mistake(
            "stops at 4",
            counting("np.sum(expected <= 4)"),
            "That misses the expected counts between 4 and 5. They need not be whole.",
        ),
        Mistake(
            "counts the other cells",
            counting("np.sum(expected >= 5)"),
            "That counts the cells that are large enough. Count those below 5.",
        ),
        Mistake(
            "counts the cells above 5",
            counting("np.sum(expected > 5)"),
            "That counts the cells above 5. Count those below.",
        ),
        Mistake(
            "counts branches",
            counting("np.sum(np.any(expected < 5, axis=1))"),
            "That counts the branches that have a thin cell. Count the cells themselves.",
        ),
        Mistake(
            "counts classes",
            counting("np.sum(np.any(expected < 5, axis=0))"),
            "That counts the classes that have a thin cell. Count the cells themselves.",
        ),
        Mistake(
            "says whether there is one",
            counting("np.any(expected < 5)"),
            "That says whether there is a thin cell. Say how many there are.",
        ),
        Mistake(
            "adds the thin cells up",
            counting("np.sum(expected[expected < 5])"),
            "That adds up the thin cells' expected counts. Say how many such cells there are.",
        ),
        Mistake(
            "gives a share",
            counting("np.mean(expected < 5)"),
            "That is the share of the cells that are thin. Give their number.",
        ),
        Mistake(
            "marks the cells",
            counting("expected < 5"),
            "That marks the right cells. Now count them.",
        ),
        Mistake(
            "counts for each class",
            counting("sum(expected < 5)"),
            "That is a count for each class. Python's own `sum` adds along one axis only.",
        ),
        Mistake(
            "returns the expected counts",
            expected_in,
            "Those are the expected counts. How many of them are below 5?",
        ),
        Mistake(
            "looks at one branch",
            counting("np.sum(expected[0] < 5)"),
            "That looks at the first branch only. Does your loop end too early?",
        ),
        Mistake(
            "expects equal cells",
            expecting(lambda branches, classes, m: m / branches.size / classes.size),
            "That expects the same count in every cell. Branches and classes differ in size.",
        ),
        Mistake(
            "expects equal classes",
            expecting(lambda branches, classes, m: branches / classes.size),
            "That divides each branch equally among the classes. Use their shares of all the rows.",
        ),
        Mistake(
            "expects equal branches",
            expecting(lambda branches, classes, m: classes / branches.size),
            "That divides each class equally among the branches. A larger branch expects more.",
        ),
        Mistake(
            "does not divide",
            expecting(lambda branches, classes, m: branches * classes),
            "Your expected counts are far too large. Together they should make the table's total.",
        ),
        Mistake(
            "divides by the number of cells",
            expecting(lambda b, classes, m: b * classes / (b.size * classes.size)),
            "That divides by the number of cells. Divide by the total of all their counts.",
        ),
        Mistake(
            "expects shares",
            expecting(lambda branches, classes, m: branches * classes / m**2),
            "That finds every cell thin. Are your expected counts shares? Together they should "
            "make the table's total.",
        ),
        Mistake(
            "takes the branches' totals twice",
            lambda c: np.sum(np.outer(c.sum(axis=1), c.sum(axis=1)) < 5 * c.sum()),
            "That multiplies branch totals by branch totals. One factor is a class's total.",
        ),
        Mistake(
            "takes the classes' totals twice",
            lambda c: np.sum(np.outer(c.sum(axis=0), c.sum(axis=0)) < 5 * c.sum()),
            "That multiplies class totals by class totals. One factor is a branch's total.",
        ),
        Mistake(
            "pairs the totals off",
            altered(thin_cells, ", keepdims=True", ""),
            "That multiplies the two lists of totals entry by entry. You need a whole table, with "
            "every branch's total times every class's.",
        ),
        Mistake(
            "counts only where both are small",
            counting("np.sum((counts < 5) & (expected < 5))"),
            "That misses a thin cell whose observed count is large. Only the expected counts "
            "matter.",
        ),
        Mistake(
            "looks at the differences",
            counting("np.sum(abs(counts - expected) < 5)"),
            "That looks at how far each count is from the expected. Look at the expected count "
            "itself.",
        ),
        Mistake(
            "looks at the last branch",
            counting("np.sum(expected[-1] < 5)"),
            "That counts the last branch only. Does your count start again for each branch?",
        ),
        Mistake(
            "looks at one class",
            counting("np.sum(expected[:, 0] < 5)"),
            "That looks at the first class only. Every column has its cells.",
        ),
        Mistake(
            "looks at the last class",
            counting("np.sum(expected[:, -1] < 5)"),
            "That looks at the last class only. Is the test inside both of your loops?",
        ),
        Mistake(
            "misses the last branch and class",
            counting("np.sum(expected[:-1, :-1] < 5)"),
            "That leaves out the last branch and the last class. The table has no totals in it: "
            "every cell counts.",
        ),
        Mistake(
            "counts small totals",
            lambda c: np.sum(c.sum(axis=1) < 5),
            "That counts the branches with fewer than 5 rows. The rule is about each cell's "
            "expected count.",
        ),
        Mistake(
            "divides by the number of branches",
            expecting(lambda b, classes, m: b * classes / b.size),
            "That divides by the number of branches. Divide by the total of all the counts.",
        ),
        Mistake(
            "counts the total twice",
            expecting(lambda branches, classes, m: branches * classes / (2 * m)),
            "Your expected counts are half of what they should be. The branches' totals alone add "
            "up to the table's.",
        ),
        Mistake(
            "scales the observed counts by class",
            lambda c: np.sum(c * c.sum(axis=0) / c.sum() < 5),
            "That starts from the cell's own count. An expected count comes from the totals alone.",
        ),
        Mistake(
            "scales the observed counts by branch",
            lambda c: np.sum(c * c.sum(axis=1, keepdims=True) / c.sum() < 5),
            "That starts from the cell's own count. An expected count comes from the totals alone.",
        ),
        Mistake(
            "gives the smallest expected count",
            counting("expected.min()"),
            "That is the smallest expected count. Say how many are below 5.",
        ),
        Mistake(
            "counts the lists of positions",
            counting("len(np.where(expected < 5))"),
            "That is always 2. `np.where` gives one array for each axis, and not one entry for "
            "each cell.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles exactly 5",
            lambda counts: np.any(expected_in(counts) == 5),
            "an expected count is exactly 5",
            "That is not below 5.",
        ),
        Pitfall(
            "mishandles empty cells",
            lambda counts: np.any(counts == 0),
            "an observed count is 0",
            "Such a cell has an expected count like any other.",
        ),
        Pitfall(
            "assumes a square table",
            lambda counts: len(counts) != len(counts[0]),
            "the numbers of branches and of classes differ",
            "Check which axis is which.",
        ),
        Pitfall(
            "assumes two by two",
            lambda counts: counts.shape != (2, 2),
            "the table is larger than 2 by 2",
            "There may be any number of branches and of classes.",
        ),
    ],
    also_right=[
        lambda counts: np.count_nonzero(margins(counts) < 5 * counts.sum()),
        expecting(lambda branches, classes, m: (branches / m) * (classes / m) * m),
    ],
    hints=[
        "A cell's expected count is its row's total times its column's total, over all the rows.",
        "`counts.sum(axis=1)` are the branches' totals, and `counts.sum(axis=0)` the classes'.",
    ],
)

# %% [markdown]
# ## Task 3. How many rows pay for a question? (3 points)
#
# A nominal question with two branches separates two classes perfectly: $n$ rows of one class go
# left, and $n$ rows of the other go right. Count bits as the lesson does:
#
# - a leaf with $m$ rows, $a$ of them exceptions, takes $2 + \log_2(m + 1) + \log_2\binom{m}{a}$
#   bits;
# - a question takes $1 + \log_2(\text{attributes})$ bits, plus its leaves.
#
# Write `rows_to_pay(attributes)`, which is given the table's number of attributes. Return the
# smallest $n$ at which the question with its two leaves is strictly shorter than one leaf for all
# $2n$ rows. After `import math`, `math.comb(m, a)` is $\binom{m}{a}$.


# %%
# Task: rows_to_pay
def rows_to_pay(attributes):
    ### BEGIN SOLUTION
    import math

    def leaf(m, a):
        return 2 + math.log2(m + 1) + math.log2(math.comb(m, a))

    n = 1
    while 1 + math.log2(attributes) + 2 * leaf(n, 0) >= leaf(2 * n, n):
        n += 1
    return n
    ### END SOLUTION


# %%
check("rows_to_pay")
### BEGIN HIDDEN TESTS
# The question pays once (2n + 1) C(2n, n) / (8 (n + 1)²) exceeds the number of attributes.
# That is 4,008 at n = 10, 14,084 at n = 11, and 50,003 at n = 12.
assert rows_to_pay(14_000) == 11
assert rows_to_pay(14_100) == 12
### END HIDDEN TESTS

# %%
# Definition: rows_to_pay
from math import comb, lgamma, log, log2


def log2_comb(m, a):
    return (lgamma(m + 1) - lgamma(a + 1) - lgamma(m - a + 1)) / log(2)


def bit_by_bit(attributes):
    def leaf(m, a):
        return 2 + log2(m + 1) + log2_comb(m, a)

    question = 1 + log2(attributes)
    return next(n for n in range(1, 9999) if question + 2 * leaf(n, 0) < leaf(2 * n, n))


def miscounted(*edits):
    return altered(bit_by_bit, *edits)


def first_n(pays):
    return lambda attributes: next(n for n in range(1, 99) if pays(n, attributes))


task = FunctionTask(
    points=3,
    cases=[{"attributes": count} for count in (2, 4, 13, 35, 100, 1, 3, 9, 44)],
    random_case=lambda rng: {"attributes": int(2 ** rng.uniform(1, 12))},
    mistakes=[
        Mistake(
            "returns all the rows",
            lambda attributes: 2 * rows_to_pay(attributes),
            "That is the number of rows in both branches together. Return n.",
        ),
        Mistake(
            "stops one short",
            lambda attributes: rows_to_pay(attributes) - 1,
            "That is the last n at which the question does not pay. Return the first at which it "
            "does.",
        ),
        Mistake(
            "goes one too far",
            lambda attributes: rows_to_pay(attributes) + 1,
            "That is always 1 too high. Do you add 1 to n once more after the question has won?",
        ),
        Mistake(
            "turns the comparison round",
            miscounted(" < ", " > "),
            "That stops at once, while the question is still the longer. Check which way your "
            "comparison points, and that nothing returns before the loop is done.",
        ),
        Mistake(
            "sends pure leaves for 2 bits",
            miscounted("2 * leaf(n, 0)", "4"),
            "A pure leaf must still say that it has no exceptions, which takes log₂(n + 1) bits.",
        ),
        Mistake(
            "never says how many exceptions",
            miscounted(" + log2(m + 1)", ""),
            "That leaves out the log₂(m + 1) bits that say how many exceptions a leaf has.",
        ),
        Mistake(
            "forgets the + 1",
            miscounted("log2(m + 1)", "log2(m)"),
            "That takes log₂ m for log₂(m + 1). A leaf can have from 0 to m exceptions.",
        ),
        Mistake(
            "does not name the attribute",
            miscounted(" + log2(attributes)", ""),
            "The question must say which attribute it asks about. More attributes make it dearer.",
        ),
        Mistake(
            "takes no logarithm of the attributes",
            miscounted("log2(attributes)", "attributes"),
            "That pays a bit for every attribute. Naming one of them takes only the logarithm.",
        ),
        Mistake(
            "counts an attribute too many",
            miscounted("log2(attributes)", "log2(attributes + 1)"),
            "That adds 1 to the number of attributes, inside the logarithm.",
        ),
        Mistake(
            "takes no logarithm of the binomial",
            miscounted("log2_comb(m, a)", "comb(m, a)"),
            "That pays a bit for every way to place the exceptions. Take the logarithm.",
        ),
        Mistake(
            "is a bit short",
            miscounted("1 + log2(att", "log2(att"),
            "That favours the question by 1 bit. It takes 1 bit besides naming its attribute, and "
            "every leaf starts with 2.",
        ),
        Mistake(
            "forgets a leaf's 2 bits",
            miscounted("2 + log2(m", "log2(m"),
            "That favours the question by 2 bits. Does each of the three leaves start with its 2?",
        ),
        Mistake(
            "is a bit over",
            miscounted("1 + log2(att", "2 + log2(att"),
            "That charges the question 1 bit too many. It starts with 1, and a leaf with 2.",
        ),
        Mistake(
            "forgets the single leaf's 2 bits",
            miscounted("leaf(2 * n, n)", "leaf(2 * n, n) - 2"),
            "That favours the single leaf by 2 bits. It starts with 2, like any other leaf.",
        ),
        Mistake(
            "pays for one leaf",
            miscounted("2 * leaf(n, 0)", "leaf(n, 0)"),
            "That pays for one leaf under the question. It has two.",
        ),
        Mistake(
            "pays for no leaves",
            miscounted(" + 2 * leaf(n, 0)", ""),
            "That pays for the question alone. Its two leaves have to be sent too.",
        ),
        Mistake(
            "pays for the question twice",
            miscounted("question + 2", "2 * question + 2"),
            "That pays for the question in each branch. It is sent once.",
        ),
        Mistake(
            "gives a branch all the rows",
            miscounted("leaf(n, 0)", "leaf(2 * n, 0)"),
            "That gives each pure leaf all 2n rows. It has half of them.",
        ),
        Mistake(
            "gives the single leaf too few rows",
            miscounted("leaf(2 * n, n)", "leaf(n, n // 2)"),
            "That gives the single leaf n rows. It holds those of both branches.",
        ),
        Mistake(
            "counts the single leaf's exceptions among n",
            miscounted("leaf(2 * n, n)", "2 + log2(n + 1) + log2_comb(2 * n, n)"),
            "That has log₂(n + 1) in the single leaf's bits. How many rows does that leaf have?",
        ),
        Mistake(
            "pays a bit for each row",
            miscounted("log2_comb(m, a)", "2 * a"),
            "That pays a bit for each of the single leaf's rows. Use the task's formula.",
        ),
        Mistake(
            "uses natural logarithms",
            miscounted("log2(", "log(", "log2_comb(m, a)", "log(comb(m, a))"),
            "That fits natural logarithms. Bits need `log2`.",
        ),
        Mistake(
            "uses logarithms to base 10",
            miscounted("log2(", "np.log10(", "log2_comb(m, a)", "log(comb(m, a), 10)"),
            "That fits logarithms to base 10. Bits need `log2`.",
        ),
        Mistake(
            "rounds the bits up",
            miscounted(
                *("log2(m + 1)", "np.ceil(log2(m + 1))"),
                *("log2(attributes)", "np.ceil(log2(attributes))"),
                *("log2_comb(m, a)", "np.ceil(log2(comb(m, a)))"),
            ),
            "That rounds the logarithms up to whole bits. Keep their fractions.",
        ),
        Mistake(
            "takes no logarithm of the single leaf's binomial",
            miscounted("leaf(2 * n, n)", "2 + log2(2 * n + 1) + comb(2 * n, n)"),
            "That pays a bit for every way to place the single leaf's exceptions. Take the "
            "logarithm.",
        ),
        Mistake(
            "doubles only a leaf's 2 bits",
            miscounted("2 * leaf(n, 0)", "4 + log2(n + 1)"),
            "That pays log₂(n + 1) only once. Both pure leaves need it, so check your brackets.",
        ),
        Mistake(
            "forgets the pure leaves' 2 bits",
            miscounted("2 * leaf(n, 0)", "2 * log2(n + 1)"),
            "That favours the question by 4 bits. Each of its two leaves starts with 2.",
        ),
        Mistake(
            "forgets the pure leaves' + 1",
            miscounted("2 * leaf(n, 0)", "2 * (2 + log2(n))"),
            "That takes log₂ n for a pure leaf. It could have from 0 to n exceptions, which is n "
            "+ 1 numbers.",
        ),
        Mistake(
            "adds the 1 outside the logarithm",
            miscounted("log2(m + 1)", "log2(m) + 1"),
            "That has log₂(m) + 1 for log₂(m + 1). The 1 goes inside.",
        ),
        Mistake(
            "never says how many the single leaf has",
            miscounted("leaf(2 * n, n)", "2 + log2_comb(2 * n, n)"),
            "The single leaf lacks the bits that say how many exceptions it has.",
        ),
        Mistake(
            "doubles the single leaf's + 1",
            miscounted("leaf(2 * n, n)", "2 + log2(2 * n + 2) + log2_comb(2 * n, n)"),
            "That has 2(n + 1) for the single leaf's m + 1. Its m is 2n.",
        ),
        Mistake(
            "gives a pure leaf an exception",
            miscounted("leaf(n, 0)", "leaf(n, 1)"),
            "That gives each pure leaf an exception. It has none.",
        ),
        Mistake(
            "gives the single leaf too few exceptions",
            miscounted("leaf(2 * n, n)", "leaf(2 * n, n // 2)"),
            "That gives the single leaf too few exceptions. All the rows of one class are.",
        ),
        Mistake(
            "counts all the rows in n",
            miscounted("leaf(n, 0)", "leaf(n // 2, 0)", "leaf(2 * n, n)", "leaf(n, n // 2)"),
            "That takes n for all the rows. It is the number in each branch.",
        ),
        Mistake(
            "halves the pure leaves",
            miscounted("leaf(n, 0)", "leaf(n / 2, 0)"),
            "That gives each pure leaf half of n rows. It has n.",
        ),
        Mistake(
            "takes a natural logarithm of the attributes",
            miscounted("log2(attributes)", "log(attributes)"),
            "That fits a natural logarithm of the attributes. Bits need `log2` everywhere.",
        ),
        Mistake(
            "takes a natural logarithm of the binomial",
            miscounted("log2_comb(m, a)", "log(comb(m, a))"),
            "That fits a natural logarithm of the binomial. Bits need `log2` everywhere.",
        ),
        Mistake(
            "takes a natural logarithm of the rows",
            miscounted("log2(m + 1)", "log(m + 1)"),
            "That fits a natural logarithm of m + 1. Bits need `log2` everywhere.",
        ),
        Mistake(
            "names the attribute in each branch",
            miscounted("1 + log2(att", "1 + 2 * log2(att"),
            "That names the attribute twice. It is sent once.",
        ),
        Mistake(
            "takes ordered choices",
            miscounted("log2_comb(m, a)", "(lgamma(m + 1) - lgamma(m - a + 1)) / log(2)"),
            "That counts the exceptions in every order, as `math.perm` does. Use `math.comb`.",
        ),
        Mistake(
            "rounds the totals down",
            miscounted(
                "question + 2 * leaf(n, 0) < leaf(2 * n, n)",
                "int(question + 2 * leaf(n, 0)) < int(leaf(2 * n, n))",
            ),
            "That rounds the two lengths down to whole bits. Keep their fractions.",
        ),
        Mistake(
            "doubles n",
            miscounted("in range(1, 9999)", "in (2**k for k in range(9))"),
            "That doubles n at each step, and skips the numbers between. Go up by 1.",
        ),
    ],
    also_right=[
        bit_by_bit,
        first_n(lambda n, a: 8 * a * (n + 1) ** 2 < (2 * n + 1) * comb(2 * n, n)),
    ],
    hints=[
        "Write a small function for a leaf's bits. The single leaf has 2n rows and n exceptions.",
        "Start at n = 1, and add 1 for as long as the question is not the shorter of the two.",
    ],
)

# %% [markdown]
# ## Task 4. Choose a tree (1 point)
#
# Here are four prunings of one tree. Which does MDL prefer? Answer with a letter, such as `"a"`.
#
# | | Leaves | Tree bits | Exception bits |
# | --- | --- | --- | --- |
# | **(a)** | 1 | 2 | 190 |
# | **(b)** | 4 | 25 | 131 |
# | **(c)** | 9 | 88 | 89 |
# | **(d)** | 30 | 310 | 62 |

# %%
# Task: mdl_preferred_tree
### BEGIN SOLUTION
mdl_preferred_tree = "b"
### END SOLUTION

# %%
check("mdl_preferred_tree")

# %%
# Definition: mdl_preferred_tree
task = ChoiceTask(
    points=1,
    options={
        "a": "That is the shortest tree, but the message also has to list its mistakes.",
        "b": "Its total, 156 bits, is the least. The next five leaves cost 63 bits and save 42.",
        "c": "Its two parts are nearly equal, but MDL does not ask for a balance.",
        "d": "It has the fewest exception bits, but the tree must be sent too.",
    },
    hints=["How long is the whole message in each case?"],
)

# %% [markdown]
# ## Task 5. Find the flaw (1 point)
#
# A report says: "From the activity of 2,000 genes in 80 patients, our tree chose one gene and one
# threshold. On those patients the split has a χ² p-value of 0.001, with all expected counts above
# 10. So this gene is linked to the disease." What is wrong? Answer with a letter.
#
# - **(a)** Nothing: 0.001 is far below 0.05.
# - **(b)** The expected counts are too small for χ².
# - **(c)** The best of so many splits would look this good even if no gene mattered.
# - **(d)** The test needs 1,999 degrees of freedom, one for each gene that lost.

# %%
# Task: gene_split_flaw
### BEGIN SOLUTION
gene_split_flaw = "c"
### END SOLUTION

# %%
check("gene_split_flaw")

# %%
# Definition: gene_split_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "That would count for a split that was named in advance. How was this one found?",
        "b": "The usual rule asks for 5 in each cell, and these have more than 10.",
        "c": "Even with one threshold each, about 2 of 2,000 useless genes would reach 0.001. "
        "The split has to be tested on patients who had no part in choosing it.",
        "d": "Degrees of freedom come from the table's shape: two branches and two classes give 1.",
    },
    hints=["How often does one useless split reach 0.001? How many splits were tried?"],
)

# %% [markdown]
# ## Task 6. Which question could come next? (3 points)
#
# A bank sorts its loans by the state of the applicant's current account, and 274 applicants are
# overdrawn. Each of 12 nominal attributes offers a split of those rows, with a branch for every
# value. Which splits could be chance, and on which can χ² not be trusted to say?
#
# Write `split_pvalues(X, y)` with pandas and SciPy. `X` is a DataFrame of nominal attributes with
# no gaps, and `y` is a Series of classes. Return a dictionary from each attribute's name to the
# p-value of Pearson's χ² for its split, with no continuity correction. Leave out every attribute
# whose table has an expected count below 5.
#
# `pd.crosstab(column, y)` counts the rows of each value and class. The result of `chi2_contingency`
# has the fields `pvalue` and `expected_freq`, which is the table of expected counts.

# %%
import pandas as pd
from scipy.stats import chi2_contingency

from lecture_lib import datasets

credit = datasets.load("german_credit")
is_overdrawn = credit.X["checking_status"] == "<0"
overdrawn = credit.X[is_overdrawn].select_dtypes(exclude="number").drop(columns="checking_status")
overdrawn_risks = credit.y[is_overdrawn]
overdrawn.head(3)  # try your function in a new cell: split_pvalues(overdrawn, overdrawn_risks)


# %%
# Task: split_pvalues
def split_pvalues(X, y):
    ### BEGIN SOLUTION
    pvalues = {}
    for name in X.columns:
        counts = pd.crosstab(X[name], y)
        result = chi2_contingency(counts, correction=False)
        if result.expected_freq.min() >= 5:
            pvalues[name] = result.pvalue
    return pvalues
    ### END SOLUTION


# %%
check("split_pvalues")
### BEGIN HIDDEN TESTS
# "side" is the split of task 1. Its χ² of 6.349 is 2.52², and a normal variable lies that far out
# with probability 0.0117. "rare" expects 3 rows of "yes" in its small branch.
sides = pd.DataFrame({"side": ["l"] * 20 + ["r"] * 30, "rare": ["a", "b", "b", "b", "b"] * 10})
found = dict(split_pvalues(sides, pd.Series(["yes"] * 10 + ["no"] * 35 + ["yes"] * 5)))
assert list(found) == ["side"] and np.isclose(found["side"], 0.0117, atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: split_pvalues
import pandas as pd

from lecture_lib import datasets


def probe(answer, account):
    credit = datasets.load("german_credit")
    # With 80 rows of each class, a value that has 10 rows expects exactly 5 of each.
    balanced = credit.y.groupby(credit.y).cumcount() < 80
    here = credit.X["checking_status"] == account if account else balanced
    X = credit.X[here].select_dtypes(exclude="number").drop(columns="checking_status")
    result = answer(X, credit.y[here])
    return result.to_dict() if isinstance(result, pd.Series) else result


# %%
# Definition: split_pvalues
from lecture_lib.trees import criteria


def by_the_library(X, y):
    tables = {name: criteria.tabulate(X[name], y)[0] for name in X}
    sound = {name: counts for name, counts in tables.items() if not thin_cells(counts)}
    return pd.Series({name: criteria.chi_squared_of(counts)[1] for name, counts in sound.items()})


def by_the_formula(X, y):
    classes, pvalues = y.to_numpy()[:, None] == np.unique(y), {}
    for name, column in X.items():
        counts = (np.unique(column)[:, None] == column.to_numpy()).astype(int) @ classes
        expected = expected_in(counts)
        statistic = np.sum((counts - expected) ** 2 / expected)
        freedom = (len(counts) - 1) * (len(counts[0]) - 1)
        if expected.min() >= 5:
            pvalues[name] = chi2.sf(statistic, freedom)
    return pvalues


def testing(*edits):
    return altered(by_the_formula, *edits)


def keeping(condition):
    return testing("expected.min() >= 5", condition)


YATES = "(counts - expected)", "(abs(counts - expected) - 0.5 * (counts.size == 4)).clip(0)"
KEEP_ALL = "expected.min() >= 5", "True"

task = TableTask(
    points=3,
    cases={
        "the overdrawn applicants": {"account": "<0"},
        "the applicants with a small balance": {"account": "0<=X<200"},
        "the first 80 good and 80 bad risks": {"account": None},
    },
    mistakes=[
        Mistake(
            "corrects for continuity",
            altered(split_pvalues, ", correction=False", ""),
            "The p-values of the attributes with two values are too high. On a 2 by 2 table, SciPy "
            "makes Yates's continuity correction unless it is told not to.",
        ),
        Mistake(
            "keeps thin tables",
            testing(*KEEP_ALL),
            "That has every attribute. Leave out those with any expected count below 5: SciPy "
            "gives them a p-value without a word of warning.",
        ),
        Mistake(
            "keeps thin tables and corrects",
            testing(*KEEP_ALL, *YATES),
            "That has the attributes with thin cells too. And on a 2 by 2 table, SciPy makes a "
            "continuity correction unless it is told not to.",
        ),
        Mistake(
            "looks at the observed counts",
            testing("expected.min()", "counts.min()"),
            "That leaves attributes out by their observed counts. The rule is about the expected.",
        ),
        Mistake(
            "looks at the observed counts and corrects",
            testing("expected.min()", "counts.min()", *YATES),
            "That leaves attributes out by their observed counts, not the expected. And on a 2 by "
            "2 table, SciPy makes a continuity correction unless it is told not to.",
        ),
        Mistake(
            "keeps nothing",
            lambda X, y: {},
            "That leaves every attribute out. Does your table hold counts of rows, and not shares? "
            "Do you compare each expected count with 5 first, and use `any` or `all` after that?",
        ),
        Mistake(
            "keeps only the thin tables",
            testing(">= 5", "< 5"),
            "Those are just the attributes that should be left out.",
        ),
        Mistake(
            "keeps only the significant",
            lambda X, y: {name: p for name, p in by_the_formula(X, y).items() if p <= 0.05},
            "Those are only the p-values up to 0.05. Return the large ones too.",
        ),
        Mistake(
            "marks the thin tables",
            lambda X, y: dict.fromkeys(X) | by_the_formula(X, y),
            "The p-values are right. Leave the other attributes out of the dictionary altogether.",
        ),
        Mistake(
            "marks the thin tables with nan",
            lambda X, y: dict.fromkeys(X, np.nan) | by_the_formula(X, y),
            "The p-values are right. Leave the other attributes out, with no `nan` in their place.",
        ),
        Mistake(
            "gives the whole result",
            altered(split_pvalues, "result.pvalue", "result"),
            "That is the whole of SciPy's result for each attribute. Keep only its `pvalue`.",
        ),
        Mistake(
            "gives the statistic",
            testing("chi2.sf(statistic, freedom)", "statistic"),
            "Those are the values of χ², which come first in SciPy's result. Return the p-values.",
        ),
        Mistake(
            "tests the totals too",
            testing("(len(counts) - 1) * (len(counts[0]) - 1)", "counts.size"),
            "Those have too many degrees of freedom. With `margins=True`, the totals are taken for "
            "one more branch and one more class.",
        ),
        Mistake(
            "takes one degree of freedom",
            testing("statistic, freedom", "statistic, 1"),
            "That gives every table one degree of freedom. A split with more branches has more.",
        ),
        Mistake(
            "leaves out a count of exactly 5",
            keeping("expected.min() > 5"),
            "An attribute whose smallest expected count is exactly 5 is missing. That is not "
            "below 5.",
        ),
        Mistake(
            "stops at a thin table",
            testing(
                "if expected.min() >= 5:",
                "if expected.min() < 5:\n            break\n        else:",
            ),
            "Your loop ends too early. Does it return from inside, or `break` at a thin table? "
            "Skip such an attribute, and go on to the next.",
        ),
        Mistake(
            "stops after one p-value",
            lambda X, y: dict([*by_the_formula(X, y).items()][:1]),
            "That is only the first attribute that can be tested. Does your loop return too early?",
        ),
        Mistake(
            "keeps only the last attribute",
            lambda X, y: by_the_formula(X.iloc[:, -1:], y),
            "That looks at the last attribute only. Is the dictionary made before your loop, and "
            "filled inside it?",
        ),
        Mistake(
            "misses the last attribute",
            lambda X, y: by_the_formula(X.iloc[:, :-1], y),
            "The last attribute is never tried. Every column of `X` is one: the classes are in "
            "`y`.",
        ),
        Mistake(
            "misses the first attribute",
            lambda X, y: by_the_formula(X.iloc[:, 1:], y),
            "The first attribute is never tried. Every column of `X` is one.",
        ),
        Mistake(
            "keeps only the best",
            lambda X, y: dict([min(by_the_formula(X, y).items(), key=lambda pair: pair[1])]),
            "That is only the attribute with the lowest p-value. Return all that can be tested.",
        ),
        Mistake(
            "keeps only the insignificant",
            lambda X, y: {name: p for name, p in by_the_formula(X, y).items() if p > 0.05},
            "Those are only the p-values above 0.05. Return the small ones too.",
        ),
        Mistake(
            "looks at the branches' totals",
            keeping("counts.sum(axis=1).min() >= 5"),
            "That asks for 5 rows in each branch. The rule asks for an expected count of 5 in "
            "each cell.",
        ),
        Mistake(
            "looks at one branch",
            keeping("expected[0].min() >= 5"),
            "That looks at the first branch's expected counts only. Every cell must reach 5.",
        ),
        Mistake(
            "looks at the other class",
            keeping("expected[:, 1].min() >= 5"),
            "That keeps a table if one class's expected counts are large enough. Every cell must "
            "reach 5.",
        ),
        Mistake(
            "allows a few thin cells",
            keeping("np.mean(expected < 5) <= 0.2"),
            "That allows a few thin cells in a table. Here one is enough to leave the attribute "
            "out.",
        ),
        Mistake(
            "marks the thin tables with 1",
            lambda X, y: dict.fromkeys(X, 1) | by_the_formula(X, y),
            "The attributes with thin tables have a p-value of 1. Leave them out altogether.",
        ),
        Mistake(
            "gives the other tail",
            testing("chi2.sf", "chi2.cdf"),
            "Those are 1 minus the p-values. A p-value is the chance of a χ² at least this large.",
        ),
        Mistake(
            "gives the degrees of freedom",
            testing("chi2.sf(statistic, freedom)", "freedom"),
            "Those are the degrees of freedom, which come third in SciPy's result. Return the "
            "p-values.",
        ),
        Mistake(
            "gives verdicts",
            testing("chi2.sf(statistic, freedom)", "bool(chi2.sf(statistic, freedom) < 0.05)"),
            "Those are verdicts at 0.05. Return the p-values themselves.",
        ),
        Mistake(
            "takes the cells less one for degrees of freedom",
            testing("statistic, freedom", "statistic, counts.size - 1"),
            "Those have too many degrees of freedom, as from `chisquare` on a flat list of cells. "
            "A table has (branches − 1) × (classes − 1).",
        ),
        Mistake(
            "tests percentages",
            testing("statistic, freedom", "statistic * 100 / len(y), freedom"),
            "That tests percentages. χ² needs counts: more rows are more evidence.",
        ),
        Mistake(
            "returns a list",
            lambda X, y: list(by_the_formula(X, y).values()),
            "The p-values are right. Put each in a dictionary, under its attribute's name.",
        ),
        Mistake(
            "uses the given cell's table",
            lambda X, y: by_the_formula(overdrawn, overdrawn_risks),
            "Those are the overdrawn applicants' p-values. Use the `X` and `y` that your function "
            "is given.",
        ),
    ],
    also_right=[by_the_library, by_the_formula],
    afterwards="For the overdrawn, 9 of the 12 splits can be tested, and 3 of those have a p-value "
    "below 0.05. Each p-value is fair for a split that was named in advance. Once a tree has "
    "picked the best of them on these same rows, its p-value is only a heuristic.",
    hints=[
        "Loop over `X.columns`, and give each one's `pd.crosstab` to `chi2_contingency`. The "
        "lesson shows how to turn the correction off.",
        "Keep an attribute only if the smallest entry of `expected_freq` is at least 5.",
    ],
)

# %% [markdown]
# ## Task 7. Build your own tree, step 8: prune by χ² (3 points)
#
# Step 7 had to set rows aside. This pruner does not. The next cell holds your learner, without cuts
# and gaps to keep it short.
#
# A row is a dictionary with its class under `"y"`. A tree is a class, or a node such as
# `{"ask": "sky", "guess": "yes", "branches": {"sun": "yes", "rain": "no"}}`, in which each branch
# is a tree and the guess is the commonest class of the node's training rows.
#
# Write `my_chi_prune(tree, rows, alpha)`, which returns the pruned tree. `rows` are those that the
# tree was grown on, so every branch has some. Work from the leaves up:
#
# - If a question is left below a node once its branches are pruned, the node stays.
# - Otherwise count the rows that reach it, by branch and by class. If the p-value of that table is
#   **above** `alpha`, the node becomes a leaf: its guess. If not, it stays.
#
# The lesson's `chi_squared_of(counts)` returns χ² and the p-value, with no continuity correction.
# It takes a 2-D NumPy array, with a row for each branch and a column for each class.

# %%
from collections import Counter
from math import log2

from lecture_lib import datasets
from lecture_lib.trees.criteria import chi_squared_of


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


def divide_rows(rows, name):
    """A dictionary from each value of the attribute to the list of the rows that have it."""
    parts = {}
    for row in rows:
        parts.setdefault(row[name], []).append(row)
    return parts


def class_entropy(rows):
    """H(S), in bits."""
    return sum(n / len(rows) * log2(len(rows) / n) for n in class_tally(rows).values())


def gain_from(rows, name):
    """Gain(S, A), in bits."""
    parts = divide_rows(rows, name).values()
    return class_entropy(rows) - sum(len(part) / len(rows) * class_entropy(part) for part in parts)


def gains_of(rows):
    """The gain of each attribute that tells some of the rows apart."""
    names = [name for name in rows[0] if name != "y" and len(divide_rows(rows, name)) > 1]
    return {name: gain_from(rows, name) for name in names}


def grow_tree(rows, scores_of, depth=np.inf):
    """Steps 1 and 2. `scores_of(rows)` gives a score to each question that may be asked."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (scores := scores_of(rows)):
        return guess
    parts = divide_rows(rows, best_key(scores))
    branches = {value: grow_tree(part, scores_of, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(scores), "guess": guess, "branches": branches}


# How 435 members of the US Congress voted, with "?" where they took no side, and their party.
congress = datasets.load("vote")
member_rows = rows_of(congress.X.fillna("?"), congress.y)


# See your tree in a new cell, and try other levels:
# my_chi_prune(grow_tree(member_rows, gains_of), member_rows, 0.001)


# %%
# Task: my_chi_prune
def my_chi_prune(tree, rows, alpha):
    ### BEGIN SOLUTION
    if not isinstance(tree, dict):
        return tree
    parts = divide_rows(rows, tree["ask"])
    branches = {v: my_chi_prune(tree["branches"][v], parts[v], alpha) for v in parts}
    counts = np.array([[class_tally(parts[v])[c] for c in class_tally(rows)] for v in parts])
    only_leaves = not any(isinstance(below, dict) for below in branches.values())
    if only_leaves and chi_squared_of(counts)[1] > alpha:
        return tree["guess"]
    return tree | {"branches": branches}
    ### END SOLUTION


# %%
check("my_chi_prune")
### BEGIN HIDDEN TESTS
# The lesson's table for humidity, whose p-value is 0.094.
cells = {("high", "yes"): 3, ("high", "no"): 4, ("normal", "yes"): 6, ("normal", "no"): 1}
fortnight = [{"humidity": h, "y": y} for (h, y), n in cells.items() for _ in range(n)]


def humidity_stump():
    return {"ask": "humidity", "guess": "yes", "branches": {"high": "no", "normal": "yes"}}


assert my_chi_prune(humidity_stump(), fortnight, 0.09) == "yes"
assert my_chi_prune(humidity_stump(), fortnight, 0.1) == humidity_stump()
### END HIDDEN TESTS

# %%
# Definition: my_chi_prune
from scipy.stats import chi2, chi2_contingency

from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered


def toy_rows(names, *lines):
    return [dict(zip(names.split(), line.split(), strict=True)) for line in lines]


def drawn_rows(rng, m):
    columns = {"sky": ["sun", "rain", "fog"], "air": ["dry", "wet"], "y": ["no", "yes", "maybe"]}
    columns["y"] = columns["y"][: rng.choice([2, 2, 3])]
    return [{name: str(rng.choice(values)) for name, values in columns.items()} for _ in range(m)]


def nodes_with_rows(tree, rows):
    if isinstance(tree, dict):
        yield tree, rows
        for value, below in tree["branches"].items():
            yield from nodes_with_rows(below, [row for row in rows if row[tree["ask"]] == value])


def without_guesses(tree):
    if isinstance(tree, str):
        return tree
    branches = {value: without_guesses(below) for value, below in tree["branches"].items()}
    return {"ask": tree["ask"], "branches": branches}


def chi_pruned_with(*edits):
    return altered(my_chi_prune, *edits)


def chi_pruned_by(pvalue):
    return chi_pruned_with("chi_squared_of(counts)[1]", pvalue)


def chi_pruned_in_place(tree, rows, alpha):
    if isinstance(tree, str):
        return tree
    classes, table = sorted({row["y"] for row in rows}), []
    for value, below in tree["branches"].items():
        part = [row for row in rows if row[tree["ask"]] == value]
        tree["branches"][value] = chi_pruned_in_place(below, part, alpha)
        table.append([sum(row["y"] == c for row in part) for c in classes])
    if dict in map(type, tree["branches"].values()):
        return tree
    return tree if chi2_contingency(table, correction=False).pvalue <= alpha else tree["guess"]


def with_one_degree(counts):
    return chi2.sf(chi_squared_of(counts)[0], 1)


def zero_padded(tallies):
    width = max(map(len, tallies))
    return [[*tally.values(), 0, 0][:width] for tally in tallies]


def grown_on(rows, alpha):
    return {"tree": grow_tree(rows, gains_of), "rows": rows, "alpha": alpha}


def some_split(holds):
    return lambda tree, rows, alpha: any(holds(*each) for each in nodes_with_rows(tree, rows))


clear_days = toy_rows("sky y", "sun yes", "sun yes", "rain no", "rain no")
crossed_days = toy_rows("sky air y", "sun dry yes", "sun wet no", "rain dry no", "rain wet yes")
# At α = 0.1, only the question under "rain" stays.
weak_days = toy_rows("sky air y", "sun dry no", "sun wet yes", "fog dry no", "fog wet yes")
strong_days = toy_rows("sky air y", "rain dry yes", "rain wet no") * 2
mixed_days = toy_rows("sky y", "sun yes", "sun yes", "sun no", "rain yes", "rain no", "rain no")
task = FunctionTask(
    points=3,
    cases=[
        grown_on(clear_days[1:3], 0.05),  # the p-value is 0.157
        grown_on(clear_days, 0.05),  # 0.046
        grown_on(clear_days, 0.04),
        grown_on(clear_days[:2], 0.05),
        grown_on(toy_rows("sky y", "sun yes", "sun no", "rain yes", "rain no"), 1),
        grown_on(crossed_days, 0.2),
        grown_on(crossed_days, 0.1),
        grown_on(toy_rows("sky y", "sun yes", "rain no", "fog no"), 0.1),  # 0.223
        grown_on(toy_rows("sky y", "sun yes", "rain no", "fog maybe"), 0.21),  # 0.199
        grown_on(clear_days * 3, 0.05),
        grown_on(mixed_days, 0.6),  # 0.414
        grown_on(weak_days + strong_days, 0.1),
        grown_on(strong_days + weak_days, 0.1),
    ],
    random_case=lambda rng: grown_on(drawn_rows(rng, 8), rng.choice([0.05, 0.1, 0.2, 0.3])),
    mistakes=[
        Mistake(
            "prunes nothing",
            lambda tree, rows, alpha: tree,
            "That is the tree as it came. Do you return the guess where a split fails its test?",
        ),
        Mistake(
            "prunes everything",
            chi_pruned_by("2"),
            "That always ends in a single leaf. A split stays if its p-value is at most "
            "`alpha`. Does your table count each branch's own rows?",
        ),
        Mistake(
            "compares the wrong way",
            chi_pruned_with("> alpha", "< alpha"),
            "That undoes the splits with small p-values. Those are the ones that chance can "
            "hardly explain.",
        ),
        Mistake(
            "compares the wrong way, ties included",
            chi_pruned_with("> alpha", "<= alpha"),
            "That keeps the splits with large p-values. Those are the ones that chance could "
            "easily explain.",
        ),
        Mistake(
            "prunes at exactly alpha",
            chi_pruned_with("> alpha", ">= alpha"),
            "A p-value that equals `alpha` is not above it, so the split stays. At α = 1 "
            "nothing is pruned.",
        ),
        Mistake(
            "takes χ² for the p-value",
            chi_pruned_by("chi_squared_of(counts)[0]"),
            "That compares χ² itself with `alpha`. The p-value is the second of the two results.",
        ),
        Mistake(
            "compares the pair",
            chi_pruned_by("chi_squared_of(counts)"),
            "`chi_squared_of` takes one array of counts, and returns two numbers. Do you pick "
            "out the p-value?",
        ),
        Mistake(
            "ignores alpha",
            chi_pruned_with("> alpha", "> 0.05"),
            "That always tests at 0.05. Use `alpha`.",
        ),
        Mistake(
            "does not pass alpha down",
            chi_pruned_with("parts[v], alpha", "parts[v], 0.05"),
            "Below the root, that tests at 0.05. Pass `alpha` on to the branches.",
        ),
        Mistake(
            "halves alpha",
            chi_pruned_with("> alpha", "> alpha / 2"),
            "That tests at half of `alpha`. The p-value of χ² already covers both directions.",
        ),
        Mistake(
            "corrects for continuity",
            chi_pruned_by("chi2_contingency(counts).pvalue"),
            "That has the continuity correction, which SciPy applies to a 2 × 2 table unless "
            "you turn it off.",
        ),
        Mistake(
            "has one degree of freedom",
            chi_pruned_by("with_one_degree(counts)"),
            "That always takes one degree of freedom. A larger table has more.",
        ),
        Mistake(
            "tests shares",
            chi_pruned_by("chi_squared_of(counts / counts.sum(axis=1, keepdims=True))[1]"),
            "That tests each branch's class shares. χ² needs counts: more rows are more evidence.",
        ),
        Mistake(
            "counts only yes and no",
            chi_pruned_with("c in class_tally(rows)", 'c in ("yes", "no")'),
            'That counts only "yes" and "no". Take the classes from the rows.',
        ),
        Mistake(
            "does not line the classes up",
            chi_pruned_by(
                "chi_squared_of(np.array(zero_padded([*map(class_tally, parts.values())])))[1]"
            ),
            "A column of that table holds different classes in different branches. Use one "
            "list of classes for them all.",
        ),
        Mistake(
            "has rows of unequal length",
            chi_pruned_with("c in class_tally(rows)", "c in class_tally(parts[v])"),
            "Does each branch have a count for every class, in the same order? An absent class "
            "needs a 0.",
        ),
        Mistake(
            "passes a list",
            chi_pruned_with("np.array(", "list("),
            "Is your table still a list? `chi_squared_of` takes a NumPy array.",
        ),
        Mistake(
            "prunes above a strong split",
            chi_pruned_with("only_leaves and ", ""),
            "That undoes a weak split even when a question survives below it. Then it must "
            "stay, as in XOR.",
        ),
        Mistake(
            "tests where any branch is a leaf",
            chi_pruned_with("not any(", "not all("),
            "That tests a node as soon as one branch is a leaf. All of them must be.",
        ),
        Mistake(
            "looks at the unpruned branches",
            chi_pruned_with("in branches.values()", 'in tree["branches"].values()'),
            "That looks for questions below a node before its branches are pruned. Once they "
            "have gone, the node must face the test too.",
        ),
        Mistake(
            "looks only at the root",
            chi_pruned_with(
                'my_chi_prune(tree["branches"][v], parts[v], alpha)', 'tree["branches"][v]'
            ),
            "Only the root is ever pruned there. Prune each branch first, and put the result "
            "in the node.",
        ),
        Mistake(
            "returns the old node",
            chi_pruned_with(' | {"branches": branches}', ""),
            "Where a node stays, that returns it with its old branches, and not the pruned ones.",
        ),
        Mistake(
            "passes on all the rows",
            chi_pruned_with("parts[v], alpha", "rows, alpha", "parts}", 'tree["branches"]}'),
            "That tests each branch on all the rows. Give it only those that go down it.",
        ),
        Mistake(
            "loses the guess",
            lambda *case: without_guesses(my_chi_prune(*case)),
            'A node that stays needs its "guess" too.',
        ),
        Mistake(
            "takes 1 - alpha",
            chi_pruned_with("> alpha", "> 1 - alpha"),
            "That compares the p-value with 1 − α. Compare it with `alpha` itself.",
        ),
        Mistake(
            "takes 1 - p",
            chi_pruned_by("1 - chi_squared_of(counts)[1]"),
            "That compares 1 minus the p-value with `alpha`. Use the p-value as it comes.",
        ),
        Mistake(
            "halves the p-value",
            chi_pruned_by("chi_squared_of(counts)[1] / 2"),
            "That halves the p-value, as for a one-sided test. Use it as it comes.",
        ),
        Mistake(
            "keeps a large χ²",
            chi_pruned_with("[1] > alpha", "[0] < alpha"),
            "That compares χ² itself with `alpha`. The p-value is the second of the two results.",
        ),
        Mistake(
            "tests only above a question",
            chi_pruned_with("not any(", "any("),
            "That tests only the nodes that have a question below them. Those are the ones that "
            "stay untested.",
        ),
        Mistake(
            "looks at the first branch only",
            chi_pruned_with("in branches.values()", "in [*branches.values()][:1]"),
            "That looks for a question down the first branch only. One down any branch is enough "
            "to stay.",
        ),
        Mistake(
            "looks at the last branch only",
            chi_pruned_with("in branches.values()", "in [*branches.values()][-1:]"),
            "That looks for a question down the last branch only. Is your flag set anew for each "
            "branch?",
        ),
        Mistake(
            "prunes only the first branch",
            chi_pruned_with(
                "alpha) for v", "alpha) if v == [*parts][0] else tree['branches'][v] for v"
            ),
            "Only a node's first branch is pruned. Does your loop end too early?",
        ),
        Mistake(
            "counts two branches only",
            chi_pruned_by("chi_squared_of(counts[:2])[1]"),
            "That counts only two branches. The table needs a row for each.",
        ),
        Mistake(
            "counts two classes only",
            chi_pruned_by("chi_squared_of(counts[:, :2])[1]"),
            "That counts only two classes. The table needs a column for each.",
        ),
        Mistake(
            "counts the guess against the rest",
            chi_pruned_with(
                "class_tally(parts[v])[c] for c in class_tally(rows)",
                "sum((r['y'] == tree['guess']) == c for r in parts[v]) for c in (0, 1)",
            ),
            "That counts the node's guess against all the other classes together. Each class "
            "needs its own column.",
        ),
        Mistake(
            "counts right and wrong",
            chi_pruned_with(
                "class_tally(parts[v])[c] for c in class_tally(rows)",
                "sum((r['y'] == branches[v]) == c for r in parts[v]) for c in (0, 1)",
            ),
            "That counts each leaf's right and wrong rows. The table's columns are the classes.",
        ),
        Mistake(
            "only marks the cells",
            chi_pruned_by("chi_squared_of(np.minimum(counts, 1))[1]"),
            "No count in that table gets past 1. Add 1 for every row.",
        ),
        Mistake(
            "tests shares of all the rows",
            chi_pruned_by("chi_squared_of(counts / counts.sum())[1]"),
            "That tests shares of the node's rows. χ² needs counts: more rows are more evidence.",
        ),
        Mistake(
            "carries the counts on",
            chi_pruned_by("chi_squared_of(counts.cumsum(axis=0))[1]"),
            "That carries the counts on from one branch to the next. Start each at 0.",
        ),
        Mistake(
            "takes the first branch's class",
            chi_pruned_with('return tree["guess"]', "return [*branches.values()][0]"),
            "That leaf takes its class from a branch. It is the node's guess.",
        ),
        Mistake(
            "leaves a node with no branches",
            chi_pruned_with('return tree["guess"]', "return tree | {'branches': {}}"),
            "That leaves a node with no branches. A leaf is just a class: the node's guess.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a lone leaf",
            lambda tree, rows, alpha: isinstance(tree, str),
            "the whole tree is a leaf",
            "There is nothing to prune, so return it as it is.",
        ),
        Pitfall(
            "mishandles three classes",
            lambda tree, rows, alpha: len(class_tally(rows)) > 2,
            "there are three classes",
            "The table needs a column for each class among the node's own rows.",
        ),
        Pitfall(
            "mishandles three branches",
            some_split(lambda node, rows: len(node["branches"]) > 2),
            "a node has three branches",
            "The table needs a row for each branch.",
        ),
    ],
    also_right=[chi_pruned_in_place],
    afterwards="On the members of Congress, your pruned tree is the one that `DecisionTree` "
    'leaves with `pruning="chi_squared"` and the same α.',
    hints=[
        "A leaf comes back as it is. For a node, first call `my_chi_prune` on each branch, "
        "with its part of `divide_rows`. Then see whether any result is a dictionary.",
        "`class_tally(part)[c]` counts a branch's rows of class `c`, and is 0 if it has none. "
        "Go through the same classes for every branch.",
    ],
)
