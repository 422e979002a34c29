import pytest

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import event_source
from xt_resources.sources.simulated.season import simulate_season
from xt_resources.sources.simulated.source import SOURCE, fill_home
from xt_resources.storage.home import Home

SEASON = Partition("simulated-east", "2021-22")


def test_a_home_is_filled_round_by_round_and_read_back(tmp_path):
    home = Home(tmp_path)
    added = [fill_home(home, [SEASON.league], [SEASON.season], teams=4, rounds=n) for n in (1, 1, 2)]
    assert added == [2, 0, 2]
    assert event_source(home) is SOURCE
    reading = SOURCE.read(home, SEASON)
    assert reading.rejected_matches.is_empty()
    assert sorted(reading.results.select("match_id", "kickoff", "home_team", "home_goals").rows()) == [
        (match.id, match.kickoff, match.home.name, match.score[0])
        for match in simulate_season(*SEASON, teams=4, rounds=2)
    ]


def test_a_home_of_real_events_is_refused(tmp_path):
    home = Home(tmp_path)
    home.raw("wyscout").write(Partition("premier-league", "2022-23"), "1.json", b"{}")
    with pytest.raises(XtError, match="wyscout"):
        fill_home(home, teams=2)
    assert not home.raw("simulated").partitions()
