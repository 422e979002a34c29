"""Files with no list of matches, no line-ups or no id in their names."""

from itertools import permutations

import pytest

from tests.feeds import partitions, reading, take
from tests.open_data import save, statsbomb_event, statsbomb_events, statsbomb_files
from xt_assets.stages.ingest.clean import clean
from xt_resources.sources import removing
from xt_resources.sources.statsbomb.source import SOURCE
from xt_resources.storage.home import Home


def events(name="a", **more):
    play = statsbomb_events([statsbomb_event(60, 110, "Shot", (110, 40), outcome="Goal")])
    named = {1: "Northland", 2: "Eastland"}
    return [
        event
        | {"id": f"{name}{event['index']}", "team": event["team"] | {"name": named[event["team"]["id"]]}}
        | more
        for event in play
    ]


LIST = statsbomb_files({7001: None}, home_score=1)["matches/43/3.json"]
LINEUPS = [
    {
        "team_id": team,
        "lineup": [{"player_id": team * 100 + n, "player_nickname": f"Zé {team}{n}"} for n in range(12)],
    }
    for team in (1, 2)
]


def bring(folder, name, content, **named):
    return take(folder, save(folder / "in", {name: content}) / name, **named)


def credit(folder):
    return SOURCE.credit_for(home := Home(folder / "home"), *home.raw("statsbomb").partitions())


def test_events_alone_make_a_flagged_match_that_is_not_called_open(tmp_path):
    report = bring(tmp_path, "final.json", events(), league="Baltic Cup", season="2024")
    assert (report.added, report.problems, partitions(tmp_path)) == (1, [], ["baltic-cup 2024"])
    matches = clean(reading(tmp_path)).matches
    assert matches["home_team", "home_goals", "away_goals"].rows() == [("Northland", 1, 0)]
    assert "no date" in matches["flag"].item() and credit(tmp_path) == "Data: StatsBomb."
    assert bring(tmp_path, "copy.json", events()).unchanged == 1
    assert bring(tmp_path, "9001.json", events()).updated == 1
    assert bring(tmp_path, "9001 (1).json", events("b"), league="Baltic Cup", season="2024").added == 1
    assert min(ids := reading(tmp_path).results["match_id"]) == 9001 and len(ids) == 2


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_events_list_and_lineups_come_in_any_order_under_any_names(tmp_path, order):
    for at in order:
        assert not bring(tmp_path, f"{'abc'[at]}.json", (events(), LIST, LINEUPS)[at]).problems
    assert partitions(tmp_path) == ["world-cup 2018"] and credit(tmp_path) == "Data: StatsBomb open data."
    found = reading(tmp_path)
    assert found.results["match_id"].to_list() == [7001] and found.flags.is_empty()
    assert "Zé 12" in found.lineups["player"]


def test_a_match_under_a_wrong_id_gives_way_to_its_listed_copy_even_when_put_back(tmp_path):
    bring(tmp_path, "5555.json", events())
    home = Home(tmp_path / "home")
    removing.remove(home, removing.plan_removal(home, [5555]))
    bring(tmp_path, "5555.json", events())
    report = take(tmp_path, save(tmp_path / "more", {"list.json": LIST, "7001.json": events()}))
    assert (report.added, report.updated) == (0, 1)
    removing.undo_removal(home)
    assert reading(tmp_path).results["match_id"].to_list() == [7001]


def test_fields_that_only_customers_get_make_it_licensed(tmp_path):
    take(tmp_path, save(tmp_path / "in", {"list.json": LIST, "7001.json": events(obv_total_net=0.01)}))
    assert credit(tmp_path) == "Data: StatsBomb, under licence."
