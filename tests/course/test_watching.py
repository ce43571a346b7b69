"""The watch sees each kind of leak, and accuses no honest route."""

import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from lecture_lib import datasets
from lecture_lib.course.errors import Fault
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.course.tasks import TableTask
from lecture_lib.course.watching import watching

WINE, HEART = datasets.load("wine"), datasets.load("heart_cleveland")
X, y = WINE.X[:170], WINE.y[:170]
TRAIN, TEST = slice(0, 149), slice(149, 170)
FOLDS = KFold(5, shuffle=True, random_state=0)  # of 34 rows each


def fault_in(work, table=X, test=None):
    with watching(table) as watch:
        work()
    try:
        watch.require_honest_test(test)
    except Fault as fault:
        return str(fault)
    return ""


def cross_validated(*steps, X=X, y=y):
    return cross_val_score(make_pipeline(*steps, GaussianNB()), X, y, cv=FOLDS)


def held_out(step, on_test="transform"):
    model = GaussianNB().fit(step.transform(X[TRAIN]), y[TRAIN])
    return model.predict(getattr(step, on_test)(X[TEST]))


def search(model):
    return GridSearchCV(model, {"var_smoothing": [1e-9, 1e-3]}, cv=2)


HONEST = {
    "a pipeline": lambda: cross_validated(StandardScaler(), SelectKBest(k=3)),
    "arrays": lambda: cross_validated(StandardScaler(), X=X.to_numpy()),
    "by hand": lambda: held_out(SelectKBest(k=3).fit(X[TRAIN], y[TRAIN])),
    "the final model first": lambda: (
        make_pipeline(StandardScaler(), GaussianNB()).fit(X, y).score(X, y),
        cross_validated(StandardScaler()),
    ),
    "a step that changes nothing, in each fold": lambda: [
        GaussianNB()
        .fit((step := SimpleImputer()).fit_transform(X.iloc[train]), y.iloc[train])
        .predict(step.transform(X.iloc[test]))
        for train, test in FOLDS.split(X)
    ],
    "a search behind a scaler": lambda: cross_val_score(
        make_pipeline(StandardScaler(), search(GaussianNB())), X, y, cv=FOLDS
    ),
    "indexes that were reset": lambda: (
        GaussianNB()
        .fit(X[TRAIN].iloc[:, :4], y[TRAIN])
        .predict(X[TEST].iloc[:, :4].reset_index(drop=True))
    ),
}


@pytest.mark.parametrize("route", HONEST)
def test_an_honest_route_is_not_accused(route):
    assert fault_in(HONEST[route]) == ""


@pytest.mark.parametrize(
    ("work", "said"),
    [
        (lambda: held_out(SelectKBest(k=3).fit(X, y)), "SelectKBest was fitted on 21 test rows"),
        (
            lambda: held_out(StandardScaler().fit(X[TRAIN]), "fit_transform"),
            "StandardScaler was fitted on 21 test rows",
        ),
        (
            lambda: cross_validated(SelectKBest(k=3), X=StandardScaler().fit_transform(X)),
            "StandardScaler was fitted on 34 test rows",
        ),
        (lambda: GaussianNB().fit(X, y).score(X, y), "only rows that it was fitted on"),
    ],
)
def test_a_leak_is_seen_and_its_rows_are_counted(work, said):
    assert said in fault_in(work)


def test_a_model_may_not_have_met_the_locked_rows_but_may_be_refitted_afterwards():
    def work(rows):
        search(GaussianNB()).fit(X[rows], y[rows]).predict(X[TEST])
        GaussianNB().fit(X, y)

    assert fault_in(lambda: work(TRAIN), test=range(149, 170)) == ""
    said = fault_in(lambda: work(slice(0, 152)), test=range(149, 170))
    assert "GridSearchCV was fitted on 3 test rows" in said


def test_categories_may_be_encoded_beforehand_but_gaps_may_not_be_filled():
    def work(*steps):
        encode = OneHotEncoder(sparse_output=False), list(HEART.X.select_dtypes("str"))
        before = make_pipeline(make_column_transformer(encode, remainder="passthrough"), *steps)
        cross_validated(SimpleImputer(), X=before.fit_transform(HEART.X), y=HEART.y)

    assert fault_in(work, HEART.X) == ""
    assert "SimpleImputer" in fault_in(lambda: work(SimpleImputer()), HEART.X)
    dummies = SimpleImputer().fit_transform
    said = fault_in(lambda: cross_validated(X=dummies(pd.get_dummies(HEART.X)), y=HEART.y), HEART.X)
    assert "SimpleImputer was fitted on 61 test rows" in said


def test_the_given_folds_are_known_even_where_selection_makes_rows_alike():
    table, halves = X.assign(alcohol=X["alcohol"].round(1)), list(KFold(2).split(X))
    with watching(table) as watch:
        for train, _ in halves:
            first = make_column_transformer((SimpleImputer(), ["alcohol"])).fit_transform
            GaussianNB().fit(first(table.iloc[train]), y.iloc[train])
    watch.require_folds(halves)
    with pytest.raises(Fault, match="not fitted on the splits"):
        watch.require_folds(FOLDS.split(X))
    with pytest.raises(Fault, match="fitted on a test fold"):
        watch.require_folds([(range(3), train) for train, _ in halves])


def test_a_group_on_both_sides_is_seen():
    patient = X.index // 2
    with watching(X) as watch:
        cross_val_score(GaussianNB(), X, y, cv=GroupKFold(3), groups=patient)
    watch.require_groups_apart(patient, "patient")
    with watching(X) as watch:
        GaussianNB().fit(X[TRAIN], y[TRAIN]).predict(X[TEST])
    with pytest.raises(Fault, match="the patient of 1 of its 21 test rows"):
        watch.require_groups_apart(patient, "patient")


PROBE = """
from lecture_lib import datasets
from lecture_lib.course.watching import watching
def probe(answer, table):
    data = datasets.load(table)
    with watching(data.X) as watch:
        scores = answer(data.X, data.y)
    watch.require_honest_test()
    return scores.mean()
"""


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (
            lambda X, y: cross_val_score(
                GaussianNB(), StandardScaler().fit_transform(X), y, n_jobs=2
            ),
            "on wine, your StandardScaler was fitted on 36 test rows",
        ),
        (lambda X, y: "done", "the check could not use what you returned"),
        (
            lambda X, y: cross_val_score(GaussianNB(var_smoothing=-1), X, y),
            "raised InvalidParameterError: The 'var_smoothing' parameter",
        ),
    ],
)
def test_a_probe_says_whose_error_it_was_and_sees_into_parallel_work(answer, said):
    task = TableTask(points=1, cases={"wine": {"table": "wine"}}, probe=PROBE)
    check = task.derive("f", 1, lambda X, y: cross_val_score(GaussianNB(), X, y))
    assert said in judge(check, observe({"f": answer}, **check.trial)).message
