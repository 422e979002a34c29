"""A chart on a page shows what its picture shows."""

import numpy as np
import pytest
from matplotlib.contour import ContourSet
from matplotlib.patches import FancyArrowPatch
from pytest import approx

import expected_threat as xt
from tests.command import query
from xt_assets.questions.database import open_database
from xt_assets.questions.lookup.phases import PhaseRequest, find_phase
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches.network import network

_BUSY = (
    "from matches semi join (from appearances where sent_off) using (match_id) order by -home_goals, match_id"
)


@pytest.fixture(scope="module")
def plot(home):
    return xt.open(home.root).plot


@pytest.fixture
def match(reader, home):
    busy = query(home.root, _BUSY).row(0, named=True)
    reader.open(home, f"match-{busy['match_id']}.html")
    return busy


def open_player(reader, home, role):
    """Open the page of the regular who played most, and return their id and season."""
    sql = "from player_seasons where role = ? order by minutes desc, player_id"
    player_id, season = query(home.root, sql, role)["player_id", "season"].row(0)
    reader.open(home, f"player.html#id={player_id}&season={season}")
    return {"player": player_id, "season": season}


def texts(reader, selector):
    return reader.page.locator(selector).all_text_contents()


def numbers(reader, selector, name):
    values = reader.page.locator(selector).evaluate_all(
        f"all => all.map((each) => each.getAttribute('{name}'))"
    )
    return np.array(values, float)


def names(axes):
    return [text.get_text() for text in axes.texts if text.get_label() == "name"]


def in_proportion(one, other):
    """Say whether two lists of sizes are the same but for their scale."""
    one, other = ((each - np.min(each)) / np.ptp(each) for each in (one, other))
    return one == approx(other, abs=0.01)


def areas(axes):
    return np.concatenate([each.get_sizes() for each in axes.collections[-2:]])


def head_sizes(axes):
    """An arrow's head grows with its width."""
    return np.array(
        [each.get_mutation_scale() for each in axes.findobj(FancyArrowPatch) if not each.get_lw()]
    )


@pytest.mark.parametrize("period", [None, 2])
def test_a_passing_network_has_the_same_links_sizes_and_labels(reader, home, plot, match, period):
    axes = plot.network(match["home_team_id"], match=match["match_id"], period=period).axes[0]
    reader.page.select_option("#phase-period", str(period or ""))
    drawn = "#networks section:first-child"
    assert texts(reader, f"{drawn} .halo") == names(axes)
    assert in_proportion(numbers(reader, f"{drawn} .spot", "r") ** 2, axes.collections[-1].get_sizes())
    assert in_proportion(numbers(reader, f"{drawn} .arrow", "stroke-width"), head_sizes(axes))
    with open_database(home) as database:
        team = find_subject(database, "team", match["home_team_id"], match_id=match["match_id"])
        answer = network(
            database, team.during(find_phase(database, match["match_id"], PhaseRequest(period=period)))
        )
    named = dict(answer.frame("players")["player_id", "player"].rows())
    assert [each.partition(":")[0] for each in texts(reader, f"{drawn} .link title")] == [
        f"{named[passer]} to {named[receiver]}" for passer, receiver, *_ in answer.frame("links").rows()
    ]


def test_a_match_has_the_same_shots_momentum_and_totals(reader, plot, match):
    both = plot.shots(match["match_id"]).axes
    assert sorted(texts(reader, "#shots .halo")) == sorted(name for axes in both for name in names(axes))
    pictured = np.sort(np.concatenate([areas(axes) for axes in both]))
    assert in_proportion(np.sort(numbers(reader, "#shots .shot", "r") ** 2), pictured)

    (axes,) = plot.momentum(match["match_id"]).axes
    bars = "#momentum .chart > rect:not(.red-card)"
    assert in_proportion(numbers(reader, bars, "height"), np.abs(axes.containers[0].datavalues))
    widths = np.array([bar.get_width() for bar in axes.containers[0]])
    assert in_proportion(numbers(reader, bars, "width"), widths)
    assert reader.page.locator("#momentum .chart title").count() == len(names(axes))

    for axes, measure in zip(plot.timeline(match["match_id"]).axes, ("xt", "xg"), strict=True):
        assert texts(reader, f"#{measure} .total") == [text.get_text() for text in axes.texts]


def test_a_player_has_the_same_shots_moves_heat_and_slices(reader, home, plot):
    who = open_player(reader, home, "winger")
    assert in_proportion(numbers(reader, "#shots .shot", "r") ** 2, areas(plot.shots(**who).axes[0]))
    widths = numbers(reader, "#moves .arrow", "stroke-width")
    assert in_proportion(widths, head_sizes(plot.player(**who).axes[0]))

    shades, x, y = (
        numbers(reader, "#touches rect[fill-opacity]", name) for name in ("fill-opacity", "x", "y")
    )
    (contours,) = plot.heatmap(**who).axes[0].findobj(ContourSet)
    hottest = np.argmax(shades)
    assert contours.get_paths()[-1].contains_point((x[hottest] + 2.5, 68 - y[hottest] - 68 / 28))

    written = [text.get_text() for text in plot.pizza(**who).axes[0].texts]
    percentiles = texts(reader, ".pizza circle + text")
    assert percentiles == written[: len(percentiles)]
    words = [each for each in written[len(percentiles) :] if not each.lstrip("−").replace(".", "").isdigit()]
    assert "".join(texts(reader, ".pizza > text")).replace(" ", "") == "".join(words).replace(" ", "")


def test_a_keeper_faces_shots_of_the_same_sizes(reader, home, plot):
    who = open_player(reader, home, "goalkeeper")
    pictured = areas(plot.shots(**who, against=True).axes[0])
    assert in_proportion(numbers(reader, "#faced .shot", "r") ** 2, pictured)


def test_a_teams_zones_have_the_same_figures(reader, home, plot, match):
    reader.open(home, f"team.html#id={match['home_team_id']}&season={match['season']}")
    pitches = plot.threat(match["home_team_id"], season=match["season"]).axes
    for axes, title in zip(pitches, ("Where they create threat", "Where they concede it"), strict=False):
        lines = [line for text in axes.texts for line in text.get_text().split("\n")]
        assert texts(reader, f"[aria-label='{title}'] text") == lines


def test_a_matrix_has_the_same_figures(reader, home, plot):
    reader.open(home, "matrix.html#recipe=singh&scope=pooled")
    assert texts(reader, "#surface .values text") == [
        text.get_text() for text in plot.matrix("singh").axes[0].texts
    ]


@pytest.mark.parametrize("model", ["xt", "xg"])
def test_a_models_calibration_has_the_same_points_on_the_same_scale(reader, home, plot, model):
    (axes,) = plot.calibration(model).axes
    points = np.vstack([axes.transData.transform(line.get_xydata()) for line in reversed(axes.lines[1:])])
    assert in_proportion(
        numbers(reader.open(home, "scores.html"), f"#{model} .chart circle", "cx"), points[:, 0]
    )
