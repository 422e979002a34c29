"""Invented clubs and players. A league's name alone decides who they are and how good."""

import zlib
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple


class Role(NamedTuple):
    position: str  # As WhoScored writes it.
    x: float  # Where the player is usually on the ball, in metres.
    y: float
    dribbling: float  # How readily they take a defender on.


# Every team plays 4-2-3-1. A player's slot is an index into this.
FORMATION = (
    Role("GK", 3, 34, 0.0),
    Role("DR", 48, 6, 0.8),
    Role("DC", 30, 23, 0.2),
    Role("DC", 30, 45, 0.2),
    Role("DL", 48, 62, 0.8),
    Role("DMC", 51, 26, 0.7),
    Role("DMC", 51, 42, 0.7),
    Role("AMR", 79, 12, 1.5),
    Role("AMC", 70, 34, 1.2),
    Role("AML", 79, 56, 1.5),
    Role("FW", 96, 34, 1.0),
)
KEEPER, RIGHT_BACK, LEFT_BACK, RIGHT_WING, STRIKER = 0, 1, 4, 7, 10

# The two leagues that trade players, and how good each one's average player is, in standard deviations.
STANDARDS = {"simulated-north": 0.0, "simulated-south": -0.8}
OUTFIELD_SKILLS = ("passing", "carrying", "take_ons", "defending")
_TRADED = (8, 1, 5, 9, 2, 6, 4, 3)  # Slots. Each club trades the next three of these.

_GIVEN = (
    "Adem Álvar Anton Bastien Bruno Caio Dario Davit Édo Elias Emil Fabio Florin Gaël Goran Hugo Idris Ilya "
    "Iñigo Ivo Jonas Jörn Kasper Kofi Lasse Léo Luca Łukasz Malik Matéo Milan Nico Noé Omar Oskar Pavel Rafa "
    "Rémi Sami Søren Teo Tomáš Umut Viktor Wim Yann Yusuf Zoran"
)
_STEMS = (
    "Ald Bér Bram Calv Corv Drav Dün Esk Falk Fen Gald Grév Halv Holm Isk Jarv Kelm Korv Lánd Lorv Malk Mørv "
    "Nald Norv Ölm Orv Pald Prív Quen Rald Rusk Selv Šten Tarv Tolm Ulv Vald Vesk Wend Zarv"
)
_LINKS = "a an ar el en er i il in o ol or u ur"
_ENDINGS = "bek czak dal dez do gård ker lić mann mont nen ni quist rez sson ssi tti vić vo wick"
_PLACES = "bridge burg by combe dale field ford gate haven holt mere mouth port stad ton wick"
_CLUBS = "Albion Athletic Atlético City County Dynamo Rangers Rovers Sporting Town United Wanderers"


@dataclass(frozen=True, slots=True)
class Player:
    """Skills are in standard deviations from the league's average player, so only a move abroad changes them."""

    id: int
    name: str
    slot: int
    born: int
    passing: float  # Completes more passes, and picks more dangerous ones.
    carrying: float  # Carries more often, and further.
    take_ons: float  # Tries more, and wins more of them.
    # Wins the ball more, and lets less through, in their part of the pitch. A keeper claims and sweeps more.
    defending: float
    shot_stopping: float  # Saves more of the same shots. 0 for all but keepers.

    @property
    def position(self) -> str:
        return FORMATION[self.slot].position

    def age(self, year: int) -> int:
        """No one retires, so in seasons far from the 2020s ages wrap round."""
        return 16 + (year - self.born - 16) % 25

    def among_worse(self, by: float) -> "Player":
        """The same outfield player, in a league whose standard is this much lower."""
        return replace(self, **{skill: getattr(self, skill) + by for skill in OUTFIELD_SKILLS})


@dataclass(frozen=True)
class Team:
    id: int
    name: str
    strength: (
        float  # In standard deviations. It lifts the players' skills, and is how well it plays as a team.
    )
    squad: tuple[Player, ...]  # The first choice for each slot, then the second.


def league_number(league: str) -> int:
    """The five digits that begin the ids of a league's matches, teams and players."""
    return 10_000 + zlib.crc32(league.encode()) % 90_000


def league_teams(league: str, season: str, teams: int = 20, *, after_winter: bool = False) -> list[Team]:
    """The first two teams swap right wingers every summer, and the last two swap strikers in mid-season.

    Every summer, too, each club of a league in `STANDARDS` swaps three players with a club of the other.
    """
    clubs, squads = _founded(league, teams)
    if int(season[:4]) % 2:
        squads[0][RIGHT_WING], squads[1][RIGHT_WING] = squads[1][RIGHT_WING], squads[0][RIGHT_WING]
        if league in STANDARDS:
            [abroad] = STANDARDS.keys() - {league}
            for index, theirs in enumerate(_founded(abroad, teams)[1]):
                for turn in range(3 * index, 3 * index + 3):
                    slot = _TRADED[turn % len(_TRADED)]
                    squads[index][slot] = theirs[slot].among_worse(STANDARDS[abroad] - STANDARDS[league])
    if (int(season[:4]) + after_winter) % 2:
        squads[-1][STRIKER], squads[-2][STRIKER] = squads[-2][STRIKER], squads[-1][STRIKER]
    return [Team(*club, tuple(squad)) for club, squad in zip(clubs, squads, strict=True)]


def _founded(league: str, teams: int) -> tuple[list[tuple[int, str, float]], list[list[Player]]]:
    """Each club's id, name and strength, and its squad before anyone moves.

    The first two teams' reserve right-backs share a name. Every other name in a league is unique.
    """
    luck, at_the_back, taken = Random(league), Random(f"{league} defending"), set[str]()

    def invent(*parts: str) -> str:
        while (name := "".join(luck.choice(part.split() or [part]) for part in parts)) in taken:
            pass
        taken.add(name)
        return name

    clubs, squads = [], list[list[Player]]()
    for index in range(teams):
        team_id, strength = league_number(league) * 100 + index, luck.gauss()
        clubs.append((team_id, invent(_STEMS, _LINKS, _PLACES, " ", _CLUBS), strength))
        squad = []
        for shirt in range(2 * len(FORMATION)):
            is_namesake = index == 1 and shirt == len(FORMATION) + RIGHT_BACK
            name = squads[0][shirt].name if is_namesake else invent(_GIVEN, " ", _STEMS, _LINKS, _ENDINGS)
            level = 0.35 * strength + (0.2 if shirt < len(FORMATION) else -0.2)
            born, slot = luck.randint(1988, 2004), shirt % len(FORMATION)
            skills = [_skill(luck, level) for _ in range(3)]
            skills.append(_skill(at_the_back, 0.15 * strength))
            skills.append(_skill(at_the_back, 0) if slot == KEEPER else 0.0)
            squad.append(Player(team_id * 100 + shirt + 1, name, slot, born, *skills))
        squads.append(squad)
    return clubs, squads


def _skill(luck: Random, level: float) -> float:
    return max(-2.5, min(2.5, luck.gauss(level, 0.9)))
