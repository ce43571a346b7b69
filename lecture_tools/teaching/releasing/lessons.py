"""The lessons that a teacher releases: their own, or else the course's."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.attachments import for_lesson
from lecture_tools.build import execute
from lecture_tools.confidential import secret_in
from lecture_tools.material import chosen, lesson_names, master_names, material_root
from lecture_tools.notebooks import (
    edition,
    read_notebook,
    read_source,
    sources,
    unpaired,
    was_edited,
    whole_notebook,
)
from lecture_tools.terminal import say


def meant_by(names: Sequence[str], solutions: Path) -> list[str]:
    """Lessons and exercises alike. With no names: the exercises, and the numbered lessons."""
    exercises, own = master_names(solutions), lesson_names(solutions.parent / "notebooks")
    if not names:
        return sorted({*exercises, *(name for name in own if name[0].isdigit())})
    teachers, meant = sorted({*exercises, *own}), set()
    for name in names:
        with suppress(CourseError):
            meant.update(chosen([name], teachers))
            continue
        meant.update(chosen([name], sorted({*teachers, *lesson_names(_lessons_of_the_course())})))
    return sorted(meant)


def lesson_folder(name: str, solutions: Path) -> Path | None:
    """Where the lesson of this name lies. A review has none."""
    places = (solutions.parent / "notebooks", _lessons_of_the_course())
    files = (place / f"{name}{suffix}" for place in places for suffix in (".ipynb", ".py"))
    return next((file.parent for file in files if file.exists()), None)


def current_lesson(name: str, folder: Path) -> NotebookNode:
    """The stored lesson. If its .py or one of its files has changed since, it is run afresh."""
    script, file = folder / f"{name}.py", folder / f"{name}.ipynb"
    if secret_in(script) or secret_in(file):
        raise CourseError(f"The lesson {name} in {folder} has a solution's markers in it.")
    if not script.exists():
        return unpaired(read_notebook(file))
    stored, fresh = whole_notebook(file), read_source(script)
    if stored and sources(stored) == sources(fresh):
        changed = ((folder / own).stat().st_mtime for own in for_lesson(stored, folder))
        if max(changed, default=0) <= file.stat().st_mtime:
            return unpaired(stored)
    elif stored and was_edited(stored):
        if edition(stored) == edition(fresh):
            return unpaired(stored)
        raise CourseError(
            f"{file} and {script.name} differ, and both were edited. To go by {script.name}, "
            f"run `lecture build {name}`, which keeps a copy of the other."
        )
    say(f"Running {script.name}, since its stored notebook is missing or out of date.")
    with TemporaryDirectory() as recordings:
        execute(fresh, script, recordings)
    return fresh


def _lessons_of_the_course() -> Path:
    return material_root() / "notebooks"
