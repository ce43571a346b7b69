"""Jupyter plays a stored explorer only in a notebook that is signed on this computer."""

from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from lecture_tools.notebooks import LINK, was_edited, whole_notebook


def sign_lessons(course: Path, root: Path) -> None:
    """Sign each lesson of the copy that is the one in `root`. A signature lets its scripts run."""
    # Where Jupyter's folder can't be written, the lessons show their stills until they are run.
    with suppress(OSError), closing((notary := NotebookNotary()).store):
        for file in root.glob("notebooks/*.ipynb"):
            mine, ours = whole_notebook(course / "notebooks" / file.name), whole_notebook(file)
            if mine and ours and not was_edited(ours) and _content(mine) == _content(ours):
                notary.sign(mine)


def _content(notebook: NotebookNode) -> list[Any]:
    """A teacher's release differs only in the links to what it leaves out."""
    return [
        LINK.sub(r"\1", cell.source) if cell.cell_type == "markdown" else cell
        for cell in notebook.cells
    ]
