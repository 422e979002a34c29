"""The one look of every plot."""

from collections.abc import Iterator
from contextlib import contextmanager

import matplotlib.style

INK, MUTED, FAINT, PAPER = "#1b1f24", "#59616b", "#d9dde2", "#ffffff"
# Okabe and Ito's colours, which stay apart under each kind of colour blindness.
BLUE, ORANGE, GREEN, RED, PINK, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
SERIES = (BLUE, ORANGE, GREEN, PINK, RED, SKY)
MARKERS = "osD^vP"
SIDES = (BLUE, RED)  # Home and away.
MOVES = {"pass": BLUE, "carry": ORANGE, "take_on": GREEN}
MOVE_NAMES = {"pass": "Passes", "carry": "Carries", "take_on": "Take-ons"}
AMOUNTS, DIFFERENCES = "YlGnBu", "RdBu"

# In inches and points. A narrow sheet keeps the text legible on a phone.
WIDTH, MARGIN = 7.2, 0.3
INNER = WIDTH - 2 * MARGIN
TEXT, SMALL = 10.5, 9.0

_SETTINGS = {
    # A name such as $x^$ is not a formula.
    "text.parse_math": False,
    "font.size": TEXT,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "pdf.fonttype": 42,  # So that a PDF's text can be searched and copied.
    # The same data gives the same bytes.
    "svg.hashsalt": "xt",
}


@contextmanager
def styled() -> Iterator[None]:
    """Also a decorator. The user's own matplotlibrc is set aside, as it could send names through TeX."""
    with matplotlib.style.context(["default", _SETTINGS]):
        yield
