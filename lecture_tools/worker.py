"""The process in which a notebook's code runs. It gets a JSON request a line, and answers in kind.

It is no kernel, so it needs no sockets. IPython, which is slow to load, comes in only for a cell
that needs it, such as one with a magic.
"""

import ast
import base64
import builtins
import codeop
import gc
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO, TypedDict

from lecture_lib.course.errors import describe_error
from lecture_lib.course.in_notebook import NotebookChecks, checks_switched_off
from lecture_lib.course.observing import Outcome, observe


class Stretch(TypedDict):
    """What happened in a cell, up to its end, an error or a check."""

    defined: dict[str, bool]  # by name: whether it can be called
    error: str
    checked: str  # the name in the check that ended the stretch
    next: int | None  # the statement after that check


class Worker:
    """Each public method is one kind of request."""

    def __init__(self, replies: TextIO) -> None:
        self._replies = replies
        self._module = sys.modules["__main__"] = ModuleType("__main__")  # where pickle looks
        self._names = vars(self._module)
        self._names["check"] = NotebookChecks([])
        self._compile = codeop.Compile()  # remembers a `from __future__`
        vars(builtins)["display"] = lambda *shown, **_: print(*shown)

    def send(self, **message: Any) -> None:
        print(json.dumps(message), file=self._replies, flush=True)

    def enter(self) -> None:
        """Move into a new folder, one level down, so that a path such as ../data has a place."""
        folder = Path(os.urandom(8).hex(), "exercises")  # tempfile is slow to import
        folder.mkdir(parents=True)
        os.chdir(folder)

    def place(self, path: str, content: str) -> str:
        """Write a file, unless one of its name is there. Return what went wrong, if anything."""
        try:
            if not (file := Path(path).resolve()).is_relative_to(Path.cwd().parent):
                return "it lies too far from the notebook"
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(base64.b64decode(content))
        except (OSError, ValueError) as error:
            with suppress(OSError, ValueError):
                Path(path).unlink()  # half a table would give wrong numbers and no error
            return getattr(error, "strerror", None) or describe_error(error)
        return ""

    def prepare(self, code: str) -> str:
        """Run the exercise's imports. They leave no garbage, and looking for it takes a while."""
        gc.disable()
        error = self.run(code)["error"]
        gc.freeze()
        gc.enable()
        return error

    def run(self, code: str, start: int = 0, stop: int | None = None) -> Stretch:
        """Run a cell's statements from `start`, until `stop` or the next check."""
        stretch = Stretch(defined={}, error="", checked="", next=None)
        in_answer = "# Task:" in code
        try:
            for number, statement in enumerate(self._parse(code)[start:stop], start):
                if name := _checked_by(statement):
                    return stretch | {"checked": name, "next": number + 1}
                self.send(statement=number)  # if this one never ends, those before it still count
                exec(self._compile(ast.Module([statement], []), "cell", "exec"), self._names)  # type: ignore[arg-type]
                for name in _defined_by(statement, in_answer):
                    stretch["defined"][name] = callable(self._names.get(name))
        except NotImplementedError:
            pass  # how a blank answer looks in nbgrader
        except BaseException as error:
            stretch["error"] = describe_error(error)
        return stretch

    def observe(self, **trial: Any) -> list[Outcome]:
        return observe(self._names, **trial)

    def passes(self, code: str) -> bool:
        """Try a hidden test. Its names don't outlast it, and a `max = 0.95` does not break it."""
        names = {k: v for k, v in self._names.items() if callable(v) or k not in vars(builtins)}
        try:
            exec(code, names)
        except BaseException:
            return False
        return True

    def _parse(self, code: str) -> list[ast.stmt]:
        if "ipython" not in code.lower():
            with suppress(SyntaxError):
                return ast.parse(code, "cell").body
        return ast.parse(self._shell.transform_cell(code), "cell").body

    @cached_property
    def _shell(self) -> Any:
        from IPython.core.interactiveshell import InteractiveShell
        from traitlets.config import Config

        class Shell(InteractiveShell):
            """One in which `%matplotlib inline` and `exit()` do no harm."""

            def enable_matplotlib(self, gui: str | None = None) -> tuple[None, str]:
                return None, "agg"

            def ask_exit(self) -> None:
                raise SystemExit

        own, config = dict(self._names), Config(HistoryManager={"enabled": False})
        shell = Shell.instance(user_module=self._module, config=config)
        self._names.update(own)  # IPython sets some, such as `Out`
        return shell


def _checked_by(statement: ast.stmt) -> str:
    match statement:
        case ast.Expr(ast.Call(ast.Name("check"), [ast.Constant(str(name))])):
            return name
    return ""


def _defined_by(node: ast.AST, in_answer: bool) -> Iterator[str]:
    """The names that a statement sets, but for a loop's variable or a scratch cell's import."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = (n for t in targets for n in ast.walk(t) if isinstance(n, ast.Name))
            yield from (name.id for name in names if isinstance(name.ctx, ast.Store))
        case ast.ImportFrom(names=imported) if in_answer:
            yield from (alias.asname or alias.name for alias in imported)
        case ast.Expr(ast.Call(ast.Attribute(attr=method), [*_, ast.Constant(str(code))])):
            if method.endswith("_magic"):  # %%time and its like get their code as text
                yield from re.findall(r"^(?:def )?(\w+)(?: *=[^=]|\(.*:)", code, re.M)
        case ast.stmt() | ast.ExceptHandler() | ast.match_case():
            for child in ast.iter_child_nodes(node):
                yield from _defined_by(child, in_answer)


def main() -> None:
    # The pipes move out of the way, so that input() fails at once and print() can't garble a reply.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    worker = Worker(replies)
    sys.path.append("")  # last, so that a module beside the notebook takes no library's place
    with checks_switched_off():
        for line in requests:
            request = json.loads(line)
            worker.send(result=getattr(worker, request.pop("do"))(**request))


if __name__ == "__main__":
    main()
