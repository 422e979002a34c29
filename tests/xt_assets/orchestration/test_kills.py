"""SIGKILL at a seeded moment loses nothing. XT_KILLS=200 makes that many kills, a quarter of each kind."""

import os
import random
import shutil
import signal
from itertools import islice

import pytest

from tests.command import ROOT, query, xt
from tests.forked import Forked
from tests.homes import assert_same_tables, tables
from tests.reader import missing_files
from xt_resources.storage.seals import is_ours

pytestmark = pytest.mark.slow

OF_EACH = int(os.environ.get("XT_KILLS", 8)) // 4
# Kills in a row, each meeting whatever the last one left, before the work is finished and checked.
IN_A_ROW = min(OF_EACH, 5)
ROUNDS = range(OF_EACH // IN_A_ROW)


def killed(home, *typed, once=lambda: True, after):
    """Whether the kill came before the command's end. One that came too late is not counted."""
    running = Forked([*map(str, typed), "--home", str(home)], ROOT).wait_until(once)
    done = running.finish(kill_after=after)
    assert "Traceback" not in done.stderr and done.returncode in (0, -signal.SIGKILL), done.stderr
    return done.returncode != 0


def until_enough(attempt, kills=IN_A_ROW):
    landed = (n for n in range(10 * kills) if attempt())
    assert len(list(islice(landed, kills))) == kills


def stored(folder):
    return {file.name: file.read_bytes() for file in folder.rglob("[0-9]*.zst")}


def site_text(home):
    """The catalogue names every file of data by its content."""
    return {file.name: file.read_text("utf-8") for file in home.glob("report/[!.]*.*")}


@pytest.fixture(scope="module")
def matches(real_data):
    return sorted((real_data / "whoscored/premier-league/2022-23").iterdir())[:30]


@pytest.fixture(scope="module")
def imported(matches, tmp_path_factory):
    xt(home := tmp_path_factory.mktemp("imported"), "import", *matches)
    return home


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_killed_import(matches, imported, tmp_path, seed):
    chance, whole, home = random.Random(seed), stored(imported), tmp_path / "home"

    def attempt():
        if len(before := stored(home)) > len(whole) - 3:
            shutil.rmtree(home)
            before = {}
        enough = len(before) + chance.randint(1, 6)

        def is_far_enough():
            return len(list(home.glob("raw/*/*/*/*"))) >= enough

        landed = killed(home, "import", *matches, once=is_far_enough, after=chance.uniform(0, 0.01))
        assert before.items() <= stored(home).items() <= whole.items()
        return landed

    until_enough(attempt)
    xt(home, "import", *matches)
    assert stored(home / "raw") == whole


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_killed_removal_or_undoing(matches, imported, tmp_path, seed):
    chance, whole = random.Random(seed), stored(imported)

    def attempt():
        home = shutil.copytree(imported, tmp_path / str(chance.getrandbits(32)))
        some = [word for file in chance.sample(matches, 20) for word in ("--match", file.stem)]
        typed = ["remove", *chance.choice([some, ["--league", "EPL"]])]
        if is_undoing := chance.random() < 0.4:
            xt(home, *typed)

        def held():
            return len(list(home.glob("raw/*/*/*/*.zst")))

        before, moved = held(), chance.randint(1, 12)
        typed = ["remove", "--undo"] if is_undoing else typed
        landed = killed(home, *typed, once=lambda: abs(held() - before) >= moved, after=0)
        assert stored(home / "raw") | stored(home / "removed") == whole
        if not is_undoing:
            xt(home, *typed, status=None)
        xt(home, "remove", "--undo", status=None)
        assert stored(home / "raw") == whole
        return landed

    until_enough(attempt)


def while_computing(home, chance, seconds):
    return {"after": chance.uniform(0.05, 0.6) * seconds}


def while_publishing(home, chance, seconds):
    """As the new database is finished, as it takes the old one's place, or as the site is written from it."""
    old, drafts = (home / "xt.duckdb").resolve(), set(home.glob("published/.draft-*"))

    def is_finished():
        return any(each.parents[1] not in drafts for each in home.glob("published/.draft-*/version/*"))

    def is_swapped():
        return (home / "xt.duckdb").resolve() != old

    once, wait = chance.choice([(is_finished, 0), (is_finished, 0.004), (is_swapped, 0.02), (is_swapped, 1)])
    return {"once": lambda: once() or is_swapped(), "after": chance.uniform(0, wait)}


@pytest.mark.parametrize("seed", ROUNDS)
def test_a_killed_build(undisturbed, tmp_path, seed):
    chance, seconds = random.Random(seed), float((undisturbed / "seconds").read_text(encoding="utf-8"))
    old, new = tables(undisturbed / "before"), tables(undisturbed / "after")
    raw, home = stored(undisturbed / "before/raw"), tmp_path / "home"
    shutil.copytree(undisturbed / "before", home, symlinks=True)

    def attempt(moment):
        if (
            is_new()
        ):  # With nothing left to publish there would be no moment to kill, so back to the old database.
            shutil.rmtree(home / "published")
            shutil.copytree(undisturbed / "before/published", home / "published")
            (home / "xt.duckdb").unlink()
            shutil.copy(undisturbed / "before/xt.duckdb", home, follow_symlinks=False)
        landed = killed(home, "build", "--offline", **moment(home, chance, seconds))
        assert_same_tables(tables(home), new if is_new() else old)
        assert stored(home / "raw") == raw
        assert all(map(is_ours, home.glob("report/*.html"))) and not missing_files(home / "report")
        return landed

    def is_new():
        return query(home, "from matches").height == new["matches"].height

    until_enough(lambda: attempt(while_computing))
    until_enough(lambda: attempt(while_publishing))
    xt(home, "build", "--offline")
    assert_same_tables(tables(home), new)
    assert len(list((home / "published").iterdir())) == 1
    assert not list(home.rglob("*.unfinished"))
    assert site_text(home) == site_text(undisturbed / "after")
