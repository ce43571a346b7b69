"""A task's question, as the pages and tables quote it."""

import re
from functools import lru_cache

from markupsafe import Markup

from lecture_tools.teaching.reports.rendering import markdown
from lecture_tools.teaching.results.grades import TaskMark
from lecture_tools.teaching.results.outline import Question, options_in

HEADING = re.compile(r"#+ +(.*)\s*")
POINTS = re.compile(r" \([\d.]+ points?\)$")
CHOICE = re.compile(r"option \((\w)\)")


def heading_of(question: Question) -> str:
    """Without its points, which the pages give as they now stand."""
    found = HEADING.match(question.text)
    return POINTS.sub("", found[1].strip()) if found else f"Task {question.number} ({question.id})"


@lru_cache(maxsize=4096)
def body_of(text: str) -> Markup:
    """All but the heading. Many students share a question, so it is rendered once."""
    found = HEADING.match(text)
    body = text[found.end() :] if found else text
    return markdown(body) if body.strip() else Markup()


def chosen_option(task: TaskMark) -> str:
    """The words of a wrong choice. The student's own question may have other letters."""
    found = CHOICE.fullmatch(task.answer.judgement.mistake)
    return options_in(task.answer.question or task.question.text).get(found[1], "") if found else ""
