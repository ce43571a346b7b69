"""Putting notebooks and their files into a folder in which someone may have worked."""

import hashlib
import json
import posixpath
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from lecture_lib.course.errors import CourseError
from lecture_tools.files import write_files
from lecture_tools.notebooks import notebook_bytes, sources, stamped, was_edited, whole_notebook

PACKING_LIST = ".attachments.json"  # by notebook: a hash of each file that came with it


@dataclass
class Parcel:
    """A notebook, by its path in the destination, and all that goes with it, by path from there."""

    name: str
    notebook: NotebookNode
    attachments: dict[str, bytes] = field(default_factory=dict)
    checks: str = ""
    checks_fit_earlier: bool = False  # the notebook's earlier editions too

    def path_of(self, attachment: str) -> str:
        """Its path in the destination."""
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), attachment))

    @property
    def checks_name(self) -> str:
        return self.path_of(f"checks/{Path(self.name).stem}.json")


def deliver(parcels: Sequence[Parcel], root: Path, extras: dict[str, bytes]) -> list[str]:
    """Write them all at once, with the `extras`. Gives a line for each edited file that stays."""
    before, contents, lines = _packing_list(root), dict(extras), []
    after = dict(before)
    for parcel in parcels:
        old = _replaced(root / parcel.name, stamped(parcel.notebook))
        if old and was_edited(old) and sources(old) != sources(parcel.notebook):
            has_checks = bool(parcel.checks) and (root / parcel.checks_name).exists()
            is_behind = not _fits(parcel, old)
            lines.append(_stays(parcel.name, ", with its checks" * (is_behind and has_checks)))
            if is_behind and (has_checks or not parcel.checks):
                continue
        else:
            contents[parcel.name] = notebook_bytes(parcel.notebook)
        if parcel.checks:
            contents[parcel.checks_name] = parcel.checks.encode()
        files = {parcel.path_of(name): content for name, content in parcel.attachments.items()}
        after[parcel.name] = {name: _hash(content) for name, content in files.items()}
        for name, content in files.items():
            if contents.setdefault(name, content) != content:
                raise CourseError(f"Two different files would both be {name}. Rename one of them.")
    ours, wanted = _entries(before), _entries(after)
    for name in sorted({name for name, _ in wanted} & contents.keys()):
        if (root / name).exists() and _entry(root, name) not in ours | wanted:
            lines.append(_stays(name))
            del contents[name]
    if ours or wanted:
        listed = {name: files for name, files in after.items() if files}
        contents[PACKING_LIST] = json.dumps(listed, indent=1, sort_keys=True).encode()
    write_files({root / name: content for name, content in contents.items()})
    _remove_unwanted(root, ours, {name for name, _ in wanted})
    return lines


def _stays(name: str, company: str = "") -> str:
    return f"{name} has been edited, so it stays{company}. Move it away to get a fresh one."


def _fits(parcel: Parcel, edited: NotebookNode) -> bool:
    """Whether the new checks and files suit the edited notebook. Editing leaves its stamp."""
    is_same = edited.metadata.get("lecture") == parcel.notebook.metadata.lecture
    return is_same or parcel.checks_fit_earlier


def _remove_unwanted(root: Path, ours: set[tuple[str, str]], wanted: set[str]) -> None:
    """A file that no notebook needs any more may have become a hidden test's."""
    for name in {name for name, _ in ours} - wanted:
        is_inside = (root / name).resolve().is_relative_to(root.resolve())
        if is_inside and (root / name).is_file() and _entry(root, name) in ours:
            (root / name).unlink()


def _replaced(file: Path, fresh: NotebookNode) -> NotebookNode | None:
    """The notebook that is there now. One that was only cut off in writing counts as none."""
    old = whole_notebook(file)
    if not old and file.exists() and not notebook_bytes(fresh).startswith(file.read_bytes()):
        raise CourseError(f"{file} is damaged, but may hold work. Move it, and try again.")
    return old


def _packing_list(root: Path) -> dict[str, dict[str, str]]:
    """Without a whole one, every file that differs counts as edited, and so is kept."""
    try:
        return json.loads((root / PACKING_LIST).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}


def _entries(packing_list: dict[str, dict[str, str]]) -> set[tuple[str, str]]:
    return {entry for files in packing_list.values() for entry in files.items()}


def _entry(root: Path, name: str) -> tuple[str, str]:
    return name, _hash((root / name).read_bytes())


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
