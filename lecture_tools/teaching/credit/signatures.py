"""What a handed-in notebook says of its release and its student. It is read, and never run."""

import re

from nbformat import NotebookNode

from lecture_lib.course.signing import plain_id
from lecture_tools.notebooks import code_of

LONGEST_QUESTION = 10_000
RELEASE = r"[0-9a-f]{12}"
ASKS = re.compile(rf"""check\.question\(\s*["'](\w+)["'],\s*["']({RELEASE})["']""")
LITERAL = r"""(?:"[^"\\\n]{0,200}"|'[^'\\\n]{0,200}'|[1-9][\d_]{0,199})"""
STEP = re.compile(
    rf"^(?P<name>\w+) *= *(?:(?P<value>{LITERAL}) *(?=[#;]|$))?"
    rf"|\bcheck\.sign\(\s*(?:student_id *= *)?(?:(?P<given>{LITERAL}|\w+),?\s*\))?"
    r"|#.*",
    re.M,
)


def releases_in(notebook: NotebookNode, tasks: list[str]) -> set[str]:
    """The cells that showed the questions know best, and outlast the metadata."""
    named = {release for task, release in ASKS.findall(code_of(notebook)) if task in tasks}
    stamp = str(notebook.metadata.get("lecture", {}).get("release"))
    return named or ({stamp} if re.fullmatch(RELEASE, stamp) else set())


def question_shown(notebook: NotebookNode, task: str) -> str:
    """What the task's question cell showed when the notebook was saved, if anything."""
    for cell in notebook.cells:
        if any(asked == task for asked, _ in ASKS.findall(cell.source)):
            match cell.get("outputs"):
                case [{"data": {"text/markdown": str(text)}}, *_]:
                    return text[:LONGEST_QUESTION]
    return ""


def has_place_to_sign(notebook: NotebookNode) -> bool:
    return "check.sign(" in code_of(notebook)


def signature_in(notebook: NotebookNode) -> str:
    """The last id, written out or in a plain variable. It is "" if only a run could tell it."""
    variables: dict[str, str | None] = {}
    signed = ""
    for step in STEP.finditer(code_of(notebook).replace("\r", "")):
        if step["name"]:
            variables[step["name"]] = step["value"]
        elif not step[0].startswith("#"):
            given = variables.get(step["given"], step["given"]) or ""
            if not re.fullmatch(LITERAL, given):
                signed = ""
            else:  # as in the notebook, a blank leaves an earlier id standing
                is_number = given[0].isdigit()
                signed = plain_id(given.replace("_", "") if is_number else given[1:-1]) or signed
    return signed
