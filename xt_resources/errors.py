"""Failures that a user can act on. The command line prints each as one line, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class XtError(Exception):
    """Names the cause and the next step. Exit status 1."""


class UsageError(XtError):
    """Something typed on the command line is wrong. Exit status 2."""


class Refused(XtError):
    """A site will not serve us, so nothing more is asked of it in this build."""


def nearest(typed: str, valid: Iterable[str]) -> str:
    options = sorted(set(valid))
    close = get_close_matches(typed.lower(), options, n=3, cutoff=0.5)
    if close:
        return f"Nearest: {', '.join(close)}."
    return f"Choose from: {', '.join(options)}." if options else "There are none yet."


def unknown(kind: str, typed: str, valid: Iterable[str]) -> UsageError:
    return UsageError(f"Unknown {kind} {typed!r}. {nearest(typed, valid)}")
