"""How every command writes files: whole, or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write these files. None takes its place until all are on the disk, which may be full."""
    write_each(contents.items())


def write_each(contents: Iterable[tuple[Path, bytes]]) -> None:
    """The same, for files that are too many to hold in memory at once."""
    drafts: dict[Path, Path] = {}
    file = Path()
    try:
        for file, content in contents:
            target = file.resolve()  # a link stays a link
            target.parent.mkdir(parents=True, exist_ok=True)
            # Not tempfile's, whose files only their owner may read.
            drafts[file] = target.with_name(f".{secrets.token_hex(8)}.part")
            with drafts[file].open("xb") as stream:
                if target.exists():
                    shutil.copymode(target, drafts[file])
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())
        for file, draft in drafts.items():
            draft.replace(file.resolve())
    except OSError as error:
        if error.errno is None:  # not the system's, so not about this file
            raise
        raise OSError(error.errno, error.strerror, str(file)) from error  # not the draft's name
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def unused_name(file: Path, suffix: str = "{old}.{n}.bak") -> Path:
    """A free name beside `file`, under which to keep what it holds."""
    names = (file.with_suffix(suffix.format(old=file.suffix, n=n)) for n in count(1))
    return next(name for name in names if not name.exists())
