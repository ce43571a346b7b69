"""Frames for some or all positions of the controls, with each fragment stored once."""

import base64
import gzip
import json
import secrets
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any

from lecture_lib.explorers.controls import Stops
from lecture_lib.explorers.player.scene import Scene
from lecture_lib.explorers.player.svg import POINTS_PER_INCH

Position = Sequence[int]  # the number of each control's stop


class Recording:
    """A frame is its sentence and, for each panel, the numbers of its pieces. See player.js."""

    def __init__(self, scene: Scene, stops: Mapping[str, Stops]) -> None:
        self.scene, self.stops = scene, stops
        self.take = secrets.token_hex(4)  # the pieces' numbers mean nothing to another recording
        self.sizes = [len(control.values) for control in stops.values()]
        self._pieces: dict[str, int] = {}
        self._frames: dict[str, list[Any]] = {}

    def values_at(self, position: Position) -> dict[str, Any]:
        """What each control's value is there."""
        pairs = zip(self.stops.items(), position, strict=True)
        return {name: stops.values[stop] for (name, stops), stop in pairs}

    def record(self, position: Position) -> dict[str, list[Any]]:
        """The frame, under its key. It is drawn only until that has worked."""
        if len(self._frames.get(key := _key(position), ())) < 2:
            self.scene.pose(self.values_at(position))
            panels = [
                [self._pieces.setdefault(piece, len(self._pieces)) for piece in layer]
                for layer in self.scene.layers()
            ]
            self._frames[key] = [self.scene.sentence, *panels]
        return {key: self._frames[key]}

    def attempt(self, position: Position) -> dict[str, list[Any]]:
        """As `record`, but a failure is a frame with no panels, for the player to report."""
        try:
            return self.record(position)
        except Exception as error:
            failure = {_key(position): [f"This explorer failed. {type(error).__name__}: {error}"]}
            self._frames |= failure
            return failure

    def record_all(self) -> None:
        """Every position."""
        for position in product(*map(range, self.sizes)):
            self.record(position)

    def record_around(self, start: Position, seconds: float) -> None:
        """The start, and then as many of the nearest positions as there is time for."""
        deadline = time.monotonic() + seconds
        self.record(start)
        for position in _outwards(start, self.sizes):
            if time.monotonic() >= deadline:
                break
            self.attempt(position)

    def pieces_after(self, known: int) -> list[str]:
        """What a player that has `known` pieces lacks. Pieces are only ever added."""
        return list(islice(self._pieces, known, None))

    def packed(self) -> str:
        """All that the player needs, as gzipped JSON in base64."""
        whole = {
            "description": self.scene.figure.description,
            "size": (POINTS_PER_INCH * self.scene.figure.get_size_inches()).round(1).tolist(),
            "boxes": self.scene.boxes,
            "controls": [stops.for_player() for stops in self.stops.values()],
            "pieces": self.pieces_after(0),
            "frames": self._frames,
        }
        text = json.dumps(whole, separators=(",", ":"))
        return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _key(position: Position) -> str:
    return ",".join(map(str, position))


def _outwards(start: Position, sizes: Sequence[int]) -> Iterator[Position]:
    """Every other position, by the number of steps that it takes to get there."""
    seen, ring = {tuple(start)}, [tuple(start)]
    while ring:
        steps = (
            (*position[:control], stop + step, *position[control + 1 :])
            for position in ring
            for control, stop in enumerate(position)
            for step in (1, -1)
            if 0 <= stop + step < sizes[control]
        )
        ring = [position for position in dict.fromkeys(steps) if position not in seen]
        seen.update(ring)
        yield from ring
