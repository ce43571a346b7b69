"""What a student is told about one task."""

import re
from dataclasses import dataclass
from math import isclose

from markupsafe import Markup

from lecture_lib.course.judging import out_of
from lecture_tools.teaching.reports.questions import body_of, heading_of
from lecture_tools.teaching.reports.rendering import cells
from lecture_tools.teaching.results.grades import Grade, TaskMark
from lecture_tools.teaching.results.records import Records

# The page gives the sign, the task and its points itself.
OPENING = re.compile(r"[✓✗○] (Task \d+ \(\w+\): )?([\d.,]+ of [\d.,]+ points?\. ?)?")
SHARE = re.compile(r" This still earns [\d.,]+ of [\d.,]+ points?\.$")
TAG = re.compile(r"<[^>]*>")
LONG_WORK = 3000  # characters


@dataclass(frozen=True)
class TaskFeedback:
    """All that the page may show. The solution and the model answer never get this far."""

    heading: str
    look: str  # "full", "part", "none" or "open"
    points: str
    question: Markup
    answer: Markup
    is_long: bool
    overruled: bool  # a person gave other points than the check did
    said: str  # by the check
    rubric: list[str]
    comment: str


def feedback_on(task: TaskMark, grade: Grade, records: Records) -> TaskFeedback:
    answer, decision, judgement = task.answer, task.decision, task.answer.judgement
    was_judged = judgement.state != "to be marked"
    work = records.work(grade.record, task.question.id) if grade.record and not was_judged else []
    automatic = task.question.points * judgement.credit
    overruled = was_judged and not isclose(task.points or 0, automatic) and not decision.excused
    is_open = task.points is None and grade.state == "to be marked"
    look, points = _points(task, grade)
    shown = cells(work) if work else _as_typed(task)
    return TaskFeedback(
        heading_of(task.question),
        look,
        points,
        body_of(answer.question or task.question.text),
        shown,
        bool(work) and len(TAG.sub("", shown)) > LONG_WORK,
        overruled,
        _said(task) if was_judged or is_open else "",
        _rubric(task),
        decision.comment,
    )


def _points(task: TaskMark, grade: Grade) -> tuple[str, str]:
    points, most = task.points, task.max_points
    if task.decision.excused:
        return "open", "Excused"
    if points is None:
        return "open", "To be marked" if grade.state == "to be marked" else "Not marked on its own"
    return "full" if points >= most else "part" if points else "none", out_of(points, most)


def _as_typed(task: TaskMark) -> Markup:
    text = task.answer.text
    return cells([{"cell_type": "code", "source": text}]) if text else Markup()


def _said(task: TaskMark) -> str:
    judgement = task.answer.judgement
    said = OPENING.sub("", judgement.message, count=1)
    if judgement.state == "unanswered":
        said = said.replace(" yet. Write your answer, run its cell, and check again", "")
    if task.decision.gives_mark:
        said = SHARE.sub("", said)
    return f"{said[:1].upper()}{said[1:]} {judgement.reveal}".strip()


def _rubric(task: TaskMark) -> list[str]:
    """With their points only if the marker kept to them."""
    worth = {item: task.question.rubric.get(item, 0) for item in task.decision.rubric}
    total, points = sum(worth.values()), task.points or 0
    adds_up = isclose(total, points) or (total < 0 and isclose(task.max_points + total, points))
    return [f"{item} ({each:+g})" if adds_up and each else item for item, each in worth.items()]
