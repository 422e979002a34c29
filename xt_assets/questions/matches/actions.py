"""The actions of some matches: as we publish them, or in SPADL."""

from typing import NamedTuple

from xt_assets.questions.answer import Caption, Listing
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held_of_matches, matrix_of_matches
from xt_assets.questions.lookup.names import find_match, find_player, find_team
from xt_assets.questions.lookup.ranking import find_leagues
from xt_assets.questions.queries import read
from xt_assets.questions.request import Name, Names, Request, as_list
from xt_resources.errors import UsageError

WHY_TOTALS_DIFFER = (
    "A player's xT adds up their actions' rated_xt, not xt, as the rating leaves some moves out. "
    "Their goals added is not the sum of their actions either: a pass is shared with its receiver, a large stroke of "
    "luck with the team, and everyone has a share of what opponents gained nearby."
)
_FITTING = """
select match_id from matches
where (len($leagues::text[]) = 0 or list_contains($leagues::text[], league))
    and (len($seasons::text[]) = 0 or list_contains($seasons::text[], season))
"""


class _OfMatches(Request):
    league: Names | None = None
    season: Names | None = None
    match: Names | None = None


class ActionsRequest(_OfMatches):
    """List the rows of the table `actions` that fit all that is named, in order of play, with `team` and `player`."""

    team: Name | None = None
    player: Name | None = None


class SpadlRequest(_OfMatches):
    """List actions in socceraction's columns. `original_event_id` is the `action_no` of `actions`.

    As from its converters, the home team plays left to right and the away team right to left. With
    `left_to_right` both do, as after its `play_left_to_right`, which xT needs.
    """

    left_to_right: bool = False


class _FoundMatches(NamedTuple):
    match_ids: list[int]
    # If only one was named.
    league: str | None
    season: str | None
    notes: list[str]


def _find(database: Database, asked: _OfMatches) -> _FoundMatches:
    leagues = find_leagues(database, as_list(asked.league))
    league = leagues[0] if len(leagues) == 1 else None
    database.season(None, league)  # Says so if no events are held.
    seasons = [database.season(each, league) for each in as_list(asked.season)]
    season = seasons[0] if len(seasons) == 1 else None
    fitting = database.column(_FITTING, {"leagues": leagues, "seasons": seasons})
    named = [find_match(database, each, season) for each in as_list(asked.match)]
    match_ids = [each.match_id for each in named]
    if elsewhere := set(match_ids) - set(fitting):
        raise UsageError(f"Match {min(elsewhere)} is not in {' '.join([*leagues, *seasons])}.")
    return _FoundMatches(
        match_ids or fitting, league, season, [note for each in named for note in each.notes]
    )


def actions(database: Database, asked: ActionsRequest) -> Listing:
    found, team, player = _find(database, asked), asked.team, asked.player
    chosen = {
        "match_ids": found.match_ids,
        "team_id": None if team is None else find_team(database, team, found.league, found.season),
        "player_id": None if player is None else find_player(database, player, found.league, found.season),
    }
    rows = database.frame(read("actions"), chosen)
    used = rows["match_id"].unique().to_list()
    caption = Caption(
        "Actions",
        held_of_matches(database, used),
        matrix_id=matrix_of_matches(database, used),
        notes=[*found.notes, WHY_TOTALS_DIFFER],
    )
    return Listing(rows, caption)


def spadl(database: Database, asked: SpadlRequest) -> Listing:
    """The rules are in `spadl.sql`."""
    found, left_to_right = _find(database, asked), asked.left_to_right
    rows = database.frame(read("spadl"), {"match_ids": found.match_ids, "left_to_right": left_to_right})
    whole = rows.drop_nulls("action_id")
    lost = rows.height - whole.height
    notes = [f"Actions left out because SPADL needs their player and place: {lost}."] * bool(lost)
    subject = f"SPADL, with {'both teams' if left_to_right else 'the home team'} playing left to right"
    return Listing(
        whole, Caption(subject, held_of_matches(database, found.match_ids), notes=[*found.notes, *notes])
    )
