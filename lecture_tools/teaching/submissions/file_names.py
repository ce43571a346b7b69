"""What the names in a download say: whose file it is, and what to call the feedback on it.

The forms are those of Canvas's content_zipper.rb and abstract_assignment.rb, and of Moodle's
downloader.php and importziplib.php.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

CANVAS = re.compile(
    r"""
    (?: (?:LATE_)? (?P<anonymous>anon_[A-Za-z0-9]{5})
      # A short number before two long ones is the end of a name, as in team_3.
      | (?P<name>.*?(?:_\d\d?(?=_\d{3,}_(?:\d{3,}_|(?:text|link)\.html)))?) (?:_LATE)? _(?P<id>\d+)
    )_
    (?P<rest> (?P<attachment>\d{1,20})_(?P<file>.+) | (?P<entry>text|link)\.html )
    """,
    re.VERBOSE,
)
# The file's name follows, unless this is a folder. Those who are in no group have no id.
MOODLE = re.compile(
    r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[^_]*)_?(?P<file>.*)"
)
ENTRIES = {
    "text": "Text typed into Canvas",
    "link": "A link",
    "onlinetext": "Text typed into Moodle",
}
FEEDBACK = "feedback"


@dataclass(frozen=True, order=True)
class Student:
    """`platform` is "Canvas" or "Moodle" if the file names carry that platform's `id`."""

    name: str
    platform: str = ""
    id: str = ""


@dataclass(frozen=True)
class Label:
    """What a file's place in the download tells. `path` is what the student called it."""

    student: Student
    path: str
    late: bool = False
    attempt: int = 0
    return_as: str = ""
    instead: str = ""  # what was handed in, if it is no file of the student's


def label_of(path: PurePosixPath, is_folder: bool, exercises: Collection[str]) -> Label:
    """For a file or a folder of any kind of download."""
    top, inside = path.parts[0], "/".join(path.parts[1:])
    if found := MOODLE.fullmatch(top):
        return _from_moodle(found, inside)
    if inside or is_folder:
        return Label(Student(top), inside)
    # In ada_2024_11_precision_and_recall, the 11 belongs to the exercise.
    if (found := CANVAS.fullmatch(top)) and not found["rest"].startswith(tuple(exercises)):
        return _from_canvas(found)
    return Label(Student(_name_in(path.stem, exercises)), top)


def _from_moodle(found: re.Match[str], inside: str) -> Label:
    # Every Moodle since 3.1 takes this back. It would pass over a file that starts with a dot.
    folder = f"{found['name'].replace('_', ' ')}_{found['id']}_assignsubmission_file_"
    return Label(
        Student(found["name"], "Moodle", found["id"] or ""),
        inside or found["file"],
        return_as=f"{folder}/{FEEDBACK}.html" if found["id"] else "",
        instead=ENTRIES.get(found["kind"], ""),
    )


def _from_canvas(found: re.Match[str]) -> Label:
    anonymous, attachment = found["anonymous"], found["attachment"]
    student = Student(anonymous or found["name"], "Canvas", anonymous or found["id"])
    # Canvas goes by the first two numbers between underscores, and only if there was a file.
    whose = anonymous or f"{student.name.replace('_', '')}_{student.id}"
    # The student gets it under the name of their own upload, so it has to open as that does.
    own = PurePosixPath(found["rest"]).suffix.lower()
    suffix = own if own in (".ipynb", ".zip") else ".html"
    return Label(
        student,
        found["file"] or found["rest"],
        late="LATE" in found.string[: found.start("rest")].split("_"),
        attempt=int(attachment or 0),
        return_as=f"{whose}_{attachment}_{FEEDBACK}{suffix}" if attachment else "",
        instead=ENTRIES.get(found["entry"], ""),
    )


def _name_in(stem: str, exercises: Collection[str]) -> str:
    """The student in a flat folder's file name, as in "ada_11_precision_and_recall (1)"."""
    noise = "|".join([r"^Copy of ", r" ?\(\d\)$", r"-Copy\d+$", *map(re.escape, exercises)])
    return re.sub(noise, "", stem).strip(" _-.") or stem
