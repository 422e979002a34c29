"""Faults met in real files, planted in a simulated match."""

import json
from dataclasses import replace
from types import SimpleNamespace

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.played import move
from xt_assets.stages.actions.carries import with_carries
from xt_assets.stages.ingest import checks, flags
from xt_assets.stages.ingest.clean import clean
from xt_assets.stages.ingest.pitch import placed, point, turned
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.whoscored.read import read_matches

WHOLE = simulate_season("a", "2022-23", teams=2)[0].json
READING = read_matches([(1, WHOLE)])
SOUND = clean(READING)
HOME_ID, HOME = SOUND.matches.select("home_team_id", "home_team").row(0)
KEEPER = SOUND.appearances.filter(team_id=HOME_ID, position="goalkeeper")["player_id"][0]
SUBSTITUTE = SOUND.appearances.filter(~pl.col("started")).row(0, named=True)

IS_HOME, IS_SECOND_HALF = pl.col("team_id") == HOME_ID, pl.col("period") == 2
PLACES = ["start_x", "start_y", "end_x", "end_y"]


def mirrored(events, where):
    return events.with_columns(
        *placed("start", turned(point("start"), where)), *placed("end", turned(point("end"), where))
    )


def failed(**tables):
    tables = SOUND._asdict() | tables
    inputs = SimpleNamespace(read=lambda table, columns=None: tables[table.name].select(columns or pl.all()))
    return {guard.__name__: found for guard in checks.GUARDS if (found := guard(inputs))}


def test_a_sound_match_is_not_flagged_and_passes_every_guard():
    assert (SOUND.matches["flag"].item(), failed()) == (None, {})


def test_a_teams_mirrored_half_is_caught_and_turned_round():
    damaged = mirrored(SOUND.events, IS_HOME & IS_SECOND_HALF)
    found = failed(events=damaged)
    assert {"direction_of_play", "possible_speeds"} == found.keys()
    assert found["direction_of_play"][0].startswith(f"match 1: {HOME} in the second half")

    tables = clean(replace(READING, events=damaged))

    assert_frame_equal(tables.events[PLACES[:2]], SOUND.events[PLACES[:2]])
    assert ((tables.events["end_x"] - SOUND.events["end_x"]).abs() < 1e-9).mean() > 0.99
    assert tables.matches["flag"].item() == (
        f"the events of {HOME} in the second half were mirrored, and have been turned round"
    )


def test_a_mirrored_spell_is_turned_round_and_its_edges_are_not_guessed():
    spell = IS_SECOND_HALF & pl.col("seconds").is_between(600, 2100)
    tables = clean(replace(READING, events=mirrored(READING.events, spell)))
    assert (tables.events["start_x"] - SOUND.events["start_x"]).abs().max() < 1e-9
    assert tables.events.filter(spell, type="pass")["start_x"].is_not_null().mean() > 0.7
    assert tables.matches["flag"].item().count("of the second half were mirrored") == 2


@pytest.mark.parametrize(("receiver", "to"), [(KEEPER, 53.0), (KEEPER + 3, 34.0)])
def test_a_back_pass_to_the_wrong_end_has_no_end(receiver, to):
    passes = READING.events.filter(type="pass", team_id=HOME_ID)[:3].with_columns(
        event_no=pl.Series([10_001, 10_002, 10_003]),
        period=pl.lit(2, READING.events["period"].dtype),
        player_id=pl.Series([KEEPER + 1, receiver, KEEPER + 2]),
        start_x=pl.Series([39.0, 104, to]),
        end_x=pl.Series([104.0, to, 50]),
        start_y=31.0,
        end_y=31.0,
        seconds=pl.Series([2600, 2604, 2608]),
        restart=None,
    )
    tables = clean(replace(READING, events=pl.concat([READING.events, passes], how="vertical_relaxed")))
    assert tables.events.tail(3).select("start_x", "end_x").rows() == [(39, None), (None, to), (to, 50)]
    told = [f"In 1 of the matches, {flags.STRAY}. See matches.flag."]
    assert flags.notes(tables.matches) == (told if receiver == KEEPER else [])


@pytest.mark.parametrize(("start", "end"), [(12.0, None), (70.0, 80.0)])
def test_a_take_on_that_nobody_could_run_has_no_end(start, end):
    assert move((1, "take_on", {"start_x": start}), (1, "pass"))["end_x"][0] == end


@pytest.mark.parametrize(("to", "seconds", "kept"), [(71.0, 1.2, 0), (63.5, 0.6, 0), (71.0, 3, 1)])
def test_a_recorded_carry_that_nobody_could_run_is_left_out(to, seconds, kept):
    events = pl.concat([SOUND.events.filter(type="pass")[:1]] * 2).with_columns(
        type=pl.Series(["carry", "pass"]),
        seconds=pl.Series([0.0, float(seconds)]),
        start_x=50.0,
        end_x=to,
        end_y="start_y",
    )
    assert with_carries(events).filter(type="carry").height == kept


def test_a_player_who_plays_on_was_not_sent_off():
    match = json.loads(WHOLE)
    card = next(each for each in match["events"] if each.get("playerId") == KEEPER)
    match["events"].insert(
        match["events"].index(card), card | {"type": {"value": 17}, "cardType": {"value": 33}}
    )
    tables = clean(read_matches([(1, json.dumps(match).encode())]))
    assert_frame_equal(tables.appearances, SOUND.appearances, check_row_order=False)
    assert tables.events.height == SOUND.events.height
    assert "plays on after a red card" in tables.matches["flag"].item()


def test_a_substitute_whom_the_list_omits_is_caught_and_given_their_minutes():
    is_listed = pl.col("player_id") != SUBSTITUTE["player_id"]
    assert {"players_on_the_pitch", "players_add_up_to_teams"} <= failed(
        appearances=SOUND.appearances.filter(is_listed)
    ).keys()

    tables = clean(replace(READING, lineups=READING.lineups.filter(is_listed)))

    stand_in = f"Player {SUBSTITUTE['player_id']}"
    assert tables.appearances.filter(~is_listed).select("player", "minutes").rows() == [
        (stand_in, SUBSTITUTE["minutes"])
    ]
    assert tables.matches["flag"].item().startswith(f"{stand_in} comes on for")


def test_a_player_who_acts_without_coming_on_flags_the_match():
    comes_on = (pl.col("type") == "substitution_on") & (pl.col("player_id") == SUBSTITUTE["player_id"])
    flag = clean(replace(READING, events=READING.events.filter(~comes_on))).matches["flag"].item()
    assert "in the second half while not on the pitch" in flag
