"""What students get, and the same exercises as nbgrader's source folder."""

import re
from collections.abc import Collection
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.checks import checks_as_json
from lecture_lib.course.errors import CourseError
from lecture_tools.files import write_files
from lecture_tools.master import Master
from lecture_tools.material import RELEASE_NOTE, checks_name, material_root
from lecture_tools.notebooks import (
    LINK,
    notebook_bytes,
    read_notebook,
    sources,
    stamped,
    unpaired,
    was_edited,
    whole_notebook,
)

INSTRUCTIONS = """Can You Trust This Model?

Open this folder with:  lecture lab FOLDER
Read a lesson in notebooks/, then answer its exercise in exercises/.
See your points with:   lecture progress FOLDER
Save the exercise, and hand in that one .ipynb file.
"""


def release(masters: Collection[Master], destination: Path) -> None:
    """Write the lessons, blank exercises and checks. Nothing is written if work would be lost."""
    if (destination / "solutions").exists():
        raise CourseError(f"{destination} holds solutions. Release into a folder of its own.")
    notebooks = {f"exercises/{m.name}.ipynb": m.exercise() for m in masters}
    for master in masters:
        places = (master.file.parent.parent, material_root())
        lessons = (place / "notebooks" / f"{master.name}.ipynb" for place in places)
        if lesson := next((file for file in lessons if file.exists()), None):
            notebooks[f"notebooks/{master.name}.ipynb"] = unpaired(read_notebook(lesson))
    earlier = {file.relative_to(destination).as_posix() for file in destination.glob("*/*.ipynb")}
    for name, notebook in notebooks.items():
        _drop_dead_links(notebook, Path(name).parent.name, notebooks.keys() | earlier)
    checks = {checks_name(m.name).as_posix(): _for_students(m) for m in masters}
    _write(destination, notebooks, {RELEASE_NOTE: INSTRUCTIONS} | checks)


def export_to_nbgrader(masters: Collection[Master], destination: Path) -> None:
    """Write source/NAME/ for each exercise: solutions and hidden tests in nbgrader's markers."""
    notebooks = {}
    for master in masters:
        master.exercise()  # refuses a master whose markers would let something through
        notebook = master.solution(with_definitions=False)
        notebooks[f"source/{master.name}/{master.name}.ipynb"] = notebook
        _drop_dead_links(notebook, "", ())
    checks = {f"source/{m.name}/checks/{m.name}.json": _for_students(m) for m in masters}
    _write(destination, notebooks, checks)


def _for_students(master: Master) -> str:
    return checks_as_json([check.without_worked_solutions() for check in master.checks])


def _write(root: Path, notebooks: dict[str, NotebookNode], texts: dict[str, str]) -> None:
    contents = {root / name: text.encode() for name, text in texts.items()}
    for name, notebook in notebooks.items():
        file = root / name
        contents[file] = notebook_bytes(stamped(notebook))
        if old := whole_notebook(file):
            if was_edited(old) and sources(old) != sources(notebook):
                raise CourseError(f"{file} has been edited. Move it, or use another folder.")
        elif file.exists() and not contents[file].startswith(file.read_bytes()):
            raise CourseError(f"{file} is damaged, but may hold work. Move it, and try again.")
    write_files(contents)


def _drop_dead_links(notebook: NotebookNode, folder: str, present: Collection[str]) -> None:
    """A link to a file that students don't get becomes plain text."""

    def kept(link: re.Match[str]) -> str:
        target = link[2][3:] if link[2].startswith("../") else f"{folder}/{link[2]}"
        return link[0] if target in present or not target.endswith(".ipynb") else link[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(kept, cell.source)
