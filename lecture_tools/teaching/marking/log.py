"""A copy of each row that the page saved: a spreadsheet can save over those in decisions.csv."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from lecture_tools.teaching.results.decisions import Decision

Subject = tuple[str, str, str]  # student, exercise and task


@dataclass(frozen=True)
class Mark:
    """What a marker enters. `points` is a number, "EX", or empty for none yet."""

    points: str
    ticked: list[str]
    comment: str

    @classmethod
    def of(cls, decision: Decision) -> "Mark":
        number = "" if decision.points is None else f"{decision.points:g}"
        return cls("EX" if decision.excused else number, decision.rubric, decision.comment)


@dataclass(frozen=True)
class Entry:
    """One line of the log."""

    student: str
    exercise: str
    task: str
    mark: Mark
    marker: str
    when: str
    answer: str
    rows: int  # how many of the page's rows decisions.csv then had on this answer


def read_log(file: Path) -> dict[Subject, Entry]:
    """The last entry on each answer."""
    entries = {}
    for line in file.read_bytes().splitlines() if file.exists() else []:
        with suppress(ValueError, TypeError, KeyError):  # a full disk may have cut a line off
            stored = json.loads(line)
            entry = Entry(**stored | {"mark": Mark(**stored["mark"])})
            entries[entry.student, entry.exercise, entry.task] = entry
    return entries


def add_to_log(file: Path, entry: Entry) -> None:
    """Each entry starts its own line, so that one which was cut off spoils no other."""
    with file.open("a", encoding="ascii") as stream:
        stream.write(f"\n{json.dumps(asdict(entry))}")
