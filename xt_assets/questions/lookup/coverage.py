"""What an answer covers, from the matches that it really uses."""

from collections.abc import Sequence
from typing import Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, run


def held(database: Database, where: str = "true", **parameters: Any) -> list[Held]:
    """Of the matches with events that pass a condition in SQL on the columns of `matches`."""
    used = f"select league, season, kickoff from matches where {where}"
    return _held(database, used, "from coverage", parameters)


def held_of_seasons(database: Database, season: str | None = None, league: str | None = None) -> list[Held]:
    """All of a season, of a league, of both, or of the home."""
    where = "season = coalesce($season, season) and league = coalesce($league, league)"
    return held(database, where, season=season, league=league)


def held_of_matches(database: Database, match_ids: Sequence[int]) -> list[Held]:
    return held(database, "match_id in (select unnest($ids::bigint[]))", ids=list(match_ids))


def held_of_contexg(database: Database, source: str, season: str, leagues: Sequence[str]) -> list[Held]:
    """contexG may come from Understat, which has holdings of its own."""
    used = (
        "select league, season, kickoff from contexg_matches "
        "where source = $source and season = $season and list_contains($leagues, league)"
    )
    holdings = "from (from coverage union all by name from staging.understat_holdings) where source = $source"
    return _held(database, used, holdings, {"source": source, "season": season, "leagues": list(leagues)})


def held_of_understat(database: Database, where: str, **parameters: Any) -> list[Held]:
    """As `held`, of the matches that Understat has."""
    used = f"select league, season, kickoff from understat_matches where is_played and {where}"
    holdings = "select *, null::varchar[] as followed_teams from staging.understat_holdings"
    return _held(database, used, holdings, {**parameters, "source": "understat"})


def _held(database: Database, used: str, holdings: str, parameters: dict[str, Any]) -> list[Held]:
    rows = run(database, read("held", used=used, holdings=holdings), **parameters)
    # Understat brings its own xG, so it owes nothing to the models.
    models = "" if parameters.get("source") == "understat" else database.models_credit()
    return [Held(**record, models=models) for record in rows.records()]
