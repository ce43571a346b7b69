"""Markdown and notebook cells as HTML in which nothing runs and nothing is fetched.

A page that shows them needs templates/inert.css, and `img-src data:` in its policy.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from itertools import islice
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lecture_tools.teaching.reports.inert import MOST, Room, formula, inert
from lecture_tools.teaching.results.records import Cells

LONGEST_OUTPUT = 10_000
CUT = "<p><em>This is too long to show whole. The rest is in the file that was handed in.</em></p>"

PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
PICTURE = re.compile(rf"data:(?:{'|'.join(map(re.escape, PICTURES))});base64,[A-Za-z0-9+/=%\n]+")
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")

# With references, a short text could repeat a long address without bound.
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("reference")
MARKDOWN.use(
    dollarmath_plugin,
    allow_labels=False,
    allow_digits=False,  # $5, $10 and 20$ are money
    double_inline=True,
    renderer=lambda tex, options: formula(tex, options["display_mode"]),
)


def markdown(text: str) -> Markup:
    """A question, a comment or an essay."""
    return cells([{"cell_type": "markdown", "source": text}])


def cells(work: Cells) -> Markup:
    """A student's cells, with their saved outputs. Any value may have any shape."""
    room = Room()
    pieces = (piece for cell in _list(work) for piece in _cell(_mapping(cell), room))
    shown = "".join(islice(pieces, MOST["pieces"]))
    is_cut = room.is_cut or next(pieces, None) is not None
    return Markup(f'<article class="inert">{shown}{CUT * is_cut}</article>')


def _cell(cell: Mapping[str, Any], room: Room) -> Iterator[str]:
    source = _text(cell.get("source"))
    if cell.get("cell_type") == "markdown":
        yield _markdown(source, _mapping(cell.get("attachments")), room)
    else:
        yield _plain(source, "code", room)
    for output in _list(cell.get("outputs")):
        yield _output(_mapping(output), room)


def _output(output: Mapping[str, Any], room: Room) -> str:
    data = _mapping(output.get("data"))
    if picture := _picture(data):
        width = _mapping(_mapping(output.get("metadata")).get("image/png")).get("width")
        size = f' width="{width}"' if isinstance(width, int) and 0 < width < 1000 else ""
        return inert(f'<img src="it" alt="A figure"{size}>', {"it": picture}, room, typed=False)
    if html := _text(data.get("text/html")):
        return inert(*_without_pictures(html), room, typed=False)
    if words := _text(data.get("text/markdown")) or _text(data.get("text/latex")):
        return _markdown(words, {}, room)
    if output.get("output_type") == "error":
        last_line = f"{_text(output.get('ename'))}: {_text(output.get('evalue'))}"
        return _plain(_printed(_text(output.get("traceback"), "\n") or last_line), "error", room)
    printed = _text(output.get("text")) or _text(data.get("text/plain"))
    return _plain(_printed(printed), "output", room)


def _markdown(text: str, attachments: Mapping[str, Any], room: Room) -> str:
    text, pictures = _without_pictures(text)
    for name, bundle in attachments.items():
        if room.holds("pieces"):
            address, picture = f"attachment:{_text(name)[:300]}", _picture(_mapping(bundle))
            pictures |= {address: picture, MARKDOWN.normalizeLink(address): picture}
    if room.holds("markdown", len(text)) and room.holds("markdown", _extra_work(text)):
        return inert(MARKDOWN.render(text), pictures, room, typed=True)
    return _plain(text, "output", room)


def _extra_work(text: str) -> int:
    """The parser fills up a table's short rows, and seeks the end of each $$ on all later lines."""
    paragraphs = (re.split("[\r\n]", paragraph) for paragraph in text.split("\n\n"))
    table_cells = sum(len(lines) * max(line.count("|") for line in lines) for lines in paragraphs)
    return table_cells + text.count("$$") * (text.count("\n") + text.count("\r")) // 10


def _plain(text: str, kind: str, room: Room) -> str:
    text = room.cut("text", text.rstrip())
    return f'<pre class="{kind}">{escape(text)}</pre>' if text else ""


def _printed(text: str) -> str:
    """As a terminal leaves it: a progress bar writes its line over and over."""
    if (excess := len(text) - LONGEST_OUTPUT) > 0:
        start, end = text[: LONGEST_OUTPUT // 2], text[-LONGEST_OUTPUT // 2 :]
        text = f"{start}\n[{excess:,} characters are left out]\n{end}"
    lines = COLOUR.sub("", text).split("\n")
    return "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)


def _picture(bundle: Mapping[str, Any]) -> str:
    """The address of a picture that is among these forms of one output."""
    for kind in PICTURES:
        if data := _text(bundle.get(kind)):
            encoded = b64encode(data.encode()).decode() if "<" in data else data  # SVG is text
            return f"data:{kind};base64,{encoded}"
    return ""


def _without_pictures(text: str) -> tuple[str, dict[str, str]]:
    """Pictures that were pasted in get short addresses, so that no parser has to read them."""
    pictures: dict[str, str] = {}

    def short_address(found: re.Match[str]) -> str:
        pictures[address := f"picture:{len(pictures)}"] = found[0]
        return address

    return PICTURE.sub(short_address, text, count=MOST["pieces"]), pictures


def _list(value: Any) -> Iterable[Any]:
    return value if isinstance(value, list | tuple) else []


def _mapping(value: Any) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _text(value: Any, joint: str = "") -> str:
    """A notebook stores a text whole or as its lines, and JSON allows half a character."""
    lines = [value] if isinstance(value, str) else _list(value)
    text = joint.join(line for line in lines if isinstance(line, str))
    return text if text.isascii() else text.encode(errors="replace").decode()
