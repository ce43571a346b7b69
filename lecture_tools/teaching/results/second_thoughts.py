"""Which of a student's submissions counts, and what a teacher should check about a grade."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from lecture_lib.course.judging import out_of
from lecture_tools.teaching.results.decisions import Decision
from lecture_tools.teaching.results.grades import Grade
from lecture_tools.teaching.results.lateness import same_work
from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.records import Record


def counting(records: Sequence[Record]) -> Record:
    """The latest that could be graded and was worked in. A file's own date proves nothing."""

    def worth(record: Record) -> tuple[bool, ...]:
        has_work = record.worked_in and not record.is_solution
        is_usable, is_own = bool(record.answers), not record.is_solution
        return is_usable, has_work, is_own, not record.is_stray, bool(record.cause)

    return latest([record for record in records if worth(record) == max(map(worth, records))])


def latest(records: Sequence[Record]) -> Record:
    """By Canvas's numbers where it gave them, and else by the order of the downloads."""
    last = max(records, key=lambda record: record.batch)
    return max(records, key=lambda record: record.attempt) if last.attempt else last


def about_other_submissions(grade: Grade, record: Record, own: Sequence[Record]) -> None:
    """Say that there were others, above all if one was better or came later."""
    if record.is_stray:
        grade.remarks.append("came with a later exercise")
    others = [other for other in own if other.batch and not same_work(other, record)]
    points = _automatic_points(grade, record)
    for other in (other for other in others if other.answers):
        if (more := _automatic_points(grade, other)) > points:
            how = f"; it came with a later exercise, and counts with --lesson {other.exercise}"
            grade.concerns.append(
                f"{other.file} in {other.source} did better: {out_of(more, grade.max_points)}"
                + how * other.is_stray
            )
    others = [other for other in others if not other.is_stray]
    if graded := [other for other in others if other.answers]:
        whose = f" from {record.sender.name}" * bool(grade.group)
        grade.remarks.append(
            f"{len({other.digest for other in graded}) + 1} submissions, and "
            f"{record.file}{whose} in {record.source} counted"
        )
    later = [other.cause for other in others if other.cause and other.batch > record.batch]
    if later and record.answers:
        grade.remarks.append(f"a later file could not be graded: {later[-1]}")


def _automatic_points(grade: Grade, record: Record) -> float:
    answered = [question for question in grade.outline.questions if question.id in record.answers]
    return sum(q.points * record.answers[q.id].judgement.credit for q in answered)


def about_marks(grade: Grade, decisions: Sequence[Decision]) -> Iterator[str]:
    """Decisions that may not do what was meant."""
    if (grade.decision.points or 0) > grade.max_points:
        yield f"is given {out_of(grade.decision.points or 0, grade.max_points)}"
    if not grade.tasks and not grade.decision.gives_mark:
        for row in decisions:
            if row.student and row.task and row.points is not None:
                yield f"{row.where} waits for a submission; points with no task need none"
    states = {task.answer.judgement.state for task in grade.tasks}
    if states == {"unanswered"} and grade.record and grade.record.worked_in:
        yield "no task is answered"
    for task in grade.tasks:
        name = task.question.id
        if (task.points or 0) > task.question.points:
            yield f"{name} is given {out_of(task.points or 0, task.question.points)}"
        if task.changed_since_marked:
            yield f"{name} has changed since it was marked, and keeps its mark"
        yield from _disagreement(name, task.decisions)


def reweighted(grade: Grade, editions: Sequence[Outline]) -> Iterator[str]:
    """Marks that came from ticks which are now worth something else."""
    for task in (task for task in grade.tasks if task.decision.rubric):
        name, ticked = task.question.id, task.decision.rubric
        earlier = [q.points_for(ticked) for e in editions for q in e.questions if q.id == name]
        if task.points != (now := task.question.points_for(ticked)) and task.points in earlier:
            yield f"{name} keeps its mark from an earlier rubric; its ticks now give {now:g}"


def renamed(outlines: Sequence[Outline]) -> Iterator[str]:
    """A task's id is unique in a course, so two exercises that have the same ones are one."""
    for one, other in combinations((outline for outline in outlines if outline.title), 2):
        if {q.id for q in one.questions} == {q.id for q in other.questions}:
            yield (
                f"{one.name} and {other.name} have the same tasks, and both count. If you renamed "
                "it, delete the old name's folder in records/submissions, and put the new name in "
                "decisions.csv."
            )


def split_in_two(people: Sequence[Person]) -> Iterator[str]:
    """Namesakes who are never on one list may be one student, whose address has changed."""
    by_name = defaultdict(list)
    for person in people:
        for name in {row.name for row in person.rows.values()}:
            by_name[name].append(person)
    for one, other in (pair for same in by_name.values() for pair in combinations(same, 2)):
        if one.rows.keys().isdisjoint(other.rows):
            yield (
                f"{one.name} and {other.name} count as two people. If they are one, give their "
                "worksheets again with the same email address."
            )


def _disagreement(task: str, decisions: Sequence[Decision]) -> Iterator[str]:
    """A row that names no marker is the teacher's last word."""
    marks = [row for row in decisions if row.student and row.gives_mark]
    if marks and marks[-1].marker:
        same_answer = (row for row in marks if row.marker and row.answer == marks[-1].answer)
        given = {row.marker: row.points or 0 for row in same_answer}
        if len(set(given.values())) > 1:
            each = ", ".join(f"{marker} {points:g}" for marker, points in given.items())
            yield f"markers differ on {task} ({each}), and {marks[-1].marker}'s mark counts"
