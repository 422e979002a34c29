"""Answers as Polars frames that know what they cover."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

import polars as pl

from xt_assets.questions.answer import Answer, Caption
from xt_resources.errors import UsageError, XtError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd

    from xt_assets.questions.matrices.matrix import Found
    from xt_assets.questions.own_data.own_moves import Coordinates


class Frame(pl.DataFrame):
    """A Polars frame that is shown with its caption. What you derive from it is a plain frame."""

    caption: Caption = Caption("")
    """What the rows cover, the minutes bar, the matrix, any notes, and the credit."""
    sections: Mapping[str, "Frame"] = {}
    """Every table of an answer that has several, by name."""

    @classmethod
    def captioned(cls, rows: pl.DataFrame, caption: Caption) -> Self:
        frame = cls(rows)
        frame.caption = caption
        return frame

    @staticmethod
    def of(answer: Answer, section: str | None = None) -> "Frame":
        sections = {
            name: Frame.captioned(answer.frame(name), answer.caption_of(name)) for name in answer.sections
        }
        frame = Frame.captioned(
            answer.frame(section), answer.caption if section is None else answer.caption_of(section)
        )
        frame.sections = sections
        return frame

    @classmethod
    def _from_pydf(cls, py_df: Any) -> Any:
        # Some of Polars' methods would give a `Frame`, though the caption may not be true of their rows.
        return pl.DataFrame._from_pydf(py_df)

    def __str__(self) -> str:
        beneath = replace(self.caption, cautions=())
        return "\n".join((*self.caption.cautions, super().__str__(), str(beneath))).rstrip()

    def _repr_html_(self, **how: Any) -> str:
        lines = "<br>".join(map(escape, str(replace(self.caption, cautions=())).splitlines()))
        above = "".join(f"<p><b>{escape(caution)}</b></p>" for caution in self.caption.cautions)
        return f"{above}{super()._repr_html_(**how)}<p><small>{lines}</small></p>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Polars would pickle the rows alone."""
        return _restore, (type(self), self.clone(), {k: v for k, v in vars(self).items() if k != "_df"})


def _restore(kind: type[Frame], rows: pl.DataFrame, attributes: dict[str, Any]) -> Frame:
    frame = kind(rows)
    vars(frame).update(attributes)
    return frame


class Matrix(Frame):
    """A row for each zone, as `xt matrix show --format csv`. It values moves, and needs no home to do so."""

    _found: "Found"

    @classmethod
    def of_found(cls, found: "Found") -> Self:
        matrix = cls.captioned(
            found.parts.zones.sort("zone"), Caption(found.title, also_credits=[found.credit])
        )
        matrix._found = found
        return matrix

    @property
    def id(self) -> str:
        """Values compare only under one id."""
        return self._found.values.id

    def grid(self, along: int | None = None, across: int | None = None) -> "np.ndarray":
        """Give the values on a uniform grid, as `across` rows. Default: the matrix's own grid, or else 16 by 12.

        The first row is the right touchline, and the last column is at the goal attacked.
        """
        from xt_assets.stages.threat.grids import as_grid

        values = self._found.values
        if along is None and across is None:
            return as_grid(values, values.zones.grid_shape or (16, 12))
        if not (isinstance(along, int) and isinstance(across, int) and along > 0 and across > 0):
            raise UsageError("Give the grid as two whole numbers, such as grid(16, 12).")
        return as_grid(values, (along, across))

    def compare(self, other: "Matrix") -> Frame:
        """Give the other's xT less this one's for each part of the pitch. `sections["summary"]` sums that up."""
        from xt_assets.stages.threat.compare import compare, summarise

        if not isinstance(other, Matrix):
            raise UsageError(f"A matrix is needed to compare with, not {type(other).__name__}.")
        a, b = self._found, other._found
        caption = Caption(f"a: {a.title}; b: {b.title}", also_credits=[a.credit, b.credit])
        zones = Frame.captioned(compare(a.parts.zones, b.parts.zones), caption)
        zones.sections = {"summary": Frame.captioned(pl.DataFrame([summarise(zones)]), caption)}
        return zones

    def save(self, file: str | Path) -> Path:
        """Write the whole matrix as JSON, for `xt.matrix` or `xt matrix import`. Only a saved matrix is replaced."""
        from xt_resources.files import replace_file
        from xt_resources.storage.home import is_stored_matrix

        path = Path(file).expanduser()
        if path.suffix.lower() != ".json":
            raise UsageError("A matrix is saved as .json. For CSV use write_csv, or save its grid().")
        if path.exists() and not is_stored_matrix(path):
            raise XtError(f"{path} is not a matrix that xt saved, so it is left alone. Choose another name.")
        replace_file(path, self._found.parts.to_json().encode())
        return path

    def plot(self, *, ax: Any = None, **style: Any) -> Any:  # type: ignore[override]
        """Draw the matrix with its values, as `xt.plot.matrix` does."""
        from expected_threat.plot import matrix

        return matrix(self, ax=ax, **style)

    @overload
    def rate(
        self, moves: pl.DataFrame | pl.LazyFrame, coordinates: "Coordinates" = ..., clip: bool = ...
    ) -> pl.Series: ...

    @overload
    def rate(
        self, moves: "pd.DataFrame", coordinates: "Coordinates" = ..., clip: bool = ...
    ) -> "pd.Series": ...

    def rate(self, moves: Any, coordinates: "Coordinates" = "metres", clip: bool = False) -> Any:
        """For each row, the xT at `end_x`, `end_y` less that at `start_x`, `start_y`, whether or not it came off.

        Every team attacks towards high x. In `metres` the pitch is 105 x 68, and y = 0 is the attack's right
        touchline; `opta`, `wyscout` and `statsbomb` are those providers' own. A row that lacks a coordinate has no
        value. A point off the pitch is refused, or with `clip` moved onto its edge.

        If the frame says how the ball travelled, a matrix that knows arrivals uses it: by `start_arrival` and
        `end_arrival`, by columns of `actions` such as `is_cross` and `restart`, or by SPADL's `type_id`.

        A pandas frame gives a pandas Series with the same index.
        """
        from xt_assets.questions.own_data.own_frames import is_pandas
        from xt_assets.questions.own_data.own_moves import rate_moves

        values = rate_moves(self._found.values, moves, coordinates, clip)
        return values.to_pandas().set_axis(moves.index) if is_pandas(moves) else values
