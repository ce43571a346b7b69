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
# # Exercise 06. Bias and variance
#
# *30 minutes, and 10 more for the side puzzle · goes with
# [lesson 06](../notebooks/06_bias_and_variance.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("06_bias_and_variance")

# %% [markdown]
# ## Task 1. Four forecasts, by hand (1 point)
#
# At one point $x$ the truth is 10, and the noise has standard deviation 2. There are four equally
# likely training sets, and they lead to the predictions 10, 12, 14 and 16. What is the expected
# squared error on a new reading?

# %%
# Task: four_forecasts_error
### BEGIN SOLUTION
# The average prediction is 13: bias² 9, variance (9 + 1 + 1 + 9) / 4 = 5, and noise 2² = 4.
four_forecasts_error = 9 + 5 + 4
### END SOLUTION

# %%
check("four_forecasts_error")

# %%
# Definition: four_forecasts_error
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


def four_forecasts(truth, sigma, predictions):
    average = sum(predictions) // 4
    squares = [(prediction - average) ** 2 for prediction in predictions]
    bias, variance, noise = abs(average - truth), sum(squares) / 4, sigma**2
    total = bias**2 + variance + noise
    listed = "{}, {}, {} and {}".format(*predictions)
    return ValueTask(
        points=1,
        question=f"At one point $x$ the truth is {truth}, and the noise has standard deviation "
        f"{sigma}. There are four equally likely training sets, and they lead to the predictions "
        f"{listed}. What is the expected squared error on a new reading?",
        answer=total,
        worked=f"The average prediction is {average}, so bias² is ({average} − {truth})² = "
        f"{bias**2}. The variance is the mean squared distance from {average}: "
        f"({' + '.join(map(str, squares))})/4 = {variance:g}. The noise is {sigma}² = {noise}. "
        f"Together, {bias**2} + {variance:g} + {noise} = {total:g}.",
        mistakes=[
            Mistake(
                "leaves out the noise",
                total - noise,
                "That is the error against f. A reading is noisy too.",
            ),
            Mistake(
                "adds σ",
                total - noise + sigma,
                "The last term is the noise's variance, not its standard deviation.",
            ),
            Mistake(
                "does not square the bias",
                bias + variance + noise,
                "The bias goes into the sum squared.",
            ),
            Mistake(
                "leaves out the variance",
                total - variance,
                "That is the error of the average prediction.",
            ),
            Mistake(
                "divides by 3",
                total + variance / 3,
                "These four are all the possibilities, not a sample. Their variance divides by 4.",
            ),
            Mistake(
                "adds the squares up",
                total + 3 * variance,
                "The variance is the mean of the four squared distances, not their sum.",
            ),
            Mistake(
                "measures the variance from the truth",
                total + bias**2,
                "That counts bias² twice. The variance is measured from the average prediction.",
            ),
            Mistake(
                "adds the predictions' standard deviation",
                total - variance + variance**0.5,
                "The middle term is the predictions' variance, not their standard deviation.",
            ),
            Mistake(
                "leaves out the bias",
                variance + noise,
                "That leaves something out. The sum has three terms: bias², variance and noise.",
            ),
        ],
        hints=["Start with the average prediction. Two of the three terms are measured from it."],
    )


def draw_forecasts(rng):
    truth, offsets = int(rng.integers(12, 26)), rng.integers(-3, 4, size=3).tolist()
    average = truth + int(rng.choice([-4, -3, -2, 2, 3, 4]))
    predictions = sorted(average + offset for offset in [*offsets, -sum(offsets)])
    return {"truth": truth, "sigma": int(rng.integers(2, 5)), "predictions": predictions}


task = with_variants(
    four_forecasts, {"truth": 10, "sigma": 2, "predictions": [10, 12, 14, 16]}, draw_forecasts
)

# %% [markdown]
# ## Task 2. A little bias on purpose (3 points)
#
# Here is a learner with no attributes. It sees $m$ independent readings, each with mean `truth`
# and standard deviation `sigma`, and predicts `shrink` times their mean. Write
# `shrunken_mean_terms(truth, sigma, m, shrink)`, which takes four numbers and returns the exact
# `(bias², variance, noise)` for predicting a new reading. Use formulas, not a simulation.
#
# Afterwards, compare the sums for `shrink` = 1 and 0.5, with `truth` 1, `sigma` 2 and `m` 4.


# %%
# Task: shrunken_mean_terms
def shrunken_mean_terms(truth, sigma, m, shrink):
    ### BEGIN SOLUTION
    # The mean of m readings has expected value `truth` and variance σ² / m.
    # In the comparison, the unbiased learner has error 5 and the biased one 4.5.
    return (shrink * truth - truth) ** 2, shrink**2 * sigma**2 / m, sigma**2
    ### END SOLUTION


# %%
check("shrunken_mean_terms")
### BEGIN HIDDEN TESTS
assert np.allclose(shrunken_mean_terms(20, 10, 25, 0.75), [25, 2.25, 100])
assert np.allclose(shrunken_mean_terms(-11, 7, 3, 0), [121, 0, 49])
### END HIDDEN TESTS

# %%
# Definition: shrunken_mean_terms
task = FunctionTask(
    points=3,
    cases=[
        {"truth": 1, "sigma": 2, "m": 4, "shrink": 1},
        {"truth": 1, "sigma": 2, "m": 4, "shrink": 0.5},
        {"truth": -3, "sigma": 3, "m": 5, "shrink": 0.2},
    ],
    random_case=lambda rng: {
        "truth": rng.integers(-5, 6),
        "sigma": rng.integers(1, 5),
        "m": rng.integers(2, 20) if rng.random() < 0.4 else 1,
        "shrink": rng.integers(1, 10) / 10 if rng.random() < 0.55 else 1,
    },
    mistakes=[
        Mistake(
            "does not square the factor",
            lambda f, s, m, c: ((c * f - f) ** 2, c * s**2 / m, s**2),
            "Halving every prediction halves its distance from the average. And its variance?",
        ),
        Mistake(
            "uses one reading's variance",
            lambda f, s, m, c: ((c * f - f) ** 2, c**2 * s**2, s**2),
            "The mean of m readings varies less than one reading does. Where is m?",
        ),
        Mistake(
            "does not square the bias",
            lambda f, s, m, c: (c * f - f, c**2 * s**2 / m, s**2),
            "The first number is the bias itself. Return its square.",
        ),
        Mistake(
            "gives σ as the noise",
            lambda f, s, m, c: ((c * f - f) ** 2, c**2 * s**2 / m, s),
            "The last term is the noise's variance, not its standard deviation.",
        ),
        Mistake(
            "gives the size of the bias",
            altered(
                shrunken_mean_terms, "(shrink * truth - truth) ** 2", "abs(shrink * truth - truth)"
            ),
            "The first number is the size of the bias. Return its square.",
        ),
        Mistake(
            "gives the shortfall",
            altered(shrunken_mean_terms, "(shrink * truth - truth) ** 2", "truth - shrink * truth"),
            "The first number is how far the average prediction falls short. Return the square of "
            "that.",
        ),
        Mistake(
            "squares the average prediction",
            altered(shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(shrink * truth) ** 2"),
            "The first number is the square of the average prediction. The bias is its distance "
            "from the truth.",
        ),
        Mistake(
            "leaves the truth out of the bias",
            altered(shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(shrink - 1) ** 2"),
            "The first number does not depend on `truth`. Shrinking a large value misses by more "
            "than shrinking a small one.",
        ),
        Mistake(
            "squares only the factor",
            altered(
                shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(shrink - 1) ** 2 * truth"
            ),
            "In the first number `truth` is not squared. Square the whole bias.",
        ),
        Mistake(
            "squares only the truth",
            altered(
                shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(1 - shrink) * truth**2"
            ),
            "In the first number only `truth` is squared. Square the whole bias.",
        ),
        Mistake(
            "subtracts the squares",
            altered(
                shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(1 - shrink**2) * truth**2"
            ),
            "The first number is a difference of squares. Subtract first, and then square.",
        ),
        Mistake(
            "sees no bias",
            altered(shrunken_mean_terms, "(shrink * truth - truth) ** 2", "0"),
            "The plain mean has no bias, but this learner multiplies it by `shrink`.",
        ),
        Mistake(
            "divides the bias by m",
            altered(
                shrunken_mean_terms,
                "(shrink * truth - truth) ** 2",
                "(shrink * truth - truth) ** 2 / m",
            ),
            "That divides bias² by m. Do more readings move the average prediction?",
        ),
        Mistake(
            "leaves the factor out of the variance",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "sigma**2 / m"),
            "The second number is the variance of the plain mean. The prediction is `shrink` "
            "times that mean.",
        ),
        Mistake(
            "shrinks by the complement",
            altered(
                shrunken_mean_terms, "shrink**2 * sigma**2 / m", "(1 - shrink) ** 2 * sigma**2 / m"
            ),
            "The variance has the share that is taken away. The prediction is `shrink` times the "
            "mean.",
        ),
        Mistake(
            "divides by the root of m",
            altered(shrunken_mean_terms, "/ m,", "/ m**0.5,"),
            "It is the mean's standard deviation that falls with the root of m. The task asks for "
            "its variance.",
        ),
        Mistake(
            "divides by m squared",
            altered(shrunken_mean_terms, "/ m,", "/ m**2,"),
            "That divides by m twice. The sum of m readings has m times the variance of one.",
        ),
        Mistake(
            "divides by m − 1",
            altered(shrunken_mean_terms, "/ m,", "/ np.float64(m - 1),"),
            "That divides by m − 1, as when a variance is estimated from a sample. Here σ is "
            "known.",
        ),
        Mistake(
            "multiplies by m",
            altered(shrunken_mean_terms, "/ m,", "* m,"),
            "The second number belongs to the sum of the readings, not to their mean.",
        ),
        Mistake(
            "does not square σ in the variance",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "shrink**2 * sigma / m"),
            "The second number has σ, where one reading's variance belongs.",
        ),
        Mistake(
            "squares nothing in the variance",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "shrink * sigma / m"),
            "In the second number, neither σ nor `shrink` is squared.",
        ),
        Mistake(
            "gives the standard deviation",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "shrink * sigma / m**0.5"),
            "The second number is the prediction's standard deviation. Return its variance.",
        ),
        Mistake(
            "uses the noise as the variance",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "sigma**2"),
            "The second number is one reading's variance. The prediction is a shrunken mean of m "
            "readings.",
        ),
        Mistake(
            "divides the noise by m",
            altered(shrunken_mean_terms, "/ m, sigma**2", "/ m, sigma**2 / m"),
            "The noise belongs to one new reading, so m has no part in it.",
        ),
        Mistake(
            "shrinks the noise",
            altered(shrunken_mean_terms, "/ m, sigma**2", "/ m, (shrink * sigma) ** 2"),
            "The noise belongs to the new reading, which the learner does not shrink.",
        ),
        Mistake(
            "leaves out the noise",
            altered(shrunken_mean_terms, "/ m, sigma**2", "/ m, 0"),
            "The new reading is noisy too, so the last term is not 0.",
        ),
        Mistake(
            "takes σ for the variance",
            altered(shrunken_mean_terms, "sigma**2", "sigma"),
            "`sigma` is a standard deviation. Both of the last two terms need the variance.",
        ),
        Mistake(
            "returns the sum",
            lambda *given: sum(shrunken_mean_terms(*given)),
            "That is the whole expected error. Return its three terms.",
        ),
        Mistake(
            "squares only the truth's term",
            altered(
                shrunken_mean_terms, "(shrink * truth - truth) ** 2", "shrink * truth - truth**2"
            ),
            "The square in the first number covers only its last term. Are brackets missing?",
        ),
        Mistake(
            "subtracts the squares the other way",
            altered(
                shrunken_mean_terms,
                "(shrink * truth - truth) ** 2",
                "(shrink * truth) ** 2 - truth**2",
            ),
            "The first number subtracts one square from another. Subtract first, and then square.",
        ),
        Mistake(
            "takes the factor for the prediction",
            altered(shrunken_mean_terms, "(shrink * truth - truth) ** 2", "(shrink - truth) ** 2"),
            "The first number takes `shrink` itself for the average prediction. It multiplies the "
            "mean.",
        ),
        Mistake(
            "puts the truth in the variance",
            altered(
                shrunken_mean_terms, "shrink**2 * sigma**2 / m", "(shrink * truth * sigma) ** 2 / m"
            ),
            "The second number depends on `truth`. Moving all the readings does not change their "
            "spread.",
        ),
        Mistake(
            "leaves m out, and does not square the factor",
            altered(shrunken_mean_terms, "shrink**2 * sigma**2 / m", "shrink * sigma**2"),
            "In the second number `shrink` is not squared, and m is missing.",
        ),
        Mistake(
            "squares the variance",
            altered(
                shrunken_mean_terms, "shrink**2 * sigma**2 / m", "(shrink * sigma**2 / m) ** 2"
            ),
            "The second number squares the mean's variance along with `shrink`. It is a square "
            "already.",
        ),
        Mistake(
            "adds the variance to the noise",
            altered(shrunken_mean_terms, "/ m, sigma**2", "/ m, sigma**2 * (1 + 1 / m)"),
            "The noise belongs to the new reading alone. The mean's own spread is the variance.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "misplaces the factor",
            lambda f, s, m, c: c != 1,
            "`shrink` is not 1",
            "Ask what the factor does to the average prediction, to its variance, and to a new "
            "reading.",
        ),
        Pitfall(
            "misplaces m",
            lambda f, s, m, c: m != 1,
            "there is more than one reading",
            "Which of the three terms do more readings lower, and by what factor?",
        ),
    ],
    also_right=[lambda f, s, m, c: np.square([(1 - c) * f, c * s / np.sqrt(m), s])],
    hints=[
        "What are the expected value and the variance of the mean of m independent readings?",
        "Multiplying by a constant multiplies the expected value by it, and the variance by its "
        "square. The new reading's noise does not depend on the learner.",
    ],
)

# %% [markdown]
# ## Task 3. When variance helps (2 points, optional)
#
# Write `helpful_and_harmful(votes, truth)`. `votes` is an array of 0s and 1s, with a row for each
# of an odd number of fits and a column for each test point. `truth` is a flat array of each
# point's class, with no noise. A point's *usual answer* is the one that most fits give, and its
# *variance* is the share of fits that give the other one. Return three numbers:
#
# 1. the bias: the share of points whose usual answer is wrong;
# 2. the harmful variance: the sum of the variances of the points whose usual answer is right,
#    divided by the number of **all** points;
# 3. the helpful variance: the same for the points whose usual answer is wrong.
#
# To test yourself: the first, plus the second, *minus* the third is `np.mean(votes != truth)`.


# %%
# Task: helpful_and_harmful
def helpful_and_harmful(votes, truth):
    ### BEGIN SOLUTION
    usual = votes.mean(axis=0) > 0.5
    variance = (votes != usual).mean(axis=0)
    wrong = usual != truth
    return wrong.mean(), np.mean(variance * ~wrong), np.mean(variance * wrong)
    ### END SOLUTION


# %%
check("helpful_and_harmful")
### BEGIN HIDDEN TESTS
assert np.allclose(
    helpful_and_harmful(np.array([[1, 0], [1, 0], [1, 0], [1, 1], [0, 1]]), np.array([1, 1])),
    [0.5, 0.1, 0.2],
)
assert np.allclose(helpful_and_harmful(np.array([[1, 0, 1]]), np.array([0, 0, 0])), [2 / 3, 0, 0])
### END HIDDEN TESTS


# %%
# Definition: helpful_and_harmful
def within_each_group(votes, truth):
    bias, harmful, helpful = helpful_and_harmful(votes, truth)
    return bias, harmful / (1 - bias or 1), helpful / (bias or 1)


task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"votes": np.array([[1], [1], [0]]), "truth": np.array([1])},
        {"votes": np.array([[1, 1], [1, 1], [1, 0]]), "truth": np.array([1, 0])},
        {"votes": np.array([[1, 1, 0], [1, 1, 0], [0, 1, 1]]), "truth": np.array([1, 0, 1])},
        {"votes": np.array([[0, 1], [0, 1], [1, 0]]), "truth": np.array([1, 0])},
        {"votes": np.array([[0, 1]]), "truth": np.array([1, 1])},
    ],
    random_case=lambda rng: {
        "votes": rng.integers(0, 2, (rng.choice([3, 5, 5, 7]), 4)),
        "truth": rng.integers(0, 2, 4),
    },
    mistakes=[
        Mistake(
            "swaps the variances",
            lambda votes, truth: np.array(helpful_and_harmful(votes, truth))[[0, 2, 1]],
            "The last two are swapped. Straying from a right answer does harm.",
        ),
        Mistake(
            "gives the error as the bias",
            lambda votes, truth: (np.mean(votes != truth), *helpful_and_harmful(votes, truth)[1:]),
            "The first number is the error of all fits. The bias looks only at the usual answers.",
        ),
        Mistake(
            "averages within each group",
            within_each_group,
            "Each sum is divided by the size of its own group. Divide by the number of all points.",
        ),
        Mistake(
            "takes the mean of an empty group",
            lambda votes, truth: (
                np.array(helpful_and_harmful(votes, truth))
                / [1, 1 - (bias := helpful_and_harmful(votes, truth)[0]), bias]
            ),
            "Each mean is over its own group, which may be empty. Divide by all the points.",
        ),
        Mistake(
            "uses the variance of 0s and 1s",
            altered(helpful_and_harmful, "(votes != usual).mean(axis=0)", "votes.var(axis=0)"),
            "That uses the mean squared distance of the votes, as `np.var` does. Here a point's "
            "variance is the share of fits that give the other answer.",
        ),
        Mistake(
            "measures from the truth",
            altered(helpful_and_harmful, "votes != usual", "votes != truth"),
            "That counts the fits that are wrong. A point's variance counts those that differ "
            "from its usual answer.",
        ),
        Mistake(
            "counts the fits that agree",
            altered(helpful_and_harmful, "votes != usual", "votes == usual"),
            "That counts the fits that give the usual answer. The variance is the share that give "
            "the other one.",
        ),
        Mistake(
            "takes the share of 1s",
            altered(helpful_and_harmful, "(votes != usual).mean(axis=0)", "votes.mean(axis=0)"),
            "That takes the share of 1s as each point's variance. Where the usual answer is 1, it "
            "is the 0s that stray.",
        ),
        Mistake(
            "takes the share of 0s",
            altered(helpful_and_harmful, "(votes != usual).mean(axis=0)", "1 - votes.mean(axis=0)"),
            "That takes the share of 0s as each point's variance. Where the usual answer is 0, it "
            "is the 1s that stray.",
        ),
        Mistake(
            "counts the straying fits",
            altered(
                helpful_and_harmful, "(votes != usual).mean(axis=0)", "(votes != usual).sum(axis=0)"
            ),
            "Those variances are numbers of fits. Each should be a share of the fits.",
        ),
        Mistake(
            "divides the strays by the points",
            altered(
                helpful_and_harmful,
                "(votes != usual).mean(axis=0)",
                "(votes != usual).sum(axis=0) / len(truth)",
            ),
            "That divides the straying fits by the number of points. A point's variance is a "
            "share of the fits.",
        ),
        Mistake(
            "pools the variances",
            altered(
                helpful_and_harmful, "(votes != usual).mean(axis=0)", "(votes != usual).mean()"
            ),
            "That gives every point the same variance, the mean of all. Work out each column's "
            "own.",
        ),
        Mistake(
            "squares the variances",
            altered(
                helpful_and_harmful,
                "(votes != usual).mean(axis=0)",
                "(votes != usual).mean(axis=0) ** 2",
            ),
            "That squares each point's share of straying fits. Here the share itself is the "
            "variance.",
        ),
        Mistake(
            "does not divide by the points",
            altered(helpful_and_harmful, "np.mean(variance", "np.sum(variance"),
            "The last two are plain sums. Divide each by the number of all points.",
        ),
        Mistake(
            "divides by the fits",
            altered(helpful_and_harmful, "np.mean(variance", "np.sum(variance / len(votes)"),
            "That divides the two sums by the number of fits. The points are the columns of "
            "`votes`.",
        ),
        Mistake(
            "divides all three by the fits",
            lambda votes, truth: np.multiply(
                helpful_and_harmful(votes, truth), len(truth) / len(votes)
            ),
            "That divides by the number of fits. The points are the columns of `votes`.",
        ),
        Mistake(
            "divides nothing",
            lambda votes, truth: np.multiply(helpful_and_harmful(votes, truth), len(truth)),
            "Those are sums over the points. Divide each by their number.",
        ),
        Mistake(
            "counts the wrong points",
            altered(helpful_and_harmful, "wrong.mean()", "wrong.sum()"),
            "The first number counts the points whose usual answer is wrong. Return their share.",
        ),
        Mistake(
            "gives the share right",
            altered(helpful_and_harmful, "wrong.mean()", "1 - wrong.mean()"),
            "The first number is the share of points whose usual answer is right.",
        ),
        Mistake(
            "squares the bias",
            altered(helpful_and_harmful, "wrong.mean()", "wrong.mean() ** 2"),
            "The first number is squared. With right and wrong answers, the bias is a plain share.",
        ),
        Mistake(
            "swaps right and wrong",
            altered(helpful_and_harmful, "usual != truth", "usual == truth"),
            "That treats the right usual answers as wrong, and the wrong ones as right.",
        ),
        Mistake(
            "takes the rarer answer",
            altered(helpful_and_harmful, "> 0.5", "< 0.5"),
            "That takes each point's rarer answer as its usual one.",
        ),
        Mistake(
            "does not take a vote",
            altered(helpful_and_harmful, "votes.mean(axis=0) > 0.5", "votes.mean(axis=0)"),
            "That uses the share of 1s as the usual answer. The usual answer is 0 or 1.",
        ),
        Mistake(
            "needs every vote",
            altered(helpful_and_harmful, "votes.mean(axis=0) > 0.5", "votes.min(axis=0)"),
            "That makes the usual answer 1 only if every fit says so. Is a share being cut down "
            "to a whole number?",
        ),
        Mistake(
            "needs one vote",
            altered(helpful_and_harmful, "votes.mean(axis=0) > 0.5", "votes.max(axis=0)"),
            "That makes the usual answer 1 as soon as one fit says so. It takes most of them.",
        ),
        Mistake(
            "needs under half the votes",
            altered(
                helpful_and_harmful,
                "votes.mean(axis=0) > 0.5",
                "votes.sum(axis=0) >= len(votes) // 2",
            ),
            "That makes the usual answer 1 with just under half of the fits. `//` rounds down.",
        ),
        Mistake(
            "takes the first fit",
            altered(helpful_and_harmful, "votes.mean(axis=0) > 0.5", "votes[0]"),
            "That takes the first fit's answers as the usual ones.",
        ),
        Mistake(
            "takes one vote for all points",
            altered(helpful_and_harmful, "votes.mean(axis=0) > 0.5", "votes.mean() > 0.5"),
            "That finds one usual answer for the whole array. Each column has its own.",
        ),
        Mistake(
            "negates the helpful variance",
            altered(
                helpful_and_harmful, ", np.mean(variance * wrong)", ", -np.mean(variance * wrong)"
            ),
            "The third number is a sum of shares, so it is not negative. The minus belongs in the "
            "test.",
        ),
        Mistake(
            "calls all variance harmful",
            altered(helpful_and_harmful, "variance * ~wrong", "variance"),
            "The second number has every point's variance. Keep those whose usual answer is right.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles an empty group",
            lambda votes, truth: helpful_and_harmful(votes, truth)[0] in (0, 1),
            "the usual answers are all right, or all wrong",
            "A sum over no points is 0.",
        ),
        Pitfall(
            "assumes three fits",
            lambda votes, truth: len(votes) > 3,
            "there are more than three fits",
            "Does your code count the fits, or assume their number?",
        ),
    ],
    also_right=[
        lambda votes, truth: np.mean(
            [(1, 0, 1 - e) if e > 0.5 else (0, e, 0) for e in (votes != truth).mean(axis=0)], axis=0
        )
    ],
    hints=[
        "`votes.mean(axis=0)` is the share of 1s at each point. When is the usual answer 1?",
        "Make two arrays with one entry a point: its variance, and whether it is usually wrong.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A team redraws its table of house sales 200 times, and refits its model on each draw. The test
# error is 50, of which the variance is 2. The report says: "So bias² is 48, and a more flexible
# model will remove most of the error." What is wrong? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: what is not variance is bias.
# - **(b)** The variance is low, so they need a stronger penalty instead.
# - **(c)** With 2,000 draws they could have measured bias² by itself.
# - **(d)** Much of the 48 may be noise, which no model of these attributes can remove.

# %%
# Task: house_report_flaw
### BEGIN SOLUTION
house_report_flaw = "d"
### END SOLUTION

# %%
check("house_report_flaw")

# %%
# Definition: house_report_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "Count the terms of the sum. Would even the true function predict every price?",
        "b": "A penalty buys lower variance with bias. How much variance is there to remove?",
        "c": "More draws pin down the average prediction. But what can it be compared with?",
        "d": "Without the true function, bias² and noise come as one number. A more flexible "
        "model is worth a try, but these figures promise nothing.",
    },
    hints=["Which of the three terms can be worked out without knowing f?"],
)

# %% [markdown]
# ## Task 5. Ten clinics, ten trees (3 points)
#
# The table below describes 569 tumours. We deal 400 of them out to ten clinics, 40 to each. Each
# clinic trains a tree of its own that predicts the column `worst_texture` from `mean_texture`. How
# much do their predictions for the other 169 differ? `DecisionTreeRegressor(max_depth=depth)` is a
# tree for numbers: each leaf predicts the mean of its training rows, and the depth `None` means no
# limit.
#
# Write `tree_error_parts(training_sets, X_test, y_test, depth)`. `training_sets` is a list of pairs
# `(X, y)`. Each `X` is a DataFrame with one column, and each `y` is a Series of numbers. Fit one
# tree on each pair, and let it predict the test rows. Return two numbers, each a mean over the test
# rows:
#
# 1. bias² + noise: the squared distance of the trees' average prediction from `y_test`;
# 2. the variance: the mean squared distance of the trees' predictions from their average.
#
# To test yourself: the two add up to the mean of the trees' test MSEs.

# %%
from sklearn.tree import DecisionTreeRegressor

from lecture_lib import datasets

nuclei = datasets.load("breast_cancer_diagnostic").X.sample(frac=1, random_state=0)  # shuffled
texture, worst = nuclei[["mean_texture"]], nuclei["worst_texture"]
clinics = [(texture[start : start + 40], worst[start : start + 40]) for start in range(0, 400, 40)]
# Try it in a new cell, and with None for 3:
# tree_error_parts(clinics, texture[400:], worst[400:], 3)
nuclei[["mean_texture", "worst_texture"]].head(3)


# %%
# Task: tree_error_parts
def tree_error_parts(training_sets, X_test, y_test, depth):
    ### BEGIN SOLUTION
    trees = [DecisionTreeRegressor(max_depth=depth).fit(X, y) for X, y in training_sets]
    predictions = np.array([tree.predict(X_test) for tree in trees])  # a row for each tree
    average = predictions.mean(axis=0)
    return np.mean((average - y_test) ** 2), np.mean((predictions - average) ** 2)
    ### END SOLUTION


# %%
check("tree_error_parts")
### BEGIN HIDDEN TESTS
flowers = datasets.load("iris").X
x, y = flowers.iloc[:, [2]], flowers.iloc[:, 3]
# A tree of one row predicts that row's y everywhere: here 0.2, 1.4 and 2.5.
single_rows = [(x[row : row + 1], y[row : row + 1]) for row in (0, 50, 100)]
by_hand = [np.mean((4.1 / 3 - y[1::10]) ** 2), np.var([0.2, 1.4, 2.5])]
assert np.allclose(list(tree_error_parts(single_rows, x[1::10], y[1::10], 2)), by_hand, atol=0.005)
### END HIDDEN TESTS

# %%
# Probe: tree_error_parts
from lecture_lib import datasets
from lecture_lib.course.watching import watching


def probe(answer, rows, depth):
    nuclei = datasets.load("breast_cancer_diagnostic").X.sample(frac=1, random_state=0)
    X, y = nuclei[["mean_texture"]], nuclei["worst_texture"]
    sets = [(X[start : start + rows], y[start : start + rows]) for start in range(0, 400, rows)]
    with watching(X) as watch:
        result = answer(sets, X[400:], y[400:], depth)
    watch.require_honest_test(range(400, len(X)))
    return result


# %%
# Definition: tree_error_parts
import pandas as pd

from lecture_lib.bias_variance import bias_squared_and_variance


def with_the_library(training_sets, X_test, y_test, depth):
    tree = DecisionTreeRegressor(max_depth=depth, random_state=5)
    predictions = [tree.fit(X.values, y).predict(X_test.values) for X, y in training_sets]
    return np.mean(bias_squared_and_variance(np.array(predictions), y_test.values), axis=1)


def by_subtraction(training_sets, X_test, y_test, depth):
    error, average = 0, 0
    for X, y in training_sets:
        predicted = DecisionTreeRegressor(max_depth=depth).fit(X, y).predict(X_test)
        error += ((predicted - y_test) ** 2).mean() / len(training_sets)
        average += predicted / len(training_sets)
    first = ((average - y_test) ** 2).mean()
    return [first, error - first]


grown = {}


def parts(
    first="np.mean((average - y) ** 2)",
    second="np.mean((each - average) ** 2)",
    average="each.mean(axis=0)",
):
    """An answer with the right trees, given as expressions. `each` has a row for each tree."""

    def answer(training_sets, X_test, y_test, depth):
        if depth not in grown:  # the cases differ in depth, and fitting once keeps the build quick
            trees = [DecisionTreeRegressor(max_depth=depth).fit(*pair) for pair in training_sets]
            grown[depth] = np.array([tree.predict(X_test) for tree in trees])
        names = {"np": np, "each": grown[depth], "y": y_test.to_numpy()}
        names["average"] = eval(average, names)
        return eval(first, names), eval(second, names)

    return answer


def one_tree_for_all(training_sets, *rest):
    return tree_error_parts([map(pd.concat, zip(*training_sets, strict=True))], *rest)


def aligned_by_index(training_sets, X_test, y_test, depth):
    average, variance = parts(first="average")(training_sets, X_test, y_test, depth)
    return ((pd.Series(average) - y_test) ** 2).mean(), variance


task = TableTask(
    points=3,
    cases={
        "ten clinics, at depth 3": {"rows": 40, "depth": 3},
        "four clinics of 100 rows, with no limit on the depth": {"rows": 100, "depth": None},
    },
    tolerance=0.005,
    mistakes=[
        Mistake(
            "ignores the depth",
            altered(tree_error_parts, "max_depth=depth", ""),
            "Those trees have no limit on their depth. Pass `max_depth=depth`.",
        ),
        Mistake(
            "gives the whole error",
            altered(tree_error_parts, "(average - y_test)", "(predictions - y_test.values)"),
            "The first number is the trees' whole error, with the variance in it. Average the "
            "predictions first, and then compare.",
        ),
        Mistake(
            "squares after averaging",
            altered(
                tree_error_parts,
                "np.mean((average - y_test) ** 2)",
                "np.mean(average - y_test) ** 2",
            ),
            "The first number averages over the test rows before squaring, so too high cancels "
            "too low.",
        ),
        Mistake(
            "takes the variance across the test rows",
            altered(
                tree_error_parts,
                "np.mean((predictions - average) ** 2)",
                "predictions.var(axis=1).mean()",
            ),
            "The second number is how one tree's predictions differ from row to row. The variance "
            "is how the trees differ at one row.",
        ),
        Mistake(
            "takes one variance of everything",
            altered(tree_error_parts, "np.mean((predictions - average) ** 2)", "predictions.var()"),
            "The second number is the variance of all the predictions together. Take it at each "
            "test row, and then average.",
        ),
        Mistake(
            "measures the variance from the truth",
            altered(tree_error_parts, "predictions - average", "predictions - y_test.values"),
            "The second number is measured from `y_test`. The variance is measured from the "
            "average prediction.",
        ),
        Mistake(
            "divides by one tree too few",
            altered(
                tree_error_parts,
                "np.mean((predictions - average) ** 2)",
                "predictions.var(axis=0, ddof=1).mean()",
            ),
            "That variance divides by one less than the number of trees, as pandas does. Take the "
            "plain mean, so that the two numbers add up to the error.",
        ),
        Mistake(
            "gives the standard deviation",
            altered(
                tree_error_parts,
                "np.mean((predictions - average) ** 2)",
                "predictions.std(axis=0).mean()",
            ),
            "The second number is a mean of standard deviations, not of variances.",
        ),
        Mistake(
            "keeps only the last tree",
            lambda sets, *rest: tree_error_parts(sets[-1:], *rest),
            "All those predictions come from the last training set. Fitting a model again "
            "replaces what it knew: make a new tree each time, or predict before you refit.",
        ),
        Mistake(
            "takes one average of everything",
            parts(average="each.mean()"),
            "That uses one average of all the predictions. Each test row has its own, over the "
            "trees: give `mean` an axis.",
        ),
        Mistake(
            "compares one average with the truth",
            parts(first="np.mean((each.mean() - y) ** 2)"),
            "The first number uses one average of all the predictions. Each test row has its own, "
            "over the trees.",
        ),
        Mistake(
            "takes the median tree",
            parts(average="np.median(each, axis=0)"),
            "That uses the trees' median prediction. The two parts add up only with their mean.",
        ),
        Mistake(
            "adds the predictions up",
            parts(average="each.sum(axis=0)"),
            "That uses the sum of the trees' predictions as their average. Divide by the number "
            "of trees.",
        ),
        Mistake(
            "divides the predictions by the rows",
            parts(average="each.sum(axis=0) / len(y)"),
            "Your average prediction divides by the number of test rows. It is a mean over the "
            "trees.",
        ),
        Mistake(
            "sums over the trees",
            parts(second="each.var(axis=0).mean() * len(each)"),
            "The second number is a sum over the trees. Divide it by their number.",
        ),
        Mistake(
            "sums the variance over the rows",
            parts(second="each.var(axis=0).sum()"),
            "The second number is a sum over the test rows. Divide it by their number.",
        ),
        Mistake(
            "sums all the squares",
            parts(second="np.sum((each - average) ** 2)"),
            "The second number is a sum over the trees and the test rows. Take the mean over both.",
        ),
        Mistake(
            "sums the first over the rows",
            parts(first="np.sum((average - y) ** 2)"),
            "The first number is a sum over the test rows. Divide it by their number.",
        ),
        Mistake(
            "sums both over the rows",
            parts(first="np.sum((average - y) ** 2)", second="each.var(axis=0).sum()"),
            "Those are sums over the test rows. Return the means.",
        ),
        Mistake(
            "sums everything",
            parts(first="np.sum((average - y) ** 2)", second="np.sum((each - average) ** 2)"),
            "Those are sums of squares. Return the means.",
        ),
        Mistake(
            "divides by the trees twice",
            parts(second="each.var(axis=0).mean() / len(each)"),
            "The second number is divided by the number of trees once too often.",
        ),
        Mistake(
            "does not average the rows",
            parts(first="(average - y) ** 2", second="each.var(axis=0)"),
            "Those are the two parts at each test row. Return the mean of each.",
        ),
        Mistake(
            "does not average the variances",
            parts(second="each.var(axis=0)"),
            "The second entry has each test row's variance. Return their mean.",
        ),
        Mistake(
            "does not average the first",
            parts(first="(average - y) ** 2"),
            "The first entry has each test row's squared distance. Return their mean.",
        ),
        Mistake(
            "does not square the first",
            parts(first="np.mean(abs(average - y))"),
            "The first number is a mean distance. Square each distance.",
        ),
        Mistake(
            "does not square the second",
            parts(second="np.mean(abs(each - average))"),
            "The second number is a mean distance. Square each distance.",
        ),
        Mistake(
            "squares nothing",
            parts(first="np.mean(abs(average - y))", second="np.mean(abs(each - average))"),
            "Those are mean distances. Square each distance.",
        ),
        Mistake(
            "keeps the signs",
            parts(first="np.mean(average - y)"),
            "The first number is a mean miss, with its sign. Square each miss first.",
        ),
        Mistake(
            "keeps the signs, truth first",
            parts(first="np.mean(y - average)"),
            "The first number is a mean miss, in which too high cancels too low. Square each miss "
            "first.",
        ),
        Mistake(
            "lets the trees cancel",
            parts(second="0"),
            "The second number is 0. Distances from an average cancel, so square each before you "
            "take their mean.",
        ),
        Mistake(
            "squares the first twice",
            parts(first="np.mean((average - y) ** 2) ** 2"),
            "The first number is squared twice. A mean squared distance has its square already.",
        ),
        Mistake(
            "takes the root of the first",
            parts(first="np.mean((average - y) ** 2) ** 0.5"),
            "The first number is the root of what is asked for.",
        ),
        Mistake(
            "takes the root of the second",
            parts(second="each.var(axis=0).mean() ** 0.5"),
            "The second number is the root of the variance.",
        ),
        Mistake(
            "takes the variance of the misses",
            parts(first="np.var(average - y)"),
            "The first number is the variance of the misses, which forgives being too high on "
            "every row. Take their mean square.",
        ),
        Mistake(
            "compares with the mean truth",
            parts(first="np.mean((average - y.mean()) ** 2)"),
            "The first number compares with the mean of `y_test`. Each test row has its own truth.",
        ),
        Mistake(
            "compares every pair",
            parts(first="np.mean((average[:, None] - y) ** 2)"),
            "The first number compares every prediction with every row's truth. One of the two is "
            "a column and the other is flat: look at their shapes.",
        ),
        Mistake(
            "takes the variance of the average",
            parts(second="average.var()"),
            "The second number is how the average prediction differs from row to row. The "
            "variance is how the trees differ at one row.",
        ),
        Mistake(
            "takes the variance of the trees' means",
            parts(second="each.mean(axis=1).var()"),
            "The second number is how the trees' overall means differ. Take the variance at each "
            "test row, and then average.",
        ),
        Mistake(
            "takes the variance of the errors",
            parts(second="((each - y) ** 2).mean(axis=1).var()"),
            "The second number is how the trees' MSEs differ. The variance is about their "
            "predictions.",
        ),
        Mistake(
            "takes the variance of all the misses",
            parts(second="np.var(each - y)"),
            "The second number is the variance of the misses from `y_test`. The variance needs "
            "only the predictions.",
        ),
        Mistake(
            "measures only the last tree",
            parts(second="np.mean((each[-1] - average) ** 2)"),
            "The second number has only the last tree's distance from the average. Every tree "
            "counts.",
        ),
        Mistake(
            "compares the last tree with the truth",
            parts(first="np.mean((each[-1] - y) ** 2)"),
            "The first number is the last tree's error. It should be that of the average "
            "prediction.",
        ),
        Mistake(
            "subtracts the variance twice",
            parts(first="np.mean((average - y) ** 2) - each.var(axis=0).mean()"),
            "That takes the variance off the first number. The average prediction's error has "
            "none in it.",
        ),
        Mistake(
            "keeps only the first tree",
            lambda sets, *rest: tree_error_parts(sets[:1], *rest),
            "All those predictions come from the first training set. Does your loop use each "
            "pair, and is the `return` after it?",
        ),
        Mistake(
            "misses the last tree",
            lambda sets, *rest: tree_error_parts(sets[:-1], *rest),
            "That leaves out the last training set.",
        ),
        Mistake(
            "misses the first tree",
            lambda sets, *rest: tree_error_parts(sets[1:], *rest),
            "That leaves out the first training set.",
        ),
        Mistake(
            "fixes the depth",
            altered(tree_error_parts, "max_depth=depth", "max_depth=3"),
            "Those trees have depth 3, whatever is asked for. Pass `max_depth=depth`.",
        ),
        Mistake(
            "pools the clinics",
            one_tree_for_all,
            "That fits on all the clinics' rows together, so nothing varies. Each clinic has its "
            "own tree.",
        ),
        Mistake(
            "aligns by the index",
            aligned_by_index,
            "pandas pairs two Series by their index, and your predictions don't have that of "
            "`y_test`. Compare them as arrays.",
        ),
        Mistake(
            "limits the leaves",
            altered(tree_error_parts, "max_depth=", "max_leaf_nodes="),
            "That limits the number of leaves. Pass `max_depth=depth`.",
        ),
    ],
    caught=[
        ("fits on test rows", altered(tree_error_parts, "fit(X, y)", "fit(X_test, y_test)")),
    ],
    also_right=[with_the_library, by_subtraction],
    afterwards="For the ten clinics, lifting the limit of depth 3 about doubles the variance, from "
    "2.4 to 5.2, and does not lower the first number. So the extra depth only follows each "
    "clinic's own rows. How much of that first number is noise, these data can't say.",
    hints=[
        "Collect the predictions in an array with a row for each tree and a column for each test "
        "row.",
        "`predictions.mean(axis=0)` is the average prediction at each test row. Both numbers are "
        "measured from it.",
    ],
)
