"""A team's passing network: where its eleven stood, and what went between them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.phases import Phase
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.words import counted
from xt_resources.errors import XtError

_LISTED = """
select 0 as occasion, team_id, player_id, player from ({{ match_squads() }}) where list_contains($player_ids, player_id)
"""


def network_sections(
    played: Matches,
    count: int,
    parts: Mapping[str, str] | None = None,
    squad: Sequence[Mapping[str, Any]] = (),
) -> dict[str, Section]:
    """Give the `players` and main `links` of one network over all these matches, of which there are `count`.

    `squad` has the team's appearances, if the network is of one match.
    """
    from xt_assets.questions.charts.network import arrows, circles

    players, links = (
        played.frame(f"network_{name}", {"occasion": "0", **(parts or {})}) for name in ("players", "links")
    )
    drawn = {"players": circles(players, count, squad), "links": arrows(links)}
    return {name: Section("", Rows.of(rows.drop("occasion", "team_id"))) for name, rows in drawn.items()}


@dataclass(frozen=True)
class Network(Answer):
    eleven: str  # Who is shown, in words.


def eleven_in_words(eleven: Mapping[str, Any], minutes: float) -> str:
    """Describe a row of `match_elevens`, of whose time so many minutes are shown."""
    number = {11: "eleven", 10: "ten", 9: "nine"}.get(eleven["players"], eleven["players"])
    who = (
        f"starting {number}"
        if eleven["eleven"] == 1
        else f"{number} on the pitch from {eleven['from_minute']}'"
    )
    shape = f" ({eleven['formation']})" if eleven["formation"] else ""
    return f"{who}{shape}, in their {counted(round(minutes), 'minute')} together"


def _of_one_eleven(database: Database, team: Subject, played: Matches) -> Network:
    """A network that ran on past a change would blend two teams, so it shows the eleven that played longest."""
    [match_id] = team.match_ids
    one, phase = Matches.one(database, match_id), team.phase or Phase.whole(database, match_id)
    number, together = phase.main_eleven(phase.side_of(team.id))
    elevens = one.rows("match_elevens", step=1).records()
    eleven = next((each for each in elevens if (each["team_id"], each["eleven"]) == (team.id, number)), None)
    if eleven is None:
        raise XtError(f"It is not known who played for {team.name} then, so there is no network.")
    squad = [each for each in one.rows("match_squads").records() if each["team_id"] == team.id]
    parts = together.parts | {"network_eleven": _LISTED}
    played = replace(played, parameters={**played.parameters, "player_ids": eleven["player_ids"]})
    sections = network_sections(played, 1, parts, squad)
    return Network(team.caption(database), sections, eleven_in_words(eleven, together.minutes))


def network(database: Database, team: Subject) -> Network:
    """Count a team's completed open-play passes. Their `xt` is as in the rating `pass_xt`."""
    chosen = "team_id = $team_id and match_id in (select unnest($match_ids))"
    played = Matches(database, chosen, {"team_id": team.id, "match_ids": team.match_ids})
    if len(team.match_ids) == 1:
        return _of_one_eleven(database, team, played)
    return Network(team.caption(database), network_sections(played, len(team.match_ids)), "eleven most used")
