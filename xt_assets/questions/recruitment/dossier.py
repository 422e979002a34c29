"""All that goes on a player's one page."""

from dataclasses import replace
from typing import NamedTuple

from xt_assets.questions.answer import Caption
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.facts import in_a_line, player_facts
from xt_assets.questions.players.player import Career, career
from xt_assets.questions.players.player_seasons import FEWEST_MINUTES, main_season, seasons_of, split_season
from xt_assets.questions.queries import read, run
from xt_assets.questions.recruitment.likeness import nearest_to
from xt_assets.questions.request import Names, as_list
from xt_resources.ratings.profiles import PROFILES
from xt_resources.tables.players import LIST_PREFIX

NEAREST = 6
_MEDIANS = """
select metric, median(value) from player_profiles
where (season, ranked_with, role) = ($season, $ranked_with, $role) and is_qualified and value is not null
group by metric
"""


class Dossier(NamedTuple):
    player: Career  # As `xt player` gives it, up to the season in question.
    latest_team: str
    actions: Rows  # Of `role_map.sql`.
    nearest: Rows | None  # As `xt player --similar` gives them. None if the player has too few minutes.
    medians: dict[str, float]  # Of the role's qualified players in that season, by metric.
    caption: Caption
    facts: str  # In a line.


def dossier(
    database: Database,
    name: str | int,
    league: str | None = None,
    season: str | None = None,
    show: Names = "all",
) -> Dossier:
    """Of the season named, or else the latest that says much."""
    own = main_season(seasons_of(database, name, database.league(league), season).records())
    seasons = seasons_of(database, own["player_id"], None, None)
    # A page on an earlier season knows nothing of the later ones, and a tournament has other opponents.
    is_dated = bool(season or split_season(name)[1])
    known = [
        row
        for row, each in zip(seasons.rows, seasons.records(), strict=True)
        if each["ranked_with"] == own["ranked_with"] and not (is_dated and each["season"] > own["season"])
    ]
    answer = career(database, replace(seasons, rows=known), own)
    nearest = nearest_to(database, own, None, NEAREST) if own["minutes"] >= FEWEST_MINUTES else None
    held = [*answer.caption.held, *(nearest.caption.held if nearest else ())]
    caption = replace(answer.caption, held=list({(each.league, each.season): each for each in held}.values()))
    [(_, latest_team)] = run(
        database, f"from ({read('latest_teams')}) where player_id = $player_id", **own
    ).rows
    mapped = PROFILES[own["role"]].mapped
    actions = run(database, read("role_map"), **own, mapped=mapped, moves=25 if mapped == "attacking" else 12)
    medians = dict(run(database, _MEDIANS, **own).rows)
    listed = player_facts(database, own["season"]).as_rows(own["player_id"], show)
    # A list's own age or league would seem to contradict the page's, so it is shown only if it is named.
    facts = in_a_line(
        listed.where(lambda row: as_list(show) != ["all"] or not row["fact"].startswith(LIST_PREFIX))
    )
    return Dossier(answer, latest_team, actions, nearest.rows if nearest else None, medians, caption, facts)
