"""The student's own words in a report that was exported as a web page."""

import re
from collections.abc import Iterable

from nbformat import NotebookNode

from lecture_tools.teaching.submissions.reading import words_of_page

CELL_START = re.compile(r'<div class="jp-Cell ')
WORD = re.compile(r"[^\W_]+")


def own_text_on_page(notebook: NotebookNode, taught: Iterable[str]) -> list[str]:
    """The text cells of what `from_page` read, but for the lesson's. Other notebooks have none."""
    try:
        (cell,) = notebook.cells
        page = cell.outputs[0].data["text/html"]
        parts = CELL_START.split(page)
    except (ValueError, LookupError, AttributeError, TypeError):
        return []
    lesson = [set(WORD.findall(source)) for source in taught]
    bodies = (part.partition(">")[2] for part in parts if part.startswith("jp-MarkdownCell"))
    texts = (words_of_page(body.encode(), "The page").replace("¶", "\n").strip() for body in bodies)
    # An export changes links and emphasis, but it adds no word.
    return [text for text in texts if not any(map(set(WORD.findall(text)).issubset, lesson))]
