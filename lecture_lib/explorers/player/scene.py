"""An explorer's figure, posed for any values of the controls, as a raster or as fragments."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from lecture_lib.explorers.player.svg import POINTS_PER_INCH, fragments
from lecture_lib.plots.canvas import course_style
from lecture_lib.plots.details import Details
from lecture_lib.undefined import undefined_reasons

if TYPE_CHECKING:
    from lecture_lib.explorers.base import Explorer


class Grip(NamedTuple):
    """Something to drag. For "x", "y" or both: a control's number, and a place for each stop."""

    ax: Axes
    tracks: dict[str, tuple[int, ArrayLike]]


class Scene:
    """Keeps the background, and takes off what `draw` added before it draws again.

    For the player, lengths are in points from the figure's top left corner.
    """

    def __init__(self, explorer: "Explorer") -> None:
        self.figure, self.sentence = explorer.figure, ""
        self.grips: list[Grip] = []
        self.boxes: list[list[float]] = []  # of the panels, with their labels
        self._explorer, self._axes = explorer, explorer.axes
        self._moving: list[Artist] = []
        self._scales: dict[str, Any] | None = None

    def pose(self, values: Mapping[str, Any]) -> None:
        """Put the artists for these values on the axes."""
        while self._moving:
            self._moving.pop().remove()
        for ax in self._axes:
            ax.containers.clear()  # they would keep every past frame's bars alive
        self.grips = []
        with course_style(), undefined_reasons() as reasons:
            scales = {name: values[name] for name in self._explorer.rescaled_by}
            if scales != self._scales:
                self._set_background(scales)
            still = set(self._artists())
            try:
                sentence = self._explorer.draw(**values)
            finally:
                added = (artist for artist in self._artists() if artist not in still)
                self._moving = sorted(added, key=Artist.get_zorder)
        self.sentence = " ".join([sentence, *reasons])

    def forget_background(self) -> None:
        """Have the next pose draw it anew."""
        self._scales = None

    def paint(self) -> None:
        """Put the pose on the figure's own canvas."""
        canvas: Any = self.figure.canvas
        canvas.restore_region(self._raster)
        with course_style():
            for artist in self._moving:
                self.figure.draw_artist(artist)

    def layers(self) -> list[list[str]]:
        """For each panel: what can be dragged or pointed at, as JSON, and then its fragments."""
        layers = []
        with self._in_points():
            for panel, background in zip(self._panels, self._backgrounds, strict=True):
                moving = [artist for artist in self._moving if artist.axes in panel]
                drawn = fragments(self.figure, moving) if moving else []
                layers.append([self._marks(panel), *background, *drawn])
        return layers

    def _artists(self) -> list[Artist]:
        return [artist for ax in self._axes for artist in ax.get_children()]

    @contextmanager
    def _in_points(self) -> Iterator[None]:
        dpi, self.figure.dpi = self.figure.dpi, POINTS_PER_INCH
        try:
            with course_style():
                yield
        finally:
            self.figure.dpi = dpi

    def _set_background(self, scales: dict[str, Any]) -> None:
        self.forget_background()  # in case this fails halfway
        figure = self.figure
        for ax in self._axes:
            ax.clear()
        self._explorer.draw_background(**scales)
        figure.draw_without_rendering()
        figure.set_layout_engine("none")  # laid out once, so that panels never jump
        for ax in self._axes:
            ax.set_autoscale_on(False)
        twins: dict[Any, list[Any]] = {}
        for ax in figure.axes:
            twins.setdefault(ax.bbox.bounds, []).append(ax)
        self._panels = [*twins.values(), *([a] for a in [*figure.legends, *figure.texts])]
        with self._in_points():
            self._backgrounds = [fragments(figure, panel) for panel in self._panels]
        canvas: Any = figure.canvas
        canvas.draw()  # last, because labels and legends keep their places in pixels
        self._raster = canvas.copy_from_bbox(figure.bbox)
        outlines = (Bbox.union([part.get_tightbbox() for part in panel]) for panel in self._panels)
        self.boxes = self.boxes or [self._box(outline.padded(4)) for outline in outlines]
        self._scales = scales

    def _points(self, pixels: ArrayLike) -> np.ndarray:
        upright = np.multiply(pixels, [1, -1]) + np.array([0, self.figure.bbox.height])
        return (upright * POINTS_PER_INCH / self.figure.dpi).round(1)

    def _box(self, bbox: Bbox) -> list[float]:
        corner, opposite = self._points([(bbox.xmin, bbox.ymax), (bbox.xmax, bbox.ymin)])
        return [*corner.tolist(), *(opposite - corner).round(1).tolist()]

    def _marks(self, panel: list[Any]) -> str:
        details = [
            [self._box(Bbox.from_bounds(*place).transformed(artist.get_transform())), text]
            for part in panel
            for artist in part.get_children()
            if isinstance(artist, Details)
            for place, text in artist.spots
        ]
        grips = [self._grip(grip) for grip in self.grips if grip.ax in panel]
        return json.dumps({"grips": grips, "details": details}, separators=(",", ":"))

    def _grip(self, grip: Grip) -> dict[str, Any]:
        described: dict[str, Any] = {"area": self._box(grip.ax.bbox)}
        for axis, (control, places) in grip.tracks.items():
            column = "xy".index(axis)
            points = np.tile(grip.ax.viewLim.p0, (np.size(places), 1))
            points[:, column] = places
            track = self._points(grip.ax.transData.transform(points))[:, column]
            described[axis] = [control, [p if np.isfinite(p) else None for p in track.tolist()]]
        return described
