"""Estimates against what followed them. Weights and roles, like the estimates, know only earlier matches."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta

import numpy as np
import polars as pl

from xt_assets.stages.estimates.estimating import forecast_as_of, observed_rates
from xt_assets.stages.estimates.evidence import TOTALS
from xt_assets.stages.estimates.fitting import fit_weights
from xt_assets.stages.estimates.history import YEAR
from xt_assets.stages.estimates.model import Weights
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_assets.stages.totals import sides
from xt_resources.ratings.goals_added import ABOVE_ROLE

MODEL = "estimates"
OUTFIELD = ("xt", "npxg", "xa", "goals_added")
SCORED = (*OUTFIELD, "goals_prevented")
EARLY_SHARE = 0.3
# A regular plays over this much of each match on average, as 900 minutes is of 38.
_REGULAR = 900 / 38
FEWEST = 30
_KICKOFF = pl.col("kickoff")

# Each player's role in a season, as it was known on a day.
RolesBy = Callable[[str, datetime], pl.DataFrame]


def fitted(evidence: pl.DataFrame, also: Sequence[str] = ()) -> Weights:
    """Weights for the ratings that are scored. Goals added above role is left out: it knows the whole season's mean."""
    known = [name for name in TOTALS if name != ABOVE_ROLE.name]
    return fit_weights(evidence, [*known, *also], only=[*SCORED, *also])


def _regulars(evidence: pl.DataFrame, totals: Sequence[str]) -> pl.DataFrame:
    rounds = evidence.group_by("league", "team_id").agg(rounds=pl.col("match_id").n_unique())
    bars = rounds.group_by("league").agg(bar=_REGULAR * pl.col("rounds").median().clip(10))
    return observed_rates(evidence, totals).join(bars, on="league").filter(pl.col("minutes") > pl.col("bar"))


def is_scored(total: str) -> pl.Expr:
    return (pl.col("role") == "goalkeeper") != (total in OUTFIELD)


def _forecasts(known: pl.DataFrame, season: str, later: pl.DataFrame, weights: Weights) -> pl.DataFrame:
    """A row for each rating of each player who was a regular both in what is known of a season and later."""
    totals = [name for name in SCORED if name in weights.totals]
    asked = (
        _regulars(known.filter(season=season), totals)
        .join(_regulars(later, totals), on="player_id", suffix="_later")
        .with_columns(day=day_after(known))
        .sort("player_id")
    )
    forecast = forecast_as_of(known, asked, weights)
    years = later.select(_KICKOFF.mean() - day_after(known)).item().days / YEAR
    figures = (
        forecast.rate,
        *forecast.interval(),
        *forecast.interval(asked["minutes_later"].to_numpy()[:, None], years),
    )
    names = ("estimate", "low", "high", "own_low", "own_high")
    return pl.concat(
        asked.select(
            "player_id",
            "role",
            *(
                pl.Series(each, values[:, weights.totals.index(name)])
                for each, values in zip(names, figures, strict=True)
            ),
            total=pl.lit(name),
            observed=name,
            later=f"{name}_later",
        ).filter(is_scored(name))
        for name in totals
    ).drop_nulls()


def day_after(evidence: pl.DataFrame) -> datetime:
    return evidence.select(_KICKOFF.max()).item() + timedelta(days=1)


def _forecast_scores(forecasts: pl.DataFrame, span: str) -> Iterator[pl.DataFrame]:
    for (total,), rows in forecasts.group_by("total", maintain_order=True):
        if rows.height < FEWEST:
            continue
        later = rows["later"].to_numpy()
        players = HeldOut(rows["player_id"], later)
        errors = (players.mean((rows[name].to_numpy() - later) ** 2) for name in ("estimate", "observed"))
        figures = {f"{span}_error_ratio": np.sqrt(ratio(*errors))} | {
            f"{span}_{name}": players.mean(rows["later"].is_between(rows[low], rows[high]).to_numpy())
            for name, low, high in (
                ("coverage", "low", "high"),
                ("coverage_by_minutes", "own_low", "own_high"),
            )
        }
        yield players.scores(MODEL, total, figures)


def estimated(
    evidence: pl.DataFrame, asked: pl.DataFrame, weights: Weights, totals: Sequence[str]
) -> pl.DataFrame:
    """`asked`, with each total's estimate under its name."""
    rates = forecast_as_of(evidence, asked, weights).rate
    return asked.with_columns(pl.Series(name, rates[:, weights.totals.index(name)]) for name in totals)


def elevens(starters: pl.DataFrame, matches: pl.DataFrame, totals: Sequence[str]) -> pl.DataFrame:
    """A row for each match: the home side's lead in goals, and in the sum of its starters' ratings."""
    return (
        starters.join(sides(matches).select("match_id", "team_id", "is_home"), on=["match_id", "team_id"])
        .sort("match_id", "player_id")
        .group_by("match_id", maintain_order=True)
        .agg((pl.col(totals) * pl.when("is_home").then(1).otherwise(-1)).sum())
        .join(matches.select("match_id", lead=pl.col("home_goals") - pl.col("away_goals")), on="match_id")
        .sort("match_id")
    )


def correlation(rows: HeldOut, first: pl.Series, second: pl.Series) -> np.ndarray:
    a, b = first.to_numpy(), second.to_numpy()

    def covariance(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        return rows.mean(x * y) - rows.mean(x) * rows.mean(y)

    return ratio(covariance(a, b), np.sqrt((covariance(a, a) * covariance(b, b)).clip(0)))


def _line_up_scores(matches: pl.DataFrame) -> Iterator[pl.DataFrame]:
    matches = matches.drop_nulls()
    if matches.height < FEWEST:
        return
    held_out = HeldOut(matches["match_id"], matches["lead"].to_numpy())
    found = {
        name: correlation(held_out, matches[name], matches["lead"])
        for name in OUTFIELD
        if name in matches.columns
    }
    if "goals_added" in found:
        found["goals_added - xt"] = found["goals_added"] - found["xt"]
    for variant, values in found.items():
        yield held_out.scores(MODEL, variant, {"line_ups_to_results": values})


def forward_scores(
    evidence: pl.DataFrame, matches: pl.DataFrame, roles_by: RolesBy
) -> Iterator[pl.DataFrame]:
    """Rows of `model_scores`: the rest of each season from its start, its results, and the next season."""
    rest, following, line_ups = [], [], []
    seasons = sorted(set(evidence["season"]))
    for season in seasons:
        whole = evidence.filter(season=season)
        day = whole.unique("match_id").select(_KICKOFF.quantile(EARLY_SHARE, "higher")).item()
        if whole.filter(day > _KICKOFF).height:
            so_far = whole.drop("role").join(roles_by(season, day), on="player_id").select(whole.columns)
            played = pl.concat([evidence.filter(pl.col("season") < season, day > _KICKOFF), so_far])
            known, later = played.filter(day > _KICKOFF), played.filter(day <= _KICKOFF)
            weights = fitted(known)
            rest.append(_forecasts(known, season, later, weights))
            totals = [name for name in OUTFIELD if name in weights.totals]
            starters = later.filter("started").select(
                "match_id", "team_id", "player_id", "role", day=_KICKOFF
            )
            line_ups.append(elevens(estimated(played, starters, weights, totals), matches, totals))
        for after in (
            each for each in seasons if (int(each[:4]) - 1, len(each)) == (int(season[:4]), len(season))
        ):
            known = evidence.filter(pl.col("season") <= season, day_after(whole) > _KICKOFF)
            later = evidence.filter(day_after(whole) <= _KICKOFF, season=after)
            if later.height:
                following.append(_forecasts(known, season, later, fitted(known)))
    for span, forecasts in (("next_season", following), ("rest_of_season", rest)):
        if forecasts:
            yield from _forecast_scores(pl.concat(forecasts), span)
    if line_ups:
        yield from _line_up_scores(pl.concat(line_ups, how="diagonal"))
