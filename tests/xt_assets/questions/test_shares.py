import polars as pl
import pytest

from xt_assets.questions.leaderboards.top import top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.errors import UsageError
from xt_resources.ratings import BY_METRIC

SEASON = "2023-24"


def ranked(database, metric, **options):
    return top(database, TopRequest(metric, limit=None, **options)).frame()


@pytest.mark.parametrize("metric", ["pass_completion", "take_on_success"])
def test_a_share_ranks_just_those_with_enough_attempts(database, metric):
    share = BY_METRIC[metric]
    counted = database.frame(
        f"select player_id, sum({share.successes}) / sum({share.attempts}) as value, sum({share.attempts}) as tried "
        f"from player_match_ratings where season = '{SEASON}' group by all"
    )
    enough = counted.filter(pl.col("tried") >= share.min_attempts)
    rows = ranked(database, metric, min_minutes=0)
    assert 0 < enough.height < counted.height
    assert dict(rows["player_id", "value"].rows()) == pytest.approx(dict(enough["player_id", "value"].rows()))
    for figure in ("value", "estimate"):
        ends = ("low", "high") if figure == "value" else ("estimate_low", "estimate_high")
        assert rows[figure].is_between(*rows[ends], closed="both").all(ignore_nulls=False)
        assert rows[ends[0]].min() >= 0 and rows[ends[1]].max() <= 1


def test_a_share_is_not_translated_to_another_league(database):
    with pytest.raises(UsageError, match="--estimate"):
        ranked(database, "pass_completion", in_league="simulated-north")


def test_a_teams_share_is_that_of_its_players_together(database):
    gaps = database.column(
        "select abs(any_value(teams.pass_completion) - sum(players.passes_completed) / sum(players.passes_attempted)) "
        "from team_ratings as teams inner join player_ratings as players using (league, season, team_id) "
        "group by league, season, team_id"
    )
    assert gaps and max(gaps) < 1e-9
