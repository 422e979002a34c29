"""Where one team's strengths meet another's weaknesses, by the figures of their opposition reports."""

from collections.abc import Mapping
from itertools import permutations
from typing import Any

from xt_assets.questions.competitions.league_season import LeagueSeason
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.teams.team_figures import BY_NAME, Figure
from xt_assets.questions.teams.team_seasons import Season, measured

# What an attack does, and the figure of a defence that it runs into. A team's left faces the other's right.
MEETS = {
    "open_play_xg": "open_play_xg_against",
    "set_piece_xg": "set_piece_xg_against",
    "fast_break_xg": "fast_break_xg_against",
    "xg_per_shot": "xg_per_shot_against",
    "deep_completions": "deep_completions_against",
    "xt_per90": "xt_conceded_per90",
    "threat_from_left": "threat_against_on_right",
    "threat_from_right": "threat_against_on_left",
}
# A strength or a weakness is a figure in this share of the league, at either end.
ENDS = 1 / 3
FEWEST_TEAMS = 6

_COLUMNS = {
    **dict.fromkeys(("attack", "defence", "figure", "label"), "VARCHAR"),
    **{"made": "DOUBLE", "made_rank": "INTEGER", "allowed": "DOUBLE", "allowed_rank": "INTEGER"},
    **{"league_average": "DOUBLE", "teams": "INTEGER", "sentence": "VARCHAR"},
}


def _from_most(row: Mapping[str, Any]) -> int | None:
    """Return a team's place counted from the highest figure, whichever way its report ranks it."""
    is_reversed = row["rank"] and BY_NAME[row["figure"]].lowest_first
    return int(row["teams"] + 1 - row["rank"]) if is_reversed else row["rank"]


def _habit(team: str, figure: Figure, value: float, is_high: bool) -> str:
    assert figure.words
    more, less, unit = figure.words
    return f"{team} {more if is_high else less} ({figure.shown(value)} {unit})"


def _sentence(row: Mapping[str, Any]) -> str | None:
    """Say where a strong attack meets a weak defence or a strong one, and nothing of the rest."""
    made, allowed, teams = row["made_rank"], row["allowed_rank"], row["teams"]
    if not made or not allowed or teams < FEWEST_TEAMS or made > ENDS * teams:
        return None
    is_open = allowed <= ENDS * teams
    if not is_open and teams + 1 - allowed > ENDS * teams:
        return None
    attack = _habit(row["attack"], BY_NAME[row["figure"]], row["made"], is_high=True)
    defence = _habit(row["defence"], BY_NAME[MEETS[row["figure"]]], row["allowed"], is_open)
    return f"{attack}, {'and' if is_open else 'but'} {defence}."


def match_ups(database: Database, of: LeagueSeason, names: Mapping[int, str]) -> Rows:
    """Set each of two teams' attacks beside the other's defence. A rank counts from the most made, or allowed."""
    figures: dict[int, dict[str, dict[str, Any]]] = {}
    if of.matches_held:
        _, standing = measured(database, Season.of(database, vars(of)))
        figures = {
            team: {each["figure"]: each for each in own.records() if each["value"] is not None}
            for team, own, _ in standing.over(0)
            if team in names
        }
    rows = [
        made
        | {"attack": names[attack], "made": made["value"], "made_rank": _from_most(made)}
        | {"defence": names[defence], "allowed": allowed["value"], "allowed_rank": _from_most(allowed)}
        for attack, defence in permutations([team for team in names if team in figures], 2)
        for own, other in MEETS.items()
        if (made := figures[attack].get(own)) and (allowed := figures[defence].get(other))
    ]
    return Rows.of_records(_COLUMNS, (row | {"sentence": _sentence(row)} for row in rows))
