import os
import shutil
import time
from pathlib import Path

import pytest

from tests.command import ROOT, xt
from tests.forked import Forked
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home


def add_matches(home, count):
    """Real ones, if there are any."""
    if real := os.environ.get("XT_REAL_DATA"):
        xt(home, "import", *sorted(Path(real, "whoscored/premier-league/2022-23").iterdir())[:count])
    else:
        fill_home(Home(home), ["simulated-north"], ["2022-23"], teams=4, rounds=count // 2)


@pytest.fixture(scope="session")
def undisturbed(shared_home):
    """A home with new matches to build, and another built afresh from the same `raw/` by two builds at once."""

    def fill(folder):
        add_matches(folder / "before", 8)
        xt(folder / "before", "build", "--offline")
        add_matches(folder / "before", 12)
        shutil.copytree(folder / "before/raw", folder / "after/raw")
        shutil.copy(folder / "before/xt.toml", folder / "after")
        began = time.monotonic()
        builds = [Forked(["build", "--offline", "--home", str(folder / "after")], ROOT) for _ in range(2)]
        builds = [build.finish() for build in builds]
        (folder / "said").write_text("".join(build.stderr for build in builds), encoding="utf-8")
        (folder / "seconds").write_text(str(time.monotonic() - began), encoding="utf-8")
        assert [build.returncode for build in builds] == [0, 0]

    return shared_home("undisturbed", fill)
