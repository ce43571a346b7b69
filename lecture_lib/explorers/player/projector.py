"""The kernel's side of a player: it keeps the controls in step, and draws what was not recorded."""

import secrets
from typing import TYPE_CHECKING, Any

from anywidget import AnyWidget
from traitlets import Unicode

from lecture_lib.explorers.controls import Stops
from lecture_lib.explorers.player import fingerprints, shelf
from lecture_lib.explorers.player.page import HERE, page
from lecture_lib.explorers.player.recording import Position, Recording

if TYPE_CHECKING:
    from lecture_lib.explorers.base import Explorer


class Link(AnyWidget):
    """Never displayed, so no saved notebook can refer to it and miss it."""

    _esm = (HERE / "link.js").read_text("utf-8")
    channel = Unicode().tag(sync=True)


class Projector:
    """`inputs` is a fingerprint of what the pictures depend on, if there is one."""

    def __init__(self, explorer: "Explorer", inputs: str | None) -> None:
        self._explorer, self._scene, self._controls = explorer, explorer.scene, explorer.controls
        self._inputs, self._is_following = inputs, False
        self._link: Link | None = None
        self._known: int | None = None  # the pieces that were sent, unless a player has them all
        self.recording = Recording(self._scene, self._stops())
        for control in self._controls.values():
            traits = {"value", "min", "max", "step", "options"} & set(control.trait_names())
            control.observe(self._on_change, sorted(traits))

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A notebook's output, and its metadata."""
        self._link = self._link or self._connect()
        facts = self._facts()
        self._scene.paint()
        figure = self._scene.figure
        data, metadata = figure.bundle()
        facts["link"] = self._link.channel
        data["text/html"] = page(figure, data["image/png"], self._scene.sentence, **facts)
        return data, metadata

    def _connect(self) -> Link:
        link = Link(channel=secrets.token_hex(8))
        link.on_msg(lambda _, message, __: self._on_message(message))
        return link

    def _stops(self) -> dict[str, Stops]:
        return {name: Stops.of(control) for name, control in self._controls.items()}

    def _position(self) -> list[int]:
        return [s.index_of(self._controls[name]) for name, s in self.recording.stops.items()]

    def _facts(self) -> dict[str, str]:
        """What a player starts from."""
        kind, position, name = type(self._explorer), self._position(), ""
        if self._inputs and fingerprints.is_the_librarys(self._explorer):
            controls = [(s.label, s.texts) for s in self.recording.stops.values()]
            name = f"{kind.__name__}-{fingerprints.of_inputs([self._inputs, controls])}"
        packed, name = shelf.best(self.recording, position, kind, name)
        self._known = None if name else len(self.recording.pieces_after(0))
        self._scene.pose(self._explorer.values)
        start = ",".join(map(str, position))
        return {"packed": packed, "start": start, "shelf": name, "take": self.recording.take}

    def _send(self, kind: str, **message: Any) -> None:
        if self._link:
            self._link.send({"type": kind, "take": self.recording.take, **message})

    def _on_change(self, _: Any = None) -> None:
        """Python has changed a control."""
        if self._is_following:
            return
        is_new = (stops := self._stops()) != self.recording.stops
        if is_new:
            self.recording = Recording(self._scene, stops)
            self._scene.forget_background()  # it may have worked something out for each stop
        self._scene.pose(self._explorer.values)
        if is_new and self._link:
            self._send("recording", **self._facts())
            return
        if self._known is not None:  # a player's question would have to wait for the running cell
            self._supply([self._position()], self._known)
        self._send("set", position=self._position())

    def _on_message(self, message: dict[str, Any]) -> None:
        if message["take"] != self.recording.take:
            self._send("recording", **self._facts())
        elif message["type"] == "hello":
            self._send("set", position=self._position())
        elif message["type"] == "moved":
            self._follow(message["position"])
        else:
            self._supply(message["positions"], message["known"])

    def _supply(self, positions: list[Position], known: int) -> None:
        frames: dict[str, Any] = {}
        for position in positions:
            frames |= self.recording.attempt(position)
        pieces = self.recording.pieces_after(known)
        self._send("frames", frames=frames, known=known, pieces=pieces)
        self._known = known + len(pieces)
        self._scene.pose(self._explorer.values)

    def _follow(self, position: Position) -> None:
        wanted, self._is_following = self.recording.values_at(position), True
        try:
            for name, value in wanted.items():
                self._controls[name].value = value
        finally:
            self._is_following = False
        if self._explorer.values == wanted:
            self._scene.pose(wanted)
        else:  # one of the learner's observers has set a control
            self._on_change()
