"""A match from its rows."""

import re
from datetime import datetime

import msgspec
import polars as pl

from xt_resources.errors import XtError, nearest
from xt_resources.sources.placing import NO_DATE
from xt_resources.sources.table import pitch, words
from xt_resources.sources.table.events import id_of_name, is_spadl, read_events, read_names, settled
from xt_resources.sources.table.players import likely_slips, read_lineups, with_players
from xt_resources.sources.table.store import About, Stored, sketch
from xt_resources.sources.tabular import flags, layouts
from xt_resources.sources.tabular.cells import Cells, as_id, word_key
from xt_resources.sources.tabular.dates import read_date
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import ACTION_TYPES, EVENT_TYPES, EVENTS

ID = ("match_id", "game_id")
LABEL = ("match", "game", *ID)
DATE = ("date", "match_date", "game_date", "kickoff")
HOME = ("home_team", "home", "home_team_name")
AWAY = ("away_team", "away", "away_team_name", "opponent")

TYPE, TEAM = pl.col("type"), pl.col("team")


def _with_teams(
    rows: Cells, events: pl.DataFrame, inferred: list[str]
) -> tuple[pl.DataFrame, dict[str, str]]:
    """Gives each event its `team`. The names are by id, with the home team's first."""
    home, away = (next(iter(read_names(rows, *side).drop_nulls()), None) for side in (HOME, AWAY))
    stated = {"home": home, "away": away, "opponent": away}
    pairs = (
        events.group_by("team_name", "team", maintain_order=True)
        .len()
        .sort("len", descending=True, maintain_order=True)
    )
    teams: dict[str, str] = {}
    ids = {}
    for typed, given, _ in pairs.rows():
        if name := stated.get(word_key(typed or "")) or typed or (given and f"Team {given}"):
            ids[typed] = given or id_of_name(name)
            teams.setdefault(ids[typed], name)
    ids.pop(None, None)
    events = events.with_columns(
        team=pl.coalesce(
            "team", pl.col("team_name").replace_strict(ids, default=None, return_dtype=pl.String)
        )
    )

    def known(name: str | None) -> str | None:
        return name and next(
            (each for each in teams if word_key(teams[each]) == word_key(name)), id_of_name(name)
        )

    sides = {known(name): name for name in (home, away) if name} if ids else {}
    # Where the match's teams are not stated, they are the two with the most rows.
    in_order = [each for each in events["team"].drop_nulls().unique(maintain_order=True) if each not in sides]
    others = set([each for each in teams if each not in sides][: 2 - len(sides)])
    playing = {str(each): name for each, name in sides.items()} | {
        each: teams[each] for each in in_order if each in others
    }
    hint = (
        ""
        if len(sides) == 2
        else " If the file holds several matches, give each its date, home_team and away_team."
    )
    for stranger in list(set(teams) - set(playing))[:5]:
        name = teams[stranger][:40]
        cause = f"its team is {name!r}, which is not playing. {nearest(name, playing.values())}{hint}"
        rows.fault(events["team"] == stranger, cause.rstrip("."))
    if len(playing) < 2:
        playing[id_of_name("Opponent", *playing)] = "Opponent"
    first = known(home) if ids else None
    first = first or next(iter(as_id(rows.text("home_team_id")).drop_nulls()), None)
    first = first or (pitch.spadl_home_team(events) if is_spadl(rows) else None)
    if first not in playing:
        first = next(each for each in playing if each not in sides)
        inferred += [flags.GUESSED_HOME] * (not rows.first(*AWAY[:-1]))
    return events, dict(sorted(playing.items(), key=lambda team: team[0] != first))


def _kickoff(rows: Cells, day_first: bool | None) -> datetime | None:
    text = rows.first(*DATE) or next(iter(re.findall(r"^\d{4}-\d\d-\d\d", rows.first(*LABEL) or "")), None)
    try:
        return read_date(text, day_first) if text else None
    except XtError as error:
        raise XtError(f"row {rows.rows[ROW][0]}: the date is {str(text)[:40]!r}, {error}") from error


def _score(rows: Cells, events: pl.DataFrame, teams: list[str], inferred: list[str]) -> list[int]:
    goals = events.filter(((TYPE == "shot") & pl.col("success")) | (TYPE == "own_goal"))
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
    added = pl.concat([changes, ends], how="diagonal_relaxed").with_columns(at="seconds")
    every = pl.concat([played, added], how="diagonal_relaxed").sort("period", "at", maintain_order=True)
    every = every.rename({"team": "team_id", "player": "player_id"}).with_row_index("event_no", 1)
    return every.select(name for name in EVENTS.names if name in every.columns).with_columns(
        pl.col(pl.Float64).round(3)
    )


def from_rows(rows: Cells, file_name: str, day_first: bool | None) -> tuple[Stored, list[str]]:
    """Also gives advice for the user. Raises `XtError`, naming the bad rows, unless all are good."""
    inferred: list[str] = []
    events, teams = _with_teams(rows, read_events(rows, inferred), inferred)
    (home_id, home), *others = teams.items()
    drawn = events.select("type", "clock", typed=rows.number(*layouts.X).round(1))
    events = pitch.attacking_right(rows, events, home_id, is_spadl=is_spadl(rows))
    rows.check()
    if events.filter(TYPE.is_in([*ACTION_TYPES, "dribble"]), pl.col("period") <= 4).is_empty():
        raise XtError(f"it has no action on the ball, only rows such as {words.STARTER} or {words.OTHER}")
    ((away_id, away),) = others
    kickoff = _kickoff(rows, day_first)
    events = settled(with_players(_in_order(events, inferred)), inferred)
    pitch.check_direction(events)
    lineups, changes = read_lineups(events, inferred)
    if lineups["player_id"].is_duplicated().any():
        twice = lineups.filter(pl.col("player_id").is_duplicated())["player_id"][0]
        raise XtError(f"the player_id {twice[:40]} plays for both teams")
    home_goals, away_goals = _score(rows, events, list(teams), inferred)
    rows.check()
    about = About(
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
        sketch=sketch(drawn.rows()),
    )
    neutral = _neutral(events, changes)
    match = Stored(about, msgspec.Raw(neutral.write_json()), msgspec.Raw(lineups.write_json()), rows.given())
    advice = [] if is_spadl(rows) else likely_slips(events)
    if pitch.ASSUMED_PITCH in inferred:
        advice.append(f"{pitch.ASSUMED_PITCH}. State yours in the columns pitch_length and pitch_width")
    return match, advice
