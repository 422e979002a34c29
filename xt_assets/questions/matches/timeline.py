"""How a match's threat and chances built up."""

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.subjects import match_caption, read_match
from xt_assets.questions.matrices.surfaces import rated_moves


def timeline(database: Database, match_id: int) -> Answer:
    """The `xt` and `xg` of its `moments` add up to each team's ratings. `clock` says where the minutes fall."""
    match, one = read_match(database, match_id), Matches.one(database, match_id)
    sections = {
        name: Section("", one.rows(f"timeline_{name}").without("match_id")) for name in ("moments", "clock")
    }
    about = match | {"rated_moves": rated_moves(database, match["matrix_id"])}
    return Answer(match_caption(database, match), sections, about)
