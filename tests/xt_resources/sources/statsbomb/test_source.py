import json

import pytest

from tests.command import xt_rows
from tests.open_data import (
    cleaned,
    import_into,
    make_home,
    quietly,
    save,
    statsbomb_event,
    statsbomb_events,
    statsbomb_files,
    zipped,
)
from tests.site import Reply, Site
from xt_resources.competitions import Partition
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.sources.contract import Selection, select
from xt_resources.sources.importing import import_files
from xt_resources.sources.statsbomb.source import SOURCE

WORLD_CUP = Partition("world-cup", "2018")
FILES = statsbomb_files({1: statsbomb_events(), 2: None, 3: statsbomb_events()})


@pytest.fixture
def site():
    with Site({f"/{name}": content for name, content in FILES.items()}) as site:
        yield site


@pytest.fixture
def home(tmp_path, site):
    return make_home(
        tmp_path, f'[http]\nretries = 0\npause_seconds = 0\n[statsbomb]\nbase_url = "{site.url}"'
    )


def built(home):
    return sorted(cleaned(home, "statsbomb").matches["match_id"])


def test_an_archive_of_the_repository_imports_and_says_what_it_lacks(home, tmp_path):
    files = {f"open-data-master/data/{name}": content for name, content in sorted(FILES.items())}
    folder = save(tmp_path / "in", {"master.zip": zipped(files | {"data/three-sixty/1.json": [{}]})})
    report = import_into(home, "statsbomb", folder)
    assert (report.added, report.problems) == (2, [])
    assert "2 of 3 listed" in report.notices[0]
    assert import_into(home, "statsbomb", folder).unchanged == 2
    assert built(home) == [1, 3]


def test_only_the_named_league_is_taken(home, tmp_path):
    assert import_into(home, "statsbomb", save(tmp_path / "in", FILES), leagues=("bundesliga",)).added == 0
    assert home.raw("statsbomb").partitions() == []
    with pytest.raises(UsageError, match="Nearest: world-cup"):
        import_files(home, "statsbomb", [tmp_path / "in"], "wrold-cup")


def test_loose_files_are_known_by_their_content_in_any_encoding(home, tmp_path):
    events = save(tmp_path / "a", {"1.json": json.dumps(statsbomb_events()).encode("utf-16")})
    assert "on no list of matches" in import_into(home, "statsbomb", events).notices[0]
    import_into(home, "statsbomb", save(tmp_path / "b", {"3.json": FILES["matches/43/3.json"]}))
    assert built(home) == [1]


def home_and_away():
    """Match 7001 is team 1's home game, and 7002 is team 2's, which it wins."""
    second = statsbomb_events([statsbomb_event(60, 210, "Shot", (110, 40), outcome="Goal")])
    second[0], second[1] = second[1] | {"index": 1}, second[0] | {"index": 2}
    files = statsbomb_files({7001: statsbomb_events(), 7002: second})
    files["matches/43/3.json"][1] |= {
        "match_date": "2018-06-27",
        "home_team": {"home_team_id": 2, "home_team_name": "Eastland"},
        "away_team": {"away_team_id": 1, "away_team_name": "Northland"},
        "home_score": 1,
    }
    return files


def test_events_are_taken_under_any_name_that_tells_their_match(home, tmp_path):
    files = home_and_away()
    loose = {
        "world cup.json": files["matches/43/3.json"],
        "statsbomb_7001_event.json": files["events/7001.json"],
        "Eastland-Northland 2018.json": files["events/7002.json"],
        "notes.txt": b"Saved on Sunday",
    }
    report = import_into(home, "statsbomb", save(tmp_path / "in", loose))
    assert (report.added, report.problems) == (2, [])
    assert "notes.txt: passed over, as it is some other text" in report.notices[-1]
    assert dict(cleaned(home, "statsbomb").matches.select("match_id", "home_goals").rows()) == {
        7001: 0,
        7002: 1,
    }


def test_misnamed_events_do_not_replace_another_match(home, tmp_path):
    import_into(home, "statsbomb", save(tmp_path / "a", files := home_and_away()))
    before = home.raw("statsbomb").checksums(WORLD_CUP)
    report = import_into(home, "statsbomb", save(tmp_path / "b", {"7001.json": files["events/7002.json"]}))
    assert "Name it 7002.json" in report.problems[0]
    assert home.raw("statsbomb").checksums(WORLD_CUP) == before


def test_a_repeated_index_is_named_as_the_fault(home, tmp_path):
    events = [event | {"index": 1} for event in statsbomb_events()]
    import_into(home, "statsbomb", save(tmp_path / "in", statsbomb_files({1: events})))
    assert cleaned(home, "statsbomb").rejected_matches["reason"].to_list() == ["two events share an index"]


def test_a_lesser_or_broken_copy_loses_nothing(home, tmp_path):
    import_into(home, "statsbomb", save(tmp_path / "a", FILES))
    lesser = statsbomb_files({1: statsbomb_events()[:3]}) | {"events/3.json": b'[{"type": {'}
    assert "cut off" in import_into(home, "statsbomb", save(tmp_path / "b", lesser)).problems[0]
    assert built(home) == [1, 3]


def test_a_damaged_stored_match_is_rejected_alone(home, tmp_path):
    import_into(home, "statsbomb", save(tmp_path / "in", FILES))
    home.raw("statsbomb").path(WORLD_CUP, "events-1.json").write_bytes(b"rubbish")
    assert built(home) == [3]


def test_the_list_of_competitions_prints(home):
    rows = xt_rows(home.root, "competitions", "--source", "statsbomb")
    assert [tuple(row.values()) for row in rows] == [
        ("bundesliga", "2015-16", "league", False),
        ("world-cup", "2018", "tournament", False),
    ]


def test_a_league_alone_stands_for_all_its_seasons(home, site):
    for _ in range(2):
        SOURCE.prepare(home, Selection(("world-cup",)))
    assert SOURCE.wanted(home, Selection(("world-cup",))) == [WORLD_CUP]
    assert site.asked("json") == ["/competitions.json"]


def test_a_league_that_has_joined_the_list_can_be_named(home, site):
    SOURCE.catalogue(home)
    new = {"competition_id": 182, "season_id": 281, "competition_name": "Liga F", "season_name": "2023/2024"}
    site.routes["/competitions.json"] = [*FILES["competitions.json"], new]
    SOURCE.prepare(home, named := select(home, SOURCE, ["Liga F"], []))
    assert SOURCE.wanted(home, named) == [Partition("liga-f", "2023-24")]
    with pytest.raises(UsageError, match=r"has no lega-f\. Nearest: liga-f"):
        SOURCE.prepare(home, select(home, SOURCE, ["Lega F"], []))
    assert "hudl/open-data" in type(home.settings.statsbomb)().base_url


def test_a_download_resumes_after_a_refusal_and_leaves_a_missing_file_alone(home, site):
    site.fail("events/3", Reply(status=403))
    with pytest.raises(Refused):
        SOURCE.fetch(home, WORLD_CUP, quietly)
    assert built(home) == [1]
    assert SOURCE.is_pending(home, WORLD_CUP)
    SOURCE.fetch(home, WORLD_CUP, quietly)
    assert built(home) == [1, 3]
    assert not SOURCE.is_pending(home, WORLD_CUP)
    assert site.asked("events/[12]") == ["/events/1.json", "/events/2.json"]


def test_a_reply_that_is_not_events_is_not_stored(home, site):
    site.fail("events/1", Reply("<p>Sign in</p>"))
    with pytest.raises(XtError, match="was not stored"):
        SOURCE.fetch(home, WORLD_CUP, quietly)
    assert built(home) == [3]
    assert SOURCE.is_pending(home, WORLD_CUP)


@pytest.mark.parametrize("named", [Selection(), Selection(("world-cup",), ("2014",))])
def test_picking_nothing_on_offer_points_to_the_list(home, named):
    with pytest.raises(UsageError, match="xt competitions"):
        SOURCE.prepare(home, named)
