"""Downloads that are made up on the spot, and sorted out without running anything."""

import io
import json
import zipfile

from lecture_tools.teaching.submissions.recognising import Signs, sort_out
from lecture_tools.teaching.submissions.uploads import open_uploads

SUMS, ROOTS, REPORT = "01_sums", "02_roots", "03_report"
CATALOGUE = {
    SUMS: Signs(["half", "double", "letter"]),
    ROOTS: Signs(["root", "why"]),
    REPORT: Signs(["report"], known_by=["TARGET = ", "open_test_set()"]),
}


def cell(source, kind="code", **more):
    return {"cell_type": kind, "source": source, "metadata": {}, **more}


def notebook(*cells, **metadata):
    """As it is stored. A text stands for a code cell."""
    stored = [cell(one) if isinstance(one, str) else one for one in cells]
    return json.dumps({"cells": stored, "metadata": metadata, "nbformat": 4})


def sums(answer=0.5):
    return notebook(f"# Task: half\nhalf = {answer}")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    """A name may be a ZipInfo. The others all get the same time."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in members.items():
            archive.writestr(
                zipfile.ZipInfo(name) if isinstance(name, str) else name, content, method
            )
    return data.getvalue()


def write_folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return root


def sorted_out(source, catalogue=CATALOGUE):
    with open_uploads(source, catalogue) as uploads:
        return {student: sort_out(files, catalogue) for student, files in uploads.items()}


def from_zip(folder, members):
    return sorted_out(write_folder(folder, {"download.zip": zipped(members)}) / "download.zip")


def from_one(folder, files, catalogue=CATALOGUE):
    """What a student with these files has handed in."""
    write_folder(folder / "class" / "ada", files)
    (handed_in,) = sorted_out(folder / "class", catalogue).values()
    return handed_in
