"""`xt shortlist --to` gives what was known on a day."""

import shutil
from datetime import date

import pytest
from polars.testing import assert_frame_equal

from tests.command import query, xt
from tests.homes import configure
from xt_assets.questions.database import open_database
from xt_assets.questions.recruitment.kept_shortlists import make_shortlist
from xt_assets.questions.recruitment.known_then import as_known_on
from xt_assets.questions.recruitment.shortlist import ShortlistRequest
from xt_resources.errors import XtError
from xt_resources.ratings import RATINGS
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home


def listed(home, **options):
    return make_shortlist(Home(home), ShortlistRequest(limit=None, **options))


@pytest.mark.slow
def test_the_list_is_that_of_a_home_that_never_held_the_later_matches(small_home, tmp_path):
    fill_home(Home(tmp_path), seasons=["2022-23"], teams=4)
    fill_home(Home(tmp_path), seasons=["2023-24"], teams=4, rounds=1)
    configure(tmp_path, '[training]\nseasons = ["2022-23"]')
    # The finished season and the models that it trained would come out the same.
    shutil.copytree(small_home / "lake", tmp_path / "lake", ignore=shutil.ignore_patterns("2023-24.*", ".*"))
    xt(tmp_path, "build")
    day = query(tmp_path, "select max(kickoff)::date from matches").item()
    like = query(
        tmp_path, "select arg_max(player_id, minutes) from player_seasons where role <> 'goalkeeper'"
    ).item()
    rated = set(
        query(tmp_path, "from player_profiles where season = '2023-24' and value is not null")["metric"]
    )
    every = [rating.per90 for rating in RATINGS if rating.per90 in rated]
    for options in ({"metric": ["xt", *every]}, {"like": like, "league": "simulated-south", "max_age": 30}):
        then, expected = listed(small_home, until=day, **options), listed(tmp_path, **options)
        assert expected.records() and not listed(small_home, **options).frame().equals(expected.frame())
        assert_frame_equal(then.frame(), expected.frame(), abs_tol=1e-7)
        assert then.caption.coverage == expected.caption.coverage and "fitted" not in then.caption.notes[-1]


@pytest.mark.slow
def test_it_says_when_the_models_saw_later_matches_and_leaves_the_database_as_it_was(simulated_home):
    home, latest = Home(simulated_home), "select max(season) from player_estimates"
    with open_database(home) as database:
        with as_known_on(database, home, date(2022, 12, 1)) as note:
            assert database.column(latest) == ["2022-23"] and "later matches too" in note
        assert database.column(latest) == ["2023-24"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "No match with events"),
        ({"keep": "old"}, "--keep"),
        ({"in_league": "simulated-north"}, "later moves"),
    ],
)
def test_what_cannot_be_known_then_is_refused(simulated_home, options, message):
    with pytest.raises(XtError, match=message):
        listed(simulated_home, until="1999-01-01", **options)
