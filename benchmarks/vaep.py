"""Goals added, xT and silly-kicks' VAEP as ratings, on the same random halves of Wyscout's England and Spain.

    python -m benchmarks.vaep HOME [VAEP.parquet]

HOME is built from all of Wyscout's open data. Where the Parquet file is missing, VAEP is first trained on Serie A
from $XT_REAL_DATA, which takes about 13 CPU minutes.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.measure import peer, real
from xt_assets.stages.estimates.assets import PLACED
from xt_assets.stages.estimates.evaluation import elevens, estimated, fitted
from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.estimates.model import Weights
from xt_assets.stages.estimates.split_half import from_half, paired, within_role
from xt_resources.competitions import TOP_FIVE, Partition
from xt_resources.storage.home import Home
from xt_resources.tables.estimates import ESTIMATE_EVIDENCE
from xt_resources.tables.matches import MATCHES

SCORED = ("premier-league", "la-liga")
RATINGS = ("goals_added", "xt", "vaep")
HALVINGS = 12


def vaep(file: Path) -> pl.DataFrame:
    if not file.exists():
        subprocess.run(
            [*peer("silly_kicks_vaep", "silly-kicks", "xgboost", "pyarrow"), real("wyscout"), file],
            check=True,
        )
    return pl.read_parquet(file)


def designs(others: pl.DataFrame) -> dict[tuple[str, str], Weights]:
    """Weights for each rating, from other leagues than the one scored. Only one of those has VAEP."""
    with_vaep = others.filter(pl.col("league").is_in(SCORED))
    ours = fitted(others)
    return {(name, "shrunk"): fit_weights(with_vaep, [name]) for name in RATINGS} | {
        (name, "estimated"): fitted(with_vaep, [name]) if name == "vaep" else ours for name in RATINGS
    }


def one_league(
    halves: list[pl.DataFrame], matches: pl.DataFrame, name: str, weights: Weights
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The outfield players of both halves, and each match with its elevens rated on the other half."""
    day = pl.concat(halves)["kickoff"].max()
    line_ups = (
        elevens(
            estimated(half, other.filter("started").with_columns(day=day), weights, [name]), matches, [name]
        )
        for half, other in (halves, halves[::-1])
    )
    players = paired(*(from_half(half, weights, [name]) for half in halves))
    return players.filter(pl.col("role") != "goalkeeper"), pl.concat(line_ups)


def split_half(players: pl.DataFrame, name: str, other: str) -> dict[str, float]:
    """`other` is what the rating has to foretell in the other half."""
    return players.select(
        split_half=pl.corr(name, f"{name}_other"),
        within_role=pl.corr(within_role(name), within_role(f"{name}_other")),
        foretells_own_rate=(
            pl.corr(within_role(name), within_role(f"{other}_other"))
            + pl.corr(within_role(f"{name}_other"), within_role(other))
        )
        / 2,
    ).row(0, named=True)


def compare(evidence: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    weights = {league: designs(evidence.filter(pl.col("league") != league)) for league in SCORED}
    rng, rows = np.random.default_rng(0), []
    for halving in range(HALVINGS):
        halves = {}
        for league in SCORED:
            played = evidence.filter(league=league)
            ids = rng.permutation(played["match_id"].unique().sort())
            halves[league] = [
                played.filter(pl.col("match_id").is_in(each)) for each in np.array_split(ids, 2)
            ]
        for name, design in weights[SCORED[0]]:
            found = [one_league(halves[each], matches, name, weights[each][name, design]) for each in SCORED]
            players, line_ups = map(pl.concat, zip(*found, strict=True))
            about, observed = {"halving": halving, "rating": name}, f"observed_{name}"
            if design == "shrunk":
                rows.append(about | {"design": "observed"} | split_half(players, observed, observed))
            results = line_ups.select(line_ups_to_results=pl.corr(name, "lead")).row(0, named=True)
            rows.append(about | {"design": design} | split_half(players, name, observed) | results)
    return pl.DataFrame(rows)


if __name__ == "__main__":
    home = Home(Path(sys.argv[1]))
    seasons = [Partition(league, "2017-18") for league in TOP_FIVE]
    values = vaep(Path(sys.argv[2]) if sys.argv[2:] else home.root / "vaep.parquet")
    evidence = (
        pl.concat(home.lake.read(ESTIMATE_EVIDENCE, each, PLACED) for each in seasons)
        .join(values, on=["match_id", "player_id"], how="left")
        .with_columns(pl.col("vaep").fill_null(0))
    )
    scores = compare(evidence, pl.concat(home.lake.read(MATCHES, each) for each in seasons))
    with pl.Config(float_precision=3, tbl_rows=-1, tbl_width_chars=140):
        print(scores.drop("halving").group_by("design", "rating", maintain_order=True).mean())
