"""The published files, and where each is kept in `raw/`."""

from xt_resources.competitions import Partition

# By the name that a competition has in `events_<name>.json` and `matches_<name>.json`.
COMPETITIONS = {
    "England": Partition("premier-league", "2017-18"),
    "Spain": Partition("la-liga", "2017-18"),
    "Germany": Partition("bundesliga", "2017-18"),
    "Italy": Partition("serie-a", "2017-18"),
    "France": Partition("ligue-1", "2017-18"),
    "World_Cup": Partition("world-cup", "2018"),
    "European_Championship": Partition("euro", "2016"),
}
# The `competitionId` of their matches.
COMPETITION_IDS = dict(zip((364, 795, 426, 524, 412, 28, 102), COMPETITIONS, strict=True))

EVENTS, MATCHES, PLAYERS, TEAMS = "events.json", "matches.json", "players.json", "teams.json"
# A half whose events stop sooner than this was cut short.
SHORTEST_HALF = 40 * 60
