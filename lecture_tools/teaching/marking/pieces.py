"""The answers that a person has to mark, each with what has been decided on it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lecture_lib.course.judging import out_of
from lecture_tools.teaching.marking.log import Entry, Mark, Subject
from lecture_tools.teaching.results.addressing import Addressed
from lecture_tools.teaching.results.decisions import Decision
from lecture_tools.teaching.results.grades import Grade, TaskMark
from lecture_tools.teaching.results.records import Record, digest_of
from lecture_tools.teaching.results.term import Term


@dataclass(frozen=True)
class Piece:
    """One task of one submission. A group's has several `grades`, and the rows that all share."""

    id: str  # tells nothing of the student, and outlasts a resubmission
    grades: Sequence[Grade]
    record: Record
    task: TaskMark
    decided_otherwise: bool = False  # each member has points for it, or for the whole exercise
    has_own_marks: bool = False  # some member has, apart from the group
    logged: Entry | None = None

    @property
    def subject(self) -> Subject:
        return self.grades[0].handle, self.record.exercise, self.task.question.id

    @property
    def name(self) -> str:
        return self.grades[0].group or self.grades[0].person.full_name

    @cached_property
    def decision(self) -> Decision:
        return self.task.decision

    @cached_property
    def version(self) -> str:
        """Changes when someone marks it, or the student hands in another answer."""
        return digest_of(Mark.of(self.decision), self.decision.marker, self.task.answer.fingerprint)

    @property
    def rows_from_page(self) -> int:
        return sum(bool(row.answer) for row in self.task.decisions)

    @cached_property
    def lost(self) -> Entry | None:
        """The last mark that the page saved, if its row is gone. An edited row is not."""
        if not self.logged or self.rows_from_page >= self.logged.rows:
            return None
        return None if self.logged.mark == Mark.of(self.decision) else self.logged

    @cached_property
    def is_waiting(self) -> bool:
        is_unmarked = not (self.decision.gives_mark or self.decided_otherwise)
        return is_unmarked or self.task.changed_since_marked or bool(self.lost)

    def warnings(self) -> Iterator[str]:
        """What a marker should know before saving."""
        if self.lost:
            points = self.lost.mark.points or "no points"
            yield (
                f"decisions.csv has lost {self.lost.marker}'s mark of {self.lost.when} ({points}). "
                "A spreadsheet that had the file open may have saved over it."
            )
            if self.lost.answer != self.task.answer.fingerprint:
                yield "The answer has changed since that mark was given."
        if self.task.changed_since_marked:
            earlier = out_of(self.task.points or 0, self.task.max_points)
            yield f"This answer has changed since it was given {earlier}. Save to confirm or amend."
        if self.has_own_marks:
            yield "A member of this group has a mark of their own, which saving would replace."
        elif self.decided_otherwise and not self.decision.gives_mark:
            yield "decisions.csv settles the whole exercise, so this task's mark won't count."


def undecided_pieces(term: Term) -> list[Piece]:
    """In the order of the exercises, their tasks and the students' names."""
    sharing: dict[int, list[Grade]] = defaultdict(list)
    for grade in term.grades:
        if any(map(_needs_a_person, grade.tasks)):
            sharing[id(grade.record)].append(grade)
    pieces = [
        Piece(digest_of(first.exercise, task.question.id, first.person.name), grades, record, task)
        for grades in sharing.values()
        if (record := (first := grades[0]).record)
        for task in filter(_needs_a_person, first.tasks)
    ]
    return sorted(
        pieces, key=lambda p: (p.record.exercise, p.task.question.number, p.name.casefold())
    )


def _needs_a_person(task: TaskMark) -> bool:
    return task.answer.judgement.state == "to be marked"


def decided(piece: Piece, decisions: Addressed, log: Mapping[Subject, Entry]) -> Piece:
    """The piece as these decisions leave it."""
    _, exercise, task = piece.subject
    about = [decisions.about(grade.person, exercise) for grade in piece.grades]
    each = [[row for row in rows if row.task == task] for rows in about]
    shared = [row for row in each[0] if all(row in rows for rows in each[1:])]
    settling = [[r for r in rows if r.task in ("", task) and r not in shared] for rows in about]
    last_marks = [[row for row in rows if row.gives_mark][-1:] for rows in each]
    return replace(
        piece,
        task=replace(piece.task, decisions=shared),
        decided_otherwise=all(any(row.gives_mark for row in rows) for rows in settling),
        has_own_marks=any(row not in shared for last in last_marks for row in last),
        logged=log.get(piece.subject),
    )
