"""Reading and writing notebooks, and telling whether someone has edited one."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.files import write_files

KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
PAIRING = {"formats": "ipynb,py:percent", "cell_metadata_filter": "-all"}
SHAPES = {"metadata": dict, "lecture": dict, "attachments": dict, "outputs": list}
# To a file: its text, and its path. Each part ends at any bracket, so that a search takes one pass.
LINK = re.compile(r"\[([^][]*+)\]\((?!\w+:|#)([^()#]++)[^()]*+\)")


def read_notebook(file: Path) -> NotebookNode:
    """A stored .ipynb file."""
    return parse_notebook(file.read_bytes(), file.name)


def whole_notebook(file: Path) -> NotebookNode | None:
    """The stored notebook, unless it is missing, cut off or damaged."""
    try:
        return read_notebook(file)
    except (FileNotFoundError, CourseError):
        return None


def parse_notebook(data: bytes, name: str) -> NotebookNode:
    """A notebook from its bytes. It need not be valid in every detail, as long as it has cells."""
    try:
        stored = json.loads(data)
        cells = [_in_shape(cell) for cell in stored["cells"]]
        metadata = _without_misfits(stored).get("metadata", {})
        whole = stored | {"cells": cells, "metadata": _without_misfits(metadata)}
        return nbformat.v4.to_notebook_json(whole)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        problem = "is cut off or damaged" if data.lstrip()[:1] == b"{" else "is not a notebook"
        raise CourseError(f"{name} {problem}.") from error


def _in_shape(cell: dict[str, Any]) -> dict[str, Any]:
    """Other editors leave out what is empty, or store it as null."""
    if not isinstance(cell["cell_type"], str):
        raise TypeError("A cell's type is a word.")
    return {"metadata": {}, **_without_misfits(cell), "source": "".join(cell.get("source") or "")}


def _without_misfits(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: v for name, v in fields.items() if isinstance(v, SHAPES.get(name, object))}


def read_source(file: Path) -> NotebookNode:
    """A percent-format .py file, or an .ipynb file, as cells with fixed ids and no outputs."""
    read = jupytext.read(file, fmt="py:percent") if file.suffix == ".py" else read_notebook(file)
    makers = {"code": nbformat.v4.new_code_cell, "markdown": nbformat.v4.new_markdown_cell}
    return new_notebook([makers[kind](text) for kind, text in sources(read) if kind in makers])


def new_notebook(cells: list[NotebookNode]) -> NotebookNode:
    """A notebook of these cells, with fixed ids."""
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    return stamped(notebook)


def stamped(notebook: NotebookNode) -> NotebookNode:
    """The notebook with a hash of its cells, by which `was_edited` goes."""
    stamp = notebook.metadata.get("lecture", {})
    notebook.metadata.lecture = stamp | {"cells_hash": cells_hash(notebook)}
    return notebook


def notebook_bytes(notebook: NotebookNode) -> bytes:
    """A notebook as it is stored, the same on every platform."""
    return f"{nbformat.writes(notebook)}\n".encode()


def write_notebook(notebook: NotebookNode, file: Path) -> None:
    """Store one notebook."""
    write_files({file: notebook_bytes(notebook)})


def unpaired(notebook: NotebookNode) -> NotebookNode:
    """The notebook without its tie to a .py file, which Jupytext would write on every save."""
    notebook.metadata.pop("jupytext", None)
    return notebook


def sources(notebook: NotebookNode) -> list[tuple[str, str]]:
    """The type and text of each cell that is not empty."""
    return [(cell.cell_type, cell.source.strip()) for cell in notebook.cells if cell.source.strip()]


def was_edited(notebook: NotebookNode) -> bool:
    """Whether the cells have changed since the build wrote them."""
    return edition(notebook) != cells_hash(notebook)


def edition(notebook: NotebookNode) -> str | None:
    """What the build's cells hashed to. Editing the notebook does not change it."""
    return notebook.metadata.get("lecture", {}).get("cells_hash")


def code_of(notebook: NotebookNode) -> str:
    """All of its code cells as one text."""
    return "\n".join(text for kind, text in sources(notebook) if kind == "code")


def mentions(notebook: NotebookNode, task_id: str) -> bool:
    """Whether anything is left of a task: its answer, its check or the comment that names it."""
    return re.search(rf"\b{task_id}\b", code_of(notebook)) is not None


def cells_hash(notebook: NotebookNode) -> str:
    """A short name for the cells' types and texts."""
    return hashlib.sha256(json.dumps(sources(notebook)).encode()).hexdigest()[:16]
