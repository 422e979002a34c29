"""A team's passing network: where its eleven stood, and what went between them."""

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.subjects import Subject


def network(database: Database, team: Subject) -> Answer:
    """`players` and `links` count completed open-play passes. Their `xt` is as in the rating `pass_xt`."""
    chosen = "team_id = $team_id and match_id in (select unnest($match_ids))"
    played = Matches(database, chosen, {"team_id": team.id, "match_ids": team.match_ids})
    sections = {
        name: Section("", played.rows(f"network_{name}", {"occasion": "0"}).without("occasion", "team_id"))
        for name in ("players", "links")
    }
    return Answer(team.caption(database), sections)
