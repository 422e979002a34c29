"""Fetching a league-season's finished matches that `raw/` lacks."""

import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from filelock import FileLock, Timeout

from xt_resources.competitions import TOP_FIVE, Partition, is_split, running_season
from xt_resources.errors import Refused, XtError, nearest
from xt_resources.http import Blocked, Client, NotFound
from xt_resources.http.browser import BrowserClient
from xt_resources.progress import Progress
from xt_resources.sources.contract import get_source
from xt_resources.sources.importer.copies import Facts, Offer, StatedCompetition
from xt_resources.sources.importer.importer import Importer
from xt_resources.sources.importing import importing_fetched
from xt_resources.sources.whoscored import plan
from xt_resources.sources.whoscored.fixtures import WhoScoredFixture, load_fixtures, save_fixtures, settle
from xt_resources.sources.whoscored.leagues import competition_ids
from xt_resources.sources.whoscored.ledger import ledger_path, load_ledger, save_ledger
from xt_resources.sources.whoscored.pages import NotAMatchPage
from xt_resources.sources.whoscored.routes import Routes
from xt_resources.sources.whoscored.stored import as_copy, file_name, whole_ids
from xt_resources.storage.home import Home
from xt_resources.storage.raw import DamagedRaw

MAX_ERRORS_IN_A_ROW = 3


class _Scrape:
    def __init__(self, home: Home, partition: Partition, routes: Routes) -> None:
        self.home, self.partition, self.routes = home, partition, routes
        self.raw, self.settings = home.raw("whoscored"), home.settings.whoscored
        self.fixtures, self.ledger = load_fixtures(self.raw, partition), load_ledger(home, partition)
        self.importing = partial(importing_fetched, home, get_source("whoscored"))

    def save_ledger(self) -> None:
        save_ledger(self.home, self.partition, self.ledger)

    def season_id(self, now: datetime) -> int | None:
        """None for a season that nobody named, or that has yet to appear."""
        league, season = self.partition
        offered = self.routes.seasons()
        if season in offered:
            return offered[season]
        usual = plan.usual_seasons(now.date(), is_split(season))
        if is_split(season) not in map(is_split, offered):
            hint = "" if league in TOP_FIVE else f" Check calendar_year under [leagues.{league}] in xt.toml."
            raise XtError(f"WhoScored has no {self.partition}. {nearest(season, offered)}{hint}")
        if season < usual[-1] and (season in self.settings.seasons or season not in usual):
            raise XtError(f"WhoScored has no {self.partition}. {nearest(season, offered)}")
        return None

    def list_fixtures(self) -> None:
        now, season = datetime.now(UTC), self.partition.season
        season_id = self.season_id(now)
        stages = self.routes.stages(season_id) if season_id else []
        is_league = self.partition.league in TOP_FIVE  # Whose play-offs are not part of the league.
        if is_league and stages and all(stage.days for stage in stages):
            stages = [max(stages, key=lambda stage: sum(stage.days.values()))]
        listings = [self.routes.months(stage, season) for stage in stages]
        if is_league and listings:
            listings = [max(listings, key=lambda months: sum(map(len, months)))]
        months = [month for listing in listings for month in listing]
        if listed := [match for month in months for match in month]:
            self.fixtures = settle(listed, self.fixtures, season, now, has_gaps=not all(months))
            if self.fixtures.matches:
                save_fixtures(self.raw, self.partition, self.fixtures)
        self.ledger.listed_at, self.ledger.listed = time.time(), len(self.fixtures.matches)
        self.ledger.was_running |= season >= running_season(now.date(), split=is_split(season))
        self.save_ledger()

    def missing(self) -> list[WhoScoredFixture]:
        return plan.missing(self.home, self.partition, self.fixtures, self.ledger)

    def note_whole(self, match_id: int) -> None:
        self.ledger.whole[match_id] = self.raw.checksum(self.partition, file_name(match_id))
        self.ledger.attempts.pop(match_id, None)
        self.ledger.errors.pop(match_id, None)

    def check_held(self, importer: Importer) -> None:
        """Imported matches need no fetching, unless they are broken."""
        claimed: list[WhoScoredFixture] = []
        for match in self.missing():
            is_listed_twice = any(match.facts.is_same(other.facts) for other in claimed)
            if not is_listed_twice and importer.file_as_listed(Facts(match.facts), self.partition):
                claimed.append(match)
        held = [match.id for match in claimed]
        if not held:
            return

        def copies() -> Iterator[tuple[int, bytes]]:
            for match_id in held:
                with suppress(DamagedRaw):
                    yield match_id, self.raw.read(self.partition, file_name(match_id))

        for match_id in whole_ids(copies()):
            self.note_whole(match_id)
        self.save_ledger()

    def fetch_match(self, match_id: int) -> None:
        try:
            match = self.routes.match(match_id)
        except NotFound:
            match = None
        if match is None or not match.events or not whole_ids([(match_id, match.data)]):
            self.ledger.attempts[match_id] = self.ledger.attempts.get(match_id, 0) + 1
            return
        copy = as_copy(match, match_id, "provider", StatedCompetition.listed_in(self.partition))
        with self.importing() as importer:
            importer.take(Offer.of(f"match {match_id}", copy), wins_a_tie=False)
            if not self.raw.holds(self.partition, file_name(match_id)):
                raise XtError(
                    "another match, which has no date, is held under its id; take that out with xt remove"
                )
            self.note_whole(match_id)

    def fetch_matches(self, progress: Progress) -> None:
        with self.importing() as importer:
            self.check_held(importer)
        # A page that always fails goes to the back, so that it cannot hold up the rest.
        queue = sorted(self.missing(), key=lambda match: self.ledger.errors.get(match.id, 0))
        failures: list[str] = []
        in_a_row = 0
        for done, match in enumerate(queue):
            progress(done, len(queue))
            try:
                self.fetch_match(match.id)
                in_a_row = 0
            except Refused:
                raise
            except XtError as error:
                errors = self.ledger.errors[match.id] = self.ledger.errors.get(match.id, 0) + 1
                if isinstance(error, NotAMatchPage) and errors <= self.settings.attempts:
                    raise Blocked(
                        f"WhoScored sent a block, error or consent page in place of match {match.id}."
                    ) from error
                failures.append(f"Match {match.id}: {str(error).rstrip('.')}.")
                if (in_a_row := in_a_row + 1) == MAX_ERRORS_IN_A_ROW:
                    break
            finally:
                self.save_ledger()
        if failures:
            raise XtError(
                f"{failures[0]} The next build asks again for what is missing ({len(self.missing())})."
            )
        progress(len(queue), len(queue))


def scrape(home: Home, partition: Partition, progress: Progress) -> None:
    ids = competition_ids(home.settings).get(partition.league)
    if ids is None:
        raise XtError(
            f"WhoScored's ids for {partition.league} are not known. Set whoscored_region and "
            f"whoscored_tournament under [leagues.{partition.league}] in xt.toml."
        )
    lock_file = ledger_path(home, partition).with_suffix(".lock")
    lock_file.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(lock_file).acquire(blocking=False)
    except Timeout:
        return  # Another build is fetching this season, and will publish it.
    http = home.settings.http
    kind = BrowserClient if http.browser else Client
    with lock, kind(http, home.settings.whoscored.base_url) as client:
        job = _Scrape(home, partition, Routes(client, *ids))
        try:
            if plan.is_expired(home, job.fixtures, job.ledger):
                job.list_fixtures()
            job.fetch_matches(progress)
        except Blocked as error:
            raise Refused(
                f"{error.cause} What was fetched is kept, and a later build may get through. {plan.remedies(home)}"
            ) from error
