"""The process in which a notebook's code runs. It gets a JSON request a line, and answers in kind.

It is an IPython shell, so magics work, but no kernel, so it needs no sockets and starts quickly.
"""

import ast
import json
import os
import sys
from typing import Any, TextIO

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lecture_lib.course.errors import describe_error
from lecture_lib.course.in_notebook import NotebookChecks, checks_switched_off
from lecture_lib.course.observing import Outcome, observe


class Shell(InteractiveShell):
    """A shell in which `%matplotlib inline` and `exit()` do no harm."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
        return None, "agg"

    def ask_exit(self) -> None:
        raise SystemExit


class Worker:
    """Each public method is one kind of request."""

    def __init__(self, replies: TextIO) -> None:
        self._replies = replies
        self._shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
        self._shell.user_ns["check"] = NotebookChecks([])

    def send(self, **message: Any) -> None:
        print(json.dumps(message), file=self._replies, flush=True)

    def run(self, code: str, statements: int | None = None) -> str:
        """Run a cell, or its first few statements, and return its error, if it has one."""
        return self._execute(code, statements, self._shell.user_ns)

    def observe(self, **trial: Any) -> list[Outcome]:
        return observe(self._shell.user_ns, **trial)

    def test(self, code: str) -> str:
        """Like `run`, but the names that the code sets don't outlast it."""
        return self._execute(code, None, dict(self._shell.user_ns))

    def _execute(self, code: str, statements: int | None, namespace: dict[str, Any]) -> str:
        try:
            body = ast.parse(self._shell.transform_cell(code), "cell").body
            for number, statement in enumerate(body[:statements]):
                self.send(statement=number)  # if this one never ends, those before it still count
                exec(self._shell.compile(ast.Module([statement], []), "cell", "exec"), namespace)
        except BaseException as error:
            return describe_error(error)
        return ""


def main() -> None:
    # The pipes move out of the way, so that input() fails at once and print() can't garble a reply.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    worker = Worker(replies)
    sys.path.append("")  # as in a notebook, modules in the working folder can be imported
    with checks_switched_off():
        for line in requests:
            request = json.loads(line)
            worker.send(result=getattr(worker, request.pop("do"))(**request))


if __name__ == "__main__":
    main()
