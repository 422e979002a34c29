"""`xt import --source fixtures`: a season's fixtures and results, beside any provider."""

import re
from collections.abc import Collection, Iterator, Sequence
from datetime import date
from typing import Any

from xt_resources.competitions import SPLIT_SEASONS, Partition, find_league, fits_season, split_season
from xt_resources.errors import XtError
from xt_resources.names.clubs import join_clubs
from xt_resources.sources.contract import event_source, sources_in_use
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.lists.fixture_files import SIDES, ListedFixtures, read_fixtures
from xt_resources.sources.lists.fixture_joins import Match, add_list, teams_of
from xt_resources.sources.lists.importing import ListKind
from xt_resources.sources.lists.kept import KeptList, seasons_to_come
from xt_resources.storage.home import Home
from xt_resources.tables.matches import MATCHES
from xt_resources.tables.understat import UNDERSTAT_MATCHES

SOURCE = "fixtures"
MOST_MATCHES, MOST_CLUBS = 2_000, 200
# As football-data.co.uk and openfootball call them.
_LEAGUES = {
    **{"e0": "premier-league", "sp1": "la-liga", "d1": "bundesliga", "i1": "serie-a", "f1": "ligue-1"},
    **{"primera división de españa": "la-liga", "spain primera división": "la-liga"},
    **{"deutsche bundesliga": "bundesliga", "italian serie a": "serie-a", "french ligue 1": "ligue-1"},
}


def _stated_league(match: Match, known: Collection[str] = ()) -> str | None:
    name = re.sub(r"\s*\d{4}([/-]\d+)?$", "", (match["league"] or "")[:100]).lower()
    return _LEAGUES.get(name) or find_league(name, known)


def read_season(file: Incoming, partition: Partition) -> ListedFixtures:
    """Read the matches of one league-season. A file may have others too."""
    return _of_season(read_fixtures(file), partition)


def _of_season(listed: ListedFixtures, partition: Partition) -> ListedFixtures:
    is_mixed = len({each["league"] for each in listed.matches} - {None}) > 1
    own = [
        each
        for each in listed.matches
        if (not is_mixed or _stated_league(each, [partition.league]) == partition.league)
        and (not each["kickoff"] or fits_season(each["kickoff"].date(), partition.season))
    ]
    return listed._replace(matches=own)


def _held(home: Home) -> set[Partition]:
    return {each for source in sources_in_use(home) for each in home.raw(source.name).partitions()}


def _built(home: Home, partition: Partition) -> Iterator[list[dict[str, Any]]]:
    """Yield each source's own matches of a league-season, as of the last build."""
    for table in (MATCHES, UNDERSTAT_MATCHES):
        if home.lake.stamp(table, partition):
            played = home.lake.read(table, partition).drop_nulls("home_goals")
            if played.height:
                yield [each | {"is_held": True, "is_played": True} for each in played.to_dicts()]


def _league(home: Home, matches: Sequence[Match], typed: str, held: set[Partition]) -> str:
    leagues = {each.league for each in held}
    labels = {each["league"]: each for each in matches if each["league"]}
    stated = {_stated_league(each, [*leagues, typed] if typed else leagues) for each in labels.values()}
    if typed and stated and None not in stated and typed not in stated:
        raise XtError(f"it is of {' and '.join(sorted(map(str, stated)))}, not {typed}")
    if typed or (len(stated) == 1 and None not in stated):
        return typed or str(stated.pop())
    if len(labels) > 1:
        raise XtError("it has several competitions; choose one with --league")
    names = {each[f"{side}_team"] for each in matches for side in SIDES}
    fitting = {
        partition.league
        for partition in held
        for own in _built(home, partition)
        if len(names) <= MOST_CLUBS and 2 * len(join_clubs(names, teams_of(own))) > len(names)
    }
    if len(found := fitting or (set() if labels else leagues)) != 1:
        raise XtError("it does not show which league it is of; add --league")
    return found.pop()


def _season(days: Sequence[date], league: str, held: set[Partition]) -> str:
    if not days:
        raise XtError("it has no dates to show its season; add --season")
    year, own = min(days).year, {each.season for each in held if each.league == league}
    seasons = [split_season(year - 1), split_season(year)]
    if league not in SPLIT_SEASONS:
        is_split_league = any("-" in each for each in own)
        seasons.insert(len(seasons) if is_split_league else 0, str(year))
    fitting = [each for each in (*sorted(own), *seasons) if all(fits_season(day, each) for day in days)]
    if not fitting:
        raise XtError(f"its dates run from {min(days)} to {max(days)}; choose one season with --season")
    return fitting[0]


def _examine(home: Home, file: Incoming, typed: Partition) -> tuple[Partition, list[str]]:
    whole, held = read_fixtures(file), _held(home)
    league = _league(home, whole.matches, typed.league, held)
    days = [each["kickoff"].date() for each in whole.matches if each["kickoff"]]
    partition = Partition(league, typed.season or _season(days, league, held))
    matches = _of_season(whole, partition).matches
    if not matches:
        raise XtError(f"none of its matches is of {partition}")
    clubs = {each[f"{side}_team"] for each in matches for side in SIDES}
    if len(matches) > MOST_MATCHES or len(clubs) > MOST_CLUBS:
        raise XtError(f"it has over {MOST_MATCHES:,} matches or {MOST_CLUBS} clubs in one season")
    results, odds = (sum(each[name] is not None for each in matches) for name in ("home_goals", "home_odds"))
    said = f"{file.label}: {partition}. Matches: {len(matches)}, with a result: {results}, with odds: {odds}."
    if others := len(whole.matches) - len(matches):
        said += f" Rows of other leagues or seasons, which are not used: {others}."
    return partition, [said]


def _report(home: Home, taken: Sequence[KeptList]) -> list[str]:
    """Say how the new lists join the matches of the last build."""
    notices, held, events = [], _held(home), event_source(home)
    to_come = set(seasons_to_come(home, home.raw(events.name).partitions() if events else ()))
    for kept in taken:
        if kept.partition in to_come - held:
            notices.append(
                f"Your data has no match of {kept.partition} yet, so the list gives only its forecast."
            )
        elif kept.partition not in held:
            notices.append(
                f"Your data has no match of {kept.partition}. The list is kept, and counts once it has one."
            )
        for own in _built(home, kept.partition):
            notices += add_list(own, read_season(kept.open(home), kept.partition), kept).notes
    return list(dict.fromkeys(notices))


KIND = ListKind(_examine, _report)
