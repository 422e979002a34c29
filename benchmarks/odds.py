"""contexG and its baselines beside the closing odds, on the test matches of `xt evaluate`.

    python -m benchmarks.odds

Reads `understat/` and `odds/` (files from football-data.co.uk, such as E0_1920.csv) in $XT_REAL_DATA.
"""

import os
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.contexg_data import features_in
from xt_assets.stages.contexg.evaluation import held_out_forecasts, scores
from xt_assets.stages.contexg.outcomes import outcomes, ranked_probability_score
from xt_assets.stages.learning.scores import HeldOut
from xt_resources.competitions import split_season

DIVISIONS = {"E0": "premier-league", "SP1": "la-liga", "D1": "bundesliga", "I1": "serie-a", "F1": "ligue-1"}
OUTCOMES = ("H", "D", "A")


def closing_chances(file: Path) -> pl.DataFrame:
    """Pinnacle's closing odds, or else the market's average, with the margin removed in proportion."""
    division, years = file.stem.split("_")
    rows = pl.read_csv(file, infer_schema=False, encoding="utf8-lossy").drop_nulls("HomeTeam")
    implied = {
        outcome: 1
        / pl.coalesce(
            pl.col(name).cast(float) for name in (f"PSC{outcome}", f"AvgC{outcome}") if name in rows
        )
        for outcome in OUTCOMES
    }
    return rows.select(
        "HomeTeam",
        "AwayTeam",
        league=pl.lit(DIVISIONS[division]),
        season=pl.lit(split_season(2000 + int(years[:2]))),
        day=pl.col("Date").str.replace(r"/(\d\d)$", "/20${1}").str.to_date("%d/%m/%Y"),
        home_goals=pl.col("FTHG").cast(pl.Int32),
        away_goals=pl.col("FTAG").cast(pl.Int32),
        **{outcome: chance / pl.sum_horizontal(implied.values()) for outcome, chance in implied.items()},
    ).drop_nulls()


def with_odds(matches: pl.DataFrame, odds: pl.DataFrame) -> pl.DataFrame:
    """The two sites name clubs differently: a club's name is the one that shares most of its home results."""
    alike = matches.with_columns(day=pl.col("kickoff").dt.date()).join(
        odds, on=["league", "day", "home_goals", "away_goals"]
    )
    names = dict(alike.group_by("HomeTeam").agg(pl.col("home_team").mode().first()).rows())
    named = odds.select(
        "league",
        "season",
        *OUTCOMES,
        home_team=pl.col("HomeTeam").replace(names),
        away_team=pl.col("AwayTeam").replace(names),
    )
    return matches.join(named, on=["league", "season", "home_team", "away_team"], maintain_order="left")


def main() -> None:
    data = Path(os.environ["XT_REAL_DATA"])
    held_out = held_out_forecasts(features_in(data / "understat"))
    assert held_out, "too few matches"
    matches, forecasts = held_out
    pl.Config(tbl_rows=-1, float_precision=5, tbl_formatting="MARKDOWN", tbl_hide_column_data_types=True)
    print("All test matches", scores("contexg", matches, forecasts).drop("model"))

    happened = outcomes(matches.select("home_goals", "away_goals").to_numpy())
    scored = matches.with_columns(
        **{name: ranked_probability_score(each, happened) for name, each in forecasts.items()}
    )
    for group in ("league", "season"):
        print(f"RPS by {group}", scored.group_by(group).agg(pl.len(), pl.col(*forecasts).mean()).sort(group))

    odds = pl.concat(closing_chances(file) for file in sorted((data / "odds").glob("*.csv")))
    priced = with_odds(scored.with_row_index(), odds)
    rows = priced["index"].to_numpy()
    market = priced.select(OUTCOMES).to_numpy()
    compared = {name: each[rows] for name, each in forecasts.items()} | {"odds": market}
    print("Test matches with odds", scores("contexg", priced, compared).drop("model"))

    resampled = HeldOut(priced["match_id"], happened[rows, 0])
    rps = {
        name: resampled.mean(ranked_probability_score(each, happened[rows]))
        for name, each in compared.items()
    }
    closed = (rps["xg"] - rps["contexg"]) / (rps["xg"] - rps["odds"])
    low, high = np.quantile(closed, [0.05, 0.95])
    print(f"Gap from xG to the odds closed: {closed[0]:.0%} (90% interval {low:.0%} to {high:.0%}).")


if __name__ == "__main__":
    main()
