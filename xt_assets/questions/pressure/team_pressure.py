"""What the opposition report says of pressure, where the provider records it."""

from xt_assets.questions.database import Database

# Each comes from the query `team_<name>`.
SECTIONS = {
    "pressing": "Where and when they press, and how often the ball is won within five seconds",
    "pressed": "Their open-play passes under pressure",
}
_RECORDED = """
select count(pressures), count(pressed_passes) from team_ratings where league = $league and season = $season
"""


def unrecorded_sections(database: Database, league: str, season: str) -> list[str]:
    [counts] = database.query(_RECORDED, {"league": league, "season": season}).rows
    return [name for name, count in zip(SECTIONS, counts, strict=True) if not count]
