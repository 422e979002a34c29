import json
import pickle

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from tests.tables import (
    as_csv,
    bring,
    scraper_rows,
    site_match,
    socceraction_rows,
    soccerdata_rows,
    tables_of,
)
from xt_assets.stages.ingest.clean import clean
from xt_resources.sources.whoscored.read import read_matches
from xt_resources.storage.home import Home

PLACE = {"league": "epl", "season": "2022-23"}
MATCH_ID, DATA = site_match()


@pytest.fixture(scope="module")
def whole():
    return clean(read_matches([(MATCH_ID, json.dumps(DATA).encode())]))


def stored(folder):
    raw = Home(folder / "home").raw("whoscored")
    return [json.loads(raw.read(place, name)) for place in raw.partitions() for name in raw.names(place)]


def as_parquet(rows):
    import pyarrow as pa
    import pyarrow.parquet

    pa.parquet.write_table(pa.Table.from_pylist(rows), content := pa.BufferOutputStream())
    return content.getvalue().to_pybytes()


def in_metres_twice(rows):
    scales = {"x": 1.05, "endX": 1.05, "y": 0.68, "endY": 0.68}
    return [
        row | {name: row[name] * scale for name, scale in scales.items() if name in row} for row in rows
    ] * 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        lambda: as_parquet(soccerdata_rows(MATCH_ID, DATA)),
        lambda: in_metres_twice(scraper_rows(MATCH_ID, DATA)),
        lambda: as_csv(socceraction_rows(MATCH_ID, DATA), ";"),
    ],
    ids=["soccerdata", "scraper", "socceraction"],
)
def test_a_table_gives_the_events_and_minutes_of_the_whole_match(tmp_path, whole, content):
    report = bring(tmp_path, content(), **PLACE)
    assert (report.added, report.problems) == (1, [])
    found = tables_of(tmp_path, "whoscored")
    assert_frame_equal(found.events, whole.events, abs_tol=0.06)
    played = ["team_id", "player_id", "started", "minutes"]
    assert_frame_equal(
        found.appearances.select(played), whole.appearances.select(played), check_row_order=False
    )
    match = ["match_id", pl.col("kickoff").dt.date(), "home_team_id", "home_goals", "away_goals"]
    assert_frame_equal(found.matches.select(match), whole.matches.select(match))
    assert "line-ups are worked out" in found.matches["flag"][0]


def test_the_team_sheet_among_the_events_gives_the_positions(tmp_path):
    def sheet(side):
        squad = ",".join(
            str(player["playerId"]) for player in DATA[side]["players"] if player.get("isFirstEleven")
        )
        values = {130: "4", 30: squad, 131: ", ".join(map(str, range(1, 12)))}
        return rows[0] | {
            "period_id": 16,
            "type_id": 34,
            "team_id": DATA[side]["teamId"],
            "qualifiers": values,
        }

    rows = socceraction_rows(MATCH_ID, DATA)
    bring(tmp_path, [*rows, sheet("home"), sheet("away")], **PLACE)
    found = tables_of(tmp_path, "whoscored")
    tenth = [player for player in DATA["home"]["players"] if player.get("isFirstEleven")][9]["playerId"]
    assert found.appearances.filter(player_id=tenth).select("player", "position", "side").row(0) == (
        f"Player {tenth}",
        "attacking midfielder or winger",
        "right",
    )
    assert "worked out" not in found.matches["flag"][0] and not found.matches["is_home_known"][0]


@pytest.mark.slow
def test_the_whole_match_outranks_a_table_and_counts_once(tmp_path):
    other_id, other = site_match(1)
    # With no date or home side, only the events show which of the two meetings a file with no id is.
    bare = soccerdata_rows(other_id, other, index=False) + soccerdata_rows(MATCH_ID, DATA, index=False)
    assert bring(tmp_path, bare, **PLACE).added == 2
    assert all(len(match["fromTable"]["rows"].splitlines()) > 1000 for match in stored(tmp_path))
    found = tables_of(tmp_path, "whoscored").matches
    assert found.height == 2 and found["flag"].str.contains("no date").all()

    report = bring(tmp_path, json.dumps(DATA), "whoscored", "match.json", **PLACE)
    assert (report.added, report.updated) == (0, 1)
    report = bring(tmp_path, soccerdata_rows(MATCH_ID, DATA))
    assert (report.added, report.updated, report.unchanged) == (0, 0, 1)
    assert stored(tmp_path)[0] == DATA and len(stored(tmp_path)) == 2


def test_a_table_of_touches_alone_gets_its_halves_and_substitutions_estimated(tmp_path, whole):
    bring(tmp_path, [row for row in scraper_rows(MATCH_ID, DATA) if row["isTouch"]], **PLACE)
    found = tables_of(tmp_path, "whoscored")
    both = found.appearances.join(whole.appearances, on="player_id")
    assert (both["started"] == both["started_right"]).all()
    assert (both["minutes"] - both["minutes_right"]).abs().median() < 2
    assert "minutes, are estimated" in found.matches["flag"][0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda rows: [row for row in rows if row["type"] == "Pass"], "only part of a match"),
        (lambda rows: [*rows[:5], rows[5] | {"x": "left"}, *rows[6:]], "row 7: x is 'left'"),
        (lambda rows: [rows[0] | {"qualifiers": "__import__('os').abort()"}, *rows[1:]], "row 2: qualifiers"),
        (pickle.dumps, "Python pickle"),
    ],
)
def test_a_table_that_cannot_be_taken_is_given_its_cause(tmp_path, change, cause):
    report = bring(tmp_path, change(soccerdata_rows(MATCH_ID, DATA)[:300]), "whoscored")
    assert report.matches == 0 and cause in report.problems[0]


def unbracketed():
    sides = {
        f"{side}Team{name}": DATA[side][key]
        for side in ("home", "away")
        for name, key in (("Id", "teamId"), ("Name", "name"))
    }
    about = {"matchId": MATCH_ID, "startTime": DATA["startTime"], "finalScore": DATA["score"], **sides}
    return [event | about | {"qualifiers": str(event["qualifiers"])[1:-1]} for event in DATA["events"]]


def flattened():
    def fields(value, path):
        if not isinstance(value, dict | list):
            return {"/".join(path): value}
        inside = value.items() if isinstance(value, dict) else enumerate(value)
        return {name: each for key, part in inside for name, each in fields(part, (*path, str(key))).items()}

    return [fields(event, ()) | {"matchId": MATCH_ID} for event in DATA["events"]]


@pytest.mark.parametrize("layout", [unbracketed, flattened])
def test_qualifiers_are_read_without_brackets_or_from_a_column_each(tmp_path, whole, layout):
    assert bring(tmp_path, layout(), **PLACE).added == 1
    found = tables_of(tmp_path, "whoscored")
    assert_frame_equal(found.events, whole.events)
    if layout is unbracketed:
        assert_frame_equal(found.matches.drop("flag"), whole.matches.drop("flag"))


def test_a_table_with_names_and_shirts_for_ids_and_no_qualifiers_says_what_cannot_be_known(tmp_path, whole):
    names = {DATA[side]["teamId"]: DATA[side]["name"] for side in ("home", "away")}
    shirts = {
        each["playerId"]: at for side in ("home", "away") for at, each in enumerate(DATA[side]["players"], 1)
    }
    rows = [
        {
            name: row.get(name)
            for name in ("eventId", "minute", "second", "x", "y", "period", "type", "endX", "endY")
        }
        | {
            "teamId": names[row["teamId"]],
            "playerId": shirts.get(row.get("playerId")),
            "outcome": row["outcomeType"],
        }
        for row in scraper_rows(MATCH_ID, DATA)
    ]
    assert bring(tmp_path, rows, name="match.csv", **PLACE).added == 1
    found = tables_of(tmp_path, "whoscored")
    assert "crosses, headers, blocked shots and assists cannot be known" in found.matches["flag"][0]
    assert set(found.matches.select("home_team", "away_team").row(0)) == set(names.values())
    assert sorted(found.appearances["minutes"]) == sorted(whole.appearances["minutes"])
    assert set(found.events.filter(whole.events["restart"] == "corner")["restart"]) == {"corner"}


def test_socceractions_real_table_is_the_real_match(tmp_path, real_data):
    (file,) = (real_data / "whoscored/la-liga/2023-24").glob("1734996*")
    whole = clean(read_matches([(1734996, file.read_bytes())]))
    bring(tmp_path, (real_data / "event-tables/socceraction-1734996.csv").read_bytes(), league="la liga")
    found = tables_of(tmp_path, "whoscored")
    assert_frame_equal(found.events, whole.events)
    played = ["player_id", "position", "side", "minutes"]
    assert_frame_equal(
        found.appearances.select(played), whole.appearances.select(played), check_row_order=False
    )
