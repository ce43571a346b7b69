"""Jupyter plays a stored explorer only in a notebook that is signed on this computer."""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.sign import NotebookNotary

from lecture_tools.notebooks import LINK, was_edited, whole_notebook


def sign_lessons(course: Path, root: Path) -> None:
    """Sign each lesson of the copy that is the one in `root`. A signature lets its scripts run."""
    notary = NotebookNotary()
    for original in root.glob("notebooks/*.ipynb"):
        mine, ours = whole_notebook(course / "notebooks" / original.name), whole_notebook(original)
        if mine and ours and not was_edited(ours) and _content(mine) == _content(ours):
            notary.sign(mine)


def _content(notebook: NotebookNode) -> list[Any]:
    """A teacher's release differs only in the links to what it leaves out."""
    return [
        LINK.sub(r"\1", cell.source) if cell.cell_type == "markdown" else cell
        for cell in notebook.cells
    ]
