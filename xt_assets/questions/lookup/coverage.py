"""What an answer covers, from the matches that it really uses."""

from collections.abc import Sequence
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, run


def held(
    database: Database, where: str = "true", has_events: bool = True, /, **parameters: Any
) -> list[Held]:
    """Return what is covered by the matches that pass a condition in SQL on the columns of `all_matches`."""
    used = f"from all_matches where has_events = $has_events and ({where})"
    return _held(database, used, parameters | {"has_events": has_events})


def held_of_seasons(database: Database, season: str | None = None, league: str | None = None) -> list[Held]:
    """Return what is covered by all of a season, of a league, of both, or of the home."""
    where = "season = coalesce($season, season) and league = coalesce($league, league)"
    return held(database, where, season=season, league=league)


def held_of_matches(database: Database, match_ids: Sequence[int], has_events: bool = True) -> list[Held]:
    return held(database, "match_id in (select unnest($ids::bigint[]))", has_events, ids=list(match_ids))


def matrix_of_matches(database: Database, match_ids: Sequence[int]) -> str | None:
    """Name the matrix, or the matrices, that valued the actions of these matches."""
    matrices = database.column(
        "select distinct matrix_id from team_match_ratings "
        "where match_id in (select unnest($ids::bigint[])) order by all",
        {"ids": list(match_ids)},
    )
    return " or ".join(filter(None, matrices)) or None


def held_of_contexg(database: Database, source: str, season: str, leagues: Sequence[str]) -> list[Held]:
    used = (
        "from contexg_matches where source = $source and season = $season and list_contains($leagues, league)"
    )
    return _held(database, used, {"source": source, "season": season, "leagues": list(leagues)})


def _held(database: Database, used: str, parameters: dict[str, Any]) -> list[Held]:
    # A source without events brings its own xG, so it owes nothing to the models.
    records = run(database, read("held", used=used), **parameters).records()
    models = [database.models_credit() if record.pop("has_events") else "" for record in records]
    return [Held(**record, models=credit) for record, credit in zip(records, models, strict=True)]
