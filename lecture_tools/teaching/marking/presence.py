"""Which answers other markers have open, so that two of them don't keep meeting at the next one."""

import time
from contextlib import suppress
from pathlib import Path

from lecture_tools.teaching.results.records import digest_of

FORGOTTEN_AFTER = 15  # seconds; an open page reports every few


def open_elsewhere(results: Path, tab: str, piece_id: str) -> set[str]:
    """Note what this tab has open, and give the other tabs'. A mere hint, it never raises."""
    own, others = results / ".memory" / "markers" / digest_of(tab), set()
    with suppress(OSError, ValueError):
        own.parent.mkdir(parents=True, exist_ok=True)
        own.write_text(piece_id, "ascii")
        for file in set(own.parent.iterdir()) - {own}:
            if time.time() - file.stat().st_mtime < FORGOTTEN_AFTER:
                others.add(file.read_text("ascii"))
            else:
                file.unlink()
    return others
