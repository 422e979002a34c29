"""The rules of the season forecasts, on invented seasons."""

from dataclasses import replace
from typing import get_args

import numpy as np
import polars as pl
import pytest
from pytest import approx

from tests.seasons import league, schedule_of
from xt_assets.questions.competitions.tie_breaks import Side, in_table_order
from xt_assets.stages.competitions.known_rules import TIE_BREAKS
from xt_assets.stages.competitions.rules import rules_of
from xt_assets.stages.forecasts import evaluation
from xt_assets.stages.forecasts.final_tables import FinalTables
from xt_assets.stages.forecasts.outlook import matches_left, outlook
from xt_assets.stages.forecasts.scorelines import match_figures, play
from xt_assets.stages.forecasts.seasons import SeasonSoFar, learn_seasons
from xt_assets.stages.forecasts.tables import season_rows
from xt_resources.competitions import Partition
from xt_resources.settings.leagues import League, TieBreak

TO_COME = {"is_held": False, "is_played": False, "home_goals": None, "away_goals": None}


def season_of(results, name="2022-23", **stated):
    """Only the scores are held, as in a list of results."""
    whole = schedule_of(results, season=name, **stated)
    unrated = {"home_performance": None, "away_performance": None}
    return SeasonSoFar(
        name, vars(whole.format) | {"has_events": True}, [each | unrated for each in whole.matches]
    )


def forecast(season, count=None, **more):
    [(_, learned)] = learn_seasons([season])
    count = len(season.played) if count is None else count
    return outlook(season, count, learned.after(count), **more)


RULES = {rules for by_year in TIE_BREAKS.values() for rules in by_year.values()} | {get_args(TieBreak)}


@pytest.mark.parametrize("tie_breaks", sorted(RULES))
def test_every_run_is_ranked_as_the_table_would_rank_it(tie_breaks):
    sides = np.array([(home, away) for home in range(5) for away in range(5) if home != away])
    goals = np.random.default_rng(1).poisson(0.6, (2, len(sides), 150)).astype(np.int8)
    goals[:, :6] = goals[:, :6, :1]
    tables = FinalTables(5, sides, goals[:, :6, 0].T, goals[:, 6:])
    for run, ahead in enumerate(tables.places(tables.totals("points"), tie_breaks).T):
        matches = zip(sides.tolist(), goals[..., run].T.tolist(), strict=True)
        played = [
            side
            for pair, score in matches
            for side in (Side(*pair, *score, "home"), Side(*pair[::-1], *score[::-1], "away"))
        ]
        # Teams that nothing parts keep the order given, so any fault shows as a change.
        order = ahead.argsort().tolist()
        assert sorted(ahead) == list(range(5))
        assert in_table_order(order, played, tie_breaks, 2) == order


def test_the_runs_give_each_match_its_published_chances():
    season = season_of(league("ABCDEF")[:12])
    [(_, learned)] = learn_seasons([season])
    left, strengths = matches_left(season, 12), learned.after(12)
    hosted = np.ones(len(left), bool)
    home, away = play(strengths, left, hosted)
    figures = match_figures(strengths.rates(left, hosted))
    assert (home > away).mean(axis=1) == approx(figures[:, 2], abs=0.035)
    assert (home == away).mean() == approx(figures[:, 3].mean(), abs=0.01)


def test_each_place_is_taken_once_and_each_team_takes_one():
    teams = forecast(season_of(league("ABCDEF")[:15], relegated=2, relegation_play_off=1))
    places = np.array([team["places"] for team in teams])
    assert places.sum(axis=0) == approx(1) and places.sum(axis=1) == approx(1)
    totals = [
        sum(team[name] for team in teams)
        for name in ("title", "top_four", "relegation", "relegation_play_off")
    ]
    assert totals == approx([1, 4, 2, 1])
    assert teams[0]["title"] > 0.5 < teams[-1]["relegation"]
    for team in teams:
        assert (
            team["points"]
            <= team["final_low"]
            <= team["final_points"]
            <= team["final_high"]
            <= team["points"] + 15
        )


def test_a_later_match_changes_no_earlier_forecast():
    results = league("ABCDEF")
    for count in (6, 12):
        listed = results[:count] + [each | TO_COME for each in results[count:]]
        assert forecast(season_of(results), count) == forecast(season_of(listed))
        assert forecast(season_of(results), count) == forecast(season_of(results[:count]))


def test_a_finished_season_is_its_table_less_deductions():
    teams = forecast(season_of(league("ABCD"), seasons={"2022-23": {"deductions": {"A": 7}}}))
    best = [(each["final_points"], each["final_low"], each["title"]) for each in teams[:2]]
    assert best == [
        (11, 11, 0),
        (12, 12, 1),
    ]


def test_a_missing_match_is_played_out():
    results = league("ABCD")
    gone = next(each for each in results if {each["home_team"], each["away_team"]} == {"A", "D"})
    best = forecast(season_of([each for each in results if each is not gone]))[0]
    assert (best["played"], best["points"], best["final_high"]) == (5, 15, 18)
    assert 16.5 < best["final_points"] < 18


def test_teams_that_the_data_lacks_keep_their_chances():
    teams = forecast(season_of(league("ABCD")[:2], league="premier-league"))
    assert len(teams) == 4 and len(teams[0]["places"]) == 20
    assert sum(team["title"] for team in teams) < 0.5


def test_a_win_is_worth_three_points_more_than_a_defeat():
    season = season_of(league("ABCDEF")[:15])
    home, away = matches_left(season, 15)[0].tolist()
    won, lost = (forecast(season, supposing=(home, away, *goals))[home] for goals in ((1, 0), (0, 1)))
    assert won["final_points"] - lost["final_points"] == approx(3)


def test_a_promoted_team_starts_below_one_that_stayed():
    first = season_of(league("ABCDEF"), "2021-22")
    promoted = [
        each | TO_COME | {f"{side}_team_id": 9 for side in ("home", "away") if each[f"{side}_team"] == "F"}
        for each in league("ABCDEF")
    ]
    *_, (second, learned) = learn_seasons([first, season_of(promoted)])
    points = [team["final_points"] for team in outlook(second, 0, learned.after(0))]
    assert points[0] > points[2] > points[-1]


def test_only_a_new_round_is_played_out_again():
    def rows(count, earlier):
        [(season, learned)] = learn_seasons([season_of(league("ABCD")[:count])])
        return pl.DataFrame(season_rows(season, learned, True, earlier))

    marked = rows(4, {}).with_columns(title=-1.0).partition_by("basis", as_dict=True)
    again = rows(6, {basis: own.to_dicts() for (basis,), own in marked.items()})
    assert again.filter(pl.col("title") >= 0)["round"].unique().to_list() == [3]


def test_a_cup_has_no_forecast():
    assert "cup" in season_of(league("ABCD"), tournament=True).obstacle


@pytest.mark.parametrize(
    ("partition", "stated", "places"),
    [
        (("bundesliga", "2021-22"), {}, (2, 1)),
        (("ligue-1", "2022-23"), {}, (4, 0)),
        (("premier-league", "2022-23"), {"relegated": 2, "seasons": {"2022-23": {"relegated": 0}}}, (0, 0)),
        (("own", "2022-23"), {}, (None, 0)),
    ],
)
def test_how_many_go_down(partition, stated, places):
    rules = rules_of(Partition(*partition), League.model_validate(stated), {})
    assert (rules.relegated, rules.relegation_play_off) == places


def test_only_whole_seasons_that_the_weights_never_saw_are_scored():
    whole = season_of(league("ABCDEF"))
    for season, stages in ((whole, 3), (replace(whole, matches=whole.matches[1:]), 0)):
        [(_, learned)] = learn_seasons([season])
        assert len(list(evaluation.trials(season, learned))) == stages
    assert not evaluation.is_unseen("la-liga", "2018-19") and evaluation.is_unseen("la-liga", "2019-20")
