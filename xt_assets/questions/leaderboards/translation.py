"""Estimates as they would be in another league."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database
from xt_assets.questions.leaderboards.leagues import TOO_FEW, find_compared_league
from xt_assets.questions.queries import read
from xt_resources.errors import XtError

# Or a player who cannot be translated would be ranked by what was observed.
_PROFILES = "from xt.main.player_profiles semi join player_estimates using (season, ranked_with, player_id)"


@contextmanager
def translated(database: Database, typed: str | None) -> Iterator[str | None]:
    """Gives the league that was meant. Meanwhile `player_estimates` is in that league's terms, and it and
    `player_profiles` lack the players who cannot be put in them. With no league, nothing changes."""
    if typed is None:
        yield None
        return
    league = find_compared_league(database, typed)
    database.query("set variable in_league = $league", {"league": league})
    database.query(f"create temporary view player_estimates as {read('estimates_in_league')}")
    database.query(f"create temporary view player_profiles as {_PROFILES}")
    try:
        yield league
    finally:
        database.query("drop view temp.player_profiles; drop view temp.player_estimates")


def translation_notes(
    database: Database, in_league: str | None, held: Iterable[Held], roles: Sequence[str] = ()
) -> list[str]:
    """For a list of the players of these leagues and roles, or of any role."""
    if in_league is None:
        return []
    linked = database.query(
        "select distinct league, is_keepers from league_translations where in_league = $league",
        {"league": in_league},
    ).rows
    kinds = {role == "goalkeeper" for role in roles} or {False, True}
    leagues = sorted({find_compared_league(database, each.league) for each in held})
    unlinked = {league: {kind for kind in kinds if (league, kind) not in linked} for league in leagues}
    whose = ", ".join(
        f"the {'players' if len(lacks) > 1 else 'keepers' if True in lacks else 'outfield players'} of {league}"
        for league, lacks in unlinked.items()
        if lacks
    )
    return [
        f"Estimates are as in {in_league}, with the doubt about each league's strength. See xt leagues.",
        *[f"Left out, as too few have moved between the leagues: {whose}. {TOO_FEW}"] * bool(whose),
    ]


def check_translated(database: Database, in_league: str | None, seasons: Iterable[Mapping[str, Any]]) -> None:
    """For players who were asked for by name, and so cannot just be left out."""
    for each in seasons if in_league else ():
        if each["ranked_with"] != "leagues":
            find_compared_league(database, each["ranked_with"])
        if not database.column(
            "from player_estimates where player_id = $player_id and season = $season limit 1",
            {name: each[name] for name in ("player_id", "season")},
        ):
            raise XtError(
                f"Too few {'keepers' if each['role'] == 'goalkeeper' else 'players'} have moved between "
                f"{each['league']} and {in_league} to say what {each['player']} would do there. {TOO_FEW}"
            )


def only_translated(
    database: Database, in_league: str | None, players: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    if in_league is None:
        return players
    known = set(database.query("select distinct season, player_id from player_estimates").rows)
    return [each for each in players if (each["season"], each["player_id"]) in known]
