"""The teacher's copy of solutions/, from which everything is released and graded."""

import re
from collections.abc import Sequence
from pathlib import Path

from lecture_lib.course.errors import CourseError
from lecture_tools.attachments import has_own_files
from lecture_tools.finding import has_masters, nearest
from lecture_tools.master import Master
from lecture_tools.material import chosen, master_names, material_root
from lecture_tools.notebooks import read_source, sources, was_edited, whole_notebook
from lecture_tools.teaching.submissions.recognising import Signs


def own_solutions() -> Path:
    """Those that came with the course."""
    return (material_root() / "solutions").resolve()


def find_solutions(given: Path | None, last_used: str = "") -> Path:
    """The folder that was named, or the nearest, or the term's last, or else the course's own."""
    folder = given or nearest(has_masters, Path())
    if not folder and last_used and not Path(last_used).is_dir():
        raise CourseError(
            f"These marks were made with {last_used}, which is gone. Give --solutions."
        )
    folder = folder or Path(last_used or own_solutions())
    return (folder / "solutions" if (folder / "solutions").is_dir() else folder).resolve()


def load_masters(folder: Path, names: Sequence[str] = ()) -> dict[str, Master]:
    """The named exercises, or all. Each is a .py file, an .ipynb file, or a pair."""
    masters = {name: Master(_source(folder, name)) for name in chosen(names, _names(folder))}
    for master in filter(has_own_files, masters.values()):
        master.checks = master.derive_checks()  # the stored ones may be of the files as they were
    return masters


def catalogue_of(folder: Path) -> dict[str, Signs]:
    """How each exercise is recognised. Reading all the masters in full would take seconds."""
    catalogue = {}
    for name in _names(folder):
        pair = (folder / f"{name}{suffix}" for suffix in (".py", ".ipynb"))
        text = b"".join(file.read_bytes() for file in pair if file.exists())
        tasks = dict.fromkeys(task.decode() for task in re.findall(rb"# Definition: (\w+)", text))
        checks = Master(_source(folder, name)).checks if b"known_by=" in text else []
        catalogue[name] = Signs(list(tasks), [sign for check in checks for sign in check.known_by])
    return catalogue


def _names(folder: Path) -> list[str]:
    if not (names := master_names(folder)):
        raise CourseError(f"There are no solutions in {folder}.")
    return names


def _source(folder: Path, name: str) -> Path:
    script, notebook = folder / f"{name}.py", folder / f"{name}.ipynb"
    if not script.exists():
        return notebook
    stored = whole_notebook(notebook)
    if stored and was_edited(stored) and sources(stored) != sources(read_source(script)):
        raise CourseError(
            f"{notebook} has edits that {script.name} lacks. Delete the one that you don't want."
        )
    return script
