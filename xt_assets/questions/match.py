"""A match: its score, xG, contexG and xT, who added and cost most, its players, and its best actions and chains."""

from collections.abc import Sequence

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.coverage import held
from xt_assets.questions.database import Database
from xt_assets.questions.names import find_match
from xt_assets.questions.queries import read, run
from xt_resources.ratings.goals_added import PARTS

SECTIONS = {
    "teams": "Teams, with xT from open play",
    "goals": "Goals and dismissals",
    "impact": "Who added and cost most, in goals, with the main part and its largest action. Finishing is apart",
    "players": "Players, with xT from open play",
    "actions": "Most valuable actions, crosses and restarts included",
    "chains": "Best chains by open-play xG, and those that ended in a goal",
}


def match(
    database: Database, named: Sequence[str] | str | int, season: str | None = None, limit: int | None = 5
) -> Answer:
    """Named by its id, or by its home and away teams. `limit` is how many actions and chains."""
    match_id, notes = find_match(database, named, season)
    [about] = run(database, read("match"), match_id=match_id).records()
    parts, chosen = ", ".join(part.name for part in PARTS), {"match_id": match_id, "limit": limit}
    sections = {
        section: Section(heading, run(database, read(f"match_{section}", parts=parts), **chosen))
        for section, heading in SECTIONS.items()
    }
    caption = Caption(
        "{home_team} {home_goals}-{away_goals} {away_team}, {league} {season}, {kickoff:%Y-%m-%d}, "
        "match {match_id}".format(**about),
        held(database, "match_id = $match_id", match_id=match_id),
        matrix_id=about["matrix_id"],
        notes=[*notes, *[f"This match is flagged: {about['flag']}"] * bool(about["flag"])],
    )
    return Answer(caption, sections, about)
