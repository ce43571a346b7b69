"""A key, brought up to date with a master that was edited after the release."""

import re
from dataclasses import replace
from pathlib import Path

from lecture_lib.course.checks import Check
from lecture_lib.course.values import same
from lecture_tools.master import Master
from lecture_tools.own_folder import working_in
from lecture_tools.teaching.credit.drawing import drawn_again, with_fresh_cases
from lecture_tools.teaching.credit.keys import Key


def mended(key: Key, master_file: Path) -> Key:
    """The same questions, with today's answers. One that is in doubt has no `expected`."""
    checks, pools = {}, {}
    with working_in(master_file.parent):
        master = Master(master_file)
        for first in (check for check in master.checks if check.id in key.checks):
            task, solution = master.tasks[first.id]
            checks[first.id] = with_fresh_cases(task, solution, first, key.seed)
            if first.id in key.pools:
                doubt = _contradicts(key.checks[first.id], first)
                pools[first.id] = {
                    draw: _settled(asked, drawn_again(task, first, key.seed, draw), doubt)
                    for draw, asked in key.pools[first.id].items()
                }
    return replace(key, checks=checks, pools=pools)


def _settled(asked: Check, today: Check | None, first_was_mended: bool) -> Check:
    """The answer of the release stands, unless something shows that it was, or may be, wrong."""
    if today and today.question.split() == asked.question.split():
        return today
    in_doubt = first_was_mended or (today and _contradicts(asked, today))
    return replace(asked, expected=[]) if in_doubt else asked


def _contradicts(then: Check, now: Check) -> bool:
    """Whether the same numbers now have another answer."""
    if re.findall(r"\d+", then.question) != re.findall(r"\d+", now.question):
        return False
    return not same(then.expected, now.expected, then.tolerance)
