"""What a release for credit asked, and the answers. They lie in records/keys/, for the teacher."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from lecture_lib.course.checks import Check, checks_as_json
from lecture_lib.course.errors import CourseError
from lecture_tools.files import write_files
from lecture_tools.master import Master
from lecture_tools.teaching.credit.drawing import Pool
from lecture_tools.teaching.results.records import Records, digest_of


def state_of(master: Master) -> str:
    """It changes with the master's text, and with its results."""
    return digest_of(checks_as_json(master.checks, master.edition))


@dataclass(frozen=True)
class Key:
    """One release of one exercise."""

    seed: str  # this exercise's own
    state: str  # of the master
    checks: dict[str, Check]  # by task: with its first numbers, or with its fresh cases
    pools: dict[str, Pool]  # by task: those with variants
    given: list[str]  # the text of the cells that only the handout has

    @property
    def questions(self) -> dict[str, dict[str, str]]:
        """By task, then by draw."""
        return {
            task: {draw: variant.question for draw, variant in pool.items()}
            for task, pool in self.pools.items()
        }

    @property
    def release(self) -> str:
        """Its name in the students' notebooks. It tells nothing about the seed."""
        return digest_of(self.seed, self.state, self.questions)[:12]


class Keys:
    """The keys of one exercise. None is ever replaced or removed."""

    def __init__(self, results: Path, exercise: str) -> None:
        self._root = results / "records" / "keys"
        self._exercise, self.folder = exercise, self._root / exercise

    def seed(self) -> str:
        """This exercise's, from the teacher's own, which is made at the first release."""
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self._root / "seed"
        file.touch(mode=0o600)  # writing keeps the mode
        if not file.read_bytes():
            write_files({file: secrets.token_hex(32).encode()})
        return digest_of(file.read_bytes().strip(), self._exercise)

    def releases(self) -> list[str]:
        files = self.folder.iterdir() if self.folder.exists() else ()
        return sorted(file.stem for file in files if file.match("[!.]*.json"))

    def store(self, key: Key) -> None:
        if key.release not in self.releases():
            checks = {task: vars(check) for task, check in key.checks.items()}
            pools = {t: {n: vars(v) for n, v in pool.items()} for t, pool in key.pools.items()}
            stored = vars(key) | {"checks": checks, "pools": pools}
            Records(self.folder).remember(key.release, stored)

    def read(self, release: str) -> Key:
        try:
            stored = Records(self.folder).recall(release, None)
            checks = {task: Check(**check) for task, check in stored["checks"].items()}
            pools = {
                task: {draw: Check(**variant) for draw, variant in pool.items()}
                for task, pool in stored["pools"].items()
            }
            return Key(**stored | {"checks": checks, "pools": pools})
        except (CourseError, KeyError, TypeError, AttributeError) as error:
            raise CourseError(
                f"The key {self.folder / release}.json is damaged, or comes from a later version "
                "of the course's package. Restore it from a backup, or update the package."
            ) from error
