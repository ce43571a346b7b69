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
# # Exercise 15. Cost curves
#
# *30 minutes, and 10 more for the side puzzle · goes with
# [lesson 15](../notebooks/15_cost_curves.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it. An optional task is a side puzzle. Skip it if you like, unless a teacher grades this:
# then it counts.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("15_cost_curves")

# %% [markdown]
# ## Task 1. One classifier at one factory (1 point)
#
# A classifier has a TPR of 0.7 and an FPR of 0.1. At a factory, 20% of the parts are faulty, which
# is the positive class. A miss costs 6 and a false alarm 1. What is the classifier's normalized
# expected cost there? Give at least two decimals, or write the arithmetic.

# %%
# Task: factory_normalized_cost
### BEGIN SOLUTION
# x = 0.2 · 6 / (0.2 · 6 + 0.8 · 1) = 0.6, and FNR = 0.3.
factory_normalized_cost = 0.3 * 0.6 + 0.1 * 0.4
### END SOLUTION

# %%
check("factory_normalized_cost")

# %%
# Definition: factory_normalized_cost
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


def at_a_factory(tpr, fpr, percent, miss):
    p, fnr = percent / 100, 1 - tpr
    x, a_row = p * miss / (p * miss + 1 - p), fnr * p * miss + fpr * (1 - p)

    def line(x):
        return fnr * x + fpr * (1 - x)

    return ValueTask(
        points=1,
        question=f"A classifier has a TPR of {tpr} and an FPR of {fpr}. At a factory, {percent}% "
        f"of the parts are faulty, which is the positive class. A miss costs {miss} and a false "
        "alarm 1. What is the classifier's normalized expected cost there? Give at least two "
        "decimals, or write the arithmetic.",
        answer=line(x),
        worked=f"The probability cost is x = {p:g} · {miss} / ({p:g} · {miss} + {1 - p:g} · 1) = "
        f"{x:.4g}, and FNR = 1 − {tpr} = {fnr:g}. The line's height there is {fnr:g} · {x:.4g} + "
        f"{fpr} · {1 - x:.4g} = {line(x):.3f}.",
        mistakes=[
            Mistake("gives x", x, "That is the probability cost. How high is the line there?"),
            Mistake(
                "does not normalize", a_row, "That is the cost a row. It is not yet normalized."
            ),
            Mistake(
                "uses TPR",
                tpr * x + fpr * (1 - x),
                "That charges for the positives that were found. Use FNR.",
            ),
            Mistake(
                "swaps the rates",
                line(1 - x),
                "The weight x belongs to the errors on the positives.",
            ),
            Mistake("ignores the costs", line(p), "That is the error rate: it takes p for x."),
            Mistake(
                "ignores p",
                line(miss / (miss + 1)),
                "That makes x from the costs alone. The share of faulty parts counts too.",
            ),
            Mistake(
                "swaps the costs",
                line(p / (p + (1 - p) * miss)),
                "That has the costs swapped. The price of a miss goes with the faulty parts.",
            ),
            Mistake(
                "divides by the two prices",
                a_row / (miss + 1),
                "That divides by the sum of the prices. What would it cost a row to get all rows "
                "wrong?",
            ),
        ],
        also_right=[round(line(x), 2)],
        hints=["First find the probability cost x.", "The line runs from FPR at 0 to FNR at 1."],
    )


def draw_factory(rng):
    sites = [(20, 6), (10, 6), (10, 3), (25, 2), (25, 7), (40, 6), (20, 12), (25, 9), (10, 21)]
    percent, miss = sites[rng.integers(len(sites))]  # each has a round x
    tpr, fpr = int(rng.integers(11, 20)) / 20, int(rng.integers(1, 9)) / 20
    return {"tpr": tpr, "fpr": fpr, "percent": percent, "miss": miss}


task = with_variants(at_a_factory, {"tpr": 0.7, "fpr": 0.1, "percent": 20, "miss": 6}, draw_factory)

# %% [markdown]
# ## Task 2. The envelope, by brute force (2 points)
#
# Write `envelope_height(fpr, tpr, x)`. `fpr` and `tpr` are arrays with an entry for each of your
# classifiers, and `x` is one probability cost. Return the lowest normalized expected cost that you
# can get. The two trivial classifiers are not in the arrays, but you may always use them.


# %%
# Task: envelope_height
def envelope_height(fpr, tpr, x):
    ### BEGIN SOLUTION
    return min(x, 1 - x, *((1 - tpr) * x + fpr * (1 - x)))
    ### END SOLUTION


# %%
check("envelope_height")
### BEGIN HIDDEN TESTS
assert np.isclose(envelope_height(np.array([0, 1 / 3]), np.array([2 / 3, 1]), 0.75), 1 / 12)
assert np.isclose(envelope_height(np.array([0.45]), np.array([0.55]), 0.97), 0.03)
### END HIDDEN TESTS

# %%
# Definition: envelope_height
LINES = "(1 - tpr) * x + fpr * (1 - x)"


def with_lines(lines):
    return altered(envelope_height, LINES, lines)


def with_trivial(costs):
    return altered(envelope_height, "min(x, 1 - x,", f"min({costs},")


task = FunctionTask(
    points=2,
    cases=[
        {"fpr": np.array([0.1]), "tpr": np.array([0.8]), "x": 0.4},
        {"fpr": np.array([0.3]), "tpr": np.array([0.8]), "x": 0.1},
        {"fpr": np.array([0.1, 0.4]), "tpr": np.array([0.6, 0.8]), "x": 0.9},
        {"fpr": np.array([0.4, 0.05, 0.2]), "tpr": np.array([0.9, 0.7, 0.75]), "x": 0.35},
        {"fpr": np.array([0.2, 0.1]), "tpr": np.array([0.9, 0.6]), "x": 0.0},
        {"fpr": np.array([0.2, 0.1]), "tpr": np.array([0.9, 0.6]), "x": 1.0},
        {"fpr": np.array([0.7]), "tpr": np.array([0.4]), "x": 0.45},
    ],
    random_case=lambda rng: {
        "fpr": np.sort(rng.integers(0, 6, 3)) / 10,
        "tpr": np.sort(rng.integers(5, 11, 3)) / 10,
        "x": rng.integers(1, 20) / 20,
    },
    mistakes=[
        Mistake(
            "forgets the trivial classifiers",
            lambda fpr, tpr, x: min((1 - tpr) * x + fpr * (1 - x)),
            "That is the best of the given classifiers. Here a trivial one is cheaper.",
        ),
        Mistake(
            "uses TPR for FNR",
            lambda fpr, tpr, x: envelope_height(fpr, 1 - tpr, x),
            "The positives that cost something are those that are missed. Use FNR, not TPR.",
        ),
        Mistake(
            "swaps x and 1 − x",
            lambda fpr, tpr, x: envelope_height(fpr, tpr, 1 - x),
            "That weights the false alarms by x. At x = 1, only the misses should count.",
        ),
        Mistake(
            "forgets always flagging",
            with_trivial("x"),
            "That leaves out the classifier that flags every row. What does it cost here?",
        ),
        Mistake(
            "forgets never flagging",
            with_trivial("1 - x"),
            "That leaves out the classifier that flags no row. What does it cost here?",
        ),
        Mistake(
            "adds a perfect classifier",
            with_trivial("0"),
            "Only a perfect classifier costs nothing here. Each trivial one gets a whole class "
            "wrong.",
        ),
        Mistake(
            "prices the trivial ones at a half",
            with_trivial("0.5"),
            "A trivial classifier costs 0.5 only at x = 0.5. Each has a sloping line of its own.",
        ),
        Mistake(
            "uses only the trivial ones",
            lambda fpr, tpr, x: min(x, 1 - x),
            "That is the better trivial classifier, but here a given one is cheaper. If you did "
            "price those, look at your brackets.",
        ),
        Mistake(
            "mixes classifiers",
            lambda fpr, tpr, x: envelope_height(fpr.min(keepdims=True), tpr.max(keepdims=True), x),
            "That joins the best FPR to the best TPR, but no one classifier has both.",
        ),
        Mistake(
            "takes the highest line",
            altered(envelope_height, "min(", "max("),
            "That is the highest line at x. The envelope follows the lowest.",
        ),
        Mistake(
            "takes the dearest given line",
            with_lines(f"[max({LINES})]"),
            "That takes the dearest of the given classifiers. You would pick the cheapest.",
        ),
        Mistake(
            "averages the lines",
            with_lines(f"[np.mean({LINES})]"),
            "That averages the given classifiers' costs. You would use only the cheapest.",
        ),
        Mistake(
            "adds the lines up",
            with_lines(f"[np.sum({LINES})]"),
            "That adds up the given classifiers' costs. You would use only the cheapest.",
        ),
        Mistake(
            "tries only the first",
            with_lines(f"({LINES})[:1]"),
            "That looks only at the first of the given classifiers.",
        ),
        Mistake(
            "tries only the last",
            with_lines(f"({LINES})[-1:]"),
            "That looks only at the last of the given classifiers. Keep the lowest cost so far.",
        ),
        Mistake(
            "picks without regard to x",
            with_lines(f"({LINES})[[np.argmax(tpr - fpr)]]"),
            "That picks the classifier that is best at x = 0.5. Which is cheapest depends on x.",
        ),
        Mistake(
            "does not weight FPR",
            with_lines("(1 - tpr) * x + fpr"),
            "The false alarms need a weight too: the share of the stakes that is on the negatives.",
        ),
        Mistake(
            "weights both by x",
            with_lines("(1 - tpr + fpr) * x"),
            "That weights both kinds of error by x, which is only the positives' share of the "
            "stakes.",
        ),
        Mistake(
            "uses specificity",
            with_lines("(1 - tpr) * x + (1 - fpr) * (1 - x)"),
            "That charges for the negatives that are left alone. FPR is already an error rate.",
        ),
        Mistake(
            "swaps FPR and TPR",
            lambda fpr, tpr, x: envelope_height(tpr, fpr, x),
            "That charges for the right answers of both classes. Which two rates are errors?",
        ),
        Mistake(
            "returns every line",
            lambda fpr, tpr, x: (1 - tpr) * x + fpr * (1 - x),
            "That has each given classifier's cost. Return one number, the lowest that you can "
            "get.",
        ),
        Mistake(
            "caps each line",
            lambda fpr, tpr, x: np.minimum((1 - tpr) * x + fpr * (1 - x), min(x, 1 - x)),
            "That still has an entry for each classifier. Return one number, the lowest.",
        ),
        Mistake(
            "does not weight either rate",
            with_lines("1 - tpr + fpr"),
            "That adds the two error rates as they are. Weigh each by its share of the stakes.",
        ),
        Mistake(
            "does not weight FNR",
            with_lines("1 - tpr + fpr * (1 - x)"),
            "The misses need a weight too: the share of the stakes that is on the positives.",
        ),
        Mistake(
            "lacks the bracket round 1 − x",
            with_lines("(1 - tpr) * x + fpr - x"),
            "That takes x away, where FPR should be multiplied by 1 − x. Is a bracket missing?",
        ),
        Mistake(
            "prices only the misses",
            with_lines("(1 - tpr) * x"),
            "That prices only the misses. False alarms cost something too.",
        ),
        Mistake(
            "subtracts the false alarms",
            with_lines("(1 - tpr) * x - fpr * (1 - x)"),
            "That takes the false alarms' cost off. The two costs add up.",
        ),
        Mistake(
            "halves the lines",
            with_lines(f"({LINES}) / 2"),
            "That halves each line. The weights x and 1 − x already add up to 1.",
        ),
        Mistake(
            "takes the dearer trivial one",
            with_trivial("max(x, 1 - x)"),
            "That keeps the dearer of the two trivial classifiers. You would use the cheaper.",
        ),
        Mistake(
            "returns the position",
            lambda fpr, tpr, x: np.argmin([*((1 - tpr) * x + fpr * (1 - x)), x, 1 - x]),
            "That is the position of the cheapest classifier. Return its cost.",
        ),
        Mistake(
            "skips the first",
            with_lines(f"({LINES})[1:]"),
            "That leaves out the first of the given classifiers.",
        ),
        Mistake(
            "skips the last",
            with_lines(f"({LINES})[:-1]"),
            "That leaves out the last of the given classifiers.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles the trivial classifiers",
            lambda fpr, tpr, x: min(x, 1 - x) < min((1 - tpr) * x + fpr * (1 - x)),
            "a trivial classifier is the cheapest",
            "Work out the line of the ROC point (0, 0), and that of (1, 1).",
        ),
    ],
    also_right=[lambda f, t, x: np.min(np.r_[f, 0, 1] * (1 - x) + (1 - np.r_[t, 0, 1]) * x)],
    hints=["The trivial classifiers are the ROC points (0, 0) and (1, 1). Each point is a line."],
)

# %% [markdown]
# ## Task 3. Where is it worth having? (3 points, optional)
#
# A classifier's **operating range** is the stretch of $x$ over which it is cheaper than both
# trivial classifiers. Write `operating_range(fpr, tpr)`, for two numbers with
# $0 \le FPR < TPR \le 1$. Return the range's ends as the pair `(low, high)`. Solve for them
# exactly, on paper first.


# %%
# Task: operating_range
def operating_range(fpr, tpr):
    ### BEGIN SOLUTION
    # The line meets x where FPR · (1 − x) = TPR · x, and 1 − x where FNR · x = (1 − FPR)(1 − x).
    return fpr / (fpr + tpr), (1 - fpr) / (2 - fpr - tpr)
    ### END SOLUTION


# %%
check("operating_range")
### BEGIN HIDDEN TESTS
assert np.allclose(operating_range(0.25, 0.75), [0.25, 0.75])
assert np.allclose(operating_range(0, 2 / 3), [0, 0.75])
### END HIDDEN TESTS


# %%
# Definition: operating_range
def low_end(formula):
    return altered(operating_range, "fpr / (fpr + tpr)", formula)


def high_end(formula):
    return altered(operating_range, "(1 - fpr) / (2 - fpr - tpr)", formula)


def on_a_grid(steps):
    """An end that is a point of the grid may fall either way, so it is left open."""

    def ends(fpr, tpr):
        low, high = places = steps * np.array(operating_range(fpr, tpr))
        inside = np.array([np.ceil(low), np.floor(high)]) / steps
        return np.where(abs(places - places.round()) > 1e-6, inside, np.nan)

    return ends


task = FunctionTask(
    points=3,
    optional=True,
    cases=[
        {"fpr": 0.2, "tpr": 0.6},
        {"fpr": 0.0, "tpr": 1.0},
        {"fpr": 0.65, "tpr": 0.95},
        {"fpr": 0.05, "tpr": 0.3},
    ],
    random_case=lambda rng: {"fpr": rng.integers(0, 50) / 100, "tpr": rng.integers(50, 101) / 100},
    mistakes=[
        Mistake(
            "gives the line's heights",
            lambda fpr, tpr: (fpr, 1 - tpr),
            "Those are the line's heights at its ends. At which x does it meet each trivial line?",
        ),
        Mistake(
            "swaps the ends",
            lambda fpr, tpr: operating_range(fpr, tpr)[::-1],
            "Those are the right ends, in the wrong order.",
        ),
        Mistake(
            "mirrors x",
            lambda fpr, tpr: [1 - end for end in operating_range(fpr, tpr)[::-1]],
            "Your range is mirrored. The line starts at FPR, where x = 0, and ends at FNR.",
        ),
        Mistake(
            "takes TPR for FNR",
            lambda fpr, tpr: operating_range(fpr, 1 - tpr),
            "The line charges for the positives that are missed, not for those that are found.",
        ),
        Mistake(
            "assumes symmetry",
            high_end("1 - fpr / (fpr + tpr)"),
            "Your high end is 1 minus the low end, but the range need not be symmetric. Solve for "
            "where the line meets that of always flagging.",
        ),
        Mistake(
            "mirrors the high end",
            high_end("(1 - tpr) / (2 - fpr - tpr)"),
            "The low end is right. Your high end is 1 − x at the crossing, where x is wanted.",
        ),
        Mistake(
            "mirrors the low end",
            low_end("tpr / (fpr + tpr)"),
            "The high end is right. Your low end is 1 − x at the crossing, where x is wanted.",
        ),
        Mistake(
            "mirrors both ends",
            lambda fpr, tpr: [1 - end for end in operating_range(fpr, tpr)],
            "Each of those is 1 − x at a crossing. The weight x belongs to the misses.",
        ),
        Mistake(
            "has FNR in the low end",
            low_end("fpr / (fpr + 1 - tpr) if fpr else 0"),
            "The high end is right. At the low end the line costs x: when you collect the terms in "
            "x, what is left of 1 − FNR?",
        ),
        Mistake(
            "has TPR in the high end",
            high_end("(1 - fpr) / (1 - fpr + tpr)"),
            "The low end is right. At the high end you charge for the positives that are found.",
        ),
        Mistake(
            "loses FPR in the low end",
            low_end("fpr / tpr"),
            "The high end is right. At the low end, FPR · (1 − x) has a term in x too.",
        ),
        Mistake(
            "has a wrong sign in the low end",
            low_end("fpr / (tpr - fpr)"),
            "The high end is right. At the low end, check FPR's sign as you collect the terms in "
            "x.",
        ),
        Mistake(
            "negates the low end",
            low_end("-fpr / (fpr + tpr)"),
            "The high end is right. The low end has the wrong sign: x lies between 0 and 1.",
        ),
        Mistake(
            "has a wrong sign in the high end",
            high_end("(1 - fpr) / (2 + fpr - tpr)"),
            "The low end is right. At the high end, check FPR's sign as you collect the terms in "
            "x.",
        ),
        Mistake(
            "loses FPR in the high end",
            high_end("(1 - fpr) / (2 - tpr)"),
            "The low end is right. At the high end, FPR · (1 − x) has a term in x too.",
        ),
        Mistake(
            "loses a 1 in the high end",
            high_end("np.divide(1 - fpr, 1 - fpr - tpr)"),
            "The low end is right. At the high end, both FNR · x and the trivial line bring an x.",
        ),
        Mistake(
            "beats only never flagging",
            high_end("1"),
            "The low end is right. But towards x = 1, always flagging becomes the cheaper.",
        ),
        Mistake(
            "beats only always flagging",
            low_end("0"),
            "The high end is right. But towards x = 0, never flagging becomes the cheaper.",
        ),
        Mistake(
            "gives the rates",
            lambda fpr, tpr: (fpr, tpr),
            "Those are the rates themselves. At which x does their line meet each trivial line?",
        ),
        *(
            Mistake(
                f"searches a grid of {steps} steps",
                on_a_grid(steps),
                "Those are points of a grid, near the ends. Solve for the ends exactly.",
            )
            for steps in (99, 100, 999, 1000, 9999, 10_000, 99_999, 100_000)
        ),
        Mistake(
            "lacks a bracket in the low end",
            low_end("1 + tpr"),
            "The high end is right. The low end divides FPR by itself. Is a bracket missing?",
        ),
        Mistake(
            "lacks a bracket on top",
            high_end("1 - fpr / (2 - fpr - tpr)"),
            "The low end is right. At the high end only FPR is divided. Is a bracket missing?",
        ),
        Mistake(
            "lacks a bracket below",
            high_end("(1 - fpr) / 2 - fpr - tpr"),
            "The low end is right. At the high end you divide by 2 alone. Is a bracket missing?",
        ),
        Mistake(
            "turns the low end's divisor round",
            low_end("fpr / (fpr - tpr)"),
            "The high end is right. At the low end, check TPR's sign as you collect the terms in "
            "x.",
        ),
        Mistake(
            "forgets to move x across",
            low_end("np.divide(fpr, fpr + tpr - 1)"),
            "The high end is right. At the low end the line costs x, and not 0.",
        ),
        Mistake(
            "loses FPR on top",
            high_end("1 / (2 - fpr - tpr)"),
            "The low end is right. At the high end, FPR · (1 − x) has a term without x too.",
        ),
        Mistake(
            "adds FPR on top",
            high_end("(1 + fpr) / (2 - fpr - tpr)"),
            "The low end is right. At the high end, check FPR's sign as you move it to the other "
            "side.",
        ),
        Mistake(
            "has FNR's sign wrong in the high end",
            high_end("(1 - fpr) / (tpr - fpr)"),
            "The low end is right. At the high end, check FNR's sign as you collect the terms in "
            "x.",
        ),
        Mistake(
            "has TPR's sign wrong in the high end",
            high_end("(1 - fpr) / (2 - fpr + tpr)"),
            "The low end is right. At the high end, check TPR's sign: FNR is 1 − TPR.",
        ),
        Mistake(
            "keeps the low end's divisor",
            high_end("(1 - fpr) / (fpr + tpr)"),
            "The low end is right. The high end needs a divisor of its own, because its trivial "
            "line slopes the other way.",
        ),
        Mistake(
            "negates the high end",
            high_end("(fpr - 1) / (2 - fpr - tpr)"),
            "The low end is right. The high end has the wrong sign: x lies between 0 and 1.",
        ),
    ],
    also_right=[lambda f, t: [1 - t / (f + t), 1 - (1 - t) / ((1 - t) + (1 - f))]],
    hints=[
        "At the low end the classifier costs as much as never flagging, whose cost is x.",
        "Solve FNR · x + FPR · (1 − x) = x. Then solve it again with 1 − x on the right.",
    ],
)

# %% [markdown]
# ## Task 4. Choose a model (1 point)
#
# The cost curves of two fraud detectors cross once, at $x = 0.4$. A is lower to the left of that,
# and B to the right. B has the smaller area. At your shop 1 payment in 100 is a fraud, and a miss
# costs between 10 and 30 times as much as a false alarm. Which do you take? Answer with a letter,
# such as `"a"`.
#
# - **(a)** B, because its area is smaller.
# - **(b)** B, because dear misses put the shop on the right.
# - **(c)** You can't say until you know the exact costs.
# - **(d)** A, because it is cheaper over the shop's whole range.

# %%
# Task: shop_detector_choice
### BEGIN SOLUTION
shop_detector_choice = "d"
### END SOLUTION

# %%
check("shop_detector_choice")

# %%
# Definition: shop_detector_choice
task = ChoiceTask(
    points=1,
    options={
        "a": "The area averages over every x from 0 to 1. Which of those can your shop have?",
        "b": "The costs are only a part of x. How rare the frauds are counts just as much.",
        "c": "Work out x at both ends of the range of costs. Does the crossing lie between them?",
        "d": "Your x lies between 0.09 and 0.23, all of it left of the crossing.",
    },
    hints=["Find x for p = 0.01, once with a cost ratio of 10 and once with 30."],
)

# %% [markdown]
# ## Task 5. Read two cost curves (1 point)
#
# The function below fits two models to half of the `sonar` table, and draws their cost curves on
# the other half. The seed decides which half is which.
#
# Run `draw_cost_curves(seed=1)`. In one harbour, 20% of the echoes come from mines, which are the
# positives. A miss costs 6 and a false alarm 1. Give a list of three numbers, each to within 0.01:
# the harbour's probability cost $x$, then the normalized expected cost there of logistic
# regression, and then that of the neighbours.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import costs, datasets, plots
from lecture_lib.plots.marks import series_look


def sonar_cost_curves(seed):
    sonar = datasets.load("sonar")
    X, y = sonar.X.to_numpy(), (sonar.y == "mine").to_numpy()
    X_fit, X_new, y_fit, y_new = train_test_split(
        X, y, test_size=0.5, stratify=y, random_state=seed
    )
    for name, last in [
        ("logistic", LogisticRegression()),
        ("neighbours", KNeighborsClassifier(15)),
    ]:
        model = make_pipeline(StandardScaler(), last).fit(X_fit, y_fit)
        yield name, costs.cost_curve(y_new, model.predict_proba(X_new)[:, 1])


def draw_cost_curves(seed):
    envelopes, ticks = dict(sonar_cost_curves(seed)), np.arange(11) / 10
    words = [f"{name} {[round(c.height(x), 3) for x in ticks]}" for name, c in envelopes.items()]
    picture, ax = plots.figure(f"Heights at x = 0, 0.1, ..., 1: {'; '.join(words)}.", size=(6, 4.2))
    for position, (name, curve) in enumerate(envelopes.items()):
        ax.plot(curve.x, curve.y, **series_look(position, name))
    ax.set(xlabel="probability cost, x", xlim=(0, 1), xticks=ticks)
    ax.set(ylabel="normalized expected cost", ylim=(0, 0.32), yticks=np.arange(17) / 50)
    ax.grid(alpha=0.4)
    ax.legend()
    return picture


draw_cost_curves(seed=1)

# %%
# Task: harbour_curve_heights
### BEGIN SOLUTION
# x = 0.2 · 6 / (0.2 · 6 + 0.8 · 1) = 0.6. Go up from there to each curve.
harbour_curve_heights = [0.6, 0.165, 0.226]
### END SOLUTION

# %%
check("harbour_curve_heights")


# %%
# Definition: harbour_curve_heights
def in_a_harbour(seed, percent, miss):
    p, envelopes = percent / 100, dict(sonar_cost_curves(seed)).values()
    all_wrong = p * miss + 1 - p
    x = p * miss / all_wrong

    def read_at(x):
        return [x, *(round(curve.height(x), 3) for curve in envelopes)]

    _, logistic, neighbours = read_at(x)
    return ValueTask(
        points=1,
        question=f"Run `draw_cost_curves(seed={seed})`. In one harbour, {percent}% of the echoes "
        f"come from mines, which are the positives. A miss costs {miss} and a false alarm 1. Give "
        "a list of three numbers, each to within 0.01: the harbour's probability cost $x$, then "
        "the normalized expected cost there of logistic regression, and then that of the "
        "neighbours.",
        answer=read_at(x),
        worked=f"x = {p:g} · {miss} / ({p:g} · {miss} + {1 - p:g} · 1) = {x:g}. Straight above it, "
        f"the solid curve of logistic regression is at {logistic:.3f}, and the dashed one of the "
        f"neighbours at {neighbours:.3f}. The lower curve is the cheaper model.",
        tolerance=0.01,
        mistakes=[
            Mistake(
                "swaps the models",
                [x, neighbours, logistic],
                "Those heights are the other way round. Which curve is the solid one?",
            ),
            Mistake(
                "takes p for x",
                read_at(p),
                "That reads the curves at x = p, which is right only if the two costs are equal.",
            ),
            Mistake(
                "ignores p",
                read_at(miss / (miss + 1)),
                "That makes x from the costs alone. The share of mines counts too.",
            ),
            Mistake(
                "mirrors x",
                read_at(1 - x),
                "That is the share of the stakes on the rocks. x is the share on the positives.",
            ),
            Mistake(
                "swaps the costs",
                read_at(p / (p + (1 - p) * miss)),
                "That has the costs swapped. The price of a miss goes with the mines.",
            ),
            Mistake(
                "undoes the normalization",
                [x, logistic * all_wrong, neighbours * all_wrong],
                "Those are costs a row. Give the heights as the picture has them.",
            ),
        ],
        also_right=[np.round(read_at(x), 2)],
        hints=[
            "The picture does not depend on the harbour. Work out x, and go straight up from it."
        ],
    )


def draw_harbour(rng):
    sites = [(20, 6), (10, 6), (25, 2), (25, 7), (40, 6), (10, 21), (30, 21)]
    percent, miss = sites[rng.integers(len(sites))]  # each has its x on a line of the grid
    return {"seed": int(rng.integers(2, 40)), "percent": percent, "miss": miss}


task = with_variants(in_a_harbour, {"seed": 1, "percent": 20, "miss": 6}, draw_harbour)

# %% [markdown]
# ## Task 6. Which model for which station? (3 points)
#
# Radar stations want to flag the bad echoes from the ionosphere. Each has its own share of them,
# and its own prices. Two models are already fitted, and you have validation rows. Write
# `costs_at_station(models, X_valid, y_valid, p, c_fn, c_fp)`, with scikit-learn's `roc_curve`.
# `models` is a list of fitted models. `y_valid` holds the words `"bad"`, which is positive, and
# `"good"`. At the station a share `p` of the rows is bad, a miss costs `c_fn`, and a false alarm
# `c_fp`.
#
# Return a list with each model's **expected cost a row** at the station, not normalized, if it gets
# its cheapest threshold. A model's `classes_` says which column of `predict_proba` is which class.

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

radar = datasets.load("ionosphere")
echoes_train, echoes_valid, kinds_train, kinds_valid = train_test_split(
    radar.X.to_numpy(), radar.y.to_numpy(), test_size=0.5, stratify=radar.y, random_state=0
)
radar_models = [
    make_pipeline(StandardScaler(), last).fit(echoes_train, kinds_train)
    for last in (LogisticRegression(), KNeighborsClassifier(15))
]
# Try your function in a new cell:
# costs_at_station(radar_models, echoes_valid, kinds_valid, 0.05, 4, 2)
radar


# %%
# Task: costs_at_station
def costs_at_station(models, X_valid, y_valid, p, c_fn, c_fp):
    ### BEGIN SOLUTION
    cheapest = []
    for model in models:
        scores = model.predict_proba(X_valid)[:, 0]  # the classes are sorted, so "bad" is first
        fpr, tpr, _ = roc_curve(y_valid, scores, pos_label="bad")
        cheapest.append(min((1 - tpr) * p * c_fn + fpr * (1 - p) * c_fp))
    return cheapest
    ### END SOLUTION


# %%
check("costs_at_station")
### BEGIN HIDDEN TESTS
# The model ranks these rows from the left, so its best ROC points are (0, 2/3) and (1/3, 1).
rows, kinds = np.arange(6.0)[:, None], np.array(["bad", "bad", "good", "bad", "good", "good"])
fitted = [LogisticRegression().fit(rows + 0.5, kinds)]
assert np.allclose(list(costs_at_station(fitted, rows, kinds, 0.1, 3, 1)), [0.1], atol=1e-3)
assert np.allclose(list(costs_at_station(fitted, rows, kinds, 0.4, 9, 2)), [0.4], atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: costs_at_station
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, station):
    data = datasets.load(table)
    X, y = pd.get_dummies(data.X).to_numpy(float), data.y.to_numpy()
    X_train, X_valid, y_train, y_valid = train_test_split(
        X, y, test_size=0.5, stratify=y, random_state=0
    )
    models = [
        make_pipeline(StandardScaler(), last).fit(X_train, y_train)
        for last in (LogisticRegression(), KNeighborsClassifier(15))
    ]
    with watching(X_valid) as watch:
        result = answer(models, X_valid, y_valid, *station)
    if any(fit.rows for fit in watch.fits):
        raise Fault(
            "fits on validation rows",
            "your code fitted something on the validation rows. The models are already fitted, "
            "and those rows can judge them only while they are new to them.",
        )
    return result


# %%
# Definition: costs_at_station
def from_the_cost_curve(models, X_valid, y_valid, p, c_fn, c_fp):
    x = costs.probability_cost(p, false_negative_cost=c_fn, false_positive_cost=c_fp)
    curves = [
        costs.cost_curve(y_valid == "bad", 1 - m.predict_proba(X_valid)[:, 1]) for m in models
    ]
    return np.array([curve.height(x) for curve in curves]) * (p * c_fn + (1 - p) * c_fp)


PRICES = "(1 - tpr) * p * c_fn + fpr * (1 - p) * c_fp"
STAKES = "(p * c_fn + (1 - p) * c_fp)"


def station_with(*edits):
    return altered(costs_at_station, *edits)


def priced(prices):
    return station_with(PRICES, prices)


def cutting_at(threshold):
    return station_with("[:, 0]", f"[:, 0] >= {threshold}", f"min({PRICES})", f"({PRICES})[-2]")


task = TableTask(
    points=3,
    cases={
        "the echoes, with p = 0.05 and costs of 4 and 2": {
            "table": "ionosphere",
            "station": [0.05, 4, 2],
        },
        "the German loans, with p = 0.2 and costs of 9 and 2": {
            "table": "german_credit",
            "station": [0.2, 9, 2],
        },
        "the German loans, with p = 0.02 and costs of 3 and 2": {
            "table": "german_credit",
            "station": [0.02, 3, 2],
        },
    },
    mistakes=[
        Mistake(
            "takes the wrong column",
            station_with("[:, 0]", "[:, 1]"),
            "Those scores rise with the wrong class. Look at `classes_`: which column is that of "
            '"bad", and is "bad" the positive label?',
        ),
        Mistake(
            "takes good for positive",
            station_with("[:, 0]", "[:, 1]", '="bad"', '="good"'),
            'That takes "good" for the positive class, so misses and false alarms change places.',
        ),
        Mistake(
            "uses hard predictions",
            station_with("predict_proba(X_valid)[:, 0]", 'predict(X_valid) == "bad"'),
            "That uses each model's own predictions, so it has no thresholds to choose among. "
            "`roc_curve` needs scores.",
        ),
        Mistake(
            "gives normalized costs",
            station_with(
                "return cheapest", "return np.divide(cheapest, p * c_fn + (1 - p) * c_fp)"
            ),
            "Those are the heights of the cost curves. Undo the normalization to get the cost a "
            "row.",
        ),
        Mistake(
            "keeps the table's share",
            station_with("    cheapest = []", '    cheapest, p = [], np.mean(y_valid == "bad")'),
            "That is the cost at the validation rows' own share of positives. The station's share "
            "is `p`.",
        ),
        Mistake(
            "swaps the costs",
            station_with("p * c_fn", "p * c_fp", "p) * c_fp", "p) * c_fn"),
            "That has the two costs swapped. `c_fn` is paid for a positive that is missed.",
        ),
        Mistake(
            "uses TPR for FNR",
            station_with("(1 - tpr)", "tpr"),
            "No model is free here. Do you charge for right answers? The two error rates are FPR "
            "and 1 − TPR, and both must come from the same threshold.",
        ),
        Mistake(
            "ignores the shares",
            station_with(" * p *", " *", " * (1 - p) *", " *"),
            "That prices the rates as they are. Weigh each by its class's share of the station's "
            "rows.",
        ),
        Mistake(
            "swaps FPR and TPR",
            station_with("fpr, tpr, _", "tpr, fpr, _"),
            "No model beats a constant prediction in your sums. `roc_curve` returns FPR first, "
            'and then TPR. Are both the scores and the positive label those of "bad"?',
        ),
        Mistake(
            "multiplies by the two prices",
            priced(f"({PRICES}) / {STAKES} * (c_fn + c_fp)"),
            "That undoes the normalization with the sum of the prices. Weigh each price by its "
            "class's share.",
        ),
        Mistake(
            "divides twice",
            priced(f"({PRICES}) / {STAKES} ** 2"),
            "That divides the normalized cost by the cost of getting every row wrong. To undo the "
            "normalization, multiply.",
        ),
        Mistake(
            "multiplies once too often",
            priced(f"({PRICES}) * {STAKES}"),
            "That multiplies by the cost of getting every row wrong, but your costs were not "
            "normalized.",
        ),
        Mistake(
            "takes x for p",
            station_with("cheapest = []", f"cheapest, p = [], p * c_fn / {STAKES}"),
            "That weights the prices by x, which already holds them. Weigh them by the classes' "
            "shares.",
        ),
        Mistake(
            "takes p for x",
            priced(f"((1 - tpr) * p + fpr * (1 - p)) * {STAKES}"),
            "That reads the cost curve at x = p, which is right only if the two costs are equal.",
        ),
        Mistake(
            "cuts at the formula's threshold",
            cutting_at("c_fp / (c_fp + c_fn)"),
            "That takes the threshold from lesson 14's formula, which needs probabilities that "
            "are calibrated for the station. Try every ROC point.",
        ),
        Mistake(
            "cuts at 0.5",
            cutting_at(0.5),
            "That is each model's cost at the threshold 0.5. Try every ROC point, and keep the "
            "cheapest.",
        ),
        Mistake(
            "forgets the negatives' share",
            station_with("fpr * (1 - p)", "fpr"),
            "The false alarms need a share too. Only the good rows can raise one.",
        ),
        Mistake(
            "forgets the positives' share",
            station_with("tpr) * p *", "tpr) *"),
            "The misses need a share too. Only the bad rows can be missed.",
        ),
        Mistake(
            "weights both by p",
            station_with("fpr * (1 - p)", "fpr * p"),
            "That weights the false alarms by `p`, which is the share of the bad rows.",
        ),
        Mistake(
            "swaps the shares",
            station_with("cheapest = []", "cheapest, p = [], 1 - p"),
            "That has the shares swapped. `p` is the share of the bad rows, which are the ones "
            "that can be missed.",
        ),
        Mistake(
            "forgets the price of a false alarm",
            station_with("p) * c_fp", "p)"),
            "That prices a false alarm at 1. It costs `c_fp`.",
        ),
        Mistake(
            "forgets the price of a miss",
            station_with("p * c_fn", "p"),
            "That prices a miss at 1. It costs `c_fn`.",
        ),
        Mistake(
            "forgets both prices",
            priced("(1 - tpr) * p + fpr * (1 - p)"),
            "Those are the lowest error rates. Weigh each kind of error by its price.",
        ),
        Mistake(
            "lacks a bracket",
            station_with("(1 - tpr) *", "1 - tpr *"),
            "That multiplies only TPR by the share and the price, and not all of 1 − TPR. Is a "
            "bracket missing?",
        ),
        Mistake(
            "takes the dearest threshold",
            station_with("min(", "max("),
            "That is each model's dearest threshold. It gets its cheapest.",
        ),
        Mistake(
            "averages the thresholds",
            station_with("min(", "np.mean("),
            "That is the mean over all the ROC points. A model gets only its cheapest.",
        ),
        Mistake(
            "returns the position",
            station_with("min(", "np.argmin("),
            "Those are the positions of the cheapest ROC points. Return their costs.",
        ),
        Mistake(
            "returns the thresholds",
            station_with(f"min({PRICES})", f"_[np.argmin({PRICES})]"),
            "Those are the cheapest thresholds. Return what they cost.",
        ),
        Mistake(
            "picks without regard to the station",
            station_with(f"min({PRICES})", f"({PRICES})[np.argmax(tpr - fpr)]"),
            "That picks the point with the largest TPR − FPR. Which is cheapest depends on the "
            "station.",
        ),
        Mistake(
            "gives the total",
            priced(f"({PRICES}) * len(y_valid)"),
            "Those are totals over the validation rows. Give the cost a row.",
        ),
        Mistake(
            "carries the lowest cost over",
            station_with("return cheapest", "return np.minimum.accumulate(cheapest)"),
            "The second model has the first one's cost. Start afresh for each model, and use its "
            "own scores.",
        ),
        Mistake(
            "scores only the last model",
            station_with("model.predict_proba", "models[-1].predict_proba"),
            "Every entry is the last model's cost. Each model needs its own scores and its own "
            "curve.",
        ),
        Mistake(
            "passes words as they are",
            station_with(', pos_label="bad"', ""),
            "With words for labels, `roc_curve` needs `pos_label`, or True and False in their "
            "place. It also needs just one column of scores. Could either be the cause?",
        ),
        Mistake(
            "asks for log-odds",
            station_with("model.predict_proba(X_valid)[:, 0]", "-model.decision_function(X_valid)"),
            "Do you ask for something that a model does not have? The neighbours have no "
            "`decision_function`, but both models have `predict_proba`.",
        ),
        Mistake(
            "never flags nothing",
            priced(f"({PRICES})[1:]"),
            "That leaves out the threshold above every score, which flags nothing. Here it is the "
            "cheapest.",
        ),
    ],
    caught=[
        (
            "fits on validation rows",
            station_with("model.predict_proba", "model.fit(X_valid, y_valid).predict_proba"),
        )
    ],
    also_right=[from_the_cost_curve],
    afterwards="With p = 0.05 and costs of 4 and 2, logistic regression costs 0.08 an echo, the "
    "neighbours 0.14, and never flagging 0.20. Now try p = 0.8 with costs of 4 and 1: neither "
    "model beats flagging every echo. Such costs flatter, because the same rows chose the "
    "thresholds.",
    hints=[
        '`roc_curve(y_valid, scores, pos_label="bad")` gives the FPR and TPR of every threshold. '
        'The scores must be higher for "bad".',
        "Price every ROC point with the lesson's first formula, and keep the lowest.",
    ],
)
