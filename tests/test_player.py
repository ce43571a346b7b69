"""The player on a page of its own, with no kernel and no network."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import choice, slider
from lecture_lib.explorers.player import shelf
from lecture_lib.explorers.threshold import ThresholdExplorer
from lecture_lib.plots.details import Details
from tests.support.explorers import Bar, page_of
from tests.support.player import play

MARKUP = '</script><img src=x onerror="document.title=1"> &amp; $5 or $6 x="1.2345" fill: #123456'


class Sketch(Explorer):
    """One of everything that the player can show."""

    def __init__(self, word="word"):
        self.word = word
        controls = {
            "x": slider("Across", 0, 1, 0.1, 0.5),
            "y": slider("Up", 0, 4, 1, 2),
            "shape": choice(f"Shape {word}", ["plain", "striped", word], "plain"),
        }
        super().__init__(f"A sketch of {word}.", controls, panels=2)

    def draw_background(self):
        for ax in self.axes:
            ax.set(xlim=(0, 1), ylim=(0, 4))
        spots = [((0.1, 3, 0.2, 0.5), "first\nspot"), ((0.6, 3, 0.2, 0.5), self.word)]
        self.axes[1].add_artist(Details(spots, self.axes[1].transData))
        self.axes[1].text(0, 1, self.word, parse_math=False, in_layout=False)

    def draw(self, x, y, shape):
        plane, curve = self.axes
        plane.axvspan(0, 1, facecolor="white", hatch="//" if shape == "striped" else None)
        self.draggable(plane, x="x", y="y")
        self.draggable(curve, x=("x", np.square(self.stops("x"))))
        return f"{x} {y} {shape}"


@pytest.fixture(scope="module")
def sketch(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(shelf.RECORD_INTO, str(tmp_path_factory.mktemp("shelf")))
        return page_of(Sketch(MARKUP))


@pytest.fixture
def show(browser, tmp_path):
    def show(html, **options):
        options = {"viewport": {"width": 1280, "height": 720}, "offline": True} | options
        return play(browser.new_page(**options), html, tmp_path / "page.html")

    yield show
    for context in browser.contexts:
        context.close()


def test_controls_have_names_and_values_and_replace_the_still(show, sketch):
    player = show(sketch)
    across = player.inside.get_by_role("slider", name="Across", exact=True)
    across.press("ArrowRight")
    expect(across).to_have_attribute("aria-valuetext", "0.6")
    player.inside.get_by_role("combobox", name="Shape").press("ArrowDown")
    expect(player.status).to_have_text("0.6 2 striped")
    expect(player.frame.page.locator("img")).to_be_hidden()


def test_a_point_and_a_line_follow_the_pointer_to_the_nearest_stop(show, sketch):
    player, explorer = show(sketch), Sketch(MARKUP)
    width, height = explorer.axes[0].bbox.size / 2
    player.drag(0, right=0.32 * width, down=0.23 * height)
    expect(player.status).to_have_text("0.8 1 plain")
    player.drag(1, right=(0.08 - 0.64) * explorer.axes[1].bbox.width / 2)  # 0.3² is the nearest
    expect(player.status).to_have_text("0.3 1 plain")
    player.drag(0, right=2 * width, down=-0.9 * height)
    expect(player.status).to_have_text("1.0 4 plain")


def test_a_finger_drags_on_a_phone_where_the_panels_stand_under_each_other(show, sketch):
    player = show(sketch, viewport={"width": 390, "height": 844}, has_touch=True)
    first, second = (panel.bounding_box() for panel in player.inside.locator(".panel").all())
    assert second["y"] >= first["y"] + first["height"]
    box, page = player.grips.first.bounding_box(), player.frame.page
    touch = page.context.new_cdp_session(page)
    for kind, down in [("touchStart", 10), ("touchMove", 60), ("touchMove", 200)]:
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + down}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(player.status).to_have_text("0.5 0 plain")


@pytest.mark.parametrize("way", ["hover", "tap", "focus"])
def test_details_appear_and_the_arrow_keys_go_through_them(show, sketch, way):
    player = show(sketch, has_touch=True)
    spot, tip = player.inside.get_by_role("img", name="first spot"), player.inside.locator(".tip")
    getattr(spot, way)()
    expect(tip).to_be_visible()
    assert tip.inner_text() == "first\nspot"
    spot.press("ArrowRight")
    expect(tip).to_have_text(MARKUP)


@pytest.mark.parametrize("ink", ["black", "white"])
def test_hatching_shows_in_the_pages_theme(show, sketch, ink):
    player = show(f'<div style="color: {ink}">{sketch}</div>')
    player.controls[2].select_option(label="striped")
    grey = np.asarray(Image.open(io.BytesIO(player.picture.screenshot())).convert("L"))
    ground, line = (255 if ink == "black" else 17), grey[40, 100:300]
    assert np.median(line) == ground
    assert np.count_nonzero(np.diff(abs(line.astype(int) - ground) > 60)) > 20


def test_full_screen_has_large_type_and_shows_everything(show, sketch):
    player = show(sketch, viewport={"width": 1920, "height": 1080})
    label = player.picture.locator("text").first
    small = label.bounding_box()["height"]
    player.inside.get_by_role("button", name="Full screen").click()
    expect(player.inside.locator(":fullscreen")).to_have_count(1)
    assert label.bounding_box()["height"] > 2 * small
    words = player.status.bounding_box()
    assert words["height"] > 40 and words["y"] + words["height"] <= 1080
    player.drag(0, right=2000)
    expect(player.status).to_have_text("1.0 2 plain")
    player.inside.get_by_role("button", name="Leave full screen").click()
    expect(player.inside.locator(":fullscreen")).to_have_count(0)


def test_users_text_stays_text(show, sketch):
    player = show(sketch)
    player.controls[2].press("End")
    assert player.status.text_content() == f"0.5 2 {MARKUP}"
    assert MARKUP in player.picture.locator("text").all_text_contents()
    assert player.picture.get_attribute("aria-label") == f"A sketch of {MARKUP}."
    assert player.inside.locator("img").count() == 0
    assert player.frame.page.locator("img").count() == 1  # the still


def test_without_scripts_the_still_and_its_sentence_say_what_to_do(browser, sketch):
    with browser.new_page(java_script_enabled=False) as page:
        page.set_content(sketch)
        expect(page.get_by_alt_text("A sketch of")).to_be_visible()
        assert page.inner_text("body").split("\n")[-3:] == [
            "0.5 2 plain",
            "",
            "This is a still picture. To move it, run the cells down to this one in JupyterLab.",
        ]


def test_a_position_that_nobody_can_draw_takes_the_control_back(show, monkeypatch):
    monkeypatch.setattr(shelf, "SECONDS", 0)
    player = show(page_of(ThresholdExplorer([0, 1], [0.2, 0.7])))
    player.control("Threshold").press("End")
    expect(player.notice).to_contain_text("run the cells down to this one")
    expect(player.control("Threshold")).to_have_attribute("aria-valuetext", "0.50")
    expect(player.status).to_contain_text("At threshold 0.50")


def test_a_frame_that_fails_shows_its_error_and_no_picture(show, monkeypatch):
    monkeypatch.setattr(shelf, "SECONDS", 60)
    player = show(page_of(Bar()))
    player.control("Height").press("ArrowRight")
    expect(player.notice).to_contain_text("This explorer failed. ZeroDivisionError")
    expect(player.picture).to_be_hidden()
    player.control("Height").press("ArrowRight")
    expect(player.status).to_have_text("<b>1.0")
    expect(player.notice).to_be_empty()
