"""A match's phases."""

import random
from itertools import pairwise

import pytest
from pytest import approx

from xt_assets.questions.database import open_database
from xt_assets.questions.lookup.phases import SIDES, Phase, PhaseRequest, find_phase, narrowed, splits
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches.match import MatchRequest, match
from xt_assets.questions.matches.network import network
from xt_assets.questions.players.shots import season_shots
from xt_assets.questions.players.touches import touch_map
from xt_assets.questions.teams.threat_map import threat_map
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home

ADDED = {
    "goals": "goals",
    "shots": "shots",
    "xg": "xg",
    "xt": "xt",
    "on_target": "on_target",
    "corners": "corners",
    "passes": "passes_attempted",
    "tackles": "tackles",
    "interceptions": "interceptions",
    "fouls": "fouls",
}
_RATED = """
select * from team_matches
inner join (select match_id, team_id, passes_attempted, tackles, interceptions, fouls from team_match_ratings)
    using (match_id, team_id)
where match_id = $id and has_events order by is_home desc
"""


def check_phases_add_up(database, match_id, luck):
    """Every way to split the match, and random minutes crossed with the score, must come to its ratings."""
    whole, rated = Phase.whole(database, match_id), database.query(_RATED, {"id": match_id}).records()
    ways = {}
    for split, phase in splits(whole):
        ways.setdefault(split, []).append(phase)
    ways["random"] = [
        narrowed(whole, PhaseRequest(minutes=f"{first}-{last}", score=score), "away")
        for first, last in pairwise([0, *sorted(luck.sample(range(1, 120), 4)), 120])
        for score in ("leading", "level", "trailing")
    ]
    assert len(ways) >= 3
    for phases in ways.values():
        assert sum(phase.minutes for phase in phases) == approx(rated[0]["minutes"])
        for side, own in zip(SIDES, rated, strict=True):
            figures = [phase.figures(side) for phase in phases]
            known = {name: own[column] for name, column in ADDED.items() if own[column] is not None}
            assert {name: sum(each[name] for each in figures) for name in known} == approx(known)


@pytest.fixture(scope="module")
def with_red_card(database):
    sql = "select match_id, team_id from appearances where sent_off and off_second between 900 and 4500 order by all"
    return database.query(sql).rows[0]


@pytest.mark.parametrize("seed", range(8))
def test_a_matchs_phases_add_up_to_the_match(database, seed):
    luck = random.Random(seed)
    sql = "select match_id from appearances group by all having bool_or(sent_off) = $has_red order by all"
    check_phases_add_up(database, luck.choice(database.column(sql, {"has_red": seed % 2 == 0})), luck)


@pytest.mark.slow
def test_real_matches_phases_add_up(whoscored_home):
    luck = random.Random(0)
    with open_database(Home(whoscored_home)) as database:
        for match_id in luck.sample(database.column("select match_id from matches order by all"), 30):
            check_phases_add_up(database, match_id, luck)


def test_the_score_is_the_one_before_each_action(database, with_red_card):
    match_id, _ = with_red_card
    whole = Phase.whole(database, match_id)
    for score, sign in (("leading", 1), ("level", 0), ("trailing", -1)):
        condition = narrowed(whole, PhaseRequest(score=score)).condition
        sql = f"select sign(if(is_home, 1, -1) * goal_difference) from actions where match_id = $id and {condition}"
        assert set(database.column(sql, {"id": match_id})) <= {sign}


def test_the_halves_players_and_incidents_come_to_the_matchs(database, with_red_card):
    whole, *halves = (match(database, MatchRequest(with_red_card[0], period=each)) for each in (None, 1, 2))
    assert [row for half in halves for row in half.records("goals")] == whole.records("goals")
    for player in whole.records("players"):
        own = [
            row
            for half in halves
            for row in half.records("players")
            if row["player_id"] == player["player_id"]
        ]
        for name in ("minutes", "xt", "pass_xt", "received_xt", "xg", "xa"):
            assert sum(row[name] for row in own) == approx(player[name], abs=1e-4), name


def test_the_halves_maps_come_to_the_matchs(database, with_red_card):
    match_id, team_id = with_red_card
    team = find_subject(database, "team", team_id, match_id=match_id)
    halves = [team.during(find_phase(database, match_id, PhaseRequest(period=each))) for each in (1, 2)]
    assert (
        sum(touch_map(database, half).touches for half in halves) == touch_map(database, team).touches
    ).all()
    assert sum(season_shots(database, half).xg for half in halves) == approx(season_shots(database, team).xg)
    created = sum(
        threat_map(database, half).frame()["created_per90"].sum() * half.phase.minutes for half in halves
    )
    assert created == approx(threat_map(database, team).frame()["created_per90"].sum() * team.minutes)


def test_a_network_after_a_red_card_has_only_ten_who_played_together(database, with_red_card):
    match_id, team_id = with_red_card
    team = find_subject(database, "team", team_id, match_id=match_id)
    answer = network(
        database, team.during(find_phase(database, match_id, PhaseRequest(red_cards=1), team_id))
    )
    sql = "select max(on_second) < min(off_second) and not bool_or(sent_off) from appearances where match_id = $id"
    ids = answer.frame("players")["player_id"].to_list()
    assert database.column(f"{sql} and list_contains($ids, player_id)", {"id": match_id, "ids": ids}) == [
        True
    ]
    assert len(ids) <= 10 and answer.eleven.startswith("ten on the pitch from")


def test_an_empty_section_says_why_and_a_section_has_only_its_own_notes(database, with_red_card):
    answer = match(database, MatchRequest(with_red_card[0], period=1))
    assert not answer.records("impact") and "whole match" in answer.caption_of("impact").notes[0]
    assert not answer.caption_of("counts").notes
    assert any("rated_xt" in note for note in answer.caption_of("actions").notes)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"minutes": "75-60"}, "the earlier first"),
        ({"minutes": "late"}, "such as 60-75"),
        ({"score": "cruising"}, "Unknown score"),
        ({"period": 3}, "no phase that fits: first half of extra time"),
        ({"period": 1, "minutes": "60-"}, "no phase that fits"),
    ],
)
def test_a_phase_that_cannot_be_is_refused(database, with_red_card, options, said):
    with pytest.raises(UsageError, match=said):
        match(database, MatchRequest(with_red_card[0], **options))
