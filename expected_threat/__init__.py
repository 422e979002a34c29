"""Expected Threat for notebooks and scripts.

    import expected_threat as xt

    actions = xt.read("match.json")
    matrix = xt.fit(actions)

    home = xt.open("xt-home")
    home.top(league="EPL", position="winger")

This is a door onto what the command `xt` runs, and holds no rule of its own. What is slow is imported when first used.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xt_assets.questions.answer import Caption
from xt_resources.errors import UsageError, XtError

if TYPE_CHECKING:
    from expected_threat import plot
    from expected_threat.frames import Frame, Matrix
    from expected_threat.home import OpenHome as Home
    from expected_threat.loose import fit, read
    from expected_threat.reference import matrix, value_actions
    from xt_resources.sources.simulated.season import simulate_season

__all__ = [
    "Caption",
    "Frame",
    "Home",
    "Matrix",
    "UsageError",
    "XtError",
    "fit",
    "matrix",
    "open",
    "plot",
    "read",
    "simulate_season",
    "value_actions",
]

_SLOW = {
    "Frame": "expected_threat.frames",
    "Matrix": "expected_threat.frames",
    "fit": "expected_threat.loose",
    "read": "expected_threat.loose",
    "matrix": "expected_threat.reference",
    "value_actions": "expected_threat.reference",
    "simulate_season": "xt_resources.sources.simulated.season",
}


def open(folder: str | Path | None = None) -> "Home":
    """The home in that folder, else in `XT_HOME`, else in `./xt-home`. An import or a build makes a new one."""
    from expected_threat.home import OpenHome

    return OpenHome(folder)


def __getattr__(name: str) -> Any:
    if name == "plot":
        return import_module("expected_threat.plot")
    if name == "Home":
        return import_module("expected_threat.home").OpenHome
    if name not in _SLOW:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_SLOW[name]), name)


def __dir__() -> list[str]:
    return __all__
