import json

import numpy as np
import polars as pl
import pytest
from pydantic import ValidationError

from tests.xt_assets.stages.threat.test_solver import actions_of, counts_of, random_actions
from xt_assets.questions.own_data.own_moves import rate_moves
from xt_assets.stages.threat.arrivals import count_arrivals, total_arrivals
from xt_assets.stages.threat.fitting import Tally, fit_matrix
from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_assets.stages.threat.values import with_values
from xt_resources.errors import UsageError
from xt_resources.settings import Settings
from xt_resources.settings.models import Recipe
from xt_resources.tables.threat import ARRIVAL_COLUMNS

RECIPE = Recipe.model_validate({"zones": "2x1", "shot_value": "goals"})
NO_XG = pl.DataFrame(schema={"match_id": pl.Int64, "action_no": pl.Int64, "xg": pl.Float64})
FORWARD = {"start_x": [20.0], "start_y": [34.0], "end_x": [90.0], "end_y": [34.0]}


def fitted(actions, recipe=RECIPE):
    arrivals = total_arrivals(count_arrivals(actions, recipe), NO_XG, recipe)
    return fit_matrix("test", "pooled", recipe, Tally().add("all", counts_of(actions, recipe), arrivals))


@pytest.fixture(scope="module")
def parts():
    """Of 1,000 balls of each kind to a shooter, 400 ground passes score, 100 crosses and 50 corners."""
    kind, attempt = np.repeat(["ground", "cross", "corner"], 2000), np.arange(6000) % 2000 // 2
    is_shot = np.arange(6000) % 2 == 1
    return fitted(
        actions_of(
            match_id=np.zeros(6000, dtype=int),
            type=np.where(is_shot, "shot", "pass"),
            success=~is_shot | (attempt < np.repeat([400, 100, 50], 2000)),
            is_cross=~is_shot & (kind == "cross"),
            restart=["corner" if each else None for each in ~is_shot & (kind == "corner")],
            is_open_play=kind != "corner",
            start_x=np.where(is_shot, 90.0, 20),
            end_x=np.where(is_shot, np.nan, 90),
        )
    )


def test_a_ball_is_worth_the_goals_that_follow_one_that_arrived_so(parts):
    values = parts.zones.row(1, named=True)
    found = [values[name] for name in ("xt", "xt_feet", "xt_cross", "xt_corner")]
    assert found == pytest.approx([0.25, 0.4, 0.1, 0.05], rel=0.03)
    assert parts.zones["xt_corner_to_take"][0] == pytest.approx(0.05, rel=0.03)


@pytest.mark.parametrize(("horizon", "goals"), [(1, 1), (2, 2), ("converged", 3)])
def test_only_goals_within_the_horizon_and_the_possession_count(horizon, goals):
    recipe = Recipe.model_validate(RECIPE.choices() | {"horizon": horizon})
    actions = actions_of(
        match_id=[1] * 5,
        team_id=[2, 1, 1, 1, 1],
        type=["pass"] * 4 + ["shot"],
        success=True,
        start_x=90.0,
        end_x=90.0,
    )
    assert count_arrivals(actions, recipe).select("arrived", "played_on", "goals").sum().row(0) == (
        4,
        3,
        goals,
    )


def test_values_add_up_along_a_chain(parts):
    chain = actions_of(
        team_id=[1, 1, 1, 1, 2],
        type=["pass", "pass", "pass", "carry", "pass"],
        success=True,
        restart=["corner", None, None, None, None],
        is_cross=[False, True, False, False, False],
        body_part=[None, None, "head", None, None],
        start_x=[20.0, 20, 90, 90, 20],
        end_x=[20.0, 90, 90, 90, 20],
    )
    valued = with_values(chain, XtMatrix.of(parts))
    assert valued["start_arrival"].to_list() == ["corner_to_take", "corner", "cross", "header", "feet"]
    assert valued["xt"][:4].sum() == pytest.approx(valued["end_xt"][3] - valued["start_xt"][0])
    assert rate_moves(XtMatrix.of(parts), valued.reverse()).equals(valued["xt"].reverse())


def test_a_player_who_runs_on_from_a_through_ball_is_still_through(parts):
    chain = actions_of(
        team_id=[1, 1, 1, 1, 1, 1, 2],
        type=["pass", "carry", "take_on", "pass", "carry", "pass", "carry"],
        success=True,
        is_through_ball=[True, False, False, False, False, True, False],
        start_x=90.0,
        end_x=90.0,
    )
    through, feet = "through_ball", "feet"
    assert chain["end_arrival"].to_list() == [through, through, through, feet, feet, through, feet]
    assert with_values(chain, XtMatrix.of(parts))["xt"][1:3].to_list() == [0, 0]


def test_a_matrix_kept_without_through_balls_values_them_as_balls_to_feet(parts):
    stored = json.loads(parts.to_json())
    del stored["zones"]["xt_through_ball"]
    kept = XtMatrix.of(Parts.from_json(json.dumps(stored)))
    passes = actions_of(
        type=["pass"] * 2, success=True, is_through_ball=[True, False], start_x=20.0, end_x=90.0
    )
    assert with_values(passes, kept)["end_xt"].to_list() == [parts.zones["xt_feet"][1]] * 2


@pytest.mark.parametrize(
    ("said", "start", "end"),
    [
        ({}, "xt", "xt"),
        ({"end_arrival": ["Long pass"]}, "xt", "xt_long_pass"),
        ({"is_cross": ["TRUE"]}, "xt_feet", "xt_cross"),
        ({"is_through_ball": [True]}, "xt_feet", "xt_through_ball"),
        ({"is_cross": [0]}, "xt_feet", "xt_feet"),
        ({"restart": ["corner"], "is_cross": [True]}, "xt_corner_to_take", "xt_corner"),
        (
            {"game_id": [1], "team_id": [1], "result_id": [1], "type_id": [5]},
            "xt_corner_to_take",
            "xt_corner",
        ),
    ],
)
def test_a_frame_is_valued_by_as_much_as_it_says(parts, said, start, end):
    frame = pl.DataFrame(FORWARD | said)
    for each in (frame, frame.to_pandas()):
        assert rate_moves(XtMatrix.of(parts), each).item() == parts.zones[end][1] - parts.zones[start][0]


def test_an_unknown_arrival_is_refused(parts):
    with pytest.raises(UsageError, match="cross"):
        rate_moves(XtMatrix.of(parts), pl.DataFrame(FORWARD | {"end_arrival": ["crosss"]}))


def test_a_matrix_kept_without_arrivals_rates_by_zone_alone(parts):
    stored = json.loads(parts.to_json())
    stored["zones"] = {
        name: values for name, values in stored["zones"].items() if name not in ARRIVAL_COLUMNS
    }
    stored["recipes"]["choices"] = [stored["recipes"]["choices"][0].replace(', "arrivals": true', "")]
    kept = XtMatrix.of(Parts.from_json(json.dumps(stored)))
    cross = actions_of(type=["pass"], success=True, is_cross=True, **FORWARD)
    assert with_values(cross, kept)["xt"].item() == kept.xt[1] - kept.xt[0]


def test_only_a_recipe_that_follows_play_as_it_went_knows_arrivals():
    own = {"grid": {"zones": "16x12"}, "hopeful": {"failed_move": "left_out"}, "plain": {"arrivals": False}}
    recipes = Settings.model_validate({"recipes": own}).recipes
    assert [name for name, recipe in recipes.items() if recipe.knows_arrivals] == ["calibrated", "grid"]
    with pytest.raises(ValidationError, match="arrivals = true needs"):
        Recipe(arrivals=True, failed_move="left_out")


@pytest.mark.parametrize("seed", range(3))
def test_values_are_chances_and_the_same_on_both_flanks(seed):
    recipe = Recipe(shot_value="goals")
    values = XtMatrix.of(fitted(random_actions(seed), recipe)).by_arrival
    assert values.min() >= 0 and values.max() <= 1
    assert values == pytest.approx(values[:, recipe.layout.mirror])
