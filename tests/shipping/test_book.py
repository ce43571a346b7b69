import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support import LESSONS, ROOT
from tests.support.browser import chromium
from tests.support.player import players


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The build fails on any warning."""
    folder, repository = tmp_path_factory.mktemp("book"), "https://git.example/course"
    subprocess.run([sys.executable, "-m", "book", folder, repository], cwd=ROOT, check=True)
    return (folder / "html").as_uri()


def test_the_book_plays_every_explorer_and_needs_no_other_host(site):
    trouble = []

    def note_failure(request):
        trouble.append(request.url)

    def keep_inside(route):
        note_failure(route.request)
        route.abort()

    with chromium() as browser:
        page = browser.new_page()
        page.route("http*://**", keep_inside)
        page.on("requestfailed", note_failure)
        for lesson in LESSONS:
            page.goto(f"{site}/notebooks/{lesson}.html")
            article = page.locator("article.bd-article")
            pictures = article.locator("img").all()
            assert pictures and all(" " in picture.get_attribute("alt") for picture in pictures)
            expect(article.locator(".math:not(:has(.katex)), .katex-error")).to_have_count(0)
            for player in players(article):
                player.assert_moves()
            binder = article.get_by_role("link", name="on Binder").first.get_attribute("href")
            assert "git.example" in binder and binder.endswith(f"{lesson}.ipynb")
        assert trouble == []
        page.remove_listener("requestfailed", note_failure)  # search can't read files for excerpts
        page.goto(f"{site}/reference.html")
        expect(page.locator("article.bd-article")).to_contain_text("Share of the actual positives")
        page.goto(f"{site}/search.html?q=Nemenyi")
        expect(page.locator("#search-results a[href*='19_friedman']").first).to_be_visible()
    assert trouble == []


def test_on_a_phone_every_explorer_can_be_read_and_the_page_does_not_scroll_sideways(site):
    smallest_type = """picture => Math.min(...[...picture.querySelectorAll('text')].map(text =>
        parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a))"""
    with chromium() as browser:
        phone = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
        page = browser.new_page(offline=True, **phone)
        for lesson in LESSONS:
            page.goto(f"{site}/notebooks/{lesson}.html")
            for player in players(page):
                assert player.picture.evaluate(smallest_type) >= 8, lesson
                assert player.picture.evaluate("() => document.body.scrollWidth <= innerWidth")
                before, slider = player.settle(), player.inside.locator("input").first
                for share in (0.02, 0.98):
                    slider.tap(position={"x": share * slider.bounding_box()["width"], "y": 12})
                    if player.settle() != before:
                        break
                assert player.settle() != before, lesson


def test_an_explorer_follows_the_books_theme(site):
    with chromium() as browser:
        page = browser.new_page(color_scheme="dark")
        page.goto(f"{site}/notebooks/{LESSONS[0]}.html")
        [player] = players(page)
        expect(player.inside.locator("html")).to_have_css("background-color", "rgb(17, 17, 17)")
        page.evaluate("document.documentElement.dataset.theme = 'light'")
        expect(player.inside.locator("html")).to_have_css("background-color", "rgb(255, 255, 255)")
