"""What all explorers share: controls, one picture redrawn in part, and a live sentence."""

import inspect
from typing import Any, ClassVar, Self

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lecture_lib.explorers.controls import value_of
from lecture_lib.explorers.player import fingerprints
from lecture_lib.explorers.player.projector import Projector
from lecture_lib.explorers.player.scene import Grip, Scene
from lecture_lib.plots.canvas import figure

Track = str | tuple[str, ArrayLike]


class Explorer:
    """A subclass draws what stands still in `draw_background`, and what moves in `draw`.

    The background is rendered once. Whatever `draw` adds to the axes is painted over it, and is
    taken off again before the next frame, so `draw` can't change limits, labels or titles. Name
    the controls that must change those in `rescaled_by`. Frames are recorded in any order, so
    `draw` must depend on nothing but its arguments and the explorer's inputs.
    """

    rescaled_by: ClassVar[tuple[str, ...]] = ()
    _arguments: dict[str, Any]

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        explorer = super().__new__(cls)
        call = inspect.signature(cls.__init__).bind(None, *args, **kwargs)
        call.apply_defaults()
        explorer._arguments = call.arguments
        return explorer

    def __init__(
        self, description: str, controls: dict[str, Any], panels: int | None = None, **grid: Any
    ) -> None:
        """`description` is the picture's text alternative; `grid` goes on to `plots.figure`.

        Give the number of `panels`, or their `width_ratios`.
        """
        self.controls = controls
        self.figure, _ = figure(description, panels or len(grid["width_ratios"]), **grid)
        self.axes = list(self.figure.axes)
        self.scene = Scene(self)
        self._projector = Projector(self, fingerprints.of_inputs(self.inputs()))
        self.scene.pose(self.values)

    def draw_background(self, *args: Any, **kwargs: Any) -> None:
        """Set up the axes and draw what stands still. Takes the controls in `rescaled_by`."""
        raise NotImplementedError

    def draw(self, *args: Any, **kwargs: Any) -> str:
        """Draw what moves, and say in a sentence what it means. Takes every control by name."""
        raise NotImplementedError

    def inputs(self) -> Any:
        """All that the pictures depend on besides the code: by default, the arguments."""
        return self._arguments

    def draggable(
        self, ax: Axes, *, x: Track | None = None, y: Track | float | None = None
    ) -> None:
        """In `draw`: let the learner drag a line at `x` or at `y`, or a point at both.

        Each is the name of a control whose value is that coordinate, or else the name and the
        coordinate at each of `stops(name)`. A drag goes to the nearest stop that is not NaN.
        For a point that is dragged only sideways, `y` is a number: its height now.
        """
        tracks = {}
        for axis, track in {"x": x, "y": y}.items():
            if isinstance(track, str | tuple):
                name, places = (track, self.stops(track)) if isinstance(track, str) else track
                if np.shape(places) != (len(self.stops(name)),):
                    raise ValueError(f"{axis} needs one place for each stop of {name!r}.")
                tracks[axis] = list(self.controls).index(name), places
            elif track is not None:
                control, places = tracks["x"]
                tracks[axis] = control, np.full(np.shape(places), track)
        self.scene.grips.append(Grip(ax, tracks))

    def stops(self, name: str) -> list[Any]:
        """The values that this control can take, in order."""
        return self._projector.recording.stops[name].values

    @property
    def values(self) -> dict[str, Any]:
        """Where the controls stand."""
        return {name: value_of(control) for name, control in self.controls.items()}

    @property
    def sentence(self) -> str:
        """What the picture means now."""
        return self.scene.sentence

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return self._projector.bundle()
