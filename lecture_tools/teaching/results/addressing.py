"""Which students, exercises and tasks each decision is about."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.results.decisions import Decision
from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import People, Person, spelling


class Addressed:
    """The decisions, sorted out. `unapplied` has a line for each that fits nobody or nothing."""

    def __init__(
        self, decisions: Sequence[Decision], people: People, outlines: Mapping[str, Outline]
    ) -> None:
        self._people, self._outlines = people, outlines
        self._rows: dict[tuple[Person | None, str], list[Decision]] = defaultdict(list)
        self.unapplied: list[str] = []
        for row in decisions:  # first, since the other rows may name a group
            if row.group:
                with self._noting(row):
                    for person, exercise in self._subjects(row):
                        if person:
                            people.put_in_group(person, exercise, row.group)
        for row in decisions:
            with self._noting(row):
                for person, exercise in self._subjects(row):
                    self._rows[person, exercise].append(
                        replace(row, task=self._task(row, exercise))
                    )
        self.unapplied = list(dict.fromkeys(self.unapplied))

    def about(self, person: Person, exercise: str) -> list[Decision]:
        """The class's rows, and then the student's own. Each names its task by its id."""
        return [*self._rows.get((None, exercise), []), *self._rows.get((person, exercise), [])]

    @contextmanager
    def _noting(self, row: Decision) -> Iterator[None]:
        try:
            yield
        except CourseError as error:
            self.unapplied.append(f"{row.where} is not applied: {error}")

    def _subjects(self, row: Decision) -> list[tuple[Person | None, str]]:
        exercises = self._exercises(row.exercise)
        if not row.student:
            return [(None, exercise) for exercise in exercises]
        found = [(p, name) for name in exercises for p in self._people.named(row.student, name)]
        if exercises and not found:
            raise CourseError(f"no single student is {row.student!r}. Spell it as grades.csv does.")
        return list(found)

    def _exercises(self, text: str) -> list[str]:
        wanted = spelling(re.sub(r"(?i)^(exercise|lesson)|\.ipynb$|[.,]0$", "", text))
        names = [
            name for name in self._outlines if not text or wanted.lstrip("0") in _spellings(name)
        ]
        if text and len(names) != 1:
            raise CourseError(f"no single exercise that has been graded is {text!r}.")
        return names

    def _task(self, row: Decision, exercise: str) -> str:
        questions = self._outlines[exercise].questions
        for question in questions:
            names = spelling(question.id), str(question.number), f"task{question.number}"
            if spelling(row.task) in names:
                return question.id
        if row.task:
            ids = ", ".join(question.id for question in questions)
            raise CourseError(f"{exercise} has no task {row.task!r}. It has: {ids}.")
        return ""


def _spellings(exercise: str) -> set[str]:
    """Whole, by its number or by its words. A spreadsheet drops the number's leading zero."""
    number, _, words = exercise.partition("_")
    return {spelling(text).lstrip("0") for text in (exercise, number, words or exercise)}
