import duckdb
import pytest

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match, find_player, find_team
from xt_assets.questions.lookup.positions import find_position
from xt_resources.errors import UsageError
from xt_resources.tables.roles import ROLES


@pytest.fixture(scope="module")
def database():
    connection = duckdb.connect()
    connection.execute(
        """
        create table player_ratings as
        select *, 'league' as league, '2022-23' as season, 'winger' as role, 90 as minutes from (values
            (1, 'Kevin De Bruyne', 'Man City'), (2, 'Martin Ødegaard', 'Arsenal'), (3, 'Rodri', 'Man City'),
            (4, 'Rodri', 'Betis'), (5, 'Son Heung-Min', 'Spurs'), (6, 'Ben Johnson', 'West Ham'),
            (7, 'Thomas Müller', 'Bayern'), (8, 'N''Golo Kanté', 'Chelsea'), (1, 'Kevin De Bruyne', 'Napoli'),
            (9, 'D. Alli', 'Spurs'), (10, 'Fàbregas', 'Chelsea'), (11, 'Iniesta', 'Barcelona')
        ) as players (player_id, player, team);
        create table appearances as
        select * from player_ratings left join (values
            (9, 'Bamidele Alli'), (10, 'Francesc Fàbregas i Soler'), (11, 'Andrés Iniesta Luján'),
            (3, 'Rodrigo Johnson')
        ) as known (player_id, full_name) using (player_id);
        create table matches as
        select *, 'league' as league, 1 as home_goals, 0 as away_goals from (values
            (10, '2021-22', timestamp '2021-09-01', 1, 'Man City', 2, 'Manchester United'),
            (11, '2022-23', timestamp '2022-09-01', 1, 'Man City', 2, 'Manchester United'),
            (12, '2022-23', timestamp '2023-02-01', 2, 'Manchester United', 1, 'Man City'),
            (13, '2022-23', timestamp '2023-03-01', 3, 'Internazionale', 4, 'Milan')
        ) as played (match_id, season, kickoff, home_team_id, home_team, away_team_id, away_team);
        create table coverage as select distinct league, season, 1 as matches_held, false as is_tournament from matches;
        create table rejected_matches as select 14 as match_id, 'it has one half' as reason
        """
    )
    return Database(connection)


@pytest.mark.parametrize(
    ("typed", "player_id"),
    [
        ("DE BRUYNE", 1),
        ("debruyne", 1),
        ("K. De Bruyne", 1),
        ("odegaard", 2),
        ("4", 4),
        ("son", 5),
        ("heung min son", 5),
        ("Mueller", 7),
        ("ngolo kante", 8),
        ("dele alli", 9),
        ("cesc fabregas", 10),
        ("andres iniesta", 11),
        ("johnson", 6),
        (4, 4),
    ],
)
def test_a_player_is_found_however_typed(database, typed, player_id):
    assert find_player(database, typed) == player_id


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("rodri", r"id 3.*Man City.*id 4.*Betis"),
        ("de bruine", "Nearest: Kevin De Bruyne"),
        ("%", "Unknown player"),
        ("", "Unknown player"),
        ("9" * 30, "Unknown player"),
    ],
)
def test_a_name_that_fits_several_or_none_is_refused(database, typed, message):
    with pytest.raises(UsageError, match=message):
        find_player(database, typed)


def test_a_team_is_found_by_any_of_its_names(database):
    typed = ["Manchester City FC", "man utd", "Inter Milan", "milan"]
    assert [find_team(database, name) for name in typed] == [1, 2, 3, 4]
    with pytest.raises(UsageError, match="fits 2 teams"):
        find_team(database, "Manchester")


def test_a_match_is_found_by_id_or_teams(database):
    assert find_match(database, 12) == find_match(database, ["12"]) == (12, ())
    assert find_match(database, "Man Utd v Man City") == (12, [])
    assert find_match(database, ["Man City", "United"], season="2021/22") == (10, [])
    match_id, [note] = find_match(database, ["Man", "City", "Man", "Utd"])
    assert match_id == 11 and "id 10" in note
    match_id, [note] = find_match(database, ["Milan", "Inter"])
    assert match_id == 13 and "reverse fixture" in note


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["14"], "one half"),
        (["15"], "Unknown match"),
        (["Milan"], "home and away"),
        (["Milan", "City"], "No match"),
    ],
)
def test_a_match_that_is_not_held_is_refused(database, words, message):
    with pytest.raises(UsageError, match=message):
        find_match(database, words)


def test_positions_are_understood_as_typed():
    typed = ["Wingers", "LB", "right wing", "center back", "strikers", "GK", "attacking midfielder or winger"]
    assert [str(find_position(each)) for each in typed] == [
        *(
            "winger",
            "left full-back",
            "right winger",
            "centre-back",
            "centre-forward",
            "goalkeeper",
            typed[-1],
        )
    ]
    assert (find_position("RWB").sought, find_position("right wingback").short) == (
        ["right wing-back"],
        "RWB",
    )
    assert find_position("DM").roles == ("holding midfielder",)
    assert find_position("midfielder").roles == ("holding midfielder", "central midfielder")
    assert [find_position(role).roles for role in ROLES] == [(role,) for role in ROLES]
    with pytest.raises(UsageError, match="winger"):
        find_position("wnger")
