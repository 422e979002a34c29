import pytest

from tests.tables import bring
from xt_resources.sources.understat.reading import read
from xt_resources.sources.understat.store import UnderstatStore
from xt_resources.storage.home import Home


def shots(match_id, home, away):
    about = {"match_id": match_id, "h_team": home, "a_team": away, "h_goals": 1, "a_goals": 0, "season": 2020}
    about |= {"date": f"2020-10-0{match_id} 15:00:00", "situation": "OpenPlay", "X": 0.9, "Y": 0.5}
    return [
        about | {"minute": 9, "result": "Goal", "xG": 0.4, "h_a": "h", "player": "Ida Holm", "player_id": 1},
        about
        | {"minute": 70, "result": "SavedShot", "xG": 0.1, "h_a": "a", "player": "Noor Aziz", "player_id": 2},
    ]


def test_a_table_of_shots_is_its_matches(tmp_path):
    assert (
        bring(tmp_path, shots(1, "Ash", "Birch") + shots(2, "Birch", "Ash"), name="shots_epl_20-21.csv").added
        == 2
    )
    raw = Home(tmp_path / "home").raw("understat")
    (partition,) = raw.partitions()
    found = read(UnderstatStore(raw, partition))
    assert str(partition) == "premier-league 2020-21" and found.shots.height == 4
    assert found.matches["home_xg"].to_list() == pytest.approx([0.4, 0.4])
    assert found.matches["home_team_id"].equals(found.matches["away_team_id"].reverse())


def test_a_missing_column_is_named_once(tmp_path):
    rows = [
        {name: value for name, value in row.items() if name != "date"}
        for row in shots(1, "A", "B") + shots(2, "B", "A")
    ]
    (problem,) = bring(tmp_path, rows, league="EPL").problems
    assert "lacks the column date" in problem
