"""The contenders. Whatever one learns from data, scaling included, it learns in `fit`."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
from sklearn.base import BaseEstimator, clone, is_classifier, is_regressor
from sklearn.compose import ColumnTransformer, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import StackingClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from lecture_lib.inputs import listed
from lecture_lib.study.inspection import MAX_CATEGORIES, column_kind
from lecture_lib.trees import C45, DecisionTree
from lecture_lib.trees.estimator import TreeClassifier

BASELINE = "constant"
ADVICE = {  # by what a failing model's error says
    "string|contains NaN|non-numeric": "A pipeline has to fill gaps and encode text by itself. "
    "For a bare classifier, the study does that.",
    "not found in axis|not in index|not a column|columns are missing|^KeyError": "A pipeline gets "
    "only the columns of study.X. The group, the time and those left out are not among them.",
    "'groups' parameter": "A model's own folds are not told of groups. Give it plain ones: cv=3.",
    "class_weight": "The classes arrive as 0, 1 and so on, and the positive class is 1.",
    "Negative values": "A bare classifier gets scaled numbers, of which some are negative. A "
    "pipeline gets the columns as they are.",
}


def contenders(X: pd.DataFrame, own: Mapping[str, Any]) -> dict[str, Any]:
    """The four models by name, and then unfitted copies of the reader's own."""
    if not isinstance(own, Mapping):
        raise ValueError(
            "models must be a dict that gives each model a name, such as "
            f"{{'forest': RandomForestClassifier()}}, not a {type(own).__name__}."
        )
    logistic = LogisticRegression(max_iter=2000, tol=1e-6)
    models = {
        BASELINE: DummyClassifier(strategy="prior"),  # the class shares, whatever the row
        "pruned tree": DecisionTree(max_depth=6, min_rows=5, pruning="chi_squared", alpha=0.01),
        "C4.5": C45(),
        "logistic regression": make_pipeline(_preparation(X), logistic),
    }
    for name, model in own.items():
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"A model's name must be text, such as 'forest', not {name!r}.")
        if name.strip().casefold() in [taken.strip().casefold() for taken in models]:
            raise ValueError(f"The name {name!r} is taken: the study has {listed(models)}.")
        if problem := _problem_with(model):
            raise ValueError(f"The model {name!r} {problem}")
        models[name] = clone(model)
        if not any(isinstance(part, Pipeline | TreeClassifier) for part in parts_of(model)):
            # Many classifiers refuse a sparse matrix.
            models[name] = make_pipeline(_preparation(X, sparse_threshold=0), models[name])
    return models


def _preparation(X: pd.DataFrame, **options: Any) -> ColumnTransformer:
    numbers = list(X.select_dtypes(float))
    fill = SimpleImputer(strategy="median", add_indicator=True, keep_empty_features=True)
    encode = OneHotEncoder(handle_unknown="ignore", max_categories=MAX_CATEGORIES)
    return make_column_transformer(
        (make_pipeline(fill, StandardScaler()), numbers),
        (encode, [name for name in X if name not in numbers]),
        **options,
    )


def _problem_with(model: Any) -> str:
    if isinstance(model, type):
        return f"is a class. Add brackets to make a model of it: {model.__name__}()."
    if inspect.isfunction(model):
        return "is a function. Call it, and pass the model that it returns."
    if not isinstance(model, BaseEstimator):
        return f"must be a scikit-learn classifier, not a {type(model).__name__}."
    if any(isinstance(part, FrozenEstimator) for part in parts_of(model)):
        return (
            "has a FrozenEstimator, which keeps its old fit, and so may have seen the rows that "
            "will judge it. Pass the estimator itself: it is fitted afresh in each fold."
        )
    if is_regressor(model):
        return "is a regressor, which predicts numbers. A study needs a classifier."
    if hasattr(model, "transform") and not (is_classifier(model) or hasattr(model, "predict")):
        return "only prepares columns. A study needs a classifier, or a pipeline that ends in one."
    # A stack shows its predict_proba only once it is fitted.
    is_stack = any(isinstance(part, StackingClassifier) for part in parts_of(model))
    if not hasattr(model, "predict_proba") and not is_stack:
        return (
            "has no predict_proba, and a study needs probabilities. A classifier gets them from "
            "CalibratedClassifierCV(classifier), which is in sklearn.calibration."
        )
    return ""


def parts_of(model: Any) -> Iterator[BaseEstimator]:
    """The model and every estimator inside it, those in a search's grid included."""
    if isinstance(model, BaseEstimator):
        yield model
        model = model.get_params(deep=False)
    if isinstance(model, Mapping | list | tuple):
        for part in model.values() if isinstance(model, Mapping) else model:
            yield from parts_of(part)


def plain_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Floats and text only, with NaN for a gap, so that all the contenders see the same."""
    kinds = {name: float if column_kind(c) == "numbers" else "str" for name, c in table.items()}
    return table.astype(kinds).rename(columns=str)
