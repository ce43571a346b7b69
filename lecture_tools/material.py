"""Where the course's notebooks are, and which of them a name means."""

import re
from collections.abc import Sequence
from pathlib import Path

from lecture_lib.course.errors import CourseError

# The code, side by side in a checkout and in an installed wheel alike.
PACKAGES = [Path(__file__).parents[1] / name for name in ("lecture_lib", "lecture_tools")]
FOLDERS = ("notebooks", "exercises", "solutions")
PACKAGED = "lecture_material"  # the wheel's folder, beside lecture_lib
RELEASE_NOTE = "START_HERE.txt"  # marks a folder that a teacher released
MASTER = re.compile(rb"""(^|")# (Task|Definition): \w|\bload_checks\(\\?["']""", re.M)
RELEASED = re.compile(rb'(?<!\\)"released": "(\w+)"')  # in a notebook's stamp, and in its checks


def material_root() -> Path:
    """The checkout that lecture_lib is run from, or else the folder that came with the wheel."""
    beside = Path(__file__).resolve().parents[1]
    return beside / PACKAGED if (beside / PACKAGED).is_dir() else beside


def checks_name(exercise: str) -> Path:
    """Where an exercise's checks lie within a course."""
    return Path("exercises", "checks", f"{exercise}.json")


def master_names(folder: Path) -> list[str]:
    """The exercises in a solutions/ folder. A module that they import may lie among them."""
    return sorted({file.stem for file in _sources(folder) if MASTER.search(file.read_bytes())})


def lesson_names(folder: Path) -> list[str]:
    """The lessons in a notebooks/ folder. A module has an importable name, and no cells."""
    return sorted(
        {
            file.stem
            for file in _sources(folder)
            if file.suffix == ".ipynb"
            or not file.stem.isidentifier()
            or b"# %%" in file.read_bytes()
        }
    )


def _sources(folder: Path) -> list[Path]:
    return [*folder.glob("[!.]*.py"), *folder.glob("[!.]*.ipynb")]


def released_as(file: Path) -> str:
    """What a teacher released this notebook or checks file for, if it is a release's own."""
    found = RELEASED.search(file.read_bytes()) if file.is_file() else None
    return found[1].decode() if found else ""


def is_release(course: Path) -> bool:
    """Whether a teacher chose what is in this folder, even if its note has been deleted."""
    if (course / RELEASE_NOTE).exists():
        return True
    return not (course / "solutions").exists() and any(map(released_as, course.glob("*/*.ipynb")))


def is_teachers(course: Path, exercise: str) -> bool:
    """Whether this exercise is a release's own, which a student may have moved into their copy."""
    files = (checks_name(exercise), Path("exercises", f"{exercise}.ipynb"))
    return any(released_as(course / file) for file in files)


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
