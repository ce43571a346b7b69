"""copying.html, which is for the teacher alone."""

from collections.abc import Mapping

from lecture_tools.teaching.reports.pages import page
from lecture_tools.teaching.reports.rendering import markdown
from lecture_tools.teaching.results.outline import Question
from lecture_tools.teaching.results.people import Person
from lecture_tools.teaching.results.term import Term
from lecture_tools.teaching.similarity import findings_in
from lecture_tools.teaching.similarity.answers import is_prose
from lecture_tools.teaching.similarity.findings import STRONG
from lecture_tools.teaching.similarity.traits import split_code, words_in

SIDE_BY_SIDE = 5  # pairs of each finding. The others get a line, so that the page stays small


def copying_page(term: Term, links: Mapping[Person, str]) -> bytes:
    """`links` has each student's page."""
    findings = findings_in(term)
    return page(
        "copying.html",
        findings=findings,
        strong=sum(finding.strength >= STRONG for finding in findings),
        links=links,
        side_by_side=SIDE_BY_SIDE,
        markdown=markdown,
        lines_of=_lines_of,
    )


def _lines_of(text: str, other: str, question: Question) -> list[tuple[str, bool]]:
    """Each line, and whether the other answer has it too, but for names and layout."""

    def gist(line: str) -> str:
        code = [] if is_prose(question) else split_code(line).shape
        return " ".join(code or words_in(line))

    shared = set(map(gist, other.splitlines())) - {"", *map(gist, question.blank.splitlines())}
    return [(line, gist(line) in shared) for line in text.splitlines()]
