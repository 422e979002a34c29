"""The valued actions of matches that are in no home. The pipeline's own steps make them, in memory."""

from collections.abc import Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from typing import NamedTuple

import polars as pl

from xt_assets.questions.answer import Caption
from xt_assets.stages.ingest.clean import around_the_ball, clean
from xt_assets.stages.ingest.flags import remarks
from xt_assets.stages.learning.allowances import ALLOWANCES, Allowance
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import conform, empty, joined_in_order
from xt_resources.sources.contract import LooseSeason
from xt_resources.tables import extensions
from xt_resources.tables.actions import ACTIONS
from xt_resources.tables.matches import APPEARANCES, EVENTS, MATCHES, REJECTED_MATCHES
from xt_resources.tables.pressure import EVENT_FRAMES, EVENT_PRESSURES
from xt_resources.tables.reference import REFERENCE_CREDIT
from xt_resources.tables.schema import Table
from xt_resources.threads import on_every_core

# The steps that make actions, and then those that value them, in order. Each is imported only if it is wanted.
_PLAIN = ("actions.actions", "scouting.match_clock", "pressure.pressure")
_VALUING = (
    *("shots.shot_values", "keeping.post_shot_values", "passing.pass_values", "threat.action_values"),
    *(
        "action_threat.action_xt_values",
        "roles.player_roles",
        "keeping.keeping_ratings",
        "goals_added.goals_added",
    ),
)
_MINUTES = ("match_id", "team_id", "team", "player_id", "player", "position", "started", "minutes")


@dataclass
class _InMemory(Inputs):
    """One league-season's tables, which a step reads as it would the lake's."""

    frames: dict[str, pl.DataFrame] = field(default_factory=dict)

    def partitions(self, table: Table) -> list[Partition]:
        return [self.partition]

    def rows(self, table: Table) -> int:
        return self.frames[table.name].height

    def read(
        self, table: Table, columns: Sequence[str] | None = None, of: Partition | None = None
    ) -> pl.DataFrame:
        return self.placed(self.frames[table.name]).select(columns or table.names)

    def placed(self, rows: pl.DataFrame) -> pl.DataFrame:
        return rows.select(
            *(pl.lit(name).alias(part) for part, name in self.partition._asdict().items()), pl.all()
        )

    def keep(self, tables: Iterable[Table], frames: Iterable[pl.DataFrame]) -> None:
        self.frames |= {table.name: conform(table, rows) for table, rows in zip(tables, frames, strict=True)}

    def run(self, steps: Iterable[Step]) -> None:
        for step in steps:
            self.keep(step.writes, step.run(self) if self.rows(MATCHES) else map(empty, step.writes))


def _step(name: str) -> Step:
    stage, function = name.split(".")
    step: Step = getattr(import_module(f"xt_assets.stages.{stage}.assets"), function)
    return step


class _Valuing(NamedTuple):
    models: dict[str, pl.DataFrame]  # As the tables that the steps read.
    steps: list[Step]


@cache
def _valuing(source: str) -> _Valuing:
    """Load the shipped models, allowing for the provider, and the steps that value actions with them."""
    from xt_assets.stages.learning.model import on_one_thread, store
    from xt_assets.stages.reference.models import MODEL_TABLES
    from xt_assets.stages.threat.fitting import reference_matrix
    from xt_resources.tables.threat import RATING_MATRICES

    on_one_thread()  # XGBoost is imported now, while the matches are being read.
    allowance = ALLOWANCES.get(source, Allowance())
    matrix = reference_matrix("calibrated", allowance.through_balls, with_intervals=False)
    ranking = pl.DataFrame(
        [("ranking", "", matrix.values_only().to_json())], RATING_MATRICES.names, orient="row"
    )
    models = {table.name: store(each.parts(allowance)) for each, table in MODEL_TABLES.items()}
    return _Valuing(models | {RATING_MATRICES.name: ranking}, [*map(_step, _VALUING)])


class LooseActions(NamedTuple):
    actions: pl.DataFrame
    sections: dict[str, pl.DataFrame]
    caption: Caption


def _cleaned(season: LooseSeason) -> _InMemory:
    inputs, reading = _InMemory(None, season.partition, {}, ACTIONS), season.read()  # type: ignore[arg-type]
    inputs.keep((MATCHES, EVENTS, APPEARANCES, REJECTED_MATCHES), clean(reading))
    inputs.keep((EVENT_PRESSURES, EVENT_FRAMES), around_the_ball(reading, inputs.frames[MATCHES.name]))
    inputs.notes += remarks(reading.remarks)
    return inputs


class _ReadSeason(NamedTuple):
    sections: dict[str, pl.DataFrame]
    remarks: list[str]


def _season(season: LooseSeason, plain: Sequence[Step], valuing: Future[_Valuing]) -> _ReadSeason:
    inputs = _cleaned(season)
    remarked = list(inputs.notes)
    inputs.run(plain)
    models, steps = valuing.result()
    inputs.frames |= models
    inputs.run(steps)
    frames = inputs.frames
    actions, matches = frames[ACTIONS.name], frames[MATCHES.name]
    for table in (table for table in extensions(ACTIONS) if table.name in frames):
        actions = joined_in_order(actions, frames[table.name], *ACTIONS.key)
    teams = pl.concat(
        matches.select("match_id", team_id=f"{s}_team_id", team=f"{s}_team") for s in ("home", "away")
    )
    minutes = frames[APPEARANCES.name].join(teams, on=["match_id", "team_id"], maintain_order="left")
    actions = actions.join(teams, on=["match_id", "team_id"], how="left", maintain_order="left").join(
        minutes.select("match_id", "player_id", "player"),
        on=["match_id", "player_id"],
        how="left",
        maintain_order="left",
    )
    found = {
        "actions": actions.with_columns(source=pl.lit(season.source)),
        "matches": matches,
        "minutes": minutes.select(_MINUTES),
        "rejected": frames[REJECTED_MATCHES.name],
    }
    return _ReadSeason({name: inputs.placed(rows) for name, rows in found.items()}, remarked)


def _in_order_of(matches: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """Put each match's run of actions where `matches` has it. No row is copied."""
    runs = actions["match_id"].rle().struct.unnest()
    runs = runs.select(match_id="value", first=pl.col("len").cum_sum() - pl.col("len"), rows="len")
    ordered = matches.select("match_id").join(runs, on="match_id", maintain_order="left")
    return pl.concat(actions.slice(first, rows) for _, first, rows in ordered.rows())


def loose_actions(seasons: Sequence[LooseSeason], values: bool, problems: Sequence[str]) -> LooseActions:
    """Give the actions in order of play, with the `matches`, each player's `minutes`, and the matches `rejected`."""
    plain = [*map(_step, _PLAIN)]
    with ThreadPoolExecutor(1) as beside:
        valuing = beside.submit(lambda: _valuing(seasons[0].source) if values else _Valuing({}, []))
        read = on_every_core(partial(_season, plain=plain, valuing=valuing), seasons)
    credits = [*([REFERENCE_CREDIT] if values else []), *(season.credit for season in seasons)]
    problems = [*problems, *(remark for each in read for remark in each.remarks)]
    sections = {name: pl.concat(each.sections[name] for each in read) for name in read[0].sections}
    matches = sections["matches"] = sections["matches"].sort("kickoff", "match_id")
    rejected = [
        f"Match {each} is left out, as {why}."
        for each, why in sections["rejected"]["match_id", "reason"].rows()
    ]
    if matches.is_empty():
        raise XtError(" ".join([*rejected, *problems][:3]))
    actions = sections["actions"] = _in_order_of(matches, sections["actions"])
    first = matches.row(0, named=True)
    covered = (
        "{home_team} {home_goals}-{away_goals} {away_team}".format(**first)
        if matches.height == 1
        else f"{matches.height} matches"
    )
    flagged = matches["flag"].count()
    caption = Caption(
        f"Actions of {covered}" + (", valued by the reference models" if values else ""),
        also_credits=credits,
        notes=[f"Flagged matches: {flagged}. See the column flag of sections['matches']."] if flagged else [],
        cautions=[*problems, *rejected],
    )
    return LooseActions(actions, sections, caption)
