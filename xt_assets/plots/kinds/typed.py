"""Arguments that several kinds take."""

from collections.abc import Sequence

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match, is_player_or_team
from xt_assets.questions.lookup.subjects import Named, Subject, find_subject
from xt_resources.errors import UsageError


def one_match(
    database: Database, match: Named | None, season: str | None
) -> tuple[int | None, Sequence[str]]:
    return (None, ()) if match is None else find_match(database, match, season)


def listed(typed: str | int | Sequence[str | int] | None) -> list[str]:
    if typed is None:
        return []
    return [str(typed)] if isinstance(typed, str | int) else list(map(str, typed))


def check_limit(limit: int, most: int) -> None:
    if not 1 <= limit <= most:
        raise UsageError(f"--limit must be from 1 to {most}.")


def player_or_team(
    database: Database,
    name: Named | None,
    player: str | int | None,
    team: str | int | None,
    league: str | None,
    season: str | None,
    match_id: int | None = None,
) -> Subject:
    """From a name that could be either's, or from `--player` or `--team`."""
    given = {"": " ".join(listed(name)) or None, "player": player, "team": team}
    if sum(each is not None for each in given.values()) != 1:
        raise UsageError("Give one name: on its own, or with --player or --team.")
    [(option, typed)] = ((option, str(each)) for option, each in given.items() if each is not None)
    is_team = (option or is_player_or_team(database, typed)) == "team"
    return find_subject(database, "team" if is_team else "player", typed, league, season, match_id)
