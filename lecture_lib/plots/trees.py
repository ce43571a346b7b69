"""A whole decision tree as a picture: in words where there is room, and elsewhere in glyphs."""

import textwrap
from collections import defaultdict
from collections.abc import Collection, Sequence
from math import cos, pi, sin
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from lecture_lib.plots.details import Details
from lecture_lib.plots.palette import CHOSEN, CLASSES, FAINT, GUIDE, SERIES
from lecture_lib.plots.tree_boxes import LARGEST, arrange
from lecture_lib.plots.tree_layout import Box, Layout
from lecture_lib.plots.tree_words import BAR, FONT_SIZE, LINE, PAD, Wording, shortened, text_width
from lecture_lib.trees.nodes import Tree
from lecture_lib.wording import counted

GREYED = "#A0A0A0"
# Besides its colour, a leaf's glyph has its class's mark: a line through points on a 3 × 3 grid.
MARKS = ((), (6, 2), (3, 5), (0, 8), (1, 7), (0, 7, 2), (6, 1, 8), (0, 6, 8))

Points = list[tuple[float, float]]
KeyLine = list[tuple[float, int | str, str]]  # x, a class's number or a kind of glyph, and a name


def _arc(x: float, y: float, radius: float, start: float, turn: float) -> Points:
    """Clockwise from the top, in whole turns."""
    steps = int(16 * turn) + 1
    angles = (2 * pi * (start + turn * step / steps) for step in range(steps + 1))
    return [(x + radius * sin(angle), y - radius * cos(angle)) for angle in angles]


def _outline(kind: str, left: float, top: float, width: float, height: float) -> Points:
    """A question is round, a summary is a triangle, and all else has square corners."""
    right, bottom = left + width, top + height
    if kind == "not drawn":
        return [(left + width / 2, top), (right, bottom), (left, bottom)]
    if kind != "question":
        return [(right, top), (right, bottom), (left, bottom), (left, top)]
    radius = min(6, height / 2)
    centres = _outline("leaf", left + radius, top + radius, width - 2 * radius, height - 2 * radius)
    return [p for i, centre in enumerate(centres) for p in _arc(*centre, radius, i / 4, 0.24999)]


class _Drawing:
    """One tree on one Axes, with the origin at the top left and lengths in points."""

    def __init__(self, ax: Axes, wording: Wording) -> None:
        self.ax, self.wording, self.tree = ax, wording, wording.tree
        points = 72 / ax.figure.dpi
        self.width, self.height = ax.bbox.width * points, ax.bbox.height * points
        self.to_axes = Affine2D().scale(1 / self.width, -1 / self.height).translate(0, 1)
        self.transform = self.to_axes + ax.transAxes
        self.many_classes = len(self.tree.classes) > len(CLASSES)
        self.colours = (SERIES[0], FAINT) if self.many_classes else CLASSES
        # An artist for each layer, and in it one path for each look, so that a frame is quick.
        self.layers: dict[str, dict[tuple[Any, ...], list[Points]]] = {
            name: defaultdict(list) for name in ("shares", "branches", "nodes", "marks", "way")
        }

    def text(self, x: float, y: float, text: str, **look: Any) -> None:
        look = {"ha": "center", "va": "center", "size": FONT_SIZE, "linespacing": 1.15, **look}
        if text:
            self.ax.text(
                x, y, text, transform=self.transform, parse_math=False, in_layout=False, **look
            )

    def fill(self, points: Points, colour: str, alpha: float = 1) -> None:
        self.layers["shares"][(colour, alpha), "none", 0, "-"].append(points)

    def line(self, layer: str, points: Points, colour: str, width: float, style: str = "-") -> None:
        self.layers[layer]["none", colour, width, style].append(points)

    def mark(self, label: int, left: float, top: float, size: float) -> None:
        if MARKS[label := 0 if self.many_classes else label]:
            grid = [(0.2 + 0.3 * (point % 3), 0.2 + 0.3 * (point // 3)) for point in MARKS[label]]
            points = [(left + size * x, top + size * y) for x, y in grid]
            # Yellow and sky blue stay light in the dark theme, where black would turn white.
            self.line("marks", points, SERIES[0] if label in (2, 4) else "white", size / 7)

    def kind(self, box: Box) -> str:
        if box.hidden or not self.wording.is_leaf(box.number):
            return "not drawn" if box.hidden else "question"
        return "leaf" if self.tree.nodes[box.number].size else "empty leaf"

    def class_shares(self, box: Box, left: float, width: float, height: float) -> None:
        """A bar under words; in a glyph, a pie for a question and stripes for a leaf."""
        node, top, start = self.tree.nodes[box.number], box.top, 0.0
        shares = node.probabilities.tolist()
        if box.body.text:
            left, top, width, height = left + 3, top + height - BAR - 1, width - 6, BAR - 1
        elif self.kind(box) == "leaf":
            self.mark(node.label, left, top, width)
        shares = [max(shares), 1 - max(shares)] if self.many_classes else shares
        for share, colour in zip(shares, self.colours, strict=False):
            points = _outline("leaf", left + start * width, top, share * width, height)
            if self.kind(box) == "question" and not box.body.text:
                centre = box.x, top + height / 2
                points = [centre, *_arc(*centre, width / 2, start, share)]
            if share:
                self.fill(points, colour, 0.25 if box.number in self.wording.greyed else 1)
            start += share

    def node(self, box: Box, glyph: float) -> tuple[Sequence[float], str]:
        """Draw the box and the branch to it, and return its spot for `Details`."""
        kind, is_grey = self.kind(box), box.number in self.wording.greyed
        width, height = box.body.width or glyph, box.body.height or glyph
        left, label_top = box.x - width / 2, box.top - box.label.height
        if kind in ("question", "leaf"):
            self.class_shares(box, left, width, height)
        ink = GREYED if is_grey else CHOSEN
        self.text(box.x, box.top + (height - BAR) / 2, box.body.text, color=ink)
        self.text(box.x, box.top - box.label.height / 2, box.label.text, color=ink)
        backing = {"facecolor": "white", "linewidth": 0, "pad": 1}
        self.text(
            box.x,
            label_top - FONT_SIZE / 2,
            box.share.text,
            color=ink,
            bbox=backing,
            zorder=4,
        )

        outline = _outline(kind, left, box.top, width, height)
        strokes = [("nodes", outline + outline[:2], LARGEST if box.body.text else glyph)]
        if parent := box.parent:
            start = parent.x, parent.top + (parent.body.height or glyph)
            way = [start, (parent.x, box.rail), (box.x, box.rail), (box.x, label_top)]
            strokes.append(("branches", way, max(glyph, 6)))
        for layer, points, scale in strokes:
            style = "--" if (kind, layer) == ("empty leaf", "nodes") and box.body.text else "-"
            self.line(layer, points, FAINT if is_grey else GUIDE, scale / 10, style)
            if any(number in self.wording.path for number in box.hidden or [box.number]):
                self.line("way", points, CHOSEN, scale / 4, style)
        corner = left / self.width, 1 - (box.top + height) / self.height
        return (*corner, width / self.width, height / self.height), self.wording.details(box)

    def key(self, boxes: list[Box]) -> list[KeyLine]:
        """The key to the classes, and to the shapes if any box lacks words."""
        names = ["the node's commonest class", "the others"] if self.many_classes else None
        entries: list[tuple[int | str, str]] = [
            *enumerate(names or map(shortened, self.tree.classes))
        ]
        kinds = {self.kind(box) for box in boxes if not box.body.text}
        kinds |= {"question", "leaf"} if kinds else set()
        entries += [(k, k) for k in ("question", "leaf", "empty leaf", "not drawn") if k in kinds]
        lines: list[KeyLine] = [[]]
        x = 1.0
        for symbol, name in entries:
            if lines[-1] and x + LINE + text_width(name) > self.width:
                lines.append([])
                x = 1
            lines[-1].append((x, symbol, name))
            x += 2 * LINE + text_width(name)
        return lines

    def footer(self, key: list[KeyLine], note: list[str]) -> None:
        has_glyphs = any(symbol == "leaf" for line in key for _, symbol, _ in line)
        y = self.height - LINE * (len(key) + len(note) - 0.5)
        for line in key:
            for x, symbol, name in line:
                outline = _outline(str(symbol), x, y - 4, 7, 7)
                if isinstance(symbol, int):
                    self.fill(outline, self.colours[symbol])
                    self.mark(symbol if has_glyphs else 0, x, y - 4, 7)
                else:
                    self.line("marks", outline + outline[:2], GUIDE, 0.8)
                if symbol in ("question", "leaf"):
                    self.fill(outline, GREYED)
                self.text(x + LINE, y, name, ha="left")
            y += LINE
        for number, words in enumerate(note):
            self.text(0, y + number * LINE, words, ha="left", color=GUIDE)

    def finish(self) -> None:
        for name, looks in self.layers.items():
            if looks:
                paths = [Path.make_compound_path(*map(Path, shapes)) for shapes in looks.values()]
                faces, edges, widths, styles = map(list, zip(*looks, strict=True))
                layer = PathCollection(paths, fc=faces, ec=edges, lw=widths, linestyles=styles)
                layer.set(
                    transform=self.transform, clip_on=False, in_layout=False, label=f"_{name}"
                )
                self.ax.add_collection(layer, autolim=False)


def draw_tree(
    ax: Axes, model: Any, *, row: Any = None, node: int | None = None, pruned: Collection[int] = ()
) -> None:
    """Draw the whole of a fitted `DecisionTree` or `C45`, with the class shares in each node.

    Questions are round and leaves are square. Where room is short a node loses its counts, and then
    its words; in an explorer, pointing at it tells the rest. The path of a `row`, or the way to the
    node numbered `node`, is drawn in bold and is worded first. The nodes in `pruned` are shown as
    leaves, with their branches greyed. Beyond 600 nodes, or if they don't fit even 2.5 points wide,
    triangles stand for the lightest and deepest branches, and a note says so.
    Draw the tree after a figure's other panels, because it measures the room that they leave.
    """
    ax.set_axis_off()
    figure: Any = ax.figure
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    tree = model if isinstance(model, Tree) else model.tree_
    everything = dict(tree.walk()).keys()
    greyed = everything - dict(tree.pruned(pruned).walk()).keys()
    found = None if row is None else model.path(row)
    ends = found.leaves[:1] if found else [n for n in everything if n == node]
    way = [number for way in tree.ways_to(ends) for number in way]
    path, values = (found.fractions, found.row) if found else (dict.fromkeys(way, 1.0), None)
    wording = Wording(tree, path, values, set(pruned) - greyed, greyed)
    drawing = _Drawing(ax, wording)

    kept, needed = 0, len(drawing.key([]))
    while needed > kept:  # the key and the note depend on the room that they leave
        kept = needed
        layout = arrange(wording, way, drawing.width, drawing.height - LINE * kept - 2 * PAD)
        key = drawing.key(layout.boxes)
        note = textwrap.wrap(_note(wording, layout, way), int(drawing.width / 4.5) + 1)
        needed = len(key) + len(note)
    layout.place()
    drawing.footer(key, note)
    ax.add_artist(Details([drawing.node(box, layout.glyph) for box in layout.boxes], ax.transAxes))
    drawing.finish()


def _note(wording: Wording, layout: Layout, way: list[int]) -> str:
    """What the triangles stand for, and the row's leaf if it has no words of its own."""
    tree, note = wording.tree, ""
    if hidden := sum(len(tree.leaves(top)) for box in layout.boxes for top in box.hidden):
        note = f"Triangles stand for {hidden:,} of the {counted(len(tree.leaves()), 'leaf')}. "
    if wording.row is not None and not any(
        b.number == way[-1] and b.body.text for b in layout.boxes
    ):
        whose = "The row's leaf" if wording.path[way[-1]] == 1 else "The row's main leaf"
        name, support = wording.outcome(way[-1])
        note += f"{whose}: {name} ({support})."
    return note
