import polars as pl

from xt_assets.stages.players.births import with_listed_births
from xt_assets.stages.scouting import clock, players, teams
from xt_assets.stages.step import Inputs, Output, step
from xt_assets.stages.threat.choosing import RatingMatrices
from xt_assets.stages.totals import team_totals
from xt_resources.ratings import BY_METRIC, RATINGS
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCHES
from xt_resources.tables.players import LISTED_BIRTHS
from xt_resources.tables.ratings import METRICS, PLAYER_RATINGS
from xt_resources.tables.roles import PLAYER_ROLES
from xt_resources.tables.scouting import (
    ACTION_MINUTES,
    APPEARANCE_MINUTES,
    PASSING_PAIRS,
    PLAYER_DETAILS,
    TEAM_GAME_STATES,
    TEAM_MATCH_UNRECEIVED,
    TEAM_THREAT,
    TEAM_UNRECEIVED,
)
from xt_resources.tables.threat import RATING_MATRICES


@step(
    TEAM_THREAT,
    TEAM_GAME_STATES,
    PASSING_PAIRS,
    TEAM_MATCH_UNRECEIVED,
    TEAM_UNRECEIVED,
    PLAYER_DETAILS,
    reads=(MATCHES, APPEARANCES, ACTIONS, PLAYER_RATINGS, PLAYER_ROLES, RATING_MATRICES, LISTED_BIRTHS),
)
def scouting(inputs: Inputs) -> Output:
    if not inputs.rows(PLAYER_RATINGS):
        return None
    matches, appearances, squads = map(inputs.read, (MATCHES, APPEARANCES, PLAYER_RATINGS))
    appearances = with_listed_births(appearances, inputs.read(LISTED_BIRTHS))
    actions, matrices = inputs.read(ACTIONS, teams.READS), RatingMatrices(inputs.read(RATING_MATRICES))
    ranking, own = matrices.ranking(), matrices.for_league(inputs.partition.league)
    gained = teams.gains(actions, ranking)
    # The remainder stands beside `team_ratings`, so it takes their matrix.
    as_rated = gained if own.id == ranking.id else teams.gains(actions, own)
    clubs = squads.select("team_id", "team", matrix_id=pl.lit(ranking.id)).unique()
    pairs = teams.passing_pairs(gained, appearances).join(clubs, on="team_id")
    for who in ("passer", "receiver"):
        names = squads.select("team_id", **{f"{who}_id": "player_id", who: "player"})
        pairs = pairs.join(names, on=["team_id", f"{who}_id"])
    return (
        teams.team_threat(gained, matches).join(clubs, on="team_id"),
        teams.game_states(actions, matches),
        pairs,
        *team_totals(matches, teams.unreceived(as_rated, appearances)),
        squads.select(players.SPELL)
        .join(inputs.read(PLAYER_ROLES), on="player_id")
        .join(players.ages(appearances, matches), on=players.SPELL, how="left"),
    )


@step(ACTION_MINUTES, APPEARANCE_MINUTES, reads=(ACTIONS, APPEARANCES))
def match_clock(inputs: Inputs) -> Output:
    actions = inputs.read(ACTIONS, clock.READS)
    return actions.with_columns(minute=clock.MINUTE), clock.on_and_off(inputs.read(APPEARANCES), actions)


@step(METRICS, depends_on=lambda home: RATINGS)
def metrics(inputs: Inputs) -> Output:
    return pl.DataFrame(
        vars(rating)
        | {
            "metric": metric,
            "place": place,
            "label": rating.label_of(metric),
            "decimals": rating.decimals_of(metric),
            "is_count": not rating.has_interval(metric),
        }
        for place, (metric, rating) in enumerate(BY_METRIC.items(), start=1)
    )
