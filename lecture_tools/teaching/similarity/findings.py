"""What is compared, and what a comparison finds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from scipy.cluster.hierarchy import DisjointSet

from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.records import Answer, Record
from lecture_tools.teaching.results.term import NOT_IN_COPY

RING = 6  # if more students than this agree, it may just be the obvious answer

# A strength of 1 is just enough to be listed.
STRONG = 2
PLAIN_FACT = 1000  # such as a signature, which needs no weighing


@dataclass(frozen=True, eq=False)
class Work:
    """One student's or one group's answers. Those of nobody are the teacher's solution."""

    answers: Mapping[str, Answer]
    record: Record | None = None
    people: list[Person] = field(default_factory=list)

    def answer(self, task: str) -> Answer:
        return self.answers.get(task, NOT_IN_COPY)


@dataclass(frozen=True)
class Match:
    """Why `work` is listed with `other`, and the tasks that show it."""

    work: Work
    other: Work
    strength: float
    reason: str
    tasks: Sequence[str] = ()


@dataclass(frozen=True)
class Finding:
    """Works that belong together. `matches` has the strongest first."""

    title: str
    outline: Outline
    matches: Sequence[Match]

    @property
    def strength(self) -> float:
        return self.matches[0].strength

    @property
    def people(self) -> list[Person]:
        works = (work for match in self.matches for work in (match.work, match.other))
        return list(dict.fromkeys(person for work in works for person in work.people))


def clusters(matches: Iterable[Match]) -> list[list[Match]]:
    """The matches that hang together, without those that add nobody: five works need four."""
    joined, needed = DisjointSet(), []
    for match in sorted(matches, key=lambda match: -match.strength):
        joined.add(match.work)
        joined.add(match.other)
        if joined.merge(match.work, match.other):
            needed.append(match)
    found: dict[Work, list[Match]] = {}
    for match in needed:
        found.setdefault(joined[match.work], []).append(match)
    return list(found.values())
