"""Which logistic curve has the lowest loss, and how does gradient descent find it?"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize

from lecture_lib import logistic
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider, steps
from lecture_lib.plots.canvas import Look, key_above, literal
from lecture_lib.plots.drawn_rows import drawn_rows
from lecture_lib.plots.marks import DOT, LINE, STAR, mark
from lecture_lib.plots.palette import GUIDE, NEGATIVE, POSITIVE, SERIES
from lecture_lib.plots.regression import BEHIND_TEXT
from lecture_lib.wording import counted

W_LIMIT, B_LIMIT = 6, 3
MOST_ROWS = 20_000
STEPS = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500)
DESCENT: Look = {"color": SERIES[0], "linestyle": "--"}
CONTOUR: Look = {"color": GUIDE, "linewidth": 0.6}
CONTOUR_LABEL: Look = {"size": 8, "ha": "center", "va": "center", "bbox": BEHIND_TEXT}
# Where a logistic curve needs corners to look smooth: closest together where it bends most.
BENDS = np.array([0.5, 0.9, 1.3, 1.7, 2.1, 2.6, 3.2, 4, 5, 7])


class DescentExplorer(Explorer):
    """A logistic curve set by hand, its place on the map of the loss, and the way down from there.

    x should be centred and of about size 1. `names` are the classes 1 and 0. It takes up to
    20,000 rows.
    """

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        names: tuple[str, str] = ("positive", "negative"),
        attribute: str = "x",
    ) -> None:
        self.x, self.y = logistic.labelled_numbers(x, y)
        if len(self.x) > MOST_ROWS:
            raise ValueError(
                f"The map of the loss takes at most {MOST_ROWS:,} rows, not {len(self.x):,}: "
                "pass a sample."
            )
        self.names, self.attribute = names, attribute
        bounds = [(-W_LIMIT, W_LIMIT), (-B_LIMIT, B_LIMIT)]
        self.best = minimize(lambda point: self._loss(*point), [0, 0], bounds=bounds)
        super().__init__(
            "Two panels: the rows of both classes with a logistic curve, and a contour map of the "
            "log loss over w and b with the curve's place and the path of gradient descent.",
            {
                "w": slider("Weight w", -W_LIMIT, W_LIMIT, 0.5, 2),
                "b": slider("Intercept b", -B_LIMIT, B_LIMIT, 0.5, 1),
                "steps": steps("Steps of gradient descent", STEPS, 0),
            },
            panels=2,
            size=(8.6, 3.2),
        )

    def _loss(self, w: float, b: float) -> float:
        return float(logistic.loss(w * self.x + b, self.y))

    def _curve(self, w: float, b: float) -> tuple[np.ndarray, np.ndarray]:
        """Few points, because thousands of curves are stored."""
        ends = self.x.min(), self.x.max()
        bends = (np.concatenate([-BENDS, BENDS]) - b) / w if w else []
        x = np.union1d(ends, np.clip(bends, *ends))
        return x, logistic.score(x, w, b)

    def draw_background(self) -> None:
        rows, landscape = self.axes
        positive, negative = map(literal, self.names)
        drawn = drawn_rows(rows, self.x)
        for label, name, shape, ink in (1, positive, "^", POSITIVE), (0, negative, "o", NEGATIVE):
            own = drawn[self.y[drawn] == label]
            rows.plot(
                self.x[own], self.y[own], shape, color=ink, alpha=0.6, markersize=5, label=name
            )
        rows.set(xlabel=literal(self.attribute), ylim=(-0.06, 1.06), ylabel="score")
        key_above(rows, {"yours": LINE, "descent": DESCENT}, ncols=4)

        ws = np.linspace(-W_LIMIT - 1, W_LIMIT + 1, 57)
        bs = np.linspace(-B_LIMIT - 1, B_LIMIT + 1, 33)
        losses = np.array([logistic.loss(np.outer(ws, self.x) + b, self.y) for b in bs])
        heights = np.geomspace(max(losses.min(), 0.001), losses.max(), 12)[1:-1]
        levels = sorted({float(f"{height:.2g}") for height in heights})
        landscape.contour(ws, bs, losses, levels, colors=GUIDE, linewidths=0.6)
        # Not clabel, whose places depend on the layout. From the star, the loss only rises.
        w, b = self.best.x
        way_up = np.linspace(w, -np.copysign(W_LIMIT, w))
        climb = [self._loss(place, b) for place in way_up]
        for level in levels[::3]:
            if climb[0] < level < climb[-1]:
                landscape.text(np.interp(level, climb, way_up), b, f"{level:g}", **CONTOUR_LABEL)
        landscape.set(xlabel="weight w", ylabel="intercept b")
        mark(landscape, *self.best.x, **STAR)
        looks = {"equal loss": CONTOUR, "yours": DOT, "descent": DESCENT, "lowest": STAR}
        key_above(landscape, looks, ncols=4)

    def draw(self, w: float, b: float, steps: int) -> str:
        rows, landscape = self.axes
        rows.plot(*self._curve(w, b), **LINE)
        mark(landscape, w, b)
        self.draggable(landscape, x="w", y="b")
        sentence = f"Your curve has log loss {self._loss(w, b):.3f}."
        if steps:
            path = logistic.gradient_descent(self.x, self.y, w, b, steps=steps)
            w, b = path[-1]
            rows.plot(*self._curve(round(w, 2), round(b, 2)), **DESCENT)
            landscape.plot(*_strides(path).round(2).T, **DESCENT)
            mark(landscape, round(w, 2), round(b, 2), marker="s", markersize=4, color=SERIES[0])
            sentence += (
                f" From there, {counted(steps, 'step')} {'leads' if steps == 1 else 'lead'} to "
                f"w = {w:z.2f}, b = {b:z.2f}, with loss {self._loss(w, b):.3f}."
            )
        return f"{sentence} At the star it is {self.best.fun:.3f}."


def _strides(path: np.ndarray, length: float = 0.5) -> np.ndarray:
    """The path's ends, and a point for about each `length` of the way: most steps are tiny."""
    travelled = np.cumsum(np.linalg.norm(np.diff(path, axis=0, prepend=path[:1]), axis=1))
    _, firsts = np.unique(travelled // length, return_index=True)
    return path[np.union1d(firsts, [len(path) - 1])]
