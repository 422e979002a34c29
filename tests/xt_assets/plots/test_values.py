"""What is drawn is what the database holds."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text

from xt_assets.plots import kinds, network
from xt_assets.questions.chain import find_possession
from xt_assets.questions.match import match
from xt_assets.questions.matrices import find_matrix
from xt_assets.questions.player import player
from xt_assets.questions.ranking import Ranking
from xt_assets.questions.top import top
from xt_resources.ratings import BY_METRIC


def frame(database, sql, **parameters):
    return database.frame(sql, parameters)


def words(artist):
    return [text.get_text() for text in artist.findobj(Text) if text.get_text()]


def best_player(database):
    return database.query("from leaderboards where metric = 'xt_per90' order by season desc, rank").records()[
        0
    ]


@pytest.mark.parametrize("recipe", ["singh", "calibrated"])
def test_each_zone_shows_its_own_value(database, recipe):
    matrix_id = find_matrix(database, recipe)
    zones = frame(database, "from xt_matrices where matrix_id = $id order by zone", id=matrix_id)
    texts = kinds.matrix(database, matrix_id).figure.axes[0].texts
    assert [float(text.get_text()) for text in texts] == pytest.approx(100 * zones["xt"], rel=0.05, abs=0.005)
    centres = np.c_[zones["x0"] + zones["x1"], zones["y0"] + zones["y1"]] / 2
    upright = recipe == "calibrated"
    assert np.allclose([text.get_position() for text in texts], centres[:, ::-1] if upright else centres)


def test_a_difference_is_the_second_less_the_first(database):
    ids = [find_matrix(database, recipe) for recipe in ("singh", "borodastov")]
    a, b = (
        np.array(
            database.column("select xt from xt_matrices where matrix_id = $id order by zone", {"id": each})
        )
        for each in ids
    )
    written = [
        float(text.get_text().replace("−", "-"))
        for text in kinds.difference(database, *ids).figure.axes[0].texts
    ]
    assert written == pytest.approx(100 * (b - a), rel=0.05, abs=0.051)


def test_a_timeline_ends_at_the_match_ratings_and_marks_each_goal_and_dismissal(database, match_id):
    teams = frame(
        database,
        "select xt, xg, if(is_home, home_goals, away_goals) as goals, "
        "(select count(*) from appearances a where sent_off "
        "and (a.match_id, a.team_id) = (t.match_id, t.team_id)) as reds "
        "from team_match_ratings t inner join matches using (match_id) where match_id = $id order by not is_home",
        id=match_id,
    )
    assert teams["reds"].sum() and teams["goals"].sum()
    for axes, total in zip(kinds.timeline(database, match_id).figure.axes, ("xt", "xg"), strict=True):
        running, reds, goals = (axes.lines[at:6:3] for at in range(3))
        assert [line.get_ydata()[-1] for line in running] == pytest.approx(teams[total].to_list())
        assert [len(line.get_xdata()) for line in goals] == teams["goals"].to_list()
        assert [len(line.get_xdata()) for line in reds] == teams["reds"].to_list()


def test_a_shot_map_holds_every_shot_with_the_right_wing_on_the_right(database, match_id):
    for axes, is_home in zip(kinds.shots(database, match_id).figure.axes, (True, False), strict=True):
        shots = database.query(
            "select start_y, start_x from actions where match_id = $id and type = 'shot' and is_home = $home",
            {"id": match_id, "home": is_home},
        )
        drawn = np.vstack([dots.get_offsets() for dots in axes.collections[-2:]])
        assert sorted(map(tuple, drawn)) == sorted(shots.rows)
        assert axes.xaxis_inverted() and drawn[:, 1].min() > axes.get_ylim()[0]


def test_a_chain_tells_carries_from_passes_and_credits_each_player_once(database):
    best = database.query(
        "from possession_chains semi join (from actions where type = 'carry' and in_possession) "
        "using (match_id, possession_no) "
        "where passes between 3 and 6 and shots = 1 order by open_play_xg desc nulls last, match_id"
    ).records()[0]
    sheet = kinds.chain(database, best["match_id"], possession=best["possession_no"])
    styles = {arrow.get_linestyle() for arrow in sheet.figure.axes[0].findobj(FancyArrowPatch)}
    assert {"solid", (0, (1, 1))} <= styles
    assert words(sheet.figure).count(f"{best['open_play_xg']:.2f}") == len(best["player_ids"])
    assert sum(bar.get_width() for bar in sheet.figure.axes[1].patches) == pytest.approx(best["xt"])


def test_a_goals_number_finds_its_possession(database, match_id):
    scored = database.column(
        "select possession_no from actions where match_id = $id "
        "and (shot_result = 'goal' or type = 'own_goal') order by action_no",
        {"id": match_id},
    )
    assert [find_possession(database, match_id, n + 1, None) for n in range(len(scored))] == scored


def test_a_network_gives_each_starter_their_pass_xt(database, match_id):
    (team_id,) = database.column("select home_team_id from matches where match_id = $id", {"id": match_id})
    sheet = kinds.network(database, team_id, match=match_id)
    rated = database.column(
        "select printf('%.2f', pass_xt) from player_match_ratings "
        "inner join appearances using (match_id, player_id, team_id) "
        "where match_id = $id and team_id = $team and started",
        {"id": match_id, "team": team_id},
    )
    labels = [label for label in words(sheet.figure.axes[0]) if " " in label]
    assert sorted(label.split()[-1] for label in labels) == sorted(rated)
    assert "the figure is their pass xT" in " ".join(words(sheet.figure))


def test_a_players_map_profile_and_passing_agree_with_the_ratings(database):
    best = best_player(database)
    id_, chosen = best["player_id"], {"id": best["player_id"], "season": best["season"]}
    (rating,) = database.query(
        "from player_ratings where player_id = $id and season = $season", chosen
    ).records()
    assert f"of {rating['xt']:.2f} xT" in " ".join(words(kinds.player(database, id_, limit=5).figure))

    rows = player(database, id_, season=best["season"]).about["shown"]
    figure = kinds.profile(database, id_).figure
    drawn = [bar.get_width() for axes in figure.axes for bar in axes.containers[1]]
    assert drawn == [row["percentile"] for row in rows]
    assert {BY_METRIC[row["metric"]].label for row in rows} <= {word.rstrip("*") for word in words(figure)}
    assert f"{rows[0]['peers']} {best['role']}s" in " ".join(words(figure))

    labels = kinds.passing(database, player=id_).figure.axes[0].texts
    assert sum(int(label.get_text().split("(")[1].strip(")")) for label in labels) == rating["passes"]


@pytest.mark.parametrize("metric", ["xt_per90", "xt", "possession_adjusted_xt_per90", "risk_per90"])
def test_a_leaderboards_parts_add_up_to_the_published_one(database, metric):
    season = database.season(None)
    rows = frame(
        database,
        "from leaderboards where metric = $m and season = $s order by rank limit 5",
        m=metric,
        s=season,
    )
    (axes,) = kinds.leaderboard(database, metric, limit=5).figure.axes
    assert (len(axes.containers) > 1) == (metric != "risk_per90")
    assert np.sum([bars.datavalues for bars in axes.containers], axis=0) == pytest.approx(
        rows["value"].to_list()
    )
    assert np.allclose(np.array(axes.collections[0].get_segments())[..., 0], rows["low", "high"].to_numpy())


def test_the_chain_drawn_by_default_is_the_first_that_xt_match_lists(database, match_id):
    best = match(database, match_id).records("chains")[0]
    assert kinds.chain(database, match_id).name.endswith(f"-{best['possession_no']}")


def test_good_teams_are_not_better_than_xg_says_for_a_difference_of_scale(database):
    league = database.column("select min(league) from coverage")[0]
    teams = top(database, Ranking("contexg", league, limit=None)).frame()
    (axes,) = kinds.contexg(database, league).figure.axes
    x, y = axes.collections[0].get_offsets().T
    assert sorted(y) == pytest.approx(sorted(teams["value"]))
    trend = axes.lines[0]
    above = y - (trend.get_xy1()[1] + trend.get_slope() * x)
    assert (above.mean(), above @ x) == pytest.approx((0, 0), abs=1e-9)


def test_players_in_one_place_are_nudged_apart_and_the_others_stay():
    centres = network.spread(np.array([[50.0, 34], [50, 34], [51, 35], [10, 34]]), np.full(4, 3.0))
    assert min(np.linalg.norm(a - b) for a, b in combinations(centres, 2)) > 5.9
    assert centres[3] == pytest.approx([10, 34], abs=0.01)
