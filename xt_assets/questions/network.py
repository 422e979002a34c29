"""A team's passing network: where its eleven stood, and what went between them."""

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, run
from xt_assets.questions.subjects import Subject


def network(database: Database, team: Subject) -> Answer:
    """`players` and `links` count completed open-play passes. Their `xt` is as in the rating `pass_xt`."""
    sections = {
        name: Section("", run(database, read(f"network_{name}"), team_id=team.id, match_ids=team.match_ids))
        for name in ("players", "links")
    }
    return Answer(team.caption(database), sections)
