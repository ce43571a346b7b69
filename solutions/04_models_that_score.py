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
# # Exercise 04. Models that score
#
# *35 minutes · goes with [lesson 04](../notebooks/04_models_that_score.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("04_models_that_score")

# %% [markdown]
# ## Task 1. Two bottles, by hand (1 point)
#
# A logistic model has $w = -2$ and $b = 1$. One bottle has $x = 0$ and $y = 1$; another has
# $x = 1.5$ and $y = 0$. What is the log loss on these two rows? Give at least two decimals, or
# write the arithmetic with `np.exp` and `np.log`.

# %%
# Task: two_bottles_loss
### BEGIN SOLUTION
# z is 1 and −2, so the scores are 0.731 and 0.119. The true classes get 0.731 and 0.881.
two_bottles_loss = -(np.log(0.7311) + np.log(0.8808)) / 2
### END SOLUTION

# %%
check("two_bottles_loss")

# %%
# Definition: two_bottles_loss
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


def two_bottles(w, b, x1, x0):
    def loss(q1, q0):
        return -(np.log(q1) + np.log(1 - q0)) / 2

    z = np.array([w * x1 + b, w * x0 + b])
    q1, q0 = 1 / (1 + np.exp(-z))
    right = loss(q1, q0)
    return ValueTask(
        points=1,
        question=f"A logistic model has $w = {w:g}$ and $b = {b:g}$. One bottle has $x = {x1:g}$ "
        f"and $y = 1$; another has $x = {x0:g}$ and $y = 0$. What is the log loss on these two "
        "rows? Give at least two decimals, or write the arithmetic with `np.exp` and `np.log`.",
        answer=right,
        worked=f"Putting $x = {x1:g}$ and $x = {x0:g}$ into $z = wx + b$ gives ${z[0]:g}$ and "
        f"${z[1]:g}$, so the scores are {q1:.4f} and {q0:.4f}. "
        f"The first bottle has $y = 1$, and costs −ln {q1:.4f} = {-np.log(q1):.3f}. "
        f"The second has $y = 0$, and costs −ln(1 − {q0:.4f}) = {-np.log(1 - q0):.3f}. "
        f"The mean of the two is {right:.2f}.",
        mistakes=[
            Mistake(
                "sums the rows", 2 * right, "That is the sum over the rows. The loss is their mean."
            ),
            Mistake(
                "charges both rows −ln q",
                loss(q1, 1 - q0),
                "The second bottle has y = 0. What probability did the model give to that class?",
            ),
            Mistake(
                "uses base 2",
                right / np.log(2),
                "That uses log₂. The log loss uses the natural logarithm.",
            ),
            Mistake(
                "uses base 10",
                right / np.log(10),
                "That uses log₁₀. The log loss uses the natural logarithm, ln.",
            ),
            Mistake(
                "drops the minus", -right, "A loss is never negative. Look at the leading sign."
            ),
            Mistake(
                "charges for the other class",
                loss(1 - q1, 1 - q0),
                "That charges for the wrong classes. Has exp(−z) lost its minus?",
            ),
            Mistake(
                "forgets the intercept", loss(*1 / (1 + np.exp(b - z))), "That leaves b out of z."
            ),
            Mistake(
                "takes no logarithm",
                (q1 + 1 - q0) / 2,
                "That is the mean probability of the true classes. Each row costs −ln of its own.",
            ),
        ],
        also_right=[round(right, 2), loss(round(q1, 2), round(q0, 2))],
        hints=[
            "For each bottle work out z, then the score q.",
            "A row with y = 1 costs −ln q, and a row with y = 0 costs −ln(1 − q).",
        ],
    )


def draw_bottles(rng):
    while True:
        w, b = rng.choice([-2, -1, 1, 2]), rng.choice([-1.2, -0.8, -0.3, 0.4, 0.7, 1.4])
        x1, x0 = rng.choice(np.arange(-2, 5) / 2, 2, replace=False)
        if all(0 < abs(w * x + b) <= 3 for x in (x1, x0)):
            return {"w": w, "b": b, "x1": x1, "x0": x0}


task = with_variants(two_bottles, {"w": -2, "b": 1, "x1": 0, "x0": 1.5}, draw_bottles)

# %% [markdown]
# ## Task 2. Your own nearest neighbours (2 points)
#
# Write `neighbour_score(X_train, y_train, row, n)`, without a ready-made search for neighbours.
# `X_train` is an array with a row for each example and a column for each attribute, `y_train` is an
# array of their 0s and 1s, and `row` is a flat array of one new example's attributes. Return the
# share of 1s among the `n` training rows nearest to `row`. Distance is the square root of the sum
# of squared differences. Do not scale. There will be no tie for the last place.


# %%
# Task: neighbour_score
def neighbour_score(X_train, y_train, row, n):
    ### BEGIN SOLUTION
    # The square root would not change the order.
    nearest = np.argsort(((X_train - row) ** 2).sum(axis=1))[:n]
    return y_train[nearest].mean()
    ### END SOLUTION


# %%
check("neighbour_score")
### BEGIN HIDDEN TESTS
assert np.isclose(
    neighbour_score(np.array([[9.0], [1], [4], [6]]), np.array([1, 0, 1, 0]), np.array([7.0]), 3),
    2 / 3,
)
assert neighbour_score(np.array([[0.0, 0, 7], [4, 4, 4]]), np.array([0, 1]), np.zeros(3), 1) == 1
### END HIDDEN TESTS

# %%
# Definition: neighbour_score
from scipy.spatial import KDTree
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

task = FunctionTask(
    points=2,
    cases=[
        {
            "X_train": np.array([[0.0], [1], [3], [9]]),
            "y_train": np.array([1, 1, 0, 0]),
            "row": np.array([0.0]),
            "n": 3,
        },
        {
            "X_train": np.array([[2.0, 2], [0, 3]]),
            "y_train": np.array([1, 0]),
            "row": np.array([0.0, 0]),
            "n": 1,
        },
        {
            "X_train": np.array([[4.0], [1], [-1], [2]]),
            "y_train": np.array([0, 1, 0, 0]),
            "row": np.array([0.0]),
            "n": 2,
        },
        {
            "X_train": np.array([[1.0, 0], [0, 1], [5, 5], [1, 0]]),
            "y_train": np.array([0, 1, 0, 1]),
            "row": np.array([0.0, 0]),
            "n": 3,
        },
        {
            "X_train": np.array([[0.0, 0, 5], [1, 2, 0], [0, 1, 9]]),
            "y_train": np.array([0, 1, 0]),
            "row": np.array([0.0, 0, 0]),
            "n": 1,
        },
        {
            "X_train": np.array([[0.0, 30], [2, 10], [0, 90]]),
            "y_train": np.array([0, 1, 0]),
            "row": np.array([0.0, 0]),
            "n": 1,
        },
        {
            "X_train": np.array([[2.0, 2], [0, 2.5]]),
            "y_train": np.array([0, 1]),
            "row": np.array([0.0, 0]),
            "n": 1,
        },
        {
            "X_train": np.array([[1.0], [2], [4]]),
            "y_train": np.array([1, 0, 1]),
            "row": np.array([0.0]),
            "n": 3,
        },
    ],
    random_case=lambda rng: {
        "X_train": rng.normal(size=(7, 2)).round(3),
        "y_train": rng.integers(0, 2, 7),
        "row": rng.normal(size=2).round(3),
        "n": rng.integers(1, 6),
    },
    mistakes=[
        Mistake(
            "takes the farthest rows",
            lambda X, y, row, n: y[np.argsort(((X - row) ** 2).sum(axis=1))[-n:]].mean(),
            "Those are the farthest rows. np.argsort puts the smallest distance first.",
        ),
        Mistake(
            "returns a decision",
            lambda X, y, row, n: int(neighbour_score(X, y, row, n) >= 0.5),
            "That is the decision at threshold 0.5. Return the score itself.",
        ),
        Mistake(
            "adds absolute differences",
            lambda X, y, row, n: y[np.argsort(np.abs(X - row).sum(axis=1))[:n]].mean(),
            "That adds up absolute differences. Square each one before you add them.",
        ),
        Mistake(
            "squares after adding",
            altered(
                neighbour_score,
                "((X_train - row) ** 2).sum(axis=1)",
                "(X_train - row).sum(axis=1) ** 2",
            ),
            "That adds the differences before squaring, so they cancel. Square each one first.",
        ),
        Mistake(
            "does not square",
            altered(
                neighbour_score, "((X_train - row) ** 2).sum(axis=1)", "(X_train - row).sum(axis=1)"
            ),
            "That adds the differences with their signs. Square each one first.",
        ),
        Mistake(
            "subtracts the squares",
            altered(neighbour_score, "(X_train - row) ** 2", "abs(X_train**2 - row**2)"),
            "That subtracts squares. Subtract first, and square the difference.",
        ),
        Mistake(
            "ignores the new row",
            altered(neighbour_score, "X_train - row", "X_train"),
            "Those rows are nearest to 0. Measure from `row`.",
        ),
        Mistake(
            "adds the new row",
            altered(neighbour_score, "X_train - row", "X_train + row"),
            "That adds `row` to the training rows. A distance needs their difference.",
        ),
        Mistake(
            "takes the largest difference",
            altered(neighbour_score, ".sum(axis=1)", ".max(axis=1)"),
            "That goes by the largest difference alone. Add up the squares of all of them.",
        ),
        Mistake(
            "uses the first attribute",
            altered(neighbour_score, ".sum(axis=1)", "[:, 0]"),
            "That goes by the first attribute alone. Every column adds to the distance.",
        ),
        Mistake(
            "uses the last attribute",
            altered(neighbour_score, ".sum(axis=1)", "[:, -1]"),
            "That goes by the last attribute alone. Every column adds to the distance.",
        ),
        Mistake(
            "sums down the columns",
            altered(neighbour_score, "axis=1", "axis=0"),
            "That sums down the columns, which gives one distance for each attribute. You need "
            "one for each training row.",
        ),
        Mistake(
            "makes one distance",
            altered(
                neighbour_score,
                "((X_train - row) ** 2).sum(axis=1)",
                "[((X_train - row) ** 2).sum()]",
            ),
            "That is always the first training row's class. Did you get one distance for each "
            "row, or one for the whole table?",
        ),
        Mistake(
            "scales the attributes",
            altered(neighbour_score, "(X_train - row)", "((X_train - row) / X_train.std(axis=0))"),
            "That scales the attributes first. Here they are to be used as they are.",
        ),
        Mistake(
            "skips the nearest row",
            altered(neighbour_score, "[:n]", "[1 : n + 1]"),
            "That skips the nearest row. `row` is a new example, so its nearest training row "
            "counts.",
        ),
        Mistake(
            "skips the nearest, and stops at n",
            altered(neighbour_score, "[:n]", "[1:n]"),
            "That skips the nearest row, and is one row short. Positions start at 0.",
        ),
        Mistake(
            "takes one row too many",
            altered(neighbour_score, "[:n]", "[: n + 1]"),
            "That asks one neighbour too many.",
        ),
        Mistake(
            "takes one row too few",
            altered(neighbour_score, "[:n]", "[: n - 1]"),
            "That asks one neighbour too few. A slice already stops before its end.",
        ),
        Mistake(
            "takes only the nearest",
            altered(neighbour_score, "[:n]", "[:1]"),
            "That is the class of the one nearest row. Ask `n` of them.",
        ),
        Mistake(
            "takes only the n-th",
            altered(neighbour_score, "[:n]", "[n - 1]"),
            "That is the class of the n-th nearest row alone. Ask all the rows up to it.",
        ),
        Mistake(
            "takes the rest",
            altered(neighbour_score, "[:n]", "[n:]"),
            "Those are all the rows but the nearest `n`.",
        ),
        Mistake(
            "takes ranks for positions",
            altered(neighbour_score, "[:n]", ".argsort()[:n]"),
            "That mixes up ranks and positions. One `np.argsort` lists the rows' positions from "
            "near to far.",
        ),
        Mistake(
            "does not sort",
            lambda X, y, row, n: y[:n].mean(),
            "Those are the first `n` rows of the table. The classes have to follow the order of "
            "the distances.",
        ),
        Mistake(
            "averages all the rows",
            lambda X, y, row, n: y.mean(),
            "That is the share of 1s in all the training rows, near or far.",
        ),
        Mistake(
            "divides by all the rows",
            altered(neighbour_score, ".mean()", ".sum() / len(y_train)"),
            "That divides by all the training rows. The score is a share of the `n` neighbours.",
        ),
        Mistake(
            "divides by all the 1s",
            altered(neighbour_score, ".mean()", ".sum() / y_train.sum()"),
            "That divides by all the 1s. The score is a share of the `n` neighbours.",
        ),
        Mistake(
            "counts the 1s",
            altered(neighbour_score, ".mean()", ".sum()"),
            "That is the number of 1s among the neighbours. Return their share.",
        ),
        Mistake(
            "returns the vote",
            altered(
                neighbour_score, "y_train[nearest].mean()", "int(y_train[nearest].mean() > 0.5)"
            ),
            "That is the class with the most votes. Return the share of 1s.",
        ),
        Mistake(
            "averages the positions",
            altered(neighbour_score, "y_train[nearest]", "nearest"),
            "That averages the neighbours' positions. Look up their classes.",
        ),
        Mistake(
            "averages the distances",
            altered(
                neighbour_score,
                "y_train[nearest]",
                "np.linalg.norm(X_train - row, axis=1)[nearest]",
            ),
            "That averages the neighbours' distances. Look up their classes.",
        ),
        Mistake(
            "subtracts the lengths",
            altered(
                neighbour_score,
                "((X_train - row) ** 2).sum(axis=1)",
                "abs(np.linalg.norm(X_train, axis=1) - np.linalg.norm(row))",
            ),
            "That compares how far the two rows are from 0. Subtract them first, attribute by "
            "attribute.",
        ),
        Mistake(
            "takes n for a distance",
            altered(
                neighbour_score,
                "np.argsort(((X_train - row) ** 2).sum(axis=1))[:n]",
                "np.linalg.norm(X_train - row, axis=1) <= n",
            ),
            "That takes every row within a distance of `n`. It is a number of rows.",
        ),
        Mistake(
            "always asks five",
            altered(neighbour_score, "[:n]", "[:5]"),
            "That always asks five neighbours. Use the `n` that is passed in.",
        ),
        Mistake(
            "sorts the classes",
            altered(neighbour_score, "y_train[nearest]", "np.sort(y_train)[:n]"),
            "That sorts by class, so the 0s come first. Sort by distance.",
        ),
        Mistake(
            "divides by the attributes",
            altered(neighbour_score, ".mean()", ".sum() / len(row)"),
            "That divides by the number of attributes. The score is a share of the `n` neighbours.",
        ),
        Mistake(
            "returns the classes",
            altered(neighbour_score, ".mean()", ""),
            "Those are the neighbours' classes. Return the share of 1s among them.",
        ),
        Mistake(
            "gives the winner's share",
            altered(
                neighbour_score,
                "y_train[nearest].mean()",
                "np.bincount(y_train[nearest]).max() / n",
            ),
            "That is the share of whichever class has the most votes. Return the share of 1s, "
            "even if it is small.",
        ),
        Mistake(
            "sorts each attribute",
            altered(
                neighbour_score,
                "((X_train - row) ** 2).sum(axis=1)",
                "(X_train - row) ** 2, axis=0",
            ),
            "That finds neighbours for each attribute by itself. Add the squares up to one "
            "distance for each row.",
        ),
        Mistake(
            "uses one attribute of the new row",
            altered(neighbour_score, "X_train - row", "X_train - row[0]"),
            "That subtracts the new row's first attribute from every column. Each has its own.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "loses rows at equal distances",
            lambda X, y, row, n: len(set(np.square(X - row).sum(axis=1))) < len(X),
            "two training rows are equally far from `row`",
            "Each is a neighbour of its own, so a distance can't stand for a row.",
        ),
        Pitfall(
            "assumes two attributes",
            lambda X, y, row, n: len(row) != 2,
            "there are not exactly two attributes",
            "The distance takes in every column, however many there are.",
        ),
        Pitfall(
            "can't ask every row",
            lambda X, y, row, n: n == len(X),
            "`n` is the number of training rows",
            "Then every row is a neighbour.",
        ),
    ],
    refuses=[KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors, KDTree],
    also_right=[lambda X, y, row, n: y[np.linalg.norm(X - row, axis=1).argsort()][:n].sum() / n],
    hints=[
        "`X_train - row` subtracts the new example from every training row at once.",
        "Sum the squares with `axis=1`. `np.argsort` then gives the positions from near to far.",
    ],
)

# %% [markdown]
# ## Task 3. Gradient descent for a line (3 points)
#
# Gradient descent works for other losses too. Take the line $\hat y = wx + b$ and the mean squared
# error $L = \frac{1}{m}\sum_i (\hat y_i - y_i)^2$, and work out the slopes of $L$ by $w$ and by
# $b$. Write `line_descent_step(x, y, w, b, step_size)`, where `x` and `y` are flat arrays of
# numbers. Return the pair `(w, b)` after one step, with both slopes taken at the old `w` and `b`.


# %%
# Task: line_descent_step
def line_descent_step(x, y, w, b, step_size):
    ### BEGIN SOLUTION
    miss = w * x + b - y
    return w - step_size * 2 * np.mean(miss * x), b - step_size * 2 * np.mean(miss)
    ### END SOLUTION


# %%
check("line_descent_step")
### BEGIN HIDDEN TESTS
assert np.allclose(
    line_descent_step(np.array([1.0, 3]), np.array([0.0, 1]), 1, 0, 0.1), [0.3, -0.3]
)
assert np.allclose(
    line_descent_step(np.arange(3.0), np.array([0.0, 2, 1]), 0.5, 0.5, 7), [0.5, 0.5]
)
### END HIDDEN TESTS

# %%
# Definition: line_descent_step
task = FunctionTask(
    points=3,
    cases=[{"x": np.array([1.0, 2]), "y": np.array([1.0, 3]), "w": 0, "b": 0, "step_size": 0.1}],
    random_case=lambda rng: {
        "x": rng.integers(-3, 4, m := rng.integers(3, 6)).astype(float),
        "y": rng.integers(-3, 4, m).astype(float),
        "w": rng.choice([-1, 0, 0, 0, 0.5, 2]),
        "b": rng.choice([-1, 0, 0, 0, 0.5, 2]),
        "step_size": rng.choice([0.01, 0.1, 0.5]),
    },
    mistakes=[
        Mistake(
            "loses the factor 2",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size / 2),
            "The direction is right, but the step is half as long. What is the derivative of u²?",
        ),
        Mistake(
            "walks uphill",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, -size),
            "That step goes uphill. Step against the slope, and check the order in ŷ − y.",
        ),
        Mistake(
            "sums the rows",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size * len(x)),
            "That is the slope of the sum of squares. The loss is their mean.",
        ),
        Mistake(
            "uses the new w for b",
            lambda x, y, w, b, size: (
                new_w := line_descent_step(x, y, w, b, size)[0],
                line_descent_step(x, y, new_w, b, size)[1],
            ),
            "The slope for b was taken after w had moved. Work out both slopes first.",
        ),
        Mistake(
            "sums, and loses the factor 2",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size * len(x) / 2),
            "That is the slope of half the sum of squares. The loss is a mean, and the derivative "
            "of u² has a factor.",
        ),
        Mistake(
            "walks uphill, and loses the factor 2",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, -size / 2),
            "That step goes uphill, and is half as long. Check the order in ŷ − y, and the "
            "derivative of u².",
        ),
        Mistake(
            "divides twice",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size / len(x)),
            "That divides by the number of rows twice. A mean has already divided.",
        ),
        Mistake(
            "divides by one too few",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size * len(x) / (len(x) - 1)),
            "That divides by m − 1. The loss divides by m.",
        ),
        Mistake(
            "ignores the step size",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, 1),
            "That steps by the whole slope. Where is `step_size`?",
        ),
        Mistake(
            "has no step size for b",
            altered(line_descent_step, "b - step_size * 2", "b - 2"),
            "w is right, but b steps by its whole slope.",
        ),
        Mistake(
            "loses the factor 2 for b",
            altered(line_descent_step, "2 * np.mean(miss)", "np.mean(miss)"),
            "w is right, but b moves half as far as it should. The square is in both slopes.",
        ),
        Mistake(
            "loses the factor 2 for w",
            altered(line_descent_step, "2 * np.mean(miss * x)", "np.mean(miss * x)"),
            "b is right, but w moves half as far as it should. The square is in both slopes.",
        ),
        Mistake(
            "sums for w",
            altered(line_descent_step, "np.mean(miss * x)", "np.sum(miss * x)"),
            "b is right, but the slope by w is a sum over the rows, not a mean.",
        ),
        Mistake(
            "sums for b",
            altered(line_descent_step, "np.mean(miss)", "np.sum(miss)"),
            "w is right, but the slope by b is a sum over the rows, not a mean.",
        ),
        Mistake(
            "multiplies the means",
            altered(line_descent_step, "np.mean(miss * x)", "np.mean(miss) * np.mean(x)"),
            "That multiplies the mean miss by the mean of x. Multiply row by row, and then "
            "average.",
        ),
        Mistake(
            "forgets x",
            altered(line_descent_step, "miss * x", "miss"),
            "That gives w the slope by b. How much does ŷ change for each unit of w?",
        ),
        Mistake(
            "gives b the slope by w",
            altered(line_descent_step, "np.mean(miss)", "np.mean(miss * x)"),
            "That gives b the slope by w. How much does ŷ change for each unit of b?",
        ),
        Mistake(
            "swaps the slopes",
            altered(
                line_descent_step,
                "np.mean(miss * x)",
                "miss.mean()",
                "np.mean(miss)",
                "np.mean(miss * x)",
            ),
            "Each of w and b got the other's slope. Which of them multiplies x?",
        ),
        Mistake(
            "multiplies by w",
            altered(line_descent_step, "miss * x", "miss * w"),
            "The derivative of wx + b by w is not w.",
        ),
        Mistake(
            "multiplies by y",
            altered(line_descent_step, "miss * x", "miss * y"),
            "The slope by w has y where the derivative of wx + b belongs.",
        ),
        Mistake(
            "leaves b out of the line",
            altered(line_descent_step, "x + b - y", "x - y"),
            "Those predictions leave out the intercept.",
        ),
        Mistake(
            "subtracts b",
            altered(line_descent_step, "x + b - y", "x - b - y"),
            "The intercept has the wrong sign in the miss. Are brackets missing around ŷ?",
        ),
        Mistake(
            "squares the miss",
            altered(line_descent_step, "w * x + b - y", "(w * x + b - y) ** 2"),
            "The misses are still squared. What is the derivative of u²?",
        ),
        Mistake(
            "loses the miss's sign",
            altered(line_descent_step, "w * x + b - y", "abs(w * x + b - y)"),
            "That drops each miss's sign, which is what says which way to go.",
        ),
        Mistake(
            "keeps the logistic curve",
            altered(line_descent_step, "w * x + b - y", "1 / (1 + np.exp(-w * x - b)) - y"),
            "That bends the line into a score. Here the prediction is the line itself.",
        ),
        Mistake(
            "takes the logistic step",
            altered(line_descent_step, "w * x + b - y", "(1 / (1 + np.exp(-w * x - b)) - y) / 2"),
            "That is the lesson's step, for a logistic curve and the log loss. Work out the "
            "slopes of this loss.",
        ),
        Mistake(
            "does not move b",
            altered(line_descent_step, " - step_size * 2 * np.mean(miss)", ""),
            "w is right, but b has not moved. It takes a step too.",
        ),
        Mistake(
            "does not move",
            lambda x, y, w, b, size: (w, b),
            "Those are the old w and b. Return them after the step.",
        ),
        Mistake(
            "returns the slopes",
            altered(line_descent_step, "w - step_size * ", "", "b - step_size * ", ""),
            "Those are the slopes. Now take a step against them.",
        ),
        Mistake(
            "returns the step",
            altered(
                line_descent_step, "w - step_size", "-step_size", "b - step_size", "-step_size"
            ),
            "That is the step alone. Start it from the old w and b.",
        ),
        Mistake(
            "does not average",
            altered(line_descent_step, "np.mean", ""),
            "That takes one step for each row. Average the rows' slopes into one for w and one "
            "for b.",
        ),
        Mistake(
            "uses the new b for w",
            lambda x, y, w, b, size: (
                line_descent_step(x, y, w, new_b := line_descent_step(x, y, w, b, size)[1], size)[
                    0
                ],
                new_b,
            ),
            "The slope for w was taken after b had moved. Work out both slopes first.",
        ),
        Mistake(
            "multiplies only y by x",
            altered(line_descent_step, "miss * x", "w * x + b - y * x"),
            "In the slope by w, only y is multiplied by x. Are brackets missing around the miss?",
        ),
        Mistake(
            "multiplies only the prediction by x",
            altered(line_descent_step, "miss * x", "(w * x + b) * x - y"),
            "In the slope by w, only the prediction is multiplied by x. The whole miss should be.",
        ),
        Mistake(
            "doubles only the prediction",
            altered(line_descent_step, "w * x + b - y", "w * x + b - y / 2"),
            "The factor 2 reaches the prediction but not y. Are brackets missing around the miss?",
        ),
        Mistake(
            "puts b inside the product",
            altered(line_descent_step, "w * x + b - y", "w * (x + b) - y"),
            "That multiplies b by w too. The line is wx + b.",
        ),
        Mistake(
            "swaps w and b in the line",
            altered(line_descent_step, "w * x + b - y", "b * x + w - y"),
            "In those predictions, b multiplies x and w is added.",
        ),
        Mistake(
            "leaves x out of the line",
            altered(line_descent_step, "w * x + b - y", "w + b - y"),
            "Those predictions leave out x.",
        ),
        Mistake(
            "leaves out y",
            altered(line_descent_step, " - y\n", "\n"),
            "Those slopes use the predictions in place of the misses. Where is y?",
        ),
        Mistake(
            "swaps x and y",
            lambda x, y, w, b, size: line_descent_step(y, x, w, b, size),
            "That predicts x from y.",
        ),
        Mistake(
            "multiplies by the prediction",
            altered(line_descent_step, "miss * x", "miss * (w * x + b)"),
            "The slope by w has ŷ where its derivative belongs.",
        ),
        Mistake(
            "multiplies by wx",
            altered(line_descent_step, "miss * x", "miss * w * x"),
            "The derivative of wx + b by w has no w in it.",
        ),
        Mistake(
            "multiplies by b",
            altered(line_descent_step, "np.mean(miss)", "np.mean(miss * b)"),
            "w is right, but the derivative of wx + b by b is not b.",
        ),
        Mistake(
            "walks uphill in w",
            altered(line_descent_step, "w - step_size", "w + step_size"),
            "b is right, but w goes uphill. Check the sign of its slope.",
        ),
        Mistake(
            "walks uphill in b",
            altered(line_descent_step, "b - step_size", "b + step_size"),
            "w is right, but b goes uphill. Check the sign of its slope.",
        ),
        Mistake(
            "has no step size for w",
            altered(line_descent_step, "w - step_size * 2", "w - 2"),
            "b is right, but w steps by its whole slope.",
        ),
        Mistake(
            "starts b from w",
            altered(line_descent_step, "b - step_size", "w - step_size"),
            "w is right, but the new b starts from the old w.",
        ),
        Mistake(
            "uses the last row only",
            lambda x, y, w, b, size: line_descent_step(x[-1:], y[-1:], w, b, size / len(x)),
            "Only the last row counts in those slopes. Does your loop add up, or overwrite?",
        ),
        Mistake(
            "uses the first row only",
            lambda x, y, w, b, size: line_descent_step(x[:1], y[:1], w, b, size / len(x)),
            "Only the first row counts in those slopes. Is the `return` inside the loop?",
        ),
        Mistake(
            "divides by 2m",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size / 4),
            "That step is a quarter as long as it should be. Is the 2 below the line, where it "
            "should be above?",
        ),
        Mistake(
            "multiplies by m",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, size * len(x) ** 2),
            "That multiplies the sum by m, where it should divide.",
        ),
        Mistake(
            "doubles twice",
            lambda x, y, w, b, size: line_descent_step(x, y, w, b, 2 * size),
            "That step is twice as long as it should be. The factor 2 comes in only once.",
        ),
        Mistake(
            "scales the old values too",
            altered(
                line_descent_step,
                "w - step_size * 2 * np.mean(miss * x)",
                "step_size * (w - 2 * np.mean(miss * x))",
                "b - step_size * 2 * np.mean(miss)",
                "step_size * (b - 2 * np.mean(miss))",
            ),
            "The step size multiplies the old w and b too. It belongs to the slopes alone.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles the old b",
            lambda x, y, w, b, size: b != 0,
            "the old b is not 0",
            "It belongs in each prediction, and the new b starts from it.",
        ),
        Pitfall(
            "mishandles the old w",
            lambda x, y, w, b, size: w != 0,
            "the old w is not 0",
            "It belongs in each prediction, and the new w starts from it.",
        ),
    ],
    also_right=[
        lambda x, y, w, b, size: (
            np.array([w, b]) + 2 * size / len(x) * np.array([x, x**0]) @ (y - w * x - b)
        )
    ],
    hints=[
        "Start with one row. What is the derivative of (wx + b − y)² by w? And by b?",
        "By the chain rule it is 2(ŷ − y) times the derivative of ŷ. Then average over the rows.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A shop predicts who will return a parcel, with five nearest neighbours on two raw columns: the
# customer's age in years (18 to 80) and yearly spending in cents (0 to 500,000). Removing age
# changes hardly any prediction, so the report says: "Age has nothing to do with returns." What is
# wrong? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: an attribute that mattered would have changed the predictions.
# - **(b)** Age barely counts in these distances, whether or not it matters.
# - **(c)** The model has not had enough steps of gradient descent to learn a weight for age.
# - **(d)** The threshold should be lower than 0.5.

# %%
# Task: parcel_report_flaw
### BEGIN SOLUTION
parcel_report_flaw = "b"
### END SOLUTION

# %%
check("parcel_report_flaw")

# %%
# Definition: parcel_report_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "Only if the model could notice it. Compare a gap of 50 years with one of 10 dollars.",
        "b": "The whole range of ages counts for as much as 62 cents. Scale both columns in a "
        "pipeline, and then try removing age.",
        "c": "Nearest neighbours has no weights and takes no steps. What does it compute?",
        "d": "A threshold acts on the scores. It can't change which rows are the neighbours.",
    },
    hints=["Work out the distance between two customers. Which column decides it?"],
)

# %% [markdown]
# ## Task 5. Flag the bad echoes (3 points)
#
# Each row of the `ionosphere` table is a radar echo from the upper atmosphere, which is `"good"` or
# `"bad"`. A physicist wants the bad ones flagged, and would rather look at a few good ones in vain
# than miss many. Write `found_and_false_alarms(X_train, y_train, X_val, y_val, wanted, threshold)`.
# Each `X` is a DataFrame of numbers, each `y` is a Series of class names, and `wanted` is one of
# the two names.
#
# Fit a pipeline of `StandardScaler()` and `LogisticRegression()` on the training rows. Flag each
# validation row whose score for the class `wanted` is at least `threshold`. Return two counts: the
# flagged rows that are of that class, and the flagged rows that are not.
#
# A fitted model's `classes_` lists the class of each column of `predict_proba`.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

radar = datasets.load("ionosphere")
echoes, new_echoes, kinds, new_kinds = train_test_split(
    radar.X, radar.y, test_size=0.4, stratify=radar.y, random_state=0
)
# Try it in a new cell: found_and_false_alarms(echoes, kinds, new_echoes, new_kinds, "bad", 0.3)
radar


# %%
# Task: found_and_false_alarms
def found_and_false_alarms(X_train, y_train, X_val, y_val, wanted, threshold):
    ### BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    column = list(model.classes_).index(wanted)
    flagged = model.predict_proba(X_val)[:, column] >= threshold
    return np.sum(flagged & (y_val == wanted)), np.sum(flagged & (y_val != wanted))
    ### END SOLUTION


# %%
check("found_and_false_alarms")
### BEGIN HIDDEN TESTS
iris = datasets.load("iris")
parts = iris.X[:90:2], iris.y[:90:2], iris.X[1:90:2], iris.y[1:90:2]
# These two species lie far apart, and at threshold 0 every row is flagged.
assert list(found_and_false_alarms(*parts, "Iris-setosa", 0.5)) == [25, 0]
assert list(found_and_false_alarms(*parts, "Iris-versicolor", 0.5)) == [20, 0]
assert list(found_and_false_alarms(*parts, "Iris-versicolor", 0.0)) == [20, 25]
### END HIDDEN TESTS

# %%
# Probe: found_and_false_alarms
from sklearn.model_selection import train_test_split

from lecture_lib import datasets
from lecture_lib.course.watching import watching


def probe(answer, table, wanted, threshold, seed):
    data = datasets.load(table)
    X_train, X_val, y_train, y_val = train_test_split(
        data.X, data.y, test_size=0.4, stratify=data.y, random_state=seed
    )
    with watching(data.X) as watch:
        result = answer(X_train, y_train, X_val, y_val, wanted, threshold)
    watch.require_honest_test(X_val.index, "validation")
    return result


# %%
# Definition: found_and_false_alarms
from sklearn.preprocessing import MinMaxScaler


def with_another_scaler(X_train, y_train, X_val, y_val, wanted, threshold):
    model = make_pipeline(MinMaxScaler(), LogisticRegression()).fit(X_train, y_train == wanted)
    flagged = y_val[model.predict_proba(X_val)[:, 1] >= threshold]
    return np.sum(flagged == wanted), np.sum(flagged != wanted)


def from_the_weights(X_train, y_train, X_val, y_val, wanted, threshold):
    scaler = StandardScaler().fit(X_train)
    model = LogisticRegression().fit(scaler.transform(X_train), y_train == wanted)
    z = scaler.transform(X_val) @ model.coef_[0] + model.intercept_[0]
    flagged = list(y_val[1 / (1 + np.exp(-z)) >= threshold])
    return [flagged.count(wanted), len(flagged) - flagged.count(wanted)]


task = TableTask(
    points=3,
    cases={
        "the radar echoes, wanting 'bad' at threshold 0.3": {
            "table": "ionosphere",
            "wanted": "bad",
            "threshold": 0.3,
            "seed": 0,
        },
        # Here the classes do not turn up in sorted order.
        "the sonar table, wanting 'rock' at threshold 0.2": {
            "table": "sonar",
            "wanted": "rock",
            "threshold": 0.2,
            "seed": 7,
        },
        "the sonar table, wanting 'mine' at threshold 0.8": {
            "table": "sonar",
            "wanted": "mine",
            "threshold": 0.8,
            "seed": 7,
        },
    },
    mistakes=[
        Mistake(
            "always takes column 1",
            altered(found_and_false_alarms, "[:, column]", "[:, 1]"),
            "That takes column 1, which here is the other class's score. The columns are in "
            "sorted order: look `wanted` up in `classes_`.",
        ),
        Mistake(
            "always takes column 0",
            altered(found_and_false_alarms, "[:, column]", "[:, 0]"),
            "That takes column 0, which here is the other class's score. Look `wanted` up in "
            "`classes_`.",
        ),
        Mistake(
            "flags the other class",
            altered(found_and_false_alarms, "[:, column]", "[:, 1 - column]"),
            "Those rows are flagged by the other class's score. `classes_` has the columns' order.",
        ),
        Mistake(
            "ignores the threshold",
            altered(found_and_false_alarms, ">= threshold", ">= 0.5"),
            "That decides at 0.5, as `predict` does. Compare the scores with `threshold`.",
        ),
        Mistake(
            "flags the low scores",
            altered(found_and_false_alarms, ">= threshold", "< threshold"),
            "Those are the rows below the threshold. A high score should raise the flag.",
        ),
        Mistake(
            "does not scale",
            altered(found_and_false_alarms, "StandardScaler(), ", ""),
            "That is logistic regression on the raw attributes. Put the scaler in front of it.",
        ),
        Mistake(
            "counts every flag as found",
            altered(found_and_false_alarms, "flagged & (y_val == wanted)", "flagged"),
            "The first number counts all the flagged rows, the false alarms among them.",
        ),
        Mistake(
            "counts the misses",
            altered(
                found_and_false_alarms,
                "flagged & (y_val != wanted)",
                "~flagged & (y_val == wanted)",
            ),
            "The second number counts wanted rows that were missed. A false alarm is a flagged "
            "row of the other class.",
        ),
        Mistake(
            "gives shares",
            altered(found_and_false_alarms, "np.sum", "np.mean"),
            "Those are shares of the validation rows. Return counts.",
        ),
        Mistake(
            "takes the classes in the rows' order",
            altered(found_and_false_alarms, "model.classes_", "y_train.unique()"),
            "That takes the other class's column here. The columns are in the order of "
            "`classes_`, not in the order in which the classes turn up.",
        ),
        Mistake(
            "takes the predictions for the truth",
            altered(found_and_false_alarms, "(y_val ", "(model.predict(X_val) "),
            "That sorts the flagged rows by what the model predicts. Sort them by their true "
            "class.",
        ),
        Mistake(
            "flags by z",
            altered(
                found_and_false_alarms,
                "model.predict_proba(X_val)[:, column]",
                "(2 * column - 1) * model.decision_function(X_val)",
            ),
            "That compares z, from `decision_function`, with the threshold. The score is the one"
            " from 0 to 1.",
        ),
        Mistake(
            "flags by the higher score",
            altered(found_and_false_alarms, "[:, column]", ".max(axis=1)"),
            "That flags every row. Do you compare only the score for `wanted` with the threshold?",
        ),
        Mistake(
            "turns the threshold round",
            altered(found_and_false_alarms, ">= threshold", ">= 1 - threshold"),
            "That flags a row where the other class's score is below the threshold. Compare the "
            "score for `wanted` itself.",
        ),
        Mistake(
            "fixes the threshold",
            altered(found_and_false_alarms, ">= threshold", ">= 0.3"),
            "That always decides at 0.3. Use the threshold that is passed in.",
        ),
        Mistake(
            "always wants bad",
            altered(found_and_false_alarms, "== wanted", "== 'bad'", "!= wanted", "!= 'bad'"),
            "That finds no row of the class. Do you compare `y_val` with `wanted`?",
        ),
        Mistake(
            "compares names with numbers",
            altered(found_and_false_alarms, "== wanted", "== 1", "!= wanted", "== 0"),
            "Both counts are 0. `y_val` holds class names, so compare it with `wanted`, not with"
            " a number.",
        ),
        Mistake(
            "finds nothing among the names",
            altered(found_and_false_alarms, "== wanted", "== 1", "!= wanted", "!= 1"),
            "Every flagged row counts as a false alarm there. `y_val` holds class names, so "
            "compare it with `wanted`.",
        ),
        Mistake(
            "does not scale the validation rows",
            altered(
                found_and_false_alarms,
                "model.predict_proba(X_val)[:, column]",
                "model[-1].predict_proba(X_val.to_numpy())[:, column]",
            ),
            "The model learned from scaled rows, and the validation rows went in raw. A pipeline"
            " scales both.",
        ),
        Mistake(
            "uses another scaler",
            with_another_scaler,
            "That scales each column from 0 to 1. Use `StandardScaler`.",
        ),
        Mistake(
            "counts all the wanted rows",
            altered(found_and_false_alarms, "flagged & (y_val == wanted)", "y_val == wanted"),
            "The first number counts all the rows of that class, flagged or not.",
        ),
        Mistake(
            "counts all the other rows",
            altered(found_and_false_alarms, "flagged & (y_val != wanted)", "y_val != wanted"),
            "The second number counts all the rows of the other class, flagged or not.",
        ),
        Mistake(
            "counts the rightly unflagged",
            altered(
                found_and_false_alarms,
                "flagged & (y_val != wanted)",
                "~flagged & (y_val != wanted)",
            ),
            "The second number counts rows of the other class that were not flagged. A false "
            "alarm is flagged.",
        ),
        Mistake(
            "counts every flag as false",
            altered(found_and_false_alarms, "flagged & (y_val != wanted)", "flagged"),
            "The second number counts all the flagged rows, the right ones among them.",
        ),
        Mistake(
            "counts the unflagged",
            altered(found_and_false_alarms, "flagged & (y_val != wanted)", "~flagged"),
            "The second number counts the rows that were not flagged. A false alarm is a flagged"
            " row of the other class.",
        ),
        Mistake(
            "counts flagged and unflagged",
            altered(
                found_and_false_alarms,
                "flagged & (y_val == wanted)",
                "flagged",
                "flagged & (y_val != wanted)",
                "~flagged",
            ),
            "Those are the flagged rows and the rest. Divide the flagged ones by their true class.",
        ),
        Mistake(
            "counts every mistake",
            altered(
                found_and_false_alarms,
                "flagged & (y_val != wanted)",
                "flagged != (y_val == wanted)",
            ),
            "The second number counts all the mistakes, the missed rows among them.",
        ),
        Mistake(
            "counts every right row",
            altered(
                found_and_false_alarms,
                "flagged & (y_val == wanted)",
                "flagged == (y_val == wanted)",
            ),
            "The first number counts all the right decisions, rightly unflagged rows among them.",
        ),
        Mistake(
            "counts right and wrong rows",
            altered(
                found_and_false_alarms,
                "flagged & (y_val == wanted)",
                "flagged == (y_val == wanted)",
                "flagged & (y_val != wanted)",
                "flagged != (y_val == wanted)",
            ),
            "Those are the right and the wrong decisions on all rows. Count only flagged rows.",
        ),
        Mistake(
            "joins with or",
            altered(found_and_false_alarms, "flagged &", "flagged |"),
            "That counts rows which are flagged or of the class. They must be both.",
        ),
        Mistake(
            "takes the lengths",
            altered(found_and_false_alarms, "np.sum", "len"),
            "Each is the number of all validation rows. The length of an array of True and False"
            " counts both.",
        ),
        Mistake(
            "gives shares of each class",
            altered(
                found_and_false_alarms,
                "flagged & (y_val == wanted)",
                "flagged[y_val == wanted]",
                "flagged & (y_val != wanted)",
                "flagged[y_val != wanted]",
                "np.sum",
                "np.mean",
            ),
            "Those are shares of each class's rows. Return counts.",
        ),
        Mistake(
            "takes the classes by their counts",
            altered(found_and_false_alarms, "model.classes_", "y_train.value_counts().index"),
            "That takes the other class's column here. The columns are in sorted order, "
            "whichever class is commoner.",
        ),
        Mistake(
            "ignores the flags",
            altered(found_and_false_alarms, "flagged & ", ""),
            "Those are all the rows of each class, flagged or not. Count only flagged rows.",
        ),
    ],
    caught=[
        (
            "fits on test rows",
            altered(found_and_false_alarms, "fit(X_train, y_train)", "fit(X_val, y_val)"),
        ),
        (
            "tests on training rows",
            lambda X, y, X_val, y_val, *rest: found_and_false_alarms(X, y, X, y, *rest),
        ),
        (
            "fits on test rows",
            altered(
                from_the_weights,
                "scaler.transform(X_val) @ model.coef_[0] + model.intercept_[0]",
                "model.decision_function(scaler.fit_transform(X_val))",
            ),
        ),
    ],
    also_right=[from_the_weights],
    afterwards="At 0.3 the model finds 39 of the 51 bad echoes, with 12 false alarms. At 0.5 it "
    "finds 36, with 4. The model is the same: whether 3 more finds are worth 8 more false alarms "
    "is for the physicist to say.",
    hints=[
        "Print `model.classes_`. Is the score for `wanted` in column 1, as it was in the lesson?",
        "`list(model.classes_).index(wanted)` is the column. Or fit on `y_train == wanted`.",
        "`y_val == wanted` marks the rows of that class, and `&` combines two such marks.",
    ],
)
