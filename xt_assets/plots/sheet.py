"""A picture's page: a title, then rows laid out from the top in inches, then the notes and the credit.

A wide one has the title and the notes in a column at the left, which leaves the drawing its whole height.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, ScaledTranslation

from xt_assets.plots.request import SHAPES, Presentation
from xt_assets.plots.style import MARGIN, SMALL, TEXT, WIDTH, Look, in_force, styled, theme
from xt_assets.plots.text import inches, legible, shorten, wrap
from xt_assets.questions.answer import Caption
from xt_assets.questions.words import covered
from xt_resources.files import replace_file
from xt_resources.storage.seals import sealed
from xt_resources.text import printable, slug

NO_MATRIX = "No xT matrix is used."
NO_XG = "There is no xG yet, as the data has too few shots to fit it."
_PIXELS = 1440  # Across a picture that has no shape.
_COLUMN, _GUTTER = 0.27, 0.4  # The words' share of a wide picture, and the inches beside them.
_LINE = 1.35 / 72  # Inches of a line, for each point of its size.
# The same data gives the same bytes.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_DESCRIBED_AS = {"pdf": "Subject"}
_LOGO_HEIGHT, _LOGO_WIDTH = 0.34, 1.5  # At most, in inches.
# These are for whoever makes the picture, so they go only into its caption.
_FOR_THE_MAKER = re.compile(
    r"(^|\s)--[a-z]|xt\.toml|\bxt (build|evaluate|status)\b|\bthe matrix \S+-[0-9a-f]{10}\b"
)
_MATRIX_HASH = re.compile(r"(?<=\w)-[0-9a-f]{10}\b")
_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Page:
    """What was asked for, and how `fitting` makes the drawing fill it."""

    request: Presentation
    growth: float = 1
    stretch: float = 1
    lead: float = 0  # Inches above a drawing that cannot fill its room.
    is_draft: bool = False


_PLAIN = Page(Presentation())
PAGE: ContextVar[Page] = ContextVar("page", default=_PLAIN)


class Picture(Figure):
    """Keeps its look when a notebook shows or saves it."""

    look: Look
    pixels: int
    title = caption = (
        ""  # The caption has all that the picture rests on. Both go into a saved file's metadata.
    )

    def draw(self, renderer: Any) -> None:
        with styled(self.look):
            super().draw(renderer)

    def savefig(self, *where: Any, **how: Any) -> None:
        ending = (
            Path(str(getattr(where[0], "name", "") if hasattr(where[0], "write") else where[0])).suffix
            if where
            else ""
        )
        if (form := (how.get("format") or ending[1:] or "png").lower()) in ("png", "svg", "pdf"):
            ours = {"Title": self.title, _DESCRIBED_AS.get(form, "Description"): self.caption}
            how["metadata"] = ours | _UNDATED.get(form, {}) | (how.get("metadata") or {})
        with styled(self.look):
            super().savefig(*where, **{"dpi": (self.pixels + 1e-6) / self.get_figwidth()} | how)

    def _repr_png_(self) -> bytes:
        self.savefig(picture := BytesIO(), format="png", dpi=0.55 * self.pixels / self.get_figwidth())
        return picture.getvalue()


class Sheet:
    zoom = 1.0  # Marks are smaller by this on axes that are smaller than a sheet.

    def __init__(self, name: str, title: str, subtitle: str) -> None:
        self.page = PAGE.get()
        asked = self.page.request
        self.shape = SHAPES.get(asked.shape or "")
        self.is_tall = not self.shape  # No shape has the height for a whole upright pitch.
        self.is_wide = asked.shape == "wide"
        self.name = "-".join(
            filter(None, (slug(name)[:120].rstrip("-"), asked.shape, asked.theme))
        )  # Of its file.
        self.width = self.shape.inches * self.page.growth if self.shape else WIDTH
        self.height = self.width * self.shape.pixels[1] / self.shape.pixels[0] if self.shape else 1.0
        self.figure = Picture((self.width, self.height), facecolor=theme.paper)
        self.figure.look, self.figure.pixels = in_force(), self.shape.pixels[0] if self.shape else _PIXELS
        FigureCanvasAgg(self.figure)
        self.stretchy: list[tuple[float, float, float]] = []
        # Once finished: the inches left for the drawing to stretch into, and those that the sheet is short by.
        self.spare = self.lacking = 0.0
        self._narrow_by = 0.0
        self._boxes: dict[Axes, tuple[float, float, float, float]] = {}
        self._from_corner = (
            Affine2D().scale(1, -1)
            + self.figure.dpi_scale_trans
            + ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        )
        # Where the next row begins, and how wide it is.
        self.left, self.top = MARGIN, 0.25
        self.inner = _COLUMN * self.width if self.is_wide else self.width - 2 * MARGIN
        self._head(title, subtitle)
        self._words = self.inner, self.top
        if self.is_wide:
            self.left, self.top = MARGIN + self.inner + _GUTTER, 0.28
            self.inner = self.width - self.left - MARGIN
        self.advance(self.page.lead)

    def _head(self, title: str, subtitle: str) -> None:
        """What the user's own words displace moves down, so that the picture still says what it is of."""
        asked, said = self.page.request, subtitle
        if asked.title:
            said = f"{title.rstrip('.')}. {subtitle}"
        self.figure.title = printable(asked.title or title)
        self._heading = f"{title.rstrip('.')}. {subtitle}"
        self._displaced = "" if asked.subtitle is None else said
        size = (17.5 if self.is_wide else 15.5) * self.page.growth**0.6
        self.paragraph(asked.title or title, size, theme.ink, "bold")
        self.advance(0.08 if self.is_wide else 0.02)
        self.paragraph(said if asked.subtitle is None else asked.subtitle, TEXT)
        self.advance(0.12)

    def advance(self, height: float) -> None:
        self.top += height

    def tall(self, usual: float, least: float, most: float) -> float:
        """The height of a part that can stretch to fill a shape."""
        if not self.shape:
            return usual
        self.stretchy.append((usual, min(least, most), most))
        self._narrow_by = max(self._narrow_by, least / most - 1)
        return min(max(usual * self.page.stretch, least), most)

    def rows(self, count: float, usual: float, least: float) -> float:
        """The height of each row of a list."""
        return self.tall(count * usual, count * least, count * usual * 1.7) / count if count else usual

    def columns(
        self, parts: Sequence[_Part], narrowest: float, length: Callable[[_Part], int] = lambda _: 1
    ) -> Iterator[Sequence[_Part]]:
        """Shares a long list among as many columns as there is room for. Each is the sheet while it is drawn."""
        left, inner, top, ends = self.left, self.inner, self.top, []
        count = max(min(int((inner + _GUTTER) // (narrowest + _GUTTER)), len(parts)), 1)
        lengths = np.array([length(part) for part in parts])
        places = (np.cumsum(lengths) - lengths / 1.9) * count // lengths.sum()
        self.inner = (inner + _GUTTER) / count - _GUTTER
        for at in range(count):
            self.left, self.top = left + at * (self.inner + _GUTTER), top
            yield [part for part, place in zip(parts, places, strict=True) if place == at]
            ends.append(self.top)
        self.left, self.inner, self.top = left, inner, max(ends)

    def settle(self) -> None:
        """Puts every axes in its place, so that things in it can be measured."""
        if not self.shape:
            self.figure.set_figheight(self.top)
        width, height = self.figure.get_size_inches()
        for axes, (left, top, wide, tall) in self._boxes.items():
            axes.set_position((left / width, 1 - (top + tall) / height, wide / width, tall / height))

    def write(self, left: float, down: float, text: str, **look: Any) -> None:
        """In the current row, `left` from the margin and `down` from the row's top."""
        self.figure.text(self.left + left, self.top + down, text, transform=self._from_corner, **look)

    def squeeze(self, left: float, down: float, text: str, room: float, size: float, **look: Any) -> None:
        """Writes a long name a little smaller, and cuts it short only if that is not enough."""
        weight = look.get("weight", "normal")
        needs = inches(legible(text[:200]), size, weight) + 0.01
        size *= min(max(room / needs, 0.75), 1)
        self.write(left, down, shorten(text, room, size, weight), size=size, **look)

    def line(self, lefts: Sequence[float], downs: Sequence[float], **look: Any) -> None:
        """Through points of the current row."""
        x, y = np.add(self.left, lefts), np.add(self.top, downs)
        self.figure.add_artist(Line2D(x, y, transform=self._from_corner, **look))

    def rule(self, down: float = 0, left: float = 0, width: float | None = None) -> None:
        self.line((left, left + (width or self.inner)), (down, down), color=theme.faint, lw=0.7)

    def paragraph(self, text: str, size: float = SMALL, colour: str = "", weight: str = "normal") -> None:
        for line in wrap(_MATRIX_HASH.sub("", text), self.inner, size, weight):
            self.write(0, size / 72, line, size=size, color=colour or theme.muted, weight=weight)
            self.advance(_LINE * size)

    def heading(
        self, text: str, left: float = 0, width: float | None = None, colour: str = "", align: str = "left"
    ) -> None:
        """Takes the first quarter inch of the current row."""
        look = {"weight": "bold", "color": theme.written(colour or theme.ink), "ha": align}
        self.squeeze(left, 0.17, _MATRIX_HASH.sub("", text), width or self.inner, TEXT, **look)

    def aside(self, text: str) -> None:
        """Write a small line in the middle of a row of its own."""
        self.write(self.inner / 2, 0.11, text, size=SMALL, color=theme.muted, ha="center")
        self.advance(0.2)

    def versus(self, sides: Sequence[tuple[str, str, str]]) -> None:
        """Head each half of the sheet with a team, in its colour, over a line about it."""
        half = self.inner / 2
        for (team, colour, line), left, align in zip(
            sides, (half - 0.2, half + 0.2), ("right", "left"), strict=True
        ):
            self.heading(team, left, half - 0.3, colour, align)
            self.write(left, 0.36, line, ha=align, size=9.5)
        self.advance(0.36)

    def figures(self, named: Mapping[str, str]) -> None:
        """A row of large figures, each over its name."""
        for at, (name, figure) in enumerate(named.items()):
            middle = self.inner / 2 + (at + 0.5 - len(named) / 2) * min(self.inner / len(named), 1.7)
            self.write(middle, 0.27, figure, size=18, weight="bold", ha="center")
            self.write(middle, 0.46, name, size=SMALL, color=theme.muted, ha="center")
        self.advance(0.58)

    def axes(self, left: float, down: float, width: float, height: float) -> Axes:
        """In the current row. Call `advance` and `settle` before measuring anything in it."""
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes[axes] = (self.left + left, self.top + down, width, height)
        return axes

    def fit_pitch(self, axes: Axes, across: float, down: float) -> float:
        """Return the points to the metre of a pitch of this size that has been drawn on the axes."""
        return 72 * self._boxes[axes][2] / across

    def key(self, entries: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
        """A legend, from each entry's label and the look of its line or marker."""
        labels = [shorten(label, self.inner - 0.6, 9.5) for label, _ in entries]
        handle = 1.4 if all(look.get("ls") == "" for _, look in entries) else 2.2
        widths = [inches(label, 9.5) + 0.25 + handle * 9.5 / 72 for label in labels]
        handles: list[Artist] = [Line2D([], [], **look) for _, look in entries]
        while labels:
            fit = max(int((np.cumsum(widths) <= self.inner + 0.15).sum()), 1)
            self.figure.legend(
                handles[:fit],
                labels[:fit],
                loc="center left",
                bbox_to_anchor=(self.left, self.top + 0.13),
                bbox_transform=self._from_corner,
                ncols=fit,
                fontsize=9.5,
                borderpad=0,
                borderaxespad=0,
                handlelength=handle,
                handletextpad=0.5,
                columnspacing=1.3,
            )
            self.advance(0.26)
            handles, labels, widths = handles[fit:], labels[fit:], widths[fit:]

    def colour_key(
        self, colours: ScalarMappable, label: str, tick: Callable[[float], str], **bar: Any
    ) -> None:
        above = 0.24 if label else 0.06
        self.write(self.inner / 2, 0.17, label, size=9.5, color=theme.muted, ha="center")
        axes = self.axes(self.inner / 2 - 2.2, above, 4.4, 0.1)
        drawn = self.figure.colorbar(colours, axes, orientation="horizontal", **bar)
        drawn.ax.xaxis.set_major_formatter(lambda value, _: tick(value))
        axes.minorticks_off()
        axes.spines["outline"].set_visible(False)
        self.advance(above + 0.36)

    def finish(self, caption: Caption, *notes: str, basis: str = "", covers: str = "Covers") -> "Sheet":
        """Every picture ends with what it covers and a line of credit. Its `basis` is only in the caption."""
        extent = (
            f"{covers} {covered(caption.held)}".replace(" are held", " are in the data")
            if caption.held
            else ""
        )
        basis = basis or (f"Matrix: {caption.matrix_id}." if caption.matrix_id else NO_MATRIX)
        return self.end([*notes, *caption.notes, extent], caption, basis)

    def end(
        self, notes: Sequence[str], caption: Caption, basis: str, size: float = 8, least: float = 0
    ) -> "Sheet":
        """With the small print at the foot of a sheet that is at `least` so tall."""
        drawn_to = self.top
        self.left, (self.inner, headed_to) = MARGIN, self._words
        whole = (self._heading, *notes, basis, caption.credit, theme.credit)
        self.figure.caption = printable(" ".join(each.strip() for each in whole if each))
        sentences = re.split(r"(?<=\.) (?=[A-Z-])", " ".join(filter(None, notes)))
        said = " ".join([self._displaced, *(each for each in sentences if not _FOR_THE_MAKER.search(each))])
        credit = " ".join(
            f"{each.removesuffix('.')}." for each in (caption.data_credit, theme.credit) if each
        )
        foot = [(text.strip(), size, theme.muted, "normal") for text in (said, credit) if text.strip()]
        foot += [(theme.byline, size + 1, theme.ink, "bold")] * bool(theme.byline)
        tall = (
            0.32
            + (0 if theme.logo is None else _LOGO_HEIGHT + 0.06)
            + sum(
                0.04 + _LINE * points * len(wrap(text, self.inner, points, weight))
                for text, points, _, weight in foot
            )
        )
        if self.shape:
            self.top = self.height - tall
            self.spare = (self.height - 0.2 if self.is_wide else self.top) - drawn_to
            self.lacking = max(-self.spare, (headed_to - self.top) / 2, self._narrow_by * self.height)
        else:
            self.top = max(drawn_to, least - tall)
        self.rule(0.08)
        self.advance(0.12)
        for paragraph in foot:
            self.advance(0.04)
            self.paragraph(*paragraph)
        self._logo()
        self.advance(0.2)
        self.settle()
        return self

    def _logo(self) -> None:
        if theme.logo is not None:
            width = min(_LOGO_HEIGHT * theme.logo.width / theme.logo.height, _LOGO_WIDTH)
            axes = self.axes(0, 0.06, width, _LOGO_HEIGHT)
            axes.imshow(theme.logo)
            axes.set_axis_off()
            self.advance(_LOGO_HEIGHT + 0.06)

    def save(self, path: Path) -> None:
        """As PNG, SVG or PDF, by the file's ending."""
        form, picture = path.suffix[1:].lower(), BytesIO()
        self.figure.savefig(picture, format=form)
        replace_file(path, sealed(picture.getvalue()), durable=False)
