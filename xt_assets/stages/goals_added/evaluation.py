"""Held-out scores of the state value as a forecast, and of goals added as a rating."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from xt_assets.stages.goals_added import ratings
from xt_assets.stages.goals_added.model import GOALS, fit_state_values, value_states, what_follows
from xt_assets.stages.goals_added.states import LOCATION, RESTART, describe_states
from xt_assets.stages.goals_added.turns import Turns
from xt_assets.stages.learning.model import Model
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_assets.stages.ratings.reliability import halves, split_half
from xt_resources.tables.scores import MODEL_SCORES

FOLDS = 2
# The latest of the training set, which bounds memory.
MOST_SEASONS = 6
# What each variant may know. The first is the one in use, and knows everything.
VARIANTS = {"context": None, "location": LOCATION, "location_and_restart": [*LOCATION, *RESTART, "penalty"]}

FoldModels = Mapping[str, list[dict[str, Model]]]


def fit_folds(examples: pl.DataFrame) -> FoldModels | None:
    """For each variant and fold of matches, a model of the other matches. None if any has too few."""
    if examples.is_empty():
        return None
    fold = folds(examples["match_id"], FOLDS)
    models = {
        name: [fit_state_values(examples.filter(fold != each), only) for each in range(FOLDS)]
        for name, only in VARIANTS.items()
    }
    return models if all(models["context"]) else None


def _forecasts(models: FoldModels, actions: pl.DataFrame) -> pl.DataFrame:
    """For each state, every variant's value and the faded goal difference that `followed`."""
    rows = np.flatnonzero(actions["is_state"].to_numpy())
    match_ids = actions["match_id"].gather(rows)
    fold, values = folds(match_ids, FOLDS), {name: np.zeros(len(rows)) for name in models}
    for each in np.unique(fold):
        described = describe_states(actions, rows[fold == each])
        for name, by_fold in models.items():
            values[name][fold == each] = value_states(by_fold[each], described)
    goals = what_follows(actions, GOALS)[rows]
    return pl.DataFrame({"match_id": match_ids, "followed": goals["scored"] - goals["conceded"], **values})


def _forecast_scores(forecasts: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    held_out = HeldOut(forecasts["match_id"], forecasts["followed"].to_numpy())
    followed, mean = held_out.outcomes, held_out.mean
    usual = mean(followed)
    spread = mean(followed**2) - usual**2
    values = {name: forecasts[name].to_numpy() for name in VARIANTS}
    r_squared = {name: 1 - ratio(mean((each - followed) ** 2), spread) for name, each in values.items()}
    scores = []
    for name, each in values.items():
        centre = mean(each)
        figures = {
            "r_squared": r_squared[name],
            "calibration_slope": ratio(mean(each * followed) - centre * usual, mean(each**2) - centre**2),
        }
        if name != "location":
            figures["r_squared_over_location"] = ratio(r_squared[name], r_squared["location"])
        scores.append(held_out.scores("state_value", name, figures))
    return pl.concat(scores), held_out.calibration("state_value", "context", values["context"])


def _rating_scores(played: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """`played` has a row for each appearance, with the player's role as its `position`."""
    is_keeper, alternate = pl.col("position") == "goalkeeper", halves(matches)
    outfield = [name for name in ("goals_added", *ratings.PARTS) if name != "goalkeeping_added"]
    metrics = {"split_half": "split_half", "split_half_within_position": "split_half_within_role"}
    rows = []
    for name in (*outfield, "goalkeeping_added"):
        players = played.filter(~is_keeper if name in outfield else is_keeper)
        tallies = players.select("match_id", "player_id", amount=name, actions=1)
        spells = players.select("match_id", "team_id", "player_id", "position", "minutes")
        scores = split_half(tallies, spells, alternate)
        rows += [
            ("goals_added", name, metrics[metric], *rest) for metric, *rest in scores if metric in metrics
        ]
    return pl.DataFrame(rows, MODEL_SCORES.names, orient="row")


def evaluate(
    models: FoldModels, seasons: Iterable[ratings.GoalsAddedSeason]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of `model_scores` and `model_calibration`. Each match is valued by models that have not seen it."""
    forecasts, played, matches = [], [], []
    for season in seasons:
        forecasts.append(_forecasts(models, season.marked))
        by_match = season.rate(Turns(season.marked, forecasts[-1]["context"].to_numpy()))[1]
        roles = season.roles.select("player_id", position="role")
        played.append(by_match.drop("position").join(roles, on="player_id", maintain_order="left"))
        matches.append(season.matches)
    scores, calibration = _forecast_scores(pl.concat(forecasts))
    of_ratings = _rating_scores(pl.concat(played), pl.concat(matches))
    return pl.concat(
        [scores, of_ratings], how="vertical_relaxed"
    ) if of_ratings.height else scores, calibration
