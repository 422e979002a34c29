import polars as pl
import pytest

from tests.command import query
from xt_assets.stages.ratings.threat import _touches_while_on

RATED = "is_open_play and success and not is_cross and xt > 0"


def test_ratings_are_the_sums_of_the_published_actions(simulated_home):
    players = query(
        simulated_home,
        f"""select * from player_ratings left join (
            select league, season, team_id, player_id, sum(xt) as summed, sum(xt) filter (type = 'carry') as carried
            from actions where {RATED} group by all
        ) using (league, season, team_id, player_id)""",
    ).fill_null(0)
    assert players["xt"].to_list() == pytest.approx(players["summed"].to_list())
    assert players["carry_xt"].to_list() == pytest.approx(players["carried"].to_list())
    assert players["xt"].to_list() == pytest.approx((players["xt_per90"] * players["minutes"] / 90).to_list())


def test_the_two_teams_share_the_ball_and_concede_what_the_other_creates(simulated_home):
    matches = query(
        simulated_home,
        "select sum(possession_share) as share, sum(xt - xt_conceded) as balance "
        "from team_match_ratings group by match_id",
    )
    assert matches.select(pl.all().round(9).abs()).unique().rows() == [(1, 0)]


def test_a_player_who_moves_has_two_rows_and_one_rank(simulated_home):
    movers = query(
        simulated_home,
        """select count(*) as teams, sum(r.minutes) as minutes, any_value(l.minutes) as ranked,
            90 * sum(xt) / sum(r.minutes) as rate, any_value(value) as value
        from player_ratings as r join leaderboards as l using (season, player_id)
        where metric = 'xt_per90' group by season, player_id having teams > 1""",
    )
    assert movers.height and set(movers["teams"]) == {2}
    assert movers.select("minutes", "rate").to_numpy() == pytest.approx(
        movers.select("ranked", "value").to_numpy()
    )


def test_every_recipe_is_fitted_for_every_scope_with_intervals(simulated_home):
    found = query(
        simulated_home,
        "select count(distinct recipe), count(distinct scope), count(distinct matrix_id), "
        "bool_and(xt between xt_low and xt_high), (select count(distinct recipe) from recipe_ratings) from xt_matrices",
    )
    assert found.row(0) == (5, 1 + 2 + 4, 35, True, 5)


def test_real_totals(whoscored_home):
    totals = """select count(distinct match_id), count(*) filter (type = 'shot' and success or type = 'own_goal'),
        count(*) filter (type = 'shot') from actions where season = '2022-23'"""
    assert query(whoscored_home, totals).row(0) == (380, 1084, 9609)
    assert query(whoscored_home, "from matches").height == 1239


def test_a_league_with_one_match_cannot_top_a_ranking_with_a_low_bar(whoscored_home):
    bars = dict(query(whoscored_home, "select season, min_minutes from coverage").rows())
    assert (bars["2022-23"], bars["2020-21"]) == (900, round(900 * 225 / 380))


@pytest.mark.parametrize("recipe", ["athletic", "borodastov"])
def test_grealish_leads_2020_21_as_published(whoscored_home, recipe):
    leaders = "select player from recipe_ratings where season = '2020-21' and recipe = ? and minutes > 600"
    assert (
        query(whoscored_home, f"{leaders} order by xt_per90 desc limit 1", recipe).item() == "Jack Grealish"
    )


def test_the_default_recipe_is_a_real_probability(whoscored_home):
    rows = query(whoscored_home, "select variant, metric, value from model_scores where model = 'xt'").rows()
    score = {(variant, metric): value for variant, metric, value in rows}
    assert (
        0.9
        < score["calibrated", "predicted_over_observed"]
        < 1.1
        < score["borodastov", "predicted_over_observed"]
    )
    assert score["calibrated", "share_of_ceiling"] > 0.97
    assert all(
        value < 0
        for (variant, metric), value in score.items()
        if metric == "skill_less_calibrated" and not variant.endswith("ceiling")
    )
    for kind in ("ground_pass", "long_pass", "through_ball", "cross", "corner", "free_kick", "throw_in"):
        assert 0.8 < score["calibrated", f"value_over_goals_after_{kind}"] < 1.25


def test_a_touch_at_the_moment_of_a_change_counts_in_every_match_alike():
    matches = pl.DataFrame({"match_id": range(400), "team_id": 1})
    touches = matches.with_columns(type=pl.lit("pass"), match_second=3600.1 + 1e-9)
    spells = matches.with_columns(player_id=7, on_second=0.0, off_second=3600.1)
    assert _touches_while_on(touches, spells)["team_touches"].to_list() == [1] * 400
