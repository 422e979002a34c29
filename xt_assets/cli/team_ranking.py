"""`xt top --metric contexg`"""

from pathlib import Path
from typing import Any

from xt_assets.cli.options import Format
from xt_assets.cli.output import print_rows
from xt_assets.questions.database import Database, open_database
from xt_resources.competitions import parse_season
from xt_resources.errors import XtError, unknown
from xt_resources.storage.home import Home
from xt_resources.text import slug

METRICS = {
    "contexg": "contexG for less against",
    "contexg_for": "contexG for",
    "contexg_against": "contexG against",
}
# A team needs this share of the most matches that any has played, so that two matches cannot top Europe.
SHARE_OF_MATCHES = 0.25

_HELD = """
select season, source, max(matches) as most_matches, any_value(credit) as credit
from contexg_teams
inner join (from staging.holdings union all by name from staging.understat_holdings)
    using (source, league, season)
where league = coalesce($league, league)
group by season, source
order by bool_and(is_tournament), season desc, sum(matches) desc, source
"""


def choose_season(database: Database, league: str | None, typed_season: str | None) -> dict[str, Any]:
    """The season named, or else the latest, from the source that has most of it. Sources are never mixed."""
    held = database.query(_HELD, {"league": league}).records()
    season = held[0]["season"] if typed_season is None else parse_season(typed_season)
    for each in held:
        if each["season"] == season:
            return each
    raise unknown(f"{league} season" if league else "season", season, (each["season"] for each in held))


def rank_teams(
    home: Home, metric: str, league: str | None, season: str | None, limit: int, form: Format
) -> None:
    name = slug(metric).replace("-", "_")
    if name not in METRICS:
        raise unknown("metric", metric, METRICS)
    with open_database(home) as database:
        if not database.column("select 1 from contexg_teams limit 1"):
            raise XtError("No match here has contexG, which needs xG. Add more matches, and run xt build.")
        league = database.league(league, held_in="contexg_teams")
        chosen = choose_season(database, league, season)
        fewest = max(round(SHARE_OF_MATCHES * chosen["most_matches"]), 1)
        ranking = database.query(
            Path(__file__).with_suffix(".sql").read_text(encoding="utf-8"),
            {"metric": name, "league": league, "fewest": fewest}
            | {key: chosen[key] for key in ("source", "season")},
        )
        is_prior = not database.column(
            "select 1 from contexg_weights where source = $source and weight = 'shots' and is_fitted",
            {"source": chosen["source"]},
        )
    title = (
        f"{METRICS[name]}, per match: {league or 'all leagues'} {chosen['season']}, {fewest} or more matches, "
        f"{'built-in prior' if is_prior else 'fitted'} weights"
    )
    print_rows(ranking.columns, ranking.rows[:limit], form, title, chosen["credit"])
