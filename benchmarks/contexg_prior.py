"""Fit the prior weights that ship with the package, on seasons up to 2018-19.

    python -m benchmarks.contexg_prior EVENTS_HOME [--write]

Understat's files in $XT_REAL_DATA give most weights. They have no red cards, so the ten-men weights come from
a built home with event data. Without --write it only reports, and uses all of that home's seasons.
"""

import argparse
import json
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.contexg_data import features_in
from xt_assets.stages.contexg.evaluation import DESIGNED_UNTIL
from xt_assets.stages.contexg.features import as_matches, in_pairs
from xt_assets.stages.contexg.fitting import fit, validation_losses
from xt_assets.stages.contexg.signal import TRANSFORMS, base_for, contexg, performances
from xt_assets.stages.contexg.walk import schedule, walk
from xt_assets.stages.contexg.weights import PRIOR_FILE, TEN_MEN, ContexgModel, blank
from xt_resources.storage.home import Home
from xt_resources.tables.contexg import CONTEXG_FEATURES


def event_features(home: Home) -> pl.DataFrame:
    columns = ["league", "season", *CONTEXG_FEATURES.names]
    leagues = [p for p in home.lake.partitions(CONTEXG_FEATURES) if not home.settings.is_tournament(p.league)]
    features = pl.concat(home.lake.read(CONTEXG_FEATURES, partition, columns) for partition in leagues)
    return in_pairs(features.filter(pl.col("source") != "understat"))


def ten_men(features: pl.DataFrame, model: ContexgModel) -> pl.DataFrame:
    """Dismissals are too rare for later goals alone to settle these weights, so the fit has two stages.

    First, each weight undoes what its state does to the signal, against what the ratings expected and with
    the score allowed for. Then all six are fitted to later goals, like any other weight, from that start.
    """
    played = performances(features, model.transform)
    model = replace(model, weights={**model.weights, "base": base_for(played, model)})
    signal = contexg(played, model)[..., None]
    surprise = (signal - walk(schedule(as_matches(features)), signal, model.candidates).usual_signal).ravel()
    shares = [played.amounts[name].ravel() for name in (*TEN_MEN, "leading", "trailing")]
    design = np.column_stack([*shares, np.ones(len(surprise))])
    effects = np.linalg.lstsq(design, surprise)[0]
    errors = np.sqrt(np.diag(np.linalg.inv(design.T @ design)) * np.var(surprise - design @ effects))
    start = dict(zip(TEN_MEN, -effects, strict=False))
    fitted = fit(features, replace(model, weights={**model.weights, **start}), free=TEN_MEN)
    return pl.DataFrame(
        {
            "weight": list(TEN_MEN),
            "matches": [int((share > 0).sum()) for share in shares[: len(TEN_MEN)]],
            "first_stage": list(start.values()),
            "standard_error": errors[: len(TEN_MEN)],
            "value": [fitted.weights[name] for name in TEN_MEN],
        }
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events_home")
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    is_early = pl.col("season") < DESIGNED_UNTIL
    understat = features_in(Path(os.environ["XT_REAL_DATA"]) / "understat").filter(is_early)
    events = event_features(Home.locate(arguments.events_home)).filter(is_early | (not arguments.write))

    starts = [blank(transform) for transform in TRANSFORMS]
    losses, priors = validation_losses(understat, starts), {}
    for at in np.argsort(losses):
        model = fit(understat, starts[at])
        extra = ten_men(events, model)
        weights = {**model.weights, **dict(extra.select("weight", "value").rows())}
        priors[model.transform] = {name: float(f"{value:.4g}") for name, value in weights.items()}
        print(
            f"{model.transform}: validation loss {losses[at]:.5f}", priors[model.transform], extra, sep="\n"
        )
    if arguments.write:
        PRIOR_FILE.write_text(json.dumps(priors, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
