"""xT ratings: the values of actions, added up for players and teams."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from xt_assets.stages.ingest.spells import spells_on_pitch
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import IS_MOVE, TYPE, in_play
from xt_assets.stages.threat.values import LOSES_BALL, is_rated, with_values
from xt_assets.stages.totals import Groups, player_totals, sides, team_totals

COLUMNS = (*moves.COLUMNS, "player_id", "receiver_id", "match_second")

Ratings = tuple[pl.DataFrame, pl.DataFrame]  # By match, and by season.


def _amounts(actions: pl.DataFrame, matrix: XtMatrix) -> pl.DataFrame:
    """What each action adds to each of its player's totals."""
    gain, rated, playing = pl.col("xt").clip(lower_bound=0), is_rated(matrix), in_play(matrix.recipe)
    amounts = {
        "xt": pl.col("rated_xt"),
        **{f"{kind}_xt": pl.when(type=kind).then("rated_xt") for kind in ("pass", "carry", "take_on")},
        "cross_xt": pl.when(playing & pl.col("is_cross")).then(gain),
        "signed_xt": pl.when(rated).then("xt"),
        "net_xt": pl.when(playing).then("net_xt"),
        "risk": pl.when(playing & LOSES_BALL).then(-pl.col("net_xt")),
    }
    return with_values(actions, matrix).select(**amounts)


def _touches_while_on(actions: pl.DataFrame, spells: pl.DataFrame) -> pl.DataFrame:
    """For each spell on the pitch, the touches of its team and of both."""
    touches = actions.filter(~TYPE.is_in(["carry", "foul", "foul_won"])).select(
        "match_id", "team_id", "match_second"
    )

    def tick(second: str) -> pl.Expr:
        """In whole milliseconds, or rounding would decide whether a touch at the moment of a change counts."""
        return pl.col("origin").cast(pl.Int64) * 10**8 + (pl.col(second) * 1000).round().cast(pl.Int64)

    def between(*key: str) -> np.ndarray:
        # Laying every group's clock end to end lets one sorted search serve them all.
        origin = spells.select(key).unique().with_row_index("origin")
        clock = touches.join(origin, on=key).select(tick("match_second")).to_series().sort()
        spell = spells.join(origin, on=key, maintain_order="left")
        on, off = (spell.select(tick(moment)).to_series() for moment in ("on_second", "off_second"))
        return clock.to_numpy().searchsorted(off, side="right") - clock.to_numpy().searchsorted(on)

    counts = {"team_touches": between("match_id", "team_id"), "all_touches": between("match_id")}
    return spells.drop("on_second", "off_second").with_columns(**counts)


def _most_used(frame: pl.DataFrame, who: str, *what: str) -> pl.DataFrame:
    """Each one's most frequent value, with starts counting first where the frame has them."""
    weight = pl.len() + (1000 * pl.col("started").sum() if "started" in frame.columns else 0)
    counted = frame.drop_nulls(what[0]).group_by(who, *what).agg(weight=weight)
    counted = counted.with_columns(first=pl.col("weight").sum().over(who, what[0]))
    ordered = counted.sort(
        -pl.col("first").cast(pl.Int64), what[0], -pl.col("weight").cast(pl.Int64), *what[1:]
    )
    return ordered.unique(who, keep="first").select(who, *what)


@dataclass
class ThreatSeason:
    """A league-season, ready to be rated under any matrix."""

    matches: pl.DataFrame
    appearances: pl.DataFrame
    actions: pl.DataFrame

    @cached_property
    def _moves(self) -> pl.DataFrame:
        return moves.with_outcomes(self.actions).filter(IS_MOVE | LOSES_BALL)

    @cached_property
    def _credited(self) -> list[Groups]:
        return [
            Groups(self._moves.select("match_id", "team_id", player_id=who))
            for who in ("player_id", "receiver_id")
        ]

    @cached_property
    def _teams(self) -> pl.DataFrame:
        names = (
            self.matches.select(team_id=f"{side}_team_id", team=f"{side}_team") for side in ("home", "away")
        )
        return _most_used(pl.concat(names), "team_id", "team")

    @cached_property
    def _players(self) -> tuple[pl.DataFrame, pl.DataFrame]:
        names = _most_used(self.appearances, "player_id", "player")
        return names, _most_used(self.appearances, "player_id", "position", "side")

    @cached_property
    def _player_touches(self) -> pl.DataFrame:
        spells = spells_on_pitch(self.appearances).select(
            "match_id", "team_id", "player_id", "on_second", "off_second"
        )
        return _touches_while_on(self.actions, spells).drop("team_id")

    def tallies(self, matrix: XtMatrix) -> pl.DataFrame:
        """Each player's totals in each match. Threat received is on rows of its own, under the receiver."""
        amounts, (makers, receivers) = _amounts(self._moves, matrix), self._credited
        received = amounts.select(received_xt="pass_xt", cross_received_xt="cross_xt")
        return pl.concat([makers.add_up(amounts), receivers.add_up(received)], how="diagonal")

    def _finish(self, ratings: pl.DataFrame, matrix: XtMatrix) -> pl.DataFrame:
        share = pl.when(pl.col("all_touches") > 0).then(pl.col("team_touches") / pl.col("all_touches"))
        # An imported matrix has no threat against, which is not the same as none.
        unknown = (
            ["net_xt", "net_xt_per90", "risk", "risk_per90"] if np.isnan(matrix.threat_against).all() else []
        )
        return ratings.join(self._teams, on="team_id").with_columns(
            matrix_id=pl.lit(matrix.id),
            possession_share=share,
            possession_adjusted_xt_per90=pl.when(share > 0).then(pl.col("xt_per90") / share),
            **{name: pl.lit(None, pl.Float64) for name in unknown},
        )

    def player_ratings(self, matrix: XtMatrix, tallies: pl.DataFrame) -> Ratings:
        by_match, by_season = player_totals(
            self.appearances, pl.concat([tallies, self._player_touches], how="diagonal")
        )
        names, positions = self._players
        return (
            self._finish(by_match.join(names, on="player_id"), matrix),
            self._finish(
                by_season.join(names, on="player_id").join(positions, on="player_id", how="left"), matrix
            ),
        )

    def team_ratings(self, matrix: XtMatrix, tallies: pl.DataFrame) -> Ratings:
        teams = sides(self.matches)
        spells = teams.select("match_id", "team_id", on_second=0.0, off_second=60 * pl.col("minutes") + 1)
        conceded = tallies.join(teams, on=["match_id", "team_id"]).select(
            "match_id", team_id="opponent_id", xt_conceded="xt"
        )
        totals = pl.concat([tallies, conceded, _touches_while_on(self.actions, spells)], how="diagonal")
        by_match, by_season = team_totals(self.matches, totals)
        opponents = self._teams.select(opponent_id="team_id", opponent="team")
        return self._finish(by_match.join(opponents, on="opponent_id"), matrix), self._finish(
            by_season, matrix
        )
