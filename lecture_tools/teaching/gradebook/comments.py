"""The text for Moodle's column of feedback comments, which Moodle shows as HTML."""

import html
import re
from collections.abc import Iterator, Sequence

from lecture_lib.course.judging import out_of
from lecture_lib.wording import counted
from lecture_tools.teaching.results.grades import Grade, TaskMark
from lecture_tools.teaching.results.records import digest_of

LAYOUT = re.compile(r"</?(p|br|div|span)\b[^<>]*>", re.I)  # which Moodle's editor changes at will
VERDICTS = {"passed": "right", "wrong": "not right", "unanswered": "not answered"}


def comment_on(grades: Sequence[Grade], encoding: str) -> str:
    """It starts with a tag, so no spreadsheet runs it, and any letter survives the encoding."""
    paragraphs = ("<br>".join(map(_escaped, _lines(grade))) for grade in grades)
    comment = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return comment.encode(encoding, "xmlcharrefreplace").decode(encoding)


def fingerprint(comment: str) -> str:
    """The same for the same words, and empty for none."""
    words = "".join(html.unescape(LAYOUT.sub("", comment)).split())
    return words and digest_of(words)


def _escaped(text: str) -> str:
    lines = ("".join(c if c >= " " else " " for c in line) for line in text.splitlines())
    return "<br>".join(map(html.escape, lines))


def _lines(grade: Grade) -> Iterator[str]:
    result = grade.state if grade.points is None else out_of(grade.points, grade.max_points)
    decided = ", set by the teacher" * (grade.decision.points is not None)
    yield f"{grade.outline.title or grade.exercise}: {result}{decided}."
    if grade.penalty:
        yield f"{counted(grade.penalty, 'point')} off for {counted(grade.days_over, 'day')} late."
    if grade.decision.comment:
        yield grade.decision.comment
    yield from map(_verdict, grade.tasks)


def _verdict(task: TaskMark) -> str:
    decision = task.decision
    if decision.excused or task.points is None:
        result = "excused" if decision.excused else "not marked"
    elif decision.gives_mark:
        result = out_of(task.points, task.max_points)
    else:
        result = f"{VERDICTS[task.answer.judgement.state]}, {out_of(task.points, task.max_points)}"
    return f"Task {task.question.number}: {result}. {decision.comment}".strip()
