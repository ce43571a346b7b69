"""The cell's output: a still for wherever scripts don't run, and the player that replaces it."""

import base64
import hashlib
from functools import cache
from html import escape
from pathlib import Path

from lecture_lib.plots.canvas import Picture

HERE = Path(__file__).parent
WHAT_TO_DO = "This is a still picture. To move it, run the cells down to this one in JupyterLab."


@cache
def _player() -> tuple[str, str]:
    """The page before and after the recording. It may run this one script, and fetch nothing."""
    script, style = ((HERE / name).read_text("utf-8") for name in ("player.js", "player.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{digest}'"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}"><style>{style}</style>'
    return f'<!doctype html><html lang="en">{head}', f'<script type="module">{script}</script>'


def page(figure: Picture, png: bytes, sentence: str, packed: str, **facts: str) -> str:
    """`facts` become the frame's data attributes. An untrusted notebook loses the frame."""
    before, after = _player()
    inner = f'{before}<body><script type="text/plain" id="recording">{packed}</script>{after}'
    data = "".join(f' data-{name}="{escape(fact)}"' for name, fact in facts.items())
    description = escape(figure.description)
    return (
        '<div class="lecture-explorer tex2jax_ignore mathjax_ignore"><div>'
        f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" '
        f'width="{figure.shown_width}" alt="{description}" style="max-width: 100%">'
        f"<p>{escape(sentence)}</p><p><em>{WHAT_TO_DO}</em></p></div>"
        f'<iframe title="Explorer" allowfullscreen{data} srcdoc="{escape(inner)}" '
        'style="display: block; width: 100%; height: 0; border: 0">'
        "</iframe></div>"
    )
