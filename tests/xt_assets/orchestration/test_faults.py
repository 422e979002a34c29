"""Nothing is lost on a bad day."""

import shutil
import subprocess

import pytest

from tests.command import query, xt
from tests.homes import assert_same_tables, tables


@pytest.mark.slow
def test_two_builds_at_once_take_turns(undisturbed):
    said = (undisturbed / "said").read_text(encoding="utf-8")
    assert (said.count("Waiting for another build"), said.count("Published"), said.count("Up to date")) == (
        1,
        1,
        1,
    )


@pytest.mark.slow
def test_a_full_disk_gives_one_line_and_loses_nothing(undisturbed, tmp_path):
    def mount(options):
        command = ["mount", "-t", "tmpfs", "-o", options, "tmpfs", str(tmp_path)]
        return shutil.which("mount") and subprocess.run(command, capture_output=True).returncode == 0

    if not mount("size=300m"):
        pytest.skip("a small disk can only be mounted by root on Linux")
    try:
        home = shutil.copytree(undisturbed / "before", tmp_path / "home", symlinks=True)
        for spare in (0, 1_000_000, 9_000_000):  # Full at once, as the run is recorded, and later on.
            assert mount(f"remount,size={shutil.disk_usage(tmp_path).used + spare}")
            assert xt(home, "build", status=1).stderr.splitlines() == [
                "The disk is full. Free some space and run the command again."
            ]
            assert query(home, "from matches").equals(query(undisturbed / "before", "from matches"))
        assert mount("remount,size=300m")
        xt(home, "build")
        assert_same_tables(tables(home), tables(undisturbed / "after"))
    finally:
        subprocess.run(["umount", "--lazy", str(tmp_path)], check=True)
