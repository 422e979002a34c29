"""What `xt player` and `xt compare` say, for every player of a season at once."""

import polars as pl

from xt_assets.questions.database import Database
from xt_assets.questions.players.player import IN_PROFILE, verdict_on
from xt_assets.questions.players.player_matches import section_sql
from xt_assets.questions.players.player_seasons import weight_of
from xt_assets.questions.queries import read
from xt_resources.ratings import BY_METRIC

_RANKING = "season = $season and ranked_with = $ranked_with"
_LEAGUE_SEASON = "league = $league and season = $season"
_KEY = ["player_id", "metric"]


def ratings_of(database: Database, season: str, ranked_with: str) -> pl.DataFrame:
    """The section `profile`, without what the provider lacks."""
    ratings = database.frame(
        f"""select player_id, metric, in_profile, peers, value, low, high, percentile, columns('^estimate')
        from ({read("player_profile", chosen=_RANKING)}) where value is not null""",
        {"season": season, "ranked_with": ranked_with, "in_profile": IN_PROFILE},
    )
    return ratings.with_columns(pl.col("metric").cast(pl.Enum(list(BY_METRIC)))).sort(_KEY)


def players_of(database: Database, season: str, ranked_with: str, ratings: pl.DataFrame) -> pl.DataFrame:
    """The section `seasons`, with the `verdict` on each profile in `ratings` and the season's `weight`."""
    chosen = {"season": season, "ranked_with": ranked_with}
    players = database.frame(f"from player_seasons where {_RANKING} order by player_id", chosen)
    shown = (
        ratings.filter("in_profile")
        .group_by("player_id")
        .agg(pl.struct("metric", "percentile", "estimate_percentile"))
    )
    verdicts = {player_id: verdict_on(rows) for player_id, rows in shown.iter_rows()}
    return players.with_columns(
        verdict=pl.Series(map(verdicts.get, players["player_id"]), dtype=pl.String),
        weight=pl.Series(map(weight_of, players.iter_rows(named=True)), dtype=pl.Int32),
    ).join(
        ratings.group_by("player_id").agg(pl.max("peers")), on="player_id", how="left", maintain_order="left"
    )


def section_of(database: Database, section: str, season: str, ranked_with: str) -> pl.DataFrame:
    """`totals`, `clubs` or `passing`."""
    rows = database.frame(section_sql(section, _RANKING), {"season": season, "ranked_with": ranked_with})
    return rows.drop("season", "ranked_with")


def matches_in(database: Database, league: str, season: str) -> pl.DataFrame:
    """The section `matches`."""
    rows = database.frame(section_sql("matches", _LEAGUE_SEASON), {"league": league, "season": season})
    return rows.drop("league", "season", "ranked_with")


def marks_in(database: Database, league: str, season: str, moves: int) -> pl.DataFrame:
    """Each player's best `moves`, and where they tackled, intercepted and blocked."""
    own = f"with own as not materialized (from actions where {_LEAGUE_SEASON})"
    sql = f"{own} from ({read('player_marks')}) order by player_id, worth desc, kind, start_x, start_y, end_x, end_y"
    return database.frame(sql, {"league": league, "season": season, "moves": moves})
