"""The one notebook and checks file that a whole class gets, with no answer in either."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecture_lib.course.checks import Check, checks_as_json
from lecture_lib.course.forms import form_of
from lecture_lib.wording import counted
from lecture_tools.master import Master
from lecture_tools.notebooks import new_notebook
from lecture_tools.sections import sections_of
from lecture_tools.teaching.credit.drawing import Pool, pool_of, with_fresh_cases
from lecture_tools.teaching.credit.keys import Key, Keys, state_of
from lecture_tools.teaching.results.records import digest_of
from lecture_tools.terminal import say

NOTICE = """**This exercise is for credit.** Write your student id between the quotes in the next \
cell, and run it. Questions that come in several versions then show your own, and only an answer \
to your own counts. If you change the id, the questions change too.

A check here tests only your answer's form, and does not tell whether it is right. There are no \
hints, other versions or worked solutions, even where the text speaks of them."""
UNSIGNED = 'check.sign("")'
YOUR_TURN = "# Your own question, below, says what to run here."
QUOTED = re.compile(r"```\w*\n(.*?)```|`([^`\n]+)`", re.S)
FEW = 20  # variants, among which many students share one


def handout(master: Master, results: Path) -> tuple[NotebookNode, str]:
    """The exercise for credit, and its checks file's text. The key is stored in `results`."""
    exercise, keys = master.exercise(), Keys(results, master.name)
    key = _drawn(master, keys.seed())
    cells = _with_own_questions(exercise.cells, key)
    practice = {cell.source for cell in exercise.cells}
    keys.store(replace(key, given=[c.source for c in cells if c.source not in practice]))
    for line in _weak_spots(master, key):
        say(f"{master.name}: {line}")
    notebook = new_notebook(cells)
    notebook.metadata.lecture |= {
        "tasks": master.task_ids,
        "release": key.release,
        "series": digest_of(key.seed),  # the same for all releases from one results folder
    }
    # A student who began an earlier release keeps that notebook, but may get this checks file.
    asked = {release: keys.read(release).questions for release in keys.releases()}
    checks = [
        replace(
            _form_only(check, key.pools.get(check.id, {})),
            for_credit=True,
            questions={r: pools[check.id] for r, pools in asked.items() if check.id in pools},
        )
        for check in master.checks
    ]
    return notebook, checks_as_json(checks)


def _drawn(master: Master, seed: str) -> Key:
    checks, pools = {}, {}
    for check in master.checks:
        task, solution = master.tasks[check.id]
        checks[check.id] = with_fresh_cases(task, solution, check, seed)
        if pool := pool_of(task, check, seed):
            pools[check.id] = pool
    return Key(seed, state_of(master), checks, pools, given=[])


def _form_only(check: Check, pool: Pool) -> Check:
    """Made anew, so that a field which a check gains later can't slip through."""
    if check.by_hand:
        return check.without_worked_solutions()
    return Check(
        check.id,
        check.number,
        check.points,
        hints=[],
        expected=[],
        cases=check.cases and check.cases[:1],
        optional=check.optional,
        refuses=check.refuses,
        probe=_without_faults(check.probe),
        form=form_of([check, *pool.values()]),
    )


def _without_faults(probe: str) -> str:
    """A probe's comments and the words of its faults say what a right answer does."""
    tree = ast.parse(probe)
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "Fault":
            node.args, node.keywords = [ast.Constant(""), ast.Constant("")], []
        elif isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)


def _with_own_questions(practice: Sequence[NotebookNode], key: Key) -> list[NotebookNode]:
    cells = list(practice)
    for task, section in reversed(sections_of(practice).items()):
        if task in key.pools:
            asks = _may_fail(f'check.question("{task}", "{key.release}")')
            span = slice(section.start, section.answer)
            printed = key.checks[task].question
            cells[span] = [*_without_first_question(cells[span], printed, key.pools[task]), asks]
    loads = [n for n, c in enumerate(cells) if c.cell_type == "code" and "load_checks(" in c.source]
    after = loads[0] + 1 if loads else 0
    return [*cells[:after], new_markdown_cell(NOTICE), _may_fail(UNSIGNED), *cells[after:]]


def _may_fail(code: str) -> NotebookNode:
    return new_code_cell(code, metadata={"tags": ["raises-exception"]})  # Run All goes on past it


def _without_first_question(
    cells: Sequence[NotebookNode], printed: str, pool: Pool
) -> list[NotebookNode]:
    kept = [
        new_code_cell(_without_first_numbers(cell.source, printed, pool))
        if cell.cell_type == "code"
        else new_markdown_cell(_without_paragraphs(cell.source, printed))
        for cell in cells
    ]
    return [cell for cell in kept if cell.source]


def _without_paragraphs(text: str, question: str) -> str:
    """However their lines are wrapped. A block of code goes with its fence."""
    paragraphs = filter(None, map(str.split, re.split(r"\n\s*\n|```\w*", question)))
    patterns = (r"\s+".join(map(re.escape, words)) for words in paragraphs)
    paragraph = rf"(?<!\S)(?:{'|'.join(sorted(patterns, key=len, reverse=True))})(?!\S)"
    return re.sub(rf"(?:```\w*\n(?:\s*{paragraph})+\s*```|{paragraph})\s*", "", text).strip()


def _without_first_numbers(code: str, printed: str, pool: Pool) -> str:
    """Without the lines, such as `draw(3)`, that the first question quotes and others don't."""
    quoted = (
        line for block, span in QUOTED.findall(printed) for line in (block or span).split("\n")
    )
    own = {line for line in quoted if any(line not in v.question for v in pool.values())}
    return "\n".join(YOUR_TURN if line in own else line for line in code.split("\n"))


def _weak_spots(master: Master, key: Key) -> Iterator[str]:
    same = [
        check.title
        for check in master.checks
        if not check.by_hand
        and check.id not in key.pools
        and key.checks[check.id].cases == check.cases
    ]
    if same:
        yield f"the same for all, with the answers of the practice copy: {', '.join(same)}."
    for check in master.checks:
        questions = set(key.questions.get(check.id, {}).values())
        public = questions & {variant.question for variant in check.family()}
        if public or 0 < len(questions) < FEW:
            known = f", {len(public)} of them in the practice copy" if public else ""
            yield f"{check.title} has only {counted(len(questions), 'variant')}{known}."
