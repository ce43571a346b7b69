"""What is left of an answer after a disguise. Code is only split into tokens, and never parsed."""

import builtins
import keyword
import re
from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

TOKENS_IN_A_RUN = 7
WORDS_IN_A_COMMENT = 3
WORDS_IN_AN_ESSAY = 5
PYTHONS_NAMES = frozenset([*keyword.kwlist, *dir(builtins)]) - {"_", "copyright", "credits"}

# Brackets and commas are left out, since a formatter adds them. A string need not be closed.
TOKEN = re.compile(
    r"""(?P<comment> \#.* | \"{3} (?s:.*?) (?:\"{3}|\Z) | '{3} (?s:.*?) (?:'{3}|\Z) )
      | (?P<string> [rbf]? (?: "[^"\n]*"? | '[^'\n]*'? ) )
      | (?P<name> [^\W\d]\w* )
      | (?P<other> \d*\.?\d+ | \.\w+ | [^\w\s(),;\\]=? )""",
    re.X,
)
WORD = re.compile(r"\w+")


class Traits(NamedTuple):
    """Hashes of an answer's pieces."""

    shape: set[int]  # runs of tokens, in which all of the student's own names look the same
    names: set[int]
    comments: set[int]
    prose: set[int]


class Code(NamedTuple):
    shape: list[str]
    names: list[str]
    comments: list[str]


def split_code(text: str) -> Code:
    """Any text will do, be it Python or not."""
    code = Code([], [], [])
    for comment, string, name, other in TOKEN.findall(text):
        if comment:
            code.comments.append(comment)
        elif name and name not in PYTHONS_NAMES:
            code.names.append(name)
            code.shape.append("name")
        else:
            code.shape.append("string" if string else name or other)
    return code


def words_in(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def runs(items: Sequence[str], length: int) -> list[int]:
    """A hash of each stretch of this length. Unlike a string's, it is the same in every process."""
    numbers = [crc32(item.encode(errors="replace")) for item in items]
    return list(map(hash, zip(*(numbers[start:] for start in range(length)), strict=False)))


def traits_of_code(text: str) -> Traits:
    code = split_code(text)
    phrases = {run for c in code.comments for run in runs(words_in(c), WORDS_IN_A_COMMENT)}
    names = set(runs(list(set(code.names)), 1))
    return Traits(set(runs(code.shape, TOKENS_IN_A_RUN)), names, phrases, set())


def traits_of_prose(text: str) -> Traits:
    return Traits(set(), set(), set(), set(runs(words_in(text), WORDS_IN_AN_ESSAY)))


def traits_of_given(text: str) -> set[int]:
    """All that a student could take from this text, whether as code, as a comment or as prose."""
    phrases = runs(words_in(text), WORDS_IN_A_COMMENT)
    return set(phrases).union(*traits_of_code(text), *traits_of_prose(text))
