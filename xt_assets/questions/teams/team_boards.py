"""Teams ranked by any figure of the opposition report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from xt_assets.questions.answer import Caption, Held, Section
from xt_assets.questions.competitions.league_season import LeagueSeason, find_league_season, league_seasons
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held_of_matches
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.teams.team_figures import BY_NAME, MEANINGS, Figure
from xt_assets.questions.teams.team_ranking import METRICS, TeamRanking, fewest_matches
from xt_assets.questions.teams.team_seasons import Season, measured
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.ratings import BY_METRIC, spell_metric
from xt_resources.text import slug

_COLUMNS = {
    **{"rank": "INTEGER", "team": "VARCHAR", "league": "VARCHAR", "season": "VARCHAR", "matches": "INTEGER"},
    **{"value": "DOUBLE", "league_average": "DOUBLE", "team_id": "BIGINT"},
}


def team_figure(typed: str, is_of_teams: bool = False) -> Figure | None:
    """Find the teams' figure that a metric names. A name that players have too is theirs by default."""
    name = slug(typed).replace("-", "_")
    figure = BY_NAME.get(name) or BY_NAME.get(spell_metric(typed))
    if is_of_teams and figure is None:
        raise unknown("figure of teams", name, [*BY_NAME, *METRICS])
    return figure if is_of_teams or spell_metric(typed) not in BY_METRIC else None


def _seasons(database: Database, asked: TopRequest, figure: Figure) -> list[LeagueSeason]:
    """Choose the league-seasons: one season's, from the source that has most of it."""
    among = [each for each in league_seasons(database) if each.has_events or not figure.needs_events]
    if not among:
        raise XtError(f"{figure.label} needs a provider's events, and your data has none.")
    first = find_league_season(database, next(iter(asked.leagues), None), asked.season, among=among)
    leagues = {find_league_season(database, each, first.season, among=among).league for each in asked.leagues}
    if first.is_tournament and not leagues:
        leagues = {first.league}
    sources: dict[str, list[LeagueSeason]] = {}
    for each in among:
        if each.season == first.season and (each.league in leagues if leagues else not each.is_tournament):
            sources.setdefault(each.source, []).append(each)
    chosen = max(
        sources.values(),
        key=lambda own: (len(own), sum(each.matches_held for each in own), own[0].has_events),
    )
    if len(chosen) < len(leagues):
        raise UsageError(f"No one source has {first.season} of {' and '.join(sorted(leagues))}.")
    return chosen


def _lines(
    database: Database, season: Season, figure: Figure, last: int | None, used: list[Held]
) -> Iterator[dict[str, Any]]:
    """Yield each team's figure, and add what they cover to `used`."""
    rows, standing = measured(database, season)
    played, names, ids = Counter[int](), dict[int, str](), []
    for side in rows.records():
        if played[side["team_id"]] != last:
            played[side["team_id"]] += 1
            names.setdefault(side["team_id"], side["team"])
            ids.append(side["match_id"])
    used += held_of_matches(database, ids, season.has_events)
    for team_id, figures, _ in standing.over(last or 0):
        about = {"team_id": team_id, "team": names[team_id], "league": season.league, "season": season.season}
        for line in figures.records():
            if line["figure"] == figure.name and line["value"] is not None:
                yield line | about | {"matches": played[team_id]}


def top_by_figure(database: Database, asked: TopRequest, figure: Figure) -> TeamRanking:
    """Rank teams as their reports do: the best first, or for a matter of style the most."""
    if asked != TopRequest(
        asked.metric, asked.league, asked.season, last=asked.last, limit=asked.limit, teams=asked.teams
    ):
        raise UsageError("A ranking of teams is filtered only by --league, --season and --last.")
    seasons = [Season.of(database, vars(each)) for each in _seasons(database, asked, figure)]
    used: list[Held] = []
    lines = [line for season in seasons for line in _lines(database, season, figure, asked.last, used)]
    if not lines:
        raise XtError(f"{figure.label} is not recorded in your data for {seasons[0].season}.")
    fewest, sign = fewest_matches(max(each["matches"] for each in lines)), 1 if figure.lowest_first else -1
    lines = [each for each in lines if each["matches"] >= fewest]
    lines.sort(key=lambda each: (sign * each["value"], each["team"]))
    for line in lines:
        line["rank"] = 1 + sum(sign * other["value"] < sign * line["value"] for other in lines)

    leagues = [each.league for each in seasons] if asked.leagues else []
    span = f", last {counted(asked.last, 'match', 'matches')}" if asked.last else ""
    matrices = (
        {each.matrix_id for each in seasons} if "xt" in figure.amount or "threat" in figure.amount else {None}
    )
    notes = [MEANINGS[figure.name]] if figure.name in MEANINGS else []
    if len(matrices) > 1:
        notes.append(
            "Each league is rated under its own matrix, so the figures compare only within a league."
        )
    caption = Caption(
        f"{figure.title}: {' and '.join(leagues) or 'all leagues'} {seasons[0].season}{span}, "
        f"{fewest} or more matches, the {'lowest' if figure.lowest_first else 'highest'} first",
        used,
        matrix_id=matrices.pop() if len(matrices) == 1 else None,
        notes=notes,
    )
    meant = replace(asked, metric=figure.name, league=leagues or None, season=seasons[0].season, teams=True)
    rows = Rows.of_records(_COLUMNS, lines[: asked.limit])
    return TeamRanking(
        caption, {"teams": Section("", rows)}, meant, fewest, None, figure.title, figure.decimals
    )
