"""Which variant a student gets. The notebook and the grader both go by this."""

import hashlib
import unicodedata
from collections.abc import Iterable

LONGEST_ID = 200


def plain_id(signature: object) -> str:
    """An id without its case and spaces, or "" if it is neither text nor a whole number."""
    if type(signature) not in (str, int):
        return ""
    text = unicodedata.normalize("NFKC", str(signature)[:LONGEST_ID]).casefold()
    return "".join(c for c in text if c.isprintable() and not c.isspace())


def draw_for(student: str, task: str, draws: Iterable[str]) -> str:
    """The draw with the lowest hash. If a pool loses or gains one, the others keep their owners."""
    return min(draws, key=lambda draw: hashlib.sha256(f"{task} {draw} {student}".encode()).digest())
