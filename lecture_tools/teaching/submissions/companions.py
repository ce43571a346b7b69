"""The modules and data that a student handed in with a notebook."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from lecture_tools.process import MEGABYTE
from lecture_tools.teaching.submissions.uploads import LONGEST_NAME, Upload
from lecture_tools.terminal import one_line

MOST_COMPANIONS = 200
MOST_COMPANIONS_MB = 25
DOCUMENTS = {".ipynb", ".html", ".htm", ".pdf", ".doc", ".docx", ".odt"}  # which no answer reads
UPLOADED_BEFORE = re.compile(r"-\d\d?(?=\.\w+$)")


def beside(notebook: Upload, uploads: Sequence[Upload]) -> dict[str, Upload]:
    """Those in the notebook's folder or below it, by their path from there."""
    folder = notebook.path.parent.parts
    near = [
        (str(PurePosixPath(*upload.path.parts[len(folder) :])), upload)
        for upload in uploads
        if upload.path.parts[:-1][: len(folder)] == folder
        and upload not in (notebook, notebook.packed_in)
        and upload.suffix not in DOCUMENTS
        and not upload.instead
    ]
    # Of two with one path, the later counts, unless the other is in the notebook's own zip.
    near.sort(key=lambda pair: (pair[1].packed_in == notebook.packed_in, pair[1].recency))
    named = {path: upload for path, upload in [*_first_names(near), *near] if _is_safe(path)}
    folders = {str(parent) for path in named for parent in PurePosixPath(path).parents}
    return {path: named[path] for path in sorted(named.keys() - folders)}


def within_limits(found: Mapping[str, Upload]) -> dict[str, Upload]:
    """Modules first, and then the smaller files."""
    kept: dict[str, Upload] = {}
    room = MOST_COMPANIONS_MB * MEGABYTE
    for path, upload in sorted(found.items(), key=lambda f: (f[1].suffix != ".py", f[1].size)):
        if upload.size <= room and len(kept) < MOST_COMPANIONS:
            kept[path], room = upload, room - upload.size
    return kept


def _first_names(files: Sequence[tuple[str, Upload]]) -> Iterator[tuple[str, Upload]]:
    """Canvas calls a second mine.py mine-1.py. It keeps that name too, as fold-1.csv must."""
    for path, upload in files:
        if upload.attempt and not upload.packed_in:
            yield UPLOADED_BEFORE.sub("", path), upload


def _is_safe(path: str) -> bool:
    """Whether any system can make a file of this name inside a folder."""
    if one_line(path) != path or len(path.encode()) > LONGEST_NAME or re.search(r"[\\:]", path):
        return False
    return not {".", ".."} & set(path.split("/"))
