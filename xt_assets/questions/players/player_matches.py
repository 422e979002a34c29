"""The matches that players played, and what they add up to by season and by club."""

from collections.abc import Sequence

from xt_assets.questions.answer import Section
from xt_assets.questions.database import Database
from xt_assets.questions.players.player_seasons import ONE_PLAYER, Season, keys_of
from xt_assets.questions.queries import read, run

_HEADINGS = {"totals": "Totals", "clubs": "Clubs", "matches": "Matches", "passing": "Passing by third"}


def section_sql(section: str, chosen: str) -> str:
    """For the players and seasons that pass a condition in SQL."""
    if section == "clubs":
        return read("player_totals", chosen=chosen, club="league, team_id, min(team) as team,")
    return read(f"player_{section}", chosen=chosen, club="")


def played_in(database: Database, seasons: Sequence[Season]) -> dict[str, Section]:
    """One player's `totals` by season, `clubs` by season and club, `matches`, and `passing` by third."""
    chosen = {"player_id": seasons[0]["player_id"], "keys": keys_of(seasons)}
    return {
        name: Section(heading, run(database, section_sql(name, ONE_PLAYER), **chosen))
        for name, heading in _HEADINGS.items()
    }
