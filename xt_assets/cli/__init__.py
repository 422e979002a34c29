"""The command `xt`. Each module in `commands` has a `register(app)`, and imports what is slow when run."""

import gc
import os
import sys
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import typer
from typer.core import TyperGroup

from xt_assets.cli import commands
from xt_assets.cli.output import notice
from xt_resources.errors import UsageError, explain

# These choose what an answer is about, so the last must not quietly win.
_CHOICES = ("--league", "--in-league", "--season", "--team", "--position", "--metric", "--source")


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
    """Typer sets up every option of every command at start, so a module named as the command loads alone."""
    app = typer.Typer(
        cls=_Commands,
        help="Turn match events into Expected Threat (xT) matrices and player and team ratings.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(lambda: None)
    modules = [module.name for module in iter_modules(commands.__path__)]
    for name in [command] if command in modules else modules:
        import_module(f"{commands.__name__}.{name}").register(app)
    return app


def main() -> None:
    # Importing Dagster makes a million objects that never die, and the collector would keep looking at them.
    gc.set_threshold(100_000)
    try:
        make_app(*sys.argv[1:2])(prog_name="xt")
    except Exception as error:
        if os.environ.get("XT_DEBUG"):
            raise
        notice(explain(error))
        sys.exit(2 if isinstance(error, UsageError) else 1)
    finally:
        gc.freeze()  # Or Python would spend a tenth of a query's time collecting as it exits.
