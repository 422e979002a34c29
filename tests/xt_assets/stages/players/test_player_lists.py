"""A user's lists of players, from the file to the facts."""

from datetime import date

import polars as pl
import pytest

from tests.people import SQUADS
from xt_assets.stages.players.facts import all_facts, described, players_of
from xt_assets.stages.players.lists import listed_facts, unplaced_rows
from xt_resources.amounts import read_amount
from xt_resources.frames import conform, polars_schema
from xt_resources.sources.importing import import_files
from xt_resources.sources.lists.kept import kept_lists
from xt_resources.sources.lists.players import join_lists
from xt_resources.sources.removed import removals
from xt_resources.sources.removing import plan_removal, remove, undo_removal
from xt_resources.storage.home import Home
from xt_resources.tables.players import PLAYERS, SEASON_SQUADS


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home").create()


def bring(home, text, name="list.csv", **options):
    (file := home.root.parent / name).write_text(text, encoding="utf-8")
    return import_files(home, "players", [file], **options)


def facts(home, public=()):
    people = described(pl.DataFrame(SQUADS, polars_schema(SEASON_SQUADS)))
    return people, all_facts(people, listed_facts(join_lists(home, SQUADS), lambda note: None), public)


def column(home, name):
    return dict(conform(PLAYERS, players_of(*facts(home))).drop_nulls(name)["player_id", name].rows())


@pytest.mark.parametrize(
    "text",
    ["€12.5m", "12,5 Mio. €", "12500k", "12,500,000", "12.500.000", "EUR 12 500 000", "1.25e7", "£12.5M"],
)
def test_money_is_read_as_people_type_it(text):
    assert read_amount(text).number == 12_500_000


@pytest.mark.parametrize("text", ["", "free", "12-15m", "1.2.3", "12 apples", "2023-01-01", "1e999"])
def test_what_is_no_sum_is_not_read_as_one(text):
    assert read_amount(text) is None


def test_the_foot_is_learnt_only_where_no_one_lists_it_and_the_kicks_show_it(home):
    assert column(home, "foot") == {1: "left", 2: "right", 4: "both"}
    assert column(home, "is_foot_learnt") == {1: True, 2: False, 4: True}


@pytest.mark.parametrize(
    ("header", "cell", "name", "value"),
    [
        ("Market value (€m)", "12,5", "market_value", 12_500_000),
        ("Market Value", "500.000", "market_value", 500_000),
        ("Contract expires", "2026", "contract_until", date(2026, 6, 30)),
        ("Contract", "Dec 2025", "contract_until", date(2025, 12, 31)),
        ("Date of birth", "Sep 5, 2001 (22)", "birth_date", date(2001, 9, 5)),
        ("Height", "1,85 m", "height", 185),
        ("Height", "6ft 1in", "height", 185),
        ("Preferred foot", "L", "foot", "left"),
    ],
)
def test_a_usual_fact_is_read_as_a_spreadsheet_shows_it(home, header, cell, name, value):
    assert not bring(home, f"Our targets\n\nName;Club;{header}\nMatty Oakes;Northport;{cell}\n").problems
    assert column(home, name)[3] == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("player,dob\nMatty Oakes,03/04/2001", "row 2: dob is '03/04/2001', which may have the day"),
        ("player,market_value\nMatty Oakes,lots", "row 2: market_value is 'lots'"),
        ("player,market_value\nMatty Oakes,€1m\nTom Reed,£2m", "mixes"),
        ("team,wage\nNorthport,3", "no header with a column named player"),
        ("player,team\nMatty Oakes,Northport", "no facts"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(home, text, cause):
    [problem] = bring(home, text).problems
    assert cause in problem and not kept_lists(home, "players")


def test_a_later_list_outranks_an_earlier_but_for_its_empty_cells(home):
    bring(home, "player,market_value\nMatty Oakes,1m\nPark Min-jun,2m")
    bring(home, "player,market_value,agent\nMatty Oakes,3m,A\nPark Min-jun,,B")
    assert column(home, "market_value") == {2: 2e6, 3: 3e6}


def test_the_latest_season_counts_whichever_came_last(home):
    bring(home, "player,market_value\nMatty Oakes,3m", season="2022-23")
    bring(home, "player,market_value\nMatty Oakes,1m", season="2021-22")
    assert column(home, "market_value") == {3: 3e6}


def test_another_sites_ids_are_not_taken_for_ours(home):
    bring(home, "player,player_id,market_value\nMatty Oakes,2,1m\nPark Min-jun,900,2m\nPaulinho,901,3m")
    assert column(home, "market_value") == {2: 2e6, 3: 1e6, 4: 3e6}


def test_another_sites_id_joins_a_later_list(home):
    bring(home, "player,acme_id\nMatty Oakes,a7")
    bring(home, "acme_id,market_value\na7,1m")
    assert column(home, "market_value") == {3: 1e6}


def test_a_correction_places_a_row_and_undoes_a_wrong_join(home):
    bring(home, "player,team,market_value\nTom Reed,,1m\nOakes,Northport,2m")
    [row] = unplaced_rows(join_lists(home, SQUADS)).to_dicts()
    assert (row["row"], row["why"]) == (2, "it fits 2 players") and "Southwick, id 8" in row["nearest"]
    bring(home, "player,team,player_id\nTom Reed,,8\nOakes,Northport,nobody\nAnn Other,Northport,", "fix.csv")
    assert column(home, "market_value") == {8: 1e6}
    assert unplaced_rows(join_lists(home, SQUADS)).is_empty()


def test_a_lists_fact_is_public_only_if_named(home):
    bring(home, "player,market_value,foot\nPark Min-jun,1m,left")
    public = facts(home, ["market_value"])[1].filter("is_public", player_id=2)
    assert dict(public["fact", "value"].rows()) == {"foot": "right", "market_value": "1000000"}


def test_the_same_file_is_kept_once(home):
    reports = [bring(home, "player,wage\nMatty Oakes,1") for _ in range(2)]
    assert [each.unchanged for each in reports] == [0, 1] and len(kept_lists(home, "players")) == 1


def test_a_removed_list_comes_back_in_its_place(home):
    bring(home, "player,market_value\nMatty Oakes,1m\nPaulinho,5m", "old.csv")
    remove(home, plan_removal(home, source="players", files=["old.csv"]))
    bring(home, "player,market_value\nMatty Oakes,2m", "new.csv")
    assert column(home, "market_value") == {3: 2e6}
    undo_removal(home)
    assert column(home, "market_value") == {3: 2e6, 4: 5e6} and not removals(home)


def test_replacing_sets_the_earlier_list_aside(home):
    bring(home, "player,market_value\nPaulinho,5m")
    bring(home, "player,market_value\nMatty Oakes,2m", replace=True)
    assert column(home, "market_value") == {3: 2e6}
    undo_removal(home)
    assert column(home, "market_value") == {3: 2e6, 4: 5e6}
