"""Running an answer, and noting what it did as plain data.

The grader observes inside its sandbox, and judges outside it.
"""

import inspect
import io
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from types import FrameType
from typing import Any

from lecture_lib.course.errors import Fault, describe_error
from lecture_lib.course.values import is_frame, plain, unpack

# What an answer did on one case: {"value": ...}, {"error": "..."}, {"blank": True}, or
# {"fault": name, "message": "..."}. A value that was a DataFrame has "frame" beside it.
Outcome = dict[str, Any]
BLANK: Outcome = {"blank": True}
PROBE_FILE = "<probe>"
PROBE_DIGITS = 5  # further digits of a fitted model's results differ between machines
OWNERS = {"sklearn": "scikit-learn", "scipy": "SciPy", "lecture_lib": "the course's library"}


def observe(
    namespace: Mapping[str, Any],
    name: str,
    cases: list[dict[str, Any]] | None = None,
    probe: str = "",
    refuses: Sequence[str] = (),
) -> list[Outcome]:
    """What the answer called `name` is, or what it does on each case."""
    answer = namespace.get(name, ...)
    if cases is None or answer is ...:
        return [_outcome(lambda: answer)]
    if refuses:
        answer = partial(_without_shortcuts, refuses, answer)
    silence = io.StringIO()
    with redirect_stdout(silence), redirect_stderr(silence), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if not probe:
            return [_outcome(partial(_called, answer, case)) for case in cases]
        names: dict[str, Any] = {}
        exec(compile(probe, PROBE_FILE, "exec"), names)
        return [_outcome(partial(_probed, names["probe"], answer, case)) for case in cases]


def _outcome(compute: Callable[[], Any]) -> Outcome:
    try:
        result = compute()
        if result is ... or (isinstance(result, list | tuple) and any(r is ... for r in result)):
            return BLANK
        return {"value": plain(result)} | ({"frame": True} if is_frame(result) else {})
    except NotImplementedError:
        return BLANK
    except Fault as fault:
        return {"fault": fault.name, "message": str(fault)}
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.line for f in frames if f.filename not in (__file__, PROBE_FILE)), None)
        return {"error": describe_error(error) + (f", at `{line}`" if line else "")}


def _called(answer: Callable[..., Any], case: dict[str, Any]) -> Any:
    return answer(*map(unpack, case.values()))


def _probed(probe: Callable[..., Any], answer: Callable[..., Any], case: dict[str, Any]) -> Any:
    """What the probe makes of the answer. An error in the probe is not called the answer's."""
    from joblib import parallel_config

    errors: list[Exception] = []

    def tried(*arguments: Any) -> Any:
        try:
            return answer(*arguments)
        except Exception as error:
            errors.append(error)
            raise

    try:
        with parallel_config("sequential"):  # what other processes do could not be watched
            result = probe(tried, **{name: unpack(value) for name, value in case.items()})
    except Exception as error:
        if errors or isinstance(error, Fault):
            raise
        said = f"the check could not use what you returned ({describe_error(error)})."
        raise Fault("returns something else", f"{said} What does the task ask for?") from error
    return result if result is ... else plain(result, decimals=PROBE_DIGITS)


@contextmanager
def on_calls(notice: Callable[[FrameType, str, Any], None]) -> Iterator[None]:
    """Have Python tell `notice` of each call and return, beside whoever is listening already."""
    earlier: Any = sys.getprofile()

    def both(frame: FrameType, event: str, result: Any) -> None:
        earlier(frame, event, result)
        notice(frame, event, result)

    sys.setprofile(both if callable(earlier) else notice)
    try:
        yield
    finally:
        sys.setprofile(earlier)


def short_name(module: str, qualified_name: str) -> str:
    """A function or class by its package, such as sklearn.Ridge, wherever it was imported from."""
    return f"{module.partition('.')[0]}.{qualified_name.partition('.')[0]}"


def _without_shortcuts(refuses: Sequence[str], answer: Callable[..., Any], *arguments: Any) -> Any:
    called = []

    def notice(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            name = short_name(frame.f_globals.get("__name__", ""), frame.f_code.co_qualname)
            if name in refuses and frame.f_code.co_flags & inspect.CO_NEWLOCALS:  # not an import
                called.append(name)

    try:
        with on_calls(notice):
            return answer(*arguments)
    finally:
        if called:
            package, function = called[0].split(".")
            raise Fault(
                "calls the library's own",
                f"your function leaves the work to `{function}` from "
                f"{OWNERS.get(package, package)}. That is the way at work, but here the task is "
                "to see inside it by writing it yourself. Other helpers are welcome.",
            )
