import pytest

from tests.understat import features_of, save, season, take
from xt_assets.stages.contexg.features import in_pairs
from xt_resources.storage.home import Home


@pytest.fixture(scope="session")
def made_up(tmp_path_factory):
    """Features of two leagues over three seasons, in the last of which club 13 replaces club 12."""
    folder = tmp_path_factory.mktemp("contexg")
    for year in (2019, 2020, 2021):
        teams = [*range(1, 12), 13 if year == 2021 else 12]
        save(folder / "in", *season(year, teams), f"EPL_{year}.json")
        save(folder / "in", *season(year, range(21, 31), first_id=year * 1000 + 500), f"La_liga_{year}.json")
    home = Home.locate(folder / "home").create()
    assert take(home, folder / "in").problems == []
    return in_pairs(features_of(home))
