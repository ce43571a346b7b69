"""Signs of copying, for the teacher alone. They are evidence, and change no mark."""

from collections import defaultdict

from lecture_tools.teaching.results.term import Term
from lecture_tools.teaching.similarity.answers import alike_answers
from lecture_tools.teaching.similarity.findings import Finding, Work
from lecture_tools.teaching.similarity.variants import shared_variants


def findings_in(term: Term) -> list[Finding]:
    """For the whole term, the strongest first."""
    works: dict[str, dict[str, Work]] = defaultdict(dict)
    for grade in term.grades:
        if (record := grade.record) and record.answers:
            # A group has one record, so its members are never compared.
            work = works[grade.exercise].setdefault(record.key, Work(record.answers, record))
            work.people.append(grade.person)
    found: list[Finding] = []
    for name, outline in term.outlines.items():
        handed_in = list(works[name].values())
        found += shared_variants(handed_in, outline, term.people)
        found += alike_answers(handed_in, outline)
    return sorted(found, key=lambda finding: -finding.strength)
