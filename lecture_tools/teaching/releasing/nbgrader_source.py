"""The exercises as nbgrader's source folder, all of whose other files it copies to students."""

import base64
import io
from collections.abc import Collection, Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.attachments import for_grading, for_students
from lecture_tools.master import Master
from lecture_tools.material import is_release
from lecture_tools.notebooks import whole_notebook
from lecture_tools.teaching.releasing.parcels import Parcel, deliver
from lecture_tools.teaching.releasing.release import drop_dead_links, students_checks

HIDDEN_TESTS = "### BEGIN HIDDEN TESTS\n"
QUIET = "import io, sys; sys.stderr = io.StringIO()  # nbgrader fails a cell that warns\n"
UNPACKING = """# These files are the hidden tests' alone, so they can't lie in this folder.
import base64, importlib, io, zipfile
zipfile.ZipFile(io.BytesIO(base64.b64decode({packed!r}))).extractall()
importlib.invalidate_caches()
"""


def export_to_nbgrader(masters: Collection[Master], destination: Path) -> list[str]:
    """Write source/NAME/ for each exercise: solutions and hidden tests in nbgrader's markers."""
    if is_release(destination):
        raise CourseError(f"{destination} is for students, and source/ would hold the solutions.")
    parcels, lines = [_parcel(master) for master in masters], list[str]()
    for parcel in parcels:
        lines += _keep_changed_points(parcel, whole_notebook(destination / parcel.name))
    return lines + deliver(parcels, destination, {})


def _parcel(master: Master) -> Parcel:
    notebook, checks = master.solution(with_definitions=False), students_checks(master)
    given = for_students(master, checks)
    hidden = {name: data for name, data in for_grading(master).items() if name not in given}
    drop_dead_links(notebook, "", ())
    parcel = Parcel(f"source/{master.name}/{master.name}.ipynb", notebook, given, checks)
    _move_beside(parcel, {*given, *hidden})
    code = HIDDEN_TESTS + QUIET + (UNPACKING.format(packed=_packed(hidden)) if hidden else "")
    for cell in notebook.cells:  # in each, since a check that fails ends its cell
        cell.source = cell.source.replace(HIDDEN_TESTS, code, 1)
    return parcel


def _packed(files: dict[str, bytes]) -> str:
    """A zip as text. Its entries have no date, so it is the same each time."""
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name.removeprefix("../")), content, ZIP_DEFLATED)
    return base64.b64encode(stream.getvalue()).decode()


def _move_beside(parcel: Parcel, names: set[str]) -> None:
    """Only the assignment's own folder reaches students, so ../data/x.csv becomes data/x.csv."""
    cells = parcel.notebook.cells
    modules = [data for name, data in parcel.attachments.items() if name.endswith(".py")]
    text = str([parcel.checks, *(cell.source for cell in cells), *modules])
    above = {name: name.split("/")[1] for name in names if name.startswith("../")}
    for name, step in above.items():
        if name.removeprefix("../") in names or f"../{step}" not in text:
            raise CourseError(
                f"nbgrader can't hand out {name}, which {Path(parcel.name).stem} reads. "
                "Keep it in solutions/, beside the exercise."
            )
    for step in set(above.values()):
        old = f"../{step}"
        for cell in cells:
            cell.source = cell.source.replace(old, step)
        parcel.checks = parcel.checks.replace(old, step)
        for name, data in parcel.attachments.items():
            if name.endswith(".py"):
                parcel.attachments[name] = data.replace(old.encode(), step.encode())
    parcel.attachments = {name.removeprefix("../"): d for name, d in parcel.attachments.items()}


def _keep_changed_points(parcel: Parcel, old: NotebookNode | None) -> Iterator[str]:
    """The stamp has the points as the master gave them, which tells the teacher's changes."""
    fresh = _graded(parcel.notebook)
    parcel.notebook.metadata.lecture.points = {id_: cell.points for id_, cell in fresh.items()}
    if old:
        written = old.metadata.get("lecture", {}).get("points", {})
        for id_, cell in _graded(old).items():
            if id_ in fresh and cell.points not in (written.get(id_), fresh[id_].points):
                fresh[id_].points = cell.points
                yield f"{parcel.name}: {id_} keeps the points that you gave it, {cell.points}."


def _graded(notebook: NotebookNode) -> dict[str, NotebookNode]:
    """nbgrader's metadata of each cell that has points."""
    metadata = (cell.metadata.get("nbgrader", {}) for cell in notebook.cells)
    return {cell["grade_id"]: cell for cell in metadata if {"points", "grade_id"} <= cell.keys()}
