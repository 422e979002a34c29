"""A team's passing network: where its eleven stood, and what went between them."""

from collections.abc import Mapping

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.subjects import Subject


def network_sections(
    played: Matches, count: int, parts: Mapping[str, str] | None = None
) -> dict[str, Section]:
    """Give the `players` and main `links` of one network over all these matches, of which there are `count`."""
    from xt_assets.questions.charts.network import arrows, circles

    players, links = (
        played.frame(f"network_{name}", {"occasion": "0", **(parts or {})}) for name in ("players", "links")
    )
    drawn = {"players": circles(players, count), "links": arrows(links)}
    return {name: Section("", Rows.of(rows.drop("occasion", "team_id"))) for name, rows in drawn.items()}


def network(database: Database, team: Subject) -> Answer:
    """Count a team's completed open-play passes. Their `xt` is as in the rating `pass_xt`."""
    chosen = "team_id = $team_id and match_id in (select unnest($match_ids))"
    played = Matches(database, chosen, {"team_id": team.id, "match_ids": team.match_ids})
    return Answer(team.caption(database), network_sections(played, len(team.match_ids)))
