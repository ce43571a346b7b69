"""A page for each student, and a summary of the class."""

from collections.abc import Mapping, Sequence
from typing import Any

import jinja2

from lecture_lib.course.judging import out_of
from lecture_lib.wording import counted
from lecture_tools.teaching.grades import Grade
from lecture_tools.teaching.people import Person
from lecture_tools.teaching.records import Records
from lecture_tools.teaching.term import Term

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("lecture_tools.teaching.reports"),
    autoescape=True,  # names and messages are the students' own text
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters |= {"counted": counted, "out_of": out_of}


def page(template: str, **values: Any) -> bytes:
    """A file of templates/, filled in."""
    return TEMPLATES.get_template(template).render(values).encode(errors="replace")


def feedback_page(grades: Sequence[Grade], records: Records) -> bytes:
    """One student's points and messages."""
    return page("feedback.html", grades=grades)


def summary_page(term: Term, links: Mapping[Person, str]) -> bytes:
    """`links` has each student's page."""
    flagged = [(g.person.name, g.exercise, g.status) for g in term.grades if g.status != "graded"]
    return page("summary.html", exercises=[], flagged=flagged)
