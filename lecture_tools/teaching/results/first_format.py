"""Taking up a results folder of format 1, which has its reports and no records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import unescape
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_lib.course.judging import Judgement
from lecture_tools.teaching.gradebook.cells import as_heading, from_text, number_in
from lecture_tools.teaching.gradebook.sheet import Sheet
from lecture_tools.teaching.results.outline import Outline, Question
from lecture_tools.teaching.results.records import Answer, Record, digest_of
from lecture_tools.teaching.submissions.uploads import Student

HEADER = ["student", "exercise", "points", "max points", "status"]
TITLE = re.compile(r"<title>Feedback for (.*?)</title>", re.S)
EXERCISE = re.compile(r"<h2>([^<]*?)(?:: [^<:]* points?)?</h2>\s*<p>Status: (.*?)</p>(.*)", re.S)
TASK = re.compile(
    r"<td>([\d.]+)/([\d.]+)</td>\s*<td>((.) Task (\d+) \((\w+?)(?:_v\d+)?\).*?)</td>", re.S
)
STATES = {"✓": "passed", "✗": "wrong", "○": "unanswered"}

Tasks = list[tuple[Question, Judgement]]


@dataclass
class FirstFormat:
    """`decisions` has a row for each mark that the teacher typed over in grades.csv."""

    records: list[Record] = field(default_factory=list)
    outlines: dict[tuple[str, str], Outline] = field(default_factory=dict)
    decisions: list[dict[str, str]] = field(default_factory=list)


def read_first_format(root: Path) -> FirstFormat:
    """All that grades.csv and the pages say. A page may have outlived its rows."""
    results, found = dict(_pages(root / "feedback")), FirstFormat()
    for name, exercise, points, most, status in _rows(root / "grades.csv"):
        tasks = results.get((name, exercise), ("", []))[1]
        if not tasks and (possible := number_in(most)):
            whole, earned = Question("all", 1, possible), number_in(points)
            found.outlines.setdefault((exercise, ""), Outline(exercise, questions=[whole]))
            if status.startswith("graded") and earned is not None:  # so its page is gone
                tasks = [(whole, Judgement("wrong", "", share=earned / possible))]
                results[name, exercise] = status, tasks
        results.setdefault((name, exercise), (status, []))
        computed = round(sum(q.points * judged.credit for q, judged in tasks), 4) if tasks else None
        if points and number_in(points) != computed:
            row = {"student": name, "exercise": exercise}
            is_mark = number_in(points) is not None or points.upper() == "EX"
            found.decisions.append(row | {"points" if is_mark else "comment": points})
    for (name, exercise), (status, tasks) in results.items():
        found.records.append(record := _record(name, exercise, status, tasks))
        if tasks:
            questions = [question for question, _ in tasks]
            for edition in ("", record.edition):  # the first is for those who handed in nothing
                found.outlines[exercise, edition] = Outline(exercise, edition, questions=questions)
    return found


def _record(name: str, exercise: str, status: str, tasks: Tasks) -> Record:
    record = Record(exercise, Student(name), source="the earlier results")
    if not tasks:
        return replace(record, cause=status.partition("could not grade: ")[2])
    remarks = status.split("; ")[1:]
    flags = {"late": "late", "is_solution": "looks like the published solution"}
    return replace(
        record,
        file="a notebook",
        late=flags["late"] in remarks,
        is_solution=flags["is_solution"] in remarks,
        remarks=[remark for remark in remarks if remark not in flags.values()],
        edition=digest_of([question for question, _ in tasks]),
        answers={question.id: Answer(judgement) for question, judgement in tasks},
    )


def _rows(file: Path) -> Iterator[list[str]]:
    """The teacher may have sorted the rows, or added columns. Any other table gives none."""
    try:
        sheet = Sheet(file)
    except (FileNotFoundError, CourseError):
        return
    columns: list[int] = []
    for number in range(len(sheet)):
        if set(headings := list(map(as_heading, sheet.row(number)))) >= set(HEADER):
            columns = [headings.index(heading) for heading in HEADER]
            continue
        row = [from_text(sheet.cell(number, column)) for column in columns]
        if row and row[0] and re.fullmatch(r"\w[^/\\]*", row[1]):  # which will name a folder
            yield row


def _pages(folder: Path) -> Iterator[tuple[tuple[str, str], tuple[str, Tasks]]]:
    for file in sorted(folder.glob("*.html"), key=lambda file: file.stat().st_mtime):
        page = file.read_text(encoding="utf-8", errors="replace")
        if ".edited-" in file.name or not (title := TITLE.search(page)):
            continue
        for part in filter(None, map(EXERCISE.match, re.split(r"(?=<h2>)", page))):
            tasks = [_task(*row) for row in TASK.findall(part[3])]
            yield (unescape(title[1]), unescape(part[1])), (unescape(part[2]), tasks)


def _task(
    earned: str, most: str, message: str, sign: str, number: str, task: str
) -> tuple[Question, Judgement]:
    share = float(earned) / float(most) if sign == "✗" and float(most) else 0
    judgement = Judgement(STATES.get(sign, "wrong"), unescape(message), share=share)  # type: ignore[arg-type]
    return Question(task, int(number), float(most)), judgement
