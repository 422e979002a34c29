"""Every whole-season list of `xt top` at once, for a page that only has to choose among the rows."""

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import (
    ARE_AGES_EXACT,
    CHANGES,
    ESTIMATES,
    KEEPERS_APART,
    LISTED_AGES,
)
from xt_assets.questions.lookup.positions import Position, every_position
from xt_assets.questions.queries import read, run_as_frame
from xt_resources.ratings.profiles import PROFILES, headline_of

if TYPE_CHECKING:
    import polars as pl

# As many ratings as fit beside the one that ranks.
MOST_COLUMNS = 5

_CLUBS = """
select league, season, team_id, team from team_ratings order by lower(strip_accents(team)), season, league, team_id
"""
_DAYS = """
select league, season, min(kickoff)::date as first_day, max(kickoff)::date as last_day
from matches
group by all
having first_day is not null
order by all
"""
_ESTIMATES = """
select line, metric, estimate, low as estimate_low, high as estimate_high,
    estimates.league, coalesce(estimates.role = 'goalkeeper', false) as is_keepers
from player_estimates as estimates
inner join lines using (season, ranked_with, player_id)
where season = $season and ranked_with = $ranked_with
"""
_IN_LEAGUES = """
select season, list(distinct in_league order by in_league) from league_translations
where league <> in_league
group by all
order by all
"""


class Boards(NamedTuple):
    """A line is what one player did for one set of clubs. The fullest of a player's lines comes first."""

    clubs: "pl.DataFrame"
    lines: "pl.DataFrame"
    ratings: "pl.DataFrame"  # By line and metric, as are the next two.
    estimates: "pl.DataFrame"
    changes: "pl.DataFrame"
    passing: "pl.DataFrame"  # By line and third.


def boards(database: Database, season: str, ranked_with: str) -> Boards:
    frame = partial(
        run_as_frame, database, season=season, ranked_with=ranked_with, metric=None, min_minutes=None
    )
    with (
        database.lent(clubs=(clubs := frame(read("board_clubs")))),
        database.lent(lines=(lines := frame(read("board_lines")))),
        database.lent(ratings=(ratings := frame(read("board_ratings")))),
    ):
        others = (_ESTIMATES, read("board_changes"), read("board_passing"))
        return Boards(clubs, lines, ratings, *map(frame, others))


def usual_columns(position: Position | None = None) -> list[str]:
    """What a position is judged by, and then what scouts expect of all its roles."""
    roles = position.roles if position else ()
    expected = [PROFILES[role].expected for role in roles or PROFILES]
    shared = [metric for metric in expected[0] if all(metric in each for each in expected)]
    return list(dict.fromkeys([*headline_of(roles), *shared]))[: MOST_COLUMNS + 1]


def choices(database: Database) -> dict[str, Any]:
    """What the filters can offer in this home."""
    [are_ages_exact], days = database.column(ARE_AGES_EXACT), database.frame(_DAYS)
    return {
        "clubs": database.frame(_CLUBS),
        "in_leagues": dict(database.query(_IN_LEAGUES).rows),
        "days": days,
        "first_day": days["first_day"].min(),
        "last_day": days["last_day"].max(),
        "ages": {True: "exact", False: "listed"}.get(are_ages_exact),
        "age_note": LISTED_AGES if are_ages_exact is False else None,
        "positions": [
            {
                "name": str(each),
                "short": each.short,
                "roles": each.roles,
                "side": each.side,
                "sought": each.sought,
                "columns": usual_columns(each),
                "headline": headline_of(each.roles),
            }
            for each in every_position()
        ],
        "columns": usual_columns(),
        "headline": headline_of(()),
        "words": {"estimate": ESTIMATES, "change": CHANGES, "keepers_apart": KEEPERS_APART},
    }
