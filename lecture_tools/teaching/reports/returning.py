"""Each exercise's feedback, zipped under the names that Canvas or Moodle takes back."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape, unescape

from nbformat.v4 import new_code_cell, new_output

from lecture_tools.notebooks import new_notebook, notebook_bytes
from lecture_tools.teaching.reports.pages import feedback_page
from lecture_tools.teaching.results.grades import Grade
from lecture_tools.teaching.results.term import Term

FORMULA = re.compile(r'<math (?:display="\w*" )?alttext="([^"]*)".*?</math>', re.S)


def return_zips(term: Term) -> Iterator[tuple[str, bytes]]:
    for exercise in term.outlines:
        readers: dict[str, list[Grade]] = defaultdict(list)
        for grade in term.grades:
            if grade.exercise == exercise and (name := term.return_name(grade)):
                readers[name].append(grade)
        if readers:
            files = ((name, _as_file(name, _page(term, own))) for name, own in readers.items())
            yield f"return/{exercise}.zip", _zipped(files)


def _page(term: Term, readers: Sequence[Grade]) -> bytes:
    """A group's page may go to all of its members, so it holds nothing personal."""
    members = term.group(readers[0])
    grade = term.as_a_group(members) if len(members) > 1 else readers[0]
    return feedback_page([grade], term.records)


def _as_file(name: str, page: bytes) -> bytes:
    if name.endswith(".zip"):
        return _zipped([("feedback.html", page)])
    if not name.endswith(".ipynb"):
        return page
    body = page[page.index(b"<h1>") :].decode()  # the styles would be JupyterLab's too
    body = FORMULA.sub(lambda found: f"${escape(unescape(found[1]))}$", body)  # it drops MathML
    shown = new_output("display_data", {"text/html": body})
    cell = new_code_cell(outputs=[shown], metadata={"jupyter": {"source_hidden": True}})
    return notebook_bytes(new_notebook([cell]))


def _zipped(files: Iterable[tuple[str, bytes]]) -> bytes:
    """With no dates, so that the same feedback gives the same bytes."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as archive:
        for name, content in files:
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return zipped.getvalue()
