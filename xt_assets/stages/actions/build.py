"""Events in, actions out."""

import polars as pl

from xt_assets.stages.actions.assists import with_assisters
from xt_assets.stages.actions.carries import READS, with_carries
from xt_assets.stages.actions.possessions import with_open_play, with_possessions, with_receivers
from xt_assets.stages.ingest.clock import periods, with_match_second
from xt_resources.goals import IS_GOAL
from xt_resources.tables.matches import ACTION_TYPES


def with_game_state(events: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """The score and the numbers on the pitch before each event, as its team sees them."""
    side = pl.when("is_home").then(1).otherwise(-1)
    goal = pl.when(IS_GOAL).then(pl.when(type="own_goal").then(-side).otherwise(side)).otherwise(0)
    player_lost = pl.when(type="dismissal").then(-side).otherwise(0)
    home_teams = pl.col("match_id").replace_strict(matches["match_id"], matches["home_team_id"], default=None)
    changes = pl.col("goal_difference", "player_difference")
    return (
        events.with_columns(is_home=pl.col("team_id") == home_teams)
        .with_columns(goal_difference=goal, player_difference=player_lost)
        .with_columns((changes.cum_sum().over("match_id") - changes) * side)
    )


def _on_the_ball(events: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Give the events that are actions, with the carries between them and the state of the game."""
    # Rows are dropped and added several times over, so the columns that play no part are fetched only at the end.
    play = with_game_state(with_carries(events.select(READS).with_row_index("event_row")), matches)
    play = play.filter(pl.col("type").is_in(ACTION_TYPES))
    details = events.select(pl.exclude(play.columns).gather(play["event_row"]))
    return play.drop("event_row").hstack(details.with_columns(pl.col("^is_.*$").fill_null(False)))


def build_actions(events: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """The table `actions`, from the tables `events` and `matches`."""
    actions = with_receivers(with_open_play(with_possessions(_on_the_ball(events, matches))), events)
    actions = with_match_second(actions, periods(events))
    return with_assisters(actions.with_columns(action_no=pl.int_range(1, pl.len() + 1).over("match_id")))
