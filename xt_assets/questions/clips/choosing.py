"""Which moments a request for clips asks for."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from xt_assets.questions.clips.moments import AFTER, BEFORE, Moment
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match, find_player, find_team
from xt_assets.questions.lookup.ranking import find_leagues
from xt_assets.questions.queries import read, render, run
from xt_assets.questions.request import (
    MOST,
    Name,
    Names,
    Option,
    Request,
    SeasonOption,
    Times,
    as_list,
    section_option,
)
from xt_resources.errors import UsageError, unknown
from xt_resources.tables.matches import ACTION_TYPES, RESTARTS
from xt_resources.text import slug

SECTIONS = ("clips", "moments")
RANKED = 10  # How many moments a ranking has, unless a limit is given.
MOST_MOMENTS = 20_000

# Each word that can be typed, with its test in SQL on the columns of `clip_candidates.sql`.
TYPES = {
    "goal": "(type = 'shot' and success or type = 'own_goal')",
    **{slug(name): f"type = '{name}'" for name in ACTION_TYPES},
    **{slug(name): f"restart = '{name}'" for name in RESTARTS},
    "assist": "(match_id, action_no) in (select (match_id, action_no) from set_ups where is_goal)",
    "key-pass": "(match_id, action_no) in (select (match_id, action_no) from set_ups)",
    "cross": "is_cross",
    "through-ball": "is_through_ball",
    "long-ball": "is_long_ball",
    "header": "body_part = 'head'",
    "loss": "(type in ('pass', 'take_on', 'touch', 'dispossessed') and not success)",
    "any": "true",
}
OUTCOMES = {"successful": "success", "failed": "not success"}
ZONES = {
    "defensive-third": "{x} < 35",
    "middle-third": "{x} >= 35 and {x} < 70",
    "attacking-third": "{x} >= 70",
    "final-third": "{x} >= 70",
    "own-half": "{x} < 52.5",
    "attacking-half": "{x} >= 52.5",
    "box": "{x} >= 88.5 and abs({y} - 34) <= 20.16",
    "own-box": "{x} <= 16.5 and abs({y} - 34) <= 20.16",
    "left": "{y} >= 68 * 2 / 3",
    "centre": "{y} >= 68 / 3 and {y} < 68 * 2 / 3",
    "right": "{y} < 68 / 3",
}
SET_PIECES = {
    **{slug(name): f"set_piece = '{name}'" for name in RESTARTS},
    "any": "set_piece is not null",
    "none": "set_piece is null",
}
_DERIVED = {"length": "sqrt((end_x - start_x) ** 2 + (end_y - start_y) ** 2)", "progress": "end_x - start_x"}
_OF_A_MOVE = ("xg", "open_play_xg", "passes", "shots")  # Columns of `possession_chains`.
_NUMBERS = """
select column_name from duckdb_columns()
where schema_name = 'main' and table_name = 'actions' and data_type in ('DOUBLE', 'FLOAT', 'INTEGER')
"""
_RANKING = """
select match_id, action_no, last_action_no, label, value from ({{ found() }})
where not $is_ranked or value is not null
order by if($is_ranked, value * $sign, 0) desc, kickoff, match_id, action_no
limit $limit
"""


class ClipsRequest(Request):
    """List the moments to watch, as `xt clips` does. With nothing to choose them by, they are the shots and goals."""

    match: Annotated[Names | None, Option('Its id, or "HOME v AWAY". Repeat it for several.')] = None
    league: Annotated[Names | None, Option("A league, such as premier-league or EPL.")] = None
    season: SeasonOption = None
    last: Annotated[
        int | None, Option("Only the last N matches of the team, opponent or player.", (1, MOST), metavar="N")
    ] = None
    team: Annotated[Name | None, Option("What this team did.")] = None
    opponent: Annotated[Name | None, Option("What was done against this team.")] = None
    player: Annotated[Name | None, Option("What this player did.")] = None
    type: Annotated[Names | None, Option(f"Any of: {', '.join(TYPES)}. Repeat it for several.")] = None
    outcome: Annotated[str | None, Option("Either successful or failed.")] = None
    zone: Annotated[
        Names | None, Option(f"Where it began, as its team attacks: {', '.join(ZONES)}. Two narrow it down.")
    ] = None
    into: Annotated[Names | None, Option("Where it took the ball, from outside. The words of --zone.")] = None
    set_piece: Annotated[str | None, Option(f"Part of one of: {', '.join(SET_PIECES)}.")] = None
    period: Annotated[int | None, Option("1 and 2 are the halves, 3 and 4 extra time.", (1, 4))] = None
    action: Annotated[
        Names | None, Option("An action_no of the match, or a span such as 210-218. Repeat it.", metavar="NO")
    ] = None
    moves: Annotated[bool, Option("Show the whole possession that each action came in.")] = False
    by: Annotated[
        str | None,
        Option("Rank by a number that actions have, such as xt, xg, goals_added or length.", metavar="VALUE"),
    ] = None
    lowest: Annotated[bool, Option("Rank the lowest first.")] = False
    limit: Annotated[
        int | None, Option(f"How many moments. Default: {RANKED} if ranked, else all.", (1, MOST_MOMENTS))
    ] = None
    before: Annotated[float, Option("Seconds to show before each.", (0, 300))] = BEFORE
    after: Annotated[float, Option("Seconds to show after each.", (0, 300))] = AFTER
    starts: Annotated[
        Times | None,
        Option(
            "Where a period begins in the video, as 1:40. Repeat it for each. Remembered.", metavar="TIME"
        ),
    ] = None
    video: Annotated[
        Names | None,
        Option("The match's video, or one for each period in turn. Remembered.", metavar="FILE"),
    ] = None
    out: Annotated[
        str | Path | None,
        Option(
            "Save a .csv or Sportscode .xml file, or in a folder an XML file for each video.", metavar="FILE"
        ),
    ] = None
    reel: Annotated[
        str | Path | None,
        Option("Cut the clips into this .mp4, .mov or .mkv file, with ffmpeg.", metavar="FILE"),
    ] = None
    section: Annotated[str | None, section_option(SECTIONS)] = None

    def check(self) -> None:
        if (self.starts is not None or self.video or self.action) and len(as_list(self.match)) != 1:
            raise UsageError("--starts, --video and --action are of one match. Name it with --match.")
        if self.lowest and not self.by:
            raise UsageError("--lowest needs a value to rank by, such as --by net_xt.")
        if self.before + self.after < 1:
            raise UsageError("--before and --after must add up to a second or more.")


class Choice(NamedTuple):
    moments: list[Moment]
    match_ids: list[int]  # Those that were searched.
    measure: str | None  # What they are ranked by.
    notes: list[str]


def _meaning(kind: str, typed: str, words: Mapping[str, str]) -> str:
    """Look a word up, whether it was typed in the plural or, for a third, by its first half."""
    word = slug(typed).replace("center", "centre")
    for form in (
        word,
        word.removesuffix("s"),
        word.removesuffix("es"),
        re.sub("ies$", "y", word),
        f"{word}-third",
    ):
        if form in words:
            return words[form]
    raise unknown(kind, typed, words)


def _within(zones: Names | None, end: str) -> str:
    tests = (_meaning("zone", zone, ZONES).format(x=f"{end}_x", y=f"{end}_y") for zone in as_list(zones))
    return f"({' and '.join(tests)})"


def _action_tests(typed: Names | None) -> str:
    spans = [re.fullmatch(r" *([0-9]{1,6})(?: *- *([0-9]{1,6}))? *", each) for each in as_list(typed)]
    if not all(spans):
        raise UsageError("--action takes an action_no, such as 210, or a span such as 210-218.")
    return " or ".join(
        f"action_no between {int(each[1])} and {int(each[2] or each[1])}" for each in spans if each
    )


def _tests(asked: ClipsRequest, types: list[str]) -> str:
    """Write the condition in SQL. It is made of our own words and of numbers, and holds nothing that was typed."""
    tests = [" or ".join(types), _action_tests(asked.action)]
    if asked.outcome:
        tests.append(_meaning("outcome", asked.outcome, OUTCOMES))
    if asked.zone:
        tests.append(_within(asked.zone, "start"))
    if asked.into:
        tests.append(f"{_within(asked.into, 'end')} and not {_within(asked.into, 'start')}")
    if asked.set_piece:
        tests.append(_meaning("set piece", asked.set_piece, SET_PIECES))
        if not types:  # A team's corners are those that it takes, and not those that it defends.
            tests.append("set_piece is null or team_id = restarting_id or type = 'shot'")
    if not any((*tests, asked.player, asked.by)):
        tests.append("type in ('shot', 'own_goal')")
    if asked.moves and not types:
        tests.append("in_possession or type = 'own_goal'")
    return " and ".join(f"({test})" for test in tests if test) or "true"


def _value(database: Database, asked: ClipsRequest) -> tuple[str | None, dict[str, str]]:
    """Return the name of the value that ranks, and the SQL for an action's and for a move's."""
    if asked.by is None:
        return None, {"value": "xt", "move_value": "total"}
    values = {name: f'"{name}"' for name in database.column(_NUMBERS)} | _DERIVED
    of_a_move = _OF_A_MOVE if asked.moves else ()
    name = slug(asked.by).replace("-", "_")
    if name in of_a_move:
        return name, {"value": "xt", "move_value": f"moves.{name}"}
    if name not in values:
        raise unknown("value", asked.by, [*values, *of_a_move])
    return name, {"value": values[name], "move_value": "total"}


def choose(database: Database, asked: ClipsRequest) -> Choice:
    """Find the moments, in order of rank or else of play."""
    leagues = find_leagues(database, as_list(asked.league))
    league = leagues[0] if len(leagues) == 1 else None
    latest = database.season(asked.season, league)  # Says so if no events are held.
    season = None if asked.season is None else latest
    named = [find_match(database, each, season) for each in as_list(asked.match)]
    if len(named) == 1 and not (league or season):  # Fewer people share a name within a season.
        [(league, season)] = run(
            database, "select league, season from matches where match_id = $id", id=named[0].match_id
        ).rows
    who = {
        "team_id": None if asked.team is None else find_team(database, asked.team, league, season),
        "opponent_id": None
        if asked.opponent is None
        else find_team(database, asked.opponent, league, season),
        "player_id": None if asked.player is None else find_player(database, asked.player, league, season),
    }
    ids = [each.match_id for each in named]
    fitting = run(database, read("clip_matches"), leagues=leagues, season=season, match_ids=ids, **who)
    match_ids = [match_id for (match_id,) in fitting.rows][: asked.last]
    if not match_ids:
        raise UsageError(
            "No match fits all that was named. Check the match, season, team, opponent and player."
        )

    types = [_meaning("type", each, TYPES) for each in as_list(asked.type)]
    measure, parts = _value(database, asked)
    found = "{{ clip_moves() }}" if asked.moves else "{{ clip_actions() }}"
    rows = run(
        database,
        render(_RANKING, found=found, tests=_tests(asked, types), **parts),
        match_ids=match_ids,
        period=asked.period,
        wants_goals=TYPES["own-goal"] not in types
        and (TYPES["goal"] in types or not (types or asked.player)),
        is_ranked=measure is not None,
        sign=-1 if asked.lowest else 1,
        limit=asked.limit or (RANKED if measure else MOST_MOMENTS + 1),
        **who,
    ).rows
    if len(rows) > MOST_MOMENTS:
        raise UsageError(
            f"Over {MOST_MOMENTS:,} moments fit. Choose fewer, or rank them with --by and --limit."
        )
    moments = [Moment._make((*row, measure)) for row in rows]
    return Choice(moments, match_ids, measure, [note for each in named for note in each.notes])
