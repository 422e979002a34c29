"""What a leaderboard is asked for, and what that is taken to mean."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_team
from xt_assets.questions.queries import read, run
from xt_resources.errors import UsageError

# None that could put either the day or the month first.
DAY_FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y"]


@dataclass(frozen=True)
class Ranking:
    """The options of `xt top`, as they are typed."""

    metric: str = "xt_per90"
    league: str | Sequence[str] | None = None
    season: str | None = None
    min_minutes: float | None = None
    position: str | None = None
    team: str | int | None = None
    under: int | None = None
    min_age: int | None = None
    max_age: int | None = None
    last: int | None = None
    start: date | None = None
    end: date | None = None
    change: bool = False
    limit: int | None = 20  # None for everyone.
    estimate: bool = False
    in_league: str | None = None

    def __post_init__(self) -> None:
        for option, value, least in (
            ("last", self.last, 1),
            ("limit", self.limit, 1),
            ("min-minutes", self.min_minutes, 0),
        ):
            if value is not None and not least <= value <= 1_000_000:
                raise UsageError(f"--{option} must be from {least} to 1,000,000.")
        if self.start and self.end and self.start > self.end:
            raise UsageError("--from is later than --to. Swap them.")
        if self.change and self.by_form:
            raise UsageError("--change compares whole seasons. Leave out --last, --from and --to.")
        if (self.estimate or self.in_league) and (self.change or self.by_form):
            raise UsageError(
                f"{'--in-league' if self.in_league else '--estimate'} weighs all of a player's matches. "
                "Leave out --change, --last, --from and --to."
            )

    @property
    def leagues(self) -> list[str]:
        return [self.league] if isinstance(self.league, str) else list(self.league or ())

    @property
    def has_dates(self) -> bool:
        return bool(self.start or self.end)

    @property
    def by_form(self) -> bool:
        return self.has_dates or self.last is not None

    @property
    def oldest(self) -> int | None:
        limits = (self.max_age, None if self.under is None else self.under - 1)
        return min((age for age in limits if age is not None), default=None)

    @property
    def by_age(self) -> bool:
        return self.min_age is not None or self.oldest is not None


def find_day(typed: date | str | None) -> date | None:
    if typed is None or isinstance(typed, date):
        return typed.date() if isinstance(typed, datetime) else typed
    for form in DAY_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(str(typed).strip(), form).date()
    raise UsageError(f"Unknown day {typed!r}. Write it as 2023-01-31 or 31 January 2023.")


def find_leagues(database: Database, typed: Sequence[str], held_in: str = "coverage") -> list[str]:
    return list(dict.fromkeys(str(database.league(each, held_in)) for each in typed))


def _shared_season(database: Database, typed: str | None, leagues: Sequence[str]) -> str:
    """The season typed, or else the latest that all the leagues have."""
    if typed is not None or len(leagues) < 2:
        # Each league is asked, so that one without that season is named and not just left out.
        return max((database.season(typed, league) for league in leagues), default="") or database.season(
            typed
        )
    shared = database.column(
        "select season from coverage where matches_held > 0 and list_contains($leagues, league) "
        "group by season having count(*) = len($leagues) order by season desc",
        {"leagues": leagues},
    )
    if not shared:
        raise UsageError(
            f"No one season is held of {' and '.join(leagues)}. Rank them apart, or see xt status."
        )
    return str(shared[0])


def resolve(database: Database, asked: Ranking) -> tuple[Ranking, int | None]:
    """With the leagues, season and team that were meant, and the team's id. A team's latest season is its own."""
    leagues, team, team_id = find_leagues(database, asked.leagues), None, None
    if len(leagues) > 1 and (
        cups := database.column(
            "select league from coverage where is_tournament and list_contains($leagues, league)",
            {"leagues": leagues},
        )
    ):
        raise UsageError(f"{cups[0]} is a tournament, which is ranked on its own. Give --league once.")
    season = _shared_season(database, asked.season, leagues)
    if asked.team is not None:
        league, named = leagues[0] if len(leagues) == 1 else None, season if asked.season else None
        team_id = find_team(database, asked.team, league, named)
        among = ",".join(leagues) or None
        latest = run(database, read("team_season"), team_id=team_id, leagues=among, season=named).records()
        if not latest and len(leagues) > 1:
            raise UsageError(f"{asked.team} is not a team of {' or '.join(leagues)}. Leave out --league.")
        for its in latest:
            season, team = its["season"], its["team"]
            leagues = leagues or [its["league"]] * (its["is_tournament"] or not asked.has_dates)
    spans_seasons = asked.has_dates and not asked.season
    return replace(asked, league=leagues, season=None if spans_seasons else season, team=team), team_id
