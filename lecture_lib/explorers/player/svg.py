"""Artists as short fragments of SVG, which are equal wherever they look the same."""

import re
from collections.abc import Iterable
from functools import lru_cache
from io import StringIO
from itertools import pairwise
from typing import Any, ClassVar

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure

from lecture_lib.plots.palette import on_dark

POINTS_PER_INCH = 72  # the only dpi at which matplotlib draws SVG
SETTINGS: dict[Any, Any] = {"svg.fonttype": "none", "svg.hashsalt": "", "svg.image_inline": True}
NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))
TAG = re.compile(r"<[^>]*>")  # matplotlib escapes the brackets in a text, so none can match
PLACE = re.compile(r' [xy]="[^"]*"|(?:translate|rotate)\([^)]*\)')
SHAPE = re.compile(r'<path id="(\w+)" d="([^"]*)"[^>]*/>')
USE = r'<use xlink:href="#\w+" x="[^"]*" y="[^"]*"'
DEFAULTS = re.compile(r"""; font-family: 'DejaVu Sans'[^;"]*| transform="rotate\(-?0 [^)]*\)\"""")


class _Renderer(RendererSVG):
    _sizes: ClassVar[dict[Any, Any]] = {}

    def open_group(self, s: str, gid: str | None = None) -> None:
        """Groups are numbered as they come, which would make equal fragments differ."""

    def close_group(self, s: str) -> None:
        """See `open_group`."""

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        """Matplotlib remembers these for one renderer only, and each frame has a new one."""
        if (text := (s, hash(prop), ismath)) not in self._sizes:
            self._sizes[text] = super().get_text_width_height_descent(s, prop, ismath)
        return self._sizes[text]


def fragments(figure: Figure, artists: Iterable[Artist]) -> list[str]:
    """One for each artist, and one for their clips and hatches. The figure must be at 72 dpi."""
    with mpl.rc_context(SETTINGS):
        out = StringIO()
        renderer = _Renderer(*figure.bbox.size, out, image_dpi=192, metadata=NO_METADATA)
        cuts = [out.tell()]
        for artist in artists:
            artist.draw(renderer)
            cuts.append(out.tell())
        renderer.finalize()
    text = out.getvalue()
    shapes = {name: _steps(path) for name, path in SHAPE.findall(text)}
    pieces = (text[start:end] for start, end in pairwise([*cuts, text.rindex("</svg>")]))
    return [_spell_out(_tidy(SHAPE.sub("", piece)), shapes) for piece in pieces if piece.strip()]


def _spell_out(fragment: str, shapes: dict[str, str]) -> str:
    """Markers as plain paths, which a browser lays out several times faster than references."""

    def group(run: re.Match[str]) -> str:
        uses = re.findall(r'#(\w+)" x="([^"]*)" y="([^"]*)"', run[0])
        paths = "".join(f'<path d="M{x} {y}{shapes[name]}"/>' for name, x, y in uses)
        return f"<g{run[1]}>{paths}</g>"

    return re.sub(rf"{USE}([^>]*)/>(?:{USE}\1/>)*", group, fragment.replace("<defs></defs>", ""))


@lru_cache(maxsize=256)
def _tidy(fragment: str) -> str:
    return TAG.sub(_tidy_tag, re.sub(r">\s*\n\s*<", "><", fragment.strip()))


def _tidy_tag(match: re.Match[str]) -> str:
    tag = re.sub(r'(?<= d=")[^"]*', lambda path: _steps(path[0]), DEFAULTS.sub("", match[0]))
    tag = PLACE.sub(lambda place: re.sub(r"(?<=\.\d)\d+", "", place[0]), tag)
    tag = re.sub(r' fill="(#\w{6})"', r' style="fill: \1"', tag)  # a hatch's ground
    return re.sub(r"(?<=: )#\w{6}", lambda ink: f"light-dark({ink[0]},{on_dark(ink[0])})", tag)


def _steps(path: str) -> str:
    """Steps in place of places, so that a shape which repeats elsewhere compresses."""
    steps, start, here = [], [0, 0], [0, 0]
    for command, numbers in re.findall(r"([MLQCz])([^MLQCz]*)", path):
        tenths = [round(10 * float(number)) for number in numbers.split()]
        moves = (str((place - here[i % 2]) / 10) for i, place in enumerate(tenths))
        steps.append(command.lower() + " ".join(moves))
        here = tenths[-2:] or start
        start = here if command == "M" else start
    return "".join(steps)
