"""Who plays like a given player, by what matters in that player's role. The rule is in `likeness.sql`."""

from typing import Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.coverage import held
from xt_assets.questions.database import Database
from xt_assets.questions.player_seasons import FEWEST_MINUTES, Season, heading, main_season, seasons_of
from xt_assets.questions.queries import read, run
from xt_assets.questions.top import LISTED_AGES
from xt_resources.errors import XtError
from xt_resources.ratings.profiles import PROFILES


def season_to_match(seasons: list[Season]) -> Season:
    own = main_season(seasons)
    if own["minutes"] < FEWEST_MINUTES:
        raise XtError(
            f"{own['player']} has too few minutes to compare: it takes {FEWEST_MINUTES} in one season."
        )
    return own


def likeness_to(own: Season, estimated: bool) -> dict[str, Any]:
    """The parameters of `likeness.sql`."""
    profile = PROFILES[own["role"]]
    return own | {
        "metrics": ",".join(profile.style),
        "akin": ",".join(profile.akin),
        "fewest": FEWEST_MINUTES,
        "estimated": estimated,
    }


def chance_notes(own: Season) -> list[str]:
    note = f"{own['player']} has too few minutes to be ranked, so much of this profile is chance."
    return [note] * (not own["is_qualified"])


def similar(
    database: Database,
    name: str | int,
    league: str | None = None,
    season: str | None = None,
    limit: int | None = 10,
) -> Answer:
    """`season` is the player's own, and `league` is where to search."""
    own = season_to_match(seasons_of(database, name, None, season).records())
    return nearest_to(database, own, database.league(league), limit)


def nearest_to(database: Database, own: Season, league: str | None, limit: int | None) -> Answer:
    chosen = likeness_to(own, estimated=False) | {"league": league, "limit": limit}
    nearest = run(database, read("player_similar"), **chosen)
    notes = [LISTED_AGES] * (own["is_age_exact"] is False)
    notes += chance_notes(own) if nearest.rows else ["No other player there has enough minutes to compare."]
    where = f"""(league, season) in (select (league, season) from ({read("nearest_seasons")}))
        and league = coalesce($league, league) or (league, season) = ($own_league, $season)"""
    caption = Caption(
        f"Nearest profiles, in standard deviations, to {own['player']} ({heading(own)})",
        held(database, where, **chosen, own_league=own["league"]),
        matrix_id=database.ranking_matrix(),
        notes=notes,
    )
    about = {key: own[key] for key in ("player_id", "player", "season")}
    return Answer(caption, {"players": Section("", nearest)}, about)
