import json
from collections import Counter
from dataclasses import replace
from itertools import permutations

import numpy as np
import polars as pl
import pytest

from xt_resources.competitions import fits_season
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.simulated.squads import STANDARDS, league_teams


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
                event.get("playerId"),
            )
            for event in json.loads(match.json)["events"]
        ]
    columns = ["type", "success", "position", "is_shot", "qualifiers", "x", "y", "end_x", "id"]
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


def test_players_keep_their_skills_and_a_few_move():
    def clubs(teams):
        return {player: team.id for team in teams for player in team.squad}

    last_round = simulate_season("simulated-east", "2022-23", 12)[-6:]
    autumn = clubs(league_teams("simulated-east", "2022-23", 12))
    spring = clubs(team for match in last_round for team in (match.home, match.away))
    next_autumn = clubs(league_teams("simulated-east", "2023-24", 12))
    assert autumn.keys() == spring.keys() == next_autumn.keys()
    assert sum(autumn[player] != spring[player] for player in autumn) == 2
    assert sum(spring[player] != next_autumn[player] for player in autumn) == 2
    names = [player.name for player in autumn]
    assert len(set(names)) == len(names) - 1
    assert not all(name.isascii() for name in names)


def test_those_who_move_north_are_worse_there_by_the_gap_between_the_leagues():
    def players(season):
        teams = [(league, team) for league in STANDARDS for team in league_teams(league, season, 8)]
        return {player.id: (league, player) for league, team in teams for player in team.squad}

    before, after = players("2022-23"), players("2023-24")
    assert len(before) == 2 * 8 * 22
    assert before.keys() == after.keys()
    assert sum(before[each][0] != after[each][0] for each in before) == 2 * 8 * 3
    for each, (league, player) in before.items():
        new_league, moved = after[each]
        assert moved.passing + STANDARDS[new_league] == pytest.approx(player.passing + STANDARDS[league])


@pytest.mark.slow
def test_better_defenders_win_more_and_let_less_through(matches, events):
    players = pl.DataFrame(
        [each for team in league_teams("simulated-north", "2022-23", 12) for each in team.squad]
    )
    minutes = pl.DataFrame(
        [row for match in matches[:60] for row in match.truth.minutes.items()],
        ["id", "minutes"],
        orient="row",
    )
    won = events.filter(pl.col("type").is_in(["Tackle", "Interception", "Clearance"])).group_by("id").len()
    rates = (
        players.join(won, on="id")
        .join(minutes.group_by("id").sum(), on="id")
        .filter(pl.col("minutes") > 400, pl.col("slot") > 0)
        .with_columns(rate=pl.col("len") / pl.col("minutes"))
    )
    assert (
        rates.select(pl.corr(pl.col("rate") / pl.col("rate").mean().over("slot"), "defending")).item() > 0.4
    )

    def completed_down_the_left(right_back):
        """Where the visitors' right-backs have this skill."""
        actions = []
        for match in matches[:12]:
            squad = [
                replace(each, defending=right_back) if each.slot == 1 else each for each in match.away.squad
            ]
            played = replace(match, away=replace(match.away, squad=tuple(squad))).truth.actions()
            actions.append(played.filter(pl.col("player_id").is_in([each.id for each in match.home.squad])))
        passes = pl.concat(actions).filter(pl.col("end_x").is_between(45, 85), type="pass")
        return passes.filter(pl.col("end_y").is_between(55, 67))["success"].mean()

    assert completed_down_the_left(2.5) < completed_down_the_left(-2.5) - 0.05


def test_placement_and_the_keeper_decide_a_shot_on_target(matches):
    keepers = {player.id: player.shot_stopping for match in matches for player in match.home.squad}
    shots = pl.concat(match.truth.shots() for match in matches)
    assert shots["psxg"].sum() == pytest.approx(shots["xg"].sum(), rel=0.08)
    inside = (pl.col("goal_y").abs() < 3.66) & (pl.col("goal_z") < 2.44)
    assert set(shots.filter(inside)["shot_result"]) == {"goal", "saved", "blocked"}
    assert set(shots.filter(~inside)["shot_result"]) == {"off_target", "post"}
    faced = shots.filter(pl.col("psxg") > 0).with_columns(goal=pl.col("shot_result") == "goal")
    corner = pl.col("goal_y").abs() > 2.4
    assert faced.filter(corner)["goal"].mean() > 2 * faced.filter(~corner)["goal"].mean()
    prevented = faced.group_by("keeper_id").agg((pl.col("psxg") - pl.col("goal")).mean(), pl.len())
    regulars = prevented.filter(pl.col("len") > 30)
    assert np.corrcoef(regulars["psxg"], regulars["keeper_id"].replace_strict(keepers))[0, 1] > 0.5


def test_the_events_say_where_each_shot_crossed_the_line(matches):
    shots = [each for each in json.loads(matches[0].json)["events"] if "goalMouthY" in each]
    true = matches[0].truth.shots()
    assert [(shot["goalMouthY"] - 50) * 3.66 / 4.8 for shot in shots] == pytest.approx(
        list(true["goal_y"]), abs=0.04
    )
    assert [shot["goalMouthZ"] * 2.44 / 38 for shot in shots] == pytest.approx(list(true["goal_z"]), abs=0.01)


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
    assert set(events.filter(position="GK")["type"]) >= {"Save", "Claim", "Punch", "KeeperSweeper"}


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
