import shutil

import duckdb
import pytest

from xt_assets.questions.database import Database, open_database
from xt_resources.storage.home import Home


@pytest.fixture(scope="module")
def database(simulated_home):
    with open_database(Home(simulated_home)) as opened:
        yield opened


@pytest.fixture
def own_database(simulated_home, tmp_path):
    """A copy for one test to change."""
    with duckdb.connect(shutil.copyfile(simulated_home / "xt.duckdb", tmp_path / "xt.duckdb")) as connection:
        yield Database(connection)
