"""Player and team ratings, by match and by season."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from xt_resources.ratings import meanings
from xt_resources.tables.matches import (
    APPEARANCES,
    MATCH_ID,
    PLAYER,
    PLAYER_ID,
    POSITION,
    SIDE,
    TEAM,
    TEAM_ID,
)
from xt_resources.tables.schema import Column, Scope, Table
from xt_resources.tables.threat import MATRIX_ID, RECIPE


def tally_columns(totals: Mapping[str, str]) -> tuple[Column, ...]:
    """For each total and its description, the total and its rate per 90 minutes."""
    return tuple(
        column
        for name, description in totals.items()
        for column in (
            Column(name, "DOUBLE", description, nullable=True),
            Column(f"{name}_per90", "DOUBLE", f"`{name}` for every 90 minutes played.", nullable=True),
        )
    )


_XT = (
    MATRIX_ID,
    *tally_columns(meanings("threat")),
    Column("team_touches", "BIGINT", "The team's touches during those minutes."),
    Column("all_touches", "BIGINT", "Both teams' touches during those minutes."),
    Column("possession_share", "DOUBLE", "`team_touches` over `all_touches`.", nullable=True),
    Column(
        "possession_adjusted_xt_per90", "DOUBLE", "`xt_per90` divided by `possession_share`.", nullable=True
    ),
)
_MINUTES = APPEARANCES.pick("minutes")
_MATCHES = Column("matches", "INTEGER", "Matches played.")
_CONCEDED = tally_columns({"xt_conceded": "The opponents' `xt`."})
_TEAM_MINUTES = Column("minutes", "DOUBLE", "Time played, with stoppage time.")

PLAYER_MATCH_RATINGS = Table(
    "player_match_ratings",
    "A player in a match.",
    (MATCH_ID, TEAM_ID, TEAM, PLAYER_ID, PLAYER, *APPEARANCES.pick("position"), *_MINUTES, *_XT),
    key=("match_id", "player_id"),
    published=True,
)
PLAYER_RATINGS = Table(
    "player_ratings",
    "A player's season at one team.",
    (TEAM_ID, TEAM, PLAYER_ID, PLAYER, POSITION, SIDE, _MATCHES, *_MINUTES, *_XT),
    key=("team_id", "player_id"),
    published=True,
)
TEAM_MATCH_RATINGS = Table(
    "team_match_ratings",
    "A team in a match. Its totals include actions whose player the provider does not name.",
    (
        MATCH_ID,
        TEAM_ID,
        TEAM,
        Column("opponent_id", "BIGINT", "The provider's id of the other team."),
        Column("opponent", "VARCHAR", "The other team's name."),
        Column("is_home", "BOOLEAN", "The team played at home."),
        _TEAM_MINUTES,
        *_XT,
        *_CONCEDED,
    ),
    key=("match_id", "team_id"),
    published=True,
)
TEAM_RATINGS = Table(
    "team_ratings",
    "A team's season.",
    (TEAM_ID, TEAM, _MATCHES, _TEAM_MINUTES, *_XT, *_CONCEDED),
    key=("team_id",),
    published=True,
)
RECIPE_RATINGS = Table(
    "recipe_ratings",
    "A player's season at one team, under each recipe's pooled matrix and each imported matrix.",
    (RECIPE, *PLAYER_RATINGS.columns),
    key=("recipe", *PLAYER_RATINGS.key),
    published=True,
)
RANKING_MATCH_RATINGS = replace(
    PLAYER_MATCH_RATINGS,
    name="ranking_match_ratings",
    description="A player in a match under the pooled matrix. Empty unless the league's own matrix rates players.",
)

RATING_SUMS = Table(
    "rating_sums",
    "What the interval of a per-90 rating or a share is made from, over a player's matches of a season at one team.",
    (
        TEAM_ID,
        PLAYER_ID,
        MATRIX_ID,
        Column("is_ranked", "BOOLEAN", "Under the one matrix that leaderboards use."),
        Column("metric", "VARCHAR", "The column of `player_ratings`."),
        _MATCHES,
        *_MINUTES,
        *PLAYER_RATINGS.pick("team_touches", "all_touches"),
        Column("total", "DOUBLE", "The total behind the rating. For a share, the successes."),
        Column("attempts", "DOUBLE", "What a share is out of. Null for any other rating.", nullable=True),
        Column("min_attempts", "INTEGER", "How many it takes to have the share. 0 for any other rating."),
        Column("minutes_squared", "DOUBLE", "The sum of each match's minutes, squared."),
        Column("total_squared", "DOUBLE", "The sum of each match's total, squared."),
        Column("total_by_minutes", "DOUBLE", "The sum of each match's total times its minutes."),
        Column(
            "lump",
            "DOUBLE",
            "The position's variance for each unit of the total. 0 if it can be negative. For a share, how many times "
            "more it varies between matches than by chance alone.",
        ),
        Column("noise", "DOUBLE", "The position's variance for each minute. 0 unless it can be negative."),
        Column("is_count", "BOOLEAN", "The total is a count, so only its rate has an interval."),
    ),
    key=("team_id", "player_id", "matrix_id", "metric"),
    published=True,
)

METRICS = Table(
    "metrics",
    "What players can be ranked by: a rating's total, its rate per 90 minutes, or a share.",
    (
        Column("metric", "VARCHAR", "The column of `player_ratings`."),
        Column("place", "INTEGER", "Its place in reading order."),
        Column("label", "VARCHAR", "What to call it."),
        Column("family", "VARCHAR", "The heading that it goes under."),
        Column("meaning", "VARCHAR", "What it measures."),
        Column("unit", "VARCHAR", "What it is counted in."),
        Column("decimals", "INTEGER", "How many are worth showing."),
        Column("is_lower_better", "BOOLEAN", "It is a cost, so its percentiles are reversed."),
        Column("is_count", "BOOLEAN", "A whole number, which has no interval. A count's rate is not one."),
        Column("min_attempts", "INTEGER", "For a share, how many it takes to be ranked. Otherwise 0."),
        Column("is_keepers_only", "BOOLEAN", "Only goalkeepers are ranked by it."),
        Column("ranks_keepers_apart", "BOOLEAN", "Goalkeepers are ranked by it only among themselves."),
    ),
    key=("metric",),
    scope=Scope.HOME,
    published=True,
)


class TallyTables(NamedTuple):
    by_match: Table
    by_season: Table


def player_tally_tables(name: str, *others: Column) -> TallyTables:
    """Lake tables that add the ratings declared with this `tally`, and their rates per 90, to the player ratings.

    Fill them with `xt_assets.stages.totals.player_totals`.
    """
    columns = (*tally_columns(meanings(name)), *others)
    return TallyTables(
        PLAYER_MATCH_RATINGS.extension(f"player_match_{name}", f"A player's {name} in a match.", *columns),
        PLAYER_RATINGS.extension(f"player_{name}", f"A player's {name} in a season at one team.", *columns),
    )


def team_tally_tables(name: str, totals: Mapping[str, str], *others: Column) -> TallyTables:
    """The same for the team ratings. Fill them with `xt_assets.stages.totals.team_totals`."""
    columns = (*tally_columns(totals), *others)
    return TallyTables(
        TEAM_MATCH_RATINGS.extension(f"team_match_{name}", f"A team's {name} in a match.", *columns),
        TEAM_RATINGS.extension(f"team_{name}", f"A team's {name} in a season.", *columns),
    )
