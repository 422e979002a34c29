"""Homes as release 0.1.0 stored them open whole and rebuild.

`format_1/` was written by that release's own code (commit d103c00), and must never be written again. Every match is
invented. `whoscored` was fetched from `tests.whoscored_site`, and also has an import of `tests.understat.season` and
two grids imported under one name. `wyscout` and `statsbomb` are imports of matches from `tests.open_data`, and
`simulated` is `fill_home`'s. The figures here are what that release built from them.
"""

import shutil
from pathlib import Path

import pytest

from tests.homes import update_lake
from xt_assets.stages.threat.store import Store
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home
from xt_resources.tables.matches import EVENTS, FIXTURES, MATCHES
from xt_resources.tables.ratings import PLAYER_RATINGS
from xt_resources.tables.understat import UNDERSTAT_MATCHES

STORED = Path(__file__).parent / "format_1"
LEAGUE = Partition("premier-league", "2022-23")


def rebuilt(source, tmp_path):
    root = shutil.copytree(STORED / source, tmp_path / source)
    update_lake(root)
    for file in (STORED / source).rglob("*.*"):
        assert (root / file.relative_to(STORED / source)).read_bytes() == file.read_bytes()
    return Home(root)


def summary(home, partition):
    """Each match's id, home team and score, and how many events and rated players there are."""
    matches = home.lake.read(MATCHES, partition).select(
        "match_id", "home_team", "^(home|away)_(goals|score)$"
    )
    return matches.rows(), *(home.lake.read(table, partition).height for table in (EVENTS, PLAYER_RATINGS))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "league", "season", "match", "events", "players"),
    [
        ("simulated", "simulated-north", "2022-23", (65657045000, "Zarvelbridge Atlético", 3, 2), 1428, 31),
        ("statsbomb", "world-cup", "2018", (1, "Northland", 1, 0), 6, 22),
        ("wyscout", "premier-league", "2017-18", (1, "Atlético Northport", 1, 0), 8, 22),
    ],
)
def test_a_home_of_imported_matches(tmp_path, source, league, season, match, events, players):
    assert summary(rebuilt(source, tmp_path), Partition(league, season)) == ([match], events, players)


@pytest.mark.slow
def test_a_fetched_home_with_understat_and_an_imported_matrix(tmp_path):
    home = rebuilt("whoscored", tmp_path)
    matches = [(98065045000, "Calvelmere Rangers", 4, 2), (98065045001, "Corvobridge Atlético", 0, 0)]
    assert summary(home, LEAGUE) == (matches, 3112, 50)
    assert home.lake.read(FIXTURES, LEAGUE)["is_played"].to_list() == [True, True]

    understat = home.lake.read(UNDERSTAT_MATCHES, Partition("premier-league", "2020-21"))
    scores = understat.sort("match_id").select("^(home|away)_(goals|score)$").rows()
    assert scores == [(1, 2), (2, 1), (3, 1), (0, 0), *[(None, None)] * 8]

    assert set(home.lake.read(PLAYER_RATINGS, LEAGUE)["matrix_id"]) == {"mine-0460a216a9"}
    assert Store(home).find("mine").zones["xt"].max() == 0.25
    assert Store(home).find("mine-6e02343df0").zones["xt"].to_list() == [0, 0.01, 0.03, 0, 0.02, 0.2]
