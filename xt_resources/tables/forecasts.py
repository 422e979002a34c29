"""What happens next: the chances in each match, and of each place in the final table."""

from xt_resources.tables.competitions import HAS_EVENTS, SCHEDULE
from xt_resources.tables.contexg import CONTEXG_FORECASTS, SIDES
from xt_resources.tables.matches import TEAM, TEAM_ID
from xt_resources.tables.schema import SEASON, Column, Scope, Table
from xt_resources.tables.scores import MODEL_CALIBRATION, MODEL_SCORES

MATCH_FORECASTS = Table(
    "match_forecasts",
    "A match's chances, from earlier matches and built-in weights alone. One with no result uses the latest ratings.",
    (
        SEASON,
        *SCHEDULE.pick(
            "has_events", "match_id", "kickoff", "round", "is_moved", "is_in_table", "is_home_known"
        ),
        *SCHEDULE.pick("home_team_id", "home_team", "away_team_id", "away_team", "home_goals", "away_goals"),
        *CONTEXG_FORECASTS.pick("home_rate", "away_rate", "home_win", "draw", "away_win"),
        *SCHEDULE.pick("result_from", "home_odds", "draw_odds", "away_odds"),
        *(
            Column(
                f"{side}_performance",
                "DOUBLE",
                f"The {side} team's contexG under the built-in weights. Null if only the score is held.",
                nullable=True,
            )
            for side in SIDES
        ),
    ),
    key=("has_events", "season", "match_id"),
    scope=Scope.LEAGUE,
    published=True,
)

SEASON_FORECASTS = Table(
    "season_forecasts",
    "A team's forecast after a round: every round of a league's latest season if that is recent, or else the last.",
    (
        SEASON,
        HAS_EVENTS,
        Column("round", "INTEGER", "The round that had just been played. 0 is before the season."),
        Column("day", "DATE", "The last day whose results count. Null if matches have no dates.", True),
        Column("results", "INTEGER", "How many of the season's results it rests on."),
        TEAM_ID,
        TEAM,
        Column("played", "INTEGER", "Its matches for points with a result in your data."),
        Column("points", "INTEGER", "Its points from those, less any deducted."),
        Column(
            "final_points", "DOUBLE", "Its points at the end, on average. Missing matches are played out too."
        ),
        Column("final_low", "INTEGER", "The lower end of their 90% interval."),
        Column("final_high", "INTEGER", "The upper end of their 90% interval."),
        Column("title", "DOUBLE", "The chance of finishing top."),
        Column("top_four", "DOUBLE", "The chance of finishing in the first four."),
        Column("relegation", "DOUBLE", "The chance of a place that goes straight down."),
        Column("relegation_play_off", "DOUBLE", "The chance of a place that plays off to stay up."),
        Column("average_place", "DOUBLE", "Its final place, on average."),
        Column("places", "DOUBLE[]", "The chance of each place, from the first."),
        Column(
            "basis", "VARCHAR", "A digest of all that it rests on. While that holds, it is not made again."
        ),
    ),
    key=("has_events", "season", "round", "team_id"),
    scope=Scope.LEAGUE,
    published=True,
)

FORECAST_SCORES = MODEL_SCORES.part("forecast_scores", "How near the season forecasts were.")
FORECAST_CALIBRATION = MODEL_CALIBRATION.part(
    "forecast_calibration", "Chances of the title, the top four and the drop, beside what happened."
)
