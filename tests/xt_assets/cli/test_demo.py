import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.command import ROOT, xt
from xt_resources.competitions import Partition
from xt_resources.sources.simulated.source import SOURCE
from xt_resources.storage.home import Home

# The demo at the size of `simulated_home`, so that a copy of that is a demo already built.
SMALL_DEMO = "from xt_assets.cli import main; from xt_assets.cli.commands import demo; demo.TEAMS = 8; main()"


@pytest.mark.slow
def test_the_demo_restores_its_own_home_and_ends_with_a_leaderboard(own_home, tmp_path):
    home = Home(own_home.rename(tmp_path / "xt-demo"))
    raw, season = home.raw("simulated"), Partition("simulated-north", "2023-24")
    raw.path(season, raw.names(season)[0]).unlink()
    done = subprocess.run(
        [sys.executable, "-c", SMALL_DEMO, "demo"],
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"XT_HOME": str(tmp_path / "real"), "PYTHONPATH": str(ROOT)},
    )
    assert done.returncode == 0, done.stderr
    assert len(raw.names(season)) == 56
    assert not (tmp_path / "real").exists()
    leaderboard, _, advice = done.stdout.partition("Try next:")
    assert len(re.findall(r"(?m)^ *\d+ .* simulated-", leaderboard)) == 10
    assert SOURCE.credit in leaderboard
    suggested = [shlex.split(line) for line in advice.splitlines() if line.startswith("  xt ")]
    assert suggested
    for _, *arguments, option, folder in suggested:
        assert option == "--home"
        assert xt(tmp_path / folder, *arguments).stdout


@pytest.mark.parametrize("source", ["whoscored", "understat"])
def test_a_home_with_real_data_is_refused(tmp_path, source):
    Home(tmp_path).raw(source).write(Partition("premier-league", "2022-23"), "1.json", b"{}")
    assert "real data" in xt(tmp_path, "demo", status=1).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["raw"]
    assert not Home(tmp_path).raw("simulated").partitions()


def test_a_database_without_its_raw_files_is_not_replaced(tmp_path):
    Home(tmp_path).database.write_bytes(b"a copy")
    assert "real data" in xt(tmp_path, "demo", status=1).stderr
    assert Home(tmp_path).database.read_bytes() == b"a copy"
