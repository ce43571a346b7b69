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
# # Exercise 11. Precision and recall
#
# *35 minutes · goes with [lesson 11](../notebooks/11_precision_and_recall.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("11_precision_and_recall")

# %% [markdown]
# ## Task 1. A spam filter, by hand (1 point)
#
# Of 200 emails, 40 are spam, which is the positive class. A filter flags 25 emails, and 20 of those
# really are spam. What is its $F_2$? Give at least two decimals, or write the arithmetic.

# %%
# Task: spam_f2
### BEGIN SOLUTION
# TP = 20, FP = 25 − 20 = 5, FN = 40 − 20 = 20, and β² = 4.
spam_f2 = 5 * 20 / (5 * 20 + 4 * 20 + 5)
### END SOLUTION

# %%
check("spam_f2")

# %%
# Definition: spam_f2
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


def spam_filter(emails, spam, flagged, tp, beta):
    fp, fn, name = flagged - tp, spam - tp, f"F{beta}"
    p, r = tp / flagged, tp / spam

    def f(weight, fn=fn, fp=fp):
        return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)

    w = beta**2
    return ValueTask(
        points=1,
        question=f"Of {emails} emails, {spam} are spam, which is the positive class. A filter "
        f"flags {flagged} emails, and {tp} of those really are spam. What is its $F_{beta}$? Give "
        "at least two decimals, or write the arithmetic.",
        answer=f(w),
        worked=f"TP = {tp}, FP = {flagged} − {tp} = {fp} and FN = {spam} − {tp} = {fn}. With β² = "
        f"{w}, the formula with counts gives {1 + w} × {tp} / ({1 + w} × {tp} + {w} × {fn} + {fp}) "
        f"= {(1 + w) * tp}/{(1 + w) * tp + w * fn + fp} = {f(w):.3f}.",
        mistakes=[
            Mistake("gives F1", f(1), "That is F1, which weighs both errors alike. Where is β?"),
            Mistake(
                "swaps FP and FN",
                f(w, fn=fp, fp=fn),
                "That puts the weight β² on the false alarms. Which error should β > 1 punish "
                "more?",
            ),
            Mistake("does not square β", f(beta), "That uses β where the formula has β²."),
            Mistake(
                "gives precision", p, f"That is precision alone. {name} combines it with recall."
            ),
            Mistake("gives recall", r, f"That is recall alone. {name} combines it with precision."),
            Mistake(
                "takes the plain mean",
                (p + r) / 2,
                f"That is the plain mean of precision and recall. {name} is a weighted harmonic "
                "mean.",
            ),
            Mistake(
                "forgets the factor",
                f(w) / (1 + w),
                "The factor 1 + β² is missing from the top of the fraction.",
            ),
            Mistake(
                "takes all the spam for missed",
                f(w, fn=spam),
                "That counts all the spam as missed. FN is only the spam that was not flagged.",
            ),
            Mistake(
                "takes all the alarms for false",
                f(w, fp=flagged),
                "That counts every flagged email as a false alarm. FP is only those that are not "
                "spam.",
            ),
            Mistake(
                "gives accuracy",
                1 - (fp + fn) / emails,
                f"That is accuracy. True negatives play no part in {name}.",
            ),
        ],
        also_right=[round(f(w), 2)],
        hints=[
            "Fill in the confusion matrix first. How many flagged emails are not spam?",
            f"TP is {tp}. FP is the rest of the flagged emails, and FN is the rest of the spam.",
        ],
    )


def draw_filter(rng):
    tp, fp, fn = (5 * int(count) for count in rng.integers([2, 1, 1], [10, 9, 9]))
    emails, beta = 100 * int(rng.integers(2, 6)), int(rng.choice([2, 2, 3]))
    return {"emails": emails, "spam": tp + fn, "flagged": tp + fp, "tp": tp, "beta": beta}


first = {"emails": 200, "spam": 40, "flagged": 25, "tp": 20, "beta": 2}
task = with_variants(spam_filter, first, draw_filter)

# %% [markdown]
# ## Task 2. Precision at a threshold (2 points)
#
# Write `precision_at(y_true, scores, threshold)`, without a ready-made precision function. `y_true`
# is an array of 0s and 1s, where 1 is positive, and `scores` is an array of the same length. A row
# is flagged when its score is at least the threshold. Where precision is undefined, return
# `np.nan`.


# %%
# Task: precision_at
def precision_at(y_true, scores, threshold):
    ### BEGIN SOLUTION
    flagged = scores >= threshold
    return y_true[flagged].mean() if flagged.any() else np.nan
    ### END SOLUTION


# %%
check("precision_at")
### BEGIN HIDDEN TESTS
assert np.isclose(precision_at(np.array([1, 0, 1, 1]), np.array([7.0, 5.0, 5.0, -1.0]), 5), 2 / 3)
assert np.isnan(precision_at(np.array([1, 0, 1]), np.array([0.11, 0.12, 0.13]), 0.14))
### END HIDDEN TESTS

# %%
# Definition: precision_at
from sklearn.metrics import precision_recall_curve, precision_recall_fscore_support, precision_score

from lecture_lib import curves, metrics


def from_counts(formula):
    def answer(y, s, t):
        counts = [np.sum(((s >= t) == flag) & (y == c)) for flag in (True, False) for c in (1, 0)]
        return formula(*counts) if np.any(s >= t) else np.nan

    return answer


task = FunctionTask(
    points=2,
    cases=[
        {"y_true": np.array([1, 0, 0]), "scores": np.array([0.9, 0.7, 0.2]), "threshold": 0.5},
        {"y_true": np.array([1, 0]), "scores": np.array([0.8, 0.5]), "threshold": 0.5},
        {"y_true": np.array([1, 0]), "scores": np.array([0.4, 0.1]), "threshold": 0.5},
        {"y_true": np.array([0, 0]), "scores": np.array([0.6, 0.1]), "threshold": 0.5},
        {"y_true": np.array([1, 0]), "scores": np.array([0.3, 0.7]), "threshold": 0.5},
    ],
    random_case=lambda rng: {
        "y_true": rng.integers(0, 2, 8),
        "scores": rng.integers(0, 11, 8) / 10,
        "threshold": rng.integers(1, 10) / 10,
    },
    mistakes=[
        Mistake(
            "gives recall",
            lambda y, s, t: np.mean(s[y == 1] >= t),
            "That divides by the actual positives, which is recall. "
            "Which rows is precision a share of?",
        ),
        Mistake(
            "leaves out scores at the threshold",
            lambda y, s, t: np.mean(y[s > t]),
            "A score that equals the threshold is flagged too.",
        ),
        Mistake(
            "gives 0 for undefined",
            lambda y, s, t: y[s >= t].sum() / max(1, np.sum(s >= t)),
            "Nothing is flagged here, so precision is 0/0. That is not the same as being wrong.",
        ),
        Mistake(
            "gives accuracy",
            lambda y, s, t: np.mean((s >= t) == y),
            "That is accuracy. Rows that were not flagged play no part in precision.",
        ),
        Mistake(
            "flags the low scores",
            altered(precision_at, ">=", "<="),
            "That flags the scores at or below the threshold. High scores are the alarms.",
        ),
        Mistake(
            "flags the scores below",
            altered(precision_at, ">=", "<"),
            "That looks at the rows below the threshold, which are not flagged.",
        ),
        Mistake(
            "ignores the threshold",
            altered(precision_at, ">= threshold", ">= 0.5"),
            "That always cuts at 0.5. Use the given threshold.",
        ),
        Mistake(
            "rounds the scores",
            altered(precision_at, "scores >= threshold", "scores > 0.5"),
            "That always flags the scores above 0.5. Use the given threshold.",
        ),
        Mistake(
            "counts the true positives",
            from_counts(lambda tp, fp, fn, tn: tp),
            "That is the number of true positives. Precision is a share.",
        ),
        Mistake(
            "divides by all rows",
            from_counts(lambda tp, fp, fn, tn: tp / (tp + fp + fn + tn)),
            "That divides the true positives by all the rows. Which rows is precision a share of?",
        ),
        Mistake(
            "divides by the false alarms",
            from_counts(lambda tp, fp, fn, tn: tp / fp),
            "That divides TP by FP alone. The true alarms are flagged rows too.",
        ),
        Mistake(
            "counts the false alarms",
            from_counts(lambda tp, fp, fn, tn: fp / (tp + fp)),
            "That is the share of the alarms that are false. The positive class is 1.",
        ),
        Mistake(
            "counts all right rows",
            from_counts(lambda tp, fp, fn, tn: (tp + tn) / (tp + fp)),
            "That counts the true negatives too. A true positive is both flagged and positive.",
        ),
        Mistake(
            "counts all positives",
            from_counts(lambda tp, fp, fn, tn: (tp + fn) / (tp + fp)),
            "That counts every positive row, flagged or not. Only the flagged ones are true "
            "positives.",
        ),
        Mistake(
            "takes every error for a false alarm",
            from_counts(lambda tp, fp, fn, tn: tp / (tp + fp + fn)),
            "That divides by the missed positives too. They were not flagged.",
        ),
        Mistake(
            "takes every negative for a false alarm",
            from_counts(lambda tp, fp, fn, tn: tp / (tp + fp + tn)),
            "That counts every negative row as a false alarm, flagged or not.",
        ),
        Mistake(
            "gives the flagged share",
            from_counts(lambda tp, fp, fn, tn: (tp + fp) / (tp + fp + fn + tn)),
            "That is the share of rows that are flagged. How many of those are positive?",
        ),
        Mistake(
            "gives F1",
            from_counts(lambda tp, fp, fn, tn: 2 * tp / (2 * tp + fp + fn)),
            "That is F1. Precision looks only at the flagged rows.",
        ),
        Mistake(
            "averages the scores",
            altered(precision_at, "y_true[flagged]", "scores[flagged]"),
            "That is the flagged rows' mean score. Precision is about their labels.",
        ),
        Mistake(
            "gives 1 for undefined",
            altered(precision_at, "np.nan", "1.0"),
            "Nothing is flagged here, so precision is 0/0. That is not the same as being right.",
        ),
        Mistake(
            "takes 0 for undefined",
            altered(precision_at, "flagged.any()", "y_true[flagged].any()"),
            "Rows are flagged here, and all are false alarms. Precision is undefined only when "
            "nothing is flagged.",
        ),
        Mistake(
            "needs a positive row",
            altered(precision_at, "flagged.any()", "flagged.any() and y_true.any()"),
            "With no positive row it is recall that is undefined. Precision needs only a flagged "
            "row.",
        ),
        Mistake(
            "lacks a bracket",
            from_counts(lambda tp, fp, fn, tn: tp / tp + fp),
            "That divides TP by itself, and then adds FP. Is a bracket missing?",
        ),
        Mistake(
            "gives specificity",
            from_counts(lambda tp, fp, fn, tn: tn / (tn + fp)),
            "That has TN in place of TP. If your counts come from `confusion_matrix`, their order "
            "is TN, FP, FN, TP.",
        ),
        Mistake(
            "looks at the other class",
            from_counts(lambda tp, fp, fn, tn: tn / (tn + fn)),
            "That is the precision of class 0, among the rows that are not flagged. If your "
            "counts come from `confusion_matrix`, their order is TN, FP, FN, TP.",
        ),
        Mistake(
            "gives FPR",
            from_counts(lambda tp, fp, fn, tn: fp / (fp + tn)),
            "That is the share of the negatives that are flagged. Precision is a share of the "
            "flagged rows.",
        ),
        Mistake(
            "divides by the right rows",
            from_counts(lambda tp, fp, fn, tn: tp / (tp + tn)),
            "That divides by TP + TN. A false alarm is a negative row that is flagged.",
        ),
        Mistake(
            "divides by the misses",
            from_counts(lambda tp, fp, fn, tn: tp / fn),
            "That divides TP by the missed positives. Precision is a share of the flagged rows.",
        ),
        Mistake(
            "picks rows by 0s and 1s",
            altered(precision_at, "y_true[flagged]", "y_true[flagged.astype(int)]"),
            "An array of 0s and 1s picks rows by position. A mask has to hold True and False.",
        ),
        Mistake(
            "takes the flags by position",
            lambda y, s, t: np.sum((s >= t)[y]) / np.sum(s >= t),
            "`y_true` holds 0s and 1s, so as an index it picks rows by position. Compare it with "
            "`==` to get a mask.",
        ),
        Mistake(
            "flags only the threshold",
            altered(precision_at, ">=", "=="),
            "That flags only the scores that equal the threshold. Higher ones are flagged too.",
        ),
        Mistake(
            "looks at one row",
            lambda y, s, t: precision_at(y[:1], s[:1], t),
            "That looks only at the first row. Is your `return` inside the loop?",
        ),
        Mistake(
            "gives the positives' share",
            altered(precision_at, "y_true[flagged]", "y_true"),
            "That is the share of positives among all the rows. Look only at the flagged ones.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles no alarms",
            lambda y, s, t: s.max() < t,
            "nothing is flagged",
            "Then precision is 0/0, and the result is `np.nan`.",
        ),
        Pitfall(
            "mishandles no true alarms",
            lambda y, s, t: not y[s >= t].any(),
            "no positive row is flagged",
            "Tell two cases apart: every alarm is false, or there is no alarm at all.",
        ),
        Pitfall(
            "mishandles no false alarms",
            lambda y, s, t: y[s >= t].all(),
            "there is no false alarm",
            "Precision is undefined only when there is no true alarm either.",
        ),
        Pitfall(
            "mishandles the threshold itself",
            lambda y, s, t: t in s,
            "a score equals the threshold",
            "That row is flagged, wherever you count.",
        ),
    ],
    refuses=[
        precision_score,
        precision_recall_fscore_support,
        precision_recall_curve,
        metrics.precision,
        curves.precision_recall_curve,
    ],
    also_right=[lambda y, s, t: np.sum((y == 1) & (s >= t)) / np.sum(s >= t)],
    hints=[
        "`scores >= threshold` is an array of True and False that marks the flagged rows.",
        "Count the flagged rows, and those of them whose label is 1. What if the first count is 0?",
    ],
)

# %% [markdown]
# ## Task 3. The threshold for a promised recall (3 points)
#
# A clinic promises to find at least a certain share of the cancers, and wants no more false alarms
# than that takes. Write `threshold_for_recall(y_true, scores, wanted)`. It returns the **highest**
# threshold at which recall is at least `wanted`. The arrays are as in task 2, there is at least one
# positive row, and `wanted` is above 0 and at most 1.


# %%
# Task: threshold_for_recall
def threshold_for_recall(y_true, scores, wanted):
    ### BEGIN SOLUTION
    # Recall changes only where the threshold passes a positive row's score.
    positives = scores[y_true == 1]
    return max(t for t in positives if np.mean(positives >= t) >= wanted)
    ### END SOLUTION


# %%
check("threshold_for_recall")
### BEGIN HIDDEN TESTS
assert threshold_for_recall(np.array([1, 1, 0, 1]), np.array([3.0, 8.0, 5.0, 1.0]), 0.6) == 3
assert threshold_for_recall(np.array([0, 1, 1, 1]), np.array([9.0, 4.0, 4.0, 2.0]), 0.1) == 4
### END HIDDEN TESTS


# %%
# Definition: threshold_for_recall
def nth_positive(count):
    return lambda y, s, wanted: np.sort(s[y == 1])[::-1][count(y.sum(), wanted) - 1]


def on_a_grid(steps):
    """Where the answer is a point of the grid, or beyond it, a search may give anything."""

    def answer(y, s, wanted):
        place = threshold_for_recall(y, s, wanted) * steps
        between = 0 < place < steps and abs(place - round(place)) > 1e-6
        return np.floor(place) / steps if between else np.nan

    return answer


def beside_the_answer(places):
    def answer(y, s, wanted):
        levels = np.unique(s).tolist()
        place = levels.index(threshold_for_recall(y, s, wanted)) + places
        return levels[place] if 0 <= place < len(levels) else np.nan

    return answer


def counting_again(y, s, wanted):
    thresholds = np.sort(s)[::-1]
    found = np.cumsum([y[s >= t].sum() for t in thresholds])
    return thresholds[np.argmax(found / y.sum() >= wanted)]


def by_running_count(labels):
    return lambda y, s, wanted: np.sort(s)[::-1][
        np.argmax(np.cumsum(labels(y, s)) / y.sum() >= wanted)
    ]


task = FunctionTask(
    points=3,
    cases=[
        {"y_true": np.array([1, 0, 1]), "scores": np.array([0.9, 0.6, 0.3]), "wanted": 0.5},
        {"y_true": np.array([1, 0, 1]), "scores": np.array([0.2, 0.1, 0.7]), "wanted": 1.0},
        {"y_true": np.array([0, 1]), "scores": np.array([0.8, 0.4]), "wanted": 0.5},
        {"y_true": np.array([1, 1, 1, 0]), "scores": np.array([0.7, 0.7, 0.2, 0.5]), "wanted": 0.6},
        {"y_true": np.array([1, 0, 1]), "scores": np.array([0.8125, 0.6, 0.3]), "wanted": 0.5},
        {"y_true": np.array([1, 0, 1]), "scores": np.array([2.5, 0.5, -1.5]), "wanted": 0.9},
        {"y_true": np.array([1, 1, 0, 1]), "scores": np.array([0.3, 0.9, 0.1, 0.6]), "wanted": 0.1},
        *(
            {"y_true": np.array([1, 0, 1]), "scores": np.array([0.05, 0.2, high]), "wanted": 0.5}
            for high in (0.1234, 0.3579, 0.4682, 0.5791, 0.6543, 0.7316, 0.8765)
        ),
    ],
    random_case=lambda rng: {
        "y_true": rng.permutation([1] * 4 + [0] * 4),
        "scores": rng.integers(1, 100, 8) / 100,
        "wanted": rng.choice([0.25, 0.5, 0.6, 0.75, 0.9]),
    },
    mistakes=[
        Mistake(
            "takes the lowest threshold",
            lambda y, s, wanted: s.min(),
            "That flags every row. It keeps the promise, but so does a higher threshold.",
        ),
        Mistake(
            "asks for more than the wanted recall",
            lambda y, s, wanted: max(t for t in s if np.mean(s[y == 1] >= t) > wanted),
            "A recall of exactly `wanted` is enough.",
        ),
        Mistake(
            "returns the recall",
            lambda y, s, wanted: np.mean(s[y == 1] >= threshold_for_recall(y, s, wanted)),
            "That is the recall that is reached. Return the threshold that reaches it.",
        ),
        Mistake(
            "takes the lowest positive",
            lambda y, s, wanted: s[y == 1].min(),
            "That finds every positive, whatever is wanted. A higher threshold may keep the "
            "promise too.",
        ),
        Mistake(
            "takes the highest positive",
            lambda y, s, wanted: s[y == 1].max(),
            "That is the highest positive's score, whatever is wanted. Is its recall enough?",
        ),
        Mistake(
            "takes the highest score",
            lambda y, s, wanted: s.max(),
            "That is the highest score, whatever is wanted. Is its recall enough?",
        ),
        Mistake(
            "rounds the count down",
            nth_positive(lambda n, wanted: max(1, int(wanted * n))),
            "That rounds the number of positives to find down, so recall can fall short.",
        ),
        Mistake(
            "rounds the count down, even to 0",
            nth_positive(lambda n, wanted: int(wanted * n)),
            "That rounds the number of positives to find down. Is a part of a positive enough?",
        ),
        Mistake(
            "rounds the count",
            nth_positive(lambda n, wanted: max(1, round(wanted * n))),
            "That takes the recall that is nearest to `wanted`, which can fall short of it.",
        ),
        Mistake(
            "finds one positive too many",
            nth_positive(lambda n, wanted: min(n, int(np.ceil(wanted * n)) + 1)),
            "That goes one positive further down than is needed. Positions are counted from 0.",
        ),
        Mistake(
            "sorts upwards",
            lambda y, s, wanted: -threshold_for_recall(y, -s, wanted),
            "That counts the positives from the lowest score up. A threshold flags from the "
            "highest down.",
        ),
        Mistake(
            "drops repeated scores",
            altered(threshold_for_recall, "scores[y_true == 1]", "np.unique(scores[y_true == 1])"),
            "That counts positives with the same score as one. Each is a row to find.",
        ),
        Mistake(
            "ignores the labels",
            altered(threshold_for_recall, "scores[y_true == 1]", "scores"),
            "That flags the wanted share of all the rows. Recall is a share of the positives.",
        ),
        Mistake(
            "looks at the negatives",
            altered(threshold_for_recall, "== 1", "== 0"),
            "That flags the wanted share of the negatives. The positive class is 1.",
        ),
        Mistake(
            "flags only above the threshold",
            lambda y, s, wanted: max(t for t in s if np.mean(s[y == 1] > t) >= wanted),
            "That flags only the scores above the threshold. A score that equals it is flagged "
            "too.",
        ),
        Mistake(
            "uses precision",
            lambda y, s, wanted: max(t for t in s if y[s >= t].mean() >= wanted),
            "That asks for a precision of `wanted`. Recall is a share of the positives.",
        ),
        Mistake(
            "divides by all rows",
            lambda y, s, wanted: max(t for t in s if np.mean(y * (s >= t)) >= wanted),
            "That divides the positives found by all the rows. Recall is a share of the positives.",
        ),
        Mistake(
            "does not sort",
            lambda y, s, wanted: next(t for t in s if np.mean(s[y == 1] >= t) >= wanted),
            "That is the first score in the array that keeps the promise. It need not be the "
            "highest.",
        ),
        Mistake(
            "keeps the last that works",
            lambda y, s, wanted: next(t for t in s[::-1] if np.mean(s[y == 1] >= t) >= wanted),
            "That is the last score in the array that keeps the promise. It need not be the "
            "highest.",
        ),
        Mistake(
            "interpolates",
            lambda y, s, wanted: np.quantile(s[y == 1], 1 - wanted),
            "That is a quantile, which can lie between two scores. The answer is one of the "
            "scores.",
        ),
        Mistake(
            "takes the wrong quantile",
            lambda y, s, wanted: np.quantile(s[y == 1], wanted),
            "That is a quantile counted from the lowest score. A threshold flags from the highest "
            "down, and the answer is one of the scores.",
        ),
        *(
            Mistake(
                f"searches a grid of {steps} steps",
                on_a_grid(steps),
                "That is a point of a fixed grid, a little below the highest threshold that "
                "works. Try the scores themselves.",
            )
            for steps in (10, 20, 49, 99, 100, 999, 1000)
        ),
        Mistake(
            "sorts only the scores",
            by_running_count(lambda y, s: y),
            "That sorts the scores, and leaves the labels where they were. Put both in the same "
            "order.",
        ),
        Mistake(
            "sorts the labels by themselves",
            by_running_count(lambda y, s: np.sort(y)[::-1]),
            "That takes the highest scores to be the positives. Each label has to stay with its "
            "own score.",
        ),
        Mistake(
            "sorts the labels the other way",
            by_running_count(lambda y, s: y[np.argsort(s, kind="stable")]),
            "The scores run from high to low, but the labels from low to high. Put both in the "
            "same order.",
        ),
        Mistake(
            "does not sort the positives",
            lambda y, s, wanted: s[y == 1][int(np.ceil(wanted * y.sum())) - 1],
            "That counts the positives in the order given. Sort them from the highest score down.",
        ),
        Mistake(
            "stops one score early",
            beside_the_answer(1),
            "That is one score too high, so its recall falls short. Does each recall line up with "
            "its own threshold?",
        ),
        Mistake(
            "stops one score late",
            beside_the_answer(-1),
            "That is one score lower than is needed. Does each recall line up with its own "
            "threshold?",
        ),
        Mistake(
            "returns the position",
            lambda y, s, wanted: np.sum(s > threshold_for_recall(y, s, wanted)),
            "That is the threshold's position among the sorted scores. Return the score itself.",
        ),
        Mistake(
            "stays under the wanted recall",
            lambda y, s, wanted: max(t for t in s if np.mean(s[y == 1] >= t) <= wanted),
            "That keeps recall at or below `wanted`. It has to be at least that.",
        ),
        Mistake(
            "counts the misses",
            lambda y, s, wanted: max(t for t in s if np.mean(s[y == 1] < t) <= wanted),
            "That lets a share `wanted` of the positives be missed. It is the share to be found.",
        ),
        Mistake(
            "returns what is wanted",
            lambda y, s, wanted: wanted,
            "That is `wanted` itself, which is a recall. The threshold is one of the scores.",
        ),
        Mistake(
            "counts positives again",
            counting_again,
            "That counts the same positives again at each lower threshold. Start each threshold's "
            "count from 0.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles full recall",
            lambda y, s, wanted: wanted == 1,
            "every positive is wanted",
            "Then the lowest positive must be flagged too, and a score at the threshold is "
            "flagged.",
        ),
        Pitfall(
            "mishandles an exact recall",
            lambda y, s, wanted: (wanted * y.sum()) % 1 == 0,
            "`wanted` is a whole number of the positives",
            "A recall of exactly `wanted` is enough, and a score at the threshold is flagged.",
        ),
        Pitfall(
            "mishandles a recall in between",
            lambda y, s, wanted: (wanted * y.sum()) % 1 > 0,
            "`wanted` is not a whole number of the positives",
            "Then recall has to go above it, by as little as it can.",
        ),
        Pitfall(
            "mishandles ties",
            lambda y, s, wanted: len(set(s)) < len(s),
            "scores tie",
            "Rows with the same score are flagged together, and each of them counts.",
        ),
        Pitfall(
            "tries a grid",
            lambda y, s, wanted: np.any((s != s.round(2)) | (s < 0) | (s > 1)),
            "scores are finer than hundredths, or lie outside 0 to 1",
            "No fixed grid of thresholds fits all scores. Try the scores themselves.",
        ),
    ],
    also_right=[lambda y, s, wanted: np.sort(s[y == 1])[-int(np.ceil(wanted * y.sum()))]],
    hints=[
        "The answer is always one of the scores, so those are the only thresholds to try.",
        "Go through the scores from high to low, and stop at the first whose recall is enough.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "We tested our fraud detector on 500 frauds and 500 honest payments. Precision was
# 0.95 and recall was 0.90. In use, 1 payment in 1,000 is a fraud, so we expect 95% of our alarms to
# be real." What is wrong? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: the test set was large and balanced.
# - **(b)** With fraud so rare, recall will be far lower than 0.90.
# - **(c)** With fraud so rare, precision will be far lower than 0.95.
# - **(d)** The share of alarms that are real is recall, so it should say 90%.

# %%
# Task: fraud_report_flaw
### BEGIN SOLUTION
fraud_report_flaw = "c"
### END SOLUTION

# %%
check("fraud_report_flaw")

# %%
# Definition: fraud_report_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "The test set was balanced, and real payments are not. Does that touch any count?",
        "b": "Recall looks only at the frauds. Adding honest payments changes neither TP nor FN.",
        "c": "About 5% of honest payments are flagged. Per 1,000 payments that makes some 47 "
        "false alarms beside 0.9 true ones: a precision near 0.02.",
        "d": "Recall is a share of the frauds. The report has the right measure for alarms.",
    },
    hints=["Picture 1,000 times as many honest payments. Which of TP, FP and FN grow?"],
)

# %% [markdown]
# ## Task 5. Choose a threshold, then report on it (3 points)
#
# A bank has fitted a model to 400 loans, and wants it to flag the bad ones. It has 300 more loans
# for validation, and 300 for a test. Write
# `threshold_report(model, X_val, y_val, X_test, y_test, positive)`. `model` is fitted already, and
# stays as it is. The next four are arrays, the labels are words, and `positive` is the word for the
# positive class.
#
# A row's score is the model's probability of that class, and the row is flagged when its score is
# at least the threshold. Among the thresholds 0.1, 0.2, ..., 0.9, choose the one with the highest
# $F_1$. Return three numbers: that threshold, and the precision and the recall that the bank can
# honestly report for it. It is for you to decide which rows do which job.
#
# `predict_proba` has a column for each class, in the order of `model.classes_`. You may use
# `f1_score`, `precision_score` and `recall_score`.

# %%
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, precision_score, recall_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, resampling

credit = datasets.load("german_credit")
loans = pd.get_dummies(credit.X, dtype=float).to_numpy()  # a 0/1 column for each word
risks = credit.y.to_numpy()
S, V, T = resampling.train_validation_test(risks, 0.3, 0.3, random_state=0)
loan_model = make_pipeline(StandardScaler(), LogisticRegression()).fit(loans[S], risks[S])
# Try your function: threshold_report(loan_model, loans[V], risks[V], loans[T], risks[T], "bad")
print("classes:", *loan_model.classes_)


# %%
# Task: threshold_report
def threshold_report(model, X_val, y_val, X_test, y_test, positive):
    ### BEGIN SOLUTION
    column = list(model.classes_).index(positive)
    scores = model.predict_proba(X_val)[:, column]
    best = max(np.arange(1, 10) / 10, key=lambda t: f1_score(y_val == positive, scores >= t))
    actual, flagged = y_test == positive, model.predict_proba(X_test)[:, column] >= best
    return best, precision_score(actual, flagged), recall_score(actual, flagged)
    ### END SOLUTION


# %%
check("threshold_report")
### BEGIN HIDDEN TESTS
# This model's probability of "ill" is that whose log-odds it is given.
plain_model = LogisticRegression().fit([[-1.0], [1.0]], np.array(["well", "ill"]))
plain_model.coef_, plain_model.intercept_ = np.array([[-1.0]]), np.array([0.0])
chances = np.array([[0.95, 0.75, 0.65, 0.15], [0.85, 0.72, 0.35, 0.25]])
for_val, for_test = np.log(chances / (1 - chances))[:, :, None]
labels = np.array([["ill", "ill", "well", "well"], ["ill", "well", "ill", "ill"]])
report = threshold_report(plain_model, for_val, labels[0], for_test, labels[1], "ill")
assert np.allclose(list(report), [0.7, 1 / 2, 1 / 3], atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: threshold_report
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, resampling
from lecture_lib.course.errors import Fault
from lecture_lib.course.values import plain


def probe(answer, table, columns, positive, seed):
    data = datasets.load(table)
    X = pd.get_dummies(data.X[columns or data.X.columns], dtype=float).to_numpy()
    y = data.y.to_numpy()
    S, V, T = resampling.train_validation_test(y, 0.3, 0.3, random_state=seed)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X[S], y[S])
    scores = model.predict_proba(X[T])
    result = answer(model, X[V], y[V], X[T], y[T], positive)
    if not np.array_equal(scores, model.predict_proba(X[T])):
        raise Fault(
            "fits the model again",
            "your code fitted the model again. It has learned from its training rows, and must not "
            "learn from the rows that choose the threshold or judge it.",
        )
    if result is ... or np.shape(result := plain(result)) != (3,):
        return result
    # With these test labels, a choice that listens to them would move to a high threshold.
    [negative] = set(y) - {positive}
    relabelled = np.where(
        scores[:, list(model.classes_).index(positive)] >= 0.8, positive, negative
    )
    again = plain(answer(model, X[V], y[V], X[T], relabelled.astype(object), positive))
    if again[0] != result[0]:
        raise Fault(
            "chooses on the test rows",
            "you chose the threshold on the rows that you report: it moved when the check changed "
            "the test rows' labels. The test rows must have no say in the choice.",
        )
    if again == result and all(isinstance(share, float) and 0 < share < 1 for share in result):
        raise Fault(
            "does not report on the test rows",
            "your precision and recall stayed the same when the check changed the test rows' "
            "labels. If they come from the validation rows, you chose the threshold on the rows "
            "that you report.",
        )
    # With these validation labels, the last candidate is perfect and the one before it is not.
    if table == "german_credit":
        sure = model.predict_proba(X[V])[:, list(model.classes_).index(positive)] >= 0.9
        labels = np.where(sure, positive, negative).astype(object)
        last = plain(answer(model, X[V], labels, X[T], y[T], positive))[0]
        if isinstance(last, float) and np.isclose(last, 0.8):
            raise Fault(
                "never reaches the last threshold",
                "you chose 0.8 when the check gave validation labels for which 0.9 is best. Does "
                "your list end at 0.9? `range` and `np.arange` stop before their end, and "
                "positions are counted from 0.",
            )
    return result


# %%
# Definition: threshold_report
def report_by_counting(model, X_val, y_val, X_test, y_test, positive):
    def measures(X, y, threshold):
        flagged = model.predict_proba(X)[:, model.classes_ == positive].ravel() >= threshold
        actual = y == positive
        tp, alarms, positives = np.sum(flagged & actual), flagged.sum(), actual.sum()
        return 2 * tp / (alarms + positives), tp / max(alarms, 1), tp / positives

    thresholds = np.linspace(0.1, 0.9, 9)
    best = thresholds[np.argmax([measures(X_val, y_val, t)[0] for t in thresholds])]
    return [best, *measures(X_test, y_test, best)[1:]]


def report_in_words(model, X_val, y_val, X_test, y_test, positive):
    def called(X, threshold):
        table = pd.DataFrame(model.predict_proba(X), columns=model.classes_)
        return np.where(table[positive] >= threshold, positive, table.columns.drop(positive)[0])

    f1 = {
        t / 10: metrics.f_beta(y_val, called(X_val, t / 10), pos_label=positive)
        for t in range(1, 10)
    }
    counts = metrics.confusion(
        y_test, called(X_test, best := max(f1, key=f1.get)), pos_label=positive
    )
    return np.array(
        [best, counts.tp / (counts.tp + counts.fp), counts.tp / (counts.tp + counts.fn)]
    )


def report_changed(*edits):
    return altered(report_by_counting, *edits)


def averaged(how):
    return altered(threshold_report, "(actual, flagged)", f"(actual, flagged, average={how!r})")


task = TableTask(
    points=3,
    cases={
        "the bank's loans": {"table": "german_credit", "columns": [], "positive": "bad", "seed": 0},
        "tumours, with malignant as positive": {
            "table": "breast_cancer_diagnostic",
            "columns": ["mean_smoothness", "mean_texture"],
            "positive": "malignant",
            "seed": 1,
        },
    },
    mistakes=[
        Mistake(
            "always takes column 1",
            report_changed("model.classes_ == positive", "1"),
            "That takes column 1 of `predict_proba`, which here is the other class. Look for "
            "`positive` in `model.classes_`.",
        ),
        Mistake(
            "always takes column 0",
            report_changed("model.classes_ == positive", "0"),
            "That takes column 0 of `predict_proba`, which here is the other class. Look for "
            "`positive` in `model.classes_`.",
        ),
        Mistake(
            "swaps precision and recall",
            report_changed("[1:]", "[:0:-1]"),
            "Precision and recall have changed places. In scikit-learn's measures, the true labels "
            "come first.",
        ),
        Mistake(
            "tests at 0.5",
            report_changed("y_test, best)", "y_test, 0.5)"),
            "The threshold is right, but that precision and recall are for 0.5, where `predict` "
            "cuts. Apply your threshold to the test rows' scores.",
        ),
        Mistake(
            "chooses by accuracy",
            report_changed("2 * tp / (alarms + positives)", "np.mean(flagged == actual)"),
            "That is the threshold with the best accuracy. Choose by F1.",
        ),
        Mistake(
            "takes the first threshold",
            report_changed("np.argmax(", "0 * np.argmax("),
            "That is the lowest threshold, which has the best recall, but not the best F1. Does "
            "each threshold get its own flags and its own F1, which is a harmonic mean?",
        ),
        Mistake(
            "takes the last threshold",
            report_changed("np.argmax(", "8 + 0 * np.argmax("),
            "That is the highest threshold, which does not have the best F1. Do you keep the "
            "highest F1 so far, and its threshold? Keeping the lowest leads here too.",
        ),
        Mistake(
            "keeps 0.5",
            report_changed("np.argmax(", "4 + 0 * np.argmax("),
            "That is the usual threshold of 0.5, which does not have the best F1 here. Try all "
            "nine, and judge each by the positive class's F1, with no `average`.",
        ),
        Mistake(
            "tries every score",
            report_changed(
                "np.linspace(0.1, 0.9, 9)",
                "model.predict_proba(X_val)[:, model.classes_ == positive].ravel()",
                "measures(X_val, y_val, t)[0]",
                "2 * sum(y_val[thresholds >= t] == positive) / (sum(thresholds >= t) + sum(y_val "
                "== positive))",
            ),
            "That tries every score as a threshold. The bank wants one of 0.1, 0.2, ..., 0.9.",
        ),
        Mistake(
            "averages F1 over the classes",
            report_changed(
                "2 * tp / (alarms + positives)", "f1_score(actual, flagged, average='macro')"
            ),
            "That threshold is the best for both classes' F1 together. Choose by the positive "
            "class's alone.",
        ),
        Mistake(
            "returns the F1",
            report_changed("[best, ", "[measures(X_val, y_val, best)[0], "),
            "The first number is the best F1. Return the threshold that reaches it.",
        ),
        Mistake(
            "passes words as they are",
            altered(threshold_report, "y_val == positive", "y_val"),
            "scikit-learn's measures need labels and predictions of one kind. Make both True or "
            "False, or give both as words with `pos_label`. Could that be the cause?",
        ),
        Mistake(
            "tests at the last threshold",
            report_changed("y_test, best)", "y_test, 0.9)"),
            "The threshold is right, but that precision and recall are for 0.9, the last one "
            "tried. Flag the test rows with the winner.",
        ),
        Mistake(
            "tests the validation rows' flags",
            report_changed("measures(X_test, y_test, best)", "measures(X_val, y_test, best)"),
            "That compares the validation rows' flags with the test rows' labels. Score the test "
            "rows themselves.",
        ),
        Mistake(
            "tests the other class's column",
            altered(threshold_report, "(X_test)[:, column]", "(X_test)[:, 1]"),
            "The threshold is right, but the test rows' scores come from column 1, which here is "
            "the other class.",
        ),
        Mistake(
            "flags the low scores",
            report_changed(">= threshold", "< threshold"),
            "That flags the rows below the threshold. High scores are the alarms.",
        ),
        Mistake(
            "cuts the log-odds",
            report_changed(
                "model.predict_proba(X)[:, model.classes_ == positive].ravel()",
                "model.decision_function(X)",
            ),
            "Those scores come from `decision_function`, and are not probabilities. Use "
            "`predict_proba`.",
        ),
        Mistake(
            "measures the other class",
            report_changed(
                "model.classes_ == positive",
                "model.classes_ != positive",
                "y == positive",
                "y != positive",
            ),
            "That takes the other class as positive. Use `positive`, for the column and for the "
            "labels.",
        ),
        Mistake(
            "takes the other class's labels",
            report_changed("y == positive", "y != positive"),
            "The scores are for `positive`, but your labels mark the other class.",
        ),
        Mistake(
            "returns the position",
            report_changed("[best, ", "[round(10 * best) - 1, "),
            "The first number is the best threshold's position in your list. Return the threshold "
            "itself.",
        ),
        Mistake(
            "returns the threshold in tenths",
            report_changed("[best, ", "[round(10 * best), "),
            "The first number counts tenths. Return the threshold itself, between 0 and 1.",
        ),
        Mistake(
            "returns the last threshold",
            report_changed("[best, ", "[0.9, "),
            "Precision and recall are right, but the first number is the last threshold tried. "
            "Return the winner.",
        ),
        Mistake(
            "reports F1 for precision",
            report_changed("[1:]", "[::2]"),
            "The second number is F1. Report precision and recall.",
        ),
        Mistake(
            "reports F1 for recall",
            report_changed("[1:]", "[1::-1]"),
            "The third number is F1. Report precision and recall.",
        ),
        Mistake(
            "reports macro averages",
            averaged("macro"),
            "That precision and recall are means over both classes. Report the positive class's "
            "alone.",
        ),
        Mistake(
            "reports weighted averages",
            averaged("weighted"),
            "That precision and recall are weighted means over both classes. Report the positive "
            "class's alone.",
        ),
        Mistake(
            "reports accuracy",
            averaged("micro"),
            "Both of those are the accuracy, as micro averages are. Report the positive class's "
            "precision and recall.",
        ),
        Mistake(
            "chooses by precision",
            report_changed("2 * tp / (alarms + positives)", "tp / max(alarms, 1)"),
            "That is the threshold with the best precision. Choose by F1.",
        ),
        Mistake(
            "takes the second class for positive",
            report_changed("== positive", "== model.classes_[1]"),
            "That takes `model.classes_[1]` as positive, and here it is not. Use `positive`.",
        ),
        Mistake(
            "takes the first class for positive",
            report_changed("== positive", "== model.classes_[0]"),
            "That takes `model.classes_[0]` as positive, and here it is not. Use `positive`.",
        ),
        Mistake(
            "always looks for bad loans",
            altered(threshold_report, "index(positive)", 'index("bad")'),
            "That works for the loans, but not for this table. Do you use `positive`, and not a "
            "fixed word?",
        ),
    ],
    caught=[
        ("never reaches the last threshold", report_changed("0.9, 9)", "0.8, 8)")),
        (
            "chooses on the test rows",
            report_changed("measures(X_val, y_val, t)", "measures(X_test, y_test, t)"),
        ),
        (
            "chooses on the test rows",
            report_changed(
                "measures(X_val, y_val, t)",
                "measures(np.r_[X_val, X_test], np.r_[y_val, y_test], t)",
            ),
        ),
        (
            "does not report on the test rows",
            report_changed("measures(X_test, y_test, best)", "measures(X_val, y_val, best)"),
        ),
        (
            "fits the model again",
            report_changed("    thresholds =", "    model.fit(X_val, y_val)\n    thresholds ="),
        ),
    ],
    also_right=[report_by_counting, report_in_words],
    afterwards="For the bank, the best threshold lies below 0.5, as it does on most splits of "
    "these loans. It finds more of the bad loans than `predict` would, at the price of more false "
    "alarms. The test rows had no say in the choice, so their precision and recall don't flatter "
    "it.",
    hints=[
        "`list(model.classes_).index(positive)` is the column that you need, and `y_val == "
        "positive` turns the words into True and False.",
        "Work out F1 for each threshold on the validation rows. Then flag the test rows with the "
        "winner, once.",
    ],
)
