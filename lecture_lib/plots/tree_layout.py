"""Where a tree's boxes go, and whether words fit in them. All lengths are in points."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

MARGIN = 2.0  # on each side of words
ELBOW = 7.0  # the least room for the lines that lead to words
PITCH, DROP = 1.35, 0.7  # in glyphs: from one to the next, and the gap between two levels


class Words(NamedTuple):
    """A text, and the room that is kept for it."""

    text: str = ""
    width: float = 0
    height: float = 0


NO_WORDS = Words()


@dataclass(eq=False)
class Box:
    """A node as drawn: a row's share, over a branch label, over a body of words or a glyph.

    One that has `hidden` nodes stands for them and for all under them.
    """

    number: int
    parent: "Box | None" = None
    depth: int = 0
    hidden: tuple[int, ...] = ()
    children: list["Box"] = field(default_factory=list)
    share: Words = NO_WORDS
    label: Words = NO_WORDS
    body: Words = NO_WORDS
    x: float = 0  # of the middle
    top: float = 0  # of the body, measured downwards
    rail: float = 0  # where the line from the parent runs sideways


Wish = tuple[Box, Literal["share", "label", "body"], Words]


class _Outline(NamedTuple):
    """A subtree's edges, at the labels and the bodies of each level, and its children's places."""

    lefts: list[float]
    rights: list[float]
    offsets: list[float]


class Layout:
    """Boxes in reading order, at first all glyphs, with subtrees as close as they can be."""

    def __init__(self, boxes: list[Box], glyph: float, width: float, height: float) -> None:
        self.boxes, self.glyph, self.width, self.height = boxes, glyph, width, height
        self._levels = [(DROP * glyph, glyph)] * (1 + max(box.depth for box in boxes))
        self._levels[0] = (0, glyph)  # the room above a level's bodies, and their height
        self._outlines: dict[Box, _Outline] = {}
        for box in reversed(boxes):
            box.share = box.label = box.body = NO_WORDS
            self._outlines[box] = self._pack(box)

    def _pack(self, box: Box) -> _Outline:
        lefts: list[float] = []
        rights: list[float] = []
        offsets = []
        for child in box.children:
            left, right, _ = self._outlines[child]
            offset = max(map(float.__sub__, rights, left), default=0.0)
            offsets.append(offset)
            lefts += [x + offset for x in left[len(lefts) :]]
            rights[: len(right)] = [x + offset for x in right]
        middle = offsets[-1] / 2 if offsets else 0
        widths = max(box.label.width, box.share.width), box.body.width
        halves = [max(w / 2 + MARGIN * bool(w), PITCH * self.glyph / 2) for w in widths]
        return _Outline(
            [-half for half in halves] + [x - middle for x in lefts],
            halves + [x - middle for x in rights],
            [x - middle for x in offsets],
        )

    def _used_width(self) -> float:
        root = self._outlines[self.boxes[0]]
        return max(root.rights) - min(root.lefts)

    def slack(self) -> float:
        """How many times over the tree fits."""
        return min(self.width / self._used_width(), self.height / sum(map(sum, self._levels)))

    def grant(self, wishes: Iterable[Wish]) -> bool:
        """Put in all these words, or, if the tree would no longer fit, none of them."""
        levels, outlines = self._levels.copy(), self._outlines.copy()
        before: list[Wish] = []
        moved: set[Box] = set()
        for box, part, words in wishes:
            before.append((box, part, getattr(box, part)))
            setattr(box, part, words)
            above, own = self._levels[box.depth]
            labels = box.label.height + box.share.height
            above = max(above, labels + ELBOW * bool(box.parent))
            self._levels[box.depth] = above, max(own, box.body.height)
            if sum(map(sum, self._levels)) > self.height:
                break
            ancestor: Box | None = box
            while ancestor and ancestor not in moved:
                moved.add(ancestor)
                ancestor = ancestor.parent
        else:
            for box in sorted(moved, key=lambda box: -box.depth):
                self._outlines[box] = self._pack(box)
            if self._used_width() <= self.width:
                return True
        for box, part, words in reversed(before):
            setattr(box, part, words)
        self._levels, self._outlines = levels, outlines
        return False

    def place(self) -> None:
        """Give each box its position, spreading the tree into the room that is left."""
        root, used = self.boxes[0], self._used_width()
        stretch = min(1.8, self.width / used)
        root.x = self.width / 2 - stretch * (min(self._outlines[root].lefts) + used / 2)
        air = min(14, max(self.height - sum(map(sum, self._levels)), 0) / len(self._levels))
        rails, tops, bottom = [], [], 1 - air
        for above, own in self._levels:
            rails.append(bottom + (min(above, ELBOW) + air) / 2)
            tops.append(bottom + air + above)
            bottom = tops[-1] + own
        for box in self.boxes:
            box.rail, box.top = rails[box.depth], tops[box.depth]
            for child, offset in zip(box.children, self._outlines[box].offsets, strict=True):
                child.x = box.x + stretch * offset
