"""What tells one explorer's inputs, and its code, from another's."""

import ast
import hashlib
import inspect
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

LIBRARY = Path(__file__).parents[2]
# A fitted model's last digits differ from one processor to another. These make about eight.
FLOAT_BITS = 26


def of_inputs(inputs: Any) -> str | None:
    """A hash of all that is in `inputs`, or None if any of it can't be looked into."""
    try:
        return _hash(_parts(inputs))
    except (TypeError, RecursionError):
        return None


def of_files(names: Iterable[str]) -> str:
    """A hash of these files of the library."""
    return _hash(file.read_bytes() for name in names if (file := LIBRARY / name).exists())


def files_behind(kind: type) -> list[str]:
    """The class's file, and every file of the library that it imports, however indirectly."""
    found, waiting = set(), [Path(inspect.getfile(kind))]
    while waiting:
        if (file := waiting.pop()) not in found:
            found.add(file)
            waiting += _imported_by(file)
    return sorted(file.relative_to(LIBRARY).as_posix() for file in found)


def is_the_librarys(explorer: object) -> bool:
    """Not for a learner's own class, nor for one of ours with a method replaced."""
    kinds = type(explorer).__mro__[:-1]
    members = [member for owner in (explorer, *kinds) for member in vars(owner).values()]
    functions = filter(inspect.isfunction, (getattr(m, "__func__", m) for m in members))
    return all(kind.__module__.startswith(f"{LIBRARY.name}.") for kind in kinds) and all(
        Path(inspect.getfile(function)).is_relative_to(LIBRARY) for function in functions
    )


def _imported_by(file: Path) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module:
            for alias in node.names:
                module = LIBRARY.parent.joinpath(*node.module.split("."))
                places = [module / alias.name, module]
                files = (f for p in places for f in (p.with_suffix(".py"), p / "__init__.py"))
                if module.is_relative_to(LIBRARY):
                    yield next(filter(Path.exists, files))


def _hash(parts: Iterable[Any]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        digest.update(b"%d:%b" % (len(data), data))
    return digest.hexdigest()[:16]


def _parts(value: Any) -> Iterator[Any]:
    """Not pickle's bytes, which change with the versions of Python, NumPy and pandas."""
    if isinstance(value, np.generic):
        value = value.item()
    if value is None or value is pd.NA or isinstance(value, str | int | range):
        yield value
    elif isinstance(value, float | np.ndarray):
        yield from _array_parts(np.asarray(value))
    elif isinstance(value, pd.DataFrame):
        yield from _parts([column for _, column in value.items()])
    elif isinstance(value, pd.Series):
        order = list(value.cat.categories) if value.dtype == "category" else None
        yield from _parts([value.name, order, value.index.to_numpy(), value.to_numpy()])
    elif isinstance(value, Mapping):
        yield from _parts(list(value.items()))
    elif isinstance(value, list | tuple) and all(isinstance(item, float) for item in value):
        yield from _array_parts(np.array(value))
    elif isinstance(value, list | tuple):
        yield f"{len(value)} items"
        for item in value:
            yield from _parts(item)
    elif callable(value) or type(value).__module__ == "__main__":
        raise TypeError("What a function does can't be told from outside.")
    else:
        yield type(value).__qualname__
        yield from _parts(sorted(vars(value).items()))


def _array_parts(array: np.ndarray) -> Iterator[Any]:
    yield array.shape
    if array.dtype.kind == "f":
        fraction, exponent = np.frexp(array.astype(float))
        rounded = np.ldexp(np.round(np.ldexp(fraction, FLOAT_BITS)), exponent - FLOAT_BITS)
        ranks = np.unique(array, return_inverse=True)[1]  # even a broken tie changes a curve
        yield np.where(np.isnan(array), np.nan, [rounded + 0, ranks]).tobytes()
    else:
        yield array.tolist()
