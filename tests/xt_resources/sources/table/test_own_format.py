import csv
import io
import json
from datetime import datetime, timedelta

import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from typer.testing import CliRunner

from tests.tables import as_csv, bring, tables_of
from xt_assets.cli import make_app
from xt_assets.stages.ingest.training import fit_to_learn_from
from xt_resources.errors import XtError
from xt_resources.sources.importing import import_files
from xt_resources.sources.removing import plan_removal, remove, undo_removal
from xt_resources.sources.table.template import TEMPLATE
from xt_resources.storage.home import Home

HOME, AWAY = "Example Home", "Example Away"
PLACES = ("x", "y", "end_x", "end_y")


def example(**changes):
    return [row | changes for row in csv.DictReader(TEMPLATE.read_text(encoding="utf-8").splitlines())]


def without(rows, *columns):
    return [{name: value for name, value in row.items() if name not in columns} for row in rows]


def read(folder, content, name="events.csv"):
    report = bring(folder, content, "table", name)
    assert not report.problems
    return tables_of(folder, "table")


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return read(tmp_path_factory.mktemp("plain"), example())


@pytest.mark.parametrize("name", ["events.csv", "events.xlsx"])
def test_the_template_imports_as_it_stands_and_is_never_written_over_a_file(tmp_path, name):
    typed = ["template", str(tmp_path / name)]
    CliRunner().invoke(make_app("template"), typed, catch_exceptions=False)
    assert import_files(Home(tmp_path / "home"), None, [tmp_path / name]).added == 1
    found = tables_of(tmp_path, "table")
    assert found.matches.select("home_team", "home_goals", "away_goals").row(0) == (HOME, 2, 1)
    assert found.appearances["minutes"].sum() == pytest.approx(22 * (46.5 + 48 + 1 / 6))
    (tmp_path / name).write_text("mine")
    with pytest.raises(XtError, match="already there"):
        CliRunner().invoke(make_app("template"), typed, catch_exceptions=False)
    assert (tmp_path / name).read_text(encoding="utf-8") == "mine"


def from_the_stand():
    """On a pitch of 100 by 100, with y from the top, where the teams change ends."""
    rows = example(pitch_length=100, pitch_width=100, y_from="top", direction="Home starts left")
    for row in rows:
        goes_left = (row["team"] == HOME) == (row["period"] == "1")
        for name in filter(row.get, PLACES):
            share = float(row[name]) / (105 if "x" in name else 68)
            row[name] = 100 * (1 - share if goes_left != ("y" in name) else share)
    return rows


def with_time(write):
    timed = [
        row | {"time": write(int(row["minute"]), int(row["second"]), row["period"])} for row in example()
    ]
    return without(timed, "minute", "second")


def from_german_excel():
    rows = [
        row | {name: f"{row[name]},0" for name in PLACES if row[name]}
        for row in with_time(lambda m, s, _: f"{m}:{s:02}:00")
    ]
    rows = [
        {name.replace("_", " ").title(): value for name, value in row.items()} | {"Date": "31.08.2024"}
        for row in rows
    ]
    return f"Spielbericht für uns\n\n{as_csv(rows, ';')};;;\nTotal;3\n".encode("cp1252")


def as_workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Match")
    rows = with_time(lambda minute, second, _: timedelta(hours=minute, minutes=second))
    sheet.append(list(rows[0]))
    for row in rows:
        sheet.append(
            [
                value or None if isinstance(value, str) else value
                for value in (row | {"date": datetime(2024, 8, 31)}).values()
            ]
        )
    book.save(content)
    return content.getvalue()


def stated_once():
    first, *rest = example()
    return [
        first,
        *(row | {"date": "", "home_team": "", "away_team": "", "team": row["team"].upper()} for row in rest),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        from_the_stand,
        from_german_excel,
        as_workbook,
        stated_once,
        lambda: as_csv(example(date="45535"), "\t").encode("utf-16"),
        lambda: without(example(), "period"),
        lambda: with_time(lambda m, s, period: f"0:{m - 45 * (period == '2'):02}:{s:02}"),
        lambda: example() * 2,
    ],
)
def test_a_match_is_the_same_however_it_is_written(tmp_path, plain, content):
    found = read(tmp_path, content(), "events.xlsx" if content is as_workbook else "events.csv")
    assert_frame_equal(found.events, plain.events, abs_tol=0.01)
    assert_frame_equal(found.appearances, plain.appearances, check_row_order=False)


def test_names_are_the_same_in_every_file_and_namesakes_stay_apart(tmp_path):
    def renamed(date, name):
        return [row | {"player": name} if row["player"].endswith(" 9") else row for row in example(date=date)]

    read(tmp_path, renamed("2024-09-14", "Müller"), "first.csv")
    namesakes = read(tmp_path, renamed("2024-09-21", " MULLER"), "second.csv").appearances.filter(
        player="Müller"
    )
    assert namesakes.group_by("team_id", "player_id").len()["len"].to_list() == [2, 2]
    assert namesakes["player_id"].n_unique() == 2


def test_a_name_that_looks_mistyped_is_pointed_out(tmp_path):
    rows = example()
    rows[0]["player"] = "Home playr 9"
    rows[1]["player"] = "Home player 9"
    assert any("row 2 has 'Home playr 9'" in notice for notice in bring(tmp_path, rows).notices)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"x": "abc"}, "row 6: x is 'abc', which is not a number"),
        ({"y": "90"}, "row 6: y is '90', which is off a pitch from 0 to 68"),
        ({"type": "pas"}, "row 6: type is 'pas', which is not known. Nearest: pass"),
        ({"team": "Exampel Home"}, "row 6: its team is 'Exampel Home', which is not playing"),
        ({"minute": ""}, "row 6: it has no time"),
        ({"outcome": "goal"}, "row 6: outcome is 'goal', but only a shot can score"),
    ],
)
def test_a_bad_row_is_named_as_the_spreadsheet_shows_it_and_costs_only_its_match(tmp_path, change, cause):
    rows = example() + example(date="2024-09-07")
    rows[0]["player"] = "Home\nplayer 9"
    rows[2] |= change
    report = bring(tmp_path, f"Our season\n\n{as_csv(rows)}")
    assert report.added == 1 and cause in report.problems[0] and "2024-08-31" in report.problems[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: example(date="03/04/2025"), "day or the month first"),
        (lambda: without(from_the_stand(), "direction"), "column direction"),
        (lambda: without(example(), "player"), "lacks the column player"),
        (lambda: "a,b,c\n1,2,3\n", "no header with the columns team, player"),
        (lambda: f'{as_csv(example())}2024-08-31,"open', "row 40 has a quotation mark that is not closed"),
    ],
)
def test_what_is_ambiguous_or_missing_is_named(tmp_path, content, cause):
    report = bring(tmp_path, content(), "table")
    assert report.matches == 0 and cause in report.problems[0]


def test_one_clear_date_settles_the_order_of_a_files_others(tmp_path):
    found = read(tmp_path, example(date="03/04/2025") + example(date="25/04/2025"))
    assert sorted(found.matches["kickoff"]) == [datetime(2025, 4, 3), datetime(2025, 4, 25)]


@pytest.mark.parametrize(
    ("keep", "lacking"),
    [
        (lambda row: row["team"] == HOME, f"no actions of {AWAY}"),
        (lambda row: row["type"] == "shot", "no passes"),
        (lambda row: row["period"] == "1", "no second half"),
    ],
)
def test_a_match_that_was_coded_in_part_is_kept_and_says_so(tmp_path, keep, lacking):
    found = read(tmp_path, list(filter(keep, example(home_goals=2, away_goals=1))))
    assert found.rejected_matches.is_empty() and lacking in found.matches["flag"][0]
    assert found.matches.select("home_goals", "away_goals").row(0) == (2, 1)


def test_the_models_do_not_learn_from_a_match_of_shots_alone(tmp_path):
    shots = [row for day in (14, 21) for row in example(date=f"2024-09-{day}") if row["type"] == "shot"]
    matches = read(tmp_path, example(date="2024-09-28") + shots).matches.sort("kickoff")
    assert fit_to_learn_from(matches)["kickoff"].dt.day().to_list() == [28]
    assert fit_to_learn_from(matches[:2])["kickoff"].dt.day().to_list() == [14]


def test_the_fewest_columns_will_do(tmp_path):
    columns = ("team", "player", "type", "minute", "x", "y")
    found = read(tmp_path, [{name: row[name] for name in columns} for row in example()])
    passes = found.events.filter(type="pass")
    assert passes.select("success", "end_x", "end_y").row(0) == (True, 39, 30)
    # The long ball is followed by the other team's interception.
    assert passes.filter("is_long_ball")["success"].to_list() == [False]
    assert all(
        words in found.matches["flag"][0] for words in ("no date", "which team was at home", "no seconds")
    )


@pytest.mark.slow
def test_a_corrected_file_replaces_its_match_which_can_be_removed_and_put_back(tmp_path):
    home = Home(tmp_path / "home")
    (match_id,) = read(tmp_path, example()).matches["match_id"]
    assert bring(tmp_path, example()).unchanged == 1
    assert bring(tmp_path, example()[:-4] + example()[-3:], name="shorter.csv").updated == 1
    assert bring(tmp_path, example(date="2024-09-01", coach="kept"), name="shorter.csv").updated == 1
    (partition,) = home.raw("table").partitions()
    assert ",kept" in json.loads(home.raw("table").read(partition, f"{match_id}.json"))["rows"]
    remove(home, plan_removal(home, [match_id]))
    assert home.raw("table").is_empty()
    undo_removal(home)
    assert tables_of(tmp_path, "table").matches.select("match_id", "kickoff").rows() == [
        (match_id, datetime(2024, 9, 1))
    ]


def test_spadl_with_ids_alone(tmp_path):
    columns = (
        "period_id",
        "time_seconds",
        "team_id",
        "player_id",
        "type_id",
        "result_id",
        "start_x",
        "end_x",
    )
    actions = [
        (1, 0, "t8", 81.0, 0, 1, 52.5, 70),
        (1, 4, "t8", 82.0, 1, 0, 70, 95),
        (1, 9, "t8", 82.0, 8, 5, 90, 90),
        (2, 5, "t9", 91.0, 12, 1, 11, 0),
        (2, 90, "t9", 92.0, 19, 3, 100, 105),
        (2, 400, "t8", 81.0, 11, 1, 95, 105),
    ]
    rows = [
        {"game_id": 77, "start_y": 20, "end_y": 30, **dict(zip(columns, each, strict=True))}
        for each in actions
    ]
    found = read(tmp_path, rows)
    assert found.matches.select("match_id", "home_team", "home_goals", "away_goals").row(0) == (
        77,
        "Team t8",
        2,
        1,
    )
    played = found.events.filter(pl.col("type") != "period_end")
    assert played["type"].to_list() == ["pass", "pass", "foul", "dismissal", "shot", "own_goal", "shot"]
    assert played.filter(restart="penalty").select("start_x", "start_y").row(0) == (94, 48)
