"""What the summary says: where a teacher has to act, and how the class did on each task."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from lecture_tools.teaching.reports.questions import chosen_option
from lecture_tools.teaching.results.grades import Grade, TaskMark
from lecture_tools.teaching.results.outline import Outline, Question, options_in
from lecture_tools.teaching.results.term import NOT_IN_COPY, Term

Listing = list[tuple[str, list[Grade]]]  # each thing to say, and of whom


@dataclass(frozen=True)
class TaskSummary:
    """Of the students whose copy had the task."""

    question: Question
    results: Counter[str]  # right, wrong, unanswered, to be marked
    mean: float | None
    own_questions: int
    mistakes: Listing
    rubric: Listing

    @property
    def judged(self) -> int:
        return self.results.total() - self.results["to be marked"]


@dataclass(frozen=True)
class ExerciseSummary:
    """`is_latest` if it was in the download that was graded last."""

    outline: Outline
    is_latest: bool
    absent: list[Grade]
    late: list[Grade]
    states: Counter[str]
    mean: float | None
    tasks: list[TaskSummary]
    causes: Listing  # why work could not be graded
    unmarked: Listing  # by task
    remarks: Listing


def summaries(term: Term) -> list[ExerciseSummary]:
    """The newest first. Files that are no exercise have one too, with no name."""
    by_name: dict[str, list[Grade]] = defaultdict(list)
    for grade in term.grades:
        by_name[grade.exercise].append(grade)
    latest = ["", *term.records.recall("latest", list(term.outlines)[-1:])]
    return [
        _exercise(term.outlines.get(name, Outline("")), name in latest, by_name[name])
        for name in sorted(by_name, key=lambda name: (name in latest, name), reverse=True)
    ]


def _exercise(outline: Outline, is_latest: bool, grades: Sequence[Grade]) -> ExerciseSummary:
    by_task: dict[str, list[tuple[Grade, TaskMark]]] = defaultdict(list)
    for grade in grades:
        for task in grade.tasks:
            if task.answer is not NOT_IN_COPY:
                by_task[task.question.id].append((grade, task))
    current = {question.id: question for question in outline.questions}
    tasks = [_task(current.get(name, own[0][1].question), own) for name, own in by_task.items()]
    return ExerciseSummary(
        outline,
        is_latest,
        [grade for grade in grades if grade.state == "not handed in"],
        [grade for grade in grades if grade.days_over],
        Counter(grade.state for grade in grades),
        _mean(grade.points for grade in grades),
        sorted(tasks, key=lambda task: task.question.number),
        _listing((g.cause, g) for g in grades if g.state == "could not grade"),
        _listing(
            (task.question.id, grade)
            for grade in grades
            if grade.state == "to be marked"
            for task in grade.tasks
            if task.points is None
        ),
        _listing((said, grade) for grade in grades for said in grade.concerns + grade.remarks),
    )


def _task(question: Question, marks: Sequence[tuple[Grade, TaskMark]]) -> TaskSummary:
    letters = {words: letter for letter, words in options_in(question.text).items()}
    # Work that is excused, or marked only as a whole, is neither right nor waiting.
    counting = [
        mark
        for grade, mark in marks
        if not mark.decision.excused and (mark.points is not None or grade.state == "to be marked")
    ]
    return TaskSummary(
        question,
        Counter(_result(mark) for mark in counting),
        _mean(mark.points for mark in counting),
        sum(bool(mark.answer.question) for _, mark in marks),
        _listing(
            (_mistake(mark, letters), grade)
            for grade, mark in marks
            if mark.answer.judgement.state == "wrong"
        ),
        _listing((item, grade) for grade, mark in marks for item in mark.decision.rubric),
    )


def _result(mark: TaskMark) -> str:
    """A check's verdict stands here even if the teacher gave the points: it shows what to teach."""
    state, points = mark.answer.judgement.state, mark.points
    if state == "to be marked" and points is not None:
        return "right" if points >= mark.max_points else "wrong"
    return "right" if state == "passed" else state


def _mistake(mark: TaskMark, letters: dict[str, str]) -> str:
    """A choice is known by its words, and gets the letter that it has in the class's question."""
    if words := chosen_option(mark):
        return f"option ({letters[words]}): {words}" if words in letters else f"option: {words}"
    return mark.answer.judgement.mistake


def _listing(pairs: Iterable[tuple[str, Grade]]) -> Listing:
    """The commonest first, and what has no name last."""
    grouped: dict[str, list[Grade]] = defaultdict(list)
    for said, grade in pairs:
        grouped[said].append(grade)
    return sorted(grouped.items(), key=lambda item: (not item[0], -len(item[1]), item[0]))


def _mean(points: Iterable[float | None]) -> float | None:
    known = [each for each in points if each is not None]
    return round(fmean(known), 2) if known else None
