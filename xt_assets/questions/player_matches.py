"""The matches that players played, and what they add up to by season and by club."""

from collections.abc import Sequence

from xt_assets.questions.answer import Section
from xt_assets.questions.database import Database
from xt_assets.questions.player_seasons import Season, keys_of
from xt_assets.questions.queries import read, run

_HEADINGS = {"totals": "Totals", "clubs": "Clubs", "matches": "Matches", "passing": "Passing by third"}
_ONE_PLAYER = "player_id = $player_id and list_contains(string_split($keys, ','), season || ranked_with)"


def _sql(section: str, chosen: str) -> str:
    if section == "clubs":
        return read("player_totals", chosen=chosen, club="league, team_id, min(team) as team,")
    return read(f"player_{section}", chosen=chosen, club="")


def played_in(database: Database, seasons: Sequence[Season]) -> dict[str, Section]:
    """One player's `totals` by season, `clubs` by season and club, `matches`, and `passing` by third."""
    chosen = {"player_id": seasons[0]["player_id"], "keys": keys_of(seasons)}
    return {
        name: Section(heading, run(database, _sql(name, _ONE_PLAYER), **chosen))
        for name, heading in _HEADINGS.items()
    }
