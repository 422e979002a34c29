import itertools
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from tests import understat
from tests.command import xt
from tests.open_data import (
    make_home,
    quietly,
    save,
    statsbomb_events,
    statsbomb_files,
    wyscout_events,
    wyscout_files,
    wyscout_match,
)
from tests.site import Site
from tests.whoscored_site import WhoScoredSite
from tests.xt_resources.sources.whoscored.test_identity import SEASON, held, match, own_id
from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError
from xt_resources.sources.contract import Selection, get_source
from xt_resources.sources.importing import import_files
from xt_resources.sources.removed import removals
from xt_resources.sources.removing import finish_removals, plan_removal, remove, undo_removal, want_again
from xt_resources.sources.understat.store import UnderstatStore
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions

EPL = Partition("premier-league", "2020-21")
IDS = [1640001, 1640002, 1640003]
SOURCES = ["whoscored", "wyscout", "statsbomb", "understat"]


def files_of(source):
    if source == "whoscored":
        return {f"EPL/{each}.json": match(number) for number, each in enumerate(IDS, 1)}
    if source == "wyscout":
        return wyscout_files([e for each in IDS for e in wyscout_events(each)], list(map(wyscout_match, IDS)))
    if source == "statsbomb":
        return statsbomb_files(dict.fromkeys(IDS, statsbomb_events()))
    league, matches = understat.season(played=3, first_id=IDS[0])
    return {"EPL_2020.json": league} | {f"{key}.json": reply for key, reply in matches.items()}


def filled(folder, source):
    home = make_home(folder)
    assert import_files(home, source, [save(folder / "in", files_of(source))]).added == 3
    return home


def read(home, source):
    """The matches that a build would see."""
    if source == "understat":
        frames = [each.matches.filter("is_played") for each in understat.readings(home).values()]
    else:
        frames = [get_source(source).read(home, each).results for each in home.raw(source).partitions()]
    return sorted(each for frame in frames for each in frame["match_id"])


def stored(home):
    return {path.relative_to(home.root): path.read_bytes() for path in home.root.glob("raw/**/*.zst")}


def take_out(home, matches=(), source=None, **named):
    return remove(home, plan_removal(home, matches, source=source, **named))


@pytest.mark.parametrize("source", SOURCES)
def test_what_is_removed_is_gone_and_undoing_restores_every_byte(tmp_path, source):
    home = filled(tmp_path, source)
    before, (partition,) = stored(home), home.raw(source).partitions()
    checksums = get_source(source).checksums(home, partition)
    take_out(home, [IDS[1]])
    assert read(home, source) == [IDS[0], IDS[2]]
    assert get_source(source).checksums(home, partition) != checksums
    assert take_out(home, source=source).parts[0].ids == {IDS[0], IDS[2]}
    assert home.raw(source).is_empty()
    assert not get_source(source).is_pending(home, partition)
    with pytest.raises(XtError, match="Undo that one first"):
        undo_removal(home, 1)
    assert [undo_removal(home).number for _ in range(2)] == [2, 1]
    assert stored(home) == before
    assert not (home.root / "removed").exists()


@pytest.mark.parametrize("source", SOURCES)
def test_importing_brings_a_removed_match_back_and_undoing_does_not_double_it(tmp_path, source):
    home = filled(tmp_path, source)
    take_out(home, [IDS[1]])
    report = import_files(home, source, [tmp_path / "in"])
    assert (report.added, report.unchanged) == (1, 2)
    undo_removal(home)
    assert [each.match_id for each in get_source(source).held(home, *home.raw(source).partitions())] == IDS


def test_an_emptied_home_no_longer_answers_from_its_old_database(tmp_path):
    home = filled(tmp_path, "whoscored")
    with Versions(home).draft() as folder:
        Versions(home).publish(folder, {})
    take_out(home, IDS[:2])
    assert home.database.exists()
    take_out(home, IDS[2:])
    assert not home.database.exists()


class Killed(BaseException):
    pass


@pytest.mark.slow
@pytest.mark.parametrize("source", ["whoscored", "wyscout"])
def test_a_removal_or_undo_that_is_killed_at_any_step_is_finished_later(tmp_path, monkeypatch, source):
    sound = filled(tmp_path, source)
    for last in itertools.count():
        home, steps = Home(Path(shutil.copytree(sound.root, tmp_path / str(last)))), itertools.count()

        def mortal(step, steps=steps, last=last):
            def run(*arguments, **options):
                if next(steps) >= last:
                    raise Killed
                return step(*arguments, **options)

            return run

        is_done = False
        with monkeypatch.context() as patch, suppress(Killed):
            for name in ("rename", "replace", "unlink"):
                patch.setattr(Path, name, mortal(getattr(Path, name)))
            take_out(home, source=source)
            undo_removal(home)
            is_done = True
        finish_removals(home)
        if removals(home):
            assert home.raw(source).is_empty()
            undo_removal(home)
        assert stored(home) == stored(sound)
        if is_done:
            break
    assert last > 10


def test_undoing_neither_replaces_another_match_nor_holds_one_twice(tmp_path):
    home = filled(tmp_path, "whoscored")
    take_out(home, leagues=("premier-league",))
    since = save(tmp_path / "since", {f"{IDS[0]}.json": match(9), "7777777.json": match(2)})
    import_files(home, "whoscored", [since], "la-liga")
    undo_removal(home)
    assert held(home) == {IDS[0]: 9, own_id(1): 1, 7777777: 2, IDS[2]: 3}


@pytest.mark.parametrize("source", ["wyscout", "understat"])
def test_undoing_adds_to_a_season_file_that_was_imported_since(tmp_path, source):
    home = filled(tmp_path, source)
    take_out(home, leagues=("premier-league",))
    since = {"wyscout": wyscout_files(), "understat": {"1.json": understat.season(first_id=1)[1][1]}}
    import_files(home, source, [save(tmp_path / "since", since[source])], "EPL")
    undo_removal(home)
    assert [each.match_id for each in get_source(source).held(home, *home.raw(source).partitions())] == [
        1,
        *IDS,
    ]
    assert source != "understat" or set(UnderstatStore(home.raw(source), EPL).matches()) == {1, *IDS}


def test_fetches_leave_out_what_was_removed_until_it_is_asked_for_by_name(tmp_path):
    source, home = get_source("whoscored"), make_home(tmp_path)
    import_files(home, "whoscored", [save(tmp_path / "in", {"a.json": match(1)})], "EPL")
    take_out(home, [own_id(1)])
    with WhoScoredSite() as site:
        site.add(*SEASON, {each: match(number) for number, each in enumerate(IDS, 1)})
        home.settings_file.write_text(site.settings(), encoding="utf-8")
        source.fetch(home := Home(home.root), SEASON, quietly)
        assert list(held(home)) == IDS[1:]
    take_out(home, seasons=("2022-23",))
    want_again(home, source, Selection(("la-liga",)))
    assert not source.is_pending(home, SEASON)
    want_again(home, source, Selection(("premier-league",)))
    assert source.is_pending(home, SEASON)


def test_a_removed_statsbomb_match_is_not_downloaded_again(tmp_path):
    source, home = get_source("statsbomb"), filled(tmp_path, "statsbomb")
    take_out(home, [IDS[0]])
    cup = Partition("world-cup", "2018")
    assert not source.is_pending(home, cup)
    with Site({f"/{name}": content for name, content in files_of("statsbomb").items()}) as site:
        home.settings_file.write_text(
            f'[http]\npause_seconds = 0\n[statsbomb]\nbase_url = "{site.url}"', encoding="utf-8"
        )
        source.fetch(Home(home.root), cup, quietly)
        assert site.asked("events") == []


def test_a_mistake_removes_nothing(tmp_path):
    home = filled(tmp_path, "whoscored")
    import_files(home, "understat", [save(tmp_path / "more", files_of("understat"))])
    before = stored(home)
    for arguments, cause in [
        ({}, "Say what to remove"),
        ({"matches": [IDS[0], 5], "source": "whoscored"}, "No match 5"),
        ({"matches": [IDS[0]]}, "Pick one with --source"),
        ({"leagues": ("premier-league", "la-liga")}, "Nothing is held for the league la-liga"),
    ]:
        with pytest.raises(UsageError, match=cause):
            take_out(home, **arguments)
    assert stored(home) == before


@pytest.mark.slow
def test_the_command_says_what_it_removes_and_how_to_undo_it(tmp_path):
    home = filled(tmp_path, "wyscout")
    named = f"{IDS[0]} (Northport v Eastvale, 2017-09-30)"
    assert named in xt(home.root, "remove", "--match", IDS[0], "--dry-run").stdout
    assert not removals(home)
    assert (
        "Removed 3 matches. To put that back: xt remove --undo 1"
        in xt(home.root, "remove", "--league", "EPL", "-y").stdout
    )
    assert "Put back 3 matches" in xt(home.root, "remove", "--undo", 1).stdout
