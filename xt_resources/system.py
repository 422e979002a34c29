"""What Windows does in another way than Linux and macOS. The rules for open files are in `files.py`."""

import io
import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path, PurePath

from xt_resources.errors import XtError

IS_WINDOWS = sys.platform == "win32"
# How an absolute path begins, as a pattern. On Windows that is a drive or a network share.
ROOT_OF_A_PATH = r"([A-Za-z]:|[/\\])[/\\]" if IS_WINDOWS else "/"
# Windows takes these names for devices, and what follows a colon for a hidden part of another file.
_FORBIDDEN_NAME = re.compile(r'(con|prn|aux|nul|com[1-9]|lpt[1-9])(\..*)?|.*[<>:"|?*].*', re.IGNORECASE)


def check_name(path: PurePath) -> None:
    """Raise XtError if this system allows no file of this name, or no folder of a name above it."""
    for name in path.relative_to(path.anchor).parts if IS_WINDOWS else ():
        if _FORBIDDEN_NAME.fullmatch(name):
            raise XtError(f"Windows allows no file or folder called {name}. Choose another name.")


def try_to_link(link: Path, file: Path) -> bool:
    """Make a symbolic link to a file, and return whether that worked. It fails on exFAT and many network shares.

    Few Windows users may make one, so none is made there, and a home behaves alike for all of them.
    """
    if not IS_WINDOWS:
        with suppress(OSError):
            link.symlink_to(file)
            return True
    return False


def link_to_folder(link: Path, folder: Path) -> None:
    """Make a link to a folder. On Windows it is a junction, which any user may make."""
    if sys.platform == "win32":
        from _winapi import CreateJunction

        CreateJunction(str(folder), str(link))
    else:
        link.symlink_to(folder)


def user_id() -> int:
    """Return the number that this user's files have as their owner. Windows gives every file 0."""
    return 0 if IS_WINDOWS else os.getuid()


def interrupt(process: "subprocess.Popen[str]") -> None:
    """Stop a child as Ctrl-C would. Windows cannot send that to one process, so there the child is killed."""
    process.send_signal(signal.SIGTERM if IS_WINDOWS else signal.SIGINT)


def as_typed(path: PurePath) -> str:
    """Quote a path for a command that the user may copy into a shell."""
    return subprocess.list2cmdline([path]) if IS_WINDOWS else shlex.quote(str(path))


def print_in_utf8() -> None:
    """Make redirected output the same bytes everywhere.

    Windows would write a code page that lacks many players' letters, and would double the line ends of CSV.
    """
    for stream in (sys.stdout, sys.stderr) if IS_WINDOWS else ():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors, newline="\n")
