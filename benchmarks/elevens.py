"""Whether contexG forecasts better for knowing goals added, or the estimates of the two starting elevens.

    python -m benchmarks.elevens HOME

HOME is a built home of league matches with events. Closing odds are read from `odds/` in $XT_REAL_DATA. Every weight
is fitted, from round numbers, on the matches before those that it forecasts, and is fitted again several times.
"""

import os
import sys
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.odds import OUTCOMES, closing_chances, with_odds
from xt_assets.stages.contexg.evaluation import baseline, scores
from xt_assets.stages.contexg.features import TEAM_MATCH, as_matches, in_pairs
from xt_assets.stages.contexg.fitting import draw_factor, maximise
from xt_assets.stages.contexg.outcomes import chances
from xt_assets.stages.contexg.signal import performances, unscaled
from xt_assets.stages.contexg.walk import schedule, walk
from xt_assets.stages.contexg.weights import SIGNAL, WALK, Candidates, Weight
from xt_assets.stages.estimates.estimating import forecast_as_of
from xt_assets.stages.estimates.evidence import TOTALS
from xt_assets.stages.estimates.fitting import fit_weights
from xt_resources.storage.home import Home
from xt_resources.tables.contexg import CONTEXG_FEATURES
from xt_resources.tables.estimates import ESTIMATE_EVIDENCE
from xt_resources.tables.matches import APPEARANCES
from xt_resources.tables.schema import Table

FITS = 6  # The matches are cut into one more part than this, and the first only trains.
ADDED = {
    "attack_added": Weight(0, 0.3, "For each goal added by passing, carrying, receiving and shooting."),
    "stopped": Weight(0, 0.3, "For each goal added by the opponent's defending."),
    "kept_out": Weight(0, 0.1, "For each goal added by the opponent's keeper."),
}
# What a standard deviation of anything about the elevens is likely to do to the log of a side's goals.
LIKELY_EFFECT = 0.05
USUAL_ELEVEN = 8  # Matches, as a half-life.
ROLES = {
    "goalkeeper": "goalkeeper",
    "centre-back": "centre-back",
    "full-back": "full-back",
    "defender": "centre-back",
    "attacking midfielder or winger": "winger",
    "forward": "centre-forward",
}


def read(home: Home, table: Table) -> pl.DataFrame:
    return pl.concat(
        home.lake.read(table, each).with_columns(league=pl.lit(each.league), season=pl.lit(each.season))
        for each in sorted(home.lake.partitions(table))
        if not home.settings.is_tournament(each.league)
    )


def without_hindsight(evidence: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """A role is decided over a whole season, so it gives way to where the player last lined up."""
    lined_up = pl.when("started").then("position").forward_fill().over("player_id")
    return (
        evidence.join(appearances.select("match_id", "player_id", "position"), on=["match_id", "player_id"])
        .sort("kickoff", "match_id", "player_id")
        .with_columns(role=lined_up.replace_strict(ROLES, default="central midfielder"))
    )


def goals_added(features: pl.DataFrame, evidence: pl.DataFrame) -> dict[str, np.ndarray]:
    """By match and side."""
    teams = evidence.group_by(TEAM_MATCH).agg(
        pl.col("defending_added", "goalkeeping_added").sum(),
        attack=pl.sum_horizontal(
            f"{each}_added" for each in ("passing", "carrying", "receiving", "shooting")
        ).sum(),
    )
    sides = features.join(teams, on=TEAM_MATCH, how="left", maintain_order="left")
    attack, defence, keeper = (
        sides[name].fill_null(0).to_numpy().reshape(-1, 2)
        for name in ("attack", "defending_added", "goalkeeping_added")
    )
    return dict(zip(ADDED, (attack, defence[:, ::-1], keeper[:, ::-1]), strict=True))


def contexg_log_rates(features: pl.DataFrame, known: np.ndarray, more: dict[str, np.ndarray]) -> np.ndarray:
    """By match and side, with `more` as further inputs."""
    matches, played = as_matches(features), performances(features, "log")
    goals, free = played.amounts["goals"][known], SIGNAL | WALK | {name: ADDED[name] for name in more}

    def signal(weights: Candidates) -> np.ndarray:
        return unscaled(played, weights) + sum(more[name][..., None] * weights[name] for name in more)

    starts = {name: weight.start for name, weight in free.items()}
    fitted = maximise(schedule(matches.filter(known)), goals, lambda each: signal(each)[known], free, starts)
    weights = {name: np.array([value]) for name, value in fitted.items()}
    values = signal(weights)
    return walk(schedule(matches), values + goals.mean() - values[known].mean(), weights).log_rate[..., 0]


def elevens(features: pl.DataFrame, evidence: pl.DataFrame, known: pl.Series) -> np.ndarray:
    """By match, side and input: its starters' npxG and xA, their goals added, and the opponents' goals added.

    Each is given as it is, and against the team's usual eleven. An estimate knows only earlier matches.
    """
    totals = [name for name in TOTALS if name != "goals_added_above_role"]  # That knows the season's average.
    weights = fit_weights(evidence.filter(pl.col("match_id").is_in(known.implode())), totals)
    starters = evidence.filter("started")
    rates = forecast_as_of(evidence, starters.select("player_id", "role", day="kickoff"), weights).rate
    npxg, xa, added = (rates[:, weights.totals.index(name)] for name in ("npxg", "xa", "goals_added"))
    summed = pl.col("attack", "added")
    usual = summed.ewm_mean(half_life=USUAL_ELEVEN).shift().over("team_id")
    teams = (
        starters.with_columns(attack=npxg + xa, added=added)
        .group_by("kickoff", *TEAM_MATCH)
        .agg(summed.sum())
        .sort("kickoff")
        .with_columns((summed - usual).fill_null(0).name.suffix("_change"))
    )
    sides = features.join(teams, on=TEAM_MATCH, how="left", maintain_order="left")
    own = sides.select("attack", "attack_change", "added", "added_change").to_numpy().reshape(-1, 2, 4)
    return np.concatenate([own, own[:, ::-1, 2:]], axis=-1)


def corrected(log_rates: np.ndarray, inputs: np.ndarray, goals: np.ndarray, known: np.ndarray) -> np.ndarray:
    """A penalised Poisson regression. The ratings are an input too, so that the elevens can take weight from them."""
    inputs = np.concatenate([inputs, log_rates[..., None]], axis=-1)
    inputs = (inputs - inputs[known].mean(axis=(0, 1))) / inputs[known].std(axis=(0, 1))
    given, effects = inputs[known].reshape(-1, inputs.shape[-1]), np.zeros(inputs.shape[-1])
    for _ in range(10):
        rate = np.exp(log_rates[known].ravel() + given @ effects)
        curvature = given.T @ (given * rate[:, None]) + np.eye(len(effects)) / LIKELY_EFFECT**2
        effects += np.linalg.solve(
            curvature, given.T @ (goals[known].ravel() - rate) - effects / LIKELY_EFFECT**2
        )
    return log_rates + inputs @ effects


def forecasts(features: pl.DataFrame, evidence: pl.DataFrame, known: np.ndarray) -> dict[str, np.ndarray]:
    matches = as_matches(features)
    goals = matches.select("home_goals", "away_goals").to_numpy()
    lined_up = elevens(features, evidence, matches["match_id"].filter(known))
    plain, added = (
        contexg_log_rates(features, known, more) for more in ({}, goals_added(features, evidence))
    )
    log_rates = {
        "both": corrected(added, lined_up, goals, known),
        "elevens": corrected(plain, lined_up, goals, known),
        "goals added": added,
        "rescaled": corrected(
            plain, lined_up[..., :0], goals, known
        ),  # The same regression, without the elevens.
        "contexg": plain,
    }
    return {
        name: chances(np.exp(each), draw_factor(np.exp(each[known]), goals[known], 1.0))
        for name, each in log_rates.items()
    } | {"xg": baseline(matches, known, "xg", ())}


def show(title: str, matches: pl.DataFrame, found: dict[str, np.ndarray]) -> None:
    rows = scores("", matches, {name: each[matches["index"].to_numpy()] for name, each in found.items()})
    print(title, rows.drop("model").sort("metric", descending=True, maintain_order=True))


def main(folder: str) -> None:
    home = Home.locate(folder)
    evidence = without_hindsight(read(home, ESTIMATE_EVIDENCE), read(home, APPEARANCES))
    features = in_pairs(read(home, CONTEXG_FEATURES).filter(pl.col("source") != "understat"))
    matches = as_matches(features).with_row_index()
    # Whole days, so that no match is fitted on while another that is forecast is being played.
    days = matches["kickoff"].dt.date()
    cuts = [days.sort()[len(days) * part // (FITS + 1)] for part in range(1, FITS + 1)]
    found: dict[str, np.ndarray] = {}
    for cut in cuts:
        known = (days < cut).to_numpy()
        for name, each in forecasts(features, evidence, known).items():
            found.setdefault(name, each)[~known] = each[~known]

    pl.Config(tbl_rows=-1, float_precision=5, tbl_formatting="MARKDOWN", tbl_hide_column_data_types=True)
    tested = matches.filter(days >= cuts[0])
    show(f"All matches from {cuts[0]}", tested, found)
    files = sorted((Path(os.environ["XT_REAL_DATA"]) / "odds").glob("*.csv"))
    priced = with_odds(tested, pl.concat(map(closing_chances, files)))
    if len(priced):
        odds = np.full((len(matches), len(OUTCOMES)), np.nan)
        odds[priced["index"].to_numpy()] = priced.select(OUTCOMES).to_numpy()
        show("Those with odds", priced, found | {"odds": odds})


if __name__ == "__main__":
    main(*sys.argv[1:])
