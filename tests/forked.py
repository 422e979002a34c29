"""`xt` in a process of its own, forked from one that has already imported the slow libraries."""

import multiprocessing
import os
import sys
import time
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        "dagster",
        "dagster._core.storage.event_log",
        "dagster._core.storage.runs",
        "dagster._core.storage.schedules",
        "dbt.adapters.duckdb",
        "dbt.cli.main",
        "dbt.task.build",
        "matplotlib.figure",
        "polars",
        "pyarrow.parquet",
        "scipy.optimize",
        "scipy.stats",
        "typer",
        "xgboost",
    ]
)


def _run(typed, cwd, env, said):
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number in (1, 2):
        os.dup2(os.open(said / str(number), os.O_WRONLY | os.O_APPEND), number)
    sys.argv = ["xt", *typed]
    from xt_assets.cli import main

    main()


class Forked:
    def __init__(self, typed, cwd):
        self._typed, self._folder = typed, TemporaryDirectory()
        said = Path(self._folder.name)
        self._streams = [said / "1", said / "2"]
        for stream in self._streams:
            stream.touch()
        self._process = _FORKS.Process(target=_run, args=(typed, cwd, dict(os.environ), said))
        self._process.start()

    def wait_until(self, condition):
        """Or until it ends."""
        while self._process.is_alive() and not condition():
            time.sleep(0.0005)
        return self

    def finish(self, kill_after=None):
        """Waits for it, and sends SIGKILL after so many seconds."""
        with self._folder:
            self._process.join(kill_after)
            self._process.kill()
            self._process.join()
            return CompletedProcess(self._typed, self._process.exitcode, *map(Path.read_text, self._streams))
