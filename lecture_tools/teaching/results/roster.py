"""A list of the class, from a gradebook or from the teacher."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Listed:
    """One student. Only Moodle's worksheet tells of groups, lateness and drafts."""

    id: str  # no other row of the list has it
    name: str  # "Ann Abel" or "Abel, Ann"
    logins: list[str] = field(default_factory=list)  # addresses, user names, student numbers
    group: str = ""
    days_late: float = 0
    draft: bool = False
    submitted: bool = False
    has_left: bool = False  # only an earlier export had the row


@dataclass(frozen=True)
class Roster:
    """`platform` is "Canvas", "Moodle" or empty. Moodle's ids hold for one `exercise` only."""

    platform: str
    rows: list[Listed]
    exercise: str = ""

    @property
    def scope(self) -> str:
        return scope_of(self.platform, self.exercise)


def scope_of(platform: str, exercise: str) -> str:
    """Within one scope, two ids are two people."""
    return f"Moodle {exercise}" if platform == "Moodle" else platform or "roster"
