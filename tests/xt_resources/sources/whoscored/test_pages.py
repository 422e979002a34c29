"""The page and JSON readers, on real pages and on mangled ones. XT_FUZZ=20000 fuzzes for longer."""

import json
import os
import random
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from tests.site import Request
from tests.whoscored_site import WhoScoredSite, match_page, simulated
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings import Settings
from xt_resources.sources.contract import Selection
from xt_resources.sources.importer.copies import StatedCompetition
from xt_resources.sources.importer.placing import Placer
from xt_resources.sources.whoscored import routes
from xt_resources.sources.whoscored.fixtures import (
    FixtureList,
    fixtures_frame,
    load_fixtures,
    save_fixtures,
    settle,
)
from xt_resources.sources.whoscored.pages import find_match
from xt_resources.sources.whoscored.stored import whole_ids
from xt_resources.storage.raw import Raw

ROUNDS = int(os.environ.get("XT_FUZZ", 400))
SCRAPS = [
    *b'{ } [ ] " \\ , : null NaN -1 1e999 0 < > <![ </select> <pre> matchId: matchCentreData: mask:{'.split(),
    *(
        b"\\ud800",
        b"\\u0000",
        b"\xff",
        b"\0",
        "٣²".encode(),
        b"9" * 5000,
        b"[" * 2000,
        b"//[",
        b"0001",
        b"9999",
    ),
]
VALUES = [None, True, -1, 2**63, 10**30, 1e308, "", "x", "\ud800", [], [None], {}, {"value": "x"}]
VALUES += ["0001-01-01T00:00:00+10:00", "9999-12-31T23:59:59Z", "99999999999 : 1", "infinity"]


def mangled(content, luck):
    for _ in range(luck.randint(1, 4)):
        at = luck.randrange(len(content) + 1)
        content = (
            content[:at] + luck.choice([b"", *SCRAPS]) + content[at + luck.choice([0, 1, 4, 50, 10**6]) :]
        )
    return content


def retyped(content, luck):
    """Valid JSON in which one value is of a kind that nobody expects."""
    parent = document = json.loads(content)
    while True:
        key = luck.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not isinstance(parent[key], dict | list) or not parent[key] or luck.random() < 0.2:
            parent[key] = luck.choice(VALUES)
            return json.dumps(document).encode()
        parent = parent[key]


@pytest.fixture(scope="module")
def data():
    (data,) = simulated(teams=2, rounds=1).values()
    match = json.loads(data)
    small = {side: match[side] | {"players": match[side]["players"][:1]} for side in ("home", "away")}
    kept = {key: match[key] for key in ("startTime", "score", "statusCode")}
    return json.dumps(kept | small | {"events": match["events"][:3]}).encode()


@pytest.fixture(scope="module")
def served(data):
    with WhoScoredSite() as site:
        site.add("premier-league", "2022-23", {1: data, 2: data})
        site.add("premier-league", "2022-23", {3: data}, stage=1)
        return lambda path: site.answer(Request(path, {}, 0))


@pytest.mark.slow
def test_a_mangled_match_is_named_or_left_for_the_build_to_judge(data):
    luck, taken = random.Random(1), []
    args = b'{"matchId": 7, "matchCentreData": %s}' % data
    for _ in range(ROUNDS):
        mangle = luck.choice([mangled, retyped])
        for content in (mangle(data, luck), mangle(args, luck), mangled(match_page(7, data), luck)):
            with suppress(XtError):
                match = find_match(content)
                stated = StatedCompetition(kickoff=match.facts.kickoff, folders=("EPL",), is_required=True)
                Placer(Settings(), Selection(), ()).place(stated, None)
                taken.append(match.data)
    assert ROUNDS / 5 < len(taken) < 3 * ROUNDS
    assert whole_ids(enumerate(taken)) == set()


def test_mangled_fixtures_are_named_or_stored_so_that_they_read_back(served, tmp_path):
    luck, raw, partition = random.Random(2), Raw(tmp_path), Partition("premier-league", "2022-23")
    month = json.dumps(served("/tournaments/100/data/?d=202208")).encode()
    read = 0
    for _ in range(ROUNDS):
        with suppress(XtError):
            listed = routes.read_month(luck.choice([mangled, retyped])(month, luck))
            fixtures = settle(listed, FixtureList(), "2022-23", datetime(2023, 1, 1, tzinfo=UTC), False)
            save_fixtures(raw, partition, fixtures)
            assert load_fixtures(raw, partition) == fixtures
            read += len(fixtures_frame(fixtures)["kickoff"].to_list())
    assert read


def test_mangled_season_pages_give_only_usable_links(served):
    luck, page = random.Random(3), served("/regions/252/tournaments/2/seasons/1").encode()
    for _ in range(ROUNDS):
        content = mangled(page, luck)
        assert all(season_id > 0 for season_id in routes.read_seasons(content).values())
        assert all(path.startswith("/") for path in routes.read_stage_links(content).values())
        assert all(1 <= int(month[-2:]) <= 12 for month in routes.read_calendar(content))


def test_fixtures_shown_by_a_browser():
    month = b'{"tournaments":[{"matches":[{"id":1,"status":6,"homeTeamName":"B &amp; H"}]}]}'
    shown = b'<html><pre style="">%s</pre></html>' % month
    assert [match.home_team_name for match in routes.read_month(shown)] == ["B & H"]


def test_a_real_tournament_page(real_data):
    page = (
        real_data / "whoscored-samples/pages/tournament_ENG-Premier-League_saved-2022-09.html"
    ).read_bytes()
    assert routes.read_seasons(page).items() >= {"2022-23": 9075, "2020-21": 8228}.items()
    assert list(routes.read_stage_links(page)) == [20934]
    months = sorted(routes.read_calendar(page))
    assert (months[0], months[-1], len(months)) == ("202208", "202305", 10)
