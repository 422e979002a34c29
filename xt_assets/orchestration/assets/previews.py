"""What the Dagster UI shows beside the leaderboards: the first rows of `xt top`."""

import dagster as dg

from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.stages.markdown import markdown_table, markdown_text
from xt_resources.storage.home import Home


def leaders(home: Home) -> dict[str, dg.MetadataValue]:
    """For the latest season of each league."""
    with open_database(home) as database:
        leagues = database.column("select distinct league from leaderboards order by league")
        answers = {league: top(database, TopRequest(league=league, limit=5)) for league in leagues}
    return {
        league: dg.MetadataValue.md(
            f"{markdown_text(answer.caption)}\n\n"
            + markdown_table(answer.frame().select("rank", "player", "team", "minutes", "value"))
        )
        for league, answer in answers.items()
        if answer.records()
    }
