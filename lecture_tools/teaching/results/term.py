"""Every grade of the term, from the records and the decisions."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.results.addressing import Addressed
from lecture_tools.teaching.results.decisions import Decision
from lecture_tools.teaching.results.grades import Grade, TaskMark, combined
from lecture_tools.teaching.results.lateness import Arrivals
from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import People, Person
from lecture_tools.teaching.results.records import Answer, Record, Records
from lecture_tools.teaching.results.second_thoughts import (
    about_marks,
    about_other_submissions,
    counting,
    latest,
    renamed,
    reweighted,
    split_in_two,
)

NOT_IN_COPY = Answer(
    Judgement("unanswered", "○ Your copy of the exercise does not have this task.")
)


class Term:
    """`grades` has one for each person and exercise, and `notes` are for the teacher."""

    def __init__(self, records: Records, decisions: Sequence[Decision]) -> None:
        self.records = records
        self._outline, self._editions = cache(records.outline), cache(records.outlines)
        stored = sorted(records, key=lambda record: record.batch)
        self._arrivals = Arrivals(records)
        self.people = People(records.rosters(), stored)
        editions = {r.exercise: r.edition for r in stored} | records.recall("editions", {})
        names = sorted({record.exercise for record in stored} - {""})
        self.outlines = {name: self._outline(name, editions[name]) for name in names}
        self._decisions = Addressed(decisions, self.people, self.outlines)
        self.notes = [*self._decisions.unapplied, *renamed(list(self.outlines.values()))]
        self.notes += split_in_two(self.people.everyone())
        self._handed_in: dict[tuple[Person, str], list[Record]] = defaultdict(list)
        for record in stored:
            for person in self.people.authors(record):
                self._handed_in[person, record.exercise].append(record)
        self._set = {name: self._tasks_set(name) for name in names}
        self.grades = [grade for person in self.people.everyone() for grade in self._all(person)]
        self._by_person = {(grade.person, grade.exercise): grade for grade in self.grades}

    def group(self, grade: Grade) -> list[Grade]:
        """The grades of all who share this one's submission, itself among them."""
        people = self.people.authors(grade.record) if grade.record else [grade.person]
        return [self._by_person[person, grade.exercise] for person in people]

    def return_name(self, grade: Grade) -> str:
        """The platform knows feedback by the name of the latest upload that came through it."""
        own = self._handed_in.get((grade.person, grade.exercise), [])
        uploads = [record for record in own if record.return_as and not record.is_stray]
        mine = [record for record in uploads if record.sender in grade.person.senders] or uploads
        return latest(mine).return_as if mine else ""

    def note_statuses(self, exercises: Collection[str], download: Collection[str]) -> None:
        """A new worksheet is about these keys' submissions or, without any, about the latest."""
        described = []
        for (person, exercise), own in self._handed_in.items():
            uploads = [r for r in own if (r.file or r.cause) and not r.is_stray]
            uploads = [r for r in uploads if r.key in download or not download]
            if exercise in exercises and uploads and (row := person.row_in("Moodle", exercise)):
                described.append((latest(uploads), row))
        self._arrivals.note(described)

    def as_a_group(self, members: Sequence[Grade]) -> Grade:
        """The grade that all of them may see: without any row that is about only some."""
        first = members[0]
        rows = [self._decisions.about(grade.person, grade.exercise) for grade in members]
        shared = [row for row in rows[0] if all(row in own for own in rows)]
        name = first.group or first.person.name
        grade = self._grade(first.person, first.outline, shared)
        return replace(grade, person=Person(name, name))

    def _tasks_set(self, exercise: str) -> set[str]:
        """The tasks that count for all: those that at least half of the class's copies have."""
        pools = [own for (_, name), own in self._handed_in.items() if name == exercise]
        graded = [record for record in map(counting, pools) if record.answers]
        held = Counter(task for record in graded for task in record.answers)
        ids = [question.id for question in self.outlines[exercise].questions]
        if unset := [task for task in ids if not held[task] and graded]:
            self.notes.append(
                f"{exercise}: not counted, as the class's release lacks it: {', '.join(unset)}."
            )
        return {task for task in ids if 2 * held[task] >= len(graded)}

    def _all(self, person: Person) -> Iterator[Grade]:
        grades = [
            self._grade(person, outline, self._decisions.about(person, name))
            for name, outline in self.outlines.items()
        ]
        # A download with no exercise in it shows until the next is graded.
        if (unknown := self._handed_in.get((person, ""))) and not self.records.recall("latest", []):
            yield Grade(person, Outline(""), unknown[-1])
        yield from grades

    def _grade(self, person: Person, outline: Outline, decisions: Sequence[Decision]) -> Grade:
        name, own = outline.name, self._handed_in.get((person, outline.name), [])
        grade = Grade(person, outline, counting(own) if own else None)
        grade.decision = combined([row for row in decisions if not row.task])
        if not (grade.record and grade.record.is_stray):  # which may be a later group's
            grade.group = self.people.group_of(person, name)
        if grade.record and (grade.record.file or grade.cause) and self.people.is_stranger(person):
            grade.is_unmatched = True
            grade.concerns.append("matches nobody on the roster")
        if (record := grade.record) and record.answers:
            grade.outline = self._outline(name, record.edition)
        answers = record.answers if record else {}
        tasks = [
            TaskMark(q, answers.get(q.id, NOT_IN_COPY), [d for d in decisions if d.task == q.id])
            for q in grade.outline.questions
            if q.id in answers or q.id in self._set[name]
        ]
        grade.max_points = round(sum(task.max_points for task in tasks), 4)
        grade.tasks = tasks if answers else []
        if record and record.file:
            self._add_circumstances(grade, record, own)
            about_other_submissions(grade, record, own)
        grade.concerns += [*about_marks(grade, decisions), *reweighted(grade, self._editions(name))]
        return grade

    def _add_circumstances(self, grade: Grade, record: Record, own: Sequence[Record]) -> None:
        rows = (
            p.row_in("Moodle", record.exercise)
            for p in (self.people.sender_of(record), grade.person)
        )
        arrival = self._arrivals.of(record, own, row := next(filter(None, rows), None))
        decided, rule = grade.decision.days_late, grade.decision.late_rule
        grade.days_late = arrival.days_late if decided is None else decided
        if decided is None and rule and arrival.is_guess and rule.at_most > rule.a_day:
            grade.concerns.append("Canvas does not say how late: 1 day, unless you give days_late")
        if decided is None and rule and row and row.days_late > arrival.days_late:
            grade.concerns.append(
                "Moodle says it is later, perhaps for another file. If not, give days_late"
            )
        if decided is None and rule and record.is_stray:
            grade.concerns.append("if it was late by then, give days_late")
        grade.remarks += ["a draft, not submitted"] * arrival.draft
        grade.remarks += ["the notebook is untouched"] * (not record.worked_in)
        grade.remarks += record.remarks
        if lacking := [task.question.id for task in grade.tasks if task.answer is NOT_IN_COPY]:
            grade.remarks.append(f"is from an earlier release, without {', '.join(lacking)}")
        is_current = record.edition == self.outlines[record.exercise].edition
        grade.is_behind = bool(record.answers and record.batch) and not is_current
        if grade.is_behind:
            grade.concerns.append(f"marked with other solutions: grade {record.source} again")
