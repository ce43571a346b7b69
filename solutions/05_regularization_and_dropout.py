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
# # Exercise 05. Regularization and dropout
#
# *30 minutes, and 10 more for the side puzzle · goes with
# [lesson 05](../notebooks/05_regularization_and_dropout.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("05_regularization_and_dropout")

# %% [markdown]
# ## Task 1. One training step's sum, by hand (1 point)
#
# Four hidden units have the values 3, 6, 0 and 9, and their weights in $z$ are 1, 2, 5 and −1. The
# intercept is 1. Inverted dropout with rate $q = 0.25$ happens to drop the last unit, and no other.
# What is $z$ in this training step?

# %%
# Task: thinned_sum
### BEGIN SOLUTION
# The survivors are divided by 1 − q. The intercept is not a unit, so it is left alone.
thinned_sum = (3 * 1 + 6 * 2 + 0 * 5) / 0.75 + 1
### END SOLUTION

# %%
check("thinned_sum")

# %%
# Definition: thinned_sum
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


def listed(numbers):
    return "{}, {}, {} and {}".format(*numbers).replace("-", "−")


def one_thinned_sum(values, weights, b, q):
    kept, whole = np.dot(values[:3], weights[:3]), np.dot(values, weights)
    terms = " + ".join(f"{u} · {w}" for u, w in zip(values[:3], weights[:3], strict=True))
    mistakes = [
        Mistake(
            "does not scale", kept + b, "The right unit is gone. What happens to the survivors?"
        ),
        Mistake(
            "divides by q", kept / q + b, "That divides by the chance of being dropped, not kept."
        ),
        Mistake(
            "scales down",
            kept * (1 - q) + b,
            "That shrinks the survivors. They must make up for a loss.",
        ),
        Mistake("drops nothing", whole + b, "That is z at prediction, when dropout is off."),
        Mistake(
            "scales the intercept",
            (kept + b) / (1 - q),
            "The intercept is never dropped or scaled.",
        ),
        Mistake(
            "forgets the intercept",
            kept / (1 - q),
            "That is the weighted sum alone. What else is in z?",
        ),
        Mistake(
            "scales, but drops nothing",
            whole / (1 - q) + b,
            "The scaling is right, but the dropped unit is still in the sum.",
        ),
        Mistake(
            "multiplies by 1 + q",
            kept * (1 + q) + b,
            "Multiplying by 1 + q does not quite undo a loss of the share q. What does?",
        ),
    ]
    if q != 0.25:
        message = "That scales by the share that happened to survive. The scale depends on q alone."
        mistakes.append(Mistake("scales by the survivors", kept / 0.75 + b, message))
    return ValueTask(
        points=1,
        question=f"Four hidden units have the values {listed(values)}, and their weights in $z$ "
        f"are {listed(weights)}. The intercept is {b}. Inverted dropout with rate $q = {q}$ "
        "happens to drop the last unit, and no other. What is $z$ in this training step?",
        answer=kept / (1 - q) + b,
        worked=f"The three survivors add {terms} = {kept}. They are divided by 1 − q = {1 - q:g}, "
        f"which gives {kept / (1 - q):g}. The intercept is neither dropped nor scaled, so "
        f"z = {kept / (1 - q):g} + {b} = {kept / (1 - q) + b:g}.",
        mistakes=mistakes,
        hints=["Write down the mask first: four numbers, one of which is 0."],
    )


def draw_units(rng):
    q, unit = [(0.2, 4), (0.25, 3), (0.4, 3), (0.6, 2)][rng.integers(4)]  # so that z is whole
    values = [*rng.choice(4, 3, replace=False), rng.integers(1, 4)]
    weights = [*rng.integers(1, 5, size=3), rng.choice([-2, -1, 1, 2])]
    return {
        "values": np.multiply(values, unit),
        "weights": weights,
        "b": rng.integers(1, 6),
        "q": q,
    }


task = with_variants(
    one_thinned_sum,
    {"values": [3, 6, 0, 9], "weights": [1, 2, 5, -1], "b": 1, "q": 0.25},
    draw_units,
)

# %% [markdown]
# ## Task 2. Ridge for a line (3 points)
#
# Write `ridge_line(x, y, penalty)`, without a ready-made ridge model. `x` and `y` are flat arrays
# of numbers, and the `x` are not all equal. Return the pair `(w, b)` that minimizes
#
# $$\sum_i (w x_i + b - y_i)^2 + \lambda w^2$$
#
# where $\lambda$ is `penalty`. No loop is needed: work out this expression's slopes (its
# derivatives) by $b$ and by $w$, and set both to 0.


# %%
# Task: ridge_line
def ridge_line(x, y, penalty):
    ### BEGIN SOLUTION
    # The slope by b is 0 when the line passes through the means. That leaves one equation in w.
    dx, dy = x - x.mean(), y - y.mean()
    w = np.sum(dx * dy) / (np.sum(dx**2) + penalty)
    return w, y.mean() - w * x.mean()
    ### END SOLUTION


# %%
check("ridge_line")
### BEGIN HIDDEN TESTS
assert np.allclose(ridge_line(np.array([0.0, 1, 2]), np.array([0.0, 2, 1]), 0), [0.5, 0.5])
assert np.allclose(ridge_line(np.array([9.0, 11]), np.array([13.0, 7]), 4), [-1, 20])
### END HIDDEN TESTS

# %%
# Definition: ridge_line
from sklearn.linear_model import Ridge, ridge_regression

from lecture_lib.least_squares import Polynomial


def draw_points(rng):
    x = rng.permutation(8)[: rng.integers(3, 6)].astype(float)
    return {
        "x": x if rng.random() < 0.4 else np.append(x[1:] - 3, 3 * len(x[1:]) - x[1:].sum()),
        "y": rng.integers(-5, 6, len(x)).astype(float),
        "penalty": rng.choice([0, 0, 0, 0.5, 3, 10]),
    }


task = FunctionTask(
    points=3,
    cases=[
        {"x": np.array([-1.0, 1]), "y": np.array([-2.0, 2]), "penalty": 2},
        {"x": np.array([0.0, 2]), "y": np.array([1.0, 5]), "penalty": 6},
    ],
    random_case=draw_points,
    mistakes=[
        Mistake(
            "ignores the penalty",
            lambda x, y, penalty: ridge_line(x, y, 0),
            "That is plain least squares. The penalty adds 2λw to the slope by w.",
        ),
        Mistake(
            "penalizes the mean error",
            lambda x, y, penalty: ridge_line(x, y, penalty * len(x)),
            "That adds the penalty to the mean of the squared errors. Here it joins their sum.",
        ),
        Mistake(
            "penalizes the intercept",
            lambda x, y, penalty: np.linalg.solve(
                np.array([[x @ x, x.sum()], [x.sum(), len(x)]]) + penalty * np.eye(2),
                [x @ y, y.sum()],
            ),
            "That charges for b as well. Only w is in the penalty.",
        ),
        Mistake(
            "takes the mean as the intercept",
            lambda x, y, penalty: (ridge_line(x, y, penalty)[0], y.mean()),
            "w is right. But the mean of y is the line's height at the mean of x, not at x = 0.",
        ),
        Mistake(
            "does not centre",
            lambda x, y, penalty: (w := x @ y / (x @ x + penalty), np.mean(y - w * x)),
            "That finds w as if b were 0. The two depend on each other.",
        ),
        Mistake(
            "doubles the penalty",
            lambda x, y, penalty: ridge_line(x, y, 2 * penalty),
            "That counts λ twice. The squared errors' slope has a factor 2 as well, and the two "
            "cancel.",
        ),
        Mistake(
            "halves the penalty",
            lambda x, y, penalty: ridge_line(x, y, penalty / 2),
            "That counts only half of λ. What is the derivative of λw²?",
        ),
        Mistake(
            "squares the penalty",
            lambda x, y, penalty: ridge_line(x, y, penalty**2),
            "That charges λ²w². Only w is squared.",
        ),
        Mistake(
            "subtracts the penalty",
            lambda x, y, penalty: ridge_line(x, y, -penalty),
            "That rewards a large weight. Check the sign of λ as you collect the terms in w.",
        ),
        Mistake(
            "divides the penalty by m",
            lambda x, y, penalty: ridge_line(x, y, penalty / len(x)),
            "That weakens λ by the number of rows. Was every term multiplied or divided by m, or "
            "only some?",
        ),
        Mistake(
            "uses the sample covariance",
            lambda x, y, penalty: ridge_line(x, y, penalty * (len(x) - 1)),
            "That adds λ to the sample variance of x. The loss is a sum over the rows, so λ joins "
            "a sum.",
        ),
        Mistake(
            "swaps x and y",
            lambda x, y, penalty: ridge_line(y, x, penalty),
            "That predicts x from y.",
        ),
        Mistake(
            "adds the penalty after dividing",
            altered(ridge_line, "(np.sum(dx**2) + penalty)", "np.sum(dx**2) + penalty"),
            "That adds λ to the finished weight. Are brackets missing?",
        ),
        Mistake(
            "takes the penalty off the top",
            altered(
                ridge_line,
                "np.sum(dx * dy) / (np.sum(dx**2) + penalty)",
                "(np.sum(dx * dy) - penalty) / np.sum(dx**2)",
            ),
            "That takes λ off the numerator. The penalty's slope has a w in it, so it joins the "
            "other terms in w.",
        ),
        Mistake(
            "shrinks by 1 + λ",
            altered(ridge_line, "(np.sum(dx**2) + penalty)", "np.sum(dx**2) / (1 + penalty)"),
            "That divides the plain weight by 1 + λ. How much λ shrinks it depends on the spread "
            "of x.",
        ),
        Mistake(
            "does not centre the squares",
            altered(ridge_line, "dx**2", "x**2"),
            "The denominator has the squares of x itself, not of its distances from the mean.",
        ),
        Mistake(
            "does not centre the products",
            altered(ridge_line, "dx * dy", "x * y"),
            "The numerator has the products of x and y themselves, not of their distances from "
            "the means.",
        ),
        Mistake(
            "does not square",
            altered(ridge_line, "dx**2", "abs(dx)"),
            "The denominator has lost a square.",
        ),
        Mistake(
            "squares the sum",
            altered(ridge_line, "np.sum(dx**2)", "np.sum(dx) ** 2"),
            "The distances from the mean cancel in your denominator. Square each one before you "
            "add them.",
        ),
        Mistake(
            "divides by the spread of y",
            altered(ridge_line, "dx**2", "dy**2"),
            "The denominator has the spread of y. Which of x and y does w multiply?",
        ),
        Mistake(
            "averages the top only",
            altered(ridge_line, "np.sum(dx * dy)", "np.mean(dx * dy)"),
            "The numerator is a mean over the rows, while the denominator is a sum.",
        ),
        Mistake(
            "averages the bottom only",
            altered(ridge_line, "np.sum(dx**2)", "np.mean(dx**2)"),
            "The denominator has a mean over the rows, while the numerator is a sum.",
        ),
        Mistake(
            "mixes two variances",
            altered(
                ridge_line,
                "np.sum(dx * dy) / (np.sum(dx**2) + penalty)",
                "np.cov(x, y)[0, 1] / (np.var(x) + penalty)",
            ),
            "That mixes a division by m − 1, as in `np.cov`, with one by m. The loss has plain "
            "sums.",
        ),
        Mistake(
            "keeps the unpenalized intercept",
            altered(
                ridge_line, "y.mean() - w * x.mean()", "y.mean() - dx @ dy / (dx @ dx) * x.mean()"
            ),
            "w is right, but b belongs to the line with no penalty. Work it out from your own w.",
        ),
        Mistake(
            "adds in the intercept",
            altered(ridge_line, "y.mean() - w * x.mean()", "y.mean() + w * x.mean()"),
            "w is right. Check the sign in b: the line has to pass through the two means.",
        ),
        Mistake(
            "leaves w out of the intercept",
            altered(ridge_line, "y.mean() - w * x.mean()", "y.mean() - x.mean()"),
            "w is right, but b does not depend on it. The line has to pass through the two means.",
        ),
        Mistake(
            "swaps the means",
            altered(ridge_line, "y.mean() - w * x.mean()", "x.mean() - w * y.mean()"),
            "w is right, but in b the means of x and y have changed places.",
        ),
        Mistake(
            "sums for the intercept",
            altered(ridge_line, "y.mean() - w * x.mean()", "y.sum() - w * x.sum()"),
            "w is right, but b is m times too large. Each of the m rows adds one b to the slope.",
        ),
        Mistake(
            "loses the intercept",
            altered(ridge_line, "y.mean() - w * x.mean()", "0"),
            "w is right, but that b belongs to the centred points. Where is the line at x = 0?",
        ),
        Mistake(
            "has no intercept",
            lambda x, y, penalty: (x @ y / (x @ x + penalty), 0),
            "That is the lesson's line through the origin. This one has an intercept too.",
        ),
        Mistake(
            "does not centre, and takes the mean",
            lambda x, y, penalty: (x @ y / (x @ x + penalty), y.mean()),
            "That holds only if x has mean 0. Otherwise w and b depend on each other.",
        ),
        Mistake(
            "scales the sample covariance by m",
            altered(ridge_line, "np.sum(dx * dy)", "len(x) * np.cov(x, y)[0, 1]"),
            "The numerator is too large by m / (m − 1). `np.cov` divides by m − 1, while `np.var` "
            "and `np.mean` divide by m.",
        ),
        Mistake(
            "scales the sample variance by m",
            altered(ridge_line, "np.sum(dx**2)", "len(x) * np.var(x, ddof=1)"),
            "The squares in the denominator are too large by m / (m − 1). The loss has plain sums.",
        ),
        Mistake(
            "multiplies the sums",
            altered(ridge_line, "np.sum(dx * dy)", "np.sum(dx) * np.sum(dy)"),
            "The distances from the means cancel in your numerator. Multiply them row by row, and "
            "then add.",
        ),
        Mistake(
            "adds the penalty before squaring",
            altered(ridge_line, "np.sum(dx**2) + penalty", "np.sum((dx + penalty) ** 2)"),
            "That adds λ to each distance before squaring. It joins the finished sum of squares, "
            "once.",
        ),
        Mistake(
            "turns the ratio over",
            altered(
                ridge_line,
                "np.sum(dx * dy) / (np.sum(dx**2) + penalty)",
                "(np.sum(dx**2) + penalty) / np.sum(dx * dy)",
            ),
            "Your w is upside down. A larger penalty should shrink it.",
        ),
        Mistake(
            "has the wrong sign for w",
            altered(ridge_line, "np.sum(dx * dy)", "-np.sum(dx * dy)"),
            "Your w has the wrong sign. If y rises with x, it is positive.",
        ),
        Mistake(
            "shrinks the intercept",
            altered(
                ridge_line, "y.mean() - w * x.mean()", "np.sum(y - w * x) / (len(x) + penalty)"
            ),
            "w is right, but that shrinks b too. Only w is in the penalty.",
        ),
        Mistake(
            "takes the root of the penalty",
            lambda x, y, penalty: ridge_line(x, y, penalty**0.5),
            "That charges the root of λ. `penalty` is λ itself.",
        ),
        Mistake(
            "mixes a mean and a sum",
            altered(ridge_line, "y.mean() - w * x.mean()", "y.mean() - w * x.sum()"),
            "w is right, but b mixes the mean of y with the sum of x.",
        ),
        Mistake(
            "gives the weight alone",
            lambda x, y, penalty: ridge_line(x, y, penalty)[0],
            "That is w. Return b with it.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "misplaces the penalty",
            lambda x, y, penalty: penalty > 0,
            "the penalty is above 0",
            "Your least squares is right. Take the slope of λw² again, and see that b goes free.",
        ),
        Pitfall(
            "assumes centred x",
            lambda x, y, penalty: x.sum() != 0,
            "the mean of x is not 0",
            "Then w and b depend on each other. Solve for b first, and put that into the sum.",
        ),
    ],
    refuses=[Ridge, ridge_regression, Polynomial],
    also_right=[
        lambda x, y, penalty: np.linalg.solve(
            [[x @ x + penalty, x.sum()], [x.sum(), len(x)]], [x @ y, y.sum()]
        )
    ],
    hints=[
        "The slope by b is 0 when b = mean(y) − w · mean(x). Put that into the sum.",
        "With dx and dy the distances from the means, minimize Σ(w·dx − dy)² + λw².",
    ],
)

# %% [markdown]
# ## Task 3. How much does dropout shake a sum? (2 points, optional)
#
# Inverted dropout keeps the expected value of $z = \sum_j w_j u_j$, but makes it vary from step to
# step. Write `dropout_shake(values, weights, rate)`, which returns the exact **variance** of $z$.
# `values` and `weights` are flat arrays of the $u_j$ and $w_j$. Each unit is dropped independently
# with probability `rate`, which is at least 0 and below 1. Use a formula, not a simulation.


# %%
# Task: dropout_shake
def dropout_shake(values, weights, rate):
    ### BEGIN SOLUTION
    # A mask entry has mean 1 and mean square 1 / (1 − q), so its variance is q / (1 − q).
    # That is a sum of squared weights again: dropout is a relative of the L2 penalty.
    return rate / (1 - rate) * np.sum((weights * values) ** 2)
    ### END SOLUTION


# %%
check("dropout_shake")
### BEGIN HIDDEN TESTS
# The four equally likely sums are 0, 2, −6 and −4.
assert np.isclose(dropout_shake(np.array([1.0, 3]), np.array([1.0, -1]), 0.5), 10)
assert np.isclose(dropout_shake(np.array([7.0]), np.array([1.0]), 0.125), 7)
### END HIDDEN TESTS

# %%
# Definition: dropout_shake
task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"values": np.array([3.0]), "weights": np.array([1.0]), "rate": 0.5},
        {"values": np.array([1.0, 2]), "weights": np.array([2.0, 1]), "rate": 0.2},
        {"values": np.array([1.0, 2]), "weights": np.array([2.0, 1]), "rate": 0},
    ],
    random_case=lambda rng: {
        "values": rng.integers(1, 5, units := rng.choice([1, 1, 3, 4])).astype(float),
        "weights": rng.choice([-3.0, -2, -1, 1, 2, 3], units),
        "rate": rng.choice([0.1, 0.25, 0.5, 0.5, 0.5, 0.5, 0.8]),
    },
    mistakes=[
        Mistake(
            "leaves out the scaling",
            lambda a, w, q: q * (1 - q) * np.sum((w * a) ** 2),
            "That is for a mask of 0s and 1s. Inverted dropout also scales up the survivors.",
        ),
        Mistake(
            "drops all units together",
            lambda a, w, q: q / (1 - q) * np.sum(w * a) ** 2,
            "That squares the whole sum, as if one coin decided for every unit. Each has its own.",
        ),
        Mistake(
            "gives the standard deviation",
            lambda a, w, q: np.sqrt(dropout_shake(a, w, q)),
            "That is the standard deviation. The task asks for the variance.",
        ),
        Mistake(
            "does not square the scale",
            altered(dropout_shake, "rate / (1 - rate)", "rate"),
            "A survivor's scale comes out of a variance squared. That has it only once.",
        ),
        Mistake(
            "swaps dropping and keeping",
            altered(dropout_shake, "rate / (1 - rate)", "(1 - rate) / np.float64(rate)"),
            "That takes `rate` for the chance of being kept. It is the chance of being dropped.",
        ),
        Mistake(
            "gives the mean square",
            altered(dropout_shake, "rate / (1 - rate)", "1 / (1 - rate)"),
            "That adds up the terms' mean squares. A variance also takes away the square of the "
            "mean.",
        ),
        Mistake(
            "has the scale too often",
            altered(dropout_shake, "rate / (1 - rate)", "rate / (1 - rate) ** 2"),
            "That divides by 1 − q once too often. A mask of 0s and 1s does not have variance q.",
        ),
        Mistake(
            "scales down",
            altered(dropout_shake, "rate / (1 - rate)", "rate * (1 - rate) ** 3"),
            "That shrinks the survivors. Inverted dropout divides them by 1 − q.",
        ),
        Mistake(
            "squares the mask's variance",
            altered(dropout_shake, "rate / (1 - rate)", "(rate / (1 - rate)) ** 2"),
            "That squares the mask's variance, which is a mean square already.",
        ),
        Mistake(
            "counts only the survivors",
            altered(dropout_shake, "rate / (1 - rate)", "rate**2 / (1 - rate)"),
            "That counts only how far a kept unit is from its mean. A dropped unit is away from "
            "it too.",
        ),
        Mistake(
            "takes the chance of keeping",
            altered(dropout_shake, "rate / (1 - rate)", "(1 - rate)"),
            "That multiplies by the chance of being kept. Work out the variance of one mask entry.",
        ),
        Mistake(
            "ignores the rate",
            altered(dropout_shake, "rate / (1 - rate) * ", ""),
            "The rate plays no part in that. At rate 0, would z vary at all?",
        ),
        Mistake(
            "squares only the weights",
            altered(dropout_shake, "(weights * values) ** 2", "weights**2 * values"),
            "That squares the weights, but not the values. The mask multiplies their product.",
        ),
        Mistake(
            "squares only the values",
            altered(dropout_shake, "(weights * values) ** 2", "weights * values**2"),
            "That squares the values, but not the weights. The mask multiplies their product.",
        ),
        Mistake(
            "squares nothing",
            altered(dropout_shake, "(weights * values) ** 2", "weights * values"),
            "A constant factor comes out of a variance squared.",
        ),
        Mistake(
            "takes sizes for squares",
            altered(dropout_shake, "(weights * values) ** 2", "abs(weights * values)"),
            "That adds the terms' sizes. A constant factor comes out of a variance squared.",
        ),
        Mistake(
            "forgets the weights",
            altered(dropout_shake, "(weights * values) ** 2", "values**2"),
            "The weights play no part in that. Each term of z is a weight times a value.",
        ),
        Mistake(
            "forgets the values",
            altered(dropout_shake, "(weights * values) ** 2", "weights**2"),
            "The values play no part in that. Each term of z is a weight times a value.",
        ),
        Mistake(
            "multiplies the sums",
            altered(
                dropout_shake,
                "np.sum((weights * values) ** 2)",
                "np.sum(weights**2) * np.sum(values**2)",
            ),
            "That pairs every weight with every value. Each weight goes with its own unit.",
        ),
        Mistake(
            "adds standard deviations",
            altered(
                dropout_shake,
                "np.sum((weights * values) ** 2)",
                "np.sum(abs(weights * values)) ** 2",
            ),
            "That adds the terms' standard deviations. For independent terms it is the variances "
            "that add.",
        ),
        Mistake(
            "averages the units",
            altered(dropout_shake, "np.sum", "np.mean"),
            "That averages over the units. z is their sum.",
        ),
        Mistake(
            "does not add up",
            altered(dropout_shake, "np.sum", ""),
            "Those are the single terms' variances. What is the variance of their sum?",
        ),
        Mistake(
            "gives the mean",
            lambda a, w, q: w @ a,
            "That is the expected value of z, not its variance.",
        ),
        Mistake(
            "takes the spread of the terms",
            lambda a, w, q: np.var(w * a),
            "That is how the terms differ from one another. The task asks how z differs from step "
            "to step.",
        ),
        Mistake(
            "squares the unscaled sum",
            lambda a, w, q: q * (1 - q) * (w @ a) ** 2,
            "That has one coin for all the units, and does not scale up the survivors.",
        ),
        Mistake(
            "loses the brackets",
            altered(dropout_shake, "rate / (1 - rate)", "(rate / 1 - rate)"),
            "That is 0 at any rate. Are brackets missing, or do two terms cancel that should not?",
        ),
        Mistake(
            "squares the scale alone",
            altered(dropout_shake, "rate / (1 - rate)", "1 / (1 - rate) ** 2"),
            "That has the survivors' scale squared, but not the variance of the coin that keeps "
            "or drops them.",
        ),
        Mistake(
            "does not weight the mean square",
            altered(dropout_shake, "rate / (1 - rate)", "(1 / (1 - rate) ** 2 - 1)"),
            "That takes the mean square as if the unit were always kept. Weight it by the chance "
            "of that.",
        ),
        Mistake(
            "keeps the last unit",
            lambda a, w, q: dropout_shake(a[-1:], w[-1:], q),
            "That is the last unit's variance alone. Add up all the units'.",
        ),
        Mistake(
            "stops after one unit",
            lambda a, w, q: dropout_shake(a[:1], w[:1], q),
            "That is the first unit's variance alone. Is the `return` inside your loop?",
        ),
    ],
    pitfalls=[
        Pitfall(
            "combines the units wrongly",
            lambda a, w, q: len(a) > 1,
            "there are several units",
            "One unit's variance is right. How do the variances of independent terms combine?",
        ),
        Pitfall(
            "is right only at a half",
            lambda a, w, q: q != 0.5,
            "the rate is not 0.5",
            "At 0.5, q and 1 − q are the same. Work out one mask entry's variance for any q.",
        ),
        Pitfall(
            "mishandles rate 0",
            lambda a, w, q: q == 0,
            "the rate is 0",
            "Then nothing is ever dropped. Does z vary?",
        ),
    ],
    also_right=[lambda a, w, q: sum(t**2 / (1 - q) - t**2 for t in w * a)],
    hints=[
        "One mask entry is 0 or 1 / (1 − q). Its variance is its mean square minus its mean².",
        "Variances of independent terms add, and a constant factor comes out squared.",
    ],
)

# %% [markdown]
# ## Task 4. Choose the next experiment (1 point)
#
# A colleague has tried three penalties, and has time for one more round. Which is the best use of
# it? Answer with a letter, such as `"a"`.
#
# | λ | Training error | Validation error |
# | --- | --- | --- |
# | 1 | 0.31 | 0.33 |
# | 10 | 0.48 | 0.50 |
# | 100 | 0.60 | 0.60 |
#
# - **(a)** None: take λ = 100, where the gap between the errors has closed.
# - **(b)** Try 1,000 and 10,000.
# - **(c)** Try 0.1 and 0.01.
# - **(d)** None: take λ = 0, which is sure to have the lowest training error.

# %%
# Task: next_penalties
### BEGIN SOLUTION
next_penalties = "c"
### END SOLUTION

# %%
check("next_penalties")

# %%
# Definition: next_penalties
task = ChoiceTask(
    points=1,
    options={
        "a": "A model that learns nothing has no gap either. Which column do you want to be low?",
        "b": "Both errors rise with λ here. Is that a sign of overfitting or of underfitting?",
        "c": "Both errors fall as λ falls, and the best value is at the edge of those tried. The "
        "bottom of the validation curve probably lies beyond it.",
        "d": "It would have, on any data. So what can training error tell you about λ?",
    },
    hints=["Sketch validation error against λ. Which side of the U are these three points on?"],
)

# %% [markdown]
# ## Task 5. Fifteen bottles (3 points)
#
# A lab wants to estimate a wine's alcohol from 12 other measurements, and has only 15 bottles to
# learn from. That is hardly more rows than weights. How strong should the penalty be? Write
# `errors_by_penalty(X_train, y_train, X_val, y_val, penalties)`. Each `X` is a DataFrame of
# numbers, each `y` is a Series of numbers, and `penalties` is a list of values of $\lambda$.
#
# For each penalty, fit scikit-learn's `Ridge` on the training rows. The columns have very different
# units, so put a `StandardScaler()` in front of it. Return two lists, each in the order of
# `penalties`: the training MSEs, and the validation MSEs.

# %%
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

wines = datasets.load("wine").X
bottles, new_bottles, alcohol, new_alcohol = train_test_split(
    wines.drop(columns="alcohol"), wines["alcohol"], train_size=15, random_state=0
)
strengths = [0.01, 1, 10, 1000]
# Try it in a new cell: errors_by_penalty(bottles, alcohol, new_bottles, new_alcohol, strengths)
bottles.head(3)


# %%
# Task: errors_by_penalty
def errors_by_penalty(X_train, y_train, X_val, y_val, penalties):
    ### BEGIN SOLUTION
    training, validation = [], []
    for penalty in penalties:
        model = make_pipeline(StandardScaler(), Ridge(alpha=penalty)).fit(X_train, y_train)
        training.append(mean_squared_error(y_train, model.predict(X_train)))
        validation.append(mean_squared_error(y_val, model.predict(X_val)))
    return training, validation
    ### END SOLUTION


# %%
check("errors_by_penalty")
### BEGIN HIDDEN TESTS
flowers = datasets.load("iris").X
lengths, widths = flowers.iloc[:, [2]], flowers.iloc[:, 3]
errors = errors_by_penalty(
    lengths[::15], widths[::15], lengths[1::15], widths[1::15], [10, 0.5, 90]
)
# With one scaled attribute and 10 rows, the penalty shrinks the plain slope by 10 / (10 + λ).
x, y = lengths.to_numpy()[:, 0], widths.to_numpy()
slopes = np.polyfit(x[::15], y[::15], 1)[0] * 10 / (10 + np.array([[10], [0.5], [90]]))
squares = (y[::15].mean() + slopes * (x - x[::15].mean()) - y) ** 2
by_hand = [squares[:, ::15].mean(axis=1), squares[:, 1::15].mean(axis=1)]
assert np.allclose([list(each) for each in errors], by_hand, atol=0.001)
### END HIDDEN TESTS

# %%
# Probe: errors_by_penalty
from sklearn.model_selection import train_test_split

from lecture_lib import datasets
from lecture_lib.course.watching import watching


def probe(answer, target, rows, penalties):
    wines = datasets.load("wine").X
    X, y = wines.drop(columns=target), wines[target]
    X_train, X_val, y_train, y_val = train_test_split(X, y, train_size=rows, random_state=0)
    with watching(X) as watch:
        result = answer(X_train, y_train, X_val, y_val, penalties)
    watch.require_honest_test(X_val.index, "validation")
    return result


# %%
# Definition: errors_by_penalty
def by_algebra(X_train, y_train, X_val, y_val, penalties):
    S, V = (((X - X_train.mean()) / X_train.std(ddof=0)).to_numpy() for X in (X_train, X_val))
    b, errors = y_train.mean(), []
    for penalty in penalties:
        w = np.linalg.solve(S.T @ S + penalty * np.eye(S.shape[1]), S.T @ (y_train - b))
        errors.append([np.mean((S @ w + b - y_train) ** 2), np.mean((V @ w + b - y_val) ** 2)])
    return np.transpose(errors)


def scaled_once(X_train, y_train, X_val, y_val, penalties):
    scaler = StandardScaler()
    parts = (scaler.fit_transform(X_train), y_train), (scaler.transform(X_val), y_val)
    models = [Ridge(penalty).fit(*parts[0]) for penalty in penalties]
    return [[np.mean((model.predict(X) - y) ** 2) for model in models] for X, y in parts]


def measured_by(error):
    """An answer with the right models, and this expression in `guess` and `y` for their errors."""
    return altered(
        by_algebra,
        "np.mean((S @ w + b - y_train) ** 2)",
        f"(lambda guess, y: {error})(S @ w + b, y_train.to_numpy())",
        "np.mean((V @ w + b - y_val) ** 2)",
        f"(lambda guess, y: {error})(V @ w + b, y_val.to_numpy())",
    )


task = TableTask(
    points=3,
    cases={
        "the alcohol of 15 bottles": {
            "target": "alcohol",
            "rows": 15,
            "penalties": [0.01, 1, 10, 1000],
        },
        "the flavanoids of 20 bottles, with penalties 100, 0.1 and 3": {
            "target": "flavanoids",
            "rows": 20,
            "penalties": [100, 0.1, 3],
        },
    },
    mistakes=[
        Mistake(
            "does not scale",
            altered(scaled_once, "StandardScaler()", "StandardScaler(with_std=False)"),
            "That is ridge on the raw attributes, where the penalty depends on each column's "
            "units. Put the scaler in front of it.",
        ),
        Mistake(
            "ignores the penalty",
            altered(by_algebra, "penalty * np", "np"),
            "Every one of those models has the default penalty, 1. Pass each penalty as `alpha`.",
        ),
        Mistake(
            "turns the penalty over",
            altered(by_algebra, "penalty * np", "1 / penalty * np"),
            "That uses 1/λ, as for `C` in logistic regression. `alpha` is λ itself.",
        ),
        Mistake(
            "gives scores",
            altered(scaled_once, "np.mean((model.predict(X) - y) ** 2)", "model.score(X, y)"),
            "Those come from `score`, which for a regression is not the MSE but a measure called "
            "R².",
        ),
        Mistake(
            "does not square",
            altered(by_algebra, ") ** 2", ").abs()"),
            "Those are mean absolute errors. The task asks for mean squared errors.",
        ),
        Mistake(
            "takes the root",
            lambda *given: by_algebra(*given) ** 0.5,
            "Those are the roots of the MSEs.",
        ),
        Mistake(
            "swaps the lists",
            lambda *given: by_algebra(*given)[::-1],
            "The training errors come first.",
        ),
        Mistake(
            "returns pairs",
            lambda *given: by_algebra(*given).T,
            "That is a pair for each penalty. Return one list of training errors, and one of "
            "validation errors.",
        ),
        Mistake(
            "sorts the penalties",
            altered(by_algebra, "in penalties", "in sorted(penalties)"),
            "Those are in the order of rising penalty. Keep the order of `penalties`.",
        ),
        Mistake(
            "scales the validation rows by themselves",
            altered(by_algebra, "X_train.mean()) / X_train.std", "X.mean()) / X.std"),
            "That scales the validation rows by their own means and spreads. They must get those "
            "of the training rows.",
        ),
        Mistake(
            "scales by the sample's spread",
            altered(by_algebra, "ddof=0", "ddof=1"),
            "That scales by pandas' `std`, which divides by m − 1. `StandardScaler` divides by m.",
        ),
        Mistake(
            "does not scale the validation rows",
            altered(by_algebra, "V @ w", "X_val @ w"),
            "The model learned from scaled rows, but was given the validation rows raw. They need "
            "the same scaler.",
        ),
        Mistake(
            "predicts the raw training rows",
            altered(by_algebra, "S @ w", "X_train @ w"),
            "The model learned from scaled rows, but its training error was taken on the raw ones.",
        ),
        Mistake(
            "predicts raw rows",
            altered(by_algebra, "S @ w", "X_train @ w", "V @ w", "X_val @ w"),
            "The model learned from scaled rows, but was given raw ones to predict. A pipeline "
            "scales both.",
        ),
        Mistake(
            "fits on raw rows",
            altered(
                by_algebra,
                "S.T @ S",
                "(R := (X_train - X_train.mean()).to_numpy()).T @ R",
                "S.T @ (y",
                "R.T @ (y",
                "@ w + b",
                "@ w + b - X_train.mean() @ w",
            ),
            "The model learned from raw rows, but was given scaled ones to predict. A pipeline "
            "scales both.",
        ),
        Mistake(
            "scales to a range",
            altered(by_algebra, "X_train.std(ddof=0)", "(X_train.max() - X_train.min())"),
            "That scales each column by its range. `StandardScaler` uses the standard deviation.",
        ),
        Mistake(
            "scales by all the rows",
            altered(by_algebra, "X_train.std(", "np.vstack([X_train, X_val]).std(0, "),
            "That scales by the spread of all the rows, so the validation rows help to make the "
            "model.",
        ),
        Mistake(
            "has no intercept",
            altered(by_algebra, "y_train.mean(), []", "0, []"),
            "Those models have no intercept. Leave `Ridge` its default, which fits one.",
        ),
        Mistake(
            "scales the target",
            lambda X, y, *rest: by_algebra(X, y, *rest) / y.var(ddof=0),
            "Those are errors in a rescaled target. Scale only the attributes.",
        ),
        Mistake(
            "uses the position as the penalty",
            altered(by_algebra, "in penalties", "in range(len(penalties))"),
            "Those models have the penalties 0, 1, 2 and so on. Use the values in `penalties`, "
            "not their positions.",
        ),
        Mistake(
            "keeps the first penalty",
            altered(by_algebra, "penalty * np", "penalties[0] * np"),
            "Every one of those models has the first penalty. Make a new model for each.",
        ),
        Mistake(
            "keeps the last penalty",
            altered(by_algebra, "penalty * np", "penalties[-1] * np"),
            "Every one of those errors comes from the last penalty. Measure each model before you "
            "change or refit it.",
        ),
        Mistake(
            "ignores the given penalties",
            altered(by_algebra, "in penalties", "in [0.01, 1, 10, 1000]"),
            "Those are the errors for `strengths`. Use the argument `penalties`.",
        ),
        Mistake(
            "squares the penalty",
            altered(by_algebra, "penalty * np", "penalty**2 * np"),
            "That uses λ². `alpha` is λ itself.",
        ),
        Mistake(
            "multiplies the penalty by m",
            altered(by_algebra, "penalty * np", "len(S) * penalty * np"),
            "That multiplies λ by the number of rows. `alpha` is λ itself.",
        ),
        Mistake(
            "has no penalty",
            altered(by_algebra, "penalty * np", "0 * np"),
            "Those models have no penalty at all. Pass each one to `Ridge` as `alpha`.",
        ),
        Mistake(
            "stops after one penalty",
            altered(by_algebra, "in penalties", "in penalties[:1]"),
            "That is the first penalty alone. Is the `return` inside your loop?",
        ),
        Mistake(
            "lists only the last penalty",
            altered(by_algebra, "in penalties", "in penalties[-1:]"),
            "That is the last penalty alone. Start the lists before the loop, and append inside "
            "it.",
        ),
        Mistake(
            "returns the last errors",
            lambda *given: by_algebra(*given)[:, -1],
            "Those are the last penalty's two errors. Collect every penalty's in two lists.",
        ),
        Mistake(
            "returns the first errors",
            lambda *given: by_algebra(*given)[:, 0],
            "Those are the first penalty's two errors. Collect every penalty's in two lists.",
        ),
        Mistake(
            "averages the penalties",
            lambda *given: by_algebra(*given).mean(axis=1),
            "Those are means over the penalties. Return each penalty's own errors.",
        ),
        Mistake(
            "returns the validation errors alone",
            lambda *given: by_algebra(*given)[1],
            "Those are the validation errors. Return the training errors before them.",
        ),
        Mistake(
            "gives the validation errors twice",
            lambda *given: by_algebra(*given)[[1, 1]],
            "Both lists hold validation errors. The first is for the training rows.",
        ),
        Mistake(
            "gives the training errors twice",
            lambda *given: by_algebra(*given)[[0, 0]],
            "Both lists hold training errors. The second is for the validation rows.",
        ),
        Mistake(
            "shares one list",
            lambda *given: [by_algebra(*given).T.ravel()] * 2,
            "Both errors went into one list. `a = b = []` makes one list with two names.",
        ),
        Mistake(
            "squares the mean miss",
            measured_by("np.mean(guess - y) ** 2"),
            "That averages the misses before squaring, so too high cancels too low. Square first.",
        ),
        Mistake(
            "keeps the signs",
            measured_by("np.mean(guess - y)"),
            "Those are mean misses, with their signs. Square each miss first.",
        ),
        Mistake(
            "keeps the signs, truth first",
            measured_by("np.mean(y - guess)"),
            "Those are mean misses, in which too high cancels too low. Square each miss first.",
        ),
        Mistake(
            "adds the squares up",
            measured_by("np.sum((guess - y) ** 2)"),
            "Those are sums of squared misses. Divide each by its number of rows.",
        ),
        Mistake(
            "takes the variance of the misses",
            measured_by("np.var(guess - y)"),
            "Those are the variances of the misses, which forgive a model that is too high on "
            "every row. Take the mean square.",
        ),
        Mistake(
            "compares every pair",
            measured_by("np.mean((guess[:, None] - y) ** 2)"),
            "That compares every prediction with every row's truth. One of the two is a column "
            "and the other is flat: look at their shapes.",
        ),
        Mistake(
            "divides by the training rows",
            altered(
                by_algebra,
                "np.mean((V @ w + b - y_val) ** 2)",
                "np.sum((V @ w + b - y_val) ** 2) / len(S)",
            ),
            "The validation errors are divided by the number of training rows.",
        ),
        Mistake(
            "adds the penalty to the training error",
            altered(by_algebra, "y_train) ** 2)", "y_train) ** 2) + penalty * w @ w"),
            "Your training errors include the penalty. It guides the fit, but is no part of the "
            "MSE.",
        ),
        Mistake(
            "takes one minus the score",
            measured_by("np.mean((guess - y) ** 2) / y.var()"),
            "Those are 1 minus `score`, which for a regression is the MSE divided by the variance "
            "of y. Use the MSE itself.",
        ),
        Mistake(
            "keeps a scorer's sign",
            lambda *given: -by_algebra(*given),
            "Those are the MSEs with a minus sign, as scikit-learn's `neg_` scorers give them.",
        ),
    ],
    caught=[
        ("fits on test rows", altered(scaled_once, "scaler.transform", "scaler.fit_transform")),
        (
            "fits on test rows",
            altered(
                errors_by_penalty, "model.predict(X_val", "model.fit(X_val, y_val).predict(X_val"
            ),
        ),
        (
            "tests on training rows",
            lambda X, y, X_val, y_val, penalties: errors_by_penalty(X, y, X, y, penalties),
        ),
    ],
    also_right=[by_algebra, scaled_once],
    afterwards="For the alcohol, training error rises with every rise in λ, so it would choose "
    "0.01. That model has the worst validation error of the four, worse even than the nearly flat "
    "one at 1,000. The best of them is λ = 10.",
    hints=[
        "For each penalty, make `make_pipeline(StandardScaler(), Ridge(alpha=...))`.",
        "Fit each model once, on the training rows. Then use `mean_squared_error(truth, "
        "predictions)` twice, and append to two lists.",
    ],
)
