"""A league-season's teams, and what each did in each match. Reports, rankings, previews and reviews start here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from xt_assets.questions.answer import Held
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.lookup.coverage import held
from xt_assets.questions.queries import read, run
from xt_assets.questions.teams.team_figures import BY_GROUP, Figure
from xt_assets.questions.teams.threat_map import no_league

if TYPE_CHECKING:
    from xt_assets.questions.teams.team_standing import Standing

_OF_SEASON = "league = $league and season = $season"
_MATRIX = f"select min(matrix_id) from team_ratings where {_OF_SEASON}"


@dataclass(frozen=True)
class Season:
    """A league-season of one source."""

    league: str
    season: str
    source: str
    has_events: bool
    is_tournament: bool
    held: Held
    matrix_id: str | None

    @classmethod
    def of(cls, database: Database, row: Mapping[str, Any]) -> "Season":
        """From its row of `teams_held`."""
        its = {"league": row["league"], "season": row["season"]}
        [whole] = held(database, _OF_SEASON, row["has_events"], **its)
        matrix_id = database.column(_MATRIX, its)[0] if row["has_events"] else None
        whose = {name: row[name] for name in ("source", "has_events", "is_tournament")}
        return cls(**its, **whose, held=whole, matrix_id=matrix_id)

    @property
    def parameters(self) -> dict[str, Any]:
        return vars(self) | {"has_league": not no_league(self.held)}


def teams_held(database: Database, league: str | None = None, season: str | None = None) -> Rows:
    """A row for each season of each team, from each source."""
    return run(database, read("teams_held"), league=league, season=season)


def figures_of(season: Season) -> list[tuple[str, Figure]]:
    """List the figures that a league-season may have, each with its group."""
    return [
        (group, figure)
        for group, own in BY_GROUP.items()
        for figure in own
        if (season.has_events or not figure.needs_events)
        and not (season.is_tournament and figure.name == "points")
    ]


def measured_sides(database: Database, season: Season) -> Rows:
    """List each team in each match, the latest first. Its `amounts` and `bases` are in the order of `figures_of`."""
    figures = [figure for _, figure in figures_of(season)]
    sql = read(
        "team_measured",
        amounts=", ".join(figure.amount for figure in figures),
        bases=", ".join(figure.base for figure in figures),
    )
    return run(database, sql, **season.parameters)


def measured(database: Database, season: Season) -> tuple[Rows, "Standing"]:
    """Each team in each match, the latest first, and the league's `Standing`."""
    # NumPy and SciPy would slow every other command's start.
    from xt_assets.questions.teams.team_standing import Standing

    rows = measured_sides(database, season)
    return rows, Standing(figures_of(season), rows.records(), not no_league(season.held))
