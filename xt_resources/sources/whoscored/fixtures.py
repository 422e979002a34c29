"""A season's fixture list, as it is kept in `raw/`."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import msgspec

from xt_resources.competitions import Partition, closing_date, fits_season
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.whoscored.pages import FINISHED
from xt_resources.storage.raw import DamagedRaw, Raw

if TYPE_CHECKING:
    import polars as pl

FILE = "fixtures.json"
NOT_STARTED, IN_PLAY = 1, 3
# A match that is put off is given a new date within this time, or is taken to be cancelled.
_REARRANGED_WITHIN = timedelta(days=30)

_Id = Annotated[int, msgspec.Meta(gt=0, lt=10**12)]


class WhoScoredFixture(msgspec.Struct, frozen=True, rename="camel"):
    """With the site's own names. Its `matchIsOpta` is left out, being false for matches with Opta events too."""

    id: _Id
    status: int
    start_time_utc: datetime | None = None
    home_team_id: Annotated[int, msgspec.Meta(gt=-(10**12), lt=10**12)] | None = None
    home_team_name: str | None = None
    away_team_id: Annotated[int, msgspec.Meta(gt=-(10**12), lt=10**12)] | None = None
    away_team_name: str | None = None

    @property
    def is_played(self) -> bool:
        return self.status == FINISHED

    @property
    def kickoff(self) -> datetime | None:
        return self.start_time_utc and self.start_time_utc.replace(tzinfo=None)

    @property
    def facts(self) -> HeldMatch:
        return HeldMatch(self.id, self.kickoff, self.home_team_id, self.away_team_id)

    def may_be_played(self, now: datetime) -> bool:
        is_recent = self.kickoff is None or self.kickoff.replace(tzinfo=UTC) > now - _REARRANGED_WITHIN
        return not self.is_played and is_recent


class FixtureList(msgspec.Struct, frozen=True):
    """It holds no time of fetching, so an unchanged list leaves `raw/`, and all built from it, alone."""

    matches: tuple[WhoScoredFixture, ...] = ()
    is_final: bool = False


def settle(
    listed: list[WhoScoredFixture], before: FixtureList, season: str, now: datetime, has_gaps: bool
) -> FixtureList:
    """The list to keep: without cancelled matches, and final if it was fetched after the season ended."""
    # Months overlap, and a faulty reply must not make us forget a match that was played.
    by_id = {
        match.id: match
        for match in (
            *(match for match in listed if not match.is_played),
            *(match for match in (*before.matches, *listed) if match.is_played),
        )
    }
    matches = sorted(by_id.values(), key=lambda match: (match.kickoff or datetime.max, match.id))
    is_over = (
        now.date() > closing_date(season)
        and not fits_season(now.date(), season)
        and not any(match.kickoff and match.may_be_played(now) for match in matches)
    )
    kept = tuple(
        match
        for match in matches
        if match.is_played
        or (not is_over and (match.status in (NOT_STARTED, IN_PLAY) or match.may_be_played(now)))
    )
    # A month that came back empty may have been a fault, so such a list must be seen twice.
    return FixtureList(kept, is_final=is_over and bool(kept) and (not has_gaps or kept == before.matches))


def load_fixtures(raw: Raw, partition: Partition) -> FixtureList:
    """A damaged list counts as none, so the next fetch replaces it."""
    with suppress(FileNotFoundError, DamagedRaw, msgspec.DecodeError):
        return msgspec.json.decode(raw.read(partition, FILE), type=FixtureList)
    return FixtureList()


def save_fixtures(raw: Raw, partition: Partition, fixtures: FixtureList) -> None:
    raw.write(partition, FILE, msgspec.json.encode(fixtures))


def fixtures_frame(fixtures: FixtureList) -> "pl.DataFrame":
    import polars as pl

    from xt_resources.frames import polars_schema
    from xt_resources.tables.matches import FIXTURES

    rows = [
        {
            "match_id": match.id,
            "kickoff": match.kickoff,
            "home_team_id": match.home_team_id,
            "home_team": match.home_team_name,
            "away_team_id": match.away_team_id,
            "away_team": match.away_team_name,
            "is_played": match.is_played,
        }
        for match in fixtures.matches
    ]
    return pl.DataFrame(rows, polars_schema(FIXTURES))
