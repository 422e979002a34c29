"""Running `xt` as a user would."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import duckdb

ROOT = Path(__file__).parent.parent


def xt(home, *arguments, status=0, env=None):
    """Run a command on a home. Fails the test on another exit status (None allows any) or a traceback."""
    done = subprocess.run(
        [sys.executable, "-m", "xt_assets", *map(str, arguments), "--home", str(home)],
        capture_output=True,
        text=True,
        cwd=ROOT,
        env=os.environ | (env or {}),
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert status in (None, done.returncode), done.stderr
    return done


def xt_rows(home, *arguments):
    return json.loads(xt(home, *arguments, "--format", "json").stdout)


def query(home, sql, *parameters):
    """A query's result on the published database, as a frame."""
    with duckdb.connect(home / "xt.duckdb", read_only=True) as connection:
        return connection.sql(sql, params=parameters or None).pl()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for(condition, seconds=600, pause=1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
    return result
