"""Running a teacher's code as its notebook would be run: beside its own data and modules."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


@contextmanager
def working_in(folder: Path) -> Iterator[None]:
    """The working folder is the whole process's, so no other thread may rely on it meanwhile."""
    folder, search_path, loaded = folder.resolve(), sys.path.copy(), set(sys.modules)
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        with chdir(folder):
            yield
    finally:
        sys.path[:] = search_path
        for name in sys.modules.keys() - loaded:  # the next folder may have a module of that name
            own = folder / name.partition(".")[0]
            if own.is_dir() or own.with_suffix(".py").exists():
                del sys.modules[name]
