"""Running `xt` as a user would."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import duckdb
from typer.testing import CliRunner

from tests.forked import Forked
from xt_assets.cli import make_app

ROOT = Path(__file__).parent.parent


def xt(home, *arguments, status=0, env=None):
    """Run a command on a home. Fails the test on another exit status (None allows any) or a traceback."""
    typed = [*map(str, arguments), "--home", str(home)]
    if env:  # Libraries read some variables as they are imported.
        command = [sys.executable, "-m", "xt_assets", *typed]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT, env=os.environ | env)
    else:
        done = Forked(typed, ROOT).finish()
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


def rows_in_process(home, *arguments):
    """As `xt_rows`, without waiting for another Python to start."""
    typed = [*map(str, arguments), "--format", "json", "--home", str(home)]
    done = CliRunner().invoke(make_app(typed[0]), typed, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)
