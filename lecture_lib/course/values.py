"""Answers and test cases as plain JSON data, and how they are compared and shown."""

import math
import re
import sys
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from decimal import Decimal
from functools import partial
from itertools import count, islice
from numbers import Integral, Real
from typing import Any

import numpy as np

MOST_ITEMS = 2000  # no task's answer is longer, so a runaway result is cut here
MOST_IN_ALL = 100_000
DEEPEST = 40
SEQUENCES = (list, tuple, range, np.ndarray, Iterator, KeysView, ValuesView)


# pandas is slow to import and few exercises use it. Until one does, no value can come from it.
def is_frame(value: Any) -> bool:
    """Whether it is a DataFrame."""
    pd = sys.modules.get("pandas")
    return pd is not None and isinstance(value, pd.DataFrame)


def _is_column(value: Any) -> bool:
    pd = sys.modules.get("pandas")
    return pd is not None and isinstance(
        value, pd.Series | pd.Index | pd.api.extensions.ExtensionArray
    )


def plain(value: Any, decimals: int = 12) -> Any:
    """An answer as JSON data. Lists, tuples, arrays and Series all become lists."""
    return _plain(value, DEEPEST, decimals, count())


def _plain(value: Any, depth: int, decimals: int, seen: Iterator[int]) -> Any:
    if next(seen) > MOST_IN_ALL:
        raise ValueError(f"the result holds over {MOST_IN_ALL:,} values, or holds itself")
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return writable(value[:MOST_ITEMS])
    if isinstance(value, Integral) and abs(int(value)) < 2**53:
        return int(value)
    if isinstance(value, Real | Decimal):
        return round(float(f"{float(value):.10g}"), decimals) + 0.0  # the same on every machine
    inner = partial(_plain, depth=depth - 1, decimals=decimals, seen=seen)
    if depth and (isinstance(value, Mapping) or is_frame(value)):
        return {inner(str(k)): inner(v) for k, v in islice(value.items(), MOST_ITEMS)}
    if depth and isinstance(value, set | frozenset):
        value = sorted(value)
    if depth and (isinstance(value, SEQUENCES) or _is_column(value)):
        return [inner(item) for item in islice(value, MOST_ITEMS)]
    return f"<{type(value).__name__}>"


def writable(text: str) -> str:
    """The text without the halves of characters that Python allows and UTF-8 does not."""
    return text.encode(errors="replace").decode()


def pack(argument: Any) -> Any:
    """A case's argument as JSON data that remembers whether it was an array or a DataFrame."""
    if isinstance(argument, np.ndarray):
        return {"$array": plain(argument)}
    if is_frame(argument):
        return {"$frame": plain(argument)}
    return plain(argument)


def unpack(argument: Any) -> Any:
    """A fresh copy of what `pack` was given, which the learner's function is free to change."""
    match argument:
        case {"$array": items}:
            return np.array(items)
        case {"$frame": columns}:
            import pandas as pd

            return pd.DataFrame(columns)
    return plain(argument)


def items_of(argument: Any) -> Any:
    """A packed argument, with an array as the list of its items."""
    return argument.get("$array", argument) if isinstance(argument, dict) else argument


def same(given: Any, wanted: Any, tolerance: float) -> bool:
    """Whether two plain values agree, apart from rounding, letter case and outer spaces."""
    match given, wanted:
        case (int() | float(), int() | float()):
            both_nan = math.isnan(given) and math.isnan(wanted)
            return both_nan or math.isclose(given, wanted, rel_tol=1e-7, abs_tol=tolerance + 1e-12)
        case (str(), str()):
            return given.strip().casefold() == wanted.strip().casefold()
        case (list(), list()) if len(given) == len(wanted):
            return all(same(g, w, tolerance) for g, w in zip(given, wanted, strict=True))
        case (dict(), dict()) if given.keys() == wanted.keys():
            return all(same(given[name], wanted[name], tolerance) for name in wanted)
    return given is None and wanted is None


def kind_of(value: Any, frame: bool = False) -> str:
    """What sort of thing a plain value is, in words. `frame` says that it was a DataFrame."""
    if frame:
        return "a DataFrame"
    if isinstance(value, str) and (other := re.fullmatch(r"<(\w+)>", value)):
        return f"an object of type {other[1]}"
    kinds = {str: "text", list: "a sequence", dict: "a dictionary", bool: "True or False"}
    return "None" if value is None else kinds.get(type(value), "a number")


def shown(value: Any, most: int = 14) -> str:
    """A plain or packed value, short enough for a message."""
    match value:
        case {"$array": inner}:
            return shown(inner)
        case {"$frame": inner}:
            return f"DataFrame({shown(inner)})"
        case float():
            return f"{value:.6g}"
        case list():
            return f"[{', '.join(map(shown, value[:most]))}{', ...' * (len(value) > most)}]"
        case dict():
            pairs = (f"{name!r}: {shown(item)}" for name, item in islice(value.items(), most))
            return f"{{{', '.join(pairs)}}}"
    return repr(value)[:80]
