"""What people decided: decisions.csv, which every run applies and none rewrites."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from lecture_lib.course.errors import CourseError
from lecture_lib.course.hand_tasks import RUBRIC_JOINT
from lecture_tools.teaching.gradebook.cells import as_heading, as_text, from_text, number_in
from lecture_tools.teaching.gradebook.sheet import Sheet

FILE = "decisions.csv"
COLUMNS = (
    *("student", "exercise", "task", "points", "comment"),
    *("extension", "days_late", "late_rule", "group", "mistake"),
    *("rubric", "marker", "when", "answer"),  # `lecture mark` fills these
)
EVERYONE = ("everyone", "everybody", "all", "*")
PERCENT = r"(\d+(?:[.,]\d+)?) ?%"
LATE_RULE = re.compile(
    rf"{PERCENT} ?((?:a|per|each|/) ?day)?(?:,? (?:up to|at most|max\.?) {PERCENT})?", re.I
)


@dataclass(frozen=True)
class LateRule:
    """Shares of an exercise's possible points."""

    a_day: float
    at_most: float

    def share(self, days: int) -> float:
        return min(self.a_day * days, self.at_most)


@dataclass(frozen=True)
class Decision:
    """One row. An empty `student` is everyone, and an empty `exercise` is every one."""

    where: str = ""
    student: str = ""
    exercise: str = ""
    task: str = ""
    points: float | None = None
    excused: bool = False
    comment: str = ""
    extension: float | None = None
    days_late: float | None = None
    late_rule: LateRule | None = None
    group: str = ""
    mistake: str = ""
    rubric: list[str] = field(default_factory=list)
    marker: str = ""
    answer: str = ""  # the fingerprint of what the marker saw

    @property
    def gives_mark(self) -> bool:
        return self.points is not None or self.excused


def read_decisions(folder: Path) -> list[Decision]:
    """Those of any decisions-NAME.csv that a marker has sent, and then the folder's own."""
    files = [*sorted(folder.glob("decisions?*.csv")), *folder.glob(FILE)]
    return [decision for file in files for decision in _decisions_in(file)]


def start_decisions(folder: Path) -> None:
    """Write the header, unless the file is there."""
    if not (folder / FILE).exists():
        with (folder / FILE).open("x", encoding="utf-8-sig", newline="") as file:
            file.write(",".join(COLUMNS) + "\r\n")


def add_decision(folder: Path, cells: Mapping[str, str]) -> None:
    """Append a row, by column. Other markers may be doing the same."""
    _decision(cells, "The new row")
    with FileLock(folder / ".decisions.lock"):
        start_decisions(folder)
        sheet = Sheet(folder / FILE)
        headers = [header for n in range(len(sheet)) if (header := _as_header(sheet.row(n)))]
        fits = headers and set(headers[-1]) >= {name for name, text in cells.items() if text}
        header = headers[-1] if fits else list(COLUMNS)
        sheet.append([header] * (not fits) + [[as_text(cells.get(name, "")) for name in header]])


def _as_header(cells: list[str]) -> list[str]:
    """Files that were joined end to end have several."""
    names = [as_heading(cell).replace(" ", "_") for cell in cells]
    known = {form: name for name in COLUMNS for form in (name, f"{name}s")}
    header = [known.get(name, name) for name in names]
    return header if "student" in header and len(set(header) & set(COLUMNS)) > 1 else []


def _decisions_in(file: Path) -> list[Decision]:
    sheet, decisions = Sheet(file), []
    header: list[str] = []
    for number in range(len(sheet)):
        cells, where = sheet.row(number), f"{file.name}, row {number + 1}"
        if found := _as_header(cells):
            header = found
            if strange := [name for name in header if name not in (*COLUMNS, "", "note", "notes")]:
                raise CourseError(
                    f"{where}: there is no column {strange[0]!r}. There are: "
                    f"{', '.join(COLUMNS)}, and note for anything else."
                )
        elif any(cells[len(header) :]) and header:
            raise CourseError(f"{where} has more cells than its header. Put quotes around a comma.")
        elif any(cells) and header:
            decisions.append(
                _decision(dict(zip(header, map(from_text, cells), strict=False)), where)
            )
        elif sum(map(bool, cells)) > 1:  # one cell is a title
            raise CourseError(f"{where} has no header above it, such as {','.join(COLUMNS[:5])}.")
    return decisions


def _decision(cells: Mapping[str, str], where: str) -> Decision:
    row = {name: cells.get(name, "") for name in COLUMNS}
    excused = row["points"].casefold() in ("ex", "excused")
    try:
        _require_a_subject(row)
        return Decision(
            where,
            student="" if row["student"].casefold() in EVERYONE else row["student"],
            points=None if excused else _amount(row["points"], "points", "2.5, or EX to excuse"),
            excused=excused,
            extension=_amount(_without_days(row["extension"]), "extension", "2, for two days"),
            days_late=_amount(_without_days(row["days_late"]), "days_late", "2"),
            late_rule=_late_rule(row["late_rule"]),
            rubric=[item for item in row["rubric"].split(RUBRIC_JOINT) if item],
            **{n: row[n] for n in ("exercise", "task", "comment", "group", "mistake")},
            **{n: row[n] for n in ("marker", "answer")},
        )
    except CourseError as error:
        raise CourseError(f"{where}: {error}") from None


def _require_a_subject(row: Mapping[str, str]) -> None:
    """An empty cell may have been meant as "the same as above", so it is never taken for all."""
    personal = ["extension", "days_late", "group", *["points", "comment"] * (not row["mistake"])]
    needs = {
        "student": personal,
        "exercise": ["points", "comment", "task", "days_late"],
        "task": ["mistake"],
    }
    for needed, columns in needs.items():
        if not row[needed] and (given := [name for name in columns if row[name]]):
            hint = ' For the whole class, write "everyone".' * (needed == "student")
            raise CourseError(f"a row with {given[0]} must name the {needed}.{hint}")
    if row["task"] and (given := [n for n in ("extension", "days_late", "late_rule") if row[n]]):
        raise CourseError(f"{given[0]} holds for a whole exercise, so give it a row with no task.")


def _without_days(text: str) -> str:
    return re.sub(r"(?i)^\+|\s*d(ays?)?$", "", text)


def _amount(text: str, column: str, example: str) -> float | None:
    if not text:
        return None
    number = number_in(re.sub(r"^(?=[.,])", "0", text))
    if number is None or not 0 <= number < 1e6:
        raise CourseError(f"{column} must be a number such as {example}. It is {text!r}.")
    return number


def _late_rule(text: str) -> LateRule | None:
    if not text:
        return None
    if not (found := LATE_RULE.fullmatch("0%" if text.casefold() == "none" else text)):
        raise CourseError(
            f'late_rule must read like "20%", "10% a day" or "10% a day up to 50%". It is {text!r}.'
        )
    percent, daily, cap = found.groups()
    most = cap or ("100" if daily else percent)
    return LateRule(*(float(number.replace(",", ".")) / 100 for number in (percent, most)))
