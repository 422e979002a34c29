"""Two Dask workers, PostgreSQL and an S3 server, all real and all on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest
from polars.testing import assert_frame_equal

from tests.command import ROOT, free_port, query, wait_for
from tests.homes import configure, update_lake
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_resources.sources.simulated.source import fill_home
from xt_resources.storage.home import Home
from xt_resources.tables.actions import ACTIONS

INITDB = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
HAS_ALL = INITDB and all(map(find_spec, ("distributed", "dagster_postgres", "s3fs", "moto")))
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not HAS_ALL and not os.environ.get("XT_REQUIRE_ALL"), reason="see docs/reference/cluster.md"
    ),
]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a program that ends with the test."""
    # With a key and a region of its own, the S3 client looks for none elsewhere.
    keys = {"ACCESS_KEY_ID": "test", "SECRET_ACCESS_KEY": "test", "DEFAULT_REGION": "us-east-1"}
    for name, value in (keys | {"EC2_METADATA_DISABLED": "true"}).items():
        monkeypatch.setenv(f"AWS_{name}", value)
    with ExitStack() as running, (tmp_path / "log").open("w") as log:

        def start(*command, **options):
            process = subprocess.Popen(
                list(map(str, command)), stdout=log, stderr=log, **{"cwd": ROOT} | options
            )
            running.callback(process.wait)
            running.callback(process.kill)
            return process

        yield start


@pytest.fixture
def postgres(start):
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        user = {"user": "nobody", "cwd": folder} if os.geteuid() == 0 else {}  # PostgreSQL refuses root.
        Path(folder).chmod(0o777)
        assert start(INITDB, "--no-sync", "-A", "trust", "-U", "xt", f"{folder}/data", **user).wait() == 0
        options = ("-D", f"{folder}/data", "-h", "127.0.0.1", "-p", port, "-k", folder, "-F")
        server = start(Path(INITDB).resolve().with_name("postgres"), *options, **user)
        wait_for(lambda: is_listening(port))
        yield f"postgresql://xt@127.0.0.1:{port}/postgres"
        server.send_signal(2)
        server.wait()


def test_workers_give_the_same_tables_as_one_machine_though_one_is_killed(start, postgres, tmp_path):
    import s3fs
    from distributed import Client

    s3, port = free_port(), free_port()
    dask, scheduler = (sys.executable, "-m", "dask"), f"tcp://127.0.0.1:{port}"
    start(sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", s3)
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    start(*dask, "scheduler", "--port", port, *local)
    workers = [
        start(*dask, "worker", scheduler, "--nthreads", 1, "--no-nanny", "--name", n, *local) for n in "ab"
    ]
    wait_for(lambda: is_listening(s3))
    s3fs.S3FileSystem(endpoint_url=f"http://127.0.0.1:{s3}").mkdir("club")
    home = tmp_path / "home"
    home.mkdir()
    configure(home, f'[storage]\nurl = "s3://club/xt"\nendpoint_url = "http://127.0.0.1:{s3}"')
    configure(home, f'[cluster]\nscheduler = "{scheduler}"\npostgres = "{postgres}"')
    fill_home(Home(home), seasons=["2022-23"], teams=4)

    with Client(scheduler, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
        build = start(sys.executable, "-m", "xt_assets", "build", "--home", home)

        def both_work_and_b_is_busy():
            assert build.poll() is None, (tmp_path / "log").read_text()[-3000:]
            states = client.run(
                lambda dask_worker: (
                    dask_worker.name,
                    dask_worker.state.executed_count,
                    dask_worker.state.executing_count,
                )
            )
            return all(done for _, done, _ in states.values()) and any(
                name == "b" and busy for name, _, busy in states.values()
            )

        wait_for(both_work_and_b_is_busy, pause=0.2)
        workers[1].kill()
        assert build.wait(900) == 0, (tmp_path / "log").read_text()[-3000:]

    assert "failed on a worker" not in (tmp_path / "log").read_text()
    assert not (home / "lake").exists() and not (home / "dagster").exists()
    fill_home(Home(tmp_path / "alone"), seasons=["2022-23"], teams=4)
    alone, shared = update_lake(tmp_path / "alone")[0], Freshness(Home(home))
    for table in (table for step in all_steps() if not step.lists for table in step.writes):
        assert list(shared.files(table)) == list(alone.files(table)), table.name
        for partition in alone.files(table):
            found, expected = (lake.home.lake.read(table, partition) for lake in (shared, alone))
            assert_frame_equal(found, expected, rel_tol=0, abs_tol=1e-9)
    assert query(home, "from actions").height == sum(stamp.rows for stamp in alone.files(ACTIONS).values())
