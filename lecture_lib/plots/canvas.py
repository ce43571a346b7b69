"""The course's figure: one look, a text alternative, and no tie to pyplot."""

import html
from collections.abc import Mapping
from contextlib import AbstractContextManager
from io import BytesIO
from typing import Any

import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from PIL import Image

Look = dict[str, Any]  # how something is drawn, as keywords for matplotlib

PIXELS_PER_INCH = 96  # as shown; twice as many are drawn, for high-density screens
STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.hinting": "no_hinting",  # so that a text is as wide as a browser will set it
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def course_style() -> AbstractContextManager[None]:
    """The course's look, for one block, leaving the user's own settings alone."""
    return mpl.rc_context(STYLE)


class Picture(Figure):
    """A Figure that a notebook shows sharply, together with its description in words."""

    description = ""

    @property
    def shown_width(self) -> int:
        """The width on the page, in CSS pixels."""
        return round(self.get_figwidth() * PIXELS_PER_INCH)

    def png(self) -> bytes:
        """What is on the canvas now. With 256 colours it looks the same at a third of the size."""
        pixels, file = self.canvas.buffer_rgba(), BytesIO()  # type: ignore[attr-defined]
        image = Image.fromarray(np.asarray(pixels)).convert("RGB")
        image.quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
        return file.getvalue()

    def bundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The canvas as a notebook output and its metadata."""
        return (
            {"image/png": self.png(), "text/plain": self.description},
            {"image/png": {"width": self.shown_width, "alt": self.description}},
        )

    def _ipython_display_(self) -> None:
        with course_style():
            self.canvas.draw()
        data, metadata = self.bundle()
        display(data, metadata=metadata, raw=True)
        # JupyterLab gives a PNG no alt attribute, so the description follows as text.
        words = html.escape(self.description)
        folded = f"<details><summary><small>The picture in words</small></summary>{words}</details>"
        display({"text/html": folded}, raw=True)


def figure(
    description: str, panels: int = 1, *, size: tuple[float, float] | None = None, **grid: Any
) -> tuple[Picture, Any]:
    """A picture and its Axes (an array of them, for several panels side by side).

    `description` is read out in place of the picture, `size` is in inches, and `grid` goes on to
    `Figure.subplots`. End a cell with the picture to show it.
    """
    with course_style():
        picture = Picture(
            figsize=size or (5.5 if panels == 1 else 9, 3),
            dpi=2 * PIXELS_PER_INCH,
            facecolor="white",
            layout="constrained",
        )
        FigureCanvasAgg(picture)
        picture.description = description
        return picture, picture.subplots(ncols=panels, **grid)


def key(ax: Axes, looks: Mapping[str, Look] | None = None, **options: Any) -> None:
    """A legend of what is labelled on the axes, and then of `looks`: what is yet to be drawn.

    A look with a facecolor is shown as a patch, and any other as a line or a marker.
    """
    handles, labels = ax.get_legend_handles_labels()
    for label, look in (looks or {}).items():
        handles.append(Patch(**look) if "facecolor" in look else Line2D([0], [0], **look))
        labels.append(label)
    ax.legend(handles, labels, fontsize=8, frameon=False, **options)


def key_above(ax: Axes, looks: Mapping[str, Look] | None = None, *, ncols: int = 3) -> None:
    """A `key` over the panel, where no curve can run into it."""
    key(ax, looks, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=ncols, columnspacing=1)


def literal(text: object) -> str:
    """Text from data, kept from being read as a formula between dollar signs."""
    return str(text).replace("$", r"\$")
