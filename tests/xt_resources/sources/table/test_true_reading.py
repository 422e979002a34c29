"""A table is read for what it says: its clock, its ids, its substitutions and its home side."""

import json
import random

import polars as pl
import pytest

from tests.tables import bring, tables_of
from xt_assets.stages.ingest.spells import spells_on_pitch
from xt_resources.names.spelling import are_alike
from xt_resources.sources.table.reading import read_season
from xt_resources.sources.table.sides import MatchKeys
from xt_resources.sources.tabular.cells import Cells
from xt_resources.storage.home import Home


def match(home="Ash", away="Birch", date="2024-09-07", minutes=90):
    """Both teams' elevens pass in turn, four times a minute."""
    about = {"date": date, "home_team": home, "away_team": away}
    return [
        about
        | {"period": 1 + tick // 180, "minute": tick // 4, "second": 15 * (tick % 4), "type": "pass"}
        | {
            "team": (team := (home, away)[tick % 2]),
            "player": f"{team} {tick // 2 % 11 + 1}",
            "x": 50,
            "y": 30,
        }
        for tick in range(4 * minutes)
    ]


def without(rows, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in rows]


def with_shirt_numbers(rows):
    return [row | {"player_id": row["player"].split()[-1]} for row in rows]


def read(folder, rows, name="events.csv"):
    assert not bring(folder, rows, "table", name).problems
    return tables_of(folder, "table")


def minutes_of(found, player):
    return round(found.appearances.filter(player=player)["minutes"].item())


@pytest.mark.parametrize(
    ("at", "minute", "dropped"), [(72, 81, ()), (120, 3, ("period",)), (179, 94, ()), (180, 4, ())]
)
def test_a_mistyped_minute_is_named_by_its_row(tmp_path, at, minute, dropped):
    rows = match()
    rows[at]["minute"] = minute
    (problem,) = bring(tmp_path, without(rows, *dropped), "table").problems
    assert f"row {at + 2}: its time is {minute}:" in problem and problem.count("row ") == 1


@pytest.mark.parametrize("order", ["player", "team", None])
def test_rows_in_another_order_are_no_slips(tmp_path, order):
    chance = random.Random(1)
    rows = sorted(match(), key=lambda row: row[order] if order else chance.random())
    assert round(read(tmp_path, rows).matches["minutes"].item()) == 90


def test_a_table_that_stops_early_is_as_long_as_its_rows_and_says_so(tmp_path):
    found = read(tmp_path, match(minutes=54)[:-1]).matches
    assert round(found["minutes"].item()) == 53 and "stop after 53 minutes" in found["flag"].item()


def test_every_spell_of_a_rolling_substitution_counts(tmp_path):
    rows = match()
    for minute, leaving, arriving in ((70, 7, 12), (30, 12, 7), (20, 7, 12)):
        change = {"type": "substitution", "player": f"Ash {leaving}", "replacement": f"Ash {arriving}"}
        rows.insert(4 * minute, rows[4 * minute] | change)
    for row in rows:
        if (row["player"], row["type"]) == ("Ash 7", "pass") and not (
            row["minute"] < 20 or 30 <= row["minute"] < 70
        ):
            row["player"] = "Ash 12"
    found = read(tmp_path, rows)
    assert (minutes_of(found, "Ash 7"), minutes_of(found, "Ash 12")) == (60, 30)
    assert found.appearances["minutes"].sum() == pytest.approx(22 * found.matches["minutes"].item())
    spells = spells_on_pitch(found.appearances).filter(player="Ash 7")
    assert (spells["off_second"] - spells["on_second"]).to_list() == [1200, pytest.approx(2400, abs=20)]


def test_ids_that_start_again_in_each_file_rename_nobody(tmp_path):
    for name, rows in enumerate((match(), match("Cedar", "Ash", "2024-09-14"))):
        numbered = [row | {"team_id": 1 + (row["team"] == row["away_team"])} for row in rows]
        found = read(tmp_path, with_shirt_numbers(numbered), f"{name}.csv")
    assert found.matches.sort("kickoff")["home_team"].to_list() == ["Ash", "Cedar"]
    assert found.appearances["team_id"].n_unique() == 3
    assert found.appearances["player_id"].n_unique() == found.appearances["player"].n_unique() == 33


def test_a_shirt_number_that_passes_on_between_seasons_is_two_players(tmp_path):
    for year, name in ((2023, "Ida Holm"), (2024, "Noor Aziz")):
        rows = [row for row in with_shirt_numbers(match(date=f"{year}-09-07")) if row["team"] == "Ash"]
        bring(
            tmp_path,
            [row | {"player": name} if row["player_id"] == "9" else row for row in rows],
            name=f"{year}.csv",
        )
    home = Home(tmp_path / "home")
    players = pl.concat(read_season(home, "table", each).lineups for each in home.raw("table").partitions())
    assert players["player_id"].n_unique() == 12
    assert players.filter(player="Ash 4")["player_id"].to_list() == [4, 4]


@pytest.mark.parametrize(
    ("one", "other", "is_alike"),
    [
        ("B. Saka", "Bukayo Saka", True),
        ("Man Utd", "Manchester United", True),
        ("Son Heung-Min", "Heung Min Son", True),
        ("Manchester City", "Manchester United", False),
        ("Team A", "Team B", False),
        ("Player 1", "Player 11", False),
    ],
)
def test_which_names_one_id_may_have(one, other, is_alike):
    assert are_alike(one, other) == is_alike


def test_team_mates_whose_names_differ_by_accents_stay_apart_in_every_match(tmp_path):
    def renamed(rows, names):
        return [row | {"player": names.get(row["player"], row["player"])} for row in rows]

    both = renamed(match(), {"Ash 4": "Rene", "Ash 5": "René"})
    found = read(tmp_path, both + renamed(match(date="2024-09-14"), {"Ash 5": "RENÉ"}))
    played = found.appearances.filter(pl.col("player").str.contains("(?i)ren"))
    assert sorted(played["player_id"].unique_counts()) == [1, 2]
    assert played.filter(player="Rene").height == 1


def test_a_name_typed_with_and_without_its_accent_is_one_player(tmp_path):
    rows = [
        row | {"player": ("René", "Rene")[row["minute"] % 2]} if row["player"] == "Ash 4" else row
        for row in match()
    ]
    assert read(tmp_path, rows).appearances.height == 22


@pytest.mark.parametrize("swaps", [True, False])
def test_an_opponent_column_keeps_both_teams_rows_in_one_match(swaps):
    def coded(club, opponent):
        rows = without(match(opponent, club, minutes=2), "home_team", "away_team")
        return [row | {"opponent": club if swaps and row["team"] == opponent else opponent} for row in rows]

    rows = pl.DataFrame(coded("Ash", "Birch") + coded("Cedar", "Elm")).cast(pl.String)
    assert MatchKeys()(Cells(rows)).rle_id().to_list() == [0] * 8 + [1] * 8


def test_a_match_that_an_earlier_release_stored_is_read_by_todays_rules(tmp_path):
    read(tmp_path, match(minutes=54)[:-1])
    raw = Home(tmp_path / "home").raw("table")
    (partition,) = raw.partitions()
    (name,) = raw.names(partition)
    stored = json.loads(raw.read(partition, name))
    del stored["rules"]
    stored["about"]["inferred"] = []
    raw.write(partition, name, json.dumps(stored).encode())
    assert "cut short" in tables_of(tmp_path, "table").matches["flag"].item()


def test_a_home_side_that_is_not_stated_is_unknown(tmp_path):
    rows = [row | {"opponent": "Birch"} for row in without(match(), "home_team", "away_team")]
    assert not read(tmp_path, rows).matches["is_home_known"].item()
    found = read(tmp_path, [row | {"venue": "Away"} for row in rows]).matches
    assert found.select("home_team", "is_home_known").row(0) == ("Birch", True)


@pytest.mark.parametrize("cards", [("fail", "fail"), ("yellow_card", "yellow_card"), ("fail", "red_card")])
def test_a_sending_off_in_spadl_ends_a_players_minutes(tmp_path, cards):
    rows = [row for row in match() if row["player"] != "Ash 4" or row["minute"] < 40]
    own = [row for row in rows if row["player"] == "Ash 4"]
    for row, card in zip((own[1], own[-1]), cards, strict=True):
        row |= {"type": "foul", "result": card}
    spadl = [
        {"period_id": row["period"], "time_seconds": 60 * (row["minute"] % 45) + row["second"]}
        | {"type_name": row["type"], "result_name": row.get("result", "success")}
        | {name: row[name] for name in ("team", "player", "x", "y")}
        for row in rows
    ]
    found = read(tmp_path, spadl)
    assert found.appearances.filter("sent_off")["player"].to_list() == ["Ash 4"]
    assert (
        found.appearances.filter("sent_off")["minutes"].item() == own[-1]["minute"] + own[-1]["second"] / 60
    )
