import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.command import xt
from tests.homes import configure
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real matches. Tests that use it are skipped where there is none."""
    if not os.environ.get("XT_REAL_DATA"):
        pytest.skip("XT_REAL_DATA is not set")
    return Path(os.environ["XT_REAL_DATA"])


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """Makes a named home once for the whole run, whichever of pytest's workers asks first.

    XT_TEST_HOMES names a folder in which to keep them between runs.
    """
    base = tmp_path_factory.getbasetemp()
    root = base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base
    root = Path(os.environ.get("XT_TEST_HOMES", root))

    def make(name, fill):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.done").exists():
                fill(root / name)
                (root / f"{name}.done").touch()
        return root / name

    return make


@pytest.fixture(scope="session")
def simulated_home(shared_home):
    """Two simulated leagues of eight teams over two seasons, built and evaluated. Copy it to change it."""

    def fill(home):
        fill_home(Home(home), teams=8)
        xt(home, "evaluate")

    return shared_home("simulated", fill)


@pytest.fixture(scope="session")
def whoscored_home(shared_home, real_data):
    """All the real WhoScored matches, built and evaluated. Copy it to change it."""

    def fill(home):
        xt(home, "import", "--source", "whoscored", real_data / "whoscored")
        xt(home, "evaluate")

    return shared_home("whoscored", fill)


@pytest.fixture(scope="session")
def small_home(shared_home):
    """Two simulated leagues of four teams: a finished season that trains, and two rounds of the next."""

    def fill(home):
        fill_home(Home(home), seasons=["2022-23"], teams=4)
        fill_home(Home(home), seasons=["2023-24"], teams=4, rounds=2)
        configure(home, '[training]\nseasons = ["2022-23"]')
        xt(home, "build")

    return shared_home("small", fill)


@pytest.fixture
def own_small_home(small_home, tmp_path):
    return Path(shutil.copytree(small_home, tmp_path / "home", symlinks=True))


@pytest.fixture
def own_home(simulated_home, tmp_path):
    """A copy of the simulated home for one test to change."""
    return Path(shutil.copytree(simulated_home, tmp_path / "home", symlinks=True))
