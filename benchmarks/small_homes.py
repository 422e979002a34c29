"""Fit a provider's allowance, and judge homes of ten matches: `python -m benchmarks.small_homes LARGE_HOME`.

The allowance is fitted on the home's seasons among `FITTED_ON`, and printed for `stages/learning/allowances.py`.
The one that is there now is judged on the other seasons, cut into runs of ten matches.
"""

import sys
from pathlib import Path

import duckdb
import numpy as np
import polars as pl

from xt_assets.stages.keeping import model as post_shot
from xt_assets.stages.learning.allowances import Allowance, allowance_for
from xt_assets.stages.learning.model import Model, fit_logistic
from xt_assets.stages.learning.reference import Reference
from xt_assets.stages.shots import model as pre_shot
from xt_assets.stages.shots.features import shot_features
from xt_assets.stages.threat.arrivals import TOTALS, count_arrivals, total_arrivals, value_arrivals
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.fitting import Tally, fit_matrix, reference_matrix
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import with_outcomes
from xt_assets.stages.threat.reference import reference_counts
from xt_assets.stages.threat.values import with_values
from xt_resources.settings.models import Recipe
from xt_resources.storage.home import Home
from xt_resources.tables.threat import ARRIVALS

PSXG, XG, XT = Reference.of("psxg"), Reference.of("xg"), Reference.of("xt")

FITTED_ON = ("2015-16", "2020-21", "2021-22")
MATCHES = 10
# The inputs that providers record most differently.
XG_TERMS = ["log_distance", "header", "after_through_ball", "after_cross", "rebound"]
PSXG_TERMS = ["chance", "wide", "high"]
RECIPE = Recipe()
_KEY = ["match_id", "action_no"]


def _xg(actions: pl.DataFrame, allowance: Allowance) -> pl.DataFrame:
    return pre_shot.value_shots(XG.parts(allowance), shot_features(actions))


def _arrivals(actions: pl.DataFrame, xg: pl.DataFrame) -> np.ndarray:
    return total_arrivals(count_arrivals(with_outcomes(actions), RECIPE), xg, RECIPE)


def _correction(reference: Model, shots: pl.DataFrame, terms: list[str]) -> Model:
    goals = shots["goal"].cast(pl.Float64).to_numpy()
    fitted = fit_logistic(shots[terms], goals, ridge=5, offset=reference.log_odds(shots))
    return Model(round(fitted.intercept, 3), {name: round(each, 3) for name, each in fitted.weights.items()})


def fit(actions: pl.DataFrame) -> Allowance:
    """Fit the log odds to goals, and through balls to the xG that followed them."""
    log_odds = {}
    if (shots := shot_features(actions).filter(pre_shot.IS_MODELLED))["recorded_xg"].has_nulls():
        log_odds[XG.name, "shots"] = _correction(XG.parts()["shots"], shots, XG_TERMS)
    on_target = post_shot.describe_shots(actions, _xg(actions, Allowance(log_odds))).filter(
        post_shot.IS_MODELLED
    )
    for part, model in PSXG.parts().items():
        log_odds[PSXG.name, part] = _correction(
            model, on_target, [each for each in PSXG_TERMS if each in model.weights]
        )
    own, through = _arrivals(actions, _xg(actions, Allowance(log_odds))), list(ARRIVALS).index("through_ball")
    lent = reference_counts(RECIPE).as_recorded_in(own).arrivals
    assert lent is not None
    values = value_arrivals(lent, XtMatrix.of(reference_matrix("calibrated")).xt, RECIPE).xt[through]
    arrived, followed = (own[TOTALS.index(name), through] for name in ("arrived", "xg"))
    return Allowance(log_odds, round(float(followed.sum() / (arrived @ values)), 2))


def totals_alone(actions: pl.DataFrame, allowance: Allowance) -> dict[str, float]:
    """Add up what a home of only these few matches gives them. Its shots are valued by the reference alone."""
    matches, xg, played = actions["match_id"].n_unique(), _xg(actions, allowance), with_outcomes(actions)
    assert XG.share_at(matches) == PSXG.share_at(matches) == 1
    by_match, shots = count_zones(played, RECIPE)
    tally = Tally().add(
        "few", MatchCounts.of(by_match, shots.join(xg, on=_KEY), RECIPE), _arrivals(actions, xg)
    )
    lent = reference_counts(RECIPE).beside(matches, XT.share_at(matches))
    matrix = fit_matrix(
        "few", "pooled", RECIPE, tally, reference=lent.with_through_balls_worth(allowance.through_balls)
    )
    psxg = post_shot.value_shots(PSXG.parts(allowance), post_shot.describe_shots(actions, xg))
    return _totals(with_values(played, XtMatrix.of(matrix)), xg, psxg)


def _totals(valued: pl.DataFrame, xg: pl.DataFrame, psxg: pl.DataFrame) -> dict[str, float]:
    return {
        "xg": float(xg["xg"].sum()),
        "psxg": float(psxg["psxg"].sum()),
        "xt": float(valued["rated_xt"].sum()),
        "through_ball_xt": float(valued.filter("is_through_ball")["rated_xt"].sum()),
    }


def judge(actions: pl.DataFrame, allowance: Allowance) -> pl.DataFrame:
    """For each run of ten matches of the published `actions`, give its totals alone over the large home's."""
    ids, rows = actions["match_id"].unique(maintain_order=True), []
    for first in range(0, len(ids) - MATCHES + 1, MATCHES):
        few = actions.filter(pl.col("match_id").is_in(ids[first : first + MATCHES].implode()))
        large = _totals(few, few, few)
        rows.append({name: total / large[name] for name, total in totals_alone(few, allowance).items()})
    return pl.DataFrame(rows)


def _main(home: Home) -> None:
    database = duckdb.connect(home.root / "xt.duckdb", read_only=True)

    def actions(seasons: list[str], league: str = "%") -> pl.DataFrame:
        where = "season in ? and league like ? order by match_id, action_no"
        return database.sql(f"from actions where {where}", params=[seasons, league]).pl()

    if (seen := actions(list(FITTED_ON))).height:
        print(f"Fitted on {seen['match_id'].n_unique()} matches: {fit(seen)}")
    held = "select league, season from matches group by all having count(*) >= ? order by all"
    for league, season in database.execute(held, [MATCHES]).fetchall():
        if season not in FITTED_ON:
            homes = judge(actions([season], league), allowance_for(home))
            figures = (
                f"{each.name} {each.mean():.3f} ({each.min():.2f} to {each.max():.2f})" for each in homes
            )
            print(f"{league} {season}, {homes.height} homes:", ", ".join(figures))


if __name__ == "__main__":
    _main(Home(Path(sys.argv[1])))
