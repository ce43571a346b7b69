"""How late a piece of work came. That belongs to a submission, and not to its student."""

from collections.abc import Sequence
from typing import NamedTuple

from lecture_tools.teaching.results.records import Record, Records
from lecture_tools.teaching.results.roster import Listed


class Arrival(NamedTuple):
    days_late: float = 0
    draft: bool = False
    is_guess: bool = False  # the platform said only that it was late


def same_work(earlier: Record, later: Record) -> bool:
    """Whether they have the same answers. One of the first format has only its results."""

    def gist(record: Record) -> dict[str, tuple[float, str]]:
        answers = record.answers.items()
        return {t: (a.judgement.credit, a.fingerprint * bool(earlier.batch)) for t, a in answers}

    return gist(earlier) == gist(later)


def _key(record: Record, row: Listed) -> str:
    return f"{record.exercise} {record.key} {row.id}"


class Arrivals:
    """A worksheet's Status is of the latest upload then, so it is kept with that submission."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._statuses = records.recall("statuses", {})

    def note(self, described: Sequence[tuple[Record, Listed]], *, is_sure: bool) -> None:
        """Without its download, a worksheet may tell of a later upload, and so adds no lateness."""
        for record, row in described:
            key = _key(record, row)
            known = row.days_late if is_sure else self._statuses.get(key, [row.days_late])[0]
            self._statuses[key] = min(row.days_late, known), row.draft
        self._records.remember("statuses", self._statuses)

    def of(self, record: Record, own: Sequence[Record], row: Listed | None) -> Arrival:
        """Work came when it first did. If nobody says when, it came after what went before it."""
        first = next(other for other in own if other.file and same_work(other, record))
        before = [other for other in own if other.file and other.batch < first.batch]
        stated = (self._stated(other, row) for other in [first, *reversed(before)])
        arrival = next(filter(None, stated), Arrival())
        return arrival._replace(draft=(self._stated(record, row) or Arrival()).draft)

    def _stated(self, record: Record, row: Listed | None) -> Arrival | None:
        status = row and self._statuses.get(_key(record, row))
        arrival = Arrival(*status) if status else None
        if record.days_late is not None:
            return (arrival or Arrival())._replace(days_late=record.days_late)
        if record.late or record.sender.platform == "Canvas":
            return Arrival(float(record.late), is_guess=record.late)
        return arrival
