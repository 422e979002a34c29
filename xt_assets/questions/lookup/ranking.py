"""What a leaderboard is asked for, and what that is taken to mean."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.facts import FootOption, ShowOption, SortOption, WhereOption
from xt_assets.questions.lookup.names import find_team
from xt_assets.questions.queries import read, run
from xt_assets.questions.request import (
    MOST,
    Day,
    InLeagueOption,
    Name,
    Names,
    Option,
    Request,
    SeasonOption,
    as_day,
    as_list,
)
from xt_resources.errors import UsageError

MinMinutesOption = Annotated[
    float | None, Option("Rank players above this. Default: 900 of a whole season.", (0, MOST))
]
UnderOption = Annotated[
    int | None, Option("Younger than this at their last match of the season.", (1, 100), metavar="AGE")
]
MaxAgeOption = Annotated[int | None, Option("This age or younger.", (1, 100), metavar="AGE")]
MinAgeOption = Annotated[int | None, Option("This age or older.", (1, 100), metavar="AGE")]


class PlayerFilters(Request):
    """These options choose the players and the matches of a leaderboard."""

    league: Annotated[
        Names | None, Option("A league, such as premier-league or EPL. Repeat it to rank several.")
    ] = None
    season: SeasonOption = None
    min_minutes: MinMinutesOption = None
    position: Annotated[str | None, Option("Such as winger, left-back or striker.")] = None
    team: Annotated[Name | None, Option("Only what was done for this team.")] = None
    under: UnderOption = None
    max_age: MaxAgeOption = None
    min_age: MinAgeOption = None
    last: Annotated[int | None, Option("Rate each team's last N matches.", (1, MOST), metavar="N")] = None
    since: Annotated[Day | None, Option("Rate matches from this day.", flags=("--from", "--since"))] = None
    until: Annotated[Day | None, Option("Rate matches up to this day.", flags=("--to", "--until"))] = None
    limit: Annotated[int | None, Option("How many rows.", (1, MOST))] = 20
    foot: FootOption = None
    where: WhereOption = None
    show: ShowOption = None
    sort: SortOption = None

    def check(self) -> None:
        if self.since and self.until and as_day(self.since) > as_day(self.until):
            raise UsageError("--from is later than --to. Swap them.")

    @property
    def leagues(self) -> list[str]:
        return as_list(self.league)

    @property
    def has_dates(self) -> bool:
        return bool(self.since or self.until)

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


# A dataclass takes the fields of its last base first, so these two put their own ahead of the filters.
class _ByMetric(Request):
    metric: Annotated[str, Option("A rating, such as carry_xt_per90, or for teams one such as ppda.")] = (
        "xt_per90"
    )


class _ByOwnValues(Request):
    values: Any
    column: str = "value"


class TopRequest(PlayerFilters, _ByMetric):
    """Rank players by a rating, or teams by a figure, as `xt top` does. The default season is the latest.

    A league's or a team's list counts only what was done there. `limit=None` lists everyone with enough minutes.
    """

    change: Annotated[bool, Option("Rank by change since the season before, over what was expected.")] = False
    estimate: Annotated[bool, Option("Rank by the rate to expect from here on.")] = False
    in_league: InLeagueOption = None
    teams: Annotated[bool, Option("Rank teams, by a figure that players have too, such as xg.")] = False

    def check(self) -> None:
        super().check()
        if self.change and self.by_form:
            raise UsageError("--change compares whole seasons. Leave out --last, --from and --to.")
        if (self.estimate or self.in_league) and (self.change or self.by_form):
            raise UsageError(
                f"{'--in-league' if self.in_league else '--estimate'} weighs all of a player's matches. "
                "Leave out --change, --last, --from and --to."
            )


class OwnValuesRequest(PlayerFilters, _ByOwnValues):
    """Turn your own value for each action into a rating per 90, with our minimum minutes, intervals and percentiles.

    `values` is a Polars or pandas frame with that `column`, `match_id` (or `game_id`), and `player_id` or else
    `action_no`. Only its matches count, and whoever played in one with no row has 0 there.
    """

    is_lower_better: bool = False


def find_leagues(database: Database, typed: Sequence[str], held_in: str = "coverage") -> list[str]:
    return list(dict.fromkeys(str(database.league(each, held_in)) for each in typed))


def _shared_season(database: Database, typed: str | None, leagues: Sequence[str]) -> str:
    """Return the season typed, or else the latest that all the leagues have."""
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


def resolve(database: Database, asked: TopRequest) -> tuple[TopRequest, int | None]:
    """Fill in the leagues, season and team that were meant, and return the team's id too."""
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
    return replace(
        asked, league=leagues or None, season=None if spans_seasons else season, team=team
    ), team_id
