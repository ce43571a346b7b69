"""The files that are derived from a term: its tables, its pages, and the zips to return."""

import re
from collections.abc import Iterator
from itertools import count, groupby

from lecture_tools.teaching.reports import pages, tables
from lecture_tools.teaching.reports.copying_page import copying_page
from lecture_tools.teaching.reports.returning import return_zips
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.term import Term

TABLES = ("grades.csv", "term.csv", "tasks.csv")


def all_reports(term: Term) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content, one at a time: a class's pages may hold many pictures."""
    links = _page_names(term.people.everyone())
    yield "grades.csv", tables.grades_csv(term)
    yield "term.csv", tables.term_csv(term)
    yield "tasks.csv", tables.tasks_csv(term)
    yield "summary.html", pages.summary_page(term, links)
    yield "copying.html", copying_page(term, links)
    for person, grades in groupby(term.grades, key=lambda grade: grade.person):
        yield links[person], pages.feedback_page(list(grades), term.records)
    yield from return_zips(term)


def _page_names(people: list[Person]) -> dict[Person, str]:
    names: dict[Person, str] = {}
    taken: set[str] = set()
    for person in people:
        stem = re.sub(r"\W+", "_", person.name).strip("_")[:60] or "student"
        stems = (stem if n == 1 else f"{stem}_{n}" for n in count(1))
        stem = next(s for s in stems if s.casefold() not in taken)
        taken.add(stem.casefold())
        names[person] = f"feedback/{stem}.html"
    return names
