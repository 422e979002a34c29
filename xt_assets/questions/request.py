"""A request declares a question's options once, for its command, its Python method and its plot.

This module imports nothing slow, as every command and `import expected_threat` load it.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from datetime import date, datetime
from os import PathLike
from types import EllipsisType, NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, dataclass_transform, get_args, get_origin

from xt_resources.errors import UsageError

Name = str | int  # A name, part of one, or an id.
Names = Name | Iterable[Name]  # One or several. On the command line, the option is repeated.
Words = Name | Sequence[Name]  # Words that are read together, such as a match's two teams.
Times = str | float | Iterable[str | float]  # Each as `1:40` or in seconds. The same one may come twice.
Day = date | str
SeasonName = str | Any  # `Any` lets a type checker pass a year, which is kept as text.
Thresholds = Mapping[str, float]  # By metric. On the command line, each is typed as `xt=0.1`.

MOST = 1_000_000
# None of these could put either the day or the month first.
_DAY_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y")
_Other = TypeVar("_Other", bound="Request")


@dataclass(frozen=True)
class Option:
    """Says how a field of a request is typed on the command line. A field without one is for Python alone."""

    help: str
    between: tuple[int, int] | None = None
    flags: tuple[str, ...] = ()  # By default, the field `max_age` is `--max-age`.
    metavar: str | None = None
    is_argument: bool = False  # An argument is typed with no flag.


LeagueOption = Annotated[str | None, Option("A league, such as premier-league or EPL.")]
SeasonOption = Annotated[SeasonName | None, Option("A season, such as 2022-23.")]
SourceOption = Annotated[str | None, Option("Such as understat, where two sources have the season.")]
InLeagueOption = Annotated[str | None, Option("Estimates as they would be in this league.", metavar="LEAGUE")]


def section_option(sections: Iterable[str]) -> Option:
    return Option(f"Only one of: {', '.join(sections)}.")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
@dataclass(frozen=True)
class Request:
    """A subclass is a frozen dataclass, whose fields are a question's options. Making one checks their values."""

    def __init_subclass__(cls, kw_only: bool = False) -> None:
        dataclass(frozen=True, kw_only=kw_only)(cls)

    def __post_init__(self) -> None:
        for each in fields(self):
            object.__setattr__(self, each.name, checked(each.name, each.type, getattr(self, each.name)))
        self.check()

    def check(self) -> None:
        """Raise a `UsageError` if the options do not go together."""

    def to(self, other: type[_Other], **changes: Any) -> _Other:
        """Make another kind of request from the options that the two share."""
        shared = {each.name for each in fields(other) if each.init} & vars(self).keys()
        return other(**{name: getattr(self, name) for name in shared} | changes)


def parameters_of(request: Callable[..., Request]) -> list[inspect.Parameter]:
    return list(inspect.signature(request).parameters.values())


def split_annotation(annotation: Any) -> tuple[Any, Option | None]:
    """Return a field's type, and its `Option` if it has one."""
    return get_args(annotation) if get_origin(annotation) is Annotated else (annotation, None)


def _members(kind: Any) -> frozenset[Any]:
    return frozenset(get_args(kind) if get_origin(kind) in (Union, UnionType) else [kind])


def is_kind(annotation: Any, kind: Any) -> bool:
    """Tell whether a field is of that type, whether or not it may also be left out."""
    return _members(split_annotation(annotation)[0]) - {NoneType, EllipsisType} == _members(kind)


def plain(value: Any) -> Any:
    """Turn NumPy's values, which DuckDB refuses, into Python's. pandas gives ids as floats if any is missing."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return int(value) if isinstance(value, float) and value.is_integer() else value


def as_list(names: Any) -> list[str]:
    """Return `Names` or `Words` as a list, which is empty for None."""
    return [] if names is None else _several(names)


def _several(names: Any) -> list[str]:
    is_one = isinstance(names, str | bytes | Mapping) or not isinstance(names, Iterable)
    return [str(_only(str, int, PathLike)(plain(each))) for each in ([names] if is_one else names)]


def as_day(typed: Day) -> date:
    if isinstance(typed, date):
        return typed.date() if isinstance(typed, datetime) else typed
    for form in _DAY_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(typed.strip(), form).date()
    raise UsageError(f"Unknown day {typed!r}. Write it as 2023-01-31 or 31 January 2023.")


def _only(*types: type) -> Callable[[Any], Any]:
    def accept(value: Any) -> Any:
        if not isinstance(value, types) or (isinstance(value, bool) and bool not in types):
            raise TypeError(type(value).__name__)
        return value

    return accept


# For each type that a field may have: what it is called, and how a value is read.
_READERS: dict[Any, tuple[str, Callable[[Any], Any]]] = {
    bool: ("True or False", _only(bool)),
    int: ("a whole number", _only(int)),
    float: ("a number", lambda value: float(_only(int, float)(value))),
    str: ("text", lambda value: str(_only(str, int)(value))),
    SeasonName: ("text or a year", lambda value: str(_only(str, int)(value))),
    Name: ("a name or an id", _only(str, int)),
    Names: ("a name, an id or a list of them", lambda value: list(dict.fromkeys(_several(value)))),
    Words: ("a name, an id or a list of them", _several),
    Day: ("a date", lambda value: as_day(_only(date, str)(value))),
    Thresholds: ("a dict, such as {'xt_per90': 0.1}", _only(Mapping, list, tuple, str)),
    Mapping[str, Any]: ("a dict", _only(Mapping)),
}


def checked(name: str, annotation: Any, value: Any) -> Any:
    """Return the value as its type is kept, or raise a `UsageError`. A type that has no reader takes any value."""
    kind, option = split_annotation(annotation)
    reader = next((reader for each, reader in _READERS.items() if is_kind(kind, each)), None)
    if reader is None or ((value is None or value is ...) and type(value) in _members(kind)):
        return value
    if option and not option.is_argument:
        name = f"--{name.replace('_', '-')}"
    in_words, read = reader
    try:
        value = read(plain(value))
    except TypeError as error:
        raise UsageError(f"{name} must be {in_words}, not {error}.") from None
    if value == []:  # A search that found nothing must not stand for everything.
        raise UsageError(f"The list given as {name} is empty.")
    if option and option.between and not option.between[0] <= value <= option.between[1]:
        raise UsageError("{} must be from {:,} to {:,}.".format(name, *option.between))
    return value
