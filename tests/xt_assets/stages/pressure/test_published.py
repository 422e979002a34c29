"""Two real matches, of which one has frames, from their files to the pictures and the report."""

import json

import pytest
from polars.testing import assert_frame_equal

import expected_threat
from tests.command import query, xt, xt_rows
from tests.xt_assets.plots.tidiness import faults
from xt_assets.plots.kinds import KINDS
from xt_assets.plots.request import Presentation
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

pytestmark = pytest.mark.slow
FILMED, UNFILMED = 3869684, 3857281


@pytest.fixture(scope="module")
def files(real_data):
    folder = real_data / "statsbomb-360" / "open-data"
    events = [folder / "events" / f"{each}.json" for each in (FILMED, UNFILMED)]
    return [*events, folder / "matches", folder / "three-sixty" / f"{FILMED}.json"]


@pytest.fixture(scope="module")
def home(shared_home, files):
    return shared_home("frames", lambda home: (xt(home, "import", *files), xt(home, "build")))


def test_pressures_are_the_files_own(home, files):
    given = sum(
        event["type"]["name"] == "Pressure" for file in files[:2] for event in json.loads(file.read_bytes())
    )
    for table in ("player_ratings", "team_match_ratings"):
        assert query(home, f"select sum(pressures) from {table}").item() == given


def test_line_breaks_are_null_in_a_match_without_frames(home):
    rows = query(home, "select match_id, sum(line_breaking_passes) from team_match_ratings group by all")
    marked = query(home, "select count(*) from actions where is_line_breaking").item()
    assert dict(rows.rows()) == {FILMED: marked, UNFILMED: None}
    assert 20 < marked < 80


def test_reading_with_no_home_gives_the_same_line_breaks(home, files):
    columns = ["match_id", "action_no", "under_pressure", "is_line_breaking", "opponents_taken_out"]
    read = expected_threat.read(files, values=False).select(columns).sort(columns[:2])
    assert_frame_equal(read, query(home, f"select {', '.join(columns)} from actions order by all"))


def test_the_reports_splits_add_up_to_its_pressures(home):
    rows = xt_rows(home, "team", "Morocco", "--section", "pressing")
    for split in ("third", "flank", "minutes", "score"):
        assert sum(row["share"] for row in rows if row["split"] == split) == pytest.approx(1)


@pytest.mark.parametrize(
    ("kind", "name"), [("frame", FILMED), ("pressure", "Morocco"), ("line_breaks", "Croatia")]
)
def test_each_picture_is_tidy(home, kind, name):
    sheet, _ = KINDS[kind].picture(Home(home), KINDS[kind].request(name), Presentation())
    assert not faults(sheet.figure)


def test_line_breaks_are_not_drawn_without_frames(home):
    asked = KINDS["line_breaks"].request(
        team=query(home, f"select home_team from matches where match_id = {UNFILMED}").item(), match=UNFILMED
    )
    with pytest.raises(XtError, match="do not have 360 frames"):
        KINDS["line_breaks"].picture(Home(home), asked, Presentation())
