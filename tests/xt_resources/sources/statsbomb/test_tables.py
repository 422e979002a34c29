import json

import pytest
from polars.testing import assert_frame_equal

from tests.open_data import statsbomb_event, statsbomb_events
from tests.tables import bring, tables_of


def events():
    play = [
        statsbomb_event(10, 105, "Pass", end_location=[100.5, 30.0], outcome="Incomplete", cross=True),
        statsbomb_event(
            20, 209, "Shot", (110, 38), outcome="Goal", statsbomb_xg=0.3, end_location=[120, 39, 1.5]
        ),
        statsbomb_event(30, 104, "Foul Committed", card="Red Card"),
        statsbomb_event(900, 202, "Substitution", period=2, replacement={"id": 212, "name": "N'Dour"}),
    ]
    return [
        event | {"id": f"e{event['index']}", "team": event["team"] | {"name": f"Team {event['team']['id']}"}}
        for event in statsbomb_events(play)
    ]


def flat(event):
    """As statsbombpy has it."""
    part = event["type"]["name"].lower().replace(" ", "_")
    fields = {name: value for name, value in event.items() if name != part}
    row = {"match_id": 7000}
    for name, value in (fields | {f"{part}_{name}": value for name, value in event[part].items()}).items():
        is_coded = isinstance(value, dict) and value.keys() & {"id", "name"}
        row[name] = value.get("name", f"Full Name {value.get('id')}") if is_coded else value
        if is_coded and "id" in value:
            row[f"{name}_id"] = float(value["id"])
    return row


def table():
    return sorted(map(flat, events()), key=lambda row: row["type"])


def test_the_table_gives_what_the_events_do_and_never_replaces_them(tmp_path):
    assert bring(tmp_path, table()).added == 1
    from_table = tables_of(tmp_path, "statsbomb")
    assert "from a table" in from_table.matches["flag"][0]
    assert bring(tmp_path, json.dumps(events()), name="renamed.json").updated == 1
    assert bring(tmp_path, table()).unchanged == 1
    whole = tables_of(tmp_path, "statsbomb")
    assert "from a table" not in whole.matches["flag"][0]
    assert_frame_equal(from_table.matches.drop("flag"), whole.matches.drop("flag"))
    assert_frame_equal(from_table.events, whole.events)
    assert_frame_equal(from_table.appearances, whole.appearances, check_row_order=False)


def test_mplsoccers_table_gives_what_the_events_do(tmp_path):
    def as_mplsoccer(row):
        part = row["type"].lower().replace(" ", "_")
        row = row | dict(zip("xy", row.get("location") or (), strict=False))
        row |= dict(zip(("end_x", "end_y", "end_z"), row.get(f"{part}_end_location", ()), strict=False))
        names = {f"{part}_outcome": "outcome_name", f"{part}_type": "sub_type_name", "type": "type_name"}
        return {names.get(name, name): value for name, value in row.items() if not name.endswith("location")}

    bring(tmp_path / "flat", [as_mplsoccer(row) for row in table()])
    bring(tmp_path / "whole", json.dumps(events()), name="7000.json")
    assert_frame_equal(*(tables_of(tmp_path / each, "statsbomb").events for each in ("flat", "whole")))


@pytest.mark.parametrize("text", ["__import__('os').abort()", "[" * 5000, "{'lineup': [{'player'"])
def test_python_text_is_parsed_and_never_run(tmp_path, text):
    rows = [row | {"tactics": text} if "tactics" in row else row for row in table()]
    (problem,) = bring(tmp_path, rows).problems
    assert "tactics is" in problem and "row" in problem


def test_statsbombpys_real_table(tmp_path, real_data):
    bring(tmp_path, (real_data / "event-tables/statsbombpy-3788741.csv").read_bytes())
    found = tables_of(tmp_path, "statsbomb")
    assert found.matches.select("home_team", "home_goals", "away_goals").row(0) == ("Turkey", 0, 3)
    assert found.events.filter(type="shot").height == 27
    assert found.appearances["minutes"].sum() == pytest.approx(22 * found.matches["minutes"][0])
