"""The files of Wyscout's API, one for each match, through kloppy."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.births import birth_dates
from xt_resources.sources.feeds.documents import Document, for_kloppy
from xt_resources.sources.feeds.feed import Feed, FeedFile, FeedMatch, Row
from xt_resources.sources.tabular.flags import NO_HOME_SIDE
from xt_resources.sources.wyscout import feed_events, feed_sheet, names
from xt_resources.sources.wyscout.files import COMPETITION_IDS, COMPETITIONS, SHORTEST_HALF

V2, V3 = "v2 file", "v3 file"


def _is_v3(events: list[Any]) -> bool:
    return bool(events) and "type" in events[0]


def _sides(document: Document) -> dict[str, Any]:
    """The match's own record of each team, the home team first. Empty if the file has none."""
    sides = (document.get("match") or {}).get("teamsData") or {}
    return dict(sorted(sides.items(), key=lambda side: side[1]["side"] != "home"))


def _people(document: Document) -> dict[str, Any]:
    squads = document.get("players") or {}
    return {
        str(each["player"]["wyId"]): each["player"] for squad in squads.values() for each in squad if each
    }


def _births(document: Document) -> tuple[dict[str, date], str | None]:
    return birth_dates({key: person.get("birthDate") for key, person in _people(document).items()})


def _whole(document: Document, is_v3: bool) -> Document:
    """With all that kloppy needs. The API sends teams, players and formations only if they are asked for."""
    events, sides = document["events"], _sides(document)
    teams = {key: each["team"].get("name") for key, each in (document.get("teams") or {}).items()}
    squads: dict[str, dict[int, Any]] = {team: {} for team in sides or teams}
    for event in events:
        team, player = (
            (event["team"], event["player"])
            if is_v3
            else ({"id": event["teamId"]}, {"id": event["playerId"]})
        )
        teams.setdefault(str(team["id"]), team.get("name"))
        squads.setdefault(str(team["id"]), {})[player["id"]] = player.get("name")
        if is_v3:  # kloppy fails on a formation that it does not know, and on an action with no place.
            event["team"]["formation"] = event["opponentTeam"]["formation"] = "4-4-2"
            event["location"] = event["location"] or {"x": 0, "y": 0}
        elif (
            event.get("eventId", event.get("eventName")) == feed_events.DUEL
        ):  # It drops whatever precedes a duel that intercepts.
            event["tags"] = [tag for tag in event["tags"] if tag["id"] != feed_events.INTERCEPTION]
    for team, side in sides.items():
        for each in feed_sheet.listed(side, "lineup") + feed_sheet.listed(side, "bench"):
            squads[team].setdefault(each["playerId"], None)
    listed = {
        team: [{"playerId": key, "shirtNumber": 0} for key in squad if key] for team, squad in squads.items()
    }
    return {
        "events": events,
        "teams": {team: {"team": {"officialName": names.unescape(teams.get(team))}} for team in squads},
        "players": {
            team: [
                {"player": {"wyId": key, "firstName": "", "lastName": name}}
                for key, name in squad.items()
                if key
            ]
            for team, squad in squads.items()
        },
        "match": {
            "teamsData": {team: {"formation": {"lineup": listed[team], "bench": []}} for team in squads}
        },
        "formations": {
            team: {"1H": {"0": {"": {"players": feed_sheet.spots(document, team)}}}} for team in squads
        },
    }


def _period_ends(rows: list[Row]) -> Iterator[Row]:
    """There is no final whistle, so a period ends at its last event. One that stops far too soon has no end."""
    for period, last in {row.period: row.seconds for row in rows}.items():
        if period > 2 or last >= SHORTEST_HALF:
            yield Row(period, max(last, 60 * (45 if period <= 2 else 15)), type="period_end", success=True)


class WyscoutFeed(Feed):
    source = "wyscout"
    wanted = "a match from Wyscout's API"

    def describe(self, document: Document) -> FeedFile | None:
        if not isinstance(document, dict) or "events" not in document:
            return None
        events, match = document["events"], document.get("match") or {}
        goals = [max(side["score"], side.get("scoreET") or 0) for side in _sides(document).values()]
        known = COMPETITION_IDS.get(match.get("competitionId", 0))
        return FeedFile(
            "events",
            V3 if _is_v3(events) else V2,
            key=str(events[0]["matchId"]) if events else None,
            kickoff=datetime.fromisoformat(match["dateutc"]) if match.get("dateutc") else None,
            events=len(events),
            score=(goals[0], goals[1]) if goals else None,
            competition=COMPETITIONS[known].league if known else None,
            competition_id=str(match.get("competitionId") or "") or None,
            round=str(match.get("gameweek") or "") or None,
            group_name=match.get("groupName") if match.get("gameweek") else None,
            notice=_births(document)[1],
        )

    def convert(self, events: Document, lineups: None) -> FeedMatch:
        from kloppy import wyscout

        formations = feed_sheet.formations(events)  # Before they are replaced for kloppy.
        document, is_v3 = events, _is_v3(events["events"])
        whole = for_kloppy(_whole(document, is_v3))
        dataset = wyscout.load(whole, coordinates="wyscout", data_version="V3" if is_v3 else "V2")
        teams = [team.team_id for team in dataset.metadata.teams]
        amend = feed_events.V3Amender(teams) if is_v3 else feed_events.amend_v2
        played = mapping.played(dataset, amend)
        if isinstance(amend, feed_events.V3Amender):
            played.bookings += amend.bookings.values()
        feed_events.attacker_first(played.rows)
        ends, sides, people = list(_period_ends(played.rows)), _sides(document), _people(document)
        feed_sheet.add_changes(played, document, sides, {end.period: end.seconds for end in ends})
        played.rows = sorted([*played.rows, *ends], key=lambda row: (row.period, row.seconds))
        played.flags += [NO_HOME_SIDE] * (not sides)
        born, _ = _births(document)
        shirts = feed_sheet.shirt_numbers(sides.values())
        for player in played.players:
            player.shirt_number = shirts.get(player.player_id)
            player.formation = formations.get(player.team_id) if player.started else None
            if person := people.get(player.player_id):
                player.player, player.full_name = (
                    names.known_as(person) or player.player,
                    names.full_name(person),
                )
                player.birth_date = born.get(player.player_id)
                player.foot, player.height, player.nationality = names.listed_facts(person)
                if not is_v3 or (player.started and not player.position):
                    player.position = player.position or names.ROLES.get(
                        (person.get("role") or {}).get("code2", "")
                    )
        return played
