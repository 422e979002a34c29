"""The command `xt`. Each module in `commands` has a `register(app)`, and imports what is slow when run."""

import gc
import os
import sys
from importlib import import_module
from pkgutil import iter_modules

import typer

from xt_assets.cli import commands
from xt_assets.cli.output import notice
from xt_resources.errors import UsageError, explain


def make_app(command: str = "") -> typer.Typer:
    """Typer sets up every option of every command at start, so a module named as the command loads alone."""
    app = typer.Typer(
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
