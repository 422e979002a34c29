"""Every player with their facts, and the rows of the user's lists that were joined to no one."""

from dataclasses import dataclass, replace
from typing import Annotated

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.facts import FootOption, ShowOption, SortOption, WhereOption, choose_facts
from xt_assets.questions.lookup.names import find_team
from xt_assets.questions.queries import run
from xt_assets.questions.request import MOST, LeagueOption, Name, Option, Request, SeasonOption
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError

_WHO = {"player_id": "BIGINT", "player": "VARCHAR", "team": "VARCHAR"}
_PLAYERS = """
select player_id, last(player order by last_kickoff) as player,
    last(team order by not is_tournament, last_kickoff) as team
from staging.season_squads
inner join (select league, season, is_tournament from coverage) using (league, season)
where league = coalesce($league, league) and season = coalesce($season, season) and team_id = coalesce($team, team_id)
group by player_id
order by strip_accents(lower(last(player order by last_kickoff))), player_id
"""
# The empty column is for the user's corrections.
_UNPLACED = """
select file, row, player, team, null::varchar as player_id, why, nearest
from unplaced_players order by list_no, file, row limit $limit
"""
_CORRECTING = (
    "To correct them, save this with --format csv, put an id or the word nobody under player_id, "
    "and import that file with --source players."
)


class PlayersRequest(Request):
    """List players with their facts, as `xt players` does, or the rows of your lists that were joined to no one."""

    league: LeagueOption = None
    season: SeasonOption = None
    team: Annotated[Name | None, Option("Only those who played for this team.")] = None
    foot: FootOption = None
    where: WhereOption = None
    show: ShowOption = None
    sort: SortOption = None
    limit: Annotated[int | None, Option("How many rows. Default: all.", (1, MOST))] = None
    unplaced: Annotated[bool, Option("List the rows of your lists that were joined to no one.")] = False

    def check(self) -> None:
        if self.unplaced and any(
            value for name, value in vars(self).items() if name not in ("unplaced", "limit")
        ):
            raise UsageError("--unplaced lists rows that are no one's, so it takes no filter but --limit.")


@dataclass(frozen=True)
class ListedPeople(Answer):
    facts: dict[str, str]  # The facts that are its columns, each with its kind.


def players(database: Database, asked: PlayersRequest) -> ListedPeople:
    if asked.unplaced:
        rows = run(database, _UNPLACED, limit=asked.limit)
        note = _CORRECTING if rows.rows else "There are none, as of the last build."
        caption = Caption("Rows of your lists that are joined to no player", notes=[note])
        return ListedPeople(caption, {"unplaced": Section("", rows)}, {})
    league = database.league(asked.league)
    season = asked.season and database.season(asked.season, league)
    team = None if asked.team is None else find_team(database, asked.team, league, season)
    everyone = run(database, _PLAYERS, league=league, season=season, team=team).records()
    facts = choose_facts(database, replace(asked, show=asked.show or "all"), season, asked.sort)
    passed = facts.in_order(facts.passing(everyone))
    scope = (counted(len(passed), "player"), league, season, asked.team, *facts.checks(), facts.order_words)
    caption = Caption(
        ", ".join(str(part) for part in scope if part),
        also_credits=database.column("select distinct credit from coverage"),
        notes=facts.notes(everyone),
    )
    rows = Rows.of_records(_WHO | facts.columns, passed[: asked.limit])
    return ListedPeople(caption, {"players": Section("", rows)}, facts.kinds)
