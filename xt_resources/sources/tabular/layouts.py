"""Telling from a table's header whose events it holds."""

import re
from collections.abc import Iterable
from functools import lru_cache

from xt_resources.text import slug

# What a column of one's own table may be called. The first is the name in the docs.
TEAM = ("team", "team_name", "team_id")
PLAYER = ("player", "nickname", "player_name", "player_id")
TYPE = ("type", "type_name", "event", "event_type", "action", "action_type", "type_id")
X = ("x", "start_x", "x1", "x_start")
Y = ("y", "start_y", "y1", "y_start")
CLOCK = ("minute", "min", "mins", "minutes", "time", "clock", "time_seconds", "seconds")
REQUIRED = (TEAM, PLAYER, TYPE, CLOCK, X, Y)

WHOSE = {
    "whoscored": "WhoScored's",
    "statsbomb": "StatsBomb's",
    "understat": "Understat's",
    "table": "one's own",
}


@lru_cache(2000)
def key(name: str) -> str:
    """The same for `end_x`, `endX` and `End X (m)`."""
    return slug(re.sub(r"\((m|s|min|sec|mm:ss)\)", "", name[:200])).replace("-", "")


def lacking(header: Iterable[str]) -> list[str]:
    """The columns that one's own table needs, and this has not."""
    keys = set(map(key, header))
    return [names[0] for names in REQUIRED if keys.isdisjoint(map(key, names))]


def is_of_frames(header: Iterable[str]) -> bool:
    """Tell whether a table has StatsBomb's 360 frames, with a row for each player or for each frame."""
    keys = set(map(key, header))
    has_players = {"teammate", "actor"} <= keys or {"eventuuid", "freezeframe"} <= keys
    return has_players and keys.isdisjoint({"playpattern", "playpatternname"})


def source_of(header: list[str]) -> str | None:
    """None if the row is no header. One that lacks a column or two still is, so that they can be named."""
    keys = set(map(key, header))
    if keys & {"playpattern", "playpatternname"} or is_of_frames(header):
        return "statsbomb"
    if "teamid" in keys and keys & {"qualifiers", "expandedminute", "satisfiedeventstypes"}:
        return "whoscored"
    # Without those, the site's own spelling of its keys gives it away.
    spelt = {name.strip(' "').split("/")[0] for name in header}
    if ("teamId" in spelt and spelt & {"eventId", "outcomeType", "qualifiers"}) or {
        "outcometype",
        "istouch",
    } <= keys:
        return "whoscored"
    if {"id", "eventid", "teamid", "playerid", "endx"} <= keys and keys.isdisjoint({"team", "player"}):
        return "whoscored"
    if (
        {"xg", "result", "situation"} <= keys
        and keys & {"hteam", "lastaction", "playerassisted"}
        and lacking(header)
    ):
        return "understat"
    return "table" if len(lacking(header)) <= 2 else None
