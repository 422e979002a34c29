"""The opposition reports of a whole league-season at once. `xt team` and the site both come from here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import itemgetter
from statistics import fmean
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.clips.moments import Moment
from xt_assets.questions.competitions import league_table
from xt_assets.questions.competitions.league_season import league_seasons
from xt_assets.questions.competitions.missing_matches import (
    Missing,
    as_form,
    missing_matches,
    results_in_order,
    since_last,
    table_cautions,
    team_cautions,
)
from xt_assets.questions.competitions.schedule import VENUES, Schedule, schedule
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.pressure import team_pressure
from xt_assets.questions.queries import read, run
from xt_assets.questions.teams.team_clips import moments_of, report_topics, rows_for_each
from xt_assets.questions.teams.team_figures import Figure
from xt_assets.questions.teams.team_seasons import Season, measured
from xt_assets.questions.teams.threat_map import no_league
from xt_assets.questions.words import counted, flag_in_words

RECENT = 3  # A ban for a red card is seldom longer than this many matches.
# `flanks` is first because a CSV file and a frame hold the first.
SECTIONS = {
    "flanks": "Open-play xT per 90 with crosses, by game state and the team's own flank",
    "phases": "xT per 90 in open play and from restarts",
    "pairs": "Pairs that create most in open play",
    "figures": "Figures, per match unless they say otherwise",
    "record": "Results, and form with the latest on the right",
    "venues": "At home and away, per match",
    "sent-off": f"Sent off in their last {RECENT} matches, so perhaps suspended",
    "next": "Next match, with its chances",
    "traits": "Where they differ by more than noise",
    "zones": "Open-play xT per 90 with crosses, by where the move began. The team attacks towards x = 105",
    **team_pressure.SECTIONS,
    "set-pieces": "Set pieces, in totals",
    "takers": "Who takes them",
    "targets": "Who gets on the end of them",
    "corners": "Where corners go",
    "formations": "Formations at kick-off",
    "eleven": "The usual eleven",
    "players": "Players, in totals",
    "matches": "Matches",
    "clips": "Clips of their traits and set pieces",
}
WITHOUT_EVENTS = ("figures", "record", "venues", "sent-off", "next", "traits", "players", "matches")
_IF_EMPTY = {
    "flanks": "No threat by flank is known, as these matches have no xT.",
    "phases": "No threat from open play or restarts is known, as these matches have no xT.",
    "pairs": "No pair is listed, as no pass in these matches has both xT and a known receiver.",
    "venues": "Home and away are not compared, as these matches are in a tournament or have no known home side.",
    "sent-off": f"No red card is recorded for them in their last {RECENT} matches.",
    "next": "No next match is known: their season is over, or your data has no fixture list for it.",
    "pressing": "No pressure of theirs is recorded in these matches.",
    "pressed": "These matches do not say which of their passes were under pressure.",
    "set-pieces": "No set piece is recorded in these matches.",
    "takers": "No taker of a set piece is recorded in these matches.",
    "targets": "No one is recorded on the end of their set pieces.",
    "corners": "No corner in these matches has a known end.",
    "formations": "The provider gives no formations for these matches.",
    "eleven": "There is no usual eleven, as none of these matches has a whole line-up.",
    "players": "No player of theirs is named in these matches.",
    "clips": "There are no clips, as they have no trait and these matches no shot from a set piece.",
}
_OUTCOME = ("shots", "goals", "xg")
_SET_PIECES = {
    "set-pieces": ("side", "kind", "taken", *_OUTCOME),
    "takers": ("kind", "player_id", "player", "taken", "share", "from_left", *_OUTCOME),
    "targets": ("player_id", "player", "first_contacts", "shots", "headers", "goals", "xg"),
    "corners": ("side", "zone", "taken", "share", "league_share", *_OUTCOME),
}
_RECORD = {
    **dict.fromkeys(
        ("position", "matches", "won", "drawn", "lost", "goals", "goals_against", "points"), "INTEGER"
    ),
    **dict.fromkeys(("xg", "xg_against"), "DOUBLE"),
    "form": "VARCHAR",
}
_PER_MATCH = ("points", "goals", "goals_against", "xg", "xg_against", "xt", "xt_conceded", "possession_share")
_VENUES = {
    "venue": "VARCHAR",
    **dict.fromkeys(("matches", "won", "drawn", "lost"), "INTEGER"),
    **dict.fromkeys(_PER_MATCH, "DOUBLE"),
}
Picker = Callable[[int, int], Rows]  # From a span and a team's id to its rows.


@dataclass(frozen=True)
class Report:
    team_id: int
    team: str
    last: int | None
    sections: dict[str, Rows]
    held: Held  # Of the matches that it covers.
    notes: dict[str, Collection[str]]  # Each with the sections that it concerns.
    cautions: list[str]  # What the figures lack.
    moments: Sequence[Moment] = ()  # Those of the section `clips`.

    def why_empty(self, section: str) -> str:
        if section == "traits":
            return self.if_no_traits or "With no league to compare them with, nothing can stand out."
        return _IF_EMPTY.get(section, "")

    @property
    def if_no_traits(self) -> str:
        """What to say in place of the sentences, unless there is no league."""
        figures, played = (
            self.sections["figures"].records(),
            counted(self.held.matches_used, "match", "matches"),
        )
        if no_league(self.held):
            return ""
        if all(each["p_value"] is None for each in figures):
            return f"Habit cannot be told from chance in {played}."
        return f"Over {played}, nothing sets them apart from the other teams by more than chance would."


def _only(rows: Rows, columns: Sequence[str], kept: Sequence[tuple[Any, ...]]) -> Rows:
    places = [rows.columns.index(name) for name in columns]
    return Rows(list(columns), list(map(itemgetter(*places), kept)), [rows.types[at] for at in places])


def _picker(rows: Rows) -> Picker:
    """The first two columns are `span` and `team_id`."""
    found = defaultdict(list)
    for row in rows.rows:
        found[row[:2]].append(row[2:])
    return lambda span, team_id: Rows(rows.columns[2:], found[span, team_id], rows.types[2:])


def _summed_up(
    matches: Sequence[dict[str, Any]], names: Sequence[str], how: Callable[[list[float]], float]
) -> dict[str, Any]:
    """Give the matches' outcomes, and the sum or mean of each figure that any of them has."""
    results = Counter(each["result"] for each in matches)
    known = {name: [each[name] for each in matches if each.get(name) is not None] for name in names}
    outcomes = {"matches": len(matches), "won": results["W"], "drawn": results["D"], "lost": results["L"]}
    return outcomes | {name: round(how(values), 9) for name, values in known.items() if values}


def _venues(matches: Sequence[dict[str, Any]]) -> Rows:
    played = {venue: [each for each in matches if each["venue"] == venue] for venue in VENUES}
    records = ({"venue": venue} | _summed_up(own, _PER_MATCH, fmean) for venue, own in played.items() if own)
    return Rows.of_records(_VENUES, records)


def _points(whole: Schedule, matches: Sequence[dict[str, Any]], last: int | None) -> int | None:
    """Add up a league team's points as the table does: without play-offs, and over a season less any deducted."""
    if whole.format.is_cup:
        return None
    counting = {match["match_id"] for match in whole.for_points}
    deducted = 0 if last else whole.format.deductions.get(matches[0]["team_id"], 0)
    return int(sum(each["points"] for each in matches if each["match_id"] in counting) - deducted)


def _lacking(figures: Sequence[Figure], sections: Mapping[str, Rows]) -> list[str]:
    lacking = [figure.label for figure in figures if not figure.is_rare]
    if "set-pieces" in sections and any(each["shots"] is None for each in sections["set-pieces"].records()):
        lacking.append("Shots from long throws")
    return lacking + ["A whole line-up"] * ("eleven" in sections and not sections["eleven"].rows)


def _notes(
    season: Season, whole: Schedule, lacking: Sequence[str], matches: Sequence[dict[str, Any]]
) -> dict[str, Collection[str]]:
    """Return each note, with the sections that it concerns."""
    notes: dict[str, Collection[str]] = dict.fromkeys(
        no_league(season.held), ("figures", "traits", "flanks", "zones", "corners")
    )
    for each in matches:
        if each["flag"]:
            caution = f"Caution, against {each['opponent']} on {each['day']}: {flag_in_words(each['flag'])}"
            notes[caution] = SECTIONS.keys() - {"next"}
    if not season.has_events:
        notes[
            f"{season.source.title()} has shots but no other events, "
            "so there is no xT, build-up, line-up, set-piece delivery or clip."
        ] = ("figures", "traits", "venues", "players", "matches")
    if lacking:
        notes[f"Not recorded in the matches held: {'; '.join(lacking)}."] = (
            "figures",
            "set-pieces",
            "eleven",
        )
    if any(each["result"] == "D" and each["settled"] for each in matches):
        notes["A match that went to penalties counts as a draw."] = ("record", "venues", "matches")
    play_offs = {match["match_id"] for match in whole.matches if not match["is_in_table"]}
    if not whole.format.is_cup and any(each["match_id"] in play_offs for each in matches):
        notes["Its points and position leave out the play-offs, and the other figures count them."] = (
            "record",
        )
    if points := whole.format.deductions.get(matches[0]["team_id"]):
        notes[f"It had {counted(points, 'point')} deducted this season."] = ("record",)
    return notes


def _schedule(database: Database, season: Season) -> Schedule:
    key = (season.league, season.season, season.source)
    [of] = (each for each in league_seasons(database) if (each.league, each.season, each.source) == key)
    return schedule(database, of)


def _positions(database: Database, season: Season, whole: Schedule, missing: Missing) -> dict[int, int]:
    """Return each team's place in `xt table`, if no match that was played is missing from it."""
    is_partial = missing.total or (not whole.has_ended and table_cautions(whole, missing))
    if whole.format.is_cup or no_league(season.held) or is_partial:
        return {}
    table = league_table.standings(whole, missing, league_table.sides(database, whole).records())
    return {line["team_id"]: line["rank"] for line in table.records()}


def _queried(database: Database, season: Season, names: Collection[str], **asked: Any) -> dict[str, Picker]:
    """The sections that come straight from SQL, for all the teams asked for."""
    asked = season.parameters | asked
    queries = {
        name: f"team_{name}"
        for name in ("flanks", "phases", "pairs", "next", "zones", "formations", "eleven")
    }
    queries["sent-off"] = "team_sent_off"
    queries |= {name: f"team_{name}" for name in team_pressure.SECTIONS}
    queries["players"] = "team_players" if season.has_events else "team_shooters"
    found = {
        name: _picker(run(database, read(query), **asked)) for name, query in queries.items() if name in names
    }
    if not _SET_PIECES.keys().isdisjoint(names):
        rows = run(database, read("team_set_pieces"), **asked)
        for name, columns in _SET_PIECES.items():
            own = _only(rows, ("span", "team_id", *columns), [row for row in rows.rows if row[0] == name])
            found[name] = _picker(own)
    return found


def _with_clips(database: Database, season: Season, reports: Sequence[Report]) -> list[Report]:
    wanted = [
        report_topics(
            each.last or 0,
            each.team_id,
            each.sections["figures"].records(),
            each.sections["traits"].records(),
        )
        for each in reports
    ]
    asked: dict[str, Any] = {
        "spans": sorted({each.last or 0 for each in reports}),
        "team_id": reports[0].team_id if len(reports) == 1 else None,
    }
    found = iter(
        moments_of(database, [topic for own in wanted for topic in own], **season.parameters, **asked)
    )
    moments = [[moment for _ in own for moment in next(found)] for own in wanted]
    return [
        replace(report, sections=report.sections | {"clips": rows}, moments=own)
        for report, own, rows in zip(reports, moments, rows_for_each(database, moments), strict=True)
    ]


def team_reports(
    database: Database,
    season: Season,
    lasts: Sequence[int | None] = (None,),
    team_id: int | None = None,
    limit: int | None = 10,
    without: Collection[str] = (),
) -> list[Report]:
    """For every team or for one, over the whole season (None) or its last few matches. `limit` is how many pairs."""
    without = [*without, *team_pressure.unrecorded_sections(database, season.league, season.season)]
    names = [name for name in (SECTIONS if season.has_events else WITHOUT_EVENTS) if name not in without]
    queried = _queried(
        database,
        season,
        names,
        spans=[last or 0 for last in lasts],
        team_id=team_id,
        limit=limit,
        recent=RECENT,
    )
    sides, standing = measured(database, season)
    hidden = ["team_id", "team", "flag", "points", "amounts", "bases"]
    hidden += ["xt", "xt_conceded", "possession_share"] * (not season.has_events)
    shown, records = sides.without(*hidden), sides.records()
    whole = _schedule(database, season)
    missing = missing_matches(whole)
    positions = _positions(database, season, whole, missing)
    results = results_in_order(whole, missing, whole.matches)
    noun = "tournament" if season.is_tournament else "league"
    reports = []
    for last in lasts:
        for id_, figures, traits in standing.over(last or 0, noun):
            if team_id not in (None, id_):
                continue
            own = [at for at, side in enumerate(records) if side["team_id"] == id_][:last]
            matches = [records[at] for at in own]
            entries = since_last(results[id_], last) if id_ in results else None
            position = None if last else positions.get(id_)
            counted_in = matches + [
                each | {"goals": each["goals_for"]} for each in entries or () if each["result_from"]
            ]
            record = _summed_up(counted_in, ("goals", "goals_against", "xg", "xg_against"), sum)
            record |= {
                "position": position,
                "points": _points(whole, counted_in, last),
                "form": as_form(entries),
            }
            sections = {name: pick(last or 0, id_) for name, pick in queried.items()} | {
                "figures": figures,
                "traits": traits,
                "venues": _venues(matches),
                "record": Rows.of_records(_RECORD, [record]),
                "matches": replace(shown, rows=[shown.rows[at] for at in own]),
            }
            first, latest = (date.fromisoformat(matches[at]["day"]) for at in (-1, 0))
            used = replace(season.held, matches_used=len(matches), first_day=first, last_day=latest)
            notes = _notes(season, whole, _lacking(standing.lacking, sections), matches)
            reports.append(
                Report(
                    id_,
                    matches[0]["team"],
                    last,
                    {name: sections[name] for name in names if name != "clips"},
                    used,
                    notes,
                    team_cautions(missing, id_, entries, last),
                )
            )
    return _with_clips(database, season, reports) if "clips" in names else reports
