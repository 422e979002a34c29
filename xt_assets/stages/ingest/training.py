"""Which seasons the models are fitted on."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

import polars as pl

from xt_resources.competitions import Partition, closing_date, is_split, usual_teams
from xt_resources.settings.models import Training

SEASONS_KEPT = 5
# Longer than any break between rounds once the usual calendar has run out.
QUIET = timedelta(days=30)


def is_over(
    season: str,
    today: date,
    last_kickoff: datetime | None,
    last_scheduled: datetime | None,
    is_played_out: bool,
) -> bool:
    """Over when its fixtures are all played, or when its calendar has run out and play has stopped.

    A count of matches cannot tell, since a season may be abandoned; nor can a date, since one may run late.
    """
    latest = max(filter(None, (last_kickoff, last_scheduled)), default=datetime.min)
    return is_played_out or (today > closing_date(season) and today - latest.date() > QUIET)


def finished_seasons(holdings: pl.DataFrame, today: date) -> set[str]:
    """The seasons that are over in every league, so that all leagues advance together."""
    over: dict[str, bool] = {}
    for season, *state in holdings.select("season", "last_kickoff", "last_scheduled", "is_played_out").rows():
        over[season] = over.get(season, True) and is_over(season, today, *state)
    return {season for season, everywhere in over.items() if everywhere}


def _latest(seasons: Iterable[str]) -> list[str]:
    """Leagues that play within a year and those that play over New Year each keep their own five."""
    ordered = sorted(set(seasons), reverse=True)
    return [
        season
        for split in (True, False)
        for season in [each for each in ordered if is_split(each) == split][:SEASONS_KEPT]
    ]


def choose_training_set(holdings: pl.DataFrame, training: Training, finished: set[str]) -> pl.DataFrame:
    held = holdings.filter(pl.col("matches_held") > 0).with_columns(
        is_finished=pl.col("season").is_in(finished)
    )
    leagues_only = not training.tournaments and not held["is_tournament"].all()
    held = held.with_columns(is_pooled=~(pl.col("is_tournament") & leagues_only))
    if training.seasons:
        chosen = held.filter(pl.col("season").is_in(training.seasons))
        return chosen if chosen["is_pooled"].any() else chosen.with_columns(is_pooled=True)
    pooled = held.filter("is_pooled")
    if not pooled["is_finished"].any():
        return held
    seasons = _latest(pooled.filter("is_finished")["season"])
    return held.filter("is_finished", pl.col("season").is_in(seasons) | ~pl.col("is_pooled"))


def count_holdings(
    partition: Partition,
    matches: pl.DataFrame,
    fixtures: pl.DataFrame,
    rejected: pl.DataFrame,
    is_tournament: bool,
) -> pl.DataFrame:
    teams = max(len({*matches["home_team_id"], *matches["away_team_id"]}), usual_teams(partition))
    home_and_away = 0 if is_tournament else teams * (teams - 1)
    # A list of one team's matches, as StatsBomb has for Barcelona, does not say how long the season is.
    listed = pl.concat([fixtures["home_team_id"], fixtures["away_team_id"]]).drop_nulls()
    is_one_teams = not is_tournament and fixtures.height in listed.unique_counts()
    expected = max((not is_one_teams and fixtures.height) or home_and_away, matches.height + rejected.height)
    # A cup's later rounds are listed only once they are drawn, and a list may be only part of a season.
    is_whole_list = not is_tournament and fixtures.height >= max(home_and_away, 1)
    kickoffs = [*matches["kickoff"], *fixtures.filter("is_played")["kickoff"].drop_nulls()]
    return pl.DataFrame(
        {
            "is_tournament": is_tournament,
            "matches_held": matches.height,
            "matches_expected": expected,
            "matches_rejected": rejected.height,
            "last_kickoff": [max(kickoffs, default=None)],
            "last_scheduled": [fixtures.filter(~pl.col("is_played"))["kickoff"].max()],
            "is_played_out": is_whole_list and fixtures["is_played"].all(),
        }
    )
