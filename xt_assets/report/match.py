"""All that a match's page shows beside its card, as the commands and the plots have it."""

from typing import Any

from xt_assets.questions.chain import chain
from xt_assets.questions.database import Database
from xt_assets.questions.match import match
from xt_assets.questions.network import network
from xt_assets.questions.subjects import find_subject
from xt_assets.questions.timeline import timeline
from xt_assets.questions.words import covered, surnames


def _side(database: Database, match_id: int, team_id: int, players: list[dict[str, Any]]) -> dict[str, Any]:
    own = [player for player in players if player["team_id"] == team_id]
    if not own:
        return {"players": [], "eleven": [], "links": []}
    passing = network(database, find_subject(database, "team", team_id, match_id=match_id))
    eleven = passing.records("players")
    names = surnames([player["player"] for player in eleven])
    return {
        "players": own,
        "eleven": [player | {"surname": name} for player, name in zip(eleven, names, strict=True)],
        "links": passing.records("links"),
    }


def match_figures(database: Database, match_id: int) -> dict[str, Any]:
    answer, build_up = match(database, match_id), timeline(database, match_id)
    chains = [chain(database, match_id, each["possession_no"]) for each in answer.records("chains")]
    sql = "select player_id, xg_chain from player_match_ratings where match_id = $id"
    xg_chain = dict(database.query(sql, {"id": match_id}).rows)
    players = [each | {"xg_chain": xg_chain[each["player_id"]]} for each in answer.records("players")]
    return {
        "basis": {"covers": covered(answer.caption.held), "credit": answer.caption.credit},
        "rated_moves": build_up.about["rated_moves"],
        "moments": build_up.records("moments"),
        "clock": build_up.records("clock"),
        "chains": [each.about["chain"] | {"actions": each.records()} for each in chains],
        **{
            side: _side(database, match_id, answer.about[f"{side}_team_id"], players)
            for side in ("home", "away")
        },
    }
