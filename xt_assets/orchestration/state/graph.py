"""Every stage's steps, and what each depends on."""

from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from xt_assets.stages.step import Step
from xt_resources.code_version import code_version, digest
from xt_resources.source_names import source_names
from xt_resources.tables.matches import TRAINING_SET
from xt_resources.tables.schema import Scope, Table


def needs(step: Step) -> tuple[Table, ...]:
    return tuple(dict.fromkeys((*step.reads, *step.trains_on, *([TRAINING_SET] if step.trains_on else []))))


def spans_seasons(step: Step) -> bool:
    """Tell whether a step reads every league-season of some table, and so changes when one comes or goes."""
    return step.scope is not Scope.SEASON and any(table.scope is Scope.SEASON for table in step.reads)


@cache
def _writers() -> dict[str, Step]:
    stages = [
        import_module(f"xt_assets.stages.{file.parent.name}.assets")
        for file in sorted(Path(__file__).parents[2].glob("stages/*/assets.py"))
    ]
    steps = [value for stage in stages for value in vars(stage).values() if isinstance(value, Step)]
    return {table.name: step for step in steps for table in step.writes}


def writer(table: Table) -> Step:
    return _writers()[table.name]


@cache
def all_steps() -> tuple[Step, ...]:
    """List every step, each after those whose tables it reads."""
    upstream = {step: [writer(table) for table in needs(step)] for step in _writers().values()}
    return tuple(TopologicalSorter(upstream).static_order())


@cache
def step_version(step: Step) -> str:
    """Return a digest of the stage's code and libraries, and of the columns that the step writes."""
    # A source is found by its name and not imported, so its code has to be added.
    sources = (f"xt_resources.sources.{name}.source" for name in source_names() if step.reads_raw)
    columns = [
        (table.name, table.key, [(c.name, c.type, c.nullable, c.values) for c in table.columns])
        for table in step.writes
    ]
    return digest(code_version(step.compute.__module__, *sources), columns)
