"""The opposition report on one team."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from xt_assets.questions.answer import Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_team
from xt_assets.questions.matrices.surfaces import rated_moves
from xt_assets.questions.request import (
    MOST,
    LeagueOption,
    Name,
    Option,
    Request,
    SeasonOption,
    section_option,
)
from xt_assets.questions.teams.team_clips import ClipsOption, WithClips
from xt_assets.questions.teams.team_reports import SECTIONS, WITHOUT_EVENTS, team_reports
from xt_assets.questions.teams.team_seasons import Season, teams_held
from xt_assets.questions.words import counted, listed
from xt_resources.competitions import find_league, parse_season
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.names.typed import fitting_teams
from xt_resources.text import slug


class TeamRequest(Request):
    """Give the opposition report on a team, as `xt team` does. The default season is its latest."""

    name: Annotated[Name, Option("The team's name, or its id.", metavar="NAME", is_argument=True)]
    league: LeagueOption = None
    season: SeasonOption = None
    last: Annotated[int | None, Option("Only its last N matches of the season.", (1, MOST), metavar="N")] = (
        None
    )
    section: Annotated[str | None, section_option(SECTIONS)] = None
    limit: Annotated[int | None, Option("How many pairs.", (1, MOST))] = 10
    clips: ClipsOption = None


@dataclass(frozen=True)
class OppositionReport(WithClips):
    if_no_traits: str  # What to say if the section `traits` is empty.
    season: Season
    team_id: int
    team: str


def _within(held: list[dict[str, Any]], league: str | None, season: str | None) -> list[dict[str, Any]]:
    if league is not None:
        leagues = sorted({each["league"] for each in held})
        if (found := find_league(league, leagues)) not in leagues:
            raise unknown("league", found or league, leagues)
        held = [each for each in held if each["league"] == found]
    if season:
        seasons, season = {each["season"] for each in held}, parse_season(season)
        if season not in seasons:
            raise unknown(f"{held[0]['league']} season" if league else "season", season, seasons)
        held = [each for each in held if each["season"] == season]
    return held


def _fits(typed: str, held: Sequence[dict[str, Any]]) -> bool:
    names = defaultdict(list)
    for each in held:
        names[each["team_id"]].append(each["team"])
    return bool(fitting_teams(typed, names))


def _find(database: Database, typed: str, league: str | None, season: str | None) -> dict[str, Any]:
    """Find the team's season. A source without events has its own ids, and is used only if no other has the team."""
    held = teams_held(database).records()
    if not held:
        raise XtError("No matches are published here. See xt status.")
    held = _within(held, league, season)
    with_events, without = ([each for each in held if each["has_events"] is has] for has in (True, False))
    held = (
        without
        if not with_events or (not _fits(typed, with_events) and _fits(typed, without))
        else with_events
    )
    named = (held[0]["league"] if league else None, held[0]["season"] if season else None)
    among = f"(from all_matches where has_events = {held[0]['has_events']})"
    team_id = find_team(database, typed, *named, among)
    return next(each for each in held if each["team_id"] == team_id)


def team(database: Database, asked: TeamRequest, without: Collection[str] = ()) -> OppositionReport:
    its, last = _find(database, str(asked.name), asked.league, asked.season), asked.last
    whole = Season.of(database, its)
    only = asked.section and slug(asked.section)
    if not whole.has_events and only in SECTIONS.keys() - WITHOUT_EVENTS:
        raise UsageError(
            f"The section {only} needs events, and {whole.source.title()} has only these matches' shots."
        )
    [report] = team_reports(database, whole, [last], its["team_id"], asked.limit, without)
    notes = report.notes | _xt_notes(database, whole, last)
    played = len(report.sections["matches"].rows)
    subject = f"{report.team}, {whole.league} {whole.season}"
    caption = Caption(
        f"{subject}, last {counted(played, 'match', 'matches')}" if played == last else subject,
        [report.held],
        matrix_id=whole.matrix_id,
        notes=list(notes),
        cautions=report.cautions,
    )
    sections = {
        name: Section(
            SECTIONS[name], rows, report.why_empty(name), [note for note in notes if name in notes[note]]
        )
        for name, rows in report.sections.items()
    }
    return OppositionReport(
        caption, sections, report.moments, report.if_no_traits, whole, report.team_id, report.team
    )


def team_by_match(database: Database, asked: TeamRequest) -> OppositionReport:
    """Give a report with only its figures and its matches, which are a tenth of the work."""
    return team(database, asked, without=SECTIONS.keys() - {"figures", "matches"})


def _xt_notes(database: Database, season: Season, last: int | None) -> dict[str, Collection[str]]:
    """Say what xT counts, and under which matrix. Each note has the sections that it concerns."""
    if season.matrix_id is None:
        return {}
    meaning, ranking = rated_moves(database, season.matrix_id), database.ranking_matrix()
    notes: dict[str, Collection[str]] = {meaning: ("figures", "venues", "pairs", "players", "matches")}
    if season.matrix_id != ranking:
        sections = ("flanks", "phases") if last else ("flanks", "phases", "pairs")
        notes[f"The sections {listed(sections)} are under the matrix {ranking}, which ranks all leagues."] = (
            sections
        )
    return notes
