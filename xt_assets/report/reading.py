"""What a part of the site may read, and the digest that tells whether any of it has changed."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.report.parts import HOME, LEAGUE_SEASON, RANKING, PartScope, Span
from xt_resources.code_version import digest
from xt_resources.quiet import hide_progress_bar

# Any new match, or `xt evaluate`, changes these, so only the parts for the whole home may read them.
_FOR_THE_HOME = {
    "league_strengths",
    "league_translations",
    "model_calibration",
    "model_scores",
    "player_facts",
    "players",
    "unplaced_players",
    "xpass_by_position",
    "xpass_by_score",
    "xpass_by_zone",
    "xpass_odds_ratios",
    "xt_horizons",
    "xt_matrices",
    "xt_recipes",
    "xt_transitions",
}
# A new match in one league changes this for the others too.
_FOR_RANKINGS = {"player_estimates"}
OFF_LIMITS = {HOME: set(), RANKING: _FOR_THE_HOME, LEAGUE_SEASON: _FOR_THE_HOME | _FOR_RANKINGS}
# The lake keeps many seasons of these in one file, so its digest cannot say which has changed.
_MANY_SEASONS_TO_A_FILE = (
    "contexg_forecasts",
    "contexg_ratings",
    "match_forecasts",
    "season_forecasts",
    *_FOR_RANKINGS,
)


@dataclass(frozen=True)
class SharingDatabase(Database):
    """A connection that shares with the other parts its answers to the questions that are asked often."""

    answers: dict[Hashable, Any]

    def recall(self, question: Callable[..., Any], *arguments: Hashable) -> Any:
        key = question, *arguments
        if key not in self.answers:
            self.answers[key] = question(self, *arguments)
        return self.answers[key]


@contextmanager
def connection_for_thread(database: Database, answers: dict[Hashable, Any]) -> Iterator[Database]:
    with database.connection.cursor() as cursor:
        cursor.execute("use xt")
        hide_progress_bar(cursor)
        yield SharingDatabase(cursor, answers)


def _is_within(league_season: list[str], span: Span, scope: PartScope) -> bool:
    if span is HOME or not league_season:
        return True
    league, season = league_season
    if span is RANKING:  # The marts rank a season's leagues together, and compare it with earlier seasons.
        return season <= scope.season or season in scope.other_seasons
    return (league, season) == (scope.league, scope.season)


class Digests:
    """The digests of the lake files behind a database. `contents` is the record that was published with it."""

    def __init__(self, database: Database, contents: Mapping[str, Any]) -> None:
        self._layout, self._tables = contents.get("layout"), dict(contents.get("tables", {}))
        for table in _MANY_SEASONS_TO_A_FILE if contents else ():
            by_season = f"select league || ' ' || season, sum(hash(rows)) from {table} as rows group by all"
            self._tables[table] = dict(database.query(by_season).rows)

    def of(self, span: Span, scope: PartScope) -> str | None:
        """Return the digest of all that a part may read, or None if the database is not as it was published."""
        read = [
            (table, league_season, found)
            for table, slices in self._tables.items()
            if table not in OFF_LIMITS[span]
            for league_season, found in slices.items()
            if _is_within(league_season.split(), span, scope)
        ]
        return self._layout and digest(self._layout, sorted(read))
