"""The names that one team goes by. Any part of one is understood too."""

from collections.abc import Iterable

from xt_resources.text import slug

_SAME_TEAM = """
Manchester City, Man City
Manchester United, Man Utd, Man United, Manchester Utd, Man U
Newcastle United, Newcastle, Newcastle Utd
Tottenham Hotspur, Tottenham, Spurs
Wolverhampton Wanderers, Wolves
West Bromwich Albion, West Brom, WBA
West Ham United, West Ham
Sheffield United, Sheff Utd, Sheffield Utd
Sheffield Wednesday, Sheff Wed
Nottingham Forest, Nott'm Forest, Notts Forest
Brighton and Hove Albion, Brighton & Hove Albion, Brighton
Queens Park Rangers, QPR
Leeds United, Leeds, Leeds Utd
Leicester City, Leicester
Norwich City, Norwich
Stoke City, Stoke
Swansea City, Swansea
Cardiff City, Cardiff
Hull City, Hull
Luton Town, Luton
Ipswich Town, Ipswich
Huddersfield Town, Huddersfield
Aston Villa, Villa
Atletico Madrid, Atletico, Atletico de Madrid, Atleti
Athletic Club, Athletic Bilbao
Barcelona, Barca
Celta Vigo, Celta de Vigo
Deportivo La Coruna, Depor
Real Sociedad, La Real
Bayern Munich, Bayern Munchen, Bayern
Borussia Dortmund, Dortmund, BVB
Borussia Monchengladbach, Borussia M'gladbach, Borussia M.Gladbach, Gladbach
Bayer Leverkusen, Bayer 04 Leverkusen, Leverkusen
RB Leipzig, RBL, RasenBallsport Leipzig
Koln, FC Koln, 1. FC Koln, Cologne, FC Cologne
Hertha Berlin, Hertha BSC
Hamburger SV, Hamburg, HSV
Mainz 05, Mainz
Schalke 04, Schalke
Eintracht Frankfurt, Frankfurt
Stuttgart, VfB Stuttgart
Wolfsburg, VfL Wolfsburg
Inter Milan, Inter, Internazionale
AC Milan, Milan
AS Roma, Roma
Juventus, Juve
Hellas Verona, Verona
Paris Saint-Germain, Paris St Germain, Paris SG, PSG
Olympique Lyonnais, Lyon
Olympique de Marseille, Olympique Marseille, Marseille
AS Monaco, Monaco
Saint-Etienne, St Etienne
South Korea, Korea Republic
United States, USA
Netherlands, Holland
Czech Republic, Czechia
Republic of Ireland, Ireland
"""
_GROUPS = {
    slug(name): line.split(", ") for line in _SAME_TEAM.strip().splitlines() for name in line.split(", ")
}


def spellings(names: Iterable[str]) -> list[str]:
    return [spelling for name in names for spelling in _GROUPS.get(slug(name), ())]
