"""How large a tree's glyphs are, and which of its nodes get words in their place."""

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain

from lecture_lib.plots.tree_layout import DROP, Box, Layout, Wish
from lecture_lib.plots.tree_words import Wording
from lecture_lib.trees.nodes import Tree

LARGEST, SMALL, SMALLEST = 8.0, 4.5, 2.5  # glyphs, in points
GLYPH_ROOM = 0.6  # of the width and height: glyphs shrink as far as SMALL to leave words the rest
MOST_NODES = 600


def arrange(wording: Wording, way: Sequence[int], width: float, height: float) -> Layout:
    """The tree, with words where they fit. Only if `way` would lack them does it come first."""
    boxes = _boxes_that_fit(wording.tree, way, width, height)
    fit = Layout(boxes, 1, width, height).slack()
    glyph = min(max(GLYPH_ROOM * fit, SMALL), LARGEST, 0.999 * max(fit, 1))
    layout = Layout(boxes, glyph, width, height)
    nodes = {box.number: box for box in boxes if not box.hidden}
    if len(nodes) == len(boxes) and layout.grant(_everything(wording, boxes)):
        return layout

    needs = list(_needs(wording, way, nodes))
    ranked = [nodes[number] for number in _ranked(wording.tree, {}, ()) if number in nodes]
    _fill(layout, wording, ranked)
    lacking = (wish for wish in chain(*needs) if getattr(wish[0], wish[1]).height < wish[2].height)
    if all(layout.grant([wish]) for wish in lacking):
        return layout

    def merit(size: float) -> tuple[bool, int]:
        """Only the way's end is worth glyphs that are smaller than SMALL."""
        granted = list(map(Layout(boxes, size, width, height).grant, needs))
        end = 1 + len(wording.tree.nodes[way[-1]].children) if way else 0
        return all(granted[:end]), sum(granted) * (size > SMALLEST)

    glyph = max(glyph, min(glyph, SMALL), min(glyph, SMALLEST), key=merit)
    layout = Layout(boxes, glyph, width, height)
    for need in needs:
        layout.grant(need)
    _fill(layout, wording, sorted(ranked, key=lambda box: box.number not in wording.path))
    return layout


def _ranked(tree: Tree, path: Mapping[int, float], way: Container[int]) -> list[int]:
    """The way, then the rest of the path, then the heaviest; always parents before children."""
    depths, weights = dict(tree.walk()), {0: tree.nodes[0].size}
    for number in depths:
        for child in tree.nodes[number].children:
            weights[child] = min(tree.nodes[child].size, weights[number])
    return sorted(depths, key=lambda n: (n not in way, -path.get(n, 0), -weights[n], depths[n]))


def _boxes(tree: Tree, shown: Container[int]) -> list[Box]:
    """In reading order, a box for each node shown, and one for the other branches of each."""
    boxes, waiting = [], [Box(0)]
    while waiting:
        boxes.append(box := waiting.pop())
        children = () if box.hidden else tree.nodes[box.number].children
        rest = tuple(child for child in children if child not in shown)
        if len(rest) == 1 and not tree.nodes[rest[0]].children:  # no larger than its triangle
            rest = ()
        drawn = set(children).difference(rest[1:])
        box.children = [
            Box(c, box, box.depth + 1, () if c in shown else rest) for c in children if c in drawn
        ]
        waiting += reversed(box.children)
    return boxes


def _boxes_that_fit(tree: Tree, way: Sequence[int], width: float, height: float) -> list[Box]:
    """Every node, or else so few that they are easy to see and leave room for some words."""
    ranked = _ranked(tree, {}, set(way))

    def slack(count: int, glyph: float) -> float:
        return Layout(_boxes(tree, set(ranked[:count])), glyph, width, height).slack()

    count = len(ranked)
    if count > MOST_NODES or slack(count, SMALLEST) < 1:
        depths, levels = dict(tree.walk()), int(GLYPH_ROOM * height / (SMALL * (1 + DROP)))
        ranked = [number for number in ranked if depths[number] < levels - 1]
        counts = range(1, min(len(ranked), MOST_NODES) + 1)
        count = bisect_left(counts, True, key=lambda count: GLYPH_ROOM * slack(count, SMALL) < 1)
    return _boxes(tree, set(ranked[:count]))


def _everything(wording: Wording, boxes: list[Box]) -> Iterator[Wish]:
    """Room for a share on every branch keeps the tree still from one row to the next."""
    for box in boxes:
        yield box, "body", wording.body(box.number, counts=True)
        if box.parent:
            yield box, "label", wording.label(box)
            if wording.row is not None:
                yield box, "share", wording.share(box.number)


def _needs(wording: Wording, way: Sequence[int], nodes: dict[int, Box]) -> Iterator[list[Wish]]:
    """The way's end with its branches, then each question and answer that the bold lines pass."""
    if way and (end := nodes.get(way[-1])):
        yield [(end, "body", wording.body(end.number, counts=True))]
        for child in end.children:
            yield [] if child.hidden else [(child, "label", wording.label(child))]
    for number in _ranked(wording.tree, wording.path, set(way))[1 : len(wording.path)]:
        if (box := nodes.get(number)) and box.parent:
            question = wording.body(box.parent.number, counts=False)
            yield [(box.parent, "body", question), (box, "label", wording.label(box))]
            if not box.children and number != way[-1]:
                yield [(box, "body", wording.body(number, counts=False))]
            if (share := wording.share(number)).text:
                yield [(box, "share", share)]


def _fill(layout: Layout, wording: Wording, ranked: list[Box]) -> None:
    """Names and branch labels for as long as they fit, and only then the counts."""
    for box in ranked:
        if not box.body.text and (not box.parent or box.parent.body.text):
            layout.grant([(box, "body", wording.body(box.number, counts=False))])
        bare = [c for c in box.children if box.body.text and not (c.hidden or c.label.text)]
        if bare and not layout.grant((c, "label", wording.label(c)) for c in bare):
            for child in sorted(bare, key=ranked.index):
                layout.grant([(child, "label", wording.label(child))])
    for box in ranked:
        if box.body.text:
            layout.grant([(box, "body", wording.body(box.number, counts=True))])
