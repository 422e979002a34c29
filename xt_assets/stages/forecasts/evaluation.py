"""Season forecasts against how the seasons ended, each made from earlier matches alone."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from xt_assets.stages.contexg.evaluation import DESIGNED_UNTIL
from xt_assets.stages.contexg.outcomes import outcomes, ranked_probability_score
from xt_assets.stages.forecasts.outlook import matches_left, outlook
from xt_assets.stages.forecasts.seasons import SeasonSoFar
from xt_assets.stages.forecasts.strengths import Learning
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_resources.competitions import TOP_FIVE

MODEL = "forecast"
STAGES = {"quarter": 0.25, "half": 0.5, "three_quarters": 0.75}
PRIZES = ("title", "top_four", "relegation")
# Most chances are near 0, so groups of equal size would say nothing of the rest.
CHANCE_GROUPS = [0.02, 0.1, 0.3, 0.5, 0.7, 0.9]
FEWEST_TEAMS = 16  # Counted once for each season.
FEWEST_PRICED = 30


def is_unseen(league: str, season: str) -> bool:
    """Tell whether the built-in weights were fitted without this season."""
    return season >= DESIGNED_UNTIL or league not in TOP_FIVE


def trials(season: SeasonSoFar, learned: Learning) -> Iterator[pl.DataFrame]:
    """Give each team's forecast at each stage of a whole season, beside how it ended."""
    total = len(season.played)
    if season.obstacle or len(matches_left(season, total)):
        return
    days = [each["kickoff"] for each in season.for_points]
    if None in days:
        return
    ended = pl.DataFrame(outlook(season, total, learned.after(total))).select(
        "team_id", pl.col("played", "points", *PRIZES).name.prefix("end_")
    )
    for stage, share in STAGES.items():
        count = season.count_by(days[max(round(share * len(days)) - 1, 0)].date())
        made = pl.DataFrame(outlook(season, count, learned.after(count))).drop("places")
        lost = dict(zip(season.format["deducted_from"], season.format["points_deducted"], strict=True))
        deducted = pl.col("team_id").replace_strict(lost, default=0) if lost else pl.lit(0)
        yield (
            made.join(ended, on="team_id", maintain_order="left")
            .filter(pl.col("played") > 0)
            .with_columns(
                stage=pl.lit(stage),
                season=pl.lit(season.name),
                pace=(pl.col("points") + deducted) / pl.col("played") * pl.col("end_played") - deducted,
            )
        )


def _scores_of(variant: str, teams: pl.DataFrame) -> pl.DataFrame:
    end = teams["end_points"].to_numpy()
    held_out = HeldOut(teams["unit"], end)
    error, pace = (held_out.mean(abs(teams[name].to_numpy() - end)) for name in ("final_points", "pace"))
    said, came = (teams.select(f"{prefix}{name}" for name in PRIZES).to_numpy() for prefix in ("", "end_"))
    inside = teams.select(pl.col("end_points").is_between("final_low", "final_high")).to_series()
    figures = {
        "points_error": error,
        "pace_error": pace,
        "over_pace": ratio(error, pace),
        "intervals_hold": held_out.mean(inside.to_numpy().astype(float)),
        "brier": held_out.mean(((said - came) ** 2).mean(axis=1)),
    }
    return held_out.scores(MODEL, variant, figures)


def scores(teams: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return rows of `model_scores` and of `model_calibration`, from `trials` with their `league`."""
    teams = teams.with_columns(unit=pl.struct("league", "season", "team_id").rank("dense"))
    chances = pl.concat(teams.select("unit", predicted=name, observed=f"end_{name}") for name in PRIZES)
    said, came = chances["predicted"].to_numpy(), chances["observed"].to_numpy()
    # The chances of a place add up by themselves, so the test is whether the likely and the unlikely are as sure.
    is_open = (said > CHANCE_GROUPS[0]) & (said < 1 - CHANCE_GROUPS[0])
    rows = [_scores_of(stage, teams.filter(stage=stage)) for stage in teams["stage"].unique().sort()]
    rows.append(_scores_of("all_stages", teams))
    if is_open.any():
        favoured = np.where(said >= 0.5, [said, came], [1 - said, 1 - came])[:, is_open]
        held_out = HeldOut(chances["unit"].filter(is_open), favoured[1])
        sureness = ratio(held_out.mean(favoured[0]), held_out.mean(favoured[1]))
        rows.append(held_out.scores(MODEL, "all_stages", {"sureness": sureness}))
    calibration = (
        chances.with_columns(bin=np.searchsorted(CHANCE_GROUPS, said) + 1)
        .group_by("bin")
        .agg(pl.col("predicted", "observed").mean().round(9), n=pl.len())
        .with_columns(model=pl.lit(MODEL), variant=pl.lit("all_stages"))
    )
    return pl.concat(rows), calibration


def against_odds(matches: pl.DataFrame) -> list[pl.DataFrame]:
    """Score rows of `match_forecasts` beside a list's odds, whose margin is taken off in proportion."""
    priced = matches.drop_nulls(["home_goals", "home_odds"])
    priced = priced.filter(pl.col("has_events") == pl.col("has_events").min().over("league", "season"))
    priced = priced.filter(
        pl.Series([is_unseen(*each) for each in priced["league", "season"].rows()], dtype=pl.Boolean)
    )
    if priced.height < FEWEST_PRICED:
        return []
    happened = outcomes(priced["home_goals", "away_goals"].to_numpy())
    implied = 1 / priced["home_odds", "draw_odds", "away_odds"].to_numpy()
    held_out = HeldOut(priced["match_id"], np.zeros(priced.height))
    ours, odds = (
        held_out.mean(ranked_probability_score(chances, happened))
        for chances in (
            priced["home_win", "draw", "away_win"].to_numpy(),
            implied / implied.sum(1, keepdims=True),
        )
    )
    figures = {"match_forecasts": ours, "odds": odds, "match_forecasts - odds": ours - odds}
    return [held_out.scores("odds", variant, {"rps": own}) for variant, own in figures.items()]
