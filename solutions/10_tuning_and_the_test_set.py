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
# # Exercise 10. Tuning and the test set
#
# *55 minutes · goes with [lesson 10](../notebooks/10_tuning_and_the_test_set.ipynb)*
#
# Run the next cell first. Then answer each task in its cell, run that cell, and run the check
# below it.

# %%
import numpy as np

from lecture_lib.course import load_checks

check = load_checks("10_tuning_and_the_test_set")

# %% [markdown]
# ## Task 1. Count the fits (1 point)
#
# You run nested cross-validation with 10 outer folds, 5 inner folds and 6 candidates. Then you make
# the final model by running the same tuning once on all the rows. How many fits is that in all?

# %%
# Task: nested_fit_count
### BEGIN SOLUTION
# One tuning costs 6 · 5 fits and a refit. It is run for each outer fold, and once more at the end.
nested_fit_count = (10 + 1) * (6 * 5 + 1)
### END SOLUTION

# %%
check("nested_fit_count")

# %%
# Definition: nested_fit_count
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


def nested_fits(outer, inner, candidates):
    search = candidates * inner
    tuning = search + 1
    return ValueTask(
        points=1,
        question=f"You run nested cross-validation with {outer} outer folds, {inner} inner folds "
        f"and {candidates} candidates. Then you make the final model by running the same tuning "
        "once on all the rows. How many fits is that in all?",
        answer=(outer + 1) * tuning,
        worked="One tuning fits each candidate on each inner split, and then refits the winner: "
        f"{candidates} × {inner} + 1 = {tuning} fits. It is run for each of the {outer} outer "
        f"folds, and once more for the final model: {outer + 1} × {tuning} = "
        f"{(outer + 1) * tuning}.",
        mistakes=[
            Mistake(
                "counts inner fits only",
                outer * search,
                "Those are the inner fits. What follows each choice?",
            ),
            Mistake(
                "forgets the final model",
                outer * tuning,
                "That gives the estimate, but no final model yet.",
            ),
            Mistake(
                "does not tune the final model", outer * tuning + 1, "The final model is tuned too."
            ),
            Mistake(
                "forgets the refits",
                (outer + 1) * search,
                "Each tuning ends by refitting its winner.",
            ),
            Mistake(
                "forgets the last refit",
                outer * tuning + search,
                "What does the last tuning do once it has chosen?",
            ),
            Mistake(
                "refits only the final model",
                (outer + 1) * search + 1,
                "Each outer fold refits its winner too, before testing it.",
            ),
            Mistake(
                "adds one fit to the inner fits",
                outer * search + 1,
                "That is the inner fits and one more. Each outer fold refits its winner, and the "
                "final model is tuned too.",
            ),
            Mistake("counts one tuning", tuning, "That is one tuning. How often is it run?"),
            Mistake(
                "refits every candidate",
                (outer + 1) * (search + candidates),
                "That refits every candidate. Only the winner is refitted.",
            ),
        ],
        hints=["What does one tuning cost, with its refit? How often is it run?"],
    )


def draw_search(rng):
    outer, inner, candidates = rng.choice([3, 4, 5, 8, 10]), rng.integers(2, 6), rng.integers(3, 13)
    return {"outer": int(outer), "inner": int(inner), "candidates": int(candidates)}


task = with_variants(nested_fits, {"outer": 10, "inner": 5, "candidates": 6}, draw_search)

# %% [markdown]
# ## Task 2. What to report (2 points)
#
# A colleague scored every candidate on both the validation and the test rows of several splits.
# You can still get an honest number. Write `error_of_the_procedure(validation, test)`. Both are
# arrays of error rates, with a row for each split and a column for each candidate. In each split,
# choose a candidate as tuning would, the first one if several tie. Return the mean, over the
# splits, of the chosen candidate's test error.


# %%
# Task: error_of_the_procedure
def error_of_the_procedure(validation, test):
    ### BEGIN SOLUTION
    chosen = validation.argmin(axis=1)
    return test[np.arange(len(test)), chosen].mean()
    ### END SOLUTION


# %%
check("error_of_the_procedure")
### BEGIN HIDDEN TESTS
assert np.isclose(
    error_of_the_procedure(
        np.array([[0.31, 0.31], [0.42, 0.11]]), np.array([[0.33, 0.01], [0.02, 0.45]])
    ),
    0.39,
)
### END HIDDEN TESTS

# %%
# Definition: error_of_the_procedure
task = FunctionTask(
    points=2,
    cases=[
        {"validation": np.array([[0.1, 0.4]]), "test": np.array([[0.3, 0.2]])},
        {
            "validation": np.array([[0.1, 0.4], [0.3, 0.2]]),
            "test": np.array([[0.3, 0.2], [0.1, 0.5]]),
        },
    ],
    random_case=lambda rng: {
        "validation": rng.integers(1, 6, size=(3, 4)) / 10,
        "test": rng.integers(1, 6, size=(3, 4)) / 10,
    },
    mistakes=[
        Mistake(
            "reports the validation error",
            lambda v, t: v.min(axis=1).mean(),
            "That is the winners' validation error, which flatters them.",
        ),
        Mistake(
            "chooses on the test rows",
            lambda v, t: t.min(axis=1).mean(),
            "That lets the test rows choose the candidate.",
        ),
        Mistake(
            "chooses once for all splits",
            lambda v, t: t[:, v.mean(axis=0).argmin()].mean(),
            "That chooses one candidate for all splits. But one split's validation rows may be "
            "another's test rows, so each split must choose for itself.",
        ),
        Mistake(
            "chooses the highest error",
            lambda v, t: error_of_the_procedure(-v, t),
            "These are errors, so lower is better.",
        ),
        Mistake(
            "takes the last of a tie",
            lambda v, t: error_of_the_procedure(v[:, ::-1], t[:, ::-1]),
            "Where candidates tie on validation, that takes the last one. Take the first.",
        ),
        Mistake(
            "lets the test rows break a tie",
            lambda v, t: error_of_the_procedure(v + t / 1e6, t),
            "Where candidates tie on validation, that lets the test rows choose. Take the first.",
        ),
        Mistake(
            "counts every tied candidate",
            lambda v, t: t[v == v.min(axis=1, keepdims=True)].mean(),
            "That counts every candidate that ties for best. Each split chooses just one.",
        ),
        Mistake(
            "averages the tied candidates",
            lambda v, t: np.mean(t, axis=1, where=v == v.min(axis=1, keepdims=True)).mean(),
            "That averages the candidates that tie for best. Take the first of them.",
        ),
        Mistake(
            "takes the wrong axis",
            lambda v, t: error_of_the_procedure(v.T, t.T),
            "That chooses a split for each candidate. Each split is a row, and chooses among the "
            "columns.",
        ),
        Mistake(
            "takes whole columns",
            altered(error_of_the_procedure, "np.arange(len(test))", ":"),
            "That scores each winner on every split. Pair each split with its own winner alone.",
        ),
        Mistake(
            "swaps the tables",
            lambda v, t: error_of_the_procedure(t, v),
            "That chooses on the test rows and reports the validation error. Each has the other's "
            "job.",
        ),
        Mistake(
            "chooses on both tables",
            lambda v, t: error_of_the_procedure(v + t, t),
            "That chooses on validation and test errors together. The test rows must have no say.",
        ),
        Mistake(
            "takes the best mean test error",
            lambda v, t: t.mean(axis=0).min(),
            "That is the candidate with the best mean test error, so the test rows have chosen it.",
        ),
        Mistake(
            "takes the best mean validation error",
            lambda v, t: v.mean(axis=0).min(),
            "That is the best mean validation error. Each split chooses for itself, and its test "
            "rows judge.",
        ),
        Mistake(
            "takes the best cell",
            lambda v, t: t.flat[v.argmin()],
            "That uses only the split with the lowest validation error of all. Every split counts.",
        ),
        Mistake(
            "keeps the first split's choice",
            lambda v, t: t[:, v[0].argmin()].mean(),
            "That keeps the first split's winner for all the splits. Each must choose for itself.",
        ),
        Mistake(
            "does not choose",
            lambda v, t: t.mean(),
            "That is the mean of all the candidates' test errors. Only each split's winner counts.",
        ),
        Mistake(
            "does not average",
            altered(error_of_the_procedure, ".mean()", ""),
            "Those are the single splits' test errors. Return their mean.",
        ),
        Mistake(
            "takes the median",
            altered(error_of_the_procedure, "return ", "return np.median(", ".mean()", ")"),
            "That is the median over the splits. Return the mean.",
        ),
        Mistake(
            "takes the best split",
            altered(error_of_the_procedure, ".mean()", ".min()"),
            "That is the luckiest split's test error. Return the mean over all the splits.",
        ),
        Mistake(
            "stops after one split",
            altered(error_of_the_procedure, ".mean()", "[0]"),
            "That is the first split alone. Is the `return` inside your loop?",
        ),
        Mistake(
            "keeps the last split",
            altered(error_of_the_procedure, ".mean()", "[-1]"),
            "That is the last split alone. Keep every split's test error, and average.",
        ),
        Mistake(
            "divides by the candidates",
            altered(error_of_the_procedure, ".mean()", ".sum() / test.shape[1]"),
            "That divides by the number of candidates. The mean is over the splits.",
        ),
        Mistake(
            "keeps the last split's choice",
            lambda v, t: t[:, v[-1].argmin()].mean(),
            "That keeps the last split's winner for all the splits. Each must choose for itself.",
        ),
        Mistake(
            "chooses by a vote",
            lambda v, t: t[:, np.bincount(v.argmin(axis=1)).argmax()].mean(),
            "That uses the most frequent winner in every split. Each must choose for itself.",
        ),
        Mistake(
            "reads the first split's test errors",
            lambda v, t: t[0, v.argmin(axis=1)].mean(),
            "That looks up every winner in the first split's test errors. Pair each split with "
            "its own row.",
        ),
        Mistake(
            "averages the choices",
            lambda v, t: v.argmin(axis=1).mean(),
            "That averages the winners' positions. Look up their test errors.",
        ),
        Mistake(
            "keeps the best so far",
            lambda v, t: np.mean([t[i, v[: i + 1].argmin() % v.shape[1]] for i in range(len(v))]),
            "That keeps an earlier split's winner until a lower error turns up. Start afresh in "
            "each split.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles ties",
            lambda v, t: any(sum(row == min(row)) > 1 for row in v),
            "candidates tie for a split's lowest validation error",
            "The first of them is chosen.",
        ),
        Pitfall(
            "misses the last candidate",
            lambda v, t: v.shape[1] - 1 in v.argmin(axis=1),
            "the last candidate wins a split",
            "Does your search reach the last column?",
        ),
    ],
    also_right=[
        lambda v, t: np.mean([b[list(a).index(min(a))] for a, b in zip(v, t, strict=True)])
    ],
    hints=["One table does the choosing, and the other the judging. `argmin` takes an `axis`."],
)

# %% [markdown]
# ## Task 3. Measure a leak (2 points)
#
# Write `share_already_met(patient, train, test)`. `patient` is an array with each row's patient
# number, and `train` and `test` are disjoint arrays of row positions. Return the share of the test
# *rows* whose patient also has a training row. A split by groups gives 0.


# %%
# Task: share_already_met
def share_already_met(patient, train, test):
    ### BEGIN SOLUTION
    return np.isin(patient[test], patient[train]).mean()
    ### END SOLUTION


# %%
check("share_already_met")
### BEGIN HIDDEN TESTS
assert np.isclose(
    share_already_met(np.array([70, 70, 70, 70, 81, 92]), np.array([0, 5]), np.arange(1, 5)), 0.75
)
### END HIDDEN TESTS


# %%
# Definition: share_already_met
def visits_case(patient, train, test):
    return {"patient": np.array(patient), "train": np.array(train), "test": np.array(test)}


def rows_met(patient, train, test):
    return np.isin(patient[test], patient[train]).sum()


task = FunctionTask(
    points=2,
    cases=[
        visits_case([7, 7, 7, 8], [0], [1, 2, 3]),
        visits_case([7, 7, 8, 8], [0, 1], [2, 3]),
        visits_case([7, 8, 8, 7], [0], [1, 3]),
        visits_case([5, 6, 7, 6, 5, 5], [4, 1], [2, 0, 5]),
        visits_case([7, 7, 8, 9], [0], [1, 2]),
    ],
    random_case=lambda rng: visits_case(
        rng.integers(10, 16, size=10), *np.split(rng.permutation(10), [rng.integers(3, 8)])
    ),
    mistakes=[
        Mistake(
            "compares rows",
            lambda p, s, t: np.isin(t, s).mean(),
            "That finds no match on any split. `train` and `test` hold positions: look up the "
            "patients of both, and compare those.",
        ),
        Mistake(
            "counts patients",
            lambda p, s, t: np.isin(np.unique(p[t]), p[s]).mean(),
            "That is a share of the test patients. A patient with two test rows counts twice.",
        ),
        Mistake(
            "takes a share of the training rows",
            lambda p, s, t: np.isin(p[s], p[t]).mean(),
            "That is a share of the training rows.",
        ),
        Mistake(
            "counts shared patients among test rows",
            lambda p, s, t: len(set(p[t]) & set(p[s])) / len(t),
            "That counts each shared patient once, and divides by rows. A patient with two test "
            "rows counts twice.",
        ),
        Mistake(
            "divides rows by patients",
            lambda p, s, t: rows_met(p, s, t) / len(set(p[t])),
            "That divides by the number of test patients. It is a share of the test rows.",
        ),
        Mistake(
            "takes a share of all patients",
            lambda p, s, t: len(set(p[t]) & set(p[s])) / len(set(p)),
            "That is a share of all the patients. Count test rows.",
        ),
        Mistake(
            "takes a share of the training patients",
            lambda p, s, t: np.isin(np.unique(p[s]), p[t]).mean(),
            "That is a share of the training patients. Count test rows.",
        ),
        Mistake(
            "divides by all rows",
            lambda p, s, t: rows_met(p, s, t) / len(p),
            "That divides by all the rows. It is a share of the test rows.",
        ),
        Mistake(
            "divides by the training rows",
            lambda p, s, t: rows_met(p, s, t) / len(s),
            "That divides by the number of training rows. It is a share of the test rows.",
        ),
        Mistake(
            "counts training rows",
            lambda p, s, t: rows_met(p, t, s) / len(t),
            "That counts the training rows whose patient is tested. Count test rows.",
        ),
        Mistake(
            "gives a count",
            rows_met,
            "That is the number of such rows. Return their share of the test rows.",
        ),
        Mistake(
            "counts pairs",
            lambda p, s, t: np.sum(p[t][:, None] == p[s]) / len(t),
            "That counts a test row again for each training row of its patient. Once is enough.",
        ),
        Mistake(
            "gives the new patients' share",
            lambda p, s, t: 1 - share_already_met(p, s, t),
            "That is the share of test rows whose patient is new to the model.",
        ),
        Mistake(
            "looks among all patients",
            lambda p, s, t: np.isin(p[t], p).mean(),
            "That is 1 for any split. Look for each test row's patient among the training rows "
            "alone.",
        ),
        Mistake(
            "asks whether there is any leak",
            lambda p, s, t: float(rows_met(p, s, t) > 0),
            "That only says whether there is a leak. Return the share of the test rows that it "
            "touches.",
        ),
        Mistake(
            "looks for any other row",
            lambda p, s, t: np.mean(np.bincount(p)[p[t]] > 1),
            "That counts a test row if its patient has any other row. It has to be a training row.",
        ),
        Mistake(
            "trains on all the rest",
            lambda p, s, t: np.isin(p[t], np.delete(p, t)).mean(),
            "That takes every row outside `test` for a training row. Some rows are in neither "
            "array.",
        ),
        Mistake(
            "tests on all the rest",
            lambda p, s, t: np.isin(np.delete(p, s), p[s]).mean(),
            "That takes every row outside `train` for a test row. Some rows are in neither array.",
        ),
        Mistake(
            "takes the first rows for training",
            lambda p, s, t: np.isin(p[len(s) :], p[: len(s)]).mean(),
            "That takes the first rows for training and the others for the test. `train` and "
            "`test` say where they are.",
        ),
        Mistake(
            "compares place by place",
            lambda p, s, t: sum(a == b for a, b in zip(p[s], p[t], strict=False)) / len(t),
            "That compares the two sets place by place. A patient's training row may stand "
            "anywhere.",
        ),
        Mistake(
            "divides by the patients on either side",
            lambda p, s, t: len(set(p[t]) & set(p[s])) / len({*p[t], *p[s]}),
            "That is a share of the patients on either side. Count test rows.",
        ),
        Mistake(
            "divides rows by all patients",
            lambda p, s, t: rows_met(p, s, t) / len(set(p)),
            "That divides by the number of patients. It is a share of the test rows.",
        ),
        Mistake(
            "divides by both sets",
            lambda p, s, t: rows_met(p, s, t) / (len(s) + len(t)),
            "That divides by the training and test rows together. It is a share of the test rows.",
        ),
        Mistake(
            "stops after one row",
            lambda p, s, t: rows_met(p, s, t[:1]) / len(t),
            "That looks only at the first test row. Is the `return` inside your loop?",
        ),
        Mistake(
            "stops at the first match",
            lambda p, s, t: min(rows_met(p, s, t), 1) / len(t),
            "That counts one such row at most. Does your count add up, and your loop go on?",
        ),
        Mistake(
            "takes the first rows for the test",
            lambda p, s, t: np.isin(p[: len(t)], p[s]).mean(),
            "That takes the table's first rows for the test. `test` says where they are.",
        ),
    ],
    pitfalls=[
        Pitfall(
            "mishandles a clean split",
            lambda p, s, t: rows_met(p, s, t) == 0,
            "no patient is on both sides",
            "Then the share is 0.",
        ),
        Pitfall(
            "mishandles repeated test patients",
            lambda p, s, t: len(set(p[t][np.isin(p[t], p[s])])) < rows_met(p, s, t),
            "a patient whom the model has met has several test rows",
            "Each of those rows counts once.",
        ),
        Pitfall(
            "assumes that every row is used",
            lambda p, s, t: len(s) + len(t) < len(p),
            "some rows are in neither array",
            "Those rows play no part.",
        ),
    ],
    also_right=[lambda p, s, t: sum(p[row] in set(p[s]) for row in t) / len(t)],
    hints=["`patient[train]` holds the patients whom the model has met."],
)

# %% [markdown]
# ## Task 4. Which study can you trust? (1 point)
#
# A hospital wants to predict, from an X-ray, whether a *new* patient has a fracture. Each patient
# on file has several X-rays. Which protocol gives an honest estimate? Answer with a letter, such as
# `"a"`.
#
# - **(a)** Pick the 50 most telling pixels on all the X-rays, then cross-validate by patient.
# - **(b)** Run nested cross-validation of a pipeline, with the X-rays shuffled into folds.
# - **(c)** Lock some patients away, tune a pipeline on the others, refit, and test once.
# - **(d)** Lock some patients away, and adjust the pipeline until its error on them is under 5%.

# %%
# Task: honest_xray_study
### BEGIN SOLUTION
honest_xray_study = "c"
### END SOLUTION

# %%
check("honest_xray_study")

# %%
# Definition: honest_xray_study
task = ChoiceTask(
    points=1,
    options={
        "a": "The folds respect patients. But whose labels helped to pick the pixels?",
        "b": "Nesting guards the tuning. What keeps one patient's X-rays from being on both sides?",
        "c": "No step and no choice has seen the test patients, just as with a new patient.",
        "d": "Each adjustment is a choice made on those patients. What kind of set are they now?",
    },
    hints=["For each, ask whether anything about a test patient had a say in the model."],
)

# %% [markdown]
# ## Task 5. Repair a pilot study (3 points)
#
# A pilot study has 42 sonar echoes of mines and rocks, each measured in 60 bands of frequency. A
# cheaper device would measure only five bands. The function below picks five, and reports how often
# logistic regression errs with them. It runs, and it has one flaw.
#
# Write the mended function, `five_band_error(X, y, folds)`. `X` and `y` are arrays, and `folds` is
# a splitter. Keep the same three steps with the same settings, and return the mean error rate over
# those folds.

# %%
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets


def flawed_pilot_study(X, y, folds):
    best_bands = SelectKBest(k=5).fit_transform(X, y)
    model = make_pipeline(StandardScaler(), LogisticRegression())
    return 1 - cross_val_score(model, best_bands, y, cv=folds).mean()


sonar = datasets.load("sonar")
pilot_echoes, pilot_objects = sonar.X.to_numpy()[::5], sonar.y.to_numpy()[::5]
pilot_folds = StratifiedKFold(5, shuffle=True, random_state=0)
# Try your function in a new cell: five_band_error(pilot_echoes, pilot_objects, pilot_folds)
print(f"reported error {flawed_pilot_study(pilot_echoes, pilot_objects, pilot_folds):.2f}")


# %%
# Task: five_band_error
def five_band_error(X, y, folds):
    ### BEGIN SOLUTION
    model = make_pipeline(SelectKBest(k=5), StandardScaler(), LogisticRegression())
    return 1 - cross_val_score(model, X, y, cv=folds).mean()
    ### END SOLUTION


# %%
check("five_band_error")
### BEGIN HIDDEN TESTS
# On noise the true error is 0.5. Selecting before the split reports under 0.25 here.
tosses, bands = np.arange(40) % 2, np.random.default_rng(0).normal(size=(40, 2000))
assert five_band_error(bands, tosses, StratifiedKFold(2)) > 0.3
assert five_band_error(bands + 50 * tosses[:, None], tosses, StratifiedKFold(2)) < 0.1
### END HIDDEN TESTS

# %%
# Probe: five_band_error
from sklearn.model_selection import StratifiedKFold

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching


def probe(answer, table, k):
    data = datasets.load(table)
    X, y = data.X.to_numpy()[::5], data.y.to_numpy()[::5]
    folds = StratifiedKFold(k, shuffle=True, random_state=0)
    with watching(X) as watch:
        result = answer(X, y, folds)
    watch.require_honest_test()
    watch.require_folds(folds.split(X, y))
    return result


# %%
# Definition: five_band_error
def selecting_by_hand(X, y, folds):
    errors = []
    for train, test in folds.split(X, y):
        kept = SelectKBest(k=5).fit(X[train], y[train]).get_support()
        model = make_pipeline(StandardScaler(), LogisticRegression())
        errors.append(1 - model.fit(X[train][:, kept], y[train]).score(X[test][:, kept], y[test]))
    return np.mean(errors)


def scaling_first(X, y, folds):
    model = make_pipeline(StandardScaler(), SelectKBest(k=5), LogisticRegression())
    return round(1 - cross_val_score(model, X, y, cv=folds).mean(), 3)


pilot_scores = {}


def summarised(summary):
    """An answer that makes `summary` of the right accuracies, which are worked out only once."""

    def answer(X, y, folds):
        if len(y) not in pilot_scores:
            model = make_pipeline(SelectKBest(k=5), StandardScaler(), LogisticRegression())
            pilot_scores[len(y)] = cross_val_score(model, X, y, cv=folds)
        return summary(pilot_scores[len(y)])

    return answer


task = TableTask(
    points=3,
    cases={
        "the pilot study": {"table": "sonar", "k": 5},
        "71 rows of ionosphere with two folds": {"table": "ionosphere", "k": 2},
    },
    tolerance=0.005,  # a pooled rate passes too, and one more wrong row does not
    mistakes=[
        Mistake(
            "selects on all rows",
            altered(selecting_by_hand, "fit(X[train], y[train])", "fit(X, y)"),
            "That is the flawed study's number. The test rows' labels still help to pick the "
            "bands.",
        ),
        Mistake(
            "drops the selection",
            altered(five_band_error, "SelectKBest(k=5), ", ""),
            "That uses every column. The device can measure only five, so keep the selection.",
        ),
        Mistake(
            "selects ten",
            altered(five_band_error, "k=5", ""),
            "That keeps ten columns, which is the default of `SelectKBest`.",
        ),
        Mistake(
            "drops the scaler",
            altered(five_band_error, "StandardScaler(), ", ""),
            "That leaves out the scaler, which was not the flaw.",
        ),
        Mistake("gives accuracy", summarised(np.mean), "That is the accuracy."),
        Mistake(
            "does not average",
            summarised(lambda scores: 1 - scores),
            "Those are the single folds' errors. Return their mean.",
        ),
        Mistake(
            "takes the first fold",
            summarised(lambda scores: 1 - scores[0]),
            "That is the first fold's error alone. Is the `return` inside your loop?",
        ),
        Mistake(
            "takes the last fold",
            summarised(lambda scores: 1 - scores[-1]),
            "That is the last fold's error alone. Keep every fold's error, and average.",
        ),
        Mistake(
            "takes the best fold",
            summarised(lambda scores: 1 - scores.max()),
            "That is the best fold's error. Return the mean over all the folds.",
        ),
        Mistake(
            "adds the folds up",
            summarised(lambda scores: np.sum(1 - scores)),
            "That is the sum of the folds' errors. Divide by their number.",
        ),
        Mistake(
            "assumes five folds",
            summarised(lambda scores: np.sum(1 - scores) / 5),
            "That divides by 5, but `folds` may make another number.",
        ),
        Mistake(
            "negates the accuracy",
            summarised(lambda scores: -scores.mean()),
            "That is the accuracy with a minus sign. An error rate is what accuracy lacks to make "
            "1.",
        ),
        Mistake(
            "takes the first five bands",
            lambda X, y, folds: five_band_error(X[:, :5], y, folds),
            "That keeps the first five columns. Let the selector choose, within each split.",
        ),
        Mistake(
            "does not scale the test rows",
            altered(selecting_by_hand, "y[train]).score(", "y[train])[-1].score("),
            "The model learned from rescaled rows, but was given the test rows raw. They need the "
            "same scaler.",
        ),
        Mistake(
            "tests on other bands",
            altered(selecting_by_hand, "X[test][:, kept]", "X[test][:, :5]"),
            "The model learned from the chosen bands, but was tested on the first five. Use the "
            "same ones.",
        ),
        Mistake(
            "scores all the rows",
            altered(selecting_by_hand, "X[test][:, kept], y[test]", "X[:, kept], y"),
            "That tests each model on all the rows, also those that it learned from.",
        ),
    ],
    caught=[
        ("fits on test rows", flawed_pilot_study),
        (
            "fits on test rows",
            lambda X, y, folds: five_band_error(SelectKBest(k=5).fit_transform(X, y), y, folds),
        ),
        (
            "fits on test rows",
            lambda X, y, folds: five_band_error(StandardScaler().fit_transform(X), y, folds),
        ),
        (
            "tests on training rows",
            altered(
                five_band_error,
                "cross_val_score(model, X, y, cv=folds).mean()",
                "model.fit(X, y).score(X, y)",
            ),
        ),
        ("makes other folds", altered(five_band_error, "cv=folds", "cv=5")),
        (
            "fits on a test fold",
            altered(selecting_by_hand, "fit(X[train], y[train])", "fit(X[test], y[test])"),
        ),
    ],
    also_right=[selecting_by_hand, scaling_first],
    afterwards="The pilot study's error rises from 0.33 to over 0.4. With so few rows the gap "
    "depends on the shuffle, and now and then it even turns round. But over many shuffles the flaw "
    "flatters this study by about 0.08.",
    hints=[
        "Which step looks at `y`, and which rows does it see when it does?",
        "Whatever learns from data belongs in the pipeline, so that each split fits it afresh.",
    ],
)

# %% [markdown]
# ## Task 6. Tune it, and still tell the truth (3 points)
#
# Now the study has all 208 echoes, whose bands share one scale. They are too few to lock any away.
# The model is `KNeighborsClassifier`, with no scaler, and `n_neighbors` is to be 1, 3 or 9. A
# tuning chooses the one with the best mean accuracy on the folds that the splitter `inner` makes,
# the smallest in a tie, and refits it. Write `nested_neighbours(X, y, outer, inner)`, where `X` and
# `y` are arrays. Return two numbers:
#
# 1. the mean **error rate** of that whole procedure, over the folds of the splitter `outer`;
# 2. the `n_neighbors` of the final model, the one that you would hand over.

# %%
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import datasets

sonar = datasets.load("sonar")
all_echoes, all_objects = sonar.X.to_numpy(), sonar.y.to_numpy()
outer_folds = StratifiedKFold(5, shuffle=True, random_state=0)
inner_folds = StratifiedKFold(3, shuffle=True, random_state=0)
# Try your function: nested_neighbours(all_echoes, all_objects, outer_folds, inner_folds)
sonar


# %%
# Task: nested_neighbours
def nested_neighbours(X, y, outer, inner):
    ### BEGIN SOLUTION
    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 3, 9]}, cv=inner)
    error = 1 - cross_val_score(search, X, y, cv=outer).mean()
    return error, search.fit(X, y).best_params_["n_neighbors"]
    ### END SOLUTION


# %%
check("nested_neighbours")
### BEGIN HIDDEN TESTS
# Twelve clumps lie far apart, and their classes alternate. Nine neighbours reach other clumps.
clump = np.tile(np.arange(12), 8)
places = (100 * clump + np.arange(96) / 100).reshape(-1, 1)
error, chosen = nested_neighbours(places, clump % 2, StratifiedKFold(2), StratifiedKFold(4))
assert np.isclose(error, 0) and chosen in (1, 3)
### END HIDDEN TESTS

# %%
# Probe: nested_neighbours
from sklearn.model_selection import StratifiedKFold

from lecture_lib import datasets
from lecture_lib.course.errors import Fault


def probe(answer, table, step, seed):
    data = datasets.load(table)
    X, y = data.X.to_numpy()[::step], data.y.to_numpy()[::step]
    divided = {3: set(), 2: set()}  # by its number of folds, the sizes that each splitter was given

    class Splitter(StratifiedKFold):
        def split(self, X, y=None, groups=None):
            divided.get(self.n_splits, set()).add(len(X))
            return super().split(X, y, groups)

    result = answer(X, y, *(Splitter(k, shuffle=True, random_state=seed) for k in divided))
    outer, inner = divided.values()
    if not inner:
        raise Fault(
            "does not use the inner folds",
            "your code never used `inner`. Its folds should choose among the candidates, so that "
            "the outer test rows have no say.",
        )
    if not outer:
        raise Fault(
            "does not use the outer folds",
            "your code never used `outer`. Its folds should judge the tuning. A search's own best "
            "score comes from the rows that chose the winner.",
        )
    if min(inner) == len(y) > min(outer):
        raise Fault(
            "swaps the splitters",
            "`outer` divided a part of the table, and `inner` only the whole of it. They have each "
            "other's jobs.",
        )
    if min(inner) == len(y):
        raise Fault(
            "tunes on test rows",
            f"you tuned only on all {len(y)} rows, so each outer fold's test rows helped to choose "
            "the model that they judge. Cross-validate the search itself, not its winner.",
        )
    if min(inner) < len(y) / 2:
        raise Fault(
            "tunes on an outer test fold",
            f"`inner` divided only {min(inner)} of the {len(y)} rows. It should divide each outer "
            "split's training rows, which `split` gives first.",
        )
    if len(y) not in inner:
        raise Fault(
            "does not tune the final model",
            f"`inner` never divided all {len(y)} rows. The outer folds only judge the procedure. "
            "For the final model, run the same tuning once more, on all the rows.",
        )
    return result


# %%
# Definition: nested_neighbours
from lecture_lib import metrics, resampling


def nested_by_hand(X, y, outer, inner):
    def accuracy(n, train, test):
        return np.mean(KNeighborsClassifier(n).fit(X[train], y[train]).predict(X[test]) == y[test])

    def tuned(rows):
        splits = [(rows[s], rows[v]) for s, v in inner.split(X[rows], y[rows])]
        scores = {n: np.mean([accuracy(n, *split) for split in splits]) for n in (1, 3, 9)}
        return max(scores, key=scores.get), max(scores.values())

    folds = [(*tuned(train), train, test) for train, test in outer.split(X, y)]
    errors = [1 - accuracy(n, train, test) for n, best, train, test in folds]
    return [np.mean(errors), tuned(np.arange(len(y)))[0]]


def nested_with_the_library(X, y, outer, inner):
    models = {n: KNeighborsClassifier(n) for n in (1, 3, 9)}
    scoring = {"metric": metrics.error_rate, "higher_is_better": False}
    nested = resampling.nested_cross_validation(models, X, y, outer, inner, **scoring)
    return nested.mean, resampling.tune(models, X, y, inner, **scoring).best


def search_changed(*edits):
    return altered(nested_neighbours, *edits)


accuracies = {}


def nested_changed(*edits):
    """`nested_by_hand` with a mistake. The mistakes share their fits, to keep the build quick."""
    fit = "np.mean(KNeighborsClassifier(n).fit(X[train], y[train]).predict(X[test]) == y[test])"
    return altered(nested_by_hand, fit, "known_accuracy(X, y, n, train, test)", *edits)


def known_accuracy(X, y, n, train, test):
    if (key := (len(y), n, tuple(train), tuple(test))) not in accuracies:
        accuracies[key] = KNeighborsClassifier(n).fit(X[train], y[train]).score(X[test], y[test])
    return accuracies[key]


task = TableTask(
    points=3,
    cases={
        "sonar with three outer folds": {"table": "sonar", "step": 1, "seed": 1},
        "a third of breast_cancer_diagnostic": {
            "table": "breast_cancer_diagnostic",
            "step": 3,
            "seed": 23,
        },
    },
    mistakes=[
        Mistake(
            "gives accuracy",
            nested_changed("1 - accuracy", "accuracy"),
            "The first number is an accuracy.",
        ),
        Mistake(
            "reports the inner scores",
            nested_changed("1 - accuracy(n, train, test)", "1 - best"),
            "That averages the winners' inner errors, from the rows that chose them. Test each "
            "winner on its outer fold.",
        ),
        Mistake(
            "does not average",
            nested_changed("np.mean(errors)", "errors"),
            "Those are the single outer folds' errors. Return their mean.",
        ),
        Mistake(
            "chooses the highest error",
            nested_changed("max(scores, ", "min(scores, "),
            "That chooses the worst candidate. Higher is better for accuracy, and lower for an "
            "error.",
        ),
        Mistake(
            "does not fit the search",
            search_changed("search.fit(X, y)", "search"),
            "If that is about your search: `cross_val_score` fits only copies of it, so it has no "
            "winner until you fit it yourself.",
        ),
        Mistake(
            "adds a scaler",
            altered(
                nested_by_hand,
                "KNeighborsClassifier(n)",
                "make_pipeline(StandardScaler(), KNeighborsClassifier(n))",
            ),
            "That rescales the attributes first. This task's model has no scaler.",
        ),
        Mistake(
            "returns the dictionary",
            nested_changed(
                "tuned(np.arange(len(y)))[0]",
                "{'n_neighbors': tuned(np.arange(len(y)))[0]}",
            ),
            "`best_params_` is a dictionary. Return the number in it.",
        ),
        Mistake(
            "takes the first outer fold",
            nested_changed("np.mean(errors)", "errors[0]"),
            "The first number is the first outer fold's error alone. Is the `return` inside your "
            "loop?",
        ),
        Mistake(
            "takes the last outer fold",
            nested_changed("np.mean(errors)", "errors[-1]"),
            "The first number is the last outer fold's error alone. Keep every fold's error, and "
            "average.",
        ),
        Mistake(
            "takes the best outer fold",
            nested_changed("np.mean(errors)", "min(errors)"),
            "The first number is the best outer fold's error. Return the mean over all of them.",
        ),
        Mistake(
            "adds the folds up",
            nested_changed("np.mean(errors)", "sum(errors)"),
            "The first number is the sum of the outer folds' errors. Divide by their number.",
        ),
        Mistake(
            "assumes five folds",
            nested_changed("np.mean(errors)", "sum(errors) / 5"),
            "That divides by 5, but `outer` may make another number of folds.",
        ),
        Mistake(
            "reports the final tuning's score",
            nested_changed("np.mean(errors)", "1 - tuned(np.arange(len(y)))[1]"),
            "The first number is the final tuning's best error, from the rows that chose the "
            "winner. Report the outer folds' mean.",
        ),
        Mistake(
            "reports the training error",
            nested_changed("1 - accuracy(n, train, test)", "1 - accuracy(n, train, train)"),
            "The first number comes from each winner's own training rows. Test it on the outer "
            "fold.",
        ),
        Mistake(
            "refits on all rows",
            nested_changed(
                "1 - accuracy(n, train, test)", "1 - accuracy(n, np.arange(len(y)), test)"
            ),
            "That tests a model that was fitted on all the rows, its test rows included. Refit "
            "each winner on the outer training rows.",
        ),
        Mistake(
            "tests on all rows",
            nested_changed(
                "1 - accuracy(n, train, test)", "1 - accuracy(n, train, np.arange(len(y)))"
            ),
            "That tests each winner on all the rows, also those that it learned from.",
        ),
        Mistake(
            "tests the last candidate",
            nested_changed("1 - accuracy(n, train, test)", "1 - accuracy(9, train, test)"),
            "That tests nine neighbours in every outer fold. Refit and test the one that the "
            "tuning chose.",
        ),
        Mistake(
            "lets the outer fold choose",
            nested_changed(
                "1 - accuracy(n, train, test)",
                "min(1 - accuracy(k, train, test) for k in (1, 3, 9))",
            ),
            "That takes the best candidate on each outer fold's test rows. They must have no say.",
        ),
        Mistake(
            "mixes up two kinds of position",
            nested_changed("(rows[s], rows[v])", "(s, v)"),
            "The positions from `inner` count within the outer training rows, but were used on "
            "the whole table.",
        ),
        Mistake(
            "chooses on the last inner fold",
            nested_changed("in splits]", "in splits[-1:]]"),
            "That chooses on the last inner fold alone. Use the mean over all of them.",
        ),
        Mistake(
            "tries other candidates",
            nested_changed("(1, 3, 9)", "range(1, 10)"),
            "That tries every number from 1 to 9. The candidates are just 1, 3 and 9.",
        ),
        Mistake(
            "returns the winner's position",
            nested_changed(
                "tuned(np.arange(len(y)))[0]", "[1, 3, 9].index(tuned(np.arange(len(y)))[0])"
            ),
            "The second number is the winner's position among the candidates. Return its "
            "`n_neighbors`.",
        ),
        Mistake(
            "returns the winner's score",
            nested_changed("tuned(np.arange(len(y)))[0]", "tuned(np.arange(len(y)))[1]"),
            "The second number is the winner's accuracy. Return its `n_neighbors`.",
        ),
        Mistake(
            "returns the model",
            nested_changed(
                "tuned(np.arange(len(y)))[0]", "KNeighborsClassifier(tuned(np.arange(len(y)))[0])"
            ),
            "The second entry is the model. Return its `n_neighbors`.",
        ),
        Mistake(
            "tries five for nine",
            nested_changed("(1, 3, 9)", "(1, 3, 5)"),
            "The candidates are 1, 3 and 9. Look at your list.",
        ),
        Mistake(
            "misses the first candidate",
            nested_changed("(1, 3, 9)", "(3, 9)"),
            "That never tries one neighbour.",
        ),
        Mistake(
            "chooses on the best inner fold",
            nested_changed("np.mean([accuracy", "max([accuracy"),
            "That scores each candidate by its best inner fold. Use the mean over all of them.",
        ),
    ],
    caught=[
        (
            "tunes on test rows",
            search_changed("score(search,", "score(search.fit(X, y).best_estimator_,"),
        ),
        (
            "does not use the outer folds",
            search_changed(
                "cross_val_score(search, X, y, cv=outer).mean()", "search.fit(X, y).best_score_"
            ),
        ),
        ("does not use the inner folds", search_changed("cv=inner", "cv=2")),
        ("swaps the splitters", lambda X, y, outer, inner: nested_neighbours(X, y, inner, outer)),
        (
            "does not tune the final model",
            nested_changed("tuned(np.arange(len(y)))[0]", "folds[-1][0]"),
        ),
        ("tunes on an outer test fold", nested_changed("*tuned(train)", "*tuned(test)")),
    ],
    also_right=[nested_by_hand, nested_with_the_library],
    afterwards="On sonar the procedure errs on about a fifth of the rows. That is the number to "
    "quote for the final model, even though an outer fold may have chosen other neighbours: it "
    "scores the way of choosing, not one choice.",
    hints=[
        "A `GridSearchCV` is a model like any other: its `fit` tunes and refits. So it can be "
        "cross-validated.",
        "Give `inner` to the search, and `outer` to `cross_val_score`. That fits only copies, so "
        "fit the search once more yourself, and look in its `best_params_`.",
    ],
)

# %% [markdown]
# ## Task 7. Repair a clinic's study (3 points)
#
# A clinic wants to predict heart disease in *new* patients. The next cell takes five measurements
# of 100 real patients. The table has one row for each, so **we make up the repeat visits**: three
# for each patient, with a little noise on the real values. The clinic's function reports a splendid
# error, and has one flaw.
#
# Write the mended function, `new_patient_error(X, y, patient)`. All three are arrays, and `patient`
# has each row's patient number. Keep the model, use five folds in which every row is tested once,
# and return the mean error rate. Any five folds that mend the flaw will do.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecture_lib import datasets


def flawed_clinic_study(X, y, patient):
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=1))
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return 1 - cross_val_score(model, X, y, cv=folds).mean()


heart = datasets.load("heart_cleveland")
measured = heart.X[["age", "resting_bp", "cholesterol", "max_heart_rate", "st_depression"]]
visitor = np.tile(np.arange(100), 3)
visit_noise = np.random.default_rng(0).normal(scale=0.1 * measured.std(), size=(300, 5))
visits, diseased = measured.to_numpy()[visitor] + visit_noise, heart.y.to_numpy()[visitor]
# Try your function in a new cell: new_patient_error(visits, diseased, visitor)
print(f"reported error {flawed_clinic_study(visits, diseased, visitor):.2f}")


# %%
# Task: new_patient_error
def new_patient_error(X, y, patient):
    ### BEGIN SOLUTION
    from sklearn.model_selection import GroupKFold

    model = make_pipeline(StandardScaler(), KNeighborsClassifier(n_neighbors=1))
    return 1 - cross_val_score(model, X, y, groups=patient, cv=GroupKFold(5)).mean()
    ### END SOLUTION


# %%
check("new_patient_error")
### BEGIN HIDDEN TESTS
# Along this line the classes alternate, so a new patient's nearest neighbour mostly misleads.
who = np.tile(np.arange(60), 2)
along = (who + np.arange(120) / 1000).reshape(-1, 1)
assert new_patient_error(along, who % 2, who) > 0.7
assert np.isclose(new_patient_error(along + 1000 * (who[:, None] % 2), who % 2, who), 0)
### END HIDDEN TESTS

# %%
# Probe: new_patient_error
import numpy as np

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.watching import watching

COLUMNS = ["age", "resting_bp", "cholesterol", "max_heart_rate", "st_depression"]
# By a few words of scikit-learn's own complaint.
STUMBLES = {
    "'groups' parameter": (
        "passes no groups",
        "your splitter was not told each row's patient. `cross_val_score` and `split` both take "
        "`groups`.",
    ),
    "number of groups": (
        "passes other groups",
        "your splitter was given fewer groups than folds. The groups are the patients.",
    ),
    "0 sample(s)": (
        "has an empty fold",
        "one of your training or test sets has no rows. Patient numbers need not start at 0, so "
        "they are not the same as positions in a list of the patients.",
    ),
}


def error_on(X, y, train, test):
    """The clinic's model: the nearest training row, with each column in units of its spread."""
    gaps = (X[test, None] - X[train]) / X[train].std(axis=0)
    return np.mean(y[train][(gaps**2).sum(axis=2).argmin(axis=1)] != y[test])


def probe(answer, shuffled):
    heart, rng = datasets.load("heart_cleveland"), np.random.default_rng(0)
    patient = rng.integers(100, 160, size=150) if shuffled else np.tile(np.arange(100), 3)
    noise = rng.normal(scale=0.1 * heart.X[COLUMNS].std(), size=(len(patient), 5))
    X, y = heart.X[COLUMNS].to_numpy()[patient] + noise, heart.y.to_numpy()[patient]
    try:
        with watching(X) as watch:
            result = answer(X.copy(), y.copy(), patient.copy())
    except ValueError as error:
        for words, (name, message) in STUMBLES.items():
            if words in str(error):
                raise Fault(name, message) from error
        raise
    if result is ...:
        return result
    watch.require_groups_apart(patient, "patient")
    watch.require_honest_test()
    splits = {}
    for seen in watch.predictions:
        if seen.held_out:  # a fold may be predicted a row at a time
            splits[seen.model.rows] = sorted({*splits.get(seen.model.rows, ()), *seen.held_out})
    if len(tested := {row for test in splits.values() for row in test}) < len(y):
        raise Fault(
            "does not test every row",
            f"your scikit-learn models were tested on {len(tested)} of the {len(y)} rows. Keep the "
            "visits as they are, and give each a turn in a test fold.",
        )
    if len(splits) != 5:
        raise Fault(
            "makes another number of folds",
            f"your folds keep the patients apart, but there are {len(splits)} of them. Make five.",
        )
    if sum(map(len, splits.values())) > len(y):
        raise Fault(
            "tests a row twice",
            "some rows are tested more than once. Each model should learn from four folds, and be "
            "tested on the fifth.",
        )
    if result is None:
        raise Fault("returns nothing", "your folds are sound, but is a `return` missing?")
    # Any folds may be used, so the number is compared with what the answer's own folds give.
    errors = [error_on(X, y, sorted(train), test) for train, test in splits.items()]
    means = np.mean(errors), np.average(errors, weights=[len(test) for test in splits.values()])
    if np.size(result) > 1:
        raise Fault("does not average", "you returned several numbers. Return the mean error rate.")
    if np.isclose(result, means, atol=0.005).any():
        return "the mean error over folds that keep each patient on one side"
    if np.isclose(1 - result, means, atol=0.005).any():
        raise Fault("gives accuracy", f"your folds are sound, but {result:.3f} is the accuracy.")
    raise Fault(
        "reports another number",
        f"your folds are sound, but {result:.3f} is not the mean error of the clinic's model on "
        "them. Keep the scaler and the one neighbour, and average over all the folds.",
    )


# %%
# Definition: new_patient_error
def dealing_patients(X, y, patient):
    wrong = 0
    for fold in range(5):
        test = patient % 5 == fold
        scaler = StandardScaler().fit(X[~test])
        model = KNeighborsClassifier(1).fit(scaler.transform(X[~test]), y[~test])
        wrong += np.sum(model.predict(scaler.transform(X[test])) != y[test])
    return wrong / len(y)


def study_changed(*edits):
    return altered(new_patient_error, *edits)


task = TableTask(
    points=3,
    cases={
        "the clinic's visits": {"shuffled": False},
        "other patients' visits": {"shuffled": True},
    },
    caught=[
        ("has a patient on both sides", flawed_clinic_study),
        ("has a patient on both sides", study_changed("GroupKFold(5)", "5")),
        ("has a patient on both sides", study_changed("=patient", "=np.arange(len(y))")),
        (
            "fits on test rows",
            lambda X, y, patient: new_patient_error(StandardScaler().fit_transform(X), y, patient),
        ),
        ("does not test every row", altered(dealing_patients, "range(5)", "range(1)")),
        ("gives accuracy", study_changed("1 - ", "")),
        ("does not average", study_changed(".mean()", "")),
        ("reports another number", study_changed("StandardScaler(), ", "")),
        ("passes no groups", study_changed("groups=patient, ", "")),
        ("passes other groups", study_changed("=patient", "=y")),
        ("has an empty fold", altered(dealing_patients, "patient % 5", "patient // 20")),
        ("makes another number of folds", study_changed("GroupKFold(5)", "GroupKFold(3)")),
        ("tests a row twice", altered(dealing_patients, "== fold", "!= fold")),
        ("returns nothing", study_changed("return ", "")),
    ],
    also_right=[
        dealing_patients,
        study_changed("GroupKFold(5)", "GroupKFold(5, shuffle=True, random_state=1)"),
        study_changed("GroupKFold", "StratifiedGroupKFold"),
    ],
    afterwards="For new patients the error is about a third. The clinic's model did not know heart "
    "disease nearly as well as it seemed: it recognised the patients.",
    hints=[
        "The flawed function never uses `patient`. Who is a test row's nearest neighbour?",
        "The lesson has a splitter that keeps groups together. Import it from "
        "`sklearn.model_selection`, and tell `cross_val_score` the `groups`.",
    ],
)
