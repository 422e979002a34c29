"""Estimates as they would be in another league."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.questions.leagues import TOO_FEW, find_compared_league
from xt_assets.questions.queries import read
from xt_resources.errors import UsageError, XtError


@contextmanager
def translated(database: Database, typed: str | None) -> Iterator[str | None]:
    """Gives the league that was meant. Meanwhile `player_estimates` is in that league's terms, and lacks the players
    who cannot be put in them. With no league, nothing changes."""
    league = None if typed is None else find_compared_league(database, typed)
    if league is None or database.column("select getvariable('in_league')") == [league]:
        yield league
        return
    database.query("set variable in_league = $league", {"league": league})
    database.query(f"create temporary view player_estimates as {read('estimates_in_league')}")
    try:
        yield league
    finally:
        database.query("drop view temp.player_estimates; reset variable in_league")


def _unlinked(database: Database, in_league: str, leagues: Iterable[str]) -> dict[str, bool]:
    """The leagues with players who cannot be translated, and whether those are only its keepers."""
    linked = database.query(
        "select distinct league, is_keepers from league_translations where in_league = $league",
        {"league": in_league},
    ).rows
    leagues = sorted({find_compared_league(database, league) for league in leagues})
    return {
        league: (league, False) in linked
        for league in leagues
        if (league, False) not in linked or (league, True) not in linked
    }


def translation_notes(database: Database, in_league: str | None, leagues: Iterable[str]) -> list[str]:
    """For a list of these leagues' players."""
    if in_league is None:
        return []
    unlinked = _unlinked(database, in_league, leagues)
    whose = ", ".join(
        f"the {'keepers' if keepers else 'players'} of {each}" for each, keepers in unlinked.items()
    )
    notes = [f"Estimates are as in {in_league}, with the doubt about each league's strength. See xt leagues."]
    return notes + [f"Left out, as too few have moved to put them in its terms: {whose}. {TOO_FEW}"] * bool(
        whose
    )


def check_translated(database: Database, in_league: str | None, seasons: Iterable[Mapping[str, Any]]) -> None:
    """For players who were asked for by name, and so cannot just be left out."""
    for each in seasons if in_league else ():
        if each["ranked_with"] != "leagues":
            raise UsageError(
                f"{each['ranked_with']} is a tournament, which cannot be put in a league's terms."
            )
        if not database.column(
            "from player_estimates where (player_id, season) = ($player_id, $season) limit 1",
            {name: each[name] for name in ("player_id", "season")},
        ):
            raise XtError(
                f"Too few {'keepers' if each['role'] == 'goalkeeper' else 'players'} have moved between "
                f"{each['league']} and {in_league} to say what {each['player']} would do there. {TOO_FEW}"
            )
