"""In a release for credit: students who answered somebody else's questions."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from lecture_tools.teaching.results.outline import Outline
from lecture_tools.teaching.results.people import People
from lecture_tools.teaching.results.records import Answer
from lecture_tools.teaching.similarity.chance import coincidences
from lecture_tools.teaching.similarity.findings import PLAIN_FACT, Finding, Match, Work, clusters
from lecture_tools.teaching.similarity.traits import split_code

ENOUGH_DIGITS = 6


def shared_variants(works: Sequence[Work], outline: Outline, people: People) -> Iterator[Finding]:
    """Only signed work has numbers of its own: in practice, all get the same second variant."""
    by_signature = defaultdict(list)
    for work in works:
        if work.record and work.record.signed:
            by_signature[work.record.signed].append(work)
    different = [first for first, *_ in by_signature.values()]
    asked = {q.id: [work.answer(q.id).question for work in different] for q in outline.questions}
    matches = chain(
        *(_signed_for_another(*entry, outline, works, people) for entry in by_signature.items()),
        coincidences(different, asked, "other signatures, yet the same question"),
        _anothers_answers([*chain(*by_signature.values())]),
    )
    return (Finding("The same numbers", outline, cluster) for cluster in clusters(matches))


def _signed_for_another(
    signed: str, signers: Sequence[Work], outline: Outline, works: Sequence[Work], people: People
) -> Iterator[Match]:
    owners = people.named(signed, outline.name)
    first = next((work for work in signers if set(owners) & set(work.people)), signers[0])
    tasks = [task for task, answer in first.answers.items() if answer.question]
    whose = f", which is the id of {', '.join(p.name for p in owners)}" * bool(owners)
    for work in signers:
        if work is not first:
            yield Match(work, first, PLAIN_FACT, f"both signed as “{signed}”{whose}", tasks)
    if owners and not set(owners) & set(first.people):
        reason = f"the first signed as “{signed}”{whose}"
        if theirs := next((work for work in works if owners[0] in work.people), None):
            yield Match(first, theirs, PLAIN_FACT, reason, tasks)
        else:
            reason += ". That student has no work here, so the two may be one person"
            yield Match(first, Work({}, people=owners), 1, reason)


def _anothers_answers(works: Sequence[Work]) -> Iterator[Match]:
    """Wrong answers that no known mistake explains, and that are right for a classmate."""
    right = defaultdict(list)
    for work in works:
        for task, answer in work.answers.items():
            if answer.question and answer.judgement.state == "passed":
                right[task, _numbers_in(answer)].append(work)
    for work in works:
        fits: dict[Work, dict[str, int]] = defaultdict(dict)
        for task, answer in work.answers.items():
            if answer.judgement.state == "wrong" and not answer.judgement.mistake:
                numbers = _numbers_in(answer)
                for other in right.get((task, numbers), []):
                    if other.answers[task].question != answer.question:
                        fits[other][task] = _digits(numbers)
        if fits:
            other = max(fits, key=lambda other: sum(fits[other].values()))
            if (digits := sum(fits[other].values())) >= ENOUGH_DIGITS:
                reason = "the first's wrong answers are right for the second's numbers"
                yield Match(work, other, digits / ENOUGH_DIGITS, reason, list(fits[other]))


def _numbers_in(answer: Answer) -> tuple[str, ...]:
    """A result, or the numbers of the arithmetic for it."""
    tokens = split_code(answer.text).shape if answer.question else []
    return tuple(token for token in tokens if token.replace(".", "").isdecimal())


def _digits(numbers: Sequence[str]) -> int:
    """Those that could hardly agree by chance: 0.6667 and 5/7 = 0.714285 are both common."""
    return sum(min(3, len(set(number) - set("0."))) for number in set(numbers))
