"""One colour a concept, the same in every lesson. Okabe and Ito's colour-blind-safe hues."""

from colorsys import hls_to_rgb, rgb_to_hls

POSITIVE = "#D55E00"  # vermilion
NEGATIVE = "#0072B2"  # blue
TRAINING = "#009E73"  # green
VALIDATION = "#E69F00"  # orange
TEST = "#CC79A7"  # purple
CHOSEN = "#000000"  # whatever a control points at
GUIDE = "#767676"  # baselines, diagonals and other things to compare with
FAINT = "#D9D9D9"

# Models or methods side by side. Pair each colour with its line style or marker.
SERIES = ("#332288", "#56B4E9", "#882255", "#999933", "#44AA99")
LINE_STYLES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)))
MARKERS = ("o", "s", "^", "D", "v")

# Classes in sorted order, so that "no" or 0 is blue and "yes" or 1 is vermilion.
CLASSES = (NEGATIVE, POSITIVE, "#F0E442", *SERIES)


def on_dark(colour: str) -> str:
    """What "#rrggbb" becomes in the dark theme: greys and tints swap ends, and hues stay."""
    hue, lightness, saturation = rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:])))
    if saturation < 0.1 or lightness > 0.8:
        lightness = 0.067 + 0.866 * (1 - lightness) ** 0.85
    else:
        lightness = max(lightness, 0.62 if 0.6 < hue < 0.95 else 0.45)  # violets look darkest
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, saturation)).hex()
