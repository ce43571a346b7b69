"""The term as spreadsheets."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import chain, groupby

from lecture_tools.teaching.gradebook.cells import as_text
from lecture_tools.teaching.reports.questions import chosen_option
from lecture_tools.teaching.results.grades import Grade, TaskMark
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.term import Term

Row = Sequence[str | float | None]


def _csv(rows: Iterable[Row]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return as_text(value)
    return "" if value is None else f"{round(value, 4):.12g}"


def grades_csv(term: Term) -> bytes:
    """Each exercise, for everyone who appears in a download or has been given a mark."""
    seen = {grade.person for grade in term.grades if grade.record or grade.state != "not handed in"}
    rows = [
        (g.person.name, g.exercise, g.points, g.max_points if g.exercise else None, g.status)
        for g in term.grades
        if g.person in seen
    ]
    return _csv([("student", "exercise", "points", "max_points", "status"), *rows])


def term_csv(term: Term) -> bytes:
    """A row for each student. A cell without points says why it has none."""
    grades = {person: list(own) for person, own in groupby(term.grades, lambda g: g.person)}
    rows = [_term_row(person, grades.get(person, [])) for person in term.people.everyone()]
    return _csv([("student", "id", "login", *term.outlines, "total", "out_of", "status"), *rows])


def _term_row(person: Person, grades: Sequence[Grade]) -> Row:
    marks = [g.points if g.state == "graded" else g.state for g in grades if g.exercise]
    total = sum(mark for mark in marks if isinstance(mark, int | float))
    possible = sum(grade.max_points for grade in grades if grade.state != "excused")
    waiting = [
        f"{grade.waits_for}: {grade.exercise or 'a file that is no exercise'}"
        for grade in grades
        if grade.waits_for
    ]
    status = "; ".join(["NOT FINAL", *waiting]) if waiting else "complete"
    return person.full_name, _id(person), _login(person), *marks, total, possible, status


def _id(person: Person) -> str:
    """Not Moodle's, which holds for one assignment only. A list of names has none."""
    rows = [person.rows[scope] for scope in ("roster", "Canvas") if scope in person.rows]
    sent = [sender.id for sender in person.senders if sender.platform == "Canvas"]
    return next(iter([row.id for row in rows if row.id != row.name] + sent), "")


def _login(person: Person) -> str:
    """Rather a user name or an address than a student number."""
    logins = [login for row in person.rows.values() for login in row.logins]
    return min(logins, key=lambda login: (login == _id(person), login.isdecimal()), default="")


def tasks_csv(term: Term) -> bytes:
    """Each task that was handed in, before any late deduction or mark for the whole exercise."""
    header = ("student", "exercise", "task", "points", "max_points", "result", "mistake")
    rows = (
        (
            *(grade.person.name, grade.exercise, task.question.id, task.points, task.max_points),
            _result(task),
            ": ".join(filter(None, [task.answer.judgement.mistake, chosen_option(task)])),
        )
        for grade in term.grades
        for task in grade.tasks
    )
    return _csv(chain([header], rows))


def _result(task: TaskMark) -> str:
    decision = task.decision
    if decision.gives_mark:
        return "excused" if decision.excused else "set by the teacher"
    return task.answer.judgement.state
