"""The docs' examples run, and so does all that the first release showed its users."""

import ast
import re
from functools import partial

import distributed
import jupytext
import pytest

from tests.support import ROOT
from tests.support.first_release import RELEASED_LESSONS, released

PAGES = [
    file.relative_to(ROOT).as_posix() for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
]


def examples_in(text):
    # The example of a task is a part of an exercise, which only the build can run.
    return [code for code in re.findall(r"```python\n(.*?)```", text, re.S) if "Task:" not in code]


def code_of(source):
    cells = jupytext.reads(source, "py:percent").cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Threads as workers: a new process would import the test runner again.
    local = partial(distributed.Client, processes=False, dashboard_address=None)
    monkeypatch.setattr(distributed, "Client", local)


@pytest.mark.parametrize(
    "page", sorted(page for page in PAGES if examples_in((ROOT / page).read_text("utf-8")))
)
def test_a_pages_examples_run_in_turn(page, capsys):
    exec("\n".join(examples_in((ROOT / page).read_text("utf-8"))), names := {})
    assert capsys.readouterr().out or names.keys() & {"result", "table"}


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/own-data.md"])
def test_the_first_releases_example_runs(page, capsys):
    exec(examples_in(released(page))[0], names := {})
    assert capsys.readouterr().out or 0.5 < names["result"].mean < 1


@pytest.mark.parametrize("lesson", RELEASED_LESSONS)
def test_the_first_releases_lesson_runs_and_its_solution_finds_its_imports(lesson, capsys):
    exec(code_of(released(f"notebooks/{lesson}.py")), names := {})
    assert capsys.readouterr().out or "ThresholdExplorer" in names  # lesson 00 only draws
    solution = ast.walk(ast.parse(code_of(released(f"solutions/{lesson}.py"))))
    imports = [node for node in solution if isinstance(node, ast.Import | ast.ImportFrom)]
    exec("\n".join(map(ast.unparse, imports)), names := {})
    assert callable(names["load_checks"])
