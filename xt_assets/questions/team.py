"""Where a team creates and concedes threat."""

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.coverage import held
from xt_assets.questions.database import Database
from xt_assets.questions.names import find_team
from xt_assets.questions.queries import read, run
from xt_resources.errors import XtError

SECTIONS = {
    "flanks": "Open-play xT per 90 with crosses, by game state and the team's own flank",
    "phases": "xT per 90 in open play and from restarts",
    "pairs": "Pairs that create most in open play",
}


def team(
    database: Database,
    name: str | int,
    league: str | None = None,
    season: str | None = None,
    limit: int | None = 10,
) -> Answer:
    """In its latest season unless one is named. `limit` is how many pairs."""
    league = database.league(league)
    season = season and database.season(season, league)
    team_id = find_team(database, name, league, season)
    latest = run(database, read("team_season"), team_id=team_id, league=league, season=season).records()
    if not latest:
        raise XtError("This team has no ratings yet. See xt status.")
    its = latest[0] | {"team_id": team_id}
    sections = {
        section: Section(heading, run(database, read(f"team_{section}"), **its, limit=limit))
        for section, heading in SECTIONS.items()
    }
    where = "league = $league and season = $season and $team_id in (home_team_id, away_team_id)"
    used = held(database, where, **its)
    whose = used[0].whose
    caption = Caption(
        f"{its['team']}, {its['league']} {its['season']}",
        used,
        matrix_id=database.ranking_matrix(),
        notes=[f"The matches held are mostly {whose}, so there is no league to compare with."] * bool(whose),
    )
    return Answer(caption, sections, its)
