import json
import zipfile

import pytest

from tests.command import xt
from tests.site import BLOCK_PAGE
from tests.whoscored_site import match_page, simulated
from xt_resources.competitions import Partition
from xt_resources.sources.contract import Selection
from xt_resources.sources.importing import take_files
from xt_resources.sources.whoscored.source import SOURCE
from xt_resources.storage.home import Home

SEASON = Partition("premier-league", "2022-23")
FOLDER = "premier-league/2022-23"
ID = 1640001


@pytest.fixture(scope="module")
def data():
    (data,) = simulated(teams=2, rounds=1).values()
    return json.dumps(json.loads(data) | {"venueName": "Estadi Olímpic"}, ensure_ascii=False).encode()


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home").create()


@pytest.fixture
def take(home, tmp_path):
    def take(files, league=None, season=None):
        paths = [tmp_path / "in" / name for name in files]
        for path, content in zip(paths, files.values(), strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        named = Selection((league,) if league else (), (season,) if season else ())
        return take_files(Home(home.root), SOURCE, paths, named)

    return take


def held(home):
    raw = home.raw("whoscored")
    return {(place, name): raw.read(place, name) for place in raw.partitions() for name in raw.names(place)}


def changed(data, keep=lambda event: True, **fields):
    match = json.loads(data)
    return json.dumps(match | {"events": list(filter(keep, match["events"]))} | fields).encode()


FORMS = {
    f"{FOLDER}/{ID}.json": lambda data: data,
    f"EPL/2022-2023/round 1/match_{ID} (1).JSON": lambda data: b"\xef\xbb\xbf" + data + b"\r\n",
    f"Premier League 2022-23/{ID}/data.txt": lambda data: data.decode().encode("utf-16"),
    f"22-23/England/{ID}.json": lambda data: data,
    "stray byte in an advert.htm": lambda data: match_page(ID, data) + b"<p>\xa3 10</p>",
    f"events/ENG-Premier League_2223/{ID}.json": lambda data: data,
    f"england-premier-league/2023/{ID}.json": lambda data: data,
    f"premier_league/{ID}.json": lambda data: data,
    f"{FOLDER}/args.json": lambda data: b'{"matchId": %d, "matchCentreData": %s}' % (ID, data),
    f"{FOLDER}/copied.js": lambda data: b"{matchId: %d, matchCentreData: %s}" % (ID, data),
    "la-liga/2019-20/7654321.html": lambda data: match_page(ID, data),
    f"{FOLDER}/comma_{ID}.txt": lambda data: data + b",\r\n",
    f"{FOLDER}/semicolon_{ID}.txt": lambda data: data + b";",
    f"{FOLDER}/var_{ID}.txt": lambda data: b"var matchCentreData = %s;" % data,
    f"{FOLDER}/key_{ID}.txt": lambda data: b'"matchCentreData": %s,' % data,
    f"{FOLDER}/too far_{ID}.txt": lambda data: data + b",\n  matchCentreEventTypeJson: {}",
    f"{FOLDER}/twice_{ID}.txt": lambda data: json.dumps(data.decode()).encode(),
    f"{FOLDER}/list_{ID}.txt": lambda data: b"[%s]" % data,
    f"{FOLDER}/page of 2018.html": lambda data: (
        b"<script>ad = { matchId: '7' }; var matchCentreData = %s;\nvar matchId = %d;</script>" % (data, ID)
    ),
    "page.json": lambda data: match_page(ID, data).decode().encode("utf-16"),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_is_stored_as_the_same_bare_match(home, take, data, name):
    first, again = take({name: FORMS[name](data)}), take({name: FORMS[name](data)})
    assert (first.added, first.problems, again.unchanged, again.notices) == (1, [], 1, [])
    assert held(home) == {(SEASON, f"{ID}.json"): data}


def test_soccerdatas_2021_is_2020_21_and_its_null_is_listed_as_rejected(home, take):
    report = take(
        {f"WhoScored/events/ESP-La Liga_2021/{ID}.json": b"null", "WhoScored/seasons/a.html": b"<p>"}
    )
    assert not report.problems
    assert SOURCE.read(home, Partition("la-liga", "2020-21")).rejected_matches["match_id"].to_list() == [ID]


@pytest.mark.parametrize("folder", ["downloads", "england/championship/2022-23", "AUT-Bundesliga_2223"])
def test_a_league_is_never_guessed(home, take, data, folder):
    (problem,) = take({f"{folder}/{ID}.json": data}).problems
    assert "--league" in problem
    assert not held(home)


def test_a_page_of_another_competition_needs_declaring(home, take, data):
    page = {f"{FOLDER}/page.html": match_page(ID, data, ids=(252, 7))}
    (problem,) = take(page).problems
    assert "whoscored_region = 252 and whoscored_tournament = 7" in problem
    home.settings_file.write_text("[leagues.championship]\nwhoscored_region = 252\nwhoscored_tournament = 7")
    take(page)
    assert list(held(home)) == [(("championship", "2022-23"), f"{ID}.json")]


def test_importing_again_corrects_the_league_but_the_date_must_fit(home, take, data):
    take({f"{ID}.json": data}, league="la-liga")
    assert list(held(home)) == [(("la-liga", "2022-23"), f"{ID}.json")]
    assert take({f"{ID}.json": data}, *SEASON).updated == 1
    for content in (data, b"null"):
        (problem,) = take({f"{ID}.json": content}, season="2021-22").problems
        assert "not in the season 2021-22" in problem
    assert held(home) == {(SEASON, f"{ID}.json"): data}


@pytest.mark.parametrize(
    ("ids", "options", "cause"),
    [
        ((252, 2), {"league": "la-liga"}, "it is of premier-league, not la-liga"),
        ((252, 7), {"league": "premier-league"}, "not of premier-league"),
        ((252, 2), {"season": "2021-22"}, "it is of 2022-23, not 2021-22"),
    ],
)
def test_an_option_does_not_overrule_the_page(home, take, data, ids, options, cause):
    (problem,) = take({"page.html": match_page(ID, data, ids)}, **options).problems
    assert cause in problem
    assert not held(home)


@pytest.mark.parametrize(
    ("folder", "options", "day", "place"),
    [
        ("in", ("african-cup-of-nations", "2023"), "2024-02-11", ("african-cup-of-nations", "2023")),
        ("INT-Champions League_2324", (), "2023-12-07", ("champions-league", "2023-24")),
        ("UEFA-Europa League_2021", (), "2020-12-03", ("europa-league", "2020-21")),
        ("INT-World Cup_2022", (), "2022-12-18", ("world-cup", "2022")),
        ("AFC-Champions League_2324", (), "2023-12-07", None),
        ("in", ("world-cup", "2017"), "2018-06-20", None),
    ],
)
def test_cups_find_their_season(home, take, data, folder, options, day, place):
    take({f"{folder}/{ID}.json": changed(data, startTime=f"{day}T20:00:00")}, *options)
    assert [found for found, _ in held(home)] == ([place] if place else [])


def test_a_match_in_two_leagues_folders_settles_in_one(home, take, data):
    files = {f"{FOLDER}/{ID}.json": data, f"la-liga/2022-23/{ID}.json": data}
    assert take(files).added == 1
    assert take(files).unchanged == 1
    assert list(held(home)) == [(SEASON, f"{ID}.json")]


@pytest.mark.slow
def test_only_a_better_copy_replaces_the_one_held(home, take, data):
    events = json.loads(data)["events"]
    worst_first = [
        b"null",
        changed(data, events=[]),
        changed(data, events=events[:100], statusCode=3),
        changed(data, lambda event: event["period"]["value"] == 1),
        changed(data, events=events + events[5:50], score="19 : 0"),
        changed(data, lambda event: event["type"]["displayName"] != "BallRecovery"),
        changed(data, timeStamp="2023-01-01 00:00:00"),
        changed(data, timeStamp="2023-01-02 00:00:00"),
    ]
    name = f"{FOLDER}/{ID}.json"
    for worse, better in zip([b"null", *worst_first], worst_first, strict=False):
        take({name: better})
        assert take({name: worse}).unchanged == 1
        assert held(home) == {(SEASON, f"{ID}.json"): better}


def test_a_corrected_copy_is_taken_but_a_reformatted_one_changes_nothing(take, data):
    name, corrected = f"{FOLDER}/{ID}.json", changed(data, venueName="Montjuïc")
    take({name: data})
    assert take({name: json.dumps(json.loads(data), indent=1, sort_keys=True).encode()}).unchanged == 1
    both = {name: corrected, f"{FOLDER}/{ID} (1).json": data}
    assert (take(both).updated, take(both).unchanged) == (1, 1)


def test_a_damaged_stored_copy_is_replaced(home, take, data):
    take({f"{FOLDER}/{ID}.json": data})
    home.raw("whoscored").path(SEASON, f"{ID}.json").write_bytes(b"damaged")
    assert take({f"{FOLDER}/{ID}.json": data}).updated == 1
    assert held(home) == {(SEASON, f"{ID}.json"): data}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (BLOCK_PAGE.encode(), "block page"),
        (b"<html>News</html>", "no match in it"),
        (b"date,home,away\n2023-01-01,A,B\n", "spreadsheet"),
        (b"PK\x03\x04 and so on", "spreadsheet"),
        (b'{"home": {"teamId": 1}, "away": {"te', "cut off"),
        (b'<script>matchId: 1, matchCentreData: {"home": {"te', "cut off"),
        (b'[{"eventId": 8}]', "not a WhoScored match"),
        (b"{'home': {'teamId': 1}, 'away': {}}", "printed by Python"),
        (b'<?xml version="1.0"?>\n<Games><Game id="1"/></Games>', "import it with --source opta"),
        (b'<?xml version="1.0"?><feed/>', "it is XML"),
        (b'[{"index": 1, "play_pattern": {}}]', "--source statsbomb"),
        (b"<p>matchId:1, matchCentreData: <b>{&quot;playerIdNameDictionary&quot;", "escaped"),
        (b'{"home": {}, "away": {}, "attendance": NaN}', "NaN"),
        (b"%PDF-1.7", "PDF"),
        (b"{}", "not a WhoScored match"),
        (b" \n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81\x8d", "not a text file"),
    ],
)
def test_a_file_that_is_not_a_match_is_named_and_the_rest_are_taken(home, take, data, content, cause):
    report = take({f"{FOLDER}/1234567.json": content, f"{FOLDER}/{ID}.json": data})
    (problem,) = report.problems
    assert "1234567.json" in problem
    assert cause in problem
    assert list(held(home)) == [(SEASON, f"{ID}.json")]


def test_many_files_with_one_fault_share_a_line(take):
    (problem,) = take({f"{match_id}.json": b"null" for match_id in range(1, 51)}).problems
    assert problem.count(".json") >= 50


def test_the_command_takes_an_archive_and_writes_only_in_the_home(tmp_path, data):
    with zipfile.ZipFile(tmp_path / "EPL 2022-23.zip", "w") as archive:
        archive.writestr(f"../../{ID}.json", data)
        archive.writestr("notes.txt", "Saved on Sunday")
    done = xt(tmp_path / "a/b", "import", "--source", "WhoScored", archive.filename, status=1)
    assert "1 new" in done.stdout
    assert "notes.txt" in done.stderr
    assert list(tmp_path.rglob(f"{ID}*")) == [tmp_path / f"a/b/raw/whoscored/{FOLDER}/{ID}.json.zst"]


def test_real_pages_name_their_own_league_and_season(home, real_data):
    report = take_files(home, SOURCE, [real_data / "whoscored-samples/pages"])
    assert {(*place, name) for place, name in held(home)} == {
        ("la-liga", "2022-23", "1650630.json"),
        ("premier-league", "2024-25", "1821073.json"),
        ("premier-league", "2024-25", "1821116.json"),
        ("premier-league", "2025-26", "1903117.json"),
    }
    assert len(report.problems) == 5
    assert SOURCE.read(home, Partition("premier-league", "2025-26")).rejected_matches.is_empty()
