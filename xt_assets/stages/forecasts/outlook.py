"""A season's forecast: each team's final points, and its chance of every place."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from xt_assets.stages.forecasts.final_tables import FinalTables
from xt_assets.stages.forecasts.scorelines import play
from xt_assets.stages.forecasts.seasons import SeasonSoFar
from xt_assets.stages.forecasts.strengths import LeagueRatings

TOP = 4
# Enough to draw lots fairly, when no match is left.
_RUNS_WHEN_OVER = 120


def prizes(format_: Mapping[str, Any], teams: int) -> dict[str, slice]:
    """Return the places that each named chance stands for, from a row of `formats`."""
    safe = max(teams - format_["relegated"], 0)
    return {
        "title": slice(0, 1),
        "top_four": slice(0, TOP),
        "relegation": slice(safe, teams),
        "relegation_play_off": slice(max(safe - format_["relegation_play_off"], 0), safe),
    }


def matches_left(season: SeasonSoFar, count: int) -> np.ndarray:
    """Return the teams of each match for points that is not among the first `count` results, sorted."""
    known = {each["match_id"] for each in season.played[:count]}
    listed = season.sides(each for each in season.for_points if each["match_id"] not in known)
    left = np.vstack([listed, season.unlisted])
    return left[np.lexsort(left.T[::-1])]


def outlook(
    season: SeasonSoFar,
    count: int,
    strengths: LeagueRatings,
    supposing: tuple[int, int, int, int] | None = None,
) -> list[dict[str, Any]]:
    """Forecast the final table from the first `count` results, and give a row of `season_forecasts` for each team.

    `supposing` fixes the result of a match that is left: the two teams' places in the season's list, and their goals.
    """
    counts = np.array([each["is_in_table"] for each in season.played[:count]], bool)
    sides, scores = season.results.sides[:count][counts], season.results.goals[:count][counts]
    left, members = matches_left(season, count), np.array(season.members)
    drawn = np.zeros((2, 0, _RUNS_WHEN_OVER), np.int8)
    if len(left):
        drawn = play(strengths, left, np.ones(len(left), bool))
    if supposing:
        drawn[:, left.tolist().index(list(supposing[:2]))] = np.array(supposing[2:])[:, None]

    teams, format_ = len(members), season.format
    sides, left = members.searchsorted(sides), members.searchsorted(left)
    lost = np.zeros(season.size, np.int32)
    lost[[season.places[team] for team in format_["deducted_from"]]] = format_["points_deducted"]
    tables = FinalTables(teams, np.vstack([sides, left]), scores, drawn)
    final = tables.totals("points") - lost[members, None]
    ahead = tables.places(final, format_["tie_breaks"])
    places = np.array([np.bincount(own, minlength=teams) for own in ahead]) / ahead.shape[1]
    ordered, tail = np.sort(final, axis=1), final.shape[1] // 20
    so_far = FinalTables(teams, sides, scores, np.zeros((2, 0, 1), np.int8)).totals("points")[:, 0]
    columns = {
        "played": np.bincount(sides.ravel(), minlength=teams),
        "points": so_far - lost[members],
        "final_points": final.mean(axis=1),
        "final_low": ordered[:, tail],
        "final_high": ordered[:, -1 - tail],
        **{name: places[:, own].sum(axis=1).round(9) for name, own in prizes(format_, teams).items()},
        "average_place": 1 + ahead.mean(axis=1),
        "places": places,
    }
    listed, named = {name: values.tolist() for name, values in columns.items()}, list(season.names.items())
    return [
        {"team_id": named[place][0], "team": named[place][1]}
        | {name: own[at] for name, own in listed.items()}
        for at, place in enumerate(season.members)
        if place < len(named)
    ]
