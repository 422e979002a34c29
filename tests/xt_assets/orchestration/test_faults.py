"""Nothing is lost on a bad day. XT_KILLS=50 makes the kill test a long one."""

import os
import random
import shutil
import subprocess
import time

import pytest

from tests.command import ROOT, query, xt
from tests.forked import Forked
from tests.homes import assert_same_tables, tables
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home


def start_build(home):
    return Forked(["build", "--home", str(home)], ROOT)


def add_rounds(home, rounds):
    fill_home(Home(home), ["simulated-north"], ["2022-23"], teams=4, rounds=rounds)


@pytest.fixture(scope="module")
def undisturbed(shared_home):
    """A home with new matches to build, and another built afresh from the same `raw/` by two builds at once."""

    def fill(folder):
        add_rounds(folder / "before", 4)
        xt(folder / "before", "build")
        add_rounds(folder / "before", 6)
        shutil.copytree(folder / "before/raw", folder / "after/raw")
        began = time.monotonic()
        builds = [start_build(folder / "after") for _ in range(2)]
        builds = [build.finish() for build in builds]
        (folder / "said").write_text("".join(build.stderr for build in builds))
        (folder / "seconds").write_text(str(time.monotonic() - began))
        assert [build.returncode for build in builds] == [0, 0]

    return shared_home("undisturbed", fill)


def test_two_builds_at_once_take_turns(undisturbed):
    said = (undisturbed / "said").read_text()
    assert (said.count("Waiting for another build"), said.count("Published"), said.count("Up to date")) == (
        1,
        1,
        1,
    )


def test_killed_builds_lose_nothing(undisturbed, tmp_path):
    kills, moments = int(os.environ.get("XT_KILLS", 3)), random.Random(5)
    old, new = tables(undisturbed / "before"), tables(undisturbed / "after")
    seconds = float((undisturbed / "seconds").read_text())
    # Each kill but the first of a round meets whatever the last one left behind.
    for round_ in range(0, kills, 3):
        home = shutil.copytree(undisturbed / "before", tmp_path / str(round_), symlinks=True)
        for _ in range(min(3, kills - round_)):
            start_build(home).finish(kill_after=moments.uniform(0.1, 0.6) * seconds)
            found = tables(home)
            assert_same_tables(found, old if found["matches"].height == old["matches"].height else new)
        xt(home, "build")
        assert_same_tables(tables(home), new)
        assert len(list((home / "published").iterdir())) == 1
        assert not list(home.rglob("*.unfinished"))


def test_a_full_disk_gives_one_line_and_loses_nothing(undisturbed, tmp_path):
    def mount(options):
        command = ["mount", "-t", "tmpfs", "-o", options, "tmpfs", str(tmp_path)]
        return shutil.which("mount") and subprocess.run(command, capture_output=True).returncode == 0

    if not mount("size=300m"):
        pytest.skip("a small disk can only be mounted by root on Linux")
    try:
        home = shutil.copytree(undisturbed / "before", tmp_path / "home", symlinks=True)
        for spare in (0, 6_000_000):  # Full at once, and full while the new database is made.
            assert mount(f"remount,size={shutil.disk_usage(tmp_path).used + spare}")
            assert xt(home, "build", status=1).stderr.splitlines() == [
                "The disk is full. Free some space and run the command again."
            ]
            assert query(home, "from matches").height == 8
        assert mount("remount,size=300m")
        xt(home, "build")
        assert_same_tables(tables(home), tables(undisturbed / "after"))
    finally:
        subprocess.run(["umount", "--lazy", str(tmp_path)], check=True)
