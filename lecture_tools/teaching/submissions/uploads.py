"""The files that a class handed in, and whose they are. Nothing is unpacked or changed."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from lecture_lib.course.errors import CourseError
from lecture_tools.process import MEGABYTE
from lecture_tools.teaching.submissions.file_names import CANVAS, MOODLE, Label, Student, label_of
from lecture_tools.teaching.submissions.listing import (
    ZIP_ERRORS,
    Entry,
    folder_entries,
    leads_outside,
    zip_entries,
)
from lecture_tools.terminal import one_line

MOST_FILES = 50_000
MOST_ZIP_MB = 4096  # unpacked
MOST_FILE_MB = 50
MOST_OWN_FILES = 20_000  # in a zip that a student made
MOST_OWN_ZIP_MB = 500
LONGEST_NAME = 255


@dataclass(frozen=True, eq=False)
class Upload:
    """One file. Of a student's files in one download, that with the higher `recency` came later."""

    path: PurePosixPath  # among the student's files, once any zip is unpacked
    size: int
    recency: tuple[int, ...]
    open: Callable[[], IO[bytes]]
    late: bool = False
    attempt: int = 0  # Canvas's number for the upload, which also grows between downloads
    return_as: str = ""  # the name of a feedback page that the platform would take back
    instead: str = ""  # what was handed in, if the platform made this file
    packed_in: "Upload | None" = None

    @property
    def name(self) -> str:
        """For messages."""
        zipped = f"{self.packed_in.path.name}/" if self.packed_in else ""
        return one_line(f"{zipped}{self.path}")[-LONGEST_NAME:]

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def read(self) -> bytes:
        if self.size > MOST_FILE_MB * MEGABYTE:
            raise CourseError(f"{self.name} is larger than {MOST_FILE_MB} MB.")
        try:
            with self.open() as file:
                return file.read(self.size)
        except CourseError as error:
            raise CourseError(f"{self.name} {error}.") from error
        except ZIP_ERRORS as error:
            raise CourseError(f"{self.name} can't be read ({type(error).__name__}).") from error

    def unpacked(self) -> list["Upload"]:
        """The files in a zip that a student made."""
        entries = list(zip_entries(_own_zip(self), partial(_open_packed, self)))
        if sum(entry.size for entry in entries) > MOST_OWN_ZIP_MB * MEGABYTE:
            raise CourseError(f"{self.name} is larger than {MOST_OWN_ZIP_MB} MB unpacked.")
        inside, folder = replace(self, packed_in=self), self.path.parent
        files = [
            replace(
                inside,
                path=folder / entry.path,
                size=entry.size,
                recency=self.recency + entry.changed,
                open=entry.open,
            )
            for entry in entries
            if entry.open
        ]
        if not files:
            raise CourseError(f"{self.name} holds no files.")
        return files


@lru_cache(maxsize=4)  # its files are read one after another, but a class's zips would fill memory
def _own_zip(upload: Upload) -> zipfile.ZipFile:
    data = upload.read()
    if data.count(b"PK\x01\x02") > MOST_OWN_FILES:  # with which each entry of its list starts
        raise CourseError(f"{upload.name} holds more than {MOST_OWN_FILES:,} files.")
    try:
        return zipfile.ZipFile(io.BytesIO(data))
    except ZIP_ERRORS as error:
        raise CourseError(f"{upload.name} is cut off or damaged, or is not a zip.") from error


def _open_packed(upload: Upload, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise CourseError("is locked with a password")
    # Python unpacks the other kinds with no bound on the size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise CourseError("is not packed in the usual way (Deflate)")
    return _own_zip(upload).open(member)


@contextmanager
def open_uploads(source: Path, exercises: Collection[str]) -> Iterator[dict[Student, list[Upload]]]:
    """Each student's files, from a folder or a zip."""
    if source.is_dir():
        yield _by_student(_in_folder(source), exercises)
        return
    if not source.is_file() or not zipfile.is_zipfile(source):
        problem = (
            "is neither a folder nor a whole zip file" if source.exists() else "does not exist"
        )
        raise CourseError(f"{source} {problem}.")
    try:
        archive = zipfile.ZipFile(source)
    except ZIP_ERRORS as error:
        raise CourseError(
            f"{source} is damaged: its list of files can't be read. Download it again."
        ) from error
    with archive:
        yield _by_student(_unwrapped(_in_zip(archive)), exercises)


def uploads_in(folder: Path) -> list[Upload]:
    """The files in a folder that is all one student's."""
    entries = sorted(_in_folder(folder), key=lambda entry: entry.path)
    return [Upload(e.path, e.size, e.changed, e.open) for e in entries if e.open]


def _in_folder(root: Path) -> list[Entry]:
    if len(entries := list(islice(folder_entries(root), MOST_FILES + 1))) > MOST_FILES:
        raise CourseError(f"{root} holds more than {MOST_FILES:,} files.")
    return entries


def _in_zip(archive: zipfile.ZipFile) -> list[Entry]:
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_ZIP_MB * MEGABYTE:
        raise CourseError(
            f"The zip holds over {MOST_FILES:,} files or {MOST_ZIP_MB:,} MB unpacked."
        )
    if stray := next(filter(leads_outside, members), None):
        raise CourseError(f"The zip is refused: {stray.filename!r} leads outside it.")
    return list(zip_entries(archive, archive.open))


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """Zipping a folder puts that folder around everything."""
    tops = {entry.path.parts[0] for entry in entries}
    inner = [
        replace(e, path=PurePosixPath(*e.path.parts[1:])) for e in entries if e.path.parent.name
    ]
    if len(tops) != 1 or not inner or MOODLE.fullmatch(tops.pop()):
        return entries
    first = inner[0].path.parts[0]
    return inner if inner[1:] or MOODLE.fullmatch(first) or CANVAS.fullmatch(first) else entries


def _by_student(entries: list[Entry], exercises: Collection[str]) -> dict[Student, list[Upload]]:
    uploads: dict[Student, list[Upload]] = {}
    for entry in sorted(entries, key=lambda entry: entry.path):
        top, *inside = entry.path.parts
        label = label_of(PurePosixPath(one_line(top), *inside), not entry.open, exercises)
        files = uploads.setdefault(label.student, [])
        if entry.open:
            files.append(_upload(entry, entry.open, label))
    if not any(uploads.values()):
        raise CourseError("There are no submissions there.")
    return uploads


def _upload(entry: Entry, opener: Callable[[], IO[bytes]], label: Label) -> Upload:
    recency = (label.attempt,) if label.attempt else entry.changed
    known = label.late, label.attempt, label.return_as, label.instead
    return Upload(PurePosixPath(label.path), entry.size, recency, opener, *known)
