from datetime import date, datetime

import polars as pl
import pytest

from xt_assets.stages.ingest.training import choose_training_set, count_holdings, finished_seasons
from xt_resources.competitions import Partition, split_season
from xt_resources.settings.models import Training


def holdings(*rows):
    """Each a league, a season and its latest match."""
    return pl.DataFrame(rows, ["league", "season", "last_kickoff"], orient="row").with_columns(
        last_scheduled=None,
        is_played_out=False,
        matches_held=1,
        is_tournament=pl.col("league") == "world-cup",
    )


@pytest.mark.parametrize(
    ("today", "is_over"), [("2020-05-01", False), ("2020-08-10", False), ("2020-09-05", True)]
)
def test_a_season_waits_for_the_league_that_runs_late_and_not_for_one_abandoned(today, is_over):
    latest = (
        min(datetime.fromisoformat(today), datetime(2020, 8, 2))
        if today > "2020-06"
        else datetime(2020, 3, 9)
    )
    held = holdings(("ligue-1", "2019-20", datetime(2020, 3, 8)), ("serie-a", "2019-20", latest))
    assert bool(finished_seasons(held, date.fromisoformat(today))) == is_over


def test_the_latest_five_finished_seasons_train_and_tournaments_stay_out_of_the_pool():
    seasons = [("serie-a", split_season(year), datetime(year + 1, 5, 1)) for year in range(2016, 2023)]
    held = holdings(
        *seasons, ("serie-a", "2023-24", datetime(2023, 10, 1)), ("world-cup", "2018", datetime(2018, 7, 15))
    )
    finished = finished_seasons(held, date(2023, 10, 3))
    chosen = choose_training_set(held, Training(), finished)
    assert chosen.filter("is_pooled")["season"].to_list() == [
        split_season(year) for year in range(2018, 2023)
    ]
    assert chosen.filter(~pl.col("is_pooled"))["league"].to_list() == ["world-cup"]
    assert choose_training_set(held, Training(seasons=["2016/17"]), finished)["season"].to_list() == [
        "2016-17"
    ]


def test_a_home_with_no_finished_season_trains_on_what_it_has():
    held = holdings(("serie-a", "2023-24", datetime(2023, 10, 1)))
    assert choose_training_set(held, Training(), set()).select("is_pooled", "is_finished").rows() == [
        (True, False)
    ]


def test_a_list_of_one_teams_matches_is_not_a_whole_season():
    kickoff = datetime(2020, 9, 1)
    played = pl.DataFrame(
        {"home_team_id": [1, 1, 1], "away_team_id": [2, 3, 4], "kickoff": kickoff, "is_played": True}
    )
    counts = count_holdings(Partition("la-liga", "2020-21"), played, played, pl.DataFrame(), False)
    assert counts.select("matches_held", "matches_expected").row(0) == (3, 380)
