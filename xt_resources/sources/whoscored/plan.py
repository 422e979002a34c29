"""What there is to scrape, and how long it will take. Nothing here uses the network."""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from xt_resources.competitions import Partition, is_split, running_season, split_season, usual_teams
from xt_resources.sources.contract import Selection
from xt_resources.sources.removed import is_removed, removed_matches
from xt_resources.sources.whoscored.fixtures import FixtureList, WhoScoredFixture, load_fixtures
from xt_resources.sources.whoscored.leagues import competition_ids
from xt_resources.sources.whoscored.ledger import Ledger, load_ledger
from xt_resources.sources.whoscored.stored import file_name, held_ids
from xt_resources.storage.home import Home

FINISHED_SEASONS = 5
_LIST_PAGES = 13  # robots.txt, the tournament, the season and ten months.
_SECONDS_A_PAGE = 1.0
_UNKNOWN_SEASON_MATCHES = 380


def _season(year: int, split: bool) -> str:
    return split_season(year) if split else str(year)


def usual_seasons(today: date, split: bool) -> list[str]:
    running = int(running_season(today, split=split)[:4])
    return [_season(year, split) for year in range(running - FINISHED_SEASONS, running + 1)]


def _seasons(home: Home, league: str, today: date) -> list[str]:
    settings = home.settings.whoscored
    if not settings.seasons:
        declared = home.settings.leagues.get(league)
        return usual_seasons(today, split=not (declared and declared.calendar_year))
    seasons, newest = list(settings.seasons), max(settings.seasons)
    # Whoever asked for a season while it was being played wants the next one when it comes.
    if settings.follow and load_ledger(home, Partition(league, newest)).was_running:
        running = int(running_season(today, split=is_split(newest))[:4])
        seasons += [_season(year, is_split(newest)) for year in range(int(newest[:4]) + 1, running + 1)]
    return seasons


def wanted(home: Home, named: Selection, today: date) -> list[Partition]:
    ids = competition_ids(home.settings)
    # A league that came by import can be named for a build without being on the site.
    imported = {partition.league for partition in home.raw("whoscored").partitions()} - set(ids)
    leagues = [
        league for league in named.leagues or home.settings.whoscored.leagues or ids if league not in imported
    ]
    found = dict.fromkeys(
        Partition(league, season)
        for league in leagues
        for season in named.seasons or _seasons(home, league, today)
    )
    return sorted(found, key=lambda partition: partition.season, reverse=True)


def is_expired(home: Home, fixtures: FixtureList, ledger: Ledger) -> bool:
    age_hours = (time.time() - ledger.listed_at) / 3600
    is_fresh = (
        0 <= age_hours < home.settings.whoscored.fixtures_hours and len(fixtures.matches) == ledger.listed
    )
    return not (fixtures.is_final or is_fresh)


def _unwanted(home: Home, partition: Partition, fixtures: FixtureList, held: set[int]) -> set[int]:
    """Matches that the user removed, and those that the site lists again under a second id."""
    removed = removed_matches(home, "whoscored", partition)
    settled = defaultdict(list)
    for match in (*removed, *(each.facts for each in fixtures.matches if each.id in held)):
        settled[match.teams].append(match)
    by_id = {match.match_id: match for match in removed}
    return {
        facts.match_id
        for facts in (each.facts for each in fixtures.matches if each.id not in held)
        if any(map(facts.is_same, settled[facts.teams]))
        or (facts.match_id in by_id and by_id[facts.match_id].teams in (None, facts.teams))
    }


def missing(
    home: Home, partition: Partition, fixtures: FixtureList, ledger: Ledger
) -> list[WhoScoredFixture]:
    """Finished matches that are not known to be held whole, and are still worth asking for."""
    raw = home.raw("whoscored")
    held = held_ids(raw, partition)

    def is_wanted(match: WhoScoredFixture) -> bool:
        if match.id in held and ledger.whole.get(match.id) == raw.checksum(partition, file_name(match.id)):
            return False
        return ledger.attempts.get(match.id, 0) < home.settings.whoscored.attempts

    unwanted = _unwanted(home, partition, fixtures, held)
    return [
        match
        for match in fixtures.matches
        if match.is_played and match.id not in unwanted and is_wanted(match)
    ]


def is_pending(home: Home, partition: Partition) -> bool:
    if is_removed(home, "whoscored", partition):
        return False
    fixtures, ledger = load_fixtures(home.raw("whoscored"), partition), load_ledger(home, partition)
    return is_expired(home, fixtures, ledger) or bool(missing(home, partition, fixtures, ledger))


def _matches_to_fetch(
    home: Home, partition: Partition, fixtures: FixtureList, ledger: Ledger, today: date
) -> int:
    held = held_ids(home.raw("whoscored"), partition)
    if fixtures.matches:
        due = [m for m in fixtures.matches if not m.is_played and m.kickoff and m.kickoff.date() < today]
        return len({match.id for match in (*due, *missing(home, partition, fixtures, ledger))} - held)
    teams = usual_teams(partition)
    opening = date(int(partition.season[:4]), 8 if is_split(partition.season) else 2, 15)
    played = min(max((today - opening).days / 280, 0), 1)
    return max(round(played * (teams * (teams - 1) or _UNKNOWN_SEASON_MATCHES)) - len(held), 0)


def remedies(home: Home) -> str:
    """For a refusal, all that have yet to be tried: each try costs the user a build."""
    http = home.settings.http
    settings = (
        not http.browser and 'browser = true (your own Chrome; it needs pip install ".[browser]")',
        not http.browser_window and "browser_window = true",
        "a longer pause_seconds",
    )
    return (
        f"The remedies, under [http] in xt.toml: {', '.join(each for each in settings if each)}. "
        "Or save the match pages from your browser and use xt import."
    )


def estimate(home: Home, partitions: Sequence[Partition], today: date) -> str:
    matches = lists = 0
    for partition in partitions:
        fixtures, ledger = load_fixtures(home.raw("whoscored"), partition), load_ledger(home, partition)
        matches += _matches_to_fetch(home, partition, fixtures, ledger, today)
        lists += is_expired(home, fixtures, ledger)
    pause = home.settings.http.pause_seconds
    minutes = (matches + lists * _LIST_PAGES) * (pause + _SECONDS_A_PAGE) / 60
    duration = (
        f"{minutes / 60:.0f} hours"
        if minutes >= 120
        else f"{minutes:.0f} minutes"
        if minutes >= 1.5
        else "a minute"
    )
    what = str(partitions[0]) if len(partitions) == 1 else f"{len(partitions)} league-seasons, newest first"
    warning = (
        "" if home.settings.http.browser else f" It will probably refuse plain requests. {remedies(home)}"
    )
    return (
        f"Fetching {what} from WhoScored: about {matches:,} matches, {pause:g} s apart, "
        f"will take about {duration}. You can stop it at any time, and the next build carries on. "
        f"Check that the site's terms allow this.{warning}"
    )
