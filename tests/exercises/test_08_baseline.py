"""The case of exercise 08 that tells a baseline on the folds from one on the whole table."""

from sklearn.model_selection import KFold

from lecture_lib import datasets
from lecture_lib.course.checks import read_checks
from tests.support import ROOT


def test_the_commonest_iris_changes_with_the_split_and_never_ties():
    check = read_checks(ROOT / "exercises" / "checks" / "08_cross_validation.json")[4]
    case, y = check.cases[1], datasets.load("iris").y
    splits = KFold(case["k"], shuffle=True, random_state=case["seed"]).split(y)
    commonest = [y.iloc[train].mode().tolist() for train, _ in splits]
    assert all(len(tied) == 1 for tied in commonest)
    assert len({name for [name] in commonest}) > 1
    assert check.expected[1][1] > 2 / 3 + 5 * check.tolerance
