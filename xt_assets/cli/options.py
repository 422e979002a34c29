"""A command's options: those that several share, and those that come from a question's request."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from xt_assets.questions.request import (
    MOST,
    Day,
    Name,
    Names,
    Option,
    Request,
    Thresholds,
    Times,
    Words,
    is_kind,
    parameters_of,
    split_annotation,
)


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The folder that holds all state. Default: XT_HOME, else ./xt-home."),
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]


def _for_typer(field: inspect.Parameter) -> inspect.Parameter | None:
    """Describe a parameter in Typer's terms. Return None for one that is for Python alone."""
    kind, option = split_annotation(field.annotation)
    if not isinstance(option, Option):
        return field if option else None
    # A name needs no quotes where it is an argument.
    repeated = (Names, Words, Name) if option.is_argument else (Names, Thresholds, Times)
    typed_as: Any = next((each for each in (bool, int, float) if is_kind(kind, each)), str)
    if any(is_kind(kind, each) for each in repeated):
        typed_as = list[str]
    metavar = option.metavar or ("YYYY-MM-DD" if is_kind(kind, Day) else None)
    # The request checks the range, so that the command and the method refuse in the same words.
    span = " From {} to {}.".format(*option.between) if option.between and option.between[1] < MOST else ""
    how: dict[str, Any] = {"help": option.help + span, "metavar": metavar}
    flags = option.flags or [f"--{field.name.replace('_', '-')}"]
    described = typer.Argument(**how) if option.is_argument else typer.Option(*flags, **how)
    default = None if field.default is ... else field.default
    return field.replace(annotation=Annotated[typed_as, described], default=default)


def _take_request(request: type[Request], typed: dict[str, Any]) -> Request:
    """Make the request from its options, and remove those from `typed`."""
    given = {}
    for field in parameters_of(request):
        if (value := typed.pop(field.name, None)) not in (None, []):
            is_split = is_kind(field.annotation, Name) and isinstance(value, list)
            given[field.name] = " ".join(value) if is_split else value
    return request(**given)


def with_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give Typer a command in which each parameter that is a request is replaced by that request's options."""
    requests, parameters = {}, []
    for name, parameter in inspect.signature(command).parameters.items():
        if inspect.isclass(parameter.annotation) and issubclass(parameter.annotation, Request):
            requests[name] = parameter.annotation
            parameters += parameters_of(parameter.annotation)
        else:
            parameters.append(parameter)

    def run(**typed: Any) -> None:
        asked = {name: _take_request(request, typed) for name, request in requests.items()}
        command(**asked, **typed)

    described = [each.replace(kind=each.KEYWORD_ONLY) for each in map(_for_typer, parameters) if each]
    vars(run)["__signature__"] = inspect.Signature(described)
    run.__doc__, run.__annotations__ = command.__doc__, {}
    return run
