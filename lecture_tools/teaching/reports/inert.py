"""Anybody's HTML, cut down to words, tables, formulas and pictures that are data."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from html.parser import HTMLParser

import nh3
from latex2mathml.converter import convert

# What one answer may take in all: so many pieces and nodes, and of the rest so many characters.
MOST = {"pieces": 2000, "nodes": 60_000, "text": 500_000, "pictures": 20_000_000}
MOST |= {"markdown": 100_000, "formulas": 20_000, "html": 3_000_000}
DEEPEST = 40
LONGEST_FORMULA = 2000

PROSE = {
    *("p", "div", "br", "hr", "blockquote", "pre", "details", "summary", "figure", "figcaption"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "img"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("b", "strong", "i", "em", "u", "s", "del", "mark", "small", "sub", "sup", "code", "kbd"),
}
MATH = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
ATTRIBUTES = {
    "img": {"src", "alt", "width"},
    "ol": {"start"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"alttext", "display"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "accent"},
    "mfrac": {"linethickness"},
    "mspace": {"width"},
}
WRAPPERS = {"a", "span", "font", "center", "menclose", "mpadded"}  # only their content is kept
UNSEEN = {"script", "style", "title", "iframe", "template", "svg", "select"}  # not even that
NO_END = {"br", "hr", "img"}
OPTIONAL_END = {"p", "li", "dt", "dd", "tr", "th", "td"}
SMALL_VALUE = re.compile(r"[a-z-]{1,20}|\d{1,3}(\.\d+)?(em|px|%)?")
FORMULA = re.compile(r"\$\$([^$]+)\$\$|(?<![\\\d])\$([^$]+)\$(?!\d)")
MACRO = re.compile(r"\\(def|(re)?new[a-z]+|Declare[A-Za-z]+)(?![a-zA-Z])")

CLEANER = nh3.Cleaner(tags=PROSE | MATH, attributes=ATTRIBUTES | {"*": set()}, url_schemes={"data"})


class Room:
    """What is left of `MOST`. It keeps a page small, and quick to write."""

    def __init__(self) -> None:
        self._left, self.is_cut = dict(MOST), False

    def holds(self, kind: str, amount: int = 1) -> bool:
        """Take the amount, if there is that much."""
        fits = amount <= self._left[kind]
        self._left[kind] -= amount * fits
        return fits

    def cut(self, kind: str, text: str) -> str:
        """As much of the text as fits."""
        kept = text[: self._left[kind]]
        self._left[kind] -= len(kept)
        self.is_cut |= len(kept) < len(text)
        return kept


class _Full(Exception):
    """Stops the parser."""


@lru_cache(maxsize=1024)
def formula(tex: str, display: bool) -> str:
    """As MathML that is yet to be cleaned, or else as it was typed."""
    as_typed = f"<code>{escape(tex)}</code>"
    if len(tex) > LONGEST_FORMULA or MACRO.search(tex):  # a macro can grow without bound
        return as_typed
    try:
        mathml = convert(tex, display="block" if display else "inline")
    except Exception:  # the library's errors have no common base
        return as_typed
    return mathml.replace("<math", f'<math alttext="{escape(tex)}"', 1)


def inert(html: str, pictures: Mapping[str, str], room: Room, *, typed: bool) -> str:
    """`pictures` has the data to put in place of an image's address.

    In what a person `typed`, an unknown tag is text. Otherwise, formulas are still to be set.
    """
    reader, html = _Reader(pictures, room, typed), room.cut("html", html)
    try:
        reader.feed(html)
        # An unfinished tag is left over. `close` would read it anew from each "<".
        reader.handle_data(reader.rawdata)
    except _Full:
        room.is_cut = True
    except (AssertionError, ValueError):  # such as <![x]>, or a character number past all bounds
        return f"<pre>{escape(room.cut('text', html))}</pre>"
    # Twice, since a browser may nest what is left otherwise, and so close the box around it.
    return CLEANER.clean(CLEANER.clean("".join(reader.parts)))


class _Reader(HTMLParser):
    """Decides what is shown. It also bounds the nesting, which can stall the cleaner."""

    def __init__(self, pictures: Mapping[str, str], room: Room, typed: bool) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._pictures, self._room, self._typed = pictures, room, typed
        self._open: list[str] = []
        self._unseen = self._address = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._count()
        given = {name: value or "" for name, value in attrs}
        if self._unseen:
            return
        if tag in PROSE or tag in MATH:
            self._start(tag, given)
        elif given.get("class") == "anchor-link":  # the ¶ of an exported heading
            self._unseen = tag
        elif tag == "a" and given.get("href", "").startswith(("http://", "https://")):
            self._address = given["href"]
        elif self._typed and tag not in WRAPPERS:
            self.parts.append(escape(self.get_starttag_text() or ""))
        elif tag in UNSEEN:
            self._unseen = tag
            self.parts.append("[A drawing that is not shown]" * (tag == "svg"))

    def handle_endtag(self, tag: str) -> None:
        self._count()
        if self._unseen:
            self._unseen = "" if tag == self._unseen else self._unseen
        elif tag in self._open:
            self._close(tag)
        elif tag == "a" and self._address:
            address, self._address = escape(self._address), ""
            self.parts.append(f" ({address})" * (self.parts[-1:] != [address]))
        elif self._typed and tag not in PROSE | MATH | WRAPPERS:
            self.parts.append(escape(f"</{tag}>"))

    def handle_data(self, data: str) -> None:
        self._count()
        if self._unseen:
            return
        text = self._room.cut("text", data)
        may_be_set = "$" in text and not self._typed and not {"pre", "code"} & {*self._open}
        for number, piece in enumerate(FORMULA.split(text) if may_be_set else [text]):
            # They come in threes: words, a formula on a line of its own, a formula among words.
            if piece and number % 3 and self._room.holds("formulas", len(piece) + 5):
                self.parts.append(formula(piece, number % 3 == 1))
            elif piece:
                self.parts.append(escape(piece))

    def _count(self) -> None:
        if not self._room.holds("nodes"):
            raise _Full

    def _start(self, tag: str, given: dict[str, str]) -> None:
        kept = {name: given.get(name, "") for name in sorted(ATTRIBUTES.get(tag, ()))}
        kept = {name: value for name, value in kept.items() if SMALL_VALUE.fullmatch(value)}
        if tag == "math":
            kept["alttext"] = given.get("alttext", "")[:LONGEST_FORMULA]
        if tag == "img":
            kept["src"] = self._pictures.get(given.get("src", ""), "")
            kept["alt"] = given.get("alt", "")[:1000]
            if not kept["src"] or not self._room.holds("pictures", len(kept["src"])):
                name = kept["alt"] or given.get("src", "")[:100]
                self.parts.append(escape(f"[A picture that is not shown: {name}]"))
                return
        if tag in OPTIONAL_END and self._open[-1:] == [tag]:
            self._close(tag)
        if len(self._open) < DEEPEST:
            self._open += [tag] * (tag not in NO_END)
            attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
            self.parts.append(f"<{tag}{attributes}>")

    def _close(self, tag: str) -> None:
        """With all that was left open inside it."""
        while (inner := self._open.pop()) != tag:
            self.parts.append(f"</{inner}>")
        self.parts.append(f"</{tag}>")
