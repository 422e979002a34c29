"""Pairing, keeping and refusing a feed's files. Sportec's sample is small, so most of these use it."""

import json
import shutil

import pytest

from tests.feeds import needs_kloppy, partitions, reading, sample, take
from tests.open_data import save, statsbomb_files, wyscout_files, zipped
from tests.site import Site
from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError
from xt_resources.ids import number_of
from xt_resources.sources import removing
from xt_resources.sources.feeds import offers, store
from xt_resources.sources.impect.feed import ImpectFeed
from xt_resources.sources.sportec.feed import SportecFeed
from xt_resources.storage.home import Home

pytestmark = needs_kloppy

ID, BUNDESLIGA = "DFL-MAT-003BN1", Partition("bundesliga", "2019-20")


def sportec(match_id=ID):
    events, meta = (sample(f"sportec_{name}.xml").read_bytes() for name in ("events", "meta"))
    return events.replace(ID.encode(), match_id.encode()), meta.replace(ID.encode(), match_id.encode())


def bring(folder, *contents, **named):
    """Under names that say nothing."""
    shutil.rmtree(folder / "in", ignore_errors=True)
    return take(folder, save(folder / "in", {f"file{at}": each for at, each in enumerate(contents)}), **named)


def counts(report):
    return report.added, report.updated, report.unchanged, len(report.problems)


def test_halves_are_paired_by_content_across_imports_and_kept_byte_for_byte(tmp_path):
    (events, meta), (other_events, other_meta) = sportec(), sportec("DFL-MAT-OTHER1")
    events = events.decode().encode("utf-16")
    report = bring(tmp_path, other_meta, events, other_events)
    assert report.added == 1
    assert "file1: this file of events lacks its match's file of match information" in report.problems[0]
    assert counts(bring(tmp_path, meta)) == (1, 0, 0, 0)
    raw = Home(tmp_path / "home").raw("sportec")
    assert [raw.read(BUNDESLIGA, f"{number_of(ID)}.{kind}") for kind in ("events", "lineups")] == [
        events,
        meta,
    ]
    assert raw.names(Partition()) == []
    assert counts(bring(tmp_path, *sportec())) == (0, 0, 1, 0)
    assert counts(bring(tmp_path, meta.replace(b'Result="1:0"', b'Result="2:0"'))) == (0, 1, 0, 0)
    assert sorted(reading(tmp_path).results["home_goals"]) == [1, 2]


def test_a_homes_raw_folder_imports_into_another(tmp_path):
    bring(tmp_path, *sportec())
    report = take(tmp_path / "second", tmp_path / "home" / "raw")
    assert (counts(report), report.notices) == ((1, 0, 0, 0), ["Read as --source sportec."])


def test_a_shorter_or_broken_copy_loses_nothing(tmp_path):
    events, meta = sportec()
    bring(tmp_path, events, meta)
    before = reading(tmp_path).events
    shorter = b"</Event>".join(events.split(b"</Event>")[:9]) + b"</Event></PutDataRequest>"
    assert "the fuller copy" in bring(tmp_path, shorter).notices[-1]
    assert "cut off" in bring(tmp_path, events[:-99]).problems[0]
    assert "'Evaluation' is missing" in bring(tmp_path, events.replace(b" Evaluation=", b" E=")).problems[0]
    assert reading(tmp_path).events.equals(before)


def test_builds_need_no_kloppy_until_the_mapping_changes(tmp_path, monkeypatch):
    bring(tmp_path, *sportec())
    convert, calls = SportecFeed.convert, []
    monkeypatch.setattr(SportecFeed, "convert", lambda *all: calls.append(1) or convert(*all))
    events = reading(tmp_path).events
    with monkeypatch.context() as without:
        without.setattr(store, "has_kloppy", lambda: False)
        without.setattr(offers, "has_kloppy", lambda: False)
        assert 'pip install ".[feeds]"' in bring(tmp_path, *sportec("DFL-MAT-OTHER1")).problems[0]
        without.setattr(store, "converter_version", lambda feed: "mended")
        assert reading(tmp_path).events.equals(events) and not calls
    monkeypatch.setattr(store, "converter_version", lambda feed: "mended")
    monkeypatch.setattr("xt_resources.sources.feeds.converting.converter_version", lambda feed: "mended")
    assert reading(tmp_path).events.equals(events) and reading(tmp_path).events.equals(events)
    assert len(calls) == 1


def test_a_match_is_removed_by_its_own_id_and_put_back_once(tmp_path):
    bring(tmp_path, *sportec(), *sportec("DFL-MAT-OTHER1"))
    home = Home(tmp_path / "home")
    removing.remove(home, removing.plan_removal(home, [ID]))
    assert reading(tmp_path).results.height == 1
    removing.undo_removal(home)
    assert reading(tmp_path).results.height == 2
    removing.remove(home, removing.plan_removal(home, [ID, "DFL-MAT-OTHER1"]))
    bring(tmp_path, *sportec(), *sportec("DFL-MAT-OTHER1"), league="Geisterspiele")
    removing.undo_removal(home)
    assert partitions(tmp_path) == ["geisterspiele 2019-20"]


def test_an_option_names_the_league_or_picks_among_those_that_the_files_name(tmp_path):
    events, meta = sportec("DFL-MAT-OTHER1")
    second = meta.replace(b'CompetitionName="Bundesliga"', b'CompetitionName="2. Bundesliga"')
    report = bring(tmp_path, *sportec(), events, second, league="2. Bundesliga")
    assert partitions(tmp_path) == ["2-bundesliga 2019-20"] and "left out" in " ".join(report.notices)
    assert counts(bring(tmp_path, events, second, league="Zweite Liga")) == (0, 1, 0, 0)
    assert counts(bring(tmp_path, events, second)) == (0, 0, 1, 0)
    assert partitions(tmp_path) == ["zweite-liga 2019-20"]
    with pytest.raises(UsageError, match="Nearest: zweite-liga"):
        bring(tmp_path, events, second, league="zweite-lga")


def test_impects_events_go_with_the_meeting_that_had_their_players_and_names_can_come_later(tmp_path):
    events, lineups = (
        json.loads(sample(f"impect_{name}.json").read_bytes()) for name in ("events", "lineups")
    )
    return_leg = json.loads(json.dumps(lineups | {"id": 2}).replace('"playerId": 2', '"playerId": 52'))
    few = [event for event in events if event["gameTime"]["gameTimeInSec"] % 10_000 < 200]
    report = bring(tmp_path, return_leg, {"data": few}, lineups)
    assert report.added == 1 and "file0: this file of line-ups lacks" in report.problems[0]
    assert reading(tmp_path).results["match_id", "home_team"].rows() == [(1, "Team 1")]
    assert not take(tmp_path, sample("impect_squads.json")).problems
    assert reading(tmp_path).results["home_team"].item() == "Home Team FC"


@pytest.mark.filterwarnings("ignore:.*substitution event")
def test_impects_penalties_are_shots():
    events, lineups = (
        json.loads(sample(f"impect_{name}.json").read_bytes()) for name in ("events", "lineups")
    )
    goal = next(event for event in events if event["shot"] and event["result"] == "SUCCESS")
    rows = ImpectFeed().convert([goal | {"actionType": "PENALTY_KICK"}, events[-1]], lineups).rows
    assert [(row.situation, row.shot_result) for row in rows if row.type == "shot"] == [("penalty", "goal")]


@pytest.mark.filterwarnings("ignore:.*substitution event")
def test_impects_bench_is_read_in_any_case_and_a_slip_is_refused():
    def changes(bench):
        events = json.loads(sample("impect_events.json").read_bytes())
        lineups = json.loads(
            sample("impect_lineups.json").read_text(encoding="utf-8").replace('"BANK"', f'"{bench}"')
        )
        rows = ImpectFeed().convert(events[::200], lineups).rows
        return [row for row in rows if row.type.startswith("substitution")]

    assert changes("Bank ") == changes("BANK") != []
    with pytest.raises(XtError, match="'BNAK' as its fromPosition"):
        changes("BNAK")


def test_dates_of_birth_are_read_in_other_spellings_or_named(tmp_path):
    def players(*dates):
        return [{"id": at, "commonname": "A", "birthdate": each} for at, each in enumerate(dates)]

    _, named = ImpectFeed().names(players("03/04/1995", "31/01/1990", "1992-05-06T00:00:00Z", None))
    born = [str(each.birth_date) for each in named.values()]
    assert born == ["1995-04-03", "1990-01-31", "1992-05-06", "None"]
    assert "like '03/04/1995' is not clear" in " ".join(bring(tmp_path, players("03/04/1995")).notices)


def test_entities_and_external_references_stay_inert(tmp_path):
    events, meta = sportec()
    (secret := tmp_path / "secret").write_text("Secret FC")
    body = meta[meta.index(b"<PutDataRequest") :]
    with Site({"/a.dtd": '<!ENTITY name "Secret FC">'}) as site:
        declared = f'<!DOCTYPE a [<!ENTITY name SYSTEM "{secret.as_uri()}">]>'.encode()
        assert "declares XML entities" in bring(tmp_path, events, declared + body).problems[0]
        outside = f'<!DOCTYPE PutDataRequest SYSTEM "{site.url}/a.dtd">'.encode()
        assert bring(tmp_path, events, outside + body.replace(b"<Teams>", b"<Teams>&name;")).added == 1
        assert "some other text" in bring(tmp_path, f"{site.url}/a.dtd".encode()).problems[0]
        assert site.asked() == []
    assert reading(tmp_path).results["home_team"].item() == "Sport-Club Freiburg"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<Games>" + b" " * 30_000_000, "over the limit of 30 MB"),
        (lambda: b"<Games>" + b"<a/>" * 1_000_001, "over 1,000,000 tags"),
        (lambda: b"<Games>" + b"<a>" * 300, "damaged"),
        (lambda: b"<Games><Game>" + b"<Event/>" * 20_001 + b"</Game></Games>", "over 20,000 events"),
        (lambda: b'{"matchInfo": [' + b"[]," * 600_000, "over 1,000,000 values"),
        (lambda: b'{"matchInfo": ' + b"[" * 101, "nested over 100 deep"),
        (lambda: b'{"matchInfo": 3}', "it cannot be read as"),
    ],
)
def test_a_file_past_a_limit_is_refused(tmp_path, content, cause):
    assert cause in bring(tmp_path, content()).problems[0]


def test_every_file_that_is_passed_over_is_named_with_its_cause(tmp_path):
    files = dict(zip("ab", sportec(), strict=True)) | {
        "f24": sample("opta_f24.xml").read_bytes(),
        "notes": b"Saved on Sunday",
        "meta": b"<TracabMetaData><match/></TracabMetaData>",
        "table": b"team,player,type,minute,x,y\nA,B,pass,1,2,3\n",
        "tracking": sample("sportec_positional.xml").read_bytes(),
    }
    with pytest.raises(UsageError, match=r"from 3 sources: sportec \(.*a\), opta"):
        take(tmp_path, save(tmp_path / "in", files))
    said = " ".join(take(tmp_path, tmp_path / "in", source="sportec").notices)
    assert "f24: passed over, as it is Opta's data" in said and "--source opta" in said
    assert "notes: passed over, as it is some other text" in said and "it is tracking data" in said
    assert "meta: passed over, as it is XML" in said and "--source table" in said
    assert take(tmp_path, tmp_path / "in").unchanged == 1
    [line] = bring(tmp_path, *[b"Saved on Sunday"] * 30).problems
    assert all(f"file{at}" in line for at in range(30))


def test_the_open_sources_are_recognised_too(tmp_path):
    page = b"<html>" + b" " * 50_000 + b"matchCentreData: null,"
    for name, content in {
        "wyscout": zipped(wyscout_files()),
        "statsbomb": zipped(statsbomb_files({1: None})),
    }.items():
        take(tmp_path / name, save(tmp_path / name / "in", {"all.zip": content}))
        assert [each.name for each in (tmp_path / name / "home" / "raw").iterdir()] == [name]
    assert "match data that xt knows" not in bring(tmp_path, page).problems[0]
    assert "some other text, not match data that xt knows" in bring(tmp_path, b"Saved on Sunday").problems[0]


def test_an_ma3_that_a_script_saved_again_is_the_same_match(tmp_path):
    events = json.loads(sample("statsperform_event_ma3.json").read_bytes())
    events["liveData"]["event"] = events["liveData"]["event"][:80]
    lineups = sample("statsperform_event_ma1.json")
    bring(tmp_path, events, lineups.read_bytes())
    for respell in (str, float):
        respelled = json.loads(json.dumps(events).replace('Z", "lastM', '+00:00", "lastM'), parse_int=respell)
        assert counts(bring(tmp_path, json.dumps(respelled, sort_keys=True).encode("utf-8-sig"))) == (
            0,
            0,
            1,
            0,
        )
