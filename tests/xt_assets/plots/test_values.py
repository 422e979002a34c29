"""What is drawn is what the database holds."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.contour import ContourSet
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text

from xt_assets.plots.fitting import fitted
from xt_assets.plots.kinds import KINDS
from xt_assets.plots.pictures import network
from xt_assets.questions.competitions.rounds import RoundRequest, one_round
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches.chain import find_possession
from xt_assets.questions.matches.match import MatchRequest, match
from xt_assets.questions.matches.momentum import momentum
from xt_assets.questions.matrices.matrices import find_matrix
from xt_assets.questions.players.player import PlayerRequest, player
from xt_assets.questions.teams.threat_map import threat_map
from xt_resources.ratings import BY_METRIC


def frame(database, sql, **parameters):
    return database.frame(sql, parameters)


def drawn(kind, database, *typed, **named):
    return fitted(KINDS[kind].read(database, KINDS[kind].request(*typed, **named)).draw)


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
    texts = drawn("matrix", database, matrix_id).figure.axes[0].texts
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
        for text in drawn("difference", database, *ids).figure.axes[0].texts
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
    for axes, total in zip(drawn("timeline", database, match_id).figure.axes, ("xt", "xg"), strict=True):
        running, reds, goals = (axes.lines[at:6:3] for at in range(3))
        assert [line.get_ydata()[-1] for line in running] == pytest.approx(teams[total].to_list())
        assert [len(line.get_xdata()) for line in goals] == teams["goals"].to_list()
        assert [len(line.get_xdata()) for line in reds] == teams["reds"].to_list()


def test_a_shot_map_holds_every_shot_with_the_right_wing_on_the_right(database, match_id):
    for axes, is_home in zip(drawn("shots", database, match_id).figure.axes, (True, False), strict=True):
        shots = database.query(
            "select start_y, start_x from actions where match_id = $id and type = 'shot' and is_home = $home",
            {"id": match_id, "home": is_home},
        )
        dots = np.vstack([each.get_offsets() for each in axes.collections[-2:]])
        assert sorted(map(tuple, dots)) == sorted(shots.rows)
        assert axes.xaxis_inverted() and dots[:, 1].min() > axes.get_ylim()[0]


def test_a_chain_tells_carries_from_passes_and_credits_each_player_once(database):
    best = database.query(
        "from possession_chains semi join (from actions where type = 'carry' and in_possession) "
        "using (match_id, possession_no) "
        "where passes between 3 and 6 and shots = 1 order by open_play_xg desc nulls last, match_id"
    ).records()[0]
    sheet = drawn("chain", database, best["match_id"], possession=best["possession_no"])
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


def test_a_network_gives_each_of_an_eleven_their_pass_xt_while_it_played(database, match_id):
    (team_id,) = database.column("select home_team_id from matches where match_id = $id", {"id": match_id})
    sheet = drawn("network", database, team_id, match=match_id, eleven=1)
    rated = database.column(
        "select printf('%.2f', coalesce(sum(rated_xt), 0)) from actions "
        "inner join appearances using (match_id, player_id, team_id) "
        "where match_id = $id and team_id = $team and type = 'pass' and match_second < "
        "(select min(off_second) from appearances where match_id = $id and team_id = $team) group by player_id",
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
    assert f"of {rating['xt']:.2f} xT" in " ".join(words(drawn("player", database, id_, limit=5).figure))

    rows = player(database, PlayerRequest(id_, season=best["season"])).shown
    figure = drawn("profile", database, id_).figure
    bars = [bar.get_width() for axes in figure.axes for bar in axes.containers[1]]
    assert bars == [row["percentile"] for row in rows]
    assert {BY_METRIC[row["metric"]].label for row in rows} <= {word.rstrip("*") for word in words(figure)}
    assert f"{rows[0]['peers']} {best['role']}s" in " ".join(words(figure))

    labels = drawn("passing", database, player=id_).figure.axes[0].texts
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
    (axes,) = drawn("leaderboard", database, metric, limit=5).figure.axes
    assert (len(axes.containers) > 1) == (metric != "risk_per90")
    assert np.sum([bars.datavalues for bars in axes.containers], axis=0) == pytest.approx(
        rows["value"].to_list()
    )
    assert np.allclose(np.array(axes.collections[0].get_segments())[..., 0], rows["low", "high"].to_numpy())


def test_the_chain_drawn_by_default_is_the_first_that_xt_match_lists(database, match_id):
    best = match(database, MatchRequest(match_id)).records("chains")[0]
    assert drawn("chain", database, match_id).name.endswith(f"-{best['possession_no']}")


def test_good_teams_are_not_better_than_xg_says_for_a_difference_of_scale(database):
    league = database.column("select min(league) from coverage")[0]
    teams = top(database, TopRequest("contexg", league, limit=None)).frame()
    (axes,) = drawn("contexg", database, league).figure.axes
    x, y = axes.collections[0].get_offsets().T
    assert sorted(y) == pytest.approx(sorted(teams["value"]))
    trend = axes.lines[0]
    above = y - (trend.get_xy1()[1] + trend.get_slope() * x)
    assert (above.mean(), above @ x) == pytest.approx((0, 0), abs=1e-9)


def test_players_in_one_place_are_nudged_apart_and_the_others_stay():
    centres = network.spread(np.array([[50.0, 34], [50, 34], [51, 35], [10, 34]]), np.full(4, 3.0))
    assert min(np.linalg.norm(a - b) for a, b in combinations(centres, 2)) > 5.9
    assert centres[3] == pytest.approx([10, 34], abs=0.01)


def test_a_pizzas_slices_are_as_long_as_the_percentiles(database):
    best = best_player(database)
    rows = player(database, PlayerRequest(best["player_id"], season=best["season"])).shown
    (axes,) = drawn("pizza", database, best["player_id"]).figure.axes
    tracks, slices = (
        [each.width for each in axes.patches if each.get_label() == name] for name in ("track", "slice")
    )
    assert sorted(100 * np.divide(slices, tracks)) == pytest.approx(sorted(row["percentile"] for row in rows))
    (axes,) = drawn("pizza", database, best["player_id"], metric=["xt, goals", "risk"]).figure.axes
    assert {"xT", "Goals", "Risk*"} < set(words(axes)) and len(axes.patches) == 2 * 3 + 1


@pytest.mark.parametrize("whose", ["player", "team"])
def test_a_seasons_shot_map_takes_a_bare_name_and_holds_the_goals(database, whose):
    best = database.query(f"from {whose}_ratings order by season desc, xg desc").records()[0]
    goals = database.query(
        f"select start_y, start_x from actions where {whose}_id = $id and season = $season "
        "and type = 'shot' and success",
        {"id": best[f"{whose}_id"], "season": best["season"]},
    )
    figure = drawn("shots", database, best[whose].lower().split()).figure
    assert sorted(map(tuple, figure.axes[0].collections[-1].get_offsets())) == sorted(goals.rows)
    assert {f"{best[whose]}: shots", f"{best['xg']:.1f}"} < set(words(figure))


def test_a_left_wingers_heat_is_at_the_top_of_the_pitch(database):
    [winger] = database.column(
        "select player_id from player_seasons where role_side = 'left' order by season desc, minutes desc limit 1"
    )
    (shades,) = drawn("heatmap", database, player=winger).figure.axes[0].findobj(ContourSet)
    assert shades.get_paths()[-1].vertices[:, 1].min() > 34


def test_momentum_has_the_home_team_above_and_names_every_incident(database, match_id):
    answer = momentum(database, match_id)
    (axes,) = drawn("momentum", database, match_id).figure.axes
    assert list(axes.containers[0].datavalues) == answer.frame()["momentum"].to_list()
    incidents = [each for each in answer.records("incidents") if each["kind"] != "missed_penalty"]
    for name, each in zip(axes.texts, incidents, strict=True):
        assert f"{each['minute']}'" in name.get_text() and (name.xy[1] > 0) == (each["side"] == "home")


def test_a_threat_map_and_a_round_give_the_figures_of_their_questions(database):
    team = find_subject(database, "team", best_player(database)["team"])
    zones = threat_map(database, team).frame()
    for axes, way in zip(
        drawn("threat", database, team.id).figure.axes, ("created", "conceded"), strict=False
    ):
        written = [float(text.get_text().split()[0]) for text in axes.texts]
        assert written == pytest.approx(zones[f"{way}_per90"].to_list(), abs=0.0051)
    said = words(drawn("round", database, 2).figure)
    for each in one_round(database, RoundRequest(2)).records():
        at = said.index(each["home_team"])
        assert said[at - 1] == f"{each['home_goals']}\N{EN DASH}{each['away_goals']}"
        assert said.index(f"{each['home_xg']:.2f}", at) < said.index(each["away_team"])


@pytest.mark.parametrize(
    ("asked", "column", "phrase"),
    [
        (
            {"last": 4, "under": 30, "position": "winger"},
            "value",
            "last 4 matches and a listed age of under 30",
        ),
        ({"change": True, "metric": "shots_per90"}, "change", "change less what was expected"),
        ({"metric": "contexg"}, "value", "or more matches"),
    ],
)
def test_a_leaderboard_is_filtered_as_xt_top_is_and_says_how(database, asked, column, phrase):
    rows = top(database, TopRequest(**asked, limit=4)).frame()
    figure = drawn("leaderboard", database, **asked, limit=4).figure
    bars = np.sum([each.datavalues for each in figure.axes[0].containers], axis=0)
    assert bars == pytest.approx(rows[column].to_list()) and phrase in " ".join(words(figure))
