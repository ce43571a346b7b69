"""One student's mark for one exercise: what was computed, with what was decided on top."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from lecture_lib.wording import counted
from lecture_tools.teaching.results.decisions import Decision, LateRule
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.people import Person, handle_of, spelling
from lecture_tools.teaching.results.records import Answer, Record


def combined(decisions: Sequence[Decision]) -> Decision:
    """What holds: a student's own rows over the class's, and a later row over an earlier one."""
    result = Decision()
    for row in sorted(
        decisions, key=lambda d: (bool(d.student), bool(d.mistake), bool(d.exercise))
    ):
        said = {name: value for name, value in vars(row).items() if value not in (None, "", [])}
        for name in ("points", "excused", "rubric", "marker", "answer"):
            said.pop(name, None)
            if row.gives_mark or row.answer:
                said[name] = getattr(row, name)
        if row.answer:  # the marking page states everything, so that a comment can be taken back
            said["comment"] = row.comment
        result = replace(result, **said)
    return result


@dataclass(frozen=True)
class TaskMark:
    """`decisions` are all the rows about this student's task."""

    question: Question
    answer: Answer
    decisions: Sequence[Decision] = ()

    @cached_property
    def decision(self) -> Decision:
        mistake = spelling(self.answer.judgement.mistake)
        return combined([d for d in self.decisions if spelling(d.mistake) in ("", mistake)])

    @property
    def max_points(self) -> float:
        return 0 if self.decision.excused else self.question.points

    @cached_property
    def points(self) -> float | None:
        """None while it is still to be marked."""
        if (decision := self.decision).gives_mark:
            return decision.points or 0
        judgement = self.answer.judgement
        return None if judgement.state == "to be marked" else self.max_points * judgement.credit

    @property
    def changed_since_marked(self) -> bool:
        return self.decision.gives_mark and self.decision.answer not in (
            "",
            self.answer.fingerprint,
        )


@dataclass
class Grade:
    """`remarks` are for the student too, and `concerns` for the teacher alone."""

    person: Person
    outline: Outline
    record: Record | None = None  # the submission that counts
    tasks: list[TaskMark] = field(default_factory=list)
    max_points: float = 0
    decision: Decision = field(default_factory=Decision)  # on the exercise as a whole
    days_late: float = 0
    group: str = ""
    is_unmatched: bool = False  # there is a roster, and it has no row for this person
    is_behind: bool = False  # it was marked with an earlier edition of the exercise
    remarks: list[str] = field(default_factory=list)
    concerns: list[str] = field(default_factory=list)

    @property
    def exercise(self) -> str:
        return self.outline.name

    @property
    def cause(self) -> str:
        return self.record.cause if self.record else ""

    @property
    def handle(self) -> str:
        """What a decision on this piece of work names as its student."""
        return self.group or (handle_of(self.record.sender) if self.record else self.person.name)

    @property
    def days_over(self) -> int:
        """The days begun since the deadline, or since the end of an extension."""
        return max(0, math.ceil(self.days_late - (self.decision.extension or 0)))

    @property
    def earned(self) -> float | None:
        """The tasks' points, once all are marked."""
        points = [task.points for task in self.tasks]
        return sum(filter(None, points)) if points and None not in points else None

    @property
    def penalty(self) -> float:
        """What the late rule takes off. Points given for the whole exercise are final."""
        rule = self.decision.late_rule or LateRule(0, 0)
        due = 0 if self.decision.gives_mark else rule.share(self.days_over) * self.max_points
        return round(min(due, self.earned or 0), 4)

    @property
    def points(self) -> float | None:
        """None, rather than 0, unless the state is "graded"."""
        if self.decision.gives_mark:
            return self.decision.points
        return None if self.earned is None else round(self.earned - self.penalty, 4)

    @property
    def state(self) -> str:
        if self.decision.excused:
            return "excused"
        if self.points is not None:
            return "graded"
        if self.tasks:
            return "to be marked"
        return "could not grade" if self.cause else "not handed in"

    @property
    def needs_a_marker(self) -> bool:
        is_open = not self.decision.gives_mark
        return is_open and any(t.points is None or t.changed_since_marked for t in self.tasks)

    @property
    def waits_for(self) -> str:
        """Why the mark is not final, if it is not."""
        if self.state in ("to be marked", "could not grade"):
            return self.state
        if self.is_unmatched:
            return "not on the roster"
        if self.needs_a_marker:
            return "to be marked again"
        return "to be graded again" * (self.is_behind and not self.decision.gives_mark)

    @property
    def status(self) -> str:
        """The state, its cause and the remarks, as grades.csv has them."""
        state = f"{self.state}: {self.cause}" if self.state == "could not grade" else self.state
        late = ["late"] * bool(self.days_over)
        if self.penalty:
            late.append(
                f"{counted(self.penalty, 'point')} off for {counted(self.days_over, 'day')}"
            )
        decided = ["points set by the teacher"] * (self.decision.points is not None)
        return "; ".join([state, *late, *decided, *self.remarks])
