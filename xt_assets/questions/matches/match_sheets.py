"""All that is told of each match of a league-season, in a frame for each subject. Every row has its `match_id`."""

from contextlib import ExitStack
from typing import Any

import polars as pl

from xt_assets.questions.charts.match import match_charts
from xt_assets.questions.competitions.league_season import LeagueSeason
from xt_assets.questions.competitions.schedule import schedule
from xt_assets.questions.lookup.matches import Matches
from xt_assets.questions.lookup.squads import squads
from xt_assets.questions.matches.match import CHAINS, unused_by_teams
from xt_assets.questions.words import how_settled, stage_words, surnames

_OF_ANY_SOURCE = {"teams": "match_teams", "shots": "match_shots", "incidents": "match_goals"}
_OF_EVENTS = {
    "kicks": "match_shoot_out",
    "counts": "match_counts",
    "players": "match_lineups",
    "minutes": "momentum",
    "clock": "timeline_clock",
    "moves": "goal_moves",
    "chains": "match_chains",
    "steps": "chain_actions",
    "stretches": "stretches",
    "sums": "stretch_sums",
    "elevens": "match_elevens",
    "passes": "page_passes",
}
_BUILT_ON = ("shots", "moves", "chains", "players", "stretches")
# The page offers any minutes that are multiples of this.
STEP = 5


def headings(matches: Matches, of: LeagueSeason) -> list[dict[str, Any]]:
    """Return the rows of the query `match`, with each one's place in the schedule and how it was `settled`."""
    season = schedule(matches.database, of)
    placed = {match["match_id"]: match for match in season.matches}
    return [
        match
        | {"settled": how_settled(match)}
        | {"round": own and own["round"], "round_name": own and stage_words(own, own["round_name"])}
        for match in matches.rows("match").records()
        for own in [placed.get(match["match_id"])]
    ]


def _with_surnames(players: pl.DataFrame) -> pl.DataFrame:
    """Name each player as their team's networks do."""
    teams = players.group_by("match_id", "team_id", maintain_order=True).agg(
        pl.col("player").fill_null("Unknown")
    )
    names = [name for team in teams["player"].to_list() for name in surnames(team)]
    return players.with_columns(surname=pl.Series(names, dtype=pl.String))


def sheets(matches: Matches) -> dict[str, pl.DataFrame]:
    """`steps` are the actions of the `chains`, and `moves` says which chain led to each goal."""
    found: dict[str, pl.DataFrame] = {}
    # A query that builds on an earlier one is lent its rows, to spare working them out again.
    parts = {"occasion": "0", "possessions": "{{ match_chains() }}"}
    with ExitStack() as lent:
        for name, query in (_OF_ANY_SOURCE | (_OF_EVENTS if matches.has_events else {})).items():
            found[name] = matches.frame(query, parts, limit=CHAINS, step=STEP)
            if name in _BUILT_ON:
                lent.enter_context(matches.database.lent(**{f"found_{name}": found[name]}))
                parts[query] = f"from found_{name}"
    found["teams"] = found["teams"].drop(unused_by_teams(matches.has_events))
    if matches.has_events:
        found["players"] = _with_surnames(found["players"])
    match_ids = found["teams"]["match_id"].unique().to_list()
    return found | match_charts(found, squads(matches.database, match_ids) if matches.has_events else {})
