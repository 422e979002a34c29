"""The opposition reports of a whole league-season at once. `xt team` and the site both come from here."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from xt_assets.questions.answer import Held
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
from xt_assets.questions.competitions.schedule import Schedule, schedule
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.pressure import team_pressure
from xt_assets.questions.queries import read, run
from xt_assets.questions.teams.team_figures import BY_GROUP, Figure
from xt_assets.questions.teams.threat_map import no_league
from xt_assets.questions.words import counted, flag_in_words

if TYPE_CHECKING:
    from xt_assets.questions.teams.team_standing import Standing

# `flanks` is first because a CSV file and a frame hold the first.
SECTIONS = {
    "flanks": "Open-play xT per 90 with crosses, by game state and the team's own flank",
    "phases": "xT per 90 in open play and from restarts",
    "pairs": "Pairs that create most in open play",
    "figures": "Figures, per match unless they say otherwise",
    "record": "Results, and form with the latest on the right",
    "next": "Next match, with its chances",
    "traits": "Where they differ by more than noise",
    "zones": "Open-play xT per 90 with crosses, by where the move began. The team attacks towards x = 105",
    **team_pressure.SECTIONS,
    "set-pieces": "Set pieces, in totals",
    "takers": "Who takes them",
    "targets": "Who gets on the end of them",
    "corners": "Where corners go",
    "eleven": "The usual eleven",
    "players": "Players, in totals",
    "matches": "Matches",
}
WITHOUT_EVENTS = ("figures", "record", "next", "traits", "players", "matches")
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
_OF_SEASON = "league = $league and season = $season"
_MATRIX = f"select min(matrix_id) from team_ratings where {_OF_SEASON}"
Picker = Callable[[int, int], Rows]  # From a span and a team's id to its rows.


@dataclass(frozen=True)
class Season:
    """A league-season of one source."""

    league: str
    season: str
    source: str
    has_events: bool
    is_tournament: bool
    held: Held
    matrix_id: str | None

    @classmethod
    def of(cls, database: Database, row: Mapping[str, Any]) -> "Season":
        """From its row of `teams_held`."""
        its = {"league": row["league"], "season": row["season"]}
        [whole] = held(database, _OF_SEASON, row["has_events"], **its)
        matrix_id = database.column(_MATRIX, its)[0] if row["has_events"] else None
        return cls(
            row["league"],
            row["season"],
            row["source"],
            row["has_events"],
            row["is_tournament"],
            whole,
            matrix_id,
        )

    @property
    def parameters(self) -> dict[str, Any]:
        return vars(self) | {"has_league": not no_league(self.held)}


@dataclass(frozen=True)
class Report:
    team_id: int
    team: str
    last: int | None
    sections: dict[str, Rows]
    held: Held  # Of the matches that it covers.
    notes: list[str]
    cautions: list[str]  # What the figures lack.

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


def teams_held(database: Database, league: str | None = None, season: str | None = None) -> Rows:
    """A row for each season of each team, from each source."""
    return run(database, read("teams_held"), league=league, season=season)


def _only(rows: Rows, columns: Sequence[str], kept: Sequence[tuple[Any, ...]]) -> Rows:
    places = [rows.columns.index(name) for name in columns]
    return Rows(list(columns), list(map(itemgetter(*places), kept)), [rows.types[at] for at in places])


def _picker(rows: Rows) -> Picker:
    """The first two columns are `span` and `team_id`."""
    found = defaultdict(list)
    for row in rows.rows:
        found[row[:2]].append(row[2:])
    return lambda span, team_id: Rows(rows.columns[2:], found[span, team_id], rows.types[2:])


def _record(
    matches: Sequence[dict[str, Any]], position: int | None, points: int | None, form: str | None
) -> tuple[Any, ...]:
    def total(name: str) -> Any:
        known = [each[name] for each in matches if each[name] is not None]
        return round(sum(known), 9) if known else None

    results = "".join(each["result"] for each in matches)
    goals = (total("goals"), total("goals_against"))
    return (
        position,
        len(matches),
        *map(results.count, "WDL"),
        *goals,
        points,
        total("xg"),
        total("xg_against"),
        form,
    )


def _from_list(entry: Mapping[str, Any]) -> dict[str, Any]:
    """Give a result that has only its score the columns of one that is measured."""
    points = {"W": 3, "D": 1, "L": 0}[entry["result"]]
    return {**entry, "goals": entry["goals_for"], "points": points, "xg": None, "xg_against": None}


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
) -> list[str]:
    notes = no_league(season.held)
    notes += [
        f"Caution, against {each['opponent']} on {each['day']}: {flag_in_words(each['flag'])}"
        for each in matches
        if each["flag"]
    ]
    if not season.has_events:
        notes.append(
            f"{season.source.title()} has shots but no other events, "
            "so there is no xT, build-up, line-up or set-piece delivery."
        )
    if lacking:
        notes.append(f"Not recorded in the matches held: {'; '.join(lacking)}.")
    if any(each["result"] == "D" and each["settled"] for each in matches):
        notes.append("A match that went to penalties counts as a draw.")
    play_offs = {match["match_id"] for match in whole.matches if not match["is_in_table"]}
    if not whole.format.is_cup and any(each["match_id"] in play_offs for each in matches):
        notes.append("Its points and position leave out the play-offs, and the other figures count them.")
    if points := whole.format.deductions.get(matches[0]["team_id"]):
        notes.append(f"It had {counted(points, 'point')} deducted this season.")
    return notes


def measured(database: Database, season: Season) -> tuple[Rows, "Standing"]:
    """Each team in each match, the latest first, and the league's `Standing`."""
    # NumPy and SciPy would slow every other command's start.
    from xt_assets.questions.teams.team_standing import Standing

    figures = [
        (group, figure)
        for group, own in BY_GROUP.items()
        for figure in own
        if (season.has_events or not figure.needs_events)
        and not (season.is_tournament and figure.name == "points")
    ]
    sql = read(
        "team_measured",
        amounts=", ".join(figure.amount for _, figure in figures),
        bases=", ".join(figure.base for _, figure in figures),
    )
    rows = run(database, sql, **season.parameters)
    return rows, Standing(figures, rows.records(), not no_league(season.held))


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
    queries = {name: f"team_{name}" for name in ("flanks", "phases", "pairs", "next", "zones", "eleven")}
    queries |= {name: f"team_{name}" for name in team_pressure.SECTIONS}
    queries["players"] = "team_players" if season.has_events else "team_shooters"
    found = {
        name: _picker(run(database, read(query), **asked)) for name, query in queries.items() if name in names
    }
    if season.has_events:
        rows = run(database, read("team_set_pieces"), **asked)
        for name, columns in _SET_PIECES.items():
            own = _only(rows, ("span", "team_id", *columns), [row for row in rows.rows if row[0] == name])
            found[name] = _picker(own)
    return found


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
        database, season, names, spans=[last or 0 for last in lasts], team_id=team_id, limit=limit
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
            counted_in = matches + [_from_list(each) for each in entries or () if each["result_from"]]
            record = _record(counted_in, position, _points(whole, counted_in, last), as_form(entries))
            sections = {name: pick(last or 0, id_) for name, pick in queried.items()} | {
                "figures": figures,
                "traits": traits,
                "record": Rows.typed(_RECORD, [record]),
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
                    {name: sections[name] for name in names},
                    used,
                    notes,
                    team_cautions(missing, id_, entries, last),
                )
            )
    return reports
