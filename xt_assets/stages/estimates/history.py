"""Players' matches in order, and their sums with the past fading."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from xt_resources.tables.roles import ROLES

YEAR = 365.25


def as_days(moments: pl.Series) -> np.ndarray:
    return moments.cast(pl.Datetime("us")).cast(pl.Int64).to_numpy() / 86_400e6


def as_roles(names: pl.Series) -> np.ndarray:
    return names.cast(pl.Enum(ROLES)).to_physical().to_numpy().astype(np.int64)


@dataclass(frozen=True)
class History:
    """A row for each match that a player played, by player and then by time. A row may also sum up many."""

    players: np.ndarray
    days: np.ndarray
    roles: np.ndarray  # The latest, as a place in `ROLES`.
    born: np.ndarray  # NaN if unknown.
    nineties: np.ndarray  # Time played, with a column for each role.
    totals: np.ndarray  # A column for each rating.

    @classmethod
    def of(cls, played: pl.DataFrame, totals: Sequence[str]) -> "History":
        """From rows of `estimate_evidence`. A total that is missing is NaN."""
        played = played.sort("player_id", "kickoff", "match_id")
        roles = as_roles(played["role"])
        return cls(
            played["player_id"].to_numpy(),
            as_days(played["kickoff"]),
            roles,
            as_days(played["birth_date"]),
            np.eye(len(ROLES))[roles] * played["minutes"].to_numpy()[:, None] / 90,
            played.select(pl.col(totals).cast(pl.Float64)).to_numpy(order="c"),
        )

    def __getitem__(self, rows: np.ndarray) -> "History":
        return History(*(getattr(self, name)[rows] for name in self.__dataclass_fields__))

    def __add__(self, other: "History") -> "History":
        both = History(
            *(
                np.concatenate([getattr(self, name), getattr(other, name)])
                for name in self.__dataclass_fields__
            )
        )
        return both[np.lexsort((both.days, both.players))]

    @cached_property
    def length(self) -> np.ndarray:
        """Each row's time played, in 90 minutes."""
        return self.nineties.sum(axis=1)

    @cached_property
    def nth(self) -> np.ndarray:
        """How many of the player's rows come before each."""
        return np.arange(len(self.players)) - np.searchsorted(self.players, self.players)

    def filled(self, means: np.ndarray) -> "History":
        """A match that lacks a rating counts as an average one for the role."""
        totals = np.where(np.isnan(self.totals), self.length[:, None] * means[self.roles], self.totals)
        return History(self.players, self.days, self.roles, self.born, self.nineties, totals)

    def running(self, half_life: float) -> "History":
        """Each row becomes the sum of the player's rows up to it, the earlier ones faded."""
        sums = np.hstack([self.nineties, self.totals])
        kept = 0.5 ** (np.diff(self.days, prepend=self.days[:1]).clip(0) / half_life)
        for nth in range(1, self.nth.max(initial=0) + 1):
            rows = np.flatnonzero(self.nth == nth)
            sums[rows] += kept[rows, None] * sums[rows - 1]
        return History(self.players, self.days, self.roles, self.born, *np.hsplit(sums, [len(ROLES)]))

    def latest(self) -> "History":
        """Each player's last row."""
        return self[np.searchsorted(self.players, np.unique(self.players), side="right") - 1]

    def before(self, players: np.ndarray, days: np.ndarray) -> np.ndarray:
        """For each player and day, that player's last row before it, or -1."""
        rows = pl.DataFrame({"player": self.players, "day": self.days}).with_row_index("row")
        found = (
            pl.DataFrame({"player": players, "day": days})
            .with_row_index("asked")
            .sort("day")
            .join_asof(
                rows.sort("day", "row"),
                on="day",
                by="player",
                allow_exact_matches=False,
                check_sortedness=False,
            )
        )
        return found.sort("asked")["row"].cast(pl.Int64).fill_null(-1).to_numpy()

    def faded(self, days: np.ndarray, half_life: float) -> "History":
        """Each row as it counts on a later day."""
        kept = 0.5 ** ((days - self.days) / half_life)[:, None]
        return History(self.players, days, self.roles, self.born, kept * self.nineties, kept * self.totals)
