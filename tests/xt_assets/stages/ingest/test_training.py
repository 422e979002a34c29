import re
from datetime import date, datetime, timedelta

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.homes import configure, update_lake
from xt_assets.stages.ingest.training import (
    choose_training,
    choose_training_set,
    count_holdings,
    finished_seasons,
)
from xt_resources.competitions import Partition, split_season
from xt_resources.errors import XtError
from xt_resources.settings.models import Training
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home
from xt_resources.tables.action_threat import ACTION_XT_VALUES
from xt_resources.tables.contexg import CONTEXG_MATCHES
from xt_resources.tables.matches import LAST_TRAINING
from xt_resources.tables.passing import PASS_VALUES
from xt_resources.tables.ratings import PLAYER_RATINGS
from xt_resources.tables.shots import SHOT_VALUES


def holdings(*rows):
    """Each a league, a season and its latest match."""
    return pl.DataFrame(rows, ["league", "season", "last_kickoff"], orient="row").with_columns(
        last_scheduled=None,
        is_played_out=False,
        matches_held=380,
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


def trained(counts, **training):
    """How many of each season's matches train the pool. 2023-24 is running, and 2018 is a World Cup."""
    leagues = {season: "world-cup" if season == "2018" else "serie-a" for season in counts}
    held = holdings(*((leagues[season], season, datetime(2020, 1, 1)) for season in counts))
    matches = pl.DataFrame(
        {
            "league": leagues[season],
            "season": season,
            "match_id": -n,
            "kickoff": datetime(2020, 1, 1) + timedelta(n),
        }
        for season, count in counts.items()
        for n in range(count)
    )
    held = held.with_columns(matches_held=pl.Series(counts.values()))
    seasons, chosen = choose_training(held, matches, Training(**training), set(counts) - {"2023-24"}, None)
    assert set(seasons.filter("is_pooled")["season"]) == set(chosen["season"])
    assert (chosen.group_by("season").agg(pl.col("match_id").min() + pl.len())["match_id"] == 1).all()
    return dict(chosen.group_by("season").len().rows())


@pytest.mark.parametrize(
    ("old", "running", "taken"),
    [(1, 40, 40), (1, 199, 199), (1, 398, 199), (1, 399, 399), (150, 60, 50), (150, 240, 50), (200, 380, 0)],
)
def test_too_few_finished_matches_are_topped_up_with_the_first_of_the_running_season(old, running, taken):
    assert trained({"2022-23": old, "2023-24": running}) == {"2022-23": old} | (
        {"2023-24": taken} if taken else {}
    )


def test_a_few_matches_displace_neither_an_older_season_nor_a_tournament():
    odd_ones = {split_season(year): 1 for year in range(2018, 2023)}
    assert trained(odd_ones | {"2016-17": 380, "2015-16": 380}) == odd_ones | {"2016-17": 380}
    assert trained({"2018": 64, "2022-23": 1}) == {"2018": 64, "2022-23": 1}
    assert trained({"2023-24": 250}, seasons=["2023-24"]) == {"2023-24": 250}


@pytest.mark.slow
def test_a_refit_is_told_and_its_advice_gives_the_old_numbers_again(tmp_path):
    old, running = Partition("north", "2020-21"), split_season(date.today().year + 1)

    def build():
        update_lake(tmp_path)
        notes = "".join(Home(tmp_path).lake.stamp(LAST_TRAINING, Partition()).notes)
        tables = (SHOT_VALUES, PLAYER_RATINGS, PASS_VALUES, ACTION_XT_VALUES, CONTEXG_MATCHES)
        return notes, [Home(tmp_path).lake.read(table, old) for table in tables]

    fill_home(Home(tmp_path).create(), ["north"], [old.season], teams=2, rounds=1)
    fill_home(Home(tmp_path), ["north"], [running], teams=6, rounds=6)
    notes, before = build()
    assert "refitted" not in notes
    assert all(table.height for table in before[:3])

    fill_home(Home(tmp_path), ["north"], [running], teams=6, rounds=7)
    notes, after = build()
    assert "(from 19 to 22) refitted" in notes
    assert not after[0].equals(before[0])

    configure(tmp_path, "[training]\n" + re.search(r'matches = "[\w-]+"', notes)[0])
    notes, again = build()
    assert "refitted" not in notes
    for found, expected in zip(again, before, strict=True):
        assert_frame_equal(found, expected)

    (tmp_path / "xt.toml").write_text('[training]\nmatches = "matches-0"')
    with pytest.raises(XtError, match="does not hold"):
        update_lake(tmp_path)
