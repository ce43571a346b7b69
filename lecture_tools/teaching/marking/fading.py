"""A report grows out of a lesson, whose text would drown the student's own."""

import re
from collections.abc import Sequence
from functools import lru_cache

from lecture_tools.teaching.reports import rendering

# With no other such block inside, so that a student's addition to a list stays dark.
BLOCK = re.compile(r"<(p|li|h[1-6])>((?:[^<]++|<(?!/?(?:p|li|h[1-6])>))*+)</\1>")
NO_PART_OF_A_WORD = re.compile(r"<[^>]*>|&#?\w+;|\W")
LEGEND = '<p class="why">The text in grey came with the course.</p>'


def faded(html: str, given: Sequence[str]) -> str:
    """The paragraphs that stand unchanged in the `given` Markdown get the class "given"."""
    known = _paragraphs(tuple(given))

    def marked(block: re.Match[str]) -> str:
        tag, inside = block.groups()
        return f'<{tag} class="given">{inside}</{tag}>' if _letters(inside) in known else block[0]

    result = BLOCK.sub(marked, html)
    return html if result == html else LEGEND + result


@lru_cache(maxsize=4)
def _paragraphs(given: tuple[str, ...]) -> set[str]:
    blocks = (block for text in given for block in BLOCK.finditer(rendering.markdown(text)))
    return {_letters(block[2]) for block in blocks} - {""}


def _letters(html: str) -> str:
    """Another program may have set the same Markdown."""
    return NO_PART_OF_A_WORD.sub("", html)
