"""Every whole-season list of `xt top` at once, for a page that only has to choose among the rows."""

from typing import TYPE_CHECKING, Any, NamedTuple

from xt_assets.questions.database import Database
from xt_assets.questions.queries import read

if TYPE_CHECKING:
    import polars as pl

_ESTIMATES = """
select line, metric, estimate, low as estimate_low, high as estimate_high,
    estimates.league, coalesce(estimates.role = 'goalkeeper', false) as is_keepers
from player_estimates as estimates
inner join lines using (season, ranked_with, player_id)
where season = $season and ranked_with = $ranked_with
"""
_TRANSLATIONS = """
select * exclude (season) from league_translations semi join clubs using (league, season)
where season = $season
order by all
"""


class Boards(NamedTuple):
    """A line is what one player did for one set of clubs. The fullest of a player's lines comes first."""

    clubs: "pl.DataFrame"
    lines: "pl.DataFrame"
    ratings: "pl.DataFrame"  # By line and metric, as are the next two.
    estimates: "pl.DataFrame"
    changes: "pl.DataFrame"
    translations: "pl.DataFrame"  # What `--in-league` does to an estimate.
    passing: "pl.DataFrame"  # By line and third.


def boards(database: Database, season: str, ranked_with: str) -> Boards:
    given = {"season": season, "ranked_with": ranked_with, "metric": None, "min_minutes": None}

    def frame(sql: str) -> Any:
        return database.frame(sql, {name: value for name, value in given.items() if f"${name}" in sql})

    with (
        database.lent(clubs=(clubs := frame(read("board_clubs")))),
        database.lent(lines=(lines := frame(read("board_lines")))),
        database.lent(ratings=(ratings := frame(read("board_ratings")))),
    ):
        others = (_ESTIMATES, read("board_changes"), _TRANSLATIONS, read("board_passing"))
        return Boards(clubs, lines, ratings, *map(frame, others))
