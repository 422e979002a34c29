"""Who was on top, minute by minute."""

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.subjects import match_caption, read_match

MEANING = (
    "Momentum sets each team's best moment in a minute against the other's: the xT of the ball at its feet, "
    "or a shot's xG, up to 0.1. It is smoothed over three minutes either side."
)


def momentum(database: Database, match_id: int) -> Answer:
    """`minutes` has a row for each minute played, which begins at `match_second`, and none if the match has no xT.

    Its `momentum` is above 0 where the home team is on top, and within 0.1 of 0. `home` and `away` are the danger
    before smoothing, and `home_xt` and `away_xt` add up to the teams' ratings. `incidents` are the goals, missed
    penalties and dismissals, by `kind` and `side`. `clock` is as in `timeline`. `about` has the match, and `meaning`.
    """
    match, one = read_match(database, match_id), Matches.one(database, match_id)
    queries = {"minutes": "momentum", "incidents": "match_goals", "clock": "timeline_clock"}
    sections = {name: Section("", one.rows(query).without("match_id")) for name, query in queries.items()}
    return Answer(match_caption(database, match), sections, match | {"meaning": MEANING})
