"""Joining someone's list of players or clubs to ours."""

import random
from datetime import date, datetime

import pytest

from tests.people import SQUADS, squad_row
from xt_resources.names.clubs import join_clubs
from xt_resources.names.roster import Roster, Sought

ROSTER = Roster(SQUADS)


def joined(*rows, roster=ROSTER):
    return [each.player_id for each in roster.join([Sought((name,), *rest) for name, *rest in rows])]


@pytest.mark.parametrize(
    ("name", "team", "player_id"),
    [
        ("SOREN HOJGAARD", None, 1),
        ("Hoejgaard, Soeren", "Northport FC", 1),
        ("S. Højgaard", "Northport", 1),
        ("Søren Højgaard", "A club that he has since joined", 1),
        ("Minjun Park", None, 2),
        ("Matthew Oakes", "Northport", 3),
        ("Paulo Roberto de Teixeira", "AFC Southwick", 4),
        ("Otavio Mendes Prado", "Southwick", 5),
        ("Otávio Reis Lima", "Southwick", 6),
        ("Oakes", "Northport", 3),
        ("Tom Reed", "Southwick", 8),
    ],
)
def test_a_name_is_joined_however_it_is_written(name, team, player_id):
    assert joined((name, team)) == [player_id]


@pytest.mark.parametrize(
    ("name", "team"),
    [
        ("Tom Reed", None),
        ("Otávio", None),
        ("Otávio", "Flamengo"),
        ("Peter Oakes", "Northport"),
        ("", "Northport"),
    ],
)
def test_it_does_not_guess(name, team):
    assert joined((name, team)) == [None]


def test_a_birth_date_tells_namesakes_apart():
    assert joined(("Tom Reed", None, date(2001, 3, 4)), ("Tom Reed", None, date(1970, 1, 1))) == [7, None]


def test_a_birth_date_and_a_club_find_a_nickname():
    assert joined(("The Wall", "Northport", date(2001, 3, 4))) == [7]


def test_a_namesake_elsewhere_gives_way_to_the_row_with_the_club():
    assert joined(("Matty Oakes", "Rangers"), ("Matty Oakes", "Northport")) == [None, 3]


def test_two_people_who_fit_one_player_equally_are_both_left():
    assert joined(("Otavio Mendes", "Southwick"), ("Otavio Prado", "Southwick")) == [None, None]


def test_a_mover_may_have_a_row_for_each_club():
    roster = Roster([*SQUADS, squad_row(3, "Matty Oakes", "Southwick", last_kickoff=datetime(2023, 6, 1))])
    assert joined(("Matty Oakes", "Northport"), ("Matty Oakes", "Southwick"), roster=roster) == [3, 3]


def test_the_order_of_the_rows_changes_nothing():
    names = [
        "Otávio",
        "Otavio Reis",
        "Otavio Prado",
        "Tom Reed",
        "T. Reed",
        "Oakes",
        "Matt Oakes",
        "Paulinho",
    ]
    everyone = [(name, team) for name in names for team in ("Northport", "Southwick", None)]
    draw = random.Random(0)
    for _ in range(100):
        rows = draw.sample(everyone, 6)
        assert joined(*rows) == joined(*reversed(rows))[::-1], rows


def test_the_nearest_names_come_first():
    assert ROSTER.nearest(Sought(("Soren Hojberg",)))[0] == 1


def test_clubs_are_joined_only_where_one_is_meant():
    teams = {1: ["Man Utd"], 2: ["Man City"], 3: ["Espanyol"], 4: ["Barcelona"], 5: ["Arsenal"]}
    meant = {"Manchester United FC": 1, "RCD Espanyol de Barcelona": 3, "FC Barcelona": 4, "Arsenal": 5}
    assert join_clubs([*meant, "Manchester", "Barcelona B", "Arsenal Tula"], teams) == meant
