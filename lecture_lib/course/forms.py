"""What can be said of an answer without knowing the right one: whether it has the form for it."""

from collections.abc import Sequence
from typing import Any

from lecture_lib.course.checks import Check
from lecture_lib.course.observing import Outcome
from lecture_lib.course.values import kind_of
from lecture_lib.wording import counted

# Any other fault that a probe finds would tell a wrong answer from a right one.
FAULTS_OF_FORM = (
    "calls the library's own",
    "returns something else",
    "returns nothing",
    "returns no tree",
)


def form_of(variants: Sequence[Check]) -> dict[str, Any]:
    """What the answers to all these variants share, or a function's results on all its cases."""
    if letters := sorted({letter for variant in variants for letter in variant.options or ()}):
        return {"letters": letters}
    right = [value for variant in variants for value in variant.expected]
    if len({_kind(value) for value in right}) > 1:
        return {} if None in right else {"is_never_none": True}
    form = {"kind": _kind(right[0])}
    if variants[0].probe or not isinstance(right[0], list):
        return form
    # Where a known mistake has another length, finding the length is part of the task.
    known = [m["outcomes"][0].get("value") for variant in variants for m in variant.mistakes]
    lengths = {len(value) for value in [*right, *known] if isinstance(value, list)}
    return form | ({"length": len(right[0])} if len(lengths) == 1 else {})


def flaw_in(check: Check, outcome: Outcome) -> str:
    """Why the answer can't be graded as it is, or "" if it has the check's form."""
    form, value = check.form, outcome.get("value")
    if "fault" in outcome:
        return outcome["message"] if outcome["fault"] in FAULTS_OF_FORM else ""
    if "error" in outcome:
        return f"{'your function raised ' * bool(check.cases)}{outcome['error']}."
    if "letters" in form and letter_of(outcome) not in form["letters"]:
        return f"answer with one letter in quotes: {', '.join(map(repr, form['letters']))}."
    if "is_never_none" in form and value is None:
        return "your code gave None. Is a `return` missing?"
    if "kind" in form and _kind(value) != form["kind"]:
        kind = kind_of(value, "frame" in outcome)
        if check.probe:  # its result may be a verdict of its own, and not what the task asks for
            return f"your code gave {kind}. What does the task ask for?"
        gave = "your function returned" if check.cases else "your answer is"
        return f"{gave} {kind}, and the task asks for {form['kind']}."
    if "length" in form and (length := len(outcome["value"])) != form["length"]:
        return f"your answer has {counted(length, 'entry')}, and there should be {form['length']}."
    return ""


def letter_of(outcome: Outcome) -> str:
    """The letter that was chosen, whether as "b", "B" or "(b)"."""
    return str(outcome.get("value")).strip(" ().").lower()


def _kind(value: Any) -> str:
    """Grading takes True for 1, so either form will do for the other."""
    return kind_of(int(value) if isinstance(value, bool) else value)
