"""The command line, the Python API, the plots and the report give the same rows, on real matches with movers."""

import numpy as np
import polars as pl
import pytest
from pytest import approx

import expected_threat as xt
from tests.command import rows_in_process
from xt_assets.report.folder import match_page
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home

SEASON, ARSENAL, BRIGHTON = "2022-23", 13, 211
TROSSARD = (
    "Leandro Trossard"  # Left Brighton for Arsenal that January, having scored seven, and scored once more.
)
WHO = ["rank", "player_id", "team", "role"]


@pytest.fixture(scope="module")
def home(whoscored_home):
    return xt.open(whoscored_home)


def written(figure):
    return [text.get_text() for text in figure.texts]


@pytest.mark.parametrize(
    ("asked", "his_goals"),
    [
        ({"metric": "goals", "league": "premier-league"}, 8),
        ({"metric": "goals", "team": ARSENAL}, 1),
        ({"metric": "xt_per90", "position": "winger"}, None),
        ({"metric": "possession_adjusted_xt_per90", "team": BRIGHTON}, None),
    ],
)
def test_a_leaderboard(home, reader, asked, his_goals):
    asked = asked | {"season": SEASON}
    api = home.top(**asked, limit=None)
    figures = api["value", "low", "high"].to_numpy()
    assert his_goals is None or api.filter(player=TROSSARD)["value"].item() == his_goals

    options = (word for name, value in asked.items() for word in (f"--{name}", value))
    command = pl.DataFrame(rows_in_process(home.path, "top", *options, "--limit", 999))
    assert command[WHO].rows() == api[WHO].rows()
    assert command["value", "low", "high"].to_numpy().astype(float) == approx(figures, nan_ok=True)

    address = "index.html#" + "&".join(f"{name}={value}" for name, value in asked.items())
    page = pl.read_csv(reader.open(Home(home.path), address).download(), null_values="")
    assert page[WHO].rows() == api[WHO].rows()
    saved = page[asked["metric"], "low", "high"].cast(pl.Float64).to_numpy()
    assert saved == approx(figures, abs=0.000051, nan_ok=True)  # It keeps four decimals.
    assert reader.column("Player") == api["player"][:25].to_list()

    figure = home.plot.leaderboard(**asked, limit=12)
    (axes,) = figure.axes
    assert [text for text in written(figure) if text in api["player"]] == api["player"][:12].to_list()
    assert np.sum([bars.datavalues for bars in axes.containers], axis=0) == approx(figures[:12, 0])
    if BY_METRIC[asked["metric"]].is_count:
        assert np.isnan(figures[:, 1:]).all()
        assert not any(len(line) for each in axes.collections for line in each.get_segments())
    else:
        assert np.array(axes.collections[0].get_segments())[..., 0] == approx(figures[:12, 1:])

    [held] = api.caption.held
    for words in (reader.text(), " ".join(written(figure))):
        assert f"{held.matches_held} of {held.matches_expected} matches" in words
        assert f"over {api.caption.min_minutes} minutes" in words


def test_a_movers_profile(home, reader):
    api = home.player("trossard", season=SEASON)
    assert rows_in_process(home.path, "player", "trossard", "--season", SEASON) == api.to_dicts()

    shown, api = api.filter("in_profile"), api.drop_nulls("value")
    figure = home.plot.profile("trossard", season=SEASON)
    assert [bar.get_width() for axes in figure.axes for bar in axes.containers[1]] == shown[
        "percentile"
    ].to_list()

    reader.open(Home(home.path), f"player.html#id={api['player_id'][0]}&season={SEASON}")
    first = reader.page.locator("#ratings .rating").evaluate_all(
        "rows => rows.map(row => row.dataset.metric)"
    )
    assert first == shown["metric"].to_list()
    reader.page.click("summary")
    for metric, value, percentile in api["metric", "value", "percentile"].rows():
        *_, figure, placed, _, _ = reader.text(f"[data-metric={metric}]").replace("−", "-").split()
        assert float(figure) == approx(value, abs=0.51 / 10 ** BY_METRIC[metric].decimals)
        assert float(placed) == percentile


def test_a_match(home, reader):
    match_id = home.actions(match="Fulham v Arsenal", season=SEASON, player=TROSSARD)["match_id"][0]
    api = home.match(match_id)
    totals, chains = [*api["xt"], *api["xg"]], api.sections["chains"]
    command = rows_in_process(home.path, "match", match_id)
    for name, section in api.sections.items():
        assert section.to_dicts() == [approx(row) for row in command[name]]

    lines = [line for axes in home.plot.timeline(match_id).axes for line in axes.lines]
    assert [line.get_ydata()[-1] for line in lines if line.get_drawstyle() == "steps-post"] == approx(totals)
    best = home.plot.chain(match_id, possession=chains["possession_no"][0])
    assert written(home.plot.chain(match_id)) == written(best)

    reader.open(Home(home.path), match_page(match_id))
    ends = (
        reader.page.locator("#xt .total").all_text_contents()
        + reader.page.locator("#xg .total").all_text_contents()
    )
    assert ends == [f"{each:.2f}" for each in totals]
    drawn = reader.page.locator(".chain").evaluate_all(
        "all => all.flatMap((each) => each.dataset.possession.split(' '))"
    )
    assert set(map(int, drawn)) == set(chains["possession_no"])
