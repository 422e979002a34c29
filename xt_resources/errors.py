"""Failures that a user can act on. The command line prints each as one line, with no traceback."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from traceback import format_exception


class XtError(Exception):
    """Names the cause and the next step. Exit status 1."""


class UsageError(XtError):
    """Something typed on the command line is wrong. Exit status 2."""


class Refused(XtError):
    """A site will not serve us, so nothing more is asked of it in this build."""


class FileInUse(XtError, PermissionError):
    """Windows will not rename or delete a file, because a program has it open."""


def nearest(typed: str, valid: Iterable[str]) -> str:
    options = sorted(set(valid))
    close = get_close_matches(typed.lower(), options, n=3, cutoff=0.5)
    if close:
        return f"Nearest: {', '.join(close)}."
    return f"Choose from: {', '.join(options)}." if options else "There are none yet."


def unknown(kind: str, typed: str, valid: Iterable[str]) -> UsageError:
    return UsageError(f"Unknown {kind} {typed!r}. {nearest(typed, valid)}")


NO_MATCHES = "There are no matches here yet. Run xt build --source wyscout for open data, or xt import."
DISK_FULL = "The disk is full. Free some space and run the command again."


def explain(error: BaseException) -> str:
    """One line for any error, whether or not we foresaw it."""
    # SQLite, DuckDB and dbt each wrap a full disk in an error of their own.
    causes = "".join(format_exception(error, limit=0))
    if re.search("No space left|disk is full|quota exceeded|not enough space on the disk", causes):
        return DISK_FULL
    if "brew install libomp" in causes:
        return "XGBoost cannot load OpenMP. On macOS, run brew install libomp; on Linux, install libgomp."
    if isinstance(error, XtError | OSError):
        return str(error)
    first_line = next(iter(str(error).strip().splitlines()), "")[:300].rstrip(".")
    return f"{type(error).__name__}: {first_line}. Set XT_DEBUG=1 to see where."
