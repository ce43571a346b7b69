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
# # Exercise 12. ROC and AUC
#
# *40 minutes · goes with [lesson 12](../notebooks/12_roc_and_auc.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("12_roc_and_auc")

# %% [markdown]
# ## Task 1. Count the pairs (1 point)
#
# Three positive rows have the scores 0.9, 0.6 and 0.3. Four negative rows have 0.7, 0.6, 0.2 and
# 0.1. What is the AUC? Work it out by hand, and give at least two decimals or the arithmetic.

# %%
# Task: seven_rows_auc
### BEGIN SOLUTION
# 0.9 beats four negatives; 0.6 beats two and ties with one; 0.3 beats two.
seven_rows_auc = (4 + 2.5 + 2) / 12
### END SOLUTION

# %%
check("seven_rows_auc")

# %%
# Definition: seven_rows_auc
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

WORDS = {2: "Two", 3: "Three", 4: "Four", 5: "Five"}


def in_words(scores):
    return f"{', '.join(map(str, scores[:-1]))} and {scores[-1]}"


def pairs_by_hand(positives, negatives):
    beaten = [sum(p > n for n in negatives) for p in positives]
    [tied] = set(positives) & set(negatives)
    wins, pairs = sum(beaten), len(positives) * len(negatives)
    auc = (wins + 0.5) / pairs
    return ValueTask(
        points=1,
        question=f"{WORDS[len(positives)]} positive rows have the scores {in_words(positives)}. "
        f"{WORDS[len(negatives)]} negative rows have {in_words(negatives)}. What is the AUC? Work "
        "it out by hand, and give at least two decimals or the arithmetic.",
        answer=auc,
        worked=f"There are {len(positives)} × {len(negatives)} = {pairs} pairs. The positives "
        f"{in_words(positives)} beat {in_words(beaten)} of the negatives, which makes {wins} wins. "
        f"The tie at {tied} counts one half. So the AUC is {wins + 0.5}/{pairs} = {auc:.3f}.",
        mistakes=[
            Mistake(
                "counts a tie as a loss",
                wins / pairs,
                "One pair is tied, and you gave it no credit.",
            ),
            Mistake(
                "counts a tie as a win",
                (wins + 1) / pairs,
                "One pair is tied, and you gave it full credit.",
            ),
            Mistake(
                "ranks backwards", 1 - auc, "That is the chance that the negative scores higher."
            ),
            Mistake(
                "drops the tie", wins / (pairs - 1), "The tied pair is still one of the pairs."
            ),
            Mistake(
                "gives the count", wins + 0.5, "That is the count. AUC is a share of the pairs."
            ),
            Mistake(
                "divides by the rows",
                (wins + 0.5) / (len(positives) + len(negatives)),
                "That divides by the number of rows. How many pairs are there?",
            ),
        ],
        also_right=[round(auc, 2)],
        hints=[
            "How many (positive, negative) pairs are there?",
            "Take the positives one at a time.",
        ],
    )


def draw_scores(rng):
    while True:
        positives = rng.choice(range(3, 10), rng.integers(3, 5), replace=False) / 10
        negatives = rng.choice(range(1, 9), rng.integers(3, 6), replace=False) / 10
        if len(set(positives) & set(negatives)) == 1 and positives.mean() > negatives.mean():
            both = {"positives": positives, "negatives": negatives}
            return {name: sorted(scores.tolist(), reverse=True) for name, scores in both.items()}


first = {"positives": [0.9, 0.6, 0.3], "negatives": [0.7, 0.6, 0.2, 0.1]}
task = with_variants(pairs_by_hand, first, draw_scores)

# %% [markdown]
# ## Task 2. One point of the curve (2 points)
#
# Write `roc_point_at(y_true, scores, threshold)`, without a ready-made ROC curve. `y_true` is an
# array of 0s and 1s that holds both, and 1 is positive. `scores` is an array of the same length. A
# row is flagged when its score is at least the threshold. Return the pair `(fpr, tpr)`.


# %%
# Task: roc_point_at
def roc_point_at(y_true, scores, threshold):
    ### BEGIN SOLUTION
    flagged = scores >= threshold
    return flagged[y_true == 0].mean(), flagged[y_true == 1].mean()
    ### END SOLUTION


# %%
check("roc_point_at")
### BEGIN HIDDEN TESTS
assert np.allclose(roc_point_at(np.array([0, 0, 0, 1]), np.array([-2.0, 4, 1, 4]), 4), [1 / 3, 1])
assert np.allclose(roc_point_at(np.array([1, 0, 1]), np.array([3.0, 2.0, 1.0]), 9), [0, 0])
### END HIDDEN TESTS

# %%
# Definition: roc_point_at
from sklearn.metrics import roc_curve

from lecture_lib import curves


def point(formula):
    return lambda y, s, t: formula(
        *(np.sum(((s >= t) == flag) & (y == c)) for flag in (True, False) for c in (1, 0))
    )


task = FunctionTask(
    points=2,
    cases=[
        {"y_true": np.array([1, 0, 0, 0]), "scores": np.array([9, 7, 2, 1]) / 10, "threshold": 0.5},
        {"y_true": np.array([1, 0]), "scores": np.array([0.5, 0.2]), "threshold": 0.5},
        {"y_true": np.array([0, 1]), "scores": np.array([0.3, 0.6]), "threshold": 0.8},
    ],
    random_case=lambda rng: {
        "y_true": rng.permutation([1] * 3 + [0] * 5),
        "scores": rng.integers(0, 11, 8) / 10,
        "threshold": rng.integers(1, 10) / 10,
    },
    mistakes=[
        Mistake(
            "negates whole numbers",
            altered(roc_point_at, "y_true == 0", "~y_true"),
            "On 0s and 1s, `~` gives −1 and −2, which are then taken for positions.",
        ),
        Mistake(
            "swaps the two rates",
            lambda y, s, t: roc_point_at(y, s, t)[::-1],
            "Those are the right rates in the wrong order. FPR, the horizontal one, comes first.",
        ),
        Mistake(
            "leaves out scores at the threshold",
            lambda y, s, t: (np.mean(s[y == 0] > t), np.mean(s[y == 1] > t)),
            "A score that equals the threshold is flagged too.",
        ),
        Mistake(
            "divides by all the rows",
            lambda y, s, t: (np.mean((s >= t) & (y == 0)), np.mean((s >= t) & (y == 1))),
            "Those are shares of all the rows. Each rate is a share of one class.",
        ),
        Mistake(
            "divides FP by the flagged rows",
            lambda y, s, t: (np.mean(y[s >= t] == 0), np.mean(s[y == 1] >= t)),
            "Your FPR is a share of the flagged rows, which is 1 − precision. Of which rows should "
            "it be a share?",
        ),
        Mistake(
            "indexes with 0s and 1s",
            lambda y, s, t: (np.mean(s[~y] >= t), np.mean(s[y] >= t)),
            "An array of 0s and 1s picks rows by position. Compare it with `==` to get a mask.",
        ),
        Mistake(
            "gives specificity",
            point(lambda tp, fp, fn, tn: (tn / (fp + tn), tp / (tp + fn))),
            "Your FPR is the share of the negatives that are spared. It should count the flagged "
            "ones.",
        ),
        Mistake(
            "gives the miss rate for TPR",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), fn / (tp + fn))),
            "Your TPR is the share of the positives that are missed. It should count the flagged "
            "ones.",
        ),
        Mistake(
            "gives the miss rate for FPR",
            point(lambda tp, fp, fn, tn: (fn / (tp + fn), tp / (tp + fn))),
            "Your FPR is 1 − TPR, the share of positives missed. False positives are negative "
            "rows.",
        ),
        Mistake(
            "gives precision for TPR",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + fp))),
            "Your TPR is a share of the flagged rows, which is precision. TPR is recall.",
        ),
        Mistake(
            "divides both by the flagged rows",
            point(lambda tp, fp, fn, tn: (fp / (tp + fp), tp / (tp + fp))),
            "Those are shares of the flagged rows. Each rate is a share of one true class.",
        ),
        Mistake(
            "swaps FP and FN",
            point(lambda tp, fp, fn, tn: (fn / (fn + tn), tp / (tp + fp))),
            "FP and FN have changed places. A false positive is a negative row that is flagged.",
        ),
        Mistake(
            "swaps the denominators",
            point(lambda tp, fp, fn, tn: (fp / (tp + fn), tp / (fp + tn))),
            "Each count is divided by the size of the other class.",
        ),
        Mistake(
            "divides both by the positives",
            point(lambda tp, fp, fn, tn: (fp / (tp + fn), tp / (tp + fn))),
            "Your FPR divides by the number of positives. False positives are negative rows.",
        ),
        Mistake(
            "divides both by the negatives",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (fp + tn))),
            "Your TPR divides by the number of negatives. True positives are positive rows.",
        ),
        Mistake(
            "divides FP by all the rows",
            point(lambda tp, fp, fn, tn: (fp / (tp + fp + fn + tn), tp / (tp + fn))),
            "Your FPR is a share of all the rows. It should be a share of one class.",
        ),
        Mistake(
            "divides FP by TN",
            point(lambda tp, fp, fn, tn: (fp / tn, tp / (tp + fn))),
            "Your FPR divides by the true negatives alone. The false positives are negative rows "
            "too.",
        ),
        Mistake(
            "divides FP by the errors",
            point(lambda tp, fp, fn, tn: (fp / (fp + fn), tp / (tp + fn))),
            "Your FPR is a share of the errors. It should be a share of one class.",
        ),
        Mistake(
            "divides by right and wrong rows",
            point(lambda tp, fp, fn, tn: (fp / (fp + fn), tp / (tp + tn))),
            "Those are shares of the wrong and the right predictions. Each rate is a share of one "
            "class.",
        ),
        Mistake(
            "gives counts",
            point(lambda tp, fp, fn, tn: (fp, tp)),
            "Those are the counts FP and TP. Turn each into a share of its class.",
        ),
        Mistake(
            "flags the low scores",
            altered(roc_point_at, ">=", "<="),
            "That flags the scores at or below the threshold. High scores are the alarms.",
        ),
        Mistake(
            "counts the rows below",
            altered(roc_point_at, ">=", "<"),
            "Those are the shares below the threshold, which are not flagged.",
        ),
        Mistake(
            "ignores the threshold",
            altered(roc_point_at, ">= threshold", ">= 0.5"),
            "That always cuts at 0.5. Use the given threshold.",
        ),
        Mistake(
            "reverses the counts",
            point(lambda tp, fp, fn, tn: (fn / (fn + tp), tn / (tn + fp))),
            "Those are the shares of each class that are not flagged, the positives first. If "
            "your counts come from `confusion_matrix`, their order is TN, FP, FN, TP.",
        ),
        Mistake(
            "swaps TP and TN",
            point(lambda tp, fp, fn, tn: (fp / (fp + tp), tn / (tn + fn))),
            "TP and TN have changed places. If your counts come from `confusion_matrix`, their "
            "order is TN, FP, FN, TP.",
        ),
        Mistake(
            "makes a mask of 0s and 1s",
            lambda y, s, t: (np.mean(s[1 - y] >= t), np.mean(s[y] >= t)),
            "An array of 0s and 1s picks rows by position. A mask has to hold True and False.",
        ),
        Mistake(
            "indexes the positives with 0s and 1s",
            lambda y, s, t: (np.mean(s[y == 0] >= t), np.mean(s[y] >= t)),
            "Your TPR uses `y_true` as an index, and 0s and 1s pick rows by position. Compare it "
            "with `==` to get a mask.",
        ),
        Mistake(
            "lacks brackets",
            point(lambda tp, fp, fn, tn: (fp / fp + tn, tp / tp + fn)),
            "That divides each count by itself, and then adds another. Are brackets missing?",
        ),
        Mistake(
            "divides by the unflagged",
            point(lambda tp, fp, fn, tn: (fp / tn, tp / fn)),
            "That divides the flagged rows of each class by its other rows. Divide by the whole "
            "class.",
        ),
        Mistake(
            "divides TP by all the rows",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + fp + fn + tn))),
            "Your TPR is a share of all the rows. It should be a share of one class.",
        ),
        Mistake(
            "divides TP by the right rows",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), tp / (tp + tn))),
            "Your TPR divides by TP + TN. The positive rows are TP and FN.",
        ),
        Mistake(
            "takes the misses for FP",
            point(lambda tp, fp, fn, tn: (fn / (fp + tn), tp / (tp + fn))),
            "Your FPR counts the missed positives. A false positive is a negative row that is "
            "flagged.",
        ),
        Mistake(
            "gives the misses' share of the unflagged",
            point(lambda tp, fp, fn, tn: (fn / (fn + tn), tp / (tp + fn))),
            "Your FPR has FN where FP belongs. A false positive is a negative row that is flagged.",
        ),
        Mistake(
            "gives accuracy for TPR",
            point(lambda tp, fp, fn, tn: (fp / (fp + tn), (tp + tn) / (tp + fp + fn + tn))),
            "Your TPR is the accuracy. It should look only at the positive rows.",
        ),
        Mistake(
            "counts right and wrong rows",
            point(lambda tp, fp, fn, tn: ((fp + fn) / (fp + tn), (tp + tn) / (tp + fn))),
            "That counts every wrong row as FP, and every right row as TP. Both kinds must be "
            "flagged.",
        ),
        Mistake(
            "averages the scores",
            lambda y, s, t: (s[y == 0].mean(), s[y == 1].mean()),
            "Those are the classes' mean scores. Compare each score with the threshold first.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles the threshold itself",
            lambda y, s, t: t in s,
            "a score equals the threshold",
            "That row is flagged, whatever its class.",
        ),
        Pitfall(
            "mishandles no alarms",
            lambda y, s, t: s.max() < t,
            "nothing is flagged",
            "Both classes are still there, so both rates are defined.",
        ),
        Pitfall(
            "mishandles an unflagged class",
            lambda y, s, t: len(set(y[s >= t])) < 2,
            "one class has no flagged row",
            "Then its rate is 0.",
        ),
    ],
    refuses=[roc_curve, curves.roc_curve],
    also_right=[lambda y, s, t: [np.sum(s[y == c] >= t) / np.sum(y == c) for c in (0, 1)]],
    hints=["`scores[y_true == 0]` holds the negatives' scores. What share of them is flagged?"],
)

# %% [markdown]
# ## Task 3. A budget for false alarms (3 points)
#
# An airport can search only so many innocent bags. Write
# `best_tpr_within(y_true, scores, max_fpr)`. It returns the highest TPR that any threshold reaches
# with an FPR of at most `max_fpr`, a number from 0 to 1. The arrays are as in task 2. Scores may
# tie, and a threshold may lie above them all.


# %%
# Task: best_tpr_within
def best_tpr_within(y_true, scores, max_fpr):
    ### BEGIN SOLUTION
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    allowed = [t for t in [np.inf, *scores] if np.mean(negatives >= t) <= max_fpr]
    return np.mean(positives >= min(allowed))
    ### END SOLUTION


# %%
check("best_tpr_within")
### BEGIN HIDDEN TESTS
assert np.isclose(best_tpr_within(np.array([1, 1, 0, 1]), np.array([8.0, 5, 5, 6]), 0.9), 2 / 3)
assert best_tpr_within(np.array([0, 1, 0]), np.array([7.0, 3.0, 1.0]), 0.4) == 0
### END HIDDEN TESTS


# %%
# Definition: best_tpr_within
def walking(order):
    def answer(y, s, most):
        y = y[order(s)]
        return max(np.cumsum(y)[np.cumsum(1 - y) / np.sum(1 - y) <= most] / y.sum(), default=0)

    return answer


def picking(place, drop=False):
    def answer(y, s, most):
        fpr, tpr, _ = roc_curve(y, s, drop_intermediate=drop)
        return tpr[min(place(fpr, most), len(tpr) - 1)]

    return answer


task = FunctionTask(
    points=3,
    cases=[
        {"y_true": np.array([1, 0, 1]), "scores": np.array([0.9, 0.6, 0.3]), "max_fpr": 0.5},
        {"y_true": np.array([0, 1, 0]), "scores": np.array([0.9, 0.6, 0.3]), "max_fpr": 0.5},
        {"y_true": np.array([1, 1, 0]), "scores": np.array([0.8, 0.4, 0.4]), "max_fpr": 0.5},
        {"y_true": np.array([0, 1]), "scores": np.array([0.8, 0.4]), "max_fpr": 0.0},
        {"y_true": np.array([0, 1]), "scores": np.array([0.8, 0.4]), "max_fpr": 1.0},
        {"y_true": np.array([1, 0, 1]), "scores": np.array([3.5, 2.5, 1.5]), "max_fpr": 0.5},
        {"y_true": np.array([1, 0]), "scores": np.array([0.51237, 0.51234]), "max_fpr": 0.0},
        {"y_true": np.tile([1, 0], 3), "scores": np.repeat([0.9, 0.6, 0.3], 2), "max_fpr": 0.7},
    ],
    random_case=lambda rng: {
        "y_true": rng.permutation([1] * 5 + [0] * 4),
        "scores": rng.choice(range(1, 10), 9, replace=rng.random() < 0.6) / 10,
        "max_fpr": rng.choice([0.1, 0.25, 0.4, 0.5, 0.6, 0.7, 0.75]),
    },
    mistakes=[
        Mistake(
            "stays strictly under the budget",
            lambda y, s, most: best_tpr_within(y, s, max(most - 1e-9, 0)),
            "An FPR of exactly `max_fpr` is within the budget.",
        ),
        Mistake(
            "splits a tie",
            lambda y, s, most: best_tpr_within(y, s + 1e-9 * y, most),
            "That counts a positive whose score is that of a negative which breaks the budget. No "
            "threshold flags the one and spares the other.",
        ),
        Mistake(
            "returns the threshold",
            lambda y, s, most: min(t for t in s if np.mean(s[y == 0] >= t) <= most),
            "That is the threshold. Return the TPR that it reaches.",
        ),
        Mistake(
            "walks row by row",
            walking(lambda s: np.argsort(-s, kind="stable")),
            "That walks past one row at a time, and can stop inside a tie. Rows with the same "
            "score are flagged together.",
        ),
        Mistake(
            "walks row by row, from the back",
            walking(lambda s: np.argsort(s, kind="stable")[::-1]),
            "That walks past one row at a time, and can stop inside a tie. No threshold parts "
            "equal scores.",
        ),
        Mistake(
            "does not sort",
            walking(lambda s: np.arange(len(s))),
            "That takes the rows in the order given. A threshold flags them from the highest score "
            "down.",
        ),
        Mistake(
            "flags the low scores",
            lambda y, s, most: best_tpr_within(y, -s, most),
            "That flags the rows from the lowest score up. High scores are the alarms.",
        ),
        Mistake(
            "swaps the classes",
            lambda y, s, most: best_tpr_within(1 - y, s, most),
            "The two rates have changed places. The budget is on the negatives, and the result is "
            "about the positives.",
        ),
        Mistake(
            "never flags every row",
            altered(best_tpr_within, ">=", ">"),
            "That never flags the lowest score. A score that equals the threshold is flagged too.",
        ),
        Mistake(
            "divides FP by all the rows",
            altered(
                best_tpr_within, "np.mean(negatives >= t)", "sum(negatives >= t) / len(scores)"
            ),
            "Your FPR is a share of all the rows. It should be a share of the negatives.",
        ),
        Mistake(
            "divides FP by the positives",
            altered(
                best_tpr_within, "np.mean(negatives >= t)", "sum(negatives >= t) / len(positives)"
            ),
            "Your FPR divides by the number of positives. It should be a share of the negatives.",
        ),
        Mistake(
            "divides FP by the flagged rows",
            altered(
                best_tpr_within,
                "np.mean(negatives >= t)",
                "sum(negatives >= t) / max(1, sum(scores >= t))",
            ),
            "Your FPR is a share of the flagged rows. It should be a share of the negatives.",
        ),
        Mistake(
            "compares a count with the budget",
            altered(best_tpr_within, "np.mean(negatives", "np.sum(negatives"),
            "That allows no false alarm for any budget below 1. `max_fpr` is a share of the "
            "negatives, not a count.",
        ),
        Mistake(
            "divides TP by all the rows",
            lambda y, s, most: best_tpr_within(y, s, most) * y.mean(),
            "Your TPR is a share of all the rows. It should be a share of the positives.",
        ),
        Mistake(
            "counts the true positives",
            lambda y, s, most: best_tpr_within(y, s, most) * y.sum(),
            "That is the number of positives found. TPR is their share.",
        ),
        Mistake(
            "returns the FPR",
            altered(best_tpr_within, "mean(positives", "mean(negatives"),
            "That is the FPR that is used up. Return the TPR that it buys.",
        ),
        Mistake(
            "stops at the first threshold",
            altered(best_tpr_within, "min(allowed)", "max(allowed[1:], default=np.inf)"),
            "That is the highest score that keeps to the budget. A lower one may keep to it too, "
            "and find more.",
        ),
        Mistake(
            "keeps the last threshold",
            altered(best_tpr_within, "min(allowed)", "allowed[-1]"),
            "That is the last score in the array that keeps to the budget. It need not be the "
            "best.",
        ),
        Mistake(
            "keeps the first threshold",
            altered(best_tpr_within, "min(allowed)", "[*allowed, np.inf][1]"),
            "That is the first score in the array that keeps to the budget. It need not be the "
            "best.",
        ),
        Mistake(
            "tries only the negatives' scores",
            altered(best_tpr_within, "*scores", "*negatives"),
            "That stops at a negative's score, the first point with its FPR. Below the last "
            "allowed negative, more positives may come free.",
        ),
        Mistake(
            "loses points on a straight line",
            lambda y, s, most: max(
                tpr for fpr, tpr, _ in np.transpose(roc_curve(y, s)) if fpr <= most
            ),
            "That misses a point on a straight stretch of the curve. scikit-learn's `roc_curve` "
            "drops such points, unless you pass `drop_intermediate=False`.",
        ),
        Mistake(
            "interpolates",
            lambda y, s, most: np.interp(most, *roc_curve(y, s)[:2]),
            "That reads the line between two points of the curve. A threshold reaches only the "
            "points.",
        ),
        Mistake(
            "cuts at the budget",
            lambda y, s, most: np.mean(s[y == 1] >= most),
            "That uses `max_fpr` as the threshold. It is a limit on the FPR, and the threshold is "
            "yours to find.",
        ),
        Mistake(
            "turns the budget round",
            lambda y, s, most: max(
                np.mean(s[y == 1] >= t) for t in s if np.mean(s[y == 0] >= t) >= most
            ),
            "That is always 1, as when every row is flagged. FPR is the share of the negatives "
            "that are flagged, and it must be at most `max_fpr`.",
        ),
        Mistake(
            "takes the nearest FPR",
            picking(lambda fpr, most: np.argmin(abs(fpr - most))),
            "That takes the first point whose FPR is nearest to the budget. It may break the "
            "budget, or have a higher point above it.",
        ),
        Mistake(
            "takes the nearest corner",
            picking(lambda fpr, most: np.argmin(abs(fpr - most)), drop=True),
            "That takes the corner whose FPR is nearest to the budget. It may break the budget, "
            "or have a higher point above it.",
        ),
        Mistake(
            "takes the top of the nearest FPR",
            picking(lambda fpr, most: -1 - np.argmin(abs(fpr - most)[::-1])),
            "That takes the FPR that is nearest to the budget, even if it is above it.",
        ),
        Mistake(
            "takes the first point at the budget",
            picking(np.searchsorted),
            "That takes the first point whose FPR reaches the budget. You need the last that does "
            "not go over it.",
        ),
        Mistake(
            "takes the lowest TPR",
            lambda y, s, most: 0,
            "That is always 0, as when nothing is flagged. Keep the highest TPR among the "
            "thresholds that are allowed.",
        ),
        Mistake(
            "returns the precision",
            altered(best_tpr_within, "positives >= min(allowed)", "y_true[scores >= min(allowed)]"),
            "That is a share of the flagged rows, which is precision. TPR is a share of the "
            "positives.",
        ),
        Mistake(
            "cuts at a quantile",
            lambda y, s, most: np.mean(s[y == 1] >= np.quantile(s[y == 0], 1 - most)),
            "That cuts at a quantile of the negatives, whose FPR can be over or under the budget. "
            "Work out each threshold's FPR.",
        ),
        Mistake(
            "tries tenths",
            altered(best_tpr_within, "*scores", "*np.arange(0, 1.1, 0.1)"),
            "That tries a fixed grid of thresholds, which can't part every two scores. Try the "
            "scores themselves.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "never flags nothing",
            lambda y, s, most: np.mean(s[y == 0] >= s.max()) > most,
            "even the highest score breaks the budget",
            "A threshold may lie above every score. What is TPR then?",
        ),
        Pitfall(
            "mishandles a full budget",
            lambda y, s, most: most == 1,
            "`max_fpr` is 1",
            "Then every row may be flagged, the lowest too.",
        ),
        Pitfall(
            "mishandles an exact budget",
            lambda y, s, most: (most * np.sum(y == 0)) % 1 == 0,
            "the budget is a whole number of the negatives",
            "An FPR of exactly `max_fpr` is allowed, and so is every positive above the next "
            "negative.",
        ),
        Pitfall(
            "mishandles a budget in between",
            lambda y, s, most: (most * np.sum(y == 0)) % 1 > 0,
            "the budget is not a whole number of the negatives",
            "Then FPR has to stay below it. No threshold lies between two points of the curve.",
        ),
        Pitfall(
            "mishandles ties",
            lambda y, s, most: bool(set(s[y == 0]) & set(s[y == 1])),
            "a positive and a negative have the same score",
            "They are flagged together or not at all, and each distinct score is a threshold to "
            "try.",
        ),
        Pitfall(
            "tries a grid",
            lambda y, s, most: np.any((s != s.round(2)) | (s < 0) | (s > 1)),
            "scores are finer than hundredths, or lie outside 0 to 1",
            "No fixed grid of thresholds fits all scores. Try the scores themselves.",
        ),
    ],
    also_right=[
        lambda y, s, most: max(
            (tpr for fpr, tpr in (roc_point_at(y, s, t) for t in s) if fpr <= most), default=0
        )
    ],
    hints=[
        "Try each score as the threshold, and keep those whose FPR is within the budget.",
        "If even the highest score breaks the budget, flag nothing. What is TPR then?",
    ],
)

# %% [markdown]
# ## Task 4. Read the number (1 point)
#
# A model for a disease that 1 person in 1,000 has gets an AUC of 0.95 on a large test set. Which
# statement follows? Answer with a letter, such as `"a"`.
#
# - **(a)** At the usual threshold of 0.5, about 95% of all its predictions are right.
# - **(b)** It ranks a random sick person above a random healthy one about 95% of the time.
# - **(c)** Of all the people whom it flags as having the disease, about 95% really do have it.
# - **(d)** None: always saying "healthy" would have an AUC of 0.999.

# %%
# Task: rare_disease_auc_meaning
### BEGIN SOLUTION
rare_disease_auc_meaning = "b"
### END SOLUTION

# %%
check("rare_disease_auc_meaning")

# %%
# Definition: rare_disease_auc_meaning
task = ChoiceTask(
    points=1,
    options={
        "a": "That is accuracy. Add 10 to every score: what happens to it, and what to AUC?",
        "b": "AUC is the share of such pairs in the right order, with a tie counted as half. "
        "It promises nothing about any one threshold.",
        "c": "That is precision, which depends on the threshold and on how rare the disease is.",
        "d": "That is its accuracy. A constant score ties every pair, so its AUC is 0.5.",
    },
    hints=["Which of these needs no threshold, and would not change if the disease were common?"],
)

# %% [markdown]
# ## Task 5. Draw a model's curve (3 points)
#
# A model has learned from 104 sonar echoes to tell mines from rocks, and 104 others are left for a
# test. The captain wants to see what it can do at every threshold. Write
# `draw_roc(ax, model, X_test, y_test, positive)`. `ax` is a Matplotlib Axes, and `model` is fitted
# already. `X_test` and `y_test` are arrays, the labels are words, and `positive` is the word for
# the positive class.
#
# Draw the model's ROC curve on `ax` as a line, label both axes, and return the AUC. Add the
# diagonal if you like.
#
# `ax.plot(across, up)` draws a line through points, and `ax.set(xlabel="...", ylabel="...")` labels
# the axes. `predict_proba` has a column for each class, in the order of `model.classes_`. You may
# use anything in `sklearn.metrics`.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import auc, roc_curve
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets, plots

sonar = datasets.load("sonar")
known_echoes, test_echoes, known_objects, test_objects = train_test_split(
    sonar.X.to_numpy(), sonar.y.to_numpy(), test_size=0.5, stratify=sonar.y, random_state=0
)
mine_model = make_pipeline(StandardScaler(), LogisticRegression()).fit(known_echoes, known_objects)
print("classes:", *mine_model.classes_)
# To see your curve, run these three lines in a new cell:
# picture, ax = plots.figure("The mine detector's ROC curve.", size=(4, 4))
# print(draw_roc(ax, mine_model, test_echoes, test_objects, "mine"))
# picture


# %%
# Task: draw_roc
def draw_roc(ax, model, X_test, y_test, positive):
    ### BEGIN SOLUTION
    scores = model.predict_proba(X_test)[:, list(model.classes_).index(positive)]
    fpr, tpr, _ = roc_curve(y_test == positive, scores)
    ax.plot(fpr, tpr)
    ax.set(xlabel="false positive rate", ylabel="true positive rate")
    return auc(fpr, tpr)
    ### END SOLUTION


# %%
check("draw_roc")
### BEGIN HIDDEN TESTS
from matplotlib.figure import Figure

# The positives 4, 3 and 1 beat the negatives 2 and 0 in five of the six pairs.
rising = LogisticRegression().fit([[0.0], [4.0]], np.array(["well", "ill"]))
axes, labels = Figure().subplots(), np.array(["well", "ill", "well", "ill", "ill"])
assert np.isclose(draw_roc(axes, rising, np.arange(5.0)[:, None], labels, "ill"), 5 / 6, atol=1e-3)
assert any(np.allclose(xy, [0.5, 1]) for line in axes.lines for xy in line.get_path().vertices)
### END HIDDEN TESTS

# %%
# Probe: draw_roc
import re
from numbers import Real

import numpy as np
from matplotlib.figure import Figure
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.errors import Fault


def probe(answer, table, columns, positive):
    data = datasets.load(table)
    X, y = data.X[columns or data.X.columns].to_numpy(), data.y.to_numpy()
    X, X_test, y, y_test = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    ax, fitted = Figure().subplots(), model.predict_proba(X)
    if (result := answer(ax, model, X_test, y_test, positive)) is ...:
        return result
    if not np.array_equal(fitted, model.predict_proba(X)):
        raise Fault(
            "fits on test rows",
            "your code fitted the model again, on the rows that are to judge it. It is fitted "
            "already.",
        )
    # The diagonal, and any line that marks a level, has fewer points than the curve.
    lines = [line.get_path().vertices for line in ax.lines]
    lines = [points for points in lines if not np.allclose(*points.T)]
    if not lines:
        raise Fault(
            "draws no curve",
            "there is no curve on `ax`. Draw a line with `ax.plot`, or pass `ax=ax` to a tool that "
            "draws for you.",
        )
    if not (ax.get_xlabel() and ax.get_ylabel()):
        raise Fault(
            "does not label the axes", "an axis has no label. Say which rate each one shows."
        )
    across, up = ax.get_xlabel().lower(), ax.get_ylabel().lower()
    if re.match("tpr|true.pos|recall|sensitivity", across) and re.match("fpr|false.pos", up):
        raise Fault(
            "swaps the labels",
            "your labels put TPR across and FPR up. A ROC curve has them the other way round.",
        )
    if result is None:
        raise Fault("returns nothing", "your function drew a line, but did not return the AUC.")
    if not isinstance(result, Real):
        raise Fault(
            "returns something else",
            "your function drew a line, but what it returned is not a number. Return the AUC "
            "alone.",
        )
    across, up = max(lines, key=len).T
    if not all(np.all((values > -1e-9) & (values < 1 + 1e-9)) for values in (across, up)):
        raise Fault(
            "draws something else",
            "your line leaves the square from 0 to 1. Draw the two rates, as shares, and not "
            "counts, percentages or thresholds.",
        )
    if np.any(np.diff(across) > 0) and np.any(np.diff(across) < 0):
        raise Fault(
            "zigzags",
            "your line goes back and forth. A ROC curve has FPR across, and joins its points in "
            "the order of their thresholds.",
        )
    if across[0] > across[-1]:
        across, up = across[::-1], up[::-1]
    # No two of these scores tie, so a slanting piece has jumped over some of them.
    if len(across) > 3 and np.all(np.diff(up) >= 0) and np.diff(across) @ np.diff(up) > 0.002:
        raise Fault(
            "skips thresholds",
            "your line slants, where it should go straight up or straight to the right. A fixed "
            "grid of thresholds, or rounding, jumps over scores. Every score is a threshold.",
        )
    if min(across.max(), up.max()) < 1 - 1e-9:
        raise Fault(
            "stops short",
            "your line stops short of (1, 1). Each rate is a share of one class, and the lowest "
            "threshold flags every row, even one whose score equals it.",
        )
    area = np.sum(np.diff(across) * (up[1:] + up[:-1]) / 2)
    height = np.interp(0.13, across, up)
    return {"returned": result, "area under your line": area, "its height at 0.13": height}


# %%
# Definition: draw_roc
from sklearn.metrics import RocCurveDisplay, precision_recall_curve, roc_auc_score

from lecture_lib.plots.roc import roc_curves


def with_the_display(ax, model, X_test, y_test, positive):
    RocCurveDisplay.from_estimator(
        model, X_test, y_test, pos_label=positive, ax=ax, plot_chance_level=True
    )
    return roc_auc_score(y_test == model.classes_[1], model.decision_function(X_test))


def with_the_library(ax, model, X_test, y_test, positive):
    scores = model.predict_proba(X_test)[:, model.classes_ == positive].ravel()
    roc_curves(ax, {"model": curves.roc_curve(y_test, scores, pos_label=positive)})
    return curves.roc_auc(y_test, scores, pos_label=positive)


def point_by_point(ax, model, X_test, y_test, positive):
    scores = model.predict_proba(X_test)[:, int(model.classes_[1] == positive)]
    hits, others = scores[y_test == positive], scores[y_test != positive]
    ax.plot(np.linspace(0, 1, 500), np.linspace(0, 1, 500))
    ax.step(*np.transpose([(np.mean(others >= t), np.mean(hits >= t)) for t in sorted(scores)]))
    ax.set(xlabel="FPR", ylabel="TPR")
    return round(np.mean(hits[:, None] > others), 3)


def with_precision(ax, model, X_test, y_test, positive):
    scores = model.predict_proba(X_test)[:, model.classes_ == positive].ravel()
    precision, recall, _ = precision_recall_curve(y_test == positive, scores)
    ax.plot(recall, precision)
    ax.set(xlabel="recall", ylabel="precision")
    return roc_auc_score(y_test == positive, scores)


def drawing_changed(*edits):
    return altered(draw_roc, *edits)


COLUMN = "list(model.classes_).index(positive)"
task = TableTask(
    points=3,
    cases={
        "the sonar echoes": {"table": "sonar", "columns": [], "positive": "mine"},
        "tumours, with malignant as positive": {
            "table": "breast_cancer_diagnostic",
            "columns": ["mean_smoothness", "mean_texture"],
            "positive": "malignant",
        },
    },
    mistakes=[
        Mistake(
            "always takes column 1",
            drawing_changed(COLUMN, "1"),
            "That curve lies below the diagonal, because the scores are those of the other class. "
            "Column 1, like `decision_function`, speaks for `model.classes_[1]`.",
        ),
        Mistake(
            "always takes column 0",
            drawing_changed(COLUMN, "0"),
            "That curve lies below the diagonal, because column 0 is the other class here. Look "
            "for `positive` in `model.classes_`.",
        ),
        Mistake(
            "ignores the positive class",
            drawing_changed(COLUMN, "1", "== positive", "== model.classes_[1]"),
            "The area is right, but that curve takes the other class as positive. Use `positive`.",
        ),
        Mistake(
            "draws predictions",
            drawing_changed("positive, scores", "positive, model.predict(X_test) == positive"),
            "That curve has one corner, because it comes from yes-or-no predictions. Use scores.",
        ),
        Mistake(
            "takes the AUC of predictions",
            drawing_changed("auc(fpr, tpr)", "roc_auc_score(y_test == positive, scores >= 0.5)"),
            "The curve is right, but that AUC comes from yes-or-no predictions. Use the scores.",
        ),
        Mistake(
            "takes the AUC of the other class",
            drawing_changed("auc(fpr, tpr)", "roc_auc_score(y_test, scores)"),
            "The curve is right, but you returned 1 − AUC. Given words, `roc_auc_score` takes the "
            "later one in the alphabet as positive.",
        ),
        Mistake(
            "swaps the axes",
            drawing_changed("plot(fpr, tpr)", "plot(tpr, fpr)"),
            "The AUC is right, but your line has TPR across. FPR goes across, and TPR up.",
        ),
        Mistake(
            "swaps the rates",
            drawing_changed("fpr, tpr, _", "tpr, fpr, _"),
            "That curve is mirrored in the diagonal. `roc_curve` returns FPR first, then TPR.",
        ),
        Mistake(
            "swaps the rates in the area",
            drawing_changed("auc(fpr, tpr)", "auc(tpr, fpr)"),
            "The curve is right, but you returned the area above it. `auc` takes FPR first.",
        ),
        Mistake(
            "draws precision and recall",
            with_precision,
            "That is the precision-recall curve. A ROC curve has FPR across, and TPR up.",
        ),
        Mistake(
            "passes words as they are",
            drawing_changed("y_test == positive", "y_test"),
            "With words for labels, `roc_curve` needs `pos_label`, or True and False in their "
            "place. It also needs just one column of scores. Could either be the cause?",
        ),
        Mistake(
            "always takes the other column",
            drawing_changed(COLUMN, f"1 - {COLUMN}"),
            "That curve lies below the diagonal, because the scores are those of the other class.",
        ),
        Mistake(
            "draws column 1, with the area right",
            drawing_changed(COLUMN, "1", "auc(fpr, tpr)", "roc_auc_score(y_test, scores)"),
            "The AUC is right, but the curve lies below the diagonal. Column 1 speaks for "
            "`model.classes_[1]`, which here is not the positive class.",
        ),
        Mistake(
            "takes the first class for positive",
            drawing_changed(COLUMN, "0", "== positive", "== model.classes_[0]"),
            "The area is right, but that curve takes the first class as positive. Use `positive`.",
        ),
        Mistake(
            "always looks for mines",
            drawing_changed("index(positive)", 'index("mine")', "== positive", '== "mine"'),
            "That works for the mines, but not for this table. Do you use `positive`, and not a "
            "fixed word?",
        ),
        Mistake(
            "takes the larger probability",
            drawing_changed(f"[:, {COLUMN}]", ".max(axis=1)"),
            "Those scores say how sure the model is, of either class. Take the positive class's "
            "column.",
        ),
        Mistake(
            "returns the accuracy",
            drawing_changed("auc(fpr, tpr)", "model.score(X_test, y_test)"),
            "The curve is right, but that number is the accuracy at one threshold. Return the "
            "area.",
        ),
        Mistake(
            "averages TPR",
            drawing_changed("auc(fpr, tpr)", "tpr.mean()"),
            "The curve is right, but that is the mean height of its points, which are not evenly "
            "spaced. Return the area.",
        ),
        Mistake(
            "leaves FPR out of the area",
            drawing_changed("auc(fpr, tpr)", "np.sum(tpr[1:] + tpr[:-1]) / 2"),
            "The curve is right, but that area takes each step to be 1 wide. The widths come from "
            "FPR.",
        ),
        Mistake(
            "gives a negative area",
            drawing_changed("auc(fpr, tpr)", "-auc(fpr, tpr)"),
            "The curve is right, but the area is negative. Add it up from left to right.",
        ),
        Mistake(
            "rounds the area",
            drawing_changed("auc(fpr, tpr)", "round(auc(fpr, tpr), 2)"),
            "The curve is right, but the AUC is rounded too much. Return it as it is.",
        ),
        Mistake(
            "draws specificity",
            drawing_changed("plot(fpr, tpr)", "plot(1 - fpr, tpr)"),
            "The AUC is right, but your line has 1 − FPR across. FPR is the share of the "
            "negatives that are flagged.",
        ),
    ],
    caught=[
        (
            "swaps the labels",
            drawing_changed('xlabel="false', 'xlabel="true', 'ylabel="true', 'ylabel="false'),
        ),
        ("draws something else", drawing_changed("plot(fpr, tpr)", "plot(_, tpr)")),
        ("skips thresholds", drawing_changed("positive, scores", "positive, scores.round(1)")),
        ("stops short", altered(point_by_point, ">= t", "> t")),
        ("draws no curve", drawing_changed("ax.plot(fpr, tpr)", "ax.plot([0, 1], [0, 1])")),
        ("does not label the axes", drawing_changed("ax.set(", "dict(")),
        ("returns nothing", drawing_changed("return ", "")),
        ("returns something else", drawing_changed("auc(fpr, tpr)", "ax")),
        ("zigzags", altered(point_by_point, "sorted(scores)", "scores")),
        (
            "fits on test rows",
            drawing_changed("model.predict_proba", "model.fit(X_test, y_test).predict_proba"),
        ),
    ],
    also_right=[with_the_display, with_the_library, point_by_point],
    afterwards="Among these echoes, a random mine outscores a random rock 88% of the time. Another "
    "split can move that by several hundredths. Each step up is one more mine found, and each step "
    "to the right one more rock taken for a mine. To pick one threshold, the captain would need "
    "validation rows, or these could no longer judge it.",
    hints=[
        "The scores are the column `list(model.classes_).index(positive)` of `predict_proba`.",
        "`roc_curve(y_test == positive, scores)` gives FPR, TPR and the thresholds. `auc` measures "
        "the area from the first two.",
    ],
)

# %% [markdown]
# ## Task 6. Read a curve (1 point)
#
# The next cell defines `show_loan_roc`. It fits a model to 500 loans, and draws its ROC curve on
# 500 others. Bad loans are the positives, and the bank refuses every loan that is flagged. (If you
# can't use the picture, `loan_curve` gives its points as the arrays `fpr` and `tpr`.)
#
# Run `show_loan_roc(0)`, and read two shares off the picture, each to within 0.03. If the bank may
# refuse at most 20% of the good loans, what share of the bad loans can it refuse? And to refuse at
# least 80% of the bad loans, what share of the good loans must it refuse? Give a list of the two,
# each between 0 and 1.

# %%
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import curves, datasets, plots
from lecture_lib.plots.roc import roc_curves


def loan_curve(seed):
    credit = datasets.load("german_credit")
    loans, bad = pd.get_dummies(credit.X, dtype=float).to_numpy(), (credit.y == "bad").to_numpy()
    S, T = train_test_split(np.arange(1000), test_size=0.5, stratify=bad, random_state=seed)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(loans[S], bad[S])
    return curves.roc_curve(bad[T], model.predict_proba(loans[T])[:, 1])


def show_loan_roc(seed):
    picture, ax = plots.figure("A ROC curve that arches above the diagonal.", size=(4.8, 4.6))
    roc_curves(ax, {f"split {seed}": loan_curve(seed)})
    tenths = np.arange(11) / 10
    ax.set(xticks=tenths, xticklabels=tenths, yticks=tenths, yticklabels=tenths)
    ax.grid(alpha=0.5)
    return picture


show_loan_roc(0)

# %%
# Task: loan_roc_readings
### BEGIN SOLUTION
# Go up from FPR 0.2 to the curve, and read TPR. Go across from TPR 0.8, and read FPR.
loan_roc_readings = [0.52, 0.44]
### END SOLUTION

# %%
check("loan_roc_readings")

# %%
# Definition: loan_roc_readings
from functools import cache

known_curve = cache(loan_curve)


def height_at(curve, fpr):
    return curve.tpr[curve.fpr <= fpr + 1e-9].max()


def reach_of(curve, tpr):
    return curve.fpr[curve.tpr >= tpr - 1e-9].min()


def readings(seed, budget, wanted):
    curve = known_curve(seed)
    tpr, fpr = height_at(curve, budget), reach_of(curve, wanted)
    return ValueTask(
        points=1,
        question=f"Run `show_loan_roc({seed})`, and read two shares off the picture, each to "
        f"within 0.03. If the bank may refuse at most {budget:.0%} of the good loans, what share "
        f"of the bad loans can it refuse? And to refuse at least {wanted:.0%} of the bad loans, "
        "what share of the good loans must it refuse? Give a list of the two, each between 0 and "
        "1.",
        answer=[tpr, fpr],
        tolerance=0.03,
        worked=f"Refused good loans are false positives, so go up from {budget} on the FPR axis. "
        f"You meet the curve at a TPR of {tpr:.2f}. Refused bad loans are true positives, so go "
        f"across from {wanted} on the TPR axis. You meet the curve at an FPR of {fpr:.2f}.",
        mistakes=[
            Mistake(
                "swaps the axes",
                [reach_of(curve, budget), height_at(curve, wanted)],
                "That starts from the wrong axis each time. Bad loans are the positives, so the "
                "share of them that is refused is TPR.",
            ),
            Mistake(
                "starts from FPR twice",
                [tpr, height_at(curve, wanted)],
                f"The first is right. But {wanted:.0%} is a share of the bad loans. Which axis is "
                "that?",
            ),
            Mistake(
                "starts from TPR twice",
                [reach_of(curve, budget), fpr],
                f"The second is right. But {budget:.0%} is a share of the good loans. Which axis "
                "is that?",
            ),
            Mistake(
                "gives the good loans that are granted",
                [tpr, 1 - fpr],
                "The first is right. The second is the share of the good loans that are granted.",
            ),
            Mistake(
                "gives the bad loans that are granted",
                [1 - tpr, fpr],
                "The second is right. The first is the share of the bad loans that are granted.",
            ),
            Mistake(
                "reads the diagonal",
                [budget, wanted],
                "That is the dotted diagonal, which stands for guessing. Read the model's curve.",
            ),
        ],
        also_right=[np.round([tpr, fpr], 2)],
        hints=[
            "A refused good loan is a false positive, and a refused bad loan is a true positive.",
            "For the first, start on the horizontal axis and go up to the curve. For the second, "
            "start on the vertical axis and go across.",
        ],
    )


def draw_readings(rng):
    """Two unlike readings, away from long steps, so that an eye which is a little off passes."""
    while True:
        seed, budget, wanted = rng.integers([1, 1, 5], [7, 5, 10]).tolist()
        curve, budget, wanted = known_curve(seed), budget / 10, wanted / 10
        heights = [height_at(curve, budget + off) for off in (-0.005, 0.005)]
        reaches = [reach_of(curve, wanted + off) for off in (-0.005, 0.005)]
        if max(np.ptp(heights), np.ptp(reaches)) <= 0.015 and abs(heights[0] - reaches[0]) > 0.08:
            return {"seed": seed, "budget": budget, "wanted": wanted}


task = with_variants(readings, {"seed": 0, "budget": 0.2, "wanted": 0.8}, draw_readings)
