"""Answers as Polars frames that know what they cover."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, Any, Self, overload

import polars as pl

from xt_assets.questions.answer import Answer, Caption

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
        sections = {name: Frame.captioned(answer.frame(name), answer.caption) for name in answer.sections}
        frame = Frame.captioned(answer.frame(section), answer.caption)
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

    def grid(self) -> "np.ndarray":
        """The values of a uniform grid. The first row is the right touchline, and the last column the goal attacked."""
        from xt_assets.stages.threat.grids import as_grid

        return as_grid(self._found.values)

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
