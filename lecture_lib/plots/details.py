"""What a part of a picture says when the learner points at it."""

from collections.abc import Iterable, Sequence

from matplotlib.artist import Artist
from matplotlib.transforms import Transform


class Details(Artist):
    """Texts for rectangles, which an explorer shows on hover, tap or focus. It draws nothing.

    Each spot is ((x, y, width, height), text), in the coordinates of `transform`. The arrow keys
    go through the spots in their order. Add it with `ax.add_artist`.
    """

    def __init__(self, spots: Iterable[tuple[Sequence[float], str]], transform: Transform) -> None:
        super().__init__()
        self.spots = list(spots)
        self.set(transform=transform, in_layout=False)
