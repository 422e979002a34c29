"""Homes of format 2 open whole, and their removals can be undone.

`format_2/` was written by that format's own code (commit 655df54), and must never be written again. Every match is
invented. Each source imported two matches and removed the second. Wyscout also has two from the API, of which one was
removed, and it and Understat have a whole league-season removed. The figures here are what that code read.
"""

import shutil
from pathlib import Path

import pytest

from tests.feeds import needs_kloppy
from tests.match_copies import IDS, wyscout
from tests.open_data import save
from xt_assets.stages.ingest.clean import clean
from xt_resources.source_names import source_names
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.sources.removed import is_removed, removals
from xt_resources.sources.removing import undo_removal
from xt_resources.storage.home import Home

STORED = Path(__file__).parent / "format_2"
# The ids, the goals and the minutes played: as the home was left, and then with every removal undone.
READ = {
    "whoscored": (([IDS[0]], 1, 2156), ([*IDS], 2, 4331)),
    "statsbomb": (([IDS[0]], 0, 2024), ([*IDS], 0, 4048)),
    "wyscout": (([5000, IDS[0]], 0, 4048), ([7, 5000, 5001, *IDS], 0, 10120)),
    "opta": (([IDS[0]], 1, 2156), ([*IDS], 2, 4331)),
    "sportec": (([6372729242413], 0, 2024), ([1332180474449, 6372729242413], 0, 4048)),
    "impect": (([IDS[0]], 0, 880), ([*IDS], 0, 1760)),
    "table": (([IDS[0]], 3, 1980), ([*IDS], 6, 3960)),
}


def opened(source, tmp_path):
    return Home(shutil.copytree(STORED / source, tmp_path / source))


def read(home, source):
    cleaned = [clean(get_source(source).read(home, each)) for each in home.raw(source).partitions()]
    assert all(each.rejected_matches.is_empty() for each in cleaned)
    ids = sorted(match_id for each in cleaned for match_id in each.matches["match_id"])
    goals = sum((each.matches["home_goals"] + each.matches["away_goals"]).sum() for each in cleaned)
    return ids, goals, round(sum(each.appearances["minutes"].sum() for each in cleaned))


def undo_all(home):
    while removals(home):
        undo_removal(home)


def test_every_source_that_imports_has_a_home():
    assert {*READ, "understat", "simulated"} >= set(source_names())


@pytest.mark.slow
@pytest.mark.parametrize("source", READ)
def test_a_home_reads_as_it_did_and_its_removals_come_back(tmp_path, source):
    home = opened(source, tmp_path)
    assert read(home, source) == READ[source][0]
    undo_all(home)
    assert read(home, source) == READ[source][1]


def test_understats_removals_stay_out_until_they_are_undone(tmp_path):
    def held():
        return [
            each.match_id for place in home.raw("understat").partitions() for each in source.held(home, place)
        ]

    home, source = opened("understat", tmp_path), get_source("understat")
    assert held() == [2020000] and is_removed(home, "understat", removals(home)[1].parts[0].partition)
    undo_all(home)
    assert held() == [2020000, 2020001, 2021000, 2021001]


@needs_kloppy
def test_a_match_that_was_only_left_out_of_its_seasons_file_outlives_a_lesser_copy(tmp_path):
    home = opened("wyscout", tmp_path)
    assert import_files(home, "wyscout", [save(tmp_path / "in", wyscout(1, 0.5, 0))]).added == 1
    undo_removal(home, 1)
    assert read(home, "wyscout")[0] == [5000, 5001, *IDS]
