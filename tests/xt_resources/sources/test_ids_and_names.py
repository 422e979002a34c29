from dataclasses import replace

import polars as pl
import pytest

from tests.open_data import make_home
from xt_assets.stages.ingest.clean import clean, text_ids
from xt_resources.competitions import parse_new_league
from xt_resources.errors import UsageError
from xt_resources.ids import number_of, typed_id
from xt_resources.sources.simulated.source import SOURCE, fill_home
from xt_resources.sources.text_ids import numbered
from xt_resources.tables.matches import APPEARANCE_TEXT_IDS, MATCH_TEXT_IDS


def test_an_id_in_text_has_the_same_number_in_every_release():
    assert number_of("DFL-MAT-003BN1") == typed_id(" DFL-MAT-003BN1 ") == 1287620512705
    assert number_of("7581") == typed_id("07581") == 7581 != number_of("07581")


def test_text_ids_and_a_sources_flags_come_through_the_cleaning(tmp_path):
    fill_home(home := make_home(tmp_path), ["north"], ["2022-23"], teams=2, rounds=1)
    plain = SOURCE.read(home, home.raw("simulated").partitions()[0])
    plain = replace(plain, flags=plain.results.select("match_id", flag=pl.lit("its date was assumed")))
    as_text = ("x" + pl.col("^(match|player|assister)_id$").cast(pl.String)).name.keep()
    reading = numbered(
        replace(plain, **{name: each.with_columns(as_text) for name, each in plain.frames.items()})
    )
    found, expected = clean(reading), clean(plain)
    assert found.matches["flag"].to_list() == ["its date was assumed"]
    assert found.events["type"].equals(expected.events["type"])
    [match_id] = expected.matches["match_id"]
    assert text_ids(MATCH_TEXT_IDS, found.matches, reading.text_ids).rows() == [
        (number_of(f"x{match_id}"), f"x{match_id}", None, None)
    ]
    players = text_ids(APPEARANCE_TEXT_IDS, found.appearances, reading.text_ids)["provider_player_id"]
    assert set(players) == {f"x{each}" for each in expected.appearances["player_id"]}
    assert text_ids(MATCH_TEXT_IDS, expected.matches, {}).is_empty()


@pytest.mark.parametrize(
    "name",
    [
        "serie-b",
        "ligue-2",
        "2-bundesliga",
        "liga-1",
        "spl",
        "afc-champions-league",
        "championship",
        "k-league",
    ],
)
def test_a_competition_that_is_not_known_keeps_its_name(name):
    assert parse_new_league(name.replace("-", " ").title(), ["j-league"]) == name


@pytest.mark.parametrize("typed", ["premier leage", "Seria A", "bundeslgia", "premier", "eredivise", "?"])
def test_a_slip_for_a_known_competition_is_caught(typed):
    with pytest.raises(UsageError, match="Unknown league"):
        parse_new_league(typed, ["eredivisie"])
