"""The learner's points by exercise, and what to do next: for the terminal and for lesson 00."""

import hashlib
import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.checks import Check, read_checks
from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement, out_of
from lecture_lib.wording import counted
from lecture_tools.copying import how_to_restore
from lecture_tools.files import write_files
from lecture_tools.notebooks import sources, was_edited, whole_notebook
from lecture_tools.process import Limits
from lecture_tools.runner import Marking, Run, points_of
from lecture_tools.workplace import Workplace

MEMORY = ".progress"  # a folder in the course, so that finished exercises are not run again
NOT_STARTED = "not started"


@dataclass(frozen=True)
class Standing:
    """Where the learner stands with one exercise. Points are None if it could not be run.

    An exercise for credit has no points here, since only its teacher can tell what it earns.
    """

    exercise: str
    points: float | None
    max_points: float
    status: str
    next_step: str = ""

    @property
    def score(self) -> str:
        if not self.max_points:
            return ""
        return f"{'?' if self.points is None else format(self.points, 'g')} / {self.max_points:g}"


@dataclass(frozen=True, repr=False)
class Progress:
    """The whole course. A notebook shows it with links, and only the exercises that are begun."""

    rows: list[Standing]

    @property
    def total(self) -> Standing:
        points = sum(row.points or 0 for row in self.rows)
        return Standing("total", points, sum(row.max_points for row in self.rows), "")

    @property
    def next_step(self) -> str:
        steps = (f"Next: {row.next_step}" for row in self.rows if row.next_step)
        return next(steps, "You have finished every exercise.")

    def __repr__(self) -> str:
        # Lesson 00 stores this text for every course and release, so at first it has no total.
        points, most = self.total.points, self.total.max_points
        return f"You have {out_of(points, most) if points else 'no points yet'}.\n{self.next_step}"

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td>{_linked(f'exercises/{row.exercise}.ipynb')}</td><td>{row.score}</td>"
            f"<td>{row.status}</td></tr>"
            for row in self.rows
            if row.status != NOT_STARTED
        )
        table = f"<table><tr><th>Exercise</th><th>Points</th><th>Status</th></tr>{rows}</table>"
        return "".join(f"<p>{_linked(line)}</p>" for line in repr(self).splitlines()) + (
            table if rows else ""
        )


def _linked(text: str) -> str:
    return re.sub(
        r"(notebooks|exercises)/\w+\.ipynb", r'<a href="../\g<0>">\g<0></a>', html.escape(text)
    )


def my_progress(course: Path = Path(".."), *, jobs: int = 1) -> Progress:
    """Run the saved exercises that have been begun, `jobs` at a time.

    The defaults suit a lesson or an exercise, where each job's memory comes on top of the kernels'.
    """
    files = sorted(course.glob("exercises/checks/*.json"))
    if not files:
        where = course.resolve()
        raise CourseError(f"There are no exercises in {where}. `lecture copy` puts them there.")
    checked = {file.stem: [c for c in read_checks(file) if not c.by_hand] for file in files}
    listed = {name: checks for name, checks in checked.items() if checks}
    with ThreadPoolExecutor(jobs) as pool:
        rows = pool.map(partial(_standing, course.resolve()), listed, listed.values())
        return Progress(list(rows))


def _standing(course: Path, name: str, checks: list[Check]) -> Standing:
    file, for_credit = course / "exercises" / f"{name}.ipynb", checks[0].for_credit
    most = 0 if for_credit else sum(check.points for check in checks)
    if not (notebook := whole_notebook(file)):
        status = "damaged" if file.exists() else "missing"
        step = f"exercises/{file.name} is {status}. {how_to_restore(course, file)}"
        renamed = "" if file.exists() else " If you renamed it, give it that name again instead."
        return Standing(name, None, most, status, step + renamed)
    if not was_edited(notebook):
        has_lesson = (course / "notebooks" / file.name).exists()
        first = f"Read notebooks/{file.name}, then do" if has_lesson else "Do"
        return Standing(name, 0, most, NOT_STARTED, f"{first} exercises/{file.name}.")
    try:
        judgements = _judgements(notebook, checks, file.parent, course / MEMORY / f"{name}.json")
    except CourseError as error:
        step = f"Look at exercises/{file.name}: {error}"
        return Standing(name, None, most, "could not be run", step)
    points, goal = points_of(checks, judgements), "to be marked" if for_credit else "passed"
    left = [pair for pair in zip(checks, judgements, strict=True) if pair[1].state != goal]
    needed = [judgement for check, judgement in left if not check.optional]
    step = f"Go on with exercises/{file.name}.\n{needed[0].message}" if needed else ""
    if for_credit:
        from lecture_tools.teaching.credit.signatures import signature_in  # slow, and rarely needed

        if any(check.questions for check in checks) and not signature_in(notebook):
            step = f'Write your student id into check.sign("") in exercises/{file.name}.'
            return Standing(name, None, most, "for credit: not signed", step)
        answered = f"{len(checks) - len(left)} of {counted(len(checks), 'task')} answered"
        return Standing(name, None, most, f"for credit: {answered}", step)
    if needed:
        return Standing(name, points, most, f"{counted(len(needed), 'task')} left", step)
    but = f", but for {counted(len(left), 'side puzzle')}" if left else ""
    return Standing(name, points, most, f"done{but}")


def _judgements(
    notebook: NotebookNode, checks: list[Check], folder: Path, record: Path
) -> list[Judgement]:
    key = hashlib.sha256(ascii((sources(notebook), checks)).encode()).hexdigest()
    with suppress(OSError, ValueError, KeyError, TypeError):
        return [Judgement(**judgement) for judgement in json.loads(record.read_bytes())[key]]
    result = Run(notebook, Marking(checks), Workplace(folder, Limits())).result()
    judgements = result.judgements
    # A wrong answer may owe something to a busy machine or a missing file, so it is tried again.
    if result.lasting and all(judgement.state != "wrong" for judgement in judgements):
        with suppress(OSError):
            write_files({record: json.dumps({key: list(map(vars, judgements))}).encode()})
    return judgements
