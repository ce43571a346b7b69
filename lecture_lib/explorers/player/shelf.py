"""The complete recordings that come with the library, and when one may be used.

Recording every position takes up to a minute, so the build does it. A file is named for its
explorer and its inputs, and knows the code that it came from.
"""

import json
import math
import os
from pathlib import Path

from lecture_lib.explorers.player import fingerprints
from lecture_lib.explorers.player.recording import Position, Recording

SHELF = fingerprints.LIBRARY / "explorers" / "recordings"
RECORD_INTO = "LECTURE_RECORDINGS"  # in the environment: the folder for the build's recordings
MOST_POSITIONS = 10_000
SECONDS = 0.7  # of recording, before an explorer on new inputs appears


def best(recording: Recording, start: Position, kind: type, name: str) -> tuple[str, str]:
    """As many positions as can be had now, packed, and `name` if the shelf has or gets them."""
    if name and (packed := _find(recording, SHELF / f"{name}.json")):
        return packed, name
    folder = os.environ.get(RECORD_INTO)
    if not folder or math.prod(recording.sizes) > MOST_POSITIONS:
        recording.record_around(start, 0 if folder else SECONDS)  # a build goes by no clock
        return recording.packed(), ""
    recording.record_all()
    packed = recording.packed()
    if name:
        files = fingerprints.files_behind(kind)
        stored = {
            "files": files,
            "code": fingerprints.of_files(files),
            "samples": _samples(recording),
            "packed": packed,
        }
        Path(folder, f"{name}.json").write_bytes(f"{json.dumps(stored, indent=0)}\n".encode())
    return packed, name


def _find(recording: Recording, file: Path) -> str | None:
    try:
        stored = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return None
    is_current = stored["code"] == fingerprints.of_files(stored["files"])
    return stored["packed"] if is_current and stored["samples"] == _samples(recording) else None


def _samples(recording: Recording) -> list[str]:
    """A few sentences. They give away what no hash covers, such as NumPy's random numbers."""
    sentences = []
    for share in (0, 0.4, 0.9):
        position = [int(share * len(stops.values)) for stops in recording.stops.values()]
        [(sentence, *_)] = recording.attempt(position).values()
        sentences.append(sentence)
    return sentences
