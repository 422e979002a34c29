"""What really happened in a simulated match, for checking what the pipeline makes of its events."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from xt_resources.sources.simulated.squads import KEEPER, OUTFIELD_SKILLS, STANDARDS, Player, league_teams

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


def true_surface(actions: pl.DataFrame, zones: pl.DataFrame) -> pl.DataFrame:
    """`zones` (x0, x1, y0, y1) with `true_xt` and `true_actions`, from the actions of many matches."""
    x, y = pl.col("start_x"), pl.col("start_y")
    threats = [
        actions.filter(x >= x0, x < x1, y >= y0, y < y1)["threat"]
        for x0, x1, y0, y1 in zones.select("x0", "x1", "y0", "y1").rows()
    ]
    return zones.with_columns(
        true_xt=pl.Series([threat.mean() for threat in threats], dtype=pl.Float64),
        true_actions=pl.Series([len(threat) for threat in threats]),
    )


def true_strength(rates: dict[int, float], season: str, teams: int, played: pl.DataFrame) -> float:
    """How many times as well a player of simulated-north would stand against the average of simulated-south.

    It is the gap in planted skill between those who played, times what skill is worth among team-mates, and so owes
    nothing to what movers did. `rates` are that season's long-run rates, by player id, and `played` has the `xt` of
    each `player_id` in every `season`.
    """

    def outfield(season: str) -> pl.DataFrame:
        return pl.DataFrame(
            {"league": league, "season": season, "club": club.id, "player_id": each.id, "slot": each.slot}
            | {skill: getattr(each, skill) + standard for skill in OUTFIELD_SKILLS}
            for league, standard in STANDARDS.items()
            for club in league_teams(league, season, teams)
            for each in club.squad
            if each.slot != KEEPER
        )

    players = outfield(season)
    causes = players.select(*OUTFIELD_SKILLS, "slot", "club").to_dummies(["slot", "club"]).to_numpy()
    worth = np.linalg.lstsq(causes, np.log([rates[each] for each in players["player_id"]]))[0]
    from_skill = pl.sum_horizontal(pl.col(each) * worth[at] for at, each in enumerate(OUTFIELD_SKILLS)).exp()
    standards = dict(
        pl.concat(map(outfield, played["season"].unique()))
        .join(played.select("season", "player_id", "xt"), on=["season", "player_id"])
        .group_by("league")
        .agg(pl.col("xt").sum() / (pl.col("xt") / from_skill).sum())
        .rows()
    )
    return float(standards["simulated-north"] / standards["simulated-south"])
