from datetime import date

import polars as pl
import pytest

from tests.open_data import (
    cleaned,
    import_into,
    make_home,
    save,
    wyscout_events,
    wyscout_files,
    wyscout_match,
)
from tests.open_data import wyscout_event as event
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.ingest.squads import season_squads
from xt_assets.stages.players.facts import all_facts, described, players_of
from xt_resources.frames import conform, empty
from xt_resources.sources.contract import get_source
from xt_resources.tables.players import PLAYER_FACTS, SEASON_SQUADS

ACCURATE, LOST, WON, GOAL = 1801, 701, 703, 101


@pytest.fixture
def read(tmp_path):
    def read(*play, events=None, matches=None):
        home = make_home(tmp_path)
        files = wyscout_files(events or wyscout_events(play=play), matches)
        assert not import_into(home, "wyscout", save(tmp_path / "in", files)).problems
        return cleaned(home, "wyscout")

    return read


def during(tables, first, last, *columns):
    return tables.events.filter(pl.col("seconds").is_between(first, last)).select(columns).rows()


def test_places_are_metres_from_the_right_touchline_and_placeholders_are_unknown(read):
    tables = read(
        event(10, 102, 85, [ACCURATE], (20, 100), (100, 75)),
        event(11, 103, 80, [2101], (100, 75), (100, 100)),
        event(12, 103, 30, [], (100, 100), (90, 101)),
        event(13, 201, 34, [], (0, 0), (40, 50)),
    )
    assert during(tables, 10, 13, "start_x", "start_y", "end_x", "end_y") == [
        (21, 0, 105, 17),
        (105, 17, None, None),
        (105, 0, 94.5, 0),
        (5.5, 34, 42, 34),
    ]


def test_duels_become_take_ons_tackles_and_fouls_won_with_the_attacker_first(read):
    tables = read(
        event(10, 102, 85, [ACCURATE]),
        event(10.5, 203, 12, [504, LOST], (40, 50)),
        event(11, 107, 11, [503, WON], (60, 50)),
        event(13, 107, 11, [LOST], (70, 50)),
        event(13, 204, 12, [WON], (30, 50)),
        event(15, 204, 85, [ACCURATE]),
        event(16, 208, 11, [WON], (60, 50)),
        event(16, 105, 12, [LOST], (40, 50)),
        event(17, 105, 20, [], (40, 50)),
        event(30, 204, 31, [ACCURATE]),
    )
    assert during(tables, 11, 13, "player_id", "type", "success") == [
        (107, "take_on", True),
        (203, "challenge", False),
        (107, "dispossessed", False),
        (204, "tackle", True),
    ]
    assert during(tables, 17, 17, "player_id", "team_id", "type", "start_x") == [
        (208, 2, "foul_won", 63),
        (105, 1, "foul", 42),
    ]


@pytest.mark.parametrize(
    ("tags", "runs_to", "read_as"),
    [
        ([501, WON], 70, [("take_on", True)]),
        ([501, WON], 62, []),
        ([502, LOST], 70, [("take_on", False)]),
        ([503, 702], 70, [("take_on", False)]),
    ],
)
def test_a_dribble_beats_its_opponent_if_it_is_won_and_into_space_if_it_gains_ground(
    read, tags, runs_to, read_as
):
    tables = read(
        event(10, 102, 85, [ACCURATE]),
        event(11, 107, 11, tags, (60, 50)),
        event(13, 107, 85, [], (runs_to, 50)),
    )
    assert during(tables, 11, 12, "type", "success") == read_as


def test_an_offside_fails_the_pass_and_an_intercepting_pass_is_two_events(read):
    tables = read(event(10, 102, 85, [1401, ACCURATE]), event(12, 109, 60))
    assert during(tables, 10, 12, "type", "success", "is_offside") == [
        ("interception", True, False),
        ("pass", False, True),
        ("stoppage", True, False),
    ]


def test_goals_count_once_with_extra_time_and_without_the_shoot_out(read):
    tables = read(
        event(10, 107, 30, [GOAL], (100, 0)),
        event(11, 201, 90, [GOAL]),
        event(100, 203, 71, [102], (3, 50)),
        event(200, 109, 100, [GOAL, 403, 1901], (95, 50), period="E1"),
        event(910, 102, 85, period="E2"),
        event(300, 109, 35, [GOAL], (89, 50), period="P"),
        matches=[wyscout_match(score=2, scoreET=3)],
    )
    assert tables.matches.select("home_goals", "flag").row(0) == (3, None)
    assert tables.matches["minutes"].item() == pytest.approx(46 + 46 + 15 + 910 / 60)
    assert during(tables, 10, 300, "type", "situation", "body_part") == [
        ("shot", "corner", "foot"),
        ("own_goal", None, None),
        ("shot", "fast_break", "head"),
    ]


def test_a_match_whose_events_miss_a_goal_is_kept_and_flagged(read):
    assert "score is 1-0" in read(matches=[wyscout_match(score=1)]).matches["flag"].item()


def test_minutes_follow_the_sheet_and_the_events_fill_its_gaps(read):
    changes = [
        {"playerIn": 112, "playerOut": 102, "minute": 46},
        {"playerIn": 0, "playerOut": 103, "minute": 61},
    ]
    tables = read(
        event(300, 112, 85, period="2H"),
        event(1000, 113, 85, period="2H"),
        event(1560, 114, 85, period="2H"),
        event(600, 205, 20, [1701]),
        matches=[wyscout_match(substitutions=changes)],
    )
    minutes = dict(tables.appearances.select("player_id", pl.col("minutes").round(2)).rows())
    assert [minutes[n] for n in (102, 112, 114, 103, 113, 205)] == [46, 25, 21, 61.5, 30.5, 10]


def test_names_are_unescaped_and_spelt_out(read):
    tables = read()
    assert tables.matches.select("home_team", "away_team").row(0) == ("Atlético Northport", "Eastvale")
    keeper = tables.appearances.filter(player_id=101).select("player", "position", "birth_date")
    assert keeper.row(0) == ("Rolf Münster", "goalkeeper", date(1990, 2, 3))
    assert tables.appearances.filter(player_id=101)["full_name"][0] == "Rolf Eike"


def test_a_fault_in_one_match_rejects_that_match_alone(read):
    events = [
        *wyscout_events(1),
        *wyscout_events(2, [event(5, 102, 85) | {"teamId": "who"}]),
        *wyscout_events(3, [event(5, 102, 99)]),
        *wyscout_events(4)[:3],
        *wyscout_events(5),
        *wyscout_events(6),
    ]
    tables = read(events=events, matches=[*map(wyscout_match, (1, 2, 3, 4)), wyscout_match(5, score="null")])
    assert tables.matches["match_id"].to_list() == [1]
    words = ["no readable", "type 99", "both halves", "score", "not in the matches file"]
    assert [
        word in reason for word, reason in zip(words, tables.rejected_matches["reason"], strict=True)
    ] == [True] * 5


def test_a_card_tag_sends_off_nobody_whom_the_sheet_clears_and_who_plays_on(read):
    tables = read(event(600, 104, 24, [1703]), event(900, 104, 85, [ACCURATE]), event(700, 105, 20, [1701]))
    assert tables.appearances.filter("sent_off")["player_id"].to_list() == [105]
    assert tables.appearances.filter(player_id=104)["minutes"].item() == 92


@pytest.mark.parametrize(
    "sheet",
    [
        [],
        [{"playerIn": 113, "playerOut": 102, "minute": 85}],
        [{"playerIn": 199, "playerOut": 103, "minute": 61}],
    ],
    ids=["omits the change", "brings on the wrong player", "takes off the wrong player"],
)
def test_the_events_correct_a_sheet_that(read, sheet):
    others = [event(2700, player, 85, period="2H") for player in range(103, 112) for _ in range(3)]
    comes_on = [event(seconds, 199, 85, period="2H") for seconds in (960, 1500, 2000)]
    play = [event(890, 102, 85, period="2H"), *comes_on, *others]
    tables = read(*play, matches=[wyscout_match(substitutions=sheet or "null")])
    partly = tables.appearances.filter(pl.col("minutes") < 92).sort("player_id")
    assert partly["player_id"].to_list() == [102, 199]
    assert partly["minutes"].to_list() == pytest.approx([61.5, 30.5], abs=0.51)


def test_a_duel_listed_at_both_ends_is_put_where_the_play_is(read):
    def nameless(team, code, at):
        return event(12, 0, code, [], at) | {"teamId": team}

    tables = read(
        event(10, 102, 83, [ACCURATE], (10, 60), (85, 90)),
        event(12, 203, 10, [LOST], (15, 10)),
        nameless(1, 10, (85, 90)),
        event(12, 107, 10, [WON], (15, 10)),
        nameless(2, 10, (85, 90)),
        event(14, 108, 85, [ACCURATE], (20, 12)),
    )
    assert during(tables, 10, 12, "player_id", "start_x", "end_x") == [
        (102, 10.5, 15.75),
        (203, 89.25, None),
        (107, 15.75, None),
    ]


def test_a_move_has_no_end_where_the_next_event_is_no_guide(read):
    tables = read(
        event(10, 102, 85, [ACCURATE], (60, 50), (99, 51)),
        event(31, 203, 12, [WON], (1, 49)),
        event(33, 203, 70, [1802], (1, 49), (30, 49)),
        event(38, 107, 85, [ACCURATE], (70, 51), (80, 51)),
        event(40, 108, 70, [ACCURATE], (80, 51), (97, 54)),
        event(44, 108, 11, [LOST], (97, 54)),
        event(45, 108, 12, [], (87, 14)),
    )
    ends = [row for row in during(tables, 10, 45, "type", "end_x") if row[0] in ("pass", "carry")]
    assert ends == [("pass", None), ("carry", None), ("pass", 84), ("carry", None)]


def test_a_shot_is_in_the_middle_of_its_ninth_of_the_goal_and_only_a_high_ball_is_claimed(read):
    tables = read(
        event(10, 109, 100, [ACCURATE, 1208], (90, 50)),
        event(20, 109, 100, [ACCURATE, 1202], (90, 50)),
        event(30, 109, 100, [1214], (90, 50)),
        *(event(40, 107, 80, [], (90, 10)), event(41, 201, 40), event(45, 201, 81, [ACCURATE], (5, 50))),
        *(event(50, 107, 85, [], (80, 40)), event(51, 201, 40), event(55, 201, 81, [ACCURATE], (5, 50))),
    )
    places = tables.events.filter(type="shot").select(pl.col("goal_y", "goal_z").round(2))
    assert places.rows() == [(2.44, 2.03), (-2.44, 0.41), (None, None)]
    assert tables.events.filter(type="claim")["keeper_action"].to_list() == ["high_claim", None]


def test_a_kick_keeps_its_foot(read):
    tables = read(event(10, 102, 80, [ACCURATE, 401]), event(20, 103, 100, [402]), event(30, 104, 100, [403]))
    assert during(tables, 10, 30, "foot") == [("left",), ("right",), (None,)]


def test_a_players_listed_facts_reach_the_table_of_players(tmp_path):
    files, home = wyscout_files(), make_home(tmp_path)
    [player] = files["players.json"]
    files["players.json"] = [
        player | {"foot": "left", "height": 191, "passportArea": {"name": "Norway"}},
        player | {"wyId": 102, "foot": "null", "height": 0, "birthDate": None},
    ]
    import_into(home, "wyscout", save(tmp_path / "in", files))
    reading = get_source("wyscout").read(home, home.raw("wyscout").partitions()[0])
    people = described(conform(SEASON_SQUADS, season_squads(clean(reading), reading.lineups)))
    players = players_of(people, all_facts(people, empty(PLAYER_FACTS), ())).sort("player_id")
    assert players["birth_date", "foot", "height", "nationality"].rows()[:2] == [
        (date(1990, 2, 3), "left", 191, "Norway"),
        (None, None, None, None),
    ]
