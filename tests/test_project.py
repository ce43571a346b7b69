"""Promises about the project as a whole."""

import ast
import json
import re
from itertools import pairwise

import pytest

from lecture_lib.course.checks import read_checks
from lecture_tools.notebooks import read_notebook, sources
from tests.support import EXERCISES, LESSONS, ROOT

LIBRARY = ROOT / "lecture_lib"
NOTEBOOKS = [f for d in ("notebooks", "exercises", "solutions") for f in ROOT.glob(f"{d}/*.ipynb")]


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_go_one_way():
    widgets = ("lecture_lib.explorers", "lecture_lib.course", "ipywidgets")
    pictures = ("lecture_lib.plots", "lecture_lib.display", "matplotlib", "IPython")
    banned_in = {
        "course": ("lecture_lib.explorers", "ipywidgets", *pictures),
        "explorers": ("lecture_lib.course", "matplotlib.pyplot"),
        "plots": (*widgets, "matplotlib.pyplot"),
        "display.py": widgets,
    }
    for file in LIBRARY.rglob("*.py"):
        banned = banned_in.get(file.relative_to(LIBRARY).parts[0], widgets + pictures)
        assert not [n for n in imports_of(file) if n.startswith((*banned, "lecture_tools"))], file
    # The gradebook is decoded as a learner's table is.
    for_tools = ("lecture_lib.course", "lecture_lib.wording", "lecture_lib.datasets.text_files")
    for file in ROOT.glob("lecture_tools/**/*.py"):
        ours = [name for name in imports_of(file) if name.startswith("lecture_lib")]
        assert all(name.startswith(for_tools) for name in ours), file


def test_every_link_leads_somewhere():
    texts = {
        file: file.read_text("utf-8") for file in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    }
    for file in NOTEBOOKS:
        prose = [text for kind, text in sources(read_notebook(file)) if kind == "markdown"]
        texts[file] = "\n".join(prose)
    for file, text in texts.items():
        for target in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+)[#)]", text):
            assert (file.parent / target).exists(), f"{file.name}: {target}"


@pytest.mark.parametrize(("lesson", "following"), list(pairwise([*LESSONS, None])))
def test_a_lesson_leads_on_and_shows_its_pictures_before_it_is_run(lesson, following):
    file = ROOT / "notebooks" / f"{lesson}.ipynb"
    text = file.read_text("utf-8")
    assert f"(../exercises/{lesson}.ipynb)" in text
    assert following is None or f"({following}.ipynb)" in text
    assert "application/vnd.jupyter.widget" not in text and "data-link" not in text
    assert file.stat().st_size < 10**6
    outputs = [out for cell in read_notebook(file).cells for out in cell.get("outputs", [])]
    pictures = [out for out in outputs if "image/png" in out.get("data", {})]
    assert pictures and all(out.metadata["image/png"]["alt"] for out in pictures)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_try_this_has_as_many_folded_answers_as_questions(lesson):
    cells = [text for _, text in sources(read_notebook(ROOT / "notebooks" / f"{lesson}.ipynb"))]
    tries = [found[1] for text in cells if (found := re.search(r"(?is)try\s+this(.*)", text))]
    assert tries
    for text in tries:
        questions, answers = text.split("</details>")[0].split("<summary>Answers</summary>")
        numbers = re.findall(r"(?m)^\d\. ", questions)
        assert numbers and numbers == re.findall(r"(?m)^\d\. ", answers)


def test_released_tasks_keep_their_ids_and_their_answers():
    """Learners keep answered notebooks, so released_tasks.json may only ever gain lines."""
    released = json.loads((ROOT / "tests" / "released_tasks.json").read_text("utf-8"))
    checks = [
        variant
        for exercise in EXERCISES
        for check in read_checks(ROOT / f"exercises/checks/{exercise}.json")
        for variant in check.family()
    ]
    current = {c.id: [c.cases[0] if c.cases else None, c.expected[0]] for c in checks}
    assert current.keys() == released.keys()
    for task, first_case_and_answer in released.items():
        assert json.dumps(current[task]) == json.dumps(first_case_and_answer), task
