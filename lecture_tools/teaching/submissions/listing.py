"""What a folder or a zip holds, without the clutter. Nothing is unpacked or changed."""

import lzma
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import IO

from lecture_lib.course.errors import CourseError
from lecture_tools.teaching.submissions.file_names import MOODLE

# All the ways in which Python's zipfile says that a zip is damaged.
ZIP_ERRORS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(OSError, EOFError, RuntimeError, ValueError, OverflowError),
)
CLUTTER = {"__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"}
LONGEST_PATH = 1_000
NAME_IS_UTF_8 = 0x800


@dataclass(frozen=True)
class Entry:
    """A file, or a folder, which has no `open`."""

    path: PurePosixPath
    changed: tuple[int, ...]
    size: int
    open: Callable[[], IO[bytes]] | None


def folder_entries(root: Path) -> Iterator[Entry]:
    for file in root.rglob("*"):
        if not _is_clutter(path := _path_of(file.relative_to(root))):
            facts = file.lstat()
            opener = None if stat.S_ISDIR(facts.st_mode) else partial(_open_inside, root, file)
            yield Entry(path, (facts.st_mtime_ns,), facts.st_size, opener)


def zip_entries(
    archive: zipfile.ZipFile, open_member: Callable[[zipfile.ZipInfo], IO[bytes]]
) -> Iterator[Entry]:
    """But for those that lead outside it."""
    for member in archive.infolist():
        path = _path_of(PureWindowsPath(_name_of(member)))
        if path.parts and not leads_outside(member) and not _is_clutter(path):
            opener = None if member.is_dir() else partial(open_member, member)
            yield Entry(path, member.date_time, member.file_size, opener)


def leads_outside(member: zipfile.ZipInfo) -> bool:
    either = PureWindowsPath(member.filename)  # knows both kinds of slash, and drives
    return bool(either.anchor) or ".." in either.parts or stat.S_ISLNK(member.external_attr >> 16)


def _path_of(path: PurePath) -> PurePosixPath:
    """macOS stores ë as two characters, where a roster or a student's code has one."""
    return PurePosixPath(unicodedata.normalize("NFC", path.as_posix()[:LONGEST_PATH]))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & NAME_IS_UTF_8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _is_clutter(path: PurePosixPath) -> bool:
    """What an editor, an operating system or the course itself put there."""
    is_checks = path.parent.name == "checks" and path.suffix == ".json"
    return is_checks or any(part in CLUTTER or _is_hidden(part) for part in path.parts)


def _is_hidden(name: str) -> bool:
    """In Moodle, those who have one name often give a dot as the other."""
    return name.startswith("._") or (name.startswith(".") and not MOODLE.fullmatch(name))


def _open_inside(root: Path, file: Path) -> IO[bytes]:
    if file.is_symlink() or not file.is_file() or not file.resolve().is_relative_to(root.resolve()):
        raise CourseError("is a link or a device, not a file")
    return file.open("rb")
