"""Exercise 26 and the final project: what their texts claim, and whom the last check accuses."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GroupKFold, GroupShuffleSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from lecture_lib import costs, datasets
from lecture_lib.course.audit import lopsidedness
from lecture_lib.course.checks import read_checks
from lecture_lib.course.judging import judge
from lecture_lib.course.observing import observe
from lecture_lib.datasets.loan_book import REAL_COLUMNS, loan_book
from lecture_tools.master import Master
from tests.support import ROOT

PROJECT = "26b_final_project"


@cache
def project():
    return Master(ROOT / "solutions" / f"{PROJECT}.py").tasks


def stored(exercise, task):
    checks = read_checks(ROOT / "exercises" / "checks" / f"{exercise}.json")
    return next(check for check in checks if check.id == task)


def judged(study):
    check = stored(PROJECT, "loan_study")
    return judge(check, observe({check.id: study}, **check.trial))


def cost_of(refused, bad):
    prices = {"false_negative_cost": 5, "false_positive_cost": 1}
    return costs.cost_sensitive_error(bad, refused.astype(int), **prices)


def saving_and_margin(model, test):
    refused = model.predict_proba(test.drop(columns="bad"))[:, 1] >= 1 / 6
    sums = (~refused * (1 - 6 * test["bad"])).groupby(test["customer"]).sum()
    return sums.sum() / len(test), 2 * sums.std() * np.sqrt(len(sums)) / len(test)


def test_the_heart_saving_is_as_the_exercise_says():
    check = stored("26_your_own_data", "saving_with_interval")
    assert np.round(check.expected[0], 2).tolist() == [0.12, -0.19, 0.33]
    assert "saves 0.12 a row, but the interval runs from −0.19 to 0.33" in check.afterwards


def test_the_loan_book_is_seeded_and_holds_the_real_loans():
    loans, credit = loan_book(), datasets.load("german_credit")
    pd.testing.assert_frame_equal(loans, loan_book(0))
    assert not loans.equals(loan_book(1))
    assert loans["loan"].is_unique and loans["customer"].nunique() == 1000 < len(loans)
    real = credit.X.rename(columns=REAL_COLUMNS).assign(bad=(credit.y == "bad").astype(int))
    names = ["amount", "purpose", "account", "history", "bad"]
    assert set(real[names].itertuples(False)) <= set(loans[names].itertuples(False))
    text = (ROOT / "solutions" / f"{PROJECT}.py").read_text("utf-8")
    dictionary = "".join(line for line in text.splitlines() if line.startswith("# |"))
    assert all(f"`{name}`" in dictionary for name in loans)


def test_the_model_verdict_has_the_solutions_numbers():
    task, study = project()["loan_study"]
    model, threshold, test, cost, constant = study(loan_book())
    refused = model.predict_proba(test.drop(columns="bad"))[:, 1] >= threshold
    tn, fp, fn, tp = confusion_matrix(test["bad"], refused).ravel()
    saving, margin = saving_and_margin(model, test)
    assert cost == pytest.approx((5 * fn + fp) / len(test)) == constant - saving
    leaky = dict(task.caught)["uses letters"](loan_book())[3]
    text = (ROOT / "solutions" / f"{PROJECT}.py").read_text("utf-8").replace("\n# ", " ")
    for claim in [
        f"seemed to be {leaky:.2f} a row",
        f"{test['customer'].nunique()} customers with all their {len(test)} loans",
        f"refuses {tp} of the {tp + fn} bad ones and {fp / (fp + tn):.0%} of the good",
        f"costs {cost:.2f} a row, against {(fp + tn) / len(test):.2f} for refusing",
        f"saving of {saving:.2f}, with a rough 95% interval of −{margin - saving:.2f} to "
        f"{saving + margin:.2f}",
    ]:
        assert claim in text


def test_the_model_verdict_is_typical():
    loans, results = loan_book(), []
    splits = GroupShuffleSplit(30, test_size=0.25, random_state=0)
    for rest, test in splits.split(loans, groups=loans["customer"]):
        model = project()["loan_pipeline"][1]()
        model.fit(loans.iloc[rest].drop(columns="bad"), loans["bad"].iloc[rest])
        results.append(saving_and_margin(model, loans.iloc[test]))
    savings, margins = np.transpose(results)
    assert 0.05 < savings.mean() < 0.1 and np.mean(abs(savings) < margins) > 0.6


def test_a_random_split_of_the_customers_is_never_called_lopsided():
    loans = loan_book(1).head(1200)
    splits = GroupShuffleSplit(30, test_size=0.15, random_state=0)
    for _, test in splits.split(loans, groups=loans["customer"]):
        assert not list(lopsidedness(loans, loans.index.isin(test), "bad", "customer"))


def study_with(tuned_on, rng=None, classifier=None):
    """A study with an unseeded split, whose rows have lost their index."""

    def study(loans):
        split = next(GroupKFold(4, shuffle=True).split(loans, groups=loans["customer"]))
        rest, test = (loans.iloc[rows].reset_index(drop=True) for rows in split)
        model = project()["loan_pipeline"][1]()
        if classifier:
            model.steps[-1] = "last", classifier
        model.fit(rest, rest["bad"])
        rows, q = test, model.predict_proba(test)[:, 1]
        if tuned_on == "folds":
            folds = GroupKFold(2, shuffle=True, random_state=rng and int(rng.integers(10**6)))
            folds = folds.split(rows := rest, groups=rest["customer"])
            q = cross_val_predict(model, rest, rest["bad"], cv=folds, method="predict_proba")[:, 1]
        threshold = min([0.05, 0.1, 0.15, 0.2], key=lambda t: cost_of(q >= t, rows["bad"]))
        refused = model.predict_proba(test)[:, 1] >= threshold
        return model, threshold, test, cost_of(refused, test["bad"]), 1 - test["bad"].mean()

    return study


def test_an_unseeded_study_is_accused_only_if_it_peeks():
    assert judged(study_with("folds", classifier=KNeighborsClassifier(25))).state == "passed"
    assert judged(study_with("folds", np.random.default_rng(0))).state == "passed"
    assert judged(study_with("test")).mistake == "chooses the threshold on test rows"
