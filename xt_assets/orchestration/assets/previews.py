"""The top players that the Dagster UI shows, which are the first rows of `xt top`."""

import dagster as dg

from xt_assets.orchestration.history.record import Record
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.stages.markdown import markdown_table, markdown_text
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home

_RATINGS = dg.AssetKey("player_ratings")


def _top_players(database: Database, partition: Partition) -> dg.MetadataValue:
    answer = top(database, TopRequest(league=partition.league, season=partition.season, limit=5))
    if not answer.records():
        return dg.MetadataValue.md("No player has enough minutes to be ranked yet.")
    table = markdown_table(answer.frame().select("rank", "player", "team", "minutes", "value"))
    return dg.MetadataValue.md(f"{markdown_text(answer.caption)}\n\n{table}")


def show_leaders(record: Record, home: Home) -> dict[str, dg.MetadataValue]:
    """Put each league-season's top players on its page of `player_ratings`, and return each league's latest."""
    by_league = {}
    with open_database(home) as database:
        changed = database.column("from staging.changed_seasons")
        rated = database.query("select distinct league, season from player_ratings order by all").rows
        latest = dict(rated)
        for each in (Partition(*row) for row in rated):
            is_due = each.season in changed or not record.is_annotated(_RATINGS, each)
            if is_due or each.season == latest[each.league]:
                by_league[each.league] = _top_players(database, each)
            if is_due:
                record.annotated(_RATINGS, each, {"top players": by_league[each.league]})
    return by_league
