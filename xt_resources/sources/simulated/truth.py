"""What really happened in a simulated match, for checking what the pipeline makes of its events."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import polars as pl

from xt_resources.sources.simulated.squads import Player

_ACTIONS = {
    "run": pl.Int32,  # Counts unbroken runs of play. One ends with a shot, a lost ball or a stoppage.
    "period": pl.Int32,
    "seconds": pl.Float64,
    "player_id": pl.Int64,
    "type": pl.String,
    "success": pl.Boolean,
    "is_cross": pl.Boolean,
    "start_x": pl.Float64,
    "start_y": pl.Float64,
    "end_x": pl.Float64,
    "end_y": pl.Float64,
    "xg": pl.Float64,
}
_SHOTS = {
    "period": pl.Int32,
    "seconds": pl.Float64,
    "player_id": pl.Int64,
    "keeper_id": pl.Int64,
    "shot_result": pl.String,
    "goal_y": pl.Float64,  # Metres from the middle of the goal, to the shooter's left.
    "goal_z": pl.Float64,
    "xg": pl.Float64,
    "psxg": pl.Float64,
}


@dataclass
class Truth:
    rows: list[tuple] = field(default_factory=list)
    shot_rows: list[tuple] = field(default_factory=list)
    half_seconds: list[int] = field(default_factory=list)
    minutes: dict[int, float] = field(default_factory=dict)  # By player id, for those who played.
    sent_off: set[int] = field(default_factory=set)
    _on: dict[int, int] = field(default_factory=dict)
    _off: dict[int, int] = field(default_factory=dict)

    def enters(self, player: Player, clock: float) -> None:
        self._on[player.id] = sum(self.half_seconds) + int(clock)

    def leaves(self, player: Player, clock: float, *, sent_off: bool = False) -> None:
        self._off[player.id] = sum(self.half_seconds) + int(clock)
        if sent_off:
            self.sent_off.add(player.id)

    def count_minutes(self, starters: Iterable[Player]) -> None:
        for player_id, on in ({player.id: 0 for player in starters} | self._on).items():
            self.minutes[player_id] = (self._off.get(player_id, sum(self.half_seconds)) - on) / 60

    def actions(self, horizon: int = 5) -> pl.DataFrame:
        """The open-play passes, carries, take-ons and shots, in order.

        `threat` is the true xG of the shot that ends the run, if that comes within `horizon` actions, this
        one included. Its mean over the actions that start in a zone is that zone's true xT.
        """
        actions = pl.DataFrame(self.rows, schema=_ACTIONS, orient="row")
        to_go = pl.int_range(pl.len(), 0, -1).over("run")
        return actions.with_columns(threat=pl.col("xg").last().over("run") * (to_go <= horizon))

    def shots(self) -> pl.DataFrame:
        """Every shot, with its chance against an average keeper before it was struck (`xg`) and after (`psxg`)."""
        return pl.DataFrame(self.shot_rows, schema=_SHOTS, orient="row")

    def carries(self) -> pl.DataFrame:
        return self.actions().filter(type="carry")
