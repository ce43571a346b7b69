"""A page for each student, and a summary of the class."""

import json
import re
import shlex
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from lecture_lib.course.judging import out_of
from lecture_lib.wording import counted
from lecture_tools.teaching.reports.feedback import feedback_on
from lecture_tools.teaching.reports.questions import body_of, heading_of
from lecture_tools.teaching.reports.rendering import cells, markdown
from lecture_tools.teaching.reports.summary import summaries
from lecture_tools.teaching.results.grades import Grade
from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.records import Records
from lecture_tools.teaching.results.term import Term


def _with_code(text: str) -> Markup:
    """A message quotes a student's values, so of Markdown it has only `code`."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _title(outline: Outline) -> str:
    return outline.title or outline.name or "Files that are no exercise"


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("lecture_tools.teaching.reports"),
    autoescape=True,  # names and messages are the students' own text
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"counted": counted, "out_of": out_of, "with_code": _with_code}
TEMPLATES.filters |= {"title_of": _title, "heading_of": heading_of, "body_of": body_of}
TEMPLATES.filters["markdown"] = lru_cache(maxsize=1024)(markdown)


def page(template: str, **values: Any) -> bytes:
    """A file of templates/, filled in."""
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")


def feedback_page(grades: Sequence[Grade], records: Records) -> bytes:
    """One student's exercises, the last first."""
    parts = [(g, [feedback_on(task, g, records) for task in g.tasks]) for g in reversed(grades)]
    return page("feedback.html", name=grades[0].person.full_name, parts=parts)


def summary_page(term: Term, links: Mapping[Person, str]) -> bytes:
    """`links` has each student's page."""
    folder = shlex.quote(term.records.root.resolve().parent.name)
    lessons = {name: _lesson(outline) for name, outline in term.outlines.items()}
    values = {"links": links, "lessons": lessons, "notes": term.notes, "folder": folder}
    return page("summary.html", exercises=summaries(term), **values)


def _lesson(outline: Outline) -> Markup:
    """A copy within the page: a browser can't show a notebook, and JupyterLab follows no link."""
    try:
        return cells(json.loads(Path(outline.lesson).read_bytes())["cells"])
    except (OSError, ValueError, KeyError, TypeError):  # it has none, or the course has moved
        return Markup()
