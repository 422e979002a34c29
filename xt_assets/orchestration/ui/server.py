"""Running `dagster dev` for a home, and stopping all of it."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil
import requests
from filelock import FileLock, Timeout

from xt_assets.orchestration.assets.catching_up import observe
from xt_assets.orchestration.history.instance import dagster_home, open_instance
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.own_code import own_files
from xt_assets.orchestration.ui.automation import WEEKLY, remember_schedule, weekly_schedule
from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.code_version import digest_files
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

HOST = "127.0.0.1"
_SECONDS_TO_STOP = 20
_SETTINGS = {"DAGSTER_DISABLE_TELEMETRY": "1"}


def _definitions_depend_on(home: Home) -> object:
    """Return what the definitions are made from, or the message of a mistake in `xt.toml`."""
    try:
        lake, own = Freshness(home), home.settings.assets.path(home.root)
        training = set(map(tuple, map(lake.training, all_steps())))
        own_code = own and digest_files(own_files(own))
        return training, lake.evaluates, lake.unused_steps(), home.settings.schedule, own_code
    except (XtError, OSError) as error:
        return str(error)


def _check_definitions(home: Home) -> None:
    """Raise XtError at any mistake in them, and remember a schedule that has none."""
    weekly_schedule(home.settings.schedule)
    remember_schedule(home)
    build_definitions(home)


def _ask(address: str, query: str) -> Any:
    """Send the server a GraphQL query, and return its data, or None if the server does not answer."""
    with suppress(requests.RequestException), requests.Session() as client:
        client.trust_env = False  # No proxy for our own machine.
        return client.post(f"{address}/graphql", json={"query": query}, timeout=120).json().get("data")
    return None


def _schedule_state(home: Home, address: str) -> str | None:
    """Ask Dagster whether the schedule is on, since the UI's switch overrules `xt.toml`. Return None if unknown."""
    asked = "nodes { schedules { name scheduleState { status } } }"
    found = _ask(address, "{ repositoriesOrError { ... on RepositoryConnection { " + asked + " } } }")
    places = (found or {}).get("repositoriesOrError", {}).get("nodes", ())
    states = {
        each["name"]: each["scheduleState"]["status"] for place in places for each in place["schedules"]
    }
    schedule = home.settings.schedule
    if states.get(WEEKLY) == "RUNNING":
        return f"Rebuilding at {schedule.cron} ({schedule.timezone})."
    if states:
        return (
            "The schedule was stopped in the UI. Start it under Automation."
            if schedule.enabled
            else "The schedule is off."
        )
    return None


def _watch(home: Home, server: "subprocess.Popen[bytes]", address: str, tell: Callable[[str], None]) -> None:
    """Wait for the server to end, and reload its definitions whenever what they are made from changes."""
    loaded, is_up = _definitions_depend_on(home), False
    while True:
        with suppress(subprocess.TimeoutExpired):
            server.wait(5 if is_up else 1)
            return
        if not is_up:
            if is_up := bool(_ask(address, "{ version }")):
                tell(_schedule_state(home, address) or "The definitions did not load. The UI says why.")
                tell(f"The UI is at {address}. Ctrl-C stops it.")
        elif (now := _definitions_depend_on(home := Home(home.root))) != loaded:
            try:
                _check_definitions(home)
            except XtError as error:
                tell(f"{error} The schedule stays as it was.")
            # Definitions cannot be loaded at all from an `xt.toml` that cannot be read, so the old ones stay.
            if isinstance(now, str) or _ask(address, "mutation { reloadWorkspace { __typename } }"):
                loaded = now


def _stop(server: "subprocess.Popen[bytes]") -> None:
    """Ask the server to stop, and then kill whatever it has left. A build can be killed at any point."""
    family = []
    with suppress(psutil.Error, subprocess.TimeoutExpired, KeyboardInterrupt):
        family = psutil.Process(server.pid).children(recursive=True)
        server.terminate()
        server.wait(_SECONDS_TO_STOP)
    for process in family:
        with suppress(psutil.Error):
            process.kill()
    server.kill()
    server.wait()


def serve(home: Home, port: int, tell: Callable[[str], None]) -> None:
    build_definitions(home)  # A mistake in them is one line here, and a traceback in the UI.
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
    with open_instance(home) as instance:
        observe(instance, Freshness(home))
    log = home.root / "dagster" / "ui.log"
    log.parent.mkdir(exist_ok=True)
    remember_schedule(home)
    command = [sys.executable, "-m", "dagster", "dev", "--host", HOST, "--port", str(port)]
    with lock, dagster_home(home) as folder, log.open("wb") as output:
        for stop in signal.Signals:  # Windows has no SIGHUP, and only Windows has SIGBREAK.
            if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
                signal.signal(stop, signal.default_int_handler)
        server = subprocess.Popen(
            [*command, "--module-name", "xt_assets.definitions"],
            cwd=folder,
            env=os.environ | {"XT_HOME": str(home.root), "DAGSTER_HOME": str(folder), **_SETTINGS},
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
