"""The command `xt`. Each module in `commands` has a function of the same name, or a Typer app for a group.

A command imports what is slow only when it runs.
"""

import gc
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import typer
from typer.core import TyperGroup

from xt_assets.cli import commands
from xt_assets.cli.options import with_options
from xt_assets.cli.output import notice
from xt_resources.errors import UsageError, explain
from xt_resources.system import print_in_utf8

# These choose what an answer is about, so the last must not quietly win.
_CHOICES = ("--league", "--in-league", "--season", "--team", "--position", "--metric", "--source")
_TYPED_AS = {"importing": "import"}  # Python keeps that word for itself.
# Libraries read these as they are imported.
_LIBRARY_SETTINGS = {
    # NumPy's and SciPy's other threads would only spin.
    "OPENBLAS_NUM_THREADS": "1",
    # Polars would give memory back after half a second, and the next step would have to ask the system again.
    "_RJEM_MALLOC_CONF": "dirty_decay_ms:3000,muzzy_decay_ms:0,oversize_threshold:0",
}


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, command, words = super().resolve_command(ctx, args)
        chosen = command.commands.get(words[0]) if isinstance(command, TyperGroup) and words else command
        typed = [word.partition("=")[0] for word in words]
        for option in chosen.params if chosen else ():
            if option.opts[0] in _CHOICES and not option.multiple and typed.count(option.opts[0]) > 1:
                raise UsageError(f"This command takes {option.opts[0]} once. Run it for each.")
        return name, command, words


def make_app(command: str = "") -> typer.Typer:
    """Load only the command that is named, if it exists, as Typer sets up every option that it is given."""
    app = typer.Typer(
        cls=_Commands,
        help="Turn match events into Expected Threat (xT) matrices and player and team ratings.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    modules = {_TYPED_AS.get(each.name, each.name): each.name for each in iter_modules(commands.__path__)}
    for name in [command] if command in modules else modules:
        found = getattr(import_module(f"{commands.__name__}.{modules[name]}"), modules[name])
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name)
        else:
            app.command(name)(with_options(found))
    return app


def tune_libraries() -> None:
    # Importing Dagster makes a million objects that never die, and the collector would keep looking at them.
    gc.set_threshold(100_000)
    for name, value in _LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)


def main() -> None:
    tune_libraries()
    print_in_utf8()
    # Windows' shells leave `*.json` to the program. Only files may be expanded, and never a query or a name.
    takes_files = sys.argv[1:2] == ["import"]
    try:
        make_app(*sys.argv[1:2])(prog_name="xt", windows_expand_args=takes_files)
    except Exception as error:
        if os.environ.get("XT_DEBUG"):
            raise
        notice(explain(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # Or Python would spend a tenth of a query's time collecting as it exits.
