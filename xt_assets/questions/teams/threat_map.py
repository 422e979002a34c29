"""The zones where a team creates and concedes threat, beside the league's."""

from dataclasses import replace

from xt_assets.questions.answer import Held, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held_of_matches
from xt_assets.questions.lookup.subjects import Subject, ZoneMap
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import counted

MEANING = "Open-play xT per 90 with crosses, by where the move began."
_LATEST = """
select match_id from matches where list_contains($ids::bigint[], match_id) order by kickoff desc, match_id desc
"""
_CHOSEN = """
select 0 as span, match_id, coalesce($minutes::double, minutes) as minutes, team_id, opponent_id
from ({{ team_sides() }})
where team_id = $team_id and list_contains($ids, match_id)
"""


def no_league(held: Held) -> list[str]:
    """One team's matches make no league: half of it would be that team."""
    if not held.whose and held.matches_held > 1:
        return []
    what = "Only one match is held" if held.matches_held == 1 else f"The matches held are mostly {held.whose}"
    return [f"{what}, so there is no league to compare with."]


def threat_map(database: Database, subject: Subject, last: int | None = None) -> ZoneMap:
    """A row for each of 6 x 5 zones, over the team's matches or the last few of them.

    The team attacks towards x = 105, in what it concedes too, and y = 0 is its right touchline. The league's figures
    are the average team's over the whole season, and null where there is no league to compare with.
    """
    ids = database.column(_LATEST, {"ids": subject.match_ids})[:last]
    when, occasion = subject.when, subject.occasion
    if len(ids) < len(subject.match_ids):
        latest = f"last {counted(len(ids), 'match', 'matches')}" if len(ids) > 1 else "last match"
        when, occasion = f"{occasion}, {latest}", f"{occasion} {latest}"
    alone = no_league(held_of_matches(database, ids)[0])
    its = {"league": subject.league, "season": subject.season, "team_id": subject.id, "has_league": not alone}
    sql = read("team_zones", team_spans=_CHOSEN, in_phase=subject.in_phase)
    minutes = subject.phase and subject.phase.minutes
    zones = run(database, sql, **its, has_events=True, ids=ids, minutes=minutes).without("span", "team_id")
    caption = replace(subject, match_ids=ids).caption(database, MEANING, *alone)
    return ZoneMap(caption, {"zones": Section("", zones)}, when, occasion)
