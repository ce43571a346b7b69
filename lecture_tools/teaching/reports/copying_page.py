"""copying.html, which is for the teacher alone."""

from collections.abc import Mapping

from lecture_tools.teaching.people import Person
from lecture_tools.teaching.term import Term


def copying_page(term: Term, links: Mapping[Person, str]) -> bytes:
    return b""
