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
# # Exercise 17. The paired t-test
#
# *40 minutes · goes with [lesson 17](../notebooks/17_paired_t_test.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("17_paired_t_test")

# %% [markdown]
# ## Task 1. A corrected t, by hand (1 point)
#
# Two learners are compared by 5-fold cross-validation, repeated 4 times. The 20 differences have
# mean 0.03 and standard deviation $s = 0.04$. What is the corrected $t$? Give at least two
# decimals, or write the arithmetic.

# %%
# Task: corrected_t_by_hand
### BEGIN SOLUTION
# Each split tests on one fold and trains on four.
corrected_t_by_hand = 0.03 / np.sqrt((1 / 20 + 1 / 4) * 0.04**2)
### END SOLUTION

# %%
check("corrected_t_by_hand")

# %%
# Definition: corrected_t_by_hand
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


def repeated_folds(k, repeats, mean, s):
    n, often = k * repeats, "twice" if repeats == 2 else f"{repeats} times"
    bracket = 1 / n + 1 / (k - 1)

    def t(bracket):
        return mean / (s * bracket**0.5)

    return ValueTask(
        points=1,
        question=f"Two learners are compared by {k}-fold cross-validation, repeated {often}. "
        f"The {n} differences have mean {mean} and standard deviation $s = {s}$. What is "
        "the corrected $t$? Give at least two decimals, or write the arithmetic.",
        answer=t(bracket),
        worked=f"Each split tests on 1 fold and trains on {k - 1}, so the bracket is 1/{n} + "
        f"1/{k - 1} = {bracket:.4g}. The corrected standard error is {s} · √{bracket:.4g} = "
        f"{s * bracket**0.5:.4g}, and t = {mean}/{s * bracket**0.5:.4g} = {t(bracket):.2f}.",
        mistakes=[
            Mistake("gives the plain t", t(1 / n), "That is the plain t. Which term is missing?"),
            Mistake(
                "divides by all rows",
                t(1 / n + 1 / k),
                "Check the bracket. It is 1/n plus the ratio of test rows to training rows, not to "
                "all.",
            ),
            Mistake(
                "takes k as n",
                t(1 / k + 1 / (k - 1)),
                "n counts all the differences, over all the repeats.",
            ),
            Mistake(
                "keeps 1/9",
                t(1 / n + 1 / 9),
                f"1/9 is the ratio for ten folds. Here there are {k}.",
            ),
            Mistake(
                "turns the ratio over",
                t(1 / n + k - 1),
                "The ratio is upside down. It is test rows over training rows.",
            ),
            Mistake(
                "does not square s",
                mean / (s * bracket) ** 0.5,
                "That has s under the root, where the variance s² belongs.",
            ),
            Mistake(
                "forgets the root",
                mean / (s**2 * bracket),
                "That divides by the variance of the mean. The standard error is its root.",
            ),
            Mistake(
                "leaves the bracket out of the root",
                mean / (s * bracket),
                "The bracket belongs under the root too.",
            ),
            Mistake(
                "ignores the bracket",
                t(1),
                "That is the mean over s. Divide by the corrected standard error.",
            ),
        ],
        also_right=[round(t(bracket), 2)],
        hints=[f"With {k} folds, how many are tested on, and how many trained on?"],
    )


def draw_repeats(rng):
    k, repeats = int(rng.choice([3, 4, 5, 6])), int(rng.choice([2, 3, 4, 5, 10]))
    mean, s = (rng.integers(2, 8, size=2) / 100).tolist()
    return {"k": k, "repeats": repeats, "mean": mean, "s": s}


task = with_variants(repeated_folds, {"k": 5, "repeats": 4, "mean": 0.03, "s": 0.04}, draw_repeats)

# %% [markdown]
# ## Task 2. How large is the difference? (3 points)
#
# An interval says more than a verdict. Write `difference_interval(a, b, k, t_critical)`. `a` and
# `b` are arrays of two learners' scores on the same splits of `k`-fold cross-validation, which may
# have been repeated. Return the pair `(low, high)`: the mean of `a - b`, minus and plus
# `t_critical` *corrected* standard errors. (For a 95% interval from ten differences, `t_critical`
# would be 2.26.) Work out the standard error yourself, without the library's.


# %%
# Task: difference_interval
def difference_interval(a, b, k, t_critical):
    ### BEGIN SOLUTION
    d = a - b
    reach = t_critical * d.std(ddof=1) * np.sqrt(1 / len(d) + 1 / (k - 1))
    return d.mean() - reach, d.mean() + reach
    ### END SOLUTION


# %%
check("difference_interval")
### BEGIN HIDDEN TESTS
assert np.allclose(difference_interval(np.array([7.0, 3]), np.array([1.0, 1]), 2, 3**0.5), [-2, 10])
### END HIDDEN TESTS

# %%
# Definition: difference_interval
from lecture_lib import significance

SPREAD, ROOT = "d.std(ddof=1)", "np.sqrt(1 / len(d) + 1 / (k - 1))"


def interval_with(*edits):
    return altered(difference_interval, *edits)


def around(a, b, half_width):
    return np.mean(a - b) - half_width, np.mean(a - b) + half_width


task = FunctionTask(
    points=3,
    cases=[
        {"a": np.array([0.3, 0.2, 0.4]), "b": np.array([0.2, 0.2, 0.2]), "k": 3, "t_critical": 4.3},
        {"a": np.array([0.1, 0.3]), "b": np.array([0.2, 0.7]), "k": 2, "t_critical": 12.7},
        {
            "a": np.array([0.2, 0.1, 0.3, 0.2]),
            "b": np.array([0.1, 0.2, 0.1, 0.1]),
            "k": 4,
            "t_critical": 3.18,
        },
    ],
    random_case=lambda rng: {
        "a": rng.integers(5, 30, 10) / 100,
        "b": rng.integers(5, 30, 10) / 100,
        "k": rng.choice([2, 5, 10, 10]),
        "t_critical": 2.26,
    },
    mistakes=[
        Mistake(
            "does not correct",
            lambda a, b, k, t: around(a, b, t * np.std(a - b, ddof=1) / len(a) ** 0.5),
            "That is the plain standard error, which takes the splits as independent.",
        ),
        Mistake(
            "divides the variance by n",
            lambda a, b, k, t: around(a, b, t * np.std(a - b) * (1 / len(a) + 1 / (k - 1)) ** 0.5),
            "NumPy's variance divides by n unless told otherwise. Which divisor does s have?",
        ),
        Mistake(
            "takes 1/k as the ratio",
            lambda a, b, k, t: around(
                a, b, t * np.std(a - b, ddof=1) * (1 / len(a) + 1 / k) ** 0.5
            ),
            "The ratio is test rows to training rows. How many folds are trained on?",
        ),
        Mistake(
            "takes k as n",
            lambda a, b, k, t: around(
                a, b, t * np.std(a - b, ddof=1) * (1 / k + 1 / (k - 1)) ** 0.5
            ),
            "With repeats there are more than k differences.",
        ),
        Mistake(
            "neither corrects nor has ddof",
            interval_with("ddof=1", "", " + 1 / (k - 1)", ""),
            "That is the plain standard error, and its s divides by n. Both need mending.",
        ),
        Mistake(
            "has 1/k and no ddof",
            interval_with("ddof=1", "", "(k - 1)", "k"),
            "Two things are off: s divides by n, and the ratio is to all rows, not to the training "
            "rows.",
        ),
        Mistake(
            "uses the variance",
            interval_with(".std(", ".var("),
            "That has the variance s² outside the root, where s belongs.",
        ),
        Mistake(
            "does not square s",
            interval_with(SPREAD, f"{SPREAD} ** 0.5"),
            "That has s under the root, where the variance s² belongs.",
        ),
        Mistake(
            "forgets the root",
            interval_with(".std(", ".var(", "np.sqrt", ""),
            "That uses the variance of the mean. The standard error is its root.",
        ),
        Mistake(
            "leaves the bracket out of the root",
            interval_with("np.sqrt", ""),
            "The factor that multiplies s² belongs under the root too.",
        ),
        Mistake(
            "roots each term",
            interval_with(ROOT, "(len(d) ** -0.5 + (k - 1) ** -0.5)"),
            "That takes the root of each term. Add them first.",
        ),
        Mistake(
            "drops 1/n",
            interval_with("1 / len(d) + ", ""),
            "The ratio is added to 1/n. It does not replace it.",
        ),
        Mistake(
            "has n − 1 in the bracket",
            interval_with("1 / len(d)", "1 / (len(d) - 1)"),
            "n − 1 is the divisor inside s. The bracket has n itself.",
        ),
        Mistake(
            "makes the ratio from n",
            interval_with("(k - 1)", "(len(d) - 1)"),
            "The ratio depends on the number of folds. Repeats don't shrink it.",
        ),
        Mistake(
            "keeps 1/9",
            interval_with("(k - 1)", "9"),
            "1/9 is the ratio for ten folds only. Make it from `k`.",
        ),
        Mistake(
            "turns the ratio over",
            interval_with("1 / (k - 1)", "(k - 1)"),
            "The ratio is upside down. It is test rows over training rows.",
        ),
        Mistake(
            "divides by n again",
            interval_with(SPREAD, f"{SPREAD} / len(d) ** 0.5"),
            "That divides the variance by n once more. The bracket already has 1/n in it.",
        ),
        Mistake(
            "uses s for the standard error",
            interval_with(f" * {ROOT}", ""),
            "That uses s, the spread of single differences. The interval is for their mean.",
        ),
        Mistake(
            "does not pair",
            interval_with(SPREAD, "(a.var(ddof=1) + b.var(ddof=1)) ** 0.5"),
            "That adds the two learners' variances, as if the scores were not paired. s is the "
            "spread of the differences.",
        ),
        Mistake(
            "takes the spread of a",
            interval_with("d.std", "a.std"),
            "That uses the spread of A's scores. s is the spread of the differences.",
        ),
        Mistake(
            "takes b − a", interval_with("a - b", "b - a"), "That is the interval for `b - a`."
        ),
        Mistake(
            "drops the signs",
            interval_with("a - b", "abs(a - b)"),
            "That drops the differences' signs, which say who won each split.",
        ),
        Mistake(
            "drops the mean's sign",
            interval_with("d.mean()", "abs(d.mean())"),
            "That drops the mean's sign, which says who is ahead.",
        ),
        Mistake(
            "forgets t_critical",
            interval_with("t_critical * ", ""),
            "That reaches one standard error each way. It should reach `t_critical` of them.",
        ),
        Mistake(
            "fixes t_critical",
            interval_with("t_critical * ", "2.26 * "),
            "2.26 is only for ten differences at 95%. Use `t_critical`.",
        ),
        Mistake(
            "uses 1.96",
            interval_with("t_critical * ", "1.96 * "),
            "1.96 comes from the normal distribution. Use `t_critical`.",
        ),
        Mistake(
            "halves the reach",
            interval_with("t_critical * ", "t_critical / 2 * "),
            "That is half as wide as it should be. Go the whole reach each way.",
        ),
        Mistake(
            "centres on 0",
            interval_with("d.mean()", "0"),
            "That is centred on 0. Centre it on the mean difference.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles repeats",
            lambda a, b, k, t: len(a) > k,
            "the folds were repeated",
            "n counts all the differences, and the ratio depends on `k` alone.",
        ),
    ],
    refuses=[significance.corrected_t_test, significance.standard_error],
    also_right=[
        lambda a, b, k, t: list(
            around(a, b, t * (np.cov(a - b) * (1 / len(a) + 1 / (k - 1))) ** 0.5)
        )
    ],
    hints=["The standard error is the denominator of the corrected t."],
)

# %% [markdown]
# ## Task 3. Holm's adjustment (3 points)
#
# Write `holm_adjusted(pvalues)`. It takes an array of $n$ p-values in any order, and returns the
# adjusted ones **in that same order**, as a list or an array. Multiply the smallest by $n$, the
# next by $n - 1$, and so on. Raise any result that is below that of a smaller p-value, and let none
# exceed 1. Do it without the library's `holm`.


# %%
# Task: holm_adjusted
def holm_adjusted(pvalues):
    ### BEGIN SOLUTION
    adjusted, highest = np.zeros(len(pvalues)), 0
    for place, i in enumerate(np.argsort(pvalues)):
        highest = max(highest, (len(pvalues) - place) * pvalues[i])
        adjusted[i] = min(1, highest)
    return adjusted
    ### END SOLUTION


# %%
check("holm_adjusted")
### BEGIN HIDDEN TESTS
assert np.allclose(holm_adjusted(np.array([0.7, 0.011, 0.6, 0.01])), [1, 0.04, 1, 0.04])
assert np.allclose(holm_adjusted(np.array([0.123])), [0.123])
### END HIDDEN TESTS

# %%
# Definition: holm_adjusted


def scaled(pvalues):
    return pvalues * (len(pvalues) - np.argsort(np.argsort(pvalues, kind="stable")))


def holm_by(factors=lambda n: np.arange(n, 0, -1), mend=np.maximum.accumulate, back=np.argsort):
    """Sort, multiply, raise, cap and put back, with one of the steps changed."""

    def adjusted(p):
        order = np.argsort(p, kind="stable")
        return np.minimum(1, mend(p[order] * factors(len(p))))[back(order)]

    return adjusted


task = FunctionTask(
    points=3,
    cases=[
        {"pvalues": np.array([0.01, 0.2])},
        {"pvalues": np.array([0.2, 0.01])},
        {"pvalues": np.array([0.03, 0.04])},
        {"pvalues": np.array([0.6, 0.9])},
        {"pvalues": np.array([0.04])},
        {"pvalues": np.array([0.02, 0.02])},
        {"pvalues": np.array([0.03, 0.01, 0.2, 0.03])},
        {"pvalues": np.array([0.011, 0.012, 0.01])},
        {"pvalues": np.array([0.1, 0.001, 0.02, 0.1, 0.1])},
    ],
    random_case=lambda rng: {
        "pvalues": rng.choice(np.arange(1, 400), rng.integers(3, 5), replace=False) ** 2 / 250_000
    },
    mistakes=[
        Mistake(
            "multiplies all by n",
            lambda p: np.minimum(1, len(p) * p),
            "That multiplies every p-value by n. It is safe, but stricter than it need be.",
        ),
        Mistake(
            "returns them sorted",
            lambda p: np.sort(holm_adjusted(p)),
            "The values are right, but sorted. Put each back where its p-value stood.",
        ),
        Mistake(
            "lets them fall",
            lambda p: np.minimum(1, scaled(p)),
            "A larger p-value has ended up below a smaller one.",
        ),
        Mistake(
            "goes above 1",
            lambda p: [scaled(p)[p <= each].max() for each in p],
            "A p-value can't be above 1.",
        ),
        Mistake(
            "sorts twice",
            holm_by(back=lambda order: order),
            "The values are right, but in the wrong places. Indexing by the sorting order again "
            "does not undo the sort.",
        ),
        Mistake(
            "looks back one step",
            holm_by(mend=lambda v: np.maximum(v, np.r_[0, v[:-1]])),
            "That compares each product only with the one before, as it was before being raised. "
            "Carry the highest so far.",
        ),
        Mistake(
            "lowers the earlier ones",
            holm_by(mend=lambda v: np.minimum.accumulate(v[::-1])[::-1]),
            "That lowers the result of the smaller p-value. Raise that of the larger one instead.",
        ),
        Mistake(
            "keeps the lowest so far",
            holm_by(mend=np.minimum.accumulate),
            "That carries the lowest product forward. It should be the highest.",
        ),
        Mistake(
            "raises all to the highest",
            holm_by(mend=lambda v: np.full(len(v), v.max())),
            "That raises every result to the highest of all. Only smaller p-values can raise one.",
        ),
        Mistake(
            "raises in the given order",
            lambda p: np.minimum(1, np.maximum.accumulate(scaled(p))),
            "That raises the results from left to right. Go from the smallest p-value to the "
            "largest.",
        ),
        Mistake(
            "does not sort",
            lambda p: np.minimum(1, np.maximum.accumulate(p * np.arange(len(p), 0, -1))),
            "That multiplies the first p-value by n, whether or not it is the smallest.",
        ),
        Mistake(
            "counts up",
            holm_by(lambda n: np.arange(1, n + 1)),
            "That gives the smallest p-value the factor 1. It should get the largest factor.",
        ),
        Mistake(
            "starts at n − 1",
            holm_by(lambda n: np.arange(n, 0, -1) - 1),
            "Each factor is 1 too small. They run from n down to 1.",
        ),
        Mistake(
            "starts at n + 1",
            holm_by(lambda n: np.arange(n, 0, -1) + 1),
            "Each factor is 1 too large. They run from n down to 1.",
        ),
        Mistake(
            "divides",
            holm_by(lambda n: 1 / np.arange(n, 0, -1)),
            "That divides by the factors. An adjustment makes a p-value larger.",
        ),
        Mistake(
            "sorts from the largest",
            altered(holm_adjusted, "argsort(pvalues)", 'argsort(-pvalues, kind="stable")'),
            "That starts from the largest p-value. Start from the smallest.",
        ),
        Mistake(
            "takes argsort for ranks",
            lambda p: [
                min(1, (p * (len(p) - np.argsort(p, kind="stable")))[p <= each].max()) for each in p
            ],
            "`argsort` says which p-value is in each place, not which place each p-value is in.",
        ),
        Mistake(
            "only multiplies",
            scaled,
            "Those are the bare products. Two rules remain: none may fall, and none may exceed 1.",
        ),
        Mistake(
            "sorts and lets them fall",
            holm_by(mend=lambda v: v, back=np.sort),
            "Those are the products in the order of the sorted p-values. Raise any that falls, and "
            "put each back.",
        ),
        Mistake(
            "multiplies all by n, past 1",
            lambda p: len(p) * p,
            "That multiplies every p-value by n. Only the smallest gets that factor.",
        ),
        Mistake(
            "raises to 1",
            altered(holm_adjusted, "min(1,", "max(1,"),
            "That makes 1 the least result. It should be the most.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles equal p-values",
            lambda p: len(set(p)) < len(p),
            "two p-values are equal",
            "Each takes a place of its own, and they end up with the same result. Work with "
            "positions, not values.",
        ),
        Pitfall(
            "mishandles the raising",
            lambda p: (
                any(np.diff(np.sort(p) * np.arange(len(p), 0, -1)) < 0) and scaled(p).max() < 1
            ),
            "a product falls below an earlier one",
            "Raise it to the highest product of all the smaller p-values.",
        ),
        Pitfall(
            "mishandles the cap",
            lambda p: scaled(p).max() > 1,
            "a product is above 1",
            "Such a result becomes 1, and so do those of all larger p-values.",
        ),
        Pitfall(
            "mishandles a lone p-value",
            lambda p: len(p) == 1,
            "there is just one p-value",
            "It needs no adjustment.",
        ),
    ],
    refuses=[significance.holm],
    also_right=[lambda p: [min(1, scaled(p)[p <= each].max()) for each in p]],
    hints=[
        "`np.argsort(pvalues)` gives the positions, from the smallest p-value to the largest.",
        "Go through them in that order, and remember the highest product so far.",
    ],
)

# %% [markdown]
# ## Task 4. Find the flaw (1 point)
#
# A report says: "On our 300 rows, ten random hold-outs gave a paired t-test with a p-value of 0.3.
# So we ran 1,000 hold-outs. The p-value fell below 0.001, which proves that A is the better
# learner." What is wrong? Answer with a letter, such as `"a"`.
#
# - **(a)** Nothing: more splits give more power.
# - **(b)** The splits reuse the same rows, so in the end almost any gap comes out significant.
# - **(c)** The two learners should have been given different splits.
# - **(d)** The first test had already shown that the learners are equal.

# %%
# Task: thousand_splits_flaw
### BEGIN SOLUTION
thousand_splits_flaw = "b"
### END SOLUTION

# %%
check("thousand_splits_flaw")

# %%
# Definition: thousand_splits_flaw
task = ChoiceTask(
    points=1,
    options={
        "a": "What did more repeats do to the plain test when the learners were twins?",
        "b": "The plain standard error shrinks towards 0, but the luck of these 300 rows stays. "
        "The corrected one keeps the term |T|/|S|, however many splits there are.",
        "c": "Sharing the splits is right: it cancels the luck of an easy or a hard split.",
        "d": "A p-value of 0.3 is a lack of evidence. It does not show that they are equal.",
    },
    hints=["How much new data did the extra 990 splits bring?"],
)

# %% [markdown]
# ## Task 5. Repair the comparison (3 points)
#
# Which learner is better at telling mines from rocks by their echoes? A colleague compares logistic
# regression, A, with five nearest neighbours, B. `RepeatedStratifiedKFold` makes stratified folds
# several times over, shuffled afresh each time. The function below runs, and finds strong evidence
# for B. But its p-value can't be trusted.
#
# Write the mended `sound_comparison(learner_a, learner_b, X, y, k, repeats)`. Keep the same splits,
# and return the same two things: the mean of A's error rate minus B's, and a two-sided p-value,
# now from the test that the lesson recommends for such splits. `stats.t.sf(t, df)` is the chance
# that Student's t with `df` degrees of freedom exceeds `t`. The corrected test has the same degrees
# of freedom as the plain one.

# %%
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets


def overconfident_comparison(learner_a, learner_b, X, y, k, repeats):
    folds = RepeatedStratifiedKFold(n_splits=k, n_repeats=repeats, random_state=0)
    a = 1 - cross_val_score(learner_a, X, y, cv=folds)
    b = 1 - cross_val_score(learner_b, X, y, cv=folds)
    return np.mean(a - b), stats.ttest_rel(a, b).pvalue


sonar = datasets.load("sonar")
logistic = make_pipeline(StandardScaler(), LogisticRegression())
neighbours = make_pipeline(StandardScaler(), KNeighborsClassifier())
sonar_contest = logistic, neighbours, sonar.X.to_numpy(), sonar.y.to_numpy()
print("A − B is {:.3f}, p-value {:.3f}".format(*overconfident_comparison(*sonar_contest, 5, 4)))
# Try your function in a new cell: sound_comparison(*sonar_contest, 5, 4)


# %%
# Task: sound_comparison
def sound_comparison(learner_a, learner_b, X, y, k, repeats):
    ### BEGIN SOLUTION
    folds = RepeatedStratifiedKFold(n_splits=k, n_repeats=repeats, random_state=0)
    a = 1 - cross_val_score(learner_a, X, y, cv=folds)
    b = 1 - cross_val_score(learner_b, X, y, cv=folds)
    d, n = a - b, k * repeats
    t = d.mean() / np.sqrt((1 / n + 1 / (k - 1)) * d.var(ddof=1))
    return d.mean(), 2 * stats.t.sf(abs(t), n - 1)
    ### END SOLUTION


# %%
check("sound_comparison")
### BEGIN HIDDEN TESTS
glass = datasets.load("glass")
contest = KNeighborsClassifier(1), KNeighborsClassifier(9), glass.X.to_numpy(), glass.y.to_numpy()
splits = RepeatedStratifiedKFold(n_splits=4, n_repeats=2, random_state=0)
first, second = (cross_val_score(each, *contest[2:], cv=splits) for each in contest[:2])
# The correction stretches the plain standard error by the root of 1 + 8/3.
shrunk = abs(stats.ttest_rel(first, second).statistic) / (11 / 3) ** 0.5
wanted = [second.mean() - first.mean(), 2 * stats.t.cdf(-shrunk, 7)]
assert np.allclose(list(sound_comparison(*contest, 4, 2)), wanted, atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: sound_comparison
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, k, repeats):
    data = datasets.load(table)
    X, y = data.X.to_numpy(), data.y.to_numpy()
    kinds = LogisticRegression, KNeighborsClassifier
    learners = [make_pipeline(StandardScaler(), kind()) for kind in kinds]
    if k * repeats > 10:  # watching is slow, and the smaller case shows the same
        return answer(*learners, X, y, k, repeats)
    with watching(X) as watch:
        result = answer(*learners, X, y, k, repeats)
    watch.require_honest_test()
    known = [fit for fit in watch.fits if fit.rows]
    a, b = ({fit.rows for fit in known if kind.__name__ in fit.learners} for kind in kinds)
    if a - b and b - a:
        raise Fault(
            "does not pair the splits",
            "your two learners were trained on different splits, so their scores are not pairs. "
            "Give both the same splitter, with a fixed seed.",
        )
    return result


# %%
# Definition: sound_comparison
from lecture_lib import metrics, resampling

SCORES = {}


def scored_once(learner, X, y, cv):
    """The mistakes differ only in their arithmetic, so they can share the fitting."""
    key = type(learner[-1]), X.shape, repr(cv)
    if key not in SCORES:
        SCORES[key] = cross_val_score(learner, X, y, cv=cv)
    return SCORES[key]


def comparison_with(*edits):
    return altered(sound_comparison, "cross_val_score", "scored_once", *edits)


def with_the_library(learner_a, learner_b, X, y, k, repeats):
    folds = list(RepeatedStratifiedKFold(n_splits=k, n_repeats=repeats, random_state=0).split(X, y))
    a, b = (
        resampling.evaluate(each, X, y, folds, metrics.error_rate).scores
        for each in (learner_a, learner_b)
    )
    test = significance.corrected_t_test(
        a, b, test_train_ratio=significance.correction_ratio(folds, len(y))
    )
    return [test.difference, test.pvalue]


PVALUE = "2 * stats.t.sf(abs(t), n - 1)"

task = TableTask(
    points=3,
    cases={
        "sonar, with 5 folds 4 times": {"table": "sonar", "k": 5, "repeats": 4},
        "wine, with 3 folds twice": {"table": "wine", "k": 3, "repeats": 2},
    },
    mistakes=[
        Mistake(
            "does not correct",
            comparison_with(" + 1 / (k - 1)", ""),
            "That is still the plain paired test, which takes the splits as independent.",
        ),
        Mistake(
            "unpairs the test",
            comparison_with(PVALUE, "stats.ttest_ind(a, b).pvalue"),
            "That test ignores the pairing, and still takes the splits as independent. The pairing "
            "was right.",
        ),
        Mistake(
            "takes one tail",
            comparison_with("2 * stats", "stats"),
            "That is one tail. Either learner might have been the better.",
        ),
        Mistake(
            "keeps the sign of t",
            comparison_with("abs(t)", "t"),
            "A p-value can't be above 1. Which tail do you get when t is negative?",
        ),
        Mistake(
            "takes the wrong tail",
            comparison_with("t.sf", "t.cdf"),
            "A p-value can't be above 1. You need the chance of a t further from 0, not nearer.",
        ),
        Mistake(
            "takes 1/k as the ratio",
            comparison_with("(k - 1)", "k"),
            "The ratio is test rows to training rows. How many folds are trained on?",
        ),
        Mistake(
            "keeps 1/9",
            comparison_with("(k - 1)", "9"),
            "1/9 is the ratio for ten folds only. Make it from `k`.",
        ),
        Mistake(
            "divides the variance by n",
            comparison_with("ddof=1", ""),
            "NumPy's variance divides by n unless told otherwise. Which divisor does s have?",
        ),
        Mistake(
            "takes k as n",
            comparison_with("k * repeats", "k"),
            "With repeats there are more than k differences.",
        ),
        Mistake(
            "has k − 1 degrees of freedom",
            comparison_with("n - 1)", "k - 1)"),
            "The degrees of freedom come from the number of differences, over all the repeats.",
        ),
        Mistake(
            "has n degrees of freedom",
            comparison_with("n - 1)", "n)"),
            "That has one degree of freedom too many.",
        ),
        Mistake(
            "uses the normal curve",
            comparison_with("t.sf(abs(t), n - 1)", "norm.sf(abs(t))"),
            "That p-value is from the normal curve. Student's t is wider, because s is an "
            "estimate.",
        ),
        Mistake(
            "compares accuracies",
            comparison_with("a - b", "b - a"),
            "The p-value is right, but the gap has the wrong sign. It is A's error rate minus B's.",
        ),
        Mistake(
            "returns t",
            comparison_with(PVALUE, "t"),
            "The second number is the corrected t. Turn it into a p-value.",
        ),
        Mistake(
            "drops the repeats",
            lambda *given: comparison_with()(*given[:-1], 1),
            "That is one run of folds. It is a sound plan, but the task keeps your colleague's "
            "splits.",
        ),
    ],
    caught=[
        (
            "does not pair the splits",
            altered(
                sound_comparison,
                "learner_b, X, y, cv=folds",
                "learner_b, X[::-1], y[::-1], cv=folds",
            ),
        )
    ],
    also_right=[with_the_library],
    afterwards="On sonar the gap is the same five points, but the p-value has gone from 0.004 to "
    "0.20. The 20 splits reuse the same 208 rows, and those are too few to show that B is the "
    "better learner. Nor do they show that the two are equal.",
    hints=[
        "The splits and the pairing are fine. Are the differences independent of each other?",
        "Work out the corrected t from the differences, with the ratio for `k` folds. Then take "
        "both tails.",
    ],
)
