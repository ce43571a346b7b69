"""Each exercise's feedback pages, zipped under the names that Canvas or Moodle takes back."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator

from lecture_tools.teaching.grades import Grade
from lecture_tools.teaching.reports.pages import feedback_page
from lecture_tools.teaching.term import Term


def return_zips(term: Term) -> Iterator[tuple[str, bytes]]:
    """An upload's page goes to all who share the upload, so it holds nothing personal."""
    for exercise in term.outlines:
        readers: dict[str, list[Grade]] = defaultdict(list)
        for grade in term.grades:
            if grade.exercise == exercise and (name := term.return_name(grade)):
                readers[name].append(grade)
        if readers:
            zipped = io.BytesIO()
            with zipfile.ZipFile(zipped, "w") as archive:
                for name, grades in readers.items():
                    members = term.group(grades[0])
                    grade = term.as_a_group(members) if len(members) > 1 else grades[0]
                    page = feedback_page([grade], term.records)
                    archive.writestr(zipfile.ZipInfo(name), page, zipfile.ZIP_DEFLATED)
            yield f"return/{exercise}.zip", zipped.getvalue()
