"""One league-season match by match, from which any window of `xt top` can be added up."""

from typing import TYPE_CHECKING, NamedTuple

from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.top import amount_in_a_match
from xt_assets.questions.queries import read
from xt_resources.ratings import RATINGS, SHARES

if TYPE_CHECKING:
    import polars as pl

_NORMS = """
select metric, team_id, player_id, lump, noise from rating_sums
where is_ranked and league = $league and season = $season
"""


class Form(NamedTuple):
    sides: "pl.DataFrame"
    appearances: (
        "pl.DataFrame"  # With a column for each rating, by its name, and for the attempts of each share.
    )
    norms: "pl.DataFrame"  # What an interval leans on, for each player, team and rate. Without it, there is no rating.


def form(database: Database, league: str, season: str) -> Form:
    amounts = ", ".join(
        f"coalesce({amount_in_a_match(each)}, {'null' if each.skips_matches else 0})::double as {each.name}"
        for each in RATINGS
    )
    amounts += "".join(f", coalesce(own.{each.attempts}, 0) as {each.name}_attempts" for each in SHARES)
    queries = (read("form_sides"), read("form_appearances", amounts=amounts), _NORMS)
    return Form(*(database.frame(sql, {"league": league, "season": season}) for sql in queries))
