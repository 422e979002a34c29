"""Goals added as a built home publishes it: against the simulator's planted skills, and on real matches."""

import polars as pl
import pytest

from tests.command import query
from xt_resources.sources.simulated.source import LEAGUES, SEASONS
from xt_resources.sources.simulated.squads import KEEPER, league_teams


def scores(home, model, variant):
    rows = query(
        home, "select metric, value from model_scores where model = ? and variant = ?", model, variant
    )
    return dict(rows.rows())


@pytest.fixture(scope="module")
def regulars(simulated_home):
    """Their planted skills, and their rates less those of the others in the same place in the team."""
    squads = [team.squad for league in LEAGUES for team in league_teams(league, SEASONS[0], 8)]
    rated = query(
        simulated_home,
        "select player_id as id, sum(columns('(defending|goalkeeping)_added$')) / sum(minutes) as '\\1_rate' "
        "from player_ratings group by 1 having sum(minutes) > 1500",
    )
    players, rates = pl.DataFrame([player for squad in squads for player in squad]), pl.col("^.*_rate$")
    return rated.join(players, on="id").with_columns(rates - rates.mean().over("slot"))


def test_defending_follows_the_planted_skill_and_no_other(regulars):
    outfield = regulars.filter(pl.col("slot") != KEEPER)
    follows = {
        skill: outfield.select(pl.corr("defending_rate", skill, method="spearman")).item()
        for skill in ("defending", "passing", "carrying", "take_ons")
    }
    assert follows.pop("defending") > 0.3
    assert max(follows.values()) < 0.2


def test_goalkeeping_follows_the_planted_shot_stopping(regulars):
    keepers = regulars.filter(slot=KEEPER)
    assert keepers.height == 16
    assert keepers.select(pl.corr("goalkeeping_rate", "shot_stopping")).item() > 0.6


def test_every_action_has_a_value_and_each_role_averages_nothing_above_itself(simulated_home):
    assert query(simulated_home, "select count(*) = count(goals_added) from actions").item()
    above = query(
        simulated_home,
        "select sum(goals_added_above_role) from player_ratings join player_roles using (league, season, player_id) "
        "group by league, season, player_roles.role",
    )
    assert above.to_series().abs().max() < 1e-6


def test_a_teams_goals_added_is_its_xg_difference_and_the_goals_that_its_keeper_prevented(simulated_home):
    teams = query(
        simulated_home,
        "select goals_added, xg - xg_against + goals_prevented as expected from team_match_ratings",
    )
    assert teams.select((pl.col("goals_added") - pl.col("expected")).abs().mean()).item() < 0.1


def test_it_is_scored_on_held_out_matches(simulated_home):
    assert scores(simulated_home, "state_value", "context")["calibration_slope"] == pytest.approx(1, abs=0.15)
    assert scores(simulated_home, "goals_added", "defending_added")["split_half_within_role"] > 0.1


def test_on_real_matches_context_beats_location_and_the_rating_repeats(whoscored_home):
    state = scores(whoscored_home, "state_value", "context")
    assert state["r_squared_over_location"] >= 1.15
    assert 0.9 <= state["calibration_slope"] <= 1.1
    assert scores(whoscored_home, "goals_added", "goals_added")["split_half"] >= 0.6


def test_on_real_matches_centre_backs_do_not_lead_because_their_team_defends_a_lot(whoscored_home):
    backs = query(
        whoscored_home,
        """
        select players.defending_added_per90, teams.shots_against_per90
        from player_ratings as players
        join player_roles as roles using (league, season, player_id)
        join team_ratings as teams using (league, season, team_id)
        where roles.role = 'centre-back' and players.minutes > 900
        """,
    )
    assert backs.height > 100
    assert backs.select(pl.corr(*backs.columns)).item() < 0
