"""What a cell says, however a platform or a spreadsheet spelled it."""

import re
import unicodedata
from functools import lru_cache

NUMBER = re.compile(r"-?\d+([.,]\d+)?(?:[eE][-+]?\d+)?")
FORMULA_SIGNS = ("=", "+", "-", "@")


def words_in(text: str) -> list[str]:
    """The words of a name or heading, whatever their case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(maxsize=2**14)  # a term has few names, and compares them often
def as_heading(text: str) -> str:
    """The form in which headings are compared."""
    return " ".join(words_in(text))


def number_in(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None


def id_in(text: str) -> str:
    """The digits of "Participant 12", or of an id that a spreadsheet shows as 1,234 or 1234.0."""
    return re.sub(r"\D", "", re.sub(r"[.,]0{1,2}$", "", text)).lstrip("0")


def as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_SIGNS) else cell


def from_text(cell: str) -> str:
    """What `as_text` was given."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_SIGNS) else cell
