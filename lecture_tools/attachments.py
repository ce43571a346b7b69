"""The data files, modules and pictures that travel with a lesson or an exercise.

Each is known by its path from the notebook, such as data/x.csv or ../data/x.csv. An exercise's
files lie at that path from its master.
"""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.checks import checks_as_json
from lecture_lib.course.errors import CourseError
from lecture_tools.confidential import results_around, secret_in
from lecture_tools.master import Master, role_of
from lecture_tools.named_files import imports_in, linked_files, named_files, strings_in
from lecture_tools.notebooks import read_source, sources

MOST_MEGABYTES = 50  # half of the scratch folder in which a submission is run
CODE_IN_TEXT = re.compile(r"`+([^`]+)`+")


def for_lesson(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """What this notebook, kept in `folder`, reads, imports, shows or links to."""
    return _read(folder, _named_in(notebook, folder)) | _linked(notebook, folder)


def for_copy(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """The same for a learner, who can do nothing about a file that can't travel."""
    return _those_that_can(folder, _named_in(notebook, folder)) | _linked(notebook, folder)


def for_students(master: Master, checks_text: str) -> dict[str, bytes]:
    """What the exercise needs with these checks. Hidden tests and definitions add nothing."""
    folder = master.file.parent
    names = named_files(folder, _open_words(master, checks_text, guess=False))
    return _read(folder, names) | _linked(master.exercise(), folder)


def for_grading(master: Master) -> dict[str, bytes]:
    """What the exercise, its probes and its hidden tests read, by path from the notebook."""
    words = _open_words(master, checks_as_json(master.checks), guess=True)
    words |= _words(master.hidden_tests.values(), guess=True)
    folder = master.file.parent
    names = named_files(folder, words, guess=True)
    if sum((folder / name).stat().st_size for name in names) > MOST_MEGABYTES * 1e6:
        raise CourseError(f"{master.file.name} reads over {MOST_MEGABYTES} MB of files.")
    return _read(folder, names)


def has_own_files(master: Master) -> bool:
    """Whether any of its cells reads or imports a file of the teacher's."""
    return bool(_named_in(read_source(master.file), master.file.parent, guess=True))


def _named_in(notebook: NotebookNode, folder: Path, *, guess: bool = False) -> set[str]:
    code = [text for kind, text in sources(notebook) if kind == "code"]
    return named_files(folder, _words(code, guess=guess), guess=guess)


def _words(code: Iterable[str], *, guess: bool = False) -> set[str]:
    return {word for cell in code for word in strings_in(cell, guess=guess) | imports_in(cell)}


def _open_words(master: Master, checks_text: str, *, guess: bool) -> set[str]:
    """A solution's data is the students' too. Its modules are only if the text names them."""
    cells = master.exercise().cells
    given = [cell.source for cell in cells if cell.cell_type == "code"]
    words = _words([*given, *_code_in(checks_text)], guess=guess)
    text = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    offered = set(re.findall(r"\w+", " ".join(CODE_IN_TEXT.findall(text))))
    for cell in master.solution().cells:
        if role_of(cell)[0] == "answer":
            words |= {w for w in strings_in(cell.source, guess=guess) if not w.endswith(".py")}
            words |= {w for w in imports_in(cell.source) if _module(w) in offered}
    return words


def _module(path: str) -> str:
    return Path(path.removesuffix("/__init__.py")).stem


def _code_in(checks_text: str) -> Iterator[str]:
    """A case may hand the answer a file's name."""
    for task in json.loads(checks_text)["tasks"]:
        yield from (task.get("probe", ""), repr(task.get("cases")))


def _linked(notebook: NotebookNode, folder: Path) -> dict[str, bytes]:
    """A notebook works without what it links to, so a file that can't travel is just left."""
    text = "\n".join(text for kind, text in sources(notebook) if kind == "markdown")
    return _those_that_can(folder, linked_files(folder, text))


def _those_that_can(folder: Path, names: set[str]) -> dict[str, bytes]:
    return _read(folder, {name for name in names if not _obstacle(folder, name)})


def _read(folder: Path, names: set[str]) -> dict[str, bytes]:
    for name in sorted(names):
        if obstacle := _obstacle(folder, name):
            raise CourseError(f"A notebook in {folder} reads {name}, which {obstacle}.")
    return {name: (folder / name).read_bytes() for name in sorted(names)}


def _obstacle(folder: Path, name: str) -> str:
    """Why this file can't travel, if it can't."""
    file = (folder / name).resolve()
    if not file.is_relative_to(folder.resolve().parent):
        return "lies outside the course. Move it in, and name it by its path from the notebook"
    if Path(name).is_absolute() or name.startswith(("../../", "../solutions/")):
        return "is not a path that students have. Keep it beside the notebook, as in data/x.csv"
    if what := "marks" if results_around(file) else secret_in(file):
        return f"holds {what}, and so can't go to students"
    return ""
