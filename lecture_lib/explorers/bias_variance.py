"""As a model grows more complex, where does its error come from?"""

import numpy as np
from matplotlib.collections import LineCollection

from lecture_lib.bias_variance import by_simulation
from lecture_lib.datasets.waves import evenly_spaced, wave
from lecture_lib.explorers.base import Explorer
from lecture_lib.explorers.controls import slider
from lecture_lib.inputs import require_between, require_count
from lecture_lib.least_squares import Polynomial
from lecture_lib.plots.canvas import Look, key_above
from lecture_lib.plots.marks import mark
from lecture_lib.plots.palette import CHOSEN, FAINT, SERIES
from lecture_lib.plots.regression import admit_cut_off, true_wave

DEGREES = range(13)
X_TEST = evenly_spaced(101)
FITS_SHOWN = 30
MOST_READINGS = 2_000
BIAS, VARIANCE = SERIES[2], SERIES[1]
ONE_FIT: Look = {"color": VARIANCE, "linewidth": 0.7}
AVERAGE_FIT: Look = {"color": BIAS, "linestyle": "--"}
TERMS: dict[str, Look] = {
    "noise": {"label": "noise", "color": FAINT},
    "bias_squared": {"label": "bias²", "color": BIAS, "hatch": "////"},
    "variance": {"label": "variance", "color": VARIANCE},
}


class BiasVarianceExplorer(Explorer):
    """Polynomials of each degree, fitted to the same 200 sets of m readings of the wave.

    m may be from 13 to 2,000.
    """

    def __init__(self, m: int = 15, *, noise: float = 0.3, random_state: int = 0) -> None:
        require_count(m, "m", least=len(DEGREES))
        require_between(m, "m", len(DEGREES), MOST_READINGS)
        X = evenly_spaced(m)
        self.results = [
            by_simulation(Polynomial(d), wave, X, X_TEST, noise=noise, random_state=random_state)
            for d in DEGREES
        ]
        super().__init__(
            "Two panels: a fan of polynomials fitted to different training sets, with their "
            "average and the truth, and for each degree a stacked bar of noise, squared bias and "
            "variance, with a dot at the measured error.",
            {
                "degree": slider("Degree of the polynomial", DEGREES[0], DEGREES[-1], 1, 1),
                "x": slider("Point x", -1, 1, 0.02, 0.3),
            },
            panels=2,
            size=(8.6, 3),
        )

    def draw_background(self) -> None:
        fits, terms = self.axes
        true_wave(fits)
        key_above(fits, {f"{FITS_SHOWN} of the fits": ONE_FIT, "average fit": AVERAGE_FIT})
        bottom = np.zeros(len(DEGREES))
        for term, look in TERMS.items():
            heights = [getattr(result, term) for result in self.results]
            terms.bar(DEGREES, heights, bottom=bottom, edgecolor="white", linewidth=0, **look)
            bottom = bottom + heights
        mark(terms, DEGREES, [r.error for r in self.results], markersize=4, label="measured")
        terms.set(xlabel="degree", xticks=DEGREES, ylabel="mean squared error")
        terms.set_ylim(0, 1.15 * terms.dataLim.ymax)
        key_above(terms, ncols=4)

    def draw(self, degree: int, x: float) -> str:
        fits, terms = self.axes
        result = self.results[degree]
        nearest = np.abs(X_TEST - x).argmin()
        x, here = X_TEST[nearest, 0], result.points.iloc[nearest]
        fan = [np.column_stack([X_TEST, fit]) for fit in result.predictions[:FITS_SHOWN]]
        fits.add_collection(LineCollection(fan, alpha=0.6, zorder=1, **ONE_FIT))
        fits.plot(X_TEST, result.predictions.mean(axis=0), **AVERAGE_FIT)
        fits.axvline(x, color=CHOSEN, linewidth=1)
        admit_cut_off(fits, result.predictions[:FITS_SHOWN])
        terms.axvspan(degree - 0.5, degree + 0.5, fill=False, edgecolor=CHOSEN)
        self.draggable(fits, x="x")
        self.draggable(terms, x="degree")
        return (
            f"Degree {degree}, averaged over x: {result}. At x = {x:z.2f} alone, bias² is "
            f"{here.bias_squared:.3f} and variance {here.variance:.3f}."
        )
