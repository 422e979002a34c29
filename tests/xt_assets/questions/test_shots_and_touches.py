"""The marks on a map add up to the published ratings."""

import pytest

from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.players.shots import season_shots
from xt_assets.questions.players.touches import touch_map


def best(database, kind, by):
    rated = database.query(f"from {kind}_ratings where minutes > 1200 order by {by} desc").records()[0]
    return rated, find_subject(database, kind, rated[f"{kind}_id"], rated["league"], rated["season"])


@pytest.mark.parametrize("kind", ["player", "team"])
def test_a_seasons_shots_are_those_of_the_ratings(database, kind):
    rated, subject = best(database, kind, "shots")
    answer = season_shots(database, subject)
    assert len(answer.records()) == rated["shots"]
    assert answer.xg == pytest.approx(rated["xg"])


def test_a_team_faces_every_shot_and_a_keeper_those_on_target(database):
    rated, team = best(database, "team", "shots_against")
    assert season_shots(database, team, against=True).frame().height == rated["shots_against"]
    rated, keeper = best(database, "player", "saves")
    faced = season_shots(database, keeper, against=True).frame()
    goals = faced["is_goal"].sum()
    assert (goals, faced.height - goals) == (rated["goals_conceded"], rated["saves"])
    assert faced["psxg"].sum() == pytest.approx(rated["psxg_faced"])


@pytest.mark.parametrize("kind", ["player", "team"])
def test_every_touch_is_in_one_cell(database, kind):
    _, subject = best(database, kind, "xt")
    touches = database.frame(
        f"from actions where {kind}_id = $id and season = $season and is_open_play",
        {"id": subject.id, "season": subject.season},
    ).drop_nulls(["start_x", "start_y"])
    cells = touch_map(database, subject).touches
    assert cells.sum() == touches.height
    assert cells[14:, 7:].sum() == ((touches["start_x"] >= 70) & (touches["start_y"] >= 34)).sum()
