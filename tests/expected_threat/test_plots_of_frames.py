"""Pictures of a frame, with no home."""

import subprocess
import sys
from io import BytesIO

import numpy as np
import polars as pl
import pytest
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch
from matplotlib.text import Text

import expected_threat as xt
from tests.command import ROOT

CREDIT = "Simulated data"


@pytest.fixture(scope="module")
def home(simulated_home):
    return xt.open(simulated_home)


@pytest.fixture(scope="module")
def actions(home):
    return home.actions(match=home.sql("select match_id from matches order by -home_goals, match_id")[0, 0])


def words(artist):
    return " ".join(text.get_text() for text in artist.findobj(Text))


def marks(figure):
    """List the places and sizes of the dots and arrows on a figure's pitches, and their names."""
    found = []
    for axes in (axes for axes in figure.axes if axes.get_aspect() == 1):
        found += [
            np.c_[dots.get_offsets(), dots.get_sizes()].round(6).tolist() for dots in axes.collections[-1:]
        ]
        found += [round(arrow.get_mutation_scale(), 6) for arrow in axes.findobj(FancyArrowPatch)]
        found += [
            text.get_text() for text in axes.texts if not text.get_text().isdigit()
        ]  # A frame has no shirts.
    assert found
    return found


@pytest.mark.slow
@pytest.mark.parametrize("library", [pl.DataFrame.clone, pl.DataFrame.to_pandas])
def test_a_frame_is_drawn_as_its_home_draws_it(home, actions, library):
    match_id, team, player_id = actions.sort("rated_xt", nulls_last=False)[
        "match_id", "team", "player_id"
    ].row(-1)
    early = actions.filter(pl.col("match_second") < 30 * 60)  # Before any substitution.
    for ours, homes in (
        (
            xt.plot.network(library(early), team=team.lower()),
            home.plot.network(team, match=match_id, minutes="0-30"),
        ),
        (xt.plot.shots(library(actions)), home.plot.shots(match_id)),
        (
            xt.plot.moves(library(actions.filter(player_id=player_id))),
            home.plot.player(player_id, match=match_id),
        ),
    ):
        assert marks(ours) == marks(homes)
        assert CREDIT in words(ours)


def test_a_matrix_is_drawn_as_its_home_draws_it(home):
    ours, homes = home.matrix("singh").plot(), home.plot.matrix("singh")
    assert words(ours.axes[0]) == words(homes.axes[0]) and CREDIT in words(ours)


def test_a_fitted_matrix_credits_the_provider_of_its_actions(actions):
    assert CREDIT in words(xt.fit(actions.clone(), "singh", zones="4x3").plot())


def test_plots_keep_to_the_axes_given_and_carry_the_credit(home, actions):
    figure = Figure(figsize=(12, 10))
    (a, b), (c, d) = figure.subplots(2, 2)
    team, before = actions["team"][0], [axes.get_position(original=True).bounds for axes in figure.axes]
    own = actions.filter(team=team).with_columns(team=pl.lit("$x^$"))
    drawn = [
        xt.plot.network(own, ax=a),
        xt.plot.shots(own, ax=b, title="Mine"),
        xt.plot.moves(own, limit=5, value="xt", ax=c),
        home.matrix().plot(ax=d),
    ]
    figure.savefig(BytesIO(), dpi=20)
    assert drawn == [a, b, c, d] and b.get_title() == "Mine" and a.get_title().startswith("$x^$")
    assert [axes.get_position(original=True).bounds for axes in figure.axes] == before
    assert all(CREDIT in words(axes) for axes in drawn) and not figure.texts


@pytest.mark.parametrize(
    ("draw", "said"),
    [
        (lambda actions: xt.plot.network(actions), "Name it with team="),
        (lambda actions: xt.plot.network(actions, team="Nowhere"), "Unknown team"),
        (lambda actions: xt.plot.network(actions.filter(type="shot", is_home=True)), "no open-play passes"),
        (lambda actions: xt.plot.network(actions.clear()), "no actions"),
        (lambda actions: xt.plot.shots(actions.filter(type="pass")), "no shots"),
        (lambda actions: xt.plot.shots(actions.drop("start_x")), "has no start_x"),
        (lambda actions: xt.plot.shots(actions.with_columns(start_y=80)), "off the pitch"),
        (lambda actions: xt.plot.shots(actions, ax="left"), "Matplotlib Axes"),
        (lambda actions: xt.plot.moves(actions.filter("is_cross")), "value='xt' has them"),
        (lambda actions: xt.plot.moves(actions, limit=0), "1 or more"),
        (lambda actions: xt.plot.matrix(actions), "A matrix from"),
    ],
)
def test_what_cannot_be_drawn_is_explained(actions, draw, said):
    with pytest.raises(xt.XtError, match=said):
        draw(actions)


@pytest.mark.slow
def test_bare_shots_are_drawn_without_dagster_or_dbt():
    code = """
import sys, polars as pl, expected_threat as xt
shots = pl.DataFrame({"type": "shot", "success": [True, False], "start_x": [95, 88], "start_y": 30, "source": "opta"})
assert any("Data: Opta" in text.get_text() for text in xt.plot.shots(shots).texts)
assert not {"dagster", "dbt"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT)
