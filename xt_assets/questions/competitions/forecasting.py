"""The forecasts' ratings, learned again from the database, for a day or a pairing that no table holds."""

from itertools import groupby
from operator import itemgetter

from xt_assets.questions.competitions.league_season import LeagueSeason
from xt_assets.questions.database import Database
from xt_assets.questions.queries import run
from xt_assets.stages.forecasts.seasons import SeasonSoFar, learn_seasons
from xt_assets.stages.forecasts.strengths import Learning

_UP_TO = "where league = $league and has_events = $has_events and season <= $season"


def learned_season(database: Database, of: LeagueSeason) -> tuple[SeasonSoFar, Learning]:
    formats = run(database, f"from staging.formats {_UP_TO} order by season", **vars(of)).records()
    matches = run(
        database, f"from match_forecasts {_UP_TO} order by season, kickoff, round, match_id", **vars(of)
    )
    own = {season: list(rows) for season, rows in groupby(matches.records(), itemgetter("season"))}
    *_, last = learn_seasons(SeasonSoFar(each["season"], each, own[each["season"]]) for each in formats)
    return last
