"""Markdown and notebook cells as HTML in which nothing runs and nothing is fetched."""

from markupsafe import Markup

from lecture_tools.teaching.records import Cells


def markdown(text: str) -> Markup:
    """A question, a comment or an essay."""
    return Markup("<pre>{}</pre>").format(text)


def cells(work: Cells) -> Markup:
    """A student's cells, with their saved outputs."""
    return Markup("").join(markdown(cell["source"]) for cell in work)
