"""Small invented matches in Wyscout's and StatsBomb's formats.

Team 1 is at home, with players 101 to 111 and substitutes 112 to 114. Team 2 has 201 and so on.
"""

import io
import json
import zipfile

from tests.site import Reply
from xt_assets.stages.ingest.clean import clean
from xt_resources.sources.contract import Selection, get_source
from xt_resources.sources.importing import take_files
from xt_resources.sources.wyscout.files import COMPETITIONS
from xt_resources.sources.wyscout.source import DOWNLOADS
from xt_resources.storage.home import Home


def quietly(done, total):
    pass


def make_home(folder, settings=""):
    home = Home(folder / "home").create()
    home.settings_file.write_text(settings, encoding="utf-8")
    return home


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return folder


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, json.dumps(content))
    return buffer.getvalue()


def import_into(home, source, *paths, leagues=()):
    return take_files(home, get_source(source), paths, Selection(leagues))


def cleaned(home, source, partition=None):
    return clean(get_source(source).read(home, partition or home.raw(source).partitions()[0]))


def wyscout_event(seconds, player, code, tags=(), start=(50, 50), end=(60, 50), period="1H"):
    return {
        "eventId": code // 10,
        "subEventId": "" if code == 60 else code,
        "tags": [{"id": tag} for tag in tags],
        "playerId": player,
        "teamId": player // 100,
        "positions": [{"x": x, "y": y} for x, y in (start, end)],
        "matchPeriod": period,
        "eventSec": seconds,
    }


def wyscout_events(match_id=1, play=()):
    """Each half has a pass at its start and another at 46 minutes."""
    frame = [
        wyscout_event(seconds, player, 85, [1801], period=period)
        for period in ("1H", "2H")
        for seconds, player in ((1, 110), (2760, 210))
    ]
    events = sorted([*frame, *play], key=lambda event: (event["matchPeriod"], event["eventSec"]))
    return [event | {"matchId": match_id} for event in events]


def wyscout_match(match_id=1, substitutions="null", **home):
    def side(team, venue):
        squad = [{"playerId": team * 100 + shirt, "redCards": "0"} for shirt in range(1, 15)]
        changes = substitutions if team == 1 else "null"
        formation = {"lineup": squad[:11], "bench": squad[11:], "substitutions": changes}
        return {"teamId": team, "side": venue, "score": 0, "scoreET": 0, "formation": formation}

    return {
        "wyId": match_id,
        "status": "Played",
        "dateutc": "2017-09-30 14:00:00",
        "label": "Northport - Eastvale, 0 - 0",
        "teamsData": {"1": side(1, "home") | home, "2": side(2, "away")},
    }


def wyscout_files(events=None, matches=None, competition="England"):
    player = {"wyId": 101, "shortName": "R. M\\u00fcnster", "firstName": "Rolf Eike", "role": {"code2": "GK"}}
    return {
        f"events_{competition}.json": events or wyscout_events(),
        f"matches_{competition}.json": matches or [wyscout_match()],
        "players.json": [player | {"birthDate": "1990-02-03"}],
        "teams.json": [{"wyId": 1, "name": "Atl\\u00e9tico Northport"}],
    }


def statsbomb_event(seconds, player, kind, at=(60, 40), period=1, **details):
    """A detail given as text is one of StatsBomb's named codes."""
    coded = {key: {"name": value} if isinstance(value, str) else value for key, value in details.items()}
    return {
        "period": period,
        "timestamp": f"00:{seconds // 60:02}:{seconds % 60:02}.000",
        "type": {"name": kind},
        "play_pattern": {"name": "Regular Play"},
        "team": {"id": player // 100},
        "player": {"id": player},
        "location": at,
        kind.lower().replace(" ", "_"): coded,
    }


def statsbomb_events(play=()):
    def eleven(team):
        ids = enumerate(range(team * 100 + 1, team * 100 + 12), 1)
        lineup = [
            {"player": {"id": n, "name": f"Full Name {n}"}, "position": {"id": spot}} for spot, n in ids
        ]
        return statsbomb_event(0, team * 100, "Starting XI") | {"tactics": {"lineup": lineup}}

    events = [eleven(1), eleven(2), *play]
    for period in (1, 2):
        events.append(statsbomb_event(0, 110, "Pass", period=period, type="Kick Off", end_location=[50, 40]))
        events.append(statsbomb_event(2760, 100, "Half End", period=period))
    events.sort(key=lambda event: (event["period"], event["timestamp"]))
    return [event | {"index": index} for index, event in enumerate(events, 1)]


def statsbomb_files(matches, home_score=0):
    """`matches` has each listed match's events by its id, or None where the file is missing."""
    names = {"competition_name": "FIFA World Cup", "season_name": "2018"}
    listed = {
        "match_date": "2018-06-20",
        "kick_off": "17:00:00.000",
        "competition": names,
        "season": names,
        "home_team": {"home_team_id": 1, "home_team_name": "Northland"},
        "away_team": {"away_team_id": 2, "away_team_name": "Eastland"},
        "home_score": home_score,
        "away_score": 0,
    }
    other = {
        "competition_id": 9,
        "season_id": 27,
        "competition_name": "1. Bundesliga",
        "season_name": "2015/2016",
    }
    files = {
        "competitions.json": [names | {"competition_id": 43, "season_id": 3}, other],
        "matches/43/3.json": [listed | {"match_id": match_id} for match_id in matches],
    }
    for match_id, events in matches.items():
        if events:
            files[f"events/{match_id}.json"] = events
            files[f"lineups/{match_id}.json"] = [{"lineup": [{"player_id": 102, "player_nickname": "Zé"}]}]
    return files


def wyscout_downloads():
    files = {
        name: content
        for key, each in enumerate(COMPETITIONS, 1)
        for name, content in wyscout_files(wyscout_events(key), [wyscout_match(key)], each).items()
    }
    archives = {
        f"{kind}.zip": zipped({name: content for name, content in files.items() if name.startswith(kind)})
        for kind in ("events", "matches")
    }
    return archives | {name: files[name] for name in ("players.json", "teams.json")}


def wyscout_routes():
    """Return the routes of a site that serves the open data as figshare does, by redirection."""
    routes = {f"/store/{name}": content for name, content in wyscout_downloads().items()}
    for name, number in DOWNLOADS.items():
        routes[f"/files/{number}"] = Reply(status=302, headers={"Location": f"/store/{name}"})
    return routes
