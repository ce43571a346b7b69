"""Where the course's notebooks are, and which of them a name means."""

from collections.abc import Sequence
from pathlib import Path

from lecture_lib.course.errors import CourseError

# The code, side by side in a checkout and in an installed wheel alike.
PACKAGES = [Path(__file__).parents[1] / name for name in ("lecture_lib", "lecture_tools")]
FOLDERS = ("notebooks", "exercises", "solutions")
PACKAGED = "lecture_material"  # the wheel's folder, beside lecture_lib
RELEASE_NOTE = "START_HERE.txt"  # marks a folder that a teacher released


def material_root() -> Path:
    """The checkout that lecture_lib is run from, or else the folder that came with the wheel."""
    beside = Path(__file__).resolve().parents[1]
    return beside / PACKAGED if (beside / PACKAGED).is_dir() else beside


def checks_name(exercise: str) -> Path:
    """Where an exercise's checks lie within a course."""
    return Path("exercises", "checks", f"{exercise}.json")


def chosen(names: Sequence[str], available: Sequence[str]) -> list[str]:
    """The lessons meant by names such as 11, 11_precision_and_recall or a path; all, if none."""
    wanted = set()
    for name in names:
        stem = Path(name).stem
        found = {a for a in available if a == stem or a.startswith(f"{stem.zfill(2)}_")}
        if not found:
            raise CourseError(f"There is no lesson {name!r}. There are: {', '.join(available)}.")
        wanted |= found
    return sorted(wanted or available)
