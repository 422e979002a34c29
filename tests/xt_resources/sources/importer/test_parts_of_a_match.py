"""One's own tables come a half or a team at a time, and two clubs may meet twice in a day."""

import json

import pytest
from polars.testing import assert_frame_equal

from tests.match_copies import IDS, table_rows
from tests.open_data import save
from tests.tables import as_csv, bring, tables_of
from xt_resources.sources.importing import import_files
from xt_resources.sources.removed import removals
from xt_resources.sources.removing import plan_removal, remove, undo_removal
from xt_resources.storage.home import Home

ROWS = table_rows()
SPLITS = {
    "halves": lambda row: row["period"] == 1,
    "teams": lambda row: row["team"] == "Ash",
    "at an hour": lambda row: row["minute"] < 60,
}


def parts(rows, is_first):
    return [row for row in rows if is_first(row)], [row for row in rows if not is_first(row)]


def without(rows, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in rows]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    bring(folder := tmp_path_factory.mktemp("whole"), ROWS)
    return tables_of(folder, "table")


def assert_is_whole(folder, whole):
    found = tables_of(folder, "table")
    assert_frame_equal(found.events.drop("match_id"), whole.events.drop("match_id"))
    assert_frame_equal(
        found.appearances.drop("match_id"), whole.appearances.drop("match_id"), check_row_order=False
    )
    assert found.matches["home_goals", "away_goals"].rows() == [(2, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("split", SPLITS)
def test_parts_are_joined_into_the_whole_match(tmp_path, whole, split, step):
    first, second = parts(ROWS, SPLITS[split])[::step]
    assert bring(tmp_path, first, name="a.csv").added == 1
    assert bring(tmp_path, second, name="b.csv").updated == 1
    assert_is_whole(tmp_path, whole)
    assert bring(tmp_path, first, name="a.csv").unchanged == 1
    assert removals(Home(tmp_path / "home")) == []


@pytest.mark.parametrize("lacking", [(), ("match_id", "period"), ("match_id", "date")])
def test_parts_in_one_import_are_joined(tmp_path, whole, lacking):
    halves = (without(each, *lacking) for each in parts(ROWS, SPLITS["halves"]))
    folder = save(tmp_path / "in", {f"{at}.csv": as_csv(rows).encode() for at, rows in enumerate(halves)})
    report = import_files(Home(tmp_path / "home"), None, [folder])
    assert (report.added, report.matches, report.problems) == (1, 1, [])
    assert_is_whole(tmp_path, whole)


def test_the_opponents_goals_in_each_teams_file_count_once(tmp_path, whole):
    for team in ("Ash", "Birch"):
        bring(
            tmp_path,
            [row for row in ROWS if row["team"] == team or row["type"] == "shot"],
            name=f"{team}.csv",
        )
    assert_is_whole(tmp_path, whole)


def test_a_corrected_half_replaces_only_that_half(tmp_path, whole):
    first, second = parts(table_rows(version=5), SPLITS["halves"])
    bring(tmp_path, first)
    bring(tmp_path, second)
    assert bring(tmp_path, parts(ROWS, SPLITS["halves"])[0]).updated == 1
    assert_is_whole(tmp_path, whole)
    undo_removal(Home(tmp_path / "home"))
    assert tables_of(tmp_path, "table").events["start_y"][0] == 45


@pytest.mark.slow
def test_a_folder_of_halves_takes_a_correction_of_its_second_file(tmp_path, whole):
    first, second = parts(ROWS, SPLITS["halves"])
    for rows, outcome in (
        ([second[0] | {"y": 1}, *second[1:]], "added"),
        (second, "updated"),
        (second, "unchanged"),
    ):
        folder = save(tmp_path / "in", {"a.csv": as_csv(first).encode(), "b.csv": as_csv(rows).encode()})
        assert getattr(import_files(Home(tmp_path / "home"), None, [folder]), outcome) == 1
    assert_is_whole(tmp_path, whole)


def test_parts_drawn_on_different_pitches_are_not_mixed(tmp_path):
    first, second = parts(ROWS, SPLITS["halves"])
    bring(tmp_path, first)
    (problem,) = bring(tmp_path, [row | {"pitch_length": 120} for row in second], name="b.csv").problems
    assert "cannot be joined" in problem
    assert tables_of(tmp_path, "table").events["period"].max() == 1


@pytest.mark.slow
@pytest.mark.parametrize("rows", [ROWS[:3], ROWS[:80], ROWS[:-4], ROWS[::2]])
def test_a_lesser_copy_leaves_the_whole_one_alone(tmp_path, whole, rows):
    bring(tmp_path, ROWS)
    report = bring(tmp_path, rows)
    assert report.unchanged == 1 and "--replace" in report.notices[-1]
    assert_is_whole(tmp_path, whole)


def test_undoing_brings_back_the_fuller_copy_and_keeps_the_other(tmp_path, whole):
    bring(tmp_path, ROWS)
    remove(home := Home(tmp_path / "home"), plan_removal(home, [IDS[0]]))
    bring(tmp_path, ROWS[:3])
    undo_removal(home)
    assert_is_whole(tmp_path, whole)
    (kept,) = home.root.glob("removed/*/table/*/*/*")
    assert import_files(home, "table", [tmp_path / "events.csv"], replace=True).updated == 1 and kept.exists()


def test_undoing_a_removal_does_not_take_back_a_later_correction(tmp_path):
    bring(tmp_path, ROWS)
    remove(home := Home(tmp_path / "home"), plan_removal(home, [IDS[0]]))
    bring(tmp_path, table_rows(version=5))
    undo_removal(home, tell=(told := []).append)
    assert tables_of(tmp_path, "table").events["start_y"][0] == 45 and "as whole" in told[0]
    assert [each.cause for each in removals(home)] == ["outranked"]


def another_match(goals=None, **changes):
    """The same clubs on the same day, with other events."""
    rows = [row | {"second": (row["second"] + 7) % 60, "y": (row["y"] + 13) % 60} | changes for row in ROWS]
    return [row | {"outcome": goals} if goals and row["type"] == "shot" else row for row in rows]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (table_rows(date="2024-09-07 10:00"), another_match(date="2024-09-07 16:00")),
        (ROWS, another_match(league="Under 18")),
        (ROWS, [row | {"player": f"Young {row['player']}"} for row in another_match()]),
        (ROWS, another_match(goals="saved")),
    ],
    ids=["kick-off", "league", "players", "goals"],
)
def test_another_match_on_the_same_day_is_held_too(tmp_path, first, second):
    for _ in range(2):
        for rows in (first, second):
            assert bring(tmp_path, without(rows, "match_id")).updated == 0
    raw = Home(tmp_path / "home").raw("table")
    held = [json.loads(raw.read(place, name)) for place in raw.partitions() for name in raw.names(place)]
    assert [len(match["rows"].splitlines()) for match in held] == [len(ROWS) + 1] * 2


def test_a_match_that_is_coded_again_replaces_its_first_coding(tmp_path):
    bring(tmp_path, ROWS)
    assert bring(tmp_path, another_match()).updated == 1
