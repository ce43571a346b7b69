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
# # Exercise 22. Missing values
#
# *50 minutes · goes with [lesson 22](../notebooks/22_missing_values.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("22_missing_values")

# %% [markdown]
# ## Task 1. A row in fractions, by hand (1 point)
#
# A tree was grown on 20 loans. Its root asks whether the applicant owns a house.
#
# - The 5 owners end in a leaf, where 4 of them repaid.
# - The other 15 are asked whether they have a job. Of the 10 who do, 7 repaid. Of the 5 who don't,
#   1 repaid.
#
# A new applicant has no job, and left the question about the house blank. With fractional rows,
# what probability of repaying does the tree give? Give two decimals, or write the arithmetic.

# %%
# Task: blank_house_probability
### BEGIN SOLUTION
# A quarter of the row goes to the owners' leaf, and the rest to the leaf for "no job".
blank_house_probability = 5 / 20 * 4 / 5 + 15 / 20 * 1 / 5
### END SOLUTION

# %%
check("blank_house_probability")

# %%
# Definition: blank_house_probability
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


def blank_house(owners, with_job, jobless):
    """Each leaf is a pair: its loans, and how many of them were repaid."""
    (m1, a1), (m2, a2), (m3, a3) = owners, with_job, jobless
    m, rest = m1 + m2 + m3, m2 + m3
    part, p1, p3 = m1 / m, a1 / m1, a3 / m3
    right = part * p1 + (1 - part) * p3
    mistakes = [
        Mistake("takes the mode", p3, "That sends the whole row down the commoner branch."),
        Mistake("takes the owners' leaf", p1, "That sends the whole row to the owners' leaf."),
        Mistake(
            "weighs both leaves alike",
            (p1 + p3) / 2,
            "That gives both leaves the same weight. How did the training rows divide at the root?",
        ),
        Mistake(
            "ignores the job",
            (a1 + a2 + a3) / m,
            "That is for a row with no answers. The job is known.",
        ),
        Mistake(
            "mixes the leaves' verdicts",
            part,
            "That is the fraction that ends in a leaf saying 'repays'. Mix the leaves' shares.",
        ),
        Mistake(
            "takes the leaf with a job",
            part * p1 + (1 - part) * a2 / m2,
            "That is for an applicant who has a job.",
        ),
        Mistake(
            "leaves out the owners",
            (1 - part) * p3,
            "That is what one leaf adds. Part of the row goes to the owners' leaf too.",
        ),
        Mistake("gives the complement", 1 - right, "That is the probability of not repaying."),
    ]
    if m1 != m3:  # with two leaves of one size, these give numbers that are listed above
        mistakes += [
            Mistake(
                "pools the two leaves",
                (a1 + a3) / (m1 + m3),
                "That weighs the two leaves by their own sizes. The row is divided at the root, "
                "as all the training rows were.",
            ),
            Mistake(
                "divides the row again",
                (a1 + a3) / m,
                "Part of the row has gone missing. The job is known, so all that reaches that "
                "question goes down one branch.",
            ),
        ]
    return ValueTask(
        points=1,
        question=f"A tree was grown on {m} loans. Its root asks whether the applicant owns a "
        f"house.\n\n- The {m1} owners end in a leaf, where {a1} of them repaid.\n- The other "
        f"{rest} are asked whether they have a job. Of the {m2} who do, {a2} repaid. Of the {m3} "
        f"who don't, {a3} repaid.\n\nA new applicant has no job, and left the question about the "
        "house blank. With fractional rows, what probability of repaying does the tree give? Give "
        "two decimals, or write the arithmetic.",
        answer=right,
        worked=f"The row is divided as the training rows were. {m1}/{m} of it goes to the owners' "
        f"leaf, where {a1}/{m1} repaid. The other {rest}/{m} goes on, whole, to the leaf for no "
        f"job, where {a3}/{m3} repaid. Mixed, they give {m1}/{m} × {a1}/{m1} + {rest}/{m} × "
        f"{a3}/{m3} = {right:.3f}.",
        mistakes=mistakes,
        also_right=[round(right, 2)],
        hints=[
            "Which two leaves does the row reach, and what fraction of it reaches each?",
            "Multiply each fraction by that leaf's share of repaid loans, and add.",
        ],
    )


def draw_loans(rng):
    m1, m3 = rng.choice([4, 5, 6, 8, 10], 2, replace=False).tolist()
    m2 = int(rng.choice([25, 30, 40])) - m1 - m3
    return {
        "owners": (m1, int(rng.integers(m1 // 2 + 1, m1))),
        "with_job": (m2, int(rng.integers(m2 // 2 + 1, m2))),
        "jobless": (m3, int(rng.integers(1, (m3 + 1) // 2))),
    }


task = with_variants(
    blank_house, {"owners": (5, 4), "with_job": (10, 7), "jobless": (5, 1)}, draw_loans
)

# %% [markdown]
# ## Task 2. Fill without peeking (2 points)
#
# Write `fill_test_gaps(train, test)`, without scikit-learn's `SimpleImputer`. Both are 2-D arrays
# of numbers with the same columns, and `np.nan` marks a gap, which `np.isnan` finds. Return an
# array like `test`, in which each gap holds the median of that column's known **training** values.
# Every training column has a known value.


# %%
# Task: fill_test_gaps
def fill_test_gaps(train, test):
    ### BEGIN SOLUTION
    return np.where(np.isnan(test), np.nanmedian(train, axis=0), test)
    ### END SOLUTION


# %%
check("fill_test_gaps")
### BEGIN HIDDEN TESTS
assert np.allclose(
    fill_test_gaps(
        np.array([[-1.0, np.nan], [0.5, 10.0], [40.0, 30.0]]),
        np.array([[np.nan, np.nan], [7.0, 0.0]]),
    ),
    [[0.5, 20], [7, 0]],
)
### END HIDDEN TESTS


# %%
# Definition: fill_test_gaps
from sklearn.impute import SimpleImputer


def gappy(rng, rows, columns, share):
    table = rng.integers(-3, 12, (rows, columns)).astype(float)
    table[1:][rng.random((rows - 1, columns)) < share] = np.nan
    return table


def random_tables(rng):
    # Mostly square, so that the wrong axis gives numbers to know it by, and not just an error.
    rows, columns = [(3, 3), (3, 3), (4, 4), (5, 2), (5, 1)][rng.integers(5)]
    train = gappy(rng, rows, columns, rng.choice([0, 0.35]))
    return {"train": train, "test": gappy(rng, 3, columns, 0.5)[::-1]}


def known_values(train):
    return [column[~np.isnan(column)] for column in train.T]


def filled_with(stand_ins):
    return lambda train, test: np.where(np.isnan(test), stand_ins(train, test), test)


def filled_by_column(typical):
    return filled_with(lambda train, test: [typical(known) for known in known_values(train)])


def filled_only(where):
    return lambda train, test: np.where(where(np.isnan(test)), np.nanmedian(train, axis=0), test)


def filled_row_by_row(train, test):
    filled = test.copy()
    for column, median in enumerate(np.nanmedian(train, axis=0)):
        filled[np.isnan(filled[:, column])] = median
    return filled


task = FunctionTask(
    points=2,
    cases=[
        {"train": np.array([[1.0], [2.0], [9.0]]), "test": np.array([[np.nan], [8.0]])},
        {"train": np.array([[9.0], [1.0], [4.0], [1.0]]), "test": np.array([[np.nan], [np.nan]])},
        {
            "train": np.array([[1.0, 10.0], [np.nan, 20.0], [3.0, 60.0]]),
            "test": np.array([[np.nan, 5.0], [7.0, np.nan]]),
        },
        {"train": np.array([[1.0, 10.0], [4.0, 20.0]]), "test": np.array([[np.nan, np.nan]])},
        {"train": np.array([[1.0, 10.0], [4.0, 20.0]]), "test": np.array([[0.0, -2.5]])},
        {"train": np.array([[5.0]]), "test": np.array([[1.0], [np.nan], [2.0], [9.0]])},
    ],
    random_case=random_tables,
    mistakes=[
        Mistake(
            "uses the test rows' median",
            filled_with(lambda train, test: np.nanmedian(test, axis=0)),
            "That takes the median from the test rows. A new row may arrive all alone.",
        ),
        Mistake(
            "uses the test rows' mean",
            filled_with(lambda train, test: np.nanmean(test, axis=0)),
            "That takes the mean of the test rows. Use the median, and of the training rows.",
        ),
        Mistake(
            "pools training and test rows",
            filled_with(lambda train, test: np.nanmedian(np.vstack([train, test]), axis=0)),
            "The test rows have a say in that median. Learn it from the training rows alone.",
        ),
        Mistake(
            "uses the mean",
            filled_by_column(np.mean),
            "That is the mean, which one extreme value can drag away. Use the median.",
        ),
        Mistake(
            "uses the mode",
            filled_by_column(lambda known: max(sorted(known), key=list(known).count)),
            "That is the most common value. For numbers, use the median.",
        ),
        Mistake(
            "takes one median for all columns",
            filled_with(lambda train, test: np.nanmedian(train)),
            "That is one median for the whole table. Each column needs its own.",
        ),
        Mistake(
            "uses the first column's median",
            filled_with(lambda train, test: np.nanmedian(train[:, 0])),
            "That fills every column with the first one's median. Each needs its own.",
        ),
        Mistake(
            "uses the last column's median",
            filled_with(lambda train, test: np.nanmedian(train[:, -1])),
            "That fills every column with the last one's median. Each needs its own.",
        ),
        Mistake(
            "takes a row for a column",
            filled_with(lambda train, test: np.nanmedian(train[: test.shape[1]], axis=1)),
            "That fills a column with the median of a training row. Take the training column.",
        ),
        Mistake(
            "takes the wrong axis",
            altered(fill_test_gaps, "axis=0", "axis=1"),
            "That takes a median along each training row. You need one for each column.",
        ),
        Mistake(
            "lets training gaps through",
            altered(fill_test_gaps, "nanmedian", "median"),
            "The training rows have gaps too. Take the median of the known values only.",
        ),
        Mistake(
            "counts training gaps as 0",
            filled_with(lambda train, test: np.median(np.nan_to_num(train), axis=0)),
            "That counts a training gap as 0. Leave it out of the median.",
        ),
        Mistake(
            "drops incomplete training rows",
            filled_with(lambda train, test: np.median(train[~np.isnan(train).any(axis=1)], axis=0)),
            "That drops each training row that has a gap anywhere. Its known values still count.",
        ),
        Mistake(
            "takes the upper middle",
            filled_by_column(lambda known: np.sort(known)[len(known) // 2]),
            "That takes the upper of two middle values. The median lies halfway between them.",
        ),
        Mistake(
            "takes the lower middle",
            filled_by_column(lambda known: np.sort(known)[(len(known) - 1) // 2]),
            "That takes the lower of two middle values. The median lies halfway between them.",
        ),
        Mistake(
            "does not sort",
            filled_by_column(lambda known: known[len(known) // 2]),
            "That is the middle of the column as it stands. A median needs the values in order.",
        ),
        Mistake(
            "drops repeats",
            filled_by_column(lambda known: np.median(np.unique(known))),
            "That counts a repeated training value once. Every row has its say in the median.",
        ),
        Mistake(
            "drops the median's fraction",
            filled_by_column(lambda known: int(np.median(known))),
            "The median has lost its fraction. Look for `int`, `//` or an integer array.",
        ),
        Mistake(
            "fills with 0",
            filled_with(lambda train, test: 0),
            "That fills each gap with 0, whatever the training rows hold.",
        ),
        Mistake(
            "leaves the gaps",
            lambda train, test: test,
            "The gaps are still there. `==` can't find them, as `nan` does not even equal itself. "
            "If you did find them, do you return the array that you filled?",
        ),
        Mistake(
            "overwrites every value",
            filled_only(np.ones_like),
            "That replaces the known test values too. Only the gaps should change.",
        ),
        Mistake(
            "overwrites the known values",
            filled_only(np.logical_not),
            "That replaces the known values and keeps the gaps. It should be the other way round.",
        ),
        Mistake(
            "overwrites whole columns",
            filled_only(lambda gap: gap.any(axis=0)),
            "That replaces the whole of a column that has a gap. Keep its known values.",
        ),
        Mistake(
            "overwrites whole rows",
            filled_only(lambda gap: gap.any(axis=1, keepdims=True)),
            "That replaces the whole of a row that has a gap. Keep its known values.",
        ),
        Mistake(
            "fills only the first column",
            filled_only(lambda gap: gap & (np.arange(gap.shape[1]) == 0)),
            "Only the first column is filled. Does your loop end too early?",
        ),
        Mistake(
            "fills only a column's first gap",
            filled_only(lambda gap: gap & (gap.cumsum(axis=0) == 1)),
            "Only the first gap of each column is filled. A column may have several.",
        ),
        Mistake(
            "fills the training rows",
            lambda train, test: fill_test_gaps(train, train),
            "Those are the training rows. Return the test rows, with their gaps filled.",
        ),
        Mistake(
            "swaps the two tables",
            lambda train, test: fill_test_gaps(test, train),
            "That fills the training rows from the test rows. It should be the other way round.",
        ),
        Mistake(
            "returns the medians",
            lambda train, test: np.nanmedian(train, axis=0),
            "Those are the medians. Now put them into the gaps of `test`, and return that.",
        ),
        Mistake(
            "fills whole rows with one median",
            filled_row_by_row,
            "That writes one column's median across the whole of a row with a gap. Pick the "
            "column as well as the rows.",
        ),
        Mistake(
            "fills whole rows, column after column",
            altered(filled_row_by_row, "isnan(filled", "isnan(test"),
            "That writes one column's median across the whole of a row with a gap. Pick the "
            "column as well as the rows.",
        ),
        Mistake(
            "looks the median up by row",
            filled_with(
                lambda train, test: np.resize(np.nanmedian(train, axis=0), len(test))[:, None]
            ),
            "That picks a median by the gap's row number. Pick it by the gap's column.",
        ),
        Mistake(
            "deals the medians out in turn",
            altered(
                filled_row_by_row,
                "filled[np.isnan(filled[:, column])] = median",
                "np.place(filled, np.isnan(filled), np.nanmedian(train, axis=0))",
            ),
            "That deals the medians out to the gaps in turn. Each gap needs that of its own "
            "column.",
        ),
        Mistake(
            "fills only the last column",
            filled_only(lambda gap: gap & (np.arange(gap.shape[1]) == gap.shape[1] - 1)),
            "Only the last column is filled. Is the filling inside your loop, and does each round "
            "keep the earlier ones' work?",
        ),
        Mistake(
            "misses the last column",
            filled_only(lambda gap: gap & (np.arange(gap.shape[1]) < gap.shape[1] - 1)),
            "The last column is never filled. Does your loop end one short?",
        ),
        Mistake(
            "misses the first column",
            filled_only(lambda gap: gap & (np.arange(gap.shape[1]) > 0)),
            "The first column is never filled. Columns are numbered from 0.",
        ),
        Mistake(
            "fills only the first row",
            filled_only(lambda gap: gap & (np.arange(len(gap)) == 0)[:, None]),
            "Only the first row is filled. Does your loop end too early?",
        ),
        Mistake(
            "fills only a row's first gap",
            filled_only(lambda gap: gap & (gap.cumsum(axis=1) == 1)),
            "Only the first gap of each row is filled. A row may have several.",
        ),
        Mistake(
            "takes the middle of the range",
            filled_by_column(lambda known: (known.min() + known.max()) / 2),
            "That is halfway between the lowest and the highest value. The median has as many "
            "values below it as above.",
        ),
        Mistake(
            "rounds the median",
            filled_by_column(lambda known: np.round(np.median(known))),
            "The median has been rounded. It need not be a whole number.",
        ),
        Mistake(
            "takes the wrong percentile",
            filled_by_column(lambda known: np.percentile(known, 0.5)),
            "That is close to the lowest value. A percentile runs from 0 to 100, so the median is "
            "the 50th.",
        ),
        Mistake(
            "averages the wrong pair",
            filled_by_column(lambda known: np.sort(known)[len(known) // 2 - 1 :][:2].mean()),
            "That always takes the mean of two values. An odd number of them has a single middle "
            "one.",
        ),
        Mistake(
            "takes the median without sorting",
            filled_by_column(
                lambda known: (known[len(known) // 2] + known[(len(known) - 1) // 2]) / 2
            ),
            "That is the middle of the column as it stands. A median needs the values in order.",
        ),
        Mistake(
            "adds the medians",
            lambda train, test: np.nan_to_num(test) + np.nanmedian(train, axis=0),
            "That adds the median to the known values too. Only the gaps should change.",
        ),
        Mistake(
            "drops the test rows with gaps",
            lambda train, test: test[~np.isnan(test).any(axis=1)],
            "That drops the test rows that have gaps. Keep every row, and fill it.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles training gaps",
            lambda train, test: np.isnan(train).any(),
            "the training rows have gaps",
            "A column's median is that of all its known values, and of nothing else.",
        ),
        Pitfall(
            "mishandles an even count",
            lambda train, test: any(len(known) % 2 == 0 for known in known_values(train)),
            "a training column has an even number of known values",
            "The median then lies halfway between the two middle ones.",
        ),
        Pitfall(
            "mishandles several gaps in a row",
            lambda train, test: np.isnan(test).sum(axis=1).max() > 1,
            "a test row has several gaps",
            "Each of them gets its own column's median.",
        ),
        Pitfall(
            "takes other values for gaps",
            lambda train, test: (test <= 0).any(),
            "a test value is 0 or less",
            "Those are known values, and stay. Only `nan` is a gap.",
        ),
    ],
    refuses=[SimpleImputer],
    also_right=[
        lambda train, test: [
            [np.nanmedian(train[:, j]) if np.isnan(cell) else cell for j, cell in enumerate(row)]
            for row in test
        ]
    ],
    hints=[
        "`np.nanmedian` skips gaps, and its `axis=0` gives one result for each column.",
        "Keep the known test values, and replace only the others. `np.where` can choose.",
    ],
)

# %% [markdown]
# ## Task 3. Fractions of fractions (3 points)
#
# Deep in a tree, some rows are fractions already. Write `weight_per_branch(values, weights)`.
# `values` is a list with each row's value of the node's attribute, as text, and `"?"` for a gap.
# `weights` is a list of the rows' weights, all above 0. At least one value is known.
#
# Return a dictionary from each known value to the total weight that goes down its branch, once the
# rows with gaps have been shared out in C4.5's way.


# %%
# Task: weight_per_branch
def weight_per_branch(values, weights):
    ### BEGIN SOLUTION
    known = {}
    for value, weight in zip(values, weights, strict=True):
        if value != "?":
            known[value] = known.get(value, 0) + weight
    # Sharing out the gaps in proportion scales every branch by the same factor.
    return {value: weight * sum(weights) / sum(known.values()) for value, weight in known.items()}
    ### END SOLUTION


# %%
check("weight_per_branch")
### BEGIN HIDDEN TESTS
assert np.isclose(weight_per_branch(["x", "?", "y", "x"], [0.1, 0.5, 0.6, 0.3])["x"], 0.6)
assert set(weight_per_branch(["?", "low", "?"], [1, 0.2, 1])) == {"low"}
### END HIDDEN TESTS


# %%
# Definition: weight_per_branch
def in_steps(values, weights):
    rows = list(zip(values, weights, strict=True))
    gaps = [w for v, w in rows if v == "?"]
    known = {v: sum([w for u, w in rows if u == v]) for v in values if v != "?"}
    total, gap = sum(known.values()), sum(gaps)
    return {v: known[v] + gap * (known[v] / total) for v in known}


def shared_by(share):
    return altered(in_steps, "(known[v] / total)", f"({share})")


def with_a_running_total(values, weights):
    known = shared_by("0")(values, weights)
    gap = sum(weights) - sum(known.values())
    for value in known:
        known[value] += gap * known[value] / sum(known.values())
    return known


def gap_by_gap(values, weights):
    known = shared_by("0")(values, weights)
    total = sum(known.values())
    for gap in [w for v, w in zip(values, weights, strict=True) if v == "?"]:
        known = {v: w + gap * w / total for v, w in known.items()}
    return known


def random_rows(rng):
    known = ["a", "b", "c"][: rng.choice([2, 2, 3])]
    values = [*known, *rng.choice([*known, "?", "?", "?"], rng.integers(1, 4)).tolist()]
    weights = rng.choice([0.25, 0.5, 1], len(values))
    return {"values": rng.permutation(values).tolist(), "weights": weights.tolist()}


def from_last_rows(values, weights):
    last = dict(zip(values, weights, strict=True))
    return in_steps(list(last), list(last.values()))


def out_of_step(values, weights):
    return in_steps(sorted(values, key=lambda value: value == "?"), weights)


def sharing(formula):
    return altered(in_steps, "known[v] + gap * (known[v] / total)", formula)


task = FunctionTask(
    points=3,
    cases=[
        {"values": ["a", "a", "b", "?"], "weights": [1, 1, 1, 1]},
        {"values": ["a", "b", "?"], "weights": [1, 0.25, 0.5]},
        {"values": ["a", "b"], "weights": [0.5, 1]},
        {"values": ["?", "low"], "weights": [0.5, 1]},
        {"values": ["a", "?", "b", "?"], "weights": [0.5, 1, 1, 0.25]},
        {"values": ["a", "a", "b", "?", "?"], "weights": [0.25, 0.5, 1, 0.5, 0.5]},
    ],
    random_case=random_rows,
    mistakes=[
        Mistake(
            "drops the rows with gaps",
            shared_by("0"),
            "The rows with gaps have vanished. The branches must add up to the node's weight.",
        ),
        Mistake(
            "shares equally",
            shared_by("1 / len(known)"),
            "That gives each branch the same part of a gap. A heavier branch should get more.",
        ),
        Mistake(
            "shares by the number of rows",
            shared_by("values.count(v) / (len(values) - len(gaps))"),
            "That shares by the number of known rows. Half a row should count as half.",
        ),
        Mistake(
            "copies the row",
            shared_by("1"),
            "That sends the whole of a row down every branch. Divide its weight among them.",
        ),
        Mistake(
            "divides by all the weight",
            shared_by("known[v] / sum(weights)"),
            "Those shares are of all the weight, gaps included, so they add up to less than 1. "
            "Only the rows that could answer set the proportions.",
        ),
        Mistake(
            "divides by the number of known rows",
            shared_by("known[v] / (len(values) - len(gaps))"),
            "That divides a branch's weight by a number of rows. Divide weight by weight.",
        ),
        Mistake(
            "divides by the number of all rows",
            shared_by("known[v] / len(values)"),
            "That divides a branch's weight by the number of all rows. Its share is of the known "
            "rows' weight.",
        ),
        Mistake(
            "shares by a count of all rows",
            shared_by("values.count(v) / len(values)"),
            "That shares by the number of rows, gaps included. Go by the known rows' weights.",
        ),
        Mistake(
            "adds the bare shares",
            altered(in_steps, "gap * ", ""),
            "That adds each branch's share as it is. Multiply it by the weight of the gaps.",
        ),
        Mistake(
            "scales the branches down",
            altered(
                in_steps, "known[v] + gap * (known[v] / total)", "known[v] * total / sum(weights)"
            ),
            "That scales the branches down, as the gain is. They should grow, by their part of "
            "the gaps.",
        ),
        Mistake(
            "does not divide",
            shared_by("known[v]"),
            "That multiplies the gaps by a branch's weight. Turn that weight into a share first.",
        ),
        Mistake(
            "takes the heaviest branch",
            shared_by("v == max(known, key=known.get)"),
            "That sends the gaps whole down the heaviest branch, as the mode would. C4.5 divides "
            "them among all the branches.",
        ),
        Mistake(
            "takes the commonest value",
            shared_by("v == max(known, key=values.count)"),
            "That fills the gaps with the commonest value. C4.5 divides them among the branches.",
        ),
        Mistake(
            "counts a gap as a whole row",
            altered(in_steps, "sum(gaps)", "len(gaps)"),
            "That counts each row with a gap as 1. It may be a fraction already.",
        ),
        Mistake(
            "keeps only the last gap",
            altered(in_steps, "sum(gaps)", "sum(gaps[-1:])"),
            "Only the last row with a gap is shared out. Add up the weights of them all.",
        ),
        Mistake(
            "keeps only the first gap",
            altered(in_steps, "sum(gaps)", "sum(gaps[:1])"),
            "Only the first row with a gap is shared out. Add up the weights of them all.",
        ),
        Mistake(
            "keeps only a value's last row",
            altered(in_steps, "if u == v]", "if u == v][-1:]"),
            "Only the last row of each known value counts. Add its rows' weights up.",
        ),
        Mistake(
            "counts the known rows",
            altered(in_steps, "[w for u", "[1 for u"),
            "That counts each known row as 1. Some are fractions, so add up their weights.",
        ),
        Mistake(
            "ignores the weights",
            lambda values, weights: in_steps(values, [1] * len(values)),
            "That counts every row as 1. Here counting rows means adding up their weights.",
        ),
        Mistake(
            "returns only the gaps' part",
            altered(in_steps, "known[v] + gap", "gap"),
            "That is only what each branch gets of the gaps. Its known rows go down it too.",
        ),
        Mistake(
            "returns the shares",
            altered(in_steps, "known[v] + gap * ", ""),
            "Those are the branches' shares, which add up to 1. Return their total weights.",
        ),
        Mistake(
            "gives the gaps a branch",
            altered(in_steps, ' if v != "?"', "", "sum(gaps)", "0"),
            "That makes `?` a value of its own. Share its weight among the known values.",
        ),
        Mistake(
            "changes the total on the way",
            with_a_running_total,
            "The known weight grows as you share, so later branches get too little. Work out all "
            "the shares before you add anything.",
        ),
        Mistake(
            "changes the branches on the way",
            gap_by_gap,
            "A later gap is shared by branches that an earlier one has swollen, so the total comes "
            "out too large. The known rows alone set the shares.",
        ),
        Mistake(
            "keeps only the last row of every kind",
            from_last_rows,
            "Only the last row of each value counts, and only the last gap. A dictionary keeps "
            "one entry for a key, so add the weights up.",
        ),
        Mistake(
            "keeps only a value's first row",
            altered(in_steps, "if u == v]", "if u == v][:1]"),
            "Only the first row of each known value counts. Add its rows' weights up.",
        ),
        Mistake(
            "takes a value's mean weight",
            altered(in_steps, "sum([w for u", "np.mean([w for u"),
            "That takes the mean of a value's weights. Add them up.",
        ),
        Mistake(
            "takes the gaps' mean weight",
            altered(in_steps, "sum(gaps)", "sum(gaps) / max(len(gaps), 1)"),
            "That shares out the mean weight of the rows with gaps. All their weight is shared "
            "out.",
        ),
        Mistake(
            "parts the weights from their rows",
            out_of_step,
            "That drops the gaps from `values` but not from `weights`, so later rows get the "
            "wrong weights.",
        ),
        Mistake(
            "turns the share over",
            shared_by("total / known[v]"),
            "That gives the lightest branch the most. A share is the branch's weight over all the "
            "known weight.",
        ),
        Mistake(
            "divides a count by a weight",
            shared_by("values.count(v) / total"),
            "That divides a number of rows by a weight. Divide weight by weight.",
        ),
        Mistake(
            "divides by the number of branches",
            shared_by("known[v] / len(known)"),
            "That divides a branch's weight by the number of branches. Its share is of the known "
            "rows' weight.",
        ),
        Mistake(
            "shares equally, gaps included",
            shared_by("1 / len(set(values))"),
            "That shares equally among the values, and counts `?` as one. Go by the known rows' "
            "weights.",
        ),
        Mistake(
            "leaves the branch's weight out of its share",
            shared_by("1 / total"),
            "That adds the same to every branch. A share has the branch's own weight on top.",
        ),
        Mistake(
            "scales the known rows too",
            sharing("(known[v] + gap) * known[v] / total"),
            "That multiplies the branch's own rows by its share too. They go down whole.",
        ),
        Mistake(
            "multiplies the branch by its share",
            sharing("known[v] + known[v] * known[v] / total"),
            "That adds a share of the branch's own weight. It is the gaps' weight that is shared "
            "out.",
        ),
        Mistake(
            "shares out all the weight again",
            sharing("known[v] + sum(weights) * known[v] / total"),
            "That shares out the weight of all the rows, on top of the known ones. Only the gaps "
            "are shared out.",
        ),
        Mistake(
            "shares out the gaps' share",
            sharing("known[v] + gap / sum(weights) * known[v] / total"),
            "That shares out the gaps' share of the node. Share out their weight itself.",
        ),
        Mistake(
            "keeps the gaps' key",
            lambda values, weights: (
                in_steps(values, weights)
                | {"?": sum(w for v, w in zip(values, weights, strict=True) if v == "?")}
                if "?" in values
                else in_steps(values, weights)
            ),
            "The branches are right, but `?` is still a key. Only known values get one.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles no gaps",
            lambda values, weights: "?" not in values,
            "no row has a gap",
            "Then there is nothing to share out, and each branch keeps its own weight.",
        ),
        Pitfall(
            "mishandles several gaps",
            lambda values, weights: values.count("?") > 1,
            "several rows have gaps",
            "Each is shared out with its own weight, and all in the same proportions.",
        ),
        Pitfall(
            "mishandles repeated values",
            lambda values, weights: any(values.count(v) > 1 for v in values if v != "?"),
            "a known value occurs more than once",
            "A branch starts with the sum of all its rows' weights.",
        ),
        Pitfall(
            "assumes two branches",
            lambda values, weights: len(set(values) - {"?"}) != 2,
            "there are not just two known values",
            "There is a branch for each, however many they are.",
        ),
        Pitfall(
            "depends on the rows' order",
            lambda values, weights: "?" in "".join(values).rstrip("?"),
            "a gap comes before a known row",
            "Add up all the known rows before you share anything out, and keep each weight with "
            "its own row.",
        ),
    ],
    also_right=[in_steps],
    hints=[
        "First add up the weight of each known value, and the weight of the gaps.",
        "A branch's share of the gaps is its known weight over all the known weight.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "Half of our patients had no blood test. We gave each of them the median result of
# the patients with the same diagnosis. Then we set a test set aside, and never touched it until the
# end. Our tree gets 97% of its diagnoses right." What is wrong? Answer with a letter, such as
# `"a"`.
#
# - **(a)** Nothing: the test set was used only once.
# - **(b)** The test rows' filled-in results were chosen by their true diagnoses.
# - **(c)** They should have used the mean of the patients with the same diagnosis.
# - **(d)** They should have split first, and then filled each part by its own diagnoses.

# %%
# Task: blood_test_report_flaw
### BEGIN SOLUTION
blood_test_report_flaw = "b"
### END SOLUTION

# %%
check("blood_test_report_flaw")

# %%
# Definition: blood_test_report_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "It was scored only once. But what was done to its rows before it was set aside?",
        "b": "Half of the test rows carry their own label in disguise. A new patient has no "
        "diagnosis to fill the gap from, so the 97% can't be expected in use.",
        "c": "Mean or median, what must you know about a patient to look it up?",
        "d": "Splitting first is right. But could you fill a new patient's gap in that way?",
    },
    hints=["Go through the same steps for a patient who walks in tomorrow. Where are you stuck?"],
)

# %% [markdown]
# ## Task 5. Repair it: contracts without a single error (3 points)
#
# A colleague rates the labour contracts from their eight numeric attributes, such as the rise in
# wages and the working hours. Her function below fills the gaps, cross-validates a tree, and finds
# no errors at all. Run it, and find the line that could not be run on a new contract.
#
# Then write a mended one, `error_with_gaps(X, y, folds)`. `X` is a DataFrame of numbers with gaps,
# `y` is a Series of classes, and `folds` is a splitter. Keep her tree, and return its mean **error
# rate** over those folds. In each fold, fill every gap, in training and test rows alike, with its
# column's **median** among that fold's training rows. `SimpleImputer(strategy="median")` learns
# such medians when it is fitted.

# %%
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets


def error_after_tidying(X, y, folds):
    tidied = X.fillna(X.groupby(y).transform("median"))
    tree = DecisionTreeClassifier(random_state=0)
    return 1 - cross_val_score(tree, tidied, y, cv=folds).mean()


labor = datasets.load("labor")
contracts, ratings = labor.X.select_dtypes("number"), labor.y
contract_folds = StratifiedKFold(3, shuffle=True, random_state=0)
# Try your function in a new cell: error_with_gaps(contracts, ratings, contract_folds)
print(f"her error rate: {error_after_tidying(contracts, ratings, contract_folds):.2f}")


# %%
# Task: error_with_gaps
def error_with_gaps(X, y, folds):
    ### BEGIN SOLUTION
    model = make_pipeline(SimpleImputer(strategy="median"), DecisionTreeClassifier(random_state=0))
    return 1 - cross_val_score(model, X, y, cv=folds).mean()
    ### END SOLUTION


# %%
check("error_with_gaps")
### BEGIN HIDDEN TESTS
# The one attribute is 1 for 12 "good" rows and 0 for 6 "bad" ones. Three more of each have a gap.
# Every fold's median is 1, so just the 3 "bad" rows with gaps are misnamed.
import pandas as pd

rows = pd.DataFrame({"rise": [1] * 12 + [0] * 6 + [np.nan] * 6})
classes = pd.Series(["good"] * 12 + ["bad"] * 9 + ["good"] * 3)
assert np.isclose(error_with_gaps(rows, classes, StratifiedKFold(3)), 3 / 24, atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: error_with_gaps
from sklearn.model_selection import StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, seed, k=3, rows=57):
    labor, splits = datasets.load("labor"), []
    contracts, ratings = labor.X.select_dtypes("number").head(rows), labor.y.head(rows)

    class Folds(StratifiedKFold):
        def split(self, X, y, groups=None):
            splits.append(len(y))
            return super().split(X, y, groups)

    with watching(contracts) as watch:
        result = answer(contracts, ratings, Folds(k, shuffle=True, random_state=seed))
    watch.require_honest_test()
    if watch.fits and not splits:
        raise Fault(
            "makes other folds",
            "your function never used `folds`. Pass `cv=folds`, or loop over `folds.split(X, y)`.",
        )
    if splits and rows not in splits:
        raise Fault(
            "splits other rows",
            f"your function split {splits[0]} rows, and `X` has {rows}. Use the `X` and `y` that "
            "it is given, and drop no rows.",
        )
    hers = DecisionTreeClassifier(random_state=0).get_params()
    if watch.fits and not any(fit.estimator.get_params() == hers for fit in watch.fits):
        raise Fault(
            "uses another tree",
            "your model is not her tree. Keep `DecisionTreeClassifier(random_state=0)`, whose seed "
            "settles the ties between equally good questions.",
        )
    return result


# %%
# Definition: error_with_gaps
def filled_by_hand(X, y, folds):
    errors = []
    for train, test in folds.split(X, y):
        S, T = X.iloc[train], X.iloc[test]
        tree = DecisionTreeClassifier(random_state=0).fit(S.fillna(S.median()), y.iloc[train])
        errors.append(np.mean(tree.predict(T.fillna(S.median())) != y.iloc[test]))
    return np.mean(errors)


def filled_as_arrays(X, y, folds):
    X, y, wrong = X.to_numpy(), y.to_numpy(), 0
    for train, test in folds.split(X, y):
        filled = np.where(np.isnan(X), np.nanmedian(X[train], axis=0), X)
        tree = DecisionTreeClassifier(random_state=0).fit(filled[train], y[train])
        wrong += np.sum(tree.predict(filled[test]) != y[test])
    return wrong / len(y)


def on_training_rows(X, y, folds):
    model = make_pipeline(SimpleImputer(strategy="median"), DecisionTreeClassifier(random_state=0))
    return 1 - model.fit(X, y).score(X, y)


def filling(*edits):
    return altered(filled_by_hand, *edits)


FOLD_ERRORS = {}


def from_fold_errors(result):
    """The folds are tried once for all such mistakes, which keeps the build quick."""

    def answer(X, y, folds):
        if repr(folds) not in FOLD_ERRORS:
            FOLD_ERRORS[repr(folds)] = filling("np.mean(errors)", "errors")(X, y, folds)
        return result(np.array(FOLD_ERRORS[repr(folds)]), len(y))

    return answer


task = TableTask(
    points=3,
    cases={
        "the folds of the given cell": {"seed": 0},
        "three other folds": {"seed": 7},
        "the first 56 contracts in two folds": {"seed": 77, "k": 2, "rows": 56},
    },
    tolerance=0.005,  # one contract is worth 0.018
    mistakes=[
        Mistake(
            "still fills by class",
            error_after_tidying,
            "That is as good as her result. Are the test rows' gaps still filled by their own "
            "classes? An imputer that comes afterwards finds nothing left to fill.",
        ),
        Mistake(
            "fills from the whole table",
            filling("S.median()", "X.median()"),
            "That fits medians of the whole table, in which the test rows have a say. Learn them "
            "afresh in each fold, from its training rows.",
        ),
        Mistake(
            "fills the test rows from themselves",
            filling("T.fillna(S.", "T.fillna(T."),
            "That fits filling the test rows with their own medians. A new contract may arrive "
            "all alone, so use the training rows' medians.",
        ),
        Mistake(
            "fills each side by its own classes",
            filling(
                "S.median()), y",
                "S.groupby(y).transform('median')), y",
                "T.fillna(S.median())",
                "T.fillna(T.groupby(y).transform('median'))",
            ),
            "That fits splitting first, and then filling each side by its own classes. A new "
            "contract has no class to go by.",
        ),
        Mistake(
            "fills the training rows by class",
            filling(
                "S.fillna(S.median())",
                "S.fillna(S.groupby(y.iloc[train]).transform('median'))",
            ),
            "That fits filling the training rows by class. It leaks nothing, but the tree learns "
            "to lean on help that new rows lack. Fill both sides in the same way.",
        ),
        Mistake(
            "fills with the mean",
            filling("S.median()", "S.mean()"),
            "That fits filling with the mean, as `SimpleImputer` does unless it is told otherwise.",
        ),
        Mistake(
            "fills with the mode",
            altered(error_with_gaps, '"median"', '"most_frequent"'),
            "That fits filling with the most frequent value. These are numbers: use the median.",
        ),
        Mistake(
            "fills with 0",
            filling("S.median()", "0"),
            "That fits filling every gap with 0. Use the training rows' medians.",
        ),
        Mistake(
            "does not fill",
            filling(".fillna(S.median())", ""),
            "That fits a tree that gets the gaps as they are. scikit-learn's tree can cope with "
            "them in a way of its own, but here the task is to fill them.",
        ),
        Mistake(
            "gives the accuracy",
            from_fold_errors(lambda errors, m: 1 - errors.mean()),
            "That is the accuracy, which is what `cross_val_score` reports for a classifier.",
        ),
        Mistake(
            "leaves the test rows' gaps",
            filling("T.fillna(S.median())", "T"),
            "That fits filling the training rows only. The test rows need the same medians.",
        ),
        Mistake(
            "leaves the training rows' gaps",
            filling("S.fillna(S.median())", "S"),
            "That fits filling the test rows only. The training rows need the same medians.",
        ),
        Mistake(
            "keeps the first fold's medians",
            filling("S, T = X", "X = X.fillna(X.iloc[train].median()); S, T = X"),
            "That fits using the first fold's medians in every fold, where later test rows have "
            "had a say. Does your loop overwrite `X`, and leave no gaps for the next fold?",
        ),
        Mistake(
            "fills the test rows from the whole table",
            filling("T.fillna(S.", "T.fillna(X."),
            "That fits filling the test rows with the whole table's medians. Use those of the "
            "fold's training rows.",
        ),
        Mistake(
            "takes one median for all columns",
            filling("S.median()", "np.nanmedian(S)"),
            "That fits one median for the whole table. Each column needs its own.",
        ),
        Mistake(
            "swaps training and test rows",
            filling("for train, test", "for test, train"),
            "That fits training on the small part of each split. `split` gives the training rows "
            "first.",
        ),
        Mistake(
            "gives the last fold's error",
            from_fold_errors(lambda errors, m: errors[-1]),
            "That fits the last fold's error alone. Keep each fold's, and return their mean.",
        ),
        Mistake(
            "gives the first fold's error",
            from_fold_errors(lambda errors, m: errors[0]),
            "That fits the first fold's error alone. Does your loop return too early?",
        ),
        Mistake(
            "adds the folds' errors up",
            from_fold_errors(lambda errors, m: errors.sum()),
            "That is the sum of the folds' error rates. Return their mean.",
        ),
        Mistake(
            "always divides by three",
            from_fold_errors(lambda errors, m: errors.sum() / 3),
            "That divides by 3, but there may be any number of folds.",
        ),
        Mistake(
            "does not average",
            from_fold_errors(lambda errors, m: errors),
            "Those are the folds' error rates. Return their mean.",
        ),
        Mistake(
            "counts the errors",
            from_fold_errors(lambda errors, m: errors.mean() * m / len(errors)),
            "That is the mean number of errors in a fold. Return a rate.",
        ),
    ],
    caught=[
        (
            "fits on test rows",
            lambda X, y, folds: error_with_gaps(
                SimpleImputer(strategy="median").fit_transform(X), y, folds
            ),
        ),
        ("tests on training rows", on_training_rows),
        ("makes other folds", altered(error_with_gaps, "cv=folds", "cv=3")),
        ("splits other rows", lambda X, y, folds: error_with_gaps(contracts, ratings, folds)),
        ("uses another tree", altered(error_with_gaps, "random_state=0", "")),
    ],
    also_right=[filled_by_hand, filled_as_arrays],
    afterwards="Tested fairly, her tree errs on about one contract in five. With its gaps filled "
    "by class, each test row had carried its own rating into the test.",
    hints=[
        "`X.groupby(y)` needs every row's class, and so the test rows' too. That line has to go.",
        "`make_pipeline(imputer, tree)` is one model, so `cross_val_score` fits both of its steps "
        "on each fold's training rows. Give it `X` with the gaps still in.",
    ],
)

# %% [markdown]
# ## Task 6. Build your own tree, step 6: gaps (3 points)
#
# The next cell holds your learner, made ready for gaps. A row is a dictionary with its class under
# `"y"`, its weight under `"weight"`, and `None` for a gap. Counting rows now means adding up
# weights, and the gain is scaled down as in the lesson. But `divide_rows` still takes `None` for a
# value like any other.
#
# Write `my_divide(rows, name)`, which returns a dictionary from each known value of the attribute
# `name` to the list of rows that go down its branch:
#
# 1. first the rows that have this value, unchanged;
# 2. then a **copy** of each row with a gap in this attribute. Its weight is multiplied by the
#    branch's share of the known rows' weight, and its gap stays a gap.
#
# Within each of the two groups, keep the order of `rows`. At least one row has a value, and all
# weights are above 0. `row | {"weight": 0.5}` makes a copy of a row with another weight.

# %%
from collections import Counter
from math import log2

from lecture_lib import datasets


def rows_of(X, y):
    """A table as a list of rows, each with its class under "y", a weight, and None for a gap."""
    return X.astype(object).where(X.notna(), None).assign(y=y, weight=1).to_dict("records")


def weight_of(rows):
    """How many rows there are, fractions included."""
    return sum(row["weight"] for row in rows)


def class_tally(rows):
    """How much of the rows' weight each class has."""
    tally = Counter()
    for row in rows:
        tally[row["y"]] += row["weight"]
    return tally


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
    tally = class_tally(rows)
    return sum(n / tally.total() * log2(tally.total() / n) for n in tally.values())


def gains_of(rows):
    """The gain of each attribute with two branches that get a whole row's weight or more."""
    gains = {}
    for name in [name for name in rows[0] if name not in ("y", "weight")]:
        known = [row for row in rows if row[name] is not None]
        parts = divide_rows(known, name).values()
        if sum(weight_of(part) > 0.999999 for part in parts) >= 2:
            left = sum(weight_of(part) * class_entropy(part) for part in parts)
            gains[name] = (weight_of(known) * class_entropy(known) - left) / weight_of(rows)
    return gains


def grow_tree(rows, divide, depth=np.inf):
    """Steps 1 and 2. `divide(rows, name)` sends the rows down the branches."""
    guess = commonest_class(rows)
    if depth == 0 or len(class_tally(rows)) == 1 or not (gains := gains_of(rows)):
        return guess
    parts = divide(rows, best_key(gains))
    branches = {value: grow_tree(part, divide, depth - 1) for value, part in parts.items()}
    return {"ask": best_key(gains), "guess": guess, "branches": branches}


congress = datasets.load("vote")
member_rows = rows_of(congress.X, congress.y)
# See your tree in a new cell, then try `divide_rows` in place of your function:
# grow_tree(member_rows, my_divide, depth=2)


# %%
# Task: my_divide
def my_divide(rows, name):
    ### BEGIN SOLUTION
    parts = divide_rows(rows, name)
    gaps = parts.pop(None, [])
    known = weight_of(rows) - weight_of(gaps)
    for part in parts.values():
        share = weight_of(part) / known
        part += [row | {"weight": row["weight"] * share} for row in gaps]
    return parts
    ### END SOLUTION


# %%
check("my_divide")
### BEGIN HIDDEN TESTS
loans = [
    {"job": None, "house": house, "y": "repaid", "weight": weight}
    for house, weight in [(None, 0.4), ("own", 3), ("rent", 0.5), (None, 2), ("rent", 0.5)]
]
by_house = my_divide(loans, "house")
assert set(by_house) == {"own", "rent"}
assert np.allclose([row["weight"] for row in by_house["own"]], [3, 0.3, 1.5])
assert np.allclose([row["weight"] for row in by_house["rent"]], [0.5, 0.5, 0.1, 0.5])
assert [row["house"] for row in by_house["own"]] == ["own", None, None]
### END HIDDEN TESTS

# %%
# Definition: my_divide
from lecture_lib.course.tasks import FunctionTask, Mistake, Pitfall, altered


def weighted_days(*days):
    return {"rows": [{"sky": sky, "y": y, "weight": w} for sky, y, w in days], "name": "sky"}


def drawn_gappy_days(rng):
    skies = ["sun", "rain", str(rng.choice(["sun", "fog"])), *[None] * rng.choice([0, 1, 1, 2])]
    weights = rng.choice([1, 1, 0.5, 0.25], 5) if rng.random() < 0.6 else np.ones(5, dtype=int)
    days = zip(rng.permutation(skies), rng.choice(["yes", "no"], 5), weights, strict=False)
    return weighted_days(*days)


def divided_value_by_value(rows, name):
    totals = Counter()
    for row in rows:
        if row[name] is not None:
            totals[row[name]] += row["weight"]
    return {
        value: [dict(row) for row in rows if row[name] == value]
        + [dict(r, weight=r["weight"] * total / totals.total()) for r in rows if r[name] is None]
        for value, total in sorted(totals.items())
    }


def divided_with_share(share):
    return altered(my_divide, "weight_of(part) / known", share)


def divided_with_weight(weight):
    return altered(my_divide, 'row["weight"] * share', weight)


def divided_with_row(row):
    return altered(my_divide, 'row | {"weight": row["weight"] * share}', row)


def divided_then(change):
    return lambda rows, name: {v: change(part, name) for v, part in my_divide(rows, name).items()}


def divided_gap_by_gap(rows, name):
    parts = divide_rows(rows, name)
    gaps = parts.pop(None, [])
    known = weight_of(rows) - weight_of(gaps)
    for row in gaps:
        for part in parts.values():
            part.append(row | {"weight": row["weight"] * weight_of(part) / known})
    return parts


def divided_in_one_pass(rows, name):
    parts = my_divide(rows, name)
    for value, part in parts.items():
        own, gaps = (iter([r for r in part if r[name] == wanted]) for wanted in (value, None))
        part[:] = [next(own if r[name] else gaps) for r in rows if r[name] in (value, None)]
    return parts


def given_to_the_largest(rows, name):
    parts = divide_rows(rows, name)
    gaps = parts.pop(None, [])
    max(parts.values(), key=weight_of).extend(gaps)
    return parts


def gaps_in(rows, name):
    return [row for row in rows if row[name] is None]


task = FunctionTask(
    points=3,
    cases=[
        weighted_days(("sun", "yes", 1), ("rain", "no", 1), (None, "no", 1)),
        weighted_days(("sun", "yes", 1), ("rain", "no", 1)),
        weighted_days(("sun", "yes", 1), ("rain", "no", 0.25), (None, "no", 1)),
        weighted_days((None, "no", 0.5), ("sun", "yes", 1), ("rain", "no", 1)),
        weighted_days(("sun", "yes", 1), (None, "no", 1), ("rain", "no", 1), (None, "yes", 1)),
        {
            "rows": [
                {"sky": None, "air": "dry", "y": "yes", "weight": 1},
                {"sky": "sun", "air": "wet", "y": "no", "weight": 1},
                {"sky": "sun", "air": None, "y": "no", "weight": 1},
            ],
            "name": "air",
        },
    ],
    random_case=drawn_gappy_days,
    mistakes=[
        Mistake(
            "gives the gaps a branch",
            divide_rows,
            "That gives the gaps a branch of their own. They go down all the other branches "
            "instead.",
        ),
        Mistake(
            "keeps the gaps' branch too",
            lambda rows, name: divide_rows(rows, name) | my_divide(rows, name),
            "The fractions are right, but None still has a branch. Only known values get one.",
        ),
        Mistake(
            "drops the gaps",
            altered(my_divide, "in gaps]", "in []]"),
            "The rows with gaps are lost. A fraction of each goes down every branch.",
        ),
        Mistake(
            "takes the mode",
            given_to_the_largest,
            "That sends each gap down the largest branch alone. A fraction of it goes down "
            "every branch.",
        ),
        Mistake(
            "sends whole rows",
            divided_with_row("row"),
            "That sends the whole row down every branch, so it counts several times over. "
            "Scale each copy's weight.",
        ),
        Mistake(
            "shares equally",
            divided_with_share("1 / len(parts)"),
            "That gives each branch an equal share. A heavier branch should get more.",
        ),
        Mistake(
            "shares by counts",
            divided_with_share("len(part) / (len(rows) - len(gaps))"),
            "Those shares count rows. Some rows are fractions already, so add up weights.",
        ),
        Mistake(
            "divides by all the weight",
            divided_with_share("weight_of(part) / weight_of(rows)"),
            "Those shares are of all the rows' weight, gaps included, so they add up to less "
            "than 1.",
        ),
        Mistake(
            "divides counts by all the rows",
            divided_with_share("len(part) / len(rows)"),
            "Those shares count rows, gaps included. Add up weights, and only those of the "
            "known rows.",
        ),
        Mistake(
            "divides a weight by a count",
            divided_with_share("weight_of(part) / (len(rows) - len(gaps))"),
            "That divides a branch's weight by the number of known rows. Divide by their weight.",
        ),
        Mistake(
            "does not divide",
            divided_with_share("weight_of(part)"),
            "That multiplies by the branch's weight. Turn it into a share first.",
        ),
        Mistake(
            "turns the share over",
            divided_with_share("known / weight_of(part)"),
            "The copies have grown heavier. A share is the branch's weight over that of all "
            "the known rows.",
        ),
        Mistake(
            "lets the total grow",
            divided_with_share("weight_of(part) / sum(map(weight_of, parts.values()))"),
            "The fractions that you have added count in the later branches' shares. Work out "
            "the known weight once, beforehand.",
        ),
        Mistake(
            "lets the branch grow",
            divided_gap_by_gap,
            "The first gap's fraction counts in the next one's share. Work out each share "
            "before you add any copies.",
        ),
        Mistake(
            "forgets the row's own weight",
            divided_with_weight("share"),
            "That sets the weight to the share. A row that is a fraction already must be "
            "multiplied by it.",
        ),
        Mistake(
            "does not copy",
            divided_with_row('row.update(weight=row["weight"] * share) or row'),
            "All the branches hold the same dictionary, whose weight shrinks again and again. "
            "Make a copy for each.",
        ),
        Mistake(
            "fills the gap in",
            divided_with_row('row | {name: part[0][name], "weight": row["weight"] * share}'),
            "The weights are right, but the copies' gaps have been filled in. Leave them as None.",
        ),
        Mistake(
            "keeps the first gap only",
            altered(my_divide, "in gaps]", "in gaps[:1]]"),
            "Only the first row with a gap is sent on. There may be several.",
        ),
        Mistake(
            "keeps the last gap only",
            altered(my_divide, "in gaps]", "in gaps[-1:]]"),
            "Only the last row with a gap is sent on. There may be several.",
        ),
        Mistake(
            "mixes the copies in",
            divided_in_one_pass,
            "The weights are right. Now put each branch's own rows first, and the copies after "
            "them.",
        ),
        Mistake(
            "puts the copies first",
            divided_then(lambda part, name: sorted(part, key=lambda row: row[name] is not None)),
            "The weights are right. Now put each branch's own rows first, and the copies after "
            "them.",
        ),
        Mistake(
            "gives total weights",
            divided_then(lambda part, name: weight_of(part)),
            "Those are the branches' total weights. The tree needs the rows themselves.",
        ),
        Mistake(
            "divides a count by a weight",
            divided_with_share("len(part) / known"),
            "That divides a branch's number of rows by a weight. Some rows are fractions, so add "
            "up the branch's weights too.",
        ),
        Mistake(
            "divides a weight by all the rows",
            divided_with_share("weight_of(part) / len(rows)"),
            "That divides a branch's weight by the number of all rows. Divide by the known rows' "
            "weight.",
        ),
        Mistake(
            "shares among the branch's rows",
            divided_with_share("1 / len(part)"),
            "That divides by the branch's number of rows. Its share is of the known rows' weight.",
        ),
        Mistake(
            "shares equally, gaps included",
            divided_with_share("1 / (len(parts) + 1)"),
            "That shares equally among the values, and counts None as one. Go by the known rows' "
            "weights.",
        ),
        Mistake(
            "gives the other branches' share",
            divided_with_share("1 - weight_of(part) / known"),
            "That gives each branch the share of all the others. A heavier branch should get more.",
        ),
        Mistake(
            "divides by the gaps' weight",
            divided_with_share("weight_of(part) / (weight_of(gaps) or 1)"),
            "That divides a branch's weight by that of the gaps. Divide by the known rows' weight.",
        ),
        Mistake(
            "adds the share",
            divided_with_weight('row["weight"] + share'),
            "That adds the share to the row's weight. Multiply by it.",
        ),
        Mistake(
            "gives each copy all the gaps' weight",
            divided_with_weight("weight_of(gaps) * share"),
            "That gives each copy a share of all the gaps' weight. It gets a share of its own "
            "row's.",
        ),
        Mistake(
            "keeps only the weight",
            divided_with_row('{"weight": row["weight"] * share}'),
            "The weights are right, but a copy needs all the row's other entries too.",
        ),
        Mistake(
            "drops the gap's entry",
            divided_then(
                lambda part, name: [
                    {k: v for k, v in row.items() if (k, v) != (name, None)} for row in part
                ]
            ),
            "The weights are right, but the copies have lost the attribute. Keep it, as None.",
        ),
        Mistake(
            "scales the known rows too",
            altered(my_divide, "part += [", "part[:] = [", "in gaps]", "in part + gaps]"),
            "That scales the branch's own rows too. They go down unchanged.",
        ),
        Mistake(
            "loses the known rows",
            altered(my_divide, "part += [", "part[:] = ["),
            "That holds only the copies. Each branch starts with its own rows.",
        ),
        Mistake(
            "keeps one known row",
            altered(my_divide, "part += [", "part[:] = part[-1:] + ["),
            "Each branch keeps only its last known row. It needs them all.",
        ),
        Mistake(
            "nests the copies",
            altered(my_divide, "part += [", "part += [[", "in gaps]", "in gaps]]"),
            "The copies are in a list of their own, inside the branch's list. Use `extend` or `+`.",
        ),
        Mistake(
            "nests the copies if there are any",
            altered(my_divide, "part += [", "part += [[", "in gaps]", "in gaps]] * bool(gaps)"),
            "The copies are in a list of their own, inside the branch's list. Use `extend` or `+`.",
        ),
        Mistake(
            "sends the gaps down the first branch only",
            altered(my_divide, "in parts.values()", "in [*parts.values()][:1]"),
            "Only the first branch gets its copies. Does your loop return too early?",
        ),
        Mistake(
            "sends the gaps down the last branch only",
            altered(my_divide, "in parts.values()", "in [*parts.values()][-1:]"),
            "Only the last branch gets its copies. Are they added inside your loop?",
        ),
        Mistake(
            "gives every branch the last share",
            divided_with_share("weight_of([*parts.values()][-1]) / known"),
            "Every branch's copies have the last branch's share. Does each branch get new copies, "
            "and a share of its own?",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a table with no gaps",
            lambda rows, name: not gaps_in(rows, name),
            "no row has a gap",
            "Then there is no None among the values, and nothing to share out.",
        ),
        Pitfall(
            "mishandles several gaps",
            lambda rows, name: len(gaps_in(rows, name)) > 1,
            "several rows have a gap",
            "Each goes down every branch, by the same shares.",
        ),
        Pitfall(
            "mishandles fractions",
            lambda rows, name: any(row["weight"] != 1 for row in rows),
            "some rows are fractions already",
            "Shares come from weights, and a copy's weight is its row's own times the share.",
        ),
        Pitfall(
            "looks at another attribute",
            lambda rows, name: len(rows[0]) > 3,
            "there is a second attribute",
            "Only the values and the gaps of the attribute `name` matter, and a copy keeps all "
            "the rest.",
        ),
    ],
    also_right=[divided_value_by_value],
    afterwards="On `member_rows` your learner now grows the same tree as `DecisionTree` does "
    "with fractions.",
    hints=[
        "Start from `divide_rows(rows, name)`. The rows with gaps are under the key None, if "
        "there are any. Take them out.",
        "For each branch, work out its share with `weight_of` before you add anything to it.",
    ],
)
