"""Every stage's steps, in an order that they can run in."""

from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from xt_assets.stages.step import Step
from xt_resources.tables.matches import TRAINING_SET
from xt_resources.tables.schema import Table


def needs(step: Step) -> tuple[Table, ...]:
    return (*step.reads, *step.trains_on, *([TRAINING_SET] if step.trains_on else []))


@cache
def _writers() -> dict[str, Step]:
    stages = [
        import_module(f"xt_assets.stages.{file.parent.name}.assets")
        for file in sorted(Path(__file__).parent.parent.glob("stages/*/assets.py"))
    ]
    steps = [value for stage in stages for value in vars(stage).values() if isinstance(value, Step)]
    return {table.name: step for step in steps for table in step.writes}


def writer(table: Table) -> Step:
    return _writers()[table.name]


def upstream(step: Step) -> list[Step]:
    return list(dict.fromkeys(writer(table) for table in needs(step)))


@cache
def all_steps() -> tuple[Step, ...]:
    return tuple(TopologicalSorter({step: upstream(step) for step in _writers().values()}).static_order())
