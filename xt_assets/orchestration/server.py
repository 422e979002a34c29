"""Running `dagster dev` for a home, and stopping all of it."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import requests
from filelock import FileLock, Timeout

from xt_assets.orchestration.instance import instance_folder, open_instance
from xt_assets.orchestration.session import Session
from xt_assets.orchestration.weekly import weekly_schedule
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

HOST = "127.0.0.1"
_SECONDS_TO_STOP = 20


def _definitions_depend_on(home: Home) -> object:
    """None while `xt.toml` is in mid-edit."""
    with suppress(XtError):
        return Session(home).seasons(), home.settings.schedule
    return None


def _ask(address: str, query: str) -> bool:
    with suppress(requests.RequestException), requests.Session() as client:
        client.trust_env = False  # No proxy for our own machine.
        return client.post(f"{address}/graphql", json={"query": query}, timeout=120).ok
    return False


def _watch(home: Home, server: "subprocess.Popen[bytes]", address: str, tell: Callable[[str], None]) -> None:
    """Reloads the definitions when the home gains a league or a season, or the schedule changes."""
    loaded, is_up = _definitions_depend_on(home), False
    while True:
        with suppress(subprocess.TimeoutExpired):
            server.wait(5 if is_up else 1)
            return
        if not is_up:
            if is_up := _ask(address, "{ version }"):
                tell(f"The UI is at {address}. Ctrl-C stops it.")
        elif (now := _definitions_depend_on(Home(home.root))) not in (None, loaded) and _ask(
            address, "mutation { reloadWorkspace { __typename } }"
        ):
            loaded = now


def _stop(server: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, subprocess.TimeoutExpired, KeyboardInterrupt):
        os.killpg(server.pid, signal.SIGINT)
        server.wait(_SECONDS_TO_STOP)
    # Whatever is left goes too. A build can be killed at any point.
    with suppress(ProcessLookupError):
        os.killpg(server.pid, signal.SIGKILL)
    server.wait()


def serve(home: Home, port: int, tell: Callable[[str], None]) -> None:
    schedule = home.settings.schedule
    weekly_schedule(schedule)  # A mistake in it is one line here, and a traceback in the UI.
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        raise XtError(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from error
    try:
        lock = FileLock(home.root / ".ui.lock").acquire(blocking=False)
    except Timeout as error:
        raise XtError("xt ui is already running for this home.") from error
    open_instance(home).dispose()
    log = instance_folder(home) / "ui.log"
    command = [str(Path(sys.executable).with_name("dagster")), "dev", "--host", HOST, "--port", str(port)]
    with lock, log.open("wb") as output:
        tell(
            f"Rebuilding at {schedule.cron} ({schedule.timezone})."
            if schedule.enabled
            else "The schedule is off."
        )
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.default_int_handler)
        server = subprocess.Popen(
            [*command, "--module-name", "xt_assets.definitions"],
            cwd=log.parent,
            env=os.environ | {"XT_HOME": str(home.root), "DAGSTER_HOME": str(log.parent)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
        try:
            _watch(home, server, f"http://{HOST}:{port}", tell)
            raise XtError(f"Dagster stopped by itself. See {log}")
        except KeyboardInterrupt:
            tell("Stopping.")
        finally:
            _stop(server)
