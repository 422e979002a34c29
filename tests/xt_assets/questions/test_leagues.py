import polars as pl
import pytest

from xt_assets.questions.leaderboards.leagues import LeaguesRequest, leagues
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.leaderboards.translation import translated
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.recruitment.compare import CompareRequest, compare
from xt_assets.questions.recruitment.shortlist import shortlist
from xt_resources.errors import XtError
from xt_resources.settings.shortlists import Shortlist

NORTH, SOUTH = "simulated-north", "simulated-south"


def test_a_league_is_given_against_another_or_said_to_be_unknown(database):
    [south], [north] = (
        leagues(database, LeaguesRequest()).records(),
        leagues(database, LeaguesRequest("xT", "Simulated South")).records(),
    )
    assert (south["league"], south["against"], north["league"]) == (SOUTH, NORTH, NORTH)
    assert south["high"] < 1 < north["low"]
    keepers = leagues(database, LeaguesRequest("goals_prevented"))
    assert [(each["movers"], each["strength"]) for each in keepers.records()] == [(0, None)]
    assert f"Too few keepers have moved to compare {SOUTH} with {NORTH}" in str(keepers.caption)


def test_one_league_alone_or_a_tournament_is_refused(own_database):
    own_database.query(f"update coverage set is_tournament = league = '{SOUTH}'")
    with pytest.raises(XtError, match="is a tournament"):
        leagues(own_database, LeaguesRequest(against=SOUTH))
    own_database.query("delete from league_strengths")
    with pytest.raises(XtError, match="two or more"):
        leagues(own_database, LeaguesRequest())


def test_a_translated_estimate_falls_in_a_stronger_league_and_is_less_sure(database):
    sql = "from player_estimates where metric in ('xt_per90', 'goals_added_per90')"
    with translated(database, NORTH):
        moved = database.frame(sql)
    own = database.frame(sql)
    assert moved.columns == own.columns
    both = own.join(moved, on=["season", "player_id", "metric"], how="left", suffix="_north")
    for name in ("estimate", "low", "high", "standard_error"):
        north = both.filter(league=NORTH)
        assert list(north[f"{name}_north"]) == pytest.approx(list(north[name]), abs=1e-8)
    south, is_keeper = both.filter(league=SOUTH), pl.col("role") == "goalkeeper"
    assert south.filter(is_keeper)["estimate_north"].count() == 0
    south = south.filter(~is_keeper)
    assert (south["estimate_north"] < south["estimate"]).all()
    factor = pl.when(metric="xt_per90").then(pl.col("estimate_north") / pl.col("estimate")).otherwise(1)
    assert south.select(
        (pl.col("high_north") - pl.col("low_north") > factor * (pl.col("high") - pl.col("low"))).all()
    ).item()


def listed(database, **terms):
    answer = shortlist(database, Shortlist(metric="xt_per90", limit=None, **terms))
    return answer, {row["player_id"]: row for row in answer.records()}


def test_the_lists_and_a_comparison_agree_in_another_leagues_terms(database):
    _, own = listed(database, position="winger")
    answer, moved = listed(database, position="winger", in_league="Simulated North")
    assert moved.keys() == own.keys()
    assert f"as in {NORTH}" in str(answer.caption) and "Left out" not in str(answer.caption)
    south, north = ([each for each in own if own[each]["league"] == league] for league in (SOUTH, NORTH))
    assert all(moved[each]["xt_per90"] < own[each]["xt_per90"] for each in south)
    assert sum(moved[each]["xt_per90_percentile"] - own[each]["xt_per90_percentile"] for each in north) > 0
    for row in compare(database, CompareRequest([south[0], north[0]], ["xt"], in_league=NORTH)).records():
        assert row["value"] == moved[row["player_id"]]["xt_per90"]
    ranked = top(database, TopRequest(position="winger", limit=None, in_league=NORTH)).records()
    assert [(row["player_id"], row["estimate"]) for row in ranked] == [
        (each, moved[each]["xt_per90"]) for each in moved
    ]
    assert listed(database, position="winger")[1] == own


def test_those_who_cannot_be_translated_are_left_out_and_named(database):
    answer, keepers = listed(database, position="goalkeeper", in_league=NORTH)
    assert {row["league"] for row in keepers.values()} == {NORTH}
    assert f"the keepers of {SOUTH}" in str(answer.caption)
    ranked = top(database, TopRequest("goals_prevented_per90", league=SOUTH, in_league=NORTH))
    assert not ranked.records() and f"the keepers of {SOUTH}" in str(ranked.caption)
    with pytest.raises(XtError, match=f"Too few keepers have moved between {NORTH} and {SOUTH}"):
        compare(database, CompareRequest(list(keepers)[:2], in_league=SOUTH))
    with pytest.raises(XtError, match="--observed"):
        listed(database, observed=True, in_league=NORTH)
