"""The files that a class handed in, and whose they are. Nothing is unpacked or changed."""

import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import IO

from lecture_lib.course.errors import CourseError
from lecture_tools.process import MEGABYTE

MOST_FILES = 50_000
MOST_ZIP_MB = 4096  # unpacked
MOST_FILE_MB = 50

CANVAS = re.compile(r"(?P<name>.+?)(?P<late>_LATE)?_(?P<id>\d+)_(?P<rest>(?P<attempt>\d+)_.+)")
MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_.*")


@dataclass(frozen=True, order=True)
class Student:
    """`platform` is "Canvas" or "Moodle" if the file names carry that platform's `id`."""

    name: str
    platform: str = ""
    id: str = ""


@dataclass(frozen=True)
class Upload:
    """One file. Of a student's files, the one with the higher `recency` came later."""

    name: str
    recency: tuple[int, ...]
    open: Callable[[], IO[bytes]]
    late: bool = False
    attempt: int = 0  # Canvas's number for the upload
    return_as: str = ""  # the name of a feedback page that the platform would take back

    def read(self) -> bytes:
        try:
            with self.open() as file:
                data = file.read(MOST_FILE_MB * MEGABYTE + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise CourseError(f"{self.name} can't be read ({type(error).__name__}).") from error
        if len(data) > MOST_FILE_MB * MEGABYTE:
            raise CourseError(f"{self.name} is larger than {MOST_FILE_MB} MB.")
        return data


# A path inside the submissions, when it was changed, and how to open it (None for a folder).
Entry = tuple[PurePosixPath, tuple[int, ...], Callable[[], IO[bytes]] | None]


@contextmanager
def open_uploads(source: Path, exercises: Collection[str]) -> Iterator[dict[Student, list[Upload]]]:
    """Each student's files, from a folder or a zip."""
    if source.is_dir():
        yield _by_student(_folder_entries(source), exercises)
    elif zipfile.is_zipfile(source):
        with zipfile.ZipFile(source) as archive:
            yield _by_student(_zip_entries(archive), exercises)
    else:
        problem = (
            "is neither a folder nor a whole zip file" if source.exists() else "does not exist"
        )
        raise CourseError(f"{source} {problem}.")


def _is_clutter(path: PurePosixPath) -> bool:
    """What an editor, an operating system or the course itself put there."""
    unwanted = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
    is_checks = path.parent.name == "checks" and path.suffix == ".json"
    return is_checks or any(part.startswith(".") or part in unwanted for part in path.parts)


def _open_inside(root: Path, file: Path) -> IO[bytes]:
    if file.is_symlink() or not file.is_file() or not file.resolve().is_relative_to(root.resolve()):
        raise CourseError(f"{file.name} is a link or a device, not a file.")
    return file.open("rb")


def _folder_entries(root: Path) -> list[Entry]:
    entries: list[Entry] = []
    for file in root.rglob("*"):
        if not _is_clutter(path := PurePosixPath(file.relative_to(root).as_posix())):
            is_folder = file.is_dir() and not file.is_symlink()
            opener = None if is_folder else partial(_open_inside, root, file)
            entries.append((path, (file.lstat().st_mtime_ns,), opener))
        if len(entries) > MOST_FILES:
            raise CourseError(f"{root} holds more than {MOST_FILES:,} files.")
    return entries


def _zip_entries(archive: zipfile.ZipFile) -> list[Entry]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_ZIP_MB * MEGABYTE:
        raise CourseError(
            f"The zip holds over {MOST_FILES:,} files or {MOST_ZIP_MB:,} MB unpacked."
        )
    entries: list[Entry] = []
    for member in members:
        either = PureWindowsPath(member.filename)  # knows both kinds of slash, and drives
        if either.anchor or ".." in either.parts or stat.S_ISLNK(member.external_attr >> 16):
            raise CourseError(f"The zip is refused: {member.filename!r} leads outside it.")
        if either.parts and not _is_clutter(path := PurePosixPath(*either.parts)):
            opener = None if member.is_dir() else partial(archive.open, member)
            entries.append((path, member.date_time, opener))
    # Zipping a folder puts that folder around everything.
    tops = {path.parts[0] for path, _, _ in entries}
    inner = [(PurePosixPath(*p.parts[1:]), time, o) for p, time, o in entries if len(p.parts) > 1]
    is_wrapped = len(tops) == 1 and len(inner) > 1 and not MOODLE.match(tops.pop())
    return inner if is_wrapped else entries


def _by_student(entries: list[Entry], exercises: Collection[str]) -> dict[Student, list[Upload]]:
    uploads: dict[Student, list[Upload]] = {}
    for path, changed, opener in sorted(entries, key=lambda entry: entry[0]):
        top, *inside = (unicodedata.normalize("NFC", part) for part in path.parts)
        late, attempt = False, 0
        if found := MOODLE.fullmatch(top):
            student = Student(found["name"], "Moodle", found["id"])
        elif inside or opener is None:
            student = Student(top)
        elif (found := CANVAS.fullmatch(top)) and not found["rest"].startswith(tuple(exercises)):
            student = Student(found["name"], "Canvas", found["id"])
            changed, late = (int(found["attempt"]),), bool(found["late"])
            attempt = changed[0]
        else:
            student = Student(_name_in(Path(top).stem, exercises))
        files = uploads.setdefault(student, [])
        if opener:
            files.append(Upload("/".join(inside) or top, changed, opener, late, attempt))
    if not any(uploads.values()):
        raise CourseError("There are no submissions there.")
    return uploads


def _name_in(stem: str, exercises: Collection[str]) -> str:
    """The student in a flat folder's file name, as in "ada_11_precision_and_recall (1)"."""
    noise = "|".join([r"^Copy of ", r" ?\(\d\)$", r"-Copy\d+$", *map(re.escape, exercises)])
    return re.sub(noise, "", stem).strip(" _-.") or stem
