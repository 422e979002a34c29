"""WhoScored's ids for competitions."""

from xt_resources.settings import Settings

# The region and the tournament.
_IDS = {
    "premier-league": (252, 2),
    "la-liga": (206, 4),
    "bundesliga": (81, 3),
    "serie-a": (108, 5),
    "ligue-1": (74, 22),
}


def competition_ids(settings: Settings) -> dict[str, tuple[int, int]]:
    return _IDS | {
        name: (league.whoscored_region, league.whoscored_tournament)
        for name, league in settings.leagues.items()
        if league.whoscored_region and league.whoscored_tournament
    }
