"""A match: its score, xG, contexG and xT, who added and cost most, its players, and its best actions and chains."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.phases import SIDES, Phase, PhaseRequest, find_phase, phase_table
from xt_assets.questions.lookup.subjects import find_subject
from xt_assets.questions.matches.actions import WHY_TOTALS_DIFFER
from xt_assets.questions.matches.match_pages import find_page
from xt_assets.questions.matrices.surfaces import rated_moves
from xt_assets.questions.request import (
    MOST,
    Name,
    Option,
    SeasonOption,
    Words,
    as_list,
    section_option,
)
from xt_assets.questions.words import how_settled, stage_words
from xt_resources.errors import UsageError
from xt_resources.ratings.goals_added import PARTS
from xt_resources.text import slug

SECTIONS = {
    "teams": "Teams",
    "goals": "Goals, missed penalties and dismissals",
    "shoot-out": "Shoot-out",
    "counts": "Shots, passes and defending",
    "phases": "The whole match by phase",
    "elevens": "Each team's elevens, between its substitutions and red cards",
    "impact": "Who added and cost most, in goals, with the main part and its largest action. Finishing is apart",
    "players": "Players",
    "actions": "Most valuable actions, crosses and restarts included",
    "chains": "Best chains by open-play xG, and the attacks that led to a goal",
}
_WITHOUT_EVENTS = {name: SECTIONS[name] for name in ("teams", "goals")}
CHAINS = 5
# Columns that only a match's page has room or use for.
_LEFT_OUT = {
    "goals": ("assister_id", "kind", "side", "match_second", "action_no"),
    "elevens": ("is_home", "player_ids"),
    "chains": ("side", "first_possession_no", "seconds"),
}


def unused_by_teams(has_events: bool) -> tuple[str, ...]:
    """Name the columns of `match_teams` that the section `counts` replaces, or that take events."""
    if has_events:
        return "on_target", "deep_completions", "ppda"
    return "xt", "pass_xt", "carry_xt", "take_on_xt", "cross_xt", "possession_share"


class MatchRequest(PhaseRequest):
    """Report on a match, as `xt match` does. Name it by its id, as `"HOME v AWAY"`, or by its two teams."""

    match: Annotated[Words, Option("The two teams, or its id.", metavar="HOME AWAY | ID", is_argument=True)]
    away: Name | None = None
    season: SeasonOption = None
    section: Annotated[str | None, section_option(SECTIONS)] = None
    limit: Annotated[int | None, Option("How many actions and chains.", (1, MOST))] = CHAINS
    team: Annotated[
        Name | None, Option("Whose lead and elevens a phase goes by. Default: the home team's.")
    ] = None


def _in_phase(one: Matches, phase: Phase, whole: dict[str, Rows], limit: int | None) -> dict[str, Rows]:
    """Work out again the sections that a phase changes. What can be known only of a whole match is left out."""
    figures = [phase.figures(side) for side in SIDES]
    found = {}
    for name in ("teams", "counts"):
        types = {
            column: kind
            for column, kind in zip(whole[name].columns, whole[name].types, strict=True)
            if column in ("match_id", "team_id", "team", *figures[0])
        }
        records = (
            row | {column: value for column, value in own.items() if row.get(column) is not None}
            for row, own in zip(whole[name].records(), figures, strict=True)
        )
        found[name] = Rows.of_records(types, records)
    starts = [each["start_second"] for each in phase.stretches]
    ends = [each["start_second"] + each["seconds"] for each in phase.stretches]
    chains = one.rows("match_chains", phase.parts, limit=None).where(lambda row: row["minute"] is not None)
    best = [row["rank"] for row in chains.records()][:limit]
    return found | {
        "goals": whole["goals"].where(phase.holds),
        "shoot-out": replace(whole["shoot-out"], rows=[]),
        "impact": replace(whole["impact"], rows=[]),
        "players": one.rows("phase_players", phase.parts, starts=starts, ends=ends),
        "actions": one.rows("match_actions", phase.parts, limit=limit),
        "chains": chains.where(lambda row: row["rank"] in best or row["ended_with"] == "goal"),
    }


def _why_empty(name: str, is_phase: bool) -> str:
    span = "phase" if is_phase else "match"
    return {
        "goals": f"This {span} had no goal, missed penalty or red card.",
        "impact": "Goals added is shared out over a whole match, so a phase has no section impact."
        if is_phase
        else "No one's impact is known, as this match has no goals added. See xt status.",
        "actions": f"No action in this {span} is known to have added xT.",
        "chains": f"This {span} has no possession to list.",
        "elevens": "This match's line-ups are not known.",
    }.get(name, "")


def _team_id(database: Database, played: Mapping[str, Any], typed: Name | None) -> int:
    if typed is None:
        return int(played["home_team_id"])
    return find_subject(database, "team", typed, match_id=played["match_id"]).id


def match(database: Database, asked: MatchRequest) -> Answer:
    page = find_page(database, as_list(asked.match) + as_list(asked.away), asked.season)
    one = Matches.one(database, page.match_id, page.has_events)
    [played] = one.rows("match").records()
    only = asked.section and slug(asked.section)
    if not page.has_events and (asked.chooses_phase or only in SECTIONS.keys() - _WITHOUT_EVENTS):
        raise UsageError(
            "Only this match's shots are known, so it has no phases, and no sections but teams and goals."
        )
    headings = SECTIONS if page.has_events else _WITHOUT_EVENTS
    parts = {"parts": ", ".join(part.name for part in PARTS)}
    found = {
        name: one.rows(f"match_{name.replace('-', '_')}", parts, limit=asked.limit, step=1)
        for name in headings
        if name != "phases"
    }
    phase, concerning = None, {}
    if page.has_events:
        team_id, whole = _team_id(database, played, asked.team), Phase.whole(database, page.match_id)
        lacking = [name for name, value in found["teams"].records()[0].items() if value is None]
        found["phases"] = phase_table(whole, lacking, whole.side_of(team_id))
        if phase := find_phase(database, page.match_id, asked, team_id):
            found |= _in_phase(one, phase, found, asked.limit)
        concerning = {
            rated_moves(database, played["matrix_id"]): ("teams", "phases", "players"),
            WHY_TOTALS_DIFFER: ("impact", "actions"),
        }
    sections = {}
    for name, heading in headings.items():
        left_out = (
            unused_by_teams(one.has_events) if name == "teams" else ("match_id", *_LEFT_OUT.get(name, ()))
        )
        if_empty = (
            "This match had no shoot-out." if only == name == "shoot-out" else _why_empty(name, bool(phase))
        )
        own_notes = [note for note, names in concerning.items() if name in names]
        sections[name] = Section(heading, found[name].without(*left_out), if_empty, own_notes)
    notes = list(page.notes)
    if played["flag"]:
        notes.append(f"This match is flagged: {played['flag']}")
    notes += filter(None, concerning)
    settled, stage = how_settled(played).replace("\N{EN DASH}", "-"), stage_words(played)
    caption = Caption(
        "{home_team} {home_goals}-{away_goals} {away_team}".format(**played)
        + (settled and f" ({settled})")
        + ", {league} {season}, ".format(**played)
        + (stage and f"{stage}, ")
        + f"{played['kickoff']:%Y-%m-%d}, "
        + f"match {played['provider_match_id'] or page.page_id}"
        + (f", {phase.name}" if phase else ""),
        held(database, one.chosen, one.has_events, **one.parameters),
        matrix_id=played["matrix_id"],
        notes=notes,
    )
    return Answer(caption, sections)
