"""Copies of two invented matches in every source's form: whole, cut short, or corrected.

Sportec's, Impect's and the Wyscout API's are made from kloppy's samples when the test runs.
"""

import json
from datetime import datetime, timedelta
from functools import cache

from tests import open_data, understat
from tests.feeds import sample
from tests.opta_files import f24_and_f7
from tests.tables import as_csv, site_match

IDS = (1640001, 1640002)
TICKS = range(20, 2700, 40)  # The seconds of each half at which a pass is played.


def _first(events, share):
    return events[: round(share * len(events))]


def _site_match(number, share, version):
    """Every tenth event, and all that a whole match needs."""
    data = site_match(number)[1]
    kept = [
        e for at, e in enumerate(data["events"]) if at % 10 == 0 or e["type"]["value"] in (16, 18, 19, 30, 32)
    ]
    at = next(at for at, event in enumerate(kept) if event["type"]["value"] == 1)
    kept[at] = kept[at] | {"y": 40 + version}
    return data | {"events": _first(kept, share)}


def whoscored(number, share, version):
    return {f"EPL/{IDS[number]}.json": _site_match(number, share, version)}


def opta(number, share, version):
    return dict(
        zip(("f24.xml", "f7.xml"), f24_and_f7(IDS[number], _site_match(number, share, version)), strict=True)
    )


def statsbomb(number, share, version):
    play = [
        open_data.statsbomb_event(
            tick,
            102 + 100 * (tick % 3 == 0),
            "Pass",
            (30 + version, tick % 70),
            period,
            end_location=[50, 40],
        )
        for period in (1, 2)
        for tick in TICKS
    ]
    events = [event | {"id": f"{number}-{event['index']}"} for event in open_data.statsbomb_events(play)]
    return open_data.statsbomb_files(dict.fromkeys(IDS) | {IDS[number]: _first(events, share)})


def wyscout(number, share, version):
    play = [
        open_data.wyscout_event(
            tick, 102 + 100 * (tick % 3 == 0), 85, [1801], (30 + version, tick % 70), period=period
        )
        for period in ("1H", "2H")
        for tick in TICKS
    ]
    events = _first(open_data.wyscout_events(IDS[number], play), share)
    return open_data.wyscout_files(events, list(map(open_data.wyscout_match, IDS)))


@cache
def _sample(name):
    return sample(name).read_text(encoding="utf-8")


def wyscout_api(number, share, version):
    data = json.loads(_sample("wyscout_events_v3.json").replace("5154199", str(IDS[number])))
    events = data["events"][::12]
    events[1]["location"]["y"] = 40 + version
    return {"match.json": data | {"events": _first(events, share), "substitutions": {}}}


def sportec(number, share, version):
    events, about = (
        _sample(f"sportec_{name}.xml").replace("DFL-MAT-003BN1", str(IDS[number]))
        for name in ("events", "meta")
    )
    kept = _first(
        events.replace("37.21", f"{30 + version}.21")
        .replace("38.71", f"{30 + version}.71")
        .split("</Event>")[:-1],
        share,
    )
    return {"events.xml": "</Event>".join([*kept, "</PutDataRequest>"]).encode(), "about.xml": about.encode()}


def impect(number, share, version):
    every, lineups = (json.loads(_sample(f"impect_{name}.json")) for name in ("events", "lineups"))
    events = [each for at, each in enumerate(every) if at % 20 == 0 or each["actionType"] == "FINAL_WHISTLE"]
    next(each for each in events if each["actionType"] == "PASS")["start"]["adjCoordinates"]["y"] = version
    files = {"events.json": _first(events, share), "lineups.json": lineups | {"id": IDS[number]}}
    # The second match is between two other clubs.
    text = json.dumps(files)
    for squad in (lineups["squadHome"]["id"], lineups["squadAway"]["id"]) if number else ():
        for name in ("squadId", "currentAttackingSquadId"):
            text = text.replace(f'"{name}": {squad},', f'"{name}": {squad + 50},')
    files = json.loads(text)
    for side in ("squadHome", "squadAway"):
        files["lineups.json"][side]["id"] += 50 * number
    return files


def table_rows(number=0, version=0, **changes):
    day = datetime(2024, 9, 7) + timedelta(weeks=number)
    about = {
        "match_id": IDS[number],
        "date": day.date(),
        "home_team": "Ash",
        "away_team": "Birch",
        "league": "Test",
    }
    rows = []
    for period in (1, 2):
        for at, tick in enumerate(TICKS):
            team, (minute, second) = ("Ash", "Birch")[at % 2], divmod(tick + 2700 * (period - 1), 60)
            row = {"period": period, "minute": minute, "second": second, "team": team}
            row |= {"player": f"{team} {at // 2 % 11 + 1}", "type": "pass", "outcome": "complete"}
            is_goal = (period, at) in ((1, 10), (2, 21), (2, 50))
            row |= {"type": "shot", "outcome": "goal"} if is_goal else {}
            rows.append(
                about | row | {"x": 95 if is_goal else 30 + at / 2 + number, "y": tick % 60} | changes
            )
    rows[0]["y"] = 40 + version
    return rows


def table(number, share, version):
    return {"events.csv": as_csv(_first(table_rows(number, version), share)).encode()}


def understat_match(number, share, version):
    _, matches = understat.season(played=2, first_id=IDS[0])
    shots = {side: _first(own, share) for side, own in matches[IDS[number]]["shots"].items()}
    shots["h"][0] = shots["h"][0] | {"xG": f"0.{version + 1}"}
    return {f"EPL/{IDS[number]}.json": {"shots": shots}}


# By a name for the form: its source, and what makes a copy's files.
FORMS = {
    "whoscored": ("whoscored", whoscored),
    "statsbomb": ("statsbomb", statsbomb),
    "wyscout": ("wyscout", wyscout),
    "wyscout-api": ("wyscout", wyscout_api),
    "opta": ("opta", opta),
    "sportec": ("sportec", sportec),
    "impect": ("impect", impect),
    "table": ("table", table),
    "understat": ("understat", understat_match),
}
NEED_KLOPPY = {"wyscout-api", "opta", "sportec", "impect"}
