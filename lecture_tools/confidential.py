"""What must not reach students: solutions, hidden tests and marks. It is known by its content."""

import os
import re
from pathlib import Path

SOLVED = re.compile(rb"### BEGIN (SOLUTION|HIDDEN TESTS)|# Definition: \w")
SIGNS = {  # by suffix
    **dict.fromkeys((".py", ".ipynb", ".bak", ".html"), (SOLVED, "solutions")),
    ".json": (re.compile(rb'\A\{"format": \d.*"worked": "[^"]', re.S), "solutions"),
    ".zip": (re.compile(rb"run_autograder"), "hidden tests"),
    ".csv": (re.compile(rb"\A.{0,3}student[,;]exercise[,;]", re.I), "marks"),
}
GRADEBOOKS = ("gradebook-filled.csv", "gradebook.db")  # the second is nbgrader's
MOST_READ = 50_000_000  # bytes of one file


def secret_in(path: Path) -> str:
    """What this very file or folder holds that students must not get, if anything."""
    if path.is_dir():
        return "marks" * _is_results(path) or "solutions" * (path.name == "solutions")
    if path.name in GRADEBOOKS:
        return "marks"
    if path.suffix not in SIGNS or not path.is_file():
        return ""
    sign, what = SIGNS[path.suffix]
    with path.open("rb") as stream:
        return what if sign.search(stream.read(MOST_READ)) else ""


def first_secret(folder: Path) -> Path | None:
    """At any depth, and through links too, since a zip of the folder would follow them."""
    seen = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        seen.add(Path(parent).resolve())
        inside = (Path(parent, name) for name in sorted(folders + files))
        if found := next(filter(secret_in, inside), None):
            return found
        folders[:] = [f for f in folders if f != ".git" and Path(parent, f).resolve() not in seen]
    return None


def results_around(path: Path) -> Path | None:
    """The results folder that this path is, or lies in."""
    return next(filter(_is_results, [path.resolve(), *path.resolve().parents]), None)


def _is_results(folder: Path) -> bool:
    from lecture_tools.teaching.results.folder import holds_marks  # a learner's commands skip it

    return holds_marks(folder)
