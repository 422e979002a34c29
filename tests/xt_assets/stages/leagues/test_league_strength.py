"""Strengths from invented leagues, in which a player's rate is their ability over the league's strength."""

from datetime import date, datetime, timedelta

import numpy as np
import polars as pl
import pytest

from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.leagues.comparing import compare_leagues

PLAYERS, MATCHES = 200, 12  # In each league, and in each half of the two that are played.


def invent(strengths, routes, *, pick="any", style=None, in_january=False, seed=0):
    """`routes` says how many move from one league to another: any players, or those with the `best` first half."""
    luck, names = np.random.default_rng(seed), list(strengths)
    strength = np.array(list(strengths.values()))
    league = np.repeat(np.arange(len(names)), PLAYERS)
    ability, team = (
        strength[league] * luck.gamma(16, 1 / 16, len(league)),
        100 * league + np.arange(len(league)) % 20,
    )
    halves = []
    stays = np.full(len(league), True)
    for half in (0, 1):
        for at in range(len(names)):  # Whoever comes and goes, each league keeps its standard.
            short = strength[at] * sum(league == at) - ability[league == at].sum()
            ability[stays & (league == at)] += short / sum(stays & (league == at))
        rate = (
            0.1
            * ability
            / strength[league]
            * np.array([(style or {}).get(each, 1) for each in names])[league]
        )
        xt = luck.gamma(1, rate[:, None], (len(league), MATCHES))
        opening = datetime(2022, 8, 6) + timedelta(half * (150 if in_january else 364))
        halves.append(
            pl.DataFrame(
                {
                    "league": np.repeat(np.array(names)[league], MATCHES),
                    "season": "2023-24" if half and not in_january else "2022-23",
                    "match_id": (1000 * (team[:, None] // 2) + 100 * half + np.arange(MATCHES)).ravel(),
                    "kickoff": [opening + timedelta(weeks=week) for week in range(MATCHES)] * len(league),
                    "team_id": np.repeat(team, MATCHES),
                    "player_id": np.repeat(np.arange(len(league)), MATCHES),
                    "xt": xt.ravel(),
                }
            )
        )
        order = np.argsort(-xt.sum(axis=1)) if pick == "best" else luck.permutation(len(league))
        waiting = {name: list(order[league[order] == at]) for at, name in enumerate(names)}
        league, team = league.copy(), team.copy()
        for (left, joined), movers in routes.items():
            for _ in range(movers):
                player = waiting[left].pop(0)
                league[player], stays[player] = names.index(joined), left == joined
                team[player] = 100 * league[player] + (team[player] + 1) % 20
    return pl.concat(halves).with_columns(
        role=pl.lit("winger"),
        minutes=90.0,
        birth_date=date(1996, 1, 1),
        risk="xt",
        signed_xt=pl.col("xt") - 0.1,
    )


def compared(evidence):
    weights = fit_weights(evidence, ["xt", "risk", "signed_xt"])
    return compare_leagues(lambda: evidence.partition_by("league", "season"), weights)


def row(table, league, against, metric="xt_per90", is_keepers=False):
    return table.filter(league=league, against=against, metric=metric, is_keepers=is_keepers).row(
        0, named=True
    )


@pytest.mark.parametrize("in_january", [False, True])
def test_moves_in_summer_or_winter_show_the_stronger_league(in_january):
    routes = {("a", "b"): 40, ("b", "a"): 40}
    strengths, _ = compared(invent({"a": 1.3, "b": 1}, routes, in_january=in_january))
    found, back = row(strengths, "a", "b"), row(strengths, "b", "a")
    assert 1 < found["low"] < 1.3 < found["high"]
    assert (found["movers"], found["full_moves"]) == (80, 80)
    assert (back["strength"], back["low"]) == pytest.approx((1 / found["strength"], 1 / found["high"]))
    signed = row(strengths, "a", "b", "signed_xt_per90")
    assert not signed["is_ratio"] and 0 < signed["low"] < 0.026 < signed["high"]
    # A cost that rises on moving to b makes b the stronger.
    assert row(strengths, "b", "a", "risk_per90")["strength"] == pytest.approx(found["strength"], rel=0.01)


def test_the_fall_after_a_lucky_season_does_not_pass_for_strength():
    evidence = invent({"a": 1, "b": 1}, {("b", "a"): 40}, pick="best")
    movers = evidence.filter(pl.col("league").n_unique().over("player_id") == 2)
    assert movers.filter(league="b")["xt"].mean() > 1.2 * movers.filter(league="a")["xt"].mean()
    found = row(compared(evidence)[0], "a", "b")
    assert found["low"] < 1 < found["high"]
    assert found["strength"] == pytest.approx(1, abs=0.1)


def test_moves_one_way_leave_more_doubt_until_moves_within_a_league_show_what_any_move_does():
    def width(routes):
        found = row(compared(invent({"a": 1, "b": 1}, routes))[0], "a", "b")
        return found["high"] / found["low"]

    one_way = {("b", "a"): 60}
    assert width({("a", "b"): 30, ("b", "a"): 30}) < width(one_way | {("a", "a"): 150}) < width(one_way)


def test_a_leagues_style_is_no_strength_but_is_in_the_translation():
    strengths, translations = compared(
        invent({"a": 1, "b": 1}, {("a", "b"): 40, ("b", "a"): 40}, style={"a": 1.5})
    )
    found = row(strengths, "a", "b")
    assert found["low"] < 1 < found["high"]
    to_a = row(translations.filter(season="2023-24"), "b", "a")
    assert to_a["factor"] == pytest.approx(1.5, abs=1.645 * to_a["factor_error"])


def test_leagues_are_linked_through_a_third_and_too_few_moves_say_nothing():
    routes = {("a", "b"): 20, ("b", "a"): 20, ("b", "c"): 20, ("c", "b"): 20, ("d", "c"): 4}
    strengths, translations = compared(invent({"a": 1.4, "b": 1.2, "c": 1, "d": 1, "e": 1}, routes))
    linked = row(strengths, "a", "c")
    assert (linked["movers"], linked["full_moves"]) == (0, 20)
    assert 1 < linked["low"] < 1.4 < linked["high"]
    assert [row(strengths, "c", each)["full_moves"] for each in "de"] == [4, 0]
    known = strengths.drop_nulls("strength")
    assert set(known["league"]) == {"a", "b", "c"} and not known["is_keepers"].any()
    alone = translations.filter(pl.col("league").is_in(["d", "e"]))
    assert (alone["league"] == alone["in_league"]).all()
    assert alone.select("factor", "shift", "factor_error", "shift_error").unique().rows() == [(1, 0, 0, 0)]


def test_playing_in_two_leagues_at_once_is_no_move():
    evidence = invent({"a": 1}, {}).filter(season="2022-23")
    reserves = evidence.with_columns(league=pl.lit("b"), kickoff=pl.col("kickoff") + timedelta(1))
    strengths, _ = compared(pl.concat([evidence, reserves]))
    assert strengths["movers"].max() == 0
