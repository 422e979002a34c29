"""Rounds and league tables."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from xt_assets.questions.answer import Caption
from xt_assets.questions.competitions import forecast, league_table, rounds
from xt_assets.questions.competitions.league_season import best_source, league_seasons
from xt_assets.questions.competitions.missing_matches import missing_matches, table_cautions
from xt_assets.questions.competitions.schedule import VENUES, Schedule, schedule
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import run
from xt_assets.questions.words import covered, flag_in_words
from xt_assets.report.packing import packed
from xt_assets.report.parts import LEAGUE_SEASON, Data, PartScope, part

LEADERS_SHOWN = 5
PLACES = 5
_PAGES = """
select match_id, page_id from all_matches
where league = $league and season = $season and source = $source and page_id is not null order by match_id
"""
_MADE_UP = ("round", "home_team", "away_team", "home_goals", "away_goals")


def _packed(tables: dict[str, Rows]) -> dict[str, Any]:
    return {
        name: packed(pl.DataFrame(rows.rows, rows.columns, orient="row", infer_schema_length=None), PLACES)
        for name, rows in tables.items()
    }


def _rounds(database: Database, season: Schedule, played: Rows) -> tuple[dict[str, Any], dict[str, Rows]]:
    """What is said of the whole season, and the tables that have a row's round first."""
    leaders = rounds.leaders(season.of)
    players = rounds.best_players(database, season, leaders, LEADERS_SHOWN)
    about = {
        "rounds": rounds.all_rounds(season),
        "latest": season.latest,
        "leaders": [(metric, rounds.leader_label(metric)) for metric in leaders],
        "how_numbered": rounds.how_numbered(season),
        "made_up": {
            number: [{name: match[name] for name in _MADE_UP} for match in matches]
            for number, matches in rounds.made_up(season).items()
        },
    }
    about["flags"] = {
        each["match_id"]: flag_in_words(each["flag"]) for each in played.records() if each["flag"]
    }
    tables = {
        "results": played.without("flag"),
        "goals": rounds.goals(database, season).without("team"),
        "players": players.without("minutes", "goals", "assists", "shots", "xg", "xa", "xt", "goals_added"),
        "missing": rounds.missing(database, season),
        "highlights": rounds.highlights(played),
    }
    return about, tables


def _forecast(database: Database, season: Schedule) -> dict[str, Any] | None:
    """Give a league's forecast and its next matches, unless every result is in."""
    if season.format.is_cup or forecast.is_settled(season):
        return None
    try:
        answer = forecast.forecast_of(database, season, rounds=2)
    except forecast.NoForecastError:
        return None
    absent, following = rounds.missing(database, season), rounds.next_round(season)
    coming = absent.where(lambda match: match["home_win"] and match["round"] <= (following or season.latest))
    return {
        **_packed({"teams": answer.rows, "coming": coming, "movers": answer.section("movers").rows}),
        "moved": answer.section("movers").heading,
        "caution": " ".join(answer.caption.cautions),
        "has_ended": season.has_ended,
        "method": " ".join(answer.caption.notes),
    }


def _races(database: Database, season: Schedule) -> list[dict[str, Any]]:
    """Give each race's main contenders with their chance after each round, if every round is kept."""
    kept = forecast.kept_race(database, season.of)
    return [
        {
            "title": title,
            "meaning": meaning,
            "rounds": [row["round"] for row in teams[0]],
            "teams": [{"team": own[-1]["team"], "chances": [row[chance] for row in own]} for own in teams],
        }
        for chance, (title, meaning) in forecast.RACES.items()
        if (teams := forecast.contenders(kept, chance))
    ]


def _table(database: Database, season: Schedule) -> dict[str, Any]:
    sides = league_table.sides(database, season).records()
    venues = (None,) if season.format.is_cup else (None, *VENUES)
    missing = missing_matches(season)
    return {
        "tables": {venue or "": league_table.standings(season, missing, sides, venue) for venue in venues},
        "form": _packed({venue or "": league_table.form(season, missing, venue) for venue in venues}),
        "caution": " ".join(table_cautions(season, missing)),
        "is_cup": season.format.is_cup,
        "method": league_table.method(season),
        "forecast": _forecast(database, season),
        "races": _races(database, season),
    }


@part(LEAGUE_SEASON)
def rounds_and_tables(database: Database, scope: PartScope) -> Iterator[Data]:
    held = [
        each
        for each in league_seasons(database)
        if (each.league, each.season) == (scope.league, scope.season)
    ]
    for of in held:
        season = schedule(database, of)
        played = rounds.results(database, season)
        pages = dict(run(database, _PAGES, **vars(of)).rows)
        teams = {
            match[f"{side}_team_id"]
            for match in played.records()
            if not match["result_from"]
            for side in VENUES
        }
        about, tables = _rounds(database, season, played)
        table = _table(database, season)
        key = f"{of.league}-{of.season}"
        # The key without a source is the one that the commands choose.
        own = f"{key}-{of.source}"
        shared = {"source": of.source, "pages": pages, "teams": sorted(teams)}
        used = Caption("", of.held(database, played.records()))
        if used.held[0].from_lists:
            shared["basis"] = {
                "covers": covered(used.held),
                "credit": used.data_credit,
                "full_credit": used.credit,
            }
        yield Data(f"table/{key if of == best_source(held, fullest=True) else own}", shared | table)
        yield Data(f"round/{key if of == best_source(held) else own}", shared | about | _packed(tables))
        if of == best_source(held):
            # For the page that shows every league.
            latest = {name: rounds.of_round(rows, season.latest) for name, rows in tables.items()}
            shown = {each["match_id"]: pages.get(each["match_id"]) for each in latest["results"].records()}
            yield Data(f"latest/{key}", shared | about | _packed(latest) | {"pages": shown})
