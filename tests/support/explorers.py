"""What every explorer has to pass."""

import base64
import gzip
import json
import re
import warnings
from itertools import combinations, product

import ipywidgets as widgets
from matplotlib.text import Text

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider


class Bar(Explorer):
    """An author's own explorer, which fails at height 2."""

    rescaled_by = ("top",)

    def __init__(self):
        controls = {"height": slider("Height", 0, 3, 1, 1), "top": slider("Top", 3, 5, 1, 3)}
        super().__init__("A bar.", controls, panels=1)

    def draw_background(self, top):
        self.axes[0].set(xlim=(-1, 1), ylim=(0, top))

    def draw(self, height, top):
        self.axes[0].bar(0, height, color="red")
        return f"<b>{1 / (height - 2)}"


def page_of(explorer):
    return explorer._repr_mimebundle_()[0]["text/html"]


def recording_in(page):
    [packed] = re.findall(r"recording&quot;&gt;([\w+/=]+)", page)
    return json.loads(gzip.decompress(base64.b64decode(packed)))


def ends(control):
    """Both ends of a slider, or every option of a list."""
    if not hasattr(control, "options"):
        return [control.min, control.max]
    values = list(control._options_values)
    return values if isinstance(control, widgets.Dropdown) else [values[0], values[-1]]


def move(explorer, **values):
    """Set controls by name, and return the live sentence."""
    for name, value in values.items():
        explorer.controls[name].value = value
    return explorer.sentence


def assert_legible(figure):
    """No title, axis label, legend or text on the axes is cut off or overlaps another."""
    texts = []
    for ax in figure.axes:
        labels = [ax.xaxis.label, ax.yaxis.label] if ax.axison else []
        texts += [ax.title, *labels, *ax.texts, *(ax.get_legend().texts if ax.get_legend() else [])]
    shown = [t for t in texts if t.get_text() and t.get_visible()]
    boxes = [(t.get_text(), Text.get_window_extent(t).padded(-1)) for t in shown]
    for text, box in boxes:
        assert figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max), f"cut: {text!r}"
    for (one, box), (other, other_box) in combinations(boxes, 2):
        assert not box.overlaps(other_box), f"{one!r} overlaps {other!r}"


def picture_of(explorer):
    """The fragments that the player would show now."""
    return str(explorer.scene.layers())


def assert_lively(explorer):
    """Each control changes the picture, and every mix of their ends gives a sound frame."""
    controls, start, first = explorer.controls, explorer.values, picture_of(explorer)
    assert 1 <= len(controls) <= 4
    assert explorer.figure.description
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", ResourceWarning)  # other tests' garbage, collected now
        for name, control in controls.items():
            pictures = {first}
            for value in ends(control):
                control.value = value
                pictures.add(picture_of(explorer))
            assert len(pictures) > 1, f"{name} does not change the picture"
            control.value = start[name]
        for corner in product(*map(ends, controls.values())):
            sentence = move(explorer, **dict(zip(controls, corner, strict=True)))
            assert sentence and not re.search(r"\b(nan|inf|None)\b", sentence), sentence
            explorer.scene.paint()
            assert_legible(explorer.figure)
        move(explorer, **start)
        for name, control in controls.items():
            if isinstance(control, widgets.FloatSlider):  # Python may set it between two steps
                assert move(explorer, **{name: control.min + 1.5 * control.step})
    move(explorer, **start)
    assert picture_of(explorer) == first, "earlier frames left a trace"
