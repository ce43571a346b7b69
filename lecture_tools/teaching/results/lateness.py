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

    def note(self, described: Sequence[tuple[Record, Listed]]) -> None:
        """Once submitted, work gets no later: a later Status may be about some other file."""
        for record, row in described:
            days, was_draft = self._statuses.get(key := _key(record, row), (0, True))
            if row.submitted:
                self._statuses[key] = (
                    min(row.days_late, row.days_late if was_draft else days),
                    False,
                )
            elif row.draft and was_draft:
                self._statuses[key] = row.days_late, True
        self._records.remember("statuses", self._statuses)

    def of(self, record: Record, own: Sequence[Record], row: Listed | None) -> Arrival:
        """Work came when it first did. If nobody says when, it came after what went before it."""
        own = [other for other in own if other.file and other.is_stray == record.is_stray]
        first, *again = (other for other in own if same_work(other, record))
        before = [other for other in own if other.batch < first.batch]
        stated = [
            self._stated(first, row),
            *(self._by_platform(other, row) for other in again),
            *(self._stated(other, row) for other in reversed(before)),
            Arrival(row.days_late, row.draft) if row and not record.is_stray else Arrival(),
        ]
        arrival = next(filter(None, stated))
        return arrival._replace(draft=(self._by_platform(record, row) or arrival).draft)

    def _stated(self, record: Record, row: Listed | None) -> Arrival | None:
        by_teacher = None if record.days_late is None else Arrival(record.days_late)
        return by_teacher or self._by_platform(record, row)

    def _by_platform(self, record: Record, row: Listed | None) -> Arrival | None:
        if record.late or record.sender.platform == "Canvas":
            return Arrival(float(record.late), is_guess=record.late)
        status = row and self._statuses.get(_key(record, row))
        return Arrival(*status) if status else None
