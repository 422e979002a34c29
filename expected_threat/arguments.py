"""The arguments of a home's methods, which editors can see and which are checked before they are used."""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from xt_assets.questions.request import Request, checked, parameters_of, split_annotation
from xt_resources.errors import UsageError, unknown

Arguments = ParamSpec("Arguments")
Asked = TypeVar("Asked", bound=Request)
_Owner = TypeVar("_Owner")
_Result = TypeVar("_Result")
_Function = TypeVar("_Function", bound=Callable[..., Any])


def bind(signature: inspect.Signature, *args: Any, **kwargs: Any) -> inspect.BoundArguments:
    """Match values to parameters as Python would, but raise a `UsageError` if they do not fit."""
    names = signature.parameters.keys() - {"self"}
    if strangers := sorted(kwargs.keys() - names):
        raise unknown("argument", strangers[0], names)
    try:
        return signature.bind(*args, **kwargs)
    except TypeError as error:
        raise UsageError(f"{str(error).capitalize()}.") from None


def describe(method: Callable[..., Any], parameters: Sequence[inspect.Parameter]) -> inspect.Signature:
    """Give a method these parameters after `self`, and list them in its docstring, for notebooks to show."""
    shown, lines = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)], []
    for parameter in parameters:
        kind, option = split_annotation(parameter.annotation)
        shown.append(parameter.replace(annotation=kind))
        if option:
            lines.append(f"{parameter.name}: {option.help}")
    signature = inspect.Signature(shown, return_annotation=method.__annotations__["return"])
    vars(method)["__signature__"] = signature
    method.__doc__ = "\n".join((inspect.cleandoc(method.__doc__ or ""), "", *lines))
    return signature


def takes(
    request: Callable[Arguments, Asked],
) -> Callable[[Callable[[_Owner, Asked], _Result]], Callable[Concatenate[_Owner, Arguments], _Result]]:
    """Turn a method that takes a request into one that takes the request's fields as its arguments."""

    def decorate(
        method: Callable[[_Owner, Asked], _Result],
    ) -> Callable[Concatenate[_Owner, Arguments], _Result]:
        @wraps(method)
        def ask(self: _Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> _Result:
            bind(signature, self, *args, **kwargs)
            return method(self, request(*args, **kwargs))

        ask.__doc__ = method.__doc__ or request.__doc__
        signature = describe(ask, parameters_of(request))
        return ask

    return decorate


def checks_types(function: _Function) -> _Function:
    """Check and convert the arguments of a function that has no request, by their annotations."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given = bind(signature, *args, **kwargs).arguments.items()
        return function(
            **{name: checked(name, signature.parameters[name].annotation, each) for name, each in given}
        )

    return cast(_Function, call)
