"""The walk through a league's matches in date order, forecasting each and then learning from it.

All leagues, all matches of a round and all candidate weights move together, so a fit takes about a second.
"""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
import polars as pl

from xt_assets.stages.contexg.weights import Candidates
from xt_assets.stages.ingest.flags import IS_HOME_KNOWN

FIRST_LEVEL = 0.25  # The log of the goals that an average team scores on neutral ground.
FIRST_HOME_EDGE = 0.26
SIGNAL_DRIFT = 0.004  # How fast the league's usual signal, at home and away, follows what is seen.
EARLY_MATCHES = 5
# With fewer matches a team than this, a season does not show who was in the league.
KNOWN_SEASON = 3
HALF_EDGE = np.array([0.5, -0.5])[:, None]
STAYED, PROMOTED, UNKNOWN = range(3)


@dataclass(frozen=True)
class Summer:
    """What is known of each club as a season begins."""

    played: np.ndarray  # It played in the league's previous season held.
    promoted: np.ndarray  # It did not, and that season is full enough to tell.
    years: np.ndarray  # Since that season.


@dataclass(frozen=True)
class WalkOrder:
    """Matches in the order walked. A round is a run of a league's matches in which no team plays twice."""

    order: np.ndarray  # Their rows in the frame that it was made from.
    rounds: list[slice]
    summers: dict[int, Summer]  # By the position of the first match after it.
    league: np.ndarray
    clubs: np.ndarray  # Home and away.
    has_host: np.ndarray  # False where it is not known who was at home.
    goals: np.ndarray  # NaN for a fixture still to be played.
    origin: np.ndarray  # Each side's STAYED, PROMOTED or UNKNOWN.
    matches_before: np.ndarray  # Each side's, this season.
    club_league: np.ndarray
    is_tournament: np.ndarray  # By league.


@dataclass(frozen=True)
class Walked:
    """By match (in the frame's order), side and candidate."""

    log_rate: np.ndarray  # Forecast before the match.
    usual_signal: np.ndarray  # The signal that the ratings expected.
    attack: np.ndarray  # After the match.
    defence: np.ndarray


def _round_numbers(matches: pl.DataFrame) -> list[int]:
    """Rounds never overlap in time, so a postponed match cannot inform those played before it."""
    numbers: list[int] = []
    rows = matches.select("league", "season", "is_fixture", "kickoff", "home", "away").iter_rows()
    for _, season in groupby(rows, key=lambda row: row[:2]):
        number, busy = 0, set[int]()
        for (is_fixture, _), together in groupby(season, key=lambda row: row[2:4]):
            clubs = [club for row in together for club in row[4:]]
            if is_fixture or not busy.isdisjoint(clubs):
                number, busy = number + bool(busy), set()
            if not is_fixture:
                busy.update(clubs)
            numbers += [number] * (len(clubs) // 2)
    return numbers


def _summer(last: pl.DataFrame, coming: pl.DataFrame, club_league: np.ndarray, cups: np.ndarray) -> Summer:
    last = last.filter(~pl.col("is_fixture"))
    played = np.isin(np.arange(len(club_league)), last.select("home", "away").to_numpy())
    matches = np.bincount(last["league"], minlength=len(cups))
    known = ~cups & (matches > KNOWN_SEASON * np.bincount(club_league, played, len(cups)))
    years = np.zeros((2, len(cups)))
    for year, season in zip(years, (last, coming), strict=True):
        year[season["league"].to_numpy()] = season["year"].to_numpy()
    years_since = np.where(matches > 0, np.maximum(years[1] - years[0], 1), 1)
    return Summer(played, ~played & known[club_league], years_since[club_league])


def schedule(matches: pl.DataFrame, tournaments: Collection[str] = ()) -> WalkOrder:
    """From one source's matches, with `league`, `season`, kick-off, team ids and goals (null if unplayed)."""
    names, league = np.unique(matches["league"].to_numpy(), return_inverse=True)
    cups = np.isin(names, list(tournaments))
    ids, teams = np.unique(matches.select("home_team_id", "away_team_id").to_numpy(), return_inverse=True)
    keys, clubs = np.unique(league[:, None] * len(ids) + teams, return_inverse=True)
    club_league = keys // len(ids)
    rows = (
        matches.with_row_index("row")
        .with_columns(league=league, home=clubs[:, 0], away=clubs[:, 1])
        .with_columns(
            is_fixture=pl.col("home_goals").is_null(),
            year=pl.col("season").str.head(4).cast(int),
            season_no=pl.col("season").rank("dense").over("league"),
        )
        .sort("league", "season", "is_fixture", "kickoff", "match_id")
    )
    rows = rows.with_columns(round=pl.Series(_round_numbers(rows)))
    rows = rows.sort("season_no", "round", maintain_order=True)
    clubs = rows.select("home", "away").to_numpy()
    origin, before = np.full(clubs.shape, UNKNOWN), np.zeros(clubs.shape)
    summers, start, last = {}, 0, rows.clear()
    for season in rows.partition_by("season_no", maintain_order=True):
        span = slice(start, start + len(season))
        summers[start] = summer = _summer(last, season, club_league, cups)
        origins = np.select(
            [summer.years > 1, summer.played, summer.promoted], [UNKNOWN, STAYED, PROMOTED], UNKNOWN
        )
        origin[span] = origins[clubs[span]]
        counts = pl.DataFrame({"club": clubs[span].ravel()}).select(pl.int_range(pl.len()).over("club"))
        before[span] = counts.to_numpy().reshape(-1, 2)
        start, last = span.stop, season
    ends = rows.group_by("season_no", "round", maintain_order=True).len()["len"].cum_sum()
    return WalkOrder(
        order=rows["row"].to_numpy(),
        rounds=[slice(*pair) for pair in pairwise([0, *ends])],
        summers=summers,
        league=rows["league"].to_numpy(),
        clubs=clubs,
        has_host=rows.with_columns(known=IS_HOME_KNOWN if "flag" in rows.columns else True)[
            "known"
        ].to_numpy(),
        goals=rows.select("home_goals", "away_goals").cast(pl.Float64).to_numpy(),
        origin=origin,
        matches_before=before,
        club_league=club_league,
        is_tournament=cups,
    )


def _start_season(
    rating: np.ndarray,
    long_run: np.ndarray,
    promoted_rating: np.ndarray,
    summer: Summer,
    plan: WalkOrder,
    weights: Candidates,
) -> None:
    """Centre each league's ratings, then draw them towards the club's long-run level and towards average."""
    for league in np.unique(plan.club_league[summer.played]):
        members = summer.played & (plan.club_league == league)
        rating[members] -= rating[members].mean(axis=0)
    long_run[:] = np.where(np.isnan(long_run), rating, (long_run + rating) / 2)
    rating += weights["history"] * (long_run - rating)
    rating *= weights["carry_over"] ** summer.years[:, None]
    rating[~summer.played], long_run[~summer.played] = 0, np.nan
    rating[summer.promoted] = long_run[summer.promoted] = promoted_rating


def walk(plan: WalkOrder, signal: np.ndarray, weights: Candidates) -> Walked:
    """`signal` is by match (in the frame's order), side and candidate. A fixture's is ignored."""
    signal, candidates = signal[plan.order], signal.shape[-1]
    attack, defence = np.zeros((2, len(plan.club_league), candidates))
    long_attack, long_defence = np.full((2, *attack.shape), np.nan)
    # Goals and the signal each have a level and a home edge, so that a drift in one misleads neither.
    level, signal_level = np.full((2, len(plan.is_tournament), candidates), FIRST_LEVEL)
    edge = np.outer(~plan.is_tournament, np.full(candidates, FIRST_HOME_EDGE))
    signal_edge = edge.copy()

    early = np.stack([weights["early_step"], weights["promoted_step"], weights["unknown_step"]])
    steps = weights["step"] + early[plan.origin] / (EARLY_MATCHES + plan.matches_before[..., None])
    in_league = (plan.league == np.arange(len(level))[:, None]).astype(float)
    is_played = ~np.isnan(plan.goals[..., None])
    result = Walked(*np.empty((4, *signal.shape)))

    for now in plan.rounds:
        if summer := plan.summers.get(now.start):
            _start_season(attack, long_attack, weights["promoted_attack"], summer, plan, weights)
            _start_season(defence, long_defence, weights["promoted_defence"], summer, plan, weights)
        clubs, league, rows = plan.clubs[now], plan.league[now, None], plan.order[now]
        strength = attack[clubs] + defence[clubs[:, ::-1]]
        openness = (weights["total_goals"] - 1) / 2 * (strength + strength[:, ::-1])
        half_edge = HALF_EDGE * plan.has_host[now, None, None]
        result.log_rate[rows] = log_rate = level[league] + half_edge * edge[league] + strength + openness
        usual = np.exp(signal_level[league] + half_edge * signal_edge[league] + strength)
        result.usual_signal[rows] = usual

        surprise = np.where(is_played[now], signal[now] - usual, 0)
        attack[clubs] += steps[now] * surprise
        defence[clubs] += steps[now] * weights["defence_step"] * surprise[:, ::-1]
        result.attack[rows], result.defence[rows] = attack[clubs], defence[clubs]

        extra_goals = np.where(is_played[now], plan.goals[now, :, None] - np.exp(log_rate), 0)
        by_league = in_league[:, now]
        hosted = by_league * plan.has_host[now]
        level += weights["league_step"] * (by_league @ (extra_goals[:, 0] + extra_goals[:, 1]))
        edge += weights["home_step"] * (hosted @ (extra_goals[:, 0] - extra_goals[:, 1]))
        signal_level += SIGNAL_DRIFT * (by_league @ (surprise[:, 0] + surprise[:, 1]))
        signal_edge += SIGNAL_DRIFT * (hosted @ (surprise[:, 0] - surprise[:, 1]))
    return result
