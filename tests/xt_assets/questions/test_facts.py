"""Choosing, sorting and showing players by their facts."""

from datetime import date

import pandas as pd
import polars as pl
import pytest

import expected_threat as xt
from xt_assets.questions.lookup.facts import PlayerFacts
from xt_resources.settings.shortlists import read_terms

FACTS = PlayerFacts(
    {"market_value": "money", "contract_until": "date", "nationality": "text", "height": "number"}, {}, set()
)


@pytest.mark.parametrize(
    ("test", "passes", "fails"),
    [
        ("market_value<€12.5m", 12e6, 12.5e6),
        ("Market value at most 800k", 8e5, 9e5),
        ("height >= 1.85", 185.0, 184.0),
        ("contract before 2026", date(2025, 12, 31), date(2026, 1, 1)),
        ("contract_until <= June 2026", date(2026, 6, 30), date(2026, 7, 1)),
        ("contract_until != 2026", date(2027, 1, 1), date(2026, 6, 30)),
        ("nationality = cote d'ivoire, Mali", "France / Côte d'Ivoire", "France"),
    ],
)
def test_a_test_is_read_as_people_type_it(test, passes, fails):
    assert FACTS.test(test).passes(passes) and not FACTS.test(test).passes(fails)


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ("market_value", "not a test"),
        ("markt_valu < 3", "Nearest: market_value"),
        ("market_value < lots", "is a number"),
        ("nationality < France", "is text"),
        ("foot = left", "No player here has a foot"),
    ],
)
def test_a_wrong_test_is_explained(test, message):
    with pytest.raises(xt.UsageError, match=message):
        FACTS.test(test)


def test_a_shortlists_threshold_may_be_on_a_fact():
    terms = read_terms({"max_value": ["market_value=20m", "risk_per90=0.1"]})
    assert (terms.where, terms.max_value) == (("market_value <= 20m",), {"risk_per90": 0.1})


@pytest.mark.slow
def test_a_frame_is_joined_in_its_order(small_home):
    home = xt.open(small_home)
    ours = home.players().filter(pl.col("player").is_unique()).head(5)
    theirs = pd.DataFrame(
        {"who": [*ours["player"].str.to_uppercase(), "Qq Zz"], "Club": [*ours["team"], None]}
    )
    joined = home.join_players(theirs, player="who")
    assert joined["player_id"].to_list() == [*ours["player_id"], None]
    assert joined["why"].count() == 1


@pytest.mark.slow
def test_an_imported_list_reaches_every_answer_but_the_site(own_small_home, tmp_path):
    home, asked = xt.open(own_small_home), {"season": "2022-23", "min_minutes": 0}
    best = home.top(**asked, limit=3)
    best.select("player_id").with_columns(
        market_value=pl.Series(["€30m", "800k", "12.5m"]),
        agent=pl.lit("Secret Agency"),
        dob=pl.lit("2006-08-17"),
    ).write_csv(tmp_path / "values.csv")
    home.import_files(tmp_path / "values.csv", "players")
    home.build()

    cheap = home.top(**asked, where="market_value < 20m", sort="market_value", show="agent")
    assert cheap["player_id"].to_list() == best["player_id"][[2, 1]].to_list()
    assert cheap["rank", "market_value"].rows() == [(2, 12.5e6), (1, 8e5)]
    young = home.shortlist(**asked, under=17, where="agent = secret agency", metric="xt_per90")
    assert set(young["player_id"]) == set(best["player_id"]) and young["is_age_exact"].all()
    assert ("market_value", "30m") in home.player(best["player_id"][0], section="facts").rows()
    assert home.sql("select count(agent) from players").item() == 3
    files = (file for file in (own_small_home / "report").rglob("*") if file.is_file())
    assert not any(b"Secret Agency" in file.read_bytes() for file in files)
