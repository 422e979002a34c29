"""Shortlists, against the published tables and `xt top`."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from xt_assets.questions.leaderboards.top import STOPPAGE_TIME, top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.recruitment.compare import CompareRequest, compare
from xt_assets.questions.recruitment.likeness import similar
from xt_assets.questions.recruitment.shortlist import shortlist
from xt_resources.errors import UsageError
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import PROFILES
from xt_resources.settings.shortlists import read_terms
from xt_resources.tables.roles import ROLES


def listed(database, **terms):
    return shortlist(database, read_terms({"limit": None} | terms))


def regular(database, role):
    sql = "select arg_max(player_id, minutes) from player_seasons where role = $role and season = '2023-24'"
    return database.column(sql, {"role": role})[0]


def test_every_role_has_a_profile_of_declared_rates_and_only_keepers_have_keepers_ratings():
    assert tuple(PROFILES) == ROLES
    for role, profile in PROFILES.items():
        assert set(profile.metrics) == {*profile.headline, *profile.expected} and role in profile.akin
        assert any(BY_METRIC[each].is_keepers_only for each in profile.metrics) == (role == "goalkeeper")


@pytest.mark.parametrize(
    "chosen",
    [
        {"position": "midfielder", "under": 29, "season": "22/23"},
        {"league": "simulated-south", "min_minutes": 300, "min_age": 22},
    ],
)
def test_as_observed_and_with_no_tests_it_is_the_leaderboard(database, chosen):
    rows = listed(database, metric="carry xT per 90", observed=True, **chosen).frame()
    board = top(database, TopRequest("carry_xt_per90", limit=None, **chosen)).frame()
    assert (
        rows["rank", "player_id", "carry_xt_per90"].rows() == board["rank", "player_id", "value"].rows() != []
    )
    assert not rows["carry_xt_per90_percentile"].has_nulls()


def test_by_default_it_shows_and_tests_the_published_estimates(database):
    published = database.frame(
        "from player_estimates inner join player_seasons using (season, ranked_with, player_id) "
        "where metric = 'xt_per90' and season = '2023-24' and is_qualified"
    )
    least = published["estimate"].median()
    rows = listed(database, metric=["xt_per90", "goals"], min_value={"xt_per90": least}).frame()
    passing = published.filter(pl.col("estimate") >= least)
    assert set(rows["player_id", "xt_per90", "xt_per90_low"].rows()) == set(
        passing["player_id", "estimate", "low"].rows()
    )
    assert rows["goals_low"].is_null().all() and (rows["goals"] % 1 == 0).all()


@pytest.fixture(scope="module")
def everyone(database):
    return listed(database, metric=["xa_per90", "risk_per90"], position=["winger", "CB"]).frame()


@settings(max_examples=4)
@given(st.integers(0, 100), st.floats(0, 0.3))
def test_a_list_holds_just_those_who_pass_every_test(database, everyone, percentile, risk):
    tests = {"min_percentile": [f"xA={percentile}%"], "max_value": {"risk_per90": risk}}
    answer = listed(database, metric="xa_per90", position="winger, centre-back", **tests)
    passing = everyone.filter(pl.col("xa_per90_percentile") >= percentile, pl.col("risk_per90") <= risk)
    assert answer.frame()["player_id"].to_list() == passing["player_id"].to_list()
    assert set(everyone["role"]) == {"winger", "centre-back"}
    assert ("How many pass each" in answer.caption.notes[0]) == passing.is_empty()


@pytest.mark.parametrize("role", ["goalkeeper", "holding midfielder"])
def test_likeness_is_that_of_similar_players_and_stays_among_kindred_roles(database, role):
    player_id, columns = regular(database, role), ["player_id", "distance", "alike", "unlike", "latest_team"]
    rows = listed(database, like=player_id, observed=True).frame()
    assert rows[columns].equals(similar(database, PlayerRequest(player_id, limit=None)).frame()[columns])
    assert set(rows["role"]) <= set(PROFILES[role].akin) and player_id not in rows["player_id"]
    near = listed(
        database, like=player_id, observed=True, max_distance=rows["distance"][4], sort="xt"
    ).frame()
    assert set(near["player_id"]) == set(rows["player_id"][:5]) and near["xt"].is_sorted(descending=True)


def test_a_twin_is_unlike_only_where_they_differ_and_a_missing_rating_is_left_out(own_database):
    own = regular(own_database, "centre-back")
    twin = similar(own_database, PlayerRequest(own, limit=None)).records()[-1]["player_id"]
    own_database.query(
        """update player_profiles as twin set value = own.value * if(own.metric = 'pass_xt_per90', 3, 1)
        from player_profiles as own
        where own.player_id = $own and twin.player_id = $twin
            and own.season = twin.season and own.metric = twin.metric""",
        {"own": own, "twin": twin},
    )
    [row] = similar(own_database, PlayerRequest(own, limit=None)).frame().filter(player_id=twin).to_dicts()
    assert row["unlike"] == "Pass xT higher" and len(row["alike"].split(", ")) == 3
    # As if the provider lacked it.
    own_database.query("update player_profiles set value = null where metric = 'pass_xt_per90'")
    nearest = similar(own_database, PlayerRequest(own)).records()[0]
    assert (nearest["player_id"], nearest["distance"]) == (twin, 0)


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"min_value": ["xt_per9=1"]}, "Nearest: xt_per90"),
        ({"min_value": ["xt_per90"]}, "such as xt_per90=0.15"),
        ({"min_value": ["xt=1", "xT=2"]}, "given twice"),
        ({"min_value": ["xt=nan"]}, "finite"),
        ({"min_percentile": {"xt": 0.8}}, "integer"),
        ({"min_percentile": {"xt": 101}}, "100"),
        ({"max_distance": 1}, "--like"),
        ({"position": "wingr"}, "Nearest: winger"),
    ],
)
def test_wrong_terms_are_explained(database, terms, message):
    with pytest.raises(UsageError, match=message):
        listed(database, **terms)


@pytest.mark.parametrize("observed", [True, False])
def test_a_shortlist_a_comparison_and_a_profile_give_the_same_two_figures(database, observed):
    answer = listed(database, position="winger", metric="xt_per90", observed=observed, limit=2)
    rows, kinds = answer.records(), ("observed", "observed_percentile", "estimate", "estimate_percentile")
    named = [f"{row['player_id']} 2023-24" for row in rows]
    compared = compare(database, CompareRequest(named, ["xt"], estimate=not observed))
    for row, side, name in zip(rows, compared.records(), named, strict=True):
        profile = player(database, PlayerRequest(name))
        [own] = (each for each in profile.shown if each["metric"] == "xt_per90")
        figures = [row[f"xt_per90_{kind}"] for kind in kinds]
        assert None not in figures and figures == [side[kind] for kind in kinds]
        assert figures == [own[kind] for kind in ("value", "percentile", *kinds[2:])]
        assert row["xt_per90_percentile"] == side["percentile"] == figures[1 if observed else 3]
    assert all(STOPPAGE_TIME in each.caption.notes for each in (answer, compared, profile))
