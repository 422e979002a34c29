"""A kind of picture, from its request to a finished sheet. The command line and notebooks both come here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec, TypeVar

from xt_assets.plots.request import Presentation
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.request import Request
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_assets.plots.sheet import Sheet

_Arguments = ParamSpec("_Arguments")
_Asked = TypeVar("_Asked", bound=Request)


class Drawing(NamedTuple):
    """A picture whose figures have been read. It is drawn more than once to fit a shape."""

    draw: Callable[[], "Sheet"]
    notices: Sequence[str] = ()  # These are for whoever asked, and not for the picture's readers.


@dataclass(frozen=True)
class Kind(Generic[_Arguments]):
    request: Callable[_Arguments, Request]
    read: Callable[[Database, Any], Drawing]

    def picture(self, home: Home, asked: Request, presentation: Presentation) -> tuple["Sheet", list[str]]:
        """Draw the picture in the home's theme, and return it with what its user should know."""
        presentation = presentation.as_meant()
        with open_database(home) as database:
            drawing = self.read(database, asked)
            from xt_assets.plots.fitting import fitted
            from xt_assets.plots.theming import look_of

            look, notices = look_of(home, database, presentation.theme)
            return fitted(drawing.draw, look, presentation), [*drawing.notices, *notices]


KINDS: dict[str, Kind[Any]] = {}


def kind(
    request: Callable[_Arguments, _Asked],
) -> Callable[[Callable[[Database, _Asked], Drawing]], Kind[_Arguments]]:
    """Make a function a kind of picture, which takes the request's options. Its docstring is the command's help."""

    def register(read: Callable[[Database, _Asked], Drawing]) -> Kind[_Arguments]:
        made = KINDS[read.__name__] = Kind(request, read)
        return made

    return register
