"""Which files a notebook's code and text name. Nothing is run to find out.

A file is named if the code's strings spell its path, alone or joined. So `"data/x.csv"`,
`Path("data") / "x.csv"`, and `f"data/{name}.csv"` with an `"x"` elsewhere all name data/x.csv.
"""

import ast
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from lecture_tools.material import PACKAGES
from lecture_tools.notebooks import LINK

QUOTED = r"""["']([^"'\n]+\.\w+)["']"""
WRITING = [
    rf"\.(?:to_|save)\w*\(\s*{QUOTED}",
    rf"""{QUOTED}(?:\)\.write_|, *(?:mode=)?["']wb?["'])""",
]
MAGIC = re.compile(r"^( *)[%!].*", re.M)
SOURCE = re.compile(r"""<\w+ [^>]*\b(?:src|href)=["']([^"']+)""")
TITLE = re.compile(r""" +["'].*""")


def named_files(folder: Path, words: Iterable[str], *, guess: bool = False) -> set[str]:
    """By path from `folder`: what these words spell, and what the modules among that name."""
    pieces, read = set(words), set[str]()
    while True:
        found = _spelt_by(folder, pieces)
        if not (modules := {name for name in found - read if name.endswith(".py")}):
            return found
        read |= modules
        for module in modules:
            code = (folder / module).read_text("utf-8-sig", errors="replace")
            pieces |= strings_in(code, guess=guess) | imports_in(code, module)
            pieces.add(posixpath.dirname(module))  # as in Path(__file__).parent / "x.csv"


def linked_files(folder: Path, text: str) -> set[str]:
    """The pictures and other files that this Markdown shows or links to."""
    targets = [TITLE.sub("", path).strip("<>") for _, path in LINK.findall(text)]
    names = {posixpath.normpath(unquote(target)) for target in targets + SOURCE.findall(text)}
    return {name for name in names if _is_attachment(folder, name)}


def strings_in(code: str, *, guess: bool = False) -> set[str]:
    """All that may be part of a path to read. To `guess` is to let an f-string hold anything."""
    found = set()
    for node in _nodes(code):
        match node:
            case ast.Constant(value=str() | int() as value):
                found.add(str(value).replace("\\", "/").removeprefix("./"))
            case ast.Attribute(attr="parent"):
                found.add("..")
            case ast.JoinedStr(values=parts) if guess:
                texts = (str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)
                found.add("".join(texts))
    written = {path for pattern in WRITING for path in re.findall(pattern, code)}
    return found - written  # a solution may save its answer


def imports_in(code: str, module: str = "") -> set[str]:
    """The paths at which the imported modules would lie, if they are the teacher's own."""
    paths: list[PurePosixPath] = []
    for node in _nodes(code):
        if isinstance(node, ast.Import):
            paths += (PurePosixPath(*alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = PurePosixPath(module).parts[: -node.level] if node.level else ()
            origin = PurePosixPath(*package, *(node.module or "").split("."))
            paths += (origin / alias.name for alias in node.names)
    ours = {package.name for package in PACKAGES}
    steps = {step for p in paths if p.parts[0] not in ours for step in (p, *p.parents[:-1])}
    return {f"{step}{ending}" for step in steps for ending in (".py", "/__init__.py")}


@lru_cache(maxsize=1)  # a cell is asked for its strings, and then for its imports
def _nodes(code: str) -> list[ast.AST]:
    for attempt in (code, MAGIC.sub(r"\1pass", code)):
        try:
            return list(ast.walk(ast.parse(attempt)))
        except (SyntaxError, ValueError):
            continue
    return []


def _spelt_by(folder: Path, pieces: set[str]) -> set[str]:
    steps = {step for piece in pieces for step in piece.split("/")}
    candidates = [
        *_files(folder, "", steps),
        *(_files(folder, "../", steps) if ".." in steps else ()),
    ]
    # A pattern such as *.csv needs a folder of its own: beside a notebook lie other things too.
    patterns = {piece for piece in pieces if re.search(r"\*.*\.\w+$", piece)}
    narrow = {pattern for pattern in patterns if not pattern.lstrip("./").startswith("*")}
    names = {posixpath.normpath(piece) for piece in pieces}
    for name in candidates:
        is_below = "/" in name.removeprefix("../")
        parts = {piece for piece in pieces if piece and piece in name}
        has_suffix = any(piece.endswith(Path(name).suffix) for piece in parts | patterns)
        if has_suffix and _spells(name, parts, patterns if is_below else narrow):  # not by "p", "y"
            names.add(name)
    return {name for name in names if _is_attachment(folder, name)}


def _files(folder: Path, start: str, steps: set[str]) -> Iterator[str]:
    """Only folders that are named are entered: a course may lie beside very large ones."""
    for path in (folder / start).glob("[!.]*"):
        if not path.is_dir():
            yield f"{start}{path.name}"
        elif path.name in steps:
            yield from _files(folder, f"{start}{path.name}/", steps)


def _spells(name: str, parts: set[str], patterns: set[str]) -> bool:
    rests = {name}
    while rests and "" not in rests:
        if any(fnmatchcase(r, p) and r.count("/") == p.count("/") for r in rests for p in patterns):
            return True
        rests = {r[len(p) :].lstrip("/") for r in rests for p in parts if r.startswith(p)}
    return bool(rests)


def _is_attachment(folder: Path, name: str) -> bool:
    """Unlike pathlib's test, this one takes any text for a name."""
    return not name.endswith(".ipynb") and os.path.isfile(folder / name)  # noqa: PTH113
