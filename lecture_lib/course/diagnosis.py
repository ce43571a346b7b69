"""What can be said of a wrong answer that is none of its task's known mistakes."""

from collections.abc import Iterator
from typing import Any

from lecture_lib.course.checks import Check
from lecture_lib.course.observing import Outcome
from lecture_lib.course.slips import Diagnosis, slips_in
from lecture_lib.course.values import items_of, kind_of, same, shown
from lecture_lib.wording import counted


def diagnose(check: Check, outcomes: list[Outcome], failed: list[int]) -> Diagnosis:
    """The mistake's name, or "" if only its place is known, and advice on the first failed case."""
    return next(_diagnoses(check, outcomes, failed))


def _diagnoses(check: Check, outcomes: list[Outcome], failed: list[int]) -> Iterator[Diagnosis]:
    """All that fits, the most telling first."""
    outcome, wanted = outcomes[failed[0]], check.expected[failed[0]]
    pitfalls = _pitfalls(check, failed)
    if "error" in outcome:
        if outcome["error"].startswith("NameError"):
            yield "uses an unknown name", "If a cell above defines or imports it, run that cell."
        yield from pitfalls
        yield "", ""
    value = outcome["value"]
    if all(outcomes[i].get("value") is None for i in failed) and check.cases is not None:
        yield "returns nothing", "Is a `return` missing? Printing a result does not return it."
    if kind_of(value) != kind_of(wanted):
        yield from pitfalls
        kinds = kind_of(value, "frame" in outcome), kind_of(wanted, check.expects_frame)
        yield (
            "gives the wrong kind of thing",
            "That is {}, and the task asks for {}.".format(*kinds),
        )
    given = [outcome.get("value") for outcome in outcomes]
    yield from _reorderings([(given[i], check.expected[i]) for i in failed], check.tolerance)
    yield from slips_in(check, given, failed)
    yield from pitfalls
    yield from _shapes(value, wanted, check, failed[0])
    place = _place(value, wanted, check.tolerance)
    if check.cases is None:
        yield "", f"{place or 'That is not it.'} Go through the steps once more."
    passed = len(outcomes) - len(failed)
    others = f" Your function is right on {passed} of the {len(outcomes)} cases." * bool(passed)
    yield "", f"{place or 'That is not right.'}{others}"


def _pitfalls(check: Check, failed: list[int]) -> Iterator[Diagnosis]:
    for pitfall in sorted(check.pitfalls, key=lambda pitfall: len(pitfall["cases"])):
        # A stray failure or two may lie in a large set of cases by chance.
        if set(failed) <= set(pitfall["cases"]) and 4 * len(failed) >= len(pitfall["cases"]):
            said = f"Your function goes wrong only where {pitfall['where']}. {pitfall['message']}"
            yield pitfall["name"], said


def _reorderings(pairs: list[tuple[Any, Any]], tolerance: float) -> Iterator[Diagnosis]:
    """Advice on order, if it holds for each pair of a wrong result and the right one."""
    if not all(isinstance(g, list) and isinstance(w, list) for g, w in pairs):
        return
    if any(len(g) > 2 for g, _ in pairs) and all(_sorts(g, w) for g, w in pairs):
        yield (
            "gives the sorting order for ranks",
            "That lists the positions in sorted order, as `argsort` does. A rank is the other way "
            "round: for each position, its place in that order.",
        )
    if all(same(g[::-1], w, tolerance) for g, w in pairs):
        yield "reverses the order", "Those are the right entries, but the other way round."
    if all(same(_sorted(g), _sorted(w), tolerance) for g, w in pairs):
        yield "has the wrong order", "Those are the right entries, in the wrong order."
    if all(
        _is_grid(g) and same([*map(list, zip(*g, strict=True))], w, tolerance) for g, w in pairs
    ):
        yield "swaps the axes", "That has rows for columns, and columns for rows."


def _sorted(entries: list[Any]) -> list[Any]:
    return sorted(entries, key=lambda e: (e, "") if isinstance(e, int | float) else (0, shown(e)))


def _sorts(given: list[Any], ranks: list[Any]) -> bool:
    """Whether `ranks` are ranks, and `given` is their `argsort`, counted from 0 or from 1."""
    places = list(range(len(ranks)))
    if _sorted(ranks) not in (places, [place + 1 for place in places]):
        return False
    order = sorted(places, key=ranks.__getitem__)
    return given in (order, [position + 1 for position in order])


def _is_grid(value: Any) -> bool:
    rows = value if isinstance(value, list) else []
    return bool(rows) and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows)


def _shapes(value: Any, wanted: Any, check: Check, case: int) -> Iterator[Diagnosis]:
    if isinstance(wanted, dict) and value.keys() != wanted.keys():
        noun = "columns" if check.expects_frame else "keys"
        extra, lacking = [k for k in value if k not in wanted], wanted.keys() - value.keys()
        said = f"It should not have {extra[0]!r}." if extra else f"It lacks {len(lacking)} of them."
        yield f"has other {noun}", f"That does not have the right {noun}. {said}"
    if not isinstance(wanted, list):
        return
    if len(value) != len(wanted):
        has = f"That has {counted(len(value), 'entry')}"
        for name, argument in (check.cases[case] if check.cases else {}).items():
            grid = items_of(argument)
            if _is_grid(grid) and {len(grid), len(grid[0])} == {len(value), len(wanted)}:
                axis = "row" if len(value) == len(grid) else "column"
                yield "takes the wrong axis", f"{has}, one for each {axis} of `{name}`. Which axis?"
        yield "has the wrong length", f"{has}, and there should be {len(wanted)}."
    for number, (mine, right) in enumerate(zip(value, wanted, strict=True), start=1):
        if kind_of(mine) != kind_of(right):
            said = f"Entry {number} is {kind_of(mine)}, and the task asks for {kind_of(right)}."
            yield "gives the wrong kind of thing", said


def _place(value: Any, wanted: Any, tolerance: float) -> str:
    """Which entries are wrong, if others are right."""
    if isinstance(wanted, list):
        value, wanted = dict(enumerate(value, start=1)), dict(enumerate(wanted, start=1))
    if not isinstance(wanted, dict):
        return ""
    off = [repr(key) for key in wanted if not same(value[key], wanted[key], tolerance)]
    if len(off) == len(wanted):
        return ""
    listed = ", ".join(off[:6]) + ", ..." * (len(off) > 6)
    which = f"Entry {listed} is" if len(off) == 1 else f"Entries {listed} are"
    return f"{which} wrong, and the rest is right."
