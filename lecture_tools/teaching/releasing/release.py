"""What students get: lessons and blank exercises, and later the worked solutions."""

import json
import posixpath
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.checks import checks_as_json
from lecture_lib.course.errors import CourseError
from lecture_tools import attachments
from lecture_tools.confidential import first_secret, results_around, secret_in
from lecture_tools.master import Master
from lecture_tools.material import RELEASE_NOTE, checks_name, master_names, released_as
from lecture_tools.notebooks import LINK, whole_notebook
from lecture_tools.own_folder import working_in
from lecture_tools.teaching.credit import handout
from lecture_tools.teaching.releasing.lessons import current_lesson, lesson_folder, meant_by
from lecture_tools.teaching.releasing.parcels import Parcel, deliver
from lecture_tools.teaching.releasing.worked import worked_solutions
from lecture_tools.teaching.solutions_folder import load_masters

INSTRUCTIONS = b"""Can You Trust This Model?

Open this folder with:  lecture lab FOLDER
Read a lesson in notebooks/, then answer its exercise in exercises/.
See your points with:   lecture progress FOLDER
Save the exercise, and hand in that one .ipynb file.
"""
PRACTICE, CREDIT = "practice", "credit"


def release(
    solutions: Path, names: Sequence[str], destination: Path, results: Path | None = None
) -> list[str]:
    """Write the lessons, blank exercises and checks: for credit, if there is a `results` folder."""
    _refuse_secrets(destination, results)
    if not (names := meant_by(names, solutions)):
        raise CourseError(f"There are no solutions in {solutions}.")
    parcels, lines = [], []
    exercises = sorted({*names} & {*master_names(solutions)})
    for name in exercises if results else ():
        _refuse_given_away(name, destination)
    if results and not exercises:
        raise CourseError(f"{', '.join(names)} has no exercise to release for credit.")
    for name in names:
        if folder := lesson_folder(name, solutions):
            lesson = current_lesson(name, folder)
            lesson.metadata.setdefault("lecture", {})["released"] = PRACTICE
            files = attachments.for_lesson(lesson, folder)
            parcels.append(Parcel(f"notebooks/{name}.ipynb", lesson, files))
    for master in load_masters(solutions, exercises).values() if exercises else ():
        if not results and CREDIT in map(released_as, _files_of(master.name, destination)):
            lines.append(
                f"exercises/{master.name}.ipynb is there for credit, so it stays as it is."
            )
            continue
        parcels.append(parcel := _exercise(master, results))
        _refuse_other_key(parcel, destination)
        if kept_back := attachments.for_grading(master).keys() - parcel.attachments.keys():
            lines.append(f"Only for grading {master.name}: {', '.join(sorted(kept_back))}.")
    return lines + _send(parcels, destination)


def release_worked(solutions: Path, names: Sequence[str], destination: Path) -> list[str]:
    """Write the worked solutions of these exercises into worked/."""
    if not names:
        raise CourseError("Name the lessons whose solutions to give out, as in: 11 --worked")
    _refuse_secrets(destination)
    parcels = []
    for master in load_masters(solutions, names).values():
        notebook = worked_solutions(master)
        notebook.metadata.lecture.released = "worked"
        files = attachments.for_lesson(notebook, master.file.parent)
        parcels.append(Parcel(f"worked/{master.name}.ipynb", notebook, files))
    return _send(parcels, destination)


def students_checks(master: Master) -> str:
    """The text of the checks file for a class."""
    return checks_as_json([check.without_worked_solutions() for check in master.checks])


def drop_dead_links(notebook: NotebookNode, folder: str, present: Collection[str]) -> None:
    """A link to a notebook that students don't get becomes plain text."""

    def kept(link: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(folder, link[2]))
        return link[0] if target in present or not target.endswith(".ipynb") else link[1]

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK.sub(kept, cell.source)


def _exercise(master: Master, results: Path | None) -> Parcel:
    if results:
        results = results.resolve()
        with working_in(master.file.parent):
            notebook, checks = handout(master, results)
    else:
        notebook, checks = master.exercise(), students_checks(master)
    kind = notebook.metadata.lecture.released = CREDIT if results else PRACTICE
    checks = json.dumps({"released": kind} | json.loads(checks), ensure_ascii=False)
    files = attachments.for_students(master, checks)
    return Parcel(f"exercises/{master.name}.ipynb", notebook, files, f"{checks}\n", bool(results))


def _send(parcels: list[Parcel], destination: Path) -> list[str]:
    earlier = (file.relative_to(destination).as_posix() for file in destination.glob("*/*.ipynb"))
    present = {*earlier, *(parcel.name for parcel in parcels)}
    for parcel in parcels:
        drop_dead_links(parcel.notebook, posixpath.dirname(parcel.name), present)
    note = destination / RELEASE_NOTE
    is_teachers = note.exists() and not INSTRUCTIONS.startswith(note.read_bytes())
    kept = deliver(parcels, destination, {} if is_teachers else {RELEASE_NOTE: INSTRUCTIONS})
    return [*_what_travels(parcels), *kept]


def _what_travels(parcels: list[Parcel]) -> Iterator[str]:
    for parcel in parcels:
        if parcel.attachments:
            yield f"With {parcel.name}: {', '.join(parcel.attachments)}."


def _files_of(exercise: str, destination: Path) -> list[Path]:
    return [destination / "exercises" / f"{exercise}.ipynb", destination / checks_name(exercise)]


def _refuse_secrets(destination: Path, results: Path | None = None) -> None:
    if around := results_around(destination):
        raise CourseError(f"{around} holds marks. Release into a folder outside it.")
    if secret := first_secret(destination):
        raise CourseError(
            f"{destination} holds {secret_in(secret)}, in {secret.relative_to(destination)}. "
            "Release into a folder of its own."
        )
    if results:
        one, other = destination.resolve(), results.resolve()
        if one.is_relative_to(other) or other.is_relative_to(one):
            raise CourseError(
                f"Students must not get {results}, so keep it apart from {destination}."
            )


def _refuse_other_key(parcel: Parcel, destination: Path) -> None:
    """The students' answers to a release for credit can be graded only from its own results."""
    old = whole_notebook(file := destination / parcel.name)
    series = old.metadata.get("lecture", {}).get("series") if old else None
    if series and series != parcel.notebook.metadata.lecture.get("series"):
        raise CourseError(
            f"{file} was released with another folder for marks. Give that one to --credit."
        )


def _refuse_given_away(exercise: str, destination: Path) -> None:
    """For credit, the folder must not have the exercise's public checks or its solutions."""
    files = [*_files_of(exercise, destination), destination / "worked" / f"{exercise}.ipynb"]
    if public := [str(file) for file in files if file.exists() and released_as(file) != CREDIT]:
        raise CourseError(
            f"{exercise} is already out for practice. To release it for credit, use another "
            f"folder, or first delete {' and '.join(public)}."
        )
