"""For probes: what a fitted model does when its rows are changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lecture_lib.course.errors import describe_error

Flaw = tuple[str, str]  # a name for teachers, and what to tell the learner
NOISE = 1e-6  # a smaller change in a probability may be rounding


@dataclass(frozen=True)
class Audit:
    """The truth about a table whose target is 0 or 1.

    `unusable` maps a column to why it may not be used, `placeholders` to its number for "unknown",
    and `spellings` to two spellings of one category.
    """

    target: str
    unusable: Mapping[str, str]
    placeholders: Mapping[str, float]
    spellings: Mapping[str, tuple[str, str]]

    def chances(self, model: Any, rows: pd.DataFrame) -> np.ndarray:
        """The probability of class 1. The model gets the columns that it was fitted on."""
        names = list(getattr(model, "feature_names_in_", rows.columns.drop(self.target)))
        return np.asarray(model.predict_proba(rows[names].copy()))[:, 1]

    def flaws(self, model: Any, rows: pd.DataFrame) -> Iterator[Flaw]:
        """What is wrong with the model on these rows, the gravest first."""
        try:
            usual = self.chances(model, rows)
        except Exception as error:
            said = f"your model fails on the table's rows as they are ({describe_error(error)})."
            yield "fails on the rows", f"{said} It has to be fitted, and do its own tidying."
            return
        if abs(self.chances(model, rows) - usual).max() > NOISE:
            yield "guesses", "your model gives the same rows other probabilities each time."
            return
        yield from self._columns_used(model, rows, usual)
        yield from self._company(model, rows, usual)
        yield from self._failures(model, rows)
        yield from self._untidiness(model, rows)

    def _company(self, model: Any, rows: pd.DataFrame, usual: np.ndarray) -> Iterator[Flaw]:
        """A function that fills gaps with a median takes it from the rows that it is handed."""
        lacking = rows.isna() | rows.isin({n: [code] for n, code in self.placeholders.items()})
        for row in np.unique(lacking.to_numpy().argmax(axis=0)):
            try:
                alone = self.chances(model, rows.iloc[[row]])[0]
                if abs(alone - usual[row]) <= NOISE:
                    continue
                what = f"gives it {alone:.3g}, against {usual[row]:.3g} among the others"
            except Exception as error:
                what = f"fails ({describe_error(error)})"
            yield (
                "depends on the other rows",
                f"when one row is predicted alone, your model {what}. Does a function inside it "
                "take a median or the categories from whichever rows it is handed? Leave that to "
                "a step that learns them in `fit`.",
            )

    def _columns_used(self, model: Any, rows: pd.DataFrame, usual: np.ndarray) -> Iterator[Flaw]:
        order = np.random.default_rng(0).permutation(len(rows))
        for name, why in {self.target: "That is the outcome itself.", **self.unusable}.items():
            shuffled = rows.assign(**{name: rows[name].to_numpy()[order]})
            if moved := int(np.sum(abs(self.chances(model, shuffled) - usual) > NOISE)):
                yield (
                    f"uses {name}",
                    f"shuffling the column `{name}` changes your model's probability for "
                    f"{moved:,} of {len(rows):,} rows, so the model uses it. {why}",
                )

    def _failures(self, model: Any, rows: pd.DataFrame) -> Iterator[Flaw]:
        usable = rows.columns.drop([self.target, *self.unusable])
        texts = rows[usable].select_dtypes(exclude="number").columns
        rows = rows.head(200)
        first = np.arange(len(rows)) == 0
        for what, value, names in [
            ("an unseen category", "something new", texts),
            ("a gap", np.nan, usable),
        ]:
            for name in names:
                try:
                    self.chances(model, rows.assign(**{name: rows[name].mask(first, value)}))
                except Exception as error:
                    said = f"your model fails if `{name}` has {what} ({describe_error(error)})."
                    yield f"fails on {what}", f"{said} Sooner or later a new row will have one."

    def _is_filled_in(self, model: Any, rows: pd.DataFrame, name: str, code: float) -> bool:
        """Whether the placeholder acts as an ordinary value, which a fixed rule may put there."""
        middle = np.unique(rows[name][rows[name] != code].quantile(np.linspace(0.3, 0.7, 21)))
        own, *usual = (self.chances(model, rows.assign(**{name: v})) for v in (code, *middle))
        return bool(np.all(abs(own - np.clip(own, np.min(usual, 0), np.max(usual, 0))) <= NOISE))

    def _untidiness(self, model: Any, rows: pd.DataFrame) -> Iterator[Flaw]:
        def apart(name: str, one: Any, other: Any) -> float:
            a, b = (self.chances(model, rows.assign(**{name: v})) for v in (one, other))
            return float(abs(a - b).max())

        for name, code in self.placeholders.items():
            from_a_gap = apart(name, code, np.nan)
            if from_a_gap <= NOISE or self._is_filled_in(model, rows, name, code):
                continue
            said = f"`{name}` is {code} in {np.sum(rows[name] == code):,} rows, and your model "
            if apart(name, code, code - 1) + NOISE < from_a_gap:
                yield (
                    "takes a placeholder for a number",
                    f"{said}treats that more like {code - 1} than like a gap. What does it stand "
                    "for? Mend it inside the model.",
                )
            for low in (0, -1):
                # A tree or a flag can set such a number apart. A slope runs straight through it.
                step, next_step = apart(name, low, low + 1), apart(name, low + 1, low + 2)
                if apart(name, code, low) <= NOISE < step < 2 * next_step:
                    yield (
                        "swaps one placeholder for another",
                        f"{said}takes that for a real `{name}` of {low}. Make it a gap.",
                    )
        for name, (one, other) in self.spellings.items():
            if (gap := apart(name, one, other)) > NOISE:
                yield (
                    "tells two spellings apart",
                    f"your model's probability changes by up to {gap:.2g} if `{name}` is "
                    f"{other!r} in place of {one!r}. Those are one category. Mend it inside the "
                    "model.",
                )


def lopsidedness(rows: pd.DataFrame, is_test: np.ndarray, target: str, group: str) -> Iterator[str]:
    """How the test rows differ from the others, by far more than a random split would make them."""
    kinds = {
        f"have {target} = 1": (rows[target] == 1, 0.25),
        f"are their {group}'s only row": (~rows[group].duplicated(keep=False), 0.5),
    }
    for name, column in rows.drop(columns=[target, group]).items():
        if not pd.api.types.is_numeric_dtype(column):
            kinds |= {f"have {name} = {v!r}": (column == v, 0.5) for v in column.dropna().unique()}
        elif not column.is_unique:  # a serial number describes nothing
            kinds[f"have {name} over {column.median():g}"] = column > column.median(), 0.5
    for what, (holds, limit) in kinds.items():
        inside, outside = holds[is_test].mean(), holds[~is_test].mean()
        if abs(inside - outside) > limit:
            yield f"{inside:.0%} of your test rows {what}, against {outside:.0%} of the others."
