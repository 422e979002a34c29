"""Teams by contexG."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.coverage import held_of_contexg
from xt_assets.questions.lookup.ranking import TopRequest, find_leagues
from xt_assets.questions.queries import read, render, run
from xt_assets.questions.request import as_list
from xt_resources.competitions import parse_season
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.ratings import spell_metric

METRICS = {
    "contexg": "contexG for less against",
    "contexg_for": "contexG for",
    "contexg_against": "contexG against",
}
# A team needs this share of the most matches that any has played, so that two matches cannot top Europe.
SHARE_OF_MATCHES = 0.25

_HELD = """
select
    season,
    source,
    list(distinct league order by league) as leagues,
    max(matches) as most_matches,
    any_value(credit) as credit
from contexg_teams
inner join ({{ sources_held() }}) using (source, league, season)
where len($leagues::text[]) = 0 or list_contains($leagues::text[], league)
group by season, source
having count(distinct league) >= len($leagues::text[])
order by bool_and(is_tournament), season desc, sum(matches) desc, source
"""


@dataclass(frozen=True)
class TeamRanking(Answer):
    asked: TopRequest  # With the leagues and season that were meant.
    fewest_matches: int
    is_prior: (
        bool | None
    )  # contexG has its built-in weights, as none could be fitted. None for another figure.
    label: str
    decimals: int


def fewest_matches(most: int) -> int:
    return max(round(SHARE_OF_MATCHES * most), 1)


def choose_season(
    database: Database, league: str | Sequence[str] | None, typed_season: str | None
) -> dict[str, Any]:
    """The season named, or else the latest, from the source that has most of it. Sources are never mixed."""
    leagues = as_list(league)
    held, named = run(database, render(_HELD), leagues=leagues).records(), " and ".join(leagues)
    if not held:
        raise UsageError(f"No one season and source has contexG for {named or 'any league'}. See xt status.")
    season = held[0]["season"] if typed_season is None else parse_season(typed_season)
    for each in held:
        if each["season"] == season:
            return each
    raise unknown(f"{named} season".strip(), season, (each["season"] for each in held))


def top_teams(database: Database, asked: TopRequest) -> TeamRanking:
    metric = spell_metric(asked.metric)
    if metric not in METRICS:
        raise unknown("metric", metric, METRICS)
    if asked != TopRequest(asked.metric, asked.league, asked.season, limit=asked.limit, teams=asked.teams):
        raise UsageError("contexG ranks teams' whole seasons, and is filtered only by --league and --season.")
    if not database.column("select 1 from contexg_teams limit 1"):
        raise XtError("No match here has contexG, which needs xG. Add more matches, and run xt build.")
    leagues = find_leagues(database, asked.leagues, held_in="contexg_teams")
    chosen = choose_season(database, leagues, asked.season)
    source, season = chosen["source"], chosen["season"]
    fewest = fewest_matches(chosen["most_matches"])
    rows = run(database, read("team_ranking"), **chosen, metric=metric, fewest=fewest, limit=asked.limit)
    is_prior = not database.column(
        "select 1 from contexg_weights where source = $source and weight = 'shots' and is_fitted",
        {"source": source},
    )
    subject = (
        f"{METRICS[metric]}, per match: {' and '.join(leagues) or 'all leagues'} {season}, "
        f"{fewest} or more matches, {'built-in prior' if is_prior else 'fitted'} weights"
    )
    return TeamRanking(
        Caption(subject, held_of_contexg(database, source, season, chosen["leagues"])),
        {"teams": Section("", rows)},
        replace(asked, metric=metric, league=leagues or None, season=season),
        fewest,
        is_prior,
        f"{METRICS[metric]}, per match",
        2,
    )
