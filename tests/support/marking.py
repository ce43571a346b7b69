"""The page of `lecture mark`, in the real JupyterLab, as a marker uses it."""

from contextlib import contextmanager

import psutil
from playwright.sync_api import expect

from tests.support.browser import PATIENCE, lab_server


@contextmanager
def marking_server(results, scratch):
    """Run `lecture mark`. On leaving it is asked to end, and so brings the reports up to date."""
    with lab_server(scratch, words=("mark", results)) as server:
        yield server
        command = psutil.Process(server["pid"])
        command.terminate()
        assert command.wait(PATIENCE / 1000) == 0, (scratch / "lab.log").read_text()


@contextmanager
def marking(browser, results, scratch):
    """A `Marker` who has just run `lecture mark RESULTS`."""
    with marking_server(results, scratch) as server, browser.new_page() as page:
        yield Marker(page, server)


class Marker:
    """One browser tab. `frame` is the marking page, and `work` the student's work within it."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.set_default_timeout(PATIENCE)
        page.goto(f"{server['url']}?token={server['token']}")
        self.frame = page.frame_locator("#lecture-marking iframe")
        self.work = self.frame.frame_locator("#work").locator("body")
        self.wait()

    def __getitem__(self, element_id):
        return self.frame.locator(f"#{element_id}")

    def wait(self):
        expect(self.frame.locator("body")).to_have_attribute("aria-busy", "false")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait()

    def go_to(self, task, student):
        """With names shown, open a student's or a group's answer to the task with this id."""
        if self["hide"].get_attribute("aria-pressed") == "true":
            self.press("h")
        for menu, text in {"task": f": {task} (", "answer": f"{student} ·"}.items():
            option = self[menu].locator("option", has_text=text).first
            self[menu].select_option(option.get_attribute("value"))
            self.wait()

    def mark(self, task, student, keys="", *, points=None, comment=""):
        """Press the `keys` of rubric items, type points over their sum, comment, and save."""
        self.go_to(task, student)
        self.press(*keys)
        for key, text in {"p": "" if points is None else str(points), "c": comment}.items():
            if text:
                self.press(key, "ControlOrMeta+a")
                self.page.keyboard.insert_text(text)
                self.press("Escape")
        self.press("Enter")
        assert self["status"].inner_text().startswith("Saved"), self["problem"].inner_text()
