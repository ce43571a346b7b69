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
# # Exercise 13. Calibration
#
# *30 minutes, and 10 more for the side puzzle · goes with
# [lesson 13](../notebooks/13_calibration.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check below
# it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this: then it
# counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("13_calibration")

# %% [markdown]
# ## Task 1. Rain, by hand (1 point)
#
# A forecaster gives rain the probabilities 0.9, 0.6, 0.2 and 0.5 on four days. It rains on the
# first and the third. What is the Brier score? Give three decimals, or write the arithmetic.

# %%
# Task: rain_brier
### BEGIN SOLUTION
rain_brier = (0.1**2 + 0.6**2 + 0.8**2 + 0.5**2) / 4
### END SOLUTION

# %%
check("rain_brier")

# %%
# Definition: rain_brier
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

DAYS = ["first", "second", "third", "fourth"]
FIRST_FORECASTS = [0.9, 0.6, 0.2, 0.5]


def rain_forecasts(forecasts, rainy):
    q, y = np.array(forecasts), np.isin(range(4), rainy).astype(int)
    gaps = abs(q - y)
    total = np.sum(gaps**2)
    swapped = Mistake(
        "swaps rain and dry",
        np.mean((1 - gaps) ** 2),
        "That takes the truth to be 0 on a rainy day, and 1 on a dry one.",
    )
    return ValueTask(
        points=1,
        tolerance=0.001,
        question=f"A forecaster gives rain the probabilities {q[0]}, {q[1]}, {q[2]} and {q[3]} on "
        f"four days. It rains on the {DAYS[rainy[0]]} and the {DAYS[rainy[1]]}. What is the Brier "
        "score? Give three decimals, or write the arithmetic.",
        answer=total / 4,
        worked=f"The truth on the four days is {listed(y, ', ')}, so the gaps are "
        f"{listed(gaps, ', ')}. Their squares add up to {listed(gaps**2, ' + ')} = {total:.2f}, "
        f"and the mean is {total:.2f}/4 = {total / 4:.4g}.",
        mistakes=[
            Mistake("gives the sum", total, "That is the sum. The Brier score is a mean."),
            Mistake("does not square", gaps.mean(), "That is the mean gap. Square each gap first."),
            Mistake(
                "sums over both classes",
                total / 2,
                "That counts each gap twice, for rain and for dry, or divides by 2 days in place "
                "of 4.",
            ),
            *[swapped] * (forecasts != FIRST_FORECASTS),  # with those, it gives the right number
            Mistake("takes the root", np.sqrt(total / 4), "That is the root of the Brier score."),
            Mistake(
                "squares the mean gap",
                gaps.mean() ** 2,
                "That is the square of the mean gap. Square each gap before you average.",
            ),
            Mistake("divides by 3", total / 3, "That divides by 3, and there are four days."),
            Mistake("gives log loss", -np.log(1 - gaps).mean(), "That is the log loss."),
        ],
        also_right=[round(total / 4, 3)],
        hints=["The truth is 1 on a rainy day and 0 on a dry one. How far off is each forecast?"],
    )


def listed(numbers, between):
    return between.join(f"{number:.2g}" for number in numbers)


def draw_forecasts(rng):
    rainy = sorted(rng.choice(4, 2, replace=False).tolist())
    return {"forecasts": (rng.choice(range(1, 10), 4, replace=False) / 10).tolist(), "rainy": rainy}


first = {"forecasts": FIRST_FORECASTS, "rainy": [0, 2]}
task = with_variants(rain_forecasts, first, draw_forecasts)

# %% [markdown]
# ## Task 2. How far from the diagonal? (3 points)
#
# A small tree gives only a few different probabilities, so each of them can be its own bin. Write
# `mean_calibration_gap(y_true, probabilities)`. `y_true` is an array of 0s and 1s, and
# `probabilities` is an array of the same length. For each distinct probability, take the absolute
# gap between it and the share of 1s among its rows. Return the mean of these gaps, each weighted by
# its number of rows. (This is often called the expected calibration error.)


# %%
# Task: mean_calibration_gap
def mean_calibration_gap(y_true, probabilities):
    ### BEGIN SOLUTION
    levels, rows = np.unique(probabilities, return_counts=True)
    gaps = [abs(y_true[probabilities == q].mean() - q) for q in levels]
    return np.average(gaps, weights=rows)
    ### END SOLUTION


# %%
check("mean_calibration_gap")
### BEGIN HIDDEN TESTS
assert np.isclose(mean_calibration_gap(np.array([1, 0, 0, 0]), np.full(4, 0.25)), 0)
assert np.isclose(mean_calibration_gap(np.array([1, 1, 0]), np.array([0.05, 0.95, 0.95])), 1.85 / 3)
### END HIDDEN TESTS

# %%
# Definition: mean_calibration_gap
MEAN = "np.average(gaps, weights=rows)"


def gap_changed(*edits):
    return altered(mean_calibration_gap, *edits)


task = FunctionTask(
    points=3,
    cases=[
        {"y_true": np.array([1, 0]), "probabilities": np.array([0.8, 0.8])},
        {"y_true": np.array([1, 0, 1]), "probabilities": np.array([0.9, 0.9, 0.3])},
        {"y_true": np.array([1, 1, 0, 0]), "probabilities": np.array([0.421, 0.421, 0.424, 0.424])},
        {"y_true": np.array([1, 0, 0, 1]), "probabilities": np.array([1.0, 1.0, 0.0, 0.0])},
    ],
    random_case=lambda rng: {
        "y_true": rng.integers(0, 2, 8),
        "probabilities": rng.choice([0.1, 0.4, 0.8], 8),
    },
    mistakes=[
        Mistake(
            "compares row by row",
            lambda y, q: np.mean(np.abs(y - q)),
            "That compares each row's 0 or 1 with its probability. Compare each group's share.",
        ),
        Mistake(
            "does not weight the groups",
            lambda y, q: np.mean([abs(y[q == level].mean() - level) for level in np.unique(q)]),
            "That counts a small group as much as a large one. Weight each by its rows.",
        ),
        Mistake(
            "lets the gaps cancel",
            lambda y, q: abs(y.mean() - q.mean()),
            "Gaps above and below the diagonal have cancelled. Take each one's absolute value.",
        ),
        Mistake(
            "keeps the signs",
            gap_changed("abs(", "("),
            "That keeps each gap's sign, so gaps above and below the diagonal cancel.",
        ),
        Mistake(
            "keeps the signs, probability first",
            gap_changed("abs(", "-("),
            "That keeps each gap's sign, so too high and too low cancel. Take each absolute value.",
        ),
        Mistake(
            "squares the gaps",
            gap_changed("- q)", "- q) ** 2"),
            "That squares the gaps. Take their absolute values.",
        ),
        Mistake(
            "takes the root of the squares",
            gap_changed("- q)", "- q) ** 2", "=rows)", "=rows) ** 0.5"),
            "That is the root of the mean squared gap. Average the absolute gaps.",
        ),
        Mistake(
            "gives the Brier score",
            lambda y, q: np.mean((y - q) ** 2),
            "That is the Brier score, which compares row by row. Compare each group's share.",
        ),
        Mistake(
            "adds the gaps up",
            gap_changed(MEAN, "sum(gaps)"),
            "That is the plain sum of the gaps. Weight each by its share of the rows.",
        ),
        Mistake(
            "does not divide",
            gap_changed(MEAN, "np.dot(gaps, rows)"),
            "That is the weighted sum. Divide it by the sum of the weights.",
        ),
        Mistake(
            "divides by the groups",
            gap_changed(MEAN, "np.dot(gaps, rows) / len(levels)"),
            "That divides the weighted sum by the number of groups. The weights add up to the "
            "number of rows.",
        ),
        Mistake(
            "divides twice",
            gap_changed(MEAN, MEAN + " / len(levels)"),
            "That divides by the number of groups as well. A weighted mean is divided only by the "
            "sum of its weights.",
        ),
        Mistake(
            "divides without weighting",
            gap_changed(MEAN, "sum(gaps) / sum(rows)"),
            "That divides by the number of rows, but counts each gap once. Weight each by its "
            "rows.",
        ),
        Mistake(
            "weights by the probability",
            gap_changed("=rows", "=levels"),
            "That weights each gap by its probability. Weight it by its number of rows.",
        ),
        Mistake(
            "weights by the positives",
            gap_changed(
                MEAN, "np.dot(gaps, [y_true[probabilities == q].sum() for q in levels]) / sum(rows)"
            ),
            "That weights each gap by its group's 1s. All of a group's rows count.",
        ),
        Mistake(
            "weights twice",
            gap_changed(MEAN, "np.dot(gaps, rows**2) / sum(rows)"),
            "That counts each group once for each of its rows, and weights it too. Go through the "
            "distinct probabilities.",
        ),
        Mistake(
            "takes the largest gap",
            gap_changed(MEAN, "max(gaps)"),
            "That is the largest gap. Return the weighted mean.",
        ),
        Mistake(
            "returns the gaps",
            gap_changed(MEAN, "gaps"),
            "Those are the single groups' gaps. Return their weighted mean.",
        ),
        Mistake(
            "counts the 1s",
            gap_changed(".mean()", ".sum()"),
            "That compares a probability with its group's number of 1s. Make that a share.",
        ),
        Mistake(
            "divides the 1s by all rows",
            gap_changed(".mean()", ".sum() / len(y_true)"),
            "That takes a group's 1s as a share of all the rows. It should be a share of that "
            "group.",
        ),
        Mistake(
            "takes the share of 0s",
            lambda y, q: mean_calibration_gap(1 - y, q),
            "That compares each probability with the share of 0s. It is the probability of a 1.",
        ),
        Mistake(
            "takes the overall share",
            gap_changed("y_true[probabilities == q]", "y_true"),
            "That compares each probability with the share of 1s in all the rows. Use its own "
            "rows.",
        ),
        Mistake(
            "groups by a threshold",
            gap_changed("== q", ">= q"),
            "That takes the rows at or above each probability. A group has just the rows equal to "
            "it.",
        ),
        Mistake(
            "keeps the last group",
            gap_changed(MEAN, "gaps[-1] * rows[-1] / sum(rows)"),
            "That has only the highest probability's group. Add each group to the total, and "
            "don't overwrite it.",
        ),
        Mistake(
            "stops after one group",
            gap_changed(MEAN, "gaps[0] * rows[0] / sum(rows)"),
            "That has only the lowest probability's group. Is your `return` inside the loop?",
        ),
        Mistake(
            "skips the last group",
            gap_changed(MEAN, "np.dot(gaps[:-1], rows[:-1]) / sum(rows)"),
            "That leaves out the group with the highest probability.",
        ),
        Mistake(
            "mismatches the weights",
            gap_changed("=rows", "=np.sort(rows)[::-1]"),
            "The weights are sorted by size, as `value_counts` sorts them, and the gaps are not. "
            "Keep each with its own group.",
        ),
        Mistake(
            "averages by the positives",
            gap_changed(
                MEAN, "np.average(gaps, weights=[sum(y_true[probabilities == q]) for q in levels])"
            ),
            "That is a mean weighted by each group's 1s. Its 0s count too.",
        ),
        Mistake(
            "multiplies by the probability",
            gap_changed(MEAN, "np.dot(gaps, rows * levels) / sum(rows)"),
            "That multiplies each gap by its probability too. The only weight is the number of "
            "rows.",
        ),
        Mistake(
            "takes the group's size for its share",
            gap_changed("y_true[probabilities == q].mean()", "np.mean(probabilities == q)"),
            "That compares each probability with its group's share of the rows. You need the "
            "share of 1s within the group.",
        ),
        Mistake(
            "divides the 1s by all the 1s",
            gap_changed(".mean()", ".sum() / y_true.sum()"),
            "That takes a group's 1s as a share of all the 1s. It should be a share of that "
            "group's rows.",
        ),
        Mistake(
            "takes the group's accuracy",
            gap_changed(
                "y_true[probabilities == q].mean()",
                "np.mean(y_true[probabilities == q] == (q >= 0.5))",
            ),
            "That compares each probability with its group's accuracy. Compare it with the share "
            "of 1s.",
        ),
        Mistake(
            "takes the mean probability",
            gap_changed("- q)", "- probabilities.mean())"),
            "That compares each group with the mean of all the probabilities. Use the group's own.",
        ),
        Mistake(
            "picks rows by their label",
            gap_changed("y_true[probabilities == q].mean()", "y_true[probabilities == q][0]"),
            "That takes only the first label of each group. You need the share of 1s among all "
            "its rows.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "uses bins",
            lambda y, q: np.any(np.diff(np.unique(q)) < 0.05),
            "two different probabilities lie close together",
            "Each distinct probability is its own group, so don't round them or sort them into "
            "wider bins.",
        ),
        Pitfall(
            "mishandles 0 and 1",
            lambda y, q: 0 in q or 1 in q,
            "a probability is exactly 0 or 1",
            "Those are groups like any other.",
        ),
        Pitfall(
            "skips single rows",
            lambda y, q: 1 in np.unique(q, return_counts=True)[1],
            "a group has just one row",
            "Its share of 1s is 0 or 1, and it counts like any other.",
        ),
    ],
    also_right=[lambda y, q: sum(abs(np.sum((y - q)[q == level])) for level in set(q)) / len(y)],
    hints=[
        "`np.unique(probabilities)` lists the groups, and `probabilities == q` marks one's rows.",
        "Add up (rows in the group) × (its gap), and divide by the number of rows.",
    ],
)

# %% [markdown]
# ## Task 3. Undo a balanced sample (2 points, optional)
#
# To balance the classes, someone kept every positive row but only a random share `kept` of the
# negatives. Their model is calibrated on that sample, so in the real population its probabilities
# are too high. Write `undo_undersampling(q, kept)`. `q` is an array of the model's probabilities,
# each below 1, and `kept` is a number above 0 and at most 1. Return the array of probabilities that
# are calibrated for the population.
#
# To find the formula, picture 100 sampled rows that all have the probability $q$. How many of them
# are positive, how many negative, and how many negatives did those stand for?


# %%
# Task: undo_undersampling
def undo_undersampling(q, kept):
    ### BEGIN SOLUTION
    # For every q positives, the sample has 1 − q negatives and the population (1 − q) / kept.
    return q / (q + (1 - q) / kept)
    ### END SOLUTION


# %%
check("undo_undersampling")
### BEGIN HIDDEN TESTS
assert np.allclose(undo_undersampling(np.array([0.5, 0.99]), 1 / 99), [0.01, 0.5])
### END HIDDEN TESTS

# %%
# Definition: undo_undersampling
task = FunctionTask(
    points=2,
    optional=True,
    cases=[
        {"q": np.array([0.5]), "kept": 0.25},
        {"q": np.array([0.2, 0.8]), "kept": 1.0},
        {"q": np.array([0.0, 0.6]), "kept": 0.5},
    ],
    random_case=lambda rng: {"q": rng.integers(1, 100, 3) / 100, "kept": rng.integers(1, 10) / 10},
    mistakes=[
        Mistake(
            "scales the probability",
            lambda q, kept: q * kept,
            "That scales the probability itself. It is the number of negatives that has changed.",
        ),
        Mistake(
            "corrects the wrong way",
            lambda q, kept: q / (q + (1 - q) * kept),
            "That raises the probabilities. The population has more negatives than the sample.",
        ),
        Mistake(
            "returns the odds",
            lambda q, kept: q * kept / (1 - q),
            "That is positives for each negative. A probability is a share of both together.",
        ),
        Mistake(
            "changes nothing",
            lambda q, kept: q,
            "Those are the sample's probabilities. The population has more negatives for each "
            "positive.",
        ),
        Mistake(
            "divides the probability",
            lambda q, kept: q / kept,
            "That raises the probabilities, even above 1. It is the negatives that were thinned "
            "out.",
        ),
        Mistake(
            "caps the divided probability",
            lambda q, kept: np.minimum(q / kept, 1),
            "That raises the probabilities. It is the negatives that were thinned out.",
        ),
        Mistake(
            "gives the negatives' share",
            lambda q, kept: 1 - undo_undersampling(q, kept),
            "That is the share of negatives in the population. Return that of the positives.",
        ),
        Mistake(
            "swaps the classes",
            lambda q, kept: undo_undersampling(1 - q, kept),
            "That takes q for the share of negatives. It is the share of positives.",
        ),
        Mistake(
            "keeps the sample's total",
            lambda q, kept: 1 - (1 - q) / kept,
            "That restores the negatives, but not the total, which has grown with them.",
        ),
        Mistake(
            "thins the negatives again",
            lambda q, kept: 1 - (1 - q) * kept,
            "That thins the negatives out once more. The population has more of them, and a larger "
            "total.",
        ),
        Mistake(
            "counts the sampled negatives twice",
            lambda q, kept: q / (1 + (1 - q) / kept),
            "Your total is too large. It should hold the same positives as the top of the "
            "fraction, and the population's negatives, once each.",
        ),
        Mistake(
            "uses the dropped share",
            lambda q, kept: q / (q + (1 - q) / np.float64(1 - kept)),
            "That uses the share that was dropped. `kept` is the share that stayed.",
        ),
        Mistake(
            "counts only the dropped negatives",
            lambda q, kept: q / (q + (1 - q) * (1 / kept - 1)),
            "That counts only the negatives that were dropped. The sampled ones belong to the "
            "population too.",
        ),
        Mistake(
            "takes all sampled rows for negatives",
            lambda q, kept: q / (q + 1 / kept),
            "That scales up all the sampled rows as negatives. Only a share 1 − q of them is.",
        ),
        Mistake(
            "lacks a bracket",
            lambda q, kept: q / (q + 1 - q / kept),
            "That divides only q by `kept`, and not all of 1 − q. Is a bracket missing?",
        ),
        Mistake(
            "lacks the outer bracket",
            lambda q, kept: 1 + (1 - q) / kept,
            "That divides q by itself, and then adds the negatives. Is a bracket missing?",
        ),
        Mistake(
            "scales the positives twice",
            lambda q, kept: q * kept / (q * kept + (1 - q) / kept),
            "That corrects twice: fewer positives and more negatives. Every positive was kept.",
        ),
        Mistake(
            "scales the top as well",
            lambda q, kept: kept * undo_undersampling(q, kept),
            "The total is right, but the positives on top have been scaled. Every positive was "
            "kept.",
        ),
        Mistake(
            "forgets to scale the top",
            lambda q, kept: q / (q * kept + 1 - q),
            "That scales the positives in the total, but not on top. They should be the same "
            "number in both.",
        ),
        Mistake(
            "adds the dropped share",
            lambda q, kept: q / (q + (1 - q) * (2 - kept)),
            "That adds the dropped share of the sampled negatives. But `kept` is a share of the "
            "population's negatives.",
        ),
        Mistake(
            "makes them add up to 1",
            lambda q, kept: q / np.sum(q + (1 - q) / kept),
            "That divides by a sum over the whole array. Each probability is corrected by itself.",
        ),
        Mistake(
            "scales only the top",
            lambda q, kept: q * kept / (q + (1 - q) * kept),
            "That scales the positives on top, and the negatives in the total. Only the negatives "
            "have changed, and there are more of them.",
        ),
        Mistake(
            "returns the inverse odds",
            lambda q, kept: (1 - q) / kept / q,
            "That is negatives for each positive. A probability is the positives' share of both "
            "together.",
        ),
        Mistake(
            "returns the negatives",
            lambda q, kept: (1 - q) / kept,
            "That is how many negatives the population has for each sampled row. What share of "
            "all its rows is positive?",
        ),
        Mistake(
            "adds the kept share",
            lambda q, kept: q / (q + (1 - q) * (1 + kept)),
            "That adds a share `kept` to the negatives. Each sampled negative stands for how many?",
        ),
        Mistake(
            "multiplies by the dropped share",
            lambda q, kept: q / (q + (1 - q) * (1 - kept)),
            "That keeps the dropped share of the sampled negatives. The population has more "
            "negatives than the sample.",
        ),
        Mistake(
            "raises the odds",
            lambda q, kept: q / (1 - q) / kept,
            "Those are odds, and they have gone up. The population has more negatives, and the "
            "result is a share.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a probability of 0",
            lambda q, kept: 0 in q,
            "a probability is 0",
            "With no positives in the sample, there are none in the population. Do you divide by "
            "q?",
        ),
        Pitfall(
            "mishandles a full sample",
            lambda q, kept: kept == 1,
            "`kept` is 1",
            "Then nothing was dropped, and nothing changes.",
        ),
    ],
    also_right=[lambda q, kept: 1 / (1 + np.exp(-np.log(q / (1 - q)) - np.log(kept)))],
    hints=[
        "With q = 0.5 and kept = 0.25, 50 sampled negatives stand for 200 real ones.",
        "The answer is positives ÷ (positives + the negatives of the population).",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "We applied Platt scaling on a validation set. The test AUC was 0.81 before and
# 0.81 after, so the model was already calibrated." What is wrong? Answer with a letter, such as
# `"a"`.
#
# - **(a)** The ranking is unchanged, so AUC stays the same however bad the calibration was.
# - **(b)** Platt scaling should have been fitted on the training set, like the model itself.
# - **(c)** They should have compared the accuracy at threshold 0.5, before and after the scaling.
# - **(d)** A calibrated model would have an AUC of 1, and this one is well short of that.

# %%
# Task: platt_report_flaw
### BEGIN SOLUTION
platt_report_flaw = "a"
### END SOLUTION

# %%
check("platt_report_flaw")

# %%
# Definition: platt_report_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "AUC sees only the ranking. A reliability diagram, or the Brier score or log loss "
        "before and after, would show whether the scaling helped.",
        "b": "On its training rows a model looks better than it is. Validation rows were right.",
        "c": "Accuracy sees only which side of 0.5 a row is on: 0.51 and 0.99 are the same to it.",
        "d": "Giving every row the share of positives is calibrated, and has an AUC of 0.5.",
    },
    hints=["What did the ROC curve do while you moved the explorer's sliders?"],
)

# %% [markdown]
# ## Task 5. Repair a timid model (3 points)
#
# In lesson 12, a logistic regression on the concave points of tumours ranked them well, but its
# scores barely reached 0.5. A doctor wants probabilities that mean what they say. Write
# `brier_before_and_after(model, train, validation, test)`. `model` has not been fitted. Each of the
# other three is a pair `(X, y)` of a DataFrame and a Series, in which `True` is positive.
#
# Fit the model, and then recalibrate it by Platt scaling, without fitting the model itself again.
# Return two honest Brier scores: that of the model as fitted, and that of the recalibrated one. It
# is for you to decide which rows do which job.
#
# Use scikit-learn's `CalibratedClassifierCV(FrozenEstimator(fitted_model))`. It is a model with a
# `fit` and a `predict_proba` of its own, and its `fit` does Platt scaling. `FrozenEstimator` keeps
# the model inside it from being fitted again.

# %%
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss

from lecture_lib import datasets, resampling

tumours = datasets.load("breast_cancer_diagnostic")
concave, malignant = tumours.X[["mean_concave_points"]], tumours.y == "malignant"
tumour_rows = resampling.train_validation_test(malignant, 0.3, 0.3, random_state=0)
tumour_sets = [(concave.iloc[rows], malignant.iloc[rows]) for rows in tumour_rows]
timid_model = LogisticRegression()
# Try your function in a new cell: brier_before_and_after(timid_model, *tumour_sets)
print("training, validation and test rows:", *map(len, tumour_rows))


# %%
# Task: brier_before_and_after
def brier_before_and_after(model, train, validation, test):
    ### BEGIN SOLUTION
    model.fit(*train)
    repaired = CalibratedClassifierCV(FrozenEstimator(model)).fit(*validation)
    X, y = test
    return [brier_score_loss(y, each.predict_proba(X)[:, 1]) for each in (model, repaired)]
    ### END SOLUTION


# %%
check("brier_before_and_after")
### BEGIN HIDDEN TESTS
import pandas as pd

# The attribute tells the class in training, and nothing later. So the repair should say 0.5.
sign = pd.DataFrame({"sign": np.tile([-1.0, 1.0], 100)})
telling, useless = (sign, sign["sign"] > 0), (sign, pd.Series(np.arange(200) % 4 < 2))
before, after = brier_before_and_after(LogisticRegression(), telling, useless, useless)
assert 0.45 < before < 0.5 and np.isclose(after, 0.25, atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: brier_before_and_after
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression

from lecture_lib import datasets, resampling
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching
from lecture_lib.wording import counted


def probe(answer, table, columns, positive):
    data = datasets.load(table)
    X, y = data.X[columns or data.X.columns], data.y == positive
    S, V, T = resampling.train_validation_test(y, 0.3, 0.3, random_state=0)
    sets = [(X.iloc[rows], y.iloc[rows]) for rows in (S, V, T)]
    with watching(X) as watch:
        result = answer(LogisticRegression(), *sets)
    for fit in watch.fits:
        name = type(fit.estimator).__name__
        if met := len(fit.rows & set(T)):
            raise Fault(
                "fits on test rows",
                f"your {name} was fitted on {counted(met, 'test row')}. Recalibrating is fitting "
                "too, and the rows that judge it must have no part in it.",
            )
        if isinstance(fit.estimator, CalibratedClassifierCV) and (met := len(fit.rows & set(S))):
            raise Fault(
                "recalibrates on training rows",
                f"you recalibrated on {counted(met, 'training row')}. A model can look better on "
                "those than it is, so the repair needs rows that are new to it.",
            )
        if isinstance(fit.estimator, LogisticRegression) and (met := len(fit.rows & set(V))):
            raise Fault(
                "fits the model on validation rows",
                f"the model itself was fitted on {counted(met, 'validation row')}. Fit it on the "
                "training rows alone, and freeze it, or `CalibratedClassifierCV` fits new copies "
                "of it.",
            )
    if watch.predictions and not any(p.rows.keys() & set(T) for p in watch.predictions):
        raise Fault(
            "does not use the test rows",
            "your code never predicted the test rows. Both Brier scores should come from rows that "
            "neither the model nor its repair has learned from.",
        )
    return result


# %%
# Definition: brier_before_and_after
def platt_by_hand(model, train, validation, test):
    model.fit(*train)
    stretch = 1000  # so that a tiny weight will do, and the penalty is next to nothing
    z_val, z_test = (stretch * model.decision_function(X)[:, None] for X, _ in (validation, test))
    platt = LogisticRegression().fit(z_val, validation[1])
    both = model.predict_proba(test[0])[:, 1], platt.predict_proba(z_test)[:, 1]
    return tuple(np.mean((q - test[1]) ** 2) for q in both)


def repair_changed(*edits):
    return altered(brier_before_and_after, *edits)


def scoring(before, after):
    both = f"brier_score_loss(y, {before}), brier_score_loss(y, {after})"
    return repair_changed(f"{SCORE} for each in (model, repaired)", both)


SCORE = "brier_score_loss(y, each.predict_proba(X)[:, 1])"
task = TableTask(
    points=3,
    cases={
        "the tumours": {
            "table": "breast_cancer_diagnostic",
            "columns": ["mean_concave_points"],
            "positive": "malignant",
        },
        "ionosphere": {"table": "ionosphere", "columns": [], "positive": "bad"},
    },
    tolerance=0.003,  # Platt scaling by hand, with no penalty, passes too
    mistakes=[
        Mistake(
            "takes the wrong column",
            repair_changed("[:, 1]", "[:, 0]"),
            "Those score the probability of `False`. The positive class has column 1.",
        ),
        Mistake(
            "scores predictions",
            repair_changed("predict_proba(X)[:, 1]", "predict(X)"),
            "Those are error rates, because `predict` says only yes or no. Score the "
            "probabilities.",
        ),
        Mistake(
            "scores the model twice",
            repair_changed("(model, repaired)", "(model, model)"),
            "Both are the model as fitted. Recalibrating does not change it, so ask the new model "
            "for its probabilities.",
        ),
        Mistake(
            "scores the repair twice",
            repair_changed("(model, repaired)", "(repaired, repaired)"),
            "Both are the recalibrated model. The first should be the model as fitted.",
        ),
        Mistake(
            "gives log loss",
            repair_changed(
                SCORE, "-np.log(each.predict_proba(X)[range(len(y)), y.astype(int)]).mean()"
            ),
            "Those are log losses. The Brier score is the mean squared error of the probabilities.",
        ),
        Mistake(
            "takes the first from the validation rows",
            repair_changed(
                "each in (model, repaired)",
                "each, (X, y) in [(model, validation), (repaired, test)]",
            ),
            "The first comes from the validation rows. To compare the two, score both on the test "
            "rows.",
        ),
        Mistake(
            "takes the second from the validation rows",
            repair_changed(
                "each in (model, repaired)",
                "each, (X, y) in [(model, test), (repaired, validation)]",
            ),
            "The second comes from the rows that the repair was fitted on. Score both on the test "
            "rows.",
        ),
        Mistake(
            "does not fit",
            repair_changed(".fit(*validation)", ""),
            "Both need a `fit` of their own: first the model, and then the repair around it.",
        ),
        Mistake(
            "penalises the repair",
            altered(platt_by_hand, "= 1000", "= 1"),
            "That does Platt scaling with `LogisticRegression()`, whose penalty holds the factor "
            "down, and this timid model needs a large one. `CalibratedClassifierCV` has no such "
            "penalty.",
        ),
        Mistake(
            "scores the model's predictions",
            scoring("model.predict(X)", "repaired.predict_proba(X)[:, 1]"),
            "The first is an error rate, because `predict` says only yes or no. Score the "
            "probabilities.",
        ),
        Mistake(
            "scores the repair's predictions",
            scoring("model.predict_proba(X)[:, 1]", "repaired.predict(X)"),
            "The second is an error rate, because `predict` says only yes or no. Score the "
            "probabilities.",
        ),
        Mistake(
            "takes the repair's wrong column",
            scoring("model.predict_proba(X)[:, 1]", "repaired.predict_proba(X)[:, 0]"),
            "The second scores the probability of `False`. The positive class has column 1.",
        ),
        Mistake(
            "takes the first from the training rows",
            repair_changed(
                "each in (model, repaired)", "each, (X, y) in [(model, train), (repaired, test)]"
            ),
            "The first comes from the rows that the model was fitted on. Score both on the test "
            "rows.",
        ),
        Mistake(
            "uses another repair",
            # Rounded, because its last digits differ between versions of scikit-learn.
            repair_changed("(model))", "(model), method='isotonic')", SCORE, f"round({SCORE}, 3)"),
            "The second comes from isotonic regression, which is another repair. Platt scaling is "
            'the default, `"sigmoid"`.',
        ),
        Mistake(
            "gives accuracy",
            repair_changed(SCORE, "each.score(X, y)"),
            "Those are accuracies, which is what a classifier's `score` gives. Use the Brier "
            "score.",
        ),
        Mistake(
            "does not square",
            repair_changed(SCORE, "np.mean(abs(each.predict_proba(X)[:, 1] - y))"),
            "Those are mean absolute gaps. The Brier score squares each gap.",
        ),
        Mistake(
            "adds the squares up",
            repair_changed(SCORE, f"{SCORE} * len(y)"),
            "Those are sums over the rows. The Brier score is a mean.",
        ),
        Mistake(
            "takes the root",
            repair_changed(SCORE, f"{SCORE} ** 0.5"),
            "Those are the roots of the Brier scores.",
        ),
        Mistake(
            "takes the larger probability",
            repair_changed("[:, 1]", ".max(axis=1)"),
            "Those score how sure the model is, of either class. Take the positive class's column.",
        ),
        Mistake(
            "takes the validation rows' labels",
            repair_changed("X, y = test", "X, y = test[0], validation[1]"),
            "That compares the test rows' probabilities with the validation rows' labels.",
        ),
        Mistake(
            "passes the wrong things",
            repair_changed(SCORE, "brier_score_loss(each.predict_proba(X)[:, 1], y)"),
            "`brier_score_loss` takes the true labels first, and then a probability for each of "
            "the same rows. Could that be the cause?",
        ),
    ],
    caught=[
        ("recalibrates on training rows", repair_changed("fit(*validation)", "fit(*train)")),
        ("fits on test rows", repair_changed("fit(*validation)", "fit(*test)")),
        ("fits the model on validation rows", repair_changed("FrozenEstimator(model)", "model")),
        ("does not use the test rows", repair_changed("y = test", "y = validation")),
    ],
    also_right=[
        platt_by_hand,
        repair_changed(SCORE, "np.mean((each.predict_proba(X)[:, 1] - y) ** 2).round(3)"),
    ],
    afterwards="On the tumours the Brier score falls to less than half. The rows are in the same "
    "order as before, so the AUC has not moved: the model knew much, and said it too timidly.",
    hints=[
        "Each set has one job: one fits the model, one fits the repair, and one judges both.",
        "`X, y = test` unpacks a pair. `brier_score_loss` takes the true labels, and then column 1 "
        "of `predict_proba`.",
    ],
)
