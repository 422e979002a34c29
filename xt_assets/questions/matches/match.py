"""A match: its score, xG, contexG and xT, who added and cost most, its players, and its best actions and chains."""

from typing import Annotated

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.matches.actions import WHY_TOTALS_DIFFER
from xt_assets.questions.matches.match_pages import find_page
from xt_assets.questions.request import (
    MOST,
    Name,
    Option,
    Request,
    SeasonOption,
    Words,
    as_list,
    section_option,
)
from xt_assets.questions.words import how_settled, stage_words
from xt_resources.ratings.goals_added import PARTS

SECTIONS = {
    "teams": "Teams, with xT from open play",
    "goals": "Goals, missed penalties and dismissals",
    "shoot-out": "Shoot-out",
    "counts": "Shots, passes and defending",
    "impact": "Who added and cost most, in goals, with the main part and its largest action. Finishing is apart",
    "players": "Players, with xT from open play",
    "actions": "Most valuable actions, crosses and restarts included",
    "chains": "Best chains by open-play xG, and the attacks that led to a goal",
}
_WITHOUT_EVENTS = {"teams": "Teams", "goals": SECTIONS["goals"]}
CHAINS = 5
# Columns that only a match's page has room or use for.
_LEFT_OUT = {
    "goals": ("assister_id", "kind", "side", "match_second", "action_no"),
    "chains": ("side", "first_possession_no", "seconds"),
}


def unused_by_teams(has_events: bool) -> tuple[str, ...]:
    """Name the columns of `match_teams` that the section `counts` replaces, or that take events."""
    if has_events:
        return "on_target", "deep_completions", "ppda"
    return "xt", "pass_xt", "carry_xt", "take_on_xt", "cross_xt", "possession_share"


class MatchRequest(Request):
    """Report on a match, as `xt match` does. Name it by its id, as `"HOME v AWAY"`, or by its two teams."""

    match: Annotated[Words, Option("The two teams, or its id.", metavar="HOME AWAY | ID", is_argument=True)]
    away: Name | None = None
    season: SeasonOption = None
    section: Annotated[str | None, section_option(SECTIONS)] = None
    limit: Annotated[int | None, Option("How many actions and chains.", (1, MOST))] = CHAINS


def match(database: Database, asked: MatchRequest) -> Answer:
    page = find_page(database, as_list(asked.match) + as_list(asked.away), asked.season)
    one = Matches.one(database, page.match_id, page.has_events)
    [played] = one.rows("match").records()
    parts, sections = {"parts": ", ".join(part.name for part in PARTS)}, {}
    for name, heading in (SECTIONS if page.has_events else _WITHOUT_EVENTS).items():
        rows = one.rows(f"match_{name.replace('-', '_')}", parts, limit=asked.limit)
        left_out = (
            unused_by_teams(one.has_events) if name == "teams" else ("match_id", *_LEFT_OUT.get(name, ()))
        )
        sections[name] = Section(heading, rows.without(*left_out))
    notes = list(page.notes)
    if played["flag"]:
        notes.append(f"This match is flagged: {played['flag']}")
    if page.has_events:
        notes.append(WHY_TOTALS_DIFFER)
    settled, stage = how_settled(played).replace("\N{EN DASH}", "-"), stage_words(played)
    caption = Caption(
        "{home_team} {home_goals}-{away_goals} {away_team}".format(**played)
        + (settled and f" ({settled})")
        + ", {league} {season}, ".format(**played)
        + (stage and f"{stage}, ")
        + f"{played['kickoff']:%Y-%m-%d}, "
        + f"match {played['provider_match_id'] or page.page_id}",
        held(database, one.chosen, one.has_events, **one.parameters),
        matrix_id=played["matrix_id"],
        notes=notes,
    )
    return Answer(caption, sections)
