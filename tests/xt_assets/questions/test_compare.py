"""Players side by side."""

from math import hypot

import pytest

from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.players.player_seasons import split_season
from xt_assets.questions.recruitment.compare import CompareRequest, compare
from xt_resources.errors import UsageError


@pytest.fixture(scope="module")
def five(database):
    """Regulars of both seasons, in different roles."""
    return database.column(
        "select arg_max(player_id, careers.minutes) from careers inner join player_seasons using (player_id) "
        "where season = '2023-24' group by role order by role limit 5"
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Saka 2020-21", ("Saka", "2020-21")),
        ("de bruyne (17/18)", ("de bruyne", "17/18")),
        ("123@2018", ("123", "2018")),
        ("2018", ("2018", None)),
        ("Player 12", ("Player 12", None)),
    ],
)
def test_a_season_may_follow_a_name(typed, meant):
    assert split_season(typed) == meant


def test_the_figures_are_the_profiles_and_a_difference_is_marked_when_its_interval_leaves_out_zero(
    database, five
):
    answer = compare(database, CompareRequest(five))
    rated = {(row["metric"], row["letter"]): row for row in answer.records("ratings")}
    own = {row["metric"]: row for row in player(database, PlayerRequest(five[1], season="2023-24")).records()}
    for (metric, letter), row in rated.items():
        assert letter != "B" or all(row[key] == own[metric][key] for key in ("value", "low", "percentile"))
    differences = answer.records("differences")
    for pair in differences:
        both = (rated[pair["metric"], pair[side]] for side in ("letter", "other_letter"))
        lower, higher = sorted(both, key=lambda row: row["value"])
        noise = hypot(higher["value"] - higher["low"], lower["high"] - lower["value"])
        is_clear = higher["value"] - lower["value"] > noise
        assert pair["exceeds_noise"] == is_clear == (lower["letter"] in (higher["clearly_above"] or ""))
    assert {pair["exceeds_noise"] for pair in differences} == {True, False}


def test_seasons_of_one_player_can_be_typed_in_several_ways(database, five):
    name = str(five[0])
    answers = [
        compare(database, CompareRequest([name], ["xt"], season=["22/23", "2023-24"])),
        compare(database, CompareRequest([name, "2022-23", "2023-24"], ["xt"])),
        compare(database, CompareRequest([f"{name}@2022-23", "v", name], ["xt"])),
    ]
    assert all(each.rows == answers[0].rows for each in answers)
    assert answers[0].frame()["season", "metric"].rows() == [("2022-23", "xt_per90"), ("2023-24", "xt_per90")]


def test_estimates_are_the_published_ones(database, five):
    rows = compare(database, CompareRequest(five[:2], ["npxg_per90"], estimate=True)).frame()
    sql = (
        "select player_id, estimate from player_estimates where metric = 'npxg_per90' and season = '2023-24'"
    )
    assert set(rows["player_id", "value"].rows()) < set(database.query(sql).rows)


def test_one_player_six_or_the_same_twice_are_refused(database, five):
    for players, message in ((five[:1], "not 1"), ([*five, 1], "not 6"), (five[:1] * 2, "named twice")):
        with pytest.raises(UsageError, match=message):
            compare(database, CompareRequest(players))
