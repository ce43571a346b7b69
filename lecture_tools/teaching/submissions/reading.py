"""A student's notebook, script or web page as cells, at a cost that no file can drive up."""

import html
import json
import re
from typing import Any

import jupytext
from nbformat import NotebookNode, v4

from lecture_lib.course.errors import CourseError
from lecture_tools.notebooks import parse_notebook

MOST_CELLS = 2_000
MOST_CHARACTERS = 1_000_000  # in all the cells, without outputs and pasted pictures
MOST_VALUES = 1_000_000  # in a notebook's JSON, where each line of output is one; or a page's tags
MOST_CONTAINERS = 100_000  # JSON's lists and objects
MOST_LEVELS = 50
MOST_SCRIPT_LINES = 3_000
MOST_SCRIPT_BYTES = 200_000
LONGEST_SCRIPT_LINE = 5_000

PICTURE = re.compile(r";base64,[A-Za-z0-9+/=]{100,}")
TAG = re.compile(rb"<[^<>]*+>")
HEADER = re.compile(r"\A(?:#!.*\n)?(?:#.*coding.*\n)?(?:# ---\n(?:#.*\n)*?# ---\n)?")
PERCENT_CELL = re.compile(r"^# ?(%%|In\[)", re.M)
PERCENT_OPTIONS = re.compile(
    r"^[^\S\n]*+#[^\S\n]*+%%++[^\S\n](?:.*(\[(?:markdown|md|raw)]))?.*", re.M
)
LIGHT_OPTIONS = re.compile(r"^#[^\S\n]*+\+(?:.*(\[(?:markdown|md|raw)]))?.*", re.M)
# An exported script marks only its code cells.
EXPORTED_TEXT = re.compile(r"(?<=\n\n)(?=# #.*\n(?:#.*\n|\n)*?# In\[)")


def as_utf_8(data: bytes) -> bytes:
    """Windows may have saved it with a byte-order mark, or as UTF-16."""
    return data.decode(json.detect_encoding(data), "replace").encode()


def from_json(data: bytes, name: str) -> NotebookNode:
    """An .ipynb file."""
    if (first := data.lstrip()[:1]) != b"{":
        raise CourseError(f"{name} is {'not a notebook' if first else 'empty'}.")
    if _has_too_many_parts(data):
        raise CourseError(f"{name} is too large to read. Clear its outputs, and save it again.")
    notebook = parse_notebook(data, name)
    if len(notebook.cells) > MOST_CELLS:
        raise CourseError(f"{name} has more than {MOST_CELLS:,} cells.")
    _make_plain(notebook, name, MOST_LEVELS)
    if sum(map(_length_of, notebook.cells)) > MOST_CHARACTERS:
        raise CourseError(f"{name} has more than {MOST_CHARACTERS:,} characters in its cells.")
    return notebook


def _length_of(cell: NotebookNode) -> int:
    """Colab keeps a pasted picture in the text."""
    pictures = PICTURE.finditer(cell.source) if cell.cell_type == "markdown" else ()
    return len(cell.source) - sum(picture.end() - picture.start() for picture in pictures)


def _has_too_many_parts(data: bytes) -> bool:
    """Counted without parsing, after which each `[],` would take 30 times its room."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    if unescaped.count(b'"') > 2 * MOST_VALUES:
        return True
    outside_strings = b"".join(unescaped.split(b'"')[::2])
    containers = outside_strings.count(b"[") + outside_strings.count(b"{")
    return containers > MOST_CONTAINERS or outside_strings.count(b",") > MOST_VALUES


def _make_plain(value: Any, name: str, levels: int) -> Any:
    """JSON allows half a character, and any depth. No page could be written with either."""
    if isinstance(value, str):
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, list | dict) and not levels:
        raise CourseError(f"{name} is nested more than {MOST_LEVELS} levels deep.")
    if isinstance(value, list):
        value[:] = [_make_plain(item, name, levels - 1) for item in value]
    elif isinstance(value, dict):
        value.update({key: _make_plain(item, name, levels - 1) for key, item in value.items()})
    return value


def from_script(data: bytes, name: str) -> NotebookNode:
    """Jupytext's percent or light format, or a notebook that was exported as a script."""
    lines = data[:MOST_SCRIPT_BYTES].decode(errors="replace").splitlines()
    if len(data) > MOST_SCRIPT_BYTES or len(lines) > MOST_SCRIPT_LINES:
        raise CourseError(f"{name} is too long for a script. Hand it in as an .ipynb file.")
    if any(len(line) > LONGEST_SCRIPT_LINE for line in lines):
        raise CourseError(f"{name} has too long a line for a script. Hand it in as an .ipynb file.")
    # Jupytext would evaluate the header and the cells' options, with no bound on the work.
    text = "\n" + HEADER.sub("", "\n".join([*lines, ""]))
    if PERCENT_CELL.search(text):
        marked = EXPORTED_TEXT.sub("# %% [markdown]\n", PERCENT_OPTIONS.sub(r"# %% \1", text))
        read = jupytext.reads(marked, "py:percent")
    else:
        read = jupytext.reads(LIGHT_OPTIONS.sub(r"# + \1", text), "py:light")
    for cell in read.cells:
        cell.source, cell.metadata = cell.source.strip("\n"), {}
    return v4.new_notebook(cells=[cell for cell in read.cells if cell.source])


def from_page(data: bytes) -> NotebookNode:
    """A notebook that shows the web page."""
    page = v4.new_output("display_data", {"text/html": data.decode()})
    return v4.new_notebook(cells=[v4.new_code_cell(outputs=[page], id="page")])


def words_of_page(data: bytes, name: str) -> str:
    """Without the tags, by which an export colours each word of the code."""
    if data.count(b"<") + data.count(b"&") > MOST_VALUES:
        raise CourseError(f"{name} is too large to read. Export it with less output.")
    # Python refuses to read a number with thousands of digits.
    return html.unescape(re.sub(rb"&#(?=\d{8})", b"?", TAG.sub(b"", data)).decode())
