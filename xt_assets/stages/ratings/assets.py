import polars as pl

from xt_assets.stages.ratings import evaluation, intervals
from xt_assets.stages.ratings.threat import COLUMNS, ThreatSeason
from xt_assets.stages.shots.features import READS, shot_features
from xt_assets.stages.step import Inputs, Output, step
from xt_assets.stages.threat.assets import recipe_choices
from xt_assets.stages.threat.choosing import RatingMatrices
from xt_assets.stages.threat.moves import with_outcomes
from xt_resources.tables import extensions
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, MATCHES
from xt_resources.tables.ratings import (
    PLAYER_MATCH_RATINGS,
    PLAYER_RATINGS,
    RANKING_MATCH_RATINGS,
    RATING_SUMS,
    RECIPE_RATINGS,
    TEAM_MATCH_RATINGS,
    TEAM_RATINGS,
)
from xt_resources.tables.threat import RATING_MATRICES, XT_CALIBRATION, XT_SCORES

OTHER_TALLIES = extensions(PLAYER_MATCH_RATINGS)


@step(
    PLAYER_RATINGS,
    PLAYER_MATCH_RATINGS,
    TEAM_RATINGS,
    TEAM_MATCH_RATINGS,
    RECIPE_RATINGS,
    RANKING_MATCH_RATINGS,
    reads=(MATCHES, APPEARANCES, ACTIONS, RATING_MATRICES),
)
def ratings(inputs: Inputs) -> Output:
    matrices = RatingMatrices(inputs.read(RATING_MATRICES))
    if not matrices or not inputs.rows(MATCHES):
        return None
    season = ThreatSeason(inputs.read(MATCHES), inputs.read(APPEARANCES), inputs.read(ACTIONS, COLUMNS))
    own, ranking, recipes = (
        matrices.for_league(inputs.partition.league),
        matrices.ranking(),
        matrices.by_recipe(),
    )
    used = {matrix.id: matrix for matrix in (own, ranking, *recipes.values())}
    tallies = {id_: season.tallies(matrix) for id_, matrix in used.items()}
    players = {id_: season.player_ratings(matrix, tallies[id_]) for id_, matrix in used.items()}
    return (
        *reversed(players[own.id]),
        *reversed(season.team_ratings(own, tallies[own.id])),
        pl.concat(
            players[matrix.id][1].with_columns(recipe=pl.lit(name)) for name, matrix in recipes.items()
        ),
        pl.DataFrame() if own.id == ranking.id else players[ranking.id][0],
    )


@step(RATING_SUMS, reads=(PLAYER_MATCH_RATINGS, RANKING_MATCH_RATINGS, *OTHER_TALLIES))
def rating_sums(inputs: Inputs) -> Output:
    under_each = [
        inputs.read(table) for table in (RANKING_MATCH_RATINGS, PLAYER_MATCH_RATINGS) if inputs.rows(table)
    ]
    rows = []
    for at, by_match in enumerate(under_each):
        for table in OTHER_TALLIES:
            by_match = by_match.join(inputs.read(table), on=table.key, how="left")
        rows.append(
            intervals.rating_sums(by_match).with_columns(
                matrix_id=pl.lit(by_match["matrix_id"][0]), is_ranked=at == 0
            )
        )
    return pl.concat(rows) if rows else None


@step(
    XT_SCORES,
    XT_CALIBRATION,
    trains_on=(MATCHES, APPEARANCES, ACTIONS),
    depends_on=recipe_choices,
    evaluation=True,
)
def xt_scores(inputs: Inputs) -> Output:
    seasons = sorted(inputs.partitions(MATCHES), key=lambda each: each.season)[-evaluation.MOST_SEASONS :]
    if inputs.rows(MATCHES) < evaluation.FEWEST_MATCHES:
        if seasons:
            inputs.note(
                f"Scoring the xT recipes needs {evaluation.FEWEST_MATCHES} matches in the training seasons."
            )
        return None
    return evaluation.evaluate_recipes(
        pl.concat(with_outcomes(inputs.read(ACTIONS, COLUMNS, of=each)) for each in seasons),
        pl.concat(shot_features(inputs.read(ACTIONS, READS, of=each)) for each in seasons),
        pl.concat(inputs.read(MATCHES, ["league", "season", *MATCHES.names], of=each) for each in seasons),
        pl.concat(inputs.read(APPEARANCES, of=each) for each in seasons),
        inputs.settings.recipes,
    )
