"""The tables that name no source agree with those that they are made from."""

import polars as pl
from pytest import approx

from tests.command import query


def test_each_sides_goals_are_among_all_shots(simulated_home):
    sides = query(
        simulated_home,
        """
        select goals, count(result) filter (result in ('goal', 'own_goal')) as listed
        from team_matches
        left join (select match_id, side = 'home' as is_home, result from all_shots) using (match_id, is_home)
        group by match_id, is_home, goals
        """,
    )
    assert sides.height == 448 and sides["goals"].to_list() == sides["listed"].to_list()


def test_a_teams_shots_and_xg_are_those_of_its_ratings(simulated_home):
    both = query(
        simulated_home,
        """
        select own.shots, rated.shots as rated_shots, open_play_xg + set_piece_xg as parts, rated.npxg
        from team_matches as own inner join team_match_ratings as rated using (match_id, team_id)
        """,
    )
    assert both["shots"].to_list() == both["rated_shots"].to_list()
    assert both["parts"].to_list() == approx(both["npxg"].to_list())


def test_a_matchs_expected_points_lie_between_a_draws_and_a_wins(simulated_home):
    sides = query(simulated_home, "select match_id, expected_points from team_matches")
    totals = sides.group_by("match_id").agg(pl.col("expected_points").sum())["expected_points"]
    assert not sides["expected_points"].has_nulls() and totals.is_between(2, 3).all()
