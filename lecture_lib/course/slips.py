"""Slips of arithmetic, known by how all of an answer's numbers stand to the right ones."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from lecture_lib.course.checks import Check
from lecture_lib.course.values import items_of

Diagnosis = tuple[str, str]  # a mistake's name for teachers, and advice for learners
Slip = tuple[str, Callable[[np.ndarray], np.ndarray], str]  # the middle turns right into wrong


def _whole_part(x: np.ndarray) -> np.ndarray:
    """Among shares alone, a result that is always 0 has many likelier causes."""
    return np.trunc(x) if np.any(abs(x) >= 1) else x


PERCENTAGE: Slip = (
    "gives a percentage",
    lambda x: np.where(abs(x) <= 1, 100 * x, np.nan),
    "looks like a percentage. Give a share between 0 and 1.",
)
# With one number to go by, these would fit by chance, or give the answer away.
OF_FUNCTIONS: list[Slip] = [
    ("is off by one", lambda x: x + 1, "is always 1 too high. Where does the counting start?"),
    ("is off by one", lambda x: x - 1, "is always 1 too low. Where does the counting start?"),
    ("has the wrong sign", lambda x: -x, "always has the wrong sign. What is taken from what?"),
    ("loses the sign", abs, "has the right size, but has lost its sign. Is an `abs` too many?"),
    ("gives the complement", lambda x: 1 - x, "is always 1 minus what is asked for."),
    ("is upside down", lambda x: 1 / x, "is always upside down. What is divided by what?"),
    ("is squared", np.square, "is always the square of what is asked for. Is a root missing?"),
    ("takes a root", np.sqrt, "is always the square root of what is asked for."),
    ("is doubled", lambda x: 2 * x, "is always twice what is asked for."),
    ("is halved", lambda x: x / 2, "is always half of what is asked for."),
    ("uses the wrong logarithm", lambda x: x * math.log(2), "fits `log` in place of `log2`."),
    ("uses the wrong logarithm", lambda x: x / math.log(2), "fits `log2` in place of `log`."),
    ("uses the wrong logarithm", lambda x: x * math.log10(2), "fits `log10` in place of `log2`."),
    (
        "drops the fraction",
        _whole_part,
        "has lost its fraction. Look for `//` or an `int` array.",
    ),
]
# By a count n among the arguments.
BY_COUNT: list[tuple[str, Callable[[np.ndarray], np.ndarray], str]] = [
    ("does not divide", lambda n: n, "is always too large by a factor of {}. A sum for a mean?"),
    ("divides too often", lambda n: 1 / n, "is always too small by a factor of {}."),
    ("divides by one too few", lambda n: n / (n - 1), "divides by {} minus 1, which is too few."),
    ("divides by one too many", lambda n: (n - 1) / n, "divides by {}, where 1 less is wanted."),
]


def slips_in(check: Check, given: list[Any], failed: list[int]) -> Iterator[Diagnosis]:
    """The slips that account for every wrong number. A slip may be in one entry of a pair."""
    numbers = [(i, *pair) for i, g in enumerate(given) for pair in _paired(g, check.expected[i])]
    if not numbers:
        return
    cases, entries, mine, right = map(np.array, zip(*numbers, strict=True))
    ordinary = (abs(mine) < 1e100) & np.isfinite(right)  # more is no slip, and may overflow
    wrong = ordinary & ~np.isclose(mine, right, rtol=1e-7, atol=check.tolerance + 1e-12)
    if failed[0] not in cases[wrong]:
        return
    subject, used = "That", ordinary
    if len(set(entries[wrong])) == 1 < len(set(entries)):
        subject, used = f"Entry {entries[wrong][0] + 1}", ordinary & (entries == entries[wrong][0])
    slips = [PERCENTAGE]
    if check.cases is not None and len(set(right[wrong])) >= 2:
        slips += [*OF_FUNCTIONS, *_by_count(check.cases, cases)]
    for name, slip, advice in slips:
        with np.errstate(all="ignore"):
            slipped = slip(right)
        slack = check.tolerance * (100 if name == PERCENTAGE[0] else 2)
        fits = np.isclose(mine, slipped, rtol=1e-5, atol=slack)
        if fits[wrong].all() and fits[used & np.isfinite(slipped)].all():
            yield name, f"{subject} {advice}"
    if _is_rounded(mine[wrong], right[wrong], check):
        said = "is close, but not close enough. Did you round too much, or too early?"
        yield "rounds too much", f"{subject} {said}"


def _is_rounded(mine: np.ndarray, right: np.ndarray, check: Check) -> bool:
    if np.all(right == right.round()):
        return False
    if check.cases is None and np.allclose(mine, right, rtol=0, atol=2 * check.tolerance + 1e-12):
        return True
    decimals = range(check.cases is None, 6)  # a lone 0 or 1 is a guess, not a rounded share
    furthest = abs(mine - right).max() - 1e-9
    return any(np.array_equal(mine, mine.round(d)) and furthest <= 0.5 / 10**d for d in decimals)


def _paired(given: Any, wanted: Any, entry: int | None = None) -> list[tuple[int, float, float]]:
    """Each number beside the right one, with the outermost entry that it lies in."""
    match given, wanted:
        case (int() | float(), int() | float()):
            return [(entry or 0, float(given), float(wanted))]
        case (dict(), dict()) if given.keys() == wanted.keys():
            return [pair for key in wanted for pair in _paired(given[key], wanted[key], entry or 0)]
        case (list(), list()) if len(given) == len(wanted):
            both = enumerate(zip(given, wanted, strict=True))
            return [p for i, (g, w) in both for p in _paired(g, w, i if entry is None else entry)]
    return []


def _by_count(cases: list[dict[str, Any]], case_of: np.ndarray) -> Iterator[Slip]:
    counts = [dict(_counts(case)) for case in cases]
    for words in counts[0]:
        n = np.array([count.get(words, np.nan) for count in counts], dtype=float)[case_of]
        for name, factor, advice in BY_COUNT:
            yield name, lambda x, n=n, factor=factor: x * factor(n), advice.format(words)  # type: ignore[misc]


def _counts(case: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for name, argument in case.items():
        items = items_of(argument)
        if isinstance(items, int):
            yield f"`{name}`", items
        elif isinstance(items, list):
            yield f"`len({name})`", len(items)
            if items and isinstance(items[0], list):
                yield f"`len({name}[0])`", len(items[0])
