"""A league table, or a tournament's groups, with the points that each team's chances were worth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.competitions.league_season import LeagueSeason, find_league_season
from xt_assets.questions.competitions.missing_matches import (
    FORM_MATCHES,
    Missing,
    as_form,
    missing_matches,
    results_in_order,
    sides_of,
    table_cautions,
)
from xt_assets.questions.competitions.schedule import TEAMS, VENUES, Match, Schedule, schedule, teams_in
from xt_assets.questions.competitions.tie_breaks import Side, in_table_order, in_words
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import run
from xt_assets.questions.request import (
    LeagueOption,
    Option,
    Request,
    SeasonOption,
    SourceOption,
    section_option,
)
from xt_assets.questions.words import counted
from xt_resources.errors import unknown
from xt_resources.list_words import disagreements
from xt_resources.text import slug

SECTIONS = ("table", "matches", "missing")

Record = dict[str, Any]

_RATED = """
select match_id, is_home, kickoff, xg as xg_for, expected_points from team_matches
where league = $league and season = $season and source = $source
"""
_SIDES = {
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
    "result_from": "VARCHAR",
}
_FORM = {
    **dict.fromkeys(("team_id", "match_id"), "BIGINT"),
    **dict.fromkeys(("opponent", "venue", "result", "result_from"), "VARCHAR"),
    **dict.fromkeys(("goals_for", "goals_against"), "INTEGER"),
}
_TEAM = {
    **{"rank": "INTEGER", "team_id": "BIGINT", "team": "VARCHAR"},
    **dict.fromkeys(("played", "won", "drawn", "lost"), "INTEGER"),
    **dict.fromkeys(("goals_for", "goals_against", "goal_difference", "points"), "INTEGER"),
    **dict.fromkeys(("xg_for", "xg_against", "expected_points", "points_over_expected"), "DOUBLE"),
    **{"expected_rank": "INTEGER", "form": "VARCHAR"},
    **{"missing": "INTEGER", "points_deducted": "INTEGER", "went_through": "BOOLEAN"},
    "score_only": "INTEGER",
}
_GROUP = {"group": "INTEGER", "group_name": "VARCHAR"}


def _side(record: Record) -> Side:
    return Side(*(record[name] for name in Side._fields))


def _counted(season: Schedule) -> list[Match]:
    """Return the matches that make the table. Where none is played for points, as in a knockout, all do."""
    return season.for_points or season.matches


def sides(database: Database, season: Schedule) -> Rows:
    """Return each team's part in each match that counts, in order of play. A result from a list has no xG."""
    rated = {
        (each["match_id"], each["is_home"]): each
        for each in run(database, _RATED, **vars(season.of)).records()
    }
    records = []
    for match in sorted(_counted(season), key=itemgetter("round", "home_team", "match_id")):
        for side, is_home in zip(sides_of(match), (True, False), strict=True):
            own, other = (rated.get((match["match_id"], home), {}) for home in (is_home, not is_home))
            if match["is_held"]:
                records.append(side | own | {"xg_against": other.get("xg_for")})
    return Rows.of_records(_SIDES, sorted(records, key=lambda side: side["kickoff"] or datetime.max))


def _line(team_id: int, team: str, own: Sequence[Record]) -> Record:
    rated = [side for side in own if not side["result_from"]]

    def total(name: str, sides: Sequence[Record] = own) -> Any:
        """None if a match lacks it, as part of a sum would not compare with the others."""
        values = [side[name] for side in sides]
        return None if None in values else sum(values)

    outcomes = Counter(side["result"] for side in own)
    line: Record = {"team_id": team_id, "team": team, "played": len(own)}
    line |= {"won": outcomes["W"], "drawn": outcomes["D"], "lost": outcomes["L"]}
    line |= {name: total(name) for name in ("goals_for", "goals_against", "points")}
    line |= {
        name: total(name, rated) if rated else None for name in ("xg_for", "xg_against", "expected_points")
    }
    if line["expected_points"] is not None:
        line["expected_points"] += line["points"] - total("points", rated)
    expected = line["expected_points"]
    return line | {
        "score_only": len(own) - len(rated),
        "goal_difference": line["goals_for"] - line["goals_against"],
        "points_over_expected": None if expected is None else line["points"] - expected,
    }


def _went_through(season: Schedule) -> dict[int, bool | None]:
    """Tell who plays on after the table. Until a second round shows the first to be whole, the others may yet."""
    last = max((match["round"] for match in season.for_points), default=len(season.rounds))
    later = [match for match in season.matches if not match["is_in_table"] and match["round"] > last]
    through, is_settled = teams_in(later), len({match["stage"] for match in later}) > 1
    return {team: True if team in through else False if is_settled else None for team in season.names}


def standings(season: Schedule, missing: Missing, played: Sequence[Record], venue: str | None = None) -> Rows:
    """Rank the teams, group by group if there are groups. A table of one venue deducts no points."""
    format_, names, through = season.format, season.names, _went_through(season)
    deductions = {} if venue else format_.deductions
    results = results_in_order(season, missing, _counted(season), venue)
    lines = []
    for number, (name, matches) in enumerate((season.groups or {"": _counted(season)}).items(), 1):
        ids = {match["match_id"] for match in matches}
        counting = [side for side in played if side["match_id"] in ids and venue in (None, side["venue"])]
        # Fair play or lots part teams that the rules leave level, and who went through shows how.
        teams = sorted(teams_in(matches), key=lambda team: (not through[team], names[team], team))
        order = in_table_order(
            teams, [*map(_side, counting)], format_.tie_breaks, format_.meetings or 1, deductions
        )
        own = [
            _line(team, names[team], [each for each in counting if each["team_id"] == team]) for team in order
        ]
        expected = [line["expected_points"] for line in own if line["expected_points"] is not None]
        for rank, line in enumerate(own, 1):
            team, points = line["team_id"], line["expected_points"]
            line |= {"group": number, "group_name": name, "rank": rank, "went_through": through[team]}
            line["expected_rank"] = None if points is None else 1 + sum(other > points for other in expected)
            line |= {"form": as_form(results.get(team)), "missing": missing.by_team[team]}
            line["points_deducted"] = deductions.get(team, 0)
            line["points"] -= line["points_deducted"]
            lines.append(line)
    return Rows.of_records(_GROUP | _TEAM if season.groups else _TEAM, lines)


def form(season: Schedule, missing: Missing, venue: str | None = None) -> Rows:
    """Return the matches behind each team's `form`."""
    results = results_in_order(season, missing, _counted(season), venue)
    last = [entry for own in results.values() for entry in own[-FORM_MATCHES:]]
    return Rows.of_records(_FORM, last)


def method(season: Schedule) -> list[str]:
    """Say how the table is made."""
    format_, later = season.format, len(season.matches) - len(season.for_points)
    rules = in_words(format_.tie_breaks)
    said = [f"Teams level on points go by {rules}."]
    if format_.are_tie_breaks_assumed:
        said = [
            f"Teams level on points are assumed to go by {rules}. State the real rule under [leagues] in xt.toml."
        ]
    if not season.for_points:
        return ["No groups can be told, so every match counts, and one settled by a shoot-out is a draw."]
    if later:
        closing = "knockouts" if format_.is_cup else "play-offs"
        said.append(f"It leaves out {counted(later, 'match', 'matches')} of the {closing}.")
    if format_.deductions:
        lost = ", ".join(f"{season.names[team]} {points}" for team, points in format_.deductions.items())
        said.append(f"Points deducted: {lost}.")
    elif not format_.is_cup:
        said.append("No points are deducted.")
    if scores := sum(bool(match["result_from"]) for match in season.for_points):
        said.append(
            f"Only the score is known of {counted(scores, 'match', 'matches')}. Those add nothing to xG, "
            "and count in expected points as they ended."
        )
    if any(
        match["kickoff"] is None
        for match in season.for_points
        if match["is_held"] and not match["is_numbered"]
    ):
        said.append("A team has no form if its matches have neither dates nor rounds.")
    return said + disagreements(season.matches)


class TableRequest(Request):
    """Give a league table with expected points, as `xt table` does. The default season is the latest."""

    league: LeagueOption = None
    season: SeasonOption = None
    source: SourceOption = None
    venue: Annotated[str | None, Option("Count only the matches at home, or away.")] = None
    section: Annotated[str | None, section_option(SECTIONS)] = None


@dataclass(frozen=True)
class LeagueTable(Answer):
    of: LeagueSeason


def league_table(database: Database, asked: TableRequest) -> LeagueTable:
    venue = asked.venue and slug(asked.venue)
    if venue not in (None, *VENUES):
        raise unknown("venue", str(venue), VENUES)
    of = find_league_season(database, asked.league, asked.season, asked.source, fullest=True)
    whole = schedule(database, of)
    every_side, missing = sides(database, whole), missing_matches(whole)
    played = every_side.records()
    hostless = {side["match_id"] for side in played if venue and not side["venue"]}
    left_out = hostless and f"Matches whose files do not say who was at home are left out: {len(hostless)}."
    caption = Caption(
        f"{of.league} {of.season}{f', {venue} matches' if venue else ''}, with expected points",
        of.held(database, played),
        also_credits=[of.credit],
        notes=[*filter(None, [left_out or None]), *method(whole), *of.notes],
        cautions=table_cautions(whole, missing),
    )
    sections = {
        "table": Section("", standings(whole, missing, played, venue)),
        "matches": Section(
            "Each team's matches", every_side.where(lambda side: venue in (None, side["venue"]))
        ),
        "missing": Section(
            "Matches that are not in your data",
            Rows.typed(TEAMS, [(a, whole.names[a], b, whole.names[b]) for a, b in missing.pairs]),
        ),
    }
    return LeagueTable(caption, sections, of)
