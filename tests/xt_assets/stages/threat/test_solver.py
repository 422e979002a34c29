from itertools import pairwise

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix
from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_assets.stages.threat.moves import with_outcomes
from xt_assets.stages.threat.solver import Chain, prepared
from xt_assets.stages.threat.values import with_values
from xt_resources.settings import Settings
from xt_resources.settings.models import Recipe

DEFAULTS = {
    "match_id": 1,
    "period": 1,
    "team_id": 1,
    "in_possession": True,
    "is_open_play": True,
    "is_cross": False,
}
TWO_HALVES = {
    "zones": "2x1",
    "shot_value": "goals",
    "mirrored": False,
    "borrow": False,
    "loss_after_move": False,
}


def actions_of(**columns):
    frame = pl.DataFrame(columns, nan_to_null=True)
    no_text = pl.lit(None, pl.String)
    missing = DEFAULTS | {
        "start_y": 34.0,
        "end_y": 34.0,
        "restart": no_text,
        "body_part": no_text,
        "is_launch": False,
        "is_through_ball": False,
        "is_long_ball": False,
    }
    frame = frame.with_columns(**{name: value for name, value in missing.items() if name not in columns})
    return with_outcomes(
        frame.with_columns(possession_no=pl.col("team_id").rle_id(), action_no=pl.int_range(pl.len()))
    )


def random_actions(seed, count=400):
    random = np.random.default_rng(seed)
    return actions_of(
        match_id=np.sort(random.integers(4, size=count)),
        team_id=(random.random(count) < 0.2).cumsum() % 2,
        type=random.choice(["pass", "carry", "take_on", "shot"], count, p=[0.6, 0.2, 0.1, 0.1]),
        success=random.random(count) < 0.7,
        **{
            f"{end}_{axis}": random.uniform(0, size, count)
            for end in ("start", "end")
            for axis, size in (("x", 105), ("y", 68))
        },
    )


def counts_of(actions, recipe):
    by_match, shots = count_zones(actions, recipe)
    return MatchCounts.of(by_match, shots.with_columns(xg=pl.col("action_no") % 10 / 10), recipe)


def fitted(actions, recipe):
    return fit_matrix("test", "pooled", recipe, Tally().add("all", counts_of(actions, recipe)))


# From the own half: three passes forward, of which one fails. From the other: a goal, a miss and a pass back.
BY_HAND = {
    "type": ["pass", "shot", "pass", "pass", "pass", "shot"],
    "success": [True, True, True, True, False, False],
    "start_x": [20.0, 90, 20, 90, 20, 90],
    "end_x": [90.0, None, 90, 20, 90, None],
}


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        ({"horizon": 1}, [0, 1 / 3]),
        ({"horizon": 3}, [2 / 9, 1 / 3 + 2 / 27]),
        ({"horizon": "converged"}, [2 / 7, 3 / 7]),
        ({"horizon": "converged", "failed_move": "left_out"}, [1 / 2, 1 / 2]),
        ({"horizon": 2, "failed_move": "moves_ball"}, [1 / 3, 1 / 3]),
    ],
)
def test_a_surface_worked_by_hand(choices, expected):
    recipe = Recipe.model_validate(TWO_HALVES | choices)
    assert fitted(actions_of(**BY_HAND), recipe).zones["xt"].to_list() == pytest.approx(expected, abs=1e-8)


def test_a_lost_ball_costs_what_it_gives_up_and_what_it_hands_over():
    actions = actions_of(
        team_id=[1, 2, 2, 1, 1],
        type=["pass", "shot", "shot", "pass", "shot"],
        success=[False, True, False, True, False],
        start_x=[20.0, 90, 90, 20, 90],
        end_x=[15.0, None, None, 90, None],
    )
    matrix = XtMatrix.of(fitted(actions, Recipe.model_validate(TWO_HALVES)))
    assert (matrix.xt, matrix.threat_against) == (pytest.approx([1 / 6, 1 / 3]), pytest.approx([1 / 6, 0]))
    valued = with_values(actions, matrix)
    assert valued["xt"].to_list() == [None, None, None, pytest.approx(1 / 6), None]
    assert valued["net_xt"].to_list() == [pytest.approx(-1 / 3), None, None, pytest.approx(1 / 3), None]


def test_a_completed_move_that_the_team_does_not_follow_up_can_count_as_a_loss():
    actions = actions_of(
        team_id=[1, 2, 1, 1], type=["pass", "pass", "pass", "shot"], success=[True, False, True, True],
        start_x=[20.0, 90, 20, 90], end_x=[90.0, 90, 90, None],
    )  # fmt: skip
    lenient, strict = (
        Recipe.model_validate(TWO_HALVES | {"loss_after_move": each}) for each in (False, True)
    )
    assert [fitted(actions, recipe).zones["xt"][0] for recipe in (lenient, strict)] == [0.5, 0.25]


recipes = st.builds(
    Recipe,
    zones=st.sampled_from(["3x2", "5x3", "juego-de-posicion"]),
    horizon=st.integers(1, 12),
    failed_move=st.sampled_from(["loses_ball", "left_out", "moves_ball"]),
    shot_value=st.sampled_from(["xg", "goals"]),
    loss_after_move=st.booleans(),
    mirrored=st.booleans(),
    borrow=st.booleans(),
)


@given(st.integers(0, 1000), recipes)
def test_values_are_chances_that_never_fall_as_the_horizon_grows(seed, recipe):
    surfaces = list(
        Chain(prepared(counts_of(random_actions(seed), recipe).total(), recipe), recipe).surfaces()
    )
    assert surfaces[0].min() >= 0 and surfaces[-1].max() <= 1 + 1e-12
    assert all((later >= earlier - 1e-15).all() for earlier, later in pairwise(surfaces))
    if recipe.mirrored:
        assert surfaces[-1] == pytest.approx(surfaces[-1][recipe.layout.mirror])


@pytest.mark.slow
@given(st.integers(0, 1000), recipes)
def test_summed_counts_give_the_matrix_of_everything_at_once(seed, recipe):
    actions, tally = random_actions(seed), Tally()
    for (match_id,), match in actions.group_by("match_id", maintain_order=True):
        tally.add(str(match_id), counts_of(match, recipe))
    summed, at_once = fit_matrix("test", "pooled", recipe, tally), fitted(actions, recipe)
    assert summed.about("matrix_id") == at_once.about("matrix_id")
    assert summed.zones["xt"].to_list() == pytest.approx(at_once.zones["xt"].to_list(), abs=1e-12)


def test_thin_zones_borrow_unless_the_recipe_is_a_published_one():
    recipes, plenty = Settings().recipes, random_actions(0, 60_000)
    own_half = random_actions(1).filter(pl.col("start_x") < 50)
    for name, borrows in (("calibrated", True), ("singh", False)):
        recipe = recipes[name]
        pooled = prepared(counts_of(plenty, recipe).total(), recipe)
        zones = fit_matrix(name, "league", recipe, Tally().add("", counts_of(own_half, recipe)), pooled).zones
        assert set(zones.filter(pl.col("x0") > 60)["xt"] > 0) == {borrows}


def test_a_matrix_is_stored_whole():
    matrix = fitted(random_actions(2), Recipe())
    assert all(a.equals(b) for a, b in zip(Parts.from_json(matrix.to_json()), matrix, strict=True))
    by_zone = (
        matrix.transitions.group_by("zone").agg(pl.col("probability").sum()).join(matrix.zones, on="zone")
    )
    assert by_zone["probability"].to_list() == pytest.approx(by_zone["move_probability"].to_list())
