"""`xt.read` and `xt.fit` give what a home gives, and need none."""

import json
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import expected_threat as xt
from tests import understat
from tests.command import ROOT
from tests.feeds import needs_kloppy, sample
from tests.match_copies import FORMS, NEED_KLOPPY, whoscored
from tests.open_data import make_home, save
from tests.tables import site_match, soccerdata_rows
from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.ingest.clean import clean
from xt_resources.frames import conform
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.tables.actions import ACTIONS

MATCH_ID, DATA = site_match()


@pytest.fixture(scope="module")
def match_file(tmp_path_factory):
    """A file whose name and folders say nothing."""
    return save(tmp_path_factory.mktemp("loose"), {"match.json": DATA}) / "match.json"


@pytest.fixture(scope="module")
def actions(match_file):
    return xt.read(match_file)


@pytest.fixture(scope="module")
def training(small_home):
    return xt.open(small_home).actions(season="2022-23")


@pytest.mark.slow
@pytest.mark.parametrize(
    "form",
    [pytest.param(f, marks=[needs_kloppy] * (f in NEED_KLOPPY)) for f in FORMS if f != "understat"],
)
def test_every_source_gives_the_actions_that_it_gives_in_a_home(tmp_path, form):
    name, make = FORMS[form]
    folder, home = save(tmp_path / "in", make(0, 1, 0)), make_home(tmp_path)
    import_files(home, name, [folder])
    cleaned = clean(get_source(name).read(home, *home.raw(name).partitions()))
    found = xt.read(folder, values=False)
    assert found.height > 10
    assert_frame_equal(
        found.select(ACTIONS.names), conform(ACTIONS, build_actions(cleaned.events, cleaned.matches))
    )


def test_a_season_has_a_homes_columns_and_nearly_its_values(small_home):
    in_home = xt.open(small_home).actions(league="simulated-north", season="2023-24")
    found = xt.read(small_home / "raw/simulated/simulated-north/2023-24", league="simulated-north")
    assert found.schema == in_home.schema
    plain = ["league", "season", *ACTIONS.names, "minute", "team", "player"]
    assert_frame_equal(found.select(plain), in_home.select(plain))
    for column in ("xt", "xg", "xpass", "psxg", "goals_added", "action_xt"):
        assert found[column].null_count() == in_home[column].null_count()
        assert pl.select(pl.corr(found[column], in_home[column])).item() > 0.6


def test_ratings_per_90_need_no_home(actions):
    minutes, (match,) = actions.sections["minutes"], actions.sections["matches"].to_dicts()
    assert minutes["minutes"].sum() == pytest.approx(22 * match["minutes"], rel=0.05)
    assert set(actions["player"].drop_nulls()) <= set(minutes["player"])
    assert "WhoScored" in actions.caption.credit and "reference models" in actions.caption.subject


def test_it_leaves_nothing_and_imports_neither_dagster_nor_dbt(tmp_path, match_file):
    script = f"import sys, expected_threat as xt; xt.fit(xt.read({str(match_file)!r})); print(*sys.modules)"
    places = dict.fromkeys(("TMPDIR", "TEMP", "HOME"), str(tmp_path)) | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | places, capture_output=True, check=True
    )
    assert not {"dagster", "dbt"} & set(done.stdout.decode().split())
    assert list(tmp_path.iterdir()) == [] and list(match_file.parent.iterdir()) == [match_file]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_soccerdatas_frame_gives_the_matchs_actions(actions, library):
    rows = soccerdata_rows(MATCH_ID, DATA)
    frame = (
        pd.DataFrame(rows).set_index(["league", "season", "game"])
        if library == "pandas"
        else pl.DataFrame(rows, infer_schema_length=None)
    )
    same = ["team", "player", "type", "success", "start_x", "xt"]
    assert_frame_equal(xt.read(frame).select(same), actions.select(same), abs_tol=0.01)


@pytest.mark.slow
@needs_kloppy
@pytest.mark.filterwarnings("ignore")
def test_kloppys_datasets_give_what_their_files_do():
    from kloppy import statsbomb, statsperform

    events, lineups = (sample(f"statsbomb_15986_{name}.json") for name in ("event", "lineup"))
    from_file, loaded = (xt.read(each, values=False) for each in (events, statsbomb.load(events, lineups)))
    assert_frame_equal(loaded.drop("match_id"), from_file.drop("match_id"))

    files = [sample(f"statsperform_event_{name}.json") for name in ("ma1", "ma3")]
    from_file, loaded = (xt.read(each, values=False) for each in (files, statsperform.load_event(*files)))
    shots = [
        each.filter(type="shot").select("player_id", "success", "start_x", "start_y")
        for each in (loaded, from_file)
    ]
    assert_frame_equal(*shots, abs_tol=0.1)


def test_what_cannot_be_read_is_named(tmp_path, match_file):
    cut = save(tmp_path / "cut", whoscored(1, 0.4, 0))
    with pytest.warns(UserWarning, match="left out, as it is cut short"):
        assert xt.read([match_file, cut], values=False).sections["rejected"].height == 1
    for given, cause in [
        (cut, "cut short"),
        (tmp_path / "none.json", "There is no file"),
        (7, "not int"),
        (save(tmp_path / "notes", {"a.txt": b"Saved on Sunday"}), "some other text"),
        (save(tmp_path / "shots", {"EPL_2020.json": understat.season()[0]}), "no events"),
    ]:
        with pytest.raises(xt.XtError, match=cause):
            xt.read(given)


@pytest.mark.parametrize("recipe", ["calibrated", "singh"])
def test_a_homes_training_actions_give_its_matrix(small_home, training, recipe):
    ours, theirs = xt.fit(training, recipe), xt.open(small_home).matrix(recipe)
    assert ours.id == theirs.id
    assert_frame_equal(
        ours.select("xt", "xt_low", "xt_high", "xt_cross"),
        theirs.select("xt", "xt_low", "xt_high", "xt_cross"),
    )


def test_a_teams_matrix_borrows_and_says_so(training):
    team = training.filter(team=training["team"][0])
    borrowing, alone = xt.fit(team), xt.fit(team.to_pandas(), reference=False)
    assert "borrows from the reference" in str(borrowing.caption) and "borrows" not in str(alone.caption)
    gaps = [xt.matrix().compare(each)["difference"].abs().mean() for each in (borrowing, alone)]
    assert gaps[0] < gaps[1] / 2


def test_one_players_passes_are_not_all_taken_for_lost_balls(training):
    own = training.filter(pl.col("player_id") % 5 == 0)
    matrix = xt.fit(own, reference=False)
    assert "its own outcome" in str(matrix.caption)
    assert matrix["moves"].sum() > 2 * matrix["losses"].sum()


def test_spadl_gives_nearly_the_matrix_of_the_same_matches(small_home, training):
    spadl = xt.open(small_home).spadl(season="2022-23", left_to_right=True)
    grids = [xt.fit(each, "singh", zones="6x4").grid() for each in (spadl, training)]
    assert np.corrcoef(grids[0].ravel(), grids[1].ravel())[0, 1] > 0.95


def test_any_matrix_has_any_grid_with_the_same_mean():
    for matrix in (xt.matrix(), xt.matrix("singh")):
        area = (matrix["x1"] - matrix["x0"]) * (matrix["y1"] - matrix["y0"])
        assert matrix.grid().shape == (12, 16) and matrix.grid(21, 5).shape == (5, 21)
        assert matrix.grid(21, 5).mean() == pytest.approx((area * matrix["xt"]).sum() / area.sum())


def test_a_fitted_matrix_is_saved_and_imported_whole(tmp_path, actions):
    matrix = xt.fit(actions)
    file = matrix.save(tmp_path / "mine.json")
    for again in (xt.matrix(matrix.save(file)), xt.open(tmp_path / "home").import_matrix(file)):
        assert again.rate(actions).equals(matrix.rate(actions))
    (tmp_path / "notes.json").write_text(json.dumps({"mine": 1}))
    with pytest.raises(xt.XtError, match="left alone"):
        matrix.save(tmp_path / "notes.json")


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"recipe": "sing"}, "singh"), ({"zone": "4x3"}, "zones"), ({"horizon": 0}, "horizon")],
)
def test_a_wrong_choice_is_named(actions, options, cause):
    with pytest.raises(xt.UsageError, match=cause):
        xt.fit(actions, **options)
