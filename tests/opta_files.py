"""A match in WhoScored's form, written as Opta's F24 and F7. The codes are the same."""

from datetime import datetime, timedelta

from lxml.builder import E
from lxml.etree import tostring

from xt_resources.sources.formations import FORMATIONS


def _text(**attributes):
    return {name: str(value) for name, value in attributes.items() if value is not None}


def _event(event, kickoff):
    minute, second = event["minute"] % 32767, event.get("second", 0)
    time = (kickoff + timedelta(minutes=minute, seconds=second)).isoformat()
    attributes = _text(
        id=int(event["id"]),
        event_id=event["eventId"],
        type_id=event["type"]["value"],
        period_id=event["period"]["value"],
        min=minute,
        sec=second,
        player_id=event.get("playerId"),
        team_id=event["teamId"],
        outcome=event["outcomeType"]["value"],
        x=event["x"],
        y=event["y"],
        timestamp=f"{time}.39",
        last_modified=time,
    )
    # Codes from 10,000 are WhoScored's own.
    marks = (each for each in event["qualifiers"] if each["type"]["value"] < 10_000)
    return E.Event(
        attributes,
        *(E.Q(_text(qualifier_id=each["type"]["value"], value=each.get("value"))) for each in marks),
    )


def _formation(team):
    """Its name, and each starter's place."""
    if "formations" in team:
        first = team["formations"][0]
        return first["formationName"], dict(zip(first["playerIds"], first["formationSlots"], strict=False))
    # A simulated team always plays the same way.
    starters = sorted(
        (each["position"], each["playerId"]) for each in team["players"] if "isFirstEleven" in each
    )
    places = sorted((position, place) for place, position in enumerate(FORMATIONS[8].split(), 1))
    return "4231", {player: place for (_, player), (_, place) in zip(starters, places, strict=True)}


def _team_data(team, side, goals):
    formation, places = _formation(team)
    players = (
        E.MatchPlayer(
            _text(
                Formation_Place=places.get(each["playerId"], 0),
                PlayerRef=f"p{each['playerId']}",
                ShirtNumber=each["shirtNo"],
                Status="Start" if each.get("isFirstEleven") else "Sub",
            )
        )
        for each in team["players"]
    )
    return E.TeamData(
        E.PlayerLineUp(*players), Formation=formation, Score=goals, Side=side, TeamRef=f"t{team['teamId']}"
    )


def _team(team):
    names = {each["playerId"]: each["name"].rpartition(" ") for each in team["players"]}
    players = (
        E.Player(E.PersonName(E.First(first), E.Last(last)), uID=f"p{player}")
        for player, (first, _, last) in names.items()
    )
    return E.Team(E.Name(team["name"]), *players, uID=f"t{team['teamId']}")


def f24_and_f7(match_id, match):
    kickoff, teams = datetime.fromisoformat(match["startTime"]), (match["home"], match["away"])
    events = (_event(each, kickoff) for each in match["events"] if each["type"]["value"] < 10_000)
    about = _text(id=match_id, competition_name="English Premier League", game_date=kickoff.isoformat())
    goals = [each.strip(" *") for each in match["score"].split(":")]
    document = E.SoccerDocument(
        E.Competition(E.Country("England"), E.Name("English Premier League")),
        E.MatchData(
            E.MatchInfo(E.Date(f"{kickoff:%Y%m%dT%H%M%S}+0100"), Period="FullTime"),
            *map(_team_data, teams, ("Home", "Away"), goals),
        ),
        *map(_team, teams),
        uID=f"f{match_id}",
    )
    return tostring(E.Games(E.Game(about, *events))), tostring(E.SoccerFeed(document))
