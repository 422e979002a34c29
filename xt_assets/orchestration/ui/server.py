"""Running `dagster dev` for a home, and stopping all of it."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import requests
from filelock import FileLock, Timeout

from xt_assets.orchestration.assets.catching_up import observe
from xt_assets.orchestration.history.instance import dagster_home, open_instance
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.ui.automation import WEEKLY
from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.code_version import digest_files
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

HOST = "127.0.0.1"
_SECONDS_TO_STOP = 20
_SETTINGS = {"DAGSTER_DISABLE_TELEMETRY": "1"}


def _definitions_depend_on(home: Home) -> object:
    """None while `xt.toml` is in mid-edit."""
    with suppress(XtError):
        lake, own = Freshness(home), home.settings.assets.path(home.root)
        return (
            set(map(tuple, map(lake.training, all_steps()))),
            home.settings.schedule,
            own and digest_files([own]),
        )
    return None


def _ask(address: str, query: str) -> Any:
    """None while the server does not answer."""
    with suppress(requests.RequestException), requests.Session() as client:
        client.trust_env = False  # No proxy for our own machine.
        return client.post(f"{address}/graphql", json={"query": query}, timeout=120).json().get("data")
    return None


def _schedule_state(home: Home, address: str) -> str | None:
    """As Dagster has it, since a switch in the UI overrules `xt.toml`. None until the definitions have loaded."""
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
    """Reloads the definitions when the training seasons, the schedule or the user's own assets change."""
    loaded, is_up = _definitions_depend_on(home), False
    while True:
        with suppress(subprocess.TimeoutExpired):
            server.wait(5 if is_up else 1)
            return
        if not is_up:
            if is_up := bool(_ask(address, "{ version }")):
                tell(_schedule_state(home, address) or "The definitions did not load. The UI says why.")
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
    command = [str(Path(sys.executable).with_name("dagster")), "dev", "--host", HOST, "--port", str(port)]
    with lock, dagster_home(home) as folder, log.open("wb") as output:
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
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
