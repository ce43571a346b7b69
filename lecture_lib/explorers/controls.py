"""The controls that explorers are made of: ipywidgets in Python, and native ones in the player."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import ipywidgets as widgets

Options = Sequence[Any] | Mapping[str, Any]

MOST_STOPS = 10_001
DIGITS = 10  # a slider's 0.1 + 0.2 must count as 0.3, or a score at the threshold would fall below


def slider(label: str, low: float, high: float, step: float, value: float) -> widgets.ValueWidget:
    """Evenly spaced numbers; whole ones if the step is an int."""
    ends = {"min": low, "max": high, "step": step, "value": value, "description": label}
    if isinstance(step, int):
        return widgets.IntSlider(**ends)
    decimals = len(f"{step:g}".partition(".")[2])
    return widgets.FloatSlider(**ends, readout_format=f".{decimals}f")


def steps(label: str, options: Options, value: Any) -> widgets.ValueWidget:
    """A slider over a few chosen values, or over a mapping from what is shown to the value."""
    return widgets.SelectionSlider(options=options, value=value, description=label)


def choice(label: str, options: Options, value: Any) -> widgets.ValueWidget:
    """A drop-down list, for options that have no order."""
    return widgets.Dropdown(options=options, value=value, description=label)


def value_of(control: Any) -> Any:
    """Where a control stands."""
    is_sum = isinstance(control, widgets.FloatSlider)
    return round(control.value, DIGITS) + 0 if is_sum else control.value


class Stops(NamedTuple):
    """The places where a control can stand, as they are shown and as `draw` gets them."""

    label: str
    is_slider: bool
    texts: list[str]
    values: list[Any]

    @classmethod
    def of(cls, control: Any) -> "Stops":
        """A slider that Python has set between two steps gains a stop there."""
        label = control.description
        if isinstance(control.value, bool) and not hasattr(control, "options"):
            return cls(label, False, ["no", "yes"], [False, True])
        if hasattr(control, "options"):
            options = list(control._options_labels), list(control._options_values)
            return cls(label, isinstance(control, widgets.SelectionSlider), *options)
        if not isinstance(control, widgets.IntSlider | widgets.FloatSlider):
            raise TypeError(
                f"An explorer can't show a {type(control).__name__}: use slider, steps or choice."
            )
        count = int(round((control.max - control.min) / control.step, DIGITS)) + 1
        if count > MOST_STOPS:
            raise ValueError(f"{label!r} has {count:,} steps, and at most {MOST_STOPS:,} fit.")
        grid = (round(control.min + step * control.step, DIGITS) + 0 for step in range(count))
        texts = {value_of(control): f"{control.value:g}"}
        texts |= {value: format(value, control.readout_format) for value in grid}
        return cls(label, True, [texts[value] for value in sorted(texts)], sorted(texts))

    def index_of(self, control: Any) -> int:
        """The number of the stop at which the control stands."""
        return (
            control.index if hasattr(control, "options") else self.values.index(value_of(control))
        )

    def for_player(self) -> dict[str, Any]:
        """All but the values, which stay in Python."""
        return {"label": self.label, "isSlider": self.is_slider, "texts": self.texts}
