"""Taking students' names out of their own work."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from html import escape, unescape

from lecture_tools.teaching.results.grades import Grade
from lecture_tools.teaching.results.people import spelling

MASK = "[name]"
MOST_WORDS = 5  # in a name
SHORTEST = 3  # letters or digits; less would be a variable or a result
SHORTEST_NUMBER = 5
TAG = re.compile(r"(<[^>]*>)")
WORD = re.compile(r"((?:[^\W_]|[\u0300-\u036f])+)")


def names_of(grades: Iterable[Grade]) -> set[str]:
    """How the authors of a piece of work might sign it, in the form that `spelling` gives."""
    names = {spelling(name) for grade in grades for name in _known_as(grade) if name}
    return {n for n in names if len(n) >= (SHORTEST_NUMBER if n.isdecimal() else SHORTEST)}


def _known_as(grade: Grade) -> Iterator[str]:
    yield from (grade.group, grade.record.signed if grade.record else "")
    yield from (sender.name for sender in grade.person.senders)
    for row in grade.person.rows.values():
        yield from (row.name, row.id, *row.logins, *(login.split("@")[0] for login in row.logins))


def masked(html: str, names: Collection[str]) -> str:
    """A whole name goes, whichever part comes first. A part alone may be a word, such as May."""
    spelled = cache(spelling)

    def is_name(words: list[str]) -> bool:
        return any("".join(words[n:] + words[:n]) in names for n in range(len(words)))

    def without_names(text: str) -> str:
        parts = WORD.split(text)  # the words are at the odd places
        words = [spelled(word) for word in parts[1::2]]
        free = 0
        for start, word in enumerate(words):
            if start >= free and any(word in name for name in names):
                lengths = range(min(MOST_WORDS, len(words) - start), 0, -1)
                if length := next((n for n in lengths if is_name(words[start : start + n])), 0):
                    free = start + length
                    parts[2 * start + 1 : 2 * free] = [MASK] + [""] * (2 * length - 2)
        return "".join(parts)

    pieces = TAG.split(html)
    pieces[::2] = (escape(without_names(unescape(text))) for text in pieces[::2])
    return "".join(pieces)
