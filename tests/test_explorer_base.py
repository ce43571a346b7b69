"""An explorer as Python sees it."""

import io
import sys

import ipywidgets as widgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from PIL import Image

from lecture_lib import plots
from lecture_lib.explorers.controls import Stops, slider
from lecture_lib.plots import palette
from lecture_lib.plots.canvas import key
from lecture_lib.plots.marks import STAR
from tests.support.explorers import Bar, assert_lively, move, page_of, picture_of, recording_in


def test_frames_leave_no_trace():
    assert_lively(Bar())


def test_two_explorers_are_independent_and_leave_no_figure_open():
    one, other = Bar(), Bar()
    before = picture_of(other)
    move(one, height=3)
    assert picture_of(one) != before == picture_of(other)
    pyplot = sys.modules.get("matplotlib.pyplot")
    assert pyplot is None or not pyplot.get_fignums()


def test_a_frame_that_fails_is_raised_in_python_and_leaves_no_trace():
    explorer = Bar()
    with pytest.raises(ZeroDivisionError):
        move(explorer, height=2)
    move(explorer, height=1)
    assert picture_of(explorer) == picture_of(Bar())


def test_the_still_is_a_true_png_of_where_the_controls_stand_at_twice_its_shown_size():
    explorer = Bar()
    move(explorer, height=3)
    data, metadata = explorer._repr_mimebundle_()
    image = Image.open(io.BytesIO(data["image/png"]))
    assert image.width == 2 * metadata["image/png"]["width"]
    top_of_bar = image.convert("RGB").getpixel((image.width // 2, image.height // 8))
    assert top_of_bar == (255, 0, 0)
    assert data["text/plain"] == "A bar."
    assert "<p>&lt;b&gt;1.0</p>" in data["text/html"] and 'data-start="3,0"' in data["text/html"]


def test_a_slider_set_between_its_steps_is_shown_there():
    explorer = Bar()
    explorer.controls["top"].step = 2
    move(explorer, top=4)
    page = page_of(explorer)
    assert recording_in(page)["controls"][1]["texts"] == ["3", "4", "5"]
    assert 'data-start="1,1"' in page


@given(st.integers(-30, 30), st.integers(1, 40), st.sampled_from([0.01, 0.05, 0.1, 0.25]))
def test_a_sliders_stops_are_the_numbers_that_it_shows(first, count, step):
    low, high = round(first * step, 2), round((first + count) * step, 2)
    stops = Stops.of(slider("x", low, high, step, high))
    assert stops.values == [float(text) for text in stops.texts]
    np.testing.assert_allclose(stops.values, np.linspace(low, high, count + 1), atol=1e-12)
    assert not [text for text in stops.texts if text.startswith("-") and float(text) == 0]


@pytest.mark.parametrize(
    ("control", "cause"),
    [(widgets.Text(), "can't show a Text"), (slider("x", 0, 10**9, 1, 0), "at most 10,001")],
)
def test_a_control_that_cannot_be_played_is_refused(control, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Stops.of(control)


def test_every_colour_stands_out_in_the_dark_theme():
    def luminance(colour):  # as WCAG 2 defines it
        rgb = np.array(to_rgb(palette.on_dark(colour)))
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722]

    assert palette.on_dark("#ffffff") == "#111111"  # the player's ground
    inks = [*palette.CLASSES, palette.TRAINING, palette.VALIDATION, palette.TEST, palette.GUIDE]
    for ink in [*inks, palette.CHOSEN]:
        assert (luminance(ink) + 0.05) / (luminance("#ffffff") + 0.05) >= 3, ink


def test_a_key_lists_what_is_drawn_and_then_the_looks_without_drawing_them():
    _, ax = plots.figure("A line.")
    [line] = ax.plot([1, 2], label="drawn")
    key(ax, {"best": STAR, "area": {"facecolor": "red"}})
    legend = ax.get_legend()
    assert [text.get_text() for text in legend.texts] == ["drawn", "best", "area"]
    _, star, area = legend.legend_handles
    assert isinstance(star, Line2D) and star.get_marker() == "*"
    assert isinstance(area, Patch) and area.get_facecolor() == (1, 0, 0, 1)
    assert list(ax.lines) == [line] and not ax.patches
