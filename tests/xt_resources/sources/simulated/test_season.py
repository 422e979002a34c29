import json
from collections import Counter
from itertools import permutations

import numpy as np
import polars as pl
import pytest

from xt_resources.competitions import fits_season
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.simulated.squads import league_teams


@pytest.fixture(scope="module")
def matches():
    return simulate_season("simulated-north", "2022-23", teams=12)


@pytest.fixture(scope="module")
def events(matches):
    rows = []
    for match in matches[:60]:
        positions = {player.id: player.position for player in match.home.squad + match.away.squad}
        rows += [
            (
                event["type"]["displayName"],
                event["outcomeType"]["value"],
                positions.get(event.get("playerId")),
                event.get("isShot", False),
                [qualifier["type"]["displayName"] for qualifier in event["qualifiers"]],
                event["x"],
                event["y"],
                event.get("endX"),
            )
            for event in json.loads(match.json)["events"]
        ]
    columns = ["type", "success", "position", "is_shot", "qualifiers", "x", "y", "end_x"]
    return pl.DataFrame(rows, schema=columns, orient="row")


@pytest.mark.parametrize("teams", [2, 5, 20, 32])
@pytest.mark.parametrize("season", ["2019-20", "2020-21", "1999-00", "2018"])
def test_every_team_hosts_every_other_within_the_season(teams, season):
    matches = simulate_season("Any name at all", season, teams)
    pairs = [(match.home.id, match.away.id) for match in matches]
    assert sorted(pairs) == sorted(permutations({home for home, _ in pairs}, 2))
    assert len(pairs) == teams * (teams - 1)
    assert all(fits_season(match.kickoff.date(), season) for match in matches)
    days = Counter((match.kickoff, team.id) for match in matches for team in (match.home, match.away))
    assert max(days.values()) == 1


def test_match_ids_are_unique_across_leagues_and_seasons():
    ids = [
        match.id
        for league in ("simulated-north", "simulated-south")
        for season in ("2022", "2022-23", "2023-24")
        for match in simulate_season(league, season, teams=32)
    ]
    assert len(set(ids)) == len(ids)
    assert max(ids) < 2**53  # Exact in JavaScript and in a spreadsheet.


def test_a_shorter_season_is_the_start_of_the_whole_one(matches):
    opening = simulate_season("simulated-north", "2022-23", teams=12, rounds=1)
    assert [match.json for match in opening] == [match.json for match in matches[:6]]


def test_another_seed_replays_the_same_fixture_with_other_luck(matches):
    replay = simulate_season("simulated-north", "2022-23", teams=12, seed=1)[0]
    assert (replay.id, replay.home, replay.away) == (matches[0].id, matches[0].home, matches[0].away)
    assert replay.json != matches[0].json


def test_players_keep_their_skills_and_a_few_move(matches):
    def clubs(teams):
        return {player: team.id for team in teams for player in team.squad}

    autumn = clubs(league_teams("simulated-north", "2022-23", 12))
    spring = clubs(team for match in matches[-6:] for team in (match.home, match.away))
    next_autumn = clubs(league_teams("simulated-north", "2023-24", 12))
    assert autumn.keys() == spring.keys() == next_autumn.keys()
    assert sum(autumn[player] != spring[player] for player in autumn) == 2
    assert sum(spring[player] != next_autumn[player] for player in autumn) == 2
    names = [player.name for player in autumn]
    assert len(set(names)) == len(names) - 1
    assert not all(name.isascii() for name in names)


def test_matches_are_full_size(matches, events):
    assert 1400 < events.height / 60 < 1750
    assert 22 < events["is_shot"].sum() / 60 < 29
    assert 2.3 < np.mean([sum(match.score) for match in matches]) < 3.2
    assert 0.77 < events.filter(type="Pass")["success"].mean() < 0.83
    assert 96 < np.mean([sum(match.truth.half_seconds) for match in matches]) / 60 < 101


def test_the_rarer_things_happen(events):
    qualifiers = set(events["qualifiers"].explode())
    assert qualifiers >= {"OwnGoal", "Penalty", "DirectFreekick", "Yellow", "Throughball", "Blocked", "Head"}
    assert qualifiers & {"Red", "SecondYellow"}
    assert set(events["type"]) >= {"SubstitutionOn", "OffsidePass", "Aerial", "Interception", "ShotOnPost"}


def test_it_looks_like_football(events):
    passes = events.filter(type="Pass")
    assert passes.filter(position="DR")["y"].mean() < 25 < 75 < passes.filter(position="DL")["y"].mean()
    assert events.filter("is_shot")["position"].mode().to_list() == ["FW"]
    is_long, is_forward = pl.col("qualifiers").list.contains("Longball"), pl.col("end_x") > pl.col("x")
    for harder in (is_long, is_forward):
        assert passes.filter(harder)["success"].mean() < passes.filter(~harder)["success"].mean() - 0.05


def test_better_teams_and_home_teams_create_more(matches):
    gaps, margins = [], []
    for match in matches:
        at_home = pl.col("player_id").is_in([player.id for player in match.home.squad])
        margins.append(match.truth.actions().select(pl.col("xg").dot(2 * at_home.cast(int) - 1)).item())
        gaps.append(match.home.strength - match.away.strength)
    slope, home_advantage = np.polyfit(gaps, margins, 1)
    assert 0.15 < slope < 0.6
    assert 0.1 < home_advantage < 0.5


def test_true_threat_is_the_chance_of_a_goal_within_five_actions(matches):
    actions = pl.concat(match.truth.actions().with_columns(match_id=match.id) for match in matches)
    goal = (pl.col("type") == "shot") & pl.col("success")
    scores = pl.any_horizontal(goal.shift(-ahead, fill_value=False) for ahead in range(5))
    observed = actions.select(scores.over("match_id", "run").mean()).item()
    assert actions["threat"].mean() == pytest.approx(observed, rel=0.15)
