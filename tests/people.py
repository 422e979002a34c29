"""Two invented squads, with namesakes and nicknames."""

from datetime import date, datetime

from xt_resources.tables.players import SEASON_SQUADS


def squad_row(player_id, player, team, **more):
    row = {"player_id": player_id, "player": player, "team": team, "team_id": 1 + (team != "Northport")}
    played = {"season": "2022-23", "last_kickoff": datetime(2023, 5, 1), "left_kicks": 0, "right_kicks": 0}
    return dict.fromkeys(SEASON_SQUADS.names) | row | played | more


SQUADS = [
    squad_row(1, "Søren Højgaard", "Northport", left_kicks=9, right_kicks=2),
    squad_row(2, "Park Min-jun", "Northport", foot="right", left_kicks=9),
    squad_row(3, "Matty Oakes", "Northport", left_kicks=1),
    squad_row(4, "Paulinho", "Southwick", left_kicks=30, right_kicks=31),
    squad_row(5, "Otávio", "Southwick"),
    squad_row(6, "Otávio Reis", "Southwick"),
    squad_row(7, "Tom Reed", "Northport", birth_date=date(2001, 3, 4)),
    squad_row(8, "Tom Reed", "Southwick", birth_date=date(1990, 7, 20)),
]
