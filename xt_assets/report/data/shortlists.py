"""What a shortlist needs beyond the leaderboards' figures, and the facts about players that may be shown."""

from collections.abc import Iterator

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.facts import in_words, public_facts
from xt_assets.questions.queries import read
from xt_assets.report.parts import HOME, Data, PartScope, part

_PLAYED = (
    "select distinct player_id from player_seasons where season = coalesce($season, season) order by all"
)


@part(HOME)
def facts(database: Database, scope: PartScope) -> Iterator[Data]:
    """Each season has its own, as a market value changes. A list that spans seasons has the `latest`."""
    seasons = database.column("select distinct season from player_seasons")
    for season in [*seasons, None] if scope.has_events else ():
        known, ids = public_facts(database, season), database.column(_PLAYED, {"season": season})
        columns = []
        for fact, kind in known.kinds.items():
            values = [known.of(each, fact) for each in ids]
            words = [in_words(kind, each) for each in values] if kind in ("number", "money") else None
            columns.append({"fact": fact, "kind": kind, "values": values, "words": words})
        learnt = sorted(known.learnt_feet.intersection(ids))
        yield Data(f"facts/{season or 'latest'}", {"ids": ids, "columns": columns, "learnt_feet": learnt})


@part(HOME)
def latest_teams(database: Database, scope: PartScope) -> Iterator[Data]:
    if scope.has_events:
        yield Data("board/latest", dict(sorted(database.query(read("latest_teams")).rows)))
