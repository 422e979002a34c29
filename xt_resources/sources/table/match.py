"""A match from its rows."""

import re
from datetime import datetime

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.goals import IS_GOAL
from xt_resources.sources.placing import NO_DATE
from xt_resources.sources.table import pitch, words
from xt_resources.sources.table.events import is_spadl, read_events, settled
from xt_resources.sources.table.players import likely_slips, read_lineups, with_hidden_red_cards, with_players
from xt_resources.sources.table.sides import DATE, ID, LABEL, with_teams
from xt_resources.sources.table.store import RULES, MatchDetails, Stored
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.cells import Cells, as_id
from xt_resources.sources.tabular.dates import read_date
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import ACTION_TYPES, EVENT_TYPES, EVENTS

TYPE, TEAM = pl.col("type"), pl.col("team")


def _kickoff(rows: Cells, day_first: bool | None) -> datetime | None:
    text = rows.first(*DATE) or next(iter(re.findall(r"^\d{4}-\d\d-\d\d", rows.first(*LABEL) or "")), None)
    try:
        return read_date(text, day_first) if text else None
    except XtError as error:
        raise XtError(f"row {rows.rows[ROW][0]}: the date is {str(text)[:40]!r}, {error}") from error


def _score(rows: Cells, events: pl.DataFrame, teams: list[str], inferred: list[str]) -> list[int]:
    goals = events.filter(IS_GOAL)
    counted = [goals.filter((team == TEAM) == (TYPE == "shot")).height for team in teams]
    stated = [rows.whole(f"{side}_goals", f"{side}_score") for side in ("home", "away")]
    for each in stated:
        rows.fault(~each.is_between(0, 99), "which is not a number of goals", each)
    inferred += [flags.COUNTED_SCORE] * any(each.null_count() == len(rows) for each in stated)
    # The last, as the column may be a running score.
    return [max([*each.drop_nulls()] or [count]) for each, count in zip(stated, counted, strict=True)]


def _left_out(events: pl.DataFrame, teams: dict[str, str]) -> list[str]:
    actions = events.filter(TYPE.is_in(ACTION_TYPES))
    passes = actions.filter(TYPE == "pass")
    lacks = {
        "passes": passes.is_empty(),
        "failed passes": passes.height > 20 and passes["success"].all(),
        "shots": actions.filter(TYPE == "shot").is_empty(),
        "first half": 1 not in actions["period"],
        "second half": 2 not in actions["period"],
        **{f"actions of {name}": team not in actions["team"] for team, name in teams.items()},
    }
    lacking = [what for what, is_lacking in lacks.items() if is_lacking]
    is_lopsided = lacks["passes"] or lacks["failed passes"] or lacks["shots"]
    flag = f"it was coded in part, with no {' and no '.join(lacking)}" + f", {flags.NO_LESSON}" * is_lopsided
    return [flag] * bool(lacking)


def _in_order(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """Without a shoot-out. Two like rows may be two events, but not if all the rows come twice."""
    same = pl.struct(pl.exclude(ROW, "seconds", "length"))
    if events.height > 10 and events.select(same.is_duplicated().all()).item():
        events = events.filter(same.is_first_distinct())
        inferred.append("its rows were all repeated, and count once")
    events = events.filter(pl.col("period") <= 4).with_columns(
        pl.col("seconds").fill_null(pl.when(TYPE == "period_end").then("length").otherwise(0))
    )
    is_numbered = not events["order"].has_nulls() and events["order"].is_unique().all()
    return events.sort("period", "order" if is_numbered else "seconds", maintain_order=True)


def _neutral(events: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """With the substitutions that were worked out, and one whistle to end each period."""
    ends = (
        events.group_by("period")
        .agg(seconds=pl.col("length").first())
        .with_columns(type=pl.lit("period_end"), success=True)
    )
    played = events.filter(TYPE.is_in(EVENT_TYPES), TYPE != "period_end")
    played = played.with_columns(at=pl.col("seconds").cum_max().over("period"))
    bookings = events.filter(outcome="yellow_card").select(
        "period", "seconds", "team", "player", type=pl.lit("booking"), success=True
    )
    added = pl.concat([changes, bookings, ends], how="diagonal_relaxed").with_columns(at="seconds")
    every = pl.concat([played, added], how="diagonal_relaxed").sort("period", "at", maintain_order=True)
    every = every.rename({"team": "team_id", "player": "player_id"}).with_row_index("event_no", 1)
    return every.select(name for name in EVENTS.names if name in every.columns).with_columns(
        pl.col(pl.Float64).round(3)
    )


def from_rows(rows: Cells, file_name: str, day_first: bool | None) -> tuple[Stored, list[str]]:
    """Also gives advice for the user. Raises `XtError`, naming the bad rows, unless all are good."""
    inferred: list[str] = []
    events, teams = with_teams(rows, read_events(rows, inferred), inferred)
    (home_id, home), *others = teams.items()
    events = pitch.attacking_right(rows, events, home_id, is_spadl=is_spadl(rows))
    rows.check()
    if events.filter(TYPE.is_in([*ACTION_TYPES, "dribble"]), pl.col("period") <= 4).is_empty():
        raise XtError(f"it has no action on the ball, only rows such as {words.STARTER} or {words.OTHER}")
    ((away_id, away),) = others
    kickoff = _kickoff(rows, day_first)
    is_scored = pl.col("outcome").is_in(["success", "goal"]).fill_null(False)
    kicks = events.filter(TYPE == "shot", period=5).select("team", is_scored).rows()
    events = settled(with_players(_in_order(events, inferred), inferred), inferred)
    pitch.check_direction(events)
    if is_spadl(rows):
        events = with_hidden_red_cards(events, inferred)
    lineups, changes = read_lineups(events, inferred)
    if lineups["player_id"].is_duplicated().any():
        twice = lineups.filter(pl.col("player_id").is_duplicated())["player_id"][0]
        raise XtError(f"the player_id {twice[:40]} plays for both teams")
    home_goals, away_goals = _score(rows, events, list(teams), inferred)
    rows.check()
    about = MatchDetails(
        kickoff,
        home_id,
        home,
        away_id,
        away,
        home_goals,
        away_goals,
        given_id=next(iter(as_id(rows.text(*ID)).drop_nulls()), None),
        label=rows.first(*LABEL),
        file_name=file_name,
        inferred=list(dict.fromkeys([*_left_out(events, teams), *inferred, *[NO_DATE] * (not kickoff)])),
        kicks=kicks,
    )
    neutral = _neutral(events, changes)
    match = Stored(
        about, msgspec.Raw(neutral.write_json()), msgspec.Raw(lineups.write_json()), rows.given(), RULES
    )
    advice = [] if is_spadl(rows) else likely_slips(events)
    if pitch.ASSUMED_PITCH in inferred:
        advice.append(f"{pitch.ASSUMED_PITCH}. State yours in the columns pitch_length and pitch_width")
    return match, advice
