"""Pictures of the wells: the map, the boxes that a tree cuts it into, and learning curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from lecture_lib.datasets.wells import RADIUS, SIDE
from lecture_lib.plots.canvas import Look, key
from lecture_lib.plots.marks import DOT, log_x_axis, training_and_validation
from lecture_lib.plots.palette import CHOSEN, CLASSES, GUIDE

WELL = 3.7  # points across
SHORE: Look = {"color": CHOSEN, "linestyle": "--", "linewidth": 1}
MAP_KEY: dict[str, Look] = {
    "dry": DOT | {"color": CLASSES[0], "markersize": WELL, "markerfacecolor": "white"},
    "wet": DOT | {"color": CLASSES[1], "markersize": WELL},
    "shore": SHORE,
}


def well_map(ax: Axes) -> None:
    """The empty map, with the lake's shore dashed."""
    angles = np.linspace(0, np.pi / 2, 60)
    ax.plot(RADIUS * np.cos(angles), RADIUS * np.sin(angles), **SHORE)
    ax.set(xlim=(0, SIDE), ylim=(0, SIDE), xlabel="km east", ylabel="km north", aspect="equal")


def well_sites(ax: Axes, X: pd.DataFrame, y: np.ndarray) -> None:
    """Dry wells as rings and wet ones as dots, in the colours that a drawn tree gives them."""
    for name, colour, size in (
        ("dry", CLASSES[0], WELL),
        ("dry", "white", 0.6 * WELL),
        ("wet", CLASSES[1], WELL),
    ):
        _dots(ax, X[y == name].to_numpy(), colour, size)


def _dots(ax: Axes, places: np.ndarray, colour: str, size: float) -> None:
    """One path of tiny round strokes, which a browser paints far faster than a marker each."""
    ends = (places[:, None] + [(0, 0), (SIDE / 10_000, 0)]).reshape(-1, 2)
    path = Path(ends, np.tile([Path.MOVETO, Path.LINETO], len(places)))
    path.should_simplify = False
    ax.add_artist(
        PathPatch(path, fill=False, ec=colour, lw=size, capstyle="round", snap=False, zorder=5)
    )


def leaf_boxes(ax: Axes, model: Any) -> None:
    """Each leaf of a tree on the map's two attributes, as a box tinted by its prediction."""
    tree = model.tree_
    boxes: list[list[Path]] = [[] for _ in tree.classes]
    bounds = {0: np.array([[0, SIDE], [0, SIDE]], dtype=float)}
    for number, _ in tree.walk():
        node, box = tree.nodes[number], bounds.pop(number)
        if node.question:
            low, high = box[node.question.attribute]
            edges = [low, *node.question.cuts, high]
            for branch, child in enumerate(node.children):
                bounds[child] = box.copy()
                bounds[child][node.question.attribute] = edges[branch : branch + 2]
        else:
            (west, east), (south, north) = box
            corners = [(west, south), (east, south), (east, north), (west, north), (west, south)]
            boxes[node.label].append(Path(corners))
    paths = [Path.make_compound_path(*of_class) for of_class in boxes]
    tints = [(colour, 0.22) for colour in CLASSES[: len(paths)]]
    ax.add_collection(PathCollection(paths, fc=tints, ec="white", lw=0.5), autolim=False)


def tree_on_map(ax: Axes, model: Any, X: pd.DataFrame, y: np.ndarray, title: str) -> None:
    """A tree's predictions over the whole map, with the wells that it was trained on."""
    well_map(ax)
    ax.set_title(title)
    leaf_boxes(ax, model)
    well_sites(ax, X, y)


def learning_curve(
    ax: Axes, sizes: Sequence[int], errors: Sequence[Any], noise: float, title: str
) -> None:
    """A (training, validation) pair of errors for each number of training rows."""
    training_and_validation(ax, sizes, *np.transpose(errors))
    ax.axhline(noise, color=GUIDE, linestyle=":", label="noise")
    ax.set(ylim=(-0.01, 0.5), xlabel="training rows", ylabel="error", title=title)
    log_x_axis(ax, sizes)
    key(ax, loc="upper center", ncols=3, columnspacing=0.8, handlelength=1.6, handletextpad=0.4)
