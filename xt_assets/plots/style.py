"""The look of every picture. Drawings read it from `theme`, which is whichever is in force."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

import matplotlib.style
from matplotlib import colormaps
from matplotlib.colors import Colormap, LinearSegmentedColormap
from PIL.Image import Image

from xt_assets.plots.colours import (
    WORDS,
    apart_from,
    contrast,
    ink_on,
    is_dark,
    least_contrast,
    mixed,
    readable,
)
from xt_assets.questions.charts.player import MOVE_NAMES

MARKERS = "osD^vPX"
FONT = "DejaVu Sans"  # It comes with Matplotlib, and stands in for the letters that another lacks.

# In inches and points. A narrow sheet keeps the text legible on a phone.
WIDTH, MARGIN = 7.2, 0.3
INNER = WIDTH - 2 * MARGIN
TEXT, SMALL = 10.5, 9.0


@dataclass(frozen=True)
class Look:
    paper: str = "#ffffff"
    ink: str = "#1b1f24"
    # Okabe and Ito's colours, which stay apart under each kind of colour blindness.
    series: Sequence[str] = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9")
    accent: str = "#d55e00"  # What is set against the main colour, such as the away team.
    bars: str = "#56b4e9"
    amounts: Colormap = field(default_factory=lambda: colormaps["YlGnBu"])
    differences: Colormap = field(default_factory=lambda: colormaps["RdBu"])
    font: str = FONT
    byline: str = ""
    credit: str = ""
    logo: Image | None = None
    teams: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By each name that the data has.

    @property
    def main(self) -> str:
        return self.series[0]

    @cached_property
    def muted(self) -> str:
        return self.written(self.tint(0.72))

    @property
    def faint(self) -> str:
        return self.tint(0.16)

    @property
    def moves(self) -> dict[str, str]:
        return dict(zip(MOVE_NAMES, self.series, strict=False))

    def tint(self, share: float) -> str:
        """The paper, with this share of ink."""
        return mixed(self.paper, self.ink, share)

    def written(self, colour: str) -> str:
        """Words need more contrast than lines do."""
        return readable(colour, self.paper, WORDS)

    def ramp(self, colour: str) -> Colormap:
        """From next to nothing, through a colour, to its strongest."""
        strong = readable(colour, self.paper, 3.5)
        shades = mixed(self.paper, colour, 0.05), strong, mixed(strong, ink_on(self.paper), 0.6)
        steps: Any = list(zip((0, 0.65, 1), shades, strict=True))
        return LinearSegmentedColormap.from_list("", steps)

    def opposed(self, low: str, high: str) -> Colormap:
        """From one colour, through the paper, to another."""
        below, above = self.ramp(low), self.ramp(high)
        steps: Any = [below(0.8), below(0.4), self.tint(0.03), above(0.4), above(0.8)]
        return LinearSegmentedColormap.from_list("", steps)

    def kit(self, team: str) -> list[str]:
        """The colours that the theme gives a team, with any that the background would hide last."""
        own = sorted(
            self.teams.get(team, ()),
            key=lambda colour: contrast(colour, self.paper) < least_contrast(self.paper),
        )
        return [readable(colour, self.paper) for colour in own]

    def colour_of(self, team: str) -> str:
        return (self.kit(team) or [self.main])[0]

    def amounts_of(self, team: str) -> Colormap:
        return self.ramp(self.colour_of(team)) if self.kit(team) else self.amounts

    def sides(self, home: str, away: str) -> tuple[str, str]:
        """In a clash the away team changes, as on the pitch, unless it alone has colours of its own."""
        spare = [*self.series, self.ink]
        if self.kit(away) and not self.kit(home):
            return apart_from([self.colour_of(away)], [self.main, self.accent, *spare]), self.colour_of(away)
        first = self.colour_of(home)
        return first, apart_from(
            [first], [*self.kit(away), *[self.ink] * bool(self.kit(away)), self.accent, *spare]
        )


LIGHT = Look()
DARK = Look(
    "#12161c",
    "#eef1f4",
    ("#4aa8e8", "#f0b030", "#2fbf93", "#dd8fbb", "#f5793a", "#b9e0f7"),
    "#f5793a",
    "#2d7fb8",
    LinearSegmentedColormap.from_list("", ["#171e28", "#1d3f66", "#1f7096", "#2fa5a9", "#8fd6a4", "#f5f7c0"]),
    LinearSegmentedColormap.from_list("", ["#ffab85", "#b8502a", "#1c222a", "#2a72a8", "#9ad4fa"]),
)
_IN_FORCE: ContextVar[Look] = ContextVar("look", default=LIGHT)


class _InForce:
    def __getattr__(self, name: str) -> Any:
        return getattr(_IN_FORCE.get(), name)


theme = cast("Look", _InForce())


def in_force() -> Look:
    return _IN_FORCE.get()


def _settings(look: Look) -> dict[str, Any]:
    return {
        # A name such as $x^$ is not a formula.
        "text.parse_math": False,
        # So that text is as wide at any resolution as it was measured to be.
        "text.hinting": "no_hinting",
        "font.size": TEXT,
        "font.family": [look.font] * (look.font != FONT) + ["sans-serif"],
        "font.sans-serif": [FONT, "Verdana", "Arial"],
        "text.color": look.ink,
        "figure.facecolor": look.paper,
        "axes.facecolor": "none",
        "axes.edgecolor": look.muted,
        "axes.labelcolor": look.muted,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": look.tint(0.2 if is_dark(look.paper) else 0.14),
        "grid.linewidth": 0.6,
        "xtick.color": look.muted,
        "ytick.color": look.muted,
        "xtick.labelsize": 9.5,
        "ytick.labelsize": 9.5,
        "legend.frameon": False,
        "svg.fonttype": "none",
        "pdf.fonttype": 42,  # So that a PDF's text can be searched and copied.
        # The same data gives the same bytes.
        "svg.hashsalt": "xt",
    }


@contextmanager
def styled(look: Look = LIGHT) -> Iterator[None]:
    """The user's own matplotlibrc is set aside, as it could send names through TeX."""
    before = _IN_FORCE.set(look)
    try:
        with matplotlib.style.context(["default", _settings(look)]):
            yield
    finally:
        _IN_FORCE.reset(before)
