"""From a league-season in `raw/` to Understat's tables."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import unescape
from typing import Any, Literal, NamedTuple

import polars as pl

from xt_resources.frames import polars_schema
from xt_resources.ids import number_of
from xt_resources.sources.understat.replies import (
    Appearance,
    LeagueReply,
    MatchReply,
    TeamMatch,
    UnderstatFixture,
    UnderstatTeam,
    decode,
)
from xt_resources.sources.understat.store import UnderstatStore
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH, REJECTED_MATCHES
from xt_resources.tables.schema import Table
from xt_resources.tables.understat import (
    UNDERSTAT_APPEARANCES,
    UNDERSTAT_MATCHES,
    UNDERSTAT_PLAYERS,
    UNDERSTAT_SHOTS,
)

SIDES: dict[Literal["h", "a"], str] = {"h": "home", "a": "away"}
SITUATIONS = {
    "OpenPlay": "open_play",
    "FromCorner": "set_piece",
    "SetPiece": "set_piece",
    "DirectFreekick": "set_piece",
    "Penalty": "penalty",
}
RESULTS = {
    "Goal": "goal",
    "SavedShot": "saved",
    "BlockedShot": "blocked",
    "MissedShots": "off_target",
    "ShotOnPost": "off_target",
    "OwnGoal": "own_goal",
}
NO_SHOTS = "its shots are not held"
NO_DEEP = "its deep completions or PPDA are not held"


class UnderstatReading(NamedTuple):
    matches: pl.DataFrame
    shots: pl.DataFrame
    appearances: pl.DataFrame
    players: pl.DataFrame
    left_out: pl.DataFrame  # As `rejected_matches`.
    notes: list[str]


def _frame(table: Table, rows: Sequence[Any]) -> pl.DataFrame:
    frame = pl.DataFrame(rows, schema=polars_schema(table), orient="row")
    # Names can hold HTML entities.
    names = [name for name in ("player", "team", "home_team", "away_team") if name in frame.columns]
    return frame.with_columns(
        pl.col(name).replace({text: unescape(text) for text in frame[name].drop_nulls().unique()})
        for name in names
    )


def _is_played(fixture: UnderstatFixture) -> bool:
    return fixture.is_result and None not in map(fixture.goals.get, SIDES)


def _team(match: MatchReply, side: Literal["h", "a"], name: str, known: dict[str, int]) -> UnderstatTeam:
    """Return a side of a match that no list has. A table of shots has no ids, so one may be made from the name."""
    roster = match.roster_of(side)
    return UnderstatTeam(
        roster[0].team_id if roster else known.get(name, number_of(f"understat {unescape(name)}")), name
    )


def _own_result(
    match_id: int, match: MatchReply, listed: UnderstatFixture | None, known: dict[str, int]
) -> UnderstatFixture | None:
    """What a match's file says of it, for when the fixture list is older or is not held."""
    if (info := match.match_info) and match.any_shot:
        home, away = UnderstatTeam(info.h, info.team_h), UnderstatTeam(info.a, info.team_a)
        goals = {"h": info.h_goals, "a": info.a_goals}
        return UnderstatFixture(
            match_id, True, home, away, info.date, goals, {"h": info.h_xg, "a": info.a_xg}
        )
    if not ((shot := match.any_shot) and shot.date):
        return listed
    if listed:
        home, away = listed.h, listed.a
    elif shot.h_team and shot.a_team:
        home, away = _team(match, "h", shot.h_team, known), _team(match, "a", shot.a_team, known)
    else:
        return None
    return UnderstatFixture(match_id, True, home, away, shot.date, {"h": shot.h_goals, "a": shot.a_goals})


def _deep_and_ppda(
    history: TeamMatch | None, match: MatchReply, side: str
) -> tuple[int | None, float | None]:
    if history is None:
        return getattr(match.match_info, f"{side}_deep", None), getattr(
            match.match_info, f"{side}_ppda", None
        )
    passes, actions = (dict(history.ppda or {}).get(count) for count in ("att", "def"))
    return history.deep, passes / max(actions, 1) if passes and actions is not None else None


def _flag(result: UnderstatFixture, match: MatchReply, has_deep: bool) -> str | None:
    flags = [] if has_deep else [NO_DEEP]
    if not match.any_shot:
        return "; ".join([NO_SHOTS, *flags])
    home, away = ([shot.result for shot in match.shots_of(side)] for side in SIDES)
    # An own goal is listed under the side that conceded it.
    made = f"{home.count('Goal') + away.count('OwnGoal')}-{away.count('Goal') + home.count('OwnGoal')}"
    if made != (score := f"{result.goals['h']}-{result.goals['a']}"):
        flags.append(f"its shots add up to {made}, but the score was {score}")
    if repeats := sum(map(len, dict(match.shots).values())) - len(home) - len(away):
        flags.append(f"repeated shots were dropped ({repeats})")
    return "; ".join(flags) or None


def _match_row(
    fixture: UnderstatFixture, match: MatchReply, histories: dict[Any, TeamMatch]
) -> dict[str, Any]:
    row = {"match_id": fixture.id, "kickoff": fixture.kickoff, "is_played": _is_played(fixture)}
    has_deep = True
    for side, name in SIDES.items():
        team, xg = getattr(fixture, side), fixture.xg.get(side)
        row |= {f"{name}_team_id": team.id, f"{name}_team": team.title}
        if row["is_played"]:
            if xg is None and match.any_shot:
                xg = sum(shot.xg for shot in match.shots_of(side))
            deep, ppda = _deep_and_ppda(histories.get((team.id, fixture.kickoff)), match, side)
            has_deep = has_deep and None not in (deep, ppda)
            values = {"goals": fixture.goals[side], "xg": xg, "deep": deep, "ppda": ppda}
            row |= {f"{name}_{key}": value for key, value in values.items()}
    flag = _flag(fixture, match, has_deep) if row["is_played"] else None
    return row | {"has_shots": match.any_shot is not None, "flag": flag}


def _shot_rows(fixture: UnderstatFixture, match: MatchReply) -> list[tuple[Any, ...]]:
    teams = {"h": fixture.h.id, "a": fixture.a.id}
    return [
        (fixture.id, 0, s.minute, teams[side], s.player_id, s.player, s.x, s.y, s.xg, s.situation, s.result)
        for side in SIDES
        for s in match.shots_of(side)
    ]


def _sent_off_minute(player: Appearance, roster: dict[int, Appearance]) -> int | None:
    """A card has no minute, but the time played ends with it. One shown on the bench costs no player."""
    if not player.red_card or player.roster_in:
        return None
    minute, earlier = player.time, dict(roster)
    while replaced := earlier.pop(player.roster_out, None):
        minute, player = minute + replaced.time, replaced
    return minute


def _appearance_rows(fixture: UnderstatFixture, match: MatchReply) -> Iterator[tuple[Any, ...]]:
    for side in SIDES:
        team_id, roster = getattr(fixture, side).id, {player.id: player for player in match.roster_of(side)}
        for p in roster.values():
            sent_off = _sent_off_minute(p, roster)
            yield fixture.id, team_id, p.player_id, p.player, p.time, sent_off, p.xg_chain, p.xg_buildup


def _notes(matches: list[dict[str, Any]], left_out: dict[int, str], damage: list[str]) -> list[str]:
    """A line for each fault, however many matches share it."""
    faults = defaultdict(list)
    for match in matches:
        if match["flag"]:
            faults[f"kept and flagged: {match['flag']}"].append(str(match["match_id"]))
    for match_id, reason in left_out.items():
        faults[f"left out: {reason}"].append(str(match_id))
    notes = [
        f"Understat match {ids[0]} is {fault}."
        + (
            f" So are {len(ids) - 1} more: {', '.join(ids[1:6])}{'...' if ids[6:] else '.'}"
            if ids[1:]
            else ""
        )
        for fault, ids in faults.items()
    ]
    return [
        *(f"Understat: {cause}, and then delete any damaged file that remains." for cause in damage),
        *notes,
    ]


def read(store: UnderstatStore) -> UnderstatReading:
    league, held = store.league() or LeagueReply([]), store.matches()
    listed, histories = {fixture.id: fixture for fixture in league.dates} | league.results, league.histories
    matches, shots, appearances, left_out = [], [], list[Any](), {}
    replies = {match_id: decode(reply, MatchReply) for match_id, reply in held.items()}
    known = {team.title: team.id for fixture in league.dates for team in (fixture.h, fixture.a)}
    for match in replies.values():
        if shot := match.any_shot:
            named = zip((shot.h_team, shot.a_team), map(match.roster_of, SIDES), strict=True)
            known |= {name: roster[0].team_id for name, roster in named if name and roster}
    for match_id in sorted(listed.keys() | held.keys()):
        fixture, match = listed.get(match_id), replies.get(match_id, MatchReply(()))
        if not (fixture and _is_played(fixture)):
            fixture = _own_result(match_id, match, fixture, known)
        if fixture is None:
            left_out[match_id] = "no fixture list held has it, so its teams are not known"
        elif fixture.h.id == fixture.a.id:
            left_out[match_id] = "it has the same team on both sides"
        elif fixture.is_result and not _is_played(fixture):
            left_out[match_id] = "it is shown as played, but has no score"
        elif fixture.is_result and not match.any_shot and None in map(fixture.xg.get, SIDES):
            left_out[match_id] = "it has neither shots nor xG"
        else:
            matches.append(_match_row(fixture, match, histories))
            shots += _shot_rows(fixture, match)
            appearances += _appearance_rows(fixture, match)
    players = [
        (p.id, p.player_name, p.team_title, p.time, p.xg, p.xg_chain, p.xg_buildup) for p in league.players
    ]
    return UnderstatReading(
        _frame(UNDERSTAT_MATCHES, matches),
        _frame(UNDERSTAT_SHOTS, shots).with_columns(
            pl.col("x") * PITCH_LENGTH,
            pl.col("y") * PITCH_WIDTH,
            pl.col("situation").replace_strict(SITUATIONS),
            pl.col("result").replace_strict(RESULTS),
            shot_no=pl.col("minute").rank("ordinal").over("match_id"),
        ),
        _frame(UNDERSTAT_APPEARANCES, appearances).unique(UNDERSTAT_APPEARANCES.key, keep="first"),
        _frame(UNDERSTAT_PLAYERS, players).unique(UNDERSTAT_PLAYERS.key, keep="first"),
        _frame(REJECTED_MATCHES, list(left_out.items())),
        _notes(matches, left_out, store.damage),
    )
