import os
import shutil
from pathlib import Path

import polars as pl
import pytest
from filelock import FileLock
from hypothesis import settings

from tests.command import xt
from tests.homes import configure
from tests.open_data import cleaned, import_into, make_home
from xt_assets.cli import tune_libraries
from xt_assets.stages.ingest.clean import Cleaned
from xt_resources.competitions import Partition
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home
from xt_resources.system import IS_WINDOWS

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")
# As `xt` itself does. pytest's workers, and the commands that they start, inherit the settings.
tune_libraries()

# As users run it. Many tests wait for this home, too.
THREADED = {"POLARS_MAX_THREADS": str(os.cpu_count())}
# Each worker begins with some of these, so that none is left to run alone at the end.
LONGEST = ("test_cluster", "test_weekly", "test_install", "test_record", "test_kills", "test_real_providers")
# A test that uses one of these is slow without saying so.
SLOW_FIXTURES = {"real_data", "browser"}


def pytest_itemcollected(item):
    if SLOW_FIXTURES.intersection(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.hookimpl(trylast=True)  # After the tests of the other tier have been left out.
def pytest_collection_modifyitems(items):
    files = {}
    for item in items:
        files.setdefault(item.path, []).append(item)
    long = [files.pop(path) for name in LONGEST for path in list(files) if path.stem == name]
    rest = [item for file in files.values() for item in file]
    waiting = {item.path for item in rest if "simulated_home" in item.fixturenames}
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    # pytest-xdist gives each worker an equal run of the tests.
    ordered = []
    for worker in range(workers):
        ordered += [item for file in long[worker::workers] for item in file]
        room = max(len(items) * (worker + 1) // workers - len(ordered), 0)
        own, rest = rest[:room], rest[room:]
        # The first worker builds the simulated home, and the others start with what does not wait for it.
        ordered += sorted(own, key=lambda item: (item.path in waiting) == bool(worker))
    items[:] = ordered + rest


@pytest.fixture(scope="session", autouse=IS_WINDOWS)
def _skip_at_a_link():
    """Skips a test at the moment that it makes a symbolic link."""

    def skip(link, *_):
        if not link.name.endswith("current"):  # pytest links to its own newest folders, and can do without.
            pytest.skip("Few Windows users may make symbolic links")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "symlink_to", skip)
        yield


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
        xt(home, "import", "--source", "whoscored", real_data / "whoscored", real_data / "whoscored-more")
        xt(home, "evaluate", env=THREADED)

    return shared_home("whoscored", fill)


@pytest.fixture(scope="session")
def open_tables(shared_home, real_data):
    """For Wyscout or StatsBomb, a function for each league-season that gives its cleaned tables. They are read once."""

    def seasons(provider):
        def fill(folder):
            home = make_home(folder)
            assert not import_into(home, provider, real_data / provider).problems
            for partition in home.raw(provider).partitions():
                (kept := folder / "tables" / str(partition)).mkdir(parents=True)
                for name, frame in cleaned(home, provider, partition)._asdict().items():
                    frame.write_parquet(kept / name, compression="lz4")

        return {
            Partition(*kept.name.split()): lambda kept=kept: Cleaned(
                *(pl.read_parquet(kept / name) for name in Cleaned._fields)
            )
            for kept in sorted(shared_home(provider, fill).glob("tables/*"))
        }

    return seasons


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
