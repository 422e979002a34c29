"""A plot's page: a title, then rows laid out from the top in inches, then the notes and the credit."""

from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import numpy as np
import textalloc
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, ScaledTranslation

from xt_assets.plots.style import INK, INNER, MARGIN, MUTED, PAPER, SMALL, TEXT, WIDTH, styled
from xt_assets.plots.text import inches, shorten, wrap
from xt_assets.questions.answer import Caption
from xt_assets.questions.words import covered
from xt_resources.files import replace_file
from xt_resources.storage.seals import sealed
from xt_resources.text import slug

NO_MATRIX = "No xT matrix is used."
NO_XG = "There is no xG yet, as the home holds too few shots to fit it."
# The same data gives the same bytes.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


class Picture(Figure):
    """Keeps its look when a notebook shows or saves it."""

    @styled()
    def savefig(self, *where: Any, **how: Any) -> None:
        super().savefig(*where, **how)

    def _repr_png_(self) -> bytes:
        self.savefig(picture := BytesIO(), format="png", dpi=110)
        return picture.getvalue()


class Sheet:
    def __init__(self, name: str, title: str, subtitle: str) -> None:
        self.name = slug(name)[:120].rstrip("-")  # For its file.
        self.notices: Sequence[str] = ()  # For whoever asked, and not for the picture's readers.
        self.figure = Picture((WIDTH, 1), facecolor=PAPER)
        FigureCanvasAgg(self.figure)
        self.top = 0.25  # Where the next row begins.
        self._boxes: dict[Axes, tuple[float, float, float, float]] = {}
        self._from_corner = (
            Affine2D().translate(MARGIN, 0).scale(1, -1)
            + self.figure.dpi_scale_trans
            + ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        )
        self.paragraph(title, 15.5, INK, "bold")
        self.advance(0.02)
        self.paragraph(subtitle, TEXT)
        self.advance(0.12)

    def advance(self, height: float) -> None:
        self.top += height
        self.figure.set_figheight(self.top)
        for axes, (left, top, width, tall) in self._boxes.items():
            axes.set_position(
                ((MARGIN + left) / WIDTH, 1 - (top + tall) / self.top, width / WIDTH, tall / self.top)
            )

    def write(self, left: float, down: float, text: str, **look: Any) -> None:
        """In the current row, `left` from the margin and `down` from the row's top."""
        self.figure.text(left, self.top + down, text, transform=self._from_corner, **look)

    def paragraph(
        self,
        text: str,
        size: float = SMALL,
        colour: str = MUTED,
        weight: str = "normal",
        width: float = INNER,
    ) -> None:
        for line in wrap(text, width, size, weight):
            self.write(0, size / 72, line, size=size, color=colour, weight=weight)
            self.advance(1.35 * size / 72)

    def heading(self, text: str, left: float = 0, width: float = INNER, colour: str = INK) -> None:
        """Takes the first quarter inch of the current row."""
        self.write(left, 0.17, shorten(text, width, TEXT, "bold"), weight="bold", color=colour)

    def axes(self, left: float, down: float, width: float, height: float) -> Axes:
        """In the current row. Call `advance` before measuring anything in it."""
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes[axes] = (left, self.top + down, width, height)
        return axes

    def key(self, entries: Sequence[tuple[str, Mapping[str, Any]]]) -> None:
        """A legend, from each entry's label and the look of its line or marker."""
        labels = [shorten(label, INNER - 0.6, 9.5) for label, _ in entries]
        widths = [inches(label, 9.5) + 0.55 for label in labels]
        handles: list[Artist] = [Line2D([], [], **look) for _, look in entries]
        while labels:
            fit = max(int((np.cumsum(widths) <= INNER + 0.15).sum()), 1)
            self.figure.legend(
                handles[:fit],
                labels[:fit],
                loc="center left",
                bbox_to_anchor=(0, self.top + 0.13),
                bbox_transform=self._from_corner,
                ncols=fit,
                fontsize=9.5,
                borderpad=0,
                borderaxespad=0,
                handlelength=2.2,
                handletextpad=0.5,
                columnspacing=1.3,
            )
            self.advance(0.26)
            handles, labels, widths = handles[fit:], labels[fit:], widths[fit:]

    def colour_key(
        self, colours: ScalarMappable, label: str, tick: Callable[[float], str], **bar: Any
    ) -> None:
        self.write(INNER / 2, 0.18, label, size=9.5, color=MUTED, ha="center")
        axes = self.axes(INNER / 2 - 2.2, 0.26, 4.4, 0.11)
        drawn = self.figure.colorbar(colours, axes, orientation="horizontal", **bar)
        drawn.ax.xaxis.set_major_formatter(lambda value, _: tick(value))
        axes.minorticks_off()
        axes.spines["outline"].set_visible(False)
        self.advance(0.68)

    def noting(self, notices: Sequence[str]) -> "Sheet":
        self.notices = notices
        return self

    def finish(
        self, caption: Caption, *notes: str, basis: str = NO_MATRIX, covers: str = "Covers"
    ) -> "Sheet":
        """Every picture ends with what it covers, the matrix that is its `basis`, and the credit for that data."""
        self.advance(0.1)
        extent = f"{covers} {covered(caption.held)}" if caption.held else ""
        for note in (*notes, *caption.notes, extent, basis, caption.credit):
            self.paragraph(note, 8.5)
        self.advance(0.2)
        return self

    def save(self, path: Path) -> None:
        """As PNG, SVG or PDF, by the file's ending."""
        form, picture = path.suffix[1:].lower(), BytesIO()
        self.figure.savefig(picture, format=form, metadata=_UNDATED.get(form))
        replace_file(path, sealed(picture.getvalue()), durable=False)


def label_points(
    axes: Axes,
    x: np.ndarray,
    y: np.ndarray,
    areas: np.ndarray,
    labels: Sequence[str],
    lines: Sequence[np.ndarray] = (),
) -> None:
    """Names the first markers from the nearest free space, with a line back to each.

    Labels also keep off `lines`, each a row of x over a row of y.
    """
    radii = np.sqrt(areas) / 2 * axes.figure.dpi / 72
    keep_off: dict[str, Any] = (
        {"x_lines": [x for x, _ in lines], "y_lines": [y for _, y in lines]} if lines else {}
    )
    _, _, texts, _ = textalloc.allocate(
        axes,
        x[: len(labels)],
        y[: len(labels)],
        [shorten(label, 1.9, SMALL) for label in labels],
        x_scatter=x,
        y_scatter=y,
        scatter_sizes=radii,
        text_scatter_sizes=radii[: len(labels)],
        textsize=SMALL,
        textcolor=INK,
        linecolor=INK,
        linewidth=0.6,
        plot_kwargs={"zorder": 3.5},
        va="bottom",
        margin=0.004,
        min_distance=0.005,
        max_distance=0.3,
        nbr_candidates=1200,
        avoid_label_lines_overlap=True,
        avoid_crossing_label_lines=True,
        **keep_off,
    )
    for text in cast("list[Artist]", texts):
        text.set(zorder=6, bbox={"facecolor": PAPER, "alpha": 0.85, "linewidth": 0, "pad": 0.8})
