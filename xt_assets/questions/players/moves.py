"""A player's moves: those that added threat, and passes against what was expected of them."""

from dataclasses import replace

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held_of_seasons
from xt_assets.questions.lookup.subjects import Subject, ZoneMap
from xt_assets.questions.matrices.surfaces import rated_moves
from xt_assets.questions.queries import read, run
from xt_assets.questions.words import league_name
from xt_resources.errors import XtError

_GAINS = """
select type, start_x, start_y, end_x, end_y, rated_xt as worth
from actions
where match_id in (select unnest($match_ids)) and player_id = $player_id and rated_xt > 0 and {in_phase}
order by rated_xt desc, match_id, action_no
"""


def threatening_moves(database: Database, player: Subject) -> Answer:
    """Best first. They add up to the player's rating `xt`."""
    rows = database.query(
        _GAINS.format(in_phase=player.in_phase), {"match_ids": player.match_ids, "player_id": player.id}
    )
    caption = player.caption(database, rated_moves(database, player.matrix_id))
    return Answer(caption, {"moves": Section("", rows)})


def passing_by_zone(
    database: Database,
    league: str | None = None,
    season: str | None = None,
    team: Subject | None = None,
    player: Subject | None = None,
) -> ZoneMap:
    """Completed less expected for every 100 passes, in 6 x 3 zones: of a team, a player, or a league-season."""
    if subject := team or player:
        league, season, when = subject.league, subject.season, subject.when
        caption = replace(subject.caption(database), matrix_id=None)
    else:
        league = database.league(league)
        when = season = database.season(season, league)
        held = held_of_seasons(database, season, league)
        caption = Caption(league_name(held[0].league) if len(held) == 1 else "All leagues", held)
    ids = {"team_id": team and team.id, "player_id": player and player.id}
    zones = run(database, read("passing_by_zone"), league=league, season=season, **ids)
    if not any(zone["passes"] for zone in zones.records()):
        raise XtError("No pass there has an expected completion. Add more matches, and run xt build.")
    return ZoneMap(caption, {"zones": Section("", zones)}, when, subject.occasion if subject else when)
