"""The term as spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence

from lecture_tools.teaching.gradebook.cells import as_text
from lecture_tools.teaching.term import Term


def _csv(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: str | float | None) -> str:
    return as_text(value) if isinstance(value, str) else "" if value is None else f"{value:g}"


def grades_csv(term: Term) -> bytes:
    """Each exercise, for everyone who appears in a download or has been given a mark."""
    seen = {grade.person for grade in term.grades if grade.record or grade.state != "not handed in"}
    rows = [
        (g.person.name, g.exercise, g.points, g.max_points if g.exercise else None, g.status)
        for g in term.grades
        if g.person in seen
    ]
    return _csv([("student", "exercise", "points", "max_points", "status"), *rows])
