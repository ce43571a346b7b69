"""Few of the course's kernels run at once, and the learner loses nothing by it."""

import time

import nbformat
import pytest
from playwright.sync_api import expect

from lecture_tools.notebooks import KERNEL, new_notebook, write_notebook
from tests.support.browser import PATIENCE, Lab, lab_server
from tests.support.first_release import released

LANDING = "notebooks/00_start_here"
NOTICE = "Your cells and answers are kept"
UNTIL_TOLD = "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kernels")


@pytest.fixture(scope="module")
def server(folder):
    with lab_server(folder) as server:
        (folder / "settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings").unlink()
        yield server  # on JupyterLab's own settings for notebooks


@pytest.fixture
def window(browser, server, folder):
    """A window with no tab and no kernel. a to d are the course's notebooks, `own` is not."""
    course = folder / "my cöurse"
    cells = [nbformat.v4.new_code_cell(code) for code in ("x = 6", "print('it is', x * 7)")]
    for name in [LANDING, *"abcd"]:
        write_notebook(new_notebook(cells), course / f"{name}.ipynb")
    own = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    write_notebook(own, course / "own.ipynb")
    with browser.new_context() as context:
        window = Window(context.new_page(), server)
        window.expect_kernels(LANDING)
        window.clear()
        yield window
        for other in context.pages[1:]:
            other.close()
        window.clear()


class Window(Lab):
    """A learner who leaves tabs open."""

    def show(self, name):
        """Bring a notebook to the front, without waiting for its kernel."""
        self.page.evaluate(
            """async path => {
                window.panel = await jupyterapp.commands.execute('docmanager:open', {path});
                await panel.context.ready;
            }""",
            f"{name}.ipynb",
        )
        self.page.wait_for_function("jupyterapp.shell.currentWidget === panel")
        self.notebook = self.page.locator(f"#{self.page.evaluate('panel.id')}")

    def read(self, *names):
        for name in names:
            self.show(name)
            self.page.wait_for_function("panel.sessionContext.session?.kernel?.status === 'idle'")

    def run(self, *names):
        for name in names:
            self.show(name)
            self.run_all()
            expect(self.notebook).to_contain_text("it is 42")

    def close_tab(self):
        self.page.evaluate("() => panel.dispose()")

    def clear(self):
        self.page.evaluate(
            """async () => {
                for (const panel of [...jupyterapp.shell.widgets('main')]) panel.dispose();
                await jupyterapp.serviceManager.sessions.shutdownAll();
            }"""
        )
        self.wait_until(lambda: ".ipynb" not in self.saved_layout(), self.saved_layout)

    def api(self, topic):
        address = f"{self.server['url']}{topic}?token={self.server['token']}"
        return self.page.request.get(address).json()

    def saved_layout(self):
        data = self.api("lab/api/workspaces/default")["data"]
        return str(data.get("layout-restorer:data", {}).get("main"))

    def kernels(self):
        return sorted(
            session["path"].removesuffix(".ipynb") for session in self.api("api/sessions")
        )

    def expect_kernels(self, *names):
        self.wait_until(lambda: self.kernels() == sorted(names), self.kernels)

    def wait_until(self, is_so, describe):
        deadline = time.monotonic() + PATIENCE / 1000
        while not is_so():
            assert time.monotonic() < deadline, describe()
            self.page.wait_for_timeout(100)

    def reload(self):
        """Reload the page, once JupyterLab has stored which tab is in front."""
        front = f"'current': 'notebook:{self.page.evaluate('panel.context.path')}'"
        self.wait_until(lambda: front in self.saved_layout(), self.saved_layout)
        self.page.reload()
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("() => jupyterapp.restored.then(() => null)")


def test_the_least_missed_kernel_stops_and_its_notebook_loses_nothing(window):
    notices = window.page.locator(".jp-Notification-Toast-info", has_text=NOTICE)
    window.run("a", "b")
    window.type_into("x = 6", "x = 7  # not saved")
    window.read("a", "c")
    window.expect_kernels("a", "c")  # a was shown after b
    window.run("d")
    window.expect_kernels("a", "d")  # nothing was run in c
    assert notices.count() == 0

    window.show("b")
    expect(notices).to_have_count(1)
    window.expect_kernels("b", "d")
    expect(window.notebook).to_contain_text("x = 7  # not saved")
    expect(window.notebook).to_contain_text("it is 42")
    window.run_all()
    expect(window.notebook).to_contain_text("it is 49")

    window.show("a")
    window.type_into("x = 6", "x = 8")
    window.run_all()  # at once, while its new kernel starts
    expect(window.notebook).to_contain_text("it is 56")
    assert window.page.locator(".jp-Dialog").count() == 0


def test_closed_tabs_count_after_a_reload_and_restored_tabs_start_no_kernel(window):
    window.run("a")
    window.close_tab()
    window.run("b")
    window.reload()
    window.run("c")
    window.expect_kernels("b", "c")
    window.show("a")
    expect(window.page.get_by_text(NOTICE)).to_be_visible()

    window.page.evaluate("() => jupyterapp.serviceManager.sessions.shutdownAll()")
    window.reload()
    tabs = window.page.evaluate(
        """async () => {
            const panels = [...jupyterapp.shell.widgets('main')].filter(panel => panel.context);
            await Promise.all(panels.map(panel => panel.sessionContext.ready));
            return panels.length;
        }"""
    )
    assert tabs == 3
    window.expect_kernels("a")
    window.read("c")
    window.expect_kernels("a", "c")


def test_busy_kernels_are_kept_until_they_are_done(window, folder):
    for name in "ab":
        window.show(name)
        window.type_into("x = 6", f"x = 6\nprint('begun', x)\n{UNTIL_TOLD}")
        window.page.evaluate("() => void jupyterapp.commands.execute('notebook:run-all-cells')")
        expect(window.notebook).to_contain_text("begun 6")
        if name == "a":
            window.close_tab()
    window.run("c", "d")
    window.expect_kernels("a", "b", "d")
    (folder / "my cöurse" / "go").touch()
    window.wait_until(lambda: len(window.kernels()) == 2, window.kernels)
    window.show("b")
    expect(window.notebook).to_contain_text("it is 42")


def test_kernels_on_show_in_another_window_and_the_learners_own_are_kept(window, folder):
    old = released("exercises/00_start_here.ipynb")
    (folder / "my cöurse" / "released.ipynb").write_text(old, encoding="utf-8")
    window.read("own", "released", "a")
    second = Window(window.page.context.new_page(), window.server)
    second.expect_kernels("own", "a", LANDING)
    second.run("b")
    window.expect_kernels("own", "a", "b")
