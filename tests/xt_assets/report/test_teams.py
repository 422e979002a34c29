"""The teams' pages, in a real browser."""

import pytest
from pytest import approx

from tests.command import query
from tests.reader import LATEST


@pytest.mark.parametrize(
    ("controls", "title", "figure"),
    [
        ("table=threat", "xT difference", "xt_per90 - xt_conceded_per90 from team_ratings where true"),
        (
            "table=contexg",
            "contexG difference",
            "(contexg_for - contexg_against) / matches from contexg_teams where true",
        ),
        (
            "table=passing&third=middle",
            "Over expected per 100",
            "completed_over_expected_per100 from team_passing_ratings where third = 'middle'",
        ),
    ],
)
def test_team_tables(reader, home, controls, title, figure):
    expected = query(home.root, f"select team, {figure} and season = {LATEST} order by 2 desc")
    reader.open(home, f"teams.html#{controls}")
    assert reader.column("Team") == expected["team"].to_list()
    assert reader.numbers(title) == approx(expected[:, 1].to_list(), abs=0.051)
