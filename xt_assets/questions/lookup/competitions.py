"""What a source offers."""

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Rows
from xt_resources.storage.home import Home


def competitions(home: Home, source: str) -> Answer:
    """May use the network."""
    from xt_resources.sources.contract import get_source

    provider = get_source(source)
    held = set(home.create().raw(provider.name).partitions())
    offered = [
        (*each, "tournament" if home.settings.is_tournament(each.league) else "league", each in held)
        for each in provider.catalogue(home)
    ]
    rows = Rows(["league", "season", "kind", "held"], offered, ["VARCHAR", "VARCHAR", "VARCHAR", "BOOLEAN"])
    caption = Caption("", also_credits=[provider.credit])
    return Answer(caption, {"competitions": Section("", rows)})
