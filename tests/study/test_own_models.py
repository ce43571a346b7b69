import pickle
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier, StackingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, KFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.svm import LinearSVC

from lecture_lib.study import Study
from lecture_lib.trees import C45
from tests.support import studies
from tests.support.studies import study_of, words

pytestmark = pytest.mark.usefixtures("quick")
FROZEN = FrozenEstimator(LogisticRegression().fit([[0], [1]], [0, 1]))


def table(m=120, seed=0):
    """Text and gaps, and a class that no straight line finds."""
    rng = np.random.default_rng(seed)
    x, z = rng.normal(size=(2, m))
    return pd.DataFrame(
        {
            "x": x,
            "z": np.where(rng.random(m) < 0.1, np.nan, z),
            "colour": rng.choice(["red", "blue", None], m),
            "y": np.where(abs(x) + 0.3 * rng.normal(size=m) > 0.7, "yes", "no"),
        }
    )


def disc(seed):
    """A round class, which suits nearest neighbours better than any of the four."""
    x, w = np.random.default_rng(seed).normal(size=(2, 300))
    return pd.DataFrame({"x": x, "w": w, "y": np.where(np.hypot(x, w) < 1.2, "yes", "no")})


def on_x(model):
    return make_pipeline(make_column_transformer(("passthrough", ["x"])), model)


def test_a_bare_classifier_is_treated_as_logistic_regression_is():
    scores = study_of(
        table(), models={"twin": LogisticRegression(max_iter=2000, tol=1e-6)}
    ).comparison.scores
    assert scores["twin"].equals(scores["logistic regression"])
    four = study_of(table()).comparison.scores
    pd.testing.assert_frame_equal(scores[list(four)], four)


def test_bare_classifiers_work_on_gaps_and_on_text_that_would_be_sparse():
    rng = np.random.default_rng(0)
    rows = table(200).assign(**{name: rng.choice(list("abcdefghij"), 200) for name in "uvw"})
    models = {
        "Bayes": GaussianNB(),
        "margin": CalibratedClassifierCV(LinearSVC(), cv=2),
        "search": GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 5]}, cv=2),
        "stack": StackingClassifier([("Bayes", GaussianNB())], cv=2),
    }
    scores = study_of(rows, models=models).comparison.scores
    assert scores[list(models)].notna().all(axis=None)


def test_pipelines_and_the_courses_trees_get_the_columns_as_they_are():
    rows, grid = table(), {"kneighborsclassifier__n_neighbors": [5]}
    models = {
        "pipeline": on_x(KNeighborsClassifier()),
        "search": GridSearchCV(on_x(KNeighborsClassifier()), grid, cv=2),
        "tree": C45(),
    }
    study = study_of(rows, models=models)
    x, y, scores = rows[["x"]], rows.y, study.comparison.scores
    errors = [
        1 - KNeighborsClassifier().fit(x.loc[train], y[train]).score(x.loc[held], y[held])
        for train, held in study.design.folds
    ]
    np.testing.assert_allclose(scores[["pipeline", "search"]].T, [errors, errors])
    assert scores["tree"].equals(scores["C4.5"]) and isinstance(study.models["tree"], C45)


def test_an_own_model_can_win_and_is_prepared_without_the_test_rows():
    study = study_of(rows := disc(0), models={"near": KNeighborsClassifier()})
    assert study.open_test_set().claim.startswith("near at threshold 0.5 beats")
    scaler = study.final_model[0].transformers_[0][1][-1]
    np.testing.assert_allclose(scaler.mean_, rows.loc[study.design.rest, ["x", "w"]].mean())


def test_an_earlier_fit_is_neither_used_nor_changed_and_seeds_are_set():
    def search():
        forest = on_x(RandomForestClassifier(3, warm_start=True))
        return GridSearchCV(forest, {}, cv=KFold(2, shuffle=True))

    rows = table()
    fitted = search().fit(rows, rows.y == "yes")
    before = pickle.dumps(fitted)
    one, other = (study_of(rows, models={"forest": model}) for model in (fitted, search()))
    pd.testing.assert_frame_equal(one.comparison.scores, other.comparison.scores)
    one.open_test_set()
    assert pickle.dumps(fitted) == before


def test_a_later_change_to_the_model_does_not_reach_the_study():
    study = study_of(table(), models={"near": (model := KNeighborsClassifier())})
    model.set_params(n_neighbors=0)
    assert study.comparison.means["near"] < 0.5


def test_a_search_that_recognises_subjects_gets_an_honest_cost():
    rows = studies.subjects(np.random.default_rng(0), skill=0, count=80, size=4)
    rows[["x0", "x1", "x2"]] = rows.groupby("subject")[["x0", "x1", "x2"]].transform("mean")
    inner = KFold(3, shuffle=True)
    models = {"search": GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 25]}, cv=inner)}
    study = study_of(rows, group="subject", keep=["x0", "x1", "x2"], models=models)
    assert models["search"].fit(study.X, study.target.y).best_score_ > 0.9
    assert study.comparison.means["search"] > 0.35
    said = "'search' makes folds of its own"
    assert said in words(study)
    assert said in words(study_of(table().assign(day=range(120)), time="day", models=models))
    assert said not in words(study_of(table(), models=models))


def test_with_no_positive_class_every_class_is_predicted():
    rows = table().assign(y=lambda t: pd.cut(t.x, [-9, -0.5, 0.5, 9], labels=list("abc")))
    study = Study(rows, "y", keep="x", models={"near": on_x(KNeighborsClassifier(1))})
    assert study.comparison.means["near"] < 0.1


def test_the_table_has_every_pair_and_whole_names_in_line():
    long = "nearest neighbours, with the settings that we agreed on last Tuesday"
    models = {long: KNeighborsClassifier(), "b": GaussianNB()}
    means, pairs, _ = study_of(table(), models=models).comparison_table().split("\n\n")
    lines = pairs.splitlines()[1:]
    assert len(lines) == 1 + 15 and len(set(map(len, lines))) == 1
    assert long in means and pairs.count(long) == 5
    assert all(len(re.split(r"  +", line.strip())) >= 5 for line in lines)


def test_two_models_of_one_name_are_two_analyses():
    def verdict(name, k):
        model = make_pipeline(FunctionTransformer(lambda X: X), KNeighborsClassifier(k))
        study = study_of(disc(41), models={name: model})
        assert study.chosen == name
        return words(study.open_test_set())

    assert "analyses" not in verdict("mine", 3) + verdict("mine", 3) + verdict("renamed", 3)
    assert "2 different analyses" in verdict("mine", 5)


@pytest.mark.parametrize(
    ("models", "message"),
    [
        ([GaussianNB()], "must be a dict.*not a list"),
        ([], "must be a dict"),
        (GaussianNB(), "must be a dict.*not a GaussianNB"),
        ({1: GaussianNB()}, "name must be text"),
        ({"constant": GaussianNB()}, "'constant' is taken"),
        ({"Logistic Regression": GaussianNB()}, "is taken"),
        ({"m": GaussianNB}, r"'m' is a class.*GaussianNB\(\)"),
        ({"m": "forest"}, "'m' must be a scikit-learn classifier, not a str"),
        ({"m": on_x}, "'m' is a function. Call it"),
        ({"m": StandardScaler()}, "'m' only prepares columns"),
        ({"m": LinearRegression()}, "'m' is a regressor"),
        ({"m": on_x(LinearRegression())}, "'m' is a regressor"),
        ({"m": LinearSVC()}, "'m' has no predict_proba"),
        ({"m": on_x(LinearSVC())}, "'m' has no predict_proba"),
        ({"m": FROZEN}, "'m' has a FrozenEstimator"),
        ({"m": CalibratedClassifierCV(FROZEN)}, "FrozenEstimator"),
        ({"m": GridSearchCV(Pipeline([("a", C45())]), {"a": [FROZEN]})}, "FrozenEstimator"),
    ],
)
def test_refusals_name_the_cause(models, message):
    with pytest.raises(ValueError, match=message):
        study_of(table(), models=models)


class Undecided(DummyClassifier):
    def predict_proba(self, X):
        return np.full((len(X), 2), np.nan)


@pytest.mark.filterwarnings("ignore:The groups parameter")
@pytest.mark.parametrize(
    ("model", "message"),
    [
        (make_pipeline(StandardScaler(), GaussianNB()), "convert string.*encode text by itself"),
        (KNeighborsClassifier(500), "n_neighbors"),
        (GridSearchCV(GaussianNB(), {}, cv=GroupKFold()), "'groups'.*not told of groups"),
        (make_pipeline(FunctionTransformer(lambda X: X[["gone"]]), C45()), "columns of study.X"),
        (LogisticRegression(class_weight={"yes": 3, "no": 1}), "positive class is 1"),
        (Undecided(), "probabilities are NaN"),
    ],
)
def test_a_model_that_fails_in_a_fold_is_named(model, message):
    with pytest.raises(ValueError, match=f"(?s)The model 'mine' failed in a fold.*{message}"):
        study_of(table(), models={"mine": model}).comparison_table()
