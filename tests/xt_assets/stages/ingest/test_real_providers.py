"""Known facts about real matches, which hold whoever recorded them."""

from functools import cache

import numpy as np
import polars as pl
import pytest

from xt_assets.stages.actions.carries import METRES, recover_carries
from xt_assets.stages.carry_scoring.scores import compare, score
from xt_assets.stages.ingest.clean import Cleaned, clean
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.zones import grid

EACH_PROVIDER = pytest.mark.parametrize("provider", ["whoscored", "wyscout", "statsbomb"])
FULL_BACKS = {
    "whoscored": ("Kieran Trippier", "Ben Davies"),
    "wyscout": ("Kyle Walker", "Marcos Alonso"),
    "statsbomb": ("Kieran Trippier", "Aaron Cresswell"),
}


@pytest.fixture(scope="module")
def held(real_data, open_tables):
    """A provider's tables. All its matches are there, with the events of two competitions."""

    @cache
    def held(provider):
        if provider == "whoscored":
            files = sorted((real_data / "whoscored/premier-league/2022-23").iterdir())[::8]
            files += (real_data / "whoscored/la-liga/2023-24").iterdir()
            return clean(read_matches((int(file.stem), file.read_bytes()) for file in files))
        seasons = []
        for partition, read in open_tables(provider).items():
            tables = read()
            is_kept = partition.league in ("premier-league", "world-cup")
            seasons.append(tables if is_kept else tables._replace(events=tables.events.clear()))
        return Cleaned(*(pl.concat(frames, how="vertical_relaxed") for frames in zip(*seasons, strict=True)))

    return held


@EACH_PROVIDER
def test_right_backs_play_on_the_right_and_left_backs_on_the_left(held, provider):
    tables = held(provider)
    passes = tables.events.filter(type="pass").join(tables.appearances, on=["match_id", "player_id"])
    right, left = (passes.filter(player=name)["start_y"].median() for name in FULL_BACKS[provider])
    assert right < 17 and left > 51


@EACH_PROVIDER
def test_shots_are_at_the_attacked_goal_and_own_goals_at_the_other(held, provider):
    events = held(provider).events
    assert (events.filter(type="shot")["start_x"] > 70).mean() > 0.98
    assert events.filter(type="shot", restart="penalty")["start_x"].median() == pytest.approx(94, abs=1.5)
    assert events.filter(type="own_goal")["start_x"].median() < 10


@EACH_PROVIDER
def test_each_teams_minutes_add_up(held, provider):
    tables = held(provider)
    length = pl.col("minutes_right")
    lost = (length - pl.col("off_second") / 60) * pl.col("sent_off")
    teams = tables.appearances.join(tables.matches, on="match_id").group_by("match_id", "team_id")
    gaps = teams.agg(gap=(pl.col("minutes") + lost).sum() - 11 * length.first())["gap"]
    assert len(gaps) == 2 * len(tables.matches)
    assert gaps.abs().max() < 0.1


@pytest.mark.parametrize(
    ("provider", "count", "flagged"), [("wyscout", 1941, [2499781]), ("statsbomb", 121, [])]
)
def test_every_open_match_builds_and_its_goals_make_the_score(held, provider, count, flagged):
    matches = held(provider).matches
    assert len(matches) == count
    assert matches.filter(pl.col("flag").str.contains("the score is"))["match_id"].to_list() == flagged
    assert matches["flag"].count() < 0.03 * count
    assert matches.filter(home_team="Croatia", away_team="Denmark").select(
        "home_goals", "away_goals"
    ).rows() == [(1, 1)]


def test_wyscouts_known_faults_are_mended_and_no_others_are_seen(held):
    tables = held("wyscout")

    def flagged(words):
        return set(tables.matches.filter(pl.col("flag").str.contains(words))["match_id"])

    assert flagged("mirrored") == {2516989, 2058004, 2500923}
    assert flagged("red card") == {2499811, 2500037}
    assert flagged("not on the pitch") == set()
    assert tables.events.filter(match_id=2058004, type="shot")["start_x"].min() > 70
    assert 5 < tables.appearances.filter(match_id=2500845, player_id=286915)["minutes"].item() < 8


def test_names_print_properly(held):
    names = set(held("wyscout").appearances["player"])
    assert {"Fàbregas", "Mesut Özil", "Kevin De Bruyne"} <= names
    assert not any("\\" in name for name in names)


@pytest.mark.parametrize(("provider", "fewest", "most"), [("whoscored", 180, 300), ("wyscout", 40, 120)])
def test_recovered_carries_are_as_many_and_as_long_as_runs_with_the_ball(held, provider, fewest, most):
    events = held(provider).events
    carries = recover_carries(events)
    assert fewest < len(carries) / events["match_id"].n_unique() < most
    assert 8 < carries.select(METRES.median()).item() < 14


def test_camavinga_carries_in_the_winning_move_and_bellingham_does_not(held):
    tables = held("whoscored")
    carries = recover_carries(tables.events.filter(match_id=1734996, period=2))
    move = carries.filter(pl.col("seconds").is_between(2720, 2773)).join(
        tables.appearances, on=["match_id", "player_id"]
    )
    assert move.filter(player="Eduardo Camavinga").select(METRES).item() > 30
    assert "Jude Bellingham" not in move["player"]


def test_hidden_carries_are_recovered_in_the_world_cup(held):
    tables, zones = held("statsbomb"), grid(12, 8)
    matches = tables.matches.filter(pl.col("kickoff").dt.year() == 2018)
    events = tables.events.join(matches, on="match_id", how="semi", maintain_order="left")
    x, y = zones.centres
    scores = score("world-cup", [compare(events, matches, zones, np.exp(-np.hypot(105 - x, y - 34) / 15))])
    figures = dict(scores.select("metric", "value").rows())
    assert figures["f1"] >= 0.96
    assert figures["rank_correlation"] >= 0.98
