"""For probes: which rows of a table each scikit-learn estimator was fitted on, and tested on.

A row is known by its values or its pandas index, and followed through every `transform`. A row that
can't be known is left out of account, so that a right answer is never accused.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import BaseEstimator

from lecture_lib.course.errors import Fault
from lecture_lib.course.observing import on_calls
from lecture_lib.wording import counted

FITS = {"fit", "fit_transform"}
TRANSFORMS = {"transform", "fit_transform"}
PREDICTS = {"predict", "predict_proba", "predict_log_proba", "decision_function", "score"}
METHODS = FITS | TRANSFORMS | PREDICTS
UNKNOWN = -1
# These only hold other steps, or learn no more from a row than how its categories are spelled.
HARMLESS = {
    *("Pipeline", "ColumnTransformer", "FeatureUnion", "FrozenEstimator", "FunctionTransformer"),
    *("OneHotEncoder", "OrdinalEncoder", "LabelEncoder", "LabelBinarizer", "PolynomialFeatures"),
}


@dataclass(frozen=True)
class Fit:
    """An estimator, and the positions in the table of the rows that it was fitted on."""

    estimator: Any
    rows: frozenset[int]
    all_known: bool  # if not, it was fitted on others besides

    @property
    def learners(self) -> list[str]:
        """The names of the parts that learn from rows."""
        parts = [self.estimator, *self.estimator.get_params().values()]
        names = [type(part).__name__ for part in parts if isinstance(part, BaseEstimator)]
        return [name for name in names if name not in HARMLESS]


@dataclass(frozen=True)
class Prediction:
    """A model's prediction: for each row, an earlier step that was fitted on it, or None."""

    model: Fit
    rows: dict[int, Fit | None]

    @property
    def held_out(self) -> set[int]:
        return self.rows.keys() - self.model.rows


Trace = tuple[int, Fit | None]  # a row's position, and a step that was fitted on it and changed it


class Watch:
    """`fits` has every fit. `predictions` leaves out those that an estimator makes for itself."""

    def __init__(self, table: Any) -> None:
        self.fits: list[Fit] = []
        self.predictions: list[Prediction] = []
        self._table = pd.DataFrame(table).copy()
        self._traces: dict[Any, Trace] = {}
        self._latest: dict[int, Fit] = {}
        self._outermost: tuple[FrameType, Fit, list[Trace]] | None = None
        self._remember(self._table, [(row, None) for row in range(len(self._table))])

    def require_honest_test(self, test: Iterable[int] | None = None, kind: str = "test") -> None:
        """Raise a `Fault` if a model, or a step before it, was fitted on the rows that judge it.

        `test` has their positions. Without it, they are the rows that a model was not fitted on.
        `kind` is what the task calls them.
        """
        locked = None if test is None else set(test)
        for prediction in self.predictions:
            judged = prediction.held_out if locked is None else locked & prediction.rows.keys()
            for fit in [*(prediction.rows[row] for row in sorted(judged)), prediction.model]:
                if fit and (met := len(fit.rows & judged)):
                    raise Fault(
                        "fits on test rows",
                        f"your {(fit.learners or ['model'])[0]} was fitted on "
                        f"{counted(met, f'{kind} row')}. Whatever learns from data must learn from "
                        "the training rows alone.",
                    )
        if self.predictions and not any(prediction.held_out for prediction in self.predictions):
            raise Fault(
                "tests on training rows",
                "your model predicted only rows that it was fitted on. That gives a training "
                "error, which says little about new rows.",
            )

    def require_folds(self, splits: Iterable[tuple[Any, Any]]) -> None:
        """Raise a `Fault` if a fit on part of the table was not on the argument `folds`."""
        trains, tests = ([frozenset(rows) for rows in side] for side in zip(*splits, strict=True))
        for fit in self.fits:
            if not fit.all_known or fit.rows in trains or len(fit.rows) in (0, len(self._table)):
                continue
            name = (fit.learners or ["model"])[0]
            if fit.rows in tests:
                raise Fault(
                    "fits on a test fold",
                    f"your {name} was fitted on a test fold. `split` gives the training rows "
                    "first, and only they may be learned from.",
                )
            raise Fault(
                "makes other folds",
                f"your {name} was not fitted on the splits of the argument `folds`. Pass "
                "`cv=folds`, or loop over `folds.split(X, y)`.",
            )

    def require_groups_apart(self, groups: Any, noun: str) -> None:
        """Raise a `Fault` if a model was tested on a group, such as a patient, that it had met."""
        groups = np.asarray(groups)
        for prediction in self.predictions:
            tested = groups[sorted(prediction.held_out)]
            if met := int(np.isin(tested, groups[sorted(prediction.model.rows)]).sum()):
                raise Fault(
                    f"has a {noun} on both sides",
                    f"your model had met the {noun} of {met} of its "
                    f"{counted(len(tested), 'test row')} in training. Keep each {noun}'s rows on "
                    "one side of every split.",
                )

    def notice(self, frame: FrameType, event: str, result: Any) -> None:
        """Take note of one call or return. Python reports them all, so most must cost nothing."""
        if (method := frame.f_code.co_name) not in METHODS:
            return
        if event == "call" and frame.f_code.co_argcount >= 2:
            estimator, X = (frame.f_locals[name] for name in frame.f_code.co_varnames[:2])
            if isinstance(estimator, BaseEstimator) and (method in FITS or not self._outermost):
                self._called(frame, estimator, X)
        elif event == "return" and self._outermost and self._outermost[0] is frame:
            (_, fit, traces), self._outermost = self._outermost, None
            if method in TRANSFORMS:
                learned = fit.rows if fit.learners else ()
                marked = [(row, step or (fit if row in learned else None)) for row, step in traces]
                self._remember(result, marked)

    def _called(self, frame: FrameType, estimator: Any, X: Any) -> None:
        method, traces = frame.f_code.co_name, self._traced(X)
        known = {row: step for row, step in traces if row != UNKNOWN}
        all_known = all(row != UNKNOWN for row, _ in traces)
        if method in FITS:
            self.fits.append(Fit(estimator, frozenset(known), all_known))
            self._latest[id(estimator)] = self.fits[-1]
        # An estimator that was put together from fitted parts is watched through those parts.
        if self._outermost or not (fit := self._latest.get(id(estimator))):
            return
        self._outermost = frame, fit, traces
        if method in PREDICTS and known and fit.rows:
            # Where some rows can't be known, any of them may have been held out.
            telling = all_known or known.keys() - fit.rows
            self.predictions += [Prediction(fit, known)] if telling else []

    def _traced(self, X: Any) -> list[Trace]:
        traces = [self._traces.get(key, (UNKNOWN, None)) for key in _keys(X)]
        if any(row == UNKNOWN for row, _ in traces) and (rows := self._rows_by_index(X)):
            return [(row, step) for row, (_, step) in zip(rows, traces, strict=True)]
        return traces

    def _rows_by_index(self, X: Any) -> list[int]:
        """An index may have been reset, so it counts only if the table's columns bear it out."""
        if not isinstance(X, pd.DataFrame) or not X.columns.is_unique:
            return []
        rows = self._table.index.get_indexer(X.index)
        shared = self._table.columns.intersection(X.columns)
        if shared.empty or UNKNOWN in rows:
            return []
        theirs, ours = X[shared].to_numpy(object), self._table[shared].to_numpy(object)[rows]
        filled = pd.notna(theirs) & pd.notna(ours)
        return rows.tolist() if np.all(theirs[filled] == ours[filled]) else []

    def _remember(self, X: Any, traces: list[Trace]) -> None:
        """Values that two rows share tell neither, and those with one clean origin are clean."""
        for key, (row, step) in zip(_keys(X), traces, strict=False):
            known_row, known_step = self._traces.get(key, (row, step))
            self._traces[key] = (row, known_step and step) if row == known_row else (UNKNOWN, None)


def _keys(X: Any) -> list[Any]:
    """A key for each row, the same from a DataFrame, an array or a sparse matrix."""
    try:
        cells = X.toarray() if sparse.issparse(X) else np.asarray(X)
    except ValueError:
        return []  # ragged, which the estimator is about to say
    if cells.ndim != 2:
        return []
    try:
        return [row.tobytes() for row in cells.astype(float)]
    except (ValueError, TypeError):
        return list(map(repr, cells.tolist()))


@contextmanager
def watching(table: Any) -> Iterator[Watch]:
    """Watch what the code inside does with the rows of `table`."""
    watch = Watch(table)
    with on_calls(watch.notice):
        yield watch
