"""Players and teams, as people know them."""

import re
from functools import lru_cache
from typing import Any

import msgspec
import polars as pl

from xt_resources.sources.player_facts import listed_foot, listed_height

ROLES = {"GK": "goalkeeper", "DF": "defender", "MD": "midfielder", "FW": "forward"}


def unescape(name: object) -> str | None:
    """Names are escaped twice, and a few hold a soft hyphen."""
    if not isinstance(name, str):
        return None
    name = re.sub(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), name)
    return " ".join(name.replace("\xad", "").split()) or None


def known_as(player: dict[str, Any]) -> str | None:
    """`K. De Bruyne` is Kevin De Bruyne. `D. Alli` stays, as his first name is Bamidele."""
    short, first = unescape(player.get("shortName")), unescape(player.get("firstName"))
    if short and first and short.startswith(f"{first[0]}. "):
        return first.split()[0] + short[2:]
    return short


def full_name(player: dict[str, Any]) -> str | None:
    names = (unescape(player.get(f"{part}Name")) for part in ("first", "middle", "last"))
    return " ".join(filter(None, names)) or None


def listed_facts(player: dict[str, Any]) -> tuple[str | None, int | None, str | None]:
    """Return the player's foot, height and passport's country."""
    passport = player.get("passportArea")
    country = unescape(passport.get("name")) if isinstance(passport, dict) else None
    return listed_foot(player.get("foot")), listed_height(player.get("height")), country


@lru_cache(1)  # Every competition has a copy of the same list.
def players(content: bytes) -> pl.DataFrame:
    rows = {
        player["wyId"]: (
            player["wyId"],
            known_as(player),
            full_name(player),
            ROLES.get(str(role.get("code2"))) if isinstance(role := player.get("role"), dict) else None,
            str(player.get("birthDate")),
            *listed_facts(player),
        )
        for player in msgspec.json.decode(content)
    }
    schema = {"player_id": pl.Int64} | dict.fromkeys(
        ("player", "full_name", "position", "birth_date"), pl.String
    )
    facts = {"foot": pl.String, "height": pl.Int32, "nationality": pl.String}
    return pl.DataFrame(list(rows.values()), {**schema, **facts}, orient="row").with_columns(
        pl.col("birth_date").str.to_date("%Y-%m-%d", strict=False)
    )


def teams(content: bytes) -> dict[int, str | None]:
    return {team["wyId"]: unescape(team.get("name")) for team in msgspec.json.decode(content)}
