"""From a kind and what was typed to a finished sheet. The command line and notebooks both come here."""

import inspect
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from xt_assets.plots.request import Request
from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_assets.plots.sheet import Sheet


class Drawing(NamedTuple):
    """A picture whose figures have been read. It is drawn more than once to fit a shape."""

    draw: Callable[[], "Sheet"]
    notices: Sequence[str] = ()  # For whoever asked, and not for the picture's readers.


KINDS: dict[str, Callable[..., Drawing]] = {}
ASKED_OF_ANY = inspect.signature(Request.of).parameters
_Kind = TypeVar("_Kind", bound=Callable[..., Drawing])


def kind(read: _Kind) -> _Kind:
    KINDS[read.__name__] = read
    return read


def parameters_of(read: Callable[..., Drawing]) -> list[inspect.Parameter]:
    """Its own, without the database, and then those that any kind takes."""
    _, *own = inspect.signature(read).parameters.values()
    return [*own, *ASKED_OF_ANY.values()]


def picture(home: Home, read: Callable[..., Drawing], **typed: Any) -> tuple["Sheet", list[str]]:
    """In the home's theme, with what its user should know."""
    request = Request.of(**{name: typed.pop(name, None) for name in ASKED_OF_ANY})
    with open_database(home) as database:
        drawing = read(database, **typed)
        from xt_assets.plots.fitting import fitted
        from xt_assets.plots.theming import look_of

        look, notices = look_of(home, database, request.theme)
        return fitted(drawing.draw, look, request), [*drawing.notices, *notices]
