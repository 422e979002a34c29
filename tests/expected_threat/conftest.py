import pytest

import expected_threat as xt


@pytest.fixture(scope="session")
def home(simulated_home):
    return xt.open(simulated_home)


@pytest.fixture(scope="session")
def match_id(home):
    return home.sql("select min(match_id) from actions where type = 'own_goal'").item()
