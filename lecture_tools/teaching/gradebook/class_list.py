"""The teacher's own list of the class, for `--roster`."""

from pathlib import Path

from lecture_tools.teaching.roster import Roster


def read_class_list(file: Path) -> Roster:
    raise NotImplementedError
