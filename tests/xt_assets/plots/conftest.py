import pytest

from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home


@pytest.fixture
def database(simulated_home):
    with open_database(Home(simulated_home)) as opened:
        yield opened


@pytest.fixture
def match_id(database):
    """The match with the most incident: a dismissal and an own goal if any has them, then goals."""
    return database.column(
        "select match_id from matches order by "
        "match_id in (select match_id from appearances where sent_off) desc, "
        "match_id in (select match_id from actions where type = 'own_goal') desc, "
        "home_goals + away_goals desc, match_id"
    )[0]
