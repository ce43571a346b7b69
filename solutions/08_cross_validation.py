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
# # Exercise 08. Cross-validation
#
# *30 minutes · goes with [lesson 08](../notebooks/08_cross_validation.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("08_cross_validation")

# %% [markdown]
# ## Task 1. Unequal folds, by hand (1 point)
#
# 7 rows are split into three folds, of 3, 2 and 2 rows. The models make 3, 0 and 1 errors on
# them. Give a list of two numbers, to at least two decimals: the mean of the folds' error rates,
# then the pooled error rate.

# %%
# Task: mean_and_pooled_error
### BEGIN SOLUTION
mean_and_pooled_error = [(3 / 3 + 0 / 2 + 1 / 2) / 3, (3 + 0 + 1) / 7]
### END SOLUTION

# %%
check("mean_and_pooled_error")

# %%
# Definition: mean_and_pooled_error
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


def unequal_folds(rows, errors):
    (m1, m2, m3), (a1, a2, a3) = rows, errors
    mean, pooled = np.mean(np.divide(errors, rows)), sum(errors) / sum(rows)
    return ValueTask(
        points=1,
        question=f"{sum(rows)} rows are split into three folds, of {m1}, {m2} and {m3} rows. The "
        f"models make {a1}, {a2} and {a3} errors on them. Give a list of two numbers, to at least "
        "two decimals: the mean of the folds' error rates, then the pooled error rate.",
        answer=[mean, pooled],
        worked=f"The mean counts every fold alike: ({a1}/{m1} + {a2}/{m2} + {a3}/{m3}) / 3 = "
        f"{mean:.3f}. Pooling counts every row alike: {sum(errors)}/{sum(rows)} = {pooled:.3f}.",
        mistakes=[
            Mistake("swaps them", [pooled, mean], "The mean over folds comes first."),
            Mistake(
                "averages twice",
                [mean, mean],
                "The folds differ in size. Pooling counts every row alike.",
            ),
            Mistake(
                "pools twice", [pooled, pooled], "The mean counts every fold alike, large or small."
            ),
            Mistake(
                "averages the counts",
                [np.mean(errors), pooled],
                "Turn each fold's count into a rate, then average.",
            ),
            Mistake("gives accuracies", [1 - mean, 1 - pooled], "Those are accuracies."),
        ],
        also_right=[np.round([mean, pooled], 2)],
        hints=["For the mean, work out three rates first. For pooling, work out just one."],
    )


def draw_folds(rng):
    rows = sorted(rng.integers(2, 7, size=3).tolist(), reverse=True)
    return {"rows": rows, "errors": [int(rng.integers(m + 1)) for m in rows]}


task = with_variants(unequal_folds, {"rows": [3, 2, 2], "errors": [3, 0, 1]}, draw_folds)

# %% [markdown]
# ## Task 2. Cross-validate by yourself (3 points)
#
# The simplest model for numbers predicts the mean of its training targets, whatever the row. Write
# `cross_validate_mean(y, fold)`, with a loop of your own over the folds. `y` is an array of
# numbers, and `fold` is an array of the same length with each row's fold: 0, 1, ..., k − 1. Return
# the k mean squared errors of this model, as a list or an array, in the order 0, 1, .... Don't call
# a ready-made cross-validation.


# %%
# Task: cross_validate_mean
def cross_validate_mean(y, fold):
    ### BEGIN SOLUTION
    return [np.mean((y[fold == i] - y[fold != i].mean()) ** 2) for i in range(fold.max() + 1)]
    ### END SOLUTION


# %%
check("cross_validate_mean")
### BEGIN HIDDEN TESTS
assert np.allclose(
    cross_validate_mean(np.array([10.0, 20, 60]), np.array([2, 0, 1])), [225, 2025, 900]
)
### END HIDDEN TESTS

# %%
# Definition: cross_validate_mean
from sklearn.model_selection import cross_val_predict, cross_validate

from lecture_lib.resampling import evaluate


def errors_of(guess, power=2):
    return lambda y, f: [np.mean(abs(y[f == i] - guess(y, f, i)) ** power) for i in np.unique(f)]


task = FunctionTask(
    points=3,
    cases=[
        {"y": np.array([1.0, 3.0, 8.0]), "fold": np.array([0, 0, 1])},
        {"y": np.array([0.0, 2.0, 4.0, 10.0]), "fold": np.array([1, 0, 2, 1])},
    ],
    random_case=lambda rng: {
        "y": rng.integers(20, size=6).astype(float),
        "fold": rng.permutation(np.arange(6) % rng.choice([2, 2, 3, 4])),
    },
    mistakes=[
        Mistake(
            "trains on all rows",
            errors_of(lambda y, f, i: y.mean()),
            "That predicts the mean of all rows, so the model has seen its test fold.",
        ),
        Mistake(
            "trains on the test fold",
            errors_of(lambda y, f, i: y[f == i].mean()),
            "That predicts the test fold's own mean. Which rows should the model learn from?",
        ),
        Mistake(
            "does not square",
            errors_of(lambda y, f, i: y[f != i].mean(), power=1),
            "Those are mean absolute errors. Square the differences.",
        ),
        Mistake(
            "takes the root",
            altered(cross_validate_mean, "** 2)", "** 2) ** 0.5"),
            "Those are the roots of the mean squared errors.",
        ),
        Mistake(
            "adds the squares up",
            altered(cross_validate_mean, "np.mean(", "np.sum("),
            "Those are sums of squared errors. Divide each by its fold's number of rows.",
        ),
        Mistake(
            "misses the last fold",
            altered(cross_validate_mean, "max() + 1", "max()"),
            "The last fold is missing. `range(k)` stops before k.",
        ),
        Mistake(
            "returns one number",
            lambda y, f: np.mean(cross_validate_mean(y, f)),
            "That is the mean over the folds. Return each fold's own error.",
        ),
        Mistake(
            "keeps the signs",
            altered(cross_validate_mean, " ** 2", ""),
            "Those are the mean differences, with their signs. Square each difference first.",
        ),
        Mistake(
            "keeps the signs, guess first",
            altered(cross_validate_mean, " ** 2", " * -1"),
            "Those are the mean differences, with their signs. Square each one before you average.",
        ),
        Mistake(
            "squares after averaging",
            altered(cross_validate_mean, " ** 2)", ") ** 2"),
            "That squares the mean difference, in which misses up and down cancel. Square first.",
        ),
        Mistake(
            "swaps training and test",
            altered(
                cross_validate_mean, "y[fold == i] - y[fold != i]", "y[fold != i] - y[fold == i]"
            ),
            "That learns from one fold and tests on all the others. It should be the other way "
            "round.",
        ),
        Mistake(
            "tests on the training rows",
            altered(cross_validate_mean, "fold == i", "fold != i"),
            "Those are training errors. Test each model on the fold that it has not seen.",
        ),
        Mistake(
            "tests on all rows",
            altered(cross_validate_mean, "y[fold == i]", "y"),
            "That tests each model on all the rows, also those that it learned from.",
        ),
        Mistake(
            "predicts the median",
            errors_of(lambda y, f, i: np.median(y[f != i])),
            "That predicts the median of the training targets, and this model predicts their mean.",
        ),
        Mistake(
            "averages the other folds' means",
            errors_of(lambda y, f, i: np.mean([y[f == j].mean() for j in set(f) - {i}])),
            "That averages the other folds' means, so a small fold counts as much as a large one. "
            "Every training row should count alike.",
        ),
        Mistake(
            "divides the training sum by all rows",
            errors_of(lambda y, f, i: y[f != i].sum() / len(y)),
            "Your prediction divides the training rows' sum by the number of all the rows.",
        ),
        Mistake(
            "divides by all rows",
            altered(cross_validate_mean, "np.mean(", "np.sum(", "** 2)", "** 2) / len(y)"),
            "That divides by the number of all the rows. Each error is a mean over its own fold.",
        ),
        Mistake(
            "divides by the training rows",
            altered(cross_validate_mean, "np.mean(", "np.sum(", "** 2)", "** 2) / sum(fold != i)"),
            "That divides by the number of training rows. Each error is a mean over the test rows.",
        ),
        Mistake(
            "misses the first fold",
            altered(cross_validate_mean, "range(", "range(1, "),
            "Fold 0 is missing. The folds are counted from 0.",
        ),
        Mistake(
            "takes the folds as they come",
            altered(cross_validate_mean, "range(fold.max() + 1)", "dict.fromkeys(fold)"),
            "That takes the folds in the order in which they first appear. Fold 0 comes first.",
        ),
        Mistake(
            "loops over the rows",
            altered(cross_validate_mean, "range(fold.max() + 1)", "fold"),
            "That has one error for each row. `fold` repeats its numbers, and each fold is tested "
            "once.",
        ),
        Mistake(
            "takes k for the number of rows",
            altered(cross_validate_mean, "fold.max() + 1", "len(fold)"),
            "That has as many entries as there are rows. `len(fold)` counts rows, not folds.",
        ),
        Mistake(
            "cuts folds of its own",
            lambda y, f: cross_validate_mean(y, np.sort(f)),
            "That takes each fold as a block of neighbouring rows. `fold` says where each row "
            "belongs.",
        ),
        Mistake(
            "returns the predictions",
            lambda y, f: [y[f != i].mean() for i in np.unique(f)],
            "Those are the models' predictions. Now measure each against its test fold.",
        ),
        Mistake(
            "stops after one fold",
            lambda y, f: cross_validate_mean(y, f)[:1],
            "That is fold 0 alone. Is the `return` inside your loop?",
        ),
        Mistake(
            "leaves out row i",
            errors_of(lambda y, f, i: np.delete(y, i).mean()),
            "That leaves row i out of training. It should leave out all the rows of fold i.",
        ),
        Mistake(
            "tests row i",
            altered(cross_validate_mean, "y[fold == i]", "y[i]"),
            "That tests on row i. It should test on all the rows of fold i.",
        ),
        Mistake(
            "takes each row for a fold",
            lambda y, f: cross_validate_mean(y, np.arange(len(y))),
            "That is leave-one-out. `fold` says which rows are tested together.",
        ),
        Mistake(
            "negates the positions",
            errors_of(lambda y, f, i: y[~np.flatnonzero(f == i)].mean()),
            "`~` turns a mask round, but not an array of positions. Which rows are outside the "
            "fold?",
        ),
        Mistake(
            "trains on the next fold",
            errors_of(lambda y, f, i: y[f == (i + 1) % (f.max() + 1)].mean()),
            "Each of those models learns from the next fold alone. It should learn from all the "
            "others.",
        ),
        Mistake(
            "trains on the fold before",
            errors_of(lambda y, f, i: y[f == (i - 1) % (f.max() + 1)].mean()),
            "Each of those models learns from the fold before it alone. It should learn from all "
            "the others.",
        ),
        Mistake(
            "predicts the sum",
            errors_of(lambda y, f, i: y[f != i].sum()),
            "That predicts the sum of the training targets. Divide by their number.",
        ),
        Mistake(
            "divides the training sum by the test rows",
            errors_of(lambda y, f, i: y[f != i].sum() / np.sum(f == i)),
            "Your prediction divides the training rows' sum by the number of test rows.",
        ),
        Mistake(
            "drops the prediction's fraction",
            errors_of(lambda y, f, i: int(y[f != i].mean())),
            "Your prediction has lost its fraction. Look for `//`, `int` or an integer array.",
        ),
        Mistake(
            "averages the fold numbers",
            errors_of(lambda y, f, i: f[f != i].mean()),
            "That predicts the mean of the training rows' fold numbers. The targets are in `y`.",
        ),
        Mistake(
            "picks rows by their value",
            errors_of(lambda y, f, i: np.mean([v for v in y if v not in y[f == i]])),
            "That also drops a training row whose target equals a test row's. Pick rows by their "
            "fold.",
        ),
        Mistake(
            "squares only the prediction",
            altered(
                cross_validate_mean,
                "(y[fold == i] - y[fold != i].mean()) ** 2",
                "y[fold == i] - y[fold != i].mean() ** 2",
            ),
            "That squares only the prediction. Are brackets missing round the difference?",
        ),
        Mistake(
            "subtracts the squares",
            altered(
                cross_validate_mean,
                "(y[fold == i] - y[fold != i].mean()) ** 2",
                "y[fold == i] ** 2 - y[fold != i].mean() ** 2",
            ),
            "That is a difference of squares. Subtract first, and then square.",
        ),
        Mistake(
            "divides by k",
            altered(
                cross_validate_mean, "np.mean(", "np.sum(", "** 2)", "** 2) / (fold.max() + 1)"
            ),
            "That divides by the number of folds. Each error is a mean over its own fold's rows.",
        ),
        Mistake(
            "keeps earlier folds' misses",
            lambda y, f: (
                np.cumsum(cross_validate_mean(y, f) * np.bincount(f)) / np.bincount(f).cumsum()
            ),
            "Each of those errors includes the rows of the folds before it. Start afresh in each "
            "fold.",
        ),
        Mistake(
            "keeps earlier folds' sums",
            lambda y, f: np.cumsum(cross_validate_mean(y, f) * np.bincount(f)) / np.bincount(f),
            "Each fold's sum of squares starts from that of the fold before. Set it back to 0.",
        ),
        Mistake(
            "has one fold too many",
            altered(cross_validate_mean, "max() + 1", "max() + 2"),
            "That has one fold too many. There is no fold k: they run from 0 to k − 1.",
        ),
        Mistake(
            "counts folds from 1",
            altered(cross_validate_mean, "range(fold.max() + 1)", "range(1, fold.max() + 2)"),
            "That takes the folds 1 to k. They run from 0 to k − 1.",
        ),
        Mistake(
            "keeps the last fold",
            lambda y, f: cross_validate_mean(y, f)[-1:],
            "That is the last fold alone. Start the list before your loop, and append inside it.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "assumes equal folds",
            lambda y, f: len(set(np.bincount(f))) > 1,
            "the folds differ in size",
            "Each fold's error is a mean over that fold's own rows.",
        ),
        Pitfall(
            "assumes two folds",
            lambda y, f: f.max() > 1,
            "there are more than two folds",
            "Every fold gets a turn, and its model learns from all the other folds together.",
        ),
        Pitfall(
            "loses repeated targets",
            lambda y, f: len(set(y)) < len(y),
            "two rows have the same target",
            "Pick rows by their fold, not by their value. Equal targets are still separate rows.",
        ),
    ],
    refuses=[cross_validate, cross_val_predict, evaluate],
    also_right=[errors_of(lambda y, f, i: (y.sum() - y[f == i].sum()) / np.sum(f != i))],
    hints=[
        "For fold i, `fold == i` marks the test rows and `fold != i` the training rows.",
        "Fitting is just taking the mean of the training rows' y.",
    ],
)

# %% [markdown]
# ## Task 3. The baseline under leave-one-out (2 points)
#
# There are 30 rows of species A, 30 of species B and 20 of species C. What accuracy does
# leave-one-out give the majority baseline? And what if you add one more row of A? Give a list of
# the two accuracies, to at least two decimals. When classes tie, the baseline names the first in
# the alphabet.

# %%
# Task: left_out_baseline
### BEGIN SOLUTION
# At 30:30, leaving out an A makes B the majority and the other way round; C is never named.
# At 31:30, leaving out an A makes a tie, which goes to A. So all 31 are right, and no other row is.
left_out_baseline = [0, 31 / 81]
### END SOLUTION

# %%
check("left_out_baseline")


# %%
# Definition: left_out_baseline
def tied_species(tied, rest):
    m, right = 2 * tied + rest, (tied + 1) / (2 * tied + rest + 1)
    return ValueTask(
        points=2,
        question=f"There are {tied} rows of species A, {tied} of species B and {rest} of species "
        "C. What accuracy does leave-one-out give the majority baseline? And what if you add one "
        "more row of A? Give a list of the two accuracies, to at least two decimals. When classes "
        "tie, the baseline names the first in the alphabet.",
        answer=[0, right],
        worked="Leaving out an A makes B the majority, and the other way round. C is never named. "
        "So every row is misnamed, and the accuracy is 0. With the extra row, leaving out an A "
        f"makes a tie at {tied}, which goes to A. Leaving out a B or a C leaves A ahead. So just "
        f"the A's are right: {tied + 1}/{m + 1} = {right:.3f}.",
        tolerance=0.003,  # at 0.005, 31/80 would pass for 31/81
        mistakes=[
            Mistake(
                "leaves nothing out",
                [tied / m, right],
                "That is the baseline trained on all rows. Who leads once an A is taken out?",
            ),
            Mistake(
                "forgets the tie",
                [0, 0],
                "With the extra row, count again after leaving out an A. Who wins a tie?",
            ),
            Mistake(
                "does not count the extra row",
                [0, (tied + 1) / m],
                "With the extra row, how many rows get tested?",
            ),
            Mistake("gives errors", [1, 1 - right], "Those are error rates, not accuracies."),
        ],
        also_right=[[0, round(right, 2)]],
        hints=["There are only three cases: the row that is left out is an A, a B or a C."],
    )


def draw_species(rng):
    tied = int(rng.integers(5, 21))
    return {"tied": tied, "rest": int(rng.integers(2, tied - 1))}


task = with_variants(tied_species, {"tied": 30, "rest": 20}, draw_species)

# %% [markdown]
# ## Task 4. Which model goes into use? (1 point)
#
# Ten-fold cross-validation gives error rates from 0.05 to 0.30, with mean 0.18. You are content
# with the learner. What do you hand over, and what error do you quote? Answer with a letter, such
# as `"a"`.
#
# - **(a)** The model from the best fold, quoting 0.05.
# - **(b)** A new model trained on all rows, quoting 0.18.
# - **(c)** The model from the best fold, quoting 0.18.
# - **(d)** A new model trained on all rows, quoting its error on those rows.

# %%
# Task: model_after_folds
### BEGIN SOLUTION
model_after_folds = "b"
### END SOLUTION

# %%
check("model_after_folds")

# %%
# Definition: model_after_folds
task = ChoiceTask(
    points=1,
    options={
        "a": "The ten models learned from nearly the same rows. Why did that fold score so well?",
        "b": "The final model learns from every row, and the mean over folds estimates its error, "
        "if anything a little pessimistically.",
        "c": "The best fold probably had easy test rows, not a better model. And what about the "
        "tenth of the data that its model never saw?",
        "d": "That is a training error. What did you run the cross-validation for?",
    },
    hints=["Does cross-validation judge one fitted model, or the way of fitting it?"],
)

# %% [markdown]
# ## Task 5. Mines or rocks? (3 points)
#
# Each row of the `sonar` table is the echo of a metal cylinder or of a rock, measured in 60 bands
# of frequency. Can logistic regression tell them apart? Write `beside_the_baseline(X, y, folds)`
# with scikit-learn. `X` is a DataFrame of numbers, `y` is a Series of classes, and `folds` is a
# splitter such as the one below. Return two mean **error rates** over those folds:
#
# 1. that of `LogisticRegression()` on attributes that a `StandardScaler()` has rescaled;
# 2. that of the majority baseline, which names the commonest class of each split's training rows.
#
# The scaler learns each attribute's mean and spread, so it belongs to the model, and must be fitted
# afresh in each fold. `make_pipeline(first, second)` joins two steps into one model that does so.

# %%
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets

sonar = datasets.load("sonar")
five_folds = StratifiedKFold(5, shuffle=True, random_state=0)
sonar  # try your function in a new cell: beside_the_baseline(sonar.X, sonar.y, five_folds)


# %%
# Task: beside_the_baseline
def beside_the_baseline(X, y, folds):
    ### BEGIN SOLUTION
    model = make_pipeline(StandardScaler(), LogisticRegression())
    baseline = DummyClassifier(strategy="most_frequent")
    return [1 - cross_val_score(each, X, y, cv=folds).mean() for each in (model, baseline)]
    ### END SOLUTION


# %%
check("beside_the_baseline")
### BEGIN HIDDEN TESTS
wine = datasets.load("wine")
errors = list(beside_the_baseline(wine.X, wine.y, StratifiedKFold(2)))
assert errors[0] < 0.06 and np.isclose(errors[1], 107 / 178, atol=1e-3)
### END HIDDEN TESTS

# %%
# Probe: beside_the_baseline
from sklearn.model_selection import KFold, StratifiedKFold

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, k, stratified, seed):
    data = datasets.load(table)
    folds = (StratifiedKFold if stratified else KFold)(k, shuffle=True, random_state=seed)
    with watching(data.X) as watch:
        result = answer(data.X, data.y, folds)
    watch.require_honest_test()
    watch.require_folds(folds.split(data.X, data.y))
    for fit in watch.fits:
        if getattr(fit.estimator, "strategy", "") in ("stratified", "uniform"):
            raise Fault(
                "lets the baseline guess",
                "your baseline guesses at random. It should always name the commonest class of "
                "its training rows.",
            )
    return result


# %%
# Definition: beside_the_baseline
scored = {}


def accuracies(model, X, y, cv, part="test_score"):
    """Each fold's accuracy. Most mistakes share their fits, which keeps the build quick."""
    if (key := (model, len(y))) not in scored:
        rows = X.to_numpy(), y.to_numpy()
        scored[key] = cross_validate(model, *rows, cv=cv, return_train_score=True)
    return scored[key][part]


scaled, majority = make_pipeline(StandardScaler(), LogisticRegression()), DummyClassifier()


def errors_with(model=scaled, summary=lambda scores: 1 - scores.mean(), part="test_score"):
    return lambda X, y, folds: [
        summary(accuracies(each, X, y, folds, part)) for each in (model, majority)
    ]


def with_baseline(error):
    return lambda X, y, folds: [errors_with()(X, y, folds)[0], error(X, y, folds)]


def on_each_split(error):
    def baseline(X, y, folds):
        return np.mean([error(y.iloc[train], y.iloc[test]) for train, test in folds.split(X, y)])

    return with_baseline(baseline)


def fold_by_fold(X, y, folds):
    errors = []
    for train, test in folds.split(X, y):
        scaler = StandardScaler().fit(X.iloc[train])
        model = LogisticRegression().fit(scaler.transform(X.iloc[train]), y.iloc[train])
        guesses = model.predict(scaler.transform(X.iloc[test])), y.iloc[train].mode()[0]
        errors.append([np.mean(y.iloc[test] != guess) for guess in guesses])
    return np.mean(errors, axis=0)


def without_folds(X, y, folds):
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    return 1 - model.score(X, y), 1 - y.value_counts(normalize=True).max()


task = TableTask(
    points=3,
    cases={
        "sonar with five folds": {"table": "sonar", "k": 5, "stratified": True, "seed": 0},
        # Here the commonest class changes from split to split, and never ties.
        "iris with three unstratified folds": {
            "table": "iris",
            "k": 3,
            "stratified": False,
            "seed": 0,
        },
    },
    tolerance=0.003,  # a pooled rate passes too, and one more wrong row of sonar does not
    mistakes=[
        Mistake(
            "gives accuracies",
            errors_with(summary=np.mean),
            "Those are accuracies, which is what `cross_val_score` reports for a classifier.",
        ),
        Mistake(
            "does not rescale",
            errors_with(model=LogisticRegression()),
            "That is logistic regression on the raw attributes. Put the scaler in front of it.",
        ),
        Mistake(
            "does not average",
            errors_with(summary=lambda scores: 1 - scores),
            "Those are the single folds' error rates. Return each model's mean.",
        ),
        Mistake(
            "gives the baseline's accuracy",
            with_baseline(lambda X, y, folds: accuracies(majority, X, y, folds).mean()),
            "The second number is the baseline's accuracy. Give its error rate.",
        ),
        Mistake(
            "guesses evenly",
            with_baseline(lambda X, y, folds: 0.5),
            "The second number is a coin's error. The baseline always names the commonest class of "
            "its training rows.",
        ),
        Mistake(
            "takes the best fold",
            errors_with(summary=lambda scores: 1 - scores.max()),
            "Those are the errors on each model's best fold. Return the means over all the folds.",
        ),
        Mistake(
            "takes the last fold",
            errors_with(summary=lambda scores: 1 - scores[-1]),
            "Those are the errors on the last fold alone. Keep every fold's error, and average.",
        ),
        Mistake(
            "uses a scorer's sign",
            errors_with(summary=lambda scores: -scores.mean()),
            "Those are accuracies with a minus sign. An error rate is what accuracy lacks to make "
            "1.",
        ),
        Mistake(
            "takes the baseline from all rows",
            with_baseline(lambda X, y, folds: 1 - y.value_counts(normalize=True).max()),
            "The second number is the baseline's error on the whole table, or on stratified folds "
            "of its own. Use `folds` for it too: it learns its class from each split's training "
            "rows.",
        ),
        Mistake(
            "gives the commonest class's share",
            with_baseline(lambda X, y, folds: y.value_counts(normalize=True).max()),
            "The second number is the share of the commonest class, an accuracy. Give the "
            "baseline's error rate over the folds.",
        ),
        Mistake(
            "gives the rarest class's share",
            with_baseline(lambda X, y, folds: y.value_counts(normalize=True).min()),
            "The second number is the share of the rarest class. Test the baseline on the folds, "
            "as you do the model.",
        ),
        Mistake(
            "takes the test rows' majority",
            on_each_split(lambda train, test: np.mean(test != test.mode()[0])),
            "Your baseline names the commonest class of the test rows. It may look only at the "
            "training rows.",
        ),
        Mistake(
            "gives the baseline's training error",
            on_each_split(lambda train, test: np.mean(train != train.mode()[0])),
            "The second number is the baseline's error on its training rows. Test it on the fold.",
        ),
        Mistake(
            "names the rarest class",
            on_each_split(lambda train, test: np.mean(test != train.value_counts().idxmin())),
            "Your baseline names the rarest class of its training rows, not the commonest.",
        ),
        Mistake(
            "gives the model's accuracy",
            lambda *given: [1 - errors_with()(*given)[0], errors_with()(*given)[1]],
            "The first number is the model's accuracy. Give its error rate.",
        ),
        Mistake(
            "gives training errors",
            errors_with(part="train_score"),
            "Those are the errors on the training rows. Test each model on the fold that it has "
            "not seen.",
        ),
        Mistake(
            "takes the first fold",
            errors_with(summary=lambda scores: 1 - scores[0]),
            "Those are the errors on the first fold alone. Is the `return` inside your loop?",
        ),
        Mistake(
            "takes the worst fold",
            errors_with(summary=lambda scores: 1 - scores.min()),
            "Those are the errors on each model's worst fold. Return the means over all the folds.",
        ),
        Mistake(
            "takes the median",
            errors_with(summary=lambda scores: 1 - np.median(scores)),
            "Those are the medians over the folds. Return the means.",
        ),
        Mistake(
            "adds the folds up",
            errors_with(summary=lambda scores: np.sum(1 - scores)),
            "Those are sums over the folds. Divide by their number.",
        ),
        Mistake(
            "assumes five folds",
            errors_with(summary=lambda scores: np.sum(1 - scores) / 5),
            "That divides by 5, but `folds` may make another number.",
        ),
        Mistake(
            "gives the model twice",
            lambda *given: errors_with()(*given)[:1] * 2,
            "Both numbers are the model's. The second is for the baseline.",
        ),
        Mistake(
            "does not scale the test rows",
            altered(fold_by_fold, "scaler.transform(X.iloc[test])", "X.iloc[test].to_numpy()"),
            "The model learned from rescaled rows, but was given the test rows raw. They need the "
            "same scaler.",
        ),
        Mistake(
            "scales the test rows by themselves",
            altered(
                fold_by_fold,
                "scaler.transform(X.iloc[test])",
                "((T := X.values[test]) - T.mean(0)) / T.std(0)",
            ),
            "That rescales the test rows by their own means and spreads. They must get those of "
            "the training rows.",
        ),
        Mistake(
            "guesses at random",
            with_baseline(lambda X, y, folds: 1 - 1 / y.nunique()),
            "The second number is the error of a random guess. The baseline always names the "
            "commonest class of its training rows.",
        ),
        Mistake(
            "names the last class",
            on_each_split(lambda train, test: np.mean(test != train.max())),
            "Your baseline names the class that comes last in the alphabet. Count the classes, "
            "and take the commonest.",
        ),
        Mistake(
            "names a count",
            with_baseline(lambda X, y, folds: 1),
            "Your baseline is never right. Does it name the commonest class, or that class's "
            "count or position?",
        ),
        Mistake(
            "does not scale the training rows",
            altered(fold_by_fold, "fit(scaler.transform(X.iloc[train])", "fit(X.values[train]"),
            "The model learned from raw rows, but was tested on rescaled ones. Rescale both.",
        ),
    ],
    caught=[
        (
            "fits on test rows",
            lambda X, y, folds: beside_the_baseline(StandardScaler().fit_transform(X), y, folds),
        ),
        ("fits on test rows", altered(fold_by_fold, "predict(scaler.", "predict(scaler.fit_")),
        ("tests on training rows", without_folds),
        ("makes other folds", altered(beside_the_baseline, "cv=folds", "cv=5")),
        ("fits on a test fold", altered(fold_by_fold, "for train, test", "for test, train")),
        ("lets the baseline guess", altered(beside_the_baseline, "most_frequent", "uniform")),
    ],
    also_right=[fold_by_fold],
    afterwards="On sonar the model errs on about a quarter of the rows, and the baseline on nearly "
    "half. Only with the second number does the first mean anything.",
    hints=[
        "`cross_val_score(model, X, y, cv=folds)` gives one accuracy for each fold.",
        "The model is `make_pipeline(StandardScaler(), LogisticRegression())`. The lesson has the "
        "baseline under *Where it misleads*.",
    ],
)
