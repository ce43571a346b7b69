"""What a drawn tree says of each node: in its box, on its branch, and when it is pointed at."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from lecture_lib.plots.tree_layout import Box, Words
from lecture_lib.trees.explaining import amount, answers
from lecture_lib.trees.nodes import Tree
from lecture_lib.wording import counted

FONT_SIZE = 8
LINE = 10.0
BAR = 4.0
PAD = 2.0
DIGITS = 3  # of a cut, unless it takes more to keep the rows on their sides
MOST_LISTED = 4  # answers, and classes, in a node's details
SHORT_CLASS = 20.0  # every question keeps room to become a leaf with a name up to this wide


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """The width of the longest line, in points."""
    if "\n" in text:
        return max(map(text_width, text.split("\n")))
    font = FontProperties(size=FONT_SIZE)
    return text_to_path.get_text_width_height_descent(text, font, False)[0] + 1


def shortened(value: object) -> str:
    """One line, with the middle of a long one left out."""
    text = " ".join(str(value).split())
    return text if len(text) <= 44 else f"{text[:30]}…{text[-10:]}"


def _wrapped(value: object) -> str:
    """At most two lines, broken at a space, a hyphen or an underscore."""
    text = shortened(value)
    breaks = [i + 1 for i, letter in enumerate(text[:-2]) if letter in " -_" and i > 2]
    if len(text) <= 13 or not breaks:
        return text
    middle = min(breaks, key=lambda i: abs(i - len(text) / 2))
    return f"{text[:middle].rstrip()}\n{text[middle:]}"


def _measured(text: str) -> Words:
    return Words(text, text_width(text), LINE * (text.count("\n") + 1) + 1)


def _rows(size: float) -> str:
    return "1 row" if amount(size) == "1" else f"{amount(size)} rows"


@dataclass
class Wording:
    """`path` is the fraction of `row` at each node. The `pruned` nodes are worded as leaves."""

    tree: Tree
    path: Mapping[int, float]
    row: np.ndarray | None
    pruned: Collection[int]
    greyed: Collection[int]
    _answers: dict[int, str] = field(default_factory=dict)

    def is_leaf(self, number: int) -> bool:
        return number in self.pruned or not self.tree.nodes[number].children

    def outcome(self, number: int) -> tuple[str, str]:
        """The node's class, and how many of its rows are of that class."""
        node = self.tree.nodes[number]
        support = f"{amount(node.weights[node.label])} of {amount(node.size)}"
        return shortened(self.tree.classes[node.label]), support if node.size else "no rows"

    def _asked(self, number: int) -> str:
        question = self.tree.nodes[number].question
        assert question
        return shortened(self.tree.attributes[question.attribute].name)

    def _answer(self, box: Box) -> tuple[str, bool]:
        """The answer that leads to the box, and whether it is a comparison."""
        assert box.parent
        parent = self.tree.nodes[box.parent.number]
        assert parent.question
        if box.number not in self._answers:
            row = self.row if box.parent.number in self.path else None
            labels = answers(self.tree, parent.question, row, DIGITS)
            self._answers.update(zip(parent.children, labels, strict=True))
        return self._answers[box.number], bool(parent.question.cuts)

    def label(self, box: Box) -> Words:
        answer, is_cut = self._answer(box)
        if is_cut:  # a number is never broken, at its minus sign or elsewhere
            return _measured(answer.replace(", ", ",\n") if len(answer) > 13 else answer)
        return _measured(_wrapped(answer))

    def share(self, number: int) -> Words:
        """How much of the row reaches the node, if only a part does. The room is always alike."""
        fraction = self.path.get(number, 1)
        text = f"{fraction:.0%} of row" if fraction > 0.005 else "<1% of row"
        return _measured("00% of row")._replace(text=text if fraction < 0.995 else "")

    def body(self, number: int, *, counts: bool) -> Words:
        """The node's question or class. Pruning it changes the room only for a long class name."""
        node, (name, support) = self.tree.nodes[number], self.outcome(number)
        said = leaf = _measured(_wrapped(name) + f"\n{support}" * counts)
        rooms = [leaf] if self.is_leaf(number) or text_width(name) <= SHORT_CLASS else []
        if node.question:
            asked = _measured(
                f"{_wrapped(self._asked(number))}?" + f"\n{_rows(node.size)}" * counts
            )
            said, rooms = leaf if number in self.pruned else asked, [*rooms, asked]
        width, height = max(room.width for room in rooms), max(room.height for room in rooms)
        return Words(said.text, width + 2 * PAD, height + BAR + 1.5 * PAD)

    def details(self, box: Box) -> str:
        """The answers that lead to the box, what it asks or says, and its rows, in short lines."""
        lines: list[str] = []
        step = box.parent if box.hidden and box.parent else box
        while step.parent and len(lines) < MOST_LISTED:
            (answer, is_cut), name = self._answer(step), self._asked(step.parent.number)
            lines.insert(0, f"{name} {answer}" if is_cut else f"{name} = {shortened(answer)}")
            step = step.parent
        if step.depth:
            lines.insert(0, f"({counted(step.depth, 'earlier answer')} not shown)")
        if box.hidden:
            leaves = counted(sum(len(self.tree.leaves(top)) for top in box.hidden), "leaf")
            return "\n".join([*lines, f"Not drawn: {counted(len(box.hidden), 'branch')}, {leaves}"])

        number, node = box.number, self.tree.nodes[box.number]
        is_leaf = self.is_leaf(number)
        lines.append(
            f"Leaf: {self.outcome(number)[0]}" if is_leaf else f"Asks: {self._asked(number)}?"
        )
        present = np.argsort(-node.weights, kind="stable")[: np.count_nonzero(node.weights)]
        counts = [f"{shortened(self.tree.classes[c])} {amount(node.weights[c])}" for c in present]
        if len(counts) > MOST_LISTED:
            counts[MOST_LISTED:] = [f"others {amount(node.weights[present[MOST_LISTED:]].sum())}"]
        empty = "Empty: no training row comes here"
        lines.append(f"{_rows(node.size)}: {', '.join(counts)}" if counts else empty)
        if number in self.greyed:
            lines.append("Pruned away")
        elif number in self.pruned and node.question:
            lines.append(f"Pruned: it asked about {self._asked(number)}")
        if self.row is not None and number in self.path:
            whole = "All" if self.path[number] == 1 else ">99%"
            share = self.share(number).text.removesuffix(" of row") or whole
            lines.append(f"{share} of the row comes here")
        return "\n".join(lines)
