import duckdb
import pytest

from xt_assets.cli.names import find_match, find_player, find_team
from xt_assets.cli.positions import find_position
from xt_assets.questions.database import Database
from xt_resources.errors import UsageError


@pytest.fixture(scope="module")
def database():
    connection = duckdb.connect()
    connection.execute(
        """
        create table player_ratings as
        select *, 'league' as league, '2022-23' as season, 'midfielder' as position, 90 as minutes from (values
            (1, 'Kevin De Bruyne', 'Man City'), (2, 'Martin Ødegaard', 'Arsenal'), (3, 'Rodri', 'Man City'),
            (4, 'Rodri', 'Betis'), (5, 'Son Heung-Min', 'Spurs'), (6, 'Ben Johnson', 'West Ham'),
            (7, 'Thomas Müller', 'Bayern'), (8, 'N''Golo Kanté', 'Chelsea'), (1, 'Kevin De Bruyne', 'Napoli')
        ) as players (player_id, player, team);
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


def test_a_match_is_found_by_id_or_teams(database, capsys):
    assert find_match(database, ["12"]) == find_match(database, "Man Utd v Man City") == 12
    assert find_match(database, ["Man City", "United"], season="2021/22") == 10
    assert not capsys.readouterr().err
    assert find_match(database, ["Man", "City", "Man", "Utd"]) == 11
    assert "id 10" in capsys.readouterr().err
    assert find_match(database, ["Milan", "Inter"]) == 13
    assert "reverse fixture" in capsys.readouterr().err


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
        *("winger", "left full-back", "right winger", "centre-back", "forward", "goalkeeper", typed[-1])
    ]
    with pytest.raises(UsageError, match="winger"):
        find_position("wnger")
