"""Every explorer in the library, as each lesson that shows it makes it."""

import io
import json
import math
import pkgutil
import re
from importlib import import_module

import numpy as np
import pytest
from PIL import Image, ImageFilter
from scipy.ndimage import maximum_filter, minimum_filter

from lecture_lib import explorers
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.own_data import StudyExplorer
from lecture_lib.explorers.player.shelf import SHELF
from lecture_lib.explorers.threshold import ThresholdExplorer
from tests.support import LESSONS, ROOT
from tests.support.explorers import assert_lively, move, page_of, recording_in
from tests.support.lessons import run_cells
from tests.support.player import play

EXPLORERS = {
    value
    for module in pkgutil.iter_modules(explorers.__path__, "lecture_lib.explorers.")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, type) and issubclass(value, Explorer) and value is not Explorer
}
SOURCES = [(ROOT / "notebooks" / f"{lesson}.py").read_text("utf-8") for lesson in LESSONS]
NEARBY, ALIKE = (9, 9, 1), 90
PICTURE_ALONE = "<style>.grip, header { display: none } body { padding: 0 }</style>"


def made_by_lessons(kind):
    if kind is StudyExplorer:  # its lesson displays it through a function
        return [StudyExplorer(run_cells(26, "explore(study)").study)]
    call = f"{kind.__name__}("
    return [run_cells(n, call).shown for n, source in enumerate(SOURCES) if f"\n{call}" in source]


@pytest.fixture(scope="module", params=sorted(EXPLORERS, key=lambda kind: kind.__name__))
def made(request):
    explorers = made_by_lessons(request.param)
    assert explorers, "No lesson shows it."
    assert all(type(explorer) is request.param for explorer in explorers)
    return explorers


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(device_scale_factor=2, offline=True)


def test_it_is_lively(made):
    for explorer in made:
        assert_lively(explorer)


def test_its_lesson_stores_every_position_of_todays_code(made):
    stored = "".join((ROOT / f"notebooks/{lesson}.ipynb").read_text("utf-8") for lesson in LESSONS)
    for explorer in made:
        html = page_of(explorer)
        [name] = re.findall(r'data-shelf="(.*?)"', html)
        assert name, "Its recording is out of date: run `lecture build`."
        assert json.loads((SHELF / f"{name}.json").read_bytes())["packed"] in stored
        stops = [explorer.stops(control) for control in explorer.controls]
        assert len(recording_in(html)["frames"]) == math.prod(map(len, stops))


def difference(one, other):
    """The most, out of 255, by which a pixel differs from all within 2 px on the other picture.

    A browser and Agg smooth edges differently, and only Agg snaps them to whole pixels.
    """
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in (one, other)]
    soft = (image.crop((0, 0, *images[0].size)).filter(ImageFilter.BoxBlur(2)) for image in images)
    pixels = [np.asarray(image, dtype=np.int16)[:-2, :-2] for image in soft]
    return max(
        np.maximum(a - maximum_filter(b, NEARBY), minimum_filter(b, NEARBY) - a).max()
        for a, b in (pixels, pixels[::-1])
    )


def test_its_recorded_frames_look_as_matplotlib_draws_them(made, page, tmp_path):
    rng = np.random.default_rng(0)
    for explorer in made:
        player = play(page, page_of(explorer), tmp_path / "page.html")
        player.picture.evaluate("(el, css) => { document.head.innerHTML += css }", PICTURE_ALONE)
        start, first, from_first = explorer.values, explorer.figure.png(), []
        for _ in range(3):
            for name, control in zip(explorer.controls, player.controls, strict=True):
                stop = int(rng.integers(len(explorer.stops(name))))
                player.set(control, stop)
                explorer.controls[name].value = explorer.stops(name)[stop]
            assert player.status.text_content() == explorer.sentence
            explorer.scene.paint()
            played = player.picture.screenshot()
            assert difference(explorer.figure.png(), played) < ALIKE, explorer.values
            from_first.append(difference(first, played))
        assert max(from_first) > ALIKE, "The comparison can't even tell two frames apart."
        move(explorer, **start)


@pytest.mark.parametrize(
    ("y", "probabilities", "cause"),
    [([1, 1], [0.2, 0.7], "both classes"), ([0, 1], [-3, 2], "between 0 and 1")],
)
def test_the_threshold_explorer_refuses_what_its_slider_cannot_show(y, probabilities, cause):
    with pytest.raises(ValueError, match=cause):
        ThresholdExplorer(y, probabilities)
