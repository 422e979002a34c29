"""The players' tables as they stood on an earlier day, for `xt shortlist --to`.

No rule is repeated here. The build's own steps and marts are run again, in memory, on the matches up to that day.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

import polars as pl

from xt_assets import DBT_MODELS
from xt_assets.questions.database import Database
from xt_assets.questions.queries import read, render_model
from xt_assets.questions.words import counted
from xt_assets.stages.counts.assets import counts
from xt_assets.stages.estimates.assets import estimate_evidence, estimate_weights, player_estimates
from xt_assets.stages.goals_added.ratings import PARTS, with_above_role
from xt_assets.stages.ratings.assets import rating_sums
from xt_assets.stages.roles.assets import player_roles
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import conform
from xt_resources.ratings.goals_added import ABOVE_ROLE
from xt_resources.storage.home import Home
from xt_resources.storage.lake import Lake, Stamp
from xt_resources.tables.estimates import PLAYER_ESTIMATES
from xt_resources.tables.goals_added import PLAYER_MATCH_GOALS_ADDED
from xt_resources.tables.matches import APPEARANCES
from xt_resources.tables.ratings import RATING_SUMS
from xt_resources.tables.roles import PLAYER_ROLES
from xt_resources.tables.schema import Scope, Table

_MATCHES = "select league, season, match_id, coalesce(kickoff::date <= $day, false) as is_known from matches"
_TRAINING = "select league, season, match_id from training_matches"
# The marts that a shortlist reads, each after those that it is made from.
_SMALL_MARTS = ("coverage", "player_seasons")
_LARGE_MARTS = ("player_metrics", "player_league_metrics", "player_profiles")


@dataclass(frozen=True)
class _LakeThen(Lake):
    """Reads only the known matches, and what has been worked out again from them. It writes nothing."""

    known: list[int]
    redone: dict[tuple[str, Partition], pl.DataFrame] = field(default_factory=dict)

    def read(
        self,
        table: Table,
        partition: Partition,
        columns: Sequence[str] | None = None,
        *,
        expect: Stamp | None = None,
    ) -> pl.DataFrame:
        names = list(columns or table.names)
        if (table.name, partition) in self.redone:
            return self.redone[table.name, partition].select(names)
        if "match_id" not in table.names:
            return super().read(table, partition, names)
        rows = super().read(table, partition, list({*names, "match_id"}))
        return rows.filter(pl.col("match_id").is_in(self.known)).select(names)

    def stamp(self, table: Table, partition: Partition) -> Stamp:
        if (table.name, partition) in self.redone:
            return Stamp("", "", self.redone[table.name, partition].height)
        if stamp := super().stamp(table, partition):
            return stamp
        raise XtError(f"--to needs the file of {table.name} in lake/, which is missing. Run xt build.")

    def keep(self, table: Table, partition: Partition, rows: pl.DataFrame) -> None:
        scope = {name: pl.lit(value) for name, value in zip(table.scope.value, partition, strict=False)}
        self.redone[table.name, partition] = conform(table, rows).with_columns(**scope)


@dataclass(frozen=True, kw_only=True)
class _HomeThen(Home):
    then: _LakeThen

    @property
    def lake(self) -> _LakeThen:
        return self.then

    def redo(self, step: Step, seasons: Sequence[Partition]) -> None:
        """Run a step on these league-seasons."""
        files = {
            table.name: {each: self.then.stamp(table, each) for each in map(table.scope.narrow, seasons)}
            for table in (*step.reads, *step.trains_on)
        }
        partition = step.scope.narrow(seasons[0])
        frames = step.run(Inputs(self, partition, files, step.writes[0]))
        for table, rows in zip(step.writes, frames, strict=True):
            self.then.keep(table, partition, rows)


def _seasons_of(matches: pl.DataFrame) -> list[Partition]:
    return sorted(Partition(*each) for each in matches.select("league", "season").unique().rows())


def _redo_season(home: _HomeThen, season: Partition) -> None:
    """Work out again all that a match's figures take from the rest of its season, beginning with the roles."""
    lake, who = home.then, ["match_id", "player_id"]
    home.redo(player_roles, [season])
    added, appearances = lake.read(PLAYER_MATCH_GOALS_ADDED, season), lake.read(APPEARANCES, season)
    if added[ABOVE_ROLE.name].count():
        parts = added.select(*who, *PARTS).join(appearances.select(*who, "team_id"), on=who)
        above = with_above_role(parts, appearances, lake.read(PLAYER_ROLES, season))
        lake.keep(PLAYER_MATCH_GOALS_ADDED, season, added.update(above.select(*who, ABOVE_ROLE.name), on=who))
    # The counts are adjusted for possession by a power that is fitted on the season.
    for step in (counts, rating_sums, estimate_evidence):
        home.redo(step, [season])


def _every_season(lake: _LakeThen, table: Table, seasons: Iterable[Partition]) -> pl.DataFrame:
    return pl.concat(lake.read(table, each, [*Scope.SEASON.value, *table.names]) for each in seasons)


def _marts() -> Iterator[tuple[str, str]]:
    """Name each mart, with its SQL. A large one keeps its published rows for the seasons that had ended."""
    is_changed = "season in (from changed_seasons)"
    for name in (*_SMALL_MARTS, *_LARGE_MARTS):
        sql = render_model(DBT_MODELS / "models" / "marts" / f"{name}.sql", is_changed)
        if name in _LARGE_MARTS:
            sql = f"from ({sql}) where {is_changed} union all by name from xt.main.{name} where not {is_changed}"
        yield name, sql


@contextmanager
def as_known_on(database: Database, home: Home, day: date) -> Iterator[str]:
    """Hide every later match from the players' tables until the block ends. Gives a note that says so."""
    matches, training = database.frame(_MATCHES, {"day": day}), database.frame(_TRAINING)
    known, later = matches.filter("is_known"), matches.filter(is_known=False)
    if known.is_empty():
        raise XtError(f"No match with events is held up to {day}. Give --to a later day, or see xt status.")
    lake = _LakeThen(home.lake.root, known["match_id"].to_list())
    then, seasons = _HomeThen(home.root, then=lake), _seasons_of(known)
    for season in sorted(set(seasons) & set(_seasons_of(later))):
        _redo_season(then, season)
    if trained_later := training.join(later, on="match_id", how="semi").height:
        then.redo(estimate_weights, _seasons_of(training.join(known, on="match_id", how="semi")) or seasons)
    then.redo(player_estimates, seasons)

    redone = {
        "known_matches": known,
        "changed_seasons": later.select("season").unique(),
        "player_estimates": lake.read(PLAYER_ESTIMATES, Partition()),
        **{table.name: _every_season(lake, table, seasons) for table in (PLAYER_ROLES, RATING_SUMS)},
    }
    with database.lent(**redone):
        # Undoing the transaction takes the temporary tables away again.
        database.query("begin")
        try:
            database.query(read("known_then"))
            for name, sql in _marts():
                database.query(f"create temporary table {name} as {sql}")
            note = f"Ratings, roles, ages and estimates are as they stood on {day}."
            if trained_later:
                note += (
                    f" The models that value each action, such as xT and xG, were fitted on "
                    f"{counted(trained_later, 'later match', 'later matches')} too. "
                    "To avoid that, list only earlier seasons under [training] in xt.toml."
                )
            yield note
        finally:
            database.query("rollback")
