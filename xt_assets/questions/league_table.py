"""A league table, or a tournament's groups, with the points that each team's chances were worth."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.expected_points import expected_points, goals_from_chances, goals_from_total
from xt_assets.questions.league_season import find_league_season
from xt_assets.questions.queries import read, run
from xt_assets.questions.rounds import results
from xt_assets.questions.schedule import Schedule, schedule
from xt_assets.questions.tie_breaks import Rules, Side, in_table_order, rules_of
from xt_assets.questions.words import counted
from xt_resources.errors import unknown
from xt_resources.sources.tabular.flags import NO_HOME_SIDE
from xt_resources.text import slug

SECTIONS = ("table", "matches")
VENUES = ("home", "away")
FORM_MATCHES = 5

Record = dict[str, Any]

_SIDE = {
    **{
        "round": "INTEGER",
        "match_id": "BIGINT",
        "kickoff": "TIMESTAMP",
        "team_id": "BIGINT",
        "team": "VARCHAR",
    },
    **{"opponent_id": "BIGINT", "opponent": "VARCHAR", "venue": "VARCHAR", "result": "VARCHAR"},
    **dict.fromkeys(("goals_for", "goals_against", "points"), "INTEGER"),
    **dict.fromkeys(("xg_for", "xg_against", "expected_points"), "DOUBLE"),
}
_TEAM = {
    **{"rank": "INTEGER", "team_id": "BIGINT", "team": "VARCHAR"},
    **dict.fromkeys(("played", "won", "drawn", "lost"), "INTEGER"),
    **dict.fromkeys(("goals_for", "goals_against", "goal_difference", "points"), "INTEGER"),
    **dict.fromkeys(("xg_for", "xg_against", "expected_points", "points_over_expected"), "DOUBLE"),
    **{"expected_rank": "INTEGER", "form": "VARCHAR"},
}


def _rows(types: dict[str, str], records: Sequence[Record]) -> Rows:
    return Rows(list(types), [tuple(each[name] for name in types) for each in records], list(types.values()))


def _side(record: Record) -> Side:
    return Side(*(record[name] for name in Side._fields))


def sides(database: Database, season: Schedule, played: Rows) -> list[Record]:
    """Each team's part in each match that counts, in order of play. Of a tournament with groups, theirs count."""
    chances = {
        (match, team): each for match, team, each in run(database, read("chances"), **vars(season.of)).rows
    }
    found = []
    for match in played.records():
        if season.groups and match["round"] > season.group_rounds:
            continue
        goals = {}
        for venue in VENUES:
            own, xg = chances.get((match["match_id"], match[f"{venue}_team_id"])), match[f"{venue}_xg"]
            if xg is not None:
                goals[venue] = goals_from_total(xg) if own is None else goals_from_chances(own)
        for venue, other in (VENUES, VENUES[::-1]):
            record = match | {
                "venue": None if NO_HOME_SIDE in (match["flag"] or "") else venue,
                "team": match[f"{venue}_team"],
                "opponent": match[f"{other}_team"],
            }
            record |= {"team_id": match[f"{venue}_team_id"], "opponent_id": match[f"{other}_team_id"]}
            for name in ("goals", "xg"):
                record |= {
                    f"{name}_for": match[f"{venue}_{name}"],
                    f"{name}_against": match[f"{other}_{name}"],
                }
            record["points"] = _side(record).points
            record["result"] = {3: "W", 1: "D", 0: "L"}[record["points"]]
            record["expected_points"] = (
                expected_points(goals[venue], goals[other]) if len(goals) == 2 else None
            )
            found.append(record)
    return found


def _line(team_id: int, team: str, own: Sequence[Record]) -> Record:
    def total(name: str) -> Any:
        """None if a match lacks it, as part of a sum would not compare with the others."""
        values = [side[name] for side in own]
        return None if None in values else sum(values)

    outcomes = Counter(side["result"] for side in own)
    line: Record = {"team_id": team_id, "team": team, "played": len(own)}
    line |= {"won": outcomes["W"], "drawn": outcomes["D"], "lost": outcomes["L"]}
    line |= {name: total(name) for name in ("goals_for", "goals_against", "points")}
    line |= {name: total(name) if own else None for name in ("xg_for", "xg_against", "expected_points")}
    expected = line["expected_points"]
    return line | {
        "goal_difference": line["goals_for"] - line["goals_against"],
        "points_over_expected": None if expected is None else line["points"] - expected,
        "form": "".join(side["result"] for side in own[-FORM_MATCHES:]),
    }


def _rules(season: Schedule) -> Rules:
    # A tournament's rules are for its groups.
    is_ruled = season.groups or not season.of.is_tournament
    return rules_of(season.of.league if is_ruled else "", season.of.season)


def standings(season: Schedule, played: Sequence[Record], venue: str | None = None) -> Rows:
    """A tournament's has a `group` first, if they can be told. They are numbered in the order that they began."""
    names = {match[f"{side}_team_id"]: match[f"{side}_team"] for match in season.matches for side in VENUES}
    played = [side for side in played if venue in (None, side["venue"])]
    lines = []
    for number, group in enumerate(season.groups or [frozenset(names)], 1):
        meetings = -(-season.group_rounds // len(group)) if season.groups else 2
        by_name = sorted(group, key=lambda team: (names[team], team))
        order = in_table_order(by_name, [*map(_side, played)], _rules(season), meetings)
        own = [
            _line(team, names[team], [side for side in played if side["team_id"] == team]) for team in order
        ]
        expected = [line["expected_points"] for line in own if line["expected_points"] is not None]
        for rank, line in enumerate(own, 1):
            points = line["expected_points"]
            place = None if points is None else 1 + sum(other > points for other in expected)
            lines.append(line | {"group": number, "rank": rank, "expected_rank": place})
    return _rows({"group": "INTEGER"} | _TEAM if season.groups else _TEAM, lines)


def form(played: Sequence[Record], venue: str | None = None) -> Rows:
    """The matches behind each team's `form`."""
    by_team: dict[int, list[Record]] = {}
    for side in played:
        if venue in (None, side["venue"]):
            by_team.setdefault(side["team_id"], []).append(side)
    shown = ("team_id", "match_id", "opponent", "venue", "result", "goals_for", "goals_against")
    last = [side for own in by_team.values() for side in own[-FORM_MATCHES:]]
    return _rows({name: _SIDE[name] for name in shown}, last)


def caution(season: Schedule) -> str:
    """What is known to be missing from it."""
    last = season.group_rounds if season.groups else len(season.rounds)
    absent = sum(count for number, count in season.absent.items() if number <= last)
    if season.began_late:
        return "Only part of the season is held, so this is not the real table."
    if not absent:
        return ""
    return (
        f"{counted(absent, 'match', 'matches')} that may have been played {'is' if absent == 1 else 'are'} not held, "
        "so this can differ from the real table."
    )


def method(season: Schedule) -> list[str]:
    if not season.of.is_tournament:
        what = "It cannot know of points deducted, results awarded or play-offs."
    elif season.groups:
        what = "Only the group matches count. It cannot know of fair-play points or the drawing of lots."
    else:
        what = "No groups can be told, so every match counts, and one settled by a shoot-out is a draw."
    return [f"Teams level on points go by {_rules(season).words}.", what]


def league_table(
    database: Database,
    league: str | None = None,
    season: str | None = None,
    source: str | None = None,
    venue: str | None = None,
) -> Answer:
    """Of the latest season unless one is named. `venue` counts only matches at home, or away."""
    venue = venue and slug(venue)
    if venue not in (None, *VENUES):
        raise unknown("venue", str(venue), VENUES)
    of = find_league_season(database, league, season, source, fullest=True)
    whole = schedule(database, of)
    played = sides(database, whole, results(database, whole))
    counting = [side for side in played if venue in (None, side["venue"])]
    hostless = {side["match_id"] for side in played if venue and not side["venue"]}
    left_out = hostless and f"Matches whose files do not say who was at home are left out: {len(hostless)}."
    caption = Caption(
        f"{of.league} {of.season}{f', {venue} matches' if venue else ''}, with expected points",
        of.held(database, [side["kickoff"] for side in played if side["team_id"] == side["home_team_id"]]),
        also_credits=[of.credit],
        notes=[*filter(None, [caution(whole), left_out or None]), *method(whole), *of.notes],
    )
    sections = {
        "table": Section("", standings(whole, played, venue)),
        "matches": Section("Each team's matches", _rows(_SIDE, counting)),
    }
    return Answer(caption, sections, vars(of))
