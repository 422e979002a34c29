"""A sheet that draws one pitch on a user's own Matplotlib axes.

The keys and the credit stand beneath the pitch but inside the axes' box, so that no layout can cut them off.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.transforms import ScaledTranslation

from xt_assets.plots.sheet import PAGE, Sheet
from xt_assets.plots.style import INNER, SMALL, TEXT, theme
from xt_assets.plots.text import legible, shorten, wrap
from xt_assets.questions.answer import Caption

_FOOT, _LINE = 0.8, 0.13  # Inches: the room beneath the pitch, and a line of small print.
_USUAL_HEIGHT = 4.4  # Inches of a pitch on a sheet.
_FINE = 6.5  # Points.


class OnAxes(Sheet):
    def __init__(self, axes: Axes, title: str) -> None:
        self.page, self.shape, self.top, self._axes = PAGE.get(), None, 0.0, axes
        self.figure: Any = axes.figure.figure  # The whole figure, even from within a subfigure.
        if layout := self.figure.get_layout_engine():
            layout.execute(self.figure)  # Or the axes would be measured before they have their size.
        box = axes.get_position(original=True).transformed(axes.figure.transSubfigure)
        self.inner, self._height = box.width / self.figure.dpi, box.height / self.figure.dpi
        self.is_tall = self._height > 1.3 * self.inner
        self._entries: list[tuple[str, Mapping[str, Any]]] = []
        self._lines: list[str] = []
        self._foot = min(_FOOT, self._height / 3)
        self._free = self._foot  # How much of it is still empty.
        self.zoom = min(self.inner / INNER, (self._height - self._foot) / _USUAL_HEIGHT, 1)
        lines = wrap(self.page.request.title or title, self.inner, TEXT, "bold")
        # The title was made with the axes, so it has their owner's settings, under which a name could be a formula.
        axes.set_title(
            "\n".join(lines), size=TEXT, weight="bold", color=theme.ink, parse_math=False, usetex=False
        )

    def axes(self, left: float, down: float, width: float, height: float) -> Axes:
        return self._axes

    def fit_pitch(self, axes: Axes, across: float, down: float) -> float:
        scale = min(self.inner / across, (self._height - self._foot) / down)
        (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
        # The lines of a pitch that is cut short would otherwise run on through the keys.
        shown = Rectangle((left, bottom), right - left, top - bottom, transform=axes.transData)
        for marking in (*axes.lines, *axes.patches, *axes.collections):
            marking.set_clip_path(shown)
        axes.set_ylim(bottom - self._foot / scale, top)
        return 72 * scale

    def settle(self) -> None:
        """Leave the axes where their owner put them."""

    def key(self, entries: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
        self._entries += entries

    def versus(self, sides: Sequence[tuple[str, str, str]]) -> None:
        for (team, colour, line), (x, align) in zip(sides, ((0.48, "right"), (0.52, "left")), strict=True):
            text = f"{shorten(team, self.inner / 2.3, SMALL)}\n{line}"
            look = {"size": SMALL * self.zoom**0.5, "color": theme.written(colour), "ha": align, "va": "top"}
            self._axes.text(x, 0.96, text, look, transform=self._axes.transAxes)

    def figures(self, named: Mapping[str, str]) -> None:
        self._lines.append(", ".join(f"{name}: {figure}" for name, figure in named.items()))

    def aside(self, text: str) -> None:
        self._small_print(".  ".join([*self._lines, text]), _FINE + 1)

    def _above_foot(self, inches: float) -> Any:
        return self._axes.transAxes + ScaledTranslation(0, inches, self.figure.dpi_scale_trans)

    def _small_print(self, text: str, size: float = _FINE) -> None:
        for line in wrap(text, self.inner, size):
            look = {"size": size, "color": theme.muted, "ha": "center", "va": "top"}
            self._axes.text(0.5, 0, line, look, transform=self._above_foot(self._free))
            self._free -= _LINE * size / (_FINE + 1)

    def colour_key(
        self, colours: ScalarMappable, label: str, tick: Callable[[float], str], **bar: Any
    ) -> None:
        tall = 0.06 / self._height
        axes = self._axes.inset_axes((0.2, 0, 0.6, tall), transform=self._above_foot(self._free - 0.07))
        self.figure.colorbar(colours, axes, orientation="horizontal", **bar)
        axes.xaxis.set_major_formatter(lambda value, _: tick(value))
        axes.tick_params(labelsize=_FINE, length=2, pad=1)
        axes.minorticks_off()
        axes.spines["outline"].set_visible(False)
        self._free -= 0.22
        self._small_print(label)

    def finish(self, caption: Caption, *notes: str, basis: str = "", covers: str = "") -> Sheet:
        """End with the key and the credit. There is no room for notes."""
        if self._entries:
            self._axes.legend(
                [Line2D([], [], **look) for _, look in self._entries],
                [legible(label) for label, _ in self._entries],
                loc="upper center",
                bbox_to_anchor=(0.5, 0),
                bbox_transform=self._above_foot(self._free - 0.04),
                ncols=len(self._entries),
                fontsize=_FINE + 1,
                borderpad=0,
                borderaxespad=0,
                columnspacing=0.8,
                handletextpad=0.3,
            )
            self._free -= 0.25
        self._small_print(caption.data_credit)
        return self
