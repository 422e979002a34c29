"""A matrix: whole, as rows of the four published tables, or just what valuing an action needs."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_resources.frames import conform, empty, polars_schema
from xt_resources.settings.models import Recipe
from xt_resources.tables.threat import ARRIVAL_COLUMNS, XT_HORIZONS, XT_MATRICES, XT_RECIPES, XT_TRANSITIONS
from xt_resources.zones import Zones

TABLES = (XT_MATRICES, XT_TRANSITIONS, XT_HORIZONS, XT_RECIPES)
_BOUNDS = ["x0", "x1", "y0", "y1"]


def zone_rows(zones: Zones) -> pl.DataFrame:
    return pl.DataFrame(dict(zip(_BOUNDS, zones.bounds, strict=True))).with_row_index("zone")


class Parts(NamedTuple):
    """The rows of any number of matrices."""

    zones: pl.DataFrame
    transitions: pl.DataFrame
    horizons: pl.DataFrame
    recipes: pl.DataFrame

    @classmethod
    def together(cls, matrices: Iterable["Parts"]) -> "Parts":
        # In the order of the tables' keys, which spares sorting their rows.
        in_order = sorted(matrices, key=lambda each: each.recipes["matrix_id"].to_list())
        return cls(*map(pl.concat, zip(map(empty, TABLES), *in_order, strict=True)))

    def named(self, matrix_id: str, recipe: str, scope: str) -> "Parts":
        """Also fills in the parts that the matrix lacks."""
        names = {"matrix_id": pl.lit(matrix_id), "recipe": pl.lit(recipe), "scope": pl.lit(scope)}
        return Parts(
            *(
                conform(table, pl.concat([empty(table), frame], how="diagonal_relaxed").with_columns(**names))
                for table, frame in zip(TABLES, self, strict=True)
            )
        )

    def only(self, matrix_id: str) -> "Parts":
        return Parts(*(frame.filter(matrix_id=matrix_id) for frame in self))

    def each(self) -> list["Parts"]:
        return [self.only(matrix_id) for matrix_id in self.recipes["matrix_id"]]

    def about(self, column: str) -> str:
        return str(self.recipes[column].item())

    def to_json(self) -> str:
        columns = {
            name: frame.drop("matrix_id", "recipe", "scope", strict=False).to_dict(as_series=False)
            for name, frame in self._asdict().items()
        }
        return json.dumps({name: self.about(name) for name in ("matrix_id", "recipe", "scope")} | columns)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Parts":
        stored = json.loads(text)
        frames = (
            pl.DataFrame(stored[name], schema={column: schema[column] for column in stored[name]})
            for name, schema in zip(cls._fields, map(polars_schema, TABLES), strict=True)
        )
        return cls(*frames).named(stored["matrix_id"], stored["recipe"], stored["scope"])

    def values_only(self) -> "Parts":
        return self._replace(transitions=self.transitions.clear(), horizons=self.horizons.clear())


@dataclass(frozen=True)
class XtMatrix:
    id: str
    recipe: Recipe  # Says which moves are rated.
    zones: Zones
    xt: np.ndarray
    threat_against: np.ndarray  # NaN in an imported matrix.
    by_arrival: np.ndarray | None = None  # A row of values for each arrival, if it knows them.
    reference_share: float = 0.0

    @classmethod
    def of(cls, parts: Parts) -> "XtMatrix":
        # The stored rectangles count, in case a later release redraws the layout of that name.
        choices = json.loads(parts.about("choices")) | {"zones": "1x1"}
        # A matrix that was kept before through balls were told apart values them as balls to feet.
        zones = parts.zones.sort("zone").with_columns(pl.col("xt_through_ball").fill_null(pl.col("xt_feet")))
        return cls(
            parts.about("matrix_id"),
            Recipe.model_validate(choices),
            Zones(tuple(zones.select(_BOUNDS).rows())),
            zones["xt"].to_numpy(),
            zones["threat_against"].to_numpy(),
            None if zones[ARRIVAL_COLUMNS[0]].has_nulls() else zones[ARRIVAL_COLUMNS].to_numpy().T,
            parts.recipes["reference_share"].item() or 0.0,
        )

    def worth(self, zone: np.ndarray, arrival: pl.Series) -> np.ndarray:
        """NaN in zone -1, an unknown point. Where the arrival is null, the zone's xT."""
        values = self.xt[zone]
        if self.by_arrival is not None:
            known = self.by_arrival[arrival.to_physical().fill_null(0).to_numpy(), zone]
            values = np.where(arrival.is_null().to_numpy(), values, known)
        return np.where(zone < 0, np.nan, values)
