"""Tables of events, made from invented matches in the layouts that other programs write."""

import csv
import io
import json
from functools import cache

from xt_assets.stages.ingest.clean import clean
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.storage.home import Home


def as_csv(rows, delimiter=","):
    """As pandas saves them, with lists and dicts as Python prints them."""
    text = io.StringIO()
    columns = list(dict.fromkeys(name for row in rows for name in row))
    writer = csv.DictWriter(text, columns, delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def bring(folder, content, source=None, name="events.csv", **options):
    """Saves a file and imports it into the folder's home."""
    content = as_csv(content) if isinstance(content, list) else content
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return import_files(Home(folder / "home"), source, [folder / name], **options)


def tables_of(folder, source):
    home = Home(folder / "home")
    (partition,) = home.raw(source).partitions()
    return clean(get_source(source).read(home, partition))


@cache
def _simulated(number):
    match = list(simulate_season("premier-league", "2022-23", 2))[number]
    return match.id, match.json


def site_match(number=0):
    """Its id and its `matchCentreData`. The two matches are between the same teams."""
    match_id, content = _simulated(number)
    return match_id, json.loads(content)


def _names(data):
    sides = (data["home"], data["away"])
    players = {player["playerId"]: player["name"] for side in sides for player in side["players"]}
    return {side["teamId"]: side["name"] for side in sides} | players


def soccerdata_rows(match_id, data, index=True):
    names = _names(data)
    game = f"{data['startTime'][:10]} {data['home']['name']}-{data['away']['name']}"
    return [
        {
            **({"league": "ENG-Premier League", "season": "2223", "game": game} if index else {}),
            "game_id": match_id,
            "id": event["id"],
            "period": event["period"]["displayName"],
            "minute": event["minute"],
            "second": float(event["second"]),
            "type": event["type"]["displayName"],
            "outcome_type": event["outcomeType"]["displayName"],
            "team_id": event["teamId"],
            "team": names[event["teamId"]],
            "player_id": event.get("playerId") and float(event["playerId"]),
            "player": names.get(event.get("playerId")),
            "x": float(event["x"]),
            "y": float(event["y"]),
            "end_x": event.get("endX"),
            "end_y": event.get("endY"),
            "goal_mouth_y": event.get("goalMouthY"),
            "goal_mouth_z": event.get("goalMouthZ"),
            "qualifiers": event["qualifiers"],
            "card_type": event.get("cardType", {}).get("displayName"),
            "related_player_id": event.get("relatedPlayerId"),
        }
        for event in data["events"]
    ]


def scraper_rows(match_id, data):
    names = _names(data)
    return [
        event
        | {name: event[name]["displayName"] for name in ("period", "type", "outcomeType")}
        | {
            "cardType": event.get("cardType", {}).get("displayName", False),
            "qualifiers": [each | {"type": each["type"]["displayName"]} for each in event["qualifiers"]],
            "h_a": "h" if event["teamId"] == data["home"]["teamId"] else "a",
            "playerName": names.get(event.get("playerId")),
            "matchId": match_id,
            "startTime": data["startTime"],
            "score": data["score"],
        }
        for event in data["events"]
    ]


def socceraction_rows(match_id, data):
    return [
        {
            "game_id": match_id,
            "event_id": event["id"],
            "period_id": event["period"]["value"],
            "team_id": event["teamId"],
            "player_id": event.get("playerId"),
            "type_id": event["type"]["value"],
            "timestamp": data["startTime"].replace("T", " "),
            "minute": event["expandedMinute"],
            "second": event["second"],
            "outcome": bool(event["outcomeType"]["value"]),
            "start_x": event["x"],
            "start_y": event["y"],
            "end_x": event.get("endX", event["x"]),
            "end_y": event.get("endY", event["y"]),
            "qualifiers": {each["type"]["value"]: each.get("value", True) for each in event["qualifiers"]},
            "related_player_id": event.get("relatedPlayerId"),
        }
        for event in data["events"]
    ]
