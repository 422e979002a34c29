"""Which matches the models are fitted on."""

from collections.abc import Iterable
from datetime import date

import polars as pl

from xt_resources.competitions import Partition, is_over, is_split, usual_teams
from xt_resources.settings.models import Training
from xt_resources.sources.tabular.flags import NO_LESSON

SEASONS_KEPT = 5
# About 5,000 shots and 500 goals.
ENOUGH_MATCHES = 200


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


def _count(holdings: pl.DataFrame) -> int:
    return int(holdings["matches_held"].sum())


def choose_training_set(holdings: pl.DataFrame, training: Training, finished: set[str]) -> pl.DataFrame:
    """The latest finished seasons. Too few matches are topped up from older ones, and then from those still running."""
    held = holdings.filter(pl.col("matches_held") > 0).with_columns(
        is_finished=pl.col("season").is_in(finished)
    )
    in_leagues, in_tournaments = (_count(held.filter(is_tournament=each)) for each in (False, True))
    leagues_only = not training.tournaments and in_leagues >= min(in_tournaments, ENOUGH_MATCHES)
    held = held.with_columns(is_pooled=~(pl.col("is_tournament") & leagues_only))
    if training.seasons:
        chosen = held.filter(pl.col("season").is_in(training.seasons))
        return chosen if chosen["is_pooled"].any() else chosen.with_columns(is_pooled=True)
    over = held.filter("is_pooled", "is_finished")
    seasons = _latest(over["season"])
    older = sorted(set(over["season"]) - set(seasons))
    while _count(over.filter(pl.col("season").is_in(seasons))) < ENOUGH_MATCHES:
        if not older:
            return held
        seasons.append(older.pop())
    return held.filter("is_finished", pl.col("season").is_in(seasons) | ~pl.col("is_pooled"))


def fit_to_learn_from(matches: pl.DataFrame) -> pl.DataFrame:
    """A match coded with no shots, or with only the passes that came off, would teach another game.

    Where all are such, one is kept so that there are models, which are then the reference's in all but name.
    """
    whole = matches.filter(~pl.col("flag").fill_null("").str.contains(NO_LESSON, literal=True))
    return whole if whole.height else matches.sort("kickoff", "match_id").head(1)


def choose_matches(matches: pl.DataFrame, seasons: pl.DataFrame, training: Training) -> pl.DataFrame:
    """The matches of these seasons, but of running ones only the first, so that most weeks change nothing.

    The total goes up in steps that double from `ENOUGH_MATCHES`, and so is always over half of what there is.
    """
    place = ["league", "season"]
    ordered = matches.join(seasons.select(*place, "is_finished"), on=place).sort(
        ~pl.col("is_finished"), "kickoff", "match_id"
    )
    if not training.seasons and (times := ordered.height // ENOUGH_MATCHES):
        ordered = ordered.head(
            max(ENOUGH_MATCHES * 2 ** (times.bit_length() - 1), int(ordered["is_finished"].sum()))
        )
    return ordered.select(*place, "match_id")


def choose_training(
    holdings: pl.DataFrame,
    matches: pl.DataFrame,
    training: Training,
    finished: set[str],
    pinned: pl.DataFrame | None,
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The tables `training_set` and `training_matches`. `pinned` matches overrule the choice, where they are held."""
    place = ["league", "season"]
    seasons = choose_training_set(holdings, training, finished)
    if pinned is None:
        chosen = choose_matches(matches, seasons.filter("is_pooled"), training)
    else:
        chosen = pinned.join(matches, on=[*place, "match_id"], how="semi")
    pooled = (
        chosen.select(place)
        .unique()
        .with_columns(is_pooled=True, is_finished=pl.col("season").is_in(finished))
    )
    apart = seasons.filter(~pl.col("is_pooled")).join(pooled, on=place, how="anti")
    return pl.concat([pooled, apart.select(pooled.columns)]), chosen


def count_holdings(
    partition: Partition,
    matches: pl.DataFrame,
    fixtures: pl.DataFrame,
    rejected: pl.DataFrame,
    is_tournament: bool,
    by_format: int | None = None,
) -> pl.DataFrame:
    """Count what is held of a season. `by_format` is its number of matches, unless all meet at home and away."""
    if by_format is None:
        teams = max(len({*matches["home_team_id"], *matches["away_team_id"]}), usual_teams(partition))
        # Two teams are a match or a tie, and say nothing of their league's size.
        by_format = 0 if is_tournament or teams <= 2 else teams * (teams - 1)
    # A list of one team's matches, as StatsBomb has for Barcelona, does not say how long the season is.
    listed = pl.concat([fixtures["home_team_id"], fixtures["away_team_id"]]).drop_nulls()
    is_one_teams = not is_tournament and fixtures.height in listed.unique_counts()
    expected = max((not is_one_teams and fixtures.height) or by_format, matches.height + rejected.height)
    # A cup's later rounds are listed only once they are drawn, and a list may be only part of a season.
    is_whole_list = not is_tournament and fixtures.height >= max(by_format, 1)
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
