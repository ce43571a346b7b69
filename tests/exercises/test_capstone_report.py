"""How a capstone report is recognised, and whether its model answer is true."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter

from lecture_lib.course.checks import read_checks
from lecture_tools.notebooks import read_notebook, sources
from tests.support import REPORT, ROOT
from tests.support.first_release import released

LESSON = "notebooks/26_your_own_data.ipynb"
[CHECK] = read_checks(ROOT / "exercises" / "checks" / f"{REPORT}.json")


def is_known(text):
    return all(sign in text for sign in CHECK.known_by)


@pytest.mark.parametrize("read", [released, lambda path: (ROOT / path).read_text("utf-8")])
def test_the_lesson_is_known_by_its_code_by_its_text_and_as_a_page(read):
    lesson = nbformat.reads(read(LESSON), 4)
    for kind in ("code", "markdown"):
        assert is_known(" ".join(text for own, text in sources(lesson) if own == kind))
    page, _ = HTMLExporter().from_notebook_node(lesson)
    assert is_known(BeautifulSoup(page, "html.parser").get_text())


def test_no_exercise_and_no_other_lesson_is_taken_for_a_report():
    files = [*ROOT.glob("exercises/*.ipynb"), *ROOT.glob("notebooks/*.ipynb")]
    assert [file for file in files if is_known(file.read_text("utf-8"))] == [ROOT / LESSON]


def test_the_rubric_adds_up():
    assert sum(CHECK.rubric.values()) == CHECK.points == 20


def test_the_model_answers_figures_are_the_lessons():
    def figures(text):
        return set(re.findall(r"\d+(?:\.\d+)?", text))

    cells = read_notebook(ROOT / LESSON).cells
    outputs = [out for cell in cells for out in cell.get("outputs", [])]
    printed = " ".join(out.get("text") or out.data.get("text/plain", "") for out in outputs)
    assert any("the best stop 0.203" in cell.source for cell in cells)
    assert figures(CHECK.worked) - figures(printed) == {"26", "1989", "1980", "0.203"}
    assert "logistic regression at threshold 0.4 beats every constant prediction" in printed
    assert "No id, copied row, sign of time order or giveaway was found" in printed
