"""What the pipeline publishes from simulated events, against what the simulator knows to be true."""

from itertools import product

import duckdb
import numpy as np
import polars as pl
import pytest

from benchmarks.truth import true_strength, true_surface
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.simulated.source import LEAGUES, SEASONS
from xt_resources.sources.simulated.squads import league_teams
from xt_resources.zones import Zones

TEAMS = 8  # As in `simulated_home`.
ENDS = ("start_x", "start_y", "end_x", "end_y")


@pytest.fixture(scope="module")
def sql(simulated_home):
    with duckdb.connect(simulated_home / "xt.duckdb", read_only=True) as connection:
        yield lambda query: connection.sql(query).pl()


@pytest.fixture(scope="module")
def matches():
    return [match for each in product(LEAGUES, SEASONS) for match in simulate_season(*each, TEAMS)]


@pytest.fixture(scope="module")
def replays():
    """The true actions and minutes of the last season, played ten times more with other luck."""
    actions, minutes = [], []
    for league, seed in product(LEAGUES, range(1, 11)):
        for match in simulate_season(league, SEASONS[-1], TEAMS, seed):
            actions.append(match.truth.actions())
            minutes += match.truth.minutes.items()
    return pl.concat(actions, rechunk=True), pl.DataFrame(minutes, ["player_id", "minutes"], orient="row")


@pytest.fixture(scope="module")
def surface(sql, replays):
    zones = sql("from xt_matrices where recipe = 'calibrated' and scope = 'pooled' order by zone")
    return true_surface(replays[0], zones)


@pytest.fixture(scope="module")
def true_ratings(surface, replays):
    """Each player's long-run xT per 90 under the published matrix."""
    actions, minutes = replays
    moves = actions.filter("success", pl.col("type") != "shot", ~pl.col("is_cross"))
    zones, xt = Zones(tuple(surface.select("x0", "x1", "y0", "y1").rows())), surface["xt"].to_numpy()
    start_x, start_y, end_x, end_y = (moves[end].to_numpy() for end in ENDS)
    gain = np.maximum(xt[zones.locate(end_x, end_y)] - xt[zones.locate(start_x, start_y)], 0)
    return (
        moves.select("player_id", gain=gain)
        .group_by("player_id")
        .sum()
        .join(minutes.group_by("player_id").sum(), on="player_id")
        .select("player_id", true_rating=90 * pl.col("gain") / pl.col("minutes"))
    )


def test_every_match_has_its_true_goals(sql, matches):
    scores = sorted((match.id, *match.score) for match in matches)
    assert sql("select match_id, home_goals, away_goals from matches order by 1").rows() == scores
    from_actions = sql(
        """
        select match_id, count_if(is_goal and is_home = success), count_if(is_goal and is_home <> success)
        from (
            select match_id, is_home, type = 'shot' as success,
                type = 'own_goal' or (type = 'shot' and actions.success) as is_goal
            from actions
        )
        group by 1 order by 1
        """
    )
    assert from_actions.rows() == scores


def test_every_player_has_their_true_minutes_and_dismissals(sql, matches):
    found = sql("select match_id, player_id, minutes, sent_off from appearances").rows()
    minutes = {(match.id, player): time for match in matches for player, time in match.truth.minutes.items()}
    assert {row[:2]: row[2] for row in found} == pytest.approx(minutes)
    sent_off = {(match.id, player) for match in matches for player in match.truth.sent_off}
    assert {row[:2] for row in found if row[3]} == sent_off != set()


def test_the_recovered_carries_are_the_true_ones(sql, matches):
    true = pl.concat(match.truth.carries().with_columns(match_id=pl.lit(match.id)) for match in matches)
    found = sql("from actions where type = 'carry'")
    # The events give places to a tenth of a percent of the pitch.
    paired = true.join(found, on=["match_id", "period", "player_id"]).filter(
        (pl.col(end) - pl.col(f"{end}_right")).abs() < 0.06 for end in ENDS
    )
    assert paired.height == true.height == found.height > 300 * len(matches)


@pytest.mark.slow
def test_the_calibrated_matrix_is_the_true_surface(surface):
    xt, true, weights = (surface[name].to_numpy() for name in ("xt", "true_xt", "true_actions"))
    assert np.corrcoef(xt, true)[0, 1] > 0.98
    # The level rests on some 600 goals, so it is uncertain by about 4%.
    assert weights @ xt == pytest.approx(weights @ true, rel=0.15)
    assert weights @ np.abs(xt - true) < 0.2 * (weights @ true)


@pytest.mark.slow
def test_the_leaderboard_finds_the_best_players(sql, true_ratings):
    ranked = sql(f"from leaderboards where metric = 'xt_per90' and season = '{SEASONS[-1]}'")
    ranked = ranked.join(true_ratings, on="player_id")
    assert ranked.select(pl.corr("value", "true_rating", method="spearman")).item() > 0.85
    best = set(ranked.top_k(25, by="true_rating")["player_id"])
    assert len(best.intersection(ranked.filter(pl.col("rank") <= 10)["player_id"])) >= 8


@pytest.mark.parametrize(
    ("skill", "total"), [("passing", "pass_xt"), ("carrying", "carry_xt"), ("take_ons", "take_on_xt")]
)
def test_each_rating_follows_its_own_planted_skill(sql, skill, total):
    squads = [team.squad for league in LEAGUES for team in league_teams(league, SEASONS[0], TEAMS)]
    players = pl.DataFrame([player for squad in squads for player in squad if player.position != "GK"])
    rated = sql(
        f"select player_id as id, sum({total}) / sum(minutes) as rate from player_ratings "
        "group by 1 having sum(minutes) > 1500"
    )
    in_role = rated.join(players, on="id").with_columns(pl.col("rate") / pl.col("rate").mean().over("slot"))
    follows = {
        each: in_role.select(pl.corr("rate", each, method="spearman")).item()
        for each in ("passing", "carrying", "take_ons")
    }
    assert follows.pop(skill) > max(0.4, *follows.values())


@pytest.mark.slow
def test_the_planted_strength_of_the_leagues_is_found(sql, true_ratings):
    """`benchmarks/league_coverage.py` measures how often the interval holds it."""
    true = true_strength(dict(true_ratings.rows()), SEASONS[-1], TEAMS, sql("from player_ratings"))
    [(low, high)] = sql(
        "select low, high from league_strengths "
        "where league = 'simulated-north' and metric = 'xt_per90' and not is_keepers"
    ).rows()
    assert 1 < low < true < high < 1.25 * low


@pytest.mark.slow
def test_rating_intervals_cover_the_long_run_rating(sql, true_ratings):
    """A loose check on 14 matches a team. `benchmarks/interval_coverage.py` measures it properly."""
    intervals = sql(
        "select player_id, low, high "
        "from rating_intervals join player_ratings using (season, team_id, player_id) "
        f"where metric = 'xt_per90' and season = '{SEASONS[-1]}' and minutes > 900"
    ).join(true_ratings, on="player_id")
    assert intervals.height > 120
    assert 0.75 < intervals.select(pl.col("true_rating").is_between("low", "high").mean()).item() < 0.98


@pytest.mark.slow
def test_estimates_are_nearer_the_long_run_rating_than_observed_rates(sql, true_ratings):
    rows = sql(
        f"from player_estimates where metric = 'xt_per90' and season = '{SEASONS[-1]}' and minutes > 450"
    )
    misses = (pl.col("estimate", "observed") - pl.col("true_rating")) ** 2
    estimate, observed = rows.join(true_ratings, on="player_id").select(misses.mean().sqrt()).row(0)
    assert rows.height > 150 and estimate < 0.85 * observed


@pytest.mark.slow
def test_zone_intervals_mostly_cover_the_true_surface_in_the_final_third(sql, surface):
    """About 70% do: they hold sampling error, and not the bias of treating all of a zone alike."""
    seasons = sql("from xt_matrices where recipe = 'calibrated' and scope like '% %' and x0 >= 70")
    zones = seasons.join(surface.select("zone", "true_xt"), on="zone")
    assert zones["matrix_id"].n_unique() == 4
    assert 0.6 < zones.select(pl.col("true_xt").is_between("xt_low", "xt_high").mean()).item() < 0.98
